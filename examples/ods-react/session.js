// Mounts ODS's real AppShell on the in-memory data and account services that its own tests use.
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { act, cleanup, render } from "@testing-library/react";
import { createElement } from "react";
import { MemoryRouter } from "react-router";
import { toast } from "sonner";
import { useAppStore } from "@/engine/app-store.ts";
import { AuthService } from "@/engine/auth-service.ts";
import { AppShell } from "@/screens/AppShell.tsx";
import { FakeDataService } from "@helpers/fake-data-service.ts";
import { FakePocketBase } from "@helpers/fake-pocketbase.ts";
import { rootOf } from "./screen.js";

// The document lacks the first two, and ODS fetches its themes from the internet.
Object.assign(globalThis, {
  ResizeObserver: class { observe() {} unobserve() {} disconnect() {} },
  matchMedia: () => ({ matches: false, addEventListener() {}, removeEventListener() {} }),
  fetch: async () => new Response(null, { status: 404 }),
});

/** Gives ids in no order, as PocketBase does. Rows come newest first, or with ORDER=oldest as they do from PocketBase. */
class Store extends FakeDataService {
  /** @param {string} table @param {object} values */
  async insert(table, values) {
    const id = createHash("sha256").update(await super.insert(table, values)).digest("hex").slice(0, 15);
    /** @type {any} */ (this).insertedData.at(-1)._id = id;
    return id;
  }

  /** @param {string} table */
  async query(table) {
    const rows = structuredClone(await super.query(table));
    return process.env.ORDER === "oldest" ? rows.reverse() : rows;
  }
}

/** Runs something that changes the app, and waits for the queries that follow. @param {() => unknown} change */
export async function settle(change) {
  await act(async () => void (await change()));
  await act(() => sleep(2));
}

export class Session {
  store = new Store();
  auth = new AuthService(new FakePocketBase());
  /** @type {import("@koder/layout-audit/driver").Message | null} */
  message = null;
  /** @type {string[]} */
  prompts = [];
  accepts = true;
  /** @type {Element | null} */
  #container = null;

  /** @param {import("@koder/layout-audit/driver").Spec} spec */
  constructor(spec) {
    this.spec = spec;
    for (const level of /** @type {const} */ (["info", "success", "warning", "error"])) {
      Object.assign(toast, { [level]: (/** @type {string} */ text) => (this.message = { text, level }) });
    }
  }

  get state() {
    return useAppStore.getState();
  }

  get root() {
    return rootOf(this.#container);
  }

  async start() {
    // Each mount is a first launch.
    localStorage.clear();
    if (!(await this.state.loadSpec(JSON.stringify(this.spec), this.store, this.auth))) throw new Error(useAppStore.getState().loadError);
    await this.draw();
  }

  /** ODS shows its login screen between two users, which clears the forms. */
  async draw() {
    cleanup();
    useAppStore.setState({ formStates: {}, recordCursors: {} });
    await settle(() => (this.#container = render(createElement(MemoryRouter, null, createElement(AppShell))).container));
  }

  end() {
    cleanup();
    this.state.reset();
  }
}
