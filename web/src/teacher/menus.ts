// What a step can offer in a given world.

import type { Rules, Setting } from "../generated/protocol";
import { shownValue } from "../panels/SettingControl";
import type { Option } from "./fields";

/** Its name is an action, with `{}` in the place of its amount. */
export interface Action extends Option {
  /** It is what the amount is called. */
  unit: string;
  amount: string;
  /** These are the amounts for an experiment. */
  values: string;
}

export function brushesOf({ series, habitats }: Rules): Option[] {
  const names = [...series, ...habitats].map(({ name }) => ({ name, label: name }));
  return [...names, { name: "rock", label: "Rock" }, { name: "erase", label: "Erase" }];
}

export function linesOf({ series, measures }: Rules): Option[] {
  return [...series.map(({ name, plural }) => ({ name, label: plural })), ...measures];
}

export function outcomesOf({ series, measures, measurable }: Rules): Option[] {
  return [
    ...series.map(({ name, plural }) => ({ name, label: `Mean number of ${plural.toLowerCase()}` })),
    { name: "extinction", label: "How often a species dies out" },
    { name: "lifetime", label: "How long every species lasts" },
    ...measures,
    ...measurable,
  ];
}

/** The culls, releases and changes of habitat. */
export function dosesOf({ series, species, habitats }: Rules): Action[] {
  const share = { unit: "Share, in %", amount: "90", values: "0, 50, 90" };
  const number = { unit: "Number", amount: "20", values: "0, 10, 40" };
  return [
    { name: "cull all {}%", label: "Spray every species", ...share },
    ...series.map(({ name, plural }) => ({
      name: `cull ${name} {}%`,
      label: `Cull ${plural.toLowerCase()}`,
      ...share,
    })),
    ...series
      .slice(0, species)
      .map(({ name, plural }) => ({ name: `release ${name} {}`, label: `Release ${plural.toLowerCase()}`, ...number })),
    ...habitats.flatMap(({ name: from }) =>
      habitats
        .filter(({ name }) => name !== from)
        .map(({ name }) => ({ name: `convert ${from} ${name} {}%`, label: `Turn ${from} into ${name}`, ...share })),
    ),
  ];
}

/** A chance is given as a percentage, unless it is a list with one for each level. */
export function plainValue(setting: Setting): string {
  return Number(setting.value) >= 0 ? shownValue(setting, setting.value) : setting.value;
}

/** A first guess at the values that are worth trying. */
export function valuesOf({ control, value }: Setting): string {
  if (control.kind === "choice" || control.kind === "switch") {
    return control.kind === "choice" ? control.choices.join(", ") : "false, true";
  }
  const most = { turns: 255, count: 100 }[control.kind as string];
  const around = (part: number): string =>
    value.replace(/[\d.]+/g, (now) =>
      String(Math.min(Math.ceil(part * Number(now)), Math.max(most ?? Infinity, Number(now)))),
    );
  const isShare = control.kind === "chance" || control.kind === "share";
  return isShare ? "10%, 50%, 90%" : [...new Set([0.5, 1, 2].map(around))].join(", ");
}

/** All that a button can do. */
export function actionsOf(rules: Rules): Action[] {
  const changes = rules.settings
    .filter(({ restarts, control }) => !restarts && control.kind !== "text")
    .map((setting) => ({
      name: `set ${setting.name} {}`,
      label: `Change “${setting.label}”`,
      unit: "New value",
      amount: plainValue(setting),
      values: "",
    }));
  return [...dosesOf(rules), ...changes];
}

/** Finds the menu's entry that a written action matches, and its amount. */
export function splitAction(written: string, rules: Rules): [Action, string] | undefined {
  const singular = rules.series.reduce(
    (text, { name, plural }) => text.replace(` ${plural.toLowerCase()} `, () => ` ${name} `),
    written,
  );
  for (const action of actionsOf(rules)) {
    const [before = "", after = ""] = action.name.toLowerCase().split("{}");
    const amount = singular.slice(before.length, singular.length - after.length);
    if (singular.toLowerCase() === before + amount.toLowerCase() + after && !/ (in|as) /.test(amount)) {
      return [action, amount];
    }
  }
  return undefined;
}
