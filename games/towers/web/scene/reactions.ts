// The effect that each event has on the board.

import { EventKind } from "#generated/towers_generated";
import { palette } from "#web/base/preferences";
import type { Vector } from "#web/base/vector";
import { baseOf, lookOf } from "#web/engine/looks";
import type { Event, Frame, MatchInfo } from "../client";
import { nextEntrances, thresholdOf } from "./approaches";
import { gold } from "./art";
import { buildOf } from "./builds";
import type { BoardCamera } from "./camera";
import { Effects } from "./effects";
import { castlesOf } from "./ground";
import { showPower } from "./powers";
import { nameOf, seatColour } from "./seats";
import { flyingHeight, footing } from "./walkers";

/** By a tower's or a unit's id, or by a branch's. */
const sparks: Record<string, string> = {
  cannon: "#ffd75a",
  mortar: "#ff9a2b",
  frost: "#b8efff",
  venom: "#9be04a",
  firepot: "#ff5a2b",
  quake: "#c9a574",
  storm: "#fff27a",
  sorcerer: "#d08cff",
  turret: "#ffd75a",
};
const bolts = new Set(["storm"]);
const plainSpark = "#fff8dc";

const raised = ({ x, y }: Vector, height: number): Vector => ({ x, y: y - height });

export class Reactions {
  readonly effects = new Effects();
  /** By the time that a wave begins, the status tells of the one after it. */
  private announced: MatchInfo["board"]["entrances"] = [];

  constructor(
    private readonly camera: BoardCamera,
    private readonly matchInfo: MatchInfo,
  ) {}

  follow(frame: Frame): void {
    for (const event of frame.events) {
      const place = this.camera.toView(event.at);
      this.effects.insist(() => {
        this.showOrder(event, place, frame);
        this.showNews(event, place);
      });
      this.showBlow(event, place);
      this.showFate(event, place);
    }
    if (frame.status.restSeconds > 0) this.announced = nextEntrances(this.matchInfo.board, frame.status);
  }

  /** What a player did. */
  private showOrder({ kind, subject, other, amount }: Event, place: Vector, { status }: Frame): void {
    const { effects, camera } = this;
    const feet = raised(place, -footing);
    const castle = (): Vector => camera.within(raised(castlesOf(camera)[0] ?? place, 50), 70);
    switch (kind) {
      case EventKind.Built:
      case EventKind.Upgraded:
        effects.burst(feet, kind === EventKind.Built ? "#f3e6c8" : gold, 12, 58, 10);
        effects.float(place, `−${amount}`, "#fff", 20, "coin");
        break;
      case EventKind.Sold:
      case EventKind.Called:
        effects.burst(feet, "#f3e6c8", 12, 50, 11);
        if (amount > 0) effects.float(place, `+${amount}`, gold, 24, "coin");
        break;
      case EventKind.Cast:
        showPower(effects, this.matchInfo.powers[subject]?.id ?? "", place, amount);
        break;
      case EventKind.Pinged:
        effects.ping(place, nameOf(status, other), seatColour(other), 1 / camera.scale);
        break;
      case EventKind.Gave:
        effects.announce(castle(), "icon-gift", `+${amount}`, seatColour(other));
        break;
      case EventKind.Sent:
        effects.announce(castle(), "icon-send", `×${amount}`, "#fff");
        break;
    }
  }

  /** What a tower, a unit or an enemy did to another. */
  private showBlow({ kind, from, subject, other, amount }: Event, place: Vector): void {
    const { effects } = this;
    const body = raised(place, 10);
    const source = (): Vector => raised(this.camera.toView(from), 14);
    switch (kind) {
      case EventKind.Hit: {
        const colour = this.sparkOf(subject, other);
        effects.burst(body, colour, amount > 0 ? 9 : 5, 22 + amount / 2, 4 + amount / 14);
        if (amount > 0) effects.ring(place, colour, amount);
        break;
      }
      case EventKind.Arc:
        if (bolts.has(this.branchOf(subject, other)))
          effects.bolt(source(), body, this.sparkOf(subject, other));
        else effects.streak(source(), body, this.sparkOf(subject, other), 7);
        break;
      case EventKind.Struck: {
        const unit = this.matchInfo.units[subject];
        const colour = sparks[unit?.id ?? ""] ?? plainSpark;
        if (unit?.ranged) effects.streak(source(), body, colour, 9);
        else effects.slash(body, source());
        if (amount > 0) effects.ring(place, colour, amount);
        break;
      }
      case EventKind.Silenced:
        effects.bolt(source(), raised(place, 20), "#c77dff");
        effects.ring(place, "#c77dff", 44);
        break;
      case EventKind.Shattered:
        effects.ring(body, "#8fd8ff", 36);
        effects.burst(body, "#d8f4ff", 10, 46, 6);
        break;
      case EventKind.Exploded:
        effects.blast(place, amount);
        break;
    }
  }

  /** What bears on the whole game. */
  private showNews({ kind, amount }: Event, place: Vector): void {
    const { effects, camera } = this;
    switch (kind) {
      case EventKind.Wave: {
        const gates = this.announced.map((entrance) => thresholdOf(camera, entrance));
        for (const gate of gates.length > 0 ? gates : [place]) effects.ring(gate, palette.value.bad, 110);
        break;
      }
      case EventKind.Incoming: {
        const gate = camera.within(place, 50);
        effects.ring(gate, palette.value.bad, 80);
        effects.announce(gate, "icon-send", `×${amount}`, "#ff8a7a");
        break;
      }
      case EventKind.Levelled:
        effects.ring(place, gold, 60);
        effects.scatter(place, "star", 7, 60);
        effects.announce(raised(place, 40), "star", `${amount}`, gold);
        break;
      case EventKind.Breach:
        effects.burst(place, "#8d8580", 12, 70, 9);
        effects.float(place, `−${amount}`, "#ff8a7a", 30, "heart");
        break;
      case EventKind.Stolen:
        effects.scatter(place, "coin", 6, 70);
        effects.float(raised(place, -34), `−${amount}`, "#ff8a7a", 26, "coin");
        break;
    }
  }

  /** Deaths, healing and pay. */
  private showFate({ kind, subject, amount }: Event, place: Vector): void {
    const { effects } = this;
    const feet = raised(place, -footing);
    switch (kind) {
      case EventKind.Killed: {
        const { id = "", boss = false, flies = false } = this.matchInfo.enemies[subject] ?? {};
        effects.topple(raised(feet, flies ? flyingHeight : 0), `enemy-${id}`, buildOf(id).scale);
        effects.burst(place, "#f3ece0", 6, 28, 8);
        if (boss) effects.blast(place, 130);
        if (amount > 0) effects.float(place, `+${amount}`, gold, boss ? 32 : 18, "coin");
        break;
      }
      case EventKind.Fell:
        effects.topple(feet, `unit-${this.matchInfo.units[subject]?.id}`, 1);
        effects.burst(place, "#cfd6df", 6, 28, 7);
        break;
      case EventKind.Healed:
        effects.float(feet, "+", "#7dffa0", 26);
        break;
      case EventKind.Paid:
        effects.float(place, `+${amount}`, gold, 16, "coin");
        break;
    }
  }

  private branchOf(tower: number, level: number): string {
    return this.matchInfo.towers[tower]?.levels[level]?.branch ?? "";
  }

  private sparkOf(tower: number, level: number): string {
    const id = this.matchInfo.towers[tower]?.id;
    const usual = sparks[this.branchOf(tower, level)] ?? sparks[baseOf("towers", id)];
    return lookOf("towers", id)?.tint || (usual ?? plainSpark);
  }
}
