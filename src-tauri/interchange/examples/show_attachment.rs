//! Prints what a model would be given for a file: `show_attachment PATH [URL]`.
//! With a URL, the file is read as if it had been fetched from there.

use std::process::ExitCode;

use throughline_interchange::{AttachmentError, read_attachment_file, read_fetched, scaled_image};

const MAX_SIDE: u32 = 1568;

fn main() -> ExitCode {
    throughline_interchange::serve_if_reader();
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("Usage: show_attachment PATH [URL]");
        return ExitCode::FAILURE;
    };
    show(path.as_ref())
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn show(path: &std::path::Path) -> Result<(), AttachmentError> {
    let (attachment, blob) = match std::env::args().nth(2) {
        Some(url) => read_fetched(&url, "", &url, std::fs::read(path)?)?,
        None => read_attachment_file(path)?,
    };
    for part in &attachment.left_out {
        eprintln!("{part}");
    }
    if let Some(text) = attachment.text() {
        println!("{text}");
    } else {
        let (media_type, sent) = scaled_image(&blob.bytes, MAX_SIDE)?;
        println!("{:?}, sent as {} bytes of {media_type}", attachment.content, sent.len());
    }
    Ok(())
}
