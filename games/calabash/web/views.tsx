import type { ComponentChildren, JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { useFrameLoop } from "#web/engine/frame-loop";
import type { MatchProps, ReplayProps } from "#web/engine/game";
import { device } from "#web/engine/input/device";
import { t as shell } from "#web/text/messages";
import { Loading } from "#web/ui/notice";
import { Client } from "./client";
import { Fight } from "./hud/fight";
import { SetupScreen } from "./hud/setup-screen";
import type { HudState } from "./hud/state";
import { t } from "./messages";
import { LivePresenter, Presenter } from "./presenter";
import { hasBegun } from "./roster";
import type { Art } from "./scene/art";
import { isSmall } from "./screen";

interface Loaded {
  art: Art;
}

interface LayoutProps {
  field: RefObject<HTMLDivElement>;
  hud: HudState | undefined;
  kind: "live" | "replayed";
  children: ComponentChildren;
}

function Layout({ field, hud, kind, children }: LayoutProps): JSX.Element {
  const classes = [
    "calabash",
    kind,
    isSmall.value || device.value === "touch" ? "compact" : "spacious",
    hud && hasBegun(hud) ? "fighting" : "preparing",
    hud && hud.side >= 0 ? "playing" : "spectating",
  ];
  // A click leaves the focus where it was, so that Space still reaches the game.
  const keepFocus = (event: MouseEvent): void => {
    if (event.target instanceof Element && !event.target.closest("dialog")) event.preventDefault();
  };
  return (
    <div class={classes.join(" ")} role="application" aria-label={t("field")} onMouseDown={keepFocus}>
      <div ref={field} class="battlefield" />
      {hud ? children : <Loading label={shell("loading")} share={1} />}
    </div>
  );
}

export function MatchView({ art, ...props }: MatchProps & Loaded): JSX.Element {
  const field = useRef<HTMLDivElement>(null);
  const live = useFrameLoop(
    props,
    async ({ signal }) => new LivePresenter(await Client.start(), field.current as HTMLElement, art, signal),
  );

  const hud = live?.hud.value;
  return (
    <Layout field={field} hud={hud} kind="live">
      {live &&
        hud &&
        (hasBegun(hud) ? (
          <Fight hud={hud} log={live.log} live={live} afterMatch={props.afterMatch} />
        ) : (
          <SetupScreen hud={hud} choices={live.choices} />
        ))}
    </Layout>
  );
}

export function ReplayView({ art, ...props }: ReplayProps & Loaded): JSX.Element {
  const field = useRef<HTMLDivElement>(null);
  const presenter = useFrameLoop(
    props,
    async () => new Presenter(await Client.start(), field.current as HTMLElement, art),
  );

  const hud = presenter?.hud.value;
  return (
    <Layout field={field} hud={hud} kind="replayed">
      {presenter && hud && <Fight hud={hud} log={presenter.log} />}
    </Layout>
  );
}
