//! Documents are parsed in a child process, so that no file can take the app's memory, hold it up or close it.
//! The child is the same program, and does one job.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::document::{parse_document, parse_fetched};
use super::error::AttachmentError;
use super::pdf;
use crate::limits::{MB, READER_BYTES, READER_SECONDS, READERS_AT_ONCE};

const CHILD_ARGUMENT: &str = "--read-document";
/// Memory is watched from outside, since macOS enforces no limit on it. In this time a child can take
/// some tens of megabytes more.
const WATCH_INTERVAL: Duration = Duration::from_millis(25);
/// Parsers recurse, and Windows gives the main thread 1 MB. Only the part that is used takes memory.
const STACK_BYTES: usize = 64 * MB as usize;

static PROGRAM: OnceLock<io::Result<PathBuf>> = OnceLock::new();

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Gives a `Reading`.
    Read,
    /// Gives a title, which may be empty, and a `Reading`.
    ReadFetched { url: String, media_type: String },
    /// Gives a JPEG or nothing for each page.
    Draw { pages: Vec<u32>, max_side: u32 },
}

impl Job {
    /// As JSON.
    fn answer(&self, file: &[u8]) -> serde_json::Result<Vec<u8>> {
        match self {
            Self::Read => serde_json::to_vec(&parse_document(file)),
            Self::ReadFetched { url, media_type } => {
                serde_json::to_vec(&parse_fetched(file, url, media_type))
            }
            Self::Draw { pages, max_side } => serde_json::to_vec(&pdf::draw_pages(file, pages, *max_side)),
        }
    }

    pub fn run<T: DeserializeOwned>(&self, file: &[u8]) -> Result<T, AttachmentError> {
        let answer = match PROGRAM.get() {
            Some(program) => {
                let mut command = Command::new(program.as_ref().map_err(not_started)?);
                command.arg(CHILD_ARGUMENT).arg(serde_json::to_string(self).map_err(not_started)?);
                watched(command, file, READER_BYTES, Duration::from_secs(READER_SECONDS))?
            }
            None => self.answer(file).unwrap_or_default(),
        };
        // A child that has crashed gives no answer.
        let damaged =
            if pdf::is_pdf(file) { AttachmentError::DamagedPdf } else { AttachmentError::DamagedDocument };
        serde_json::from_slice(&answer).unwrap_or(Err(damaged))
    }
}

/// Call it first in `main`. In a child it does the job and never returns. Otherwise it makes this program the
/// one that reads documents. A test or fuzzer that does not call it parses them in its own process.
pub fn serve_if_reader() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != CHILD_ARGUMENT) {
        PROGRAM.get_or_init(std::env::current_exe);
        return;
    }
    let job = arguments.next().unwrap_or_default();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(job.as_encoded_bytes()));
    let served = worker.is_ok_and(|worker| matches!(worker.join(), Ok(Ok(()))));
    std::process::exit(i32::from(!served));
}

fn serve(job: &[u8]) -> io::Result<()> {
    let job: Job = serde_json::from_slice(job)?;
    let (mut length, mut file) = ([0; 8], Vec::new());
    io::stdin().read_exact(&mut length)?;
    io::stdin().take(u64::from_le_bytes(length)).read_to_end(&mut file)?;
    // The input stays open while the parent lives. Without one, nobody would watch the limits.
    thread::spawn(|| {
        drop(io::copy(&mut io::stdin(), &mut io::sink()));
        std::process::exit(1);
    });
    io::stdout().write_all(&job.answer(&file)?)?;
    io::stdout().flush()
}

fn not_started(error: impl ToString) -> AttachmentError {
    AttachmentError::ReaderNotStarted { detail: error.to_string() }
}

/// All that the child wrote, unless it passed a limit.
fn watched(
    mut command: Command,
    file: &[u8],
    bytes: u64,
    time: Duration,
) -> Result<Vec<u8>, AttachmentError> {
    let _seat = Seat::take();
    // What a crash prints might quote the document, so it reaches no log.
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let mut child = command.spawn().map_err(not_started)?;
    let mut input = child.stdin.take().expect("standard input is piped");
    let mut output = child.stdout.take().expect("standard output is piped");
    let (sender, answers) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            // A child that has gone is found out by its answer.
            drop(input.write_all(&(file.len() as u64).to_le_bytes()).and_then(|()| input.write_all(file)));
            let mut answer = Vec::new();
            drop(output.read_to_end(&mut answer));
            drop(sender.send(answer));
        });
        let outcome = within_limits(&child, &answers, bytes, time);
        // These fail only where the child has ended already.
        drop(child.kill());
        drop(child.wait());
        outcome
    })
}

fn within_limits(
    child: &Child,
    answers: &mpsc::Receiver<Vec<u8>>,
    bytes: u64,
    time: Duration,
) -> Result<Vec<u8>, AttachmentError> {
    let (start, id) = (Instant::now(), Pid::from_u32(child.id()));
    let mut system = System::new().map_err(not_started)?;
    loop {
        match answers.recv_timeout(WATCH_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => {}
            answer => return Ok(answer.unwrap_or_default()),
        }
        let memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, memory);
        if system.process(id).is_some_and(|process| process.memory() > bytes) {
            return Err(AttachmentError::TooMuchMemory { megabytes: bytes / MB });
        }
        if start.elapsed() > time {
            return Err(AttachmentError::TooSlow { seconds: time.as_secs() });
        }
    }
}

/// The right to have a child. Without it, many files dropped at once would multiply the limit on memory.
struct Seat;

static SEATS_TAKEN: Mutex<usize> = Mutex::new(0);
static SEAT_FREED: Condvar = Condvar::new();

impl Seat {
    fn take() -> Self {
        let taken = SEATS_TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        let free = SEAT_FREED.wait_while(taken, |taken| *taken >= READERS_AT_ONCE);
        *free.unwrap_or_else(PoisonError::into_inner) += 1;
        Self
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        *SEATS_TAKEN.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        SEAT_FREED.notify_one();
    }
}
