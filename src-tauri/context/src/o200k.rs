//! Counting tokens with tiktoken's vocabulary, pattern and merging. Its `CoreBPE` would do the same, but
//! holds the vocabulary three times over in order to decode, which costs 26 MB and most of its load time.

use std::sync::LazyLock;

use fancy_regex::Regex;
use rustc_hash::FxHashMap;
use tiktoken_rs::{O200K_BASE_PAT_STR, Rank, byte_pair_split};

/// The pattern overflows its stack on a long run of one kind of character.
const SLICE_BYTES: usize = 16 * 1024;
/// Merging takes time by the square of a word's length. Each cut in a longer one adds a few tokens.
const LONGEST_WORD_BYTES: usize = 512;

static WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(O200K_BASE_PAT_STR).expect("tiktoken's pattern is valid"));

static RANKS: LazyLock<FxHashMap<Vec<u8>, Rank>> = LazyLock::new(|| {
    let mut rest: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/o200k"));
    let mut ranks = FxHashMap::with_capacity_and_hasher(200_000, Default::default());
    while let Some((&length, after)) = rest.split_first() {
        let token;
        (token, rest) = after.split_at(length.into());
        ranks.insert(token.to_vec(), ranks.len() as Rank);
    }
    ranks
});

pub fn count_tokens(text: &str) -> u32 {
    let words = slices(text).flat_map(|slice| WORDS.find_iter(slice));
    let words = words.map(|word| word.expect("a slice is short enough for the pattern").as_str().as_bytes());
    let count = |word: &[u8]| if RANKS.contains_key(word) { 1 } else { byte_pair_split(word, &RANKS).len() };
    let tokens: usize = words.flat_map(|word| word.chunks(LONGEST_WORD_BYTES)).map(count).sum();
    u32::try_from(tokens).unwrap_or(u32::MAX)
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
