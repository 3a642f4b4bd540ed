//! Counting tokens with tiktoken's vocabulary, pattern and merging. Its `CoreBPE` would do the same, but
//! builds the vocabulary on the heap at each start, three times over. This one is read in place from the program.

mod slots;

use std::sync::LazyLock;

use fancy_regex::Regex;
use tiktoken_rs::O200K_BASE_PAT_STR;

/// The pattern overflows its stack on a long run of one kind of character.
const SLICE_BYTES: usize = 16 * 1024;
/// Merging takes time by the square of a word's length. Each cut in a longer one adds a few tokens.
const LONGEST_WORD_BYTES: usize = 512;
const NO_TOKEN: u32 = u32::MAX;

static WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(O200K_BASE_PAT_STR).expect("tiktoken's pattern is valid"));

static TOKENS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/o200k-tokens"));
static TABLE: &[[u8; 4]] = include_bytes!(concat!(env!("OUT_DIR"), "/o200k-table")).as_chunks().0;

pub fn count_tokens(text: &str) -> u32 {
    let words = slices(text).flat_map(|slice| WORDS.find_iter(slice));
    let words = words.map(|word| word.expect("a slice is short enough for the pattern").as_str().as_bytes());
    let tokens: usize = words.flat_map(|word| word.chunks(LONGEST_WORD_BYTES)).map(tokens_in).sum();
    u32::try_from(tokens).unwrap_or(u32::MAX)
}

/// Joins the two neighbours that make the token of the lowest rank, until no two make a token.
fn tokens_in(word: &[u8]) -> usize {
    if rank(word) != NO_TOKEN {
        return 1;
    }
    // Where each part starts, with its rank when joined to the next. The last item marks the word's end.
    let pair = |start: usize| word.get(start..start + 2).map_or(NO_TOKEN, rank);
    let mut parts: Vec<(usize, u32)> = (0..=word.len()).map(|start| (start, pair(start))).collect();
    loop {
        let lowest = parts.iter().map(|&(_, rank)| rank).min().unwrap_or(NO_TOKEN);
        if lowest == NO_TOKEN {
            return parts.len() - 1;
        }
        let joined = parts.iter().take_while(|&&(_, rank)| rank != lowest).count();
        parts.remove(joined + 1);
        for index in joined.saturating_sub(1)..=joined {
            let start = parts[index].0;
            parts[index].1 = parts.get(index + 2).map_or(NO_TOKEN, |&(end, _)| rank(&word[start..end]));
        }
    }
}

/// A token's slot stands in for its rank, since both sort alike.
fn rank(bytes: &[u8]) -> u32 {
    for slot in slots::slots_for(bytes).map(|index| u32::from_le_bytes(TABLE[index])) {
        if slot == 0 {
            break;
        }
        let (start, length) = (slot as usize >> 8, slot as usize & 0xff);
        if length == bytes.len() && TOKENS[start..start + length] == *bytes {
            return slot;
        }
    }
    NO_TOKEN
}

fn slices(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = rest.floor_char_boundary(SLICE_BYTES);
        if end < rest.len() {
            // A token starts at a space, so a slice that ends before one changes no count.
            end = rest[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
        }
        let slice;
        (slice, rest) = rest.split_at(end);
        if end > 0 { Some(slice) } else { None }
    })
}
