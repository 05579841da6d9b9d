import { expect } from "@playwright/test";

/** An HTTP API client with a profile's token. */
export class Caller {
  constructor(
    readonly url: string,
    readonly token = "",
    readonly ownerKey = "",
  ) {}

  static owner(ownerLink: string): Caller {
    return new Caller(new URL("/", ownerLink).href, "", ownerLink.split("=")[1]);
  }

  static async arrive(url: string): Promise<Caller> {
    return new Caller(url, (await new Caller(url).ask("POST", "profiles", {})).token);
  }

  call(method: string, path: string, body?: object): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}`, "Parlor-Owner-Key": this.ownerKey };
    return fetch(new URL(`api/${path}`, this.url), { method, headers, body: body && JSON.stringify(body) });
  }

  /** For a call that must succeed. */
  async ask(method: string, path: string, body?: object) {
    const response = await this.call(method, path, body);
    const answer = await response.json();
    expect(response.ok, `${method} ${path}: ${answer.message}`).toBe(true);
    return answer;
  }

  /** For a call that must fail. Returns the error's code. */
  async refusal(method: string, path: string, body?: object): Promise<string | undefined> {
    return (await (await this.call(method, path, body)).json()).error;
  }
}
