// The worker that holds the world. Its first message is the compiled engine, and each later one
// is a request. All are answered in order.

import { Session, initSync } from "../generated/greenfly_web";
import type { Bytes, FromWorker, ToWorker } from "./messages";

let session: Session;

function answer(message: WebAssembly.Module | ToWorker): FromWorker {
  try {
    if (message instanceof WebAssembly.Module) {
      initSync({ module: message });
      session = new Session();
      return { json: "null", bytes: new Uint8Array() };
    }
    const json = session.answer(JSON.stringify(message.request), message.bytes);
    return { json, bytes: session.takeBytes() as Bytes };
  } catch (error) {
    return {
      error: typeof error === "string" ? error : "the engine has stopped, perhaps for lack of memory; reload the page",
    };
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | ToWorker>) => {
  const reply = answer(data);
  postMessage(reply, { transfer: "bytes" in reply ? [reply.bytes.buffer] : [] });
};
