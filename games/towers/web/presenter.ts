import { signal } from "@preact/signals";
import { OrderKind } from "#generated/towers_generated";
import type { FramePresenter, FrameTime } from "#web/engine/frame-loop";
import type { MatchLink } from "#web/engine/game";
import { publishIfChanged } from "#web/engine/hud-state";
import { watchBoard } from "./board/gestures";
import { Stage } from "./board/stage";
import { Surface } from "./board/surface";
import type { Client, Frame, MatchInfo, Status, Tower } from "./client";
import { Commander } from "./commander";
import { Sounds } from "./sounds";

export interface Selection extends Pick<Tower, "kind" | "level" | "owner" | "refund" | "targeting"> {
  mayUpgrade: boolean;
  maySell: boolean;
  mayAim: boolean;
}

/** What the HUD shows. It is replaced only when something in it changes. */
export interface Shown {
  matchInfo: MatchInfo;
  status: Status;
  hasTowers: boolean;
  /** The tiles are too small to aim at. */
  tooFar?: boolean;
  selection?: Selection;
  commander?: Commander;
}

function selectionOf(commander: Commander): Selection | undefined {
  if (!commander.selected) return undefined;
  const { kind, level, owner, refund, targeting, column, row } = commander.selected;
  const may = (order: OrderKind): boolean => commander.allows({ kind: order, column, row });
  return {
    kind,
    level,
    owner,
    refund,
    targeting,
    mayUpgrade: may(OrderKind.Upgrade),
    maySell: may(OrderKind.Sell),
    mayAim: may(OrderKind.Aim),
  };
}

/** Turns frames, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter implements FramePresenter<MatchInfo, Frame> {
  readonly shown = signal<Shown | undefined>(undefined);
  private readonly sounds = new Sounds();
  private board: { surface: Surface; stage: Stage; commander?: Commander } | undefined;

  /** A replay has no link. */
  constructor(
    readonly client: Client,
    private readonly element: HTMLElement,
    private readonly link: MatchLink | undefined,
    private readonly until: AbortSignal,
  ) {}

  begin(matchInfo: MatchInfo): void {
    // The match info that comes after a reconnection is the same as the first.
    if (this.board) return;
    const { client, element, link, until } = this;
    const surface = new Surface(element, matchInfo.board, until);
    const commander = link && new Commander(client, link, surface.camera, matchInfo);
    if (commander) commander.listen(element, until);
    else watchBoard(element, surface.camera, { hover: () => {} }, until);
    this.board = { surface, stage: new Stage(surface, matchInfo), commander };
  }

  cut(): void {
    this.board?.stage.cut();
  }

  draw(frame: Frame, time: FrameTime): void {
    if (!this.board) return;
    const { surface, stage, commander } = this.board;
    const { matchInfo } = stage;
    stage.draw(frame, time.gameSeconds, commander?.follow(frame));
    this.sounds.follow(frame, matchInfo);
    publishIfChanged(this.shown, {
      matchInfo,
      status: frame.status,
      hasTowers: frame.towers.length > 0,
      tooFar: commander && surface.camera.isTooFar,
      selection: commander && selectionOf(commander),
      commander: matchInfo.viewer < 0 ? undefined : commander,
    });
  }
}
