//! Small PDFs, written out.

use throughline_context::{Attachment, LeftOut};
use throughline_interchange::read_attachment;

pub const HELVETICA: &str =
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>";

/// Its pages may use the font `/F`, the grey picture `/Im` and the first of `objects` as the form `/X`.
#[derive(Default)]
pub struct Pdf<'a> {
    /// Helvetica, if empty.
    pub font: &'a str,
    /// More entries for each page.
    pub page: &'a str,
    pub catalog: &'a str,
    /// Numbered from 5.
    pub objects: &'a [&'a str],
}

impl Pdf<'_> {
    pub fn with(&self, pages: &[&str]) -> Vec<u8> {
        let first = 5 + self.objects.len();
        let kids: Vec<String> = (0..pages.len()).map(|page| format!("{} 0 R", first + 2 * page)).collect();
        let grey = "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8";
        let mut objects = vec![
            format!("<< /Type /Catalog /Pages 2 0 R {} >>", self.catalog),
            format!("<< /Type /Pages /Count {} /Kids [{}] >>", pages.len(), kids.join(" ")),
            if self.font.is_empty() { HELVETICA } else { self.font }.to_owned(),
            stream(grey, "@"),
        ];
        objects.extend(self.objects.iter().map(|object| object.to_string()));
        for commands in pages {
            objects.push(format!(
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {} 0 R {} \
                 /Resources << /Font << /F 3 0 R >> /XObject << /Im 4 0 R /X 5 0 R >> >> >>",
                objects.len() + 2,
                self.page
            ));
            objects.push(stream("", commands));
        }
        let (mut file, mut places) = ("%PDF-1.7\n".to_owned(), String::new());
        for (number, object) in (1..).zip(&objects) {
            places += &format!("{:010} 00000 n \n", file.len());
            file += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let (size, start) = (objects.len() + 1, file.len());
        file += &format!("xref\n0 {size}\n0000000000 65535 f \n{places}");
        file +=
            &format!("trailer\n<< /Size {size} /Root 1 0 R /ID [(a) (a)] >>\nstartxref\n{start}\n%%EOF\n");
        file.into_bytes()
    }

    /// The text of a page that draws `commands`, without its mark.
    pub fn reads(&self, commands: &str) -> String {
        let file = read(self.with(&[commands]));
        file.text().unwrap().strip_prefix("[Page 1]\n").unwrap().trim_end().to_owned()
    }
}

pub fn pdf(pages: &[&str]) -> Vec<u8> {
    Pdf::default().with(pages)
}

pub fn stream(entries: &str, data: &str) -> String {
    format!("<< {entries} /Length {} >>\nstream\n{data}\nendstream", data.len())
}

/// In a font of 10 points.
pub fn at(x: u32, y: u32, text: &str) -> String {
    format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n")
}

pub fn read(pdf: Vec<u8>) -> Attachment {
    read_attachment("file", pdf).unwrap().0
}

pub fn left_out(pdf: Vec<u8>) -> Vec<LeftOut> {
    read(pdf).left_out
}
