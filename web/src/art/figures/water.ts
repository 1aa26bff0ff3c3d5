// Animals of the sea, the shore and fresh water.

import {
  BODY,
  DARK,
  DARKEST,
  INK,
  LIGHT,
  PALE,
  eye,
  fill,
  fine,
  line,
  markings,
  oval,
  pair,
  petals,
  star,
  wideEye,
} from "../drawing";
import type { Figure } from "./figure";

export const WATER_LIFE: Figure[] = [
  {
    names: "fish, goldfish, perch, cod, carp, guppy, guppies, haddock, stickleback",
    colour: "#f59a23",
    home: "sea",
    parts: [
      fill(DARK, "M32 50L5 27Q13 50 5 73Z", "M38 32Q46 10 68 26Z", "M44 70Q48 88 63 74Z"),
      fill(BODY, "M22 50C38 16 82 16 96 52C82 82 38 84 22 50Z"),
      markings(
        fill(LIGHT, oval(62, 78, 36, 19)),
        fine(line(DARK, 2.5, "M66 34Q58 50 66 66"), fill(DARK, "M56 52L41 47V61Z")),
      ),
      wideEye(78, 45, 6.5),
    ],
  },
  {
    names: "herring, sardine, anchovy, mackerel, minnow, sprat, salmon, trout, tuna, fish",
    colour: "#5b93c4",
    range: ["#e4f1f7", "#1e3f9e"],
    home: "sea",
    parts: [
      fill(DARK, "M26 54L3 38L10 57L6 76Z", "M42 40L48 23L62 35Z"),
      fill(BODY, "M18 56C36 32 74 26 97 44C80 70 42 72 18 56Z"),
      markings(fill(LIGHT, oval(60, 66, 42, 11, -9)), fine(line(DARK, 2, "M74 36Q68 48 75 60M28 54L64 48"))),
      wideEye(83, 44, 5),
    ],
  },
  {
    names: "shark, pike, dogfish",
    colour: "#4d6078",
    home: "sea",
    parts: [
      fill(BODY, "M24 56Q8 44 4 24Q20 34 28 48Z", "M26 52L5 76Q20 72 30 60Z", "M38 42Q42 24 40 11Q60 20 66 38Z"),
      fill(BODY, "M18 54C40 30 76 30 98 50C86 76 44 78 18 54Z"),
      markings(fill("#ffffff", "M20 60Q60 56 100 52V84H20Z"), fine(line(INK, 2.5, "M74 62Q82 63 89 58"))),
      markings(fine(line(DARKEST, 2, "M60 44L58 53M66 44L64 53"))),
      fill(DARK, "M46 62Q46 78 38 88Q58 82 63 63Z"),
      wideEye(79, 46, 4.6),
    ],
  },
  {
    names: "whale, orca, dolphin, porpoise",
    colour: "#35507a",
    home: "sea",
    parts: [
      line("#ffffff", 4, "M68 30Q68 14 57 14M68 30Q68 14 79 14"),
      fill(
        BODY,
        "M16 40Q4 36 3 22Q14 22 20 30Q26 22 37 22Q36 36 25 40C28 58 40 36 66 35C104 34 108 86 62 86C30 86 16 66 16 40Z",
      ),
      markings(fill(PALE, oval(72, 88, 36, 18))),
      wideEye(76, 57, 4.8),
    ],
  },
  {
    names: "seal, sea lion, walrus",
    colour: "#8c8478",
    range: ["#c99d62", "#4a2812"],
    home: "sea",
    parts: [
      fill(DARK, "M22 74L3 62Q8 52 16 58Q18 46 28 50Z"),
      fill(BODY, "M16 64C32 70 46 56 51 36C54 10 90 10 90 34C90 44 86 48 86 58C86 78 70 86 50 86C32 86 20 80 16 64Z"),
      markings(
        fill(LIGHT, oval(82, 70, 16, 22)),
        fine(fill(DARK, oval(40, 70, 2.6), oval(50, 62, 2.6), oval(56, 52, 2.2))),
      ),
      fill(DARK, "M58 70Q54 88 44 93Q68 95 71 72Z"),
      fill(PALE, oval(85, 39, 11, 8)),
      fill(INK, oval(91, 34, 4, 3.2)),
      eye(73, 29, 4.4),
    ],
  },
  {
    names: "otter, beaver, mink, stoat, weasel",
    colour: "#8a5630",
    home: "sea",
    parts: [
      fill(DARK, "M30 76Q8 78 3 58Q16 64 30 60Z", oval(27, 47, 6, 12, -20)),
      fill(BODY, oval(50, 66, 33, 19, -10)),
      markings(fill(LIGHT, oval(52, 58, 20, 9, -10))),
      fill(DARK, oval(53, 22, 6), oval(90, 24, 6)),
      fill(BODY, oval(72, 37, 23, 20)),
      markings(fill(PALE, oval(72, 49, 21, 14))),
      fill(INK, oval(72, 41, 5, 3.8)),
      fine(line(INK, 1.8, "M65 49Q70 51 72 45Q74 51 79 49"), line(DARK, 7, "M64 70L54 60")),
      eye(62, 32, 3.5),
      eye(82, 32, 3.5),
    ],
  },
  {
    names: "urchin",
    colour: "#6f3596",
    home: "sea",
    isFromAbove: true,
    parts: [
      fill(DARK, star(13, 46, 22)),
      fill(BODY, oval(50, 50, 26)),
      fine(fill(LIGHT, petals(5, 15, 6.5, 2.8)), fill(PALE, oval(50, 50, 3.5))),
    ],
  },
  {
    names: "starfish, sea star",
    colour: "#ea6a34",
    home: "shore",
    isFromAbove: true,
    parts: [
      line(BODY, 11, star(5, 39, 15, 50, 53)),
      fill(BODY, star(5, 39, 15, 50, 53)),
      fine(fill(PALE, petals(5, 14, 3, 3, 50, 53), petals(5, 26, 2.3, 2.3, 50, 53))),
    ],
  },
  {
    names: "crab",
    colour: "#d9542c",
    home: "shore",
    parts: [
      pair(line(DARK, 5, "M26 62L10 62L5 72M28 70L15 76L13 87M36 76L28 84L29 92M30 54L17 40M42 48V36")),
      pair(fill(BODY, "M17 44C0 38 2 16 13 10L18 27L28 13C36 26 32 42 17 44Z")),
      fill(BODY, oval(50, 62, 30, 19)),
      markings(fine(line(DARKEST, 2.5, "M42 64Q50 70 58 64"))),
      pair(wideEye(42, 36, 6)),
    ],
  },
  {
    names: "acorn barnacle, barnacle, balanus, semibalanus",
    colour: "#f5eedc",
    home: "shore",
    parts: [
      line("#c9805c", 3.5, "M48 32Q40 18 30 16M50 32Q48 16 43 9M52 32Q56 18 56 9M54 32Q62 22 68 17"),
      fill(BODY, "M7 80Q14 50 27 34Q50 24 73 34Q86 50 93 80L80 88L70 85L60 93L50 88L40 93L30 85L20 88Z"),
      markings(fill(DARK, "M64 40L76 26L99 90L70 96Z"), line(DARKEST, 2.5, "M36 44L30 85M50 46V88M64 44L70 85")),
      fill(DARKEST, oval(50, 37, 19, 8)),
      fill(LIGHT, "M39 40L50 26L61 40Q50 44 39 40Z"),
    ],
  },
  {
    names: "star barnacle, barnacle, chthamalus",
    colour: "#a8552c",
    home: "shore",
    isFromAbove: true,
    parts: [
      fill(BODY, star(7, 47, 32)),
      markings(fine(fill(LIGHT, petals(7, 28, 14, 3)))),
      fill(PALE, oval(50, 50, 12, 16)),
      line(DARKEST, 3, "M50 39Q45 45 50 50Q55 55 50 61"),
    ],
  },
  {
    names: "limpet",
    colour: "#d8b978",
    home: "shore",
    parts: [
      fill(
        BODY,
        "M4 74Q30 48 45 22Q50 16 55 22Q70 48 96 74Q88 82 78 80Q70 87 60 83Q50 89 40 83Q30 87 22 80Q12 82 4 74Z",
      ),
      markings(line(DARK, 5, "M47 30L22 80M49 32L40 84M51 32L60 84M53 30L78 80"), fill(PALE, oval(50, 22, 14, 13))),
    ],
  },
  {
    names: "mussel, clam, oyster, cockle",
    colour: "#2f3f6e",
    home: "shore",
    isFromAbove: true,
    parts: [
      fill(BODY, "M22 90C14 60 26 12 60 9C86 10 88 42 72 60C58 76 40 88 22 90Z"),
      markings(line(LIGHT, 3.5, "M22 62Q40 58 48 76M28 40Q56 34 68 58"), fill(PALE, oval(22, 88, 11))),
    ],
  },
  {
    names: "shrimp, krill, prawn, zooplankton, daphnia, water flea",
    colour: "#f08f7c",
    home: "sea",
    parts: [
      line(DARK, 3, "M78 26Q88 8 60 7M58 46L62 60M68 44L75 57M48 48L50 60"),
      fill(DARK, "M50 80L74 68L70 81L76 94Z"),
      fill(BODY, "M95 28C80 50 56 48 42 48C30 52 34 72 56 74V87C4 92 -4 22 50 19Z"),
      markings(line(PALE, 3.5, "M48 18L50 48M24 28L40 50M10 58L36 58M26 84L42 68")),
      eye(73, 30, 4),
    ],
  },
];
