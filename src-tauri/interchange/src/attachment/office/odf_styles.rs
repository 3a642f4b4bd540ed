//! OpenDocument's styles, as far as they change what text means.

use std::collections::HashMap;

use super::marks::{Look, Position};
use super::symbols::Font;
use super::xml::{Element, Node};

/// Styles have parents, and may have them in a circle.
const STYLE_DEPTH: usize = 16;

#[derive(Default)]
pub struct Styles<'a> {
    /// By family and name.
    styles: HashMap<(&'a str, &'a str), Node<'a, 'a>>,
    fonts: HashMap<&'a str, Font>,
    lists: HashMap<&'a str, Node<'a, 'a>>,
}

impl<'a> Styles<'a> {
    /// These take the place of earlier ones with the same names.
    pub fn add(&mut self, part: Node<'a, 'a>) {
        for node in part.children().filter(|it| it.name() != "body").flat_map(|group| group.children()) {
            let Some(name) = node.attribute("name") else { continue };
            match node.name() {
                "style" => {
                    self.styles.insert((node.attribute("family").unwrap_or_default(), name), node);
                }
                "font-face" => {
                    self.fonts.insert(name, Font::named(node.attribute("font-family").unwrap_or(name)));
                }
                "list-style" => {
                    self.lists.insert(name, node);
                }
                _ => {}
            }
        }
    }

    pub fn property(&self, family: &str, style: Option<&str>, name: &str) -> Option<&'a str> {
        let styles: &HashMap<(&str, &str), Node<'a, 'a>> = &self.styles;
        let mut style = *styles.get(&(family, style?))?;
        for _ in 0..STYLE_DEPTH {
            if let Some(value) = style.descendants().find_map(|properties| properties.attribute(name)) {
                return Some(value);
            }
            style = *styles.get(&(family, style.attribute("parent-style-name")?))?;
        }
        None
    }

    /// Of a paragraph or a span within text that has the look `outer`. `None` for a hidden one.
    pub fn look(&self, node: Node, outer: Look) -> Option<Look> {
        let (family, outer) =
            if node.name() == "span" { ("text", outer) } else { ("paragraph", Look::default()) };
        let property = |name| self.property(family, node.attribute("style-name"), name);
        if property("display") == Some("none") {
            return None;
        }
        let position = match property("text-position").and_then(|it| it.split(' ').next()) {
            None => outer.position,
            Some("0%" | "0") => Position::Level,
            Some(shift) if shift == "sub" || shift.starts_with('-') => Position::Lowered,
            Some(_) => Position::Raised,
        };
        let declared =
            property("font-name").map(|name| self.fonts.get(name).copied().unwrap_or(Font::named(name)));
        let font = declared.or(property("font-family").map(Font::named)).unwrap_or(outer.font);
        Some(Look { position, font, struck: false })
    }

    /// `depth` counts from 0.
    pub fn list_level(&self, list: &str, depth: usize) -> Option<Node<'a, 'a>> {
        self.lists.get(list)?.children().find(|it| it.number("level") == Some(depth as u32 + 1))
    }
}
