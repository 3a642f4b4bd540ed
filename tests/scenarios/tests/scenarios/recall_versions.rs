//! A text that is asked for comes back whole, in the version that is meant.

use crate::prelude::*;

/// Eighteen paragraphs. The drafts of one chapter differ only in how each paragraph ends.
fn draft(chapter: usize, ending: &str) -> String {
    let paragraph = |number| format!("{} {ending}.", tagged(10_000 + chapter * 100 + number, 60));
    (0..18).map(paragraph).collect::<Vec<_>>().join("\n\n")
}

fn novel(app: &App) -> Chat<'_> {
    let mut texts = Vec::new();
    for (request, reply) in [
        ("Write a draft of chapter 2.", draft(2, "sunlit")),
        ("Rewrite chapter 2 with more rain.", draft(2, "rainy")),
        ("Make it darker.", draft(2, "gloomy")),
        ("Now a draft of chapter 3.", draft(3, "stormy")),
    ] {
        texts.extend([request.to_owned(), reply]);
        texts.extend(history(500, 50));
    }
    let chat = app.import(&[texts, history(30_000, 50)].concat());
    chat.compact();
    chat
}

#[test]
fn the_latest_draft_comes_whole_even_where_its_request_named_nothing() {
    let app = Setup::window(8192).start();
    let chat = novel(&app);
    for question in
        ["Show me the latest full draft of chapter 2", "Zeig mir das ganze chapter 2", "Chapter 2 again?"]
    {
        let request = chat.preview(question).text();
        assert!(request.contains(&format!("Assistant: {}", draft(2, "gloomy"))), "{question}");
        assert!(!request.contains("sunlit") && !request.contains("rainy."));
    }
    assert!(chat.preview("The whole of chapter 3, please").text().contains(&draft(3, "stormy")));
}

#[test]
fn the_first_draft_comes_when_that_is_asked_for() {
    let app = Setup::window(8192).start();
    let request = novel(&app).preview("Show me the first draft of chapter 2").text();
    assert!(request.contains(&draft(2, "sunlit")) && !request.contains("gloomy"));
}

#[test]
fn where_it_does_not_fit_what_is_sent_is_marked_as_a_fragment() {
    let app = Setup::window(2048).start();
    novel(&app).send("Show me the latest full draft of chapter 2");
    let turn = app.last_turn();
    let excerpts = turn.prompt.tagged("recalled").expect("excerpts");
    assert!(!excerpts.contains(&draft(2, "gloomy")));
    assert!(excerpts.contains("Assistant (fragment): "), "{excerpts}");
    app.assert_nothing_was_refused();
}

#[test]
fn of_two_versions_of_a_short_text_the_newer_is_cited_first() {
    let app = Setup::window(4096).start();
    let toast = |end| format!("The wedding toast: {} {end}", tagged(7000, 80));
    let mut texts = history(20_000, 50);
    (texts[11], texts[51]) = (toast("Cheers."), toast("To the two of you, and to many more years."));
    let chat = app.import(&texts);
    chat.send("The wedding toast?");
    let cited = chat.ask("preview", json!({"text": "The wedding toast?", "attachments": []}));
    assert_eq!(
        cited["recalled"][0]["entry"].to_string().trim_matches('"'),
        chat.timeline()[51].id.to_string()
    );
}

#[test]
fn an_outdated_draft_does_not_come_whole_in_place_of_a_latest_that_is_too_long() {
    let app = Setup::window(4096).start();
    let longer =
        ["rainy", "gloomy", "misty", "frosty", "windy", "humid"].map(|ending| draft(2, ending)).join("\n\n");
    let drafts =
        ["Write a draft of chapter 2.".into(), draft(2, "sunlit"), "Make it far longer.".into(), longer];
    let chat = app.import(&[drafts.to_vec(), history(10_000, 50)].concat());
    chat.compact();
    let request = chat.preview("Show me the latest full draft of chapter 2").text();
    assert!(!request.contains(&draft(2, "sunlit")) && request.contains("Assistant (fragment): "));
}
