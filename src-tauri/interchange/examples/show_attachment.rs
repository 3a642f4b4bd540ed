//! Prints what a model would be given for a file: `show_attachment PATH`.

use std::process::ExitCode;

use throughline_interchange::{AttachmentError, read_attachment_file, scaled_image};

const MAX_SIDE: u32 = 1568;

fn main() -> ExitCode {
    throughline_interchange::serve_if_reader();
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("Usage: show_attachment PATH");
        return ExitCode::FAILURE;
    };
    show(path.as_ref())
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn show(path: &std::path::Path) -> Result<(), AttachmentError> {
    let (attachment, blob) = read_attachment_file(path)?;
    if let Some(text) = attachment.text() {
        println!("{text}");
    } else {
        let (media_type, sent) = scaled_image(&blob.bytes, MAX_SIDE)?;
        println!("{:?}, sent as {} bytes of {media_type}", attachment.content, sent.len());
    }
    Ok(())
}
