import type { Action } from "../api/types";
import { text } from "../text";
import { codeOf, INVISIBLE } from "./wording";
import "./tools.css";

/** Further in there is no room to indent, so the rest is shown as JSON. */
const DEEPEST = 5;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** All that a call hands over, with nothing cut and nothing invisible. `written` is its arguments in JSON. */
export function Given({ action, written }: { action: Action; written: string }) {
  const words = text.chat.tools.given;
  if (action.type === "read_page") return <Address url={action.url} />;
  const given = action.type === "search_web" ? { [words.query]: action.query } : parsed(written);
  if (isEmpty(given)) return <p className="muted">{words.nothing}</p>;
  return (
    <div className="given">
      <Value value={given} depth={0} />
    </div>
  );
}

/** Numbers keep their digits, which JavaScript would round. What is not JSON stays text. */
function parsed(written: string): unknown {
  try {
    JSON.parse(written);
    return JSON.parse(written.replace(STRING_OR_NUMBER, (it) => (it.startsWith('"') ? it : `"${it}"`)));
  } catch {
    return written;
  }
}

function isEmpty(value: unknown): boolean {
  return value === null || value === "" || (typeof value === "object" && Object.keys(value).length === 0);
}

function Value({ value, depth }: { value: unknown; depth: number }) {
  const words = text.chat.tools.given;
  if (isEmpty(value)) return <i>{words.empty}</i>;
  if (typeof value === "boolean") return <i>{value ? words.yes : words.no}</i>;
  if (typeof value === "string") return <Exactly words={value} />;
  if (depth >= DEEPEST) return <Exactly words={JSON.stringify(value)} />;
  if (Array.isArray(value)) {
    return (
      <ol>
        {value.map((item, index) => (
          <li key={index}>
            <Value value={item} depth={depth + 1} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <dl>
      {Object.entries(value as object).map(([name, inner]) => (
        <div key={name}>
          <dt>
            <Exactly words={name} />
          </dt>
          <dd>
            <Value value={inner} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Address({ url }: { url: string }) {
  const words = text.chat.tools.given;
  const plain = decoded(url);
  return (
    <div className="given">
      <dl>
        <div>
          <dt>{words.address}</dt>
          <dd>
            <Exactly words={url} />
          </dd>
        </div>
        {plain !== url && (
          <div>
            <dt>{words.decoded}</dt>
            <dd>
              <Exactly words={plain} />
            </dd>
          </div>
        )}
      </dl>
    </div>
  );
}

/** Words from the chat are hard to spot once they are escaped. */
function decoded(url: string): string {
  return url.replace(/(%[\da-f]{2})+/gi, (run) => {
    const bytes = Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16));
    return new TextDecoder().decode(bytes);
  });
}

function Exactly({ words }: { words: string }) {
  return (
    <bdi>
      {words.split(INVISIBLE).map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          <mark key={index} dir="ltr" title={text.chat.tools.given.invisible}>
            {codeOf(piece)}
          </mark>
        ),
      )}
    </bdi>
  );
}
