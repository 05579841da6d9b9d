// The world from above, with its people, waypoints and plots. North is up.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Action, Role } from "#generated/voxel_generated";
import type { Vector } from "#web/base/vector";
import { openContext } from "#web/engine/drawing";
import { Button } from "#web/ui/button";
import { Icon, IconButton } from "#web/ui/icon";
import type { Place } from "../client";
import { t } from "../messages";
import { NameForm } from "./name-form";
import { type HudProps, Panel, RemoveRecord } from "./panel";

/** Cells across the map, and blocks across a cell. */
const zooms = [
  { side: 64, cell: 4 },
  { side: 192, cell: 4 },
  { side: 192, cell: 12 },
  { side: 192, cell: 44 },
] as const;
/** The shade that leaves a colour as it is. */
const evenShade = 128;

interface View {
  corner: Vector;
  side: number;
  cell: number;
}

function Land({ presenter, world, corner, side, cell }: HudProps & View): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const cells = presenter.client.map(corner, side, cell);
    const image = new ImageData(side, side);
    for (let at = 0; at < side * side; ++at) {
      const shade = (cells[2 * at + 1] ?? 0) / evenShade;
      const colour = world.art.meanColour(cells[2 * at] ?? 0);
      image.data.set([...colour.map((part) => part * shade), 255], 4 * at);
    }
    openContext(canvas.current as HTMLCanvasElement).putImageData(image, 0, 0);
  }, [corner.x, corner.y, side, cell]);
  return <canvas ref={canvas} width={side} height={side} />;
}

function Overview(props: HudProps): JSX.Element {
  const { controls, reports } = props.presenter;
  const [frame] = useState(props.presenter.frame);
  const [zoom, setZoom] = useState(1);
  const [chosen, setChosen] = useState<Vector>();
  const { side, cell } = zooms[zoom] ?? zooms[0];
  const { eye = { x: 0, y: 0, z: 0 }, yaw = 0, avatars = [] } = frame ?? {};
  const start = (middle: number): number => cell * (Math.floor(middle / cell) - side / 2);
  const corner = { x: start(eye.x), y: start(eye.z) };
  const share = (blocks: number): string => `${(100 * blocks) / (side * cell)}%`;
  const at = ({ x, z }: Omit<Place, "y">) => ({ left: share(x - corner.x), top: share(z - corner.y) });
  const choose = ({ currentTarget, clientX, clientY, detail }: JSX.TargetedMouseEvent<HTMLElement>): void => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const along = (px: number): number => Math.floor((px / width) * side * cell);
    if (detail > 0) setChosen({ x: corner.x + along(clientX - left), y: corner.y + along(clientY - top) });
  };
  const { plots = [], waypoints = [] } = reports.directory.value ?? {};
  return (
    <section class="stack">
      <button type="button" class="map" aria-label={t("map.choose")} onClick={choose}>
        <Land {...props} corner={corner} side={side} cell={cell} />
        {plots.map(({ id, area: { min, max } }) => (
          <span
            key={id}
            class="map-plot"
            style={{ ...at(min), width: share(max.x - min.x), height: share(max.z - min.z) }}
          />
        ))}
        {waypoints.map(({ id, name, at: place }) => (
          <bdi key={id} class="map-mark" style={at(place)}>
            {name}
          </bdi>
        ))}
        {avatars.map(({ seat, name, feet }) => (
          <bdi key={seat} class="map-mark person" style={at(feet)}>
            {name}
          </bdi>
        ))}
        <span class="map-self" style={{ ...at(eye), rotate: `${Math.PI - yaw}rad` }} />
        {chosen && (
          <span class="map-choice" style={at({ x: chosen.x, z: chosen.y })}>
            <Icon name="pin" />
          </span>
        )}
      </button>
      <div class="entry">
        <span class="entry-text soft small">{t("map.across", { blocks: side * cell })}</span>
        <IconButton
          icon="plus"
          label={t("map.closer")}
          disabled={zoom === 0}
          onClick={() => setZoom(zoom - 1)}
        />
        <IconButton
          icon="minus"
          label={t("map.further")}
          disabled={zoom === zooms.length - 1}
          onClick={() => setZoom(zoom + 1)}
        />
        <Button
          look="primary"
          disabled={!chosen}
          onClick={() => controls.actAndClose(Action.TeleportToGround, chosen?.x, 0, chosen?.y)}
        >
          {t("travel.go")}
        </Button>
      </div>
    </section>
  );
}

function Waypoints({ presenter: { controls, reports }, hud }: HudProps): JSX.Element {
  return (
    <section class="stack">
      <h3>{t("waypoints")}</h3>
      <NameForm
        label={t("waypoints.name")}
        action={t("waypoints.add")}
        disabled={hud.role === Role.Visitor}
        onSubmit={(name) => controls.act(Action.AddWaypoint, 0, 0, 0, name)}
      />
      <ul class="entries">
        {reports.directory.value?.waypoints.map(({ id, name, at, by }) => (
          <li key={id} class="entry">
            <span class="entry-text">
              <bdi class="clipped">{name}</bdi>
              <span class="soft small">{t("stats.place", { ...at })}</span>
            </span>
            <Button onClick={() => controls.actAndClose(Action.Teleport, at.x, at.y, at.z)}>
              {t("friends.join")}
            </Button>
            {(by === hud.id || hud.role >= Role.Moderator) && (
              <RemoveRecord
                controls={controls}
                id={id}
                question={t("waypoints.delete")}
                text={t("waypoints.deleteText", { name })}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function MapPanel(props: HudProps): JSX.Element {
  return (
    <Panel controls={props.presenter.controls} name="map" wide>
      <div class="tools">
        <Overview {...props} />
        <Waypoints {...props} />
      </div>
    </Panel>
  );
}
