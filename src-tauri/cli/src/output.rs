//! What a command prints, as JSON and as text.

use serde_json::{Map, Value, json};

pub struct Output {
    pub json: Value,
    pub text: String,
}

/// Only the named fields are printed, so that the app's API can change without breaking a script.
pub fn pick(value: &Value, fields: &[&str]) -> Value {
    Value::Object(fields.iter().map(|&field| (field.to_owned(), value[field].clone())).collect::<Map<_, _>>())
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub fn table<'a>(rows: impl Iterator<Item = &'a Value>, fields: &[&str]) -> String {
    let line = |row: &Value| {
        fields.iter().filter_map(|&field| row.get(field)).map(plain).collect::<Vec<_>>().join("\t")
    };
    rows.map(line).collect::<Vec<_>>().join("\n")
}

impl Output {
    pub fn done() -> Self {
        Self { json: json!({}), text: String::new() }
    }

    pub fn id(id: Value) -> Self {
        Self { text: plain(&id), json: json!({ "id": id }) }
    }

    pub fn figures(value: &Value, fields: &[&str]) -> Self {
        let lines: Vec<String> =
            fields.iter().map(|&field| format!("{field}: {}", plain(&value[field]))).collect();
        Self { json: pick(value, fields), text: lines.join("\n") }
    }

    pub fn rows(rows: Vec<Value>, fields: &[&str]) -> Self {
        Self { text: table(rows.iter(), fields), json: rows.into() }
    }
}
