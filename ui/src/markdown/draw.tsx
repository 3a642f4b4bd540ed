import type { Token } from "markdown-it";
import { createElement, Fragment, type ReactNode } from "react";
import { text } from "../text";
import { CodeBlock } from "./CodeBlock";
import { Formula } from "./Formula";
import { Link, RemoteImage } from "./links";
import { SourceMark } from "./sourceMarks";

/** The parser stops blocks at this depth but not emphasis, each level of which deepens React's recursion. */
const DEEPEST = 100;

/** Tokens become React elements, never an HTML string, so no text can turn into markup. */
export function draw(tokens: Token[], growing: boolean): ReactNode[] {
  const parents: { token: Token; siblings: ReactNode[] }[] = [];
  let nodes: ReactNode[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      parents.push({ token, siblings: nodes });
      nodes = [];
      continue;
    }
    const parent = token.nesting === -1 ? parents.pop() : undefined;
    if (!parent) {
      nodes.push(leaf(token, nodes.length, growing));
      continue;
    }
    const { siblings } = parent;
    if (parents.length < DEEPEST) siblings.push(container(parent.token, siblings.length, nodes));
    else siblings.push(nodes.filter((node) => typeof node === "string").join(""));
    nodes = siblings;
  }
  return nodes;
}

function leaf(token: Token, key: number, growing: boolean): ReactNode {
  switch (token.type) {
    case "inline":
      return <Fragment key={key}>{draw(token.children ?? [], growing)}</Fragment>;
    case "code_inline":
      return <code key={key}>{token.content}</code>;
    case "fence":
    case "code_block": {
      const language = token.info.trim().split(/\s/, 1).join("").toLowerCase();
      return <CodeBlock key={key} token={token} language={language} growing={growing} />;
    }
    case "math":
    case "math_display":
      return (
        <Formula
          key={key}
          source={token.content}
          written={token.markup}
          display={token.type === "math_display"}
        />
      );
    case "image": {
      const address = String(token.attrGet("src"));
      return <RemoteImage key={`${key} ${address}`} address={address} description={token.content} />;
    }
    case "source_mark":
      return <SourceMark key={key} mark={token.content} />;
    case "softbreak":
    case "hardbreak":
      return <br key={key} />;
    case "hr":
      return <hr key={key} />;
    default:
      return token.content;
  }
}

function container(token: Token, key: number, children: ReactNode[]): ReactNode {
  if (token.hidden) return <Fragment key={key}>{children}</Fragment>;
  const dir = token.attrGet("dir")?.toString();
  switch (token.type) {
    case "link_open":
      return (
        <Link key={key} address={String(token.attrGet("href"))}>
          {children}
        </Link>
      );
    case "heading_open": {
      // The chat's title is the page's only h1.
      const tag = `h${Math.min(6, token.markup.startsWith("#") ? token.markup.length + 1 : 2)}`;
      return createElement(tag, { key, dir }, children);
    }
    case "table_open":
      return (
        <figure
          key={key}
          className="table-frame"
          dir={dir}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, also by keyboard
          tabIndex={0}
          aria-label={text.chat.markdown.table}
        >
          <table>{children}</table>
        </figure>
      );
    default: {
      const align = token.attrGet("style")?.toString().replace("text-align:", "");
      return createElement(
        token.tag,
        {
          key,
          dir,
          className: token.attrGet("class"),
          start: token.attrGet("start"),
          "data-align": align,
          "data-task": token.attrGet("task"),
        },
        children,
      );
    }
  }
}
