// Shares a DevTools session with the Go command, as JSON lines over a loopback socket. The command's first line is
// {token, events}. Each later one is {id, method, params}, and is answered with {id, result} or {id, error}.
// The method Koder.activity is answered here, with the page's requests and errors.
const { randomBytes, timingSafeEqual } = require("node:crypto");
const { once } = require("node:events");
const net = require("node:net");
const readline = require("node:readline");

/**
 * @typedef {object} Session
 * @property {(method: any, params?: any) => Promise<unknown>} send
 * @property {(event: any, listener: (params: any) => void) => unknown} on
 * @property {(event: any, listener: (params: any) => void) => unknown} off
 */

const maxHandshakeBytes = 64 * 1024;

/**
 * @param {Session} session
 * @param {() => object} activity
 * @returns {Promise<{address: string, used: Set<string>, close: () => void}>} `used` holds each method that was called.
 */
async function openBridge(session, activity) {
  const token = randomBytes(24).toString("hex");
  /** @type {Set<net.Socket>} */
  const sockets = new Set();
  /** @type {Set<string>} */
  const used = new Set();
  const server = net.createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)));
    serve(socket, { session, activity }, token, used).catch(() => {}).finally(() => socket.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { address: `127.0.0.1:${/** @type {net.AddressInfo} */ (server.address()).port}/${token}`, used, close };
}

/**
 * Serves one connection, until it ends or breaks the protocol.
 * @param {net.Socket} socket
 * @param {{session: Session, activity: () => object}} page
 * @param {string} token
 * @param {Set<string>} used
 */
async function serve(socket, { session, activity }, token, used) {
  let authenticated = false;
  /** @param {object} message */
  const write = (message) => socket.writable && socket.write(`${JSON.stringify(message)}\n`);
  socket.on("error", () => {});
  for await (const line of readLines(socket, () => authenticated)) {
    const { token: offered, events, id, method, params } = JSON.parse(line);
    if (authenticated) {
      used.add(method);
      const answer = method === "Koder.activity" ? Promise.resolve(activity()) : session.send(method, params ?? undefined);
      answer.then(
        (result) => write({ id, result }),
        (error) => write({ id, error: error.message }),
      );
      continue;
    }
    // This throws when the lengths differ, which also drops the connection.
    authenticated = timingSafeEqual(Buffer.from(String(offered)), Buffer.from(token));
    if (!authenticated) return;
    /** @type {[string, (params: unknown) => unknown][]} */
    const forwards = (events ?? []).map((/** @type {string} */ event) => [event, (/** @type {unknown} */ params) => write({ method: event, params })]);
    for (const forward of forwards) session.on(...forward);
    socket.on("close", () => forwards.forEach((forward) => session.off(...forward)));
  }
}

/**
 * @param {net.Socket} socket
 * @param {() => boolean} authenticated
 */
function readLines(socket, authenticated) {
  const lines = readline.createInterface({ input: socket });
  socket.on("close", () => lines.close());
  socket.on("data", (chunk) => {
    if (!authenticated() && socket.bytesRead - chunk.length > maxHandshakeBytes) socket.destroy();
  });
  return lines;
}

module.exports = { openBridge };
