import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { PickTeamT, SetLoadingT } from "#generated/shell_generated";
import { ApiError, type OptionSpec } from "../../api/api";
import { fetchRoomPack } from "../../api/packs";
import { setPageTitle } from "../../base/page-title";
import { findGame, type GameEntry, type LoadedGame, loadToDraw } from "../../engine/game";
import { clearLooks, setLooks } from "../../engine/looks";
import { toastError } from "../../ui/toasts";
import { audience, type RoomConnection } from "../connection/room-connection";

export interface RoomGame {
  entry: GameEntry;
  /** Undefined while it is being fetched, or if this browser cannot play it. */
  loaded?: LoadedGame;
  /** If a pack changes the game: its options. */
  options?: OptionSpec[];
  failure?: unknown;
}

export function entryOf(id: string): GameEntry {
  const entry = findGame(id);
  if (entry === undefined) throw new ApiError("outdated");
  return entry;
}

/** The room's game, fetched again whenever the room changes it or its pack. Somebody who cannot play it stays in the room. */
export function useRoomGame(connection: RoomConnection, code: string, first: RoomGame): RoomGame {
  const state = connection.state.value;
  const entry = findGame(state?.game ?? "") ?? first.entry;
  const pack = state?.roomPack.id ?? "";
  const [ready, setReady] = useState<RoomGame & { pack: string }>({ ...first, pack: "" });
  const [failure, setFailure] = useState<unknown>();
  const online = connection.online.value;
  const isReady = ready.entry === entry && ready.pack === pack;
  useEffect(() => {
    setPageTitle(() => entry.title);
    setFailure(undefined);
    if (!online || (isReady && ready.loaded)) return;
    let wanted = true;
    const load = async (): Promise<void> => {
      // The looks are about to change under it.
      setReady({ entry, pack: "" });
      const { options, looks } = pack ? await fetchRoomPack(code) : { options: undefined, looks: null };
      if (wanted) await setLooks(entry, looks);
      const loaded = await loadToDraw(entry, () => {});
      if (wanted) setReady({ entry, pack, options, loaded });
    };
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
    load().catch(failed).then(finish);
    return finish;
  }, [entry, pack, online, connection]);
  useLayoutEffect(() => clearLooks, []);
  return { ...(isReady && ready), entry, failure };
}
