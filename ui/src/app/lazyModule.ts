import { useEffect, useState } from "react";
import { firstPaint } from "./firstPaint";

/** A hook that gives a heavy module once it has loaded, and at once from then on. `load` gets it ahead. */
export function lazyModule<Module>(importModule: () => Promise<Module>) {
  let loaded: Module | null = null;
  async function load() {
    loaded = await importModule();
    return loaded;
  }
  function useModule() {
    const [module, setModule] = useState(loaded);
    useEffect(() => {
      if (!module) void firstPaint().then(load).then(setModule);
    }, [module]);
    return module;
  }
  return Object.assign(useModule, { load });
}
