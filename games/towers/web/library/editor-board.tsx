// The editor's board.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useLifetime } from "#web/base/lifetime";
import { toastError } from "#web/ui/toasts";
import type { Board, Cell } from "../client";
import { t } from "../messages";
import { at, drawSprite, gold, outline } from "../scene/art";
import { BoardCanvas } from "../scene/board-canvas";
import { drawTileMark } from "../scene/figures";
import { watchBoard } from "../scene/gestures";
import { castlesOf } from "../scene/ground";

interface EditorBoardProps {
  board: Board;
  onStroke(cell: Cell, begins: boolean): void;
}

export function EditorBoard(props: EditorBoardProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLifetime(async (lifetime) => {
    // Never rotated, so that rows and columns match the editor's fields and error messages.
    const boardCanvas = new BoardCanvas(element.current as HTMLElement, props.board, lifetime.signal, {
      mayTurn: false,
    });
    const { camera } = boardCanvas;
    let cursor: Cell | undefined;
    const hover = (cell?: Cell): void => {
      cursor = cell;
    };
    const stroke = (cell: Cell, begins: boolean): void => latest.current.onStroke(cell, begins);
    watchBoard(element.current as HTMLElement, camera, { hover, stroke }, lifetime.signal);

    lifetime.eachFrame(() => {
      const { board } = latest.current;
      boardCanvas.setBoard(board);
      boardCanvas.draw((ctx) => {
        ctx.beginPath();
        for (const { x, y } of board.route.map((point) => camera.toView(point))) ctx.lineTo(x, y);
        ctx.setLineDash([1, 20]);
        outline(ctx, "#fff", 8);
        ctx.setLineDash([]);
        for (const { x, y } of castlesOf(camera)) drawSprite(ctx, "castle", x, y, 0.86);
        for (const fault of board.faults.filter(({ row }) => row >= 0))
          at(ctx, camera.centreOf(fault), () => drawTileMark(ctx, board.tileSize, "#ff4a3c", true));
        for (const warning of board.warnings)
          at(ctx, camera.centreOf(warning), () => drawTileMark(ctx, board.tileSize, gold, true));
        if (cursor) at(ctx, camera.centreOf(cursor), () => drawTileMark(ctx, board.tileSize, "#ffffff"));
      });
    });
  }, toastError);

  return <div ref={element} class="editor-board" role="img" aria-label={t("editor.board")} />;
}
