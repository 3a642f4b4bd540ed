//! A model's own chat template, run as Hugging Face's `transformers` runs it.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Kwargs;
use minijinja::{Environment, Error, ErrorKind, Value, context};
use serde_json::Value as Json;
use throughline_context::Prompt;
use throughline_local_pipe::CallFormat;

use super::messages::{Messages, Traffic};

const NAME: &str = "chat";

pub struct Template {
    jinja: Environment<'static>,
    format: Option<CallFormat>,
    shows_calls: bool,
}

impl Template {
    pub fn new(source: &str, bos_token: String, eos_token: String) -> Result<Self, Error> {
        let mut jinja = Environment::new();
        jinja.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        jinja.add_function("raise_exception", |why: String| -> Result<Value, Error> {
            Err(Error::new(ErrorKind::InvalidOperation, why))
        });
        jinja.add_function("strftime_now", |format: String| {
            jiff::ZonedDateTime::now().strftime(&format).to_string()
        });
        // As in Python: templates ask this of `tools` before they take its length.
        jinja.add_test("iterable", |value: &Value| !value.is_none() && value.try_iter().is_ok());
        jinja.add_filter("tojson", to_json);
        jinja.add_global("bos_token", bos_token);
        jinja.add_global("eos_token", eos_token);
        jinja.add_global("add_generation_prompt", true);
        jinja.add_global("documents", ());
        // At a laptop's speed, thinking first keeps the person waiting for minutes.
        jinja.add_global("enable_thinking", false);
        let (format, shows_calls) = (CallFormat::of(source), source.contains("tool_calls"));
        // A block of `transformers`' own, which only marks text for training.
        let source = source
            .replace(" endgeneration ", " endwith ")
            .replace("{% generation ", "{% with ")
            .replace("{%- generation ", "{%- with ");
        jinja.add_template_owned(NAME, source)?;
        Ok(Self { jinja, format, shows_calls })
    }

    /// The format in which the reply to this prompt may call tools.
    pub fn call_format(&self, prompt: &Prompt) -> Option<CallFormat> {
        if prompt.tools.is_empty() { None } else { self.format }
    }

    /// `quote` sees each text before the template does.
    pub fn render(&self, prompt: &Prompt, quote: impl Fn(&str) -> String) -> Result<String, Error> {
        let format = self.call_format(prompt);
        let traffic = match format {
            None => Traffic::Plain,
            Some(CallFormat::Json) if !self.shows_calls => Traffic::Marked,
            Some(_) => Traffic::Fields,
        };
        let shaped = Messages { prompt, traffic, quote: &quote };
        let attempt = |system_role| {
            let (messages, tools) = (from_json(shaped.turns(system_role)), from_json(shaped.tools()));
            self.jinja.get_template(NAME)?.render(context! { messages, tools })
        };
        // Some templates refuse a system message; their models take instructions from the person.
        let mut rendered = attempt("system").or_else(|_| attempt("user"))?;
        // Where words came with a call, Gemma's template ends the turn after the result, and opens no other.
        if format == Some(CallFormat::Gemma) && rendered.ends_with("<turn|>\n") {
            rendered += "<|turn>model\n";
        }
        Ok(rendered)
    }
}

/// Keeps the order of keys, as Python does, and as the model saw them in training.
fn from_json(json: Json) -> Value {
    match json {
        Json::Null => ().into(),
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => number.as_i128().map_or_else(|| number.as_f64().into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.into_iter().map(from_json).collect::<Vec<_>>().into(),
        Json::Object(fields) => Value::make_object_map(
            fields.into_iter().map(|(key, field)| (Value::from(key), from_json(field))).collect::<Vec<_>>(),
            |fields| Box::new(fields.iter().map(|(key, _)| key.clone())),
            |fields, wanted| fields.iter().find(|(key, _)| key == wanted).map(|(_, field)| field.clone()),
        ),
    }
}

/// Jinja's own filter escapes for HTML, and that of `transformers` does not.
fn to_json(value: &Value, options: Kwargs) -> Result<String, Error> {
    let _always_false: Option<bool> = options.get("ensure_ascii")?;
    let escaped = minijinja::filters::tojson(value, None, options)?.to_string();
    let unescape = |text: &str| {
        text.replace(r"\u003c", "<").replace(r"\u003e", ">").replace(r"\u0026", "&").replace(r"\u0027", "'")
    };
    Ok(escaped.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\\"))
}

#[cfg(test)]
mod tests {
    use throughline_context::{PromptMessage, Role, ToolAnswer, ToolCall, ToolSpec};

    use super::*;

    const PLAIN: &str = "{% for m in messages %}[{{ m.role }}:{{ m.content }}]{% endfor %}";

    fn render(source: &str, prompt: &Prompt) -> String {
        Template::new(source, "<s>".into(), "</s>".into()).unwrap().render(prompt, str::to_owned).unwrap()
    }

    #[test]
    fn the_dialect_of_published_templates_is_understood() {
        let source = "{{ bos_token }}
            {%- set ns = namespace(last='') %}
            {% for m in messages[::-1] %}
                {% if m.get('role').startswith('sys') %}{% continue %}{% endif %}
                {% set ns.last = m['content'].split(',')[-1].strip() %}
            {% endfor %}
            {% generation %}{{ ns.last | tojson }}{% endgeneration %}
            {%- if tools is none and tools is not iterable and enable_thinking is false %}{{ strftime_now('%Y') | length }}{% endif %}";
        assert_eq!(render(source, &Prompt::single("Be brief.".into(), "a, b ".into(), 1)), "<s>\"b\"4");
    }

    #[test]
    fn a_message_is_neither_escaped_nor_evaluated() {
        assert_eq!(
            render(PLAIN, &Prompt::single(String::new(), "<b>{{ 1 }}".into(), 1)),
            "[user:<b>{{ 1 }}]"
        );
    }

    #[test]
    fn instructions_join_the_first_message_where_the_template_refuses_them() {
        let refusing = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}";
        let prompt = Prompt::single("Be brief.".into(), "Hello".into(), 1);
        assert_eq!(render(PLAIN, &prompt), "[system:Be brief.][user:Hello]");
        assert_eq!(render(&format!("{refusing}{PLAIN}"), &prompt), "[user:Be brief.\n\nHello]");
    }

    #[test]
    fn earlier_tool_use_becomes_text_in_alternating_turns() {
        let call = ToolCall { id: "1".into(), name: "look".into(), arguments: "{}".into() };
        let mut prompt = Prompt::single(String::new(), "Hello".into(), 1);
        prompt.messages.extend([
            PromptMessage { role: Role::Assistant, tool_calls: vec![call], ..Default::default() },
            PromptMessage { role: Role::Tool, text: "found".into(), ..Default::default() },
            PromptMessage { text: "And?".into(), ..Default::default() },
        ]);
        assert_eq!(render(PLAIN, &prompt), "[user:Hello][assistant:look({})][user:found\n\nAnd?]");
    }

    fn after_a_call(arguments: &str) -> Prompt {
        let call = ToolCall { id: "1".into(), name: "look".into(), arguments: arguments.into() };
        let answers = Some(ToolAnswer { call_id: "1".into(), name: "look".into() });
        let mut prompt = Prompt::single(String::new(), "Hello".into(), 1);
        prompt.messages.extend([
            PromptMessage { role: Role::Assistant, tool_calls: vec![call], ..Default::default() },
            PromptMessage { role: Role::Tool, text: "found".into(), answers, ..Default::default() },
        ]);
        let parameters = serde_json::json!({ "type": "object", "properties": {} });
        prompt.tools =
            vec![ToolSpec { name: "look".into(), description: r"<é> & 'a' \u003c".into(), parameters }];
        prompt
    }

    const TEACHES_JSON: &str = r#"{# tools: <tool_call>{"name": …, "arguments": …} #}"#;

    #[test]
    fn tools_and_arguments_are_written_as_python_writes_them() {
        let source = format!(
            "{TEACHES_JSON}{}",
            "{{ tools[0] | tojson(ensure_ascii=False) }} {{ messages[1].tool_calls[0].function.arguments | tojson }} \
             {{ messages[2].role }} {{ messages[2].tool_call_id }}"
        );
        // From `json.dumps(…, ensure_ascii=False)`.
        let tool = r#"{"type": "function", "function": {"name": "look", "description": "<é> & 'a' \\u003c", "parameters": {"type": "object", "properties": {}}}}"#;
        let rendered = render(&source, &after_a_call(r#"{"z":[1,2.5,null,true],"a":-3}"#));
        assert_eq!(rendered, format!(r#"{tool} {{"z": [1, 2.5, null, true], "a": -3}} tool 1"#));
        assert_eq!(render(&source, &after_a_call("{broken")), format!(r#"{tool} "{{broken" tool 1"#));
    }

    #[test]
    fn a_template_that_shows_only_content_gets_the_calls_there() {
        assert_eq!(
            render(&format!("{TEACHES_JSON}{PLAIN}"), &after_a_call("{}")),
            "[user:Hello][assistant:<tool_call>\n{\"name\": \"look\", \"arguments\": {}}\n</tool_call>][tool:found]"
        );
    }

    #[test]
    fn gemma_is_given_a_turn_where_its_template_has_closed_the_last() {
        let source = "{# tools tool_calls tool_call_id <|tool_call>call: #}{{ 'found<turn|>\n' }}";
        assert_eq!(render(source, &after_a_call("{}")), "found<turn|>\n<|turn>model\n");
    }
}
