import type { JSX } from "preact";
import { Tile } from "#generated/towers_generated";
import { device } from "#web/engine/input/device";
import { t as kinds } from "../../kinds/messages";
import { Picture } from "../../pictures";
import { t } from "../messages";

const plain = {
  road: Tile.WestEast,
  castle: Tile.Castle,
  grass: Tile.Grass,
  water: Tile.Water,
  hill: Tile.Hill,
  bush: Tile.Bush,
  rock: Tile.Rock,
  log: Tile.Log,
  house: Tile.House,
  well: Tile.Well,
};
const devices = { keg: Tile.Keg, geyser: Tile.Geyser, totem: Tile.Totem };

export const brushes = { ...plain, ...devices };
export type Brush = keyof typeof brushes;
export const deviceNames = Object.keys(devices);

const isDevice = (brush: Brush): brush is keyof typeof devices => brush in devices;
const nameOf = (brush: Brush): string =>
  isDevice(brush) ? kinds.named(`power.${brush}`) : t(`tile.${brush}`);

function hintOf(brush: Brush): string {
  if (isDevice(brush)) return kinds.named(`power.about.${brush}`);
  if (brush === "road" || brush === "castle" || brush === "grass" || brush === "hill")
    return t(`tile.${brush}Hint`);
  return t("tile.sceneryHint");
}

export function Brushes({ chosen, onChoose }: { chosen: Brush; onChoose(brush: Brush): void }): JSX.Element {
  return (
    <>
      <div class="brushes">
        {(Object.keys(brushes) as Brush[]).map((brush) => (
          <button
            key={brush}
            type="button"
            class="button"
            aria-pressed={brush === chosen}
            title={nameOf(brush)}
            onClick={() => onChoose(brush)}
          >
            <Picture name={isDevice(brush) ? `device-${brush}` : brush} label={nameOf(brush)} />
          </button>
        ))}
      </div>
      <p class="brush-hint soft small">
        <b>{nameOf(chosen)}</b> {hintOf(chosen)}
      </p>
    </>
  );
}

export function PaintingHelp(): JSX.Element {
  return <p class="soft small">{t(device.value === "touch" ? "editor.touch" : "editor.keys")}</p>;
}
