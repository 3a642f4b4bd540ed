//! The calls of one reply, and what a turn does with tools before its first request.

use throughline_context::{Action, Role, StepEnd};
use throughline_store::{NewEntry, PendingReply, Slot};
use throughline_web::query_as_sent;

use super::approvals::Approvals;
use super::call::Call;
use super::finding::find_tools;
use super::history;
use super::outside::Outside;
use super::paging::read_on;
use super::result::{Brought, Place, step_view};
use crate::api::{Activity, Cause, Notice, Result};
use crate::ground::claims::Claim;
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::Running;
use crate::next::links::{pasted_links, unread_links};
use crate::next::planner::Planner;
use crate::next::snapshot::Snapshot;
use crate::next::tool_specs::{READ_PAGE, WEB_SEARCH};
use crate::next::toolbox::switches_of;

/// Kept back for the line that says there is more.
const CLOSING_TOKENS: u32 = 40;

#[derive(Clone)]
pub struct Tools {
    pub storage: Storage,
    pub planner: Planner,
    pub approvals: Approvals,
    pub events: Events,
}

/// Of the result that will stand at `position`, as one of `calls`.
fn place_at(Snapshot { frame, model, .. }: &Snapshot, position: u32, calls: usize) -> Place<'_> {
    let tokens = (frame.budget.tool_round / calls as u32).saturating_sub(CLOSING_TOKENS).max(CLOSING_TOKENS);
    Place {
        calibration: &frame.setting.calibration,
        tokens,
        number: model.view.own_tools.then_some(position + 1),
    }
}

impl Tools {
    /// Gives the reply a result for each call. Before anything is asked or run, the reply's slot says what would be
    /// true of each if the app ended then, so recovery seals a whole round and nothing runs twice.
    pub async fn answer(
        &self,
        snapshot: &Snapshot,
        running: &Running,
        reply: &mut PendingReply,
    ) -> Result<()> {
        let session = &snapshot.session;
        let toolbox = self.storage.read(|db| self.planner.models.toolbox(db, session))?;
        let written = &reply.message.tool_calls;
        let starts_fresh = history::starts_fresh(written, &snapshot.frame);
        let calls: Vec<Call> = written.iter().map(|call| Call::read(call, &toolbox)).collect();
        let place = |index: usize| place_at(snapshot, session.length + 1 + index as u32, calls.len());
        let ended = |index: usize, end| Brought::ended(end).into_entry(&calls[index], place(index));
        reply.results = (0..calls.len()).map(|index| ended(index, StepEnd::NotRun)).collect();
        for (index, call) in calls.iter().enumerate() {
            if running.is_cancelled() {
                break;
            }
            let note = |end| {
                reply.results[index] = ended(index, end);
                self.storage.write(|db| db.fill_slot(session.key, Slot::Reply, reply))
            };
            reply.results[index] = if call.action.is_outside() {
                self.outside(snapshot, running, call, place(index), note).await?
            } else {
                self.inside(snapshot, call, place(index), starts_fresh)?.into_entry(call, place(index))
            };
        }
        Ok(())
    }

    async fn outside(
        &self,
        snapshot: &Snapshot,
        running: &Running,
        call: &Call,
        place: Place<'_>,
        mut note: impl FnMut(StepEnd) -> Result<()>,
    ) -> Result<NewEntry> {
        let Self { storage, planner, approvals, events } = self;
        let brought = match &call.arguments {
            Err(why) => Brought::unreadable(why),
            Ok(arguments) => {
                let (models, action) = (&planner.models, &call.action);
                let outside = Outside { storage, models, approvals, snapshot, running, action, arguments };
                note(StepEnd::NotRun)?;
                match outside.bar().await? {
                    Some(end) => Brought::ended(end),
                    None => {
                        note(StepEnd::Interrupted)?;
                        Box::pin(outside.run()).await
                    }
                }
            }
        };
        for blob in &brought.blobs {
            storage.write(|db| db.keep_blob(snapshot.session.key, blob))?;
        }
        let entry = brought.into_entry(call, place);
        if !planner.models.in_app
            && let Some(step) = step_view(&entry.message, String::new()).filter(|step| !step.is_material)
        {
            events.notify(&snapshot.session.id, Notice::StepFellShort { step: Box::new(step) });
        }
        Ok(entry)
    }

    /// These only read the library, and take no time.
    fn inside(&self, snapshot: &Snapshot, call: &Call, place: Place, starts_fresh: bool) -> Result<Brought> {
        let Self { storage, planner, .. } = self;
        Ok(match (&call.action, &call.arguments) {
            (Action::Other { .. }, _) => Brought::new(StepEnd::Failed, history::NO_SUCH_TOOL),
            (_, Err(why)) => Brought::unreadable(why),
            (Action::ReadOn, Ok(arguments)) => {
                match storage.read(|db| read_on(db, snapshot, arguments, place.tokens))? {
                    Some((text, citation)) => Brought { citations: vec![citation], ..Brought::done(text) },
                    None => Brought::new(StepEnd::Failed, "There is no long result with that number."),
                }
            }
            (Action::FindTools { query }, _) => {
                let mut toolbox = storage.read(|db| planner.models.toolbox(db, &snapshot.session))?;
                let text = find_tools(&mut toolbox, &snapshot.model, query, place);
                storage.write(|db| db.fill_slot(snapshot.session.key, Slot::FoundTools, &toolbox.found))?;
                Brought::done(text)
            }
            _ => storage.read(|db| {
                history::run(db, &planner.meaning, snapshot, &call.written, place.tokens, starts_fresh)
            })?,
        })
    }

    /// Only those whose tools have never been listed. The others start at their first call.
    pub async fn start_connectors(
        &self,
        Claim { session: id, running, .. }: &Claim,
        model: &str,
    ) -> Result<()> {
        let (models, session) = (&self.planner.models, self.storage.session(id)?);
        let switches = self.storage.read(|db| switches_of(db, &session, &models.all.settings()))?;
        for connector in switches.connectors_on().cloned() {
            if !models.named(&session, model)?.view.tools {
                if !models.in_app {
                    self.events.notify(id, Notice::ModelHasNoTools);
                }
                break;
            }
            if models.connectors.known_tools(&connector).is_some() {
                continue;
            }
            running.show(Activity::StartingConnector { connector: connector.clone() });
            let listing = Box::pin(models.connectors.tools(&connector));
            let listed = running.cancel_token().run_until_cancelled(listing).await;
            running.show(Activity::Replying);
            if let Err(error) = listed.ok_or(Cause::Cancelled)? {
                let failure = Cause::Connector { error }.into();
                self.events.notify(id, Notice::ConnectorUnavailable { connector, failure });
            }
        }
        Ok(())
    }

    /// For a model that cannot ask: reads the links of the message that the chat ends in, or else searches for it.
    pub async fn look_up(&self, Claim { session: id, running, .. }: &Claim, model: &str) -> Result<()> {
        let (models, session) = (&self.planner.models, self.storage.session(id)?);
        if models.named(&session, model)?.view.own_tools
            || !self.storage.read(|db| switches_of(db, &session, &models.all.settings()))?.web
        {
            return Ok(());
        }
        let snapshot = self.planner.snapshot(id, model)?;
        let last = snapshot.live.tail.last().filter(|last| last.message.role == Role::User && !last.excluded);
        let Some(asked) = last.map(|last| &last.message) else { return Ok(()) };
        let read = |url: String| Call::unasked(READ_PAGE, Action::ReadPage { url });
        let mut calls: Vec<Call> = unread_links(asked).into_iter().map(|link| read(link.into())).collect();
        let query = query_as_sent(&asked.text);
        if pasted_links(asked).is_empty() && !query.is_empty() {
            calls.push(Call::unasked(WEB_SEARCH, Action::SearchWeb { query }));
        }
        let mut leaf = session.leaf;
        for (call, position) in calls.iter().zip(session.length..) {
            let place = place_at(&snapshot, position, calls.len());
            let entry = self.outside(&snapshot, running, call, place, |_| Ok(())).await?;
            // Retry then looks it up afresh.
            if running.is_cancelled() {
                return Err(Cause::Cancelled.into());
            }
            leaf = Some(self.storage.write(|db| db.append(session.key, leaf, leaf, &entry))?);
        }
        Ok(())
    }
}
