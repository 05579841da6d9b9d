// What the status says of the sides of a versus match. Other modes have one board, which is always the one shown.

import { Result } from "#generated/towers_generated";
import type { MatchInfo, Status } from "./client";

interface View {
  matchInfo: MatchInfo;
  status: Status;
}

export const isVersus = ({ matchInfo }: View): boolean => matchInfo.mode === "versus";

export const openSides = ({ status }: View): number[] =>
  status.sides.flatMap(({ result }, side) => (result === Result.Open ? [side] : []));

export const openRivals = (view: View): number[] =>
  openSides(view).filter((side) => side !== view.matchInfo.side);

export const isRunning = (view: View): boolean =>
  isVersus(view) ? openSides(view).length > 0 : view.status.result === Result.Open;

export const showsOwnBoard = (view: View): boolean =>
  view.matchInfo.viewer >= 0 && (!isVersus(view) || view.status.shownSide === view.matchInfo.side);

/** Whether the viewer can give orders on the board that is shown. */
export const isActing = (view: View): boolean => showsOwnBoard(view) && view.status.result === Result.Open;

export const sideName = ({ status }: View, side: number): string =>
  status.sides[side]?.names.join(", ") ?? "";

/** The one after `current`, going round. */
export const nextOf = <Item>(items: readonly Item[], current: Item): Item | undefined =>
  items[(items.indexOf(current) + 1) % items.length];
