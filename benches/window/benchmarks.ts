// The window's targets, on release builds. docs/benchmarks.md has the methods.

import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { type ExportedChat, writeExport } from "../../tests/support/exports";
import { built, scratchFolder } from "../../tests/support/programs";
import { type Provider, settingsFor, startProvider } from "../../tests/support/provider";
import { openWindow, type RealWindow } from "../../tests/window/app";
import { startDesktop } from "../../tests/window/desktop";
import { chat, longReply } from "./chats";
import { inTurn, median, percentile, printRatio, printRow } from "./figures";
import { type Launch, launchers, type Running } from "./launch";
import { clickToPaint, frameTimes } from "./page";
import { cpuPercent, pssMebibytes } from "./processes";

const LONG = 100_000;
const SHORT = 1_000;
const TOKENS_A_SECOND = 200;
/** Single launches differ by a fifth. */
const LAUNCHES = 41;
const IDLE_SECONDS = 10;
/** More would not fit in one string. */
const CHATS_AN_EXPORT = 5_000;
/** A few of the clock ticks in which Linux counts processor time. */
const NO_CPU_PERCENT = 0.5;

const startModel = () => startProvider({ models: [{ id: "strict", window: 128_000 }] });

function dataFolder(provider: Provider, chats: ExportedChat[]): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, "settings.toml"), settingsFor(provider));
  for (let first = 0; first < chats.length; first += CHATS_AN_EXPORT) {
    const args = ["--data-dir", folder, "import", writeExport(chats.slice(first, first + CHATS_AN_EXPORT))];
    execFileSync(built("throughline-cli"), args, { stdio: ["ignore", "ignore", "inherit"] });
  }
  return folder;
}

async function settle({ pid }: Running): Promise<void> {
  await expect.poll(() => cpuPercent(pid, 1), { message: "the program to come to rest" }).toBeLessThan(10);
}

async function launchTime(app: Launch, empty: Launch) {
  // A first launch fills the system's caches.
  await app(settle);
  await empty(settle);
  const time = ({ launchMs }: Running) => launchMs;
  const [list, frame] = await inTurn(
    LAUNCHES,
    () => app(time),
    () => empty(time),
  );
  printRatio({
    work: "Launch to a list of 20,000 chats with 1,000,000 messages",
    figure: median(list),
    against: "an empty window's first frame",
    baseline: median(frame),
    unit: "ms",
    most: 1.5,
  });
}

async function costAtRest(app: Launch, empty: Launch, dataDir: string) {
  async function memory(running: Running) {
    await settle(running);
    return pssMebibytes(running.pid);
  }
  async function idle(running: Running) {
    await settle(running);
    // The page's engine goes on tidying for some seconds after a launch.
    const tidying = await cpuPercent(running.pid, IDLE_SECONDS);
    return { tidying, cpu: await cpuPercent(running.pid, IDLE_SECONDS) };
  }
  // The day's backup is work, not rest, so an earlier launch makes it.
  const backups = () => readdirSync(dataDir, { recursive: true, encoding: "utf8" }).join("\n");
  await app(() => expect.poll(backups).toMatch(/^backups.*\.db$/m));
  const [used, least] = await inTurn(
    7,
    () => app(memory),
    () => empty(memory),
  );
  printRatio({
    work: "Memory with 100,000 messages open",
    figure: median(used),
    against: "an empty window",
    baseline: median(least),
    unit: "MiB",
    most: 1.5,
  });
  const open = await app(idle);
  const bare = await empty(idle);
  const figures = `${open.tidying.toFixed(1)}% of a core and then ${open.cpu.toFixed(1)}%, an empty window ${bare.cpu.toFixed(1)}%`;
  printRow(`Idle CPU ${figures}, at most ${NO_CPU_PERCENT}% more`, open.cpu - bare.cpu <= NO_CPU_PERCENT);
}

async function clickTime({ driver }: RealWindow) {
  await driver.find(`.row[data-position="${LONG - 1}"]`);
  async function click(title: string, length: number) {
    // What the last click set going would otherwise be charged to this one.
    await sleep(300);
    return driver.evaluate(clickToPaint, title, length - 1);
  }
  const [short, long] = await inTurn(
    11,
    () => click("Short", SHORT),
    () => click("Long", LONG),
  );
  printRatio({
    work: "Click to painted timeline, 100,000 messages",
    figure: median(long),
    against: "1,000 messages",
    baseline: median(short),
    unit: "ms",
    most: 1.5,
  });
}

async function frameTime({ driver, say }: RealWindow, provider: Provider) {
  await driver.send("/timeouts", { script: 120_000 });
  async function stream() {
    // A chunk is a word, which is more than a token, and each pause runs a little over.
    const chunk_delay_ms = 1000 / TOKENS_A_SECOND;
    await provider.script({ text: longReply(), chunk_delay_ms, ignore_output_limit: true });
    await say("Write out the whole plan.");
    return driver.evaluate(frameTimes, "reply");
  }
  async function rest() {
    await sleep(1000);
    return driver.evaluate(frameTimes, 3000);
  }
  const [idle, streaming] = await inTurn(2, rest, stream);
  const turns = (await provider.requests("turn")) as unknown as { usage: { output: number } }[];
  const tokens = turns.reduce((total, { usage }) => total + usage.output, 0);
  const seconds = streaming.flat().reduce((total, gap) => total + gap) / 1000;
  printRatio({
    work: `Frame time, 95th percentile, streaming ${(tokens / seconds).toFixed(0)} tokens a second`,
    figure: percentile(streaming.flat(), 0.95),
    against: "idle",
    baseline: percentile(idle.flat(), 0.95),
    unit: "ms",
    most: 2,
  });
}

test("many chats", async () => {
  const chats = Array.from({ length: 20_000 }, (_, index) => chat(`Plans, part ${index + 1}`, 50, index));
  const dataDir = dataFolder(await startModel(), chats);
  const { app, empty } = launchers(await startDesktop());
  await launchTime(app(dataDir, "showsChatList"), empty);
});

test("a long chat", async () => {
  const provider = await startModel();
  const dataDir = dataFolder(provider, [chat("Long", LONG, 0), chat("Short", SHORT, 1)]);
  const desktop = await startDesktop();
  const { app, empty } = launchers(desktop);
  await costAtRest(app(dataDir, "showsMessages"), empty, dataDir);
  const driven = await openWindow({ desktop, dataDir });
  await clickTime(driven);
  await frameTime(driven, provider);
});
