//! What people stored with a release opens whole in every later one. The fixtures are never edited.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use throughline_engine::{Engine, EngineOptions};

fn fixture(format: impl Display, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{format}")).join(name)
}

fn open_with(format: impl Display + Copy, files: &[&str]) -> (tempfile::TempDir, Engine) {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        std::fs::copy(fixture(format, file), folder.path().join(file)).unwrap();
    }
    let options = EngineOptions {
        data_dir: folder.path().into(),
        program: None,
        discover: Some(String::new()),
        in_app: false,
    };
    (folder, Engine::open(options).unwrap())
}

async fn call(engine: &Engine, request: Value) -> Value {
    engine.handle(serde_json::from_value(request).unwrap()).await.unwrap()
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

async fn titled(engine: &Engine, title: &str) -> Value {
    let sessions = call(engine, json!({ "type": "list_sessions", "shelf": "active" })).await;
    let found: Vec<_> = sessions.as_array().unwrap().iter().filter(|it| it["title"] == title).collect();
    assert_eq!(found.len(), 1, "{title}");
    found[0]["id"].clone()
}

/// Gives the chat's description.
async fn assert_whole(engine: &Engine) -> Value {
    let session = &titled(engine, "Kitchen").await;
    let page = json!({ "type": "timeline", "session": session, "from": 0, "count": 99, "whole": true });
    let timeline = call(engine, page.clone()).await;
    let states =
        ["summarized", "summarized", "verbatim", "verbatim", "excluded"].into_iter().chain(["verbatim"; 5]);
    assert_eq!(each(&timeline, "state"), states.collect::<Value>());
    assert_eq!(each(&timeline[0]["attachments"], "name"), json!(["quote.txt", "oak.png"]));
    assert_eq!(timeline[1]["dividers"][0]["summary"], "The sink costs €640 to move.");
    let step = &timeline[8]["steps"][0];
    assert_eq!([&step["action"]["type"], &step["arguments"]], ["search_history", r#"{"query":"sink"}"#]);
    assert_eq!([&timeline[9]["text"], &timeline[9]["reasoning"]], ["橡木更耐用。", "Oak is harder."]);

    let image =
        json!({ "type": "read_image", "blob": timeline[0]["attachments"][1]["blob"], "max_side": 64 });
    assert!(call(engine, image).await.as_str().unwrap().starts_with("data:image/png"));
    let hits = call(engine, json!({ "type": "search", "query": "台面", "session": null })).await;
    assert_eq!(each(&hits, "entry"), json!([timeline[6]["id"]]));

    let preview = json!({ "type": "preview", "session": session, "text": "What did moving the sink cost?", "attachments": [] });
    let request = call(engine, preview).await["request"].to_string();
    for shown in ["Answer briefly.", "under €14,000", "with VAT", "costs €640 to move", "640 euros"] {
        assert!(request.contains(shown), "{shown}");
    }
    assert!(!request.contains("Forget this remark"));

    let description = call(engine, json!({ "type": "describe_session", "session": session })).await;
    call(
        engine,
        json!({ "type": "reveal_entry", "session": session, "entry": timeline[6]["branch"]["previous"] }),
    )
    .await;
    assert_eq!(call(engine, page).await[7]["text"], "Pine is softer.");
    description
}

/// The chat that holds what format 2 added. Gives its description.
async fn assert_garden_is_whole(engine: &Engine) -> Value {
    let archived = call(engine, json!({ "type": "list_sessions", "shelf": "archived" })).await;
    let session = &archived[0]["id"];
    let page = json!({ "type": "timeline", "session": session, "from": 0, "count": 99, "whole": true });
    let timeline = call(engine, page).await;
    assert_eq!(timeline[6]["dividers"][0]["summary"], "Beans go in in May.");
    assert_eq!(timeline[13]["recalled"].as_array().unwrap().len(), 4);
    assert_eq!([&timeline[15]["text"], &timeline[15]["edited"]], [&json!("You are welcome."), &json!(true)]);
    let description = call(engine, json!({ "type": "describe_session", "session": session })).await;
    assert_eq!(description["options"]["adds_instructions"], true);
    description
}

/// The project that holds what format 3 added.
async fn assert_party_is_whole(engine: &Engine) {
    let (first, next) = (titled(engine, "Deposit").await, titled(engine, "Deposit, continued").await);
    let ties = call(engine, json!({ "type": "describe_session", "session": next })).await["ties"].take();
    assert_eq!([&ties["parent"]["id"], &ties["project"]["id"]], [&first, &titled(engine, "Party").await]);
    assert_eq!([&ties["only_here"], &ties["project"]["walls"]["private"]], [true, true]);
    let page = json!({ "type": "timeline", "session": first, "from": 1, "count": 1, "whole": true });
    assert_eq!(call(engine, page).await[0]["recalled_elsewhere"], 1);
    let preview =
        json!({ "type": "preview", "session": next, "text": "Remind me of the marquee", "attachments": [] });
    let request = call(engine, preview).await["request"].to_string();
    for shown in ["I keep bees.", "Answer in verse.", "Twelve guests.", "450 euros"] {
        assert!(request.contains(shown), "{shown}");
    }
}

#[tokio::test]
async fn a_data_folder_of_each_format_opens_whole() {
    for format in [1, 2, 3] {
        let (_folder, engine) = open_with(format, &["throughline.db", "settings.toml"]);
        assert_eq!(assert_whole(&engine).await["draft"]["text"], "Half a thought");
        if format >= 2 {
            let garden = assert_garden_is_whole(&engine).await;
            assert_eq!(garden["failure"]["code"], "quota");
            assert_eq!(each(&garden["queue"][0]["attachments"], "name"), json!(["soil.txt"]));
        }
        if format >= 3 {
            assert_party_is_whole(&engine).await;
        }
    }
}

#[tokio::test]
async fn an_export_of_each_format_imports_whole() {
    for format in [1, 2, 3] {
        let (_folder, engine) = open_with(format, &["settings.toml"]);
        call(&engine, json!({ "type": "import", "path": fixture(format, "export.json") })).await;
        assert_whole(&engine).await;
        if format >= 2 {
            assert_garden_is_whole(&engine).await;
        }
        if format >= 3 {
            assert_party_is_whole(&engine).await;
        }
    }
}

/// The keys that tools added to format 3, in its JSON columns and its export.
#[tokio::test]
async fn steps_sources_and_long_results_open_and_import_whole() {
    for is_imported in [false, true] {
        let files = if is_imported { &["settings.toml"][..] } else { &["throughline.db", "settings.toml"] };
        let (_folder, engine) = open_with("3-tools", files);
        if is_imported {
            call(&engine, json!({ "type": "import", "path": fixture("3-tools", "export.json") })).await;
        }
        let session = titled(&engine, "Which worktop lasts?").await;
        let page = json!({ "type": "timeline", "session": session, "from": 0, "count": 99, "whole": true });
        let timeline = call(&engine, page).await;
        assert!(timeline[0]["attachments"][0]["url"].as_str().unwrap().ends_with("/oak"));
        let steps: Value = (2..6).map(|position| timeline[position]["steps"][0].clone()).collect();
        assert_eq!(each(&steps, "end"), json!(["done", "not_allowed", "done", "interrupted"]));
        assert_eq!(steps[0]["action"], json!({ "type": "search_web", "query": "worktops" }));
        assert_eq!([&steps[2]["in_part"], &steps[3]["failure"]["code"]], [&json!(true), &json!("connector")]);
        assert_eq!(timeline[4]["text"].as_str().unwrap().matches("rake").count(), 400);
        assert_eq!(timeline[6]["sources"][0]["title"], "oak");
        let view = call(&engine, json!({ "type": "describe_session", "session": session })).await;
        assert_eq!(view["switches"], json!({ "web": !is_imported, "connectors": { "shed": true } }));
    }
}
