import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { MatchProps } from "#shell/game";
import { t as shell } from "#shell/messages";
import { Loading } from "#shell/ui/notice";
import { HudView } from "./hud/hud";
import { MatchLoop } from "./match-loop";
import type { Pictures } from "./scene/art";

interface MatchViewProps extends MatchProps {
  module: WebAssembly.Module;
  pictures: Pictures;
}

export function MatchView({ module, pictures, link, afterMatch, onFailure }: MatchViewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [loop, setLoop] = useState<MatchLoop>();
  useEffect(() => {
    const lifetime = new AbortController();
    const parts = {
      canvas: canvas.current as HTMLCanvasElement,
      module,
      pictures,
      link,
      onFailure,
      until: lifetime.signal,
    };
    MatchLoop.start(parts).then(setLoop, onFailure);
    return () => lifetime.abort();
  }, [link]);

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
