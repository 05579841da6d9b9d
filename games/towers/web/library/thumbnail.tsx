import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Board } from "../client";
import { thumbnail } from "../scene/board-canvas";

export function Thumbnail({ board }: { board: Board }): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  useEffect(() => frame.current?.replaceChildren(thumbnail(board, 480, 260)), [board.text]);
  return <span ref={frame} class="thumbnail" />;
}
