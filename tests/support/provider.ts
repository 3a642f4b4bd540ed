// A client of tests/strict-provider, whose README describes these shapes.

import { built, firstLine, start } from "./programs";

export type Recorded = {
  protocol: string;
  purpose: "turn" | "summary" | "notes" | "title" | "count" | "listing";
  model: string | null;
  key: string | null;
  body: unknown;
  prompt: { system: string; messages: { role: string; text: string }[] };
  verdict: string;
  progress: "streaming" | "held" | "finished" | "broken" | "abandoned";
};

export type Provider = Awaited<ReturnType<typeof startProvider>>;

/** Each scripted answer waits for the next of `delays` before its first word, and so do the usual ones. */
export async function startProvider(config: object = {}, delays: number[] = []) {
  const address = await firstLine(start(built("strict-provider"), [JSON.stringify(config)]));
  async function control(path: string, body: unknown = {}, method = "POST") {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${address}/control/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
  }
  let scripted = 0;
  function script(...replies: object[]) {
    const delayed = replies.map((reply) => ({ delay_ms: delays[scripted++ % delays.length], ...reply }));
    return control("script", delayed);
  }
  async function delayUsualAnswers() {
    if (delays.length === 0) return;
    await script(...["turn", "summary", "notes", "title"].map((purpose) => ({ purpose, always: true })));
  }
  await delayUsualAnswers();
  return {
    address,
    configure: (change: object) => control("config", change),
    script,
    clearScript: () => control("script", {}, "DELETE").then(delayUsualAnswers),
    release: () => control("release"),
    /** What it has received, oldest first. */
    async requests(purpose?: Recorded["purpose"]): Promise<Recorded[]> {
      const journal: Recorded[] = await (await fetch(`${address}/control/journal`)).json();
      return journal.filter((request) => !purpose || request.purpose === purpose);
    },
  };
}

/** The default model is `test/strict`. Titles are left as typed, and nothing is offered, unless `more` says so. */
export function settingsFor(provider: Provider, more = ""): string {
  const appearance = more.includes("[appearance]") ? "" : "[appearance]\nimprove_titles = false";
  const meaning = more.includes("[meaning]") ? "" : "[meaning]\noffer = false";
  const recall = more.includes("[recall]") ? "" : "[recall]\noffer = false";
  return `model = "test/strict"
${more}

[providers.test]
kind = "openai-chat"
base_url = "${provider.address}/v1"

${appearance}
${meaning}
${recall}
`;
}
