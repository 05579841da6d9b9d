// Every token that this browser has been given. Several data folders can take turns at one address, and a browser
// can have had several profiles in one, so no token is ever thrown away.

import { stored, token } from "../base/stored";

/** For tokens that no host has yet recognised. */
const unfiled = "";
/** They have to fit in one request. */
const mostOffered = 80;

/** By host id, the last used first. */
const keyring = stored<Record<string, string[] | undefined>>("tokens", {});

/** A token that came by a link, or from a release that kept only one. */
function fileCurrentToken(): void {
  const ring = keyring.peek();
  const current = token.peek();
  if (current !== "" && !Object.values(ring).flat().includes(current))
    keyring.value = { ...ring, [unfiled]: [current, ...(ring[unfiled] ?? [])] };
}

/** Those that may be this host's, the one to prefer first. */
export function tokensFor(host: string): string[] {
  fileCurrentToken();
  const all = [...(keyring.peek()[host] ?? []), ...(keyring.peek()[unfiled] ?? [])];
  const preferred = all.filter((one) => one === token.peek());
  return [...new Set([...preferred, ...all])].slice(0, mostOffered);
}

/** Files the tokens that a host has recognised or made, and uses the first. */
export function keepTokens(host: string, tokens: [string, ...string[]]): void {
  const ring = keyring.peek();
  keyring.value = {
    ...ring,
    [host]: [...new Set([...tokens, ...(ring[host] ?? [])])],
    [unfiled]: (ring[unfiled] ?? []).filter((one) => !tokens.includes(one)),
  };
  token.value = tokens[0];
}

export function preferToken(next: string): void {
  fileCurrentToken();
  token.value = next;
}
