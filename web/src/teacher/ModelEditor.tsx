// A model as text. Whatever is typed is kept in My work.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../engine/engine";
import { Dialog, dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { attempt, showNews } from "../ui/notices";
import { messageOf, sentence } from "../ui/text";
import { worldOf } from "../work/address";
import { openWorld, openings } from "../work/desk";
import { Slot, allKept } from "../work/store";
import { pause } from "../world/player";

const text = signal("");
/** It is a new object each time, so that the same mistake is pointed to again. */
const mistake = signal<{ message: string } | undefined>();
let slot = new Slot();
/** The opening of the world during which the text was last changed. Until another, the editor returns to it. */
let changedDuring: number | undefined;

function titleOf(model: string): string {
  return /^\s*title\s*=\s*["']+([^"'\n]{1,80})/m.exec(model)?.[1] ?? "A model";
}

function change(typed: string): void {
  [text.value, changedDuring] = [typed, openings.value];
  slot.save({ kind: "model", title: titleOf(typed), text: typed });
}

/** The last draft stays in My work, since this one has a slot of its own. */
function startDraft(model: string, id?: string): void {
  [text.value, mistake.value, slot, changedDuring] = [model, undefined, new Slot(id), undefined];
}

function play(model: string): Promise<void> {
  return openWorld(worldOf([["model", model]]), { isOwn: true });
}

async function showWorldInPlay(): Promise<void> {
  const { value } = await ask({ do: "modelText" });
  if (changedDuring === openings.value) {
    showNews("The text that you had is in My work.");
  }
  startDraft(value);
}

export async function editModel(): Promise<void> {
  pause();
  if (changedDuring !== openings.value) {
    await showWorldInPlay();
  }
  dialog.value = <ModelEditor />;
}

/** Plays a file or a stored draft, or else shows it with its mistake. */
export function openModelText(model: string): Promise<void> {
  return play(model).catch((problem: unknown) => {
    startDraft(model, allKept().find(({ item }) => item.kind === "model" && item.text === model)?.id);
    change(model);
    [mistake.value, dialog.value] = [{ message: messageOf(problem) }, <ModelEditor />];
  });
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTo(0, (line - 0.5) * Number.parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2);
}

function ModelEditor(): JSX.Element {
  const [area, numbers] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLPreElement>(null)];
  const line = Number(/^line (\d+)/.exec(mistake.value?.message ?? "")?.[1]);
  useLayoutEffect(() => void (line && area.current && selectLine(area.current, line)), [mistake.value]);
  const playText = (): Promise<unknown> =>
    play(text.value).catch((problem: unknown) => (mistake.value = { message: messageOf(problem) }));
  return (
    <Dialog title="The model as text" isWide>
      <div class="code">
        <div aria-hidden="true" class="numbers">
          <pre ref={numbers}>
            {text.value
              .split("\n")
              .map((_, index) => index + 1)
              .join("\n")}
          </pre>
        </div>
        <textarea
          ref={area}
          aria-label="The model’s text"
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          translate={false}
          value={text.value}
          onInput={({ currentTarget }) => change(currentTarget.value)}
          onScroll={({ currentTarget }) =>
            numbers.current?.style.setProperty("translate", `0 ${-currentTarget.scrollTop}px`)
          }
        />
      </div>
      {mistake.value && (
        <p class="mistake" role="alert" key={mistake.value}>
          {sentence(mistake.value.message)}
        </p>
      )}
      <div class="line">
        <button class="main" onClick={attempt(playText)}>
          Play this model
        </button>
        <button onClick={() => download(`${titleOf(text.value)}.toml`, text.value)}>Download</button>
        <button onClick={attempt(showWorldInPlay)}>Show the world in play</button>
      </div>
    </Dialog>
  );
}
