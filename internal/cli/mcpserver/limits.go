package mcpserver

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

// Limits say what a tool call may open and do.
type Limits struct {
	// Folders hold the files that may be read.
	Folders localsite.Folders
	// Origins may be opened beside loopback. AnyHost allows all.
	Origins []string
	AnyHost bool
	// Submit lets the steps of a call submit forms, send data and leave the page.
	Submit bool
}

// Confine keeps what a page requests within the limits. A page that is offline already gains nothing.
func (l Limits) Confine(access contract.Target) contract.Target {
	if !l.AnyHost && !access.Offline {
		access.Offline, access.AllowedOrigins = true, append(slices.Clone(l.Origins), contract.AnyLoopback)
	}
	return access
}

// Trusts reports whether a target may be given the user's login. AnyHost does not extend to that.
func (l Limits) Trusts(target string) bool {
	origin := targets.Origin(target)
	return origin == "" || inpage.IsLoopback(target) || slices.ContainsFunc(l.Origins, func(each string) bool { return targets.Origin(each) == origin })
}

// CheckAddress refuses a URL that may not be opened.
func (l Limits) CheckAddress(address string) error {
	if l.AnyHost || l.Trusts(address) {
		return nil
	}
	origin := targets.Origin(address)
	return fmt.Errorf("%s is not a loopback address such as localhost or 127.0.0.1: the user can allow it by starting the server with --allow-origin %[1]s, or any host with --allow-network", origin)
}

// A single letter is a Windows drive.
var scheme = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]+://`)

// check gives a target that may be opened, with a file: URL written as its path.
func (l Limits) check(target string) (string, error) {
	target = strings.TrimSpace(target)
	if scheme.MatchString(target) && targets.Origin(target) == "" {
		address, err := url.Parse(target)
		if err != nil || address.Scheme != "file" || address.Host != "" && address.Host != "localhost" {
			return "", errors.New("the target is not a page's address: give an http:// or https:// URL, or the path of an HTML file")
		}
		target = address.Path
		if drive := strings.TrimPrefix(target, "/"); filepath.VolumeName(drive) != "" {
			target = drive
		}
	}
	switch {
	case target == "":
		return "", errors.New("the target is empty: give a URL such as http://localhost:5173/, or the path of an HTML file")
	case targets.IsSitemap(target):
		return "", targets.ErrSitemapRefused
	case targets.Origin(target) != "":
		return target, l.CheckAddress(target)
	case !l.Folders.Hold(target):
		return "", fmt.Errorf("%s is outside the server's folders (%s): the user can allow it by starting the server with --allow-folder DIR", target, l.folderNames())
	}
	return target, nil
}

func (l Limits) folderNames() string {
	if len(l.Folders) == 0 {
		return "it has none, since it was started at the top of the disk without --folder"
	}
	return strings.Join(l.Folders, ", ")
}
