import { signal } from "@preact/signals";
import type { Vector } from "#web/base/vector";
import type { FramePresenter, FrameTime } from "#web/engine/frame-loop";
import { publishIfChanged } from "#web/engine/hud-state";
import type { Client, Frame, MatchInfo } from "./client";
import { Controls } from "./controls";
import { Lessons } from "./hud/lessons";
import { BattleLog } from "./hud/log";
import { type HudState, toHudState } from "./hud/state";
import { Roster } from "./roster";
import type { Art } from "./scene/art";
import { Scene } from "./scene/scene";
import { SetupChoices } from "./setup-choices";
import { playSounds } from "./sounds";

declare global {
  interface WindowEventMap {
    /** Follows each frame that is drawn. Browser tests watch it. */
    "calabash:frame": CustomEvent<{ frame: Frame; onPage(place: Vector): Vector }>;
  }
}

/** Turns frames, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter implements FramePresenter<MatchInfo, Frame> {
  readonly hud = signal<HudState | undefined>(undefined);
  readonly log = new BattleLog();
  readonly lessons = new Lessons();
  readonly scene: Scene;
  /** Absent in a replay. */
  readonly live?: { controls: Controls; choices: SetupChoices };
  frame: Frame | undefined;
  private roster: Roster | undefined;

  constructor(
    readonly client: Client,
    container: HTMLElement,
    art: Art,
    listenUntil?: AbortSignal,
  ) {
    this.scene = new Scene(container, art);
    this.live = listenUntil && {
      controls: new Controls(client, this, listenUntil),
      choices: new SetupChoices(client),
    };
  }

  readInput(): void {
    this.live?.controls.update();
  }

  begin(matchInfo: MatchInfo): void {
    this.roster = new Roster(matchInfo);
  }

  cut(tick: number): void {
    this.scene.cut();
    this.log.jumpTo(tick);
    this.frame = undefined;
  }

  draw(frame: Frame, time: FrameTime): void {
    const { roster } = this;
    if (!roster) return;
    this.live?.choices.update(frame, roster);
    this.scene.draw(frame, roster, time.gameSeconds);
    playSounds(frame, this.frame, roster);
    this.log.note(frame, roster);
    this.lessons.note(frame);
    publishIfChanged(this.hud, toHudState(frame, roster));
    this.frame = frame;
    const onPage = (place: Vector): Vector => this.scene.onPage(place);
    window.dispatchEvent(new CustomEvent("calabash:frame", { detail: { frame, onPage } }));
  }
}
