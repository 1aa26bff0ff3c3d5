// A teacher writes a lesson in forms and shares it, and a pupil hands in her work.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse } from "smol-toml";
import { FRESH, button, download, folder, inTab, launch, press, rowAt, still, tab } from "./browser.js";

const LESSONS = new URL("../lessons/", import.meta.url);
const ODD = `</script><img src=x onerror="window.ran=1">'"&amp; =41 \\u0041 שלום 🐞`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const box = (place, label) => place.getByLabel(label, { exact: true });
const group = (place, name) => place.getByRole("group", { name, exact: true });
const problem = (page) => page.locator(".problem span").textContent();
const table = (page) => page.locator("#counts").getAttribute("data-row");

async function fill(place, values) {
  for (const [label, value] of Object.entries(values)) {
    await box(place, label).fill(value);
  }
}

/** Presses a button that ends a dialog. */
async function leave(page, name) {
  await press(page, name);
  await page.locator("dialog").waitFor({ state: "detached" });
  await still(page);
}

/** Opens a file from My work, and waits until it has opened or been refused. */
async function open(page, name, bytes) {
  await press(page, "My work");
  await page.locator("dialog [type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });
  await page.waitForFunction(() => !document.querySelector("dialog [type=file]")?.value);
  await still(page);
}

async function add(place, list, label) {
  await box(place, `To add to “${list}”`).selectOption({ label });
  await press(group(place, list), "Add");
}

async function playTo(page, turn) {
  await box(page, "Speed").selectOption({ index: 3 });
  await press(page, "Play");
  return rowAt(page, turn);
}

async function changeLesson(page) {
  await press(page, "Lessons");
  await page.getByRole("button", { name: /^Change or share/ }).click();
}

async function linkOf(page) {
  await press(page, "Copy a link");
  return box(page, "The link").inputValue();
}

async function lessonFile(page) {
  return parse((await download(page, "Download")).bytes.toString());
}

/** Opens a handed-in file as a teacher would, and checks that it runs and fetches nothing. */
async function inReport(bytes, job) {
  const [path, page, requests] = [folder().path("work.html"), await browser.newPage(), []];
  writeFileSync(path, bytes);
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  assert.equal(await page.locator("script, img, a, button, canvas").count(), 0);
  assert.match(await page.locator("meta[http-equiv]").getAttribute("content"), /^default-src 'none'/);
  assert.deepEqual(requests, [page.url()]);
  await job(page).finally(() => page.close());
}

async function writeFrogLesson(page) {
  await tab(page, "Model");
  await press(page, "Add a species");
  await fill(page, { Name: "frog", "How many": "7" });
  await box(group(page, "It eats"), "Greenflies").check();
  await leave(page, "Add it");
  await press(page, "Add a habitat");
  await fill(page, { Name: "Pond", "Cover, in %": "20" });
  await box(group(page, "Closed to"), "Ladybirds").check();
  await leave(page, "Add it");

  await press(page, "Make a lesson of this world");
  await box(page, "The lesson’s title").fill("Pond life");
  await press(page, "Add a step");
  const [first, second] = [group(page, "Step 1"), group(page, "Step 2")];
  await fill(first, { Title: "Frogs", Text: "Release some.", Question: "What happened?" });
  await first.locator("summary").click();
  await box(first, "Play until turn (0 for no Play)").fill("6");
  await box(first, "Pupils pin a graph").check();
  await add(first, "Settings that pupils can change", "Frogs count");
  await add(first, "Buttons", "Release frogs");
  await box(first, "Release frogs: number").fill("3");
  await box(group(first, "Brushes"), "Pond").check();
  await fill(second, { Title: "Sprays", Question: "Which is best?", Choices: "Weak\n\nStrong\n" });
  await second.locator("summary").click();
  await box(second, "Start the world afresh").check();
  await box(second, "An experiment").check();
  await box(second, "It changes").selectOption({ label: "Spray every species" });
  await fill(second, { "At turn": "2", "Runs of each": "2", "Last turn": "8" });
  await box(second, "An experiment").uncheck();
  await box(second, "An experiment").check();
  assert.equal(await box(second, "Last turn").inputValue(), "8");
}

test("a lesson from the forms is shared, done, handed in and opened again", async () => {
  let link, file, work, row, rows;
  await inTab(browser, `${FRESH}#preset=garden`, async (page) => {
    await writeFrogLesson(page);
    [link, file] = [await linkOf(page), await download(page, "Download")];
  });
  assert.equal(file.name, "Pond life.toml");
  assert.deepEqual([...parse(file.bytes.toString()).steps[1].choices], ["Weak", "Strong"]);

  await inTab(browser, link.replace(/&end$/, "&seed=5&end"), async (page) => {
    assert.equal(await table(page), "0,100,4,7");
    await box(page, "Frogs count, exactly").fill("9");
    await page.keyboard.press("Enter");
    await page.locator('#counts[data-row="0,100,4,9"]').waitFor();
    await still(page);
    await press(page, "One turn on");
    await rowAt(page, 1);
    await press(page, "Release frogs");
    await still(page);
    await page.getByRole("radio", { name: "Pond" }).check();
    await page.locator("#grid").click();
    await still(page);
    row = await playTo(page, 6);
    await box(page, "What happened?").fill("They ate.\nThen they bred.");
    await press(page, "Pin the graph to my answer");
    await press(page, "Hand in");
    await press(page, "Download my work");
    assert.match(await problem(page), /^Type your name first/);
    await page.getByRole("button", { name: "2. Sprays no answer · experiment not run" }).click();
    await page.getByRole("radio", { name: "Strong" }).check();
    await press(page, "Run the experiment");
    await page.locator("table.figures").waitFor();
    rows = await page.locator("table.figures").textContent();
    await press(page, "Finish");
    await page.getByText("You have done every step.").waitFor();
    await box(page, "Your name").fill("Pupil 7");
    work = await download(page, "Download my work");
  });
  assert.equal(work.name, "Pond life - Pupil 7.html");

  const copies = [work.bytes];
  await inReport(work.bytes, async (page) => {
    assert.deepEqual(await page.locator(".answer").allInnerTexts(), ["They ate.\nThen they bred.", "Strong"]);
    assert.match(await page.locator("header").innerText(), /Pupil 7[^]*2 of 2 · Seed 5$/);
    assert.match(
      await page.locator(".changes").innerText(),
      /“Frogs count” was 9, instead of 7\nTurn 1: Release frogs/,
    );
    assert.equal(await page.locator("svg[role=img]").count(), 2);
    assert.equal(await page.locator("table.figures").textContent(), rows);
    // These are the two ways in which Chromium's "Save page as" writes it again.
    const session = await page.context().newCDPSession(page);
    copies.push(await page.content(), (await session.send("Page.captureSnapshot")).data);
  });

  await inTab(browser, FRESH, async (page) => {
    await open(page, file.name, file.bytes);
    await box(page, "What happened?").fill("The teacher’s own answer");
    for (const copy of copies) {
      await open(page, "work", copy);
      assert.equal(await page.locator("table.figures").textContent(), rows);
      await page.getByRole("button", { name: /^Step 1:/ }).click();
      assert.equal(await rowAt(page, 6), row);
      assert.equal(await box(page, "What happened?").inputValue(), "They ate.\nThen they bred.");
    }
    await press(page, "My work");
    assert.equal(await page.getByRole("button", { name: /^Pond life/ }).count(), copies.length + 1);
  });
});

test("text that looks like HTML stays text in a link, a lesson and a handed-in file", async () => {
  const name = "<img src=x>שלום";
  let link, work;
  await inTab(browser, `${FRESH}#preset=garden`, async (page) => {
    await tab(page, "Model");
    await press(page, "Add a species");
    await box(page, "Name").fill(name);
    await press(page, "Add it");
    assert.equal(await problem(page), "“Name” cannot hold , ; = or +.");
    await box(page, "Name").fill("<b>שלום</b>");
    await leave(page, "Add it");
    await press(page, "Make a lesson of this world");
    await fill(page, { "The lesson’s title": ODD, Title: ODD, Text: ODD, Question: ODD, Finding: ODD });
    await page.locator("summary").click();
    await box(page, "Pupils pin a graph").check();
    link = await linkOf(page);
  });
  await inTab(browser, link, async (page) => {
    await page.getByPlaceholder("Your answer").fill(ODD);
    await press(page, "Check my answer");
    await press(page, "Pin the graph to my answer");
    for (const place of ["h1", "#step-text p", ".question span", ".finding"]) {
      assert.equal(await page.locator(place).textContent(), ODD);
    }
    await press(page, "Hand in");
    await box(page, "Your name").fill(ODD.slice(0, 50));
    work = await download(page, "Download my work");
    assert.equal(await page.locator("img").count(), 0);
  });
  assert.doesNotMatch(work.name, /[<>/\\"]/);
  await inReport(work.bytes, async (page) => {
    assert.deepEqual(await page.locator("h1, h2 bdi, .question, .answer").allTextContents(), Array(4).fill(ODD));
    assert.equal(await page.locator(".pupil").textContent(), ODD.slice(0, 50).trim());
    assert.match(await page.locator("svg[role=img]").textContent(), /<b>שלום<\/b>/);
  });
  await inTab(browser, FRESH, async (page) => {
    await open(page, work.name, work.bytes);
    assert.equal(await page.getByPlaceholder("Your answer").inputValue(), ODD);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("every built-in lesson passes the check, and a change keeps all its other keys", async () => {
  await inTab(browser, FRESH, async (page) => {
    for (const name of readdirSync(LESSONS)) {
      const text = readFileSync(new URL(name, LESSONS), "utf8");
      await open(page, name, text);
      await changeLesson(page);
      assert.equal(await linkOf(page), `${FRESH}#lesson=${name.replace(".toml", "")}`);
      await box(page, "The lesson’s title").fill("Mine");
      assert.deepEqual({ ...(await lessonFile(page)) }, { ...parse(text), title: "Mine" });
      await leave(page, "Close");
    }
  });
});

test("a mistake names its step, and neither a removed step nor a reload loses anything", async () => {
  await inTab(browser, `${FRESH}#preset=garden`, async (page) => {
    await writeFrogLesson(page);
    await box(page, "World").selectOption("meadow");
    await still(page);
    await press(page, "Try it");
    assert.match(await problem(page), /^In step 1 \(“Frogs”\), the world has no setting called “frog.count”/);
    await press(page, "Remove frog.count");
    await press(page, "Try it");
    assert.match(await problem(page), /^In step 1 .* no brush called “Pond”/);
    await box(group(page, "Brushes"), "Pond").click();
    await press(page, "Try it");
    assert.match(await problem(page), /^In step 1 .* the button “Release frogs” does not work: 'Frog' is not in/);
    await press(page, "Dismiss");

    const titles = () => box(page, "Title").evaluateAll((boxes) => boxes.map(({ value }) => value));
    await press(page, "Remove step 1");
    assert.deepEqual(await titles(), ["Sprays"]);
    await press(page, "Put it back");
    await press(page, "Move step 1 down");
    assert.deepEqual(await titles(), ["Sprays", "Frogs"]);
    await press(page, "Remove step 2");
    await box(page, "It measures").selectOption("Rabbit");
    await box(page, "Last turn").fill("1");
    await press(page, "Try it");
    assert.match(await problem(page), /^In step 1 \(“Sprays”\), the experiment cannot run: .* past turn 2/);

    await page.reload();
    for (const [name, wanted] of [
      [/^Pond life \d/, ["Sprays"]],
      [/^Pond life, before step 2 was removed/, ["Sprays", "Frogs"]],
      [/^Pond life, with its earlier world/, ["Frogs", "Sprays"]],
    ]) {
      await press(page, "My work");
      await page.getByRole("button", { name }).click();
      await box(page, "World").waitFor();
      assert.deepEqual(await titles(), wanted);
      await leave(page, "Close");
    }
  });
});

test("a lesson takes the rules and the painting of free play, which can also be handed in", async () => {
  await inTab(browser, `${FRESH}#lesson=pest-control`, async (page) => {
    await changeLesson(page);
    await box(page, "Every pupil gets the same start").check();
    await leave(page, "Change it in free play");
    await box(page, "Ladybirds starve, exactly").fill("9");
    await page.keyboard.press("Enter");
    await still(page);
    for (const [brush, x] of [
      ["Rock", 30],
      ["Erase", 90],
      ["Ladybird", 90],
    ]) {
      await page.getByRole("radio", { name: brush }).check();
      await page.locator("#grid").click({ position: { x, y: 30 } });
      await still(page);
    }
    const row = await table(page);
    await tab(page, "Save");
    await press(page, "Hand in this world");
    await box(page, "Your name").fill("Pupil 7");
    const work = await download(page, "Download my work");
    await leave(page, "Close");
    await press(page, "Use this world in my lesson");
    const { world } = await lessonFile(page);
    const model = parse(world.model);
    assert.match(work.bytes.toString(), new RegExp(`Seed ${world.seed}<`));
    assert.deepEqual([model.species[1].starve, model.map.match(/#/g).length], [9, 1]);
    await leave(page, "Try it");
    assert.equal(await table(page), row);
    await open(page, work.name, work.bytes);
    assert.deepEqual([await table(page), await button(page, "Hand in").count()], [row, 0]);
    await inReport(work.bytes, async (report) => {
      assert.match(await report.locator(".changes").innerText(), /“Ladybirds starve” was 9.*\nTurn 0: Paint/);
    });
  });
});

test("removing a species takes away the rules that need it, and a drawn land gets a brush", async () => {
  await inTab(browser, `${FRESH}#preset=meadow`, async (page) => {
    await tab(page, "Model");
    await press(page, "Remove Rabbits");
    await button(page, "Remove Rabbits").waitFor({ state: "detached" });
    await press(page, "Edit as text");
    const { species } = parse(await box(page, "The model’s text").inputValue());
    assert.deepEqual(
      species.map(({ name, eats, catch_chance, lifespan }) => [name, eats, catch_chance, lifespan]),
      [["Fox", undefined, undefined, 120]],
    );
  });
  await inTab(browser, `${FRESH}#preset=fishery&seed=1`, async (page) => {
    const row = await table(page);
    await tab(page, "Model");
    await press(page, "Add a habitat");
    await page.getByText("starts with no cells").waitFor();
    await box(page, "Name").fill("Pond");
    await leave(page, "Add it");
    assert.deepEqual([await table(page), await page.getByRole("radio", { name: "Pond" }).count()], [row, 1]);
  });
});

test("a model's mistake is selected, and no unplayed text is lost", async () => {
  const [typed, bad] = ['title = "Typed"\n\n[[species]]\nnme = "Ant"\n', 'title = "From a file"\nsize = 3\n'];
  await inTab(browser, `${FRESH}#preset=garden`, async (page) => {
    const text = box(page, "The model’s text");
    await tab(page, "Model");
    await press(page, "Edit as text");
    await text.fill(typed);
    await press(page, "Play this model");
    assert.match(await page.locator(".mistake").textContent(), /^Line 4: .*did you mean name/);
    assert.equal(
      await text.evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd)),
      'nme = "Ant"',
    );
    await press(page, "Show the world in play");
    await still(page);
    assert.match(await text.inputValue(), /^# The classic game/);
    await leave(page, "Close");
    await open(page, "bad.toml", bad);
    assert.equal(await text.inputValue(), bad);
    await page.reload();
    for (const [name, wanted] of [
      [/^Typed/, typed],
      [/^From a file/, bad],
      [/^Typed/, typed],
    ]) {
      await press(page, "My work");
      await page.getByRole("button", { name }).click();
      assert.equal(await text.inputValue(), wanted);
      await leave(page, "Close");
    }
  });
});

test("a file opens by what is in it, or is refused with the reason", async () => {
  const model = 'title = "Fourmis é"\r\n[[species]]\r\nname = "Ant"\r\ncount = 5\r\n';
  const lesson = 'title = "Leçon"\r\n[world]\r\npreset = "garden"\r\n[[steps]]\r\ntitle = "One"\r\n';
  const report = (json) => `<!doctype html><main data-greenfly-work='${json}'></main>`;
  await inTab(browser, FRESH, async (page) => {
    for (const encoding of ["utf8", "utf16le"]) {
      for (const [text, title] of [
        [model, "Fourmis é"],
        [lesson, "Leçon"],
      ]) {
        await open(page, "model.toml.txt", Buffer.from(`\ufeff${text}`, encoding));
        assert.equal(await page.locator("h1").textContent(), title);
      }
    }
    for (const [name, bytes, reason] of [
      ["picture.toml", readFileSync(new URL("../../docs/game.png", import.meta.url)), /is not a lesson, a model/],
      ["table.csv", "turn,ants\n0,5\n", /is not a lesson, a model/],
      ["huge.toml", model + "#\n".repeat(3e6), /at most 4 MiB/],
      ["lesson.toml", lesson.replace('title = "One"', "until = 5"), /in step 1, title is missing/],
      ["other.html", "<!doctype html><p>Hello", /holds no work/],
      ["work.html", report('{"format":1,"item":{"kind":"homework"}}'), /is damaged/],
      ["work.html", report('{"format":2,"item":0}'), /newer version/],
    ]) {
      await open(page, name, bytes);
      assert.match(await problem(page), reason);
      await press(page, "Dismiss");
      await leave(page, "Close");
    }
    assert.equal(await page.locator("h1").textContent(), "Leçon");
  });
});
