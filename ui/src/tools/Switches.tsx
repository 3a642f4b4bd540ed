import { Blocks, Globe, Settings } from "lucide-react";
import { useState } from "react";
import { call } from "../api/client";
import type { SessionId, SessionView, Switches } from "../api/types";
import { showDialog } from "../app/dialogs";
import { reportFailure } from "../app/report";
import { IconButton } from "../controls/Button";
import { Menu, MenuGroup, MenuItem, MenuSeparator, MenuSwitch } from "../controls/Menu";
import { Switch } from "../controls/Switch";
import { useSettings } from "../settings/useSettings";
import { text } from "../text";
import { WebConsentDialog } from "../web/WebConsentDialog";
import "./tools.css";

/** With no connector, it is the web. */
function switchTools(session: SessionId, connector: string | null, on: boolean): void {
  call("switch_tools", { session, connector, on }).catch(reportFailure);
}

/** Until the person has agreed to a search service, switching on asks for that first. */
function useWebSwitch(session: SessionId) {
  const hasAgreed = useSettings().settings.web.search !== null;
  const [asking, setAsking] = useState(false);
  function switchWeb(on: boolean) {
    if (on && !hasAgreed) setAsking(true);
    else switchTools(session, null, on);
  }
  function agreed() {
    setAsking(false);
    switchTools(session, null, true);
  }
  const consent = asking && <WebConsentDialog onAgreed={agreed} onClose={() => setAsking(false)} />;
  return { switchWeb, consent };
}

/** By the message box. */
export function ChatSwitches({ view }: { view: SessionView }) {
  const { web, connectors } = view.switches;
  const { switchWeb, consent } = useWebSwitch(view.summary.id);
  const words = text.chat.tools.switches;
  const whenOn = view.model?.own_tools === false ? words.webIsOnForEach : words.webIsOn;
  return (
    <>
      <IconButton
        label={words.web}
        title={web ? whenOn : words.webIsOff}
        className="tool-switch"
        role="switch"
        aria-checked={web}
        data-on={web}
        onClick={() => switchWeb(!web)}
      >
        <Globe />
      </IconButton>
      {Object.keys(connectors).length > 0 && <ConnectorsMenu view={view} />}
      {consent}
    </>
  );
}

function ConnectorsMenu({ view: { summary, switches, model } }: { view: SessionView }) {
  const connectors = Object.entries(switches.connectors);
  const count = connectors.filter(([, on]) => on).length;
  const words = text.chat.tools.switches;
  const trigger = (
    <IconButton
      label={count > 0 ? words.connectorsOn(count) : words.connectors}
      className="tool-switch"
      data-on={count > 0 && model?.tools}
    >
      <Blocks />
    </IconButton>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuGroup label={model && !model.tools ? words.noTools(model.label) : words.inThisChat}>
        {connectors.map(([name, on]) => (
          <MenuSwitch key={name} checked={on === true} onChange={(on) => switchTools(summary.id, name, on)}>
            {name}
          </MenuSwitch>
        ))}
      </MenuGroup>
      <MenuSeparator />
      <MenuItem icon={<Settings />} onClick={() => showDialog({ name: "settings", section: "connectors" })}>
        {words.settings}
      </MenuItem>
    </Menu>
  );
}

/** On a project's page. */
export function ProjectSwitches({ project, switches }: { project: SessionId; switches: Switches }) {
  const { switchWeb, consent } = useWebSwitch(project);
  const words = text.chat.tools.switches;
  return (
    <>
      <Switch label={words.web} hint={words.projectWebHint} checked={switches.web} onChange={switchWeb} />
      {Object.entries(switches.connectors).map(([name, on]) => (
        <Switch
          key={name}
          label={words.projectConnector(name)}
          hint={words.projectConnectorHint}
          checked={on === true}
          onChange={(on) => switchTools(project, name, on)}
        />
      ))}
      {consent}
    </>
  );
}
