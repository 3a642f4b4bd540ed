//! Whether a message asks about the chat as a whole. Each cue is matched from the start of a word, and one that ends in
//! a space is a whole word.

use std::sync::LazyLock;

use super::query::terms;
use super::words::{folded, words};
use crate::CompactionPolicy;

/// People ask at either end of a long message.
const END_BYTES: usize = 400;

const OF_ITSELF: &str = "catch me up|up to speed|where do we stand|where did we leave|what did we talk\
|what did we discuss|what did we cover|what did we do |what we talked|what we ve talked|what we ve discussed\
|what we ve covered|what we have discussed|what we have covered|what we discussed|what were we talking\
|what have i asked|what have i told|everything we |everything i have told|everything i told|everything i said\
|everything i asked|all we ve |all that we |story so far|worüber haben wir|über was haben wir|was haben wir bisher\
|was haben wir alles|was haben wir besprochen|alles was wir|wo stehen wir|auf den neuesten stand|de qué hemos\
|de qué hablamos|qué hemos hablado|qué hemos visto|todo lo que hemos|todo lo que hablamos|ponme al día\
|de quoi avons nous|de quoi a t on|de quoi on a|tout ce que nous|tout ce qu on|tout ce dont|où en sommes nous\
|où en est on|fais le point|sobre o que falamos|sobre o que conversamos|do que falamos|o que já discutimos\
|o que discutimos|tudo o que falamos|tudo o que discutimos|tudo o que conversamos|what have we discussed\
|what have we talked|what have we covered|what have we done|what have we been|what have we gone|what have we worked\
|what have we learn|what all have we|where are we at|where are we so far|everything i ve told|everything i ve said\
|everything i ve asked|topics we|topics have we|topics did we|topics have i|topics did i|topics i |subjects we\
|themes we|things we discussed|things we talked|things we ve |points we ve |points we discussed|themen haben wir\
|temas hemos|temas tratamos|sujets avons nous|assuntos discutimos|temas discutimos|о чём мы|что мы обсу|всё что мы\
|на чём мы остановились|темы мы|о чём шла речь|聊了什么|聊了些什么|聊过什么|聊了哪些|聊过哪些|讨论了什么|讨论了哪些\
|讨论过哪些|谈了什么|何を話し|何について話し|どんな話を|どんなことを話し|عن ماذا تحدثنا|عم تحدثنا|ماذا ناقشنا\
|ما الذي ناقشنا|كل ما ناقشنا|كل ما تحدثنا";

/// These need one of `THE_CHAT` or `ALL_OF_IT` beside them, or nothing at all.
const SUMMING: &str = "summar|recap|overview|sum up|sum it all|sum everything|rundown|run down|tl dr|tldr|synopsis\
|digest |gist |retrospective|timeline|table of contents|zusammenfass|überblick|übersicht|rückblick|rekapitul\
|panorama|synthè|bilan |aperçu|vue d ensemble|visão geral|where are we |big picture|fasse |fass |fassen sie|resumen\
|resumo|resumir|resuma|resúmeme|resume todo|resume toda|resume nuestra|resume la |resume lo |resume esta conv\
|repaso|repasa|résume tout|résume notre|résume nos|résume cette conv|résume moi|résume ce qu|résumer|résumez\
|un résumé|resume tudo|resume a conv|resume a nossa|итог|подытож|резюм|кратк|вкратце|обзор|суммир|перескаж|сводк\
|总结|總結|概括|概述|回顾|回顧|梳理|摘要|归纳|汇总|时间线|まとめ|要約|振り返|おさらい|概要|時系列|لخص|تلخيص|خلاصة\
|نظرة عامة";

/// So do these.
const ORDERING: &str = "chronolog|what order|which order|what sequence|in order how|reihenfolge|cronolog|qué orden\
|el orden|quel ordre|l ordre|que ordem|qual ordem|a ordem|the order in which|the order of|the order i \
|the order we |sequence of|порядке|хронолог|顺序|順序|順番|ترتيب|تسلسل";

/// These need one of `THE_CHAT`.
const SURVEYING: &str = "list |review|outline|topic|themes|subjects|main |key |major |highlight|takeaway|milestone\
|go over|go through|go back|walk me|take me through|look back|looking back|story |history|evolv|progressed|changed\
|developed|happened|covered|discussed|talked|been about|conversation about|chat about|in order |everything\
|tell me about|describe|themen|wichtigst|liste|entwickelt|passiert|besprochen|temas|principal|lista|hablado|pasado\
|evolu|sujets|thèmes|parlé|tópicos|assuntos|decided|decision|done |big picture|progress |темы|главн|основн|перечисл\
|话题|主题|要点|重点|列出|内容|話題|流れ|経緯|مواضيع|موضوعات|أهم";

const THE_CHAT: &str = "so far|thus far|until now|till now|up to now|to date|to this point|start to finish\
|our conversation|this conversation|the conversation|whole conversation|entire conversation|our chat|this chat\
|the chat |whole chat|entire chat|our discussion|this discussion|whole discussion|entire discussion|this thread\
|whole thread|entire thread|our talk|our exchange|our session|our history|our time|i brought up|bisher|bis jetzt\
|von anfang|unser gespräch|unsere gespräch|unseres gespräch|unserem gespräch|unterhaltung|unseren chat|unseres chat\
|diesen chat|diesem chat|hasta ahora|desde el principio|conversaci|nuestra charla|este chat|jusqu ici\
|jusqu à présent|jusqu à maintenant|depuis le début|notre conversation|cette conversation|la conversation\
|notre discussion|nos échanges|notre échange|até agora|até aqui|desde o início|conversa |conversas \
|from the beginning|since the beginning|from the start|since the start|from the very|до сих пор|с самого начала\
|разговор|бесед|переписк|диалог|наш чат|нашем чат|этом чат|весь чат|到现在|至今|从头|对话|對話|聊天|これまで|今まで\
|ここまで|最初から|会話|チャット|やり取り|目前为止|حتى الآن|منذ البداية|محادث|حديثنا|نقاشنا|حوارنا";

const ALL_OF_IT: &str = "everything|it all|all of it|all of this|all this|whole thing|did i |did we |have i \
|we did |we have |we decided|i asked|i mention|i raised|i told|i said|things happen|events|alles|ganze|gesamte\
|habe ich|hab ich|todo |toda |mencioné|pregunté|hablé|planteé|tout |toute |ai je|j ai |tudo |falei|mencionei\
|perguntei|we discuss|we talk|we cover|we ve |have we |we went |haben wir|hemos |hablamos|avons nous|nous avons\
|falamos|discutimos|conversamos|over time|im laufe|всё |всего|всему|весь|всю|мы |я спрашивал|я упомина|я говорил\
|я поднимал|я рассказ|所有|全部|一切|整个|我们|我提|我问|我说|提到|提出|すべて|全て|全体|話し|كل شيء|كل ما|ذكرت\
|طرحت|سألت|ناقشنا|تحدثنا";

/// What a request says besides its cue, without naming a subject. "This" and "it" name one.
const ASKING: &str = "please |can |could |would |you |give |write |make |provide |need |want |like |i |me |us |a \
|an |the |of |for |quick|brief|short|full |complete |detailed |comprehensive |bitte |gib |mir |kannst |du |ein \
|eine |einen |kurz|was |wir |in |welcher |por favor|haz|dame |un |una |breve |de |lo |que |en |s il te plaît\
|s il vous plaît|fais |moi |une |dans |faça |faz |um |uma |o |em |zusammen |пожалуйста|подведи|сделай|дай |в \
|каком |请|帮我|给我|一下|做个|吧|してください|て|ください|をお願いします|من فضلك|لي |أعطني";

/// Each list, folded as a message is.
static CUES: LazyLock<[Vec<String>; 7]> = LazyLock::new(|| {
    let cue = |cue: &str| {
        // Arabic joins its article and prepositions to the word.
        let is_arabic = cue.starts_with(|first| ('\u{600}'..='\u{6FF}').contains(&first));
        let (before, after) = (if is_arabic { "" } else { " " }, if cue.ends_with(' ') { " " } else { "" });
        format!("{before}{}{after}", spaced(cue).trim())
    };
    [OF_ITSELF, SUMMING, ORDERING, SURVEYING, THE_CHAT, ALL_OF_IT, ASKING]
        .map(|list| list.split('|').map(cue).collect())
});

/// Of a message that asks about the whole chat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Breadth {
    /// "Summarize everything" has none, and "How has my budget changed so far?" has one.
    subject_words: usize,
    /// It asks in what order things came up, which the person's own messages tell.
    pub of_order: bool,
}

impl Breadth {
    /// None for a narrow one.
    pub fn of(message: &str) -> Option<Self> {
        let start = message.floor_char_boundary(END_BYTES);
        let end = message.ceil_char_boundary(message.len().saturating_sub(END_BYTES)).max(start);
        let parted = if end > start { "\n" } else { "" };
        let text = spaced(&format!("{}{parted}{}", &message[..start], &message[end..]));
        let [of_itself, summing, ordering, surveying, the_chat, all_of_it, asking] = &*CUES;
        let has = |cues: &[String]| cues.iter().any(|cue| text.contains(cue));
        let is_bare = || without(&text, summing.iter().chain(asking)).trim().is_empty();
        let is_broad = has(of_itself)
            || ((has(summing) || has(ordering)) && (has(the_chat) || has(all_of_it) || is_bare()))
            || (has(surveying) && has(the_chat));
        is_broad.then(|| Self {
            subject_words: terms(&without(&text, CUES.iter().flatten()), &[]).len(),
            of_order: has(ordering),
        })
    }

    pub fn has_no_subject(self) -> bool {
        self.subject_words == 0
    }

    /// What excerpts must leave to chapters. The more that is said of a subject, the better excerpts serve.
    pub fn reserve(self, budget: u32) -> u32 {
        let least = CompactionPolicy::RECALL_LEAST_TOKENS;
        match self.subject_words {
            0 => (budget / 4 * 3).max(least).min(budget),
            1..=3 => (budget / 3).max(least.min(budget / 4 * 3)),
            _ => (budget / 6).max((least / 4 * 3).min(budget / 2)),
        }
    }
}

/// With one space around each word.
fn spaced(text: &str) -> String {
    words(text).fold(" ".to_owned(), |spaced, (_, word)| spaced + &folded(word) + " ")
}

/// Takes out each word that a cue touches.
fn without<'a>(spaced: &str, cues: impl Iterator<Item = &'a String>) -> String {
    let mut touched = vec![false; spaced.len()];
    for cue in cues {
        for (at, _) in spaced.match_indices(cue) {
            touched[at..at + cue.len()].fill(true);
        }
    }
    let is_kept = |(at, word): &(usize, &str)| !touched[*at..at + word.len()].contains(&true);
    words(spaced).filter(is_kept).map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}
