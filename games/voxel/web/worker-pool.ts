import workerUrl from "worker:./worker";
import { ByteBuffer } from "flatbuffers";
import { ColumnMesh } from "#generated/voxel_generated";
import { clamp } from "#web/base/clamp";
import type { Lifetime } from "#web/base/lifetime";
import type { Client } from "./client";
import type { Terrain } from "./scene/terrain";
import type { WorkerSetup } from "./worker";

const mostWorkers = 4;
/** With a second job waiting, a worker does not idle while the page draws. */
const jobsEach = 2;

/** The workers that generate, light and mesh columns. The client chooses the jobs. */
export class WorkerPool {
  private readonly slots: { worker: Worker; jobs: number }[];

  constructor(
    private readonly client: Client,
    setup: WorkerSetup,
    terrain: Terrain,
    lifetime: Lifetime,
  ) {
    const count = clamp(navigator.hardwareConcurrency - 1, 2, mostWorkers);
    this.slots = Array.from({ length: count }, () => {
      const slot = { worker: new Worker(new URL(workerUrl, import.meta.url)), jobs: 0 };
      slot.worker.postMessage(setup);
      slot.worker.onerror = lifetime.guard(({ message }: ErrorEvent) => {
        throw new Error(message);
      });
      slot.worker.onmessage = lifetime.guard(({ data }: MessageEvent<Uint8Array>) => {
        --slot.jobs;
        const mesh = ColumnMesh.getRootAsColumnMesh(new ByteBuffer(data));
        if (client.finishJob(mesh.at()?.x() ?? 0, mesh.at()?.z() ?? 0)) terrain.show(data);
        this.dispatchJobs();
      });
      return slot;
    });
  }

  dispatchJobs(): void {
    this.slots.forEach((slot, number) => {
      for (; slot.jobs < jobsEach; ++slot.jobs) {
        const job = this.client.nextJob(number, this.slots.length);
        if (!job) break;
        slot.worker.postMessage(job, [job.buffer]);
      }
    });
  }

  terminate(): void {
    for (const { worker } of this.slots) {
      worker.onmessage = null;
      worker.terminate();
    }
  }
}
