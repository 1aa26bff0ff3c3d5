// What the futures come to.

import type { JSX } from "preact";
import { withCommas } from "../ui/text";
import { activity, frame, rules } from "../world/player";
import { forecast, offersOdds, wantsOdds } from "./odds";

export function OddsTable(): JSX.Element | null {
  const { odds, problem } = forecast.value ?? {};
  if (!wantsOdds.value || !offersOdds.value) {
    return null;
  }
  if (!odds) {
    const text = problem ?? (activity.value === "still" ? "Playing some futures…" : "Pause to see the odds.");
    return (
      <p id="odds" class="hint" key={text}>
        {text}
      </p>
    );
  }
  const last = withCommas(odds.turn + (odds.fans[0]?.length ?? 1) - 1);
  const expected = (fan: [number, number, number][] | undefined): string => {
    const [low, median, high] = (fan?.at(-1) ?? []).map(withCommas);
    return `${median} (${low}–${high})`;
  };
  const both = (now: string | undefined, without: string | null | undefined): JSX.Element => (
    <td>
      <b translate={false}>{now}</b>
      {odds.change !== null && now && (
        <small>
          without: <span translate={false}>{without}</span>
        </small>
      )}
    </td>
  );
  return (
    <div id="odds" aria-busy={!odds.isComplete} tabIndex={0} role="group" aria-label="The odds">
      <table>
        <thead>
          <tr>
            <td />
            <th>Likely number at turn {last}</th>
            <th>Chance of dying out</th>
          </tr>
        </thead>
        <tbody>
          {rules.value.series.map(({ plural }, series) => (
            <tr>
              <th>{plural}</th>
              {both(expected(odds.fans[series]), expected(odds.fansWithoutChange[series]))}
              {both(odds.dyingOut[series]?.[0], odds.dyingOut[series]?.[1])}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        From {odds.basis}. Four in five end within the number’s range.
        {odds.change !== null && ` “Without” leaves out your change at turn ${withCommas(odds.change)}.`}
        {frame.value.changes.some(({ turn }) => turn > odds.turn) && " They leave out your later changes."}
      </p>
    </div>
  );
}
