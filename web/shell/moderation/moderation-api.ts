// The owner's routes for reports, mutes and bans. See docs/protocol.md.

import { call } from "../../api/api";

/** Whom a sanction is for. The address is empty if it is not known. */
export interface Target {
  profile: number;
  name: string;
  address?: string;
}

export interface Report extends Target {
  id: number;
  /** Null for a flag. */
  reporter_name: string | null;
  game: string;
  reason: "chat" | "name" | "cheating" | "other" | "aim";
  note: string;
  figures: { kind: "turn_speed" | "reaction" | "accuracy"; count: number; out_of: number }[];
  chat: { profile: number; name: string; text: string }[];
  replay: string | null;
  recording: boolean;
  created_at: number;
}

export type SanctionKind = "mute" | "ban";

export interface Sanction {
  id: number;
  kind: SanctionKind;
  profile: number | null;
  name: string | null;
  address: string | null;
  ends_at: number;
}

export const moderationApi = {
  reports: async (): Promise<Report[]> => (await call<{ reports: Report[] }>("GET", "owner/reports")).reports,
  dismiss: (id: number): Promise<unknown> => call("DELETE", `owner/reports/${id}`),
  sanctions: async (): Promise<Sanction[]> =>
    (await call<{ sanctions: Sanction[] }>("GET", "owner/sanctions")).sanctions,
  impose: (sanction: {
    kind: SanctionKind;
    profile: number;
    address?: string;
    seconds: number;
  }): Promise<unknown> => call("POST", "owner/sanctions", sanction),
  lift: (id: number): Promise<unknown> => call("DELETE", `owner/sanctions/${id}`),
};
