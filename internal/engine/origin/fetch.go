package origin

import (
	"cmp"
	"context"
	"encoding/base64"
	"net"
	"net/url"
	"strings"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
)

// maxFetched bounds a script, a stylesheet or a source map.
const maxFetched = 32 << 20

// cache keeps values by key. Goroutines that miss at once take turns, since a source map takes much memory to read.
type cache[T any] struct{ values, turns sync.Map }

// get does not keep a value that came with an error, since the next page may have better luck.
func (c *cache[T]) get(key string, work func() (T, error)) T {
	turn, _ := c.turns.LoadOrStore(key, &sync.Mutex{})
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	if known, found := c.values.Load(key); found {
		return known.(T)
	}
	value, err := work()
	if err == nil {
		c.values.Store(key, value)
	}
	return value
}

// fetch goes through the page, which has the login and obeys --offline. The text is empty if there is no such file.
func (p Page) fetch(ctx context.Context, address string) contract.Resource {
	if !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
		return contract.Resource{}
	}
	address, _, _ = strings.Cut(address, "#")
	return p.tracer.fetched.get(address, func() (contract.Resource, error) {
		resource, err := contract.AskResource.Ask(ctx, p.session, contract.ResourceQuestion{URL: address, MaxBytes: maxFetched})
		resource.Text = sourcemap.Normalize(resource.Text)
		return resource, err
	})
}

// generated is a script or a stylesheet as the browser has it.
type generated struct {
	contract.Resource
	url string
	// path is that of the file on disk that the server made it from, if the server says so.
	path string
}

// mapped is a generated file's source map.
type mapped struct {
	*sourcemap.Map
	of generated
	// link is the map's address as the file gives it, and is empty for a map that the file holds.
	link string
}

// mapOf has a nil Map if the file has none.
func (p Page) mapOf(ctx context.Context, file generated) mapped {
	found, text := mapped{of: file, link: cmp.Or(file.SourceMap, sourcemap.Link(file.Text))}, ""
	if strings.HasPrefix(found.link, "data:") {
		text, found.link = found.link, ""
	} else if found.link != "" {
		text = p.fetch(ctx, resolve(file.url, found.link)).Text
	}
	if text != "" {
		found.Map = p.tracer.maps.get(text, func() (*sourcemap.Map, error) {
			parsed, _ := sourcemap.Parse(decode(text))
			return parsed, nil
		})
	}
	return found
}

// decode gives the content of a data: URL, and any other text as it is.
func decode(text string) []byte {
	kind, data, _ := strings.Cut(text, ",")
	if !strings.HasPrefix(kind, "data:") {
		return []byte(text)
	} else if strings.HasSuffix(kind, ";base64") {
		decoded, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(data, "="))
		return decoded
	}
	return []byte(unescape(data))
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func resolve(base, reference string) string {
	parsed, err := url.Parse(base)
	if err == nil {
		parsed, err = parsed.Parse(reference)
	}
	if err != nil {
		return ""
	}
	return parsed.String()
}

func isLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := strings.ToLower(parsed.Hostname())
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}
