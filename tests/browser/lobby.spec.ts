import { withoutGpu } from "./harness/chromium";
import {
  arrive,
  button,
  fillSetting,
  heading,
  joinRoom,
  makeRoom,
  say,
  useMemberTool,
} from "./harness/shell";
import { expect, test } from "./harness/test";

test.use({ viewport: { width: 900, height: 640 }, launchOptions: withoutGpu });

test("the leader's settings reach a guest, who picks a team and can be removed and let back", async ({
  startHost,
  newVisitor,
}) => {
  const [leader, guest] = [await newVisitor(), await newVisitor()];
  await arrive(leader, (await startHost()).url, "Ada");
  await joinRoom(guest, await makeRoom(leader), "Bea");
  await button(guest, "Ready").click();
  await expect(guest.getByText("Waiting for Ada to start")).toBeVisible();

  await leader.getByRole("radio", { name: "Duo" }).click();
  await leader.getByRole("radio", { name: "Hard" }).click();
  await fillSetting(leader, "Players", "12");
  await fillSetting(leader, "Map seed", "42");
  await expect(guest.getByRole("radio", { name: "Duo" })).toBeChecked();
  await expect(guest.getByRole("radio", { name: "Hard" })).toBeChecked();
  await expect(guest.getByRole("textbox", { name: "Map seed" })).toHaveValue("42");
  await expect(guest.getByText("Bots take the other 10 seats.")).toBeVisible();
  await expect(guest.getByRole("radio", { name: "Solo" })).toBeDisabled();

  await fillSetting(leader, "Players", "1000");
  await expect(leader.getByRole("status")).toContainText("That setting was not changed");
  await expect(leader.getByRole("textbox", { name: "Players" })).toHaveValue("12");

  await expect(leader.getByRole("region", { name: "Team 1" })).toContainText("Bea");
  await button(guest, "Join team 2").click();
  await expect(leader.getByRole("region", { name: "Team 2" })).toContainText("Bea");

  await button(guest, "Ada").click();
  await expect(button(guest, "Mute Ada")).toBeVisible();
  await expect(button(guest, "Remove Ada")).toBeHidden();
  await useMemberTool(leader, "Bea", "Remove");
  await expect(heading(guest, "You were removed")).toBeVisible();
  await guest.reload();
  await expect(heading(guest, "You were removed")).toBeVisible();
  await expect(leader.getByRole("region", { name: "Team 2" })).not.toContainText("Bea");
  await expect(leader.getByRole("region", { name: "Removed" })).toContainText("Bea");

  await button(leader, "Let back in").click();
  await expect(leader.getByRole("region", { name: "Removed" })).toBeHidden();
  await button(guest, "Try again").click();
  await expect(heading(guest, "Lobby")).toBeVisible();
});

test("a listed room is on the home page, and its password is asked for", async ({
  startHost,
  newVisitor,
}) => {
  const { url } = await startHost();
  const [leader, guest] = [await newVisitor(), await newVisitor()];
  await arrive(leader, url, "Ada");
  await makeRoom(leader);
  await fillSetting(leader, "Password", "sesame");
  await expect(button(leader, "Remove the password")).toBeVisible();
  expect(await (await fetch(`${url}api/rooms`)).json()).toEqual({ rooms: [] });
  await leader.getByLabel("List this room on the home page").click();

  await arrive(guest, url, "Bea");
  await guest.getByRole("link", { name: "Ada’s room" }).click();
  await guest.getByLabel("Password").fill("barley");
  await button(guest, "Join").click();
  await expect(guest.getByText("That is not the password.")).toBeVisible();
  await guest.getByLabel("Password").fill("sesame");
  await button(guest, "Join").click();
  await expect(heading(guest, "Lobby")).toBeVisible();
  await expect(leader.getByText("Bea", { exact: true })).toBeVisible();
});

test("names and chat are shown as text, and a speaker can be muted", async ({ startHost, newVisitor }) => {
  const [name, markup] = ["<b>Bea</b>", '<img src="x" onerror="alert(1)">'];
  const [leader, guest] = [await newVisitor(), await newVisitor()];
  await arrive(leader, (await startHost()).url, "Ada");
  await joinRoom(guest, await makeRoom(leader), name);
  const log = leader.getByRole("log");

  await say(guest, markup);
  await expect(log).toHaveText(`${name} ${markup}`);
  await expect(leader.locator("main b, [role=log] img")).toHaveCount(0);

  await useMemberTool(leader, name, "Mute");
  await say(guest, "anybody there?");
  await expect(guest.getByRole("log")).toContainText("anybody there?");
  await say(leader, "how quiet");
  await expect(log).toHaveText("Ada how quiet");
  await useMemberTool(leader, name, "Unmute");
  await expect(log).toContainText("anybody there?");
});

test("a second tab takes the seat, and the first says so", async ({ startHost, newVisitor }) => {
  const first = await newVisitor();
  await first.goto((await startHost()).url);
  const link = await makeRoom(first);
  const second = await first.context().newPage();
  await second.goto(link);
  await expect(heading(first, "You are playing somewhere else")).toBeVisible();
  await expect(button(second, "Start")).toBeVisible();
  await expect(second.getByRole("listitem")).toHaveCount(1);

  await button(first, "Try again").click();
  await expect(heading(second, "You are playing somewhere else")).toBeVisible();
  await expect(button(first, "Start")).toBeVisible();
});

test("a link to no room, or to no page, says so", async ({ startHost, newVisitor }) => {
  const { url } = await startHost();
  const page = await newVisitor();
  await page.goto(`${url}#/room/nowhere`);
  await expect(heading(page, "There is no such room")).toBeVisible();
  await page.goto(`${url}#/nothing`);
  await expect(heading(page, "There is no such page")).toBeVisible();
  await page.getByRole("link", { name: "All games" }).click();
  await expect(heading(page, "Pull up a chair")).toBeVisible();
});

test("a room's page says when the host has stopped", async ({ startHost, newVisitor }) => {
  const host = await startHost();
  const page = await newVisitor();
  await page.goto(host.url);
  await makeRoom(page);
  await host.stop();
  await expect(heading(page, "The host has stopped")).toBeVisible();
});
