import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useLifetime } from "#web/base/lifetime";
import type { Pictures } from "#web/engine/drawing";
import type { MatchProps } from "#web/engine/game";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { HudView } from "./hud/hud";
import { MatchLoop } from "./match-loop";

interface MatchViewProps extends MatchProps {
  module: WebAssembly.Module;
  pictures: Pictures;
}

export function MatchView({ module, pictures, link, afterMatch, onFailure }: MatchViewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const loop = useLifetime(
    (lifetime) =>
      MatchLoop.start({ canvas: canvas.current as HTMLCanvasElement, module, pictures, link, lifetime }),
    onFailure,
  );

  const shown = loop?.shown.value;
  return (
    <div
      class="royale"
      role="application"
      aria-label="Survival2D"
      onContextMenu={(event) => event.preventDefault()}
    >
      <canvas ref={canvas} class="world" />
      {loop && shown ? (
        <HudView {...shown} loop={loop} afterMatch={afterMatch} />
      ) : (
        <Loading label={shell("loading")} share={1} />
      )}
    </div>
  );
}
