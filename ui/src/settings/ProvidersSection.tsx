import { useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import type { Connected, ProviderView } from "../api/types";
import { reportFailure } from "../app/report";
import { ChangeConnection } from "../connect/ConnectForm";
import { useStep } from "../connect/useStep";
import { ChosenWay, Step, type Way, WaysToConnect } from "../connect/WaysToConnect";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Row, Rows } from "../controls/Rows";
import { text } from "../text";
import { useProviderLabel } from "./useProviderLabel";
import { useSettings } from "./useSettings";

const words = text.settings.providers;

function sayConnected({ models }: Connected) {
  toast(text.connect.form.connected(models.length));
}

export function ProvidersSection({ keyOf }: { keyOf?: string }) {
  const { settings, providers } = useSettings();
  const labelOf = useProviderLabel();
  const { step, left, enter, back } = useStep<Way | ProviderView>(
    providers.find(({ name }) => name === keyOf),
  );
  const [removing, setRemoving] = useState<ProviderView>();

  function connected(connection: Connected) {
    sayConnected(connection);
    back();
  }

  function remove({ name }: ProviderView) {
    setRemoving(undefined);
    call("disconnect", { provider: name }).catch(reportFailure);
  }

  if (typeof step === "string") return <ChosenWay way={step} onBack={back} onConnected={connected} />;
  const changing = step && settings.providers[step.name];
  if (step && changing) {
    return (
      <Step title={words.changeNamed(labelOf(step))} onBack={back}>
        <ChangeConnection
          name={step.name}
          settings={changing}
          asksForKey={step.name === keyOf}
          onConnected={connected}
        />
      </Step>
    );
  }
  return (
    <>
      {providers.length > 0 && (
        <Rows label={words.connected}>
          {providers.map((provider) => {
            const saved = settings.providers[provider.name];
            const builtIn = saved?.kind === "built-in";
            return (
              <Row key={provider.name} title={labelOf(provider)} detail={saved?.base_url ?? undefined}>
                {!builtIn && (
                  <Button
                    size="small"
                    aria-label={words.changeNamed(labelOf(provider))}
                    autoFocus={typeof left === "object" && left?.name === provider.name}
                    onClick={() => enter(provider)}
                  >
                    {words.change}
                  </Button>
                )}
                <Button
                  size="small"
                  aria-label={words.removeNamed(labelOf(provider))}
                  onClick={() => setRemoving(provider)}
                >
                  {words.remove}
                </Button>
              </Row>
            );
          })}
        </Rows>
      )}
      <h3>{words.add}</h3>
      <WaysToConnect
        focused={typeof left === "string" ? left : null}
        onChoose={enter}
        onConnected={sayConnected}
      />
      {removing && (
        <ConfirmDialog
          danger
          title={words.removeQuestion(labelOf(removing))}
          confirmLabel={words.remove}
          onConfirm={() => remove(removing)}
          onClose={() => setRemoving(undefined)}
        >
          {words.removeWarning}
        </ConfirmDialog>
      )}
    </>
  );
}
