//! JSON in which any field may be missing, null or of another type, read where it lies.
//!
//! A tree of parsed values takes a hundred bytes for each, however short it is written. Here an object
//! is opened only when a field of it is asked for, and a list is never held.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Index;

use memchr::{memchr, memchr2};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Number, Value};
use throughline_context::Timestamp;

pub struct Json<'a> {
    /// One valid value, with no space around it.
    raw: &'a str,
    opened: OnceCell<Box<Opened<'a>>>,
}

struct Opened<'a> {
    /// A string without its escapes.
    text: Option<String>,
    /// In order of key.
    fields: Vec<Field<'a>>,
    missing: Json<'a>,
}

type Field<'a> = (Cow<'a, str>, Json<'a>);

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        serde_json::from_str::<&RawValue>(text).ok().map(|raw| Self::of(raw.get()))
    }

    pub fn null() -> Self {
        Self::of("null")
    }

    fn of(raw: &'a str) -> Self {
        Self { raw, opened: OnceCell::new() }
    }

    /// The same value, free of its parent and of what was opened.
    pub fn detached(&self) -> Self {
        Self::of(self.raw)
    }

    pub fn raw(&self) -> &'a str {
        self.raw
    }

    pub fn is_null(&self) -> bool {
        self.raw == "null"
    }

    pub fn is_true(&self) -> bool {
        self.raw == "true"
    }

    pub fn is_string(&self) -> bool {
        self.raw.starts_with('"')
    }

    pub fn is_array(&self) -> bool {
        self.raw.starts_with('[')
    }

    pub fn is_object(&self) -> bool {
        self.raw.starts_with('{')
    }

    pub fn as_number(&self) -> Option<Number> {
        if !self.raw.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            return None;
        }
        self.raw.parse().ok()
    }

    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u64()
    }

    pub fn as_f64(&self) -> Option<f64> {
        self.as_number()?.as_f64()
    }

    pub fn as_str(&self) -> Option<&str> {
        if !self.is_string() {
            return None;
        }
        without_escapes(self.raw).or_else(|| self.opened().text.as_deref())
    }

    /// Empty unless it is a string.
    pub fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    /// A string that is not blank.
    pub fn filled(&self) -> Option<&str> {
        self.as_str().filter(|text| !text.trim().is_empty())
    }

    /// A string that is not blank, or a number.
    pub fn label(&self) -> Option<String> {
        self.filled().map(str::to_owned).or_else(|| self.as_number().map(|number| number.to_string()))
    }

    /// ISO 8601, or a count since 1970 whose unit is judged by its size.
    pub fn time(&self) -> Option<Timestamp> {
        let Some(count) = self.as_f64().or_else(|| self.as_str()?.parse().ok()) else {
            let text = self.as_str()?;
            let time: jiff::Timestamp = text.parse().or_else(|_| format!("{text}Z").parse()).ok()?;
            return Some(time.as_millisecond());
        };
        // 1e11 is the year 5138 in seconds, and 1973 in milliseconds.
        let milliseconds = match count {
            1.0..1e11 => count * 1e3,
            1e11..1e14 => count,
            1e14..1e17 => count / 1e3,
            1e17..1e20 => count / 1e6,
            _ => return None,
        };
        Some(milliseconds as Timestamp)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        if !self.is_object() {
            return None;
        }
        let fields = &self.opened().fields;
        let index = fields.binary_search_by(|(known, _)| (**known).cmp(key)).ok()?;
        Some(&fields[index].1)
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.get(key).is_some())
    }

    /// The first of these fields that holds anything.
    pub fn first_of(&self, keys: &[&str]) -> &Self {
        let mut values = keys.iter().filter_map(|key| self.get(key));
        values.find(|value| !value.is_null() && value.raw != "\"\"").unwrap_or_else(|| self.missing())
    }

    /// Empty unless it is an array.
    pub fn items(&self) -> impl Iterator<Item = Self> + use<'a> {
        values_in(self.raw.strip_prefix('[').unwrap_or_default()).map(Self::of)
    }

    /// Its items or, where it is not an array, itself.
    pub fn one_or_many(&self) -> impl Iterator<Item = Self> + use<'a> {
        values_in(self.raw.strip_prefix('[').unwrap_or(self.raw)).map(Self::of)
    }

    /// Null where there is none.
    pub fn item(&self, index: usize) -> Self {
        self.items().nth(index).unwrap_or_else(Self::null)
    }

    /// In the file's order. Empty unless it is an object.
    pub fn fields(&self) -> Vec<Field<'a>> {
        let mut fields = self.fields_by_key();
        fields.sort_unstable_by_key(|(_, value)| value.raw.as_ptr());
        fields
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.opened().fields.iter().map(|(key, _)| &**key)
    }

    /// As serde_json writes it, whatever its spaces and escapes were. Ids are hashed from this.
    pub fn compact(&self) -> String {
        serde_json::to_string(self).unwrap_or_else(|_| self.raw.to_owned())
    }

    /// Of a key that is repeated, the last counts.
    fn fields_by_key(&self) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        let mut values = values_in(self.raw.strip_prefix('{').unwrap_or_default());
        while let (Some(key), Some(value)) = (values.next(), values.next()) {
            let unescaped = || Cow::Owned(serde_json::from_str(key).unwrap_or_default());
            fields.push((without_escapes(key).map_or_else(unescaped, Cow::Borrowed), Self::of(value)));
        }
        fields.sort_unstable_by(|(left, earlier), (right, later)| {
            left.cmp(right).then(later.raw.as_ptr().cmp(&earlier.raw.as_ptr()))
        });
        fields.dedup_by(|(left, _), (right, _)| left == right);
        fields
    }

    fn missing(&self) -> &Self {
        if self.is_null() { self } else { &self.opened().missing }
    }

    fn opened(&self) -> &Opened<'a> {
        self.opened.get_or_init(|| {
            let text = if self.is_string() { serde_json::from_str(self.raw).ok() } else { None };
            Box::new(Opened { text, fields: self.fields_by_key(), missing: Self::null() })
        })
    }
}

/// Null where there is no such field.
impl Index<&str> for Json<'_> {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or_else(|| self.missing())
    }
}

impl PartialEq<str> for Json<'_> {
    fn eq(&self, text: &str) -> bool {
        self.as_str() == Some(text)
    }
}

impl PartialEq<&str> for Json<'_> {
    fn eq(&self, text: &&str) -> bool {
        self == *text
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_array() {
            serializer.collect_seq(self.items())
        } else if self.is_object() {
            serializer.collect_map(self.fields())
        } else {
            self.raw.parse::<Value>().map_err(serde::ser::Error::custom)?.serialize(serializer)
        }
    }
}

/// The commas and opening brackets outside strings, which is how the limit on values counts them.
pub fn count_values(json: &str) -> u64 {
    let mut count = 0;
    let mut rest = json.as_bytes();
    while let Some((byte, after)) = rest.split_first() {
        rest = after;
        match byte {
            b',' | b'[' | b'{' => count += 1,
            b'"' => rest = after_string(rest),
            _ => {}
        }
    }
    count
}

/// What follows a string, from after its opening quote.
pub fn after_string(mut rest: &[u8]) -> &[u8] {
    while let Some(mark) = memchr2(b'"', b'\\', rest) {
        if rest[mark] == b'"' {
            return &rest[mark + 1..];
        }
        rest = rest.get(mark + 2..).unwrap_or_default();
    }
    &[]
}

/// The text of a string, where it can be borrowed.
fn without_escapes(string: &str) -> Option<&str> {
    match memchr(b'\\', string.as_bytes()) {
        Some(_) => None,
        None => Some(&string[1..string.len() - 1]),
    }
}

/// The items of a valid array, or the keys and values of a valid object in turn, from after its opening.
fn values_in(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        match rest.as_bytes().first()? {
            b']' | b'}' => return None,
            b',' | b':' => rest = rest[1..].trim_ascii_start(),
            _ => {}
        }
        let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?.get();
        rest = &rest[value.len()..];
        Some(value)
    })
}
