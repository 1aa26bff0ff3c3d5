// What passes between the page and its worker.

import type { Request } from "../generated/protocol";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface ToWorker {
  request: Request;
  bytes: Bytes;
}

export type FromWorker = { json: string; bytes: Bytes } | { error: string };
