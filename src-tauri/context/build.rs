//! Lays out o200k's tokens as a hash table that can be read in place.

#[path = "src/o200k/slots.rs"]
mod slots;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let o200k = tiktoken_rs::o200k_base()?;
    let mut tokens = Vec::new();
    let mut table = vec![[0; 4]; slots::SLOTS];
    // A gap in the ranks parts the ordinary tokens from the special ones.
    for token in (0..).map_while(|rank| o200k.decode_bytes(&[rank]).ok()) {
        let free = slots::slots_for(&token).find(|&slot| table[slot] == [0; 4]).ok_or("the table is full")?;
        let length = u8::try_from(token.len())?;
        table[free] = u32::try_from(tokens.len() << 8 | usize::from(length))?.to_le_bytes();
        tokens.extend(token);
    }
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("o200k-table"), table.as_flattened())?;
    Ok(fs::write(folder.join("o200k-tokens"), tokens)?)
}
