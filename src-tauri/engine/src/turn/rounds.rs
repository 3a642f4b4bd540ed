//! The rounds of a turn whose message is stored, and what follows the last.

use throughline_context::{ErrorClass, ProviderError};
use throughline_store::Hold;

use super::begun::Begun;
use super::fitting::{Fitter, TooLong};
use super::reply::{Replied, Replier};
use super::titles::Titles;
use crate::api::{Cause, Event, Failure, FailureCode, Fate, Notice, Result, Sent};
use crate::ground::asking::Asker;
use crate::ground::claims::{Claim, Claims};
use crate::ground::events::Events;
use crate::ground::storage::Storage;
use crate::ground::work::WorkList;
use crate::memory::compaction::Compactor;
use crate::memory::preparing::Preparer;
use crate::memory::reading::Readings;
use crate::memory::reduction::Reductions;
use crate::memory::steering::Steering;
use crate::next::attempts::{Attempt, KeptFailure, Task, position_if_shown};
use crate::next::planner::Planner;
use crate::next::recall::Recalled;
use crate::next::request::NextRequest;
use crate::next::snapshot::Snapshot;
use crate::next::wanted::wanted_in;
use crate::tools::round::Tools;

/// After this many, the model is offered no tools and has to answer.
const MOST_TOOL_ROUNDS: u32 = 12;
/// Each halves the pictures, or takes a third off their sides.
const MOST_PICTURE_REFUSALS: u32 = 12;

pub struct Turn {
    pub claim: Claim,
    pub model: String,
    /// The model is not the chat's own, and gives this one reply.
    pub borrowed: bool,
    pub task: Task,
    pub begun: Option<Begun>,
    pub read_all: bool,
}

#[derive(Clone)]
pub struct Rounds {
    pub storage: Storage,
    pub planner: Planner,
    pub asker: Asker,
    pub tools: Tools,
    pub claims: Claims,
    pub compactor: Compactor,
    pub readings: Readings,
    pub reductions: Reductions,
    pub steering: Steering,
    pub work: WorkList,
    pub events: Events,
    /// Only the app, which stays open, does these after a reply.
    pub afterwards: Option<(Preparer, Titles)>,
}

impl Rounds {
    pub async fn run(&self, turn: Turn) -> Result<Sent> {
        let outcome = self.rounds(&turn).await;
        let Turn { claim, model, borrowed, task, read_all, .. } = turn;
        claim.running.end_stream();
        let tidied = match &self.afterwards {
            Some((preparer, titles)) if outcome.is_ok() && !borrowed && !claim.running.is_cancelled() => {
                titles.improve(&claim.session).and(preparer.prepare_summary(&claim.session, &model))
            }
            _ => self.claims.recover(&claim),
        };
        if let Err(failure) = tidied {
            tracing::warn!(session = %claim.session, code = ?failure.code, "could not tidy up after the turn");
        }
        self.end(claim, outcome.as_ref().err(), Attempt { task, model: Some(model), borrowed, read_all });
        outcome
    }

    /// A failure is kept with the chat, and holds its queue, before the chat is free again.
    pub fn end(&self, claim: Claim, failure: Option<&Failure>, attempt: Attempt) {
        let session = claim.session.clone();
        let event = match failure {
            Some(failure) if failure.code != FailureCode::Cancelled => {
                tracing::warn!(%session, code = ?failure.code, "the turn failed");
                let kept = self.storage.write(|db| {
                    let chat = db.session(&session)?;
                    // What was entered meanwhile was written for a version that never came.
                    let hold = match attempt.task {
                        Task::Regenerate(entry) if position_if_shown(db, &chat, entry)?.is_some() => {
                            Hold::OtherBranch
                        }
                        _ => Hold::Failure,
                    };
                    db.set_failure(chat.key, &KeptFailure { cause: (*failure.cause).clone(), attempt })?;
                    db.hold_queue(chat.key, hold)
                });
                if kept.is_err_and(|unkept| unkept.code != FailureCode::NotFound) {
                    self.work.cancel(|work| work.session() == Some(&session));
                    self.events.notify(&session, Notice::FailureNotKept { failure: failure.clone() });
                }
                Event::TurnFailed { session, failure: failure.clone() }
            }
            _ => Event::TurnFinished { session, stopped: claim.running.is_cancelled() },
        };
        drop(claim);
        self.events.publish(event);
    }

    async fn rounds(&self, Turn { claim, model, borrowed, begun, read_all, .. }: &Turn) -> Result<Sent> {
        let Self { storage, planner, asker, tools, compactor, reductions, work, events, .. } = self;
        let (running, borrowed) = (&claim.running, *borrowed);
        let mut fitter = Fitter {
            planner,
            compactor,
            reductions,
            work,
            events,
            claim,
            model,
            borrowed,
            compaction_spent: false,
            begun: begun.as_ref().map(|begun| begun.message.text.as_str()),
        };
        let replier = Replier { storage, asker, tools, running, begun: begun.as_ref() };
        // Recall is looked up once. Each class of refusal is recovered from once.
        let (mut recalled, mut refusals, mut too_long, mut tool_rounds) = (None, Vec::new(), None, 0);
        let (mut told_of_wanted, mut picture_refusals) = (false, 0);
        if begun.is_none() {
            tools.start_connectors(claim, model).await?;
        }
        loop {
            if running.is_cancelled() {
                return Err(Cause::Cancelled.into());
            }
            // In each round, since a refusal may be the first sign that the model has no tools.
            if begun.is_none() && !*read_all {
                tools.look_up(claim, model).await?;
            }
            let read = if *read_all {
                Some(self.readings.read_all(claim, model).await?)
            } else {
                let kept = self.readings.kept(&storage.session(&claim.session)?, || fitter.snapshot())?;
                // The marks in a reply that is continued must go on meaning the same.
                kept.filter(|(_, kept)| {
                    begun.as_ref().is_none_or(|it| it.message.reading == Some(kept.reading))
                })
            };
            let (mut snapshot, findings) = match read {
                Some((snapshot, findings)) => (snapshot, Some(findings)),
                None => (fitter.make_fit(too_long.take()).await?, None),
            };
            if refusals.is_empty() && snapshot.frame.setting.begun.as_deref() != fitter.begun {
                events.notify(&claim.session, Notice::ContinuedFromPart);
            }
            if tool_rounds >= MOST_TOOL_ROUNDS {
                snapshot.frame.setting.tools.clear();
            }
            // After a refusal for length, only what the person asked for is recalled.
            if refusals.contains(&ErrorClass::Overflow) {
                snapshot.session.options.recall = false;
            }
            if snapshot.has_more_to_recall() {
                planner.catch_up_index(&snapshot, running.cancel_token())?;
            }
            let request = NextRequest { findings, ..planner.request(snapshot, recalled.take())? };
            told_of_wanted = told_of_wanted || self.tell_of_wanted(&request)?;
            let replied = replier.reply(&request).await?;
            recalled = Some(request.recalled);
            match replied {
                Replied::Answered(text, links) => {
                    let mut sent = Sent { reply: Some(text), links, ..Sent::default() };
                    if let Some(findings) = request.findings {
                        self.readings.mark_answered(&request.snapshot.session)?;
                        (sent.reading, sent.sources) = (Some(findings.reading), findings.sources);
                    }
                    return Ok(sent);
                }
                Replied::CalledTools { starts_fresh } => {
                    tool_rounds += 1;
                    if tool_rounds == MOST_TOOL_ROUNDS {
                        events.notify(&claim.session, Notice::ToolRoundsSpent { rounds: tool_rounds });
                    }
                    if starts_fresh {
                        recalled = Some(Recalled::default());
                        self.start_fresh(&fitter.snapshot()?)?;
                    }
                }
                // What the refusal taught is already kept, so the next request is built on it.
                Replied::RefusedForPictures(_) if picture_refusals < MOST_PICTURE_REFUSALS => {
                    picture_refusals += 1
                }
                Replied::Refused(error) | Replied::RefusedForPictures(error) => {
                    if !is_recoverable(&error, &request.snapshot) || refusals.contains(&error.class) {
                        return Err(error.into());
                    }
                    refusals.push(error.class);
                    if error.class == ErrorClass::Overflow {
                        too_long =
                            Some(error.output_limit.map_or(TooLong::History, |_| TooLong::HistoryAndReply));
                        recalled = None;
                    }
                }
            }
        }
    }

    /// False where the request holds all that the person asked for, and there is nothing to tell.
    fn tell_of_wanted(&self, request: &NextRequest) -> Result<bool> {
        let wanted = self.storage.read(|db| wanted_in(db, request))?;
        let fates: Vec<Fate> = wanted
            .iter()
            .map(|wanted| wanted.fate)
            .filter(|fate| !matches!(fate, Fate::Whole | Fate::LeftOut))
            .collect();
        if fates.is_empty() {
            return Ok(false);
        }
        self.events.notify(&request.snapshot.session.id, Notice::WantedNotWhole { fates });
        Ok(true)
    }

    fn start_fresh(&self, Snapshot { session, frame, live, .. }: &Snapshot) -> Result<()> {
        if let Some(epoch) = frame.fresh_start(live, true) {
            let checkpoint = self.steering.commit_fresh_start(session, &epoch)?;
            self.events.notify(&session.id, Notice::ModelStartedFresh { checkpoint });
        }
        Ok(())
    }
}

fn is_recoverable(error: &ProviderError, snapshot: &Snapshot) -> bool {
    match error.class {
        ErrorClass::Overflow => snapshot.frame.setting.policy.enabled,
        ErrorClass::OutputLimitTooHigh | ErrorClass::ToolsUnsupported => true,
        ErrorClass::PerMinuteCap
        | ErrorClass::RateLimit
        | ErrorClass::Quota
        | ErrorClass::Key
        | ErrorClass::UnknownModel
        | ErrorClass::ServerDown
        | ErrorClass::BrokenStream
        | ErrorClass::Rejected => false,
    }
}
