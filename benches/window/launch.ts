import { join } from "node:path";
import { built, silenced, start, stop } from "../../tests/support/programs";
import type { Desktop } from "../../tests/window/desktop";
import { family, hasEnded } from "./processes";
import { until, watchScreen } from "./screen";

export type Running = { pid: number; launchMs: number };
/** Launches a program, waits for it to show, measures it and ends it. */
export type Launch = <Sample>(measure: (running: Running) => Sample | Promise<Sample>) => Promise<Sample>;

export function launchers(desktop: Desktop) {
  const screen = watchScreen(desktop.framebuffer);
  // The app draws so where there is no graphics card, and the empty window must too.
  const withoutOpenGl = { WEBKIT_DISABLE_DMABUF_RENDERER: "1", GDK_GL: "disable" };
  const env = { ...desktop.env, ...withoutOpenGl, THROUGHLINE_DISCOVER: "" };
  function launcher(program: string, title: string, shown: () => boolean, args: string[] = []): Launch {
    return async (measure) => {
      await until(screen.isBare);
      const started = performance.now();
      const child = silenced(start(built(program), args, env));
      const { pid } = child;
      if (!pid) throw new Error(`${program} did not start`);
      await until(shown);
      const launchMs = performance.now() - started;
      await desktop.focus(`^${title}$`);
      const sample = await measure({ pid, launchMs });
      const members = family(pid);
      await stop(child);
      await until(() => members.every(hasEnded));
      return sample;
    };
  }
  return {
    empty: launcher(join("examples", "empty-window"), "Empty", screen.showsEmptyPage),
    app: (dataDir: string, shown: "showsChatList" | "showsMessages") =>
      launcher("throughline", "Throughline", screen[shown], ["--data-dir", dataDir]),
  };
}
