//! One child process, and one order's exchange with it.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use throughline_context::LocalCause;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{ChildStdin, ChildStdout, Command};

use crate::protocol::{CHILD_ARGUMENT, Order, Outcome, Report};

/// A child that has not stopped by then is taken to be stuck.
const STOP_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Priority {
    #[default]
    Usual,
    /// Gives way to whatever else wants the processor.
    Background,
}

pub(crate) struct Child {
    process: tokio::process::Child,
    orders: ChildStdin,
    reports: Lines<BufReader<ChildStdout>>,
}

impl Child {
    pub fn start(program: &Path, models_dir: &Path, priority: Priority) -> Result<Self, LocalCause> {
        let mut command = Command::new(program);
        command.arg(CHILD_ARGUMENT).arg(models_dir).kill_on_drop(true);
        // What a crash prints might quote the chat, so it reaches no log.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Otherwise a failed assertion in ggml starts a debugger.
        command.env("GGML_NO_BACKTRACE", "1");
        // OpenMP's threads spin for milliseconds while they wait for each other. When another program wants
        // a core, that makes a reply several times as slow as sleeping does.
        command.env("GOMP_SPINCOUNT", std::env::var_os("GOMP_SPINCOUNT").unwrap_or_else(|| "1000".into()));
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
            let class = if priority == Priority::Background { BELOW_NORMAL_PRIORITY_CLASS } else { 0 };
            command.creation_flags(CREATE_NO_WINDOW | class);
        }
        let mut process =
            command.spawn().map_err(|error| LocalCause::NotStarted { detail: error.to_string() })?;
        #[cfg(unix)]
        if priority == Priority::Background
            && let Some(id) = process.id()
        {
            /// A tenth of a core that another program wants, so that the work still ends on a busy computer.
            const NICENESS: i32 = 10;
            // SAFETY: this has no preconditions. It fails only where the child is lower still, or gone.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, id, NICENESS) };
        }
        let orders = process.stdin.take().expect("standard input is piped");
        let reports = BufReader::new(process.stdout.take().expect("standard output is piped")).lines();
        Ok(Self { process, orders, reports })
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    /// Hands every report but the last to `hear`. `None` means that `unwanted` came first, and that
    /// the child is still at work.
    pub async fn obey(
        &mut self,
        order: &Order,
        hear: impl FnMut(Report),
        unwanted: impl Future<Output = ()>,
    ) -> Option<Result<Outcome, LocalCause>> {
        self.send(order).await;
        tokio::select! {
            outcome = self.outcome(hear) => Some(outcome),
            () = unwanted => None,
        }
    }

    /// Ends the order in progress, and keeps what the child has loaded and read.
    pub async fn stop(&mut self) {
        self.send(&Order::Stop).await;
        if tokio::time::timeout(STOP_PATIENCE, self.outcome(drop)).await.is_err() {
            self.end().await;
        }
    }

    pub async fn end(&mut self) {
        // This fails only where the child has ended already.
        self.process.kill().await.ok();
    }

    async fn send(&mut self, order: &Order) {
        let mut line = serde_json::to_vec(order).expect("an order is plain data, with Unicode paths");
        line.push(b'\n');
        // A child that has gone is found out when its reports end.
        if self.orders.write_all(&line).await.is_ok() {
            self.orders.flush().await.ok();
        }
    }

    async fn outcome(&mut self, mut hear: impl FnMut(Report)) -> Result<Outcome, LocalCause> {
        while let Ok(Some(line)) = self.reports.next_line().await {
            match serde_json::from_str(&line) {
                Ok(Report::Ended(outcome)) => return outcome,
                Ok(report) => hear(report),
                Err(_) => break,
            }
        }
        self.end().await;
        let status = self.process.wait().await.map_or_else(|error| error.to_string(), |end| end.to_string());
        tracing::warn!(status, "the built-in model's process ended unasked");
        Err(LocalCause::Crashed { detail: status })
    }
}
