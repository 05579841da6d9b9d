// The routes by which a visitor gets an earlier profile back. See docs/protocol.md.

import { call } from "../api";

export type ClaimState = "waiting" | "declined" | "approved";

export const recovery = {
  code: async (): Promise<string> => (await call<{ code: string }>("POST", "profile/recovery-code")).code,
  useCode: (code: string): Promise<unknown> => call("POST", "profile/recover", { code }),
  /** Asks the owner, or goes on asking. `from` is the id of the profile that began to. */
  claim: async (name: string, from: number): Promise<ClaimState> =>
    (await call<{ state: ClaimState }>("PUT", "profile/claim", { name, from })).state,
  withdraw: (): Promise<unknown> => call("DELETE", "profile/claim"),
};
