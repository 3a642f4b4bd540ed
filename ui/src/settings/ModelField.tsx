import type { ProviderModels } from "../api/types";
import { Field } from "../controls/Field";
import { useProviderLabel } from "./useProviderLabel";

type ModelFieldProps = {
  label: string;
  hint?: string;
  providers: ProviderModels[];
  value: string | null;
  /** Offers no model as a choice, under this name. */
  noneLabel?: string;
  onChange(model: string | null): void;
};

export function ModelField({ label, hint, providers, value, noneLabel, onChange }: ModelFieldProps) {
  const labelOf = useProviderLabel();
  const listed = providers.some(({ models }) => models.some(({ model }) => model === value));
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} value={value ?? ""} onChange={(event) => onChange(event.target.value || null)}>
          {noneLabel && <option value="">{noneLabel}</option>}
          {value && !listed && <option>{value}</option>}
          {providers.map(({ provider, models }) => (
            <optgroup key={provider.name} label={labelOf(provider)}>
              {models.map((choice) => (
                <option key={choice.model} value={choice.model}>
                  {choice.label}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      )}
    </Field>
  );
}
