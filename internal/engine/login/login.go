// Package login gets a run past the login of each site, once.
package login

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/indexeddb"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
)

// Method is how a run logs in.
type Method struct {
	// For gives the credentials for an origin, such as "https://example.com". It may be nil.
	For func(origin string) contract.Credentials
	// Steps run once, on the page at URL, which may be a path from the targets' origin.
	URL   string
	Steps []contract.Step
}

// Logins holds those made so far.
type Logins struct {
	Method    Method
	Renderers *supervisor.Supervisor
	// Access is what the login page is opened with, in Cell.
	Access contract.Target
	Cell   matrix.Cell
	// Secrets learns the tokens that a login leaves.
	Secrets *secret.Set

	// bySite holds a func() (contract.Credentials, error) for each.
	bySite sync.Map
	// unkept holds, for each site, the reasons why parts of what its steps left are not restored.
	unkept sync.Map
}

// Credentials logs in to the site of an address, if that has not been done. It gives none for what is not on the web.
func (l *Logins) Credentials(ctx context.Context, address string) (given contract.Credentials, err error) {
	site := targets.Origin(address)
	if site == "" {
		return given, nil
	}
	page, err := url.Parse(address)
	if err != nil {
		return given, err
	}
	if l.Method.For != nil {
		given = l.Method.For(site)
	}
	if len(l.Method.Steps) == 0 {
		return given, nil
	}
	once, _ := l.bySite.LoadOrStore(site, sync.OnceValues(func() (contract.Credentials, error) {
		held, err := supervisor.Retry(ctx, l.Renderers, l.Renderers.Timeout, func(ctx context.Context, renderer *supervisor.Renderer) (contract.Credentials, error) {
			return l.logIn(ctx, renderer, page, given)
		})
		databases, parseErr := indexeddb.Parse(held.IndexedDB)
		if err = cmp.Or(err, parseErr); err != nil {
			return held, fmt.Errorf("the login failed: %w", err)
		}
		l.Secrets.Add(append(tokensIn(held), indexeddb.Secrets(databases, minTokenLength)...)...)
		l.unkept.Store(site, unkeptOf(databases))
		return held, nil
	}))
	return once.(func() (contract.Credentials, error))()
}

func unkeptOf(databases []indexeddb.Database) (reasons []string) {
	for _, database := range databases {
		if database.Omitted != "" {
			reasons = append(reasons, fmt.Sprintf("the IndexedDB database %q that the login left was not kept in full, since %s", database.Name, database.Omitted))
		}
	}
	return reasons
}

// Unkept says what the login holds for the site of an address, and its pages are not given.
func (l *Logins) Unkept(address string, renderer contract.Info) []string {
	site := targets.Origin(address)
	stored, tookSteps := l.unkept.Load(site)
	if !renderer.Can(contract.Databases) && (tookSteps || l.Method.For != nil && l.Method.For(site).IndexedDB != "") {
		return []string{fmt.Sprintf("the renderer %s does not restore what the login may hold in IndexedDB", renderer.Name)}
	}
	reasons, _ := stored.([]string)
	return reasons
}

func (l *Logins) logIn(ctx context.Context, renderer *supervisor.Renderer, page *url.URL, given contract.Credentials) (none contract.Credentials, err error) {
	start, err := page.Parse(l.Method.URL)
	if err != nil {
		return none, fmt.Errorf("its url is not an address: %w", err)
	}
	if !renderer.Info.Can(contract.Logins) {
		return none, fmt.Errorf("the renderer %s cannot log in", renderer.Info.Name)
	}
	access, site := l.Access, targets.Origin(page.String())
	access.Location, access.AllowedOrigins = start.String(), append(slices.Clone(access.AllowedOrigins), site)
	// The set-up steps are left out, since they are for pages that a user who has logged in sees.
	access.Steps = l.Method.Steps
	if targets.Origin(start.String()) == site {
		access.Credentials = given
	}
	session, closeSession, err := renderer.Open(ctx, access)
	if err != nil {
		return none, err
	}
	defer closeSession()
	if _, err := session.Measure(ctx, l.Cell); err != nil {
		return none, err
	}
	origin, held, err := session.(contract.Keeper).Keep(ctx)
	if indexeddb.HoldsNothing(held.IndexedDB) {
		// An app creates its databases whether or not the login succeeds.
		held.IndexedDB = ""
	}
	switch {
	case err != nil:
		return none, err
	case origin != site:
		return none, fmt.Errorf("its steps ended at %s, not at %s: add a wait-for step for something that shows after the login", origin, site)
	case held.Empty() && !renderer.Info.Can(contract.Databases):
		return none, fmt.Errorf("its steps left no cookie and nothing in the storage of %s, and the renderer %s does not keep IndexedDB: check the name and password", site, renderer.Info.Name)
	case held.Empty():
		return none, fmt.Errorf("its steps left no cookie and nothing in the storage of %s: check the name and password", site)
	}
	held.Headers = maps.Clone(given.Headers)
	return held, nil
}

// minTokenLength tells what a login left from a setting such as a language, which would garble a report if hidden.
const minTokenLength = 12

func tokensIn(held contract.Credentials) []string {
	values := slices.AppendSeq(slices.Collect(maps.Values(held.LocalStorage)), maps.Values(held.SessionStorage))
	for _, cookie := range held.Cookies {
		values = append(values, cookie.Value)
	}
	return secret.WithTokens(values, minTokenLength)
}

// CheckStillLoggedIn keeps a login page from passing in the name of a page that was opened with credentials.
func (m Method) CheckStillLoggedIn(credentials contract.Credentials, notices []contract.Notice) error {
	for _, notice := range notices {
		landed, err := url.Parse(notice.Subject)
		if notice.Kind != contract.Redirected || err != nil || credentials.Empty() {
			continue
		}
		if start, err := landed.Parse(m.URL); targets.IsLogin(landed) || m.URL != "" && err == nil && start.Path == landed.Path && start.Path != "/" {
			return fmt.Errorf("it led to the login page at %s: check that the login is right and has not expired", landed.Path)
		}
	}
	return nil
}
