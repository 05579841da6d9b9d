import { Caller } from "./harness/api";
import { Guest } from "./harness/guest";
import { arrive, button, heading } from "./harness/shell";
import { expect, test } from "./harness/test";

test("the owner removes a player, closes a room, gives a world away and deletes a profile", async ({
  startHost,
  newVisitor,
}) => {
  const host = await startHost();
  const [ann, bob] = [await Caller.arrive(host.url), await Caller.arrive(host.url)];
  await ann.ask("PATCH", "profile", { name: "<b>Ann</b>" });
  await bob.ask("PATCH", "profile", { name: "Bob" });
  await ann.ask("POST", "documents/new", { game: "voxel", kind: "world", name: "Keep" });
  const leader = await Guest.makeRoom(host.url, { game: "royale" }, ann);
  const guest = await Guest.join(leader.link);

  const page = await newVisitor();
  await page.goto(`${host.url}#/owner`);
  await expect(heading(page, /is for the host’s owner/)).toBeVisible();
  await page.goto("about:blank");
  await page.goto(host.ownerLink);
  await page.getByRole("link", { name: "Your host" }).click();

  const room = page.getByRole("listitem", { name: "Survival2D, room 1" });
  await expect(room).toContainText("<b>Ann</b>");
  await button(room, /^Remove/)
    .last()
    .click();
  await button(page.getByRole("dialog"), "Remove").click();
  await expect.poll(() => guest.dismissal).toBe("removed");
  await button(room, "Close the room").click();
  await button(page.getByRole("dialog"), "Close the room").click();
  await expect.poll(() => leader.dismissal).toBe("closed");

  await button(page, /^<b>Ann/).click();
  await button(page, "Give Keep to somebody else").click();
  await button(page.getByRole("dialog").last(), /^Bob/).click();
  await button(page, "Give it").click();
  await expect(page.getByText("This profile has no documents.")).toBeVisible();
  expect((await bob.ask("GET", "documents")).documents.map(({ name }) => name)).toEqual(["Keep"]);
  await button(page, "Delete the profile").click();
  await button(page, "Delete").click();
  await expect.poll(() => ann.refusal("GET", "profile")).toBe("unknown_profile");
});

test("a player carries their profile to another browser", async ({ startHost, newVisitor }) => {
  const host = await startHost();
  const [laptop, phone] = [await newVisitor(), await newVisitor()];
  await arrive(laptop, host.url, "Ann");
  await arrive(phone, host.url, "Somebody else");
  await button(laptop, /^Change your name/).click();
  await button(laptop, "Use this profile in another browser").click();
  await phone.goto(await laptop.getByRole("dialog").last().getByRole("textbox").inputValue());
  await expect(heading(phone, /Play as .*Ann.* here/)).toBeVisible();
  expect(phone.url()).not.toContain("profile=");
  await button(phone, "Use this profile").click();
  await expect(button(phone, "Change your name: Ann")).toBeVisible();
});
