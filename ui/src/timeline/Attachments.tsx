import { FileText, FileX, Globe, X } from "lucide-react";
import { useEffect, useState } from "react";
import { call } from "../api/client";
import type { AttachmentView, SessionId } from "../api/types";
import { useChat } from "../chat/ChatContext";
import { IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { openFile, START } from "../files/openFile";
import { text } from "../text";
import { word } from "../text/failures/wording";
import { siteOf } from "../tools/wording";
import "./Attachments.css";

const ICON_SIDE = 36;
const THUMBNAIL_SIDE = 240;
const FULL_SIDE = 820;
const LONGEST_SIDE = 8000;

type AttachmentsProps = {
  attachments: AttachmentView[];
  /** Given for a message that is still being written. Images are then small. */
  onRemove?(attachment: AttachmentView): void;
};

export function Attachments({ attachments, onRemove }: AttachmentsProps) {
  const { session } = useChat();
  if (attachments.length === 0) return null;
  return (
    <ul className="attachments">
      {attachments.map((file) => (
        <Attachment key={file.id} session={session} file={file} onRemove={onRemove} />
      ))}
    </ul>
  );
}

type AttachmentProps = Pick<AttachmentsProps, "onRemove"> & {
  session: SessionId;
  file: AttachmentView;
  /** Said after what was left out of it. */
  warning?: string | undefined;
};

export function Attachment({ session, file, warning, onRemove }: AttachmentProps) {
  const [enlarged, setEnlarged] = useState(false);
  const [unreadable, setUnreadable] = useState(false);
  const { id, name, kind, size } = file;
  const words = text.chat.message;
  const isPicture = kind === "image" && !unreadable;
  const warnings = unreadable
    ? [text.chat.files.pictureUnread]
    : file.left_out.map((it) => word(text.leftOut, it)).concat(warning ?? []);
  const picture = (side: number) => <Picture image={file} side={side} onUnreadable={setUnreadable} />;
  const open = () => (isPicture ? setEnlarged(true) : openFile.set({ session, id, name, spot: START }));
  const viewer = enlarged && isPicture && (
    <Dialog title={name} size="large" className="image-viewer" onClose={() => setEnlarged(false)}>
      {picture(fullSide(size))}
    </Dialog>
  );

  if (isPicture && !onRemove && warnings.length === 0) {
    return (
      <li>
        <button type="button" className="thumbnail" aria-label={words.viewImage(name)} onClick={open}>
          {picture(THUMBNAIL_SIDE)}
        </button>
        {viewer}
      </li>
    );
  }
  const Document = file.url ? Globe : FileText;
  const face = (
    <>
      <span className="attachment-icon">
        {isPicture ? picture(ICON_SIDE) : kind === "document" ? <Document /> : <FileX />}
      </span>
      <span className="attachment-words">
        <span className="truncate" title={name}>
          {name}
        </span>
        <span className="muted">{detailsOf(file)}</span>
        {warnings.map((warning) => (
          <span key={warning} className="attachment-warning" title={warning}>
            {warning}
          </span>
        ))}
      </span>
    </>
  );
  return (
    <li className="attachment">
      {isPicture || kind === "document" ? (
        <button type="button" className="attachment-face" onClick={open}>
          {face}
        </button>
      ) : (
        <span className="attachment-face">{face}</span>
      )}
      {onRemove && (
        <IconButton label={words.removeFile(name)} size="small" onClick={() => onRemove(file)}>
          <X />
        </IconButton>
      )}
      {viewer}
    </li>
  );
}

function detailsOf({ kind, extent, size, left_out, can_read_again, url }: AttachmentView): string {
  const words = text.chat.files;
  const details = [
    kind === "absent" && left_out.length === 0 && text.chat.message.absent,
    url && text.chat.tools.links.fromWeb(siteOf(url)),
    extent && word(words.extent, extent),
    size && words.pixels(...size),
    can_read_again && words.readEarlier,
  ];
  return details.filter(Boolean).join(" · ");
}

/** A long screenshot scrolls, so that it stays wide enough to read. */
function fullSide(size: AttachmentView["size"]): number {
  const [width, height] = size ?? [1, 1];
  return Math.min(LONGEST_SIDE, Math.round(FULL_SIDE * Math.max(1, height / width / 2)));
}

type PictureProps = { image: AttachmentView; side: number; onUnreadable(unreadable: true): void };

/** Takes its room before its pixels arrive. */
function Picture({ image: { blob, name, size }, side, onUnreadable }: PictureProps) {
  const [address, setAddress] = useState<string | null>(null);
  useEffect(() => {
    if (!blob) return;
    call("read_image", { blob, max_side: Math.ceil(side * devicePixelRatio) }).then(setAddress, () =>
      onUnreadable(true),
    );
  }, [blob, side, onUnreadable]);
  const [width, height] = size ?? [side, side];
  const scale = Math.min(1, side / Math.max(width, height));
  return (
    <span
      className="picture"
      title={name}
      style={{ width: width * scale, aspectRatio: `${width} / ${height}` }}
    >
      {address && <img src={address} alt={name} onError={() => onUnreadable(true)} />}
    </span>
  );
}
