import { useState } from "react";
import { reportFailure } from "../app/report";
import { Switch } from "../controls/Switch";
import { text } from "../text";
import { SearchServiceForm } from "../web/SearchServiceForm";
import { WebConsentDialog } from "../web/WebConsentDialog";
import { changeSetting, useSettings } from "./useSettings";

export function WebSection() {
  const { web } = useSettings().settings;
  const [asking, setAsking] = useState(false);

  function switchTo(on: boolean) {
    setAsking(false);
    changeSetting(["web", "enabled"], on).catch(reportFailure);
  }

  return (
    <>
      <Switch
        label={text.web.everywhere}
        hint={text.web.everywhereHint}
        checked={web.enabled}
        onChange={(on) => (on && web.search === null ? setAsking(true) : switchTo(on))}
      />
      <SearchServiceForm submitLabel={text.common.save} />
      {asking && <WebConsentDialog onAgreed={() => switchTo(true)} onClose={() => setAsking(false)} />}
    </>
  );
}
