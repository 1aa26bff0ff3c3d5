import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { attempt } from "../ui/notices";
import { openFile } from "./open-file";

export function OpenButton(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = async (input: HTMLInputElement): Promise<void> => {
    await (input.files?.[0] && openFile(input.files[0]));
    input.value = "";
  };
  return (
    <>
      <button onClick={() => picker.current?.click()}>Open a file</button>
      <input ref={picker} type="file" hidden onChange={({ currentTarget }) => attempt(open)(currentTarget)} />
    </>
  );
}
