import type { Token } from "markdown-it";
import { createContext, memo, use } from "react";
import { lazyModule } from "../app/lazyModule";
import { text } from "../text";
import { CopyButton } from "./CopyButton";
import { parse } from "./parse";

/** Growing code is coloured in runs of lines, so that a frame colours only the last run again. */
const RUN_OF_LINES = /(?:[^\n]*\n){1,24}|[^\n]+/g;
/** Colouring more than this would be felt as a pause. */
const LONGEST_COLOURED = 40_000;

export const useHighlighter = lazyModule(() => import("./highlight"));

const Coloured = memo(function Coloured({ code, language }: { code: string; language: string }) {
  return useHighlighter()?.highlight(code, language) ?? code;
});

export type ReadWhole = () => string | Promise<string>;

/** Given where only the start of a text is drawn, which may end in the middle of a block. */
export const WholeText = createContext<ReadWhole | undefined>(undefined);

const codeOf = ({ content }: Token) => content.replace(/\n$/, "");

async function wholeCode(shown: Token, readWhole: ReadWhole): Promise<string> {
  const whole = parse(await readWhole()).find(
    ({ type, map }) => type === shown.type && map?.[0] === shown.map?.[0],
  );
  if (!whole) throw new Error(text.chat.message.notCopied);
  return codeOf(whole);
}

export function CodeBlock({
  token,
  language,
  growing,
}: {
  token: Token;
  language: string;
  growing: boolean;
}) {
  const readWhole = use(WholeText);
  const code = codeOf(token);
  const runs = growing ? (code.match(RUN_OF_LINES) ?? []) : [code];
  return (
    <div className="code-block" dir="ltr">
      <div className="code-block-header">
        <span className="truncate">{language || text.chat.markdown.code}</span>
        <CopyButton
          label={text.chat.markdown.copyCode}
          read={() => (readWhole ? wholeCode(token, readWhole) : code)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, also by keyboard */}
      <pre tabIndex={0}>
        {runs.map((run, index) => (
          <code key={index}>
            {language && run.length <= LONGEST_COLOURED ? <Coloured code={run} language={language} /> : run}
          </code>
        ))}
      </pre>
    </div>
  );
}
