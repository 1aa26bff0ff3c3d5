// Small animals of the land that are not insects, and microbes.

import {
  BODY,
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
  petals,
  wideEye,
} from "../drawing";
import type { Figure } from "./figure";

export const MINIBEASTS: Figure[] = [
  {
    names: "snail",
    colour: "#d9a441",
    range: ["#f7d94a", "#6b3a1c"],
    home: "garden",
    parts: [
      line("#b7a58c", 4, "M81 50L77 30M87 50L93 32"),
      fill("#d8c8ae", "M4 88Q20 74 66 70C72 62 72 46 84 46C98 46 96 88 74 88Z"),
      fill(BODY, oval(41, 48, 34, 33)),
      markings(line(DARKEST, 3.5, "M42 50C49 46 44 37 36 40C24 45 28 63 42 64C62 64 66 34 48 27C36 22 22 28 16 40")),
      fine(eye(77, 29, 3.4), eye(93, 31, 3.4)),
    ],
  },
  {
    names: "whelk, dogwhelk, periwinkle, winkle, snail",
    colour: "#d9a7a0",
    range: ["#f9c4cf", "#6b3a1c"],
    home: "shore",
    parts: [
      line("#b7a58c", 4, "M82 58L79 39M88 58L94 41"),
      fill("#d8c8ae", "M5 92Q22 78 66 76C74 70 74 54 85 54C98 56 96 92 76 92Z"),
      fill(BODY, "M30 4Q42 7 45 17Q60 22 60 36C78 48 72 80 44 81C16 82 8 60 17 46Q12 32 22 24Q21 11 30 4Z"),
      markings(line(DARKEST, 3.5, "M45 17Q36 25 22 24M60 36Q42 50 17 46"), fine(line(LIGHT, 4, "M60 53Q46 66 25 62"))),
      fine(eye(79, 38, 3.2), eye(94, 40, 3.2)),
    ],
  },
  {
    names: "slug",
    colour: "#b5652a",
    home: "garden",
    parts: [
      line(DARK, 4.5, "M76 42L70 20M86 42L92 21"),
      fill(BODY, "M3 80C24 70 36 46 64 44C70 32 94 32 94 52C94 70 88 80 72 80Z"),
      markings(fill(DARK, oval(56, 52, 20, 13, -15)), line(PALE, 8, "M3 80H90")),
      fine(eye(70, 19, 3.6), eye(92, 20, 3.6)),
    ],
  },
  {
    names: "woodlouse, woodlice, pillbug, isopod, slater",
    colour: "#6f7686",
    home: "soil",
    isFromAbove: true,
    parts: [
      pair(line(DARK, 3.5, "M44 16L33 6L22 12M28 36L17 32M26 48L14 47M26 60L14 62M28 72L18 77M44 88L40 96")),
      fill(BODY, oval(50, 52, 27, 39)),
      markings(line(LIGHT, 3.5, "M20 32Q50 22 80 32M20 46Q50 37 80 46M20 60Q50 52 80 60M20 74Q50 67 80 74")),
      markings(pair(fine(eye(42, 21, 2.8)))),
    ],
  },
  {
    names: "spider, mite, tick",
    colour: "#5c4636",
    home: "soil",
    isFromAbove: true,
    parts: [
      pair(line(DARK, 4.5, "M44 34L30 20L32 6M42 40L20 32L9 20M42 46L18 50L7 64M42 52L23 70L22 92")),
      fill(BODY, oval(50, 35, 14), oval(50, 65, 21, 23)),
      markings(line(PALE, 4, "M50 54V77M42 63H58")),
      pair(fine(wideEye(44, 31, 4.5))),
    ],
  },
  {
    names: "worm, earthworm, nematode",
    colour: "#d9857c",
    home: "soil",
    parts: [
      line(BODY, 17, "M13 78C16 40 34 40 42 62C52 90 76 84 72 54C70 36 72 24 85 23"),
      line(PALE, 9, "M68 52L76 51"),
      fine(line(DARK, 2, "M10 62L23 66M26 41L27 54M37 66L48 60M56 73V86"), eye(85, 21, 3)),
    ],
  },
  {
    names: "bacterium, bacteria, microbe, germ, paramecium",
    colour: "#2fa89a",
    home: "dish",
    isFromAbove: true,
    parts: [
      line(DARK, 4, "M32 68C16 70 26 88 10 88"),
      line(BODY, 38, "M38 62L68 30"),
      fill(PALE, oval(42, 58, 6), oval(58, 45, 4.5), oval(68, 29, 5.5)),
    ],
  },
  {
    names: "resistant bacterium, resistant bacteria, superbug, virus, bacterium, bacteria",
    colour: "#8a3596",
    home: "dish",
    isFromAbove: true,
    parts: [fill(DARK, petals(9, 35, 11, 5)), fill(BODY, oval(50, 50, 31)), line(PALE, 8, "M36 45L50 59L64 45")],
  },
];
