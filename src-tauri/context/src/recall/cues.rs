//! Turns of phrase that say how something should be recalled. Each is matched from the start of a word.

/// People ask at either end of a long message.
const END_BYTES: usize = 500;

const IN_FULL: &str = "full |whole |entire|the complete |verbatim|word for word|latest draft|latest version\
|last draft|last version|final draft|final version|first draft|first version|ganze|vollständig|komplett|wörtlich\
|completo|completa |entero|entera |inteir|complet |complète|entier|entière|intégral|полност|полны|полну|целиком\
|дословно|完整|全文|كامل|الكامل|بالكامل";

const AGAIN: &str = "again |repeat |resend|show me the |show me that |show me my |give me the |give me back |send me the \
|you wrote|you drafted|the draft|nochmal|noch einmal|zeig mir |otra vez|muéstrame|de novo|mostre |montre moi\
|ещё раз|еще раз|покажи|再发|もう一度|أرني";

const EARLIEST: &str = "first draft|first version|first full|original|earliest|erste fassung|ersten entwurf\
|erste version|ursprünglich|primer borrador|primera versión|premier jet|première version|primeira versão\
|первый вариант|первую версию|исходн|最初|初稿|第一版|الأصلي";

const REMEMBERING: &str = "remember|remind me|i mention|i said|i told|i brought up|we discuss|we decid|we agree\
|we talk|did i |did we |have i |have we |you said|you told|you wrote|you gave|you suggest|you recommend\
|did you say|did you suggest|did you recommend|did you tell|did you write\
|our conversation|erinner|hatte ich|haben wir|hatten wir|erwähnt|besprochen|recuerd|te dije|mencioné|hablamos\
|rappel|souvien|t ai dit|lembr|falamos|помни|напомни|я говорил|обсуждали|记得|我说过|提到过|覚えて|言った|تذكر|ذكرت";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cues {
    /// A text may be asked for.
    pub whole: bool,
    /// It is asked for in so many words, which is worth more room.
    pub in_full: bool,
    /// Of its versions, the first is meant.
    pub earliest: bool,
    /// It asks what was said before.
    pub remembering: bool,
}

impl Cues {
    pub fn of(message: &str) -> Self {
        let start = &message[..message.floor_char_boundary(END_BYTES)];
        let end = &message[message.ceil_char_boundary(message.len().saturating_sub(END_BYTES))..];
        let text = spaced(&format!("{start} {end}"));
        let has = |cues: &str| cues.split('|').any(|cue| holds(&text, cue));
        let in_full = has(IN_FULL);
        Self { whole: in_full || has(AGAIN), in_full, earliest: has(EARLIEST), remembering: has(REMEMBERING) }
    }
}

/// Whether a word belongs to a cue, and so says little about the subject.
pub fn is_cue_word(word: &str) -> bool {
    let is_in = |cues: &str| cues.split(['|', ' ']).any(|listed| listed == word);
    is_in(IN_FULL) || is_in(AGAIN) || is_in(EARLIEST) || is_in(REMEMBERING)
}

/// In lower case, with one space around each word.
pub(super) fn spaced(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}

fn holds(spaced: &str, cue: &str) -> bool {
    if cue.starts_with(super::words::is_unspaced) {
        return spaced.contains(cue);
    }
    spaced.contains(&format!(" {cue}"))
}
