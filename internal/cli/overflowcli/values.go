package overflowcli

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

func parseSweep(text string) (*report.Widths, error) {
	if text == "" {
		return nil, nil
	}
	var widths report.Widths
	if _, err := fmt.Sscanf(text, "%d:%d", &widths.From, &widths.To); err != nil || widths.From < 100 || widths.To <= widths.From || widths.To > 10_000 {
		return nil, fmt.Errorf("--sweep is %q: give two rising widths from 100 to 10000, such as 320:1920", text)
	}
	return &widths, nil
}

// parseEach keeps the order, and drops repeats.
func parseEach[T comparable](texts []string, parse func(string) (T, error)) (values []T, err error) {
	for _, text := range texts {
		value, err := parse(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values, nil
}

func parseCategory(text string) (matrix.Category, error) {
	category := matrix.Category(strings.ToUpper(strings.TrimSpace(text)))
	if !slices.Contains(matrix.AllCategories(), category) {
		return "", fmt.Errorf("unknown category %q: use letters from A to G, such as --category A,E", text)
	}
	return category, nil
}

func parseOrigin(text string) (string, error) {
	origin, err := url.Parse(strings.TrimSpace(text))
	if err != nil || !slices.Contains([]string{"http", "https", "ws", "wss"}, origin.Scheme) || origin.Hostname() == "" ||
		strings.Trim(origin.Path, "/") != "" || strings.ContainsAny(origin.Host, "*;,<") {
		return "", fmt.Errorf("%q is not an origin: give --allow-origin a scheme and one host, such as https://cdn.example.com", text)
	}
	return origin.Scheme + "://" + origin.Host, nil
}

func parseTimeout(text string) (time.Duration, error) {
	timeout, err := cli.ParseDuration(text)
	if err != nil || timeout < time.Second {
		return 0, fmt.Errorf("--timeout is %q: give a time of a second or more, such as 45s or 2m", text)
	}
	return timeout, nil
}

const maxWait = time.Hour

// parseWait leaves room within the timeout for the load itself, and for the wait after a step. The usual wait gives
// way to a short timeout, and the timeout to a wait that the user has named.
func parseWait(text string, timeout time.Duration) (wait, limit time.Duration, err error) {
	if text == "" {
		return min(contract.DefaultWait, timeout/3), timeout, nil
	}
	if wait, err = cli.ParseDuration(text); err != nil || wait < 0 || wait > maxWait {
		return 0, timeout, fmt.Errorf("--wait is %q: give a time from 0 to an hour, such as 20s or 500ms", text)
	}
	// To a renderer, 0 means the usual wait.
	return max(wait, time.Millisecond), max(timeout, 3*wait), nil
}

func parseFixBudget(text string) (time.Duration, error) {
	budget, err := cli.ParseDuration(text)
	if err != nil || budget < 0 || budget > maxWait {
		return 0, fmt.Errorf("--fix-budget is %q: give a time from 0 to an hour, such as 30s or 2m", text)
	}
	return budget, nil
}

// parseViewport knows the viewports of the configuration too.
func parseViewport(known []matrix.Viewport) func(string) (matrix.Viewport, error) {
	return func(text string) (matrix.Viewport, error) {
		if at := slices.IndexFunc(known, func(viewport matrix.Viewport) bool { return strings.EqualFold(viewport.ID, strings.TrimSpace(text)) }); at >= 0 {
			return known[at], nil
		}
		return matrix.ParseViewport(text)
	}
}

func addOptions(options map[string]string, texts []string) error {
	for _, text := range texts {
		key, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("a --renderer-option has no equals sign: write key=value")
		}
		options[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	return nil
}
