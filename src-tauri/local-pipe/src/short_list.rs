//! The models that the app offers, and how they stand on this computer.

use crate::LocalModel;
use crate::computer::{Footprint, Memory};
use crate::shelf::{Manifest, Shelf};

struct Offer {
    id: &'static str,
    label: &'static str,
    licence: &'static str,
    download_bytes: u64,
    /// Layers × key-value heads × head size × 2 (key and value) × 2 bytes.
    bytes_per_token: u64,
    /// With fewer cores it is too slow to recommend, however much memory there is.
    least_cores: usize,
}

const TINY: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";

/// Smallest first, and each better than the one before. All are their publishers' own files, need no
/// account, and compute with few enough weights a token to be usable without a graphics card.
const OFFERS: &[Offer] = &[
    Offer {
        id: TINY,
        label: "SmolLM2 135M",
        licence: "Apache 2.0",
        download_bytes: 271_200_000,
        bytes_per_token: 23_040,
        least_cores: 1,
    },
    Offer {
        id: "ibm-granite/granite-4.0-350m",
        label: "Granite 4.0 350M",
        licence: "Apache 2.0",
        download_bytes: 712_000_000,
        bytes_per_token: 28_672,
        least_cores: 1,
    },
    Offer {
        id: "Qwen/Qwen3-0.6B-GGUF",
        label: "Qwen3 0.6B",
        licence: "Apache 2.0",
        download_bytes: 640_000_000,
        bytes_per_token: 114_688,
        least_cores: 1,
    },
    Offer {
        id: "google/gemma-4-E2B-it-qat-q4_0-gguf",
        label: "Gemma 4 E2B",
        licence: "Apache 2.0",
        download_bytes: 3_350_000_000,
        bytes_per_token: 18_432,
        least_cores: 2,
    },
    Offer {
        id: "google/gemma-4-E4B-it-qat-q4_0-gguf",
        label: "Gemma 4 E4B",
        licence: "Apache 2.0",
        download_bytes: 5_155_000_000,
        bytes_per_token: 57_344,
        least_cores: 4,
    },
    Offer {
        id: "google/gemma-4-26B-A4B-it-qat-q4_0-gguf",
        label: "Gemma 4 26B A4B",
        licence: "Apache 2.0",
        download_bytes: 14_440_000_000,
        bytes_per_token: 225_280,
        least_cores: 6,
    },
];

pub(crate) fn label(id: &str) -> String {
    let offer = OFFERS.iter().find(|offer| offer.id == id);
    offer.map_or_else(|| id.split_once('/').map_or(id, |(_, name)| name), |offer| offer.label).into()
}

pub(crate) fn models(shelf: &Shelf, memory: Memory, cores: usize) -> Vec<LocalModel> {
    let view = |id: &str, licence, download_bytes, memory_bytes| LocalModel {
        id: id.into(),
        label: label(id),
        tiny: id == TINY,
        licence,
        download_bytes,
        memory_bytes,
        fits: memory_bytes <= memory.share(),
        recommended: false,
        installed: shelf.slot(id).installed().is_some(),
        partial_bytes: shelf.slot(id).partial_bytes().min(download_bytes),
    };
    let offered = OFFERS.iter().map(|&Offer { id, licence, download_bytes, bytes_per_token, .. }| {
        let footprint = Footprint { weight_bytes: download_bytes, bytes_per_token, trained_window: u32::MAX };
        view(id, Some(licence.into()), download_bytes, footprint.memory_bytes())
    });
    let mut models: Vec<_> = offered.collect();
    if let Some((best, _)) =
        models.iter_mut().zip(OFFERS).rfind(|(model, offer)| model.fits && offer.least_cores <= cores)
    {
        best.recommended = true;
    }
    for Manifest { id, download_bytes, installed } in shelf.manifests() {
        if OFFERS.iter().all(|offer| offer.id != id) {
            let (licence, memory_bytes) =
                installed.map_or((None, download_bytes), |model| (model.licence, model.memory_bytes));
            models.push(view(&id, licence, download_bytes, memory_bytes));
        }
    }
    models
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_model_that_fits_is_recommended() {
        let empty = tempfile::tempdir().unwrap();
        let recommended = |gibibytes: f64, cores| {
            let memory = Memory { total: (gibibytes * f64::from(1 << 30)) as u64 };
            let models = models(&Shelf::new(empty.path().into()), memory, cores);
            models.into_iter().filter(|model| model.recommended).map(|model| model.label).collect::<Vec<_>>()
        };
        assert_eq!(recommended(1.5, 8), ["SmolLM2 135M"]);
        assert_eq!(recommended(2.5, 8), ["Granite 4.0 350M"]);
        assert_eq!(recommended(4.0, 8), ["Qwen3 0.6B"]);
        assert_eq!(recommended(8.0, 8), ["Gemma 4 E2B"]);
        assert_eq!(recommended(16.0, 8), ["Gemma 4 E4B"]);
        assert_eq!(recommended(24.0, 8), ["Gemma 4 E4B"]);
        assert_eq!(recommended(32.0, 8), ["Gemma 4 26B A4B"]);
        assert_eq!(recommended(32.0, 2), ["Gemma 4 E2B"]);
    }

    #[test]
    fn a_model_that_is_said_to_fit_gets_a_comfortable_window() {
        let empty = tempfile::tempdir().unwrap();
        for gibibytes in 1..=64 {
            let memory = Memory { total: gibibytes << 30 };
            for (model, offer) in models(&Shelf::new(empty.path().into()), memory, 8).iter().zip(OFFERS) {
                let (weight_bytes, bytes_per_token) = (offer.download_bytes, offer.bytes_per_token);
                let window =
                    memory.window_for(Footprint { weight_bytes, bytes_per_token, trained_window: u32::MAX });
                assert_eq!(model.fits, window >= 8192, "{} in {gibibytes} GiB", offer.label);
            }
        }
    }
}
