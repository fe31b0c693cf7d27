package overflowcli_test

import (
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// savedDatabase has a record in each of Playwright's two encodings.
const savedDatabase = `{"name": "app", "version": 3, "stores": [
	{"name": "users", "keyPath": "id", "autoIncrement": true,
		"indexes": [{"name": "pair", "keyPathArray": ["id", "provider"], "unique": true, "multiEntry": false}],
		"records": [{"value": {"id": 7, "provider": "password", "refreshToken": "r3fresh-t0ken"}}]},
	{"name": "kinds", "autoIncrement": false, "indexes": [], "records": [
		{"key": 0, "value": null},
		{"keyEncoded": {"d": "1970-01-01T00:00:00.005Z"}, "valueEncoded": ["o", "list", ["a", {"bi": "5"}, {"v": "undefined"}], "same", {"ref": 2},
			"bytes", {"ta": {"b": "AQI=", "k": "ui8"}}, "map", ["m", "k", ["s", {"v": "NaN"}]]]},
		{"key": "old", "valueEncoded": {"o": [{"k": "list", "v": {"a": [{"v": "-0"}], "id": 2}}, {"k": "same", "v": {"ref": 2}}], "id": 1}}]}]}`

// memberPage is too wide if it finds all of savedDatabase. It uses up a key, so each load needs a database of its own.
const memberPage = `<p>Welcome</p><script type="module">
	const result = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
	const [listed] = await indexedDB.databases();
	const database = await result(indexedDB.open(listed.name));
	const store = (name) => database.transaction(name, "readwrite").objectStore(name);
	const user = await result(store("users").index("pair").get([7, "password"]));
	const [none, recent, old] = await result(store("kinds").getAll());
	const isWhole = listed.version === 3 && none === null && await result(store("kinds").count(new Date(5))) === 1
		&& recent.list[0] === 5n && recent.same === recent.list && recent.bytes[1] === 2 && recent.map.get("k").has(NaN)
		&& Object.is(old.list[0], -0) && old.same === old.list && await result(store("users").add({})) === 8;
	if (isWhole) document.body.innerHTML = "<div id=wide style='width: 2000px'>" + user.provider + " refreshToken " + user.refreshToken + "</div>";
</script>`

func writeStorageState(t *testing.T, origin, database string) string {
	t.Helper()
	return writeFile(t, filepath.Join(t.TempDir(), "auth.json"), `{"credentials": [{"id": "a"}],
		"cookies": [{"name": "theirs", "value": "1", "domain": "api.shop.test"}, {"name": "stale", "value": "1", "domain": "127.0.0.1", "expires": 5}],
		"origins": [{"origin": "`+origin+`", "localStorage": [{"name": "a", "value": "b"}], "opfs": [{"path": "a"}], "indexedDB": [`+database+`]}]}`)
}

func TestAStorageStatesIndexedDBIsThereForEveryLoad(t *testing.T) {
	t.Parallel()
	site := serve(t, map[string]http.HandlerFunc{"/": pageHandler(memberPage)})
	state := writeStorageState(t, site, savedDatabase)
	result := clitest.Audit(site+"/a", site+"/b", "--storage-state", state, "--viewport", "tablet-768,desktop-1280", "--category", "A", "--jobs", "1")
	if len(result.Findings) != 2 {
		t.Fatalf("%s%s", result.Stdout, result.Stderr)
	}
	for _, finding := range result.Findings {
		if !slices.Equal(clitest.Cells(finding), []string{"tablet-768", "desktop-1280"}) || finding.Element.Text != "password refreshToken [secret]" {
			t.Errorf("%s shows %q at %v", finding.Target, finding.Element.Text, clitest.Cells(finding))
		}
	}
	for _, unrestored := range []string{"(opfs)", "passkeys", "api.shop.test", "expired: stale"} {
		if !strings.Contains(result.Stdout, unrestored) {
			t.Errorf("%s is not among the skips %+v", unrestored, result.Skipped)
		}
	}
}

func TestIndexedDBThatCannotBeRestoredIsAFailure(t *testing.T) {
	t.Parallel()
	site := serve(t, map[string]http.HandlerFunc{"/": pageHandler("<p>Welcome</p>")})
	for want, given := range map[string]string{
		`"app" could not be restored (DataError)`: strings.Replace(savedDatabase, `"key": 0`, `"key": true`, 1),
		`"app" has no version`:                    `{"name": "app"}`,
	} {
		result := clitest.Audit(site, "--viewport", "desktop-1280", "--storage-state", writeStorageState(t, site, given))
		if result.Code != 2 || !strings.Contains(result.Stderr, want) {
			t.Errorf("exit %d, want %s: %s", result.Code, want, result.Stderr)
		}
	}
}

func TestARendererWithoutIndexedDBStillRunsAndSaysSo(t *testing.T) {
	site := serve(t, nil)
	result := clitest.Audit(site, "--renderer", installRenderer(t, "logins"), "--viewport", "desktop-1280", "--storage-state", writeStorageState(t, site, savedDatabase))
	if result.Code != 0 || !strings.Contains(skipsOf(result, site), "IndexedDB") {
		t.Errorf("exit %d: %s%s", result.Code, result.Stdout, result.Stderr)
	}
}

func TestLoginStepsThatEndInIndexedDBAreKept(t *testing.T) {
	t.Parallel()
	const open = `const request = indexedDB.open("auth"); request.onupgradeneeded = () => request.result.createObjectStore("keys");
		await new Promise((resolve) => { request.onsuccess = resolve; });
		const keys = () => request.result.transaction("keys", "readwrite").objectStore("keys");`
	site := serve(t, map[string]http.HandlerFunc{
		"/login": pageHandler(`<script type="module">` + open + `
			const key = await crypto.subtle.generateKey({name: "AES-GCM", length: 128}, false, ["encrypt"]);
			keys().put(key, "key");
			keys().put({token: "a-long-token-1234"}, "user").onsuccess = () => { document.body.innerHTML = "<h1>Done</h1>"; };</script>`),
		"/": pageHandler(`<p>Welcome</p><script type="module">` + open + `
			keys().get("user").onsuccess = ({target}) => { document.body.innerHTML = "<div style='width: 2000px'>" + target.result.token + "</div>"; };</script>`),
	})
	config := writeFile(t, filepath.Join(t.TempDir(), "koder.toml"), "[audit.login]\nurl = '/login'\nsteps = [{ wait-for = 'h1' }]")
	result := clitest.Audit(site, "--config", config, "--viewport", "desktop-1280", "--category", "A")
	if len(result.Findings) != 1 || result.Findings[0].Element.Text != "[secret]" || !strings.Contains(result.Stdout, "records with a CryptoKey") {
		t.Errorf("%s%s", result.Stdout, result.Stderr)
	}
}
