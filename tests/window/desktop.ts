// A screen, a session bus and a home folder of the test's own.

import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { expect } from "vitest";
import { firstLine, scratchFolder, silenced, start, TARGET } from "../support/programs";

/** With no service folders, so that the bus starts no portal or keychain that a test did not ask for. */
const BUS = `<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>`;

export type Desktop = Awaited<ReturnType<typeof startDesktop>>;

export async function startDesktop() {
  const home = scratchFolder();
  writeFileSync(join(home, "bus.conf"), BUS);
  const [display, bus] = await Promise.all([
    firstLine(
      start("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-fbdir", home]),
    ),
    firstLine(start("dbus-daemon", ["--config-file", join(home, "bus.conf"), "--print-address"])),
  ]);
  const env = {
    DISPLAY: `:${display}`,
    GDK_BACKEND: "x11",
    DBUS_SESSION_BUS_ADDRESS: bus,
    HOME: home,
    XDG_CACHE_HOME: join(home, "cache"),
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "data"),
    XDG_RUNTIME_DIR: home,
    NO_AT_BRIDGE: "1",
  };
  async function run(program: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(program, args, { env: { ...process.env, ...env } })).stdout.trim();
  }
  const windows = (title: string) =>
    run("xdotool", "search", "--onlyvisible", "--name", title).then(
      (ids) => ids.split("\n"),
      (): string[] => [],
    );
  /** There is no window manager to hand out the focus. */
  async function focus(title: string): Promise<string> {
    await expect.poll(() => windows(title), { message: `a window named ${title}` }).not.toEqual([]);
    const [id = ""] = await windows(title);
    await run("xdotool", "windowfocus", "--sync", id);
    return id;
  }
  return {
    env,
    /** The screen's pixels, as an XWD file that Xvfb keeps current. */
    framebuffer: join(home, "Xvfb_screen0"),
    run,
    windows,
    focus,
    /** Pastes a path into the system's file dialog. Typing it would race with the dialog's completion. */
    async pickFile(title: string, path: string) {
      silenced(start("xclip", ["-quiet", "-selection", "clipboard"], env)).stdin?.end(path);
      await expect.poll(() => run("xclip", "-out", "-selection", "clipboard")).toBe(path);
      await focus(title);
      // GTK drops keys until the dialog is ready, and Enter until it has looked the path up.
      let tries = 0;
      async function confirm() {
        const open = await windows(title);
        // A key too many would reach the app.
        if (open.length) await run("xdotool", "key", ...(tries++ % 5 ? ["Return"] : ["ctrl+a", "ctrl+v"]));
        return open;
      }
      await expect.poll(confirm, { interval: 500 }).toEqual([]);
    },
    /** A real Secret Service, unlocked. */
    async startKeychain() {
      const daemon = start("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], env);
      silenced(daemon).stdin?.end("a password");
      const list = ["--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"];
      await expect.poll(() => run("dbus-send", "--session", ...list)).toContain("org.freedesktop.secrets");
    },
    /** Saves the whole screen, menus included, under `target/screenshots`. */
    async screenshot(name: string) {
      // Drawing without a graphics card lags the page. Only pictures meant to be looked at wait for it.
      if (process.env.SCREENSHOTS) await setTimeout(4000);
      mkdirSync(join(TARGET, "screenshots"), { recursive: true });
      await run("import", "-window", "root", join(TARGET, "screenshots", `window-${name}.png`));
    },
  };
}
