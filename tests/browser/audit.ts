import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { TARGET } from "../support/programs";

declare global {
  interface Window {
    axe?: typeof axe;
  }
}

/** All that a theme can change. */
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

async function seriousFindings(page: Page, only?: string[]): Promise<string[]> {
  if (!(await page.evaluate(() => Boolean(window.axe)))) await page.evaluate(axe.source);
  const results = await page.evaluate(
    (runOnly) => window.axe?.run({ resultTypes: ["violations"], preload: false, runOnly }),
    only,
  );
  if (!results) throw new Error("axe did not load");
  return results.violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
}

async function photograph(page: Page, name: string) {
  const size = page.viewportSize();
  const path = (width: string) => join(TARGET, "screenshots", `${name}-${width}.png`);
  await page.screenshot({ path: path("wide") });
  await page.setViewportSize({ width: 720, height: 600 });
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.screenshot({ path: path("narrow") });
  if (size) await page.setViewportSize(size);
}

/**
 * Expects no serious or critical axe finding on the screen as it stands, in either theme.
 * With `SCREENSHOTS=1` it also saves the screen, wide and narrow, under `target/screenshots`.
 */
export async function audit(page: Page, screen: string): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    // Text that is still fading in has too little contrast.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const findings = await seriousFindings(page, colorScheme === "dark" ? COLOUR_RULES : undefined);
    expect.soft(findings, `${screen}, ${colorScheme}`).toEqual([]);
    if (process.env.SCREENSHOTS) await photograph(page, `${screen}-${colorScheme}`);
  }
}
