// While this is on the page, the world is hidden, and these methods of sampling it are offered.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Step } from "../lessons/format";
import { spoken } from "../ui/notices";
import { isNarrow } from "../ui/size";
import { KitControls } from "./KitControls";
import "./fieldwork.css";
import { type Tool, tools } from "./kit";

type Method = NonNullable<Step["fieldwork"]>[number];

const TOOLS_OF: Record<Method, Tool[]> = {
  quadrats: ["random", "chosen"],
  transect: ["transect"],
  recapture: ["recapture"],
};

export function Fieldwork({ methods }: { methods: Method[] }): JSX.Element {
  const offered = [...new Set(methods.flatMap((method) => TOOLS_OF[method]))];
  useLayoutEffect(() => {
    // What a screen reader was last told has the counts in it.
    [tools.value, spoken.value] = [offered, ""];
    return () => void (tools.value = tools.value === offered ? [] : tools.value);
  }, [offered.join()]);
  return isNarrow.value ? <p class="hint">The tools for sampling are above, with your notebook.</p> : <KitControls />;
}
