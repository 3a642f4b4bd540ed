//! The pages that a message names: "page 143", "pp. 4–6", "Folie 3", "第十二页", "the last page".

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::words::{folded, is_unspaced, words};
use crate::PageKind::{self, Page, Sheet, Slide};

/// People ask at either end of a long message.
const END_BYTES: usize = 1_000;
/// More would fit in no budget.
const MOST_PAGES: usize = 40;
/// In characters of a script without spaces.
const LONGEST_WORD: usize = 7;
const LAST: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Noun(PageKind),
    /// It may have a full stop.
    Short,
    /// It is short only with a full stop: "S. 12".
    Letter,
    /// It follows its number: "12页".
    Counter(PageKind),
    Number(u32),
    Ordinal(u32),
    /// Makes an ordinal of the digits before it.
    Ending,
    /// May stand before a number.
    Numbered,
    To,
    And,
}

/// In English, Spanish, German, French, Portuguese, Russian, Chinese, Japanese and Arabic.
const WORDS: &[(Word, &str)] = &[
    (
        Word::Noun(Page),
        "page pages página páginas seite seiten страница страницы странице страницу страницах страниц \
         صفحة الصفحة بالصفحة والصفحة صفحات الصفحات الصفحتين",
    ),
    (
        Word::Noun(Slide),
        "slide slides diapositiva diapositivas folie folien diapo diapositive diapositives diapositivo слайд слайда \
         слайде слайды слайдах 幻灯片 投影片 スライド شريحة الشريحة الشرائح",
    ),
    (
        Word::Noun(Sheet),
        "sheet sheets worksheet tab hoja hojas blatt tabellenblatt arbeitsblatt feuille onglet folha planilha aba \
         лист листа листе 工作表 シート ورقة الورقة",
    ),
    (Word::Short, "p pp pg pgs pág págs стр ص"),
    (Word::Letter, "s с"),
    (Word::Counter(Page), "页 頁 ページ"),
    (Word::Counter(Slide), "张幻灯片 張投影片 枚目"),
    (Word::Counter(Sheet), "个工作表 個工作表"),
    (Word::Number(1), "one uno eins un um один"),
    (Word::Number(2), "two dos zwei deux dois два"),
    (Word::Number(3), "three tres drei trois три"),
    (Word::Number(4), "four cuatro vier quatre quatro четыре"),
    (Word::Number(5), "five cinco fünf cinq пять"),
    (Word::Number(6), "six seis sechs шесть"),
    (Word::Number(7), "seven siete sieben sept sete семь"),
    (Word::Number(8), "eight ocho acht huit oito восемь"),
    (Word::Number(9), "nine nueve neun neuf nove девять"),
    (Word::Number(10), "ten diez zehn dix dez десять"),
    (
        Word::Ordinal(1),
        "first primera erste ersten première primeira primeiro первая первой первую первый первом 最初の الأولى",
    ),
    (Word::Ordinal(2), "second segunda segundo zweite zweiten deuxième вторая второй вторую втором الثانية"),
    (
        Word::Ordinal(3),
        "third tercera dritte dritten troisième terceira terceiro третья третьей третью третий третьем الثالثة",
    ),
    (
        Word::Ordinal(LAST),
        "last final última último letzte letzten dernière последняя последней последнюю последний последнем \
         最后一 最後一 最後の الأخيرة",
    ),
    (Word::Ending, "st nd rd th e ème ère ª º й я ю м ой"),
    (Word::Numbered, "number no nr n nº número nummer номер رقم 第"),
    (Word::To, "to through bis a al au até по до 到 至 から إلى"),
    (Word::And, "and or und y et e и 和 と و"),
];

static MEANINGS: LazyLock<HashMap<String, Vec<Word>>> = LazyLock::new(|| {
    let mut meanings: HashMap<String, Vec<Word>> = HashMap::new();
    for (word, list) in WORDS {
        for listed in list.split_whitespace() {
            meanings.entry(folded(listed).into_owned()).or_default().push(*word);
        }
    }
    meanings
});

#[derive(Debug, Clone, PartialEq)]
pub struct NamedPages {
    /// The text without the words that name them. Of a long text, only the two ends.
    pub rest: String,
    named: Vec<(PageKind, u32)>,
}

impl NamedPages {
    pub fn in_text(text: &str) -> Option<Self> {
        let start = text.floor_char_boundary(END_BYTES);
        let end = text.ceil_char_boundary(text.len().saturating_sub(END_BYTES).max(start));
        let text =
            if end == start { text.to_owned() } else { format!("{}\n{}", &text[..start], &text[end..]) };
        let tokens = tokens(&text);
        let (mut named, mut rest) = (Vec::<(PageKind, u32)>::new(), String::new());
        let (mut index, mut copied, mut last_end) = (0, 0, None::<usize>);
        while index < tokens.len() {
            let Some((kind, numbers, length)) = mention(&tokens[index..]) else {
                index += 1;
                continue;
            };
            // "From page 3 to page 5".
            if let (Some(end), Some(&(_, before))) = (last_end, named.last())
                && index == end + 1
                && tokens[end].is(Word::To)
            {
                named.extend(between(before, numbers[0]).map(|number| (kind, number)));
            }
            named.extend(numbers.into_iter().map(|number| (kind, number)));
            rest.push_str(&text[copied..tokens[index].bytes.start]);
            rest.push(' ');
            index += length;
            (copied, last_end) = (tokens[index - 1].bytes.end, Some(index));
        }
        rest.push_str(&text[copied..]);
        named.truncate(MOST_PAGES);
        (!named.is_empty()).then_some(Self { rest, named })
    }

    /// Those that a document of `count` such pages has. People call a slide a page, and a PDF's page a slide.
    pub fn among(&self, kind: PageKind, count: u32) -> Vec<u32> {
        let mut numbers = Vec::new();
        for &(named_kind, number) in &self.named {
            let number = if number == LAST { count } else { number };
            if (named_kind == Sheet) == (kind == Sheet)
                && (1..=count).contains(&number)
                && !numbers.contains(&number)
            {
                numbers.push(number);
            }
        }
        numbers
    }

    pub fn has_kind(&self, kind: PageKind) -> bool {
        self.named.iter().any(|(named_kind, _)| *named_kind == kind)
    }
}

struct Token<'a> {
    bytes: Range<usize>,
    /// The signs and spaces before it.
    gap: &'a str,
    meanings: Vec<Word>,
    initial: char,
}

impl Token<'_> {
    fn is(&self, word: Word) -> bool {
        self.meanings.contains(&word)
    }

    fn find<T>(&self, pick: impl Fn(Word) -> Option<T>) -> Option<T> {
        self.meanings.iter().copied().find_map(pick)
    }

    fn noun(&self) -> Option<PageKind> {
        self.find(|word| if let Word::Noun(kind) = word { Some(kind) } else { None })
    }

    fn counter(&self) -> Option<PageKind> {
        self.find(|word| if let Word::Counter(kind) = word { Some(kind) } else { None })
    }

    fn number(&self) -> Option<u32> {
        self.find(|word| if let Word::Number(number) = word { Some(number) } else { None })
    }

    fn ordinal(&self) -> Option<u32> {
        self.find(|word| if let Word::Ordinal(number) = word { Some(number) } else { None })
    }

    fn follows(&self, signs: &str) -> bool {
        self.gap.chars().all(|sign| sign != '\n' && (sign.is_whitespace() || signs.contains(sign)))
    }
}

/// The pages that `tokens` begin by naming, and how many tokens that takes.
fn mention(tokens: &[Token]) -> Option<(PageKind, Vec<u32>, usize)> {
    let [first, second, ..] = tokens else { return None };
    if second.follows("") {
        if let (Some(number), Some(kind)) = (first.ordinal(), second.noun().or(second.counter())) {
            return Some((kind, vec![number], 2));
        }
        // Arabic puts the ordinal last. In "the page last week" it belongs to another word.
        if let (Some(kind), Some(number)) = (first.noun(), second.ordinal())
            && ('\u{600}'..='\u{6FF}').contains(&second.initial)
        {
            return Some((kind, vec![number], 2));
        }
    }
    if let Some((numbers, length)) = numbers(tokens) {
        return match &tokens[length..] {
            [ending, noun, ..] if ending.is(Word::Ending) && matches!(ending.gap, "" | "-" | ".") => {
                Some((noun.noun()?, numbers, length + 2))
            }
            // "下一页" is the next page, and not page 1.
            [counter, ..] if first.initial != '一' => Some((counter.counter()?, numbers, length + 1)),
            _ => None,
        };
    }
    let is_short = (first.is(Word::Short) && !second.gap.is_empty())
        || (first.is(Word::Letter) && second.gap.starts_with('.') && !first.gap.ends_with(['.', '\'', '’']));
    let kind = match first.noun() {
        Some(kind) if second.follows(":#№") => kind,
        None if is_short && second.follows(".") => Page,
        _ => return None,
    };
    numbers(&tokens[1..]).map(|(numbers, length)| (kind, numbers, length + 1))
}

/// "3", "no. 3", "3–5, 8 and 9".
fn numbers(tokens: &[Token]) -> Option<(Vec<u32>, usize)> {
    let number_at = |index: usize| {
        let index = index + usize::from(tokens.get(index)?.is(Word::Numbered));
        Some((tokens.get(index)?.number()?, index + 1))
    };
    let (mut last, mut length) = number_at(0)?;
    let mut numbers = vec![last];
    while let Some(next) = tokens.get(length) {
        let (is_range, at) = match next.gap.trim() {
            "" if next.is(Word::To) => (true, length + 1),
            "" | "," if next.is(Word::And) => (false, length + 1),
            "-" | "–" | "—" | "~" | "〜" | "～" => (true, length),
            "," | "、" | "，" | "،" | "&" => (false, length),
            _ => break,
        };
        let Some((number, end)) = number_at(at) else { break };
        if is_range {
            numbers.extend(between(last, number));
        }
        numbers.push(number);
        (last, length) = (number, end);
    }
    Some((numbers, length))
}

fn between(first: u32, last: u32) -> impl Iterator<Item = u32> {
    (first.saturating_add(1)..last).take(MOST_PAGES)
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let pieces = pieces(text);
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = &pieces[..];
    while let [first, ..] = rest {
        let written = |length: usize| &text[first.start..rest[length - 1].end];
        let is_joined = |pair: &&[Range<usize>]| {
            pair[0].end == pair[1].start
                && pair.iter().all(|piece| text[piece.start..].starts_with(is_unspaced))
        };
        let longest = 1 + rest.windows(2).take(LONGEST_WORD - 1).take_while(is_joined).count();
        let mut lengths = (1..=longest).rev();
        let (length, meanings) = lengths
            .find_map(|length| Some((length, meanings_of(written(length))?)))
            .unwrap_or((1, Vec::new()));
        let gap = &text[tokens.last().map_or(0, |last| last.bytes.end)..first.start];
        let initial = written(1).chars().next().unwrap_or(' ');
        tokens.push(Token { bytes: first.start..rest[length - 1].end, gap, meanings, initial });
        rest = &rest[length..];
    }
    tokens
}

/// Words, parted from the digits that they touch.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for (start, word) in words(text) {
        let mut was_digit = None;
        for (at, character) in word.char_indices() {
            let bytes = start + at..start + at + character.len_utf8();
            match pieces.last_mut() {
                Some(last) if was_digit == Some(character.is_numeric()) => last.end = bytes.end,
                _ => pieces.push(bytes),
            }
            was_digit = Some(character.is_numeric());
        }
    }
    pieces
}

fn meanings_of(written: &str) -> Option<Vec<Word>> {
    let word = folded(written);
    match word.parse().ok().or_else(|| han_number(&word)) {
        Some(number) => Some(vec![Word::Number(number)]),
        None => MEANINGS.get(word.as_ref()).cloned(),
    }
}

/// "一百四十三", or digit by digit, "一四三".
fn han_number(word: &str) -> Option<u32> {
    let (mut total, mut digits) = (0_u32, 0_u32);
    for character in word.chars() {
        match character {
            '十' => (total, digits) = (total + digits.max(1) * 10, 0),
            '百' => (total, digits) = (total + digits.max(1) * 100, 0),
            '千' => (total, digits) = (total + digits.max(1) * 1_000, 0),
            '〇' => digits *= 10,
            _ => {
                digits =
                    digits * 10 + "零一二三四五六七八九".chars().position(|digit| digit == character)? as u32
            }
        }
    }
    (!word.is_empty()).then_some(total + digits)
}
