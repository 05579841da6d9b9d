// Every profile token that this browser has been given. Several data folders can be served at one address in turn, and
// a browser can have several profiles in one, so no token is ever discarded.

import { stored, token } from "../base/stored";

/** The key for tokens that no host has recognised yet. */
const unknownHost = "";
/** They have to fit in one request. */
const maxOffered = 80;

/** By host id, the last used first. */
const tokensByHost = stored<Record<string, string[] | undefined>>("tokens", {});

/** A token that came by a link, or from a release that kept only one. */
function storeCurrentToken(): void {
  const byHost = tokensByHost.peek();
  const current = token.peek();
  if (current !== "" && !Object.values(byHost).flat().includes(current))
    tokensByHost.value = { ...byHost, [unknownHost]: [current, ...(byHost[unknownHost] ?? [])] };
}

/** The tokens that may belong to this host, the preferred one first. */
export function tokensFor(host: string): string[] {
  storeCurrentToken();
  const all = [...(tokensByHost.peek()[host] ?? []), ...(tokensByHost.peek()[unknownHost] ?? [])];
  const preferred = all.filter((one) => one === token.peek());
  return [...new Set([...preferred, ...all])].slice(0, maxOffered);
}

/** Stores the tokens that a host has recognised or made, and selects the first. */
export function keepTokens(host: string, tokens: [string, ...string[]]): void {
  const byHost = tokensByHost.peek();
  tokensByHost.value = {
    ...byHost,
    [host]: [...new Set([...tokens, ...(byHost[host] ?? [])])],
    [unknownHost]: (byHost[unknownHost] ?? []).filter((one) => !tokens.includes(one)),
  };
  token.value = tokens[0];
}

export function preferToken(next: string): void {
  storeCurrentToken();
  token.value = next;
}
