// The whole notebook, for the file that is handed in.

import type { JSX } from "preact";
import { GraphPicture } from "../graph/GraphView";
import { spreadGraph, spreadSentences, transectGraph } from "./graphs";
import type { Notebook } from "./notebook";
import { TableView, Working } from "./parts";
import { sampleTable, titleOf, truthTable, verdictOf } from "./tables";

const PICTURE = { width: 520, height: 300, em: 13 };

export function NotebookSheet({ notebook }: { notebook: Notebook }): JSX.Element {
  return (
    <>
      {notebook.surveys.map((survey, index) => (
        <section>
          <h3>
            {titleOf(survey, index)}, at turn {survey.visit.turn}
          </h3>
          <TableView table={sampleTable(survey, true)} />
          {survey.kind === "transect" && <GraphPicture graph={transectGraph(survey)} {...PICTURE} />}
          {survey.answers.map((answer) => (
            <>
              <p>
                <strong>{answer.name}:</strong> {verdictOf(answer)}.
              </p>
              {answer.working && <Working working={answer.working} />}
            </>
          ))}
          {survey.isRevealed && <TableView table={truthTable(survey)} />}
          {survey.repeats.map((repeats) => (
            <>
              <GraphPicture graph={spreadGraph(survey, repeats)} {...PICTURE} />
              <p>{spreadSentences(survey, repeats).join(" ")}</p>
            </>
          ))}
        </section>
      ))}
    </>
  );
}
