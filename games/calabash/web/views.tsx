import type { ComponentChildren, JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { useLifetime } from "#web/base/lifetime";
import type { MatchProps, ReplayProps } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Core } from "./core";
import { Fight } from "./hud/fight";
import { SetupScreen } from "./hud/setup-screen";
import type { Shown } from "./hud/shown";
import { runMatch, runReplay } from "./loops";
import { t } from "./messages";
import { Presenter } from "./presenter";
import { hasBegun } from "./roster";
import type { Art } from "./scene/art";
import { isSmall } from "./screen";

interface Loaded {
  module: WebAssembly.Module;
  art: Art;
}

interface LayoutProps {
  field: RefObject<HTMLDivElement>;
  shown: Shown | undefined;
  kind: "live" | "replayed";
  children: ComponentChildren;
}

function Layout({ field, shown, kind, children }: LayoutProps): JSX.Element {
  const classes = [
    "calabash",
    kind,
    isSmall.value || device.value === "touch" ? "compact" : "spacious",
    shown && hasBegun(shown) ? "fighting" : "preparing",
    shown && shown.side >= 0 ? "playing" : "onlooking",
  ];
  // A click leaves the focus where it was, so that Space still reaches the game.
  const keepFocus = (event: MouseEvent): void => {
    if (event.target instanceof Element && !event.target.closest("dialog")) event.preventDefault();
  };
  return (
    <div class={classes.join(" ")} role="application" aria-label={t("field")} onMouseDown={keepFocus}>
      <div ref={field} class="battlefield" />
      {shown ? children : <Loading label={shell("loading")} share={1} />}
    </div>
  );
}

export function MatchView({ module, art, link, afterMatch, onFailure }: MatchProps & Loaded): JSX.Element {
  const field = useRef<HTMLDivElement>(null);
  const live = useLifetime(async (lifetime) => {
    const presenter = new Presenter(field.current as HTMLElement, art);
    return runMatch(await Core.start(module), presenter, link, lifetime);
  }, onFailure);

  const shown = live?.presenter.shown.value;
  return (
    <Layout field={field} shown={shown} kind="live">
      {live &&
        shown &&
        (hasBegun(shown) ? (
          <Fight shown={shown} log={live.presenter.log} live={live} afterMatch={afterMatch} />
        ) : (
          <SetupScreen shown={shown} picker={live.picker} />
        ))}
    </Layout>
  );
}

export function ReplayView({ module, art, ...replay }: ReplayProps & Loaded): JSX.Element {
  const field = useRef<HTMLDivElement>(null);
  const presenter = useLifetime(async (lifetime) => {
    const opened = new Presenter(field.current as HTMLElement, art);
    return runReplay(await Core.start(module), opened, replay, lifetime);
  }, replay.onFailure);

  const shown = presenter?.shown.value;
  return (
    <Layout field={field} shown={shown} kind="replayed">
      {presenter && shown && <Fight shown={shown} log={presenter.log} />}
    </Layout>
  );
}
