import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { news, problem } from "./notices";

/** The dialog on show. Setting it to `undefined` closes it. */
export const dialog = signal<JSX.Element | undefined>();

/** Problems and news. A dialog has its own, since it covers the page's. */
export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {problem.value && (
        <div class="problem" role="alert" key={problem.value}>
          <span>{problem.value}</span>
          <button onClick={() => (problem.value = "")}>Dismiss</button>
        </div>
      )}
      <div role="status">
        {news.value && (
          <p class="news" key={news.value}>
            {news.value}
          </p>
        )}
      </div>
    </div>
  );
}

export function Dialog(props: { title: string; isWide?: boolean; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [shown, opener] = [element.current, document.activeElement as HTMLElement | null];
    shown?.showModal();
    return () => (shown?.close(), opener?.focus({ preventScroll: true }));
  }, []);
  const close = (): void => void (dialog.value = undefined);
  return (
    <dialog ref={element} class={props.isWide ? "wide" : ""} aria-labelledby="dialog-title" onCancel={close}>
      <div class="dialog-top">
        <h2 id="dialog-title">{props.title}</h2>
        <button onClick={close}>Close</button>
      </div>
      <div class="dialog-body" tabIndex={0} role="group" aria-labelledby="dialog-title">
        {props.children}
      </div>
      <Notices />
    </dialog>
  );
}
