//! The variables that a connector's program inherits.

use std::ffi::OsString;

use tokio::sync::OnceCell;

/// What programs need to find their files, the desktop and the network. Any other variable may hold a key.
const INHERITED: &str = "ALL_PROXY APPDATA COMSPEC DBUS_SESSION_BUS_ADDRESS DISPLAY DOCKER_HOST HOME HOMEDRIVE \
    HOMEPATH HTTPS_PROXY HTTP_PROXY LANG LANGUAGE LOCALAPPDATA LOGNAME NODE_EXTRA_CA_CERTS NO_PROXY PATHEXT \
    PROCESSOR_ARCHITECTURE PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) SHELL SSL_CERT_DIR SSL_CERT_FILE SYSTEMDRIVE \
    SYSTEMROOT TEMP TERM TMP TMPDIR TZ USER USERNAME USERPROFILE WAYLAND_DISPLAY WINDIR XAUTHORITY";

pub(crate) fn inherited() -> impl Iterator<Item = (OsString, OsString)> {
    std::env::vars_os().filter(|(name, _)| {
        let name = name.to_string_lossy().to_ascii_uppercase();
        name.starts_with("LC_") || name.starts_with("XDG_") || INHERITED.split(' ').any(|known| known == name)
    })
}

/// The login shell's `PATH`, and then ours. An app started from the desktop lacks what the shell's profile adds.
pub(crate) async fn search_path() -> &'static OsString {
    static PATH: OnceCell<OsString> = OnceCell::const_new();
    PATH.get_or_init(async || {
        let paths = [login_path().await, std::env::var_os("PATH")];
        let folders = paths.iter().flatten().flat_map(std::env::split_paths);
        std::env::join_paths(folders).unwrap_or_default()
    })
    .await
}

#[cfg(windows)]
async fn login_path() -> Option<OsString> {
    None
}

#[cfg(unix)]
async fn login_path() -> Option<OsString> {
    use std::process::Stdio;
    use std::time::Duration;

    use process_wrap::tokio::{CommandWrap, ProcessSession};
    use tokio::io::{AsyncBufReadExt, BufReader};

    const PATIENCE: Duration = Duration::from_secs(5);
    // A profile may print anything before this.
    const MARK: &str = "throughline-path";

    let mut command = CommandWrap::with_new(std::env::var_os("SHELL")?, |command| {
        command.args(["-i", "-l", "-c", &format!("echo {MARK}; printenv PATH")]).kill_on_drop(true);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    });
    // In our session, an interactive shell would take the terminal.
    let mut shell = command.wrap(ProcessSession).spawn().ok()?;
    let mut lines = BufReader::new(shell.stdout().take()?).lines();
    let reading = async {
        while !lines.next_line().await.ok()??.ends_with(MARK) {}
        lines.next_line().await.ok()?
    };
    let path = tokio::time::timeout(PATIENCE, reading).await.ok().flatten();
    if path.is_none() {
        tracing::warn!("the login shell did not tell its PATH");
    }
    path.map(Into::into)
}
