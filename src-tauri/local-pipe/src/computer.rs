//! What this computer can give a model.

use std::num::NonZeroUsize;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Working buffers, the vocabulary and the process itself.
const WORKING_BYTES: u64 = 400_000_000;
pub const SMALLEST_WINDOW: u32 = 2048;
/// A window is read again whenever its model was unloaded, which at this size already takes a laptop minutes.
const LARGEST_WINDOW: u32 = 16_384;
/// The smallest window at which a model is said to fit.
const COMFORTABLE_WINDOW: u32 = 8192;

#[derive(Debug, Clone, Copy)]
pub struct Memory {
    pub total: u64,
}

/// What a model takes in memory.
#[derive(Debug, Clone, Copy)]
pub struct Footprint {
    pub weight_bytes: u64,
    pub bytes_per_token: u64,
    pub trained_window: u32,
}

impl Memory {
    pub fn now() -> Self {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let Ok(system) = System::new_with_specifics(ram) else { return Self { total: 0 } };
        let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        Self { total: system.total_memory().min(limit) }
    }

    /// The most that a model may take; the rest is for the system and the person's other programs. It goes by all of
    /// the memory and not by what is free just now, since both the download and its window are kept.
    pub(crate) fn share(self) -> u64 {
        self.total / 5 * 3
    }

    /// The largest power of two that fits in the share.
    pub fn window_for(self, model: Footprint) -> u32 {
        let mut window = LARGEST_WINDOW;
        while window > SMALLEST_WINDOW && model.bytes_at(window) > self.share() {
            window /= 2;
        }
        window.min(model.trained_window)
    }
}

impl Footprint {
    fn bytes_at(self, window: u32) -> u64 {
        let cache = self.bytes_per_token.saturating_mul(window.min(self.trained_window).into());
        cache.saturating_add(self.weight_bytes + WORKING_BYTES)
    }

    pub fn memory_bytes(self) -> u64 {
        self.bytes_at(COMFORTABLE_WINDOW)
    }
}

/// One for each physical core: two threads on a core only wait for the same vector unit.
pub fn threads() -> usize {
    let allowed = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    System::physical_core_count().map_or(allowed, |cores| cores.clamp(1, allowed))
}

/// Whether llama.cpp, as it is compiled, can run on this processor.
pub(crate) fn has_fit_processor() -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if !(is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("fma"))
    {
        return false;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    const GB: u64 = 1_000_000_000;

    #[test]
    fn the_window_follows_the_model_and_the_memory() {
        let window = |total, trained_window| {
            let model = Footprint { weight_bytes: 2_500_000_000, bytes_per_token: 147_456, trained_window };
            Memory { total: total * GB }.window_for(model)
        };
        assert_eq!(window(64, 131_072), LARGEST_WINDOW);
        assert_eq!(window(64, 3000), 3000);
        assert_eq!(window(9, 131_072), 16_384);
        assert_eq!(window(8, 131_072), 8192);
        assert_eq!(window(2, 131_072), SMALLEST_WINDOW);
    }
}
