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

// bypassList first takes away the browser's default exception for loopback.
func bypassList(target contract.Target) string {
	return strings.Join(append([]string{"<-loopback>"}, inpage.AllowedHosts(target)...), ";")
}
