import { ByteBuffer } from "flatbuffers";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { View, type ViewT } from "#generated/pebbles_generated";
import type { LoadedGame, MatchProps } from "#web/engine/game";
import { t } from "./messages";

function Match({ link, afterMatch }: MatchProps): JSX.Element | null {
  const [view, setView] = useState<ViewT>();
  useEffect(
    () => link.listen((bytes) => setView(View.getRootAsView(new ByteBuffer(bytes)).unpack())),
    [link],
  );
  if (view === undefined) return null;
  return (
    <div class="centred">
      <div class="panel notice">
        <h1>{view.over ? t(view.won ? "won" : "lost") : "● ".repeat(view.pebbles)}</h1>
        {view.choices.map((left) => (
          <button key={left} type="button" class="button" onClick={() => link.send(Uint8Array.of(left))}>
            {t("take", { count: view.pebbles - left })}
          </button>
        ))}
        {view.over && afterMatch}
      </div>
    </div>
  );
}

export const game: LoadedGame = {
  Match,
  Controls: () => <p>{t("about")}</p>,
  tune: {
    beatsPerMinute: 60,
    tonic: 440,
    scale: [0, 2, 4, 7, 9],
    parts: [
      { instrument: "bell", octave: 0, loudness: 0.4, beatsPerStep: 1, steps: "0 . 2 3 . . 1 . . . ." },
    ],
  },
};
