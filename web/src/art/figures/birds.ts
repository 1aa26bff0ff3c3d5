// Birds, amphibians and reptiles.

import {
  BODY,
  CREAM,
  DARK,
  DARKEST,
  LIGHT,
  PALE,
  eye,
  fill,
  fine,
  line,
  markings,
  oval,
  pair,
  wideEye,
} from "../drawing";
import type { Figure } from "./figure";

export const BIRDS_AND_REPTILES: Figure[] = [
  {
    names: "bird, tit, robin, finch, sparrow, thrush, blackbird, songbird, warbler",
    colour: "#2f7fd0",
    home: "meadow",
    parts: [
      line("#8a6038", 4, "M46 78V92H53M59 78V92H66"),
      fill("#f0a020", "M82 27L98 35L82 42Z"),
      fill(DARK, "M30 66L3 44L9 34L38 50Z"),
      fill(BODY, "M20 48Q38 48 46 32C52 10 86 12 86 38C90 64 74 82 52 82C34 82 22 68 20 48Z"),
      markings(fill("#fad23c", oval(72, 72, 28, 24)), fill("#ffffff", oval(73, 37, 13, 10))),
      fill(DARK, "M24 54Q46 42 60 52C60 70 38 74 24 54Z"),
      eye(73, 34, 4),
    ],
  },
  {
    names: "owl",
    colour: "#96683c",
    home: "meadow",
    parts: [
      pair(fill("#f0a020", oval(39, 92, 7, 4))),
      fill(
        BODY,
        "M19 7L37 17Q50 14 63 17L81 7C84 30 86 44 84 60C82 82 68 91 50 91C32 91 18 82 16 60C14 44 16 30 19 7Z",
      ),
      markings(fill(PALE, oval(50, 76, 18, 21)), pair(fill(DARK, oval(16, 68, 13, 22)))),
      markings(fine(line(BODY, 2.5, "M41 68L44 72L47 68M53 68L56 72L59 68M47 78L50 82L53 78"))),
      pair(fill(CREAM, oval(36, 38, 15)), eye(37, 38, 7)),
      fill("#f0a020", "M44 47H56L50 60Z"),
    ],
  },
  {
    names: "hawk, eagle, falcon, kestrel, buzzard, sparrowhawk, crow, bird",
    colour: "#7a4a2c",
    home: "meadow",
    isFromAbove: true,
    parts: [
      fill("#f0a020", "M45 17L50 6L55 17Z"),
      fill(DARK, "M45 60H55L65 88Q50 96 35 88Z"),
      pair(fill(BODY, "M48 36L28 24Q10 30 3 52L13 49L14 59L23 53L27 62L34 56L48 64Z")),
      pair(fine(line(LIGHT, 3.5, "M40 43L28 36L18 41"))),
      fill(BODY, oval(50, 48, 11, 24)),
      fill(PALE, oval(50, 24, 10, 11)),
      pair(fine(eye(45, 22, 2.4))),
    ],
  },
  {
    names: "frog, toad, amphibian",
    colour: "#4f9e3a",
    home: "pond",
    parts: [
      pair(fill(DARK, oval(19, 70, 12, 19, -22), oval(18, 88, 14, 5))),
      fill(BODY, oval(50, 66, 26, 23)),
      markings(fill(PALE, oval(50, 74, 15, 18))),
      pair(line(BODY, 8, "M32 68L37 88"), fill(BODY, oval(32, 25, 13))),
      fill(BODY, oval(50, 42, 34, 19)),
      pair(wideEye(32, 25, 8.5)),
      line(DARKEST, 3, "M31 45Q50 57 69 45"),
    ],
  },
  {
    names: "snake, adder, viper",
    colour: "#7d8a34",
    home: "meadow",
    parts: [
      line("#d92b1f", 3, "M84 24H96"),
      line(BODY, 15, "M12 78Q30 86 64 84C92 82 90 56 62 56H38C14 56 16 24 44 24H62"),
      fine(line(DARKEST, 4, "M30 79V86M50 81V88M72 79L74 86M72 54L70 61M50 52V60M28 49L24 55M30 24L34 30")),
      fill(BODY, oval(70, 23, 17, 12)),
      eye(73, 20, 3.6),
    ],
  },
];
