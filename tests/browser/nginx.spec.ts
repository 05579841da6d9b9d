// The configuration in docs/hosting.md, with only its ports and the folder of its certificate changed.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { freePort } from "./harness/free-port";
import { arrive, button, followLink, heading, makeRoom, say } from "./harness/shell";
import { expect, test } from "./harness/test";

test("friends play behind nginx, with TLS, under a sub-path @full", async ({
  startHost,
  newVisitor,
  writeFile,
}) => {
  const folder = test.info().outputPath();
  const port = await freePort();
  const url = `https://localhost:${port}/parlor/`;
  const host = await startHost({ flags: ["--public-url", url, "--trusted-proxy", "127.0.0.1"] });
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });

  const site = /```nginx\n(.*?)```/s
    .exec(readFileSync("docs/hosting.md", "utf8"))[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":7420", `:${host.port}`)
    .replaceAll("/etc/ssl/parlor/", "");
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path spool;`);
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${spools.join(" ")} ${site} }`;
  const flags = ["-p", folder, "-e", "errors.log", "-c", writeFile("nginx.conf", config)];
  const nginx = spawn("build/nginx/usr/sbin/nginx", flags);

  try {
    const [ann, bob] = [
      await newVisitor({ ignoreHTTPSErrors: true }),
      await newVisitor({ ignoreHTTPSErrors: true }),
    ];
    const strays: string[] = [];
    ann.on(
      "request",
      (one) => /^http/.test(one.url()) && !one.url().startsWith(url) && strays.push(one.url()),
    );
    await expect(() => ann.goto(url.slice(0, -1))).toPass();
    strays.length = 0;
    await arrive(ann, url, "Ann");
    await followLink(bob, await makeRoom(ann));
    await expect(heading(bob, "Lobby")).toBeVisible();
    await say(bob, "Through the proxy");
    await expect(ann.getByText("Through the proxy")).toBeVisible();
    await bob.close();
    await button(ann, /^Start/).click();
    await expect(ann.locator("canvas").first()).toBeVisible();

    const { token } = await (await ann.request.post(`${url}api/profiles`, { data: {} })).json();
    const upload = await ann.request.post(`${url}api/documents?kind=replay`, {
      headers: { Authorization: `Bearer ${token}` },
      data: Buffer.alloc(5_000_000),
    });
    expect((await upload.json()).error, "it is Parlor that judges a large file").toBe("bad_file");
    expect(strays).toEqual([]);
  } finally {
    nginx.kill();
  }
});
