import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { attempt } from "./notices";

interface Props {
  label: string;
  makeAddress: () => Promise<string>;
  /** When it changes, the link on show is out of date. */
  madeOf: unknown;
}

/** A button that copies a link, and then shows it. */
export function LinkBox({ label, makeAddress, madeOf }: Props): JSX.Element {
  const link = useSignal<{ address: string; isCopied: boolean } | undefined>(undefined);
  useLayoutEffect(() => void (link.value = undefined), [madeOf]);
  const copy = async (): Promise<void> => {
    const address = await makeAddress();
    const isCopied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    link.value = { address, isCopied };
  };
  return (
    <div class="stack">
      <button onClick={attempt(copy)}>{label}</button>
      {link.value && (
        <input
          readOnly
          aria-label="The link"
          value={link.value.address}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <p role="status" class="hint">
        {link.value && <b>{link.value.isCopied ? "Copied. " : "Copy the link from this box. "}</b>}
        {link.value &&
          location.protocol === "file:" &&
          "It names a file on this computer, so it works only here. For others, hand out a file, or put the page on a website."}
      </p>
    </div>
  );
}
