//! A connector's program. It ends with the app, and so does all that it has started, however the app ends.

use std::io;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use throughline_models::ConnectorSettings;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::launch::Secrets;
use crate::{ConnectorError, environment};

/// For a program to end by itself once its input has.
pub(crate) const GRACE: Duration = Duration::from_secs(1);
const KEPT_BYTES: usize = 4096;
const KEPT_LINES: usize = 12;

/// Dropping it ends the program too, without waiting.
pub(crate) struct Process {
    child: Box<dyn ChildWrapper>,
    warden: Option<Child>,
    complaints: Arc<Mutex<Vec<u8>>>,
    listening: JoinHandle<()>,
    secrets: Secrets,
}

impl Process {
    pub async fn start(
        program: &str,
        settings: &ConnectorSettings,
        secrets: &Secrets,
    ) -> Result<(Self, ChildStdout, ChildStdin), ConnectorError> {
        let path = match secrets.0.get("PATH").or(settings.env.get("PATH")) {
            Some(own) => own.into(),
            None => environment::search_path().await.clone(),
        };
        let home = std::env::home_dir().filter(|home| home.is_dir()).unwrap_or_else(|| ".".into());
        let found = which::which_in(program, Some(&path), &home)
            .map_err(|_| ConnectorError::ProgramMissing { program: program.to_owned() })?;
        let mut command = Command::new(found);
        command.args(settings.args.iter().map(|argument| secrets.fill(argument))).current_dir(home);
        command.env_clear().envs(environment::inherited()).env("PATH", path);
        command.envs(&settings.env).envs(&secrets.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, warden) = spawn(command).map_err(|error| ConnectorError::NotStarted {
            program: program.to_owned(),
            detail: error.to_string(),
        })?;
        let output = child.stdout().take().expect("it was piped");
        let input = child.stdin().take().expect("it was piped");
        let complaints = Arc::default();
        let listening =
            tokio::spawn(listen(child.stderr().take().expect("it was piped"), Arc::clone(&complaints)));
        Ok((Self { child, warden, complaints, listening, secrets: secrets.clone() }, output, input))
    }

    pub async fn exited(&mut self) {
        self.child.wait().await.ok();
    }

    /// Call it once the program's input is closed. Gives its code if it ended by itself, and its last words.
    pub async fn end(mut self) -> (Option<i32>, String) {
        let status = timeout(GRACE, self.child.wait()).await;
        match self.warden.take() {
            Some(warden) => drop(warden),
            None => drop(self.child.start_kill()),
        }
        timeout(3 * GRACE, self.child.wait()).await.ok();
        timeout(GRACE, &mut self.listening).await.ok();
        let complaints = self.complaints.lock().unwrap_or_else(PoisonError::into_inner);
        let complaints = self.secrets.hide(&String::from_utf8_lossy(&complaints));
        let lines: Vec<&str> = complaints.lines().filter(|line| !line.trim().is_empty()).collect();
        let code = status.ok().and_then(|status| status.ok()?.code());
        (code, lines[lines.len().saturating_sub(KEPT_LINES)..].join("\n"))
    }
}

async fn listen(mut errors: ChildStderr, complaints: Arc<Mutex<Vec<u8>>>) {
    let mut chunk = [0; KEPT_BYTES];
    while let Ok(size @ 1..) = errors.read(&mut chunk).await {
        let mut kept = complaints.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&chunk[..size]);
        if let Some(surplus @ 1..) = kept.len().checked_sub(KEPT_BYTES) {
            // Between words, since half a secret would not be recognized.
            let word = kept[surplus..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            kept.drain(..surplus + word);
        }
    }
}

/// The program joins the process group of a warden, which waits for the end of a pipe that only we hold, and then
/// ends the group. The system closes that pipe even if we are killed.
#[cfg(unix)]
fn spawn(mut command: Command) -> io::Result<(Box<dyn ChildWrapper>, Option<Child>)> {
    const WARDEN: &str = "trap '' TERM HUP; read _; kill -TERM 0; sleep 1; kill -KILL 0";
    let mut warden = Command::new("/bin/sh");
    warden.args(["-c", WARDEN]).process_group(0);
    let warden = warden.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(warden.id().expect("it has not been waited for").cast_signed());
    Ok((CommandWrap::from(command).spawn()?, Some(warden)))
}

/// The system ends a job's processes when its last handle is closed.
#[cfg(windows)]
fn spawn(command: Command) -> io::Result<(Box<dyn ChildWrapper>, Option<Child>)> {
    use process_wrap::tokio::{CreationFlags, JobObject, KillOnDrop};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let flags = CreationFlags(CREATE_NO_WINDOW);
    Ok((CommandWrap::from(command).wrap(flags).wrap(KillOnDrop).wrap(JobObject).spawn()?, None))
}
