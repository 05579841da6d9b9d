import { useEffect, useState } from "preact/hooks";
import { PickTeamT, SetLoadingT } from "#generated/shell_generated";
import { ApiError } from "../../api/api";
import { setPageTitle } from "../../base/page-title";
import { findGame, type GameEntry, type LoadedGame, loadToDraw } from "../../engine/game";
import { toastError } from "../../ui/toasts";
import { audience, type RoomConnection } from "../connection/room-connection";

export interface RoomGame {
  entry: GameEntry;
  /** Undefined while it is being fetched, or if this browser cannot play it. */
  loaded?: LoadedGame;
  failure?: unknown;
}

export function entryOf(id: string): GameEntry {
  const entry = findGame(id);
  if (entry === undefined) throw new ApiError("outdated");
  return entry;
}

/** The room's game, fetched again whenever the room changes it. Somebody who cannot play it stays in the room. */
export function useRoomGame(connection: RoomConnection, first: RoomGame): RoomGame {
  const entry = findGame(connection.state.value?.game ?? "") ?? first.entry;
  const [loadedGames, setLoadedGames] = useState({ [first.entry.id]: first.loaded });
  const [failure, setFailure] = useState<unknown>();
  const online = connection.online.value;
  useEffect(() => {
    setPageTitle(() => entry.title);
    setFailure(undefined);
    if (!online || loadedGames[entry.id]) return;
    let wanted = true;
    const failed = (error: unknown): void => {
      if (!wanted) return;
      toastError(error);
      setFailure(error);
      connection.request("PickTeam", new PickTeamT(audience));
    };
    const finish = (): void => {
      if (wanted) connection.request("SetLoading", new SetLoadingT(false));
      wanted = false;
    };
    connection.request("SetLoading", new SetLoadingT(true));
    loadToDraw(entry, () => {})
      .then((loaded) => setLoadedGames((all) => ({ ...all, [entry.id]: loaded })), failed)
      .then(finish);
    return finish;
  }, [entry, online, connection]);
  return { entry, loaded: loadedGames[entry.id], failure };
}
