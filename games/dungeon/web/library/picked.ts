// The files that were dropped or chosen, with the paths that a map knows them by.

import { type Zippable, zipSync } from "fflate";
import { t } from "../messages";

export interface Picked {
  path: string;
  file: File;
}

/** The host refuses more too, but a folder that large is not worth reading first. */
const most = { files: 2000, megabytes: 32 };

function refuseExcess(picked: Picked[]): void {
  const bytes = picked.reduce((sum, { file }) => sum + file.size, 0);
  if (picked.length > most.files || bytes > most.megabytes * 2 ** 20)
    throw new Error(t("maps.excess", { count: most.files, megabytes: most.megabytes }));
}

async function gather(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = await new Promise<File>((found, failed) =>
      (entry as FileSystemFileEntry).file(found, failed),
    );
    picked.push({ path: entry.fullPath.slice(1), file });
    return refuseExcess(picked);
  }
  // A folder is listed in batches, the last of which is empty.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((found, failed) => reader.readEntries(found, failed));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    for (const inner of batch) await gather(inner, picked);
}

export async function chosen(files: File[]): Promise<Picked[]> {
  const picked = files.map((file) => ({ path: file.name, file }));
  refuseExcess(picked);
  return picked;
}

/** Call it during the event, after which the browser empties `transfer`. */
export async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosen([...transfer.files]);
  const picked: Picked[] = [];
  for (const entry of entries) await gather(entry, picked);
  if (picked.length === 0) throw new Error(t("maps.emptyFolder"));
  return picked;
}

/** Several files are one upload, so they go in a zip, uncompressed. */
export async function zipOf(picked: Picked[]): Promise<Blob> {
  const contents: Zippable = {};
  for (const { path, file } of picked) contents[path] = new Uint8Array(await file.arrayBuffer());
  return new Blob([zipSync(contents, { level: 0 })]);
}
