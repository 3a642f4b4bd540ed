import { once } from "node:events";
import { join } from "node:path";
import config from "../../tauri.conf.json";
import type { Replies, Request } from "../../ui/src/api/types";
import { built, firstLine, ROOT, start } from "../support/programs";

/** The product's policy, but for the way to the engine. */
const CSP = Object.entries({ ...config.app.security.csp, "connect-src": "'self'" })
  .map((directive) => directive.join(" "))
  .join("; ");

const UI = process.env.THROUGHLINE_TEST_UI ?? join(ROOT, "ui/dist");

export type HostOptions = { dataDir: string; discover: string; env: NodeJS.ProcessEnv };

export async function startHost({ dataDir, discover, env }: HostOptions) {
  const fixed = ["--data-dir", dataDir, "--ui", UI, "--csp", CSP, "--discover", discover];
  // With no session bus there is no keychain, so no test can touch the real one.
  const launch = (port: string) =>
    start(built("test-host"), [...fixed, "--program", built("throughline-cli"), "--port", port], {
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(dataDir, "no-bus")}`,
      HF_ENDPOINT: "http://127.0.0.1:0",
      ...env,
    });
  let child = launch("0");
  const address = await firstLine(child);
  return {
    address,
    /** On the same port, since the page's storage belongs to its origin. */
    async restart(whileStopped?: () => void) {
      child.stdin?.end();
      await once(child, "exit");
      whileStopped?.();
      child = launch(new URL(address).port);
      await firstLine(child);
    },
    async call<Type extends Request["type"]>(
      type: Type,
      fields: Omit<Extract<Request, { type: Type }>, "type">,
    ): Promise<Replies[Type]> {
      const headers = { "content-type": "application/json", connection: "close" };
      const body = JSON.stringify({ type, ...fields });
      const response = await fetch(`${address}/request`, { method: "POST", headers, body });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
  };
}
