// Starts the engine and the first world, and then shows the page.

import { render } from "preact";
import { App } from "./App";
import { startEngine } from "./engine/engine";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/teacher.css";
import { ignoreDoubleClicks } from "./ui/gestures";
import { sentence } from "./ui/text";
import { openDesk } from "./work/desk";

const starting = document.getElementById("starting") as HTMLElement;

async function main(): Promise<void> {
  ignoreDoubleClicks();
  await startEngine();
  await openDesk();
  document.body.replaceChildren();
  render(<App />, document.body);
}

main().catch((problem: unknown) => Object.assign(starting, { role: "alert", textContent: sentence(problem) }));
