// What runs each frame: a match, or a replay.

import type { Signal } from "@preact/signals";
import { OrderKind } from "#generated/towers_generated";
import type { Lifetime } from "#web/base/lifetime";
import type { MatchLink, ReplayProps } from "#web/engine/game";
import { watchBoard } from "./board/gestures";
import { Stage } from "./board/stage";
import { Surface } from "./board/surface";
import { Commander } from "./commander";
import type { Core, MatchInfo, Status, Tower } from "./core";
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
  const begin = (matchInfo: MatchInfo): void => {
    const surface = new Surface(element, matchInfo.board, lifetime.signal);
    const stage = new Stage(surface, matchInfo);
    const commander = new Commander(core, link, surface.camera, matchInfo);
    const sounds = new Sounds();
    const publish = publisher(shown);
    commander.listen(element, lifetime.signal);
    let before: number | undefined;
    lifetime.eachFrame((now, seconds) => {
      const frame = core.frame(now - (before ?? now));
      before = now;
      stage.draw(frame, seconds, commander.follow(frame));
      sounds.follow(frame, matchInfo);
      publish({
        matchInfo,
        status: frame.status,
        hasTowers: frame.towers.length > 0,
        tooFar: surface.camera.isTooFar,
        selection: selectionOf(commander),
        commander: matchInfo.viewer < 0 ? undefined : commander,
      });
    });
  };

  // The match info that comes after a reconnection is the same as the first.
  let begun = false;
  const receive = (view: Uint8Array): void => {
    const matchInfo = core.receive(view);
    if (matchInfo && !begun) begin(matchInfo);
    begun ||= matchInfo !== undefined;
  };
  lifetime.atEnd(link.listen(lifetime.guard(receive)));
}

export function runReplay({ core, element, shown, lifetime }: Setting, replay: ReplayProps): void {
  const sounds = new Sounds();
  const publish = publisher(shown);
  const setStage = (matchInfo: MatchInfo): Stage => {
    const surface = new Surface(element, matchInfo.board, lifetime.signal);
    watchBoard(element, surface.camera, { hover: () => {} }, lifetime.signal);
    return new Stage(surface, matchInfo);
  };

  let stage: Stage | undefined;
  let segment: Uint8Array | undefined;
  lifetime.eachFrame((now) => {
    const moment = replay.advance(now);
    if (moment && moment.segment !== segment) {
      segment = moment.segment;
      const matchInfo = core.openSegment(segment, replay.codec);
      stage ??= setStage(matchInfo);
    }
    if (!moment || !stage) return;
    if (moment.jumped) stage.cut();
    const frame = core.replayFrame(moment);
    stage.draw(frame, moment.seconds);
    sounds.follow(frame, stage.matchInfo);
    publish({ matchInfo: stage.matchInfo, status: frame.status, hasTowers: frame.towers.length > 0 });
  });
}
