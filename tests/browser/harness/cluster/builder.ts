// Builds in a world of Cybrion. An edit is acknowledged once the host has made it, and has then said that all is saved.
// No place is built on twice, so a block that has been lost stays lost, and every later reading finds that out.

import { Client } from "./client";
import { until } from "./run";
import type { TabListener } from "./tab";
import { type Chunk, fill, type Place, readUpdate, standAt } from "./voxel-wire";

interface Edit {
  place: Place;
  block: number;
}

const columns = 4;
const sky = 192;
const longestRestMs = 3000;

/** They go round four chunks, of which a save may have any. */
function placeOf(number: number): Place {
  const [column, cell] = [number % columns, Math.floor(number / columns)];
  return [32 * (column & 1) + (cell & 31), sky + (cell >> 10), 32 * (column >> 1) + ((cell >> 5) & 31)];
}

/** What one socket has sent and been told. */
class Session {
  readonly sent: Edit[] = [];
  readonly made: Edit[] = [];
  columnsRead = 0;
  builtAt = 0;

  get isSaved(): boolean {
    return this.sent.length + this.made.length === 0;
  }
}

export class Builder extends Client {
  private token = "";
  private world = "";
  edits = 0;
  /** How many of them the host has made, saved or not. */
  editsMade = 0;
  idleUntil = 0;
  private readonly saved = new Set<Edit>();
  private readonly sessions: Session[] = [];

  async setUp(): Promise<void> {
    this.token = await this.run.newProfile();
    const world = { game: "voxel", kind: "world", name: this.name, land: "flat" };
    this.world = (await this.run.insist(this.token, "POST", "documents/new", world)).id;
    this.occupy(this.token, this.roomParams(), (number) => this.listenerFor(number));
    this.repeat(200, () => this.tabs.forEach((_, number) => void this.build(number)));
  }

  isSettled(): boolean {
    return this.sessions.every(({ isSaved }) => isSaved);
  }

  async verify(): Promise<void> {
    const { code } = await this.run.insist(this.token, "POST", "rooms", this.roomParams());
    const tab = this.openTab(0, this.token, code, this.listenerFor(0));
    await until(`${this.name} has read its world`, () => this.sessions[0].columnsRead === columns);
    tab.close();
  }

  private roomParams(): object {
    return { game: "voxel", document: this.world, start: true };
  }

  /** It rests after a few edits, since the host says that all is saved only when it has caught up. */
  private build(number: number): void {
    const session = this.sessions[number];
    const isResting = Date.now() < (session.isSaved ? this.idleUntil : session.builtAt + longestRestMs);
    if (!this.isWorking || session.columnsRead < columns || isResting) return;
    session.builtAt = Date.now();
    for (let left = this.random.between(1, 8); left > 0; --left) {
      const edit = { place: placeOf(this.edits++), block: this.random.between(1, 3) };
      session.sent.push(edit);
      this.tabs[number].sendToGame(fill(edit.place, edit.block));
    }
  }

  private listenerFor(number: number): TabListener {
    const onLost = (): void => {
      this.sessions[number] = new Session();
    };
    onLost();
    return { onLost, onGameMessage: (message) => this.receive(number, message) };
  }

  private receive(number: number, message: Buffer): void {
    const session = this.sessions[number];
    const update = readUpdate(message);
    if (update.kind === "info") this.tabs[number].sendToGame(standAt([0, sky, 0]));
    if (update.kind === "load_error") this.complain("its world cannot be opened");
    if (update.kind === "columns") {
      const own = update.loaded.filter((column) => column.every((along) => along === 0 || along === 1));
      for (const column of own) this.check(column, update.chunks);
      session.columnsRead += own.length;
    }
    if (update.kind === "changes") {
      const answered = session.sent.splice(0, update.editsDone);
      const made = update.refusal === 0 ? answered : [];
      if (update.refusal !== 0) this.run.note(`${this.name} had an edit refused: ${update.refusal}`);
      session.made.push(...made);
      this.editsMade += made.length;
    }
    if (update.kind === "status" && update.isSaved) {
      this.acknowledge("blocks", session.made.length);
      for (const edit of session.made.splice(0)) this.saved.add(edit);
    }
  }

  private check([x, z]: [number, number], chunks: Chunk[]): void {
    const lost = [...this.saved].filter(({ place, block }) => {
      if (place[0] >> 5 !== x || place[2] >> 5 !== z) return false;
      const chunk = chunks.find(({ at }) => at.every((along, axis) => along === place[axis] >> 5));
      return chunk?.blockAt(place) !== block;
    });
    if (lost.length > 0) this.complain(`${lost.length} saved blocks are gone, the first at ${lost[0].place}`);
  }
}
