// What she has found: a table, with a close-up to count, a transect's graph or her latest catch.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FIRST_SPECIES, MARK } from "../art/cells";
import { Painter } from "../art/painter";
import { Badge } from "../art/Badge";
import { GraphView } from "../graph/GraphView";
import { spoken } from "../ui/notices";
import { cells, looks } from "../world/player";
import { transectGraph } from "./graphs";
import { placesOf, uncovered } from "./hiding";
import { changeSurvey, kit } from "./kit";
import type { Quadrats, Recapture, Survey } from "./notebook";
import { TableView } from "./parts";
import { counted, pluralOf, sampleTable } from "./tables";
import { readingsOf } from "./typed";

const PIXELS_A_CELL = 72;
const TRAY_COLUMNS = 13;
const MOST_IN_TRAY = 104;

function Picture(props: { columns: number; rows: number; bytes: number[]; label: string }): JSX.Element {
  const { columns, rows, bytes, label } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) {
      new Painter(canvas.current).draw(looks.value, columns, rows, Uint8Array.from(bytes));
    }
  }, [looks.value, bytes.join()]);
  const [width, height] = [columns * PIXELS_A_CELL, rows * PIXELS_A_CELL];
  return <canvas class="close-up" ref={canvas} role="img" aria-label={label} {...{ width, height }} />;
}

function Counting({ survey }: { survey: Quadrats }): JSX.Element {
  const [typed, hint] = [useSignal(""), useSignal("")];
  const [{ quadrats, side, species }, { subject }] = [survey, kit.value];
  const { corner = [0, 0], counts = [] } = quadrats.at(-1) ?? {};
  const what = subject < species ? pluralOf(survey, subject) : `cells of ${pluralOf(survey, subject)}`;
  const finish = (): void => {
    changeSurvey(survey, (latest) => ({ ...latest, isCounting: false }));
    spoken.value = `Quadrat ${quadrats.length} has ${counts[subject]} ${what}.`;
    // The button that had the focus has gone.
    document.getElementById("field-view")?.focus({ preventScroll: true });
  };
  const check = (event: Event): void => {
    event.preventDefault();
    const [count, truth] = [readingsOf(typed.value)[0], counts[subject] ?? 0];
    if (count === truth) {
      finish();
    } else {
      hint.value = count === undefined ? "Type a number." : `There are ${count < truth ? "more" : "fewer"} than that.`;
    }
  };
  return (
    <form class="counting" onSubmit={check}>
      {uncovered.value && (
        <Picture
          columns={side}
          rows={side}
          bytes={placesOf(corner, side).map((place) => cells.value[place] ?? 0)}
          label={`Quadrat ${quadrats.length}, close up`}
        />
      )}
      <div class="stack">
        <label for="field-count">
          <Badge looks={looks.value} series={subject} /> How many {what} are in quadrat {quadrats.length}?
        </label>
        <div class="line">
          <input
            id="field-count"
            inputMode="numeric"
            autocomplete="off"
            size={3}
            value={typed}
            onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
          />
          <button class="action">Check</button>
          <button type="button" onClick={finish}>
            Count for me
          </button>
        </div>
        <p role="status">{hint}</p>
      </div>
    </form>
  );
}

function Tray({ survey }: { survey: Recapture }): JSX.Element {
  const { subject, first, second } = survey;
  const { caught, marked } = second ?? { caught: first.caught, marked: first.caught };
  const rows = Math.ceil(caught / TRAY_COLUMNS);
  const label = second
    ? `Your second catch: ${marked} of ${caught} have a mark.`
    : `You marked ${caught}, and let them go.`;
  const places = Array.from({ length: caught <= MOST_IN_TRAY ? rows * TRAY_COLUMNS : 0 }, (_, place) => place);
  const isMarked = (place: number): boolean => place < caught && (place * marked) % caught < marked;
  const bytes = [
    ...places.map((place) => (place < caught ? FIRST_SPECIES + subject : 0)),
    ...places.map((place) => (isMarked(place) ? MARK : 0)),
  ];
  return (
    <div class="tray stack">
      <p>
        {label} {caught < (second ?? first).wanted && "No more could be caught."}{" "}
        {!second && "Let some turns pass, and then catch again."}
      </p>
      {places.length > 0 && <Picture columns={TRAY_COLUMNS} {...{ rows, bytes }} label={counted(caught, "animal")} />}
    </div>
  );
}

export function Samples({ survey }: { survey: Survey }): JSX.Element {
  return (
    <>
      {survey.kind === "recapture" && <Tray survey={survey} />}
      {survey.kind === "transect" && <GraphView graph={transectGraph(survey)} hasTitle={false} />}
      {survey.kind !== "recapture" && survey.isCounting && <Counting survey={survey} key={survey.visit} />}
      <div class="scrolling" role="group" aria-label="The samples" tabIndex={0}>
        <TableView table={sampleTable(survey, false)} />
      </div>
    </>
  );
}
