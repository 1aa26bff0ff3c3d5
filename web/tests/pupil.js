// The small jobs that many of the page's tests share.

import { after, test } from "node:test";
import { crc32 } from "node:zlib";
import { FRESH, download, folder, inTab, launch, press, still, tab } from "./browser.js";

export { follow } from "./browser.js";

/** A school laptop's window, and the smallest phone's. */
export const LAPTOP = { viewport: { width: 1366, height: 625 } };
export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

/** The tests of one file share a browser. */
export const browser = await launch();
after(() => browser.close());

/** A test that starts at a link, in a browser that has stored nothing. */
export function job(name, hash, work, options = LAPTOP) {
  test(name, () => inTab(browser, FRESH + hash, work, options));
}

/** The last row of the Table that the program writes. */
export function lastRow(flags) {
  return folder().run(`greenfly run ${flags} > report; tail -n 1 output/Table1w1.csv`).trim();
}

export async function reload(page) {
  await page.reload();
  await still(page);
}

export async function secondTab(page, address = FRESH) {
  const other = await page.context().newPage();
  await other.goto(address);
  await still(other);
  return other;
}

/** Presses buttons one after another, and waits for each to take effect. */
export async function pressAll(page, ...names) {
  for (const name of names) {
    await press(page, name);
    await still(page);
  }
}

/** The Table's row, once the world is at rest. */
export async function row(page) {
  await still(page);
  return page.locator("#counts").getAttribute("data-row");
}

export async function goToTurn(page, turn) {
  await page.getByRole("slider", { name: "Turn", exact: true }).fill(String(turn));
  await still(page);
}

/** Plays until a lesson's step pauses the world, or it stops. */
export async function playOn(page) {
  await page.getByRole("combobox", { name: "Speed" }).selectOption("Top speed");
  await pressAll(page, "Play");
}

export async function setExactly(page, label, value) {
  const box = page.getByRole("textbox", { name: `${label}, exactly` });
  await box.fill(value);
  await box.press("Enter");
  await still(page);
}

export async function spray(page) {
  await tab(page, "Act");
  await pressAll(page, "Cull now");
}

/** Picks a lesson or a world from the list, by its title. */
export async function pick(page, title) {
  await press(page, "Lessons");
  await page.locator("button.pick", { has: page.getByText(title, { exact: true }) }).click();
  await page.getByRole("heading", { level: 1, name: title }).waitFor();
  await still(page);
}

/** Opens the latest piece of work under a heading of My work that has these words. */
export async function reopen(page, heading, words = "") {
  await press(page, "My work");
  const section = page.locator("dialog section", { has: page.getByRole("heading", { name: heading, exact: true }) });
  await section.locator("button.card", { hasText: words }).first().click();
  await page.getByRole("dialog", { name: "My work" }).waitFor({ state: "detached" });
  await still(page);
}

export async function openFile(page, file) {
  await tab(page, "Save");
  await page.locator("#panel input[type=file]").setInputFiles(file);
}

/** The Table's last row and its CRC-32, as the samples have them. */
export async function tableOf(page) {
  await tab(page, "Save");
  const { bytes } = await download(page, "Table");
  return `${bytes.toString().trim().split("\n").at(-1)}; ${crc32(bytes).toString(16).padStart(8, "0")}`;
}

export async function copyLink(page) {
  await tab(page, "Save");
  await press(page, "Copy a link to this turn");
  return page.getByRole("textbox", { name: "The link" }).inputValue();
}

/** Fills in these boxes of the Experiment tab, by their ids. */
export async function design(page, boxes) {
  await tab(page, "Experiment");
  for (const [id, value] of Object.entries(boxes)) {
    await still(page);
    const box = page.locator(`#${id}`);
    await (["vary", "outcome"].includes(id) ? box.selectOption(value) : box.fill(value));
  }
  await still(page);
}

/** Opens the model as text, and gives its box. */
export async function modelText(page) {
  await tab(page, "Model");
  await pressAll(page, "Edit as text");
  return page.getByRole("textbox", { name: "The model’s text" });
}
