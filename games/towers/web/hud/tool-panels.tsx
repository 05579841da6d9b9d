// The shop's panels for the hero, for gifts, and for whatever is aimed at a point of the board.

import type { JSX } from "preact";
import { device } from "#web/engine/input/device";
import { t as shell } from "#web/text/messages";
import { Button } from "#web/ui/button";
import { IconButton } from "#web/ui/icon";
import type { MatchInfo } from "../client";
import type { Tool } from "../controls";
import { bindings, numberActions } from "../keys";
import { kindAbout, kindName, t as kinds } from "../kinds/messages";
import { Coins, Picture, UnitPicture } from "../pictures";
import type { PlayerState } from "../presenter";
import { seatColour } from "../scene/seats";
import { Hotkey } from "./hotkey";
import { t } from "./messages";

export const heroId = ({ heroes, units }: MatchInfo, hero: number): string =>
  units[heroes[hero]?.unit ?? -1]?.id ?? "";

const howToAim = (): string =>
  device.value === "touch" ? t("aim.tap") : t("aim.click", { key: bindings.label("confirm") });

export function Aiming({ matchInfo, controls, tool }: PlayerState & { tool: Tool }): JSX.Element {
  const spell = matchInfo.powers[matchInfo.spells[tool.choice ?? -1] ?? -1]?.id;
  const [picture, name, about] = spell
    ? [`power-${spell}`, kinds.named(`power.${spell}`), kinds.named(`power.about.${spell}`)]
    : tool.kind === "rally"
      ? ["icon-flag", t("key.rally"), t("rally.about")]
      : ["icon-ping", t("key.ping"), t("ping.about")];
  return (
    <div class="shop-panel">
      <div class="description">
        <Picture name={picture} />
        <p>
          <b>{name}</b>
          <span class="small">{about}</span>
          <span class="soft small">{howToAim()}</span>
        </p>
      </div>
      <div class="actions">
        <Button look="danger" onClick={() => controls.cancel()}>
          {shell("cancel")}
        </Button>
      </div>
    </div>
  );
}

export function HeroPanel({ matchInfo, status, controls }: PlayerState): JSX.Element {
  const { hero = 0, heroLevel = 1 } = status.players.find(({ seat }) => seat === matchInfo.viewer) ?? {};
  const id = heroId(matchInfo, hero);
  const ability = matchInfo.powers[matchInfo.heroes[hero]?.ability ?? -1]?.id;
  const picks = status.controls.canPickHero && matchInfo.heroes.length > 1;
  return (
    <div class="shop-panel hero-panel">
      <div class="description">
        <p>
          {!picks && <b>{t("tower.level", { name: kindName(id), level: heroLevel })}</b>}
          {picks && <span class="small">{kindAbout(id)}</span>}
          <span class="small">
            <b class="ability">{kinds.named(`power.${ability}`)}</b> {kinds.named(`power.about.${ability}`)}
          </span>
          <span class="soft small">{t(device.value === "touch" ? "hero.tap" : "hero.click")}</span>
        </p>
      </div>
      {picks && (
        <div class="heroes">
          {matchInfo.heroes.map((_, choice) => (
            <button
              key={choice}
              type="button"
              class="tower-button"
              aria-pressed={choice === hero}
              title={kindAbout(heroId(matchInfo, choice))}
              onClick={() => controls.pickHero(choice)}
            >
              <UnitPicture id={heroId(matchInfo, choice)} />
              <span class="name">{kindName(heroId(matchInfo, choice))}</span>
              <Hotkey action={numberActions[choice]} />
            </button>
          ))}
        </div>
      )}
      <IconButton icon="close" label={shell("close")} onClick={() => controls.cancel()} />
    </div>
  );
}

export function Gifts({ matchInfo, status, controls }: PlayerState): JSX.Element {
  const count = controls.giftSize.value;
  const coins = status.players.find(({ seat }) => seat === matchInfo.viewer)?.coins ?? 0;
  return (
    <div class="shop-panel tiles gifts">
      <button
        type="button"
        class="button action"
        title={t("gift.size")}
        onClick={() => controls.nextGiftSize()}
      >
        {t("gift.amount")} <Coins amount={count} />
        <Hotkey action="gift" />
      </button>
      {controls.allies.map(({ seat, name }, place) => (
        <button
          key={seat}
          type="button"
          class="tower-button ally"
          style={{ "--seat": seatColour(seat) }}
          aria-label={t("gift.to", { name, count })}
          aria-disabled={coins < count}
          onClick={() => controls.give(seat)}
        >
          <Picture name="icon-gift" />
          <bdi class="clipped">{name}</bdi>
          <Hotkey action={numberActions[place]} />
        </button>
      ))}
      <IconButton icon="close" label={shell("close")} onClick={() => controls.cancel()} />
    </div>
  );
}
