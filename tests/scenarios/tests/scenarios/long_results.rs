//! Neither a huge result nor a great many tools floods the model's memory.

use crate::prelude::*;

/// The number after `name=`.
fn figure(text: &str, name: &str) -> u32 {
    let (_, rest) = text.rsplit_once(&format!("{name}=")).expect(name);
    rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap()
}

fn last_result(app: &App, chat: &Chat, call: Reply) -> String {
    app.script(call);
    chat.send("Go on.");
    results_sent(app).pop().expect("a result")
}

#[test]
fn two_megabytes_and_two_hundred_tools_work_in_a_small_window() {
    let app = Setup::window(8192).start();
    let line = "A rake leans on the north wall of the shed, beside a spade.\n";
    let tools =
        json!([{"name": "inventory", "description": "Lists what is stored", "text": line, "repeat": 35_000}]);
    app.add_connector("shed", json!({"tools": tools, "filler_tools": 199}), &["inventory"]);
    let chat = app.new_chat();
    app.script(Reply::calling("find_tools", json!({"query": "list stored things"})));
    app.script(calling_all(&["shed__inventory"]));
    chat.send("What is in the shed?");

    let turns = app.turns();
    let is_offered = |round: usize, name: &str| turns[round].prompt.tools.contains(&name.into());
    assert!(
        is_offered(0, "find_tools") && !is_offered(0, "shed__inventory") && is_offered(1, "shed__inventory")
    );
    assert!(turns.iter().all(|turn| turn.prompt.tools.len() < 12));
    let memory = chat.meter("");
    assert!(memory["tools_to_find"] == 200 && number(&memory["parts"][1]["tokens"]) < 1_400, "{memory}");

    assert!(results_sent(&app)[1].contains(line) && chat.steps()[1]["in_part"] == true);
    assert_eq!(chat.timeline()[4].text.trim_end(), line.repeat(35_000).trim_end());
    for number in 0..8 {
        chat.send(&tagged(number, 600));
    }
    assert!((1..6).contains(&app.passes().len()), "only what the model was shown is summarized");
    app.assert_nothing_was_refused();
}

#[test]
fn the_model_reads_on_and_what_it_never_read_is_recalled() {
    let app = Setup::window(4096).start();
    let whole = format!("{}\nThe key hangs behind the barometer.\n{}", document(0..60), document(60..70));
    app.add_connector("shed", json!({"tools": [{"name": "log", "text": whole}]}), &["log"]);
    let chat = app.new_chat();
    let first = last_result(&app, &chat, calling_all(&["shed__log"]));
    let (result, offset) = (figure(&first, "result"), figure(&first, "offset") as usize);
    assert!(first.contains(&whole[..offset]) && !first.contains("barometer"));
    let recalled = || chat.preview("Where is the barometer?").tagged("recalled").unwrap_or("").to_owned();
    assert!(recalled().contains("behind the barometer"), "while its start is in view");
    assert_eq!(chat.preview(&format!("What of {}?", tag(1))).text().matches(&tag(1)).count(), 2, "not again");
    let read = |arguments| last_result(&app, &chat, Reply::calling("read_result", arguments));
    let second = read(json!({"result": result, "offset": offset}));
    assert!(second.contains(&whole[offset..figure(&second, "offset") as usize]));
    assert!(read(json!({"result": result.to_string(), "offset": whole.len() - 5})).contains("[The end.]"));
    assert!(read(json!({"result": 1})).contains("no long result"));

    for number in 100..108 {
        chat.send(&tagged(number, 400));
    }
    assert!(recalled().contains("behind the barometer"), "and once it is summarized");
    assert!(read(json!({"result": result, "query": "barometers"})).contains("behind the barometer"));
    let entry = chat.timeline()[2].id;
    assert_eq!(app.ask("search", json!({"query": "barometer", "session": null}))[0]["entry"], entry);

    // What was read on in it goes with it.
    chat.ask("exclude_entry", json!({"entry": entry, "excluded": true}));
    assert!(!chat.preview("Where is the barometer?").text().contains("behind the barometer"));
    assert!(read(json!({"result": result, "query": "barometer"})).contains("no long result"));
    app.assert_nothing_was_refused();
}

#[test]
fn every_export_holds_the_whole_result() {
    let app = Setup::window(4096).start();
    app.add_connector("shed", json!({"tools": [{"name": "log", "text": document(0..70)}]}), &["log"]);
    let chat = app.new_chat();
    chat.switch(None, true);
    last_result(&app, &chat, calling_all(&["shed__log"]));
    let path = app.folder.outside("export");
    for format in ["markdown", "html", "json"] {
        chat.ask("export", json!({"format": format, "path": path}));
        assert!(std::fs::read_to_string(&path).unwrap().contains(&tag(69)), "{format}");
    }
    let elsewhere = Setup::window(4096).start();
    let imported = elsewhere.import_file(&path);
    assert_eq!((imported.steps(), &imported.timeline()[2].text), (chat.steps(), &chat.timeline()[2].text));
    assert!(number(&imported.meter("")["used_tokens"]) < 1_500);
    assert_eq!(imported.view()["switches"]["web"], false, "no file switches the web on");
}
