//! Rich Text, copied token by token. Headers, footers and comments become marked footnotes.

use std::collections::HashMap;

use super::aside::Aside;
use super::marks::{self, Look, Position};
use super::rtf_tokens::{Token, Tokens};
use super::symbols::{self, Font};
use crate::attachment::error::{AttachmentError, DAMAGED, Result};
use crate::limits::DOCUMENT_DEPTH;

/// An author, a choice or a number is copied to where it shows. Without a limit, copies of copies would multiply.
const NAME_BYTES: usize = 2_000;

/// What the text of a group is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Content {
    #[default]
    Prose,
    Fonts,
    Instruction,
    /// The number or bullet of a paragraph.
    Label,
    /// Names, numbers and settings, which are copied as they are.
    Other,
    /// A picture's bytes, or an entry for an index.
    Dropped,
}

/// What a group inherits.
#[derive(Clone, Copy, Default)]
struct State {
    content: Content,
    look: Look,
    font: i32,
    is_hidden: bool,
    is_deleted: bool,
    in_note: bool,
    /// Within a second copy of something, or the picture of an object.
    in_copy: bool,
    stand_ins: i32,
}

struct Group<'a> {
    outer: State,
    /// The word that says what it is, where its end matters, and where its content starts in the copy.
    kind: &'a str,
    start: usize,
}

#[derive(Default)]
struct Field {
    instruction: String,
    chosen: Option<i32>,
    default: i32,
    choices: Vec<String>,
}

#[derive(Default)]
struct Prepared<'a> {
    /// In ASCII, with no stand-ins.
    text: String,
    state: State,
    groups: Vec<Group<'a>>,
    written: Look,
    font_names: HashMap<i32, String>,
    fields: Vec<Field>,
    author: String,
    /// Whether the file spells out its paragraphs' numbers. Those are what its writer showed, so they are
    /// read as text, and `anydoc` is left nothing to count.
    has_labels: bool,
    label: String,
}

pub fn prepare(bytes: &[u8], aside: &mut Aside) -> Result<Vec<u8>> {
    let mut copy = Prepared { state: State { stand_ins: 1, ..State::default() }, ..Prepared::default() };
    copy.has_labels = memchr::memmem::find(bytes, b"\\listtext").is_some();
    let mut tokens = Tokens(bytes);
    while let Some(token) = tokens.next() {
        match token {
            Token::Word("u", Some(unit)) => {
                copy.push_character(Token::Unit(unit as u16), aside);
                tokens.skip_stand_ins(copy.state.stand_ins);
            }
            Token::Byte(_) | Token::Unit(_) => copy.push_character(token, aside),
            Token::Open if copy.groups.len() == DOCUMENT_DEPTH => return Err(AttachmentError::TooIntricate),
            Token::Open => {
                copy.set_look(Look::default());
                copy.groups.push(Group { outer: copy.state, kind: "", start: 0 });
                copy.text.push('{');
            }
            Token::Close => {
                copy.close();
                if copy.groups.is_empty() && !tokens.0.contains(&b'}') {
                    return Ok(copy.text.into_bytes());
                }
            }
            Token::Word(name, number) => copy.push_word(name, number, aside),
        }
    }
    // It was cut short.
    Err(DAMAGED)
}

impl<'a> Prepared<'a> {
    fn push_character(&mut self, token: Token, aside: &mut Aside) {
        let (code, is_byte) = match token {
            Token::Byte(byte) => (u16::from(byte), true),
            Token::Unit(unit) => (unit, false),
            _ => return,
        };
        let State { content, look, is_hidden, is_deleted, .. } = self.state;
        let character = char::from_u32(code.into());
        match content {
            Content::Dropped => return,
            Content::Prose if is_hidden || is_deleted => {
                aside.hidden_text |= !is_deleted && code > 0x20;
                return;
            }
            Content::Prose => self.set_look(look),
            Content::Fonts => self.font_names.entry(self.state.font).or_default().extend(character),
            Content::Instruction => {
                self.fields.last_mut().into_iter().for_each(|it| it.instruction.extend(character))
            }
            Content::Label => self.label.extend(character),
            Content::Other => {}
        }
        match character {
            // A code page would make something else of a symbol's code.
            _ if is_byte && content == Content::Prose && look.font != Font::Ordinary => {
                self.push_unit(0xF000 | code)
            }
            Some(plain @ ' '..='~') if is_byte && !"\\{}".contains(plain) => self.text.push(plain),
            _ if is_byte => self.text += &format!("\\'{code:02x}"),
            _ => self.push_unit(code),
        }
    }

    fn push_unit(&mut self, unit: u16) {
        self.text += &format!("\\uc0\\u{unit} ");
    }

    fn push_text(&mut self, text: &str) {
        text.encode_utf16().for_each(|unit| self.push_unit(unit));
    }

    fn set_look(&mut self, look: Look) {
        if std::mem::replace(&mut self.written, look) != look {
            self.push_text(&look.mark().to_string());
        }
    }

    fn push_word(&mut self, name: &'a str, number: Option<i32>, aside: &mut Aside) {
        self.set_look(Look::default());
        let (state, is_on) = (&mut self.state, number != Some(0));
        match name {
            "uc" => state.stand_ins = number.unwrap_or(1),
            "super" => state.look.position = Position::Raised,
            "sub" => state.look.position = Position::Lowered,
            "nosupersub" => state.look.position = Position::Level,
            "f" => {
                state.font = number.unwrap_or(0);
                let name = self.font_names.get(&state.font).and_then(|name| name.split(';').next());
                state.look.font = Font::named(name.unwrap_or_default());
            }
            "v" => state.is_hidden = is_on,
            "deleted" => state.is_deleted = is_on,
            "plain" => (state.look, state.is_hidden, state.is_deleted) = Default::default(),
            // `anydoc` would run a note's cells together.
            "cell" | "nestcell" if state.in_note => self.text.push(' '),
            "ls" if self.has_labels => return,
            "listtext" => {
                state.content = Content::Label;
                self.label.clear();
            }
            "fonttbl" => state.content = Content::Fonts,
            "fldinst" => state.content = Content::Instruction,
            "*" | "stylesheet" | "info" | "pntext" | "sp" | "mmath" => state.content = Content::Other,
            "fldrslt" | "shptxt" | "result" => state.content = Content::Prose,
            "nonshppict" | "mmathPict" | "listpicture" | "shprslt" => state.in_copy = true,
            "pict" => {
                aside.pictures += u32::from(!state.in_copy && !state.is_deleted);
                state.content = Content::Dropped;
            }
            "object" => {
                aside.objects += u32::from(!state.in_copy);
                (state.content, state.in_copy) = (Content::Dropped, true);
            }
            "xe" | "tc" | "objdata" | "themedata" | "datastore" => state.content = Content::Dropped,
            "field" => self.fields.push(Field::default()),
            "ffres" => {
                self.fields.last_mut().into_iter().for_each(|it| it.chosen = number.filter(|&it| it != 25))
            }
            "ffdefres" => self.fields.last_mut().into_iter().for_each(|it| it.default = number.unwrap_or(0)),
            "footnote" => return self.start_note(""),
            "header" | "headerl" | "headerr" | "headerf" => {
                return self.start_note(&marks::HEADER.to_string());
            }
            "footer" | "footerl" | "footerr" | "footerf" => {
                return self.start_note(&marks::FOOTER.to_string());
            }
            "annotation" => {
                self.start_note(&marks::COMMENT.to_string());
                self.text += &std::mem::take(&mut self.author);
                return self.push_text(&marks::COMMENT.to_string());
            }
            _ => {}
        }
        match (name, number) {
            ("*", _) => self.text += "\\*",
            (_, None) => self.text.extend(["\\", name, " "]),
            (_, Some(number)) => self.text += &format!("\\{name}{number} "),
        }
        if matches!(name, "field" | "ffl" | "atnauthor" | "listtext")
            && let Some(group) = self.groups.last_mut()
        {
            (group.kind, group.start) = (name, self.text.len());
        }
    }

    fn start_note(&mut self, mark: &str) {
        self.state = State { in_note: true, stand_ins: self.state.stand_ins, ..State::default() };
        self.text += "\\footnote ";
        self.push_text(mark);
    }

    fn close(&mut self) {
        self.set_look(Look::default());
        let Some(Group { outer, kind, start }) = self.groups.pop() else { return };
        let content =
            |text: &str| if text.len() - start > NAME_BYTES { "" } else { &text[start..] }.to_owned();
        let mut after = String::new();
        match kind {
            "atnauthor" => self.author = content(&self.text),
            "ffl" => self.fields.last_mut().into_iter().for_each(|it| it.choices.push(content(&self.text))),
            "listtext" => {
                let label = self.label.trim();
                let is_bullet = label.chars().count() == 1 && !label.starts_with(char::is_numeric);
                after = format!("{{{}}}", if is_bullet { "- ".to_owned() } else { content(&self.text) });
                // An empty label keeps the paragraph's level.
                self.text.truncate(start);
                self.push_text(&marks::PLAIN.to_string());
            }
            _ => {}
        }
        self.state = outer;
        // Text may follow a stray end of the whole document.
        if !self.groups.is_empty() {
            self.text.push('}');
        }
        self.text += &after;
        if kind == "field"
            && let Some(mut field) = self.fields.pop()
            && !outer.is_deleted
        {
            let chosen = field.chosen.unwrap_or(field.default);
            match field.instruction.split_whitespace().next() {
                Some("FORMCHECKBOX") => self.push_text(marks::tick(chosen == 1)),
                Some("FORMDROPDOWN") => self.text.extend(field.choices.drain(..).nth(chosen as usize)),
                _ => self.push_text(&symbols::of_field(&field.instruction).unwrap_or_default()),
            }
        }
    }
}
