package driver

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// writingSystems each have a default size of text.
const writingSystems = "ar el he ja ko th x-armn x-beng x-cans x-cyrillic x-devanagari x-ethi x-geor x-gujr x-guru x-khmr x-knda " +
	"x-math x-mlym x-orya x-sinh x-tamil x-telu x-tibt x-unicode x-western zh-CN zh-HK zh-TW"

// preferences are those that measuring needs, wherever the browser runs.
func preferences(textScale float64) object {
	set := object{
		"ui.useOverlayScrollbars": 1, "ui.prefersReducedMotion": 0, "layout.css.prefers-color-scheme.content-override": 1,
		// With no mouse attached, a headless browser would answer (hover: none).
		"ui.primaryPointerCapabilities": 6, "ui.allPointerCapabilities": 6,
		// A wheel would otherwise keep to the scroller that it moved last.
		"mousewheel.transaction.timeout": 0, "general.smoothScroll": false,
		"dom.disable_open_during_load": true, "media.volume_scale": "0.0", "browser.sessionhistory.max_total_viewers": 0,
		"browser.startup.page": 0, "browser.newtabpage.enabled": false, "browser.newtab.preload": false, "browser.aboutwelcome.enabled": false,
		"browser.chrome.site_icons": false, "browser.cache.disk.enable": false, "places.history.enabled": false,
		// Spare processes, and a change of process for each site, only cost time.
		"dom.ipc.processPrelaunch.enabled": false, "fission.webContentIsolationStrategy": 0, "browser.tabs.remote.separatePrivilegedContentProcess": false,
		"extensions.webextensions.remote": false, "accessibility.force_disabled": 1, "ui.caretBlinkTime": 0,
	}
	for _, system := range strings.Fields(writingSystems) {
		if textScale != 1 {
			set["font.size.variable."+system], set["font.size.monospace."+system] = math.Round(16*textScale), math.Round(13*textScale)
		}
	}
	return set
}

// networkPreferences send all traffic to the blocking proxy unless a tab has its own, and disable what would bypass it.
func networkPreferences(blockingProxy string) object {
	host, portText, _ := net.SplitHostPort(blockingProxy)
	port, _ := strconv.Atoi(portText)
	return object{
		"network.proxy.type": 1, "network.proxy.http": host, "network.proxy.http_port": port, "network.proxy.ssl": host, "network.proxy.ssl_port": port,
		"network.proxy.allow_hijacking_localhost": true, "network.proxy.testing_localhost_is_secure_when_hijacked": true,
		"network.proxy.failover_direct": false, "network.proxy.allow_bypass": false,
		"network.dns.disablePrefetch": true, "network.dns.native_https_query": false, "network.trr.mode": 5, "network.http.speculative-parallel-limit": 0,
		"network.http.http3.enable": false, "network.webtransport.enabled": false, "media.peerconnection.ice.proxy_only": true,
		"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
		"dom.security.https_first": false, "security.OCSP.enabled": 0,
	}
}

func writeProfile(parent string, textScale float64, blockingProxy string) (folder string, err error) {
	if folder, err = os.MkdirTemp(parent, "profile-"); err != nil {
		return "", err
	}
	set := preferences(textScale)
	maps.Copy(set, networkPreferences(blockingProxy))
	// What a page downloads goes with the profile.
	set["browser.download.folderList"], set["browser.download.dir"] = 2, folder
	var text strings.Builder
	for name, value := range set {
		encoded, _ := json.Marshal(value)
		fmt.Fprintf(&text, "user_pref(%q, %s);\n", name, encoded)
	}
	return folder, os.WriteFile(filepath.Join(folder, "user.js"), []byte(text.String()), 0o600)
}

// proxyFor replaces the blocking proxy for a tab: with the given proxy, the environment's, or a direct connection.
func proxyFor(target contract.Target, own *proxy) object {
	var address string
	if own != nil {
		address = own.address
	} else if request, err := http.NewRequest(http.MethodGet, target.Location, nil); err == nil {
		if named, _ := http.ProxyFromEnvironment(request); named != nil {
			address = inpage.HostAndPort(named.String())
		}
	}
	if address == "" {
		return object{"proxyType": "direct"}
	}
	return object{"proxyType": "manual", "httpProxy": address, "sslProxy": address}
}
