// The parts of a survey that look the same on the screen and on paper.

import type { JSX } from "preact";
import type { Answer } from "./notebook";
import { type Table, number } from "./tables";

export function TableView({ table: { head, rows, foot, hasRowNames } }: { table: Table }): JSX.Element {
  const line = (row: Table["rows"][number]): JSX.Element => (
    <tr>
      {row.map((cell, column) => {
        const text = typeof cell === "number" ? number(cell) : cell;
        return hasRowNames && column === 0 ? <th scope="row">{text}</th> : <td>{text}</td>;
      })}
    </tr>
  );
  return (
    <table>
      <thead>
        <tr>
          {head.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>{rows.map(line)}</tbody>
      {foot && <tfoot>{line(foot)}</tfoot>}
    </table>
  );
}

export function Working({ working: { steps, meaning } }: { working: NonNullable<Answer["working"]> }): JSX.Element {
  return (
    <>
      {steps.length > 0 && (
        <ol>
          {steps.map((step) => (
            <li>{step}</li>
          ))}
        </ol>
      )}
      {meaning.map((sentence) => (
        <p>{sentence}</p>
      ))}
    </>
  );
}
