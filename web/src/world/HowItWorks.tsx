// The rules in force, in a pupil's words.

import type { JSX } from "preact";
import { Badge } from "../art/Badge";
import { Dialog } from "../ui/Dialog";
import { looks, rules } from "./player";

export function HowItWorks(): JSX.Element {
  const { sentences, series, habitats } = rules.value;
  const card = (name: string, badge: JSX.Element, words: string[]): JSX.Element => (
    <section class="card">
      <h3>
        {badge}
        {name}
      </h3>
      <ul>
        {(words.length > 0 ? words : ["The usual rules hold here."]).map((sentence) => (
          <li>{sentence}</li>
        ))}
      </ul>
    </section>
  );
  return (
    <Dialog title="How this world works" isWide>
      <p>{sentences.join(" ")} Click on a creature in the world to see how it is doing.</p>
      <div class="cards roomy">
        {series.map((one, index) => card(one.plural, <Badge looks={looks.value} series={index} />, one.sentences))}
        {habitats.map((one, index) => card(one.name, <Badge looks={looks.value} habitat={index} />, one.sentences))}
      </div>
    </Dialog>
  );
}
