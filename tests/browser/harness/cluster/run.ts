// What the clients of one test share: the way to the host, a journal, and the count of what was acknowledged.

import { setTimeout as sleep } from "node:timers/promises";

/** Only a hang takes this long. */
export const patienceMs = 90_000;
const requestMs = 5000;

export async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const start = Date.now(); !(await holds()); await sleep(100)) {
    if (Date.now() - start > patienceMs) throw new Error(`gave up waiting until ${what}`);
  }
}

export class Run {
  readonly journal: string[] = [];
  /** Each broken promise of the host's. */
  readonly problems: string[] = [];
  readonly counts: Record<string, number> = {};
  /** Set when the test has ended, however it did. */
  isOver = false;

  private constructor(
    readonly url: string,
    readonly build: string,
  ) {}

  static async begin(url: string): Promise<Run> {
    return new Run(url, /name="parlor-build" content="(\w+)"/.exec(await (await fetch(url)).text())[1]);
  }

  note(text: string): void {
    this.journal.push(`${new Date().toISOString()} ${text}`);
  }

  complain(text: string): void {
    this.note(`PROBLEM ${text}`);
    this.problems.push(this.journal.at(-1));
  }

  count(what: string, more = 1): void {
    this.counts[what] = (this.counts[what] ?? 0) + more;
  }

  /**
   * Returns the answer, which may be one of the `refusals`, or undefined if nobody can tell whether it was done. Any
   * other refusal is a problem.
   */
  async attempt(
    token: string,
    method: string,
    path: string,
    body?: object | string,
    refusals: string[] = [],
  ) {
    const answer = await fetch(`${this.url}api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: typeof body === "object" ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(requestMs),
    }).then(
      async (response) => ({ status: response.status, text: await response.text().catch(() => "") }),
      () => ({ status: 0, text: "" }),
    );
    if (answer.text !== "" && answer.status < 300) return JSON.parse(answer.text);
    const error = /"error": ?"(\w+)"/.exec(answer.text)?.[1];
    if (refusals.includes(error)) return { error };
    const mayRetry =
      answer.text === "" || [502, 504].includes(answer.status) || /^(database|node)_away$/.test(error);
    if (mayRetry) this.note(`${method} ${path}: ${answer.status} ${error ?? ""}`);
    else this.complain(`${method} ${path}: ${answer.status} ${answer.text}`);
    return undefined;
  }

  /** Tries until it is answered. */
  async insist(token: string, method: string, path: string, body?: object | string) {
    for (const start = Date.now(); !this.isOver && Date.now() - start < patienceMs; await sleep(500)) {
      const answer = await this.attempt(token, method, path, body);
      if (answer) return answer;
    }
    throw new Error(`no answer to ${method} ${path}`);
  }

  async newProfile(): Promise<string> {
    return (await this.insist("", "POST", "profiles", {})).token;
  }
}
