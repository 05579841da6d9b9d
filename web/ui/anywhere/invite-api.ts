// The owner's routes for opening the host. See docs/protocol.md.

import { call, type HostInfo, hostInfo } from "../../api/api";
import type { HostError } from "../../text/errors";

export type Way = "cloudflared" | "tailscale" | "command" | "router";

export interface AnywhereStatus {
  state:
    | "off"
    | "starting"
    | "needs_approval"
    | "checking"
    | "working"
    | "unchecked"
    | "restarting"
    | "failed";
  way: Way | null;
  url: string | null;
  problem: HostError | null;
  output: string[];
  available: Way[];
  open_to_all: boolean;
}

export interface InviteStatus extends HostInfo {
  network: { url: string | null; can_close: boolean };
  anywhere: AnywhereStatus;
}

async function ask(method: string, path: string, content?: object): Promise<InviteStatus> {
  const status = await call<InviteStatus>(method, path, content);
  hostInfo.value = status;
  return status;
}

export const inviteApi = {
  status: (): Promise<InviteStatus> => ask("GET", "invite"),
  open: (way: Way | "network"): Promise<InviteStatus> => ask("POST", "invite", { way }),
  close: (reach: "network" | "anywhere"): Promise<InviteStatus> => ask("DELETE", `invite/${reach}`),
  openToAll: (on: boolean): Promise<InviteStatus> => ask("PATCH", "invite", { open_to_all: on }),
};

export interface PanelProps {
  status: InviteStatus;
  /** Which page of this host the link leads to. */
  fragment: string;
  /** Shows the outcome of a request. */
  change(request: Promise<InviteStatus>): void;
}
