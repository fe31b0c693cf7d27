package driver

import (
	"context"
	"net/http"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// statusOf confirms an error status that the opener's fetch was given. A script cannot say that it navigates, and a
// server may keep an app's routes for requests that do.
func (t *webkitTab) statusOf(ctx context.Context, visit firstVisit) int {
	origin := inpage.Origin(t.target.Location)
	if visit.Status < http.StatusBadRequest || inpage.Origin(visit.Location) != origin {
		return visit.Status
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, visit.Location, nil)
	if err != nil {
		return visit.Status
	}
	request.Header = http.Header{"Accept": {"text/html,*/*;q=0.8"}, "Sec-Fetch-Dest": {"document"}, "Sec-Fetch-Mode": {"navigate"}, "Sec-Fetch-Site": {"none"}}
	for name, value := range t.target.Credentials.Headers {
		request.Header.Set(name, value)
	}
	for _, cookie := range t.target.Credentials.Cookies {
		request.AddCookie(&http.Cookie{Name: cookie.Name, Value: cookie.Value})
	}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if inpage.Origin(next.URL.String()) != origin || len(via) > maxRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	answer, err := client.Do(request)
	if err != nil {
		return visit.Status
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return visit.Status
	}
	return answer.StatusCode
}
