import { signal } from "@preact/signals";
import { EventKind, OrderKind, Result } from "#generated/towers_generated";
import type { FramePresenter, FrameTime } from "#web/engine/frame-loop";
import type { MatchLink } from "#web/engine/game";
import { publishIfChanged } from "#web/engine/hud-state";
import type { Client, Frame, MatchInfo, Status, Tower } from "./client";
import { Controls } from "./controls";
import { Introductions } from "./hud/introductions";
import { t } from "./hud/messages";
import { watchKeyboard } from "./keys";
import { Orders } from "./orders";
import { BoardCanvas } from "./scene/board-canvas";
import { watchBoard } from "./scene/gestures";
import { Scene } from "./scene/scene";
import { drawSketch } from "./scene/sketch";
import { isActing, isVersus, nextOf, openSides, showsOwnBoard } from "./sides";
import { Sounds } from "./sounds";

export interface Selection extends Pick<Tower, "kind" | "level" | "refund" | "targeting"> {
  /** For each of its level's `next`. */
  mayUpgrade: boolean[];
  maySell: boolean;
  mayAim: boolean;
  mayRally: boolean;
}

/** Enemies that a rival has just sent to the board that is shown. */
interface Incoming {
  enemy: number;
  side: number;
  count: number;
  until: number;
}

/** What the HUD shows. It is replaced only when something in it changes. */
export interface HudState {
  presenter: Presenter;
  matchInfo: MatchInfo;
  status: Status;
  hasTowers: boolean;
  /** The board is drawn on its side. */
  turned: boolean;
  /** The tiles are too small to aim at. */
  tooFar?: boolean;
  selection?: Selection;
  /** The powers of the device under the cursor, and of one that is ready. */
  pointedDevice?: number;
  readyDevice?: number;
  incoming?: Incoming;
  /** Absent for a watcher, in a replay, and while a rival's board is shown. */
  controls?: Controls;
}

/** The state of somebody who can give orders. */
export type PlayerState = HudState & { controls: Controls };

const sketchEveryMs = 100;
const incomingShownMs = 5000;

function selectionOf(controls: Controls): Selection | undefined {
  if (!controls.selected) return undefined;
  const { kind, level, refund, targeting, column, row } = controls.selected;
  const may = (order: OrderKind, choice = 0): boolean =>
    controls.orders.allows({ kind: order, column, row, choice });
  const next = controls.matchInfo.towers[kind]?.levels[level]?.next ?? [];
  return {
    kind,
    level,
    refund,
    targeting,
    mayUpgrade: next.map((_, choice) => may(OrderKind.Upgrade, choice)),
    maySell: may(OrderKind.Sell),
    mayAim: may(OrderKind.Aim),
    mayRally: controls.mayRally({ column, row }),
  };
}

/** Turns frames, live or from a replay, into a picture, sounds and what the HUD shows. */
export class Presenter implements FramePresenter<MatchInfo, Frame> {
  readonly hud = signal<HudState | undefined>(undefined);
  readonly introductions = new Introductions();
  /** The HUD's small boards, by side. */
  readonly sketches: (HTMLCanvasElement | null)[] = [];
  /** A replay has none. */
  readonly orders: Orders | undefined;
  /** The first frame was of a new game, and not of one that was resumed or under way. */
  sawStart: boolean | undefined;
  private readonly sounds = new Sounds();
  private matchInfo: MatchInfo | undefined;
  private board: { boardCanvas: BoardCanvas; scene: Scene; controls?: Controls } | undefined;
  private repeatKeys: (() => void) | undefined;
  private incoming: Incoming | undefined;
  private sketchedAt = 0;

  constructor(
    readonly client: Client,
    private readonly element: HTMLElement,
    link: MatchLink | undefined,
    private readonly until: AbortSignal,
  ) {
    this.orders = link && new Orders(client, link);
  }

  begin(matchInfo: MatchInfo): void {
    this.matchInfo = matchInfo;
    // A later match info has the same board, but another seat for its viewer, or their lasting upgrades.
    if (this.board) {
      this.board.scene.matchInfo = matchInfo;
      if (this.board.controls) this.board.controls.matchInfo = matchInfo;
      return;
    }
    const { element, orders, until } = this;
    const boardCanvas = new BoardCanvas(element, matchInfo.board, until);
    const controls = orders && new Controls(orders, boardCanvas.camera, matchInfo);
    watchBoard(element, boardCanvas.camera, controls ?? {}, until);
    const others = { look: () => this.lookAtNext(), cards: () => this.introductions.browse() };
    this.repeatKeys = controls && watchKeyboard(controls, others, until);
    this.board = { boardCanvas, scene: new Scene(boardCanvas, matchInfo), controls };
  }

  readInput(): void {
    this.repeatKeys?.();
  }

  cut(): void {
    this.board?.scene.cut();
    this.incoming = undefined;
  }

  /** Shows another side's board. */
  look(side: number): void {
    if (this.orders) this.orders.send({ kind: OrderKind.Look, choice: side });
    else this.client.lookInReplay(side);
  }

  draw(frame: Frame, time: FrameTime): void {
    const { matchInfo } = this;
    if (!this.board || !matchInfo) return;
    const { boardCanvas, scene, controls } = this.board;
    const { status } = frame;
    const view = { matchInfo, status };
    this.sawStart ??= frame.towers.length === 0 && !status.paused;
    if (isVersus(view)) this.followSides(frame, matchInfo, time.now);
    scene.draw(frame, time.gameSeconds, controls?.follow(frame));
    this.sounds.follow(frame, matchInfo);
    this.introductions.follow(frame, matchInfo, isActing(view));
    this.tellOfGifts(frame, matchInfo);
    publishIfChanged(this.hud, {
      presenter: this,
      ...view,
      hasTowers: frame.towers.length > 0,
      turned: boardCanvas.camera.turned,
      tooFar: controls && boardCanvas.camera.isTooFar,
      selection: controls && selectionOf(controls),
      pointedDevice: controls?.device?.power,
      readyDevice: frame.devices.find(({ ready }) => ready >= 1)?.power,
      incoming: this.incoming,
      controls: showsOwnBoard(view) ? controls : undefined,
    });
  }

  private lookAtNext(): void {
    const hud = this.hud.peek();
    if (!hud || !isVersus(hud)) return;
    const { sides, shownSide } = hud.status;
    const worthSeeing = [...sides.keys()].filter(
      (side) => side === shownSide || openSides(hud).includes(side),
    );
    this.look(nextOf(worthSeeing, shownSide) ?? shownSide);
  }

  private followSides({ status, sketches, events }: Frame, matchInfo: MatchInfo, now: number): void {
    const before = this.hud.peek()?.status ?? status;
    if (before.shownSide !== status.shownSide) {
      this.cut();
      this.board?.controls?.cancel();
    } else if (matchInfo.viewer < 0 && before.result === Result.Open && status.result === Result.Lost) {
      // A screen that nobody is at would stay on the fallen castle.
      const [open] = openSides({ matchInfo, status });
      if (open !== undefined) this.look(open);
    }

    if (this.incoming && now > this.incoming.until) this.incoming = undefined;
    for (const { kind, subject, other, amount } of events) {
      if (kind !== EventKind.Incoming) continue;
      const last = this.incoming;
      const earlier = last?.enemy === subject && last.side === other ? last.count : 0;
      this.incoming = { enemy: subject, side: other, count: earlier + amount, until: now + incomingShownMs };
    }
    if (status.result !== Result.Open) this.incoming = undefined;

    if (now - this.sketchedAt < sketchEveryMs) return;
    this.sketchedAt = now;
    sketches.forEach((sketch, side) => {
      const canvas = this.sketches[side];
      if (canvas) drawSketch(canvas, matchInfo, sketch);
    });
  }

  private tellOfGifts({ events, status }: Frame, matchInfo: MatchInfo): void {
    const nameOf = (wanted: number): string => status.players.find(({ seat }) => seat === wanted)?.name ?? "";
    for (const { kind, subject, other, amount: count } of events) {
      if (kind !== EventKind.Gave || !showsOwnBoard({ matchInfo, status })) continue;
      if (other === matchInfo.viewer) this.orders?.tell(t("gift.received", { name: nameOf(subject), count }));
      if (subject === matchInfo.viewer) this.orders?.tell(t("gift.given", { name: nameOf(other), count }));
    }
  }
}
