import { expect, test } from "vitest";
import type { Page } from "../chat/OpenChat";
import type { Moves } from "./drafts";
import { waitingIn } from "./waiting";

test("a message that was too slow to be drawn in the chat keeps its place in the queue", () => {
  const queue = [
    { id: 1, text: "first", hold: null },
    { id: 2, text: "second", hold: null },
  ];
  const page = { view: { queue, length: 0 }, range: { to: 0 } };
  const entered = [
    { id: 1, text: "first", direct: false },
    { id: null, text: "third", direct: false },
    { id: null, text: "fourth", direct: false },
  ];
  const shown = waitingIn(page as Page, { entered, taken: [] } as unknown as Moves).queue.map(
    ({ text }) => text,
  );
  expect(shown).toEqual(["first", "second", "third", "fourth"]);
});
