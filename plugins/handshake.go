// Package plugins runs renderers as separate processes. A renderer's main calls Serve; the host calls Find and
// Launch. docs/extending/protocol.md describes what passes between them.
package plugins

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

const protocolVersion = 1

var handshake = plugin.HandshakeConfig{
	ProtocolVersion:  protocolVersion,
	MagicCookieKey:   "KODER_PLUGIN",
	MagicCookieValue: "renderer",
}

// pluginName is go-plugin's key for the services of one process. It never crosses the wire.
const pluginName = "renderer"

// maxMessage bounds all messages but the pieces of a tree.
const maxMessage = 256 << 20

// checkHandshake reads a plugin's first line before go-plugin does, whose own error messages are a paragraph long.
func checkHandshake(line string) error {
	fields := strings.Split(line, "|")
	if len(fields) < 4 || fields[0] != strconv.Itoa(plugin.CoreProtocolVersion) {
		return fmt.Errorf("is not a koder-audit plugin: it printed %.80q in place of the handshake; %s", line, checkTheProgram)
	}
	version, network, address := fields[1], fields[2], fields[3]
	switch {
	case version != strconv.Itoa(protocolVersion):
		return fmt.Errorf("speaks protocol version %.20q, and this program speaks version %d: update the older of the two", version, protocolVersion)
	case len(fields) < 5 || fields[4] != string(plugin.ProtocolGRPC):
		return errors.New(`does not offer gRPC: its handshake must end in "|grpc"`)
	case len(fields) > 5 && fields[5] != "":
		return errors.New("offers a TLS certificate: it must serve without TLS")
	case network != "unix" && (network != "tcp" || !isLoopback(address)):
		return fmt.Errorf("listens on %.80q: it must use a unix socket or a loopback address", network+" "+address)
	}
	return nil
}

const checkTheProgram = "check that this is the right program"

func isLoopback(address string) bool {
	parsed, err := netip.ParseAddrPort(address)
	return err == nil && parsed.Addr().IsLoopback()
}

// token is a secret of one launch that goes with every call. A unix socket lies in a private folder, but any user
// of the machine can connect to loopback TCP. Unlike mutual TLS it costs nothing at start, in any language.
type token string

const (
	tokenVariable = "KODER_PLUGIN_TOKEN"
	tokenHeader   = "koder-token"
)

func (t token) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{tokenHeader: string(t)}, nil
}

func (token) RequireTransportSecurity() bool { return false }

func (t token) check(ctx context.Context) error {
	given := metadata.ValueFromIncomingContext(ctx, tokenHeader)
	if len(given) != 1 || subtle.ConstantTimeCompare([]byte(given[0]), []byte(t)) != 1 {
		return status.Error(codes.Unauthenticated, "only the program that started this renderer may call it")
	}
	return nil
}
