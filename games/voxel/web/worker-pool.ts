import workerUrl from "worker:./worker";
import { ByteBuffer } from "flatbuffers";
import { ColumnMesh } from "#generated/voxel_generated";
import { clamp } from "#web/base/clamp";
import type { Lifetime } from "#web/base/lifetime";
import type { Client } from "./client";
import type { Terrain } from "./scene/terrain";
import type { Work, WorkerSetup } from "./worker";

const mostWorkers = 4;
/** With a second job waiting, a worker does not idle while the page draws. */
const jobsEach = 2;

/** The workers that mesh columns, and make far land when they have no column to do. The client chooses the jobs. */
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
      slot.worker.onmessage = lifetime.guard(({ data }: MessageEvent<Work>) => {
        --slot.jobs;
        if (data.kind === "column") {
          const mesh = ColumnMesh.getRootAsColumnMesh(new ByteBuffer(data.bytes));
          if (client.finishJob(mesh.at()?.x() ?? 0, mesh.at()?.z() ?? 0)) terrain.show(data.bytes);
        } else {
          for (const tile of client.horizon.finishJob(data.bytes)) terrain.horizon?.keep(tile);
        }
        this.dispatchJobs();
      });
      return slot;
    });
  }

  dispatchJobs(): void {
    this.slots.forEach((slot, number) => {
      for (; slot.jobs < jobsEach; ++slot.jobs) {
        const column = this.client.nextJob(number, this.slots.length);
        const bytes = column ?? this.client.horizon.nextJob();
        if (!bytes) break;
        slot.worker.postMessage({ kind: column ? "column" : "tiles", bytes } satisfies Work, [bytes.buffer]);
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
