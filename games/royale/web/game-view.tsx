import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type ScreenProps, useFrameLoop } from "#web/engine/frame-loop";
import type { ReplayProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Client } from "./client";
import type { HudState } from "./hud/state";
import type { Parts, Presenter } from "./presenter";
import type { Drawings } from "./scene/art";
import { Painter } from "./scene/painter";

interface GameViewProps<P> {
  screen: ScreenProps;
  drawings: Drawings;
  presenterClass: new (parts: Parts, replay?: ReplayProps) => P;
  hud(presenter: P, state: HudState): JSX.Element;
}

/** The canvas of a match or a replay, and its HUD once there is a frame. */
export function GameView<P extends Presenter>({
  screen,
  drawings,
  presenterClass,
  hud,
}: GameViewProps<P>): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const presenter = useFrameLoop(screen, async (lifetime) => {
    const canvas = element.current as HTMLCanvasElement;
    const client = await Client.start();
    const painter = new Painter(canvas, drawings);
    const replay = "link" in screen ? undefined : screen;
    return new presenterClass({ client, painter, canvas, until: lifetime.signal }, replay);
  });

  const state = presenter?.hudState.value;
  const blockMenu = "link" in screen ? (event: Event) => event.preventDefault() : undefined;
  return (
    <div class="royale" role="application" aria-label="Survival2D" onContextMenu={blockMenu}>
      <canvas ref={element} class="world" />
      {presenter && state ? hud(presenter, state) : <Loading label={shell("loading")} share={1} />}
    </div>
  );
}
