import { signal } from "@preact/signals";
import type { Vector } from "#web/base/vector";
import { errorText } from "#web/text/errors";
import { KnownMap } from "./known-map";
import { isWarning, type Line, linesOf } from "./log";
import { Pictures } from "./scene/pictures";
import { Scene } from "./scene/scene";
import { playSounds } from "./sounds";
import type { FloorInfo, View } from "./wire";

const linesKept = 6;

export interface HudState {
  knownMap: KnownMap;
  floorInfo: FloorInfo;
  view: View;
}

/** Turns views, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter {
  readonly hud = signal<HudState | undefined>(undefined);
  readonly log = signal<Line[]>([]);
  /** The cell under the pointer. */
  readonly pointedCell = signal<Vector | undefined>(undefined);
  readonly pictures = new Pictures();
  readonly scene: Scene;

  constructor(canvas: HTMLCanvasElement) {
    this.scene = new Scene(canvas, this.pictures);
  }

  /** A view that is `skipped` is learnt from, but what happened in it is not played. */
  present(view: View, skipped = false): void {
    if (view.failure) throw new Error(errorText(JSON.parse(view.failure)));
    if (view.piece) {
      this.pictures.addPiece(view.piece);
      return;
    }
    const before = this.hud.peek();
    const floorInfo = view.floorInfo ?? before?.floorInfo;
    if (!floorInfo) return;
    if (view.floorInfo) this.pictures.setFloorInfo(floorInfo);
    const cut = skipped || floorInfo.floor !== before?.floorInfo.floor;
    const knownMap = !before || (cut && view.floorInfo) ? new KnownMap(floorInfo) : before.knownMap;
    knownMap.reveal(view);
    this.scene.follow(knownMap, skipped ? { ...view, events: [] } : view, cut);
    if (before && !skipped) playSounds(view, before.view);
    const lines = linesOf(view, floorInfo);
    const isRepeated = (old: Line): boolean => isWarning(old) && lines.some(({ kind }) => kind === old.kind);
    const earlier = this.log.peek().filter((line) => !isRepeated(line));
    this.log.value = skipped ? [] : [...earlier, ...lines].slice(-linesKept);
    this.hud.value = { knownMap, floorInfo, view };
  }

  /** `spell` is the slot of one that is being aimed. */
  draw(seconds: number, spell?: number): void {
    const hud = this.hud.peek();
    if (hud) this.scene.draw(hud.knownMap, hud.view, this.pointedCell.peek(), spell, seconds);
  }
}
