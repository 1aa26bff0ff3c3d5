// Makes the one file that a pupil hands in.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { ask } from "../engine/engine";
import { isInField } from "../fieldwork/kit";
import type { Link, Setting } from "../generated/protocol";
import { type Step, linkOfStep } from "../lessons/format";
import { result } from "../results/experiment";
import { graphs } from "../results/graphs";
import { plainValue } from "../teacher/menus";
import { Dialog, dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { attempt } from "../ui/notices";
import { worldOf } from "../work/address";
import { changeHomework, goToStep, homework, lesson, openItem } from "../work/desk";
import type { Answer, Item, World } from "../work/items";
import { activity, frame } from "../world/player";
import { Fieldwork, Figures, Heading, LessonSheet, WorldSheet, asksQuestion } from "./Report";
import { writeHandIn } from "./file";

const LONGEST_NAME = 60;

/** A lesson keeps its pupil's name with her answers. This is for free play. */
const freeName = signal("");

/** The settings in which her world's start differs from the one that she was given. */
async function changedSettings(given: Link, world: World): Promise<string[]> {
  if (world.saved) {
    return [];
  }
  const settingsOf = async (link: Link): Promise<Setting[]> => (await ask({ do: "describe", link })).value.settings;
  // A link's model may not open without the link's other keys.
  const [before, after] = [await settingsOf(worldOf(given).link).catch(() => []), await settingsOf(world.link)];
  return after.flatMap((setting) => {
    const [was, now] = [before.find(({ name }) => name === setting.name) ?? setting, setting].map(plainValue);
    return was === now ? [] : `“${setting.label}” was ${now}, instead of ${was}`;
  });
}

async function sheetOf(item: Item, pupil: string): Promise<ComponentChildren> {
  const taught = lesson.value;
  if (item.kind === "homework" && taught) {
    const settings: Record<string, string[]> = {};
    for (const [step, world] of Object.entries(item.homework.worlds)) {
      settings[step] = await changedSettings(linkOfStep(taught, Number(step)), world);
    }
    return <LessonSheet lesson={taught} work={item.homework} settings={settings} />;
  }
  const { world, title } = item as Extract<Item, { kind: "world" }>;
  const given = world.link.filter(([key]) => key === "preset" || key === "model");
  return (
    <>
      <Heading {...{ title, pupil }} note={`Free play · Seed ${frame.value.seed}`} />
      <Figures graphs={isInField.value ? [] : graphs.value} result={result.value} />
      <WorldSheet name="This world" world={world} settings={await changedSettings(given, world)} />
      <Fieldwork heading="Fieldwork" world={world} />
    </>
  );
}

async function handIn(pupil: string): Promise<string> {
  if (!pupil) {
    throw new Error("type your name first, so that your teacher knows whose work it is");
  }
  if (activity.value === "restoring") {
    throw new Error("your world is still on its way; try again when it stops");
  }
  const item = openItem();
  const name = `${[...item.title].slice(0, LONGEST_NAME).join("")} - ${pupil}`;
  download(`${name}.html`, writeHandIn(name, item, await sheetOf(item, pupil)));
  return name;
}

function jobsLeft(step: Step, { text, graphs, result }: Answer = {}): string[] {
  return [
    asksQuestion(step) && !text?.trim() && "no answer",
    step.experiment && !result && "experiment not run",
    step.pin && !graphs?.length && !result && "no pinned graph",
  ].flatMap((job) => job || []);
}

function Unfinished({ steps }: { steps: Step[] }): JSX.Element {
  const rows = steps.flatMap((step, index) => {
    const jobs = jobsLeft(step, homework.value?.answers[index]);
    const go = attempt(() => ((dialog.value = undefined), goToStep(index)));
    return jobs.length === 0 ? (
      []
    ) : (
      <li>
        <button class="card" onClick={go}>
          <strong>
            {index + 1}. <bdi>{step.title}</bdi>
          </strong>
          <span class="hint">{jobs.join(" · ")}</span>
        </button>
      </li>
    );
  });
  return rows.length === 0 ? (
    <p class="finding">You have done every step.</p>
  ) : (
    <section class="stack">
      <h3>Not finished yet</h3>
      <p class="hint">Pick a step to go back to it, or hand in what you have.</p>
      <ul class="work">{rows}</ul>
    </section>
  );
}

export function HandIn(): JSX.Element {
  const pupil = homework.value?.pupil ?? freeName.value;
  const downloaded = useSignal("");
  const rename = (name: string): unknown =>
    homework.value ? changeHomework({ pupil: name }) : (freeName.value = name);
  const submit = attempt(async (event: Event) => {
    event.preventDefault();
    downloaded.value = await handIn(pupil.trim());
  });
  return (
    <Dialog title="Hand in">
      <form class="fields" onSubmit={submit}>
        <div class="field">
          <label for="pupil">Your name</label>
          <input
            id="pupil"
            autofocus
            autocomplete="off"
            dir="auto"
            maxLength={LONGEST_NAME}
            value={pupil}
            onInput={({ currentTarget }) => rename(currentTarget.value)}
          />
        </div>
        <button class="main">Download my work</button>
      </form>
      <p role="status" class={downloaded.value ? "finding" : "hint"}>
        {downloaded.value
          ? `Look for “${downloaded.value}” in your downloads. Send it to your teacher, or open it and print it.`
          : `You get one file, with your ${lesson.value ? "answers, graphs" : "graph"}, changes and fieldwork. This page sends nothing, so you must give the file to your teacher.`}
      </p>
      {lesson.value && <Unfinished steps={lesson.value.steps} />}
    </Dialog>
  );
}
