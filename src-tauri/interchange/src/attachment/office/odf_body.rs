//! The one kind of paragraph that all OpenDocument files share.

use std::collections::HashMap;

use quick_xml::escape::escape;

use super::aside::Aside;
use super::marks::{self, Look};
use super::odf_styles::Styles;
use super::package::{self, Package};
use super::writer::address_after;
use super::xml::{Edits, Element, Node};

pub const NAMESPACE_URI: &str = "urn:oasis:names:tc:opendocument:xmlns:text:1.0";
const DRAWING_URI: &str = "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0";

pub struct Open<'a> {
    pub package: &'a Package,
    pub aside: &'a mut Aside,
    pub styles: Styles<'a>,
    /// The forms' boxes, by their ids.
    pub ticks: HashMap<&'a str, Node<'a, 'a>>,
    /// By its name, each comment that belongs at the end of a stretch of text, once it has been met.
    pub comments: HashMap<&'a str, String>,
    pub edits: Edits,
}

impl Open<'_> {
    pub fn edit(&mut self, parent: Node, look: Look) {
        for node in parent.children().filter(Node::is_element) {
            let is_drawn = |node: Node| node.tag_name().namespace() == Some(DRAWING_URI);
            // A drawing that is fixed to the page lies outside any paragraph.
            if is_drawn(node) && matches!(parent.name(), "text" | "section") {
                self.edits.insert(node.range().start, format!(r#"<own:p xmlns:own="{NAMESPACE_URI}">"#));
                self.edit_one(node, look);
                self.edits.insert(node.range().end, "</own:p>");
                continue;
            }
            // The paragraphs of a shape within a text would run into each other.
            if node.name() == "p" && is_drawn(parent) && parent.name() != "text-box" {
                self.edits.insert(node.range().start, " ");
                self.edits.insert(node.range().end, " ");
            }
            self.edit_one(node, look);
        }
    }

    fn edit_one(&mut self, node: Node, outer: Look) {
        let mut look = outer;
        match node.name() {
            "tracked-changes" | "forms" => return,
            "p" | "h" | "span" => {
                let Some(own) = self.look(node, outer) else { return self.edits.remove(node) };
                look = own;
                let outer = if node.name() == "span" { outer } else { Look::default() };
                if look != outer
                    && let Some(inside) = node.inside()
                {
                    self.edits.insert(inside.start, look.mark());
                    self.edit(node, look);
                    return self.edits.insert(inside.end, outer.mark());
                }
            }
            "page" => {
                let slide = frame(&marks::SLIDE.to_string());
                self.edits.insert(
                    node.range().start,
                    format!(r#"<art:page xmlns:art="{DRAWING_URI}">{slide}</art:page>"#),
                );
            }
            "frame" if node.attribute("class") == Some("page-number") => return self.edits.remove(node),
            "frame" if self.is_left_out(node) => return self.edits.remove(node),
            "user-index" | "table-index" | "object-index" | "numbered-paragraph" => {
                let section = format!(r#"<own:section xmlns:own="{NAMESPACE_URI}">"#);
                self.edits.rewrap(node, node, &section, "</own:section>");
            }
            _ => {
                if let Some(text) = self.spelled(node) {
                    let text = match node.parent().map(Element::name) {
                        Some("page") => frame(&text),
                        _ => format!("{}{}{}", marks::PLAIN, escape(text), look.mark()),
                    };
                    return self.edits.replace(node.range(), text);
                }
            }
        }
        self.edit(node, look);
    }

    /// The marked text of a comment, header or footer.
    pub fn marked(&mut self, parent: Node, look: Look) -> String {
        let mut text = String::new();
        for node in parent.children() {
            match node.name() {
                "" if node.is_text() => text += &look.around(node.text().unwrap_or_default()),
                "p" | "h" | "span" => {
                    let Some(look) = self.look(node, look) else { continue };
                    let gap = if node.name() == "span" { "" } else { " " };
                    text.extend([gap, &self.marked(node, look), gap]);
                }
                "s" | "tab" | "line-break" => text.push(' '),
                "a" => {
                    let label = self.marked(node, look);
                    text.extend([&*label, &address_after(&label, node.attribute("href").unwrap_or(&label))]);
                }
                "frame" if self.is_left_out(node) => {}
                "creator" | "creator-initials" | "date-string" | "title" | "desc" | "binary-data"
                | "tracked-changes" => {}
                "date" if parent.name() == "annotation" => {}
                _ => text += &self.spelled(node).unwrap_or_else(|| self.marked(node, look)),
            }
        }
        text
    }

    /// The text that a comment or a form's field stands for.
    pub fn spelled(&mut self, node: Node) -> Option<String> {
        let parameter = |name| node.children().find(|it| it.attribute("name") == Some(name));
        match node.name() {
            "annotation" => {
                let author = node.child("creator").map(Element::words).unwrap_or_default();
                let comment = marks::comment(&author, &self.marked(node, Look::default()));
                match node.attribute("name").and_then(|name| self.comments.get_mut(name)) {
                    Some(waiting) => *waiting += &comment,
                    None => return Some(comment),
                }
                Some(String::new())
            }
            "annotation-end" => self.comments.remove(node.attribute("name")?),
            "fieldmark" | "fieldmark-start" => match node.attribute("type")?.rsplit('.').next()? {
                "FORMCHECKBOX" => {
                    let ticked = parameter("Checkbox_Checked").and_then(|it| it.attribute("value"));
                    Some(marks::tick(ticked == Some("true")).to_owned())
                }
                "FORMDROPDOWN" => {
                    let chosen =
                        parameter("Dropdown_Selected").and_then(|it| it.number("value")).unwrap_or(0);
                    let mut entries =
                        node.children().filter(|it| it.attribute("name") == Some("Dropdown_ListEntry"));
                    Some(entries.nth(chosen as usize)?.attribute("value")?.to_owned())
                }
                _ => None,
            },
            "control" if node.parent()?.name() != "table-cell" => {
                let tick = self.ticks.remove(node.attribute("control")?)?;
                let ticked = tick.attribute("current-state").or(tick.attribute("state")) == Some("checked");
                Some(format!("{} {}", marks::tick(ticked), tick.attribute("label").unwrap_or_default()))
            }
            _ => None,
        }
    }

    fn look(&mut self, node: Node, outer: Look) -> Option<Look> {
        let look = self.styles.look(node, outer);
        self.aside.hidden_text |= look.is_none() && !node.words().trim().is_empty();
        look
    }

    /// Counts what a frame holds. True where it should not reach `anydoc` either.
    fn is_left_out(&mut self, frame: Node) -> bool {
        match frame.first_element_child().map(|content| (content.name(), content)) {
            Some(("image", _)) => self.aside.pictures += 1,
            Some(("object", object)) if self.is_formula(object) => {}
            Some(("object" | "object-ole" | "plugin", _)) => {
                self.aside.objects += 1;
                return true;
            }
            _ => {}
        }
        false
    }

    fn is_formula(&self, object: Node) -> bool {
        let part =
            package::resolve("", &format!("{}/content.xml", object.attribute("href").unwrap_or_default()));
        let start = self.package.bytes(&part).map(|bytes| &bytes[..bytes.len().min(512)]).unwrap_or_default();
        let mentions = |word: &str| memchr::memmem::find(start, word.as_bytes()).is_some();
        object.child("math").is_some() || mentions("<math")
    }
}

fn frame(text: &str) -> String {
    let paragraph = format!(r#"<own:p xmlns:own="{NAMESPACE_URI}">{}</own:p>"#, escape(text));
    format!(r#"<art:frame xmlns:art="{DRAWING_URI}"><art:text-box>{paragraph}</art:text-box></art:frame>"#)
}
