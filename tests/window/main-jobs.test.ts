// A new user's main jobs, in English and the languages of `TOUR=de,ja,ar`. `SCREENSHOTS=1` saves each step.

import { expect, test } from "vitest";
import { loadCatalog } from "../../ui/src/text";
import { ON_PAGE_88, writeLease } from "../support/documents";
import { writeExport } from "../support/exports";
import { startProvider } from "../support/provider";
import { startWeb } from "../support/web";
import { openWindow } from "./app";
import { ENTER } from "./webdriver";

const ENGLISH = {
  title: "Kitchen",
  talk: "We went over the shelves, the tiles and the paint once more, and agreed to wait.",
  summary: "The kitchen is being redone. The tiles are still to be chosen.",
  fact: "The plumber quoted 640 euros for moving the sink.",
  question: "What did the plumber quote?",
  answer: "It was **640 euros**.",
  search: "When is high water?",
};
const SAID: Record<string, typeof ENGLISH> = {
  de: {
    title: "Küche",
    talk: "Wir haben noch einmal über Regale, Fliesen und Farbe gesprochen und wollen abwarten.",
    summary: "Die Küche wird umgebaut. Die Fliesen sind noch nicht gewählt.",
    fact: "Der Klempner verlangt 640 Euro für das Versetzen der Spüle.",
    question: "Was verlangt der Klempner?",
    answer: "Es waren **640 Euro**.",
    search: "Wann ist Hochwasser?",
  },
  ja: {
    title: "台所",
    talk: "棚とタイルとペンキについてもう一度話し、待つことにしました。",
    summary: "台所を改装中です。タイルはまだ決まっていません。",
    fact: "配管工の見積もりは、流しの移動で640ユーロでした。",
    question: "配管工の見積もりはいくらでしたか？",
    answer: "**640ユーロ**でした。",
    search: "満潮は何時ですか？",
  },
  ar: {
    title: "المطبخ",
    talk: "تحدثنا مرة أخرى عن الرفوف والبلاط والطلاء، واتفقنا على الانتظار.",
    summary: "يجري تجديد المطبخ. لم يُختر البلاط بعد.",
    fact: "طلب السباك 640 يورو لنقل الحوض.",
    question: "كم طلب السباك؟",
    answer: "طلب **640 يورو**.",
    search: "متى يكون المد؟",
  },
};

const toured = process.env.TOUR?.split(",") ?? (process.env.THROUGHLINE_TEST_SLOW ? Object.keys(SAID) : []);

test.for(["en", ...toured])("the main jobs are done in %s", async (language) => {
  const [words, provider, web] = await Promise.all([loadCatalog(language), startProvider(), startWeb()]);
  const said = SAID[language] ?? ENGLISH;
  const { driver, desktop, say } = await openWindow({ settings: `appearance.language = "${language}"` });
  const look = (step: string) => desktop.screenshot(`${language}-${step}`);
  const lastPrompt = async () => JSON.stringify((await provider.requests("turn")).at(-1)?.prompt);
  async function replied(text: string) {
    await driver.find(".row[data-last] p", text);
    await driver.find(".composer button", words.chat.composer.compact);
  }
  await provider.script({ purpose: "summary", always: true, text: said.summary });

  await driver.find("h1", words.app.welcome.title);
  await look("1-welcome");
  await driver.click(words.connect.ways.server.title);
  await driver.click(words.connect.form.otherServer, "option");
  await driver.type("form input[inputmode=url]", `${provider.address}/v1${ENTER}`);
  await driver.find(".chat-pane textarea");
  await look("2-connected");

  await desktop.run("xdotool", "key", "ctrl+o");
  await driver.press(words.transfer.import.chooseFile);
  const messages = Array.from({ length: 400 }, (_, index) => `${said.talk} (${index + 1})`).with(
    20,
    said.fact,
  );
  const chats = [
    { title: said.title, messages },
    { title: "2024", messages: [said.talk, said.talk], at: Date.parse("2024-03-14T12:00") },
  ];
  await desktop.pickFile(words.transfer.import.fileDialog, writeExport(chats));
  await driver.find("[role=dialog] [role=status] h3");
  await look("3-imported");
  await driver.press(said.title, "[role=dialog] li button");
  await driver.find(".reduced-warning");
  await look("4-too-long");

  await driver.press(words.chat.composer.compact, ".composer button");
  await expect.poll(() => provider.requests("summary")).not.toEqual([]);
  await provider.script({ purpose: "turn", text: said.answer });
  await say(said.question);
  await replied("640");
  expect(await lastPrompt()).toContain(said.fact);
  expect(await lastPrompt()).toContain(said.summary);
  await driver.press(words.chat.header.memory, "header button");
  await driver.press("", ".row[data-last] .recalled button");
  await driver.find(".recalled-item", "640");
  await look("5-recalled");
  await driver.press(words.chat.memory.close);

  await driver.press("", ".composer-attach");
  await desktop.pickFile(words.native.commands.attach, writeLease());
  await driver.find(".composer button", "lease.pdf");
  await provider.script({ purpose: "turn", text: "✓ 88" });
  await say("tortoise?");
  await driver.find("button", words.chat.fold.readInParts);
  await look("6-long-pdf");
  await driver.press(words.chat.fold.readInParts);
  await replied("✓ 88");
  expect(await lastPrompt()).toContain(ON_PAGE_88);
  await driver.find(".cited-files button:first-of-type", "lease.pdf");
  expect(await driver.text(".cited-files button:first-of-type")).toMatch(/88|٨٨/);
  await look("7-pdf-answer");

  await driver.press(words.projects.create);
  await driver.type("[role=dialog] input", `${said.title} 2${ENTER}`);
  await driver.find("p", words.projects.noChats);
  await look("8-project");
  await driver.press(words.projects.newChat, "main button");

  await driver.press(words.chat.tools.switches.web);
  await driver.click(words.web.consent.otherServices, "summary");
  await driver.click("SearXNG", "option");
  await look("9-web");
  await driver.type("[role=dialog] input[inputmode=url]", web.address + ENTER);
  await driver.find("[role=switch][aria-checked=true]");
  const tool_calls = [{ name: "web_search", arguments: { query: said.search } }];
  await provider.script({ purpose: "turn", tool_calls }, { purpose: "turn", text: "12:07" });
  await say(said.search);
  await replied("12:07");
  expect(await lastPrompt()).toContain("All about tides");
  await driver.find(".row[data-last] a", "All about tides");
  await look("10-searched");

  await driver.press(words.native.commands.settings.replace("…", ""), ".sidebar button");
  await driver.press(words.settings.sections.appearance, "[role=tab]");
  await driver.click(words.settings.appearance.themes.dark, "[role=dialog] label");
  await driver.press(words.common.close);
  await look("11-dark");
  await desktop.run("xdotool", "windowsize", await desktop.focus("^Throughline$"), "720", "480");
  await expect.poll(() => driver.evaluate(() => innerWidth)).toBe(720);
  await look("12-smallest");
});
