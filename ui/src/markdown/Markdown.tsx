import { memo, useRef } from "react";
import { type ReadWhole, WholeText } from "./CodeBlock";
import { draw } from "./draw";
import { grow, NO_TEXT, openBlock } from "./growingText";
import { parse } from "./parse";
import "./Markdown.css";

const Blocks = memo(function Blocks({ source, growing = false }: { source: string; growing?: boolean }) {
  return draw(parse(source), growing);
});

/** `readWhole` is for a `source` that is only the start of its text. */
export function Markdown({ source, readWhole }: { source: string; readWhole?: ReadWhole }) {
  return (
    <div className="markdown">
      <WholeText value={readWhole}>
        <Blocks source={source} />
      </WholeText>
    </div>
  );
}

/** For a text that is still arriving. */
export function GrowingMarkdown({ source }: { source: string }) {
  const cache = useRef(NO_TEXT);
  cache.current = grow(cache.current, source);
  const { settled } = cache.current;
  const blocks = [...settled, openBlock(cache.current)];
  return (
    <div className="markdown">
      {blocks.map((block, index) => (
        <Blocks key={index} source={block} growing={index === settled.length} />
      ))}
    </div>
  );
}
