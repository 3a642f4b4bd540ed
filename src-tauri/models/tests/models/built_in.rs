use serde_json::json;

use crate::App;

const WITH_TOOLS: &str = r#"{{ tools }}<tool_call>{"name": …, "arguments": …}"#;
const SMALL: u64 = 700_000_000;
const LARGE: u64 = 3_000_000_000;

/// Whether such a model has tools, and whether the history tools are among them.
fn tools_of(template: &str, file_bytes: u64, overrides: &str) -> (bool, bool) {
    let app = App::with(format!("[providers.home]\nkind = 'built-in'\nmodels.strict = {{ {overrides} }}\n"));
    let folder = app.file("models/strict.model");
    std::fs::create_dir_all(&folder).unwrap();
    let installed = json!({ "file_bytes": file_bytes, "memory_bytes": 1, "window": 8192, "reasons": false });
    let manifest = json!({ "id": "strict", "download_bytes": 1, "installed": installed });
    std::fs::write(folder.join("manifest.json"), manifest.to_string()).unwrap();

    let text = |text: &str| [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat();
    let start = [b"GGUF\x03\0\0\0".as_slice(), &[0; 8], &1u64.to_le_bytes()].concat();
    let gguf = [start, text("tokenizer.chat_template"), vec![8, 0, 0, 0], text(template)].concat();
    std::fs::write(folder.join("model.gguf"), gguf).unwrap();

    let model = app.known();
    (model.view.tools, model.view.own_tools)
}

#[test]
fn tools_need_a_template_that_has_them_whatever_the_settings_say() {
    assert_eq!(tools_of(WITH_TOOLS, LARGE, ""), (true, true));
    assert_eq!(tools_of(WITH_TOOLS, LARGE, "tools = false"), (false, false));
    assert_eq!(tools_of("{{ messages }}", LARGE, "tools = true"), (false, false));
}

#[test]
fn a_small_model_gets_the_apps_own_tools_only_if_the_settings_ask() {
    assert_eq!(tools_of(WITH_TOOLS, SMALL, ""), (true, false));
    assert_eq!(tools_of(WITH_TOOLS, SMALL, "tools = true"), (true, true));
}
