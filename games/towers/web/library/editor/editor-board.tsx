// The editor's board, which is painted with a pointer or with the keys.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useLifetime } from "#web/base/lifetime";
import type { Vector } from "#web/base/vector";
import { toastError } from "#web/ui/toasts";
import type { Board, Cell } from "../../client";
import { at } from "../../scene/art";
import { BoardCanvas } from "../../scene/board-canvas";
import { drawTileMark } from "../../scene/figures";
import { watchBoard } from "../../scene/gestures";
import { t } from "../messages";
import { drawMarks, type TrialMarks } from "./marks";

const arrows: Record<string, Vector> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const zooms: Record<string, number> = { Equal: 1.25, Minus: 0.8 };

interface EditorBoardProps {
  board: Board;
  marks?: TrialMarks;
  onStroke(cell: Cell, begins: boolean): void;
}

export function EditorBoard(props: EditorBoardProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLifetime(async (lifetime) => {
    const element = frame.current as HTMLElement;
    // Never rotated, so that rows and columns match the editor's fields and error messages.
    const boardCanvas = new BoardCanvas(element, props.board, lifetime.signal, { mayTurn: false });
    const { camera } = boardCanvas;
    let cursor: Cell | undefined;
    const hover = (cell?: Cell): void => {
      cursor = cell;
    };
    const stroke = (cell: Cell, begins: boolean): void => latest.current.onStroke(cell, begins);
    watchBoard(element, camera, { hover, stroke }, lifetime.signal);

    /** Whether the last key went on with a stroke. */
    let dragging = false;
    const onKey = (event: KeyboardEvent): void => {
      const [arrow, zoom] = [arrows[event.code], zooms[event.code]];
      const paints = event.code === "Space" || event.code === "Enter";
      if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || zoom || paints)) {
        dragging = false;
        return;
      }
      event.preventDefault();
      const from = cursor ?? camera.middle;
      cursor = arrow ? camera.beside(from, arrow) : from;
      const drags = arrow !== undefined && event.shiftKey;
      if (paints || (drags && !dragging)) stroke(from, true);
      if (drags) stroke(cursor, false);
      if (zoom) camera.zoom(zoom, camera.onScreen(cursor));
      dragging = drags;
      camera.reveal(cursor);
    };
    element.addEventListener("keydown", onKey, { signal: lifetime.signal });

    lifetime.eachFrame(() => {
      const { board, marks } = latest.current;
      boardCanvas.setBoard(board);
      boardCanvas.draw((ctx) => {
        drawMarks(ctx, camera, marks);
        if (cursor) at(ctx, camera.centreOf(cursor), () => drawTileMark(ctx, board.tileSize, "#ffffff"));
      });
    });
  }, toastError);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is painted with the keys
    <div ref={frame} class="editor-board" role="application" tabIndex={0} aria-label={t("editor.board")} />
  );
}
