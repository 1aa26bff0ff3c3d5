// Plays the built engine and the lesson files in Node.js, with no browser.

import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";
import { Session, initSync } from "../src/generated/greenfly_web.js";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

initSync({ module: readFileSync(path("src/generated/greenfly_web_bg.wasm")) });

/** Imports one of the page's TypeScript files, such as `src/lessons/format.ts`. */
export async function importSource(name) {
  return (await runnerImport(path(name), { configFile: false, logLevel: "error" })).module;
}

const { linkOfStep, readLesson } = await importSource("src/lessons/format.ts");

/** Every lesson that ships, by its file's name without `.toml`. */
export const LESSONS = Object.fromEntries(
  readdirSync(path("lessons"))
    .filter((file) => file.endsWith(".toml"))
    .map((file) => [file.replace(/\.toml$/, ""), readLesson(readFileSync(path(`lessons/${file}`), "utf8"))]),
);

const session = new Session();

/** Sends one request, and gives its answer. It throws what the page would show as an error. */
export function ask(request) {
  try {
    return JSON.parse(session.answer(JSON.stringify(request), new Uint8Array()));
  } catch (cause) {
    throw new Error(`${request.do}: ${cause}`, { cause });
  }
}

/** The world of a link. There is one engine, so opening a world ends the last, though its lines can still be read. */
export class World {
  #lines = [];

  constructor(link, seed) {
    const keys = link.filter(([key]) => key !== "turn");
    this.change({ do: "open", link: [["seed", String(seed)], ...keys] });
    this.playTo(Number(Object.fromEntries(link).turn ?? 0));
  }

  /** Sends a request whose answer is a frame. */
  change(request) {
    this.frame = ask(request);
    this.cells = session.takeBytes();
    this.rules = this.frame.rules ?? this.rules;
    const { first, lines } = this.frame.rows;
    this.#lines = lines.map((values, index) => [...(this.#lines[index] ?? []).slice(0, first), ...values]);
    return this;
  }

  /** It stops early if the world does. */
  playTo(turn) {
    while (this.frame.turn !== turn && !(this.frame.isAtEnd && turn > this.frame.turn)) {
      this.change({ do: "goTo", turn, hurry: true });
    }
    return this;
  }

  act(action) {
    return this.change({ do: "act", action });
  }

  /** The brush is named as in a lesson. */
  paint(name, from, to = from) {
    const { series, species, habitats } = this.rules;
    const brushes = new Map([
      ["rock", "rock"],
      ["erase", "erase"],
      ...series.map(({ name }, index) => [name, index < species ? String(index) : "plant"]),
      ...habitats.map(({ name }, index) => [name, `habitat ${index}`]),
    ]);
    const brush = brushes.get(name) ?? name;
    // A stroke leaves out the cell that it starts from.
    return this.change({ do: "paint", from, to: from, brush }).change({ do: "paint", from, to, brush });
  }

  /** The values of a series or a measure at every turn so far. */
  line(name) {
    const index = [...this.rules.series, ...this.rules.measures].findIndex((line) => line.name === name);
    if (index < 0) {
      throw new Error(`this world has no line called ${name}`);
    }
    return this.#lines[index];
  }

  /** Its value at the turn on show. */
  now(name) {
    return this.line(name)[this.frame.turn];
  }

  /** Runs a step's experiment on this world, and gives the height of each bar. */
  experiment({ vary, values, runs, turns, from = 0, show }) {
    const link = ask({ do: "worldToRepeat" });
    const measures = show.includes(".") ? [show] : [];
    ask({ do: "startExperiment", plan: { link, vary, values, runs, turns, from, measures } });
    let report;
    while (!report) {
      ({ report } = ask({ do: "experiment", runs: null }));
    }
    const outcome = report.outcomes.find(({ name }) => name === show);
    if (!outcome) {
      throw new Error(`this experiment has no outcome called ${show}`);
    }
    return outcome.estimates.map(({ value }) => value);
  }
}

/** The world of a lesson's step as it starts. Steps are counted from 0. */
export function openStep(lesson, index, seed) {
  return new World(linkOfStep(lesson, index), seed);
}
