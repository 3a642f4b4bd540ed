//! Runs a fold's passes, saving after each.

use throughline_context::chapters::Reading;
use throughline_context::{ErrorClass, Pass, ReplyEvent, StopReason};

use super::job::{Folded, Job, PlannedFold, Purpose};
use crate::api::{Activity, Cause, Failure, Notice, Result};
use crate::ground::asking::{Asker, Asking, End, Heard, waiting};
use crate::ground::events::Events;
use crate::ground::work::Running;
use crate::next::planner::Planner;
use crate::next::setbacks::Setbacks;

/// How often one fold is planned again for what a pass has taught.
const MOST_LESSONS: u32 = 4;

enum Written {
    Summary(Reading),
    /// The pass must be split.
    TooLong,
    /// The next pass will differ: in its output limit, or its pictures. This is the failure if that never helps.
    Taught(Failure),
}

#[derive(Clone)]
pub struct Passes {
    pub planner: Planner,
    pub asker: Asker,
    pub events: Events,
}

impl Passes {
    /// Changes no context. None where there is nothing to fold.
    pub async fn fold(&self, job: &Job, running: &Running) -> Result<Option<Folded>> {
        Ok(self.run(job, running).await?.map(|planned| planned.finish(job.purpose)))
    }

    /// For a compaction that nobody asked for, and that failed or left the chat as full as before.
    pub fn count_setback(&self, job: &Job) -> Result<()> {
        let summarizer = self.planner.models.summarizer_name(&job.model);
        let turns = self.planner.storage.write(|db| {
            let session = db.session(&job.session)?;
            Setbacks::of(db, &session, summarizer)?.add_one(db, &session)
        })?;
        if turns > 0 {
            self.events.notify(&job.session, Notice::CompactionPaused { turns });
        }
        Ok(())
    }

    pub(super) async fn run(&self, job: &Job, running: &Running) -> Result<Option<PlannedFold>> {
        let (models, reads_all) = (&self.planner.models.all, job.purpose == Purpose::ReadAll);
        let mut gone = None;
        if let Some(summarizer) = &models.settings().compaction.summary_model
            && !reads_all
            && models.refreshed(summarizer).await.is_err()
        {
            gone = Some(summarizer.clone());
        }
        let mut chunk_max_chars = None;
        let mut lessons = 0;
        // A refusal changes what is known of the model, so the work is planned again after one.
        'plan: loop {
            let Some(mut planned) = PlannedFold::new(&self.planner, job, chunk_max_chars)? else {
                return Ok(None);
            };
            // Only the command line gets this far without it.
            if let Some(model) = gone.take() {
                let instead = planned.summarizer.view.model.clone();
                self.events.notify(&job.session, Notice::SummaryModelReplaced { model, instead });
            }
            let mut steps = 0;
            while !planned.fold.is_done() {
                let pass = planned.fold.next_pass().ok_or(if reads_all {
                    Cause::NoRoomToRead
                } else {
                    Cause::NoRoomForPass
                })?;
                let step = planned.fold.progress.passes + 1;
                // Counting what remains reads it all, so a long fold does it now and then.
                if steps < step + 16 || step % 64 == 0 {
                    steps = step - 1 + planned.fold.remaining().passes;
                }
                let activity = if reads_all {
                    Activity::ReadingAll { step, steps }
                } else {
                    Activity::Compacting { step, steps }
                };
                planned.fold.lose_pictures(&pass, |image| {
                    self.asker.pictures.is_unreadable(image, &planned.summarizer)
                });
                match self.write_summary(&mut planned, &pass, running, activity).await? {
                    Written::Summary(reading) => planned.fold.advance(&pass, reading),
                    Written::TooLong => {
                        chunk_max_chars = Some(pass.chars() / 2);
                        continue 'plan;
                    }
                    Written::Taught(failure) if lessons == MOST_LESSONS => return Err(failure),
                    Written::Taught(_) => {
                        lessons += 1;
                        continue 'plan;
                    }
                }
                if planned.fold.can_be_resumed() {
                    self.planner.storage.write(|db| {
                        db.fill_slot(planned.snapshot.session.key, job.slot(), &planned.fold.progress)
                    })?;
                }
                planned.summarizer.calibration = models.known(&planned.summarizer.view.model)?.calibration;
                planned.fold.recalibrate(planned.summarizer.calibration.clone());
            }
            return Ok(Some(planned));
        }
    }

    /// A reply that is empty, cut off or no summary is asked for once more.
    async fn write_summary(
        &self,
        planned: &mut PlannedFold,
        pass: &Pass,
        running: &Running,
        step: Activity,
    ) -> Result<Written> {
        let mut was_useless = false;
        let mut cut_off_before = None;
        loop {
            running.show(step.clone());
            let (prompt, tally) = planned.fold.prompt(pass, cut_off_before.is_some());
            let asking = Asking {
                session: &planned.snapshot.session,
                model: &planned.summarizer,
                prompt,
                tally,
                cancel: running.cancel_token(),
            };
            let answer = self
                .asker
                .ask(asking, |heard| {
                    match heard {
                        Heard::Event(ReplyEvent::Waiting { milliseconds, class }) => {
                            running.show(waiting(*milliseconds, *class))
                        }
                        Heard::Grown(_) => running.show(step.clone()),
                        Heard::Event(_) => {}
                    }
                    Ok(())
                })
                .await?;
            if answer.thought_took_its_room()
                && self.asker.models.learn_to_allow_for_thought(&planned.summarizer)
            {
                return Ok(Written::Taught(Cause::EmptySummary.into()));
            }
            let reason = match answer.end {
                End::Finished(_) if answer.cut_in_silence => return Ok(Written::TooLong),
                End::Finished(reason) => reason,
                End::Cancelled => return Err(Cause::Cancelled.into()),
                End::Failed(error) if answer.needs_fewer_pictures => {
                    return Ok(Written::Taught(error.into()));
                }
                End::Failed(error) => {
                    let model = &planned.summarizer.view.model;
                    return match error.class {
                        ErrorClass::Overflow | ErrorClass::PerMinuteCap => Ok(Written::TooLong),
                        ErrorClass::OutputLimitTooHigh => Ok(Written::Taught(error.into())),
                        ErrorClass::UnknownModel
                            if self.planner.models.in_app && *model != planned.snapshot.model.view.model =>
                        {
                            Err(Cause::SummaryModelGone { model: model.clone() }.into())
                        }
                        _ => Err(error.into()),
                    };
                }
            };
            // A pass may find nothing to note, and notes that are cut off hold more than briefer ones would.
            if matches!(step, Activity::ReadingAll { .. }) {
                let (summary, cut_off) = (answer.message.text, reason == StopReason::CutOff);
                if reason == StopReason::Declined {
                    return Err(Cause::ReadingDeclined.into());
                } else if summary.trim().is_empty() && cut_off {
                    return Err(Cause::EmptyReply.into());
                }
                return Ok(Written::Summary(Reading { summary, note: String::new(), cut_off }));
            }
            let mut reading = Reading::of(&answer.message.text, reason == StopReason::CutOff);
            // A note alone must not replace the summary, unless the model has nothing else to give.
            if reading.summary.is_empty() && !reading.note.is_empty() {
                if planned.fold.stop_taking_notes() {
                    continue;
                }
                reading.summary = std::mem::take(&mut reading.note);
            }
            let flaw = if reading.summary.is_empty() {
                Some(Cause::EmptySummary)
            } else if reason == StopReason::Declined || planned.fold.is_declined_in(pass, &reading.summary) {
                Some(Cause::SummaryDeclined)
            } else {
                None
            };
            match (flaw, cut_off_before.take()) {
                (Some(_), Some(before)) => return Ok(Written::Summary(before)),
                (Some(flaw), None) if was_useless => return Err(flaw.into()),
                (Some(_), None) => was_useless = true,
                (None, None) if reading.cut_off => cut_off_before = Some(reading),
                (None, _) => return Ok(Written::Summary(reading)),
            }
        }
    }
}
