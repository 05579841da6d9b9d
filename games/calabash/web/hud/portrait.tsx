import type { JSX } from "preact";
import { pictureUrl } from "../scene/art";

/** A decorative image: the text beside it names it. */
export function Portrait({ of }: { of: string }): JSX.Element {
  return <img class="portrait" src={pictureUrl(of)} alt="" draggable={false} />;
}

export function Meter({ share }: { share: number }): JSX.Element {
  return <span class="meter" style={{ "--share": share }} />;
}
