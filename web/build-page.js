// Builds dist/play.html around the engine that build-engine.js made.

import { appendFileSync, readFileSync, statSync } from "node:fs";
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
  build: {
    license: { fileName: "licences.md" },
    modulePreload: false,
    rollupOptions: { input: join(here, "play.html") },
  },
});
// The libraries' licences ask for their notices to go with every copy.
const page = join(here, "dist/play.html");
appendFileSync(page, `<!--\n${readFileSync(join(here, "dist/licences.md"), "utf8").replaceAll("--", "- -")}-->\n`);
const { size } = statSync(page);
if (size >= LARGEST_PAGE) {
  throw new Error(`the page has ${size} bytes, and must have under ${LARGEST_PAGE}`);
}
