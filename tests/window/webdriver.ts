// As much of the W3C WebDriver protocol as the tests use.

import { expect } from "vitest";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
type Reference = { [ELEMENT]: string };

export const ENTER = "\uE007";

/** Runs in the page: the last visible match, which is the topmost where dialogs are open. */
function lastVisible(selector: string, wanted: string): Element | null {
  const matches = [...document.querySelectorAll(selector)].filter(
    (element) =>
      (element.closest("select") ?? element).getClientRects().length > 0 &&
      !element.matches(":disabled") &&
      (element.getAttribute("aria-label") ?? element.textContent).includes(wanted),
  );
  return matches.at(-1) ?? null;
}

export class WebDriver {
  private constructor(private readonly url: string) {}

  static async launch(driver: string, binary: string, args: string[]): Promise<WebDriver> {
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary, args } } };
    const { sessionId } = await new WebDriver(driver).send<{ sessionId: string }>("/session", {
      capabilities,
    });
    return new WebDriver(`${driver}/session/${sessionId}`);
  }

  async send<Value>(path: string, body?: object, method = body ? "POST" : "GET"): Promise<Value> {
    const response = await fetch(this.url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /** Runs a function in the page, and waits for its promise. It sees only its arguments. */
  evaluate<Args extends unknown[], Value>(run: (...args: Args) => Value, ...args: Args) {
    return this.send<Awaited<Value>>("/execute/sync", { script: `return (${run})(...arguments)`, args });
  }

  /** Waits for an enabled element whose label or text holds `wanted`, and gives its path. */
  async find(selector: string, wanted = "", timeout = 60_000): Promise<string> {
    let found: unknown;
    async function look(driver: WebDriver) {
      found = await driver.evaluate(lastVisible, selector, wanted);
      return found;
    }
    await expect.poll(() => look(this), { timeout, message: `${selector} with "${wanted}"` }).toBeTruthy();
    return `/element/${(found as Reference)[ELEMENT]}`;
  }

  async click(wanted: string, selector = "button, [role^=menuitem], [role=option], summary"): Promise<void> {
    await this.send(`${await this.find(selector, wanted)}/click`, {});
  }

  /** By keyboard, for a small button: WebKit's own click can land just outside it. */
  async press(wanted: string, selector = "button"): Promise<void> {
    await this.send(`${await this.find(selector, wanted)}/value`, { text: ENTER });
  }

  async type(selector: string, text: string): Promise<void> {
    await this.send(`${await this.find(selector)}/value`, { text });
  }

  text(selector = "body"): Promise<string> {
    const read = (selector: string) =>
      [...document.querySelectorAll(selector)].map((element) => element.textContent).join("\n");
    return this.evaluate(read, selector);
  }

  async end(): Promise<void> {
    await this.send("", undefined, "DELETE");
  }
}
