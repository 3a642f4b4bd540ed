// How a setting and its values are written in a sentence: as in the file, or as on the form.

import { formatNumber, formatPercent } from "../format";

export type Naming = { name(key: string[]): string; value(key: string[], value: number): string };

export const inFile: Naming = { name: (key) => key.join("."), value: (_, value) => String(value) };

/** The parts of a catalog that label the form. */
type Labels = {
  settings: {
    memory: { values: Record<string, string>; summaryModel: string };
    models: Record<"forNewChats" | "window" | "output", string>;
    appearance: { textSize: string };
  };
  connect: { form: Record<"address" | "service", string> };
};

const percentages = new Set<string | undefined>([
  "trigger",
  "tail_share",
  "facts_share",
  "earlier_share",
  "summary_share",
  "zoom",
]);

export function onForm({ settings, connect }: Labels, quote: (label: string) => string): Naming {
  const byLastName = new Map<string | undefined, string>(
    Object.entries({
      ...settings.memory.values,
      model: settings.models.forNewChats,
      summary_model: settings.memory.summaryModel,
      zoom: settings.appearance.textSize,
      context_window: settings.models.window,
      max_output_tokens: settings.models.output,
      base_url: connect.form.address,
      preset: connect.form.service,
    }),
  );
  return {
    name(key) {
      const label = byLastName.get(key.at(-1));
      return label ? quote(label) : inFile.name(key);
    },
    value: (key, value) => (percentages.has(key.at(-1)) ? formatPercent(value) : formatNumber(value)),
  };
}
