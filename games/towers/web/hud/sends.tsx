import type { JSX } from "preact";
import { t as shell } from "#web/text/messages";
import { Icon, IconButton } from "#web/ui/icon";
import { numberActions } from "../keys";
import { kindName } from "../kinds/messages";
import { Coins, EnemyPicture, Picture } from "../pictures";
import type { PlayerState } from "../presenter";
import { openRivals, sideName } from "../sides";
import { Hotkey } from "./hotkey";
import { t } from "./messages";
import { roomy } from "./screen-size";

/** What a versus player can send. A large screen has it in a row of its own, and a small one in the shop. */
export function Sends(hud: PlayerState): JSX.Element {
  const { matchInfo, status, controls } = hud;
  const hasKeys = controls.tool.value?.kind === "send";
  const target = controls.target.value;
  return (
    <div class={roomy.value ? "sends row-of-sends" : "sends shop-panel tiles"}>
      {roomy.value && (
        <b class="heading">
          <Picture name="icon-send" /> {t("send")} <Hotkey action="send" />
        </b>
      )}
      {matchInfo.sends.map(({ enemy, count, price, income, fromWave }, choice) => {
        const id = matchInfo.enemies[enemy]?.id ?? "";
        const isLocked = status.wave < fromWave;
        const label = t("send.buy", { name: kindName(id), count, price, income });
        const refuse = (): void => controls.orders.tell(t("send.locked", { wave: fromWave }));
        return (
          <button
            key={choice}
            type="button"
            class="tower-button send-button"
            aria-label={label}
            title={label}
            aria-disabled={!status.controls.canSend[choice]}
            onClick={() => (isLocked ? refuse() : controls.sendEnemies(choice))}
          >
            <span class="troop">
              <EnemyPicture id={id} />
              <b>{count}</b>
            </span>
            <span class="label">
              <Coins amount={price} />
              {isLocked ? (
                <span class="from-wave">
                  <Icon name="lock" />
                  {roomy.value ? t("wave.endless", { wave: fromWave }) : fromWave}
                </span>
              ) : (
                <span class="coins gain">
                  <Picture name="icon-income" />
                  {`+${income}`}
                </span>
              )}
            </span>
            {hasKeys && <Hotkey action={numberActions[choice]} />}
          </button>
        );
      })}
      {openRivals(hud).length > 1 && (
        <button type="button" class="button action target" onClick={() => controls.nextTarget()}>
          {t("send.to")}{" "}
          {target === undefined ? (
            <span class="value">{t("send.each")}</span>
          ) : (
            <bdi class="value clipped">{sideName(hud, target)}</bdi>
          )}
          <Hotkey action="target" />
        </button>
      )}
      {!roomy.value && <IconButton icon="close" label={shell("close")} onClick={() => controls.cancel()} />}
    </div>
  );
}
