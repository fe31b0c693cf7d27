package engine

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

func originOf(address *url.URL) string { return targets.Origin(address.String()) }

func isLoggedIn(target contract.Target) bool {
	held := target.Credentials
	return len(held.Headers)+len(held.Cookies)+len(held.LocalStorage)+len(held.SessionStorage) > 0
}

// Credentials gives what a request for a page of the web is sent with.
func (r *Runner) Credentials(ctx context.Context, page targets.Page) (contract.Credentials, error) {
	return (&visit{Runner: r, page: page, where: location{address: page.Location}}).credentials(ctx)
}

// credentials logs in to the page's site, if no page of it has before.
func (v *visit) credentials(ctx context.Context) (given contract.Credentials, err error) {
	if targets.Origin(v.where.address) == "" || v.page.Foreign {
		return given, nil
	}
	address, err := url.Parse(v.where.address)
	if err != nil {
		return given, err
	}
	if v.Login.For != nil {
		given = v.Login.For(originOf(address))
	}
	if len(v.Login.Steps) == 0 {
		return given, nil
	}
	once, _ := v.logins.LoadOrStore(originOf(address), sync.OnceValues(func() (contract.Credentials, error) {
		held, err := withRetry(ctx, v.Runner, v.Timeout, func(ctx context.Context, process *renderer) (contract.Credentials, error) {
			return v.logIn(ctx, process, address, given)
		})
		if err != nil {
			return held, fmt.Errorf("the login failed: %w", err)
		}
		v.secrets.learn(held)
		return held, nil
	}))
	return once.(func() (contract.Credentials, error))()
}

func (v *visit) logIn(ctx context.Context, process *renderer, page *url.URL, given contract.Credentials) (none contract.Credentials, err error) {
	start, err := page.Parse(v.Login.URL)
	if err != nil {
		return none, fmt.Errorf("its url is not an address: %w", err)
	}
	if !process.info.Can(contract.Logins) {
		return none, fmt.Errorf("the renderer %s cannot log in", process.info.Name)
	}
	access, site := v.Access, originOf(page)
	access.Location, access.AllowedOrigins = start.String(), append(slices.Clone(access.AllowedOrigins), site)
	// The set-up steps are for pages that a user who has logged in sees.
	access.Steps = v.Login.Steps
	if originOf(start) == site {
		access.Credentials = given
	}
	session, closeSession, err := process.open(ctx, access)
	if err != nil {
		return none, err
	}
	defer closeSession()
	if _, err := session.Measure(ctx, plainCell(standardRow)); err != nil {
		return none, err
	}
	origin, held, err := session.(contract.Keeper).Keep(ctx)
	switch {
	case err != nil:
		return none, err
	case origin != site:
		return none, fmt.Errorf("its steps ended at %s, not at %s: add a wait-for step for something that shows after the login", origin, site)
	case !isLoggedIn(contract.Target{Credentials: held}):
		return none, fmt.Errorf("its steps left no cookie and nothing in the storage of %s: check the name and password", site)
	}
	held.Headers = maps.Clone(given.Headers)
	return held, nil
}

// checkStillLoggedIn keeps a login page from passing in the name of the pages behind it.
func (v *visit) checkStillLoggedIn(notices []contract.Notice) error {
	for _, notice := range notices {
		landed, err := url.Parse(notice.Subject)
		if notice.Kind != contract.Redirected || err != nil || !isLoggedIn(v.access) {
			continue
		}
		if start, err := landed.Parse(v.Login.URL); targets.IsLogin(landed) || v.Login.URL != "" && err == nil && start.Path == landed.Path && start.Path != "/" {
			return fmt.Errorf("it led to the login page at %s: check that the login is right and has not expired", landed.Path)
		}
	}
	return nil
}
