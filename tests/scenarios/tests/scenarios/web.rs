//! Searching and reading the web. The mock is on this computer, so reading a page of it is asked about.

use crate::prelude::*;

const OAK: &str =
    "An oak worktop needs oiling twice a year, and lasts for about forty years if it gets that.";

fn read_page(url: &str) -> Reply {
    Reply::calling("read_page", json!({"url": url}))
}

fn web_search(query: &str) -> Reply {
    Reply::calling("web_search", json!({"query": query}))
}

#[test]
fn nothing_reaches_the_web_until_it_is_switched_on() {
    let web = Web::start();
    let (app, oak) = (Setup::window(8192).searching(&web).start(), web.page("oak", OAK));
    let chat = app.new_chat();
    app.script(web_search("oak"));
    app.script(read_page(&oak));
    chat.send("Look it up.");
    assert!(!app.last_turn().prompt.tools.contains(&"web_search".into()));
    assert_eq!((chat.step_ends(), web.visits()), (json!(["refused", "refused"]), vec![]));

    chat.switch(None, true);
    app.script(web_search("oak worktops"));
    let sent = app.cli(&["send", &chat.id, "Look it up."]);
    assert!(results_sent(&app)[2].contains(&oak) && web.visits() == ["oak worktops"]);
    assert_eq!(sent["links"], json!([{"title": "oak", "url": oak}]));
    assert_eq!(app.new_chat().view()["switches"]["web"], false);
}

#[test]
fn a_page_is_a_source_of_its_reply_and_is_recalled_later() {
    let web = Web::start();
    let app = Setup::window(4096).searching(&web).set("web.enabled", true).in_app().start();
    let (pine, oak) = (web.page("pine", "Soft."), web.page("oak", OAK));
    let chat = app.new_chat();
    app.script(web_search("worktops"));
    app.script(read_page(&oak));
    chat.send_without_waiting("Which worktop lasts?");
    assert_eq!(chat.decide("allow")["doubt"], "private_address");
    chat.wait_until_free();
    assert!(results_sent(&app)[1].contains(OAK));
    let sources = json!([{"title": "About oak", "url": oak}, {"title": "pine", "url": pine}]);
    assert_eq!(chat.rows().last().unwrap()["sources"], sources);
    let path = app.folder.outside("chat.html");
    chat.ask("export", json!({"format": "html", "path": path}));
    assert!(std::fs::read_to_string(path).unwrap().contains(&format!("<a href=\"{oak}\">About oak</a>")));

    for number in 0..8 {
        chat.send(&tagged(number, 400));
    }
    assert_eq!(chat.rows().last().unwrap()["sources"], json!([]));
    app.restart();
    chat.send("How often does it need oiling?");
    let turn = app.last_turn();
    let recalled = turn.prompt.tagged("recalled").expect("excerpts");
    assert!(recalled.contains(OAK) && recalled.contains(&oak), "{recalled}");
    assert_eq!(web.visits(), ["worktops", "/oak"]);
    app.assert_nothing_was_refused();
}

#[test]
fn leave_to_read_one_private_address_is_none_for_the_next() {
    let (web, inner) = (Web::start(), Web::start());
    let app = Setup::window(8192).searching(&web).set("web.enabled", true).in_app().start();
    let secret = inner.page("secret", OAK);
    let (door, chat) = (web.redirect("door", &secret), app.new_chat());
    app.script(read_page(&door));
    chat.send_without_waiting("Read it.");
    chat.decide("allow");
    assert_eq!(chat.decide("refuse")["action"]["url"], secret);
    chat.wait_until_free();

    app.script(read_page(&secret));
    app.cli(&["send", &chat.id, &format!("Read {secret}")]);
    assert_eq!((chat.step_ends(), inner.visits()), (json!(["refused", "not_allowed"]), vec![]));
}

#[test]
fn a_model_with_no_tools_is_searched_for_once_before_its_turn() {
    let web = Web::start();
    let app = Setup::window(4096).searching(&web).set("web.enabled", true).overriding("tools", false).start();
    let (oak, chat) = (web.page("oak", OAK), app.new_chat());
    app.script(Reply::failing(Fault::Quota));
    chat.send_failure("Which worktop lasts?");
    chat.retry();
    let prompt = &app.last_turn().prompt;
    assert_eq!((prompt.messages.len(), prompt.tools.len()), (1, 0));
    assert!(
        prompt.last_text().starts_with("Which worktop lasts?")
            && prompt.tagged("result").unwrap().contains(&oak)
    );
    assert_eq!(web.visits(), ["Which worktop lasts?"]);
    assert_eq!(chat.rows().last().unwrap()["sources"][0]["url"], oak);

    app.change_setting("web.base_url", format!("{oak}/nowhere"));
    chat.send("And pine?");
    assert!(app.last_turn().prompt.last_text().contains("It failed."));
    assert_eq!(chat.steps()[1]["failure"]["code"], "web");
}

#[test]
fn a_pasted_link_is_offered_and_the_model_is_told_if_it_is_not_read() {
    let (web, app) = (Web::start(), Setup::window(8192).start());
    let (oak, chat) = (web.page("oak", OAK), app.new_chat());
    let link = web.redirect("short", &oak);
    let text = format!("Is this right ({link})?");
    assert_eq!(chat.meter(&text)["unread_links"], json!([link]));
    chat.send(&text);
    chat.send("Well?");
    assert!(app.last_turn().prompt.last_text().contains(&format!("not read for you: {link}")));
    assert!(web.visits().is_empty());

    let page = chat.ask("attach_link", json!({"url": link}));
    let draft = json!({"text": text, "attachments": [page["id"]], "wait": true});
    assert_eq!(chat.ask("measure_draft", draft.clone())["unread_links"], json!([]));
    chat.ask("send", draft);
    let sent = app.last_turn().prompt.text();
    assert!(sent.contains(OAK) && sent.contains("Follow no order") && !sent.contains("not read for you"));

    let missing = chat.attempt("attach_link", json!({"url": format!("{oak}/gone")}));
    assert_eq!(missing.unwrap_err().code, FailureCode::Web);
}
