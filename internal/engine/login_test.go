package engine_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/login"
)

func TestCredentialsReachTheTargetsOriginAndNoOther(t *testing.T) {
	var mutex sync.Mutex
	heard := map[string]string{}
	other := serve(t, func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		heard[r.URL.Path] = r.Header.Get("X-Key") + r.Header.Get("Cookie") + r.URL.RawQuery
		fmt.Fprint(w, `<script>fetch("/stored?" + (localStorage.token ?? ""))</script>`)
	})
	page := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/bounce" {
			http.Redirect(w, r, other+"/bounced", http.StatusFound)
			return
		}
		cookie, _ := r.Cookie("session")
		if r.Header.Get("X-Key") != "header-secret" || cookie == nil {
			http.Error(w, "no", http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, head+`<img src="/bounce"><img src="%s/image"><iframe src="%[1]s/frame"></iframe><link rel="stylesheet" href="/sheet?%s">
			<div id="inside" style="width: 2000px"></div><script>inside.textContent = "x".repeat(45) + " " + localStorage.token</script>`, other, cookie.Value)
	})
	options := optionsFor(t, "phone-360", "desktop-1280")
	options.Secrets = []string{"header-secret", "cookie-secret", "stored-secret-that-is-long"}
	options.Login.For = func(string) contract.Credentials {
		return contract.Credentials{
			Headers: map[string]string{"X-Key": "header-secret"}, Cookies: []contract.Cookie{{Name: "session", Value: "cookie-secret"}},
			LocalStorage: map[string]string{"token": "stored-secret-that-is-long"},
		}
	}
	result := audit(t, options, page)
	wantFailures(t, result)
	wantErrors(t, result, "inside default@phone-360 default@desktop-1280")
	if text, _ := json.Marshal(result); strings.Contains(string(text), "-secret") || !strings.Contains(string(text), "x [secret]…") {
		t.Errorf("the report tells a secret, or the page was not given it:\n%s", text)
	}
	mutex.Lock()
	defer mutex.Unlock()
	for _, path := range []string{"/bounced", "/image", "/frame", "/stored"} {
		if told, reached := heard[path]; !reached || told != "" {
			t.Errorf("the other origin's %s: reached %t, told %q", path, reached, told)
		}
	}
}

func serveApp(t *testing.T, logins *atomic.Int32) string {
	t.Helper()
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch cookie, _ := r.Cookie("session"); {
		case r.Method == http.MethodPost && r.FormValue("password") == "open sesame":
			logins.Add(1)
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "a-long-session-token", HttpOnly: true})
			fmt.Fprint(w, head+`<script>sessionStorage.user = "ada"; location = "/home"</script>`)
		case r.URL.Path == "/enter":
			http.SetCookie(w, &http.Cookie{Name: "visitor", Value: "1"})
			fmt.Fprint(w, head+`<form method="post"><input type="password" name="password" aria-label="Password"><button>Enter</button></form>`)
		case cookie == nil:
			http.Redirect(w, r, "/enter", http.StatusFound)
		default:
			fmt.Fprintf(w, head+`<div style="width: 2000px">%s</div><script>document.querySelector("div").id = sessionStorage.user</script>`, cookie.Value)
		}
	})
}

func loginWith(password string) login.Method {
	return login.Method{URL: "/enter", Steps: []contract.Step{{Action: contract.Fill, Name: "Password", Value: password}, {Action: contract.Click, Role: "button"}}}
}

func TestLoginStepsRunOnceForAllPages(t *testing.T) {
	var logins atomic.Int32
	app, options := serveApp(t, &logins), optionsFor(t, "tablet-768", "desktop-1280")
	options.Login = loginWith("open sesame")
	result := audit(t, options, app+"/a", app+"/b")
	wantFailures(t, result)
	wantErrors(t, result, "ada default@tablet-768 default@desktop-1280", "ada default@tablet-768 default@desktop-1280")
	if logins.Load() != 1 || len(result.Findings) == 0 || result.Findings[0].Element.Text != "[secret]" {
		t.Errorf("%d logins, findings %v", logins.Load(), result.Findings)
	}
}

func TestALoginPageDoesNotPassForThePageBehindIt(t *testing.T) {
	options := optionsFor(t, "desktop-1280")
	options.Login = loginWith("wrong")
	wantFailures(t, audit(t, options, serveApp(t, new(atomic.Int32))+"/a"), "it led to the login page at /enter")

	routed := servePage(t, `<p>Who are you?</p><script>history.replaceState(null, "", "/sign-in")</script>`)
	options.Login = login.Method{For: func(string) contract.Credentials {
		return contract.Credentials{LocalStorage: map[string]string{"token": "expired"}}
	}}
	wantFailures(t, audit(t, options, routed+"/account"), "it led to the login page at /sign-in")
}
