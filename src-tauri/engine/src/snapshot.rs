//! A chat as one model would be shown it now.

use throughline_context::{Checkpoint, Frame, Live, Pin, SessionId, Setting};
use throughline_models::{Model, WindowSource};
use throughline_store::{Db, Session};

use crate::api::{Failure, FailureCode};
use crate::{Engine, Result, tools};

pub struct Snapshot {
    pub session: Session,
    pub checkpoint: Option<Checkpoint>,
    pub live: Live,
    pub model: Model,
    pub frame: Frame,
}

impl Snapshot {
    pub fn used(&self) -> u32 {
        self.frame.measure(&self.live).used
    }
}

impl Engine {
    pub(crate) fn session(&self, id: &SessionId) -> Result<Session> {
        Ok(self.store.read(|db| db.session(id))?)
    }

    /// A chat whose provider is gone gets no other in its place: it goes only where the person sent it.
    pub(crate) fn model_name(&self, session: &Session) -> Result<String> {
        session.model.clone().or_else(|| self.models.settings().model.clone()).ok_or_else(|| {
            match self.models.view().problem {
                Some(problem) => Failure::new(FailureCode::Settings, problem.to_string()),
                None => {
                    Failure::new(FailureCode::NoModel, "No model is connected yet. Connect one in Settings.")
                }
            }
        })
    }

    /// From what is already known: it contacts nobody.
    pub(crate) fn model_for(&self, session: &Session, name: &str) -> Result<Model> {
        let mut model = self.models.known(name)?;
        if let Some(limit) = session.options.memory_limit.filter(|limit| *limit < model.view.window) {
            model.view.window = limit;
            model.view.window_source = WindowSource::ChatLimit;
        }
        Ok(model)
    }

    /// None where the chat can only be read.
    pub(crate) fn connected_model(&self, session: &Session) -> Result<Option<Model>> {
        match self.model_name(session).and_then(|name| self.model_for(session, &name)) {
            Err(failure) if failure.code == FailureCode::NoModel => Ok(None),
            other => other.map(Some),
        }
    }

    pub(crate) fn frame(&self, session: &Session, model: &Model, pins: Vec<Pin>) -> Frame {
        let settings = self.models.settings();
        let view = &model.view;
        Frame::new(Setting {
            model: view.model.clone(),
            window: view.window,
            max_output: view.max_output_tokens,
            vision: view.vision,
            calibration: model.calibration.clone(),
            policy: settings.compaction.clone(),
            instructions: session
                .options
                .instructions
                .clone()
                .unwrap_or_else(|| settings.instructions.clone()),
            tools: if view.tools { tools::specs(&settings.compaction) } else { Vec::new() },
            pins,
        })
    }

    /// For a turn or a fold, in which a message that awaits its reply is always in view.
    pub(crate) fn snapshot(&self, id: &SessionId, model: &str) -> Result<Snapshot> {
        let model = self.model_for(&self.session(id)?, model)?;
        Ok(self.store.read(|db| {
            let session = db.session(id)?;
            let checkpoint = db.checkpoint_in_force(session.key, session.length, 0)?;
            let mut snapshot = self.snapshot_under(db, session.length, session, checkpoint, model)?;
            if let Some(asked) = db.covered_question(snapshot.session.key, &snapshot.live)? {
                snapshot.frame.restore_question(&mut snapshot.live, &asked);
            }
            Ok(snapshot)
        })?)
    }

    pub(crate) fn snapshot_under(
        &self,
        db: &Db,
        length: u32,
        session: Session,
        checkpoint: Option<Checkpoint>,
        model: Model,
    ) -> throughline_store::Result<Snapshot> {
        let live = db.live(session.key, checkpoint.as_ref(), length)?;
        let frame = self.frame(&session, &model, db.pins(session.key)?);
        Ok(Snapshot { session, checkpoint, live, model, frame })
    }
}
