//! Word counts on through all the lists that share a definition, unless one says to start again.
//! `anydoc` counts each list by itself, so a paragraph is moved to the list that it continues.

use std::collections::HashMap;

use super::xml::{Element, Node};

struct List {
    definition: String,
    starts_again: bool,
    has_own_shape: bool,
}

pub struct Lists {
    by_id: HashMap<String, List>,
    /// The list that each definition is counting in.
    counting: HashMap<String, String>,
}

impl Lists {
    pub fn new(numbering: Node) -> Self {
        let list = |node: Node| {
            let list = List {
                definition: node.value("abstractNumId")?.to_owned(),
                starts_again: node.all("startOverride").next().is_some(),
                has_own_shape: node.all("lvl").next().is_some(),
            };
            Some((node.attribute("numId")?.to_owned(), list))
        };
        Self { by_id: numbering.all("num").filter_map(list).collect(), counting: HashMap::new() }
    }

    /// Notes that a paragraph is counted in this list.
    pub fn note(&mut self, id: &str) {
        if let Some(list) = self.by_id.get(id)
            && !list.has_own_shape
        {
            self.counting.insert(list.definition.clone(), id.to_owned());
        }
    }

    pub fn continued(&mut self, id: &str) -> String {
        if let Some(list) = self.by_id.get(id)
            && !list.starts_again
            && !list.has_own_shape
            && let Some(earlier) = self.counting.get(&list.definition)
        {
            return earlier.clone();
        }
        self.note(id);
        id.to_owned()
    }
}
