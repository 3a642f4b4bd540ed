//! A connector's tools, as a model is offered them.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use throughline_context::ToolSpec;
use ts_rs::TS;

use crate::launch::digest;
use crate::schema::{self, Misfit};

const LONGEST_NAME: usize = 64;
const HASH_DIGITS: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    /// The connector's own name for it, which calls and permissions use.
    pub name: String,
    pub title: Option<String>,
    pub spec: ToolSpec,
}

/// A tool that no model is offered, since a provider would refuse the whole request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct UnfitTool {
    pub name: String,
    pub cause: Unfit,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Unfit {
    #[error("Its definition is malformed.")]
    Malformed,
    #[error("Its definition is too large, or nested too deeply.")]
    TooLarge,
    #[error("Some providers refuse the name of its argument {argument}.")]
    ArgumentName { argument: String },
    #[error("Another of the connector's tools has the same name.")]
    Duplicate,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub tools: Arc<[Tool]>,
    pub unfit: Vec<UnfitTool>,
}

impl Listing {
    pub fn new(connector: &str, definitions: &[Value]) -> Self {
        let (mut tools, mut unfit, mut names) = (Vec::new(), Vec::new(), HashSet::new());
        for definition in definitions {
            let name = definition["name"].as_str().unwrap_or_default();
            match fit(connector, name, definition) {
                Ok(tool) if names.insert(tool.spec.name.clone()) => tools.push(tool),
                Ok(_) => unfit.push(UnfitTool { name: name.to_owned(), cause: Unfit::Duplicate }),
                Err(cause) => unfit.push(UnfitTool { name: name.to_owned(), cause }),
            }
        }
        Self { tools: tools.into(), unfit }
    }
}

fn fit(connector: &str, name: &str, definition: &Value) -> Result<Tool, Unfit> {
    if name.is_empty() {
        return Err(Unfit::Malformed);
    }
    let title = definition["title"].as_str().or(definition["annotations"]["title"].as_str());
    let description = definition["description"].as_str().filter(|text| !text.trim().is_empty());
    let description = description.or(title).unwrap_or(name);
    let parameters =
        schema::fit(&definition["inputSchema"], description.len()).map_err(|misfit| match misfit {
            Misfit::NotAnObject => Unfit::Malformed,
            Misfit::TooLarge => Unfit::TooLarge,
        })?;
    // Anthropic's rule.
    for argument in parameters["properties"].as_object().into_iter().flat_map(|properties| properties.keys())
    {
        let is_plain = argument.chars().all(|letter| is_allowed(letter) || letter == '.');
        if !is_plain || !(1..=LONGEST_NAME).contains(&argument.len()) {
            return Err(Unfit::ArgumentName { argument: argument.clone() });
        }
    }
    let spec = ToolSpec { name: shown_name(connector, name), description: description.into(), parameters };
    Ok(Tool { name: name.into(), title: title.map(Into::into), spec })
}

fn is_allowed(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || letter == '-'
}

/// `connector__tool` where every provider takes that and it can be read in only one way. Otherwise with a hash.
fn shown_name(connector: &str, tool: &str) -> String {
    let plain = format!("{connector}__{tool}");
    let starts_well = |name: &str| name.starts_with(|letter: char| letter.is_ascii_alphabetic());
    let is_fit = plain.len() <= LONGEST_NAME && starts_well(&plain) && plain.chars().all(is_allowed);
    if is_fit && plain.find("__") == Some(connector.len()) {
        return plain;
    }
    let cleaned = |name: &str| name.replace(|letter| !is_allowed(letter), "_");
    let hash = &digest(&json!([connector, tool]).to_string())[..HASH_DIGITS];
    let (mut start, mut end) = (cleaned(connector), format!("-{hash}__{}", cleaned(tool)));
    if !starts_well(&start) {
        start.insert(0, 'c');
    }
    end.truncate(LONGEST_NAME - 1);
    start.truncate(LONGEST_NAME - end.len());
    start + &end
}
