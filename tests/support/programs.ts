import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished, type TestContext, vi } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const SUFFIX = process.platform === "win32" ? ".exe" : "";

/** A program of this workspace, as `cargo build --workspace` leaves it. */
export function built(name: string): string {
  const path = join(TARGET, process.env.THROUGHLINE_TEST_PROFILE ?? "debug", name + SUFFIX);
  if (!existsSync(path)) throw new Error(`${path} is missing: run cargo build --workspace`);
  return path;
}

export function onPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, name + SUFFIX)).find((path) => existsSync(path));
}

/** Skips the test, visibly, where something that it needs is missing. In CI that is a failure. */
export function required(context: TestContext, what: string, found: string | undefined): string {
  if (found) return found;
  if (process.env.CI) throw new Error(`${what} is missing`);
  console.warn(`SKIPPED: ${what} is missing`);
  return context.skip(`${what} is missing`);
}

/** Removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "throughline-"));
  // A program that is still closing may add a file meanwhile.
  onTestFinished(() => vi.waitFor(() => rmSync(folder, { recursive: true, force: true }), 10_000));
  return folder;
}

/** Ends when the test does, if not before. */
export function start(program: string, args: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  onTestFinished(() => stop(child));
  return child;
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

/** Keeps a talkative program from blocking on a full pipe. */
export function silenced(child: ChildProcess): ChildProcess {
  child.stdout?.resume();
  child.stderr?.resume();
  return child;
}

/** The line with which a server says where it listens. */
export async function firstLine(child: ChildProcess): Promise<string> {
  let complaints = "";
  child.stderr?.on("data", (chunk) => {
    complaints += chunk;
  });
  if (child.stdout) for await (const line of createInterface(child.stdout)) return line;
  throw new Error(`${child.spawnfile} did not start: ${complaints}`);
}

/** For a server that cannot pick a port and say which. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export function answers(url: string): Promise<boolean> {
  return fetch(url).then(
    (response) => response.ok,
    () => false,
  );
}
