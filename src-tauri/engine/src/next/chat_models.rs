//! Which model serves a chat, from what is already known. It contacts nobody.

use throughline_connectors::Connectors;
use throughline_context::{ChatKind, Frame, Pin, Setting, Thinking, briefing, paragraphs};
use throughline_models::{Model, Models, ModelsError, ProviderKind, WindowSource};
use throughline_store::{Db, Session};

use super::tool_specs;
use super::toolbox::Toolbox;
use super::walls::Viewer;
use crate::api::{Cause, FailureCode, Result};
use crate::ground::clock::calendar;

/// Whether its window is the chat's memory limit.
pub fn is_limited(model: &Model) -> bool {
    model.view.window_source == WindowSource::ChatLimit
}

#[derive(Clone)]
pub struct ChatModels {
    pub all: Models,
    pub connectors: Connectors,
    /// The app asks before it uses a model that was not chosen. Running a command is consent.
    pub in_app: bool,
}

impl ChatModels {
    /// A chat whose provider is gone gets no other in its place: it goes only where the person sent it.
    pub fn name_for(&self, session: &Session) -> Result<String> {
        if let Some(name) = session.model.clone().or_else(|| self.all.settings().model.clone()) {
            return Ok(name);
        }
        Err(match self.all.view().problem {
            Some(cause) => ModelsError::Settings { cause }.into(),
            None => Cause::NoModel.into(),
        })
    }

    /// Within the chat's memory limit.
    pub fn named(&self, session: &Session, name: &str) -> Result<Model> {
        let mut model = self.all.known(name)?;
        if let Some(limit) = session.options.memory_limit
            && limit < model.view.window
        {
            model.view.window = limit;
            model.view.window_source = WindowSource::ChatLimit;
        }
        if session.options.thinking == Thinking::Most {
            model.allow_for_long_thought();
        }
        Ok(model)
    }

    pub fn own(&self, session: &Session) -> Result<Model> {
        self.named(session, &self.name_for(session)?)
    }

    /// None where the chat can only be read.
    pub fn connected(&self, session: &Session) -> Result<Option<Model>> {
        match self.own(session) {
            Err(failure) if failure.code == FailureCode::NoModel => Ok(None),
            other => other.map(Some),
        }
    }

    /// The model that writes this chat's summaries.
    pub fn summarizer(&self, session: &Session, own: &Model) -> Result<Model> {
        let Some(model) = self.all.settings().compaction.summary_model.clone() else {
            return Ok(own.clone());
        };
        match self.named(session, &model) {
            Err(_) if self.in_app => Err(Cause::SummaryModelGone { model }.into()),
            Err(_) => Ok(own.clone()),
            chosen => chosen,
        }
    }

    /// The name of that model, whether or not it is there.
    pub fn summarizer_name(&self, own: &str) -> String {
        self.all.settings().compaction.summary_model.clone().unwrap_or_else(|| own.to_owned())
    }

    /// Whether a draft can be counted by the model's own tokenizer without leaving this computer.
    /// A vendor's protocol on a loopback address may well be a proxy to that vendor.
    pub fn counts_privately(&self, model: &Model) -> bool {
        let provider = &model.view.provider;
        let kind = self.all.settings().providers.get(&provider.name).map(|provider| provider.kind);
        provider.on_this_computer
            && model.can_count()
            && matches!(kind, Some(ProviderKind::BuiltIn | ProviderKind::OpenaiChat))
    }

    pub fn viewer<'a>(&self, session: &'a Session, floor: u32, model: Option<&Model>) -> Viewer<'a> {
        Viewer::new(session, floor, model, self.all.settings().recall.across_chats)
    }

    pub fn toolbox(&self, db: &Db, session: &Session) -> throughline_store::Result<Toolbox> {
        Toolbox::of(db, session, self.all.settings(), &self.connectors)
    }

    pub fn frame(
        &self,
        db: &Db,
        session: &Session,
        model: &Model,
        pins: Vec<Pin>,
    ) -> throughline_store::Result<Frame> {
        let settings = self.all.settings();
        let view = &model.view;
        let about_me = if session.kind == ChatKind::Temporary { "" } else { &settings.about_me };
        let (instructions, notes) = match db.project_of(session)? {
            Some(project) => {
                (project.options.instructions.unwrap_or_default(), db.project_notes(project.key)?)
            }
            None => Default::default(),
        };
        let own = session.options.instructions_with(&settings.instructions);
        // Whatever a fresh start changes, it leaves the overhead as it is.
        let searches_others = self.viewer(session, 0, Some(model)).may_draw();
        let briefing = briefing(about_me, &instructions, &notes);
        let mut tools = Vec::new();
        if view.own_tools {
            tools = tool_specs::history(&settings.compaction, settings.send_dates, searches_others);
        }
        if view.tools {
            tools.append(&mut self.toolbox(db, session)?.specs(model));
        }
        Ok(Frame::new(Setting {
            model: view.model.clone(),
            window: view.window,
            max_output: view.max_output_tokens,
            vision: view.vision,
            returns_reasoning: model.demands_reasoning(),
            calibration: model.calibration.clone(),
            policy: settings.compaction.clone(),
            instructions: if briefing.is_empty() { own } else { paragraphs([own, briefing]) },
            tools,
            pins,
            calendar: settings.send_dates.then(calendar),
            begun: None,
        }))
    }
}
