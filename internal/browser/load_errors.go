package browser

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
)

// Navigated is the error of a call on a document that the page has left. The address may be unknown.
type Navigated struct{ URL string }

func (n Navigated) Error() string {
	if n.URL == "" {
		return "the page navigated in mid-audit: audit a page that stays where it is"
	}
	return fmt.Sprintf("the page navigated to %s in mid-audit: audit a page that stays where it is", secret.Shorten(n.URL, 200))
}

// ErrTabCrashed is a contract.ErrCrashed, so that the page is tried again.
var ErrTabCrashed error = tabCrash{}

type tabCrash struct{}

func (tabCrash) Error() string {
	return "the browser's tab crashed, as it does when a page runs out of memory"
}
func (tabCrash) Unwrap() error { return contract.ErrCrashed }

// BrokenResponse is the error of a page whose server stopped in the middle of it. It holds the browser's name for the cause.
type BrokenResponse string

func (cause BrokenResponse) Error() string {
	return fmt.Sprintf("the server's response broke off before the page was complete (%s): look in the server's log for an error", string(cause))
}

// UntrustedCertificate is the error of an https page that the browser refuses.
func UntrustedCertificate(cause string) error {
	return fmt.Errorf("the server's certificate is not trusted (%s): for a preview with a self-signed one, pass --ignore-https-errors", cause)
}
