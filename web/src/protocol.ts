// The page's side of the types in src/browser/.

export type Link = [key: string, value: string][];
export type Cell = [x: number, y: number];
export type Bytes = Uint8Array<ArrayBuffer>;

export interface Series {
  name: string;
  plural: string;
  colour: string;
}

/** Rows of a Table, one after another. */
export interface Rows {
  first: number;
  counts: number[];
}

export type Control =
  | { kind: "turns"; least: number; isOptional?: boolean }
  | { kind: "count"; most: number }
  | { kind: "choice" | "names"; choices: string[] }
  | { kind: "chance" | "switch" | "size" | "text" };

export interface Setting {
  name: string;
  label: string;
  help: string;
  value: string;
  control: Control;
  /** It matters only at turn 0, so changing it starts the world again. */
  restarts: boolean;
  isMain: boolean;
  series: number | null;
}

export interface Frame {
  title: string;
  about: string;
  /** It starts the world again from turn 0, without its edits. */
  link: Link;
  isEdited: boolean;
  hasStartFile: boolean;
  seed: string;
  size: Cell;
  /** The cells that come with the frame are this far apart. */
  stride: number;
  turn: number;
  lastTurn: number;
  isAtEnd: boolean;
  row: string;
  series: Series[];
  species: number;
  /** The colours of the first habitat, or of the soil. */
  ground: { soil: string; rock: string; plant: string };
  /** It is empty if the model has none. */
  habitats: { name: string; bare: string; planted: string }[];
  counts: number[];
  rows: Rows;
  parent: Rows | null;
  marks: { turn: number; text: string }[];
  extinctions: { plural: string; turn: number }[];
  settings: Setting[];
}

export type Fan = [low: number, median: number, high: number][];

export interface Forecast {
  turn: number;
  fans: Fan[];
  fansWithoutChange: Fan[];
  sentences: string[];
  basis: string;
  isComplete: boolean;
}

export interface Lesson {
  name: string;
  title: string;
  about: string;
}

export interface SweepProgress {
  finished: number;
  planned: number;
  /** It is there once the sweep has ended. */
  report: { headline: string; files: { name: string; text: string }[] } | null;
}

export type Download = "table" | "report" | "graph" | "world" | "start" | "worldWithoutGrid";

/** These change the world at the turn being shown. */
export type Edit =
  | { do: "set"; name: string; value: string }
  | { do: "act"; action: string }
  | { do: "paint"; from: Cell; to: Cell; brush: string };

export type Request =
  | Edit
  | { do: "lessons" | "forecast" | "modelText" }
  | { do: "figures"; preset: string | null }
  | { do: "open" | "restart"; link: Link }
  | { do: "goTo"; turn: number; hurry?: boolean }
  | { do: "download"; file: Download }
  | { do: "startSweep"; vary: string; runs: number; turns: number }
  | { do: "sweep"; stop: boolean };

export interface ToWorker {
  request: Request;
  bytes: Bytes;
}

export type FromWorker = { json: string; bytes: Bytes } | { error: string };
