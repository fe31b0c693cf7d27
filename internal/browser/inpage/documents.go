package inpage

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// CheckStatus refuses a server's error page.
func CheckStatus(status int) error {
	if status < http.StatusBadRequest {
		return nil
	}
	hint := "check the address"
	if status >= http.StatusInternalServerError {
		hint = "check the server's log"
	}
	return fmt.Errorf("the server answered HTTP %d %s: %s", status, http.StatusText(status), hint)
}

// CheckType refuses a document that is not a page.
func CheckType(mime string) error {
	if mime != "text/html" && mime != "application/xhtml+xml" {
		return NotAPage(mime + ", not HTML")
	}
	return nil
}

const notAPageHint = "give the address of a page"

// NotAPage is the failure of an address that answers with something else.
func NotAPage(what string) error { return fmt.Errorf("it is %s: %s", what, notAPageHint) }

// SaysNotAPage recognises a NotAPage. Only its text survives the way from a renderer.
func SaysNotAPage(message string) bool { return strings.HasSuffix(message, ": "+notAPageHint) }

// ErrKeepsRedirecting is the error for a page that never stops navigating.
var ErrKeepsRedirecting = errors.New("the page keeps redirecting or reloading itself: give its final address")

// BlockedRedirect is the failure of a page that leads where an offline run may not go.
func BlockedRedirect(address string) error {
	return fmt.Errorf("it redirects to %s, which --offline blocks: audit that address, or name its origin in --allow-origin", address)
}
