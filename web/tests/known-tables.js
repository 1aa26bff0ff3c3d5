// The Tables that the programs' tests pin, each with the link that gives it.

import { readFileSync } from "node:fs";

/** The link that says what these flags do. */
function link(flags) {
  const keys = flags
    .split("--")
    .slice(1)
    .map((flag) => {
      const [name, ...words] = flag.trim().split(" ");
      const value = words.join(" ").replaceAll("'", "") || "true";
      const counts = { greenflies: "greenfly.count", ladybirds: "ladybird.count" };
      return name === "set" ? value.split("=") : [counts[name] ?? name.replace(/^(greenfly|ladybird)-/, "$1."), value];
    });
  return `#${new URLSearchParams([...keys, ["turn", "100"]])}`;
}

const source = readFileSync(new URL("../../tests/programs/known_tables.rs", import.meta.url), "utf8");

export const KNOWN_TABLES = [...source.matchAll(/\(\s*"(--[^"]+)",\s*"([\d,]+)",\s*(0x[\da-f]+),?\s*\)/g)]
  .filter(([, flags]) => !flags.includes("--map"))
  .map(([, flags, lastRow, checksum]) => ({ flags, hash: link(flags), lastRow, checksum: Number(checksum) }));
