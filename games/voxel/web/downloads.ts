// Screenshots, thumbnails and model downloads.

import { documents } from "#web/api/api";
import { saveFile } from "#web/base/save-file";
import { paint } from "#web/engine/drawing";

const thumbnail = { width: 320, height: 240 };

export function download(content: Blob, extension: string): void {
  const stamp = new Date().toISOString().slice(0, 19).replace(/\D/g, "-");
  saveFile(content, `cybrion-${stamp}.${extension}`);
}

/** These two must be called straight after drawing, while the canvas still has its picture. */
export function savePhoto(canvas: HTMLCanvasElement): void {
  canvas.toBlob((png) => png && download(png, "png"));
}

export function sendThumbnail(canvas: HTMLCanvasElement, world: string): void {
  const scale = Math.max(thumbnail.width / canvas.width, thumbnail.height / canvas.height);
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  const small = paint(thumbnail, 1, (ctx) =>
    ctx.drawImage(canvas, (thumbnail.width - width) / 2, (thumbnail.height - height) / 2, width, height),
  );
  // The thumbnail is optional, so a failure is ignored.
  small.toBlob((jpeg) => jpeg && documents.setPicture(world, jpeg).catch(() => {}), "image/jpeg", 0.85);
}
