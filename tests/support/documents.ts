import { writeScratchFile } from "./exports";

/** The path of a PDF. Each page is a list of lines in ASCII, without brackets. */
export function writePdf(name: string, pages: string[][]): string {
  const kids = pages.map((_, page) => `${4 + 2 * page} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${kids}] /MediaBox [0 0 595 842] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  for (const lines of pages) {
    const drawn = `BT /F 10 Tf 14 TL 50 780 Td ${lines.map((line) => `(${line}) Tj T*`).join(" ")} ET`;
    objects.push(
      `<< /Type /Page /Parent 2 0 R /Contents ${objects.length + 2} 0 R /Resources << /Font << /F 3 0 R >> >> >>`,
      `<< /Length ${drawn.length} >>\nstream\n${drawn}\nendstream`,
    );
  }
  let [file, places] = ["%PDF-1.4\n", ""];
  for (const [index, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const trailer = `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`;
  return writeScratchFile(name, `${file}xref\n0 ${size}\n0000000000 65535 f \n${places}${trailer}`);
}

export const ON_PAGE_88 = "One tortoise may be kept in the courtyard.";

/** Of 200 pages. */
export function writeLease(): string {
  const clause = (page: number, line: number) =>
    `Clause ${page}.${line + 1}: the tenant shall keep the rooms in order and pay when it is due.`;
  const pages = Array.from({ length: 200 }, (_, page) =>
    Array.from({ length: page === 87 ? 45 : 3 }, (_, line) =>
      page === 87 && line === 40 ? ON_PAGE_88 : clause(page + 1, line),
    ),
  );
  return writePdf("lease.pdf", pages);
}
