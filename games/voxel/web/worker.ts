// Generates, lights and meshes columns. The first message is a `WorkerSetup`, and each one after it is a job.

import { Wasm } from "#web/engine/wasm";

export interface WorkerSetup {
  module: WebAssembly.Module;
  matchInfo: Uint8Array;
}

interface Exports {
  startWorker(): void;
  mesh(): number;
}

async function start({ module, matchInfo }: WorkerSetup): Promise<Wasm<Exports>> {
  const wasm = await Wasm.start<Exports>(module);
  wasm.write(matchInfo);
  wasm.call.startWorker();
  return wasm;
}

function mesh(wasm: Wasm<Exports>, job: Uint8Array): void {
  wasm.write(job);
  const result = wasm.read(wasm.call.mesh()).slice();
  postMessage(result, { transfer: [result.buffer] });
}

let started: Promise<Wasm<Exports>> | undefined;
addEventListener("message", ({ data }) => {
  if (started) started.then((wasm) => mesh(wasm, data)).catch(reportError);
  started ??= start(data);
});
