//! The ways of calling a tool that we can read, and which of them a chat template teaches.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallFormat {
    /// `<tool_call>{"name": "f", "arguments": {"a": "b"}}</tool_call>`: Granite 4, Qwen 2.5 and 3, SmolLM3.
    Json,
    /// `<|tool_call>call:f{a:<|"|>b<|"|>}<tool_call|>`
    Gemma,
}

impl CallFormat {
    /// Judges by the text alone, so that the app need not run a stranger's template in its own process.
    pub fn of(template: &str) -> Option<Self> {
        // Quotes may be escaped, inside the template's own strings.
        let text = template.replace('\\', "");
        let has_all = |words: &[&str]| words.iter().all(|word| text.contains(word));
        // Qwen3-Coder and GLM put other things between the same marks.
        let is_xml = text.contains("<function=") || text.contains("<arg_key>");
        if has_all(&["tools", "<tool_call>", "\"name\":", "\"arguments\":"]) && !is_xml {
            return Some(Self::Json);
        }
        // Gemma 4's first template knew no ids, and would not show a result in its place.
        if has_all(&["tools", "<|tool_call>call:", "tool_call_id"]) {
            return Some(Self::Gemma);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_template_that_offers_tools_in_a_format_we_read_has_one() {
        let json = r#"{{ tools }}{{ "<tool_call>\n{\"name\": <name>, \"arguments\": <object>}" }}"#;
        assert_eq!(CallFormat::of(json), Some(CallFormat::Json));
        let gemma = "{{ tools }}<|tool_call>call:{{ name }}{{ m.tool_call_id }}";
        assert_eq!(CallFormat::of(gemma), Some(CallFormat::Gemma));
        for other in [
            "{{ messages }}",
            &json.replace("tools", "messages"),
            &json.replace("<tool_call>", "[TOOL_CALLS]"),
            &format!("{json}<function=name>"),
            "{{ tools }}<tool_call>{{ name }}<arg_key>",
            &gemma.replace("tool_call_id", "tool_responses"),
        ] {
            assert_eq!(CallFormat::of(other), None, "{other}");
        }
    }
}
