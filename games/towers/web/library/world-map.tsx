// The campaign's maps on a picture of the world, which scrolls sideways on a narrow screen.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "#web/base/preferences";
import { IconButton } from "#web/ui/icon";
import { kindName, t as kinds } from "../kinds/messages";
import { libraryLinks } from "../links";
import { mapName } from "../map-name";
import { EnemyPicture, Picture, Stars } from "../pictures";
import type { Stage } from "./catalog";
import { t } from "./messages";

/** The size of world.svg. */
const world = { width: 1200, height: 600 };

const percent = (share: number): string => `${100 * share}%`;
const nameOf = ({ id }: Stage): string => mapName({ id, title: id });
const pointsOf = (stages: Stage[]): string => stages.map(({ x, y }) => `${x},${y}`).join(" ");

function Marker({ stage, number, isNext }: { stage: Stage; number: number; isNext: boolean }): JSX.Element {
  const label = [
    nameOf(stage),
    kinds("stars", { count: stage.stars }),
    stage.hard_won && t("world.hardWon"),
    stage.challenge_won && t("world.challengeWon"),
    stage.boss && t("world.boss", { name: kindName(stage.boss) }),
  ]
    .filter(Boolean)
    .join(", ");
  return (
    <li style={{ left: percent(stage.x / world.width), top: percent(stage.y / world.height) }}>
      <a
        class={stage.stars > 0 ? "marker won" : "marker"}
        href={libraryLinks.level(stage.id)}
        aria-label={label}
        aria-current={isNext ? "step" : undefined}
        title={label}
      >
        {stage.boss && <EnemyPicture id={stage.boss} />}
        <b class="seal">{number}</b>
        <span class="plate">
          <span class="feats">
            <Stars count={stage.stars} />
            {stage.hard_won && <Picture name="icon-hard" />}
            {stage.challenge_won && <Picture name="icon-challenge" />}
          </span>
          {nameOf(stage)}
        </span>
      </a>
    </li>
  );
}

function Region({ id, stages }: { id: string; stages: Stage[] }): JSX.Element {
  const middle = stages.reduce((sum, { x }) => sum + x, 0) / stages.length;
  return (
    <h3 class="region" style={{ left: percent(middle / world.width) }}>
      {kinds.named(`region.${id}`)}
    </h3>
  );
}

export function WorldMap({ stages }: { stages: Stage[] }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [reaches, setReaches] = useState({ start: true, end: false });
  const next = stages.find(({ stars }) => stars === 0);
  const travelled = next ? stages.slice(0, stages.indexOf(next) + 1) : stages;

  const measure = (): void => {
    const { scrollLeft, scrollWidth, clientWidth } = scroller.current as HTMLElement;
    setReaches({ start: scrollLeft < 1, end: scrollLeft + clientWidth > scrollWidth - 1 });
  };
  const scroll = (direction: number): void =>
    scroller.current?.scrollBy({
      left: direction * 0.7 * scroller.current.clientWidth,
      behavior: reducedMotion.value ? "instant" : "smooth",
    });
  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    element.scrollLeft = ((next?.x ?? 0) / world.width) * element.scrollWidth - element.clientWidth / 2;
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return (
    <nav class="world" aria-label={t("world")}>
      <div ref={scroller} class="world-window" data-pans onScroll={measure}>
        <div class="world-sheet">
          <Picture name="world" />
          <svg viewBox={`0 0 ${world.width} ${world.height}`} aria-hidden="true">
            <polyline class="verge" points={pointsOf(stages)} />
            <polyline class="ahead" points={pointsOf(stages)} />
            <polyline class="travelled" points={pointsOf(travelled)} />
          </svg>
          {[...new Set(stages.map(({ region }) => region))].map((id) => (
            <Region key={id} id={id} stages={stages.filter(({ region }) => region === id)} />
          ))}
          <ul>
            {stages.map((stage, place) => (
              <Marker key={stage.id} stage={stage} number={place + 1} isNext={stage === next} />
            ))}
          </ul>
        </div>
      </div>
      <div class="world-key soft small">
        <IconButton icon="back" label={t("world.west")} disabled={reaches.start} onClick={() => scroll(-1)} />
        <p>
          <span>
            <Picture name="icon-hard" /> {t("world.hardWon")}
          </span>
          <span>
            <Picture name="icon-challenge" /> {t("world.challengeWon")}
          </span>
        </p>
        <IconButton icon="back" label={t("world.east")} disabled={reaches.end} onClick={() => scroll(1)} />
      </div>
    </nav>
  );
}
