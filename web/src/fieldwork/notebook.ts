import * as v from "valibot";

export const Notebook = v.looseObject({});
export type Notebook = v.InferOutput<typeof Notebook>;
