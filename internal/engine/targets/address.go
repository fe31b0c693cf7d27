package targets

import (
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// webAddress is nil for all but an http or https URL.
func webAddress(location string) *url.URL {
	address, err := url.Parse(location)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil
	}
	return address
}

// Origin writes a URL's origin as a browser does. It is empty for anything else, such as a file.
func Origin(location string) string {
	if webAddress(location) == nil {
		return ""
	}
	return inpage.Origin(location)
}

var loginPattern = regexp.MustCompile(`(?i)(^|[/._-])(log|sign)[_-]?(in|on)($|[/._-])`)

// IsLogin reports whether an address looks like a login page's.
func IsLogin(address *url.URL) bool { return loginPattern.MatchString(address.Host + address.Path) }

// IsSecure reports whether a browser would send a Secure cookie to the address.
func IsSecure(address *url.URL) bool {
	host := address.Hostname()
	return address.Scheme == "https" || strings.HasSuffix("."+host, ".localhost") || net.ParseIP(host).IsLoopback()
}
