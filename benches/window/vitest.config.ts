// The benchmarks run under Vitest because the real-window harness does.

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["benches/window/benchmarks.ts"],
    env: { THROUGHLINE_TEST_PROFILE: "release" },
    reporters: [["default", { summary: false }]],
    disableConsoleIntercept: true,
    testTimeout: 1_200_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
