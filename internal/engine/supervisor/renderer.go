package supervisor

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// Renderer is a surface that has been started.
type Renderer struct {
	Surface contract.Surface
	Info    contract.Info

	process io.Closer
	// blamed is set once one target has hung or crashed it. The others that it was measuring keep their retry.
	blamed atomic.Bool
}

// closeTimeout bounds the closing of a session, which may follow a timeout.
const closeTimeout = time.Second

// Open begins a session. It refuses a target that the renderer would measure as something else.
func (r *Renderer) Open(ctx context.Context, target contract.Target) (session contract.Session, closeSession func(), err error) {
	if len(target.Steps) > 0 && !r.Info.Can(contract.StepsTaken) {
		return nil, nil, fmt.Errorf("the renderer %s takes no steps: use another, or leave the steps out", r.Info.Name)
	}
	if !target.Credentials.Empty() && !r.Info.Can(contract.Logins) {
		return nil, nil, fmt.Errorf("the renderer %s cannot log in: use another, or leave the login out", r.Info.Name)
	}
	if target.Credentials.IndexedDB != "" && !r.Info.Can(contract.Databases) {
		// The rest of the login may be enough, and the report lists what was left out.
		if target.Credentials.IndexedDB = ""; target.Credentials.Empty() {
			return nil, nil, fmt.Errorf("the renderer %s cannot restore IndexedDB, which holds all of the login: use another", r.Info.Name)
		}
	}
	session, err = r.Surface.Open(ctx, target)
	return session, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
		defer cancel()
		_ = session.Close(ctx)
	}, err
}
