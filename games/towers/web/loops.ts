// What runs each frame: a match, or a replay.

import type { Signal } from "@preact/signals";
import { OrderKind } from "#generated/towers_generated";
import type { MatchLink, ReplayProps } from "#shell/game";
import type { Lifetime } from "#shell/lifetime";
import { watchBoard } from "./board/gestures";
import { Stage } from "./board/stage";
import { Surface } from "./board/surface";
import { Commander } from "./commander";
import type { Briefing, Core, Status, Tower } from "./core";
import { Sounds } from "./sounds";

export interface Selection extends Pick<Tower, "kind" | "level" | "owner" | "refund" | "targeting"> {
  mayUpgrade: boolean;
  maySell: boolean;
  mayAim: boolean;
}

/** What the HUD shows. It is replaced only when something in it changes. */
export interface Shown {
  briefing: Briefing;
  status: Status;
  hasTowers: boolean;
  /** The tiles are too small to aim at. */
  tooFar?: boolean;
  selection?: Selection;
  commander?: Commander;
}

export interface Setting {
  core: Core;
  element: HTMLElement;
  shown: Signal<Shown | undefined>;
  lifetime: Lifetime;
}

function publisher(shown: Setting["shown"]): (next: Shown) => void {
  let before = "";
  return (next) => {
    const now = JSON.stringify([next.status, next.selection, next.hasTowers, next.tooFar]);
    if (now !== before) shown.value = next;
    before = now;
  };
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

export function runMatch({ core, element, shown, lifetime }: Setting, link: MatchLink): void {
  const begin = (briefing: Briefing): void => {
    const surface = new Surface(element, briefing.board, lifetime.signal);
    const stage = new Stage(surface, briefing);
    const commander = new Commander(core, link, surface.camera, briefing);
    const sounds = new Sounds();
    const publish = publisher(shown);
    commander.listen(element, lifetime.signal);
    let before: number | undefined;
    lifetime.eachFrame((now, seconds) => {
      const frame = core.frame(now - (before ?? now));
      before = now;
      stage.draw(frame, seconds, commander.follow(frame));
      sounds.follow(frame, briefing);
      publish({
        briefing,
        status: frame.status,
        hasTowers: frame.towers.length > 0,
        tooFar: surface.camera.isTooFar,
        selection: selectionOf(commander),
        commander: briefing.viewer < 0 ? undefined : commander,
      });
    });
  };

  // The briefing that comes after a reconnection is the same as the first.
  let begun = false;
  const receive = (view: Uint8Array): void => {
    const briefing = core.receive(view);
    if (briefing && !begun) begin(briefing);
    begun ||= briefing !== undefined;
  };
  lifetime.atEnd(link.listen(lifetime.guard(receive)));
}

export function runReplay({ core, element, shown, lifetime }: Setting, replay: ReplayProps): void {
  const sounds = new Sounds();
  const publish = publisher(shown);
  const setStage = (briefing: Briefing): Stage => {
    const surface = new Surface(element, briefing.board, lifetime.signal);
    watchBoard(element, surface.camera, { hover: () => {} }, lifetime.signal);
    return new Stage(surface, briefing);
  };

  let stage: Stage | undefined;
  let segment: Uint8Array | undefined;
  lifetime.eachFrame((now) => {
    const moment = replay.advance(now);
    if (moment && moment.segment !== segment) {
      segment = moment.segment;
      const briefing = core.openSegment(segment, replay.codec);
      stage ??= setStage(briefing);
    }
    if (!moment || !stage) return;
    if (moment.jumped) stage.cut();
    const frame = core.replayFrame(moment);
    stage.draw(frame, moment.seconds);
    sounds.follow(frame, stage.briefing);
    publish({ briefing: stage.briefing, status: frame.status, hasTowers: frame.towers.length > 0 });
  });
}
