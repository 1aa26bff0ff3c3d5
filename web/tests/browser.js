// Opens the page in a browser from a file:// address, and runs the programs to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const FRESH = pathToFileURL(join(import.meta.dirname, "../dist/play.html")).href;
export const COMMITTED = pathToFileURL(join(import.meta.dirname, "../../docs/play.html")).href;

/** Only a failing test waits this long, however loaded the machine is. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") });
}

/** It gives numbers from 0 up to 1. */
export function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** With this, a test gets the same seeds and samples at every run. */
export const SEED_THE_PAGE = `Math.random = (${generator})(history.length)`;

/** Runs in the page, and keeps track of what it is waiting for. It also lets a test ask the engine. */
export function watchPage() {
  const post = Worker.prototype.postMessage;
  Object.assign(window, { unanswered: [], unread: 0, worldsStarted: 0 });
  Worker.prototype.postMessage = function (message) {
    if (!window.askEngine) {
      const answer = this.onmessage;
      this.onmessage = (event) => {
        const asked = window.unanswered.shift();
        return typeof asked === "function" ? asked(event.data) : answer(event);
      };
      window.askEngine = (request) =>
        new Promise((resolve) => {
          window.unanswered.push(resolve);
          post.call(this, { request, bytes: new Uint8Array() });
        });
    }
    window.unanswered.push(message.request?.do);
    window.worldsStarted += ["open", "restart"].includes(message.request?.do);
    post.call(this, message);
  };
  for (const [{ prototype }, method] of [
    [Blob, "arrayBuffer"],
    [Response, "arrayBuffer"],
    [ReadableStreamDefaultReader, "read"],
  ]) {
    const read = prototype[method];
    prototype[method] = function () {
      window.unread++;
      return read.call(this).finally(() => window.unread--);
    };
  }
}

/** Does a job in a new tab, and checks that no tab threw anything or sent anything. */
export async function inTab(browser, address, job, options = {}) {
  const context = await browser.newContext(options);
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  try {
    await context.addInitScript(watchPage);
    await context.addInitScript(SEED_THE_PAGE);
    const page = await context.newPage();
    await page.goto(address);
    await still(page);
    await job(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Waits until the world is at rest, the engine has answered everything, and the page has drawn it. */
export async function still(page) {
  await page.waitForFunction(() => {
    const isWaiting = window.unanswered?.length > 0 || window.unread > 0;
    const isStill = document.querySelector("#transport[data-activity=still]") && !isWaiting;
    // An answer can lead to another request, by way of a drawing and its effects.
    window.stillFrames = isStill ? (window.stillFrames ?? 0) + 1 : 0;
    return window.stillFrames >= 3 && delete window.stillFrames;
  });
}

/** Waits for the world to rest at a turn, and returns the Table's row. */
export async function rowAt(page, turn) {
  await page.locator(`body:has(#transport[data-activity=still]) #counts[data-row^="${turn},"]`).waitFor();
  await still(page);
  return page.locator("#counts").getAttribute("data-row");
}

/** Follows a link in the same tab, which is far quicker than starting the engine again. */
export async function follow(page, hash) {
  await page.evaluate(async (hash) => {
    const hasMoved = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    location.hash = hash;
    await hasMoved;
  }, hash);
  await page.waitForFunction(() => history.state || document.querySelector(".problem"));
  await still(page);
}

export function tab(page, name) {
  return page.getByRole("tab", { name }).click();
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function press(page, name) {
  return button(page, name).click();
}

/**
 * Returns the name and the bytes of the file that something gives. The file is taken
 * as the page hands it over, since Chromium silently drops some of a quick run of downloads.
 */
export async function takeFile(page, ask) {
  await page.evaluate(() => {
    const [addressOf, blobs] = [URL.createObjectURL, new Map()];
    window.handedOver = undefined;
    URL.createObjectURL = (blob) => {
      const address = addressOf(blob);
      blobs.set(address, blob);
      return address;
    };
    HTMLAnchorElement.prototype.click = function () {
      const reader = new FileReader();
      reader.onload = () => (window.handedOver = [this.download, reader.result.split("base64,")[1] ?? ""]);
      reader.readAsDataURL(blobs.get(this.href));
      URL.createObjectURL = addressOf;
      delete HTMLAnchorElement.prototype.click;
    };
  });
  await ask();
  const [file, base64] = await (await page.waitForFunction(() => window.handedOver)).jsonValue();
  return { name: file, bytes: Buffer.from(base64, "base64") };
}

export function download(page, name) {
  return takeFile(page, () => press(page, name));
}

let scratch;

/** A scratch folder to run the programs in. They must be on the PATH. */
export function folder() {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), "greenfly-page-"));
    process.on("exit", () => rmSync(scratch, { recursive: true }));
  }
  const path = mkdtempSync(join(scratch, "run-"));
  return {
    path: (name) => join(path, name),
    read: (name) => readFileSync(join(path, name)),
    run: (line) => execFileSync("sh", ["-c", line], { cwd: path, encoding: "utf8", stdio: "pipe" }),
  };
}
