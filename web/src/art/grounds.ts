// The ground of each kind of habitat, and the plants and rocks that lie on it.

import { deepen, lightness, shade } from "./colour";
import { BODY, DARK, LIGHT, type Part, type Tone, fill, fine, line, markings, oval, petals } from "./drawing";
import type { Named } from "./names";

/** The marks on a cell of ground. Cells take one of the choices each, so that no pattern shows. */
export type Texture = Part[][];

export interface Ground extends Named {
  colour: string;
  texture: Texture;
}

// These show on any colour of ground, even black or white.
const SHADOW: Tone = (ground) => (lightness(ground) < 0.4 ? shade(ground, 0.1) : deepen(ground, 0.4));
const GROWTH: Tone = (ground) => (lightness(ground) < 0.4 ? shade(ground, 0.2) : deepen(ground, 0.65));
const GLINT: Tone = (ground) => shade(ground, lightness(ground) > 0.96 ? -0.06 : 0.4 * lightness(ground) ** 2 + 0.05);

const SPECKS: Texture = [
  fill(SHADOW, oval(24, 30, 4, 3), oval(70, 72, 3)),
  fill(GLINT, oval(64, 26, 5, 4)),
  [...fill(SHADOW, oval(34, 74, 5, 3.5)), ...fill(GLINT, oval(76, 44, 3.5))],
  [],
];
const RIPPLES: Texture = [
  line(GLINT, 5, "M14 34Q26 44 38 34Q50 44 62 34"),
  [],
  line(GLINT, 5, "M40 70Q52 80 64 70Q76 80 88 70"),
  [],
];
const TUFTS: Texture = [
  line(SHADOW, 4.5, "M24 44L18 30M31 44V25M38 44L44 31"),
  line(GLINT, 4.5, "M62 42L57 29M70 42L74 27"),
  line(SHADOW, 4.5, "M60 82L54 68M67 82V63M74 82L80 69"),
  line(SHADOW, 4.5, "M26 80L21 67M34 80L38 65"),
];
const FURROWS: Texture = [line(SHADOW, 6, "M0 25H100M0 75H100")];
const LEAVES: Texture = [
  [...fill(SHADOW, oval(28, 30, 17, 9, -35), oval(72, 76, 16, 9, 30)), ...fill(GLINT, oval(74, 28, 13, 7, 50))],
  [...fill(SHADOW, oval(68, 32, 17, 9, 25)), ...fill(GLINT, oval(30, 68, 16, 8, -50))],
  [...fill(SHADOW, oval(30, 72, 17, 9, 40), oval(76, 52, 14, 8, -60)), ...fill(GLINT, oval(32, 24, 14, 8, 10))],
];
const LITTER: Texture = [
  fill(SHADOW, "M14 44Q16 18 44 18Q42 44 14 44Z"),
  [],
  fill(GLINT, "M84 82Q58 82 54 56Q82 56 84 82Z"),
  fill(SHADOW, oval(30, 72, 4), oval(72, 30, 3)),
];
const GRAIN: Texture = [
  line(SHADOW, 5, "M22 0Q30 40 22 100M72 20Q66 46 72 70"),
  [...line(SHADOW, 5, "M22 0Q14 60 22 100"), ...line(GLINT, 5, "M60 14Q66 50 60 84")],
  [...line(SHADOW, 5, "M22 0V24M22 70V100M78 44V88"), ...fill(SHADOW, oval(52, 30, 4))],
];
const PEBBLES: Texture = [
  [...fill(SHADOW, oval(28, 32, 13, 9)), ...fill(GLINT, oval(70, 72, 10, 7))],
  fill(GLINT, oval(66, 28, 12, 8)),
  fill(SHADOW, oval(36, 74, 10, 7), oval(76, 46, 6, 5)),
];
const PAVING: Texture = [line(SHADOW, 4, "M0 0H100M0 0V100")];
const CROSSES: Texture = [line(GLINT, 5, "M38 50H62M50 38V62")];
const REEDS: Texture = [line(SHADOW, 5, "M28 60V24M40 60V36M16 62H52"), line(GLINT, 5, "M44 76H82"), []];
const SLANTS: Texture = [line(SHADOW, 6, "M-10 60L60 -10M40 110L110 40")];

/** There is one for each habitat that a world can have. */
export const SPARE_TEXTURES = [SPECKS, SLANTS, PEBBLES, CROSSES, FURROWS, TUFTS, PAVING, GRAIN];

export const PLAIN_GROUND: Ground = { names: "soil, earth, bare, ground, mud", colour: "#eddfbd", texture: SPECKS };

export const GROUNDS: Ground[] = [
  PLAIN_GROUND,
  { names: "garden, leaf, greenhouse", colour: "#f0f0d2", texture: LITTER },
  { names: "crop, farm, farmland, wheat, arable", colour: "#f2e2a6", texture: FURROWS },
  { names: "hedge, hedgerow, scrub, bush, thicket", colour: "#4c8250", texture: LEAVES },
  { names: "meadow, grass, grassland, mainland, land", colour: "#cbe2a2", texture: TUFTS },
  { names: "field, lawn, pasture, park, open, sun, sunny, clearing", colour: "#dbe8a8", texture: TUFTS },
  { names: "forest, wood, woodland, jungle, rainforest, tree", colour: "#98c482", texture: LITTER },
  { names: "leaf litter, litter, forest floor, compost", colour: "#dcd9ac", texture: LITTER },
  { names: "shade, shady, shaded, shadow", colour: "#9dbd94", texture: LEAVES },
  { names: "marsh, bog, swamp, wetland, fen, saltmarsh, damp, wet", colour: "#a3c4ac", texture: REEDS },
  { names: "heath, moor, moorland", colour: "#cdb4c4", texture: TUFTS },
  { names: "sea, ocean, water, bay", colour: "#aedcf2", texture: RIPPLES },
  { names: "reserve, reef, lagoon, sanctuary, refuge", colour: "#d5f5e2", texture: CROSSES },
  { names: "pond, lake, river, stream, pool", colour: "#b0dcdc", texture: RIPPLES },
  { names: "shore, middle shore, mid shore, coast", colour: "#c4c4b0", texture: PEBBLES },
  { names: "lower shore, low shore", colour: "#8fb4ba", texture: RIPPLES },
  { names: "upper shore, high shore", colour: "#e3d6b4", texture: PEBBLES },
  { names: "sand, beach, dune, desert, islet, island, dry", colour: "#f5e8c0", texture: SPECKS },
  { names: "rock, rocky, mountain, cliff, scree, stone", colour: "#c2bfba", texture: PEBBLES },
  { names: "snow, ice, tundra", colour: "#f0f5fa", texture: SPECKS },
  { names: "pale bark, clean bark, lichen, birch", colour: "#dfdac9", texture: GRAIN },
  { names: "sooty bark, dark bark, soot, sooty, lava", colour: "#3a3633", texture: GRAIN },
  { names: "bark, trunk, log", colour: "#b89c7c", texture: GRAIN },
  { names: "road, motorway, tarmac, street", colour: "#96989e", texture: SPECKS },
  { names: "path, track, trampled, footpath", colour: "#d9c39c", texture: PEBBLES },
  { names: "town, city, village, school, urban, building", colour: "#f2ece0", texture: PAVING },
  { names: "table", colour: "#faf5ea", texture: GRAIN },
  { names: "dish, agar", colour: "#faf0d4", texture: SPECKS },
];

export const PLAIN_COVER: Ground = {
  names: "plant",
  colour: "#5fa843",
  texture: [
    fill(GROWTH, petals(3, 14, 13, 8, 36, 38)),
    fill(GROWTH, petals(3, 14, 13, 8, 62, 64)),
    fill(GLINT, petals(3, 13, 12, 8, 58, 40)),
  ],
};

/** The plants that lie under the creatures. */
export const COVERS: Ground[] = [
  PLAIN_COVER,
  {
    names: "grass, pasture, hay, wheat, crop",
    colour: "#78be42",
    texture: [
      fill(GROWTH, "M30 78Q28 58 14 46Q32 50 38 66Q36 44 44 28Q50 46 48 66Q56 52 70 48Q58 60 56 78Z"),
      fill(
        GROWTH,
        "M52 62Q50 44 38 32Q54 36 60 50Q62 30 74 18Q72 42 72 62Z",
        "M20 86Q20 72 12 64Q24 68 27 76Q30 66 38 62Q34 74 34 86Z",
      ),
      fill(GROWTH, "M48 88Q46 68 34 58Q50 62 55 74Q54 54 60 40Q67 56 65 74Q72 62 86 60Q74 72 73 88Z"),
    ],
  },
  {
    names: "kelp, seaweed, wrack, seagrass, pondweed",
    colour: "#4aa850",
    texture: [
      line(GROWTH, 11, "M30 86C14 62 44 44 28 16M68 84C56 66 80 54 70 34"),
      [...line(GROWTH, 11, "M66 86C82 62 52 44 68 16"), ...line(GLINT, 9, "M30 82C42 64 20 54 30 34")],
    ],
  },
  { names: "algae, alga, plankton, phytoplankton, moss, lichen", colour: "#4fae66", texture: PEBBLES },
];

export const ROCK_COLOUR = "#8f8c88";

export const ROCKS: Texture = [
  "M5 66C3 36 22 9 50 8C78 8 97 34 95 68C94 90 72 94 50 94C26 94 6 90 5 66Z",
  "M6 78L8 34Q20 8 44 7L78 14Q96 36 95 74Q88 94 60 94H28Q10 92 6 78Z",
  "M5 60Q8 24 30 12L68 7Q92 18 95 50L91 82Q70 96 40 94Q8 90 5 60Z",
].map((path) => [
  ...fill(BODY, path),
  ...markings(fill(DARK, "M0 72Q56 88 100 48V100H0Z"), fill(LIGHT, oval(38, 30, 22, 12, -22))),
  ...markings(fine(line(DARK, 2.5, "M68 30L62 44L70 54"))),
]);
