// Asks the worker, and waits for its answers.

import packedEngine from "../generated/engine.base64?raw";
import type { Answers, Request } from "../generated/protocol";
import { fromBase64 } from "./base64";
import type { Bytes, FromWorker, ToWorker } from "./messages";
import EngineWorker from "./worker?worker&inline";

export interface Answer<Value> {
  value: Value;
  bytes: Bytes;
}

const BLOCKED = "this site does not let the page run its engine; download the page, and open it from your computer";

const waiting: ((reply: FromWorker) => void)[] = [];
let worker: Worker;

async function send<Value>(message: WebAssembly.Module | ToWorker): Promise<Answer<Value>> {
  worker.postMessage(message);
  const reply = await new Promise<FromWorker>((resolve) => waiting.push(resolve));
  if ("error" in reply) {
    throw new Error(reply.error);
  }
  return { value: JSON.parse(reply.json) as Value, bytes: reply.bytes };
}

export async function startEngine(): Promise<void> {
  let module: WebAssembly.Module;
  try {
    const unpacked = new Blob([fromBase64(packedEngine)]).stream().pipeThrough(new DecompressionStream("gzip"));
    module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
    worker = new EngineWorker();
  } catch (cause) {
    throw new Error(`${BLOCKED}, in Chrome, Edge, Firefox or Safari from 2023 or later`, { cause });
  }
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => waiting.shift()?.(data);
  worker.onerror = () => waiting.splice(0).forEach((answer) => answer({ error: BLOCKED }));
  await send(module);
}

/** It rejects with an error whose message is for the user. */
export function ask<Asked extends Request>(
  request: Asked,
  bytes: Bytes = new Uint8Array(),
): Promise<Answer<Answers[Asked["do"]]>> {
  return send({ request, bytes });
}
