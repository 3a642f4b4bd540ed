import { call } from "../api/client";
import type { ConnectorView, Permission } from "../api/types";
import { reportFailure } from "../app/report";
import { Problem } from "../controls/Problem";
import { Row, Rows } from "../controls/Rows";
import { text } from "../text";
import { word } from "../text/failures/wording";

const words = text.connectors;
const PERMISSIONS: Permission[] = ["ask", "allow", "deny"];

export function ConnectorTools({ view: { name: connector, tools, unfit_tools } }: { view: ConnectorView }) {
  function permit(tool: string, permission: Permission) {
    call("set_tool_permission", { connector, tool, permission }).catch(reportFailure);
  }
  // A connector may list one name many times.
  const unfit = new Map(unfit_tools.map(({ name, cause }) => [name, cause]));
  return (
    <div className="stack connector-tools">
      <h3>{words.tools}</h3>
      {tools?.length ? (
        <Rows label={words.tools}>
          {tools.map(({ name, title, description, permission }) => (
            <Row key={name} title={title ?? name} detail={description}>
              <select
                className="input"
                aria-label={words.permissionOf(title ?? name)}
                value={permission}
                onChange={(event) => permit(name, event.target.value as Permission)}
              >
                {PERMISSIONS.map((choice) => (
                  <option key={choice} value={choice}>
                    {words.permissions[choice]}
                  </option>
                ))}
              </select>
            </Row>
          ))}
        </Rows>
      ) : (
        <p className="muted">{tools ? words.noTools : words.notListed}</p>
      )}
      {[...unfit].map(([name, cause]) => (
        <Problem
          key={name}
          tone="warning"
          failure={{ message: words.unfit(name), detail: word(text.failures.unfitTools, cause) }}
        />
      ))}
    </div>
  );
}
