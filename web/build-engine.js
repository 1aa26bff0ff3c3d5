// Compiles the crate to WebAssembly, and writes it into src/generated/ with the protocol's types.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const here = import.meta.dirname;
const target = resolve(process.env.CARGO_TARGET_DIR ?? join(here, "../target"), "web");

function cargo(words, flags = []) {
  const env = { ...process.env, CARGO_TARGET_DIR: target, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  execFileSync("cargo", words, { cwd: here, env, stdio: "inherit" });
}

cargo(["fetch", "--locked", "--target", "wasm32-unknown-unknown"]);
// Panic messages name source files, which must not give away the builder's folders.
const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
const folders = [resolve(here, ".."), ...readdirSync(registry).map((name) => join(registry, name))];
cargo(
  ["build", "--locked", "--release", "--target", "wasm32-unknown-unknown"],
  ["-Ctarget-feature=+simd128", ...folders.map((folder) => `--remap-path-prefix=${folder}=.`)],
);
const generated = join(here, "src/generated");
const wasm = join(target, "wasm32-unknown-unknown/release/greenfly_web.wasm");
cargo(["run", "--locked", "--quiet", "--package", "bindgen", "--example", "bindgen", "--", wasm, generated]);
const packed = gzipSync(readFileSync(join(generated, "greenfly_web_bg.wasm")), { level: 9 });
writeFileSync(join(generated, "engine.base64"), packed.toString("base64"));
