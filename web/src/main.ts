// Joins the parts of the page, and starts the first world.

import { setUpActions, showTargets } from "./actions";
import { Chart } from "./chart";
import { showCounts, showNames } from "./counts";
import { attempt, byId, showProblem, whenChanged } from "./dom";
import { Editor } from "./editor";
import { Engine } from "./engine";
import { loadFigures } from "./figures";
import { setUpFiles } from "./files";
import { Odds } from "./forecast";
import { Grid } from "./grid";
import { setUpLessons, startLesson } from "./lessons";
import { readAddress } from "./link";
import { setUpPainting, showBrushes } from "./paint";
import { Player } from "./player";
import { setUpSettings } from "./settings";
import { setUpSweep } from "./sweep";
import { setUpTabs } from "./tabs";
import { setUpTransport } from "./transport";
import { type Work, stored } from "./work";

function setUpDrawing(player: Player, grid: Grid, chart: Chart): void {
  let isDue = false;
  // Frames can come faster than the screen shows them.
  const redraw = (): void => {
    if (!isDue) {
      isDue = true;
      requestAnimationFrame(() => {
        isDue = false;
        if (player.frame) {
          grid.draw(player.frame, player.cells);
          chart.draw(player.frame, odds.forecast);
        }
      });
    }
  };
  const odds = new Odds(player, redraw);
  const showSpecies = attempt(async () => {
    const figures = await loadFigures(player.engine, null);
    if (player.frame) {
      grid.setFigures(figures);
      showNames(player.frame, figures);
      showBrushes(player.frame, figures);
      showTargets(player.frame);
      redraw();
    }
  });
  const onNewSpecies = whenChanged();
  player.onFrame((frame) => {
    onNewSpecies([frame.series, frame.habitats], showSpecies);
    showCounts(frame);
    redraw();
  });
  const observer = new ResizeObserver(redraw);
  [byId("field"), chart.canvas].forEach((resized) => observer.observe(resized));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
}

/** Opens the work that a reload interrupted, or else the world of the address. */
async function openFirstWorld(player: Player, work: Work | undefined): Promise<void> {
  try {
    await player.open(work ?? readAddress(location.hash));
  } catch (problem) {
    showProblem(
      `${work ? "your earlier work cannot be opened" : "this link does not work"}: ${(problem as Error).message}`,
    );
    if (!player.frame) {
      await startLesson(player, "garden");
    }
  }
}

async function main(): Promise<void> {
  byId("dismiss").addEventListener("click", () => showProblem());
  const engine = await Engine.start().catch(() => {
    throw new Error("this browser cannot run the world; use Chrome, Edge, Firefox or Safari from 2023 or later");
  });
  const [player, grid, chart] = [new Player(engine), new Grid(), new Chart()];
  setUpTabs();
  setUpDrawing(player, grid, chart);
  setUpTransport(player, chart);
  setUpPainting(player, grid);
  setUpSettings(player);
  setUpActions(player);
  setUpSweep(player);
  setUpLessons(player);
  setUpFiles(player, new Editor(player));
  addEventListener("hashchange", () => {
    showProblem();
    void openFirstWorld(player, undefined);
  });
  await openFirstWorld(player, stored<Work>("work"));
}

attempt(main)();
