// A link opens the world that it names, or says why it cannot.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { FRESH, PATIENCE, button, inTab, still } from "./browser.js";
import { browser, copyLink, follow, job, lastRow, pressAll, row, setExactly, spray } from "./pupil.js";

/** Visits the page on a site of our own, which sends these headers with it. */
async function onSite(headers, visit) {
  const site = createServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(readFileSync(new URL(FRESH))),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(PATIENCE);
  try {
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${site.address().port}/play.html#seed=1`);
    await visit(page);
  } finally {
    await context.close();
    site.close();
  }
}

job("a bad first link gets a clear message, and the usual world", "#preset=wolves", async (page) => {
  await page.getByRole("alert").getByText("the preset must be one of garden").waitFor();
  assert.equal(await row(page), "0,100,5");
});

job("a later bad link gets a clear message, and leaves her world alone", "#seed=3&turn=10", async (page) => {
  const before = await row(page);
  for (const [hash, message] of [
    ["#turn=soon", "its turn must be a whole number"],
    ["#size=20000x20000", "too large for this page"],
    ["#ladybird.bread=4", "did you mean breed?"],
    ["#event=5 kull all 3", "did you mean cull?"],
    ["#world=AAAA", "it is not a saved world"],
    ["#<b>bold</b>=1", "'<b>bold</b>' is not a setting"],
    ["#lesson=wolves", "there is no lesson called “wolves”"],
    ["#lesson=cycles&size=9x9", "leave out “size”"],
    ["#lesson-file=H4sIAAAA", "its lesson is cut or damaged"],
  ]) {
    await follow(page, hash);
    await page.getByRole("alert").getByText(message).waitFor();
    assert.equal(await row(page), before, hash);
  }
});

job("a link may have spaces, or ? for #", "?preset=meadow&seed=2&turn=7", async (page) => {
  assert.equal(await row(page), lastRow("--preset meadow --seed 2 --turns 7"));
  await follow(page, "# preset = waves & size=30x30& seed= 5 &turn =9 ");
  assert.equal(await row(page), lastRow("--preset waves --size 30x30 --seed 5 --turns 9"));
});

job(
  "a link that is cut short says so, and never opens another world",
  "#preset=meadow&seed=12345&turn=25",
  async (page) => {
    const plain = new URL(await copyLink(page)).hash;
    await spray(page);
    const [changed, expected] = [new URL(await copyLink(page)).hash, await row(page)];
    for (const hash of [plain, changed]) {
      for (const length of [12, 27, hash.length >> 1, hash.length - 5, hash.length - 1]) {
        await follow(page, hash.slice(0, length));
        assert.match(await page.getByRole("alert").textContent(), /cut short/, hash.slice(0, length));
        assert.equal(await row(page), expected);
      }
    }
  },
);

job("a link has the rules that were set before Play", "#seed=3", async (page) => {
  await setExactly(page, "Ladybirds starve", "7");
  await inTab(browser, await copyLink(page), async (other) => {
    await pressAll(other, "One turn on");
    assert.equal(await other.getByRole("textbox", { name: "Ladybirds starve, exactly" }).inputValue(), "7");
  });
  await page.getByText("It names a file on this computer, so it works only here.").waitFor();
});

test("on a site, a link is copied, with no warning", () =>
  onSite({}, async (page) => {
    await still(page);
    const link = await copyLink(page);
    assert.equal(await page.locator("#panel [role=status]").textContent(), "Copied. ");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  }));

test("a site that forbids the engine gets a message, not a blank page", async () => {
  for (const policy of ["worker-src 'self'", "script-src 'unsafe-inline'"]) {
    await onSite({ "Content-Security-Policy": policy }, async (page) => {
      await page.getByRole("alert").or(button(page, "Play")).waitFor();
      assert.match(await page.locator("body").innerText(), /does not let the page run its engine; download the page/);
    });
  }
});
