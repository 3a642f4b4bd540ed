//! The tool that finds tools, where the connectors have too many to offer at once.

use throughline_context::recall::best_matches;
use throughline_context::{ToolSpec, opening_words};
use throughline_models::Model;

use super::result::Place;
use crate::next::toolbox::{MOST_TOOLS, Toolbox};

const MOST_FOUND: usize = 5;
const DESCRIPTION_CHARS: usize = 120;

/// Puts what it finds first among the toolbox's found tools, which the next request offers.
pub fn find_tools(toolbox: &mut Toolbox, model: &Model, query: &str, place: Place) -> String {
    let usable = toolbox.usable();
    let texts: Vec<String> =
        usable.iter().map(|spec| format!("{} {}", spec.name, spec.description)).collect();
    let mut ranked: Vec<&ToolSpec> = best_matches(query, texts.iter().map(String::as_str))
        .into_iter()
        .map(|index| usable[index])
        .collect();
    // A tool that is asked for by name comes first, whatever else holds its words.
    ranked.sort_by_key(|spec| !spec.name.ends_with(query));
    let listed = if ranked.is_empty() { &usable } else { &ranked };
    let mut others: Vec<String> = listed.iter().map(|spec| spec.name.clone()).collect();
    let best: Vec<String> = others[..ranked.len().min(MOST_FOUND)].to_vec();

    toolbox.found.retain(|name| !best.contains(name));
    toolbox.found.splice(..0, best.iter().cloned());
    toolbox.found.truncate(MOST_TOOLS);
    let mut lines = Vec::new();
    for spec in toolbox.at_hand(model).into_iter().filter(|spec| best.contains(&spec.name)) {
        lines.push(format!("- {}: {}", spec.name, opening_words(&spec.description, DESCRIPTION_CHARS)));
        others.retain(|name| *name != spec.name);
    }
    let mut text = match (lines.is_empty(), best.is_empty()) {
        (false, _) => format!("You can now call:\n{}", lines.join("\n")),
        (true, true) => "No tool matches.".to_owned(),
        (true, false) => "The tools that match best are too large for your memory.".to_owned(),
    };
    if !others.is_empty() {
        text += &format!("\n{} more can be found by name: {}", others.len(), others.join(", "));
    }
    let end = place.calibration.fitting_start(&text, place.tokens);
    if end < text.len() { format!("{}…", &text[..end]) } else { text }
}
