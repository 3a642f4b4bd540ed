//! Takes a title out of whatever a model gave for one.

use crate::declining::apologies_in;

const MOST_WORDS: usize = 8;
const MOST_CHARS: usize = 80;
/// With more words, and a full stop, it is a sentence.
const MOST_WORDS_BEFORE_A_STOP: usize = 5;
const STOPS: [char; 4] = ['.', '!', '。', '！'];

/// None where `reply` is no title, as when a small model answers the conversation instead.
/// `asked` is what the person wrote: a word of theirs is neither a label nor an apology.
pub fn bare_title(reply: &str, asked: &str) -> Option<String> {
    let asked = asked.to_lowercase();
    let mut title = unwrapped(reply);
    if let Some((label, rest)) = title.split_once(": ").or_else(|| title.split_once([':', '：']))
        && !label.ends_with(|last: char| last.is_ascii_digit())
        && !is_subject(unwrapped(label), &asked)
    {
        title = unwrapped(rest);
    }
    let words = title.split_whitespace().count();
    let is_sentence = title.ends_with(STOPS)
        && (words > MOST_WORDS_BEFORE_A_STOP || title.contains([',', '，', '、', '،']));
    let title = unwrapped(title.trim_end_matches(STOPS));
    let is_title = (1..=MOST_WORDS).contains(&words)
        && title.chars().count() <= MOST_CHARS
        && title.contains(char::is_alphanumeric)
        && !title.contains(['\n', '<', '{', '}'])
        && !is_sentence
        && apologies_in(reply).chain(apologies_in(title)).all(|apology| asked.contains(apology));
    is_title.then(|| title.to_owned())
}

fn is_subject(label: &str, asked: &str) -> bool {
    let label = label.to_lowercase();
    label != "title" && asked.contains(&label)
}

fn unwrapped(text: &str) -> &str {
    let is_wrapping = |mark: char| mark.is_whitespace() || "\"“”„‘’«»「」『』《》【】*_`{}[]".contains(mark);
    let mut text = text
        .trim_start_matches(|mark| is_wrapping(mark) || "#>-".contains(mark))
        .trim_end_matches(is_wrapping);
    for (open, close) in [("'", "'"), ("(", ")"), ("<title>", "</title>")] {
        text = text.strip_prefix(open).and_then(|inner| inner.strip_suffix(close)).unwrap_or(text).trim();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_wrappings_come_off() {
        for reply in [
            "Garden plans.",
            "“Garden plans”",
            "\"Garden plans\".",
            "## Garden plans",
            "Title: Garden plans",
            "**Titel:** „Garden plans“",
            "标题：《Garden plans》",
            "Here is a title:\n\n'Garden plans'",
            "{\"title\": \"Garden plans\"}",
            "<title>Garden plans</title>",
            "```\nGarden plans\n```",
        ] {
            assert_eq!(
                bare_title(reply, "What title suits my garden?").as_deref(),
                Some("Garden plans"),
                "{reply}"
            );
        }
    }

    #[test]
    fn an_apology_or_an_answer_is_no_title() {
        for reply in [
            "I'm sorry, I can't help with that.",
            "I cannot assist with that",
            "Lo siento",
            "Valitettavasti en voi, olen pahoillani.",
            "You should plant the tomatoes in May.",
            "Tomatoes\nBeans",
            "<think>Garden",
            "Title:",
            "...",
        ] {
            assert_eq!(bare_title(reply, "My garden"), None, "{reply}");
        }
    }

    #[test]
    fn the_persons_own_words_stay() {
        for (title, asked) in [
            ("Python: sorting a list", "How do I sort in Python?"),
            ("Saying sorry to a friend", "How do I say sorry?"),
            ("The 9:15 train", "When is it?"),
            ("Learning C#", "Hello"),
        ] {
            assert_eq!(bare_title(title, asked).as_deref(), Some(title));
        }
    }
}
