// A pupil who does things at random. Her seed decides them all, and the page's own luck too.

import { FRESH, generator, still } from "./browser.js";
import { secondTab } from "./pupil.js";

const CLICKED = "button, summary, [type=radio], [type=checkbox], select, [type=range], #graphs .pickable";
const TYPED_IN = "textarea, input:not([type], [readonly]), input[type=text], input[type=number]";
/** These would take long, wait for the operating system, or go on until they are stopped. */
const LEFT_ALONE = "odds|Repeat|Full screen|Open a file|Print|^Play$";
const MOST_TABS = 3;

export class RandomPupil {
  /** What she has done, in words. */
  diary = [];
  /** Whether her last click was the first of two. */
  #isDoubling;
  /** The rest of a job that she has begun. */
  #plan = [];
  #loads = 0;

  constructor(context, seed) {
    [this.context, this.seed, this.random] = [context, seed, generator(seed)];
  }

  /** Each load of the page needs luck of its own, or its new worlds would repeat earlier ones. */
  seedNextLoad() {
    return this.context.addInitScript(`Math.random = (${generator})(${1000 * this.seed + this.#loads++})`);
  }

  async sitDown(hash) {
    await this.seedNextLoad();
    const [first] = this.context.pages();
    this.page = await secondTab(first, FRESH + hash);
    await first.close();
  }

  below(count) {
    return Math.floor(this.random() * count);
  }

  oneOf(list) {
    return list[this.below(list.length)];
  }

  /** Scrolls to one of these controls, in the dialog if one is open, and gives it with its name. */
  async find(selector, wanted = "") {
    const handle = await this.page.evaluateHandle(
      ([selector, wanted, leftAlone, luck]) => {
        const nameOf = (one) => (one.ariaLabel ?? (one.labels?.[0] ?? one).textContent).trim().slice(0, 60);
        const all = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].filter(
          (one) =>
            one.checkVisibility() &&
            !one.matches(":disabled, [inert]") &&
            nameOf(one).match(wanted) &&
            !nameOf(one).match(leftAlone),
        );
        const found = all[Math.floor(luck * all.length)];
        found?.scrollIntoView({ block: "center" });
        window.found = found && { name: nameOf(found), type: found.type, id: found.id, max: Number(found.max) };
        return found;
      },
      [selector, wanted, LEFT_ALONE, this.random()],
    );
    const element = handle.asElement();
    return element && { element, ...(await this.page.evaluate(() => window.found)) };
  }

  async click(selector = CLICKED, wanted) {
    const { element, name, type, id, max } = (await this.find(selector, wanted)) ?? {};
    if (!element) {
      return undefined;
    }
    if (type === "select-one") {
      const options = await element.evaluate(({ options }) => options.length);
      await (options > 0 && element.selectOption({ index: this.below(options) }));
    } else if (type === "range") {
      await (id === "time-slider"
        ? element.fill(String(this.below(max + 1)))
        : element.press(this.oneOf(["ArrowLeft", "ArrowRight"])));
    } else {
      if (name === "Run") {
        await this.page.locator("#runs").fill("2");
        await this.page.locator("#turns").fill("60");
      }
      const { x, y, width, height } = await element.boundingBox();
      await this.page.mouse.click(x + width / 2, y + height / 2);
      this.#isDoubling = this.random() < 0.25;
    }
    return `works “${name}”`;
  }

  /** The second click comes once the page has changed beneath it, which is the worst case. */
  async clickAgain() {
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
    return "makes that a double click";
  }

  async type() {
    const { element, name, type } = (await this.find(TYPED_IN)) ?? {};
    if (!element) {
      return undefined;
    }
    const word = `word${this.diary.length}`;
    const isNumber = type === "number" || /exactly|Values/.test(name);
    const typed = isNumber
      ? this.oneOf(["0", "2", "7", "30", "", "-1", ...(type === "number" ? [] : ["5%", "none", "<b>"])])
      : (await element.inputValue()) + this.oneOf(type === "textarea" ? [`\n# ${word}`, ` ${word}`] : [` ${word}`]);
    await element.fill(typed);
    await element.evaluate((box) => box.blur());
    return `types ${JSON.stringify(typed.slice(-20))} in “${name}”`;
  }

  async paint() {
    if (!(await this.click("#brushes input"))) {
      return undefined;
    }
    this.#isDoubling = false;
    const { x, y, width, height } = await this.page.locator("#grid").boundingBox();
    await this.page.mouse.move(x + this.random() * width, y + this.random() * height);
    await this.page.mouse.down();
    await this.page.mouse.move(x + this.random() * width, y + this.random() * height, { steps: 3 });
    await this.page.mouse.up();
    return "paints";
  }

  /** She plays as far as a lesson asks, or else for exactly three turns. */
  async play() {
    const speed = this.page.locator("body:not(:has(dialog[open])) [aria-label=Speed]");
    if ((await speed.count()) === 0) {
      return undefined;
    }
    const hasEnd = (await this.page.getByText(/To check your answer, first .*play to turn/).count()) > 0;
    await speed.selectOption(hasEnd ? "Top speed" : "Steady");
    await this.page.evaluate((hasEnd) => {
      const turn = () => parseInt(document.querySelector("#turn b").textContent.replaceAll(",", ""));
      const last = hasEnd ? Infinity : turn() + 3;
      window.pauser?.disconnect();
      window.pauser = new MutationObserver(() => {
        if (turn() >= last) {
          window.pauser.disconnect();
          document.querySelector("[aria-label=Pause]")?.click();
        }
      });
      window.pauser.observe(document.getElementById("turn"), { subtree: true, characterData: true, childList: true });
      document.querySelector("[aria-label=Play]").click();
    }, hasEnd);
    await still(this.page);
    await this.page.evaluate(() => window.pauser.disconnect());
    return "plays";
  }

  async travel(way) {
    const browser = await this.context.newCDPSession(this.page);
    const { currentIndex, entries } = await browser.send("Page.getNavigationHistory");
    await browser.detach();
    if (!entries[currentIndex + way]?.url.startsWith("file:")) {
      return undefined;
    }
    await this.page.evaluate(() => {
      window.isLeaving = true;
      addEventListener("popstate", () => (window.isLeaving = false), { once: true });
    });
    await this.seedNextLoad();
    await (way < 0 ? this.page.goBack() : this.page.goForward());
    await this.page.waitForFunction(() => !window.isLeaving);
    return way < 0 ? "goes Back" : "goes Forward";
  }

  async changeTab() {
    const [tabs, choice] = [this.context.pages(), this.below(4)];
    const others = tabs.filter((tab) => tab !== this.page);
    if (others.length === 0 || (choice === 0 && tabs.length < MOST_TABS)) {
      const address = this.oneOf([FRESH, this.page.url()]);
      await this.seedNextLoad();
      this.page = await secondTab(this.page, address);
      return `opens a tab at ${new URL(address).hash.slice(0, 40) || "the bare address"}`;
    }
    await (choice === 1 && this.page.close());
    this.page = this.oneOf(others);
    await this.page.bringToFront();
    return `${choice === 1 ? "closes her tab, and " : ""}goes to tab ${tabs.indexOf(this.page) + 1}`;
  }

  /** Clicks alone would seldom get as far as a draft or a result. */
  planJob() {
    const job = this.oneOf([
      ["Act", "(Cull|Release) now", "One turn on", "(Cull|Release) now", "Undo.*|Start again"],
      ["Act", "(Cull|Release) now"],
      ["Experiment", "Run"],
      ["Model", "Edit as text", "", "Play this model|Show the world in play|Close"],
      ["Model", "Make a lesson of this world", "", "", "Close"],
    ]);
    this.#plan = ["Close", "Free play", ...job].map(
      (name) => () => (name ? this.click("button", `^(${name})$`) : this.type()),
    );
  }

  /** Does one thing, and waits for the page to finish with it. */
  async act() {
    const ways = [
      [6, () => this.click()],
      [9, () => this.click(`:is(#side, dialog) :is(${CLICKED}):not([role=tab])`)],
      [4, () => this.click("[role=tab], #steps button")],
      [2, () => this.click("header button")],
      [2, () => this.click("#transport button")],
      [3, () => this.click(".dialog-top button, .dialog-foot button, dialog .main")],
      [6, () => this.type()],
      [4, () => this.planJob()],
      [2, () => this.click(".work .card")],
      [3, () => this.paint()],
      [2, () => this.play()],
      [2, async () => (await this.seedNextLoad(), await this.page.reload(), "reloads")],
      [2, () => this.travel(-1)],
      [1, () => this.travel(1)],
      [2, () => this.changeTab()],
    ].flatMap(([weight, way]) => Array(weight).fill(way));
    let deed = this.#isDoubling ? await this.clickAgain() : undefined;
    this.#isDoubling = false;
    while (!deed) {
      deed = await (this.#plan.shift() ?? this.oneOf(ways))();
    }
    this.diary.push(deed);
    await still(this.page);
    return deed;
  }
}
