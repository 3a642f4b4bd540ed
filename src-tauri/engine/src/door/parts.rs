//! Builds each part from those that it uses, and hands each request to the one that serves it.

use std::path::Path;
use std::sync::{Arc, Mutex};

use throughline_connectors::Connectors;
use throughline_models::Models;

use crate::api::{Replies, Request, Result, for_each_request};
use crate::ground::asking::Asker;
use crate::ground::claims::Claims;
use crate::ground::events::Events;
use crate::ground::meaning::Meaning;
use crate::ground::pictures::Pictures;
use crate::ground::storage::Storage;
use crate::ground::tasks::Tasks;
use crate::ground::work::WorkList;
use crate::library::about_me::AboutMe;
use crate::library::backups::Backups;
use crate::library::chats::Chats;
use crate::library::connections::Connections;
use crate::library::connector_setup::ConnectorSetup;
use crate::library::continuing::Continuing;
use crate::library::drafts::Drafts;
use crate::library::embedding::Embedding;
use crate::library::export::Exports;
use crate::library::import::Imports;
use crate::library::meaning_model::MeaningModel;
use crate::library::projects::Projects;
use crate::library::repairs::Repairs;
use crate::library::reports::Reports;
use crate::library::search::Searches;
use crate::library::trash::Trash;
use crate::library::upkeep::Upkeep;
use crate::memory::admission::Admissions;
use crate::memory::compaction::Compactor;
use crate::memory::editing::Editing;
use crate::memory::expanding::Expanding;
use crate::memory::facts::Facts;
use crate::memory::manual::ManualFolds;
use crate::memory::noting::Noting;
use crate::memory::passes::Passes;
use crate::memory::preparing::Preparer;
use crate::memory::reading::Readings;
use crate::memory::reduction::Reductions;
use crate::memory::steering::Steering;
use crate::next::chat_models::ChatModels;
use crate::next::estimates::Estimates;
use crate::next::planner::Planner;
use crate::tools::approvals::Approvals;
use crate::tools::round::Tools;
use crate::turn::queue::Queue;
use crate::turn::rounds::Rounds;
use crate::turn::titles::Titles;
use crate::turn::turns::Turns;
use crate::view::citations::Citations;
use crate::view::contents::Contents;
use crate::view::describe::Descriptions;
use crate::view::files::Files;
use crate::view::meter::Meter;
use crate::view::ties::Reaches;
use crate::view::timeline::Timelines;

/// What the parts are built from.
pub struct Ground {
    pub storage: Storage,
    pub models: Models,
    pub connectors: Connectors,
    pub work: WorkList,
    pub tasks: Tasks,
    pub events: Events,
}

pub struct Parts {
    pub claims: Claims,
    pub admissions: Admissions,
    pub manual_folds: ManualFolds,
    pub steering: Steering,
    pub editing: Editing,
    pub expanding: Expanding,
    pub facts: Facts,
    pub drafts: Drafts,
    pub repairs: Repairs,
    pub upkeep: Upkeep,
    pub embedding: Embedding,
    pub meaning_model: MeaningModel,
    pub approvals: Approvals,
    pub turns: Turns,
    pub queue: Queue,
    pub chats: Chats,
    pub continuing: Continuing,
    pub projects: Projects,
    pub about_me: AboutMe,
    pub reaches: Reaches,
    pub trash: Trash,
    pub searches: Searches,
    pub imports: Imports,
    pub exports: Exports,
    pub backups: Backups,
    pub connections: Connections,
    pub connector_setup: ConnectorSetup,
    pub reports: Reports,
    pub descriptions: Descriptions,
    pub timelines: Timelines,
    pub citations: Citations,
    pub files: Files,
    pub contents: Contents,
    pub meter: Meter,
}

/// A part with a handle to each that it uses, under that one's name or another, and then any fields of its own.
macro_rules! part {
    ($part:ident: $($field:ident $(: $used:ident)?),* $(; $($own:tt)*)?) => {
        $part { $($field: part!(@handle $field $($used)?),)* $($($own)*)? }
    };
    (@handle $field:ident) => { $field.clone() };
    (@handle $field:ident $used:ident) => { $used.clone() };
}

impl Parts {
    pub fn new(
        Ground { storage, models, connectors, work, tasks, events }: &Ground,
        data_dir: &Path,
        in_app: bool,
    ) -> Self {
        let pictures = Pictures::new(storage.clone());
        let claims = part!(Claims: storage, work, events);
        let asker = part!(Asker: storage, models, pictures, events);
        let chat_models = part!(ChatModels: all: models, connectors; in_app);
        let embedder = models.embedder();
        let meaning = part!(Meaning: embedder, tasks, events; questions: Arc::default());
        let planner = part!(Planner: storage, models: chat_models, meaning);
        let estimates = part!(Estimates: storage, models: chat_models);
        let reductions = part!(Reductions: storage, models: chat_models, estimates, events);
        let admissions =
            part!(Admissions: storage, planner, claims, reductions, events; open: Arc::default(), in_app);
        let passes = part!(Passes: planner, asker, events);
        let compactor = part!(Compactor: storage, passes, work, events);
        let readings = part!(Readings: storage, passes, work);
        let manual_folds =
            part!(ManualFolds: storage, planner, claims, compactor, admissions, reductions, work);
        let steering = part!(Steering: storage, planner, claims, admissions, work, events);
        let editing = part!(Editing: storage, claims, planner, admissions);
        let expanding = part!(Expanding: storage, planner, claims, admissions, work);
        let facts = part!(Facts: storage, planner, admissions);
        let noting = part!(Noting: storage, embedder);
        let preparer = part!(Preparer: planner, passes, work, tasks, events; asked: Arc::default());
        let titles = part!(Titles: storage, models: chat_models, asker, work, tasks);
        let drafts = part!(Drafts: storage, models: chat_models, pictures);
        let repairs = part!(Repairs: storage, work, events);
        let upkeep = part!(Upkeep: storage, repairs, work, tasks, events);
        let embedding = part!(Embedding: storage, embedder, noting, work, tasks, events; open: Arc::clone(&admissions.open), failure: Arc::default());
        let meaning_model = part!(MeaningModel: storage, models, meaning, embedding, work);
        let approvals = part!(Approvals: connectors; waiting: Arc::default(), in_app);
        let tools = part!(Tools: storage, planner, approvals, events);
        let rounds = part!(Rounds: storage, planner, asker, tools, claims, compactor, readings, reductions, steering, work, events; afterwards: in_app.then_some((preparer, titles)));
        let turns = part!(Turns: storage, planner, claims, reductions, rounds, tasks);
        let queue = part!(Queue: storage, planner, estimates, claims, drafts, turns, rounds, work, tasks, events; in_app);
        let chats = part!(Chats: storage, work, events);
        let continuing = part!(Continuing: storage, folds: manual_folds);
        let projects = part!(Projects: storage, models, admissions, work);
        let about_me = part!(AboutMe: storage, models, embedder; adding: Mutex::default());
        let reaches = part!(Reaches: storage, models: chat_models);
        let trash = part!(Trash: storage, pictures, work);
        let searches = part!(Searches: storage, meaning, work);
        let imports = part!(Imports: storage, models, work);
        let exports = part!(Exports: storage);
        let backups = part!(Backups: storage, claims, admissions, work, events);
        let connections = part!(Connections: models, admissions, work);
        let connector_setup = part!(ConnectorSetup: connectors, work, events);
        let reports = part!(Reports: models; data_dir: data_dir.to_owned());
        let descriptions = part!(Descriptions: storage, models: chat_models, reductions, work);
        let timelines = part!(Timelines: storage);
        let citations = part!(Citations: storage);
        let files = part!(Files: storage);
        let contents = part!(Contents: storage);
        let meter = part!(Meter: storage, planner, estimates, pictures, work);
        Self {
            claims,
            admissions,
            manual_folds,
            steering,
            editing,
            expanding,
            facts,
            drafts,
            repairs,
            upkeep,
            embedding,
            meaning_model,
            approvals,
            turns,
            queue,
            chats,
            continuing,
            projects,
            about_me,
            reaches,
            trash,
            searches,
            imports,
            exports,
            backups,
            connections,
            connector_setup,
            reports,
            descriptions,
            timelines,
            citations,
            files,
            contents,
            meter,
        }
    }
}

macro_rules! dispatch {
    ($($(#[doc = $doc:literal])* $variant:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* } -> $reply:ty, $need:ident by $part:ident.$method:ident;)*) => {
        impl Parts {
            pub async fn dispatch(&self, request: Request) -> Result<serde_json::Value> {
                match request {
                    $(Request::$variant { $($field),* } => Box::pin(self.$part.$method($($field),*)).await.map(Replies::$method),)*
                }
            }
        }
    };
}
for_each_request!(dispatch);
