// The looks of every preset, and of models with awkward names and colours.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "smol-toml";
import { runnerImport } from "vite";

async function art(name) {
  const path = join(import.meta.dirname, "../src/art", name);
  return (await runnerImport(path, { configFile: false, logLevel: "error" })).module;
}

const { FIGURE_NAMES, looksOf } = await art("looks.ts");
const { contrast, difference } = await art("colour.ts");
const { dotColours } = await art("dots.ts");

function looksOfModel({ species, plants, habitats = [] }, isColourChosen = false) {
  const described = ({ name, colour = "#1e84dc", trait, trait_colour }) => {
    return { name, colour, isColourChosen, inherits: trait ? { name: trait, colour: trait_colour } : null };
  };
  const series = [...species, ...(plants ? [plants] : [])].map(described);
  return looksOf({ series, species: species.length, habitats: habitats.map(described) });
}

/** The name of each species' figure, which is empty for a plain shape. */
function figuresFor(...names) {
  const { creatures } = looksOfModel({ species: names.map((name) => ({ name })) });
  assert.equal(new Set(creatures.map(({ figure }) => figure)).size, names.length, "Two species share a figure.");
  return creatures.map(({ figure }) => figure.names.split(",")[0]);
}

function assertApart(colours, gap, tint) {
  for (const [index, colour] of colours.entries()) {
    for (const other of colours.slice(index + 1)) {
      assert.ok(difference(colour, other, tint) >= gap, `${colour} is too like ${other}.`);
    }
  }
}

function assertClearLines({ lineColours }, gap) {
  lineColours.forEach((colour) => assert.ok(contrast(colour, "#ffffff") >= 3, `${colour} is too pale.`));
  assertApart(lineColours, gap);
}

const PRESETS = join(import.meta.dirname, "../../src/model/presets");

for (const file of readdirSync(PRESETS)) {
  test(`${file} has a figure for each species, and lines and dots that all readers can tell apart`, () => {
    const model = parse(readFileSync(join(PRESETS, file), "utf8"));
    assert.ok(!figuresFor(...model.species.map(({ name }) => name)).includes(""));
    const looks = looksOfModel(model);
    assertClearLines(looks, 0.1);
    const dotOf = dotColours(looks);
    const occupants = [0, ...model.species.flatMap((species, index) => (species.trait ? [] : [2 + index]))];
    for (const habitat of looks.grounds.keys()) {
      for (const plant of model.plants ? [0, 16] : [0]) {
        const dots = occupants.map((occupant) => dotOf(32 * habitat + plant + occupant, 0));
        assertApart(dots, 0.1, 0);
      }
    }
  });
}

test("the colour sums agree with known values", () => {
  assert.equal(contrast("#000000", "#ffffff").toFixed(2), "21.00");
  assert.equal(contrast("#767676", "#ffffff").toFixed(2), "4.54");
  assert.equal(difference("#000000", "#ffffff").toFixed(2), "1.00");
  assert.ok(difference("#d55e00", "#6f9400") < 0.05, "Red and green should look alike to some readers.");
});

test("a figure is chosen by the words of a name", () => {
  FIGURE_NAMES.forEach((name) => assert.deepEqual(figuresFor(name), [name.toLowerCase()]));
  assert.deepEqual(figuresFor("Tree frog", "FOXES", "Snowshoe_hare", "Ash tree"), ["frog", "fox", "hare", "tree"]);
  assert.deepEqual(figuresFor("Resistant", "Greenfly"), ["resistant greenfly", "greenfly"]);
  assert.deepEqual(figuresFor("Bacteria", "Resistant"), ["bacterium", "resistant bacterium"]);
  assert.deepEqual(figuresFor("Seal", "Sea lion"), ["seal", ""]);
  assert.deepEqual(figuresFor(..."abcde", "兔", "constructor", "42"), Array(8).fill(""));
});

test("eight species of one colour, on ground of that colour, keep it and can still be seen", () => {
  for (const colour of ["#151515", "#ffffff", "#7fb069"]) {
    const species = ["Rabbit", "Moth", ..."abcdef"].map((name) => ({ name, colour }));
    const looks = looksOfModel({ species, habitats: [{ name: "Sea", colour }] }, true);
    assert.equal(looks.grounds[0].bare.colour, colour);
    assertClearLines(looks, 0.05);
    const dotOf = dotColours(looks);
    for (const index of species.keys()) {
      assert.equal(looks.levelColour(index, 0), colour);
      assertApart([dotOf(2 + index, 0), colour], 0.1, 0);
    }
  }
});

test("each end of the moths' range matches its own bark, and not the other", () => {
  const looks = looksOfModel(parse(readFileSync(join(PRESETS, "camouflage.toml"), "utf8")));
  const [pale, sooty] = looks.grounds.map(({ bare }) => bare.colour);
  const [lightest, darkest] = [0, 15].map((level) => looks.levelColour(0, level));
  assert.ok(contrast(lightest, pale) < 1.5 && contrast(darkest, sooty) < 1.5);
  assert.ok(contrast(lightest, sooty) > 7 && contrast(darkest, pale) > 7);
});

test("habitats of one kind differ in colour and in texture", () => {
  const habitats = [..."abcdefgh"].map((letter) => ({ name: `Meadow ${letter}` }));
  const grounds = looksOfModel({ species: [], habitats }).grounds.map(({ bare }) => bare);
  assert.equal(new Set(grounds.map(({ texture }) => texture)).size, 8);
  const colours = grounds.map(({ colour }) => colour);
  assertApart(colours, 0.04);
});

test("the looks are made again only when something that shows has changed", () => {
  const rabbit = { name: "Rabbit", colour: "#102030", isColourChosen: true, inherits: null, sentences: [] };
  const looksWith = (change) => looksOf({ series: [{ ...rabbit, ...change }], species: 1, habitats: [] });
  assert.equal(looksWith({ sentences: ["It breeds every 3 turns."] }), looksWith({}));
  const withTrait = (colour) => looksWith({ inherits: { name: "Speed", colour } }).levelColour(0, 15);
  assert.deepEqual(["#ff0000", "#0000ff"].map(withTrait), ["#ff0000", "#0000ff"]);
});
