// Opens a file by what is in it, since a browser or a pupil may have changed its name.

import { toBase64 } from "../engine/base64";
import { ask } from "../engine/engine";
import { readHandIn } from "../homework/file";
import { openModelText } from "../teacher/ModelEditor";
import { showNews, showProblem } from "../ui/notices";
import { messageOf } from "../ui/text";
import { openHomework, openWorld, startLesson } from "./desk";

const LARGEST_FILE = 100_000_000;
const LARGEST_MODEL = 4 * 2 ** 20;
/** A longer model with a mistake would be too slow to edit on the page. */
const LARGEST_DRAFT = 300_000;

const WEB_PAGE = /^\s*(<|From: |MIME-Version: )/i;
const LESSON = /^[ \t]*(\[\[?[ \t]*(steps|world)[ \t]*\]|steps[ \t]*=)/m;
const MODEL = /^[ \t]*(\[\[?[ \t]*(species|plants|habitats)\b|(title|about|size|species)[ \t]*=)/im;

async function openHandIn(text: string): Promise<void> {
  const item = readHandIn(text);
  if (item.kind === "homework") {
    await openHomework(item.homework, { isOwn: true });
    showNews(`This is the work of ${item.homework.pupil.slice(0, 60)}.`);
  } else if (item.kind === "world") {
    await openWorld(item.world, { isOwn: true });
  } else {
    throw new Error("it holds no lesson or world");
  }
}

async function open(file: File): Promise<void> {
  if (file.size === 0 || file.size > LARGEST_FILE) {
    throw new Error(
      file.size === 0 ? "it is empty" : "it has over 100 MB, which is too much for this page; use the greenfly program",
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (String.fromCharCode(...bytes.subarray(0, 8)) === "GREENFLY" || /\.world$/i.test(file.name)) {
    return openWorld({ link: [["name", file.name]], saved: toBase64(bytes), edits: [], lastTurn: 0 }, { isOwn: true });
  }
  // The engine reads no further than a model can go, and takes any of the usual encodings.
  const read = await ask({ do: "text" }, bytes.slice(0, 2 * LARGEST_MODEL + 8)).catch(() => undefined);
  const text = read?.value.replace(/\r\n?/g, "\n") ?? "\0";
  const isCut = new Blob([read?.value ?? ""]).size > LARGEST_MODEL;
  if (WEB_PAGE.test(text)) {
    return openHandIn(isCut ? await file.text() : text);
  }
  if (text.includes("\0") || !(LESSON.test(text) || MODEL.test(text) || /\.toml\b/i.test(file.name))) {
    throw new Error("it is not a lesson, a model, a saved world or handed-in work");
  }
  if (LESSON.test(text)) {
    return startLesson(text, undefined, { isOwn: true });
  }
  if (isCut) {
    throw new Error("a model file can have at most 4 MiB");
  }
  if (text.length > LARGEST_DRAFT) {
    await ask({ do: "describe", link: [["model", text]] });
  }
  return openModelText(text);
}

export function openFile(file: File): Promise<void> {
  return open(file).catch((problem: unknown) => showProblem(`cannot open ${file.name}: ${messageOf(problem)}`));
}
