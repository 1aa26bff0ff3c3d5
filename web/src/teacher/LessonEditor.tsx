// The forms in which a teacher writes a lesson, tries it and shares it.

import { signal, useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Badge } from "../art/Badge";
import { looksOf } from "../art/looks";
import { ask } from "../engine/engine";
import type { Link, Rules } from "../generated/protocol";
import { linkOfStep, writeLesson } from "../lessons/format";
import { Dialog, dialog } from "../ui/Dialog";
import { LinkBox } from "../ui/LinkBox";
import { download } from "../ui/download";
import { attempt, showProblem } from "../ui/notices";
import { addressOf, linkOfLesson, randomSeed, worldOf } from "../work/address";
import { homework, openWorld, startLesson } from "../work/desk";
import { pause } from "../world/player";
import { StepForm } from "./StepForm";
import { Menu, type Option, TextBox, Tick } from "./fields";
import { StepError, checkLesson, rulesOf } from "./lesson-check";
import { changeLesson, changeWorld, draft, insertStep, presetOf, startDraft } from "./lesson-draft";
import { worldInPlay } from "./lesson-world";

const MOST_STEPS = 100;

/** What she has left the forms to do. The page then offers the way back. */
const errand = signal<"trying" | "setting up" | undefined>();
const presets = signal<Option[]>([]);

function showForms(): void {
  pause();
  [errand.value, dialog.value] = [undefined, <LessonEditor />];
}

/** Opens the forms on a lesson's text, or on a new lesson about the world in play. `id` is that of a stored one. */
export async function editLesson(text?: string, id?: string): Promise<void> {
  if (text === undefined || text !== draft.value?.text || id) {
    startDraft(text ?? writeLesson({ title: "", world: await worldInPlay(), steps: [{ title: "" }] }), id);
  }
  showForms();
}

function showStep(index: number): void {
  requestAnimationFrame(() => {
    const form = document.getElementById(`step-form-${index}`);
    form?.querySelector("input")?.focus({ preventScroll: true });
    form?.scrollIntoView();
  });
}

/** The lesson's file, once nothing is wrong with it. */
async function checkedText(): Promise<string> {
  const { lesson, text } = draft.value;
  await checkLesson(lesson).catch((problem: unknown) => {
    if (problem instanceof StepError) {
      showStep(problem.step);
    }
    throw problem;
  });
  return text;
}

function linkOfWorld(): Link {
  return linkOfStep({ ...draft.value.lesson, steps: [] }, 0);
}

function WorldChoice(): JSX.Element {
  const { world } = draft.value.lesson;
  const rules = useSignal<Rules | undefined>(undefined);
  useEffect(() => void rulesOf(linkOfWorld()).then((found) => (rules.value = found), showProblem), [world]);
  useEffect(() => {
    ask({ do: "presets" }).then(({ value }) => {
      presets.value = value.map(({ name, rules }) => ({ name, label: rules.title }));
    }, showProblem);
  }, []);
  const preset = presetOf(world);
  const options = [
    ...(preset ? [] : [{ name: "", label: `This lesson’s own: ${rules.value?.title ?? ""}` }]),
    { name: "in play", label: "The world now in play" },
    ...presets.value,
  ];
  const choose = async (name: string): Promise<void> =>
    changeWorld(name === "in play" ? await worldInPlay() : { preset: name });
  const setUp = async (): Promise<void> => {
    await openWorld(worldOf(linkOfWorld()));
    errand.value = "setting up";
  };
  const { seed, ...unseeded } = world;
  const looks = rules.value && looksOf(rules.value);
  return (
    <div class="fields world-choice">
      <Menu label="World" options={options} value={preset} onChange={attempt(choose)} />
      <div class="line">
        <button onClick={attempt(setUp)}>Change it in free play</button>
        <span class="line inhabitants">
          {looks && rules.value?.series.map((_, series) => <Badge {...{ looks, series }} />)}
          {looks && rules.value?.habitats.map((_, habitat) => <Badge {...{ looks, habitat }} />)}
        </span>
      </div>
      <Tick
        label="Every pupil gets the same start"
        value={seed !== undefined}
        onChange={(isOn) => changeLesson({ world: isOn ? { ...unseeded, seed: randomSeed() } : unseeded })}
      />
    </div>
  );
}

function LessonEditor(): JSX.Element {
  const { lesson, text, keys, removed } = draft.value;
  const isFull = lesson.steps.length >= MOST_STEPS;
  const add = (index = lesson.steps.length, step = { title: "" }): void => {
    insertStep(index, step);
    showStep(Math.min(index, lesson.steps.length));
  };
  const tryIt = async (): Promise<void> => {
    await startLesson(await checkedText());
    errand.value = "trying";
  };
  const rows = lesson.steps.map((step, index) => <StepForm key={keys[index]} {...{ step, index }} />);
  for (const { step, index } of removed.toReversed()) {
    rows.splice(
      index,
      0,
      <li class="line removed" key={step}>
        <span>
          “<bdi>{step.title}</bdi>” was removed.
        </span>
        <button disabled={isFull} onClick={() => add(index, step)}>
          Put it back
        </button>
      </li>,
    );
  }
  return (
    <Dialog title="Write a lesson" isWide>
      <div class="fields">
        <TextBox label="The lesson’s title" value={lesson.title} onChange={(title) => changeLesson({ title })} />
        <TextBox
          label="A line about it"
          placeholder="If you like"
          value={lesson.about}
          onChange={(about) => changeLesson({ about: about || undefined })}
        />
      </div>
      <WorldChoice />
      <ol class="stack step-forms">{rows}</ol>
      <div class="line">
        <button disabled={isFull} onClick={() => add()}>
          Add a step
        </button>
        <span class="hint">All that you type is kept in My work.</span>
      </div>
      <div class="dialog-foot line sharing">
        <button class="main" onClick={attempt(tryIt)}>
          Try it
        </button>
        <button onClick={attempt(async () => download(`${lesson.title.slice(0, 80)}.toml`, await checkedText()))}>
          Download
        </button>
        <LinkBox
          label="Copy a link"
          makeAddress={async () => addressOf(await linkOfLesson(await checkedText()))}
          madeOf={text}
        />
      </div>
    </Dialog>
  );
}

/** The way back to the forms, from trying the lesson or from setting up its world. */
export function BackToWriting(): JSX.Element | null {
  const isAway = useComputed(() =>
    errand.value === "trying" ? homework.value?.lesson === draft.value.text : !!errand.value && !homework.value,
  ).value;
  const useWorld = async (): Promise<void> => {
    changeWorld(await worldInPlay());
    showForms();
  };
  return isAway ? (
    <p class="banner line">
      {errand.value === "setting up" && <button onClick={attempt(useWorld)}>Use this world in my lesson</button>}
      <button onClick={showForms}>Back to writing</button>
    </p>
  ) : null;
}
