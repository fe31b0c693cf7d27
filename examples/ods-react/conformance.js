// Serves the driver, and runs koder-conformance on it. It is a Vitest test because ODS's components need Vite and a document.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { serveDriver } from "@koder/layout-audit/driver";
import { expect, test } from "vitest";
import { OdsDriver } from "./driver.js";

test("ODS's React renderer conforms", { timeout: 600_000 }, async () => {
  const server = await serveDriver(new OdsDriver());
  const formats = ["text", "json=conformance.json", "html=conformance.html"].flatMap((format) => ["--format", format]);
  const command = spawn(process.env.KODER ?? "koder-conformance", ["run", "--renderer", server.url, ...formats], { stdio: "inherit" });
  const [exitCode] = await once(command, "exit").finally(server.close);
  expect(exitCode).toBe(0);
});
