//! What is switched on in a chat, and which of its connectors' tools the model is offered. It contacts nobody.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use throughline_connectors::{Connectors, Tool};
use throughline_context::ToolSpec;
use throughline_models::{Model, Permission, Settings};
use throughline_store::{Db, Result, Session, Slot};

use super::tool_specs;
use crate::api::Switches;

/// The part of the window that connectors' tools may take.
const WINDOW_PARTS: u32 = 10;
/// One tool that the model has looked for may take this part alone.
const WINDOW_PARTS_FOR_ONE: u32 = 4;
/// OpenAI takes 128, ours among them.
pub const MOST_TOOLS: usize = 120;

/// A chat's or a project's own.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub web: Option<bool>,
    pub connectors: BTreeMap<String, bool>,
}

impl Choices {
    pub fn of(db: &Db, session: &Session) -> Result<Self> {
        Ok(db.slot(session.key, Slot::Switches)?.unwrap_or_default())
    }
}

pub fn switches_of(db: &Db, session: &Session, settings: &Settings) -> Result<Switches> {
    let own = Choices::of(db, session)?;
    let project =
        db.project_of(session)?.map(|project| Choices::of(db, &project)).transpose()?.unwrap_or_default();
    let connectors = settings.connectors.iter().map(|(name, connector)| {
        let chosen = own.connectors.get(name).or(project.connectors.get(name));
        (name.clone(), *chosen.unwrap_or(&connector.enabled))
    });
    Ok(Switches {
        web: own.web.or(project.web).unwrap_or(settings.web.enabled),
        connectors: connectors.collect(),
    })
}

impl Switches {
    pub(crate) fn connectors_on(&self) -> impl Iterator<Item = &String> {
        self.connectors.iter().filter(|(_, on)| **on).map(|(name, _)| name)
    }
}

pub struct Toolbox {
    web: bool,
    /// Those that are on, and whose tools are known.
    connectors: Vec<(String, Arc<[Tool]>)>,
    settings: Arc<Settings>,
    /// By the names that the model sees, newest first.
    pub found: Vec<String>,
}

impl Toolbox {
    pub fn of(db: &Db, session: &Session, settings: Arc<Settings>, all: &Connectors) -> Result<Self> {
        let switches = switches_of(db, session, &settings)?;
        let known = switches.connectors_on().filter_map(|name| Some((name.clone(), all.known_tools(name)?)));
        let found = db.slot(session.key, Slot::FoundTools)?.unwrap_or_default();
        Ok(Self { web: switches.web, connectors: known.collect(), settings, found })
    }

    /// Each with its connector.
    fn all(&self) -> impl Iterator<Item = (&str, &Tool)> {
        self.connectors.iter().flat_map(|(name, tools)| tools.iter().map(move |tool| (name.as_str(), tool)))
    }

    /// Also one that is denied, or has not been looked for.
    pub fn named(&self, name: &str) -> Option<(&str, &Tool)> {
        self.all().find(|(_, tool)| tool.spec.name == name)
    }

    pub fn usable(&self) -> Vec<&ToolSpec> {
        let is_denied = |connector: &str, tool: &Tool| {
            self.settings
                .connectors
                .get(connector)
                .is_none_or(|it| it.permission(&tool.name) == Permission::Deny)
        };
        self.all()
            .filter(|(connector, tool)| !is_denied(connector, tool))
            .map(|(_, tool)| &tool.spec)
            .collect()
    }

    /// How many there are, where that is too many to offer at once.
    pub fn to_find(&self, model: &Model) -> Option<u32> {
        let usable = self.usable();
        let mut tokens = 0;
        let fit = usable.len() <= MOST_TOOLS
            && usable.iter().all(|spec| {
                tokens += model.calibration.count(spec.tally());
                tokens <= model.view.window / WINDOW_PARTS
            });
        (!fit).then_some(usable.len() as u32)
    }

    /// Those that have been looked for, as far as they have room.
    pub fn at_hand(&self, model: &Model) -> Vec<&ToolSpec> {
        let (usable, window) = (self.usable(), model.view.window);
        let (mut at_hand, mut taken) = (Vec::new(), 0);
        for spec in self.found.iter().filter_map(|name| usable.iter().find(|spec| spec.name == *name)) {
            let tokens = taken + model.calibration.count(spec.tally());
            if tokens <= window / if at_hand.is_empty() { WINDOW_PARTS_FOR_ONE } else { WINDOW_PARTS } {
                at_hand.push(*spec);
                taken = tokens;
            }
        }
        at_hand
    }

    /// Beside the history tools.
    pub fn specs(&self, model: &Model) -> Vec<ToolSpec> {
        let mut specs = if self.web && model.view.own_tools { tool_specs::web() } else { Vec::new() };
        match self.to_find(model) {
            None => specs.extend(self.usable().into_iter().cloned()),
            Some(count) => {
                let connectors: Vec<&str> = self.connectors.iter().map(|(name, _)| name.as_str()).collect();
                specs.push(tool_specs::finder(count, &connectors));
                specs.extend(self.at_hand(model).into_iter().cloned());
            }
        }
        if !specs.is_empty() && model.view.own_tools {
            specs.push(tool_specs::result_reader());
        }
        specs
    }
}
