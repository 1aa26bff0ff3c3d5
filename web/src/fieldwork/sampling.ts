// Takes samples, and writes them in the notebook.

import { ask } from "../engine/engine";
import type { Placing, Trapping } from "../generated/protocol";
import { spoken } from "../ui/notices";
import { activity, edit, frame, looks, rules, seek } from "../world/player";
import { changeNotebook, cornerAround, isCurrent, kit, notebook, survey, trapsAround, view } from "./kit";
import type { Cell, Quadrats, Recapture, Survey } from "./notebook";
import { methodOf } from "./tables";

const MOST_QUADRATS = 200;

let queue: Promise<unknown> = Promise.resolve();

/** Each sample waits for the last, and for the world to stand still. */
export function inTurn(work: () => Promise<unknown>): Promise<void> {
  const done = queue.then(async () => {
    if (activity.value === "restoring") {
      throw new Error("your world is still on its way; try again in a moment");
    }
    if (activity.value !== "still") {
      await seek(frame.value.turn);
    }
    await work();
  });
  queue = done.catch(() => undefined);
  return done;
}

/** Pupils who share a world still get samples of their own. */
function newDraw(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

function visitNow(): Survey["visit"] {
  return { turn: frame.value.turn, counts: frame.value.counts };
}

function blankSurvey(): Pick<Survey, "series" | "species" | "visit" | "isRevealed" | "answers" | "repeats"> {
  const { series, species } = rules.value;
  const named = series.map(({ plural }, index) => ({ plural, colour: looks.value.lineColours[index] ?? "#555555" }));
  return { series: named, species, visit: visitNow(), isRevealed: false, answers: [], repeats: [] };
}

/** It takes the place of the survey that it continues, unless that would make her work on it untrue. */
function write(next: Survey, continued?: Survey): void {
  const { surveys } = notebook.value;
  const isReplaceable = (one: Survey): boolean =>
    one.visit === continued?.visit && !one.isRevealed && one.answers.length === 0;
  const open = surveys.some(isReplaceable) ? surveys.findIndex(isReplaceable) : surveys.length;
  changeNotebook({ surveys: surveys.toSpliced(open, 1, next), open });
  [view.value, spoken.value] = ["samples", `Survey ${open + 1} has ${methodOf(next)}.`];
}

/** The open survey, if more quadrats of the kit's kind can join it. */
function unfinished(): Quadrats | undefined {
  const [open, { tool, side }] = [survey.value, kit.value];
  return open && open.kind !== "recapture" && open.kind === tool && open.side === side && isCurrent(open.visit)
    ? open
    : undefined;
}

async function place(placing: Placing, continued?: Quadrats): Promise<void> {
  const { side } = kit.value;
  const { value: found } = await ask({ do: "quadrats", side, placing });
  const { size, habitats } = rules.value;
  const named = found.map(({ habitat, ...rest }) => ({ ...rest, habitat: habitats[habitat ?? -1]?.name }));
  const earlier = continued?.quadrats ?? [];
  const quadrats = placing.kind === "chosen" ? [...earlier, ...named] : named;
  const draw = placing.kind === "random" ? placing.draw : 0;
  // A world that is drawn with cells left out has no true close-up.
  const isCounting = quadrats.length === earlier.length + 1 && side <= 10 && frame.value.stride === 1;
  write({ ...blankSurvey(), kind: placing.kind, area: size[0] * size[1], side, draw, quadrats, isCounting }, continued);
}

export function placeAtRandom(more: number): Promise<void> {
  return inTurn(() => {
    const [continued, { side }] = [unfinished(), kit.value];
    const placed = continued?.quadrats.length ?? 0;
    const room = rules.value.size.reduce((plots, length) => plots * Math.floor(length / side), 1);
    // She gets as many as still fit. Once none do, the engine says so.
    const number = Math.max(Math.min(placed + more, room, MOST_QUADRATS), placed + 1);
    return place({ kind: "random", number, draw: continued?.draw ?? newDraw() }, continued);
  });
}

export function placeByHand(at: Cell): Promise<void> {
  return inTurn(() => {
    const [continued, { side }] = [unfinished(), kit.value];
    const [left, top] = cornerAround(at, side);
    const placed = continued?.quadrats ?? [];
    if (placed.some(({ corner: [x, y] }) => Math.abs(x - left) < side && Math.abs(y - top) < side)) {
      throw new Error("that quadrat would overlap another, and count the same ground twice; choose another spot");
    }
    if (placed.length >= MOST_QUADRATS) {
      throw new Error(`a survey can have at most ${MOST_QUADRATS} quadrats`);
    }
    return place({ kind: "chosen", at }, continued);
  });
}

export function layTape(ends: [Cell, Cell]): Promise<void> {
  return inTurn(() => place({ kind: "transect", ends, gap: kit.value.gap }));
}

function trappingOf(species: number): Trapping {
  const { wanted, trapsAt } = kit.value;
  return { species, wanted, traps: trapsAt && trapsAround(trapsAt) };
}

export function catchAndMark(): Promise<void> {
  return inTurn(async () => {
    const trapping = trappingOf(kit.value.subject);
    const { caught } = (await ask({ do: "catch", trapping, markedAt: null, draw: 0 })).value;
    await edit({ do: "mark", trapping });
    const { species: subject, wanted, traps } = trapping;
    write({ ...blankSurvey(), kind: "recapture", subject, first: { wanted, traps, caught } });
  });
}

export function catchAgain(study: Recapture): Promise<void> {
  return inTurn(async () => {
    const trapping = trappingOf(study.subject);
    const { value } = await ask({ do: "catch", trapping, markedAt: study.visit.turn, draw: newDraw() });
    const second = { wanted: trapping.wanted, traps: trapping.traps, ...value, visit: visitNow() };
    const next = { ...study, ...blankSurvey(), visit: { ...study.visit }, second };
    write(next, study.second ? undefined : study);
    spoken.value = `You caught ${value.caught}, of which ${value.marked} had a mark.`;
  });
}
