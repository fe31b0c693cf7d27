#!/usr/bin/env node
// The toolbar of examples/go-renderer, with no SDK: it speaks go-plugin's handshake and gRPC by itself.
//
//   npm install && koder-overflow-audit --renderer ./renderer.js "Save,Save as a copy,Share,Print"
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

/** @typedef {{width: number, height: number}} Cell */

const [LETTER_WIDTH, PADDING, BAR_HEIGHT] = [8, 16, 48];
const [CONTROL, PAINTED] = [1 << 2, 1 << 7];
const SCREEN = -1;

/** @type {Map<number, string[]>} The labels of each open session. */
const sessions = new Map();
let lastSession = 0;

/**
 * A tree is sent by column: four numbers of `boxes` for each node, and one of each other list.
 * @param {string[]} labels
 * @param {Cell} cell
 */
function layOut(labels, { width, height }) {
  const nodes = { boxes: [0, 0, width, height], parents: [SCREEN], containers: [SCREEN], flags: [0], keys: [0] };
  let left = 0;
  for (const [index, label] of labels.entries()) {
    const right = left + [...label].length * LETTER_WIDTH + 2 * PADDING;
    nodes.boxes.push(left, height - BAR_HEIGHT, right, height);
    nodes.parents.push(0);
    nodes.containers.push(0);
    nodes.flags.push(CONTROL | PAINTED);
    nodes.keys.push(index + 1);
    left = right;
  }
  return {
    summary: { nodeCount: nodes.parents.length, page: { left: 0, top: 0, right: width, bottom: height } },
    nodes,
    marks: labels.map((label, index) => ({ node: index + 1, kind: "name", value: `button[${label}]` })),
  };
}

/** @type {(call: {metadata: grpc.Metadata}) => boolean} */
const isFromHost = (call) => call.metadata.get("koder-token")[0] === process.env.KODER_PLUGIN_TOKEN;
const refusal = { code: grpc.status.UNAUTHENTICATED, details: "the token is wrong" };

/** @type {(answer: (request: any) => object) => grpc.handleUnaryCall<any, object>} */
const unary = (answer) => (call, reply) => (isFromHost(call) ? reply(null, answer(call.request)) : reply(refusal));

const surface = {
  start: unary(() => ({ name: "node-toolbar", version: process.version, capabilities: ["own-targets", "unclipped-bounds"] })),
  open: unary(({ location }) => {
    sessions.set(++lastSession, location.split(","));
    return { session: lastSession };
  }),
  /** @type {grpc.handleServerStreamingCall<{session: number, cell: Cell}, object>} */
  measure: (call) => {
    const labels = sessions.get(call.request.session);
    if (!isFromHost(call) || !labels) call.emit("error", refusal);
    else call.write(layOut(labels, call.request.cell), () => call.end());
  },
  close: unary(({ session }) => {
    sessions.delete(session);
    return {};
  }),
};

if (process.env.KODER_PLUGIN !== "renderer") {
  console.error("This is a plugin: give its path to koder-overflow-audit --renderer.");
  process.exit(2);
}

const definition = loadSync(fileURLToPath(new URL("../../contract/surface.proto", import.meta.url)), { longs: Number, defaults: true });
const server = new grpc.Server();
server.addService(/** @type {grpc.ServiceDefinition} */ (definition["koder.surface.v1.Surface"]), surface);
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.log(`1|1|tcp|127.0.0.1:${port}|grpc`);
});
// Standard input ends when the host is done, or dead.
process.stdin.on("end", () => process.exit(0)).resume();
