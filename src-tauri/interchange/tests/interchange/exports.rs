use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use regex::Regex;
use throughline_context::{ChatRecord, Message, PinRecord};
use throughline_interchange::Export;
use throughline_interchange::ExportFormat::{Html, Json, Markdown};

use crate::fixtures;
use crate::harness::{chat, exported, lines};

#[track_caller]
fn assert_in_order(page: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(page, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {rest}")).1);
}

/// A chat with `text` in every place where people's or models' words go.
fn saying(text: &str) -> ChatRecord {
    let mut chat = chat(fixtures::openai().to_string());
    chat.checkpoints = crate::harness::chat(lines(&fixtures::pi())).checkpoints;
    chat.checkpoints[0].epoch.summary = text.into();
    chat.title = text.into();
    chat.options.instructions = Some(text.into());
    chat.pins = vec![PinRecord::Note(text.into())];
    for entry in &mut chat.entries {
        entry.model = Some(text.into());
        let Message { text: words, reasoning, tool_calls, attachments, .. } = &mut entry.message;
        let calls = tool_calls.iter_mut().flat_map(|call| [&mut call.name, &mut call.arguments]);
        let files = attachments.iter_mut().flat_map(|file| [&mut file.name, &mut file.media_type]);
        [words, reasoning].into_iter().chain(calls).chain(files).for_each(|place| *place = text.into());
    }
    chat
}

const MARKUP: &str = "\"><script>x()</script> <img src=\"https://example.com/a\"> ![b](https://example.com/b) \
    [c](javascript:x())\n\n<div>\n<iframe> \\<b> ![d](https://example.com/d)\n</div>\n\n````\ncut off";

#[test]
fn the_active_branch_is_shown_with_its_dividers_and_files() {
    let chats = [chat(lines(&fixtures::pi())), chat(fixtures::claude_ai().to_string())];
    for format in [Markdown, Html] {
        let page = exported(format, &chats);
        assert_in_order(&page, &["The build", "Build it.", "bash", "ok", "summarized", "Built.", "Test it."]);
        assert_in_order(
            &page,
            &["It passes.", "The lease", "lease.pdf", "Rent is 900.", "door.jpg", "A fair rent."],
        );
        assert!(!page.contains("abandoned") && !page.contains("second try"));
    }
}

#[test]
fn html_runs_nothing_and_loads_nothing() {
    let page = exported(Html, &[saying(MARKUP)]);
    let body = page.split_once("</style>").unwrap().1;
    let allowed = Regex::new(
        r#"^<(/?(title|head|body|html|article|h1|section|aside|header|b|div|p|pre|code|details|summary|figure|figcaption|a)( (class|dir)="\w+")*|a href="https://[^"]*"|img alt="[^"]*" src="data:image/png;base64,[^"]*")>$"#,
    )
    .unwrap();
    for tag in Regex::new("<[^>]*>").unwrap().find_iter(body) {
        assert!(allowed.is_match(tag.as_str()), "{}", tag.as_str());
    }
    assert!(body.contains("&lt;script&gt;x()&lt;/script&gt;") && body.contains("data:image/png"));
}

#[test]
fn markdown_turns_nothing_into_html_and_no_message_swallows_the_next() {
    let chat = saying(MARKUP);
    let page = exported(Markdown, std::slice::from_ref(&chat));
    let mut speakers = 0;
    for event in Parser::new(&page) {
        assert!(
            !matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. })),
            "{event:?}"
        );
        speakers += usize::from(matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. })));
    }
    assert_eq!(speakers, chat.entries.len());
}

#[test]
fn code_in_markdown_is_left_as_it_is() {
    let text = "Use `<b>`:\n\n```html\n<p>1 < 2</p>\n```";
    assert!(exported(Markdown, &[saying(text)]).contains(&format!("\n\n{text}\n\n")));
}

fn reply_as_html(text: &str) -> String {
    let reply = serde_json::json!({"role": "assistant", "content": text});
    let page = exported(Html, &[chat(reply.to_string())]);
    page.split_once("<div dir=\"auto\">\n").unwrap().1.split_once("\n</div>").unwrap().0.to_owned()
}

#[test]
fn formulas_become_mathml() {
    let inline = "<math><msup><mi>x</mi><mn>2</mn></msup></math>";
    for text in ["So $x^2$.", r"So \(x^2\)."] {
        assert_eq!(reply_as_html(text), format!("<p>So {inline}.</p>"));
    }
    for text in ["$$x^2$$", r"\[x^2\]", "$$\nx\n- y\n=\nz\n$$", "> \\[\n> x^2\n> \\]"] {
        let html = reply_as_html(text);
        assert!(html.contains("<p><math display=\"block\">") && !html.contains("&gt;"), "{html}");
    }
    assert_eq!(reply_as_html("|a|b|\n|-|-|\n|$P(A|B)$|kept|").matches("</math></td><td>kept").count(), 1);
}

#[test]
fn everyday_formulas_pass_the_check_on_markup() {
    let formulas = [
        r"a < b \le \frac{-b \pm \sqrt{b^2-4ac}}{2a}",
        r"\sum_{i=1}^n \int_0^\infty \lim_{x \to 0} \operatorname{sgn} x\,dx",
        r"\left( \begin{matrix} 1 & 2 \\ 3 & 4 \end{matrix} \right) \binom{n}{k} \Big|",
        r"f(x) = \begin{cases} 1 & \text{if } x < 0 \\ 0 & \textbf{else} \end{cases}",
        r"\begin{aligned} \hat{y} &= \mathbf{w}^\top \vec{x} \\ &= \underbrace{\mathrm{e}}_{1} \end{aligned}",
        r"\sqrt[3]{x} \overline{z} \mathbb{R} \color{red} \cancel{y} \quad \xrightarrow{f} \pmod{2}",
    ];
    for latex in formulas {
        assert!(reply_as_html(&format!("$${latex}$$")).starts_with("<p><math"), "{latex}");
    }
}

#[test]
fn prices_and_code_stay_as_they_are() {
    for text in ["$5 and $10", "US$5 or US$6", "From $5-$10", "Price range $$ to $$$"] {
        assert_eq!(reply_as_html(text), format!("<p>{text}</p>"));
    }
    for text in ["`$x$`", "```\n$x$\n```", r"\$x$", "[a](https://example.com/$x$)", "\u{FDD0} $x$"] {
        assert!(reply_as_html(text).contains("$x$"), "{text}");
    }
}

#[test]
fn a_formula_holds_no_markup_and_one_that_cannot_be_drawn_is_shown_as_written() {
    for command in ["text", "operatorname", "mathrm", "tag", "eqref", "label", "color", "mbox"] {
        let html = reply_as_html(&format!(r#"$$\begin{{align}}\{command}{{"><script>}} x\end{{align}}$$"#));
        assert!(!html.contains("<script"), "{html}");
    }
    for latex in [r"\unknown".to_owned(), "{".repeat(3990), "x^{".repeat(1300)] {
        assert_eq!(reply_as_html(&format!("${latex}$")), format!("<p><code>${latex}$</code></p>"));
    }
}

#[test]
fn lines_are_not_joined() {
    assert_eq!(reply_as_html("Roses\nare<br>red"), "<p>Roses<br />\nare<br />\nred</p>");
}

#[test]
fn a_page_is_named_for_its_one_chat_or_for_all() {
    let build = chat(lines(&fixtures::pi()));
    for (count, title) in [(0, "No chats"), (1, "The build"), (2, "All chats"), (3, "All chats")] {
        let page = exported(Html, &vec![build.clone(); count]);
        assert!(page.starts_with("<!doctype") && page.contains(&format!("<title>{title}</title>")));
        assert_eq!(page.matches("<article>").count(), count);
    }
}

#[test]
fn labels_are_the_callers_and_an_unreadable_chat_is_noted() {
    let written = |format| {
        let labels = r#"{"you": "<Du>", "tool_call": "{name} benutzt", "unreadable": "Unlesbar"}"#;
        let mut bytes = Vec::new();
        let mut export = Export::start(format, serde_json::from_str(labels).unwrap(), &mut bytes).unwrap();
        export.add_unreadable("Lost").unwrap();
        export.add(&chat(lines(&fixtures::pi()))).unwrap();
        export.finish().unwrap();
        String::from_utf8(bytes).unwrap()
    };
    for (format, you) in [(Markdown, r"\<Du\>"), (Html, "&lt;Du&gt;")] {
        assert_in_order(
            &written(format),
            &["Lost", "Unlesbar", "The build", you, "Assistant", "bash benutzt"],
        );
    }
    assert_eq!(written(Json), exported(Json, &[chat(lines(&fixtures::pi()))]));
}

/// The zone belongs to the process, so the test runs itself again in another.
#[cfg(unix)]
#[test]
fn times_are_in_this_computers_zone() {
    const ZONE: &str = "JST-9";
    if std::env::var("TZ").as_deref() != Ok(ZONE) {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.arg("times_are_in_this_computers_zone").env("TZ", ZONE).output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    }
    let chats = [chat(r#"{"role": "user", "content": "Hi", "timestamp": "2026-01-01T20:00:00Z"}"#)];
    for format in [Markdown, Html] {
        assert!(exported(format, &chats).contains("2026-01-02 05:00 JST"));
    }
}
