import type { Part } from "../drawing";
import type { Named } from "../names";

export interface Figure extends Named {
  /** Its natural colour. */
  colour: string;
  /** Its natural colours at the lowest and the highest level of a trait. */
  range?: [string, string];
  /** The name of the ground that it lives on, in a world with no habitats. */
  home?: string;
  /** It is seen from above, so it can be turned a little. */
  isFromAbove?: boolean;
  /** Its outline is faint, so that it can match its ground. */
  isCamouflaged?: boolean;
  parts: Part[][];
}
