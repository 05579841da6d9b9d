import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { toastError } from "../../ui/toasts";
import { hasParty, type RoomProps } from "../connection/room-connection";

/** The lobby, the standings and the rest of a party. Somebody who presses Play and plays alone needs none of it. */
export const partyScreens = signal<typeof import("../party/screens") | undefined>(undefined);

export const partyFor = ({ state }: RoomProps): typeof partyScreens.value =>
  hasParty(state) ? partyScreens.value : undefined;

export function usePartyScreens(needed: boolean): void {
  useEffect(() => {
    if (!needed) return;
    import("../party/screens").then((screens) => {
      partyScreens.value = screens;
    }, toastError);
  }, [needed]);
}
