import "./hud/hud.css";
import "./hud/slots.css";
import "./hud/cards.css";
import "./hud/touch.css";
import "./hud/summary.css";
import "./hud/party.css";
import "./hud/choices.css";
import "./hud/journal.css";
import "./hud/phone.css"; // Last, since it overrides the others.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { replays } from "#web/api/api";
import { route } from "#web/api/router";
import type { Lifetime } from "#web/base/lifetime";
import { type FrameTime, useFrameLoop } from "#web/engine/frame-loop";
import type { LoadedGame, MatchProps, ReplayProps } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { startViewClient } from "#web/engine/view-client";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Controls } from "./controls";
import { ControlsHelp } from "./hud/help";
import { Hud } from "./hud/hud";
import { noteInJournal } from "./journal";
import { t } from "./messages";
import { noteRuleset } from "./preferences";
import { Presenter } from "./presenter";
import { tune } from "./tune";
import { type Send, unpackView, type View, writeOrder } from "./wire";

type Canvas = RefObject<HTMLCanvasElement>;

function openPresenter(canvas: Canvas, { signal }: Lifetime): Presenter {
  const presenter = new Presenter(canvas.current as HTMLCanvasElement);
  const point = (event: PointerEvent): void => {
    if (event.type !== "pointerleave") presenter.pointedCell.value = presenter.scene.cellAt(event);
    else if (event.pointerType === "mouse") presenter.pointedCell.value = undefined;
  };
  for (const type of ["pointermove", "pointerdown", "pointerleave"] as const)
    presenter.scene.canvas.addEventListener(type, point, { signal });
  return presenter;
}

function Layout({
  canvas,
  kind,
  children,
}: {
  canvas: Canvas;
  kind: string;
  children: ComponentChildren;
}): JSX.Element {
  // A press by mouse or finger gives a button no lasting focus, so that Space still strikes.
  const giveUpFocus = (event: MouseEvent): void => {
    if (event.target instanceof Element) event.target.closest("button")?.blur();
  };
  return (
    <div
      class={`dungeon ${kind} ${device.value}`}
      role="application"
      aria-label={t("field")}
      onPointerUp={giveUpFocus}
      onMouseUp={giveUpFocus} // After a tap the focus comes later than pointerup.
      onContextMenu={(event) => event.preventDefault()}
    >
      <canvas ref={canvas} class="world" />
      {children || <Loading label={shell("loading")} share={1} />}
    </div>
  );
}

function MatchView(props: MatchProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const live = useFrameLoop(props, async (lifetime) => {
    const presenter = openPresenter(canvas, lifetime);
    const send: Send = (...order) => {
      if (presenter.hud.peek()?.view.watching === false) props.link.send(writeOrder(...order));
    };
    const controls = new Controls(send, presenter, lifetime);
    const onView = (view: View): void => {
      if (view.floorInfo) noteRuleset(view.floorInfo);
      presenter.present(view);
      const floorInfo = presenter.hud.peek()?.floorInfo;
      if (floorInfo && view.journal && !view.watching) noteInJournal(floorInfo, view.journal);
    };
    return {
      presenter,
      controls,
      client: await startViewClient(props, { unpack: unpackView, onView }),
      readInput: ({ now }: FrameTime) => controls.repeat(now),
      draw: (_: View, { seconds }: FrameTime) => presenter.draw(seconds, controls.aiming),
    };
  });

  const hud = live?.presenter.hud.value;
  return (
    <Layout
      canvas={canvas}
      kind={`${hud?.view.watching ? "watched" : "live"}${hud?.view.ending ? " ended" : ""}`}
    >
      {live && hud && (
        <Hud
          hud={hud}
          presenter={live.presenter}
          controls={hud.view.watching ? undefined : live.controls}
          afterMatch={props.afterMatch}
        />
      )}
    </Layout>
  );
}

async function fetchImages(props: ReplayProps, { pictures }: Presenter): Promise<void> {
  const client = await startViewClient(props, { unpack: unpackView });
  client.openSegment?.(await replays.segment(route.peek().at(-1) ?? "", 0), props.codec);
  for (const image of client.replayFrame?.(0, true).floorInfo?.images ?? []) pictures.addPiece(image);
}

function ReplayView(props: ReplayProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const presenter = useFrameLoop(props, async (lifetime) => {
    const opened = openPresenter(canvas, lifetime);
    const onView = (view: View, skipped: boolean): void => {
      // Only the first record has a map's images, and a seek may come before that has been shown.
      if (!opened.hud.peek() && view.floorInfo && view.floorInfo.images.length < view.floorInfo.imageCount)
        fetchImages(props, opened).catch(props.onFailure);
      opened.present(view, skipped);
    };
    return {
      opened,
      client: await startViewClient(props, { unpack: unpackView, onView }),
      draw: (_: View, time: FrameTime) => opened.draw(Math.max(time.gameSeconds, time.seconds)),
    };
  })?.opened;

  const hud = presenter?.hud.value;
  return (
    <Layout canvas={canvas} kind="replayed">
      {presenter && hud && <Hud hud={hud} presenter={presenter} />}
    </Layout>
  );
}

export const game: LoadedGame = { Match: MatchView, Replay: ReplayView, Controls: ControlsHelp, tune };
