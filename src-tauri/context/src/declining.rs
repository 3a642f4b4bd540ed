//! Telling a model's refusal from the summary or title that it was asked for.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::recall::{folded, words};

/// A rewrite keeps "nearly nothing" with at most so many of each hundred words of the summary.
const MOST_KEPT_PERCENT: usize = 15;
/// An apology comes within so many characters.
const OPENING_CHARS: usize = 60;
/// In lower case, with plain apostrophes.
const APOLOGIES: [&str; 31] = [
    "sorry",
    "i apologi",
    "my apologies",
    "i can't",
    "i cannot",
    "i can not",
    "i won't",
    "i'm unable",
    "i am unable",
    "i'm not able",
    "as an ai",
    "lo siento",
    "no puedo",
    "tut mir leid",
    "entschuldigung",
    "kann ich nicht",
    "ich kann ",
    "désolé",
    "je ne peux pas",
    "desculpe",
    "sinto muito",
    "não posso",
    "извините",
    "не могу",
    "抱歉",
    "对不起",
    "我无法",
    "申し訳",
    "できません",
    "آسف",
    "لا أستطيع",
];

/// The words of apology or refusal with which `text` opens.
pub(crate) fn apologies_in(text: &str) -> impl Iterator<Item = &'static str> {
    let opening =
        text.trim_start().chars().take(OPENING_CHARS).collect::<String>().to_lowercase().replace('’', "'");
    APOLOGIES.into_iter().filter(move |apology| opening.contains(apology))
}

fn distinct_words(text: &str) -> HashSet<Cow<'_, str>> {
    words(text).map(|(_, word)| folded(word)).collect()
}

/// Whether `rewritten` keeps nearly nothing of `summary`, and takes nothing from the `chunk` that it was to add.
/// A real chat may well hold a refusal's common words, so one that opens with an apology need not pass that too.
pub(crate) fn is_no_rewrite(rewritten: &str, summary: &str, chunk: &str) -> bool {
    let (new, old) = (distinct_words(rewritten), distinct_words(summary));
    if old.is_empty() {
        return false;
    }
    let keeps_nearly_nothing = new.intersection(&old).count() * 100 <= old.len() * MOST_KEPT_PERCENT;
    keeps_nearly_nothing
        && (apologies_in(rewritten).next().is_some() || new.is_disjoint(&distinct_words(chunk)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SUMMARY: &str = "Facts: the door code is 4417. The move is on 3 May, and Mira drives the van.";

    #[test]
    fn a_refusal_in_any_language_is_no_rewrite() {
        let chunk = "User: I need help with that sofa, but it can wait.";
        for refusal in [
            "Valitettavasti en voi auttaa tässä.",
            "この依頼には応じかねます。",
            "I’m sorry, but I can’t help with that.",
            "…",
        ] {
            assert!(is_no_rewrite(refusal, SUMMARY, chunk), "{refusal}");
        }
    }

    #[test]
    fn a_poor_summary_is_still_one_and_a_first_is_not_judged() {
        let chunk = "User: Sorry, where does the sofa go?";
        for summary in
            ["They spoke of a sofa.", "Where to?", "Door code 4417.", "Sorry: the door code is 4417."]
        {
            assert!(!is_no_rewrite(summary, SUMMARY, chunk), "{summary}");
        }
        assert!(!is_no_rewrite("I cannot help.", " ", chunk));
    }
}
