import { documents } from "#web/api/api";
import { saveFile } from "#web/base/save-file";
import { toastError } from "#web/ui/toasts";

export const mapKind = "tiled-map";

async function fetchNew(params: object): Promise<void> {
  const { id, name } = await documents.create("dungeon", mapKind, params);
  const content = await documents.content(id).finally(() => documents.remove(id));
  saveFile(content, `${"floor" in params ? name : "map-kit"}.zip`);
}

/** Saves a generated floor, or with no parameters the kit, as a file. Nothing stays on the host. */
export function download(params: object = {}): void {
  fetchNew(params).catch(toastError);
}
