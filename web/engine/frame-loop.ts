// The frame loop of every game, for a live match and for a replay.
//
//   live:    messages -> client      each frame: readInput, client.frame, send its messages, draw
//   replay:  segments -> client      each frame: advance the shell's clock, readInput, client.replayFrame, draw
//
// The client decodes, predicts and interpolates. The presenter turns its frames into a picture, sounds and
// HUD state, and need not know which of the two it is showing.

import { type Lifetime, useLifetime } from "../base/lifetime";
import { qualitySetting } from "../base/preferences";
import { debugStats, showsDebugOverlay } from "./debug/stats";
import type { MatchProps, ReplayProps } from "./game";
import { automaticQuality, qualities } from "./quality";
import { QualityGovernor } from "./quality-governor";
import { isAccelerated } from "./webgl";

export type ScreenProps = MatchProps | ReplayProps;

/** Running totals. See `PredictionErrors` in src/client/client.hpp. */
export interface PredictionErrors {
  count: number;
  distance: number;
  unit: "px" | "cells";
}

/** A `WasmClient` (wasm-bridge.ts), or what `startViewClient` returns (view-client.ts). */
export interface GameClient<Info, Frame> {
  matchInfo(): Info;
  /** Returns whether the message was a match info. */
  receive(message: Uint8Array): boolean;
  /** Undefined until there is something to draw. */
  frame(now: number): Frame | undefined;
  sendMessages?(send: (message: Uint8Array) => void): void;
  predictionErrors?(): PredictionErrors | undefined;
  openSegment?(segment: Uint8Array, codec: number): void;
  replayFrame?(tick: number, jumped: boolean): Frame;
}

export interface FrameTime {
  /** In ms, on the page's clock. */
  now: number;
  /** Real time since the last frame. */
  seconds: number;
  /** Game time since the last frame. In a replay it follows the speed, and is zero while paused. */
  gameSeconds: number;
}

export interface FramePresenter<Info, Frame> {
  readonly client: GameClient<Info, Frame>;
  /** Called with each match info: the first, and live, one after each reconnection. */
  begin?(info: Info): void;
  /** Passes the state of the player's devices to the client, or to the host. */
  readInput?(time: FrameTime): void;
  /** A replay has jumped to `tick`: drop the effects that were under way. */
  cut?(tick: number): void;
  draw(frame: Frame, time: FrameTime): void;
  /** Lines of its own for the debug overlay. */
  debugLines?(): string[];
}

type AnyPresenter = FramePresenter<unknown, unknown>;
/** Returns whether it drew a frame. */
type Step = (now: number, seconds: number) => boolean;

function liveStep({ link }: MatchProps, presenter: AnyPresenter, lifetime: Lifetime): Step {
  const { client } = presenter;
  let hasHeard = false;
  let hasDrawn = false;
  const receive = (message: Uint8Array): void => {
    if (client.receive(message)) presenter.begin?.(client.matchInfo());
    hasHeard = true;
    // A hidden tab draws nothing, and must not keep the others waiting.
    if (document.hidden) link.reportDrawn();
  };
  lifetime.atEnd(link.listen(lifetime.guard(receive)));
  return (now, seconds) => {
    // The client would predict moves that the host is not making.
    if (link.isHeld && hasDrawn) return false;
    const time = { now, seconds, gameSeconds: seconds };
    presenter.readInput?.(time);
    const frame = client.frame(now);
    // Before drawing, which is the slow part.
    client.sendMessages?.((message) => link.send(message));
    if (frame !== undefined) presenter.draw(frame, time);
    hasDrawn ||= frame !== undefined;
    if (hasHeard) link.reportDrawn();
    return frame !== undefined;
  };
}

function replayStep({ advance, codec }: ReplayProps, presenter: AnyPresenter): Step {
  const { client } = presenter;
  let segment: Uint8Array | undefined;
  return (now, seconds) => {
    const moment = advance(now);
    if (!moment) return false;
    if (moment.segment !== segment) {
      client.openSegment?.(moment.segment, codec);
      if (!segment) presenter.begin?.(client.matchInfo());
      segment = moment.segment;
    }
    const time = { now, seconds, gameSeconds: moment.seconds };
    presenter.readInput?.(time);
    if (moment.jumped) presenter.cut?.(moment.tick);
    presenter.draw(client.replayFrame?.(moment.tick, moment.jumped), time);
    return true;
  };
}

/** It is added after the game's own listeners, so a game action that the player has bound to F3 wins. */
function watchDebugKey({ signal }: Lifetime): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.code !== "F3" || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat) showsDebugOverlay.value = !showsDebugOverlay.peek();
  };
  addEventListener("keydown", onKey, { signal });
}

/** Starts a presenter once the component is on the page, and runs it until the component leaves. */
export function useFrameLoop<Presenter extends AnyPresenter>(
  props: ScreenProps,
  start: (lifetime: Lifetime) => Promise<Presenter>,
): Presenter | undefined {
  return useLifetime(async (lifetime) => {
    const presenter = await start(lifetime);
    const step = "link" in props ? liveStep(props, presenter, lifetime) : replayStep(props, presenter);
    debugStats.presenter = presenter;
    lifetime.atEnd(() => {
      if (debugStats.presenter === presenter) debugStats.presenter = undefined;
    });
    watchDebugKey(lifetime);
    const governor = new QualityGovernor(isAccelerated() ? qualities.length - 1 : 0, qualities.length - 1);
    let drawnAt: number | undefined;
    lifetime.eachFrame((now, seconds) => {
      automaticQuality.value = qualities[governor.level] ?? "high";
      const began = performance.now();
      const hasDrawn = step(now, seconds);
      const scriptMs = performance.now() - began;
      debugStats.frames += 1;
      debugStats.scriptMs += scriptMs;
      if (hasDrawn && drawnAt && qualitySetting.peek() === "auto")
        governor.addFrame({ frameMs: now - drawnAt, scriptMs });
      drawnAt = hasDrawn ? now : undefined;
    });
    return presenter;
  }, props.onFailure);
}
