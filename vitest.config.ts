import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  test: {
    reporters: ["verbose"],
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: "unit",
          include: ["ui/src/**/*.test.{ts,tsx}"],
          setupFiles: ["tests/support/english.ts"],
        },
      },
      {
        test: {
          name: "browser",
          include: ["tests/browser/**/*.test.ts"],
          testTimeout: 3 * MINUTE,
          hookTimeout: MINUTE,
          expect: { poll: { timeout: 30_000 } },
        },
      },
      {
        test: {
          name: "window",
          include: ["tests/window/**/*.test.ts"],
          // A real model needs the cores to itself.
          fileParallelism: false,
          testTimeout: 15 * MINUTE,
          hookTimeout: 2 * MINUTE,
          expect: { poll: { timeout: MINUTE, interval: 200 } },
        },
      },
    ],
  },
});
