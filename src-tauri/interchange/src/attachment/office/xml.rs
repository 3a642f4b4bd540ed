//! Reading a part's XML, and changing pieces of its text.

use std::ops::Range;

use quick_xml::events::Event;
pub use roxmltree::{Document, Node};

use crate::attachment::error::{AttachmentError, DAMAGED, Result};
use crate::limits::{DOCUMENT_DEPTH, DOCUMENT_NODES};

pub fn parse(text: &str) -> Result<Document<'_>> {
    // The parser recurses without limit.
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|_| DAMAGED)? {
            Event::Start(_) if depth == DOCUMENT_DEPTH => return Err(AttachmentError::TooIntricate),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::DocType(declaration) if declaration.contains("<!ENTITY") => return Err(DAMAGED),
            Event::Eof => break,
            _ => {}
        }
    }
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: DOCUMENT_NODES, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => AttachmentError::TooIntricate,
        _ => DAMAGED,
    })
}

/// Elements and attributes are known by their names alone, which the strict and the usual form of Office's XML share.
pub trait Element<'a, 'i: 'a>: Sized {
    fn name(self) -> &'i str;
    fn child(self, name: &str) -> Option<Node<'a, 'i>>;
    fn all(self, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>>;
    /// The `val` of a child.
    fn value(self, child: &str) -> Option<&'a str>;
    fn number(self, attribute: &str) -> Option<u32>;
    /// `r:id`, which may stand beside a plain `id`.
    fn relationship(self) -> Option<&'a str>;
    /// All the text within.
    fn words(self) -> String;
    /// What lies between its tags. `None` where nothing does.
    fn inside(self) -> Option<Range<usize>>;
}

impl<'a, 'i: 'a> Element<'a, 'i> for Node<'a, 'i> {
    fn name(self) -> &'i str {
        self.tag_name().name()
    }

    fn child(self, name: &str) -> Option<Node<'a, 'i>> {
        self.children().find(|child| child.name() == name)
    }

    fn all(self, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
        self.descendants().filter(move |node| node.name() == name)
    }

    fn value(self, child: &str) -> Option<&'a str> {
        self.child(child)?.attribute("val")
    }

    fn number(self, attribute: &str) -> Option<u32> {
        self.attribute(attribute)?.parse().ok()
    }

    fn relationship(self) -> Option<&'a str> {
        self.attributes().find(|it| it.name() == "id" && it.namespace().is_some()).map(|it| it.value())
    }

    fn words(self) -> String {
        self.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    fn inside(self) -> Option<Range<usize>> {
        self.first_child()?;
        let Range { start, end } = self.range();
        let text = self.document().input_text();
        let after_attributes = self.attributes().map(|it| it.range().end).max().unwrap_or(start);
        let inside =
            after_attributes + text[after_attributes..end].find('>')? + 1..text[..end].rfind("</")?;
        (inside.start <= inside.end).then_some(inside)
    }
}

/// Whether a switch such as `<w:strike/>` is on.
pub fn is_on(switch: Node) -> bool {
    !matches!(switch.attribute("val"), Some("0" | "false" | "off"))
}

/// Changes to a text. One that starts within what another replaces is dropped.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn remove(&mut self, node: Node) {
        self.replace(node.range(), "");
    }

    /// Puts `before` and `after` in the place of all of `outer` but what is inside `inner`.
    pub fn rewrap(&mut self, outer: Node, inner: Node, before: &str, after: &str) {
        if let Some(inside) = inner.inside() {
            self.replace(outer.range().start..inside.start, before);
            self.replace(inside.end..outer.range().end, after);
        }
    }

    /// `attribute` is written out, with any namespace that it needs.
    pub fn add_attribute(&mut self, node: Node, attribute: &str) {
        let start = node.range().start;
        if let Some(name) = node.document().input_text()[start..].find([' ', '\t', '\r', '\n', '/', '>']) {
            self.insert(start + name, format!(" {attribute}"));
        }
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let mut edited = String::with_capacity(text.len());
        let mut done = 0;
        for (range, replacement) in self.0 {
            if range.start >= done {
                edited.extend([&text[done..range.start], &replacement]);
                done = range.end;
            }
        }
        edited + &text[done..]
    }
}
