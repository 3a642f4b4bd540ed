import { Dialog } from "../controls/Dialog";
import { text } from "../text";
import { type Command, keysOf, shortcutKeys } from "./commands";

const words = text.app.shortcuts;

type Line = [label: string, keys: string[]];

function lines(...commands: Command[]): Line[] {
  return commands.map((command) => [text.native.commands[command], shortcutKeys(command)]);
}

function groups(): [heading: string, lines: Line[]][] {
  const { enter, shift, remove } = text.keys.names;
  return [
    [words.chats, lines("new-chat", "search", "next-chat", "previous-chat", "import", "export")],
    [
      words.thisChat,
      lines(
        "find-in-chat",
        "compact",
        "toggle-memory",
        "jump-to-start",
        "jump-to-end",
        "jump-to-date",
        "print",
      ),
    ],
    [
      words.writing,
      [[words.send, [enter]], [words.newLine, [shift, enter]], ...lines("focus-composer", "attach", "stop")],
    ],
    [words.window, lines("toggle-sidebar", "zoom-in", "zoom-out", "zoom-reset", "settings", "shortcuts")],
    [
      words.inTheList,
      [
        [words.move, ["↑", "↓"]],
        [words.fold, ["←", "→"]],
        [text.sessions.select.one, keysOf("CmdOrCtrl+Enter")],
        [text.sessions.select.range, [shift, "↑", "↓"]],
        [text.sessions.select.all, keysOf("CmdOrCtrl+A")],
        [text.sessions.rename, ["F2"]],
        [text.common.delete, [remove]],
      ],
    ],
  ];
}

export function ShortcutsDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={text.native.commands.shortcuts} size="medium" className="shortcuts" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus */}
      <div className="shortcuts-groups" tabIndex={0}>
        {groups().map(([heading, group]) => (
          <section key={heading}>
            <h3>{heading}</h3>
            <dl>
              {group.map(([label, keys]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd dir="ltr">
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
