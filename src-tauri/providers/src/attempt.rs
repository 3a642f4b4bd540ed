//! Reads one response to its end, liberally as to framing and strictly as to how it ends.

use std::time::Duration;

use serde_json::Value;
use throughline_context::{ErrorClass, ProviderCause};
use tokio::time::timeout;

use crate::frames::{Breakage, Frame, Frames};
use crate::refusal::Refusal;
use crate::wire::{self, Decoder, Reading, Stop};
use crate::{Endpoint, Protocol};

/// Once a server has said why the reply ended, only its usage is still to come.
const PATIENCE_AFTER_THE_END: Duration = Duration::from_secs(10);
const MOST_STRAY_BYTES: usize = 2_000;

pub(crate) struct Attempt {
    frames: Frames,
    decoder: Box<dyn Decoder>,
    /// Plain words since the last event. If no event follows, they were an error.
    stray: String,
}

impl Attempt {
    pub fn new(response: reqwest::Response, decoder: Box<dyn Decoder>) -> Self {
        Self { frames: Frames::new(response), decoder, stray: String::new() }
    }

    /// Reads one frame into `reading`.
    pub async fn advance(
        &mut self,
        endpoint: &Endpoint,
        patience: Duration,
        reading: &mut Reading,
    ) -> Result<(), Refusal> {
        let service = || endpoint.service.name();
        let broken = |cause| Refusal::new(ErrorClass::BrokenStream, cause);
        let stated = self.decoder.stated_end();
        let patience = if stated.is_some() { PATIENCE_AFTER_THE_END } else { patience };
        let stop = match (timeout(patience, self.frames.next()).await, stated) {
            (Ok(Ok(Some(Frame::Json(json)))), _) => self.read(endpoint, &json, reading)?,
            (Ok(Ok(Some(Frame::Text(text)))), _) => {
                if text.starts_with('<') && !reading.has_output() {
                    return Err(endpoint.not_a_model_server());
                } else if text.contains(' ') && self.stray.len() < MOST_STRAY_BYTES {
                    self.stray += &format!("{text}\n");
                }
                None
            }
            (_, Some(stated)) => Some(stated),
            (Ok(Ok(None | Some(Frame::Done))), _) if !self.stray.is_empty() => {
                return Err(endpoint.refusal(None, &self.stray));
            }
            (Ok(Ok(Some(Frame::Done))), _) if endpoint.protocol == Protocol::Chat => Some(Stop::COMPLETE),
            (Ok(Err(Breakage::TooMuchData)), _) => {
                return Err(broken(ProviderCause::TooMuchData { service: service() }).made_final());
            }
            (Ok(_), _) => return Err(broken(ProviderCause::StreamBroke { service: service() })),
            (Err(_), _) if reading.has_output() => {
                return Err(broken(ProviderCause::FellSilent { service: service() }).made_final());
            }
            (Err(_), _) => return Err(endpoint.silent()),
        };
        match stop {
            None => Ok(()),
            Some(Stop::Finished(reason)) => {
                let signed = self.decoder.conclude(reading);
                reading.finish(reason, signed);
                Ok(())
            }
            Some(Stop::Failed(reason)) => {
                let mut refusal = broken(ProviderCause::FailedMidReply { service: service() });
                refusal.error.detail = reason;
                Err(refusal)
            }
            Some(Stop::Filtered) => {
                Err(Refusal::new(ErrorClass::Rejected, ProviderCause::Filtered { service: service() }))
            }
        }
    }

    /// Where Gemini does not stream, it gives all its events as one list.
    fn read(
        &mut self,
        endpoint: &Endpoint,
        json: &Value,
        reading: &mut Reading,
    ) -> Result<Option<Stop>, Refusal> {
        self.stray.clear();
        for event in json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice) {
            if wire::is_error(event) {
                return Err(endpoint.refusal(None, &event.to_string()));
            }
            if let Some(stop) = self.decoder.read(event, reading) {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }
}
