import workerUrl from "worker:./worker";
import { ByteBuffer } from "flatbuffers";
import { ColumnMesh } from "#generated/voxel_generated";
import { clamp } from "#web/base/clamp";
import type { Lifetime } from "#web/base/lifetime";
import type { Core } from "./core";
import type { WorkerSetup } from "./worker";

const mostWorkers = 4;
/** With a second job waiting, a worker does not idle while the page draws. */
const jobsEach = 2;

/** The pool of workers. */
export class WorkerPool {
  private readonly hands: { worker: Worker; jobs: number }[];

  constructor(
    private readonly core: Core,
    setup: WorkerSetup,
    onMesh: (mesh: ColumnMesh) => void,
    lifetime: Lifetime,
  ) {
    const count = clamp(navigator.hardwareConcurrency - 1, 2, mostWorkers);
    this.hands = Array.from({ length: count }, () => {
      const hand = { worker: new Worker(new URL(workerUrl, import.meta.url)), jobs: 0 };
      hand.worker.postMessage(setup);
      hand.worker.onerror = lifetime.guard(({ message }: ErrorEvent) => {
        throw new Error(message);
      });
      hand.worker.onmessage = lifetime.guard(({ data }: MessageEvent<Uint8Array>) => {
        --hand.jobs;
        const mesh = ColumnMesh.getRootAsColumnMesh(new ByteBuffer(data));
        if (core.finish(mesh.at()?.x() ?? 0, mesh.at()?.z() ?? 0)) onMesh(mesh);
        this.handOutWork();
      });
      return hand;
    });
  }

  handOutWork(): void {
    this.hands.forEach((hand, number) => {
      for (; hand.jobs < jobsEach; ++hand.jobs) {
        const job = this.core.job(number, this.hands.length);
        if (!job) break;
        hand.worker.postMessage(job, [job.buffer]);
      }
    });
  }

  dismiss(): void {
    for (const { worker } of this.hands) {
      worker.onmessage = null;
      worker.terminate();
    }
  }
}
