// Offers a conformance driver to koder-conformance, as JSON-RPC 2.0 on a loopback WebSocket.
const { once } = require("node:events");
// These timers are not the global ones, which a driver may have faked for setClock.
const { setTimeout: sleep } = require("node:timers/promises");
const { WebSocketServer } = require("ws");
const { answer, checkDriver } = require("./driver-calls.js");

/** How long a client waits for the one before it to leave, and that one for its app to be unmounted. */
const HANDOVER_MS = 2000;
const MAX_MESSAGE_BYTES = 32 << 20;

/** @type {typeof import("./driver.d.ts").serveDriver} */
async function serveDriver(driver, { port = 0, allowOrigins = [] } = {}) {
  checkDriver(driver);
  /** @type {Promise<unknown> | null} Settles when the client has left. */
  let session = null;

  /** @type {import("ws").VerifyClientCallbackAsync} */
  const verifyClient = async ({ origin, req }, admit) => {
    // A web page can make its own host name lead to 127.0.0.1. Some client libraries give the server itself as their origin.
    const host = req.headers.host ?? "";
    const isAllowed = !origin || [`http://${host}`, ...allowOrigins].some((each) => each.replace(/\/$/, "").toLowerCase() === origin.toLowerCase());
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host) || !isAllowed) return admit(false, 403, "This driver takes no calls from other hosts or origins.");
    await Promise.race([session, sleep(2 * HANDOVER_MS, null, { ref: false })]);
    admit(!session, 409, "This driver is busy with another client.");
  };

  const server = new WebSocketServer({ host: "127.0.0.1", port, verifyClient, maxPayload: MAX_MESSAGE_BYTES });
  server.on("connection", (socket) => {
    let calls = Promise.resolve();
    socket.on("error", () => socket.terminate());
    socket.on("message", (text) => {
      calls = calls.then(async () => {
        const reply = await answer(driver, String(text));
        if (reply) socket.send(reply);
      });
    });
    session = new Promise((left) => socket.on("close", left))
      .then(() => Promise.race([calls.then(() => driver.unmount()), sleep(HANDOVER_MS, null, { ref: false })]))
      .catch((error) => console.error("The driver failed to unmount after its client had left:", error))
      .finally(() => (session = null));
  });
  await once(server, "listening");

  return {
    url: `ws://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`,
    async close() {
      for (const socket of server.clients) socket.terminate();
      await Promise.all([new Promise((closed) => server.close(closed)), session]);
    },
  };
}

module.exports = { serveDriver };
