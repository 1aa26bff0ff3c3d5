// Links: `play.html#preset=waves&seed=7&turn=100`, or `play.html#lesson=camouflage`.

import { fromBase64, toBase64 } from "../engine/base64";
import type { Link } from "../generated/protocol";
import { builtInLesson, nameOfBuiltIn } from "../lessons/built-in";
import { LARGEST_LESSON } from "../lessons/format";
import type { World } from "./items";

const LAST_TURN = 1_000_000_000;
/** Mail programs and chat tools cut longer links. */
const LONGEST_LINK = 16_000;
/** A link that the page makes has these before and after its keys, so that a cut one is noticed. */
const [OPENING, CLOSING] = ["link", "end"];

/** It has at most 11 digits, as the programs' seeds do. */
export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e11));
}

function valueOf(keys: Link, wanted: string): string | undefined {
  return keys.findLast(([key]) => key.toLowerCase() === wanted)?.[1];
}

/** The world of a link's keys. `seed` is for a link that has none. */
export function worldOf(keys: Link, seed = randomSeed()): World {
  const [turn, saved] = [valueOf(keys, "turn"), valueOf(keys, "world")];
  if (turn !== undefined && (!/^\d+$/.test(turn) || Number(turn) > LAST_TURN)) {
    throw new Error("its turn must be a whole number from 0 to 1,000,000,000");
  }
  try {
    fromBase64(saved ?? "");
  } catch (cause) {
    throw new Error("its saved world is cut or damaged", { cause });
  }
  if (saved === "") {
    throw new Error("its saved world is missing");
  }
  const link = keys.filter(([key]) => !["turn", "world"].includes(key.toLowerCase()));
  return {
    link: valueOf(keys, "seed") === undefined ? [...link, ["seed", seed]] : link,
    saved,
    edits: [],
    lastTurn: Number(turn ?? 0),
    turn: saved !== undefined && turn === undefined ? undefined : Number(turn ?? 0),
  };
}

/** The keys after `#`. People also type them after `?`, where a school's site may put its own. */
export function keysOfAddress(): Link {
  const asked = [...new URLSearchParams(location.search)];
  const isOurs = asked.some(([key]) => /^\s*(preset|lesson|model|world|seed|size|link)\s*$/i.test(key));
  const keys = location.hash || !isOurs ? [...new URLSearchParams(location.hash.slice(1))] : asked;
  return keys.map(([key, value]) => [key.trim(), key.trim() === "model" ? value : value.trim()]);
}

async function unpack(packed: string): Promise<string> {
  let text = "";
  try {
    const bytes = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done && text.length <= LARGEST_LESSON; part = await reader.read()) {
      text += part.value;
    }
  } catch (cause) {
    throw new Error("its lesson is cut or damaged", { cause });
  }
  return text;
}

/** What a link's keys open: the text of a lesson with any seed for it, or else a world. */
export async function readLink(keys: Link): Promise<{ lesson: string; seed: string | undefined } | World> {
  if (keys[0]?.[0] === OPENING && !keys.some(([key]) => key === CLOSING)) {
    throw new Error("it has been cut short; copy the whole of it, up to “&end”");
  }
  const link = keys.filter(([key]) => key !== OPENING && key !== CLOSING);
  const [name, file] = [valueOf(link, "lesson"), valueOf(link, "lesson-file")];
  if (name === undefined && file === undefined) {
    return worldOf(link);
  }
  const other = link.find(([key]) => !["lesson", "lesson-file", "seed"].includes(key.toLowerCase()));
  if (other) {
    throw new Error(`a lesson sets up its own world, so leave out “${other[0]}”`);
  }
  return { lesson: name === undefined ? await unpack(file ?? "") : builtInLesson(name), seed: valueOf(link, "seed") };
}

export async function linkOfLesson(text: string): Promise<Link> {
  const name = nameOfBuiltIn(text);
  if (name) {
    return [["lesson", name]];
  }
  const packed = new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")));
  return [["lesson-file", toBase64(new Uint8Array(await packed.arrayBuffer()))]];
}

/** The part of an address from `#` on, unless it would be too long to send. */
export function hashOf(link: Link): string | undefined {
  const hash = `#${new URLSearchParams(link).toString()}`;
  return hash.length <= LONGEST_LINK ? hash : undefined;
}

/** An address to hand out. */
export function addressOf(link: Link): string {
  const hash = hashOf(link);
  if (!hash) {
    throw new Error("this is too much for a link; hand out its file instead");
  }
  const page = location.href.split(/[?#]/)[0];
  return link[0]?.[0] === "lesson" ? page + hash : `${page}#${OPENING}&${hash.slice(1)}&${CLOSING}`;
}
