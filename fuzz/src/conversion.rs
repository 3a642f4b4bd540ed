//! Any repository is refused or converted, and the result is never much larger than its source.
//! The input is a line for each description, a line for the table of tensors, and their numbers.

use crate::convert::{Conversion, DESCRIPTIONS, Purpose};

/// A vocabulary is padded to the size that the configuration states.
const PADDING_BYTES: u64 = 32 << 20;

pub fn check(bytes: &[u8]) -> bool {
    let lines: Vec<&[u8]> = bytes.splitn(5, |byte| *byte == b'\n').collect();
    let [descriptions @ .., table, numbers] = &lines[..] else { return false };
    let read = |name: &str| {
        let place = DESCRIPTIONS.iter().position(|description| *description == name)?;
        descriptions.get(place).map(|line| line.to_vec())
    };
    let planned =
        Conversion::plan(read, Purpose::Chat).or_else(|_| Conversion::plan(read, Purpose::Embedding));
    let Ok(conversion) = planned else { return false };

    let folder = tempfile::tempdir().unwrap();
    let (source, result) = (folder.path().join("model.safetensors"), folder.path().join("model.gguf"));
    std::fs::write(&source, [&(table.len() as u64).to_le_bytes(), *table, *numbers].concat()).unwrap();
    let Ok(tensors) = conversion.tensors(&[source]) else { return false };
    conversion.write(&tensors, &result, |_| {}).unwrap();
    assert!(result.metadata().unwrap().len() <= 4 * bytes.len() as u64 + PADDING_BYTES);
    true
}
