// 300 clients on real sockets press Quick play for Survival2D's squads.

import { LeaveT, Phase } from "#generated/shell_generated";
import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import { expect, test } from "./harness/test";

const clients = 300;
const pressingMs = 25_000;
const squads = { game: "royale", options: { mode: "squad" }, quick: true };
const pause = (ms: number): Promise<void> => new Promise((waited) => setTimeout(waited, ms));
const ownMember = ({ state }: Guest) => state.members.find(({ id }) => id === state.you);

async function playTogether(url: string, callers: Caller[]): Promise<Guest[]> {
  if (callers.length === 1) return [await Guest.makeRoom(url, squads, callers[0])];
  const leader = await Guest.makeRoom(url, { game: "royale", party: true }, callers[0]);
  const party = [leader, ...(await Promise.all(callers.slice(1).map((one) => Guest.join(leader.link, one))))];
  const { code } = await callers[0].ask("POST", "rooms", { ...squads, with: leader.link.split("/").at(-1) });
  await expect.poll(() => party.map(({ redirectedTo }) => redirectedTo)).toEqual(party.map(() => code));
  for (const guest of party) guest.request("Leave", new LeaveT());
  return Promise.all(callers.map((one) => Guest.join(`${url}#/room/${code}`, one)));
}

test("of 300 who press quick play in 30 s, all who stay are seated once, and no party is split @full", async ({
  startHost,
}) => {
  const host = await startHost({ flags: ["--public"] });
  const sizes = [1, 2, 1, 4, 1, 3, 1, 1, 6];
  const groups: Caller[][] = [];
  while (groups.flat().length < clients) {
    const size = sizes[groups.length % sizes.length];
    groups.push(await Promise.all(Array.from({ length: size }, () => Caller.arrive(host.url))));
  }

  const left = new Set<Guest>();
  const placed = await Promise.all(
    groups.map(async (callers, number) => {
      await pause((number * pressingMs) / groups.length);
      const guests = await playTogether(host.url, callers);
      const last = guests.at(-1);
      if (number % 5 !== 0 || last.state.phase !== Phase.Lobby) return guests;
      // Some press Leave, and some close the tab.
      if (number % 10 === 0) last.request("Leave", new LeaveT());
      else last.socket.destroy();
      left.add(last);
      return guests;
    }),
  );
  const stayers = placed.flat().filter((guest) => !left.has(guest));
  await expect
    .poll(() => stayers.filter((guest) => guest.gameMessages < 2 || guest.dismissal).length)
    .toBe(0);

  const { rooms } = await Caller.owner(host.ownerLink).ask("GET", "owner/status");
  const seated = rooms.flatMap(({ members }) =>
    members.filter(({ connected }) => connected).map(({ profile }) => profile),
  );
  expect(seated.sort()).toEqual(stayers.map((guest) => Number(ownMember(guest).person)).sort());
  expect([placed.flat().length, left.size > 15]).toEqual([clients, true]);
  for (const party of placed) {
    expect(new Set(party.map(({ link }) => link)).size).toBe(1);
    expect(new Set(party.map((guest) => ownMember(guest).team)).size).toBe(Math.ceil(party.length / 4));
  }
  const crowds = rooms.filter(({ playing }) => playing).map(({ members }) => members.length);
  console.log(`${stayers.length} seated in matches of ${crowds.join(", ")}; ${left.size} left while waiting`);
  for (const guest of stayers) guest.socket.destroy();
});
