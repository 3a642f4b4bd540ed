import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

const PAGES = ["tides", "ferries", "harbour", "weather", "lighthouse"];

/**
 * A search service shaped like SearXNG, and the five pages that it always finds. `/slow` and a search
 * for "slow" answer once `release` is called.
 */
export async function startWeb() {
  const asked: string[] = [];
  const held: (() => void)[] = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", address);
    const name = pathname.slice(1);
    asked.push(name);
    if (name === "slow" || searchParams.get("q") === "slow") await new Promise<void>((go) => held.push(go));
    if (name === "search") {
      const results = PAGES.map((it) => ({ title: `All about ${it}`, url: `${address}/${it}`, content: it }));
      response.setHeader("content-type", "application/json").end(JSON.stringify({ results }));
    } else if (name === "slow" || PAGES.includes(name)) {
      const page = `<title>All about ${name}</title><article><p>High water is at seven minutes past noon.</p></article>`;
      response.setHeader("content-type", "text/html").end(page);
    } else {
      response.writeHead(404).end();
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    address,
    site: new URL(address).host,
    /** The paths that were asked for, without their slash. */
    asked,
    release() {
      for (const go of held.splice(0)) go();
    },
  };
}
