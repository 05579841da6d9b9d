import { signal } from "@preact/signals";
import { OrderKind } from "#generated/towers_generated";
import type { FramePresenter, FrameTime } from "#web/engine/frame-loop";
import type { MatchLink } from "#web/engine/game";
import { publishIfChanged } from "#web/engine/hud-state";
import type { Client, Frame, MatchInfo, Status, Tower } from "./client";
import { Controls } from "./controls";
import { BoardCanvas } from "./scene/board-canvas";
import { watchBoard } from "./scene/gestures";
import { Scene } from "./scene/scene";
import { Sounds } from "./sounds";

export interface Selection extends Pick<Tower, "kind" | "level" | "refund" | "targeting"> {
  mayUpgrade: boolean;
  maySell: boolean;
  mayAim: boolean;
}

/** What the HUD shows. It is replaced only when something in it changes. */
export interface HudState {
  matchInfo: MatchInfo;
  status: Status;
  hasTowers: boolean;
  /** The tiles are too small to aim at. */
  tooFar?: boolean;
  selection?: Selection;
  /** Absent for a watcher, and in a replay. */
  controls?: Controls;
}

function selectionOf(controls: Controls): Selection | undefined {
  if (!controls.selected) return undefined;
  const { kind, level, refund, targeting, column, row } = controls.selected;
  const may = (order: OrderKind): boolean => controls.allows({ kind: order, column, row });
  return {
    kind,
    level,
    refund,
    targeting,
    mayUpgrade: may(OrderKind.Upgrade),
    maySell: may(OrderKind.Sell),
    mayAim: may(OrderKind.Aim),
  };
}

/** Turns frames, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter implements FramePresenter<MatchInfo, Frame> {
  readonly hud = signal<HudState | undefined>(undefined);
  private readonly sounds = new Sounds();
  private matchInfo: MatchInfo | undefined;
  private board: { boardCanvas: BoardCanvas; scene: Scene; controls?: Controls } | undefined;

  /** A replay has no link. */
  constructor(
    readonly client: Client,
    private readonly element: HTMLElement,
    private readonly link: MatchLink | undefined,
    private readonly until: AbortSignal,
  ) {}

  begin(matchInfo: MatchInfo): void {
    this.matchInfo = matchInfo;
    // A later match info has the same board, but its viewer may have taken a seat or given one up.
    if (this.board?.controls) this.board.controls.matchInfo = matchInfo;
    if (this.board) return;
    const { client, element, link, until } = this;
    const boardCanvas = new BoardCanvas(element, matchInfo.board, until);
    const controls = link && new Controls(client, link, boardCanvas.camera, matchInfo);
    if (controls) controls.listen(element, until);
    else watchBoard(element, boardCanvas.camera, {}, until);
    this.board = { boardCanvas, scene: new Scene(boardCanvas, matchInfo), controls };
  }

  cut(): void {
    this.board?.scene.cut();
  }

  draw(frame: Frame, time: FrameTime): void {
    const { matchInfo } = this;
    if (!this.board || !matchInfo) return;
    const { boardCanvas, scene, controls } = this.board;
    scene.draw(frame, time.gameSeconds, controls?.follow(frame));
    this.sounds.follow(frame, matchInfo);
    publishIfChanged(this.hud, {
      matchInfo,
      status: frame.status,
      hasTowers: frame.towers.length > 0,
      tooFar: controls && boardCanvas.camera.isTooFar,
      selection: controls && selectionOf(controls),
      controls: matchInfo.viewer < 0 ? undefined : controls,
    });
  }
}
