import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { type ExportedChat, writeExport } from "../support/exports";
import { answers, built, freePort, scratchFolder, silenced, start, stop } from "../support/programs";
import { type Desktop, startDesktop } from "./desktop";
import { ENTER, WebDriver } from "./webdriver";

export type WindowOptions = {
  /** The whole of `settings.toml`. Without it this is a first launch. */
  settings?: string;
  /** Imported before the window opens. The newest is the one that opens. */
  chats?: ExportedChat[];
  env?: NodeJS.ProcessEnv;
  desktop?: Desktop;
  dataDir?: string;
};

export type RealWindow = Awaited<ReturnType<typeof openWindow>>;

/** The real program in a real window, for the length of this test. */
export async function openWindow(options: WindowOptions = {}) {
  const desktop = options.desktop ?? (await startDesktop());
  const dataDir = options.dataDir ?? scratchFolder();
  async function cli(...args: string[]) {
    const all = ["--data-dir", dataDir, "--json", ...args];
    const { stdout } = await promisify(execFile)(built("throughline-cli"), all, { maxBuffer: Infinity });
    return JSON.parse(stdout);
  }
  if (options.settings) writeFileSync(join(dataDir, "settings.toml"), options.settings);
  if (options.chats) await cli("import", writeExport(options.chats));

  async function launch(env: NodeJS.ProcessEnv = {}) {
    const port = await freePort();
    const automation = { TAURI_WEBVIEW_AUTOMATION: "true", THROUGHLINE_DISCOVER: "" };
    const server = start("WebKitWebDriver", [`--port=${port}`], {
      ...desktop.env,
      ...automation,
      ...options.env,
      ...env,
    });
    silenced(server);
    await expect.poll(() => answers(`http://127.0.0.1:${port}/status`)).toBe(true);
    const driver = await WebDriver.launch(`http://127.0.0.1:${port}`, built("throughline"), [
      "--data-dir",
      dataDir,
    ]);
    onTestFinished(async ({ task }) => {
      if (server.killed) return;
      if (task.result?.state === "fail") await desktop.screenshot(`failed ${task.name.replace(/\W+/g, " ")}`);
      await driver.end();
    });
    await driver.find("main");
    await desktop.focus("^Throughline$");
    return { driver, server };
  }
  let running = await launch();

  return {
    desktop,
    dataDir,
    /** Runs `throughline-cli --json` on the same data folder. */
    cli,
    /** Another one after each restart. */
    get driver() {
      return running.driver;
    },
    say: (message: string) => running.driver.type(".chat-pane textarea", message + ENTER),
    /** Quits as a person would, and opens the app again. */
    async restart(env?: NodeJS.ProcessEnv) {
      await desktop.focus("^Throughline$");
      await desktop.run("xdotool", "key", "ctrl+q");
      await expect.poll(() => desktop.windows("^Throughline$")).toEqual([]);
      await stop(running.server);
      running = await launch(env);
    },
  };
}
