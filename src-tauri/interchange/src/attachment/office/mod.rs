//! Word processors' files, workbooks, slides, books and web pages.
//!
//! `anydoc` reads their structure: paragraphs, lists, tables, formulas and number formats. It passes over
//! other things that carry meaning, such as powers, symbol fonts, ticks, comments, headers and the ends of slides.
//! So each format first has a step that writes those into a copy of the file as text, and notes what is left out.

mod aside;
mod compound;
mod doc;
mod doc_text;
mod docx;
mod docx_lists;
mod epub;
mod formats;
mod grid;
mod html;
mod marks;
mod odf;
mod odf_body;
mod odf_lists;
mod odf_styles;
mod ods;
mod package;
mod pptx;
mod rtf;
mod rtf_tokens;
pub(super) mod symbols;
mod writer;
mod xls;
mod xls_strings;
mod xlsx;
mod xlsx_rows;
mod xml;

pub use formats::{read, read_page};
pub use html::is_page;
