package chromium

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

// deadEnd is a proxy that hangs up on everyone. An offline page is given it for all hosts but its own, which holds
// for frames, workers and WebSockets alike.
type deadEnd struct{ net.Listener }

func openDeadEnd() (*deadEnd, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot listen on loopback: %w", err)
	}
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			connection.Close()
		}
	}()
	return &deadEnd{listener}, nil
}

// hostAndPort spells out the port, since a proxy rule without one would match them all.
func hostAndPort(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return ""
	}
	usual := map[string]string{"https": "443", "wss": "443"}[parsed.Scheme]
	return net.JoinHostPort(strings.ToLower(parsed.Hostname()), cmp.Or(parsed.Port(), usual, "80"))
}

func allowedHosts(target contract.Target) []string {
	var hosts []string
	for _, origin := range append([]string{target.Location}, target.AllowedOrigins...) {
		if host := hostAndPort(origin); host != "" {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// bypassList first takes away the browser's standing exception for loopback.
func bypassList(target contract.Target) string {
	return strings.Join(append([]string{"<-loopback>"}, allowedHosts(target)...), ";")
}
