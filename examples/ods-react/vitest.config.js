import { join } from "node:path";
import react from "@vitejs/plugin-react";

const root = join(import.meta.dirname, "../..");

export default {
  root,
  plugins: [react()],
  resolve: { alias: { "@helpers": join(root, "tests/helpers"), "@": join(root, "src") } },
  test: { environment: "jsdom", globals: true, silent: true, setupFiles: ["tests/setup.ts"], include: [join(import.meta.dirname, "conformance.js")] },
};
