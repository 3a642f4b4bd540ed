//! The report of a problem.

use std::io::Write;
use std::path::PathBuf;

use throughline_models::Models;

use super::saving::{replace_file, unwritable};
use crate::api::Result;
use crate::ground::logging::logs_folder;

pub struct Reports {
    pub models: Models,
    pub data_dir: PathBuf,
}

impl Reports {
    /// Of the settings it holds only the providers' kinds: an address or the instructions may be private.
    pub async fn save_problem_report(&self, path: PathBuf) -> Result<()> {
        let settings = self.models.settings();
        let kinds: Vec<_> = settings.providers.values().map(|provider| provider.kind).collect();
        let (system, processor) =
            (sysinfo::System::long_os_version().unwrap_or_default(), std::env::consts::ARCH);
        let logs = std::fs::read_dir(logs_folder(&self.data_dir)).into_iter().flatten().flatten();
        let mut logs: Vec<PathBuf> = logs.map(|file| file.path()).collect();
        logs.sort();
        let write = |report: &mut std::fs::File| {
            writeln!(report, "Throughline {} on {system} {processor}", env!("CARGO_PKG_VERSION"))?;
            writeln!(report, "Providers: {kinds:?}\n{:?}\n", settings.compaction)?;
            logs.iter().try_for_each(|log| std::io::copy(&mut std::fs::File::open(log)?, report).map(drop))
        };
        replace_file(&path, |report| write(report).map_err(|error| unwritable(Some(&path), &error)))
    }
}
