// What runs each frame: a match, or a replay.

import type { Lifetime } from "#web/base/lifetime";
import type { MatchLink, ReplayProps } from "#web/engine/game";
import { Controls } from "./controls";
import type { Core } from "./core";
import { Picker } from "./picker";
import type { Presenter } from "./presenter";
import { Roster } from "./roster";

export interface Live {
  presenter: Presenter;
  controls: Controls;
  picker: Picker;
}

export function runMatch(core: Core, presenter: Presenter, link: MatchLink, lifetime: Lifetime): Live {
  const controls = new Controls(core, presenter, lifetime.signal);
  const picker = new Picker(core);
  let roster: Roster | undefined;

  const receive = (message: Uint8Array): void => {
    const matchInfo = core.receive(message);
    if (matchInfo) roster = new Roster(matchInfo);
  };
  lifetime.atEnd(link.listen(lifetime.guard(receive)));
  lifetime.eachFrame((_, seconds) => {
    const frame = roster && core.frame(controls.walk());
    if (!roster || !frame) return;
    picker.update(frame, roster);
    core.sendMessages((message) => link.send(message));
    presenter.present(frame, roster, seconds);
  });
  return { presenter, controls, picker };
}

export function runReplay(
  core: Core,
  presenter: Presenter,
  replay: ReplayProps,
  lifetime: Lifetime,
): Presenter {
  let open: { segment: Uint8Array; roster: Roster } | undefined;
  lifetime.eachFrame((now) => {
    const moment = replay.advance(now);
    if (!moment) return;
    const { segment } = moment;
    if (open?.segment !== segment)
      open = { segment, roster: new Roster(core.openSegment(segment, replay.codec)) };
    if (moment.jumped) presenter.cut(moment.tick);
    presenter.present(core.replayFrame(moment), open.roster, moment.seconds);
  });
  return presenter;
}
