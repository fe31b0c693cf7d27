package inpage

import (
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

func TestOnlyThisMachineCountsAsLoopback(t *testing.T) {
	target := contract.Target{Location: "http://127.0.0.1:1/", Offline: true, AllowedOrigins: []string{contract.AnyLoopback}}
	for address, want := range map[string]bool{
		"http://localhost:5173/": true, "https://LOCALHOST/": true, "ws://app.localhost:1/": true, "http://127.0.0.2/": true, "http://[::1]:80/": true,
		"http://localhost.example.invalid/": false, "http://127.0.0.1.example.invalid/": false, "http://localhost@example.invalid/": false,
		"http://notlocalhost/": false, "http://*;a.localhost/": false, "http://example.invalid/#@localhost": false,
		"http://0.0.0.0/": false, "http://192.0.2.1/": false, "http://loopback/": false,
	} {
		if IsLoopback(address) != want || IsBlocked(target, address) == want {
			t.Errorf("%s: loopback is %t, and blocked is %t", address, IsLoopback(address), IsBlocked(target, address))
		}
	}
}
