// Builds dist/play.html around the engine that build-engine.js made.

import { statSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const LARGEST_PAGE = 4_000_000;
const here = import.meta.dirname;

await build({
  root: here,
  configFile: false,
  logLevel: "warn",
  plugins: [viteSingleFile()],
  build: { modulePreload: false, rollupOptions: { input: join(here, "play.html") } },
});
const { size } = statSync(join(here, "dist/play.html"));
if (size >= LARGEST_PAGE) {
  throw new Error(`the page has ${size} bytes, and must have under ${LARGEST_PAGE}`);
}
