import { useState } from "react";
import { call } from "../api/client";
import type { Connected, FoundServer } from "../api/types";
import { useReply } from "../api/useReply";
import { useAction } from "../app/useAction";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { Row, Rows } from "../controls/Rows";
import { changeSetting, useSettings } from "../settings/useSettings";
import { text } from "../text";

const words = text.connect.found;

type OnConnected = { onConnected?(connected: Connected): void };

function ServerRow({ server, onConnected }: { server: FoundServer } & OnConnected) {
  const { kind, preset, base_url, models } = server;
  const label = server.label ?? words.unnamed;
  const [chosen, setChosen] = useState<string>();
  const model = chosen ?? models[0];
  const { busy, failure, run } = useAction();

  async function use() {
    const connection = {
      provider: null,
      kind,
      preset,
      base_url,
      key: null,
      key_place: "keychain",
      model: model ?? null,
    } as const;
    const connected = await call("connect", { connection });
    await changeSetting(["model"], `${connected.provider}/${model}`);
    onConnected?.(connected);
  }

  const detail = models.length > 1 ? words.models(models.length) : (model ?? words.noModels);
  return (
    <Row title={label} detail={detail} below={failure && <Problem failure={failure} />}>
      {models.length > 1 && (
        <select
          className="input"
          aria-label={words.model(label)}
          value={model}
          onChange={(event) => setChosen(event.target.value)}
        >
          {models.map((id) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      )}
      {model && (
        <Button variant="primary" onClick={() => run(use)}>
          {busy ? text.connect.form.testing : words.use(label)}
        </Button>
      )}
    </Row>
  );
}

export function FoundServers({ onConnected }: OnConnected) {
  const { reply = [], loading, reload } = useReply("discover_servers", {});
  const known = Object.values(useSettings().settings.providers).map((provider) => provider?.base_url);
  const servers = reply.filter((server) => !known.includes(server.base_url));
  return (
    <div className="found-servers">
      <div className="cluster muted">
        <p role="status">{servers.length ? words.heading : loading ? words.looking : words.none}</p>
        <button type="button" className="text-link" onClick={reload}>
          {words.lookAgain}
        </button>
      </div>
      {servers.length > 0 && (
        <Rows label={words.heading}>
          {servers.map((server) => (
            <ServerRow key={server.base_url} server={server} onConnected={onConnected} />
          ))}
        </Rows>
      )}
    </div>
  );
}
