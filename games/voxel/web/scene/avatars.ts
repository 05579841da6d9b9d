import { Color, Group, Mesh, MeshBasicMaterial } from "three";
import { ease } from "#web/engine/drawing";
import type { Frame } from "../client";
import { disposeTree, shadedBox } from "./solids";

type Person = Frame["avatars"][number];

const overalls = ["#e8734a", "#4aa3e8", "#e8c84a", "#9b6ae8", "#4ac9a0", "#e86aa8"];
/** The avatar's height in model units, before scaling. */
const drawnHeight = 30;

/** A builder in overalls and a hard hat, facing +z. */
class Avatar extends Group {
  private readonly body = new Group();
  private readonly head = new Group();
  private readonly limbs: Group[] = [];
  private readonly paints: [MeshBasicMaterial, Color][] = [];
  private walked = 0;
  private swing = 0;

  constructor({ seat, feet }: Person, height: number) {
    super();
    const suit = overalls[seat % overalls.length] ?? "";
    const skin = "#f0c49a";
    this.part(this.body, suit, [9, 11, 5], [0, 16.5, 0]);
    this.part(this.body, "#5a3c26", [9.4, 1.6, 5.4], [0, 12, 0]);
    this.part(this.head, skin, [8, 8, 8], [0, 4, 0]);
    this.part(this.head, "#ffd23e", [8.8, 3, 8.8], [0, 7.6, 0]);
    this.part(this.head, "#ffd23e", [8.8, 0.8, 3], [0, 6.4, 5.4]);
    for (const side of [-1, 1]) {
      this.part(this.head, "#2a2230", [1.2, 1.8, 0.4], [1.9 * side, 3.9, 4]);
      const [arm, leg] = [new Group(), new Group()];
      this.part(arm, suit, [3, 7, 3.4], [0, -3, 0]);
      this.part(arm, skin, [2.8, 3, 3], [0, -8, 0]);
      this.part(leg, "#3b4a6b", [4, 9, 4.4], [0, -4.5, 0]);
      this.part(leg, "#4a3020", [4.2, 2, 5.4], [0, -10, 0.4]);
      arm.position.set(6 * side, 21, 0);
      leg.position.set(2.3 * side, 11, 0);
      this.limbs.push(...(side < 0 ? [arm, leg] : [leg, arm]));
    }
    this.head.position.y = 22;
    this.body.add(this.head, ...this.limbs).scale.setScalar(height / drawnHeight);
    this.add(this.body).position.copy(feet);
  }

  update({ feet, yaw, pitch }: Person, light: Color, seconds: number): void {
    const step = Math.hypot(feet.x - this.position.x, feet.z - this.position.z);
    this.walked += Math.min(step, 0.3);
    this.swing = ease(this.swing, step > 0.003 ? 0.7 : 0, seconds, 0.1);
    this.position.copy(feet);
    this.body.rotation.y = yaw;
    this.head.rotation.x = -0.7 * pitch;
    this.limbs.forEach((limb, i) => {
      limb.rotation.x = this.swing * Math.sin(2.2 * this.walked + i * Math.PI);
    });
    for (const [material, colour] of this.paints) material.color.copy(colour).multiply(light);
  }

  private part(
    parent: Group,
    colour: string,
    size: [number, number, number],
    at: [number, number, number],
  ): void {
    const mesh = new Mesh(shadedBox(...size), new MeshBasicMaterial({ vertexColors: true }));
    mesh.position.set(...at);
    parent.add(mesh);
    this.paints.push([mesh.material, new Color(colour)]);
  }
}

export class Avatars extends Group {
  private readonly bySeat = new Map<number, Avatar>();

  constructor(private readonly height: number) {
    super();
  }

  update({ avatars, eye }: Frame, light: Color, seconds: number): void {
    for (const [seat, avatar] of this.bySeat) {
      if (avatars.some((person) => person.seat === seat)) continue;
      disposeTree(avatar);
      this.bySeat.delete(seat);
    }
    for (const person of avatars) {
      const avatar = this.bySeat.get(person.seat) ?? new Avatar(person, this.height);
      if (!avatar.parent) this.add(avatar);
      this.bySeat.set(person.seat, avatar);
      avatar.update(person, light, seconds);
      // Players may overlap, so hide an avatar that the camera is inside.
      avatar.visible =
        Math.hypot(person.feet.x - eye.x, (person.feet.y + this.height - eye.y) / 2, person.feet.z - eye.z) >
        0.7;
    }
  }
}
