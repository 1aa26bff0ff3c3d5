// Whatever a pupil does, all her work can still be reached from My work. To try other pupils:
// PUPILS=10..50 node --test tests/random-pupil.test.js

import assert from "node:assert/strict";
import { test } from "node:test";
import { FRESH, inTab, press, still } from "./browser.js";
import { LAPTOP, browser, modelText, pressAll, secondTab } from "./pupil.js";
import { RandomPupil } from "./random-pupil.js";

const [FIRST, LAST] = (process.env.PUPILS ?? "1..3").split("..").map(Number);
const DEEDS = 100;
const STARTS = ["", "#lesson=pest-control", "#preset=meadow&size=16x16&turn=5", "#lesson=corridors"];

/** The work on show, by its kind. A world is known by its Table and its saved file. */
function workOnShow(page) {
  return page.evaluate(async () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (selector) => document.querySelector(selector)?.textContent;
    const checksum = async (file) => {
      const { bytes = [] } = await window.askEngine({ do: "download", file });
      return bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
    };
    const isChanged = all("[aria-label^='Undo my']").length > 0;
    const answer = [
      ...all("#step .question textarea").map(({ value }) => value),
      ...all("#step .question :checked").map(({ labels }) => labels[0].textContent),
      ...all("#step .pinned svg").map(({ ariaLabel }) => ariaLabel),
    ].join("");
    const isWriting = text("#dialog-title") === "Write a lesson";
    const written = all("dialog :is(input, textarea)").flatMap(({ value }) => value.match(/word\d+/g) ?? []);
    return {
      work: {
        world: isChanged && `${text("h1")}, Table ${await checksum("table")}, file ${await checksum("world")}`,
        answer: answer && `${text("#step h2")}: ${answer}`,
        model: document
          .querySelector("[aria-label='The model’s text']")
          ?.value.match(/word\d+/g)
          ?.join(),
        lesson: isWriting && written.join(),
        result: text(document.querySelector("dialog[open]") ? "dialog table.figures" : "table.figures"),
      },
      // While one of these stays the same, any change to that kind of work is her going on with it.
      places: {
        world: `${performance.timeOrigin} ${window.worldsStarted}`,
        answer: `${performance.timeOrigin} ${(window.panels ??= new Set()).add(all("#step")[0]).size} ${text("#step h2")}`,
        lesson: isWriting && performance.timeOrigin,
      },
    };
  });
}

/** Lets her loose, and gives each piece of work as she last left it, with the number of the deed that made it. */
async function watch(pupil) {
  const made = new Map();
  let before = await workOnShow(pupil.page);
  while (pupil.diary.length < DEEDS) {
    const deed = await pupil.act();
    const after = await workOnShow(pupil.page);
    for (const [kind, now] of Object.entries(after.work)) {
      const isHerDoing =
        {
          model: deed.startsWith("types"),
          result: /^works “Run/.test(deed),
        }[kind] ??
        (after.places[kind] && after.places[kind] === before.places[kind]);
      if (isHerDoing && now !== before.work[kind]) {
        // A result is never replaced by a later one.
        made.delete(kind !== "result" && `${kind}: ${before.work[kind]}`);
        if (now) {
          made.set(`${kind}: ${now}`, pupil.diary.length);
        }
      }
    }
    before = after;
  }
  return made;
}

/** Closes her tabs, and then opens everything in My work, and every step of each lesson. */
async function allInMyWork(context) {
  const tabs = context.pages();
  await Promise.all(tabs.map((tab) => tab.goto("about:blank")));
  const [page, found] = [await secondTab(tabs[0], `${FRESH}#seed=1`), new Set()];
  // The list must keep its order while it is gone through.
  await page.evaluate(() => void (Storage.prototype.setItem = () => undefined));
  const look = async () => {
    await still(page);
    Object.entries((await workOnShow(page)).work).forEach(([kind, work]) => found.add(`${kind}: ${work}`));
  };
  await pressAll(page, "My work");
  const cards = page.locator("dialog .work .card");
  const headings = await cards.evaluateAll((all) => all.map((card) => card.closest("section").firstChild.textContent));
  for (const [index, heading] of headings.entries()) {
    await cards.nth(index).click();
    await look();
    for (const step of heading === "Lessons" ? await page.locator("#steps li button").all() : []) {
      await step.click();
      await look();
    }
    if (heading === "Drafts of models" && !(await page.getByRole("dialog").isVisible())) {
      await modelText(page);
      await look();
    }
    if (await page.getByRole("dialog").isVisible()) {
      await press(page, "Close");
    }
    assert.deepEqual(await page.locator(".problem").allTextContents(), [], `under ${heading}`);
    await press(page, "My work");
  }
  return found;
}

const kindsMade = new Set();

for (let seed = FIRST; seed <= LAST; seed++) {
  test(`pupil ${seed} loses none of her work`, async (report) => {
    let pupil;
    const session = async (page) => {
      pupil = new RandomPupil(page.context(), seed);
      await pupil.sitDown(STARTS[seed % STARTS.length]);
      const made = await watch(pupil);
      const found = await allInMyWork(page.context());
      const kinds = [...made.keys()].map((work) => work.split(":")[0]);
      kinds.forEach((kind) => kindsMade.add(kind));
      report.diagnostic(`She made: ${kinds.join(", ")}.`);
      assert.deepEqual(
        [...made].filter(([work]) => !found.has(work)),
        [],
      );
    };
    await inTab(browser, `${FRESH}#seed=1`, session, { ...LAPTOP, acceptDownloads: false }).catch((fault) => {
      report.diagnostic(pupil?.diary.map((deed, index) => `${index + 1}. She ${deed}.`).join("\n") ?? "");
      throw fault;
    });
  });
}

test("the pupils had work to lose", () =>
  assert.ok(kindsMade.has("world") && kindsMade.size > 1, [...kindsMade].join()));
