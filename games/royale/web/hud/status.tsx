// Match status: the zone, the team, and the player's current task and prompt.

import type { JSX } from "preact";
import { Life, Prompt, Rarity, Task, Verdict } from "#generated/royale_generated";
import { clock } from "#web/base/clock";
import { palette } from "#web/base/preferences";
import { baseOf } from "#web/engine/looks";
import { PlayerAvatar } from "#web/engine/people";
import { pingMs } from "#web/engine/ping";
import { t as shell } from "#web/text/messages";
import { Icon } from "#web/ui/icon";
import { Action, itemId } from "../client";
import type { Controls } from "../controls";
import { t } from "../messages";
import { rarityColours } from "../rarity";
import { pictureUrl } from "../scene/art";
import { KeyHint } from "./help";
import type { HudState } from "./state";

export function Counters({ hud }: HudState): JSX.Element {
  return (
    <div class="counters">
      <span title={t("hud.alive")}>
        <Icon name="people" /> {hud.alive}
      </span>
      <span title={t("hud.kills")}>
        <Icon name="skull" /> {hud.kills}
      </span>
      <span class="ping">{shell("ping", { ms: pingMs.value })}</span>
    </div>
  );
}

export function StormClock({ zone }: HudState): JSX.Element {
  const time = clock(zone.seconds);
  return (
    <p class={zone.shrinking ? "storm-clock glass closing" : "storm-clock glass"}>
      {!zone.closed && (
        <span class="needle" style={{ rotate: `${zone.degrees}deg` }}>
          <Icon name={zone.safe ? "check" : "arrow"} />
        </span>
      )}
      {zone.closed ? t("zone.closed") : t(zone.shrinking ? "zone.shrinking" : "zone.waiting", { time })}
    </p>
  );
}

/** Circles the player, pointing the way to the next safe circle. */
export function SafetyPointer({ zone }: HudState): JSX.Element | null {
  if (zone.safe || zone.closed) return null;
  return (
    <div class="safety" style={{ "--bearing": `${zone.degrees}deg` }}>
      <img src={pictureUrl("safety")} alt="" />
      <span class="countdown">{clock(zone.seconds)}</span>
    </div>
  );
}

export function Team({ mates }: HudState): JSX.Element | null {
  if (mates.length < 2) return null;
  return (
    <ul class="mates glass">
      {mates.map(({ name, health, life, beingRevived, revival }, place) => (
        <li
          key={palette.value.players[place]}
          class={beingRevived ? "revived" : life === Life.Standing ? undefined : "low"}
          style={{ "--share": revival || health, "--mate": palette.value.players[place] }}
        >
          <Icon name={beingRevived ? "plus" : (["person", "heart", "skull"][life] ?? "")} />
          <PlayerAvatar name={name} />
          <bdi class="clipped">{name}</bdi>
          {life === Life.Knocked && (
            <span class="chip">{t(beingRevived ? "task.reviving" : "feed.knocked")}</span>
          )}
        </li>
      ))}
    </ul>
  );
}

const promptWords = {
  [Prompt.PickUp]: "prompt.pickUp",
  [Prompt.Swap]: "prompt.swap",
  [Prompt.Full]: "prompt.full",
  [Prompt.Have]: "prompt.have",
  [Prompt.Revive]: "prompt.revive",
  [Prompt.OpenCrate]: "prompt.openCrate",
  [Prompt.OpenDoor]: "prompt.openDoor",
  [Prompt.CloseDoor]: "prompt.closeDoor",
  [Prompt.Drive]: "prompt.drive",
  [Prompt.Ride]: "prompt.ride",
  [Prompt.GetOut]: "prompt.getOut",
  [Prompt.Jump]: "prompt.jump",
  [Prompt.Dive]: "prompt.dive",
  [Prompt.Call]: "prompt.call",
  [Prompt.OpenVault]: "prompt.openVault",
} as const;
const taskWords = {
  [Task.Reloading]: "task.reloading",
  [Task.Healing]: "task.healing",
  [Task.Reviving]: "task.reviving",
  [Task.Throwing]: "task.throwing",
  [Task.Calling]: "task.calling",
} as const;
const verdictWords = {
  [Verdict.Better]: "better",
  [Verdict.Same]: "same",
  [Verdict.Worse]: "worse",
} as const;

/** How the loot in reach compares, and what a perk does. */
function LootNotes({ hud, matchInfo }: Pick<HudState, "hud" | "matchInfo">): JSX.Element {
  const { id, rarity = Rarity.Common, perk } = matchInfo.items[hud.promptItem] ?? {};
  return (
    <>
      {rarity !== Rarity.Common && !perk && (
        <small style={{ color: rarityColours[rarity] }}>{t(`rarity.${rarity}`)}</small>
      )}
      {perk && <small class="soft">{t.named(`perk.${baseOf("items", id)}`)}</small>}
      {hud.verdict !== Verdict.None && hud.prompt !== Prompt.Have && (
        <small class={`verdict ${verdictWords[hud.verdict]}`}>
          {t(`verdict.${verdictWords[hud.verdict]}`)}
        </small>
      )}
    </>
  );
}

function Progress({ label, share }: { label: string; share: number }): JSX.Element {
  return (
    <p
      class="task glass"
      style={{ "--share": share }}
      role="progressbar"
      aria-label={label}
      aria-valuenow={Math.round(100 * share)}
    >
      {label}
    </p>
  );
}

export function Prompts({
  hud,
  mates,
  zone,
  matchInfo,
  controls,
}: HudState & { controls: Controls }): JSX.Element {
  const item = t.named(`item.${itemId(matchInfo, hud.promptItem)}`);
  const refused = hud.prompt === Prompt.Full || hud.prompt === Prompt.Have;
  const revived = mates.find(({ own, beingRevived }) => own && beingRevived);
  const needsHelp = hud.life === Life.Knocked && !revived;
  return (
    <div class="prompts">
      {hud.prompt !== Prompt.None && (
        <button
          type="button"
          class="prompt glass"
          tabIndex={-1}
          disabled={refused}
          onPointerDown={() => controls.act(Action.Interact)}
        >
          {!refused && <KeyHint action="interact" />}
          {!refused && <Icon name="hand" />}
          {t(
            hud.prompt === Prompt.Have && hud.verdict === Verdict.Worse
              ? "prompt.haveBetter"
              : promptWords[hud.prompt],
            { item },
          )}
          {hud.promptPile !== 0 && <LootNotes hud={hud} matchInfo={matchInfo} />}
        </button>
      )}
      {!hud.watching && (needsHelp || zone.outside) && (
        <p class="alarm">{t(needsHelp ? "hud.knocked" : "zone.outside")}</p>
      )}
      {hud.wound > 0 && hud.wound < 1 && <Progress label={t("task.winding")} share={hud.wound} />}
      {revived && <Progress label={t("hud.beingRevived")} share={revived.revival} />}
      {hud.task !== Task.None && <Progress label={t(taskWords[hud.task])} share={hud.taskProgress} />}
    </div>
  );
}
