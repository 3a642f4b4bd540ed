//! A very large ChatGPT export through the command line, whose memory is watched from outside.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Outcome;
use crate::bench::{milliseconds_since, report_ratio};

const MOST_MEGABYTES: u64 = 300;

pub fn run() -> Outcome {
    let this_program = std::env::current_exe()?;
    let programs = this_program.parent().ok_or("no folder")?;
    let (small, _) = import(programs, 50)?;
    let (large, peak) = import(programs, 500)?;
    report_ratio("Import of 500 MB", large, "ten times that of 50 MB", small * 10.0, 1.25);
    let verdict = if peak <= MOST_MEGABYTES { "met" } else { "MISSED" };
    println!("Its peak memory: {peak} MB, at most {MOST_MEGABYTES}: {verdict}");
    Ok(())
}

/// Milliseconds, and the most resident megabytes.
fn import(programs: &Path, megabytes: u32) -> Outcome<(f64, u64)> {
    let folder = tempfile::tempdir()?;
    let export = folder.path().join("conversations.json");
    let mut generate = Command::new(programs.join("examples").join("generate_chatgpt_export"));
    if !generate.arg(&export).arg(megabytes.to_string()).stdout(Stdio::null()).status()?.success() {
        return Err("the export could not be generated".into());
    }
    let start = Instant::now();
    let peak = peak_megabytes(folder.path(), [OsStr::new("import"), export.as_os_str()])?;
    Ok((milliseconds_since(start), peak))
}

/// The most resident memory of a command of the command line.
pub fn peak_megabytes(data: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome<u64> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("throughline-cli"));
    let mut child = command.arg("--data-dir").arg(data).args(arguments).stdout(Stdio::null()).spawn()?;
    let (mut system, pid, mut peak) = (System::new()?, Pid::from_u32(child.id()), 0);
    loop {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            true,
            ProcessRefreshKind::nothing().with_memory(),
        );
        peak = peak.max(system.process(pid).map_or(0, sysinfo::Process::memory));
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(peak / 1_000_000),
            Some(status) => return Err(format!("the command ended with {status}").into()),
            None => std::thread::sleep(Duration::from_millis(20)),
        }
    }
}
