const { execFile, spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");
const { WebSocket } = require("ws");
const { expect, test } = require("@koder/layout-audit");
const { serveDriver } = require("@koder/layout-audit/driver");
const { binaryPath } = require("../src/binary.js");
const { METHODS } = require("../src/driver-calls.js");

const command = (...args) =>
  new Promise((done) => execFile(process.execPath, [require.resolve("../bin/koder-conformance.js"), ...args], (error, stdout) => done({ code: error?.code ?? 0, stdout })));

async function connect(url, options) {
  const socket = new WebSocket(url, options);
  await once(socket, "open");
  const send = async (text) => (socket.send(text), JSON.parse(String((await once(socket, "message"))[0])));
  return { socket, send, call: (method, params) => send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })) };
}

const coreDriver = (methods) => ({
  capabilities: new Set(["core"]),
  ...Object.fromEntries(Object.keys(METHODS).filter((name) => METHODS[name][0] === "core").map((name) => [name, () => {}])),
  ...methods,
});

/** Serves a driver that passes each call on to ods-terminal, with the params that the published types name. */
async function withRelay(change, use) {
  const reference = spawn(binaryPath("koder-conformance"), ["serve", "--renderer", "ods-terminal"]);
  try {
    const { call } = await connect(String((await once(reference.stdout, "data"))[0]).trim());
    const driver = { capabilities: (await call("capabilities")).result.tags };
    const types = readFileSync(require.resolve("../src/driver.d.ts"), "utf8");
    for (const tag of driver.capabilities) expect(types).toContain(`"${tag}"`);
    for (const [, name, params] of types.matchAll(/^ {2}(\w+)\??\((.*?)\): Async/gm)) {
      const keys = params.match(/\w+(?=\??:)/g) ?? [];
      driver[name] = async (...args) => {
        const { result, error } = await call(name, name === "registerUser" ? args[0] : Object.fromEntries(keys.map((key, i) => [key, args[i]])));
        if (error) throw new Error(error.message);
        return result;
      };
    }
    const server = await serveDriver({ ...driver, ...change });
    await use(server.url).finally(server.close);
  } finally {
    reference.kill();
  }
}

test("every scenario passes through serveDriver", () =>
  withRelay({}, async (url) => expect(await command("run", "--renderer", url)).toEqual({ code: 0, stdout: expect.stringContaining(" 0 failed, 0 skipped") })));

test("a driver that lacks a method of its tags is refused at once", async () => {
  await expect(serveDriver({})).rejects.toThrow('with "core" among them');
  await expect(serveDriver(coreDriver({ capabilities: ["core", "kanban"] }))).rejects.toThrow("lacks dragCard (for the tag kanban)");
});

test("a refusal, a bug and a bad request each have their code", async () => {
  const refuse = () => Promise.reject(new Error("no such button"));
  const server = await serveDriver(coreDriver({ clickButton: refuse, currentPage: () => null.page, lastMessage: () => 1n, setSeed: () => 1n }));
  const { call, send } = await connect(server.url);
  expect((await call("clickButton", { label: "A" })).error).toEqual({ code: -32000, message: "no such button" });
  const replies = [await call("currentPage"), await call("lastMessage"), await call("search"), await call("constructor"), await send("{"), await send("null")];
  expect(replies.map((reply) => reply.error.code)).toEqual([-32603, -32603, -32601, -32601, -32700, -32600]);
  expect(await call("setSeed", { seed: 1 })).toEqual({ jsonrpc: "2.0", id: 1, result: null });
  await server.close();
});

test("it takes one client at a time, unmounts after each, and outlives a call that hangs", async () => {
  let unmounts = 0;
  const server = await serveDriver(coreDriver({ unmount: () => void unmounts++, mount: () => new Promise(() => {}) }), { allowOrigins: ["http://localhost:3000/"] });
  await expect(connect(server.url, { origin: "http://localhost:4000" })).rejects.toThrow("403");
  await expect(connect(server.url, { headers: { host: "example.test" } })).rejects.toThrow("403");
  const first = await connect(server.url, { origin: "http://localhost:3000" });
  await expect(connect(server.url)).rejects.toThrow("409");
  first.socket.close();
  const second = await connect(server.url);
  expect(unmounts).toBe(1);
  second.socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "mount" }));
  second.socket.close();
  expect((await (await connect(server.url)).call("capabilities")).result).toEqual({ tags: ["core"], supportedSpecVersion: "^1.0.0", libraryVersion: 2 });
  await server.close();
});

test("the HTML report shows, filters and links to each scenario", async ({ page }, info) => {
  const file = info.outputPath("report.html");
  await withRelay({ clickMenuItem() {} }, (url) => command("run", "--renderer", url, "--scenario", "menu/,theme/,submit/stores-one", "--format", `html=${file}`));
  await page.goto(`${pathToFileURL(file)}#submit/stores-one-row`);
  const target = page.locator(".scenario:target"), names = page.locator(".scenario:visible h3");
  await expect(target.getByText("A submit stores the form's values as one row.")).toBeVisible();
  await expect(target.getByText("clickButton: Save")).toBeVisible();

  await page.getByRole("searchbox").fill("INDIGO theme");
  await expect(names).toHaveText(["theme/has-defaults"]);
  await expect(page.getByRole("status")).toHaveText("1 of 4");
  await page.locator(".failing a").click();
  await expect(target.getByText("expectPage, at id")).toBeVisible();
  await expect(target.getByRole("listitem").filter({ hasText: "failed here" })).toContainText("expectPage: {id: about");
  await page.getByRole("combobox").selectOption("failed");
  await expect(names).toHaveText(["menu/opens-pages"]);
});
