import { Minus, Plus } from "lucide-react";
import { runCommand } from "../app/commands";
import { reportFailure } from "../app/report";
import { IconButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { text } from "../text";
import { formatPercent } from "../text/format";
import { LanguageField } from "./LanguageField";
import { SwitchSetting } from "./SavedFields";
import { changeSetting, useSettings } from "./useSettings";

const words = text.settings.appearance;

export function AppearanceSection() {
  const { theme, zoom, improve_titles } = useSettings().settings.appearance;
  const zoomButton = (command: "zoom-in" | "zoom-out") =>
    ({
      label: text.native.commands[command],
      variant: "secondary",
      size: "small",
      onClick: () => runCommand(command),
    }) as const;
  return (
    <>
      <LanguageField />
      <div className="settings-line">
        <span>{words.theme}</span>
        <Choices
          compact
          label={words.theme}
          options={(["system", "light", "dark"] as const).map((value) => ({
            value,
            label: words.themes[value],
          }))}
          value={theme}
          onChange={(value) => changeSetting(["appearance", "theme"], value).catch(reportFailure)}
        />
      </div>
      <div className="settings-line">
        <span>{words.textSize}</span>
        <div className="cluster">
          <IconButton {...zoomButton("zoom-out")}>
            <Minus />
          </IconButton>
          <output aria-label={words.textSize}>{formatPercent(zoom)}</output>
          <IconButton {...zoomButton("zoom-in")}>
            <Plus />
          </IconButton>
        </div>
      </div>
      <SwitchSetting
        path={["appearance", "improve_titles"]}
        label={words.titles}
        hint={words.titlesHint}
        value={improve_titles}
      />
    </>
  );
}
