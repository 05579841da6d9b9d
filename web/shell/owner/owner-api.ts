// The owner's routes. See docs/protocol.md.

import { call, type StoredDocument } from "../../api/api";

export interface RoomStatus {
  code: string;
  number: number;
  /** The id of its node, if the host has several. */
  node?: number;
  game: string;
  playing: boolean;
  cannot_save: boolean;
  members: {
    id: number;
    profile: number;
    name: string;
    connected: boolean;
    leads: boolean;
    address: string;
  }[];
  ticks: number;
  tick_mean_ms: number;
  tick_late_p99_ms: number;
}

export interface NodeStatus {
  id: number;
  address: string;
  draining: boolean;
  responsive: boolean;
  rooms: number;
  players: number;
  load: number;
}

export interface HostStatus {
  nodes?: NodeStatus[];
  rooms: RoomStatus[];
  connections: number;
  profiles: number;
  disk_used_bytes: number;
  disk_limit_bytes: number;
  disk_free_bytes: number;
  disk_available_bytes: number;
  owner_profile: number | null;
}

export interface Account {
  id: number;
  name: string;
  documents: number;
  bytes: number;
}

/** A visitor who says that they have played here before. `candidates` have the name that they gave. */
export interface Claim {
  id: number;
  name: string;
  earlier_name: string;
  candidates: Account[];
}

export const ownerApi = {
  status: (): Promise<HostStatus> => call("GET", "owner/status"),
  quit: (): Promise<unknown> => call("POST", "owner/quit"),
  closeRoom: (code: string): Promise<unknown> => call("DELETE", `owner/rooms/${code}`),
  removeMember: (code: string, id: number): Promise<unknown> =>
    call("DELETE", `owner/rooms/${code}/members/${id}`),
  accounts: async (): Promise<Account[]> =>
    (await call<{ profiles: Account[] }>("GET", "owner/profiles")).profiles,
  /** Null makes a new one. */
  setOwnProfile: (profile: number | null): Promise<unknown> => call("PUT", "owner/profile", { profile }),
  claims: async (): Promise<Claim[]> => (await call<{ claims: Claim[] }>("GET", "owner/claims")).claims,
  approve: (claim: number, profile: number): Promise<unknown> =>
    call("POST", `owner/claims/${claim}`, { profile }),
  decline: (claim: number): Promise<unknown> => call("DELETE", `owner/claims/${claim}`),
  deleteAccount: (id: number): Promise<unknown> => call("DELETE", `owner/profiles/${id}`),
  documentsOf: async (id: number): Promise<StoredDocument[]> =>
    (await call<{ documents: StoredDocument[] }>("GET", `owner/profiles/${id}/documents`)).documents,
  reassign: (document: string, profile: number): Promise<unknown> =>
    call("PATCH", `owner/documents/${document}`, { profile }),
};
