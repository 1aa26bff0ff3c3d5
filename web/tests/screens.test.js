// The page fits a school laptop and a small phone, and a finger can scroll it safely.

import assert from "node:assert/strict";
import { button, press, still, tab } from "./browser.js";
import { LESSONS } from "./engine.js";
import { LAPTOP, PHONE, design, follow, job, modelText, pressAll, row, spray } from "./pupil.js";

/** The share of an element that is in view without scrolling. */
function shareInView(locator) {
  return locator.evaluate(
    (element) =>
      new Promise((resolve) => new IntersectionObserver(([one]) => resolve(one.intersectionRatio)).observe(element)),
  );
}

async function assertInView(locator, what) {
  const share = await shareInView(locator);
  assert.ok(share > 0.98, `${what}: only ${Math.round(100 * share)}% of ${locator} is in view`);
}

async function assertNoSidewaysScroll(page, what) {
  await still(page);
  const wide = await page.evaluate(
    (width) =>
      [...document.querySelectorAll("html, .panel, dialog, .dialog-body")]
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > Math.min(clientWidth, width))
        .map(({ tagName, className, scrollWidth }) => `${tagName}.${className} ${scrollWidth}`),
    page.viewportSize().width,
  );
  assert.deepEqual(wide, [], what);
}

/** A phone may have to scroll past the header, but then has both at once. */
async function assertWorldWithGraph(page, screen, what) {
  if (screen === PHONE) {
    await page.locator("#field").evaluate((field) => field.scrollIntoView());
  }
  await assertInView(page.locator("#grid"), what);
  await assertInView(page.locator("#graphs svg").first(), what);
}

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  job(
    `free play fits a ${name}`,
    "#seed=1&turn=30",
    async (page) => {
      await assertInView(page.locator("#grid"), "at first");
      await assertInView(page.locator("#graphs svg"), "at first");
      for (const preset of ["garden", "meadow", "camouflage", "hedges"]) {
        await follow(page, `#preset=${preset}&seed=1&turn=3`);
        await assertWorldWithGraph(page, screen, preset);
      }
      for (const one of await page.getByRole("tab").allTextContents()) {
        await tab(page, one);
        await assertNoSidewaysScroll(page, one);
      }
      await tab(page, "Rules");
      await press(page, "All settings");
      await assertNoSidewaysScroll(page, "All settings");
      for (const dialog of ["How it works", "My work", "Lessons"]) {
        await press(page, dialog);
        await assertNoSidewaysScroll(page, dialog);
        await press(page, "Close");
      }
    },
    screen,
  );

  job(
    `every lesson fits a ${name}`,
    "",
    async (page) => {
      for (const [lesson, { title, steps }] of Object.entries(LESSONS)) {
        await follow(page, `#lesson=${lesson}&seed=1`);
        assert.equal(await page.locator("h1").textContent(), title);
        await assertNoSidewaysScroll(page, lesson);
        if (!steps[0].fieldwork) {
          await assertWorldWithGraph(page, screen, lesson);
        }
        if (screen === LAPTOP) {
          await assertInView(button(page, "Next"), lesson);
        }
      }
    },
    screen,
  );
}

job("on a laptop, Undo, a result and the model's editor need no scrolling", "#seed=1&turn=30", async (page) => {
  await spray(page);
  await assertInView(button(page, "Undo my changes at turn 30"), "after a spray");
  await design(page, { runs: "3", turns: "20" });
  await pressAll(page, "Run");
  await assertInView(page.getByRole("img", { name: /Greenflies and ladybirds: / }), "after a run");
  const box = await modelText(page);
  await assertInView(button(page, "Play this model"), "in the editor");
  assert.ok(await box.evaluate((area) => area.clientHeight / parseFloat(getComputedStyle(area).lineHeight) > 15));
  assert.match(await page.locator(".numbers").innerText(), /^1\n2\n3\n/);
});

/** Puts a finger on an element, at a share of its width, and moves it by so many pixels. */
async function swipe(page, locator, share, [right, down]) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await still(page);
  const [box, touch] = [await locator.boundingBox(), await page.context().newCDPSession(page)];
  const at = (part) => [{ x: box.x + share * box.width + part * right, y: box.y + box.height / 2 + part * down }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let step = 1; step <= 8; step++) {
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step / 8) });
  }
  // A finger that lifts while it is moving would fling the page, and the next touch would only stop that.
  const timestamp = Date.now() / 1000 + 1;
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  await still(page);
}

for (const [name, find] of Object.entries({
  "a rule's slider": (page) => page.getByRole("slider", { name: "Ladybirds starve" }),
  "a slider that restarts the world": (page) => page.locator(".size-setting [type=range]"),
  "the slider of turns": (page) => page.locator("#time-slider"),
  "the graph": (page) => page.locator("#graphs .pickable"),
})) {
  job(
    `a scroll that starts on ${name} changes nothing, but a sideways drag does`,
    "#seed=1&turn=40",
    async (page) => {
      const state = async () => [
        await row(page),
        await page.locator("input:not([type=radio])").evaluateAll((inputs) => inputs.map(({ value }) => value)),
      ];
      await press(page, "All settings");
      const before = await state();
      await page.evaluate(() => addEventListener("pointercancel", () => (window.hasScrolled = true)));
      await swipe(page, find(page), 0.4, [3, -90]);
      assert.ok(await page.evaluate(() => window.hasScrolled));
      assert.deepEqual(await state(), before);
      await swipe(page, find(page), 0.3, [25, 2]);
      assert.notDeepEqual(await state(), before);
    },
    PHONE,
  );
}
