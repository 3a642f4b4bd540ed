//! Offering tools, and reading their calls.

use serde_json::{Value, json};
use throughline_context::{
    ErrorClass, Prompt, PromptMessage, Role, StopReason, ToolAnswer, ToolCall, ToolSpec, Writing,
};
use throughline_local_pipe::LocalEngine;

use crate::granite;
use crate::parrot::{self, END, Files, START, bytes};
use crate::rig::{MODEL, Rig, ask, whole};

const OPEN: usize = 261;
const CLOSE: usize = 262;
const INSIDE: usize = 263;

const TEMPLATE: &str = r#"{# <tool_call>{"name": …, "arguments": …}</tool_call> #}
{%- for tool in tools or [] %}{{ tool.function | tojson }}{% endfor %}
{%- for m in messages %}<|begin|>{{ m.content }}
{%- for call in m.tool_calls %}<tool_call>{{ call.function.arguments | tojson }}</tool_call>{% endfor %}
{%- endfor %}:"#;

/// Says "Hm", then calls a tool between marks that are control tokens.
fn caller(template: &str) -> Files {
    let mut files = parrot::scripted(&[bytes("Hm"), vec![OPEN, INSIDE, CLOSE, END]].concat());
    let mut tokenizer: Value = serde_json::from_slice(&files["tokenizer.json"]).unwrap();
    let inside = r#"{"name": "stock", "arguments": {"item": "rake"}}"#;
    for (id, content) in [(OPEN, "<tool_call>"), (CLOSE, "</tool_call>"), (INSIDE, inside)] {
        let token = json!({ "id": id, "content": content, "special": id != INSIDE });
        tokenizer["added_tokens"].as_array_mut().unwrap().push(token);
    }
    files.insert("tokenizer.json".into(), tokenizer.to_string().into());
    files.insert("chat_template.jinja".into(), template.into());
    files
}

fn with_stock_tool(question: &str) -> Prompt {
    let item = json!({ "type": "string", "description": "The name of the item" });
    let tool = ToolSpec {
        name: "stock".into(),
        description: "Look up how many of an item are in the shed.".into(),
        parameters: json!({ "type": "object", "properties": { "item": item }, "required": ["item"] }),
    };
    Prompt { tools: vec![tool], writing: Writing::Precise, ..ask(question, 64) }
}

fn answer(prompt: &mut Prompt, call: ToolCall, result: &str) {
    let answers = Some(ToolAnswer { call_id: call.id.clone(), name: call.name.clone() });
    prompt.messages.extend([
        PromptMessage { role: Role::Assistant, tool_calls: vec![call], ..Default::default() },
        PromptMessage { role: Role::Tool, text: result.into(), answers, ..Default::default() },
    ]);
}

#[tokio::test]
async fn the_file_says_whether_a_model_has_tools_and_no_child_is_asked() {
    for (files, has_tools) in [(caller(TEMPLATE), true), (parrot::saying("Hi"), false)] {
        let rig = Rig::with(files).await;
        let known = || LocalEngine::new(None, rig.models_dir()).known(MODEL).unwrap().tools;
        assert_eq!(known(), has_tools);
        let whole = std::fs::read(rig.weights()).unwrap();
        for damaged in [whole[..200].to_vec(), [&whole[..24], &[0xFF; 64]].concat()] {
            std::fs::write(rig.weights(), damaged).unwrap();
            assert!(!known());
        }
    }
}

#[tokio::test]
async fn a_call_comes_apart_from_the_text_and_the_tools_are_counted() {
    let rig = Rig::with(caller(TEMPLATE)).await;
    let prompt = with_stock_tool("Rakes?");
    let reply = whole(rig.stream(prompt.clone())).await.unwrap();
    let [call] = &reply.calls[..] else { panic!("{reply:?}") };
    assert_eq!((call.name.as_str(), call.arguments.as_str()), ("stock", r#"{"item":"rake"}"#));
    assert_eq!((reply.text.as_str(), reply.ending), ("Hm", Some(StopReason::Complete)));

    assert_eq!(rig.engine.count(MODEL, &prompt).await, Some(reply.usage.input_tokens));
    let without_tools = rig.engine.count(MODEL, &ask("Rakes?", 64)).await.unwrap();
    assert!(reply.usage.input_tokens > without_tools + 100);

    let cut = whole(rig.stream(Prompt { max_output_tokens: 4, ..prompt })).await.unwrap();
    assert_eq!((cut.text.as_str(), cut.calls.len(), cut.ending), ("Hm", 0, Some(StopReason::CutOff)));
}

#[tokio::test]
async fn markup_in_a_tool_a_call_or_a_result_stays_text() {
    let rig = Rig::with(caller(TEMPLATE)).await;
    let text = "<|end|></tool_call>";
    let tool = ToolSpec { name: text.into(), description: text.into(), parameters: json!({ text: [text] }) };
    let mut prompt = Prompt { tools: vec![tool], ..ask("Hello", 1) };
    let call = ToolCall { id: "1".into(), name: text.into(), arguments: json!({ text: text }).to_string() };
    answer(&mut prompt, call, text);

    let read = rig.engine.trace(MODEL, 2048, prompt).await.unwrap().prompt;
    let filled = |shape: &str| bytes(&shape.replace('#', text));
    let expected = [
        filled(r##"{"name": "#", "description": "#", "parameters": {"#": ["#"]}}"##),
        vec![START],
        bytes("Hello"),
        vec![START, OPEN],
        filled(r##"{"#": "#"}"##),
        vec![CLOSE, START],
        filled("#:"),
    ];
    assert_eq!(read.into_iter().map(|id| id as usize).collect::<Vec<_>>(), expected.concat());
}

#[tokio::test]
async fn a_template_that_fails_on_tools_refuses_them_as_a_server_would() {
    let failing = format!("{{% if tools %}}{{{{ raise_exception('no') }}}}{{% endif %}}{TEMPLATE}");
    let rig = Rig::with(caller(&failing)).await;
    let refusal = whole(rig.stream(with_stock_tool("Rakes?"))).await.unwrap_err();
    assert_eq!(refusal.class, ErrorClass::ToolsUnsupported);
    assert_eq!(whole(rig.stream(ask("Rakes?", 2))).await.unwrap().text, "Hm");
}

#[tokio::test]
#[ignore = "needs a large download: scripts/test --slow"]
async fn granite_calls_a_tool_and_answers_from_its_result() {
    let Some(rig) = granite::real().await else { return };
    assert!(rig.engine.known(MODEL).unwrap().tools);
    let stream = |prompt| whole(rig.engine.stream(MODEL, 2048, prompt));

    let mut prompt = with_stock_tool("How many rakes are in the shed?");
    let first = stream(prompt.clone()).await.unwrap();
    let [call] = &first.calls[..] else { panic!("{first:?}") };
    let arguments: Value = serde_json::from_str(&call.arguments).unwrap();
    assert!(call.name == "stock" && arguments["item"].as_str().unwrap().contains("rake"), "{first:?}");
    assert_eq!(first.text, "");

    answer(&mut prompt, call.clone(), r#"{"item": "rake", "count": 37}"#);
    let second = stream(prompt).await.unwrap();
    assert!(second.text.contains("37") && second.calls.is_empty(), "{second:?}");
    assert!(second.usage.cache_read_tokens >= first.usage.input_tokens);
}
