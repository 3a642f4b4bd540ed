//! Splits a response into the payloads of its events.
//!
//! One reader serves SSE, NDJSON and a single JSON answer. A strict SSE parser would drop the bare JSON
//! errors that LM Studio and Gemini put in a 200 response, and would set no limit on a line.

use std::io;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use serde_json::Value;
use tokio_util::bytes::Bytes;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};
use tokio_util::io::StreamReader;

use crate::split_characters::SplitCharacters;

/// The last event of a Responses stream repeats the whole reply.
const MAX_EVENT_BYTES: usize = 16 << 20;
const MAX_STREAM_BYTES: usize = 512 << 20;

pub(crate) enum Frame {
    Json(Value),
    Done,
    /// It starts as JSON does, so going on would leave a hole in the reply.
    Garbled,
    /// A keep-alive, a web page, or an error in plain words.
    Text(String),
}

pub(crate) enum Breakage {
    TooMuchData,
    Disconnected,
}

pub(crate) struct Frames {
    lines: BoxStream<'static, Result<Bytes, AnyDelimiterCodecError>>,
    /// The lines so far of a payload that has several.
    pending: Vec<u8>,
    split_characters: SplitCharacters,
    bytes_read: usize,
}

impl Frames {
    pub fn new(response: reqwest::Response) -> Self {
        let bytes = response.bytes_stream().map_err(|error| io::Error::other(error.without_url()));
        let codec = AnyDelimiterCodec::new_with_max_length(b"\n".to_vec(), Vec::new(), MAX_EVENT_BYTES);
        let lines = FramedRead::new(StreamReader::new(bytes), codec).boxed();
        Self { lines, pending: Vec::new(), split_characters: SplitCharacters::default(), bytes_read: 0 }
    }

    pub async fn next(&mut self) -> Result<Option<Frame>, Breakage> {
        let breakage = |error| match error {
            AnyDelimiterCodecError::MaxChunkLengthExceeded => Breakage::TooMuchData,
            AnyDelimiterCodecError::Io(_) => Breakage::Disconnected,
        };
        while let Some(line) = self.lines.try_next().await.map_err(breakage)? {
            self.bytes_read += line.len() + 1;
            if self.bytes_read > MAX_STREAM_BYTES || self.pending.len() > MAX_EVENT_BYTES {
                return Err(Breakage::TooMuchData);
            }
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if line.is_empty() && !self.pending.is_empty() {
                break;
            }
            let Some(payload) = payload(line) else { continue };
            if self.pending.is_empty() {
                if payload == b"[DONE]" {
                    return Ok(Some(Frame::Done));
                } else if !starts_as_json(payload) {
                    return Ok(Some(Frame::Text(String::from_utf8_lossy(payload).into_owned())));
                } else if let Some(json) = self.parse(payload) {
                    return Ok(Some(Frame::Json(json)));
                }
            }
            self.pending.extend(payload);
            self.pending.push(b'\n');
        }
        if self.pending.is_empty() {
            return Ok(None);
        }
        let whole = std::mem::take(&mut self.pending);
        Ok(Some(self.parse(&whole).map_or(Frame::Garbled, Frame::Json)))
    }

    fn parse(&mut self, payload: &[u8]) -> Option<Value> {
        match serde_json::from_slice(payload) {
            Ok(json) => Some(json),
            Err(error) if error.is_eof() => None,
            Err(_) => serde_json::from_str(&self.split_characters.mended(payload)).ok(),
        }
    }
}

/// Not `[PING]`.
fn starts_as_json(payload: &[u8]) -> bool {
    matches!(payload.strip_prefix(b"[").unwrap_or(payload).trim_ascii_start(), [] | [b'{', ..])
}

fn payload(line: &[u8]) -> Option<&[u8]> {
    let payload = match line.iter().position(|&byte| byte == b':').map(|colon| line.split_at(colon)) {
        // Older builds of llama-server name the field `error`.
        Some((b"data" | b"error", payload)) => payload[1..].trim_ascii(),
        Some((b"" | b"event" | b"id" | b"retry", _)) => return None,
        _ => line,
    };
    if payload.is_empty() { None } else { Some(payload) }
}
