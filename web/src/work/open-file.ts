// Opens a file by what is in it, since a browser or a pupil may have changed its name.

import { toBase64 } from "../engine/base64";
import { ask } from "../engine/engine";
import { openModelText } from "../teacher/ModelPanel";
import { showProblem } from "../ui/notices";
import { messageOf } from "../ui/text";
import { openWorld, startLesson } from "./desk";

const LARGEST_FILE = 100_000_000;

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
  const { value: text } = await ask({ do: "text" }, bytes);
  return /^\s*(\[\[\s*steps\s*\]\]|steps\s*=)/m.test(text)
    ? startLesson(text, undefined, { isOwn: true })
    : openModelText(text);
}

export function openFile(file: File): Promise<void> {
  return open(file).catch((problem: unknown) => showProblem(`cannot open ${file.name}: ${messageOf(problem)}`));
}
