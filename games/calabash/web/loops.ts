// What runs each frame: a match, or a replay.

import type { MatchLink, ReplayProps } from "#shell/game";
import type { Lifetime } from "#shell/lifetime";
import { Controls } from "./controls";
import type { Core } from "./core";
import { Picker } from "./picker";
import { Roster } from "./roster";
import type { Theatre } from "./theatre";

export interface Live {
  theatre: Theatre;
  controls: Controls;
  picker: Picker;
}

export function runMatch(core: Core, theatre: Theatre, link: MatchLink, lifetime: Lifetime): Live {
  const controls = new Controls(core, theatre, lifetime.signal);
  const picker = new Picker(core);
  let roster: Roster | undefined;

  const receive = (message: Uint8Array): void => {
    const briefing = core.receive(message);
    if (briefing) roster = new Roster(briefing);
  };
  lifetime.atEnd(link.listen(lifetime.guard(receive)));
  lifetime.eachFrame((_, seconds) => {
    const frame = roster && core.frame(controls.walk());
    if (!roster || !frame) return;
    picker.update(frame, roster);
    core.sendMessages((message) => link.send(message));
    theatre.present(frame, roster, seconds);
  });
  return { theatre, controls, picker };
}

export function runReplay(core: Core, theatre: Theatre, replay: ReplayProps, lifetime: Lifetime): Theatre {
  let open: { segment: Uint8Array; roster: Roster } | undefined;
  lifetime.eachFrame((now) => {
    const moment = replay.advance(now);
    if (!moment) return;
    const { segment } = moment;
    if (open?.segment !== segment)
      open = { segment, roster: new Roster(core.openSegment(segment, replay.codec)) };
    if (moment.jumped) theatre.cut(moment.tick);
    theatre.present(core.replayFrame(moment), open.roster, moment.seconds);
  });
  return theatre;
}
