// The routes by which a visitor gets an earlier profile back. See docs/protocol.md.

import { call } from "../../api/api";

/** It has a token if this browser's profile was not merged into the earlier one. */
export interface Recovered {
  token?: string;
}

export interface ClaimAnswer extends Recovered {
  state: "waiting" | "declined" | "approved";
}

export const recovery = {
  code: async (): Promise<string> => (await call<{ code: string }>("POST", "profile/recovery-code")).code,
  useCode: (code: string, merge: boolean): Promise<Recovered> =>
    call("POST", "profile/recover", { code, merge }),
  /** Asks the owner, or goes on asking. `from` is the id of the profile that began to. */
  claim: (name: string, from: number, merge: boolean): Promise<ClaimAnswer> =>
    call("PUT", "profile/claim", { name, from, merge }),
  withdraw: (): Promise<unknown> => call("DELETE", "profile/claim"),
};
