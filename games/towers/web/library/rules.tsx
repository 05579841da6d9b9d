// The illustrated pages, and the lists of what the game has.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "#web/ui/button";
import { Dialog } from "#web/ui/dialog";
import { Icon } from "#web/ui/icon";
import { EnemyPicture, Picture, TowerPicture, UnitPicture } from "../pictures";
import type { Catalog } from "./catalog";
import { EnemyList, HeroList, TowerList } from "./codex";
import { t } from "./messages";
import { Tabs } from "./tabs";

/** Stands something in a scene, by percentages from its left and bottom, and of its height. */
const prop = (picture: JSX.Element, x: number, y: number, size: number): JSX.Element => (
  <span class="prop" style={{ left: `${x}%`, bottom: `${y}%`, "--picture": `${size}cqh` }}>
    {picture}
  </span>
);

const enemy = (id: string, x: number, y = 8, size = 40) => prop(<EnemyPicture id={id} />, x, y, size);
/** One that faces left. */
const foe = (id: string, x: number) =>
  prop(
    <span class="mirrored">
      <EnemyPicture id={id} />
    </span>,
    x,
    8,
    40,
  );
const tower = (id: string, x: number, art = 1) => prop(<TowerPicture id={id} art={art} />, x, 36, 50);
const unit = (id: string, x: number, size = 40) => prop(<UnitPicture id={id} />, x, 8, size);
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
    tower("frost", 12, 5),
    tower("mortar", 33, 4),
    tower("ballista", 87, 3),
    enemy("bat", 60, 52),
    enemy("rat", 88),
    enemy("wolf", 70),
    enemy("knight", 50),
    enemy("shaman", 32),
    enemy("giant", 12, 4, 46),
  ],
  fight: () => [
    tower("barracks", 14, 3),
    thing("device-keg", 58, 44, 38),
    thing("power-meteor", 82, 54, 32),
    unit("footman", 12),
    unit("footman", 26),
    unit("warden", 42, 48),
    foe("shieldbearer", 62),
    foe("troll", 82),
  ],
  stars: () => [
    ...[14, 26, 38].map((x) => thing("star", x, 50, 28)),
    thing("icon-hard", 56, 50, 28),
    thing("icon-challenge", 69, 50, 28),
    thing("castle", 88, 8, 70),
    thing("upgrade-damage", 20, 8, 26),
    thing("upgrade-range", 40, 8, 26),
    thing("upgrade-hero", 60, 8, 26),
  ],
  together: () => [
    tower("beacon", 14, 3),
    tower("archer", 30, 4),
    thing("icon-gift", 56, 50, 28),
    thing("icon-ping", 80, 46, 30),
    unit("huntress", 20),
    unit("sorcerer", 38),
    unit("tinker", 56),
    foe("golem", 80),
  ],
  versus: () => [
    thing("castle", 12, 8, 70),
    thing("castle", 88, 8, 70),
    thing("icon-send", 42, 52, 28),
    thing("icon-income", 58, 52, 28),
    enemy("wolf", 36),
    enemy("boar", 51),
    foe("orc", 67),
  ],
};
const order = Object.keys(pages) as (keyof typeof pages)[];

function Guide(): JSX.Element {
  const [number, setNumber] = useState(0);
  const page = order[number] ?? "castle";
  return (
    <>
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
    </>
  );
}

const sections = { guide: Guide, towerList: TowerList, heroes: HeroList, enemies: EnemyList };
const sectionNames = Object.keys(sections) as (keyof typeof sections)[];

export function Rules({ catalog, onClose }: { catalog: Catalog; onClose(): void }): JSX.Element {
  const [section, setSection] = useState<keyof typeof sections>("guide");
  const Section = sections[section];
  return (
    <Dialog title={t("rules")} class="with-spread rules" wide onClose={onClose}>
      <Tabs tabs={sectionNames} chosen={section} nameOf={(one) => t(`rules.${one}`)} onChoose={setSection} />
      <div key={section} class="dialog-body">
        <Section {...catalog} />
      </div>
    </Dialog>
  );
}
