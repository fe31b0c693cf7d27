// Serves each test's own pages from loopback.
const { once } = require("node:events");
const http = require("node:http");
const { test: base } = require("@koder/layout-audit");

/** @typedef {(request: http.IncomingMessage, response: http.ServerResponse) => void} Handler */

/** @param {string} body */
const html = (body, meta = "") =>
  `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1${meta}"><style>body { margin: 0 }</style>${body}`;

/** @type {ReturnType<typeof base.extend<{serve: (pages: Record<string, string | Handler>) => Promise<string>}>>} */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  serve: async ({}, use) => {
    /** @type {http.Server[]} */
    const servers = [];
    await use(async (pages) => {
      const server = http.createServer((request, response) => {
        const page = pages[request.url?.split("?")[0] ?? ""];
        if (typeof page === "function") page(request, response);
        else response.writeHead(page ? 200 : 404, { "content-type": request.url?.endsWith(".css") ? "text/css" : "text/html" }).end(page);
      });
      servers.push(server);
      await once(server.listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

/** Stands for Playwright's own `test`, whose context has no sensor, in the browser that the package has found. */
const plainTest = test.extend({
  context: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(context);
    await context.close();
  },
});

/**
 * @param {number} ms
 * @param {string} body
 * @returns {Handler}
 */
const slowly = (ms, body, type = "text/plain") => (_, response) => {
  setTimeout(() => response.writeHead(200, { "content-type": type }).end(body), ms);
};

/**
 * @param {Promise<unknown>} assertion
 * @returns {Promise<string>} Its message, or "passed".
 */
const verdictOf = (assertion) => assertion.then(() => "passed", (error) => error.message);

module.exports = { html, plainTest, slowly, test, verdictOf };
