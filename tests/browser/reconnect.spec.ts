import { withoutGpu } from "./harness/chromium";
import { arrive, makeRoom, say } from "./harness/shell";
import { TcpProxy } from "./harness/tcp-proxy";
import { expect, test } from "./harness/test";

test.use({ launchOptions: withoutGpu, viewport: { width: 900, height: 640 } });

test("no socket is opened until /healthz answers, since Firefox delays one after each failure", async ({
  startHost,
  newVisitor,
}) => {
  const proxy = await TcpProxy.to((await startHost()).port);
  const page = await newVisitor();
  await arrive(page, proxy.url, "Ada");
  await makeRoom(page);
  let sockets = 0;
  page.on("websocket", () => ++sockets);
  const healthChecks = async (count: number): Promise<void> => {
    for (let made = 0; made < count; ++made) await page.waitForRequest(`${proxy.url}healthz`);
  };

  proxy.cut();
  await healthChecks(2);
  await test.step("a proxy answers for the host that is down", async () => {
    await page.route("**/healthz", (route) => route.fulfill({ status: 502 }));
    await healthChecks(2);
  });
  await expect(page.getByRole("alert")).toHaveText("Connection lost. Reconnecting…");
  expect(sockets).toBe(0);

  proxy.restore();
  await page.unroute("**/healthz");
  await expect(page.getByRole("alert")).toBeHidden();
  await say(page, "back again");
  await expect(page.getByText("back again")).toBeVisible();
  expect(sockets).toBe(1);
});
