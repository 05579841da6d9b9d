// The routes by which a visitor gets an earlier profile back. See docs/protocol.md.

import { call } from "../../api/api";

/** It has a token if this browser's profile was not merged into the earlier one. */
export interface Recovered {
  token?: string;
}

export interface ClaimAnswer extends Recovered {
  state: "waiting" | "declined" | "approved";
}

export interface Regular {
  name: string;
  avatar: number;
}

export const recovery = {
  code: async (): Promise<string> => (await call<{ code: string }>("POST", "profile/recovery-code")).code,
  useCode: (code: string, merge: boolean): Promise<Recovered> =>
    call("POST", "profile/recover", { code, merge }),
  /** Asks the owner, or goes on asking. `from` is the id of the profile that began to. */
  claim: (name: string, from: number, merge: boolean): Promise<ClaimAnswer> =>
    call("PUT", "profile/claim", { name, from, merge }),
  /** Those who have played with the room's maker, and are not in it now. */
  regulars: async (room: string): Promise<Regular[]> =>
    (await call<{ regulars: Regular[] }>("GET", `rooms/${encodeURIComponent(room)}/regulars`)).regulars,
  withdraw: (): Promise<unknown> => call("DELETE", "profile/claim"),
};
