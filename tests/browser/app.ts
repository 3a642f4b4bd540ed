import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { type ExportedChat, writeExport } from "../support/exports";
import { onPath, scratchFolder, TARGET } from "../support/programs";
import { type Provider, settingsFor, startProvider } from "../support/provider";
import { delaysUpTo } from "./delays";
import { installDesktop } from "./desktop";
import { startHost } from "./host";
import { removeNewerApis } from "./oldWebKit";

const SLOWEST_ANSWER_MS = 1800;
/** Between the page and the engine, each way. */
const SLOWEST_HOP_MS = 300;

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export type AppOptions = {
  /** The strict provider's configuration. */
  provider?: object;
  /** More of `settings.toml`. Null is a first launch, with no settings at all. */
  settings?: string | null;
  /** Imported before the page opens. The newest is the one that opens. */
  chats?: ExportedChat[];
  /** Where first launch looks for servers. */
  discover?(provider: Provider): string;
  env?: NodeJS.ProcessEnv;
  width?: number;
  /** The system's language. */
  locale?: string;
  /** Sets the page's clock, which `page.clock` can then move. */
  time?: Date;
};

export type App = Awaited<ReturnType<typeof openApp>>;

/** The product's UI on the real engine, with a data folder and a provider of its own for this test. */
export async function openApp(options: AppOptions = {}) {
  const provider = await startProvider(options.provider, delaysUpTo(SLOWEST_ANSWER_MS));
  const dataDir = scratchFolder();
  if (options.settings !== null) {
    writeFileSync(join(dataDir, "settings.toml"), settingsFor(provider, options.settings));
  }
  const host = await startHost({
    dataDir,
    discover: options.discover?.(provider) ?? "",
    env: options.env ?? {},
  });
  const imported = options.chats && (await host.call("import", { path: writeExport(options.chats) }));

  browser ??= chromium.launch({
    // The shell takes a third less time than the whole browser.
    executablePath: onPath("chromium-headless-shell") ?? onPath("chromium"),
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const context = await (await browser).newContext({
    viewport: { width: options.width ?? 1280, height: 820 },
    locale: options.locale ?? "en-US",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(30_000);
  await context.addInitScript(removeNewerApis);
  await context.addInitScript(installDesktop, delaysUpTo(SLOWEST_HOP_MS));
  /** Addresses beyond the host that the page asked for. The browser finds no other computer. */
  const outsideRequests: string[] = [];
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== host.address) outsideRequests.push(request.url());
  });
  if (options.time) await context.clock.install({ time: options.time });
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error.stack)));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") {
      await page.screenshot({
        path: join(TARGET, "screenshots", `failed ${task.name.replace(/\W+/g, " ")}.png`),
      });
    }
    await context.close();
    expect(errors, "uncaught errors in the page").toEqual([]);
  });
  async function load() {
    await page.goto(host.address);
    // Not by role: a dialog that opens at launch hides it from that.
    await page.locator("main").waitFor();
  }
  await load();

  return {
    page,
    provider,
    dataDir,
    outsideRequests,
    sessions: imported?.sessions ?? [],
    /** Asks the engine directly. */
    call: host.call,
    async restart(whileStopped?: () => void) {
      await page.goto("about:blank");
      await host.restart(whileStopped);
      await load();
    },
    /** Answers the next file dialog. */
    willPick: (paths: string | string[]) => page.evaluate((paths) => window.desktop.picks.push(paths), paths),
    drop: (...paths: string[]) =>
      page.evaluate((paths) => window.desktop.emit({ type: "files_dropped", paths }), paths),
    chooseMenuItem: (command: string) =>
      page.evaluate((command) => window.desktop.emit({ type: "menu", command }), command),
    openedLinks: () => page.evaluate(() => window.desktop.openedLinks),
  };
}
