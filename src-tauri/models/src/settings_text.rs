//! Reads, checks and edits the text of `settings.toml`. No I/O.

use std::ops::{Range, RangeInclusive};

use serde_json::Value;
use throughline_context::PolicyFault;
use throughline_providers::{Endpoint, Service, web_address};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike};

use crate::settings::split_model;
use crate::{ConnectorSettings, ProviderSettings, SettingMistake, Settings};

pub(crate) const WINDOWS: RangeInclusive<u32> = 2048..=2_000_000;
const ZOOMS: RangeInclusive<f64> = 0.25..=5.0;
const CONNECTOR_SECONDS: RangeInclusive<u32> = 1..=86_400;
const MAX_KEY_DEPTH: usize = 16;

pub(crate) struct Fault {
    pub line: usize,
    pub cause: SettingMistake,
}

impl Fault {
    fn at(text: &str, span: Option<Range<usize>>, cause: SettingMistake) -> Self {
        let before = &text.as_bytes()[..span.map_or(0, |span| span.start).min(text.len())];
        Self { line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(), cause }
    }
}

pub(crate) fn parse(text: &str) -> Result<Settings, Fault> {
    let settings = toml_edit::de::from_str(text)
        .map_err(|error| Fault::at(text, error.span(), malformed(error.message())))?;
    check(&settings).map_err(|cause| Fault::at(text, span_of(text, cause.key()), cause))?;
    Ok(settings)
}

/// Where `key` is written, or as much of it as is there.
fn span_of(text: &str, key: &[String]) -> Option<Range<usize>> {
    let document = Document::parse(text).ok()?;
    let path = key.iter().scan(document.as_item(), |item, name| {
        *item = item.get(name)?;
        Some(*item)
    });
    path.filter_map(Item::span).last()
}

fn malformed(detail: &str) -> SettingMistake {
    SettingMistake::Malformed { detail: detail.trim().to_owned() }
}

fn key(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

fn out_of_range<N: Copy + Into<f64>>(names: &[&str], range: RangeInclusive<N>) -> SettingMistake {
    SettingMistake::OutOfRange {
        key: key(names),
        lowest: (*range.start()).into(),
        highest: (*range.end()).into(),
    }
}

fn check(settings: &Settings) -> Result<(), SettingMistake> {
    check_model_name(&["model"], settings.model.as_deref())?;
    check_model_name(&["compaction", "summary_model"], settings.compaction.summary_model.as_deref())?;
    if !ZOOMS.contains(&settings.appearance.zoom) {
        return Err(out_of_range(&["appearance", "zoom"], ZOOMS));
    }
    settings.compaction.check().map_err(|fault| match fault {
        PolicyFault::OutOfRange { name, lowest, highest } => {
            out_of_range(&["compaction", name], lowest..=highest)
        }
        PolicyFault::SharesOverTrigger => SettingMistake::SharesOverTrigger { key: key(&["compaction"]) },
    })?;
    settings.connectors.iter().try_for_each(|(name, connector)| check_connector(name, connector))?;
    settings.providers.iter().try_for_each(|(name, provider)| check_provider(name, provider))
}

fn check_model_name(names: &[&str], model: Option<&str>) -> Result<(), SettingMistake> {
    if model.is_some_and(|model| split_model(model).is_none()) {
        return Err(SettingMistake::NotAModelName { key: key(names) });
    }
    Ok(())
}

fn check_provider(name: &str, provider: &ProviderSettings) -> Result<(), SettingMistake> {
    if name.is_empty() || name.contains('/') {
        return Err(SettingMistake::BadProviderName { key: key(&["providers", name]) });
    }
    let preset = provider.preset.as_deref().map(Service::named);
    if preset == Some(None) {
        return Err(SettingMistake::UnknownPreset { key: key(&["providers", name, "preset"]) });
    }
    if let Some(protocol) = provider.kind.protocol()
        && let Err(cause) = Endpoint::new(protocol, preset.flatten(), provider.base_url.as_deref())
    {
        return Err(SettingMistake::BadAddress { key: key(&["providers", name, "base_url"]), cause });
    }
    for (id, model) in &provider.models {
        let names = |field| ["providers", name, "models", id, field];
        if model.context_window.is_some_and(|window| !WINDOWS.contains(&window)) {
            return Err(out_of_range(&names("context_window"), WINDOWS));
        }
        if model.max_output_tokens == Some(0) {
            return Err(SettingMistake::TooLow { key: key(&names("max_output_tokens")), lowest: 1 });
        }
    }
    Ok(())
}

fn check_connector(name: &str, connector: &ConnectorSettings) -> Result<(), SettingMistake> {
    match (&connector.command, &connector.url) {
        (Some(command), None) if !command.trim().is_empty() => {}
        (None, Some(url)) => {
            if let Err(cause) = web_address(url) {
                return Err(SettingMistake::BadAddress { key: key(&["connectors", name, "url"]), cause });
            }
        }
        _ => return Err(SettingMistake::CommandOrUrl { key: key(&["connectors", name]) }),
    }
    if !CONNECTOR_SECONDS.contains(&connector.timeout_seconds) {
        return Err(out_of_range(&["connectors", name, "timeout_seconds"], CONNECTOR_SECONDS));
    }
    Ok(())
}

/// A key and its new value. Null removes it.
pub(crate) type Change = (Vec<String>, Value);

pub(crate) fn change(names: &[&str], value: impl Into<Value>) -> Change {
    (key(names), value.into())
}

/// Keeps comments, order, and keys that this version does not know.
pub(crate) fn edit(text: &str, changes: &[Change]) -> Result<String, SettingMistake> {
    let mut document: DocumentMut =
        text.parse().map_err(|error: toml_edit::TomlError| malformed(error.message()))?;
    for (key, value) in changes {
        if key.len() > MAX_KEY_DEPTH {
            return Err(SettingMistake::NoSuchSetting);
        }
        set(document.as_table_mut(), key, 0, value)?;
    }
    Ok(document.to_string())
}

/// `table` is the one that the first `depth` names of `key` lead to.
fn set(table: &mut dyn TableLike, key: &[String], depth: usize, value: &Value) -> Result<(), SettingMistake> {
    match (&key[depth..], value) {
        ([], _) => return Err(SettingMistake::NoSuchSetting),
        ([name], Value::Null) => drop(table.remove(name)),
        ([name], Value::Object(fields)) => {
            table.remove(name);
            for (field, value) in fields {
                set(table, &[key, std::slice::from_ref(field)].concat(), depth, value)?;
            }
        }
        ([name], _) => {
            let serializer = toml_edit::ser::ValueSerializer::new();
            let mut new = serde::Serialize::serialize(value, serializer)
                .map_err(|error| malformed(&error.to_string()))?;
            match table.get_mut(name).and_then(Item::as_value_mut) {
                Some(old) => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
                None => drop(table.insert(name, Item::Value(new))),
            }
        }
        ([name, ..], Value::Null) if !table.contains_key(name) => {}
        ([name, ..], _) => {
            if !table.contains_key(name) {
                let mut inner = Table::new();
                inner.set_implicit(true);
                table.insert(name, Item::Table(inner));
            }
            let inner = table.get_mut(name).and_then(Item::as_table_like_mut);
            let inner = inner.ok_or_else(|| SettingMistake::NotATable { key: key[..=depth].to_vec() })?;
            set(inner, key, depth + 1, value)?;
        }
    }
    Ok(())
}
