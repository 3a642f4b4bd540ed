import { Tabs } from "@base-ui/react/tabs";
import {
  Blocks,
  Brain,
  Database,
  Globe,
  Laptop,
  MessageSquareText,
  Palette,
  Plug,
  Sparkles,
  UserRound,
} from "lucide-react";
import { useState } from "react";
import type { SettingsPage, SettingsSection } from "../app/dialogs";
import { lazyModule } from "../app/lazyModule";
import { LocalModels } from "../connect/LocalModels";
import { Dialog } from "../controls/Dialog";
import { text } from "../text";
import { AboutMeSection } from "./AboutMeSection";
import { AppearanceSection } from "./AppearanceSection";
import { DataSection } from "./DataSection";
import { InstructionsSection } from "./InstructionsSection";
import { MemorySection } from "./MemorySection";
import { ModelsSection } from "./ModelsSection";
import { ProvidersSection } from "./ProvidersSection";
import { mayLeaveFields } from "./SavedFields";
import { SettingsProblem } from "./SettingsProblem";
import { useSettings } from "./useSettings";
import { WebSection } from "./WebSection";
import "./SettingsDialog.css";

const useConnectors = lazyModule(() => import("../connectors/ConnectorsSection"));

function ConnectorsSection() {
  const loaded = useConnectors();
  return loaded && <loaded.ConnectorsSection />;
}

const SECTIONS = [
  { name: "models", Icon: Sparkles, Section: ModelsSection },
  { name: "providers", Icon: Plug, Section: ProvidersSection },
  { name: "local", Icon: Laptop, Section: LocalModels },
  { name: "connectors", Icon: Blocks, Section: ConnectorsSection },
  { name: "instructions", Icon: MessageSquareText, Section: InstructionsSection },
  { name: "aboutMe", Icon: UserRound, Section: AboutMeSection },
  { name: "memory", Icon: Brain, Section: MemorySection },
  { name: "web", Icon: Globe, Section: WebSection },
  { name: "appearance", Icon: Palette, Section: AppearanceSection },
  { name: "data", Icon: Database, Section: DataSection },
] as const;

export function SettingsDialog({ section, keyOf, onClose }: SettingsPage & { onClose(): void }) {
  const { providers } = useSettings();
  const [shown, setShown] = useState<SettingsPage>({
    section: section ?? (providers.length ? "models" : "providers"),
    keyOf,
  });
  const close = () => mayLeaveFields({ closing: true }) && onClose();
  const turnTo = (section: SettingsSection) => mayLeaveFields({ closing: false }) && setShown({ section });
  return (
    <Dialog title={text.native.commands.settings} size="large" className="settings" onClose={close}>
      <Tabs.Root
        orientation="vertical"
        value={shown.section}
        onValueChange={turnTo}
        className="settings-tabs"
      >
        <Tabs.List activateOnFocus>
          {SECTIONS.map(({ name, Icon }) => (
            <Tabs.Tab
              key={name}
              value={name}
              data-autofocus={(name === shown.section && !shown.keyOf) || undefined}
            >
              <Icon />
              {text.settings.sections[name]}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {SECTIONS.map(({ name, Section }) => (
          <Tabs.Panel key={name} value={name}>
            <SettingsProblem />
            <Section keyOf={shown.keyOf} />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </Dialog>
  );
}
