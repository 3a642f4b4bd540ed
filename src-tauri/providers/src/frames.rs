//! Splits a response into the payloads of its events.
//!
//! One reader serves SSE and NDJSON. A strict SSE parser would drop the bare JSON errors that
//! LM Studio and Gemini put in a 200 response, and would set no limit on a line.

use std::io;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use serde_json::Value;
use tokio_util::codec::{FramedRead, LinesCodec, LinesCodecError};
use tokio_util::io::StreamReader;

/// The last event of a Responses stream repeats the whole reply.
const MAX_EVENT_BYTES: usize = 16 << 20;
const MAX_STREAM_BYTES: usize = 512 << 20;

pub(crate) enum Frame {
    Json(Value),
    /// `[DONE]`, or something that a server should not have sent.
    Text(String),
}

pub(crate) struct Frames {
    lines: BoxStream<'static, Result<String, LinesCodecError>>,
    /// The lines so far of a payload that has several.
    pending: String,
    bytes_read: usize,
}

impl Frames {
    pub fn new(response: reqwest::Response) -> Self {
        let bytes = response.bytes_stream().map_err(|error| io::Error::other(error.without_url()));
        let lines =
            FramedRead::new(StreamReader::new(bytes), LinesCodec::new_with_max_length(MAX_EVENT_BYTES));
        Self { lines: lines.boxed(), pending: String::new(), bytes_read: 0 }
    }

    pub async fn next(&mut self) -> Result<Option<Frame>, LinesCodecError> {
        while let Some(line) = self.lines.try_next().await? {
            self.bytes_read += line.len() + 1;
            if self.bytes_read > MAX_STREAM_BYTES || self.pending.len() > MAX_EVENT_BYTES {
                return Err(LinesCodecError::MaxLineLengthExceeded);
            }
            let line = line.trim_start_matches('\u{feff}');
            if line.is_empty() && !self.pending.is_empty() {
                break;
            }
            let Some(payload) = payload(line) else { continue };
            if self.pending.is_empty() {
                if let Ok(json) = serde_json::from_str(payload) {
                    return Ok(Some(Frame::Json(json)));
                } else if payload == "[DONE]" {
                    return Ok(Some(Frame::Text(payload.to_owned())));
                }
            }
            self.pending.push_str(payload);
            self.pending.push('\n');
        }
        if self.pending.is_empty() {
            return Ok(None);
        }
        let whole = std::mem::take(&mut self.pending);
        Ok(Some(serde_json::from_str(&whole).map_or(Frame::Text(whole), Frame::Json)))
    }
}

fn payload(line: &str) -> Option<&str> {
    let payload = match line.split_once(':') {
        // Older builds of llama-server name the field `error`.
        Some(("data" | "error", payload)) => payload,
        Some(("" | "event" | "id" | "retry", _)) => return None,
        _ => line,
    };
    let payload = payload.trim();
    if payload.is_empty() { None } else { Some(payload) }
}
