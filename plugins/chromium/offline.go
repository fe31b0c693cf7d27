package chromium

import (
	"fmt"
	"net"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// blockingProxy is a proxy that closes every connection. An offline page is given it for all hosts but its own, which holds
// for frames, workers and WebSockets alike.
type blockingProxy struct{ net.Listener }

func startBlockingProxy() (*blockingProxy, error) {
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
	return &blockingProxy{listener}, nil
}

// bypassList first takes away the browser's default exception for loopback, which covers link-local addresses too.
func bypassList(target contract.Target) string {
	rules := append([]string{"<-loopback>"}, inpage.AllowedHosts(target)...)
	if inpage.AllowsLoopback(target) {
		rules = append(rules, "localhost", "*.localhost", "127.0.0.0/8", "[::1]")
	}
	return strings.Join(rules, ";")
}

func (t *tab) blockedRedirect(address string) error {
	if inpage.AllowsLoopback(t.target) {
		return fmt.Errorf("it redirects to %s, which is not on this machine: name its origin in --allow-origin", address)
	}
	return inpage.BlockedRedirect(address)
}
