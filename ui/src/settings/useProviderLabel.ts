import type { ProviderView } from "../api/types";
import { text } from "../text";
import { useSettings } from "./useSettings";

/** Names a provider. Two of one service are told apart by address, or failing that by their own names. */
export function useProviderLabel(): (provider: ProviderView) => string {
  const { providers, settings } = useSettings();
  const hostOf = ({ name }: ProviderView) =>
    settings.providers[name]?.base_url?.match(/\/\/(?:[^/]*@)?([^/?#]+)/)?.[1];
  return (provider) => {
    const alike = providers.filter(({ name, label }) => label === provider.label && name !== provider.name);
    const label = text.connect.providerName(provider);
    if (alike.length === 0) return label;
    const host = hostOf(provider);
    const hostTells = host && alike.every((other) => hostOf(other) !== host);
    return text.settings.providers.oneOfSeveral(label, hostTells ? host : provider.name);
  };
}
