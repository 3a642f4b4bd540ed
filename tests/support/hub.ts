import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished, type TestContext } from "vitest";
import { required } from "./programs";

export const EMBEDDING_FILES = [
  "config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "model.safetensors",
];

/**
 * A loopback Hugging Face in which every repository holds these files.
 * A `stalling` one sends half of what is asked for, and then goes quiet.
 */
export async function startHub(files: Record<string, Buffer>, { stalling = false } = {}) {
  const tree = Object.entries(files).map(([path, bytes]) => {
    const oid = createHash("sha256").update(bytes).digest("hex");
    return { type: "file", path, size: bytes.length, oid, lfs: { oid } };
  });
  const info = { sha: "0".repeat(40), siblings: tree.map(({ path }) => ({ rfilename: path })) };
  const requests: string[] = [];
  const server = createServer(({ url = "", headers }, response) => {
    requests.push(url);
    if (url.startsWith("/api/")) return response.end(JSON.stringify(url.includes("/tree/") ? tree : info));
    const file = files[url.split("/").at(-1) ?? ""];
    if (!file) return response.writeHead(404).end();
    const rest = file.subarray(Number(headers.range?.match(/\d+/)?.[0] ?? 0));
    response.writeHead(206, { "content-length": rest.length });
    return stalling ? response.write(rest.subarray(0, rest.length / 2)) : response.end(rest);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, stop };
}

/** One that serves the real embedding model. */
export function startEmbeddingHub(context: TestContext) {
  const folder = required(context, "the embedding model", process.env.THROUGHLINE_TEST_EMBEDDING);
  return startHub(
    Object.fromEntries(EMBEDDING_FILES.map((name) => [name, readFileSync(join(folder, name))])),
  );
}
