import "./hud/hud.css";
import "./hud/slots.css";
import "./hud/cards.css";
import "./hud/touch.css";
import "./hud/summary.css";
import "./hud/phone.css"; // Last, since it overrides the others.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { replays } from "#web/api/api";
import { route } from "#web/api/router";
import { type Lifetime, useLifetime } from "#web/base/lifetime";
import type { LoadedGame, MatchProps, ReplayProps } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Controls } from "./controls";
import { ControlsHelp } from "./hud/help";
import { Hud } from "./hud/hud";
import { t } from "./messages";
import { Presenter } from "./presenter";
import { type ReplayRecord, splitSegment } from "./segment";
import { tune } from "./tune";
import { readView, type Send, writeOrder } from "./wire";

type Canvas = RefObject<HTMLCanvasElement>;

function openPresenter(canvas: Canvas, { signal }: Lifetime): Presenter {
  const presenter = new Presenter(canvas.current as HTMLCanvasElement);
  const point = (event: PointerEvent): void => {
    if (event.type !== "pointerleave") presenter.pointed.value = presenter.scene.cellAt(event);
    else if (event.pointerType === "mouse") presenter.pointed.value = undefined;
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

function MatchView({ link, afterMatch, onFailure }: MatchProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const live = useLifetime(async (lifetime) => {
    const presenter = openPresenter(canvas, lifetime);
    const send: Send = (...order) => {
      if (presenter.shown.peek()?.view.watching === false) link.send(writeOrder(...order));
    };
    const controls = new Controls(send, presenter, lifetime);
    lifetime.atEnd(link.listen(lifetime.guard((message) => presenter.present(readView(message)))));
    lifetime.eachFrame((now, seconds) => {
      controls.repeat(now);
      presenter.draw(seconds, controls.aiming);
    });
    return { presenter, controls };
  }, onFailure);

  const shown = live?.presenter.shown.value;
  return (
    <Layout canvas={canvas} kind={shown?.view.watching ? "watched" : "live"}>
      {live && shown && (
        <Hud
          shown={shown}
          presenter={live.presenter}
          controls={shown.view.watching ? undefined : live.controls}
          afterMatch={afterMatch}
        />
      )}
    </Layout>
  );
}

function ReplayView({ advance, onFailure }: ReplayProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const presenter = useLifetime(async (lifetime) => {
    const opened = openPresenter(canvas, lifetime);
    let segment: Uint8Array | undefined;
    let toCome: ReplayRecord[] = [];
    const fetchImages = async (): Promise<void> => {
      const [opening] = splitSegment(await replays.segment(route.peek().at(-1) ?? "", 0));
      const stage = opening && readView(opening.content).stage;
      for (const image of stage?.images ?? []) opened.pictures.addPiece(image);
    };
    lifetime.eachFrame((now, seconds) => {
      const moment = advance(now);
      if (!moment) return;
      if (moment.jumped || moment.segment !== segment) toCome = splitSegment(moment.segment);
      segment = moment.segment;
      for (let next = toCome[0]; next && next.tick <= moment.tick; next = toCome[0]) {
        const view = readView(next.content);
        // Only the first record has a map's images, and a seek may come before that has been shown.
        if (!opened.shown.peek() && view.stage && view.stage.images.length < view.stage.imageCount)
          fetchImages().catch(onFailure);
        opened.present(view, moment.jumped);
        toCome.shift();
      }
      opened.draw(Math.max(moment.seconds, seconds));
    });
    return opened;
  }, onFailure);

  const shown = presenter?.shown.value;
  return (
    <Layout canvas={canvas} kind="replayed">
      {presenter && shown && <Hud shown={shown} presenter={presenter} />}
    </Layout>
  );
}

export const game: LoadedGame = { Match: MatchView, Replay: ReplayView, Controls: ControlsHelp, tune };
