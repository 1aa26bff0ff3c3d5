// People, the things in a game of stone, paper and scissors, and shapes for species with no figure.

import {
  BODY,
  DARK,
  DARKEST,
  INK,
  LIGHT,
  eye,
  fill,
  fine,
  line,
  markings,
  oval,
  pair,
  star,
  wideEye,
} from "../drawing";
import type { Figure } from "./figure";

export const PEOPLE_AND_THINGS: Figure[] = [
  {
    names: "healthy, susceptible, person, people, human, pupil",
    colour: "#4496e0",
    home: "town",
    parts: [
      fill(BODY, "M22 94C20 64 32 52 50 52C68 52 80 64 78 94Z"),
      fill(LIGHT, oval(50, 30, 22)),
      pair(fine(eye(42, 28, 3))),
      fine(line(INK, 2.5, "M42 38Q50 45 58 38")),
    ],
  },
  {
    names: "sick, infected, infectious, ill, sick person, infected person",
    colour: "#b32016",
    home: "town",
    parts: [
      fill(BODY, oval(88, 30, 5.5), oval(80, 12, 4.5), oval(91, 50, 4.5), "M8 95C6 68 18 56 38 56C56 56 66 70 64 95Z"),
      fill(BODY, oval(46, 38, 26)),
      markings(fine(fill(LIGHT, oval(46, 38, 22)), fill(BODY, oval(32, 46, 3), oval(40, 23, 2.6), oval(54, 22, 2.2)))),
      fine(line(INK, 2.8, "M36 33L43 36L36 39M62 33L55 36L62 39"), fill(INK, oval(50, 49, 4.5, 5))),
    ],
  },
  {
    names: "immune, recovered, vaccinated, immune person, vaccinated person",
    colour: "#f2c936",
    home: "town",
    parts: [
      fill("#80bfef", oval(50, 23, 19)),
      pair(fine(eye(43, 21, 2.8))),
      fine(line(INK, 2.3, "M44 29Q50 34 56 29")),
      fill(DARK, "M50 39Q68 46 87 41C88 70 74 87 50 97C26 87 12 70 13 41Q32 46 50 39Z"),
      fill(BODY, "M50 45Q66 51 81 48C80 69 69 83 50 91C31 83 20 69 19 48Q34 51 50 45Z"),
      line(DARKEST, 8, "M37 66L47 75L64 57"),
    ],
  },
  {
    names: "stone, rock, pebble",
    colour: "#48566e",
    home: "table",
    parts: [
      fill(BODY, "M8 62L22 26L54 12L84 30L93 66L70 88H28Z"),
      markings(fill(LIGHT, "M22 26L54 12L84 30L60 46L34 44Z"), fill(DARK, "M60 46L84 30L96 66L70 90Z")),
    ],
  },
  {
    names: "paper",
    colour: "#fbe08e",
    home: "table",
    isFromAbove: true,
    parts: [
      fill(BODY, "M21 11H60L79 30V89H21Z"),
      markings(fill(DARK, "M60 11V30H79Z"), line(DARK, 3.5, "M32 45H68M32 59H68M32 73H56")),
    ],
  },
  {
    names: "scissors",
    colour: "#e2553a",
    home: "table",
    isFromAbove: true,
    parts: [
      pair(fill("#cdd5de", "M36 64L46 38L76 6C76 26 62 46 44 66Z")),
      pair(line(BODY, 10, oval(30, 74, 13))),
      fill(INK, oval(50, 49, 3.5)),
    ],
  },
];

function shape(path: string, eyeHeight = 50): Figure {
  const parts = [
    fill(BODY, path),
    markings(fill(DARK, "M0 70Q50 92 100 70V100H0Z")),
    pair(fine(wideEye(40, eyeHeight, 7))),
  ];
  return { names: "", colour: "#808080", parts };
}

/** There is one for each species that a world can have. */
export const SHAPES: Figure[] = [
  shape(oval(50, 50, 39), 46),
  shape("M50 7L95 88H5Z", 60),
  shape("M15 15H85V85H15Z", 44),
  shape(star(5, 48, 24, 50, 54)),
  shape("M50 3L90 50L50 97L10 50Z", 47),
  shape("M33 7H67V33H93V67H67V93H33V67H7V33H33Z", 48),
  shape("M50 92C-14 48 14 -8 50 26C86 -8 114 48 50 92Z", 44),
  shape("M12 9H88L68 50L88 91H12L32 50Z", 30),
];
