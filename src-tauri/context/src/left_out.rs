//! What a file holds that its text does not. `Display` is English, for the model and the command line;
//! the app words each kind in `ui/src/text/leftOut.ts`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// These are stored, so a released kind keeps its name and fields. Pages are counted from 1, and in order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum LeftOut {
    #[error("{} not read: scanned, with no text.", pages_were(pages))]
    ScannedPages { pages: Vec<u32> },
    #[error("{} not read: damaged, or written in a way that cannot be read.", pages_were(pages))]
    UnreadablePages { pages: Vec<u32> },
    #[error("{} not read.", were(*count, "picture", "pictures"))]
    Pictures { count: u32 },
    /// Charts, drawings, and files within the file.
    #[error("{} not read.", were(*count, "chart or embedded object", "charts or embedded objects"))]
    Objects { count: u32 },
    #[error("{} not read.", were(*count, "hidden row", "hidden rows"))]
    HiddenRows { count: u32 },
    #[error("{} not read.", were(*count, "hidden column", "hidden columns"))]
    HiddenColumns { count: u32 },
    #[error("{} not read: {}.", were(names.len() as u32, "hidden sheet", "hidden sheets"), names.join(", "))]
    HiddenSheets { names: Vec<String> },
    #[error("Text that is marked as hidden was not read.")]
    HiddenText,
    #[error("The page's scripts were not read.")]
    Scripts,
    #[error("Only the page's main text was read, without its menus and what else stands around it.")]
    AroundMainText,
    /// All of a file that came with an imported chat. Only its name is kept.
    #[error("The file could not be read, so only its name is kept.")]
    WholeFile,
    /// Of a picture. It follows from the size, and is not stored.
    #[error("The picture is so long that it is scaled down, and small writing may be lost.")]
    Detail,
}

/// "1 picture was", "3 pictures were".
fn were(count: u32, one: &str, many: &str) -> String {
    if count == 1 { format!("1 {one} was") } else { format!("{count} {many} were") }
}

/// "Page 2 was", "Pages 2–4, 9 were".
fn pages_were(pages: &[u32]) -> String {
    if let [page] = pages {
        return format!("Page {page} was");
    }
    let runs = pages.chunk_by(|page, next| page.checked_add(1) == Some(*next)).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    format!("Pages {} were", runs.collect::<Vec<_>>().join(", "))
}
