// The sensor that the package's `test` installs changes nothing that a test sees.
const { expect } = require("@koder/layout-audit");
const { html, test, verdictOf } = require("./site.js");

test("closed shadow roots stay closed to locators and to events", async ({ page, serve }) => {
  await page.goto(await serve({ "/": html(`<button>Pay</button><div id="host"></div><script>
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = "<button>Pay</button>";
    addEventListener("click", (event) => (document.title = event.composedPath()[0].id));
    root.firstChild.click()</script>`) }));
  await expect(page.getByRole("button")).toHaveCount(1);
  await expect(page).toHaveTitle("host");
});

test("page.clock still rules the page's timers, and a paused one does not hold the audit", async ({ page, serve }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(await serve({ "/": html('<h1 id="title">Early</h1><script>setTimeout(() => (title.textContent = Date.now()), 2000)</script>') }));
  await expect(page).toPassLayoutAudit({ categories: ["A"], failOnUndecided: true });
  await expect(page.locator("h1")).toHaveText("Early");
  await page.clock.runFor(2000);
  await expect(page.locator("h1")).toHaveText("62000");
});

test("a running page.clock does not hold the audit", async ({ page, serve }) => {
  await page.clock.install();
  await page.goto(await serve({ "/": html("<h1>Cart</h1><script>setInterval(() => {}, 300)</script>") }));
  await expect(page).toPassLayoutAudit({ categories: ["A"], failOnUndecided: true });
});

test("page.route answers requests, before an audit and after it", async ({ page, serve }) => {
  await page.route("**/orders", (route) => route.fulfill({ body: `<p id="routed" style="width: 2000px">${route.request().postData()}</p>` }));
  await page.goto(await serve({ "/": html(`<main id="main"></main><script>
    const load = async (body) => (main.innerHTML = await (await fetch("/orders", { method: "POST", body })).text());
    load("first")</script>`) }));
  expect(await verdictOf(expect(page).toPassLayoutAudit({ categories: ["A"] }))).toContain('#routed "first"');
  await page.evaluate('load("second")');
  await expect(page.locator("#routed")).toHaveText("second");
});

test("errors and console messages arrive once, and from where they were raised", async ({ page, serve }) => {
  const [errors, locations] = [[], []];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => message.text() === "logged" && locations.push(message.location().url));
  const site = await serve({
    "/": html(`<h1>Cart</h1><iframe sandbox="allow-scripts" srcdoc="Frame"></iframe><script>
      console.error("logged");
      fetch("/dropped");
      fetch("/dropped?caught").catch(() => {});
      setTimeout(() => { throw new Error("in a timer") })</script>`),
    "/dropped": (request) => request.socket.destroy(),
  });
  await page.goto(site);
  await expect(page).toPassLayoutAudit({ categories: ["A"] });
  expect(errors.sort()).toEqual(["Failed to fetch", "in a timer"]);
  expect(locations).toEqual([`${site}/`]);
});
