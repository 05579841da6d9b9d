// The bar above the board: the current and next waves, and the game speed.

import type { JSX } from "preact";
import { IconButton } from "#web/ui/icon";
import { toast } from "#web/ui/toasts";
import { t } from "../messages";
import { Coins, describeEnemy, EnemyPicture, Picture } from "../pictures";
import type { HudState } from "../presenter";

function NextWave({ matchInfo, status, controls }: HudState): JSX.Element {
  const { nextWave, restSeconds, earlyBonus } = status;
  const ids = nextWave.map(({ kind }) => matchInfo.enemies[kind]?.id);
  const describe = (): void =>
    toast([...new Set(ids)].map((id) => (id ? describeEnemy(id) : t("wave.any"))).join(" "));
  return (
    <div class="next-wave">
      <button type="button" class="groups" title={t("wave.next")} onClick={describe}>
        {ids.map((id, place) => (
          <span key={place}>
            {id ? <EnemyPicture id={id} /> : "?"}
            <b>{nextWave[place]?.count}</b>
          </span>
        ))}
      </button>
      {controls && (
        <button
          type="button"
          class="button primary"
          title={t("key.call")}
          disabled={restSeconds < 0}
          onClick={() => controls.callWave()}
        >
          <Picture name="horn" />
          {restSeconds < 0 ? t("wave.later") : t("wave.call", { seconds: restSeconds })}
          {earlyBonus > 0 && <Coins amount={`+${earlyBonus}`} />}
        </button>
      )}
    </div>
  );
}

function SpeedControls({ matchInfo, status, controls }: HudState): JSX.Element | null {
  if (!controls) return null;
  return (
    <div class="speed-controls">
      <IconButton
        icon={status.paused ? "play" : "pause"}
        label={t(status.paused ? "resume" : "pause")}
        onClick={() => controls.pause()}
      />
      {matchInfo.speeds.map((speed, haste) => (
        <button
          key={speed}
          type="button"
          class="button round"
          aria-pressed={haste === status.haste}
          onClick={() => controls.hasten(haste)}
        >
          {t("speed", { speed })}
        </button>
      ))}
    </div>
  );
}

export function WaveBar(hud: HudState): JSX.Element {
  const { matchInfo, status } = hud;
  const { wave, enemiesLeft } = status;
  const progress =
    wave === 0
      ? t("wave.none")
      : matchInfo.waves === 1
        ? t("wave.left", { count: enemiesLeft })
        : t(matchInfo.waves === 0 ? "wave.endless" : "wave.of", { wave, waves: matchInfo.waves });
  return (
    <header class="wave-bar">
      <b key={wave} class="progress">
        {progress}
      </b>
      {status.nextWave.length > 0 ? (
        <NextWave {...hud} />
      ) : (
        <p class="next-wave soft small">{t(matchInfo.waves === 1 ? "wave.survive" : "wave.last")}</p>
      )}
      <SpeedControls {...hud} />
    </header>
  );
}
