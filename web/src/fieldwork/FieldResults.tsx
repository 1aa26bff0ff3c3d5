// The notebook on the screen, in the place of the counts and the graph.

import type { JSX } from "preact";
import { Badge } from "../art/Badge";
import { IconButton } from "../ui/Icon";
import { download } from "../ui/download";
import { isNarrow } from "../ui/size";
import { looks, rules, title } from "../world/player";
import { KitControls } from "./KitControls";
import { Samples } from "./Samples";
import { Truth } from "./Truth";
import { WorkOut } from "./WorkOut";
import { SubjectChoice } from "./controls";
import { changeNotebook, changeSurvey, kit, notebook, survey, view } from "./kit";
import type { Survey } from "./notebook";
import { csvOf, titleOf } from "./tables";

const VIEW_NAMES = { samples: "Notebook", sums: "Work out", truth: "Reveal" };
const FIRST_ACTIONS = {
  random: "Put down some quadrats",
  chosen: "Put down some quadrats",
  transect: "Lay a tape",
  recapture: "Catch and mark some animals",
};

function Key(): JSX.Element {
  const { series, habitats } = rules.value;
  return (
    <ul id="field-key" aria-label="The species and the habitats">
      {series.map(({ plural }, index) => (
        <li>
          <Badge looks={looks.value} series={index} /> {plural}
        </li>
      ))}
      {habitats.map(({ name }, index) => (
        <li>
          <Badge looks={looks.value} habitat={index} /> {name}
        </li>
      ))}
    </ul>
  );
}

function Surveys(): JSX.Element {
  const { surveys, open } = notebook.value;
  const choose = (value: string): void => changeNotebook({ open: value ? Number(value) : undefined });
  return (
    <div id="field-surveys">
      <select aria-label="Survey" value={open ?? ""} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {surveys.map((one, index) => (
          <option value={index}>{titleOf(one, index)}</option>
        ))}
        <option value="">A new survey</option>
      </select>
      <button disabled={open === undefined} onClick={() => choose("")}>
        New survey
      </button>
      <IconButton
        shape="download"
        label="Download the notebook"
        onClick={() => download(`${title.value} notebook.csv`, csvOf(notebook.value))}
      />
    </div>
  );
}

function OpenSurvey({ survey }: { survey: Survey }): JSX.Element {
  const shown = view.value === "truth" && !survey.isRevealed ? "samples" : view.value;
  const series = survey.kind === "recapture" ? survey.subject : kit.value.subject;
  const show = (next: typeof shown): void => {
    view.value = next;
    if (next === "truth") {
      changeSurvey(survey, (latest) => ({
        ...latest,
        isRevealed: true,
        ...("isCounting" in latest && { isCounting: false }),
      }));
    }
  };
  return (
    <>
      <div id="field-views" class="line">
        {(["samples", "sums", "truth"] as const).map((one) => (
          <button aria-pressed={one === shown} onClick={() => show(one)}>
            {VIEW_NAMES[one]}
          </button>
        ))}
        {survey.kind !== "recapture" && survey.series.length > 1 && <SubjectChoice among={survey.series} />}
      </div>
      <div
        id="field-view"
        role="group"
        aria-label={VIEW_NAMES[shown]}
        tabIndex={0}
        key={`${notebook.value.open} ${shown} ${series}`}
      >
        {shown === "samples" && <Samples survey={survey} />}
        {shown === "sums" && <WorkOut survey={survey} />}
        {shown === "truth" && <Truth {...{ survey, series }} key={survey.visit} />}
      </div>
    </>
  );
}

export function FieldResults(): JSX.Element {
  const action = FIRST_ACTIONS[kit.value.tool];
  return (
    <>
      {/* On a narrow screen, the side panel is too far from the field. */}
      {isNarrow.value && <KitControls />}
      <Key />
      {notebook.value.surveys.length > 0 && <Surveys />}
      {survey.value ? (
        <OpenSurvey survey={survey.value} />
      ) : (
        <p id="field-welcome">
          As in a real field, you can see the land but not what lives on it. {action}, and what you find will be written
          here.
        </p>
      )}
    </>
  );
}
