import "./name-tags.css";
import { type PerspectiveCamera, Vector3 } from "three";
import { avatarsByName } from "#web/engine/people";
import { avatarUrl } from "#web/ui/avatar";
import type { Frame } from "../client";

/** Their name, under the avatar that they chose. */
function nameTag(name: string): HTMLElement {
  const tag = document.createElement("div");
  const chosen = avatarsByName.peek().get(name);
  if (chosen !== undefined) tag.append(Object.assign(new Image(), { src: avatarUrl(chosen), alt: "" }));
  tag.append(Object.assign(document.createElement("bdi"), { textContent: name }));
  return tag;
}

/** The names over the other players. They are part of the page, so they are sharp however few pixels the world has. */
export class NameTags {
  private readonly layer = Object.assign(document.createElement("div"), { className: "overlay name-tags" });
  private readonly bySeat = new Map<number, HTMLElement>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly playerHeight: number,
  ) {
    canvas.after(this.layer);
  }

  update({ avatars }: Frame, camera: PerspectiveCamera): void {
    for (const [seat, tag] of this.bySeat) {
      if (avatars.some((person) => person.seat === seat)) continue;
      tag.remove();
      this.bySeat.delete(seat);
    }
    for (const { seat, name, feet } of avatars) {
      const tag = this.bySeat.get(seat) ?? this.layer.appendChild(nameTag(name));
      this.bySeat.set(seat, tag);
      const above = new Vector3(feet.x, feet.y + this.playerHeight + 0.2, feet.z);
      const isOverhead = above.distanceTo(camera.position) < 0.9;
      const { x, y, z } = above.project(camera);
      tag.hidden = isOverhead || Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1;
      tag.style.transform = `translate(${50 * (1 + x)}cqw, ${50 * (1 - y)}cqh) translate(-50%, -100%)`;
    }
  }

  dispose(): void {
    this.layer.remove();
  }
}
