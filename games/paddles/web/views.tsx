import "./screen.css";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { View, type ViewT } from "#generated/paddles_generated";
import { type ScreenProps, useFrameLoop } from "#web/engine/frame-loop";
import type { LoadedGame } from "#web/engine/game";
import { publishIfChanged } from "#web/engine/hud-state";
import { KeyEditor } from "#web/engine/input/key-editor";
import { startViewClient } from "#web/engine/view-client";
import { bindings, watchControls } from "./controls";
import { colours, drawCourt } from "./court";
import { t } from "./messages";

/** Shows a live match or a replay. Only a live match has a `link` to the host. */
function Screen(props: ScreenProps): JSX.Element {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const hud = useSignal({ scores: [0, 0], winner: -1 });
  useFrameLoop(props, async ({ signal }) => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    return {
      client: await startViewClient(props, { unpack: (table) => View.getRootAsView(table).unpack() }),
      readInput: "link" in props ? watchControls(canvas, props.link, signal) : () => {},
      draw(view: ViewT) {
        drawCourt(canvas, view);
        publishIfChanged(hud, { scores: view.scores, winner: view.winner });
      },
    };
  });

  const { scores, winner } = hud.value;
  return (
    <div class="paddles">
      <canvas ref={canvasRef} width={1000} height={1000} role="img" aria-label={t("about")} />
      <output class="score">
        {colours.map((color, seat) => (
          <b key={color} style={{ color }}>
            {scores[seat]}
          </b>
        ))}
      </output>
      {winner >= 0 && "link" in props && (
        <div class="panel notice">
          <h1>{t("wins", { side: t(winner === 0 ? "winner.blue" : "winner.orange") })}</h1>
          {props.afterMatch}
        </div>
      )}
    </div>
  );
}

export const game: LoadedGame = {
  Match: Screen,
  Replay: Screen,
  Controls: () => <KeyEditor bindings={bindings} describe={(action) => t(action)} />,
  tune: {
    beatsPerMinute: 96,
    tonic: 440,
    scale: [0, 2, 4, 7, 9],
    parts: [{ instrument: "bell", octave: 0, loudness: 0.4, beatsPerStep: 1, steps: "0 . 2 3 . . 1 ." }],
  },
};
