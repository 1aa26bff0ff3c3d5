// The list of all that the browser has kept.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { GraphView } from "../graph/GraphView";
import { OutcomeChoice, ResultSheet } from "../results/ResultSheet";
import { editLesson } from "../teacher/LessonEditor";
import { openModelText } from "../teacher/ModelEditor";
import { Dialog, dialog } from "../ui/Dialog";
import { attempt } from "../ui/notices";
import { withCommas } from "../ui/text";
import { OpenButton } from "./OpenButton";
import { openId, openKept } from "./desk";
import type { Item, Result } from "./items";
import { type Kept, allKept, remove } from "./store";

const HEADINGS: Record<Item["kind"], string> = {
  homework: "Lessons",
  world: "Worlds",
  result: "Experiments",
  model: "Drafts of models",
  lesson: "Lessons that you are writing",
};
const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function counted(count: number, thing: string): string {
  return `${withCommas(count)} ${thing}${count === 1 ? "" : "s"}`;
}

function details(item: Item): string[] {
  switch (item.kind) {
    case "world": {
      const { turn, edits, link, changes, notebook } = item.world;
      const settings = link
        .filter(([key]) => !/^(preset|seed|model|name|engine)$/.test(key))
        .map((pair) => pair.join(" "));
      const changed =
        changes?.map(({ turn, text }) => `${text} at turn ${turn}`) ?? (edits.length > 0 ? ["changed"] : []);
      return [`turn ${withCommas(turn ?? 0)}`, ...(notebook ? ["with fieldwork"] : []), ...changed, ...settings];
    }
    case "homework": {
      const { pupil, step, answers } = item.homework;
      return [pupil, `step ${step + 1}`, counted(Object.values(answers).filter(({ text }) => text).length, "answer")];
    }
    case "result":
      return item.result.plan ? [counted(item.result.finished, "run")] : [];
    default:
      return [counted(item.text.split("\n").length, "line")];
  }
}

function ResultDialog({ title, result }: { title: string; result: Result }): JSX.Element {
  const show = useSignal(result.show);
  const [shown, outcome] = [{ ...result, show: show.value }, result.outcomes.find(({ name }) => name === show.value)];
  return (
    <Dialog title={title}>
      {outcome && <OutcomeChoice result={shown} onChoose={(name) => (show.value = name)} />}
      {outcome && <GraphView graph={outcome.graph} />}
      <ResultSheet result={shown} />
    </Dialog>
  );
}

async function open({ id, item }: Kept): Promise<void> {
  switch (item.kind) {
    case "result":
      dialog.value = <ResultDialog {...item} />;
      return;
    case "model":
      return openModelText(item.text);
    case "lesson":
      return editLesson(item.text, id);
    default:
      return openKept(id);
  }
}

function Row({ kept }: { kept: Kept }): JSX.Element {
  const { id, item, time } = kept;
  const isOpen = id === openId();
  return (
    <li>
      <button class="card" onClick={attempt(() => (isOpen ? (dialog.value = undefined) : open(kept)))}>
        <strong>{item.title}</strong>
        <span class="hint">
          {[isOpen ? "Open now" : TIME.format(time), ...details(item)].filter(Boolean).join(" · ")}
        </span>
      </button>
      <button
        aria-label={`Delete ${item.title}`}
        disabled={isOpen}
        onClick={() => confirm(`Delete “${item.title}” for good?`) && remove(id)}
      >
        Delete
      </button>
    </li>
  );
}

export function MyWork(): JSX.Element {
  const all = allKept();
  return (
    <Dialog title="My work">
      <p class="hint">
        {all.length > 0
          ? "This browser keeps all that you do, until you delete it."
          : "Whatever you play, change or answer will be kept here."}{" "}
        To take work to another computer, hand it in or save it as a file.
      </p>
      {Object.entries(HEADINGS).map(([kind, heading]) => {
        const ofKind = all.filter(({ item }) => item.kind === kind);
        return (
          ofKind.length > 0 && (
            <section class="stack" key={kind}>
              <h3>{heading}</h3>
              <ul class="work">
                {ofKind.map((kept) => (
                  <Row kept={kept} key={kept.id} />
                ))}
              </ul>
            </section>
          )
        );
      })}
      <div class="line">
        <OpenButton />
      </div>
    </Dialog>
  );
}
