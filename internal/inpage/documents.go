package inpage

import (
	"fmt"
	"net/http"
)

// CheckStatus refuses a server's error page.
func CheckStatus(status int) error {
	if status < http.StatusBadRequest {
		return nil
	}
	remedy := "check the address"
	if status >= http.StatusInternalServerError {
		remedy = "check the server's log"
	}
	return fmt.Errorf("the server answered HTTP %d %s: %s", status, http.StatusText(status), remedy)
}

// CheckType refuses a document that is not a page.
func CheckType(mime string) error {
	if mime != "text/html" && mime != "application/xhtml+xml" {
		return fmt.Errorf("it is %s, not HTML: give the address of a page", mime)
	}
	return nil
}
