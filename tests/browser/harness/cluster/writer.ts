// Writes over HTTP: new revisions of one document, and new names for another. Success is the acknowledgement.

import { Client } from "./client";

const formation = (version: number): string =>
  JSON.stringify({
    kind: "formation",
    version: 1,
    name: `${version}`,
    cells: ["a8", "e3", "e13", "f2", "f14", "g1", "g15", "h1", "h15"],
  });

export class Writer extends Client {
  private token = "";
  private revised = { id: "", revision: 0 };
  private renamed = { id: "", name: "" };
  private names = 0;
  /** A rename that got no answer has no revision to stop it, so it may yet be done, even after a later one. */
  private readonly unanswered = new Set<string>();
  private isResting = false;

  async setUp(): Promise<void> {
    this.token = await this.run.newProfile();
    const upload = () =>
      this.run.insist(this.token, "POST", "documents?game=calabash&kind=formation", formation(1));
    this.revised = await upload();
    this.renamed = await upload();
    this.repeat(300, async () => {
      this.isResting = !this.isWorking;
      if (this.isWorking && (await this.check()))
        await (this.random.between(0, 1) ? this.revise() : this.rename());
    });
  }

  isSettled(): boolean {
    return this.isResting;
  }

  async verify(): Promise<void> {
    await this.run.insist(this.token, "GET", "profile");
    if (!(await this.check())) this.complain("its documents cannot be read");
  }

  /** Each revision's content names that revision. */
  private async revise(): Promise<void> {
    const { id, revision } = this.revised;
    const path = `documents/${id}/content?revision=${revision}`;
    const answer = await this.run.attempt(this.token, "PUT", path, formation(revision + 1), ["stale"]);
    if (!answer?.id) return;
    this.revised = answer;
    this.acknowledge("revisions");
  }

  private async rename(): Promise<void> {
    const name = `Name ${++this.names}`;
    const answer = await this.run.attempt(this.token, "PATCH", `documents/${this.renamed.id}`, { name });
    if (!answer) return void this.unanswered.add(name);
    this.renamed = answer;
    this.acknowledge("renames");
  }

  private async check(): Promise<boolean> {
    const read = (path: string) => this.run.attempt(this.token, "GET", `documents/${path}`);
    const revised = await read(this.revised.id);
    const content = revised && (await read(`${this.revised.id}/content`));
    const renamed = content && (await read(this.renamed.id));
    if (!renamed) return false;
    if (revised.revision < this.revised.revision || Number(content.name) < revised.revision)
      this.complain(
        `revision ${this.revised.revision} became ${revised.revision}, with the content of ${content.name}`,
      );
    if (renamed.name !== this.renamed.name && !this.unanswered.delete(renamed.name))
      this.complain(`"${this.renamed.name}" became "${renamed.name}"`);
    [this.revised, this.renamed] = [revised, renamed];
    return true;
  }
}
