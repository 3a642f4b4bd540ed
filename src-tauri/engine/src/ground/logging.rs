//! Rolling logs. What is logged is ids, counts and error codes: never a key or a message's text.

use std::path::{Path, PathBuf};

use tracing::Level;
use tracing_appender::non_blocking::WorkerGuard;
use tracing_appender::rolling::{Builder, Rotation};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const DAYS_KEPT: usize = 7;

pub fn logs_folder(data_dir: &Path) -> PathBuf {
    data_dir.join("logs")
}

/// Lines are written until the result is dropped. A folder that cannot be written is reported by `Engine::open`.
pub fn start_logging(data_dir: &Path) -> Option<WorkerGuard> {
    let folder = logs_folder(data_dir);
    std::fs::create_dir_all(&folder).ok()?;
    let files = Builder::new()
        .rotation(Rotation::DAILY)
        .filename_suffix("log")
        .max_log_files(DAYS_KEPT)
        .build(folder)
        .ok()?;
    let (writer, guard) = tracing_appender::non_blocking::NonBlockingBuilder::default()
        .buffered_lines_limit(1024)
        .finish(files);
    // Libraries may log what passes through them, so only our own crates are heard.
    let ours = Targets::new().with_target("throughline", Level::INFO);
    let lines = tracing_subscriber::fmt::layer().with_ansi(false).with_writer(writer);
    tracing_subscriber::registry().with(lines).with(ours).try_init().ok()?;
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // A panic's message may quote text, so only its place is kept.
        tracing::error!("panic at {}", panic.location().map(ToString::to_string).unwrap_or_default());
        print_panic(panic);
    }));
    Some(guard)
}
