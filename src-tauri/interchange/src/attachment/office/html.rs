//! HTML as a browser parses it, written again as the strict and simple XHTML that `anydoc` reads.

use std::collections::HashMap;
use std::sync::LazyLock;

use htmd::node::{Node, NodeType};
use quick_xml::escape::escape;
use regex::Regex;

use super::aside::Aside;
use super::marks::{self, Look, Position};
use super::symbols::Font;
use crate::attachment::error::{AttachmentError, Result};
use crate::limits::DOCUMENT_DEPTH;

const BLOCKS: &str = "address article aside body center dd details dialog div dl dt fieldset figcaption figure footer \
                      form header hgroup legend main nav p section summary li title";
const KEPT: &str = "blockquote br h1 h2 h3 h4 h5 h6 hr ol pre ul";
const TABLE_PARTS: &str = "caption table tbody td tfoot th thead tr";
const KEPT_ATTRIBUTES: &str = "alt colspan display encoding reversed rowspan start type value";

/// A whole page. Markdown and templates often start with other tags, and are read as they are.
pub fn is_page(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?is)\A\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html|head|body|meta|title)[\s>]").unwrap()
    });
    START.is_match(text)
}

/// The declarations of each class, for rules as simple as those that word processors write.
#[derive(Default)]
pub struct Classes(HashMap<String, Style>);

#[derive(Clone, Copy, Default)]
struct Style {
    position: Option<Position>,
    font: Option<Font>,
    struck: bool,
    hidden: bool,
}

impl Classes {
    pub fn add(&mut self, sheet: &str) {
        static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\s*\w*\.([\w-]+)\s*$").unwrap());
        for (selectors, declarations) in sheet.split('}').filter_map(|rule| rule.rsplit_once('{')) {
            let selectors = selectors.rsplit("*/").next().unwrap_or_default();
            for class in selectors.split(',').filter_map(|selector| CLASS.captures(selector)) {
                self.0.insert(
                    class[1].to_owned(),
                    Style::of(declarations).over(self.0.get(&class[1]).copied().unwrap_or_default()),
                );
            }
        }
    }
}

impl Style {
    fn of(declarations: &str) -> Self {
        let mut style = Self::default();
        for (name, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
            match (name.trim(), value.trim()) {
                ("vertical-align", "super") => style.position = Some(Position::Raised),
                ("vertical-align", "sub") => style.position = Some(Position::Lowered),
                // As LibreOffice writes it in a book.
                ("top", shift) if declarations.contains("baseline") && shift.ends_with("em") => {
                    style.position =
                        Some(if shift.starts_with('-') { Position::Raised } else { Position::Lowered });
                }
                ("font-family", fonts) => style.font = fonts.split(',').next().map(Font::named),
                ("text-decoration" | "text-decoration-line", lines) => {
                    style.struck = lines.contains("line-through")
                }
                ("display", "none") => style.hidden = true,
                _ => {}
            }
        }
        style
    }

    fn over(self, under: Self) -> Self {
        let (position, font) = (self.position.or(under.position), self.font.or(under.font));
        Self { position, font, struck: self.struck || under.struck, hidden: self.hidden }
    }
}

/// A chapter's title only repeats its heading or the book's name, so it is read `with_title` false.
pub fn simplify(page: &str, shared: &Classes, with_title: bool, aside: &mut Aside) -> Result<String> {
    let tree = htmd::HtmlToMarkdown::builder().scripting_enabled(false).build().html_to_tree(page)?;
    let mut page = Page {
        shared,
        own: Classes::default(),
        aside,
        with_title,
        text: String::new(),
        depth: 0,
        in_formula: false,
        in_code: false,
    };
    page.push_children(&tree.root(), Look::default(), false)?;
    Ok(format!("<html><body>{}</body></html>", page.text))
}

struct Page<'a> {
    shared: &'a Classes,
    own: Classes,
    aside: &'a mut Aside,
    with_title: bool,
    text: String,
    depth: usize,
    in_formula: bool,
    in_code: bool,
}

impl Page<'_> {
    /// `in_layout` is true within a table that arranges the page.
    fn push_children(&mut self, parent: &Node, look: Look, in_layout: bool) -> Result<()> {
        self.depth += 1;
        if self.depth > DOCUMENT_DEPTH {
            return Err(AttachmentError::TooIntricate);
        }
        let is_list = matches!(parent.tag_name(), Some("ul" | "ol"));
        let mut in_item = false;
        for node in parent.children().iter() {
            let words = if node.node_type() == NodeType::Text { node.text() } else { None };
            // What stands loose in a list belongs to the item before it.
            let is_content =
                node.tag_name().is_some() || words.as_ref().is_some_and(|it| !it.trim().is_empty());
            if is_list && (node.tag_name() == Some("li") || (is_content && !in_item)) {
                self.text += if std::mem::replace(&mut in_item, true) { "</li>" } else { "" };
                self.open("li", &node);
            }
            match (node.tag_name(), words) {
                (Some(name), _) => self.push_element(&node, name, look, in_layout)?,
                (None, Some(words)) if words.trim().is_empty() || self.in_formula => {
                    self.text += &escape(&*words)
                }
                (None, Some(words)) => self.text += &escape(look.around(&words)),
                (None, None) => {}
            }
        }
        self.text += if in_item { "</li>" } else { "" };
        self.depth -= 1;
        Ok(())
    }

    fn push_element(&mut self, node: &Node, name: &str, outer: Look, mut in_layout: bool) -> Result<()> {
        let Some(look) = self.look(node, name, outer) else {
            self.aside.hidden_text |= !words(node).trim().is_empty();
            return Ok(());
        };
        let is_one_of = |names: &str| names.split(' ').any(|it| it == name);
        let attribute = |name| node.attr(name).map(|it| it.to_string()).unwrap_or_default();
        let mut after = String::new();
        match name {
            "style" => self.own.add(&words(node)),
            "script" => self.aside.scripts |= !words(node).trim().is_empty(),
            "iframe" | "embed" | "video" | "audio" | "canvas" => self.aside.objects += 1,
            "svg" => self.aside.pictures += 1,
            "img" => {
                self.aside.pictures += 1;
                self.text += &format!(r#"<img alt="{}"/>"#, escape(attribute("alt")));
            }
            "input" => match attribute("type").to_ascii_lowercase().as_str() {
                "checkbox" | "radio" => self.text += marks::tick(node.attr("checked").is_some()),
                "hidden" | "password" => {}
                _ => self.text += &format!(" {} ", escape(attribute("value"))),
            },
            "select" => {
                let chosen = node
                    .find(|it| it.attr("selected").is_some())
                    .or_else(|| node.find(|it| it.tag_name() == Some("option")));
                self.text += &format!(" {} ", escape(chosen.map(|it| words(&it)).unwrap_or_default()));
            }
            "br" if self.in_code => self.text.push('\n'),
            "title" if !self.with_title => {}
            "template" | "rt" | "rp" => {}
            _ => {
                if name == "table" {
                    in_layout = node
                        .children()
                        .iter()
                        .any(|it| it.find(|it| it.tag_name() == Some("table")).is_some());
                }
                let is_formula = self.in_formula || name == "math";
                if (is_formula && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-'))
                    || is_one_of(KEPT)
                    || (is_one_of(TABLE_PARTS) && !in_layout)
                {
                    self.open(name, node);
                    after = format!("</{name}>");
                } else if is_one_of(BLOCKS) || is_one_of(TABLE_PARTS) {
                    // An empty paragraph ends a line, and adds no depth.
                    after = if self.in_code { "\n" } else { "<p/>" }.into();
                    self.text += if self.in_code { "" } else { "<p/>" };
                } else if name == "a"
                    && ["http:", "https:", "mailto:"].iter().any(|it| attribute("href").starts_with(it))
                {
                    after =
                        escape(super::writer::address_after(&words(node), &attribute("href"))).into_owned();
                } else if is_one_of("button label textarea") {
                    after = " ".into();
                }
                let outside = (self.in_formula, self.in_code);
                (self.in_formula, self.in_code) = (is_formula, self.in_code || name == "pre");
                self.push_children(node, look, in_layout)?;
                (self.in_formula, self.in_code) = outside;
            }
        }
        self.text += &after;
        Ok(())
    }

    fn open(&mut self, name: &str, node: &Node) {
        self.text.extend(["<", name]);
        if name == "math" {
            self.text += r#" xmlns="http://www.w3.org/1998/Math/MathML""#;
        }
        for attribute in KEPT_ATTRIBUTES.split(' ') {
            if let Some(value) = node.attr(attribute) {
                self.text += &format!(r#" {attribute}="{}""#, escape(&*value));
            }
        }
        self.text.push('>');
    }

    /// `None` for an element that is itself marked as hidden. A class may hide one only on some screens.
    fn look(&self, node: &Node, name: &str, outer: Look) -> Option<Look> {
        let mut style = Style::default();
        for class in node.attr("class").as_deref().unwrap_or_default().split_whitespace() {
            let found = self.own.0.get(class).or(self.shared.0.get(class));
            style = found.copied().unwrap_or_default().over(style);
        }
        style = Style::of(node.attr("style").as_deref().unwrap_or_default()).over(style);
        if style.hidden || node.attr("hidden").is_some() {
            return None;
        }
        let position = match name {
            "sup" => Position::Raised,
            "sub" => Position::Lowered,
            _ => style.position.unwrap_or(outer.position),
        };
        let face = node.attr("face").and_then(|fonts| fonts.split(',').next().map(Font::named));
        let struck = outer.struck || style.struck || matches!(name, "s" | "del" | "strike");
        Some(Look { position, struck, font: style.font.or(face).unwrap_or(outer.font) })
    }
}

/// All the text within.
fn words(node: &Node) -> String {
    let mut text = String::new();
    node.find(|it| {
        if it.node_type() == NodeType::Text {
            text += it.text().as_deref().unwrap_or_default();
        }
        false
    });
    text
}
