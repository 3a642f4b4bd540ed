//! Builds the UI before Tauri embeds it, so that `cargo install` alone gives a working window.

use std::process::Command;
use std::{env, fs};

const LOCK: &str = "package-lock.json";
/// A copy of the lock file from which `node_modules` was installed.
const INSTALLED_LOCK: &str = "node_modules/.installed-lock.json";

fn main() {
    for input in [LOCK, "ui/index.html", "ui/src", "ui/vite.config.ts"] {
        println!("cargo::rerun-if-changed={input}");
    }
    install_packages();
    npm(&["run", "build"]);
    tauri_build::build();
    if loader_reads_packed_relocations() {
        // Unpacked they are 3 MB, all of which is read at each launch.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

/// That takes glibc 2.36.
fn loader_reads_packed_relocations() -> bool {
    let Ok(report) = Command::new("getconf").arg("GNU_LIBC_VERSION").output() else { return false };
    let report = String::from_utf8_lossy(&report.stdout);
    let minor = report.trim().strip_prefix("glibc 2.").and_then(|minor| minor.parse::<u32>().ok());
    env::var("HOST") == env::var("TARGET") && minor >= Some(36)
}

fn install_packages() {
    let lock = fs::read(LOCK).expect("package-lock.json is readable");
    if fs::read(INSTALLED_LOCK).is_ok_and(|installed| installed == lock) {
        return;
    }
    npm(&["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
    fs::write(INSTALLED_LOCK, lock).expect("node_modules is writable");
}

fn npm(arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo would read npm's standard output as instructions.
    match Command::new(program).args(arguments).stdout(std::io::stderr()).status() {
        Ok(status) => assert!(status.success(), "`npm {}` failed", arguments.join(" ")),
        Err(error) => panic!("building Throughline needs Node.js 20.19 or later, with npm: {error}"),
    }
}
