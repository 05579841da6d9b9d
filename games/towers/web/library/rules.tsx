// The four illustrated pages.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { Icon } from "#web/ui/icon";
import { t } from "../messages";
import { EnemyPicture, Picture, TowerPicture } from "../pictures";

/** Stands something in a scene, by percentages from its left and bottom, and of its height. */
const prop = (picture: JSX.Element, x: number, y: number, size: number): JSX.Element => (
  <span class="prop" style={{ left: `${x}%`, bottom: `${y}%`, "--picture": `${size}cqh` }}>
    {picture}
  </span>
);

const enemy = (id: string, x: number, y = 8, size = 40) => prop(<EnemyPicture id={id} />, x, y, size);
const tower = (id: string, x: number, level = 0) => prop(<TowerPicture id={id} level={level} />, x, 36, 50);
const thing = (name: string, x: number, y: number, size: number) => prop(<Picture name={name} />, x, y, size);

const pages = {
  castle: () => [
    thing("bush", 10, 48, 40),
    thing("house", 36, 44, 48),
    thing("rock", 60, 50, 34),
    thing("castle", 86, 8, 80),
    enemy("ogre", 14, 8, 48),
    enemy("orc", 36),
    enemy("goblin", 56),
  ],
  towers: () => [
    <span key="range" class="range" />,
    tower("archer", 32),
    tower("cannon", 72),
    thing("bush", 92, 52, 36),
    thing("shot-archer", 43, 44, 18),
    enemy("goblin", 46),
    enemy("orc", 12),
  ],
  income: () => [
    ...[12, 29, 46].flatMap((x) => [tower("mine", x), thing("coin", x, 80, 13)]),
    prop(<Icon name="next" />, 61, 48, 20),
    tower("archer", 74),
    tower("archer", 90),
    enemy("goblin", 8),
  ],
  campaign: () => [
    tower("frost", 12, 1),
    tower("mortar", 33, 2),
    tower("ballista", 87, 2),
    enemy("bat", 60, 52),
    enemy("rat", 88),
    enemy("wolf", 70),
    enemy("knight", 50),
    enemy("shaman", 32),
    enemy("giant", 12, 4, 46),
  ],
};
const order = Object.keys(pages) as (keyof typeof pages)[];

export function Rules({ onClose }: { onClose(): void }): JSX.Element {
  const [number, setNumber] = useState(0);
  const page = order[number] ?? "castle";
  return (
    <Dialog title={t("rules")} class="with-spread" wide onClose={onClose}>
      <div class="spread">
        <div class="illustration" aria-hidden="true">
          {pages[page]()}
        </div>
        <div class="stack">
          <h3>{t(`rules.${page}`)}</h3>
          <p class="soft teaching">{t(`rules.${page}Text`)}</p>
        </div>
      </div>
      <div class="pager">
        <Button disabled={number === 0} onClick={() => setNumber(number - 1)}>
          {t("rules.previous")}
        </Button>
        {t("rules.page", { page: number + 1, pages: order.length })}
        <Button look="primary" disabled={number === order.length - 1} onClick={() => setNumber(number + 1)}>
          {t("rules.next")}
        </Button>
      </div>
    </Dialog>
  );
}
