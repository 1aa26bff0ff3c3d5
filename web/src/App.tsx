// The whole page.

import { useComputed, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { FieldResults } from "./fieldwork/FieldResults";
import { isInField } from "./fieldwork/kit";
import { HandIn } from "./homework/HandIn";
import { LessonList } from "./lessons/LessonList";
import { LessonPanel, StepText } from "./lessons/LessonPanel";
import { Tools } from "./panels/Tools";
import { Results, isLarge } from "./results/Results";
import { BackToWriting } from "./teacher/LessonEditor";
import { Notices, dialog } from "./ui/Dialog";
import { attempt, spoken } from "./ui/notices";
import { isNarrow } from "./ui/size";
import { MyWork } from "./work/MyWork";
import { homework, lesson, openId, openKept, openings, playFreely, step } from "./work/desk";
import { allKept, hasUnstoredWork } from "./work/store";
import { Brushes } from "./world/Brushes";
import { Field } from "./world/Field";
import { HowItWorks } from "./world/HowItWorks";
import { Transport } from "./world/Transport";
import { pause, rules, title } from "./world/player";

function opener(shown: JSX.Element): () => void {
  return attempt(() => (pause(), (dialog.value = shown)));
}

/** A lesson's link starts it afresh, since another pupil may have used this computer. */
function EarlierAnswers(): JSX.Element | null {
  const text = useComputed(() =>
    Object.keys(homework.value?.answers ?? {}).length === 0 ? homework.value?.lesson : undefined,
  );
  const earlier = useComputed(() => {
    void openings.value;
    const all = text.value === undefined ? [] : allKept();
    return all.find(
      ({ id, item }) =>
        id !== openId() &&
        item.kind === "homework" &&
        item.homework.lesson === text.value &&
        Object.keys(item.homework.answers).length > 0,
    )?.id;
  }).value;
  return earlier ? (
    <p class="banner">
      This lesson has been started here before.{" "}
      <button onClick={attempt(() => openKept(earlier))}>Go on with those answers</button>
    </p>
  ) : null;
}

function Header(): JSX.Element {
  const name = useComputed(() => lesson.value?.title ?? title.value);
  useSignalEffect(() => void (document.title = name.value));
  const about = lesson.value ? !isNarrow.value && lesson.value.about : rules.value.about;
  return (
    <header>
      <div key={`${name.value} ${about}`}>
        <h1>{name.value}</h1>
        <p id="about">{about}</p>
      </div>
      <nav aria-label="The page">
        <button onClick={opener(<HowItWorks />)}>How it works</button>
        {lesson.value && <button onClick={opener(<HandIn />)}>Hand in</button>}
        {lesson.value && <button onClick={attempt(playFreely)}>Free play</button>}
        <button onClick={opener(<MyWork />)}>My work</button>
        <button class={lesson.value ? "" : "main"} onClick={opener(<LessonList />)}>
          Lessons
        </button>
      </nav>
    </header>
  );
}

function Spoken(): JSX.Element {
  return (
    <p class="unseen" role="status">
      {spoken.value}
    </p>
  );
}

export function App(): JSX.Element {
  return (
    <div id="page" class={isLarge.value ? "large" : ""}>
      <Header />
      {hasUnstoredWork.value && (
        <p class="banner" role="alert">
          This browser cannot keep your latest work once the tab is closed. Save it as a file, or delete something in My
          work.
        </p>
      )}
      <main>
        {isNarrow.value && lesson.value && step.value && (
          <StepText lesson={lesson.value} step={step.value} key={step.value} />
        )}
        <section id="world" aria-label="The world">
          <Field />
          <Transport />
          {!isInField.value && <Brushes />}
        </section>
        <section id="results" aria-label="The results">
          {isInField.value ? <FieldResults /> : <Results />}
        </section>
        <section id="side" aria-label={lesson.value ? "The lesson" : "Tools"}>
          <BackToWriting />
          <EarlierAnswers />
          {lesson.value && step.value ? (
            <LessonPanel lesson={lesson.value} step={step.value} key={openings.value} />
          ) : (
            <Tools />
          )}
        </section>
        <Spoken />
        {dialog.value ?? <Notices />}
      </main>
    </div>
  );
}
