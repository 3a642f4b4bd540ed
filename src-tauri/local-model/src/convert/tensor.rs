//! One tensor's way from a safetensors file into a GGUF file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use half::{bf16, f16};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use throughline_context::ModelFlaw;

use super::gguf::TensorEntry;

/// One tensor in the source, and two for llama.cpp: the first half of its rows is the gate.
pub const GATE_AND_UP: &str = "ffn_gate_up";

pub struct Tensor {
    /// llama.cpp's name for it.
    name: String,
    file: PathBuf,
    start: u64,
    info: TensorInfo,
    /// Rows are converted one attention head's worth at a time.
    head_size: usize,
}

impl Tensor {
    pub fn all_in(
        file: &Path,
        head_size: usize,
        rename: fn(&str) -> Option<String>,
    ) -> Result<Vec<Self>, ModelFlaw> {
        let (data_start, data_bytes, table) =
            read_table(file).map_err(|error| ModelFlaw::UnreadableWeights { detail: error.to_string() })?;
        let whole_bytes = table.data_len() as u64;
        if data_bytes < whole_bytes {
            return Err(ModelFlaw::Incomplete { missing_bytes: whole_bytes - data_bytes, whole_bytes });
        }
        let mut tensors = Vec::new();
        // Older files also store rotary frequencies, which llama.cpp works out for itself.
        for source_name in table.offset_keys().into_iter().filter(|name| !name.ends_with(".inv_freq")) {
            let foreign = || ModelFlaw::ForeignTensor { tensor: source_name.clone() };
            let info = table.info(&source_name).ok_or_else(foreign)?.clone();
            let name = source_name.strip_suffix(".weight").and_then(rename).ok_or_else(foreign)? + ".weight";
            let start = data_start + info.data_offsets.0 as u64;
            let tensor = Self { name, file: file.into(), start, info, head_size };
            if !tensor.is_convertible() {
                return Err(foreign());
            }
            if tensor.name.contains(GATE_AND_UP) {
                tensors.extend([tensor.half(0, "ffn_gate"), tensor.half(1, "ffn_up")]);
            } else {
                tensors.push(tensor);
            }
        }
        Ok(tensors)
    }

    pub fn bytes(&self) -> u64 {
        (self.info.data_offsets.1 - self.info.data_offsets.0) as u64
    }

    pub fn entry(&self) -> TensorEntry<'_> {
        // llama.cpp wants the norms, which are the only vectors, at full width.
        TensorEntry { name: &self.name, shape: &self.info.shape, wide: self.info.shape.len() == 1 }
    }

    pub fn write(
        &self,
        out: &mut impl Write,
        narrower: &Narrower,
        mut progress: impl FnMut(usize),
    ) -> io::Result<()> {
        let mut source = File::open(&self.file)?;
        source.seek(SeekFrom::Start(self.start))?;
        let (dtype, wide) = (self.info.dtype, self.entry().wide);
        let mut left = self.bytes() as usize;
        let row_bytes = if wide { left } else { left / self.info.shape[0] };
        while left > 0 {
            let mut rows = vec![0; left.min(row_bytes.saturating_mul(self.head_size))];
            source.read_exact(&mut rows)?;
            left -= rows.len();
            progress(rows.len());
            if self.is_rotated() {
                rows = interleave_halves(&rows, row_bytes);
            }
            out.write_all(&if wide { widen(dtype, &rows) } else { narrower.narrow(dtype, rows) })?;
        }
        Ok(())
    }

    fn half(&self, index: u64, part: &str) -> Self {
        let (bytes, mut info) = (self.bytes() / 2, self.info.clone());
        info.shape[0] /= 2;
        info.data_offsets = (0, bytes as usize);
        let (name, start) = (self.name.replace(GATE_AND_UP, part), self.start + index * bytes);
        Self { name, file: self.file.clone(), start, info, head_size: self.head_size }
    }

    fn is_rotated(&self) -> bool {
        self.name.contains(".attn_q.") || self.name.contains(".attn_k.")
    }

    fn is_convertible(&self) -> bool {
        let shape_suits = match self.info.shape[..] {
            [rows] | [rows, _] if self.name.contains(GATE_AND_UP) => rows.is_multiple_of(2),
            [rows, _] if self.is_rotated() => rows.is_multiple_of(self.head_size),
            [_, _] => true,
            [_] => !self.is_rotated(),
            _ => false,
        };
        let head_suits = self.head_size > 0 && self.head_size.is_multiple_of(2);
        shape_suits
            && head_suits
            && self.bytes() > 0
            && matches!(self.info.dtype, Dtype::BF16 | Dtype::F16 | Dtype::F32)
    }
}

/// Where the data starts, how much of it there is, and its table. The library would want the whole file
/// in memory.
fn read_table(file: &Path) -> io::Result<(u64, u64, Metadata)> {
    let mut source = BufReader::new(File::open(file)?);
    let mut length = [0; 8];
    source.read_exact(&mut length)?;
    let table: Metadata = serde_json::from_reader(source.by_ref().take(u64::from_le_bytes(length)))?;
    let data_start = source.stream_position()?;
    Ok((data_start, source.get_ref().metadata()?.len() - data_start, table))
}

/// To encode a position, `transformers` pairs each row of a head's first half with the same row of its
/// second, where llama.cpp pairs neighbours.
fn interleave_halves(head: &[u8], row_bytes: usize) -> Vec<u8> {
    let (first, second) = head.split_at(head.len() / 2);
    let pairs = first.chunks(row_bytes).zip(second.chunks(row_bytes));
    pairs.flat_map(<[_; 2]>::from).collect::<Vec<_>>().concat()
}

fn widen(dtype: Dtype, numbers: &[u8]) -> Vec<u8> {
    let halves = numbers.as_chunks().0.iter().copied();
    match dtype {
        Dtype::BF16 => halves.flat_map(|half| bf16::from_le_bytes(half).to_f32().to_le_bytes()).collect(),
        Dtype::F16 => halves.flat_map(|half| f16::from_le_bytes(half).to_f32().to_le_bytes()).collect(),
        _ => numbers.to_vec(),
    }
}

/// Holds the F16 for each of the 65,536 BF16 values: looking up is several times as fast as rounding.
pub struct Narrower(Vec<[u8; 2]>);

impl Narrower {
    pub fn new() -> Self {
        Self((0..=u16::MAX).map(|bits| f16::from_f32(bf16::from_bits(bits).to_f32()).to_le_bytes()).collect())
    }

    fn narrow(&self, dtype: Dtype, mut numbers: Vec<u8>) -> Vec<u8> {
        match dtype {
            Dtype::BF16 => {
                let (table, mut rest) = (self.0.as_slice(), numbers.as_chunks_mut().0);
                while let [number, tail @ ..] = rest {
                    *number = table[number[0] as usize | (number[1] as usize) << 8];
                    rest = tail;
                }
                numbers
            }
            Dtype::F32 => {
                let singles = numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes);
                singles.flat_map(|single| f16::from_f32(single).to_le_bytes()).collect()
            }
            _ => numbers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_of_a_head_are_interleaved_by_row() {
        assert_eq!(interleave_halves(b"aabbccAABBCC", 2), b"aaAAbbBBccCC");
    }

    #[test]
    fn every_source_precision_gives_the_same_numbers() {
        let numbers = [0.0f32, -1.5, 0.156_25, 384.0];
        let singles: Vec<u8> = numbers.iter().flat_map(|n| n.to_le_bytes()).collect();
        let halves: Vec<u8> = numbers.iter().flat_map(|n| f16::from_f32(*n).to_le_bytes()).collect();
        let brains: Vec<u8> = numbers.iter().flat_map(|n| bf16::from_f32(*n).to_le_bytes()).collect();
        for (dtype, source) in [(Dtype::F32, &singles), (Dtype::F16, &halves), (Dtype::BF16, &brains)] {
            assert_eq!(widen(dtype, source), singles, "{dtype:?}");
            assert_eq!(Narrower::new().narrow(dtype, source.clone()), halves, "{dtype:?}");
        }
    }
}
