// The editor's panel for the starting coins and the waves. A map shows the usual waves until one is changed.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "#web/ui/button";
import { IconButton } from "#web/ui/icon";
import { toast } from "#web/ui/toasts";
import type { Board, Client } from "../../client";
import { kindName } from "../../kinds/messages";
import { EnemyPicture } from "../../pictures";
import type { Catalog } from "../catalog";
import { t } from "../messages";
import { SelectField } from "../select-field";
import {
  anyEnemy,
  everyEntrance,
  type Group,
  type Wave,
  wavesOf,
  withSetting,
  writeWave,
} from "./map-settings";
import { NumberField } from "./number-field";

/** Those of a map file. */
const most = { coins: 100_000, waves: 100, groups: 12, count: 500, gap: 10_000 };

function spliced<Item>(items: Item[], place: number, removed: number, ...added: Item[]): Item[] {
  return [...items.slice(0, place), ...added, ...items.slice(place + removed)];
}

/** For an enemy that is not in the catalog. */
const otherName = (id: string): string => (id === anyEnemy ? t("waves.any") : id);

function entranceName(entrance: number, entrances: number[]): string {
  if (entrance === everyEntrance) return t("waves.every");
  return entrances.includes(entrance) ? String(entrance + 1) : t("waves.gone", { entrance: entrance + 1 });
}

interface Offered {
  enemies: string[];
  entrances: number[];
}

interface GroupFieldsProps extends Offered {
  group: Group;
  onChange(group: Group): void;
  onRemove?(): void;
}

function GroupFields({ group, enemies, entrances, onChange, onRemove }: GroupFieldsProps): JSX.Element {
  return (
    <li class="group">
      <div class="row">
        <SelectField
          label={t("waves.enemy")}
          choices={[...enemies, anyEnemy]}
          chosen={group.enemy}
          nameOf={(id) => (enemies.includes(id) ? kindName(id) : otherName(id))}
          onChoose={(enemy) => onChange({ ...group, enemy })}
        />
        <IconButton
          icon="close"
          label={t("waves.removeGroup")}
          disabled={!onRemove}
          onClick={() => onRemove?.()}
        />
      </div>
      <div class="row">
        {(["count", "gap"] as const).map((key) => (
          <NumberField
            key={key}
            label={t(`waves.${key}`)}
            value={group[key]}
            max={most[key]}
            onChange={(value) => onChange({ ...group, [key]: value })}
          />
        ))}
        <SelectField
          label={t("waves.entrance")}
          choices={[everyEntrance, ...entrances]}
          chosen={group.entrance}
          nameOf={(one) => entranceName(one, entrances)}
          onChoose={(entrance) => onChange({ ...group, entrance })}
        />
      </div>
    </li>
  );
}

function Summary({ wave, enemies }: { wave: Wave; enemies: string[] }): JSX.Element {
  return (
    <span class="crowd">
      {wave.map(({ enemy, count, entrance }, place) => (
        <span key={place}>
          {enemies.includes(enemy) ? <EnemyPicture id={enemy} /> : otherName(enemy)}×{count}
          {entrance !== everyEntrance && <b class="entrance">{entrance + 1}</b>}
        </span>
      ))}
    </span>
  );
}

interface WaveEditorProps {
  client: Client;
  catalog: Catalog;
  board: Board;
  onChange(board: Board): void;
}

export function WaveEditor({ client, catalog, board, onChange }: WaveEditorProps): JSX.Element {
  const [open, setOpen] = useState<number>();
  const waves = useMemo(() => wavesOf(client, board, catalog), [board]);
  const offered = { enemies: catalog.enemies.map(({ id }) => id), entrances: [...board.entrances.keys()] };
  const newGroup = { enemy: offered.enemies[0] ?? "", count: 8, gap: 10, entrance: everyEntrance };
  const areOwn = board.waves.length > 0;

  const setWaves = (changed: Wave[], opened: number | undefined): void => {
    if (changed.length > most.waves) {
      toast(t("waves.tooMany", { max: most.waves }));
    } else if (changed.some((wave) => wave.length > most.groups)) {
      toast(t("waves.tooManyGroups", { max: most.groups }));
    } else {
      onChange(withSetting(client, board, "wave", changed.map(writeWave)));
      setOpen(opened);
    }
  };
  const fieldsOf = (wave: Wave, place: number): JSX.Element => {
    const setWave = (changed: Wave): void => setWaves(spliced(waves, place, 1, changed), place);
    const moveTo = (to: number): void => setWaves(spliced(spliced(waves, place, 1), to, 0, wave), to);
    return (
      <>
        <ul>
          {wave.map((group, at) => (
            <GroupFields
              key={at}
              {...offered}
              group={group}
              onChange={(changed) => setWave(spliced(wave, at, 1, changed))}
              onRemove={wave.length > 1 ? () => setWave(spliced(wave, at, 1)) : undefined}
            />
          ))}
        </ul>
        <div class="tools">
          <Button icon="plus" onClick={() => setWave([...wave, newGroup])}>
            {t("waves.addGroup")}
          </Button>
          <IconButton
            icon="up"
            label={t("waves.earlier")}
            disabled={place === 0}
            onClick={() => moveTo(place - 1)}
          />
          <IconButton
            icon="down"
            label={t("waves.later")}
            disabled={place === waves.length - 1}
            onClick={() => moveTo(place + 1)}
          />
          <IconButton
            icon="copy"
            label={t("waves.copy")}
            onClick={() => setWaves(spliced(waves, place, 0, wave), place + 1)}
          />
          <IconButton
            icon="bin"
            label={t("waves.remove")}
            disabled={waves.length === 1}
            onClick={() => setWaves(spliced(waves, place, 1), undefined)}
          />
        </div>
      </>
    );
  };

  return (
    <>
      <div class="row">
        <NumberField
          label={t("waves.coins")}
          value={board.coins || catalog.coins}
          max={most.coins}
          onChange={(coins) => onChange(withSetting(client, board, "coins", [coins]))}
        />
        <Button onClick={() => (areOwn ? setWaves([], undefined) : setWaves([[newGroup]], 0))}>
          {t(areOwn ? "waves.useUsual" : "waves.startOver")}
        </Button>
      </div>
      <p class="soft small">{t(areOwn ? "waves.own" : "waves.usual")}</p>
      <ul class="waves" aria-label={t("editor.waves")}>
        {waves.map((wave, place) => (
          <li key={place}>
            <button
              type="button"
              class="wave-summary"
              aria-expanded={place === open}
              onClick={() => setOpen(place === open ? undefined : place)}
            >
              <b>{t("wave", { wave: place + 1 })}</b>
              <Summary wave={wave} enemies={offered.enemies} />
            </button>
            {place === open && fieldsOf(wave, place)}
          </li>
        ))}
      </ul>
      <Button icon="plus" onClick={() => setWaves([...waves, [newGroup]], waves.length)}>
        {t("waves.add")}
      </Button>
    </>
  );
}
