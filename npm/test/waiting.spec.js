// The audit judges the page that a visitor ends up with.
const { readFileSync } = require("node:fs");
const { expect } = require("@koder/layout-audit");
const { html, plainTest, slowly, test, verdictOf } = require("./site.js");

/** The default wait could run out on a busy machine. */
const options = { viewport: "tablet-768", categories: ["A"], wait: 60_000 };
const table = '<p id="late" style="width: 900px">Orders</p>';
const lateError = /error\[viewport-overflow\].*\n +element +#late/;
/** Longer than the command takes to start and to settle a page that has nothing pending. */
const lateMs = 3000;
const never = () => {};
const pageWith = (script) => html(`<h1>Shop</h1><main id="main"></main><script>${script}</script>`);

for (const [name, each] of Object.entries({ "with the sensor": test, "without the sensor": plainTest })) {
  each.describe(name, () => {
    each("waits for a fetch, and for the XMLHttpRequest and the script that follow it", async ({ page, serve }) => {
      await page.goto(await serve({
        "/": pageWith(`fetch("/user").then((response) => response.text()).then(() => {
          const request = new XMLHttpRequest();
          request.onload = () => document.head.append(Object.assign(document.createElement("script"), { src: "/orders.js" }));
          request.open("GET", "/orders");
          request.send();
        })`),
        "/user": slowly(lateMs, "Ada"), "/orders": slowly(700, "[]"), "/orders.js": slowly(700, `main.innerHTML = '${table}'`, "text/javascript"),
      }));
      expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(lateError);
    });

    each("waits for a script and a body that were on their way before the audit", async ({ page, serve }) => {
      const site = await serve({
        "/script": pageWith('onload = () => import("/orders.js")'),
        "/orders.js": slowly(lateMs, `main.innerHTML = '${table}'`, "text/javascript"),
        "/body": pageWith('fetch("/orders").then((response) => response.text()).then((text) => (main.innerHTML = text))'),
        "/orders": (_, response) => {
          response.writeHead(200, { "content-type": "text/html" }).write(" ");
          setTimeout(() => response.end(table), lateMs);
        },
      });
      for (const path of ["/script", "/body"]) {
        await page.goto(site + path);
        expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(lateError);
      }
    });

    each("waits for aria-busy", async ({ page, serve }) => {
      // An interval is not waited for in its own right.
      await page.goto(await serve({ "/": pageWith(`main.ariaBusy = "true"; main.textContent = "Orders";
        setInterval(() => { main.ariaBusy = "false"; main.innerHTML = '${table}' }, ${lateMs})`) }));
      expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(lateError);
    });

    each("is not held by a poll, a stream, a socket, a beacon, an unread answer or an earlier page", async ({ page, serve }) => {
      const stream = (_, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write("data: 1\n\n");
      const site = await serve({
        "/before": pageWith('fetch("/never"); fetch("/missing"); throw new Error("earlier")'),
        "/": pageWith(`(function poll() { fetch("/poll?" + Date.now()).then((response) => response.text()).then(poll) })();
          new EventSource("/events"); fetch("/events"); new WebSocket("ws://" + location.host + "/never"); navigator.sendBeacon("/never");
          fetch("/unread");
          const aborter = new AbortController(); fetch("/never?aborted", { signal: aborter.signal }).catch(() => {}); onload = () => aborter.abort()`),
        "/poll": slowly(200, "ok"), "/events": stream, "/never": never,
        "/unread": (_, response) => response.writeHead(200, { "cache-control": "no-store" }).end("ok"),
      });
      await page.goto(`${site}/before`);
      await page.goto(site);
      await expect(page).toPassLayoutAudit({ ...options, failOnUndecided: true });
      expect(each.info().annotations).toEqual([]);
    });

    each("names a request that outlasts the wait", async ({ page, serve }) => {
      const site = await serve({ "/": pageWith('fetch("/never")'), "/never": never });
      await page.goto(site);
      await expect(page).toPassLayoutAudit({ ...options, wait: 500 });
      expect(each.info().annotations).toEqual([{ type: "layout undecided", description: expect.stringContaining(`${site}/never`) }]);
      const verdict = await verdictOf(expect(page).not.toPassLayoutAudit({ ...options, wait: 0, failOnUndecided: true }));
      expect(verdict).toMatch(/could not be completed[^]*still waiting for http:.*\/never/);
    });

    const crashes = {
      "a late exception": ['setTimeout(() => null.orders, 50)', "pageerror", /it is blank, because a script threw "TypeError: Cannot read/],
      "a rejection": ['Promise.reject(new RangeError("no route"))', "pageerror", /a script threw "RangeError: no route"/],
      "an error that was only logged": ['console.error("In App:", new Error("no store"))', "console", /a script threw "Error: no store"/],
      "an error status": ['fetch("/broken")', "console", /the request for http:.*\/broken failed \(HTTP 500/],
      "a dropped connection": ['fetch("/dropped").catch(() => {})', "requestfailed", /the request for http:.*\/dropped failed \(no answer/],
      "a missing script": ['document.write(\'<script src="/app.js"></\' + "script>")', "console", /the request for http:.*\/app.js failed/],
    };
    for (const [cause, [script, event, message]] of Object.entries(crashes)) {
      each(`a page that is blank after ${cause} fails with that cause`, async ({ page, serve }) => {
        const crashed = page.waitForEvent(event);
        await page.goto(await serve({
          "/": html(`<div id="root"></div><script>${script}</script>`),
          "/broken": (_, response) => response.writeHead(500).end("Sorry"), "/dropped": (request) => request.socket.destroy(),
        }));
        await crashed;
        expect(await verdictOf(expect(page).not.toPassLayoutAudit({ ...options, wait: 1000 }))).toMatch(message);
      });
    }

    each("a page with a skeleton has the same snapshot however late its data is", async ({ page, serve }, { config, outputDir }) => {
      const initial = config.updateSnapshots;
      const snapshots = [];
      config.updateSnapshots = "all";
      try {
        for (const delay of [0, 400, 900, lateMs]) {
          await page.goto(await serve({
            "/": pageWith(`main.innerHTML = '<div class="skeleton" style="height: 300px; background: #ddd"></div>';
              fetch("/orders").then((response) => response.text()).then((text) => (main.innerHTML = text))`),
            "/orders": slowly(delay, '<p id="orders">Orders</p>'),
          }));
          await expect(page).toPassLayoutAudit({ ...options, name: "orders", snapshots: outputDir });
          snapshots.push(readFileSync(`${outputDir}/orders/tablet-768.json`, "utf8"));
        }
      } finally {
        config.updateSnapshots = initial;
      }
      expect(snapshots[0]).toContain("#orders");
      expect(snapshots).toEqual(snapshots.map(() => snapshots[0]));
    });
  });
}

test("the package's test waits for a timer", async ({ page, serve }) => {
  await page.goto(await serve({ "/": pageWith(`setTimeout(() => (main.innerHTML = '${table}'), ${lateMs})`) }));
  expect(await verdictOf(expect(page).toPassLayoutAudit(options))).toMatch(lateError);
});

plainTest("a Playwright without page.requests() still names the cause of a blank page", async ({ page, serve }) => {
  await page.goto(await serve({ "/": html('<script>window.loaded = fetch("/gone").then((response) => response.text())</script>') }));
  await page.evaluate(() => window.loaded);
  Object.assign(page, { requests: undefined });
  expect(await verdictOf(expect(page).toPassLayoutAudit({ ...options, wait: 1000 }))).toMatch(/the request for http:.*\/gone failed \(HTTP 404/);
});

test("the timeout bounds the whole audit, though no single step reaches it", async ({ page, serve }) => {
  await page.goto(await serve({ "/": pageWith('onresize = () => fetch("/slow?" + innerWidth + "x" + innerHeight)'), "/slow": slowly(500, "ok") }));
  const viewport = Array.from({ length: 60 }, (_, i) => ({ width: 700 + i, height: 700 }));
  const verdict = await verdictOf(expect(page).not.toPassLayoutAudit({ viewport, categories: ["A"], timeout: 6000 }));
  expect(verdict).toContain("the layout audit took more than 6000 ms");
  expect(await page.evaluate(() => innerWidth)).toBe(1280);
});
