// The editor's board.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useLifetime } from "#web/base/lifetime";
import { toastError } from "#web/ui/toasts";
import { at, gold, outline, stamp } from "../board/art";
import { drawTileMark } from "../board/figures";
import { watchBoard } from "../board/gestures";
import { castlesOf } from "../board/ground";
import { Surface } from "../board/surface";
import type { Board, Cell } from "../client";
import { t } from "../messages";

interface EaselProps {
  board: Board;
  onStroke(cell: Cell, begins: boolean): void;
}

export function Easel(props: EaselProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLifetime(async (lifetime) => {
    // Never turned, so that rows and columns are as the fields and the problems name them.
    const surface = new Surface(element.current as HTMLElement, props.board, lifetime.signal, {
      mayTurn: false,
    });
    const { camera } = surface;
    let cursor: Cell | undefined;
    const hover = (cell?: Cell): void => {
      cursor = cell;
    };
    const stroke = (cell: Cell, begins: boolean): void => latest.current.onStroke(cell, begins);
    watchBoard(element.current as HTMLElement, camera, { hover, stroke }, lifetime.signal);

    lifetime.eachFrame(() => {
      const { board } = latest.current;
      surface.setBoard(board);
      surface.draw((brush) => {
        brush.beginPath();
        for (const { x, y } of board.route.map((point) => camera.place(point))) brush.lineTo(x, y);
        brush.setLineDash([1, 20]);
        outline(brush, "#fff", 8);
        brush.setLineDash([]);
        for (const { x, y } of castlesOf(camera)) stamp(brush, "castle", x, y, 0.86);
        for (const fault of board.faults.filter(({ row }) => row >= 0))
          at(brush, camera.centreOf(fault), () => drawTileMark(brush, board.tileSize, "#ff4a3c", true));
        for (const warning of board.warnings)
          at(brush, camera.centreOf(warning), () => drawTileMark(brush, board.tileSize, gold, true));
        if (cursor) at(brush, camera.centreOf(cursor), () => drawTileMark(brush, board.tileSize, "#ffffff"));
      });
    });
  }, toastError);

  return <div ref={element} class="easel" role="img" aria-label={t("editor.board")} />;
}
