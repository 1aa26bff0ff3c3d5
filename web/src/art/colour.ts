// Sums on colours, each of which is written as #rrggbb.

type Triple = [number, number, number];
type Matrix = [Triple, Triple, Triple];

export const WHITE = "#ffffff";

// The Oklab colour space (Ottosson 2020), in which equal steps look about equal.
const RGB_TO_CONES: Matrix = [
  [0.4122215, 0.5363325, 0.051446],
  [0.2119035, 0.6806995, 0.107397],
  [0.0883025, 0.2817188, 0.6299787],
];
const CONES_TO_LAB: Matrix = [
  [0.2104543, 0.7936178, -0.004072],
  [1.9779985, -2.4285922, 0.4505937],
  [0.025904, 0.7827718, -0.8086758],
];

// Protanopia and deuteranopia, on linear light (Machado, Oliveira and Fernandes 2009).
const COLOUR_BLINDNESS: Matrix[] = [
  [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
  ],
  [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.01182, 0.04294, 0.968881],
  ],
];

function times(matrix: Matrix, [x, y, z]: Triple): Triple {
  return matrix.map(([a, b, c]) => a * x + b * y + c * z) as Triple;
}

export function channels(colour: string): Triple {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

function linear(colour: string): Triple {
  return channels(colour).map((byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4)) as Triple;
}

function oklab(light: Triple): Triple {
  return times(CONES_TO_LAB, times(RGB_TO_CONES, light).map((cone) => Math.cbrt(Math.max(cone, 0))) as Triple);
}

function hex(bytes: number[]): string {
  return `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, "0")).join("")}`;
}

export function mix(from: string, to: string, share: number): string {
  const end = channels(to);
  return hex(channels(from).map((byte, index) => byte + ((end[index] ?? 0) - byte) * share));
}

/** Darkens a colour as a second coat of it would, which makes it richer rather than greyer. */
export function deepen(colour: string, coats: number): string {
  return hex(channels(colour).map((byte) => byte * (byte / 285) ** coats));
}

/** Goes a share of the way to white, or to black if the share is negative. */
export function shade(colour: string, share: number): string {
  return mix(colour, share < 0 ? "#000000" : WHITE, Math.abs(share));
}

/** It runs from 0 for black to 1 for white. */
export function lightness(colour: string): number {
  return oklab(linear(colour))[0];
}

/** The contrast ratio of WCAG 2, from 1 to 21. */
export function contrast(first: string, second: string): number {
  const sums = [first, second].map(linear).map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue);
  return (Math.max(...sums) + 0.05) / (Math.min(...sums) + 0.05);
}

/** A colour in Oklab, as full colour vision and then each kind of colour blindness see it. */
type Views = Triple[];

function viewsOf(colour: string): Views {
  const light = linear(colour);
  return [light, ...COLOUR_BLINDNESS.map((matrix) => times(matrix, light))].map(oklab);
}

/** The `tint` is the weight of hue and saturation, beside that of lightness. */
function distance([light, red, yellow]: Triple, other: Triple = [0, 0, 0], tint = 1): number {
  return Math.sqrt((light - other[0]) ** 2 + tint ** 2 * ((red - other[1]) ** 2 + (yellow - other[2]) ** 2));
}

function leastDistance(first: Views, second: Views, tint: number): number {
  return first.reduce((least, view, index) => Math.min(least, distance(view, second[index], tint)), Infinity);
}

/** How different two colours look to the reader who finds them most alike. Black and white are 1 apart. */
export function difference(first: string, second: string, tint = 1): number {
  return leastDistance(viewsOf(first), viewsOf(second), tint);
}

/** The colour, and then ever darker and lighter shades of it. */
export function shadesOf(colour: string): string[] {
  return Array.from({ length: 25 }, (_, step) => shade(colour, (Math.ceil(step / 2) / 16) * (step % 2 ? -1 : 1)));
}

/** How far a colour has strayed. A darker red is still the red creature's colour, but a grey is not. */
function change(from: string, to: string): number {
  const [first = [0, 0, 0], second] = [from, to].map((colour): Triple => {
    const [light, red, yellow] = oklab(linear(colour));
    return [light, red / (light + 0.1), yellow / (light + 0.1)];
  });
  return distance(first, second, 4);
}

interface Spacing {
  /** The `difference` to aim for. */
  gap: number;
  tint?: number;
  /** Colours that cannot change, and must be kept clear of too. */
  fixed?: string[];
  choicesFor?: (colour: string) => string[];
}

const BEAM_WIDTH = 12;
/** Being too close to another colour is this many times worse than changing by as much. */
const CROWDING_COST = 40;

/** Changes some colours as little as it can, so that every reader can tell them apart. It is a beam search. */
export function spreadOut(colours: string[], { gap, tint = 1, fixed = [], choicesFor = shadesOf }: Spacing): string[] {
  let plans = [{ colours: [] as string[], taken: fixed.map(viewsOf), cost: 0 }];
  for (const wanted of colours) {
    const choices = choicesFor(wanted).map((colour) => ({
      colour,
      views: viewsOf(colour),
      change: change(wanted, colour),
    }));
    plans = plans
      .flatMap((plan) =>
        choices.map((choice) => {
          const crowding = (sum: number, other: Views): number =>
            sum + Math.max(0, gap - leastDistance(choice.views, other, tint));
          return { plan, choice, cost: plan.cost + choice.change + CROWDING_COST * plan.taken.reduce(crowding, 0) };
        }),
      )
      .sort((first, second) => first.cost - second.cost)
      .slice(0, BEAM_WIDTH)
      .map(({ plan, choice, cost }) => ({
        colours: [...plan.colours, choice.colour],
        taken: [...plan.taken, choice.views],
        cost,
      }));
  }
  return plans[0]?.colours ?? colours;
}

/** The nearest shade of a colour that is a gap from the others. */
export function keptClear(colour: string, fixed: string[], gap: number, tint = 1): string {
  return spreadOut([colour], { gap, tint, fixed })[0] ?? colour;
}
