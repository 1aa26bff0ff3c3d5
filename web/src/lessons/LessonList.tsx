// The guided lessons, and the worlds for free play.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Badge } from "../art/Badge";
import { looksOf } from "../art/looks";
import { ask } from "../engine/engine";
import type { PresetCard, Rules } from "../generated/protocol";
import { editLesson } from "../teacher/LessonEditor";
import { Dialog } from "../ui/Dialog";
import { attempt, showProblem } from "../ui/notices";
import { OpenButton } from "../work/OpenButton";
import { worldOf } from "../work/address";
import { lesson, homework, openPreset, startLesson } from "../work/desk";
import { BUILT_IN, TOPICS } from "./built-in";
import { linkOfStep, readLesson } from "./format";

const presets = signal<PresetCard[]>([]);
const lessonRules = signal<Record<string, Rules>>({});

async function describeAll(): Promise<void> {
  const describe = async ([name, text]: [string, string]): Promise<[string, Rules]> => [
    name,
    (await ask({ do: "describe", link: worldOf(linkOfStep(readLesson(text), 0)).link })).value,
  ];
  lessonRules.value = Object.fromEntries(await Promise.all([...BUILT_IN].map(describe)));
  presets.value = (await ask({ do: "presets" })).value;
}

function Card(props: {
  title: string;
  about?: string | undefined;
  rules: Rules | undefined;
  onPick: () => Promise<void>;
}): JSX.Element {
  const looks = props.rules && looksOf(props.rules);
  return (
    <button class="card pick" onClick={attempt(props.onPick)}>
      <span class="badges">
        {looks && props.rules?.series.slice(0, 4).map((_, series) => <Badge looks={looks} series={series} />)}
      </span>
      <strong>{props.title}</strong>
      <span>{props.about}</span>
    </button>
  );
}

export function LessonList(): JSX.Element {
  useEffect(() => void (presets.value.length > 0 || describeAll().catch(showProblem)), []);
  return (
    <Dialog title="Lessons and worlds" isWide>
      {Object.entries(TOPICS).map(([topic, names]) => (
        <section class="stack">
          <h3>{topic}</h3>
          <div class="cards">
            {names.flatMap((name) => {
              const text = BUILT_IN.get(name);
              return text ? (
                <Card {...readLesson(text)} rules={lessonRules.value[name]} onPick={() => startLesson(text)} />
              ) : (
                []
              );
            })}
          </div>
        </section>
      ))}
      <section class="stack">
        <h3>For teachers</h3>
        <div class="line">
          <button onClick={attempt(() => editLesson())}>Write a lesson</button>
          {lesson.value && (
            <button onClick={attempt(() => editLesson(homework.value?.lesson))}>
              Change or share “{lesson.value.title}”
            </button>
          )}
          <OpenButton />
        </div>
      </section>
      <section class="stack">
        <h3>Worlds for free play</h3>
        <div class="cards">
          {presets.value.map(({ name, rules }) => (
            <Card title={rules.title} about={rules.about} rules={rules} onPick={() => openPreset(name)} />
          ))}
        </div>
      </section>
    </Dialog>
  );
}
