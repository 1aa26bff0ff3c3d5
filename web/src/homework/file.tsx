// The file that is handed in: a page with no script, which also holds the work as data.

import { type ComponentChildren, render } from "preact";
import * as v from "valibot";
import { Item } from "../work/items";
import style from "./report.css?inline";

/** A browser's "Save page as" may drop a script or a hidden element, but it keeps an attribute. */
const ATTRIBUTE = "data-greenfly-work";
const FORMAT = 1;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** JSON in plain ASCII, which no change of encoding can harm. */
function jsonOf(value: unknown): string {
  const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]|[<>&]/g, escape);
}

export function writeHandIn(title: string, item: Item, sheet: ComponentChildren): string {
  const page = document.implementation.createHTMLDocument();
  page.documentElement.lang = "en";
  render(
    <>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={POLICY} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{title}</title>
      <style>{style}</style>
    </>,
    page.head,
  );
  render(
    <>
      <main {...{ [ATTRIBUTE]: jsonOf({ format: FORMAT, item }) }}>{sheet}</main>
      <footer class="hint">
        To play this work again, open greenfly’s page, choose My work and then Open a file, and pick this file.
      </footer>
    </>,
    page.body,
  );
  const text = `<!doctype html>\n${page.documentElement.outerHTML}\n`;
  render(null, page.body);
  return text;
}

export function readHandIn(text: string): Item {
  // A Chromebook saves a page as MHTML, which breaks its lines and writes some letters as codes.
  const html = /^Content-Transfer-Encoding: quoted-printable/m.test(text.split("<html")[0] ?? "")
    ? text
        .replace(/=\r?\n/g, "")
        .replace(/=([\dA-F]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    : text;
  const json = new DOMParser()
    .parseFromString(html, "text/html")
    .querySelector(`[${ATTRIBUTE}]`)
    ?.getAttribute(ATTRIBUTE);
  if (!json) {
    throw new Error(
      "it is a web page, but holds no work from Hand in; it may have been cut short, or saved by another program",
    );
  }
  let file: { format: number; item?: unknown };
  try {
    file = v.parse(v.object({ format: v.number(), item: v.unknown() }), JSON.parse(json));
    if (file.format <= FORMAT) {
      return v.parse(Item, file.item);
    }
  } catch (cause) {
    throw new Error("the work in it is damaged, though a browser can still show its answers", { cause });
  }
  throw new Error("it was made by a newer version of this page");
}
