import { signal } from "@preact/signals";
import type { Vector } from "#web/engine/input/device";
import type { Frame } from "./core";
import { BattleLog } from "./hud/log";
import { type Shown, toShow } from "./hud/shown";
import type { Roster } from "./roster";
import type { Art } from "./scene/art";
import { Scene } from "./scene/scene";
import { playSounds } from "./sounds";

declare global {
  interface WindowEventMap {
    /** Follows each frame that is drawn. Browser tests watch it. */
    "calabash:frame": CustomEvent<{ frame: Frame; onPage(place: Vector): Vector }>;
  }
}

/** Turns frames, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter {
  readonly shown = signal<Shown | undefined>(undefined);
  readonly log = new BattleLog();
  readonly scene: Scene;
  frame: Frame | undefined;

  constructor(holder: HTMLElement, art: Art) {
    this.scene = new Scene(holder, art);
  }

  /** `seconds` is how much the match has moved on since the last frame. */
  present(frame: Frame, roster: Roster, seconds: number): void {
    this.scene.draw(frame, roster, seconds);
    playSounds(frame, this.frame, roster);
    this.log.note(frame, roster);
    this.shown.value = toShow(frame, roster, this.shown.peek());
    this.frame = frame;
    const onPage = (place: Vector): Vector => this.scene.onPage(place);
    window.dispatchEvent(new CustomEvent("calabash:frame", { detail: { frame, onPage } }));
  }

  /** Forgets what was passing, for a replay that has jumped to `tick`. */
  cut(tick: number): void {
    this.scene.cut();
    this.log.jumpTo(tick);
    this.frame = undefined;
  }
}
