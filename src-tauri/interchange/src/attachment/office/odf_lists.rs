//! A list that goes on after a paragraph keeps counting at every level, and an item that only holds a deeper
//! list takes no number. `anydoc` does neither, so each item is given its number.

use std::collections::HashMap;

use super::odf_body::NAMESPACE_URI;
use super::odf_styles::Styles;
use super::xml::{Edits, Element, Node};

pub fn number_items(body: Node, styles: &Styles, edits: &mut Edits) {
    for heading in body.all("h").filter(|it| it.attribute("is-list-header").is_none()) {
        let is_listed = heading.parent().is_some_and(|parent| parent.name().starts_with("list-"));
        // Its list gives it its number, or its style takes that away. The outline must not give another.
        if is_listed
            || styles.property("paragraph", heading.attribute("style-name"), "list-style-name") == Some("")
        {
            edits
                .add_attribute(heading, &format!(r#"xmlns:own="{NAMESPACE_URI}" own:is-list-header="true""#));
        }
    }
    // For each list and those that continue it, the number that each level has reached.
    let mut counts: Vec<Vec<u32>> = Vec::new();
    let (mut by_id, mut by_style) = (HashMap::new(), HashMap::new());
    for list in body.all("list") {
        if list.parent().is_some_and(|parent| parent.name().starts_with("list-")) {
            continue;
        }
        let style = list.attribute("style-name").unwrap_or_default();
        let continued = match list.attribute("continue-list") {
            Some(id) => by_id.get(id),
            None if list.attribute("continue-numbering") == Some("true") => by_style.get(style),
            None => None,
        };
        let index = continued.copied().unwrap_or(counts.len());
        counts.resize(counts.len().max(index + 1), Vec::new());
        by_style.insert(style, index);
        by_id.extend(list.attribute("id").map(|id| (id, index)));
        number(list, 0, (styles, style), &mut counts[index], edits);
    }
}

fn number(list: Node, depth: usize, style: (&Styles, &str), counts: &mut Vec<u32>, edits: &mut Edits) {
    let level = style.0.list_level(style.1, depth);
    for item in list.children().filter(Node::is_element) {
        let content = item.children().find(|it| matches!(it.name(), "p" | "h" | "list"));
        let is_counted = item.name() == "list-item" && content.is_none_or(|it| it.name() != "list");
        let stated = item.number("start-value");
        if is_counted || (counts.len() <= depth && item.child("list").is_some()) {
            let next = counts.get(depth).map(|count| count.saturating_add(1));
            counts.resize(depth, 1);
            counts.push(stated.or(next).or(level.and_then(|it| it.number("start-value"))).unwrap_or(1));
        }
        if level.is_some_and(|it| it.attribute("num-format") == Some("")) {
            // A level that shows no number.
            let header = format!(r#"<own:list-header xmlns:own="{NAMESPACE_URI}">"#);
            edits.rewrap(item, item, &header, "</own:list-header>");
        } else if let (None, Some(count)) = (stated, counts.get(depth)) {
            edits.add_attribute(item, &format!(r#"xmlns:own="{NAMESPACE_URI}" own:start-value="{count}""#));
        }
        for deeper in item.children().filter(|it| it.name() == "list") {
            number(deeper, depth + 1, style, counts, edits);
        }
    }
}
