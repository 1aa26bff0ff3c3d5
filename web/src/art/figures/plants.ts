// Plants and fungi, for when they are species. Those that lie under the creatures are in grounds.ts.

import { mix } from "../colour";
import { BODY, CREAM, DARK, LEAF, LIGHT, PALE, fill, fine, line, markings, oval, pair, petals, star } from "../drawing";
import type { Figure } from "./figure";

const TRUNK = "#7a5230";

export const PLANTS: Figure[] = [
  {
    names: "tree, oak, beech, birch, bush, shrub, sapling",
    colour: "#3a9648",
    home: "leaf litter",
    parts: [
      fill(TRUNK, "M43 60H57L60 95H40Z"),
      fill(BODY, oval(50, 28, 24, 23) + oval(28, 50, 21) + oval(72, 50, 21) + oval(50, 54, 24, 20)),
      markings(fill(DARK, oval(66, 76, 40, 18, -15)), fill(LIGHT, oval(41, 22, 10, 7, -30), oval(22, 44, 7, 5, -40))),
    ],
  },
  {
    names: "pine, conifer, spruce, fir, tree",
    colour: "#1f6650",
    home: "leaf litter",
    parts: [
      fill(TRUNK, "M43 76H57V96H43Z"),
      fill(BODY, "M50 4L72 34H63L82 58H70L90 82H10L30 58H18L37 34H28Z"),
      markings(fill(DARK, "M50 0H99V90H50Z")),
    ],
  },
  {
    names: "fire, flame, wildfire, burning tree, burning",
    colour: "#ff6a14",
    home: "leaf litter",
    parts: [
      fill(
        BODY,
        "M50 95C14 95 6 62 21 36Q25 48 32 50C30 28 40 14 55 4C54 22 66 28 69 42Q76 36 78 26C98 56 90 95 50 95Z",
      ),
      markings(fill("#ffe14d", "M50 92C28 90 30 70 38 62L43 68Q44 54 53 44C56 60 70 64 69 77Q66 92 50 92Z")),
    ],
  },
  {
    names: "ash, burnt tree, burnt, stump, dead tree",
    colour: "#4f4a48",
    home: "leaf litter",
    parts: [
      fill(BODY, "M38 80L40 38L48 46L54 32L61 44L63 80Z"),
      line(BODY, 6, "M60 60L73 49"),
      fill(LIGHT, "M14 90Q24 72 38 74Q50 66 62 74Q78 72 86 90Z"),
    ],
  },
  {
    names: "daisy, daisies, flower, wildflower",
    colour: "#ffffff",
    home: "meadow",
    isFromAbove: true,
    parts: [
      fill(BODY, petals(9, 27, 18, 8)),
      fill("#f5b80f", oval(50, 50, 15)),
      markings(fine(fill("#ffdd55", oval(46, 46, 7)))),
    ],
  },
  {
    names: "dandelion, weed, ragwort",
    colour: "#fbc110",
    home: "meadow",
    parts: [
      pair(fill(LEAF, "M50 95L30 94L31 88L17 86L21 80L8 75L4 62L21 65L23 71L33 71L35 78L44 79Z")),
      line(LEAF, 6, "M50 60V92"),
      fill(BODY, star(15, 33, 24, 50, 37)),
      markings(fill((body) => mix(body, "#d95f00", 0.4), star(9, 17, 10, 50, 37))),
    ],
  },
  {
    names: "buttercup, primrose, celandine, flower",
    colour: "#ffe433",
    home: "meadow",
    isFromAbove: true,
    parts: [
      fill(BODY, petals(5, 24, 19, 16, 50, 52) + oval(50, 52, 16)),
      markings(fine(fill(PALE, petals(5, 31, 5, 3.5, 50, 52)))),
      fill(DARK, star(10, 15, 9, 50, 52)),
      fill(LEAF, oval(50, 52, 7)),
    ],
  },
  {
    names: "clover, shamrock, trefoil, sorrel",
    colour: "#2f8f55",
    home: "meadow",
    isFromAbove: true,
    parts: [
      line(DARK, 5, "M50 50Q48 78 56 93"),
      fill(BODY, petals(3, 23, 21, 19, 50, 50)),
      markings(line(PALE, 3.5, "M40 30L50 22L60 30M28 52L26 64L38 69M72 52L74 64L62 69")),
    ],
  },
  {
    names: "plantain, ribwort, dock",
    colour: "#5c8a2e",
    home: "meadow",
    parts: [
      line(DARK, 3.5, "M50 88V30"),
      fill("#5e4028", oval(50, 21, 8, 17)),
      pair(fill(BODY, "M50 92C20 92 6 70 7 42C32 46 48 62 50 92Z"), fine(line(LIGHT, 2.5, "M46 87L17 53"))),
      fine(fill(CREAM, oval(40, 25, 2.5), oval(60, 25, 2.5), oval(50, 28, 2.5))),
    ],
  },
  {
    names: "bluebell, harebell, violet, foxglove",
    colour: "#5560d0",
    home: "leaf litter",
    parts: [
      line(LEAF, 6, "M26 94C18 50 26 8 60 12"),
      fill(LEAF, "M27 94Q34 72 54 76Q46 92 27 94Z"),
      fill(BODY, "M62 12C84 12 82 42 94 56L79 54L70 66L58 57L42 62C48 44 38 16 62 12Z"),
      markings(line(LIGHT, 4, "M55 24Q52 34 54 46")),
    ],
  },
  {
    names: "thistle, knapweed, heather, weed",
    colour: "#a548b0",
    home: "meadow",
    parts: [
      line(LEAF, 6, "M50 60V94"),
      pair(fill(LEAF, "M50 92L26 92L30 85L12 80L20 74L12 62L32 70L36 66Z")),
      fill(BODY, "M40 42L20 18L35 22L36 7L46 17L50 4L54 17L64 7L65 22L80 18L60 42Z"),
      fill(LEAF, oval(50, 51, 17, 15)),
    ],
  },
  {
    names: "grass, reed, rush, sedge, marram, wheat",
    colour: "#4f9a34",
    home: "soil",
    parts: [
      pair(fill(DARK, "M36 92Q28 60 5 44Q38 48 52 92Z")),
      pair(fill(BODY, "M40 92Q38 48 22 16Q52 42 56 92Z")),
      fill(LIGHT, "M43 92Q42 44 52 5Q60 50 57 92Z"),
    ],
  },
  {
    names: "plant, seedling, herb, nettle, ivy, mercury, producer",
    colour: "#3f9a48",
    home: "soil",
    parts: [
      line(DARK, 6, "M48 93Q46 66 54 48"),
      fill(BODY, "M47 68C16 74 4 52 6 32C32 30 48 42 47 68Z", "M52 52C46 20 68 6 93 9C96 38 80 56 52 52Z"),
      fine(line(LIGHT, 2.5, "M44 65L18 43M56 48L81 21")),
    ],
  },
  {
    names: "seaweed, wrack, bladderwrack, kelp, alga, algae, pondweed",
    colour: "#6f6f22",
    home: "shore",
    parts: [
      line(BODY, 13, "M50 90C52 70 34 62 28 48L14 34M28 48Q34 32 28 16M50 80C52 62 66 56 68 42L60 12M68 44L86 28"),
      fill(PALE, oval(28, 47, 4.5), oval(68, 42, 4.5), oval(50, 74, 4)),
    ],
  },
  {
    names: "moss, lichen, liverwort",
    colour: "#6fa02a",
    home: "leaf litter",
    parts: [
      line("#8a4a24", 3, "M32 56Q28 40 33 30M52 50Q50 30 56 20M70 56Q70 44 76 36"),
      fill("#b5652a", oval(35, 28, 6, 4, -30), oval(58, 18, 6, 4, -30), oval(78, 34, 6, 4, -30)),
      fill(BODY, "M8 86C0 68 14 56 24 60C28 44 46 44 52 50C62 42 78 50 78 60C92 58 100 74 92 86Z"),
      markings(fill(DARK, oval(50, 92, 50, 13)), fine(fill(LIGHT, oval(24, 69, 3), oval(41, 59, 3), oval(63, 62, 3)))),
    ],
  },
  {
    names: "fern, bracken",
    colour: "#2a7a48",
    home: "leaf litter",
    isFromAbove: true,
    parts: [
      line(DARK, 4.5, "M50 95V20"),
      pair(
        fill(
          BODY,
          oval(30, 70, 21, 6.5, 14),
          oval(33, 52, 18, 6, 22),
          oval(37, 36, 14, 5.5, 30),
          oval(42, 23, 10, 4.5, 42),
        ),
      ),
      fill(BODY, oval(50, 14, 4.5, 10)),
    ],
  },
  {
    names: "mushroom, fungus, fungi, toadstool, decomposer",
    colour: "#cf3a28",
    home: "leaf litter",
    parts: [
      fill(CREAM, "M40 52H60L65 90Q50 96 35 90Z"),
      fill(BODY, "M7 54C8 -4 92 -4 93 54Q50 66 7 54Z"),
      markings(fill(CREAM, oval(30, 38, 7), oval(54, 24, 6), oval(70, 44, 7))),
    ],
  },
];
