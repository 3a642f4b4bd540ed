import type { AttachmentError } from "../../api/types";
import { formatNumber } from "../format";
import type { Wording } from "./wording";

const SAVE_AGAIN = "Save a new copy, and attach that.";

export const attachmentErrors: Wording<AttachmentError> = {
  unreadable: ({ detail }) =>
    `The file could not be read: ${detail}. Check that it is still there and that you may open it.`,
  not_a_file: () => "This is not a file. If it is a folder, attach the files in it.",
  too_large: ({ megabytes }) =>
    `The file is larger than ${formatNumber(megabytes)} MB. Attach a smaller part of it.`,
  empty: () => "The file holds no text. Check that it is the one you meant.",
  needs_scripts: () =>
    "The page has no text until its scripts run, and they are not run here. Open it in a browser, and copy its text.",
  unsupported: () =>
    "This kind of file cannot be read. Attach a picture, a PDF, a document, a workbook, slides or text.",
  not_unicode: () => "The text is not in UTF-8. Save it again with the encoding UTF-8, and attach that.",
  unsupported_image: () =>
    "This kind of picture cannot be read. Save it as JPEG, PNG, WebP or GIF, and attach that.",
  too_many_pixels: ({ megapixels }) =>
    `The picture has more than ${formatNumber(megapixels)} megapixels. Attach a smaller copy.`,
  old_or_locked_office: () =>
    "This older Office file cannot be read. Save it as .docx, .xlsx, .pptx or PDF, and attach that.",
  locked_document: () =>
    "This file is locked with a password or against copying. Attach a copy that is not locked.",
  too_intricate: () =>
    "The document has too many cells or paragraphs, or nests them too deeply. Attach a part of it.",
  locked_pdf: () => "This PDF is locked with a password. Save or print a copy without one, and attach that.",
  too_many_pages: ({ most }) => `This PDF has more than ${formatNumber(most)} pages. Attach a part of it.`,
  too_complex: ({ megabytes }) =>
    `The document unpacks to more than ${formatNumber(megabytes)} MB. Attach a part of it.`,
  too_much_memory: ({ megabytes }) =>
    `Reading the document takes more than ${formatNumber(megabytes)} MB of memory. Attach a part of it.`,
  too_slow: ({ seconds }) =>
    `Reading the document takes more than ${formatNumber(seconds)} seconds. Attach a part of it.`,
  reader_not_started: ({ detail }) =>
    `The reader of documents could not be started: ${detail}. Start Throughline again.`,
  damaged_image: () => `The picture is damaged or written in a way that cannot be read. ${SAVE_AGAIN}`,
  damaged_pdf: () => `The PDF is damaged or written in a way that cannot be read. ${SAVE_AGAIN}`,
  damaged_document: () => `The document is damaged or written in a way that cannot be read. ${SAVE_AGAIN}`,
};
