// The files that were dropped or chosen, with their paths among themselves.

import { unzipSync, type Zippable, zipSync } from "fflate";
import { useEffect, useState } from "preact/hooks";
import { t } from "../text/messages";

export interface Picked {
  path: string;
  file: File;
}

/** The host refuses more too, but a folder that large is not worth reading first. */
const most = { files: 2000, megabytes: 32 };

function refuseExcess(picked: Picked[]): void {
  const bytes = picked.reduce((sum, { file }) => sum + file.size, 0);
  if (picked.length > most.files || bytes > most.megabytes * 2 ** 20)
    throw new Error(t("files.excess", most));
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
async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosen([...transfer.files]);
  const picked: Picked[] = [];
  for (const entry of entries) await gather(entry, picked);
  if (picked.length === 0) throw new Error(t("files.emptyFolder"));
  return picked;
}

/** Takes the files that are dropped anywhere on the page. Returns whether some are being held over it. */
export function useDrops(onDrop: (picking: Promise<Picked[]>) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const leaving = new AbortController();
    const catchFiles = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onDrop(dropped(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, catchFiles, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);
  return isOver;
}

const loneZip = ([first, ...others]: Picked[]): File | undefined =>
  others.length === 0 && /\.zip$/i.test(first?.path ?? "") ? first?.file : undefined;

/** Several files are one upload, so they go in a zip, uncompressed. */
export async function zipOf(picked: Picked[]): Promise<Blob> {
  const contents: Zippable = {};
  const zip = loneZip(picked);
  if (zip) return zip;
  for (const { path, file } of picked) contents[path] = new Uint8Array(await file.arrayBuffer());
  return new Blob([zipSync(contents, { level: 0 })]);
}

/** Whether they have a rules file, and no Tiled map whose content that may be. See `holds_pack` in src/engine. */
export async function arePack(picked: Picked[]): Promise<boolean> {
  const paths = picked.map(({ path }) => path);
  const zip = loneZip(picked);
  try {
    // The filter sees each name, and has nothing unpacked.
    if (zip)
      unzipSync(new Uint8Array(await zip.arrayBuffer()), { filter: ({ name }) => paths.push(name) < 0 });
  } catch {
    return false;
  }
  const has = (ending: RegExp): boolean =>
    paths.some((path) => ending.test(path) && !/(^|[/\\])\./.test(path));
  return has(/\.toml(\.txt)?$/i) && !has(/^(?!.*schema\.json$).*\.(tmx|tmj|json)$/i);
}
