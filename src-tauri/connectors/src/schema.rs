//! Makes a tool's JSON Schema one that every provider takes.
//!
//! What cannot be said is loosened, never tightened: the connector checks the arguments anyway.

use serde_json::{Map, Value, json};

const MOST_BYTES: usize = 100_000;
const DEEPEST: usize = 32;
const TYPES: [&str; 7] = ["array", "boolean", "integer", "null", "number", "object", "string"];

type Schema = Map<String, Value>;

pub(crate) enum Misfit {
    NotAnObject,
    TooLarge,
}

/// `spent` is the size of the rest of the tool's definition.
pub(crate) fn fit(schema: &Value, spent: usize) -> Result<Value, Misfit> {
    if !schema.is_object() && !schema.is_null() {
        return Err(Misfit::NotAnObject);
    }
    let mut root = Copier { root: schema, spent, following: vec!["#"] }.copy(schema, 0)?;
    if root.contains_key("type") && !has_type(&root, "object") {
        return Err(Misfit::NotAnObject);
    }
    flatten(&mut root);
    root.retain(|key, _| !matches!(key.as_str(), "enum" | "const" | "not" | "if" | "then" | "else"));
    root.insert("type".into(), "object".into());
    root.entry("properties").or_insert(json!({}));
    Ok(root.into())
}

/// Copies a schema with each reference replaced by what it leads to.
struct Copier<'a> {
    root: &'a Value,
    spent: usize,
    following: Vec<&'a str>,
}

impl<'a> Copier<'a> {
    fn spend(&mut self, bytes: usize, depth: usize) -> Result<(), Misfit> {
        self.spent += bytes;
        if self.spent > MOST_BYTES || depth > DEEPEST { Err(Misfit::TooLarge) } else { Ok(()) }
    }

    fn copy(&mut self, schema: &'a Value, depth: usize) -> Result<Schema, Misfit> {
        self.spend("{}".len(), depth)?;
        let mut copy = match schema["$ref"].as_str() {
            Some(reference) => self.follow(reference, depth)?,
            None => Schema::new(),
        };
        for (key, value) in schema.as_object().into_iter().flatten() {
            self.spend(key.len(), depth)?;
            if let Some(value) = self.copy_keyword(key, value, depth + 1)? {
                copy.insert(key.clone(), value);
            }
        }
        if has_type(&copy, "array") {
            copy.entry("items").or_insert(json!({}));
        }
        describe_awkward_pattern(&mut copy);
        Ok(copy)
    }

    /// One that leads out of the schema or nowhere allows anything, and one that leads in a circle anything of its type.
    fn follow(&mut self, reference: &'a str, depth: usize) -> Result<Schema, Misfit> {
        let Some(target) = reference.strip_prefix('#').and_then(|pointer| self.root.pointer(pointer)) else {
            return Ok(Schema::new());
        };
        if self.following.contains(&reference) {
            return Ok(Schema::from_iter(known_type(&target["type"]).map(|kind| ("type".to_owned(), kind))));
        }
        self.following.push(reference);
        let copy = self.copy(target, depth + 1);
        self.following.pop();
        copy
    }

    fn copy_keyword(&mut self, key: &str, value: &'a Value, depth: usize) -> Result<Option<Value>, Misfit> {
        Ok(Some(match (key, value) {
            ("properties" | "patternProperties", Value::Object(schemas)) => {
                let mut copies = Schema::new();
                for (name, schema) in schemas {
                    self.spend(name.len(), depth)?;
                    copies.insert(name.clone(), self.copy(schema, depth)?.into());
                }
                copies.into()
            }
            ("allOf" | "anyOf" | "oneOf" | "prefixItems" | "items", Value::Array(schemas)) => {
                let copies = schemas.iter().map(|schema| self.copy(schema, depth).map(Value::Object));
                match copies.collect::<Result<Vec<_>, _>>()? {
                    copies if copies.is_empty() => return Ok(None),
                    copies if key == "items" => json!({ "anyOf": copies }),
                    copies => copies.into(),
                }
            }
            ("items" | "additionalProperties" | "not" | "if" | "then" | "else", Value::Object(_)) => {
                self.copy(value, depth)?.into()
            }
            ("type", _) => return Ok(known_type(value)),
            _ if is_plain_keyword(key, value) => {
                self.spend(value.to_string().len(), depth)?;
                value.clone()
            }
            _ => return Ok(None),
        }))
    }
}

/// Whether this holds no schema, and has the type that the standard gives it.
fn is_plain_keyword(key: &str, value: &Value) -> bool {
    match key {
        "const" | "default" => true,
        "title" | "description" | "format" | "pattern" => value.is_string(),
        "additionalProperties" | "uniqueItems" | "deprecated" | "nullable" => value.is_boolean(),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => value.is_number(),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
            value.is_u64()
        }
        "enum" | "examples" => value.as_array().is_some_and(|values| !values.is_empty()),
        "required" => value.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
        _ => false,
    }
}

fn known_type(kind: &Value) -> Option<Value> {
    let is_known = |kind: &Value| kind.as_str().is_some_and(|kind| TYPES.contains(&kind));
    let are_known = kind.as_array().is_some_and(|kinds| !kinds.is_empty() && kinds.iter().all(is_known));
    (is_known(kind) || are_known).then(|| kind.clone())
}

fn has_type(schema: &Schema, wanted: &str) -> bool {
    match schema.get("type") {
        Some(Value::Array(kinds)) => kinds.iter().any(|kind| kind == wanted),
        Some(kind) => kind == wanted,
        None => false,
    }
}

/// llama.cpp makes a grammar of each pattern, which it cannot do without anchors, or with lookarounds and classes.
fn describe_awkward_pattern(schema: &mut Schema) {
    let Some(pattern) = schema.get("pattern").and_then(Value::as_str) else { return };
    if pattern.starts_with('^')
        && pattern.ends_with('$')
        && !pattern.contains("(?")
        && !pattern.contains('\\')
    {
        return;
    }
    let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    let description = format!("{description} Pattern: {pattern}");
    schema.insert("description".into(), description.trim_start().into());
    schema.shift_remove("pattern");
}

/// Gives the root every branch's properties. One is required if it is whichever branch is taken.
fn flatten(root: &mut Schema) {
    for keyword in ["allOf", "anyOf", "oneOf"] {
        let Some(Value::Array(branches)) = root.shift_remove(keyword) else { continue };
        let mut lists = Vec::new();
        for branch in branches {
            let Value::Object(mut branch) = branch else { continue };
            flatten(&mut branch);
            lists.push(required(&branch));
            if let Some(Value::Object(properties)) = branch.shift_remove("properties") {
                for (name, property) in properties {
                    add_property(root, &name, property);
                }
            }
        }
        let mut names = required(root);
        for name in lists.iter().flatten() {
            let always = keyword == "allOf" || lists.iter().all(|list| list.contains(name));
            if always && !names.contains(name) {
                names.push(name.clone());
            }
        }
        if !names.is_empty() {
            root.insert("required".into(), names.into());
        }
    }
}

fn required(schema: &Schema) -> Vec<Value> {
    schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default()
}

fn add_property(root: &mut Schema, name: &str, property: Value) {
    let place = &mut root.entry("properties").or_insert(json!({}))[name];
    if place.is_null() {
        *place = property;
    } else if let Some(Value::Array(choices)) = place.get_mut("anyOf") {
        choices.push(property);
    } else if *place != property {
        *place = json!({ "anyOf": [place.take(), property] });
    }
}
