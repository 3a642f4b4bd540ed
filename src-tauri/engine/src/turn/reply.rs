//! Streams one reply and seals it, with the results of the tools that it calls.

use throughline_context::{
    Action, Assembled, Concession, Ending, Link, Message, ProviderError, ReplyEvent, StopReason, Thinking,
    with_real_marks,
};
use throughline_store::{NewEntry, PendingReply, Session, Slot, StoreError};

use super::begun::Begun;
use super::saver::Saver;
use crate::api::{Activity, Cause, Notice, Result};
use crate::ground::asking::{Answer, Asker, Asking, End, Heard, waiting};
use crate::ground::clock::now;
use crate::ground::storage::Storage;
use crate::ground::work::Running;
use crate::next::request::NextRequest;
use crate::next::snapshot::Snapshot;
use crate::tools::history::starts_fresh;
use crate::tools::round::Tools;

pub enum Replied {
    Answered(String, Vec<Link>),
    CalledTools {
        starts_fresh: bool,
    },
    /// Before the model said anything.
    Refused(ProviderError),
    /// The same, and the next request will hold fewer pictures or smaller ones.
    RefusedForPictures(ProviderError),
}

pub struct Replier<'a> {
    pub storage: &'a Storage,
    pub asker: &'a Asker,
    pub tools: &'a Tools,
    pub running: &'a Running,
    pub begun: Option<&'a Begun>,
}

impl Replier<'_> {
    pub async fn reply(&self, request: &NextRequest) -> Result<Replied> {
        let Snapshot { session, frame, model, .. } = &request.snapshot;
        let mut pending = PendingReply {
            parent: session.leaf.ok_or(StoreError::LeafMoved)?,
            message: Message {
                reading: request.findings.as_ref().map(|it| it.reading),
                sources: sources_in(&self.storage.read(|db| db.since_last_asked(session))?),
                ..Message::default()
            },
            created_at: now(),
            model: model.view.model.clone(),
            citations: request.citations(),
            pinned: false,
            results: Vec::new(),
        };
        let (answer, fingerprint) = self.stream(request, &pending).await?;

        let complete = matches!(answer.end, End::Finished(StopReason::Complete | StopReason::Declined));
        let said_anything = match self.begun {
            // A model that only repeats the last words, and ends, has found the reply whole.
            Some(_) if complete => !answer.message.text.trim().is_empty(),
            Some(begun) => !begun.addition(&answer.message.text).trim().is_empty(),
            None => answer.said_anything(),
        };
        pending.message = told_as(&pending.message, answer.message);
        let message = &mut pending.message;
        // A call in a reply that did not end well may be only half of one.
        if !complete || frame.setting.tools.is_empty() {
            message.tool_calls.clear();
        }
        if complete {
            message.provider_data = answer.provider_data.map(|data| model.bound(data, fingerprint));
        }
        if !message.tool_calls.is_empty() {
            return self.seal_with_results(&request.snapshot, pending).await;
        }

        let pending = self.whole(pending);
        let answered = Replied::Answered(pending.message.text.clone(), pending.message.sources.clone());
        let (ending, outcome) = match answer.end {
            End::Failed(error) if !said_anything && answer.needs_fewer_pictures => {
                (Ending::Interrupted, Ok(Replied::RefusedForPictures(error)))
            }
            End::Failed(error) if !said_anything => (Ending::Interrupted, Ok(Replied::Refused(error))),
            End::Cancelled if !said_anything => (Ending::Stopped, Err(Cause::Cancelled.into())),
            End::Failed(error) => (Ending::Interrupted, Err(error.into())),
            End::Cancelled => (Ending::Stopped, Ok(answered)),
            End::Finished(reason) => {
                let outcome = if !said_anything || pending.message.text.trim().is_empty() {
                    Err(Cause::EmptyReply.into())
                } else {
                    Ok(answered)
                };
                (if reason == StopReason::CutOff { Ending::CutOff } else { Ending::Complete }, outcome)
            }
        };
        if said_anything {
            self.seal(session, &pending.sealed(ending))?;
        } else {
            self.storage.write(|db| db.clear_slot(session.key, Slot::Reply))?;
        }
        outcome
    }

    fn whole(&self, reply: PendingReply) -> PendingReply {
        let mut reply = match self.begun {
            Some(begun) => begun.joined(reply),
            None => reply,
        };
        if let Some(reading) = reply.message.reading {
            reply.message.text = with_real_marks(&reply.message.text, reading.sources);
        }
        reply
    }

    /// Also gives the fingerprint of what was sent.
    async fn stream(&self, request: &NextRequest, pending: &PendingReply) -> Result<(Answer, String)> {
        let (Snapshot { session, model, .. }, running) = (&request.snapshot, self.running);
        let Assembled { prompt, fingerprint, .. } = request.assemble();
        let asking =
            Asking { session, model, prompt, tally: request.tally(), cancel: running.cancel_token() };
        let mut saver = Saver::start(self.storage.clone(), session.key);
        let (mut said, mut shown_bytes) = (String::new(), 0);
        let hear = |heard: Heard| {
            match heard {
                Heard::Grown(message) => {
                    running.show(Activity::Replying);
                    let message =
                        told_as(&pending.message, Message { tool_calls: Vec::new(), ..message.clone() });
                    saver.save(self.whole(PendingReply { message, ..pending.clone() }))?;
                }
                Heard::Event(ReplyEvent::Text(text)) => match self.begun {
                    Some(begun) => {
                        said.push_str(text);
                        let added = begun.addition(&said);
                        running.stream(session.length, added.get(shown_bytes..).unwrap_or(""), "");
                        shown_bytes = added.len();
                    }
                    None => running.stream(session.length, text, ""),
                },
                Heard::Event(ReplyEvent::Reasoning(text)) => running.stream(session.length, "", text),
                Heard::Event(ReplyEvent::TextWasReasoning) => {
                    (said, shown_bytes) = (String::new(), 0);
                    running.restream_as_reasoning(session.length);
                }
                Heard::Event(ReplyEvent::Conceded(concession)) => self.tell_of(*concession, session),
                Heard::Event(&ReplyEvent::Reading { done, total }) => {
                    running.show(Activity::Reading { done, total })
                }
                Heard::Event(&ReplyEvent::Waiting { milliseconds, class }) => {
                    running.show(waiting(milliseconds, class))
                }
                Heard::Event(_) => {}
            }
            Ok(())
        };
        Ok((self.asker.ask(asking, hear).await?, fingerprint))
    }

    fn tell_of(&self, concession: Concession, Session { id, options, .. }: &Session) {
        let of_thinking = match concession {
            Concession::NoThinkingControl if options.thinking != Thinking::Usual => true,
            Concession::NoTemperature => false,
            _ => return,
        };
        self.asker.events.notify(id, Notice::ChoiceRefused { of_thinking });
    }

    /// The calls and their results are sealed together, so no crash leaves a call unanswered.
    async fn seal_with_results(&self, snapshot: &Snapshot, mut reply: PendingReply) -> Result<Replied> {
        // What was recalled or found is cited by the reply that answers.
        reply.citations.clear();
        reply.message.sources.clear();
        self.tools.answer(snapshot, self.running, &mut reply).await?;
        let starts_fresh =
            starts_fresh(&reply.message.tool_calls, &snapshot.frame) && !self.running.is_cancelled();
        self.seal(&snapshot.session, &reply.sealed(Ending::Complete))?;
        Ok(Replied::CalledTools { starts_fresh })
    }

    fn seal(&self, session: &Session, entries: &[NewEntry]) -> Result<()> {
        self.storage.write(|db| {
            let mut leaf = session.leaf;
            for entry in entries {
                leaf = Some(db.append(session.key, leaf, leaf, entry)?);
            }
            db.clear_unfinished(session.key)
        })?;
        self.running.end_stream();
        Ok(())
    }
}

/// What the model said, with what was known of the reply before it began.
fn told_as(known: &Message, said: Message) -> Message {
    Message { reading: known.reading, sources: known.sources.clone(), ..said }
}

/// The pages that were read, and then those that were only found.
fn sources_in(turn: &[Message]) -> Vec<Link> {
    let mut steps: Vec<_> = turn.iter().filter_map(|message| message.step.as_ref()).collect();
    steps.sort_by_key(|step| !matches!(step.action, Action::ReadPage { .. }));
    let mut sources: Vec<Link> = Vec::new();
    for link in steps.into_iter().flat_map(|step| &step.links) {
        if sources.iter().all(|known| known.url != link.url) {
            sources.push(link.clone());
        }
    }
    sources
}
