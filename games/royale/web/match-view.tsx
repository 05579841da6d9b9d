import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Pictures } from "#web/engine/drawing";
import { useFrameLoop } from "#web/engine/frame-loop";
import type { MatchProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { HudView } from "./hud/hud";
import { LivePresenter, openParts } from "./presenter";

export function MatchView({ pictures, ...props }: MatchProps & { pictures: Pictures }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const presenter = useFrameLoop(
    props,
    async (lifetime) =>
      new LivePresenter(await openParts(canvas.current as HTMLCanvasElement, pictures, lifetime)),
  );

  const hudState = presenter?.hudState.value;
  return (
    <div
      class="royale"
      role="application"
      aria-label="Survival2D"
      onContextMenu={(event) => event.preventDefault()}
    >
      <canvas ref={canvas} class="world" />
      {presenter && hudState ? (
        <HudView {...hudState} presenter={presenter} afterMatch={props.afterMatch} />
      ) : (
        <Loading label={shell("loading")} share={1} />
      )}
    </div>
  );
}
