import { useState } from "react";
import { toast } from "sonner";
import { call } from "../api/client";
import type { Connected, ProviderView } from "../api/types";
import { reportFailure } from "../app/report";
import { ChangeConnection } from "../connect/ConnectForm";
import { ChosenWay, Step, type Way, WaysToConnect } from "../connect/WaysToConnect";
import { Button } from "../controls/Button";
import { ConfirmDialog } from "../controls/Dialog";
import { Row, Rows } from "../controls/Rows";
import { text } from "../text";
import { useSettings } from "./useSettings";

const words = text.settings.providers;
const { providerName } = text.connect;

export function ProvidersSection() {
  const { settings, providers } = useSettings();
  const [step, setStep] = useState<Way | ProviderView | null>(null);
  const [removing, setRemoving] = useState<ProviderView>();
  const back = () => setStep(null);

  function connected({ models }: Connected) {
    toast(text.connect.form.connected(models.length));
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
      <Step title={words.changeNamed(providerName(step))} onBack={back}>
        <ChangeConnection name={step.name} settings={changing} onConnected={connected} />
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
              <Row key={provider.name} title={providerName(provider)} detail={saved?.base_url ?? undefined}>
                {!builtIn && (
                  <Button
                    size="small"
                    aria-label={words.changeNamed(providerName(provider))}
                    onClick={() => setStep(provider)}
                  >
                    {words.change}
                  </Button>
                )}
                <Button
                  size="small"
                  aria-label={words.removeNamed(providerName(provider))}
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
      <WaysToConnect onChoose={setStep} onConnected={connected} />
      {removing && (
        <ConfirmDialog
          danger
          title={words.removeQuestion(providerName(removing))}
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
