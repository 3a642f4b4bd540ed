//! What the app would show as a toast or a progress bar, on standard error.

use std::io::IsTerminal;

use throughline_engine::api::{
    Action, Activity, Event, Lost, Notice, ReadingReport, Repair, StepEnd, StepView,
};

#[derive(Default)]
pub struct Notices {
    last_progress: String,
}

impl Notices {
    pub fn show(&mut self, event: Event) {
        match event {
            Event::ResumeContextReduced { reduced, .. } => {
                let bound = match reduced.memory_limit {
                    Some(limit) => format!("its memory limit of {limit} tokens"),
                    None => format!("{} can read at once", reduced.model_label),
                };
                eprintln!(
                    "This chat is longer than {bound}. {} messages were set aside; nothing was deleted. \
                     `compact --set-aside` summarizes them.",
                    reduced.set_aside
                );
            }
            Event::SignInPage { address } => eprintln!("Open this address in your browser:\n{address}"),
            Event::Notice { notice, .. } => match notice {
                Notice::ModelStartedFresh { .. } => {
                    eprintln!("The model made a fresh start. `undo` takes it back.")
                }
                Notice::SilentCut { window } => {
                    eprintln!(
                        "The server read less than it was sent. Its window is now taken to be {window} tokens."
                    );
                }
                Notice::ExpansionWithdrawn { messages } => {
                    eprintln!(
                        "The {messages} messages that `expand` brought back no longer fit, and have left the context again."
                    )
                }
                Notice::PicturesUnread { names } => {
                    eprintln!("The model was not shown {}, which could not be read.", names.join(", "))
                }
                Notice::PicturesLeftOut { names } => {
                    eprintln!(
                        "The provider takes no more pictures at once, so the model was not shown {}.",
                        names.join(", ")
                    )
                }
                Notice::PicturesShrunk { side } => {
                    eprintln!(
                        "The provider refused pictures so large. They are now scaled down to {side} pixels."
                    )
                }
                Notice::ReplyCapped { tokens, by_balance } => {
                    let bound = if by_balance { "balance" } else { "limit for a minute" };
                    eprintln!(
                        "Your account's {bound} allows no longer reply, so this one may take only {tokens} tokens."
                    )
                }
                Notice::ChoiceRefused { of_thinking } => {
                    let choice = if of_thinking { "how hard to think" } else { "how freely to write" };
                    eprintln!("This model cannot be told {choice}, so it answers as usual.")
                }
                Notice::CompactionPaused { turns } => {
                    eprintln!(
                        "Compacting is not helping, so it is paused for {turns} turns. `compact` tries now."
                    )
                }
                Notice::CompactionFailed { failure } => {
                    eprintln!("The chat could not be compacted. {failure}")
                }
                Notice::SummaryModelReplaced { model, instead } => {
                    eprintln!(
                        "The summary model {model} is not available. {instead} writes the summary instead."
                    )
                }
                Notice::WantedNotWhole { .. } => {
                    eprintln!("The model is not shown all of what was chosen for this reply in the app.")
                }
                Notice::RecalledByWords { failure } => {
                    eprintln!("Older messages were looked up by their words alone. {failure}")
                }
                Notice::ConnectorUnavailable { connector, failure } => {
                    eprintln!("The model is not offered the tools of {connector}. {failure}")
                }
                Notice::ToolRoundsSpent { rounds } => {
                    eprintln!(
                        "The model used tools {rounds} times in a row, and must now answer without them."
                    )
                }
                Notice::ModelHasNoTools => eprintln!("This model cannot use tools, so no connector is used."),
                Notice::StepFellShort { step } => show_step(&step),
                Notice::Repaired { repair } => show_repair(&repair),
                // The command prints its own failure, continues no reply, and does nothing in the background.
                Notice::FailureNotKept { .. }
                | Notice::ContinuedFromPart
                | Notice::BackupFailed { .. }
                | Notice::AskToPrepareInBackground => {}
            },
            Event::ActivityChanged { activity: Some(Activity::Compacting { step, steps }), .. } => {
                self.progress(format!("Summarizing: step {step} of {steps}"));
            }
            Event::ActivityChanged { activity: Some(Activity::ReadingAll { step, steps }), .. } => {
                self.progress(format!("Reading everything: step {step} of {steps}"));
            }
            Event::ActivityChanged { activity: Some(Activity::Waiting { .. }), .. } => {
                self.progress("The provider is busy. Waiting to try again.".to_owned());
            }
            Event::DownloadProgress { progress } => {
                let tenths = progress.done_bytes * 10 / progress.total_bytes.max(1);
                self.progress(format!("{:?}: {}%", progress.stage, tenths * 10));
            }
            _ => {}
        }
    }

    fn progress(&mut self, line: String) {
        if std::io::stderr().is_terminal() && line != self.last_progress {
            eprintln!("{line}");
            self.last_progress = line;
        }
    }
}

pub fn show_reading(reading: &ReadingReport) {
    eprintln!("Read {} of {} messages.", reading.read, reading.of);
    let gaps = [
        (reading.other_chats, "Other chats among them"),
        (reading.project_files, "Files of the project that were read too"),
        (reading.walled_off, "Chats not read, since they are private or kept on this computer"),
        (reading.excluded, "Messages not read, since they are excluded"),
        (reading.released, "Messages not read, since they are above a fresh start"),
        (reading.files_unseen, "Pictures and files that the model could not be shown"),
        (reading.pages_unseen, "Scanned or damaged pages that the model could not be shown"),
        (reading.steps_cut_off, "Steps whose notes were cut off"),
        (reading.notes_condensed, "Notes that were condensed or left out to fit the model"),
    ];
    for (count, what) in gaps.into_iter().filter(|(count, _)| *count > 0) {
        eprintln!("{what}: {count}.");
    }
}

fn show_step(step: &StepView) {
    let (what, remedy) = match &step.action {
        Action::UseConnector { connector, tool, .. } => (
            format!("The tool {tool} of {connector}"),
            "Only tools in the connector's `allow` run here, and none is repeated after an interruption.",
        ),
        Action::ReadPage { url } => (
            format!("Reading {url}"),
            "Only public addresses that you wrote, or that a result held, are read here.",
        ),
        _ => ("The search of the web".to_owned(), ""),
    };
    let cause = step.failure.as_ref().map(ToString::to_string).unwrap_or_default();
    match step.end {
        Some(StepEnd::NotAllowed) => eprintln!("{what} was refused. {remedy}"),
        Some(StepEnd::Refused) => eprintln!("{what} was refused, as the settings say."),
        Some(StepEnd::Interrupted) => eprintln!("{what} was interrupted, and may have taken effect. {cause}"),
        _ => eprintln!("{what} failed. {cause}"),
    }
}

fn show_repair(repair: &Repair) {
    match &repair.damaged_file {
        Some(path) => {
            eprintln!("The database was damaged, and has been repaired. The damaged one is kept as {path}.")
        }
        None if repair.lost_anything() => {}
        None => eprintln!("The database was damaged, and has been repaired. Nothing was lost."),
    }
    for loss in &repair.chats {
        let lost = match &loss.lost {
            Lost::Chat => "was lost".to_owned(),
            Lost::Part { messages: 0, options: true } => "lost its title and options".to_owned(),
            Lost::Part { messages: 0, options: false } => {
                "lost a file, a summary, a mark or its draft".to_owned()
            }
            Lost::Part { messages, .. } => format!("lost {messages} of its messages"),
            Lost::Reply { path } => {
                format!("had an unfinished reply that belongs nowhere. It is kept as {path}")
            }
        };
        let offer = if loss.backup.is_some() { " The app can fetch it from a backup." } else { "" };
        eprintln!("“{}” ({}) {lost}.{offer}", loss.title, loss.session);
    }
    if repair.others_unknown {
        eprintln!("More may be lost than could be named.");
    }
}
