// The bar above the board: the current and next waves, and the game speed or, in versus, the clock and what is sent.

import type { JSX } from "preact";
import { Result } from "#generated/towers_generated";
import { Icon, IconButton } from "#web/ui/icon";
import type { Board, Status } from "../client";
import { kindName } from "../kinds/messages";
import { Coins, describeEnemy, EnemyPicture, Picture } from "../pictures";
import type { HudState } from "../presenter";
import { isVersus, sideName } from "../sides";
import { t } from "./messages";
import { low } from "./screen-size";

/** The board's outline as it lies on the screen, with a dot at one entrance, or at all of them for -1. */
function EntranceMap(props: { board: Board; entrance: number; turned: boolean }): JSX.Element {
  const { board, entrance, turned } = props;
  const label = entrance < 0 ? t("wave.everyEntrance") : t("wave.entrance", { number: entrance + 1 });
  const [width, height] = board.columns >= board.rows === turned ? [14, 22] : [22, 14];
  const dots = board.entrances
    .filter((_, place) => entrance < 0 || place === entrance)
    .map(({ at }) => ({ x: at.x / board.columns / board.tileSize, y: at.y / board.rows / board.tileSize }))
    .map(({ x, y }) => (turned ? { x: 1 - y, y: x } : { x, y }));
  return (
    <svg class="entrance" viewBox={`-5 -5 ${width + 10} ${height + 10}`} width={width + 10} role="img">
      <title>{label}</title>
      <rect width={width} height={height} rx="2" />
      {entrance >= 0 && (
        <text x={width / 2} y={height / 2 + 4}>
          {entrance + 1}
        </text>
      )}
      {dots.map(({ x, y }, place) => (
        <circle key={place} cx={x * width} cy={y * height} r="4" />
      ))}
    </svg>
  );
}

/** The count of each kind, for each entrance. */
function byEntrance(groups: Status["nextWave"]): Map<number, Map<number, number>> {
  const entrances = new Map<number, Map<number, number>>();
  for (const { entrance, kind, count } of groups) {
    const counts = entrances.get(entrance) ?? new Map<number, number>();
    entrances.set(entrance, counts.set(kind, count + (counts.get(kind) ?? 0)));
  }
  return entrances;
}

function Preview({ presenter, matchInfo, status, turned }: HudState): JSX.Element {
  const { board, enemies, mode } = matchInfo;
  const describe = (): void => {
    const ids = [...new Set(status.nextWave.map(({ kind }) => enemies[kind]?.id))];
    if (mode !== "classic" && ids.some(Boolean)) presenter.introductions.browse();
    else presenter.orders?.tell(ids.map((id) => (id ? describeEnemy(id) : t("wave.any"))).join(" "));
  };
  return (
    <button type="button" class="groups" title={t("wave.next")} onClick={describe}>
      {[...byEntrance(status.nextWave)].map(([entrance, counts]) => (
        <span key={entrance} class="from">
          {board.entrances.length > 1 && <EntranceMap board={board} entrance={entrance} turned={turned} />}
          {[...counts].map(([kind, count]) => (
            <span key={kind} class="group">
              {enemies[kind] ? <EnemyPicture id={enemies[kind].id} /> : "?"}
              <b>{count}</b>
            </span>
          ))}
        </span>
      ))}
    </button>
  );
}

function NextWave(hud: HudState): JSX.Element {
  const { status, controls } = hud;
  const { restSeconds, earlyBonus } = status;
  return (
    <div class="next-wave">
      <Preview {...hud} />
      {controls && !isVersus(hud) ? (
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
      ) : (
        <span class="rest soft">{restSeconds >= 0 && t("seconds", { seconds: restSeconds })}</span>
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
      {low.value && matchInfo.mode !== "classic" ? (
        // One button goes round the speeds, which leaves room for the next wave.
        <button type="button" class="button round" title={t("key.hasten")} onClick={() => controls.hasten()}>
          {t("speed", { speed: matchInfo.speeds[status.haste] ?? 1 })}
        </button>
      ) : (
        matchInfo.speeds.map((speed, haste) => (
          <button
            key={speed}
            type="button"
            class="button round"
            aria-pressed={haste === status.haste}
            onClick={() => controls.hasten(haste)}
          >
            {t("speed", { speed })}
          </button>
        ))
      )}
    </div>
  );
}

function Incoming(hud: HudState): JSX.Element {
  const { enemy = -1, side = -1, count = 0 } = hud.incoming ?? {};
  const id = hud.matchInfo.enemies[enemy]?.id;
  const name = sideName(hud, side);
  return (
    <div class="incoming" role="status">
      {id && (
        <p key={hud.incoming?.until} title={t("incoming", { name, count, enemy: kindName(id) })}>
          <bdi class="clipped">{name}</bdi>{" "}
          <span role="img" aria-label={t("incoming.sends")}>
            <Icon name="next" />
          </span>
          <EnemyPicture id={id} /> <b>{`×${count}`}</b>
        </p>
      )}
    </div>
  );
}

function Clock({ seconds }: { seconds: number }): JSX.Element {
  return (
    <span class={seconds <= 60 ? "clock late" : "clock"} role="timer" title={t("clock")}>
      {`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}
    </span>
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
      <div class="standing">
        {isVersus(hud) && <Clock seconds={status.secondsLeft} />}
        <b key={wave} class="progress">
          {progress}
        </b>
      </div>
      {isVersus(hud) && status.result !== Result.Open ? (
        <div class="next-wave" />
      ) : status.nextWave.length > 0 ? (
        <NextWave {...hud} />
      ) : (
        <p class="next-wave soft small">{t(matchInfo.waves === 1 ? "wave.survive" : "wave.last")}</p>
      )}
      {isVersus(hud) ? <Incoming {...hud} /> : <SpeedControls {...hud} />}
    </header>
  );
}
