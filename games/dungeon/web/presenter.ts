import { signal } from "@preact/signals";
import type { Vector } from "#web/engine/input/device";

import { Chart } from "./chart";
import { isWarning, type Line, linesOf } from "./names";
import { Pictures } from "./scene/pictures";
import { Scene } from "./scene/scene";
import { playSounds } from "./sounds";
import type { Stage, View } from "./wire";

const linesKept = 6;

export interface Shown {
  chart: Chart;
  stage: Stage;
  view: View;
}

/** Turns views, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter {
  readonly shown = signal<Shown | undefined>(undefined);
  readonly log = signal<Line[]>([]);
  /** The cell under the pointer. */
  readonly pointed = signal<Vector | undefined>(undefined);
  readonly pictures = new Pictures();
  readonly scene: Scene;

  constructor(canvas: HTMLCanvasElement) {
    this.scene = new Scene(canvas, this.pictures);
  }

  /** A view that is `skipped` is learnt from, but what happened in it is not played. */
  present(view: View, skipped = false): void {
    if (view.failure) throw new Error(view.failure);
    if (view.piece) {
      this.pictures.addPiece(view.piece);
      return;
    }
    const before = this.shown.peek();
    const stage = view.stage ?? before?.stage;
    if (!stage) return;
    if (view.stage) this.pictures.setStage(stage);
    const cut = skipped || stage.floor !== before?.stage.floor;
    const chart = !before || (cut && view.stage) ? new Chart(stage) : before.chart;
    chart.learn(view);
    this.scene.follow(chart, skipped ? { ...view, events: [] } : view, cut);
    if (before && !skipped) playSounds(view, before.view);
    const lines = linesOf(view, stage);
    const isRepeated = (old: Line): boolean => isWarning(old) && lines.some(({ kind }) => kind === old.kind);
    const earlier = this.log.peek().filter((line) => !isRepeated(line));
    this.log.value = skipped ? [] : [...earlier, ...lines].slice(-linesKept);
    this.shown.value = { chart, stage, view };
  }

  /** `spell` is the slot of one that is being aimed. */
  draw(seconds: number, spell?: number): void {
    const shown = this.shown.peek();
    if (shown) this.scene.draw(shown.chart, shown.view, this.pointed.peek(), spell, seconds);
  }
}
