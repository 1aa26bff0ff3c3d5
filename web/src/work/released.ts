// Moves the work that the page's first release stored into today's store.

import * as v from "valibot";
import { type Item, World } from "./items";
import { hasUnstoredWork, keep } from "./store";

const Report = v.object({ headline: v.string(), files: v.array(v.object({ name: v.string(), text: v.string() })) });

const ITEMS: Record<string, (value: unknown) => Item | undefined> = {
  experiment: (value) => {
    const { form, report } = v.parse(
      v.object({ form: v.record(v.string(), v.string()), report: v.nullable(Report) }),
      value,
    );
    const [setting, values, runs, turns] = ["setting", "values", "runs", "turns"].map((box) => form[`sweep-${box}`]);
    const sentences = report ? [report.headline] : [];
    return {
      kind: "result",
      title: `${setting} = ${values}, with ${runs} runs of each to turn ${turns}`,
      result: { world: "", files: report?.files ?? [], finished: 0, outcomes: [], show: "", sentences },
    };
  },
  draft: (text) => (typeof text === "string" ? { kind: "model", title: "A model in the making", text } : undefined),
  work: (value) => ({ kind: "world", title: "Your earlier world", world: v.parse(World, value) }),
};

/** It gives the id of the world that this tab had open at this address, if it had one. */
export function moveReleasedWork(): string | undefined {
  const ids = new Map<string, string | undefined>();
  let open: string | undefined;
  for (const [name, itemOf] of Object.entries(ITEMS)) {
    for (const area of ["localStorage", "sessionStorage"] as const) {
      const [key, storage] = [`greenfly-1-${name}`, (): Storage => window[area]];
      try {
        const text = storage().getItem(key) ?? "";
        const { hash, value } = JSON.parse(text) as { hash: string; value: unknown };
        const item = itemOf(value);
        // The old copy goes first, since there may not be room for both.
        storage().removeItem(key);
        ids.set(text, ids.get(text) ?? (item && keep(item)));
        if (hasUnstoredWork.value) {
          storage().setItem(key, text);
        }
        open = name === "work" && area === "sessionStorage" && hash === location.hash ? ids.get(text) : open;
      } catch {
        // There is nothing under this key, or nothing that the page wrote.
      }
    }
  }
  return open;
}
