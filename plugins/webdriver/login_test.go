package webdriver_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
)

func TestALoginByStepsIsKeptAndOpensThePageOnEachLoad(t *testing.T) {
	// Strangers are sent to another host, as by a single sign-on service.
	elsewhere := strings.Replace(serve(t, routes{"/": page(head + "<p id=stranger>")}), "127.0.0.1", "localhost", 1)
	site := serve(t, routes{
		"/login": page(head + `<form method=post action=/enter onsubmit="localStorage.token = 'local'; sessionStorage.token = 'session'">
			<label>Password <input type=password name=password></label><button>Sign in</button></form>`),
		"/enter": func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("password"), Path: "/", HttpOnly: true})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		},
		"/": func(w http.ResponseWriter, r *http.Request) {
			if cookie, err := r.Cookie("user"); err != nil || cookie.Value != "S3cret!" {
				http.Redirect(w, r, elsewhere, http.StatusFound)
				return
			}
			page(head+markScript+`<body><script>mark(localStorage.token + "-" + sessionStorage.token + document.cookie); innerWidth</script>`)(w, r)
		},
	})
	want := contract.Credentials{
		Cookies:      []contract.Cookie{{Name: "user", Value: "S3cret!", Path: "/", HTTPOnly: true}},
		LocalStorage: map[string]string{"token": "local"}, SessionStorage: map[string]string{"token": "session"},
	}
	inEachEngine(t, func(t *testing.T, e *engine) {
		login := e.open(t, contract.Target{Location: site + "/login", Steps: []contract.Step{
			{Action: contract.Fill, Name: "Password", Value: "S3cret!"}, {Action: contract.Click, Role: "button", Name: "Sign in"},
		}})
		expectMarks(t, login, "local-session")
		origin, held, err := login.(contract.Keeper).Keep(t.Context())
		if diff := cmp.Diff(want, held); err != nil || origin != site || diff != "" {
			t.Fatalf("%s kept (-want +got):\n%s%v", origin, diff, err)
		}
		member := e.open(t, contract.Target{Location: site, Credentials: held})
		if m, named := measure(t, member, plain(phone)); named["local-session"] == 0 || m.Notices != nil {
			t.Errorf("the first load shows %v, with the notices %v", named, m.Notices)
		}
		expectMarks(t, member, "local-session")
		expectMarks(t, e.open(t, contract.Target{Location: site}), "stranger")
	})
}

func TestCredentialsGoToTheTargetAndNowhereElse(t *testing.T) {
	inEachEngine(t, func(t *testing.T, e *engine) {
		var visits atomic.Int32
		// Cookies are not bound to a port, so only the other host is sure to get none.
		outsider := func(w http.ResponseWriter, r *http.Request) {
			visits.Add(1)
			if strings.Contains(fmt.Sprint(r.Header), "header-secret") || strings.HasPrefix(r.Host, "localhost") && len(r.Cookies()) > 0 {
				t.Errorf("%s%s got %v", r.Host, r.URL, r.Header)
			}
			page(head+markScript+`<body><script>mark("stored-" + localStorage.length)</script>`)(w, r)
		}
		otherPort := serve(t, routes{"/": outsider})
		otherHost := strings.Replace(otherPort, "127.0.0.1", "localhost", 1)
		guarded := func(handler http.HandlerFunc) http.HandlerFunc {
			return func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("X-Key") != "header-secret" || r.Header.Get("Authorization") != "Bearer header-secret" || r.Header.Get("Cookie") != "user=ann" {
					http.Error(w, "who are you?", http.StatusForbidden)
					return
				}
				handler(w, r)
			}
		}
		site := serve(t, routes{
			"/port": http.RedirectHandler(otherPort+"?redirected", http.StatusFound).ServeHTTP, "/host": http.RedirectHandler(otherHost, http.StatusFound).ServeHTTP,
			"/data": guarded(page("fetched")),
			"/": guarded(page(head + markScript + `<img src=` + otherPort + `><img src=/port><iframe src=/host></iframe>
				<script>fetch("/data").then((response) => response.text()).then(mark)</script>`)),
		})
		held := contract.Credentials{
			Headers: map[string]string{"X-Key": "header-secret", "Authorization": "Bearer header-secret"},
			Cookies: []contract.Cookie{{Name: "user", Value: "ann"}}, LocalStorage: map[string]string{"token": "local"},
		}
		expectMarks(t, e.open(t, contract.Target{Location: site, Credentials: held}), "fetched")
		if visits.Load() < 3 {
			t.Errorf("the other origins were asked only %d times", visits.Load())
		}
		expectMarks(t, e.open(t, contract.Target{Location: site + "/host", Credentials: held}), "stored-0")
	})
}

func TestALoginInIndexedDBIsKeptAndIsAsItWasOnEachLoad(t *testing.T) {
	// The page keeps its database open, and answers for /robots.txt too, as a single-page app does.
	app := page(head + markScript + `<body>Seeds <button id=enter hidden>Sign in</button><script type=module>
		const result = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
		const opening = indexedDB.open("auth", 2);
		opening.onupgradeneeded = () => opening.result.createObjectStore("users", {keyPath: ["id", "at"]});
		const database = await result(opening);
		const users = () => database.transaction("users", "readwrite").objectStore("users");
		const user = await result(users().get([1, new Date(5)]));
		enter.onclick = async () => {
			await result(users().put({id: 1, at: new Date(5), roles: new Map([["ann", new Set([7n])]]), key: new Uint8Array([4, 2]), visits: 0}));
			mark("entered");
		};
		enter.hidden = Boolean(user);
		if (user?.roles.get("ann").has(7n)) {
			await result(users().put({...user, visits: user.visits + 1}));
			mark("member-" + user.key.join("") + "-" + user.visits);
		}
		innerWidth</script>`)
	site := serve(t, routes{"/": app, "/robots.txt": app})
	inEachEngine(t, func(t *testing.T, e *engine) {
		login := e.open(t, contract.Target{Location: site, Steps: []contract.Step{{Action: contract.Click, Selector: "#enter"}, {Action: contract.WaitFor, Selector: "#entered"}}})
		expectMarks(t, login, "entered")
		_, held, err := login.(contract.Keeper).Keep(t.Context())
		member := e.open(t, contract.Target{Location: site, Credentials: must(held, err)(t)})
		if _, named := measure(t, member, plain(phone)); named["member-42-0"] == 0 {
			t.Errorf("the first load shows %v", named)
		}
		expectMarks(t, member, "member-42-0")
	})
}
