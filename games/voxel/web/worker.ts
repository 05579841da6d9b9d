// Generates, lights and meshes columns. Its first message hires it; each one after is a job.

import { Wasm } from "#web/engine/wasm";

export interface WorkerSetup {
  module: WebAssembly.Module;
  matchInfo: Uint8Array;
}

interface Exports {
  hire(): void;
  mesh(): number;
}

async function hire({ module, matchInfo }: WorkerSetup): Promise<Wasm<Exports>> {
  const wasm = await Wasm.start<Exports>(module);
  wasm.put(matchInfo);
  wasm.call.hire();
  return wasm;
}

function mesh(wasm: Wasm<Exports>, job: Uint8Array): void {
  wasm.put(job);
  const result = wasm.take(wasm.call.mesh()).slice();
  postMessage(result, { transfer: [result.buffer] });
}

let hired: Promise<Wasm<Exports>> | undefined;
addEventListener("message", ({ data }) => {
  if (hired) hired.then((wasm) => mesh(wasm, data)).catch(reportError);
  hired ??= hire(data);
});
