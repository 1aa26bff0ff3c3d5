// Downloads, and the link to a world.

import type { JSX } from "preact";
import { toBase64 } from "../engine/base64";
import { ask } from "../engine/engine";
import type { Download } from "../generated/protocol";
import { HandIn } from "../homework/HandIn";
import { dialog } from "../ui/Dialog";
import { LinkBox } from "../ui/LinkBox";
import { download } from "../ui/download";
import { attempt } from "../ui/notices";
import { OpenButton } from "../work/OpenButton";
import { addressOf } from "../work/address";
import { frame, pause, restored, rules, world } from "../world/player";

async function makeAddress(): Promise<string> {
  await restored();
  const { link, turn, isEdited } = frame.value;
  const saved = async (): Promise<string> => toBase64((await ask({ do: "download", file: "worldWithoutGrid" })).bytes);
  return addressOf(isEdited ? [["world", await saved()]] : [...link, ["turn", String(turn)]]);
}

function button(file: Download, label: string): JSX.Element {
  const save = async (): Promise<void> => {
    await restored();
    const { value: name, bytes } = await ask({ do: "download", file });
    download(name, bytes);
  };
  return <button onClick={attempt(save)}>{label}</button>;
}

export function SavePanel(): JSX.Element {
  const { hasStartFile, turn, lastTurn, seed } = frame.value;
  return (
    <>
      <h2>Download</h2>
      <div class="line">
        {button("table", "Table")}
        {rules.value.measures.length > 0 && button("measures", "Measures")}
        {button("report", "Information report")}
        {button("world", "Saved world")}
        {hasStartFile && button("start", "Start file, for the report’s Replay line")}
      </div>
      <h2>Share and open</h2>
      <LinkBox
        label="Copy a link to this turn"
        makeAddress={makeAddress}
        madeOf={`${turn} ${world.value.edits.length} ${world.value.link.join()}`}
      />
      <button onClick={() => (pause(), (dialog.value = <HandIn />))}>Hand in this world</button>
      <OpenButton />
      {turn < lastTurn && (
        <p class="hint">
          You have gone back in time. A saved world or a link ends at the turn on show, and leaves out any later
          changes.
        </p>
      )}
      <p class="hint">
        Nothing leaves this computer. This world’s seed is <span translate={false}>{seed}</span>.
      </p>
    </>
  );
}
