import { documents } from "#shell/api";
import { saveFile } from "#shell/save-file";
import { toastError } from "#shell/ui/toasts";

export const mapKind = "tiled-map";

async function fetchNew(wishes: object): Promise<void> {
  const { id, name } = await documents.create("dungeon", mapKind, wishes);
  const content = await documents.content(id).finally(() => documents.remove(id));
  saveFile(content, `${"floor" in wishes ? name : "map-kit"}.zip`);
}

/** Saves a generated floor, or with no wishes the kit, as a file. Nothing stays on the host. */
export function download(wishes: object = {}): void {
  fetchNew(wishes).catch(toastError);
}
