// The profile's clips, which are documents of the host's.

import { signal } from "@preact/signals";
import { documents, type StoredDocument } from "#web/api/api";
import type { WithErrors } from "#web/text/errors";

export type Clip = StoredDocument<WithErrors<"remarks"> & { size: [number, number, number] }>;

const longestName = 60;

/** Counts the clips that this page has added, so that a list knows to look again. */
export const clipsAdded = signal(0);

export const listClips = (): Promise<Clip[]> => documents.list("schematic", "voxel");

export const isSchematic = ({ name }: File): boolean =>
  /\.(schem|schematic|litematic|nbt|mcstructure)$/i.test(name);

/** A file's own name counts before any that is in it. */
export async function storeClip(content: Blob | File): Promise<Clip> {
  let clip: Clip = await documents.upload(content, "schematic", "voxel");
  const name = content instanceof File ? content.name.replace(/\.\w+$/, "").trim() : "";
  if (name !== "")
    clip = (await documents.change(clip.id, { name: [...name].slice(0, longestName).join("") })) as Clip;
  ++clipsAdded.value;
  return clip;
}
