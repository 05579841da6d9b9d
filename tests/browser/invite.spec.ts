// Whatever might open a host to the network is tested on a network of its own.

import { underWine } from "./harness/host";
import { type Lan, makeLan, whyNoLan } from "./harness/lan";
import { button, joinRoom, makeRoom } from "./harness/shell";
import { expect, test } from "./harness/test";

let lan: Lan | undefined;

test.beforeAll(async () => {
  const obstacle = whyNoLan();
  if (process.env.PARLOR_FULL) expect(obstacle).toBeUndefined();
  test.skip(obstacle !== undefined, obstacle);
  lan = await makeLan();
});

test.afterAll(() => Promise.all([lan?.owner.stop(), lan?.friend.stop()]));

test("@wine only the owner's Invite opens the host, and a friend then plays over plain http", async ({
  startHost,
  newVisitor,
}, testInfo) => {
  const host = await startHost({ prefix: lan.owner.prefix });
  const shared = `http://${lan.ownerAddress}:${host.port}/`;
  const ownersBrowser = await lan.owner.openBrowser(testInfo.outputPath("owner.sh"));
  const friend = await newVisitor({}, await lan.friend.openBrowser(testInfo.outputPath("friend.sh")));

  await test.step("somebody else at the same computer cannot open it", async () => {
    const other = await newVisitor({}, ownersBrowser);
    await other.goto(host.url);
    for (const headers of [{}, { "Parlor-Owner-Key": "wrong" }]) {
      const post = async (sent) => (await fetch("api/invite", { method: "POST", headers: sent })).status;
      expect(await other.evaluate(post, headers)).toBe(403);
    }
    await makeRoom(other);
    await button(other, "Invite").click();
    await expect(other.getByText("This link works only on this computer")).toBeVisible();
    await other.close();
    const early = await friend.context().newPage();
    await expect(early.goto(shared)).rejects.toThrow("ERR_CONNECTION_REFUSED");
    await early.close();
  });

  const owner = await newVisitor({}, ownersBrowser);
  await owner.goto(host.ownerLink);
  const link = shared + new URL(await makeRoom(owner)).hash;
  await button(owner, "Invite").click();
  await expect(owner.getByRole("textbox", { name: "Link" })).toHaveValue(link);
  await expect(owner.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await expect(owner.getByText("Windows Firewall")).toHaveCount(underWine ? 1 : 0);
  await button(owner, "Close").click();

  await joinRoom(friend, link, "Bea");
  expect(await friend.evaluate(() => isSecureContext)).toBe(false);
  await expect(owner.getByText("Bea", { exact: true })).toBeVisible();
  await button(owner, "Start").click();
  await expect(friend.getByRole("img", { name: /^Health/ })).toBeVisible();

  await button(owner, "Menu").click();
  await button(owner, "Invite").click();
  await button(owner, "Close to this network").click();
  await button(owner, "Close to this network").last().click();
  await expect(friend.getByText("The link has been taken back")).toBeVisible();
  await expect(friend.reload()).rejects.toThrow(/ERR_(CONNECTION|EMPTY)/);
});
