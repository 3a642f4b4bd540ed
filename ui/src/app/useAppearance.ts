import { useLayoutEffect } from "react";
import { labelMenus, setWindowTheme, setZoom } from "../api/tauri";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";
import { ENGLISH, locale } from "../text/locale";
import { useCommand } from "./commands";
import { reportFailure } from "./report";

const SMALLEST = 0.7;
const LARGEST = 2;
const ZOOMS = [SMALLEST, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, LARGEST];

/** As the window starts. Setting any, even to what it is, restyles the window and delays its first frame. */
const applied = { theme: "system", zoom: 1, language: ENGLISH };

/** Applies the theme, the text size and the menus' language, and serves the commands that change the size. */
export function useAppearance(): void {
  const { theme, zoom } = useSettings().settings.appearance;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    if (theme === applied.theme) return;
    applied.theme = theme;
    setWindowTheme(theme === "system" ? null : theme).catch(reportFailure);
  }, [theme]);
  useLayoutEffect(() => {
    if (zoom === applied.zoom) return;
    applied.zoom = zoom;
    setZoom(Math.min(LARGEST, Math.max(SMALLEST, zoom))).catch(reportFailure);
  }, [zoom]);
  const { language } = locale;
  useLayoutEffect(() => {
    if (language === applied.language) return;
    applied.language = language;
    labelMenus(text.native, text.rightToLeft).catch(reportFailure);
  }, [language]);

  const save = (value: number | null) => changeSetting(["appearance", "zoom"], value).catch(reportFailure);
  useCommand("zoom-in", () => save(ZOOMS.find((step) => step > zoom) ?? LARGEST));
  useCommand("zoom-out", () => save(ZOOMS.findLast((step) => step < zoom) ?? SMALLEST));
  useCommand("zoom-reset", () => save(null));
}
