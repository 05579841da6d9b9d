import { expect } from "@playwright/test";

/** A profile, which calls the routes without a page. */
export class Caller {
  constructor(
    readonly url: string,
    readonly token = "",
  ) {}

  static async arrive(url: string): Promise<Caller> {
    return new Caller(url, (await new Caller(url).ask("POST", "profiles", {})).token);
  }

  call(method: string, path: string, body?: object): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}` };
    return fetch(new URL(`api/${path}`, this.url), { method, headers, body: body && JSON.stringify(body) });
  }

  /** For a call that must succeed. */
  async ask(method: string, path: string, body?: object) {
    const response = await this.call(method, path, body);
    const answer = await response.json();
    expect(response.ok, `${method} ${path}: ${answer.message}`).toBe(true);
    return answer;
  }

  /** For one that must not. Returns the error's key. */
  async refusal(method: string, path: string, body?: object): Promise<string | undefined> {
    return (await (await this.call(method, path, body)).json()).error;
  }
}
