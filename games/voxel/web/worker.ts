// Generates, lights and meshes columns, and makes tiles of far land. The first message is a `WorkerSetup`, and each
// one after it is a `Work`.

import { Wasm } from "#web/engine/wasm";

export interface WorkerSetup {
  module: WebAssembly.Module;
  matchInfo: Uint8Array;
  /** Without a graphics card, far land needs no meshes. */
  meshesTiles: boolean;
}

/** A job, or its result. */
export interface Work {
  kind: "column" | "tiles";
  bytes: Uint8Array;
}

interface Exports {
  startWorker(): void;
  startTileWorker(): void;
  mesh(): number;
  makeTiles(meshes: boolean): number;
}

async function start({ module, matchInfo, meshesTiles }: WorkerSetup): Promise<(job: Work) => void> {
  const wasm = await Wasm.start<Exports>(module);
  wasm.write(matchInfo);
  wasm.call.startWorker();
  wasm.call.startTileWorker();
  return ({ kind, bytes: job }) => {
    wasm.write(job);
    const bytes = wasm.read(kind === "column" ? wasm.call.mesh() : wasm.call.makeTiles(meshesTiles)).slice();
    postMessage({ kind, bytes } satisfies Work, { transfer: [bytes.buffer] });
  };
}

let started: ReturnType<typeof start> | undefined;
addEventListener("message", ({ data }) => {
  if (started) started.then((work) => work(data)).catch(reportError);
  started ??= start(data);
});
