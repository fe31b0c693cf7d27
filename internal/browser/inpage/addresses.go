package inpage

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

// Origin writes an origin as a browser does.
func Origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)
}

// HostAndPort spells out the port, since a proxy rule without one would match them all.
func HostAndPort(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return ""
	}
	usual := map[string]string{"https": "443", "wss": "443"}[parsed.Scheme]
	return net.JoinHostPort(strings.ToLower(parsed.Hostname()), cmp.Or(parsed.Port(), usual, "80"))
}

// AllowedHosts are those that the target may reach when it is offline.
func AllowedHosts(target contract.Target) []string {
	var hosts []string
	for _, origin := range append([]string{target.Location}, target.AllowedOrigins...) {
		if host := HostAndPort(origin); host != "" {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// IsBlocked reports whether the target is offline, and may not reach the address.
func IsBlocked(target contract.Target, address string) bool {
	host := HostAndPort(address)
	if AllowsLoopback(target) && IsLoopback(address) {
		return false
	}
	return target.Offline && host != "" && !slices.Contains(AllowedHosts(target), host)
}

// AllowsLoopback reports whether an offline target may reach every address of this machine.
func AllowsLoopback(target contract.Target) bool {
	return slices.Contains(target.AllowedOrigins, contract.AnyLoopback)
}

var localName = regexp.MustCompile(`^([a-z0-9_-]+\.)*localhost$`)

// IsLoopback goes by how a URL is written, and asks no name server. Other spellings that a browser takes, such as
// 127.1, do not count.
func IsLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	if ip, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		return ip.IsLoopback() && ip.Zone() == ""
	}
	return localName.MatchString(strings.ToLower(parsed.Hostname()))
}

// SamePath ignores the redirects that only normalize an address.
func SamePath(a, b string) bool {
	normalize := func(address string) string {
		parsed, err := url.Parse(address)
		if err != nil {
			return address
		}
		path := strings.TrimSuffix(strings.TrimSuffix(parsed.Path, ".html"), "index")
		return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.") + strings.TrimSuffix(path, "/")
	}
	return normalize(a) == normalize(b)
}
