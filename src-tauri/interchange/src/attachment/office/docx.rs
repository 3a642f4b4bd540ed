//! Word's XML: the body and its notes are changed in place, and headers and comments are read here.

use std::collections::{HashMap, HashSet};

use quick_xml::escape::escape;

use super::aside::Aside;
use super::docx_lists::Lists;
use super::marks::{self, Look, Position};
use super::package::{Package, Parts, Relationships};
use super::pptx;
use super::symbols::{self, Font};
use super::writer::address_after;
use super::xml::{self, Edits, Element, Node, is_on};
use crate::attachment::error::{DAMAGED, Result};

const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
/// Styles are based on each other, and may be so in a circle.
const STYLE_DEPTH: usize = 16;

pub fn prepare(package: &Package, aside: &mut Aside) -> Result<Vec<u8>> {
    let main = package.main_part("word/document.xml")?;
    let related = package.relationships(&main)?;
    let (styles, numbering) = (package.related(&related, "styles"), package.related(&related, "numbering"));
    let (styles, numbering) = (xml::parse(&styles)?, xml::parse(&numbering)?);
    let styles = styles.root().all("style").filter_map(|style| Some((style.attribute("styleId")?, style)));
    let mut word = Word {
        package,
        aside,
        styles: styles.collect(),
        lists: Lists::new(numbering.root()),
        comments: HashMap::new(),
        links: Relationships::default(),
        margins: Vec::new(),
        in_fallback: false,
    };

    if let Some(name) = related.of_kind("comments").next()
        && let Some(text) = package.text(name)
    {
        word.links = package.relationships(name)?;
        for comment in xml::parse(&text)?.root().all("comment") {
            let text = marks::comment(comment.attribute("author").unwrap_or_default(), &word.marked(comment));
            word.comments.insert(comment.attribute("id").unwrap_or_default().to_owned(), text);
        }
    }

    package.bytes(&main).ok_or(DAMAGED)?;
    let mut changed = Parts::new();
    let notes = related.of_kind("footnotes").take(1).chain(related.of_kind("endnotes").take(1));
    for name in [main.as_str()].into_iter().chain(notes) {
        let Some(text) = package.text(name) else { continue };
        word.links = package.relationships(name)?;
        let mut edits = Edits::default();
        word.edit(xml::parse(&text)?.root(), &mut edits);
        changed.insert(name.to_owned(), edits.apply(&text));
    }

    let mut seen = HashSet::new();
    for (name, is_header) in std::mem::take(&mut word.margins) {
        let Some(text) = package.text(&name) else { continue };
        if seen.insert(name.to_lowercase()) {
            word.links = package.relationships(&name)?;
            let text = marks::flat(&word.marked(xml::parse(&text)?.root()));
            if is_header { &mut word.aside.headers } else { &mut word.aside.footers }.push(text);
        }
    }
    package.repack(&changed)
}

struct Word<'a, 's> {
    package: &'a Package,
    aside: &'a mut Aside,
    styles: HashMap<&'s str, Node<'s, 's>>,
    lists: Lists,
    /// Those that have not been put in their places yet.
    comments: HashMap<String, String>,
    /// Of the part in hand.
    links: Relationships,
    /// The part of each header and footer that a section uses, and whether it is a header.
    margins: Vec<(String, bool)>,
    /// Within the second copy of a drawing, which is for older programs.
    in_fallback: bool,
}

impl<'s> Word<'_, 's> {
    fn edit(&mut self, parent: Node, edits: &mut Edits) {
        let paragraph_style = paragraph_style(parent);
        for node in parent.children().filter(Node::is_element) {
            match node.name() {
                "del" | "moveFrom" | "pPrChange" | "sectPrChange" => continue,
                "p" if is_deleted(node) => {
                    edits.remove(node);
                    continue;
                }
                "p" => self.continue_list(node, edits),
                "r" if is_word_run(node) => {
                    let Some(look) = self.look(node, paragraph_style) else {
                        edits.remove(node);
                        continue;
                    };
                    for child in node.children() {
                        match self.spelled(child, look) {
                            // The field must begin after its tick, or the tick would be part of its instruction.
                            Some(text) if child.name() == "fldChar" => {
                                edits.insert(child.range().start, t(&text))
                            }
                            Some(_) if child.name() == "t" && look == Look::default() => {}
                            Some(text) => edits.replace(child.range(), t(&text)),
                            None => {}
                        }
                    }
                }
                "fldSimple" => {
                    if let Some(sign) = node.attribute("instr").and_then(symbols::of_field) {
                        edits.replace(
                            node.range(),
                            format!(r#"<w:r xmlns:w="{NAMESPACE}">{}</w:r>"#, t(&sign)),
                        );
                    }
                }
                // `anydoc` would drop the end of the address.
                "hyperlink" => {
                    if let (Some(address), Some(anchor)) = (self.links.target(node), node.attribute("anchor"))
                    {
                        let instruction = escape(format!("HYPERLINK \"{address}#{anchor}\""));
                        let field =
                            format!(r#"<own:fldSimple xmlns:own="{NAMESPACE}" own:instr="{instruction}">"#);
                        edits.rewrap(node, node, &field, "</own:fldSimple>");
                    }
                }
                // Rows that a form repeats.
                "sdt"
                    if node
                        .ancestors()
                        .find(|it| !it.name().starts_with("sdt"))
                        .is_some_and(|it| it.name() == "tbl") =>
                {
                    edits.rewrap(node, node.child("sdtContent").unwrap_or(node), "", "");
                }
                "headerReference" | "footerReference" => {
                    let is_header = node.name() == "headerReference";
                    self.margins.extend(self.links.target(node).map(|part| (part.to_owned(), is_header)));
                }
                "Fallback" if !self.in_fallback => {
                    self.in_fallback = true;
                    self.edit(node, edits);
                    self.in_fallback = false;
                    continue;
                }
                _ if self.is_left_out(node) => {
                    edits.remove(node);
                    continue;
                }
                _ => {}
            }
            self.edit(node, edits);
        }
    }

    /// The marked text of a comment, header or footer.
    fn marked(&mut self, parent: Node) -> String {
        let mut text = String::new();
        let paragraph_style = paragraph_style(parent);
        for node in parent.children().filter(Node::is_element) {
            match node.name() {
                "del" | "moveFrom" | "Fallback" | "pPr" | "ruby" => {}
                "r" if is_word_run(node) => {
                    let Some(look) = self.look(node, paragraph_style) else { continue };
                    text.extend(node.children().filter_map(|child| self.spelled(child, look)));
                    text += &self.marked(node);
                }
                "t" if !is_word_run(parent) => text += &node.words(),
                "tab" | "ptab" | "br" | "cr" => text.push(' '),
                "p" => text.extend([" ", &self.marked(node), " "]),
                "hyperlink" => {
                    let label = self.marked(node);
                    let address = self.links.target(node).map(|address| address_after(&label, address));
                    text.extend([label, address.unwrap_or_default()]);
                }
                _ if self.is_left_out(node) => {}
                _ => text += &self.marked(node),
            }
        }
        text
    }

    /// The text that one child of a run stands for.
    fn spelled(&mut self, node: Node, look: Look) -> Option<String> {
        let sign = |text: &str| Look { font: Font::Ordinary, ..look }.around(text);
        match node.name() {
            "t" => Some(look.around(&node.words())),
            "noBreakHyphen" => Some(sign("-")),
            "sym" => {
                let code = u32::from_str_radix(node.attribute("char")?, 16).ok()?;
                Some(sign(&Font::named(node.attribute("font").unwrap_or_default()).sign(code)))
            }
            "commentReference" => self.comments.remove(node.attribute("id")?),
            "fldChar" if node.attribute("fldCharType") == Some("begin") => {
                let next_run = node.parent()?.next_sibling_element();
                let instruction = node.parent()?.child("instrText").or_else(|| next_run?.child("instrText"));
                let symbol = instruction.and_then(|it| symbols::of_field(&it.words()));
                symbol.or_else(|| form_value(node.child("ffData")?)).map(|text| sign(&text))
            }
            "ruby" => Some(self.marked(node.child("rubyBase")?)),
            // WordArt, which is what a watermark is.
            "pict" => Some(format!(" {} ", node.all("textpath").find_map(|path| path.attribute("string"))?)),
            _ => None,
        }
    }

    /// Counts what is not read. True where it should not reach `anydoc` either.
    fn is_left_out(&mut self, node: Node) -> bool {
        let is_object = match node.name() {
            "object" | "altChunk" | "contentPart" => true,
            "chart" => !pptx::is_readable_chart(self.package, self.links.target(node)),
            _ => false,
        };
        if !self.in_fallback {
            self.aside.objects += u32::from(is_object);
            self.aside.pictures += u32::from(
                node.name() == "pic" || node.name() == "imagedata" && node.relationship().is_some(),
            );
        }
        is_object
    }

    /// `None` for a hidden run.
    fn look(&mut self, run: Node, paragraph_style: Option<&str>) -> Option<Look> {
        let own = run.child("rPr");
        let styles =
            self.lineage(own.and_then(|own| own.value("rStyle"))).chain(self.lineage(paragraph_style));
        let layers: Vec<Node> =
            own.into_iter().chain(styles.filter_map(|style| style.child("rPr"))).collect();
        let find = |name| layers.iter().find_map(|layer| layer.child(name));

        if find("vanish").is_some_and(is_on) {
            self.aside.hidden_text |= run.all("t").any(|text| !text.words().trim().is_empty());
            // A field must still find its ends.
            run.child("fldChar")?;
        }
        let position = match find("vertAlign").and_then(|it| it.attribute("val")) {
            Some("superscript") => Position::Raised,
            Some("subscript") => Position::Lowered,
            _ => Position::Level,
        };
        let font = layers.iter().find_map(|layer| layer.child("rFonts")?.attribute("ascii"));
        let struck = find("strike").is_some_and(is_on) || find("dstrike").is_some_and(is_on);
        Some(Look { position, struck, font: Font::named(font.unwrap_or_default()) })
    }

    fn lineage(&self, style: Option<&str>) -> impl Iterator<Item = Node<'s, 's>> {
        let first = style.and_then(|id| self.styles.get(id)).copied();
        std::iter::successors(first, |style| self.styles.get(style.value("basedOn")?).copied())
            .take(STYLE_DEPTH)
    }

    fn continue_list(&mut self, paragraph: Node, edits: &mut Edits) {
        let own = paragraph.child("pPr").and_then(|it| it.child("numPr")?.child("numId"));
        if let Some(own) = own.and_then(|own| own.attribute_node("val")) {
            edits.replace(own.range_value(), escape(self.lists.continued(own.value())));
            return;
        }
        let styled = self
            .lineage(paragraph_style(paragraph))
            .find_map(|it| it.child("pPr")?.child("numPr")?.value("numId"));
        if let Some(list) = styled {
            self.lists.note(list);
        }
    }
}

fn t(text: &str) -> String {
    format!(r#"<w:t xmlns:w="{NAMESPACE}">{}</w:t>"#, escape(text))
}

/// Formulas and drawings have runs of their own.
fn is_word_run(node: Node) -> bool {
    node.name() == "r" && node.tag_name().namespace().is_some_and(|it| it.contains("wordprocessingml"))
}

fn paragraph_style<'a>(within: Node<'a, '_>) -> Option<&'a str> {
    within.ancestors().find(|node| node.name() == "p")?.first_element_child()?.value("pStyle")
}

/// A paragraph that a tracked change took away whole would still take a number.
fn is_deleted(paragraph: Node) -> bool {
    let is_removal = |node: Node| matches!(node.name(), "del" | "moveFrom");
    let end = paragraph.child("pPr").and_then(|it| it.child("rPr"));
    end.is_some_and(|end| end.children().any(is_removal))
        && paragraph.all("r").all(|run| run.ancestors().any(is_removal))
}

fn form_value(field: Node) -> Option<String> {
    if let Some(tick) = field.child("checkBox") {
        return Some(
            marks::tick(tick.child("checked").or(tick.child("default")).is_some_and(is_on)).to_owned(),
        );
    }
    let list = field.child("ddList")?;
    let chosen = list.value("result").or(list.value("default")).and_then(|index| index.parse().ok());
    Some(list.all("listEntry").nth(chosen.unwrap_or(0))?.attribute("val")?.to_owned())
}
