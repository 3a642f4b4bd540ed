import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber, plural } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutPages, aboutWords, moreRoom } from "./counts";

const FILE = "settings.toml";
const RETRY = "Versuche es erneut.";
const OTHER_SUMMARY_MODEL =
  "Versuche es erneut oder wähle in den Einstellungen ein anderes Modell für Zusammenfassungen.";
const DAMAGED =
  "ist beschädigt oder in einer nicht lesbaren Form gespeichert. Speichere eine neue Kopie und hänge diese an.";
const ATTACH_PART = "Hänge einen Teil davon an.";
const AGAIN =
  "Prüfe die Internetverbindung und versuche es erneut; was schon heruntergeladen ist, bleibt erhalten.";
const INSTEAD = "Suche nach einer GGUF-Version davon.";

const form = onForm(app, (label) => `„${label}“`);
const who = (service: string | null) => service ?? "Der Server";
const allows = (limited: boolean) =>
  limited ? "Das Gedächtnislimit dieses Chats erlaubt" : "Dieses Modell fasst";
const lastWords = (words: string) => (words ? ` Letzte Ausgabe:\n${words}` : "");
const waitOf = (minutes: number) =>
  minutes < 120
    ? plural(minutes, "# Minute", "# Minuten")
    : plural(Math.ceil(minutes / 60), "# Stunde", "# Stunden");
const reconnect = (hosted: boolean) =>
  hosted
    ? "Prüfe deine Internetverbindung und versuche es erneut."
    : "Prüfe, ob der Server läuft und die Adresse stimmt, und versuche es erneut.";

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) => `${word(failures.storeErrors, error)} Der Datenordner ist ${folder}.`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name}: ${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `Das Bild: ${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `${path ?? "Die Datei"} konnte nicht geschrieben werden: ${detail}.`,
    arguments: ({ detail }) => detail,
    fault: () =>
      "In Throughline ist ein interner Fehler aufgetreten. Was gespeichert war, ist sicher. Bitte wähle in den Einstellungen „Problem melden“.",
    unknown: () => "Die letzte Antwort ist fehlgeschlagen.",
    cancelled: () => "Abgebrochen. Nichts ging verloren.",
    chat_busy: () =>
      "In diesem Chat läuft gerade eine Antwort oder Zusammenfassung. Warte, bis sie fertig ist, oder stoppe sie.",
    import_running: () => "Es läuft schon ein Import. Versuche es erneut, wenn er fertig ist.",
    download_running: () => "Dieses Modell wird schon heruntergeladen.",
    no_model: () => "Es ist noch kein Modell verbunden. Verbinde eines in den Einstellungen.",
    meaning_too_slow: () => "Das Modell für die sinngemäße Suche hat zu lange gebraucht.",
    no_room: ({ budget }) =>
      `${allows(budget.limited)} ${aboutWords(budget.usable)}, und Anweisungen, Angeheftetes und Werkzeuge lassen keinen Platz für den Chat: Sie sind ${aboutWords(budget.shortfall)} zu lang. Kürze die Anweisungen, löse etwas Angeheftetes oder ${moreRoom(budget.limited)}.`,
    chat_too_long: ({ budget }) =>
      `Dieser Chat ist ${aboutPages(budget.shortfall)} zu lang, und automatisches Verdichten ist aus. ${allows(budget.limited)} ${aboutPages(budget.usable)}. Verdichte den Chat, schalte das Verdichten ein oder ${moreRoom(budget.limited)}.`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)} ${aboutWords(usable)}. Das Angeheftete käme hiermit auf ${aboutWords(pins)} und ließe zu wenig Platz für den Chat. Löse etwas anderes oder hefte stattdessen eine kürzere Notiz an.`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `Diese Nachricht ist angeheftet. Mit dieser Änderung käme das Angeheftete auf ${aboutWords(pins)}, und dieses Modell kann insgesamt ${aboutWords(usable)} lesen. Kürze sie oder löse sie zuerst.`,
    summary_model_gone: ({ model }) =>
      `${model}, das du für Zusammenfassungen gewählt hast, ist nicht mehr verfügbar. Künftig kann sie das Modell des jeweiligen Chats zu seinem üblichen Preis schreiben, oder du wählst in den Einstellungen ein anderes.`,
    too_little_to_compact: () => "Hier steht zu wenig, als dass eine Zusammenfassung Platz sparen würde.",
    nothing_set_aside: () => "Es sind keine Nachrichten beiseitegelegt.",
    nothing_to_redo: () => "Von dem, worauf diese Zusammenfassung beruht, ist nichts mehr übrig.",
    memory_empty: () => "Das Gedächtnis des Modells ist schon leer.",
    summary_no_shorter: () =>
      "Die Zusammenfassung des Modells war nicht kürzer als die Nachrichten, daher bleibt der Chat unverändert.",
    no_room_for_pass: () =>
      `Das Modell fasst neben seiner Zusammenfassung nicht einmal einen kleinen Teil des Chats. Nichts wurde geändert. ${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "Das Modell hat zu wenig Platz, um den Chat zu lesen und anhand seiner Notizen zu antworten. Kürze die Anweisungen, löse etwas Angeheftetes oder wähle ein Modell mit größerem Gedächtnis.",
    empty_summary: () =>
      `Das Modell hat zweimal eine leere Zusammenfassung geliefert, daher bleibt der Chat unverändert. ${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      `Das Modell hat die Zusammenfassung zweimal verweigert oder etwas anderes geschrieben, daher bleibt der Chat unverändert. ${OTHER_SUMMARY_MODEL}`,
    reading_declined: () =>
      "Das Modell hat es abgelehnt, einen Teil des Chats zu lesen. Versuche es erneut oder wähle ein anderes Modell.",
    empty_reply: () => `Das Modell hat aufgehört, ohne zu antworten. ${RETRY}`,
    no_divider: () => "Dieser Chat hat keine Trennlinie, die sich rückgängig machen lässt.",
    no_expansion: () => "Seit der neuesten Trennlinie wurden keine Nachrichten zurückgeholt.",
    not_newest_divider: () =>
      "Nur die neueste Trennlinie lässt sich rückgängig machen, und das ist inzwischen eine andere.",
    no_summary_to_redo: () =>
      "Die neueste Trennlinie hat keine eigene Zusammenfassung, die sich neu schreiben ließe.",
    not_newest_summary: () =>
      "Nur die neueste Zusammenfassung lässt sich bearbeiten: Die anderen sieht das Modell nicht mehr.",
    summary_shown_in_part: () =>
      "Es ist nur Platz für den Anfang der Zusammenfassung, beim Bearbeiten ginge also der Rest verloren. Verdichte zuerst.",
    summary_too_long: ({ tokens, most, limited }) =>
      `Diese Zusammenfassung ist ${aboutWords(tokens - most)} zu lang. ${allows(limited)} dafür ${aboutWords(most)}. Bitte kürze sie.`,
    no_such_version: () => "Diese Zusammenfassung gehört nicht zur angezeigten Version des Chats.",
    newer_divider_in_the_way: () =>
      "Eine neuere Zusammenfassung oder ein Neuanfang ist im Weg. Mache das zuerst rückgängig.",
    focus_too_long: ({ most }) => `Ein Schwerpunkt darf bis zu ${formatNumber(most)} Zeichen lang sein.`,
    chapter_note_too_long: ({ most }) =>
      `Die Notiz zu einem Kapitel darf bis zu ${formatNumber(most)} Zeichen lang sein.`,
    memory_limit_too_low: ({ least }) =>
      `Ein Gedächtnislimit muss mindestens ${formatNumber(least)} Tokens betragen.`,
    empty_title: () => "Der Titel ist leer.",
    empty_note: () => "Die Notiz ist leer.",
    fact_too_long: ({ most }) =>
      `Ein Fakt darf bis zu ${formatNumber(most)} Zeichen lang sein. Hefte Längeres als Notiz an.`,
    no_such_fact: () => "Diesen Fakt gibt es in diesem Chat nicht mehr.",
    no_such_project: () => "Dieses Projekt gibt es nicht. Vielleicht wurde es gelöscht.",
    not_a_chat: () => "Das geht nicht mit einem temporären Chat, einem Projekt oder einer Projektdatei.",
    project_text_too_long: ({ most }) =>
      `Die Anweisungen und die Notizen eines Projekts dürfen jeweils bis zu ${formatNumber(most)} Zeichen lang sein. Füge Weiteres als Datei hinzu.`,
    about_me_too_long: ({ most }) =>
      `„Über mich“ darf bis zu ${formatNumber(most)} Zeichen lang sein. Kürze diesen Text oder entferne in den Einstellungen eine Zeile.`,
    empty_message: () => "Die Nachricht ist leer.",
    message_too_long: ({ most_megabytes }) =>
      `Eine Nachricht fasst bis zu ${formatNumber(most_megabytes)} MB Text. Sende diese in Teilen.`,
    not_a_message: () => "Das ist ein Werkzeugaufruf des Modells, keine Nachricht.",
    not_your_message: () => "Das ist keine deiner Nachrichten in der angezeigten Version des Chats.",
    not_a_reply: () => "Das ist keine Antwort in der angezeigten Version des Chats.",
    nothing_to_retry: () => "Keine Nachricht wartet auf eine Antwort.",
    nothing_to_continue: () => "Der Chat endet nicht mit einer Antwort, die sich fortsetzen lässt.",
    nothing_to_answer: () => "Vor dieser Antwort steht keine Nachricht, es gibt also nichts zu beantworten.",
    no_longer_queued: () => "Diese Nachricht ist nicht mehr in der Warteschlange.",
    paste_unreadable: () => "Die eingefügte Datei konnte nicht gelesen werden.",
    attachment_gone: () => "Eine angehängte Datei ist nicht mehr da. Hänge sie erneut an.",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      `Die Datei konnte nicht gelesen werden: ${detail}. Prüfe, ob sie noch da ist und du sie öffnen darfst.`,
    not_a_file: () => "Das ist keine Datei. Falls es ein Ordner ist, hänge die Dateien darin an.",
    too_large: ({ megabytes }) =>
      `Die Datei ist größer als ${formatNumber(megabytes)} MB. Hänge einen kleineren Teil davon an.`,
    empty: () => "Die Datei enthält keinen Text. Prüfe, ob es die richtige ist.",
    needs_scripts: () =>
      "Die Seite hat erst Text, wenn ihre Skripte laufen, und die werden hier nicht ausgeführt. Öffne sie im Browser und kopiere den Text.",
    unsupported: () =>
      "Diese Art von Datei kann nicht gelesen werden. Hänge ein Bild, ein PDF, ein Dokument, eine Tabelle, Folien oder Text an.",
    not_unicode: () =>
      "Der Text ist nicht in UTF-8. Speichere ihn mit der Codierung UTF-8 neu und hänge diese Datei an.",
    unsupported_image: () =>
      "Diese Art von Bild kann nicht gelesen werden. Speichere es als JPEG, PNG, WebP oder GIF und hänge diese Datei an.",
    too_many_pixels: ({ megapixels }) =>
      `Das Bild hat mehr als ${formatNumber(megapixels)} Megapixel. Hänge eine kleinere Kopie an.`,
    old_or_locked_office: () =>
      "Diese ältere Office-Datei kann nicht gelesen werden. Speichere sie als .docx, .xlsx, .pptx oder PDF und hänge die neue Datei an.",
    locked_document: () =>
      "Diese Datei hat einen Passwort- oder Kopierschutz. Hänge eine ungeschützte Kopie an.",
    too_intricate: () =>
      `Das Dokument hat zu viele oder zu tief verschachtelte Zellen oder Absätze. ${ATTACH_PART}`,
    locked_pdf: () =>
      "Dieses PDF ist mit einem Passwort geschützt. Speichere oder drucke eine Kopie ohne Passwort und hänge diese an.",
    too_many_pages: ({ most }) => `Dieses PDF hat mehr als ${formatNumber(most)} Seiten. ${ATTACH_PART}`,
    too_complex: ({ megabytes }) =>
      `Das Dokument ist entpackt größer als ${formatNumber(megabytes)} MB. ${ATTACH_PART}`,
    too_much_memory: ({ megabytes }) =>
      `Das Lesen des Dokuments braucht mehr als ${formatNumber(megabytes)} MB Arbeitsspeicher. ${ATTACH_PART}`,
    too_slow: ({ seconds }) =>
      `Das Lesen des Dokuments dauert länger als ${formatNumber(seconds)} Sekunden. ${ATTACH_PART}`,
    reader_not_started: ({ detail }) =>
      `Das Leseprogramm für Dokumente konnte nicht gestartet werden: ${detail}. Starte Throughline neu.`,
    damaged_image: () => `Das Bild ${DAMAGED}`,
    damaged_pdf: () => `Das PDF ${DAMAGED}`,
    damaged_document: () => `Das Dokument ${DAMAGED}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `Es gibt keinen Konnektor namens ${connector}.`,
    program_missing: ({ program }) =>
      `Der Konnektor braucht das Programm ${program}, das auf diesem Computer nicht gefunden wurde. Installiere ${productWith(program)} und öffne Throughline dann erneut.`,
    not_started: ({ program, detail }) =>
      `Das Programm ${program} konnte nicht gestartet werden (${detail}).`,
    exited: ({ code, last_words }) =>
      `Das Programm des Konnektors wurde ${code === null ? "" : `mit Code ${code} `}beendet.${lastWords(last_words)}`,
    start_timed_out: ({ seconds, last_words }) =>
      `Der Konnektor war nach ${formatNumber(seconds)} Sekunden noch nicht bereit.${lastWords(last_words)}`,
    timed_out: ({ seconds }) =>
      `Das Werkzeug hat nicht innerhalb von ${formatNumber(seconds)} Sekunden geantwortet.`,
    unreachable: ({ detail }) =>
      `Der Konnektor war nicht erreichbar (${detail}). Prüfe seine Adresse und die Internetverbindung.`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `Unter dieser Adresse antwortet kein Konnektor (HTTP ${status}). Prüfe die Adresse; sie endet oft auf /mcp.`
        : `Der Server des Konnektors hat die Anfrage nicht ausgeführt (HTTP ${status}).`,
    session_ended: () =>
      `Der Server des Konnektors hatte die Sitzung beendet, daher wurde nichts ausgeführt. ${RETRY}`,
    unusable: ({ detail }) => `Der Konnektor hat keine brauchbare Antwort gegeben (${detail}).`,
    too_large: ({ most_megabytes }) =>
      `Die Antwort des Konnektors ist größer als ${formatNumber(most_megabytes)} MB.`,
    too_many_tools: ({ most }) => `Der Konnektor hat mehr als ${formatNumber(most)} Werkzeuge.`,
    stopped: () => "Der Konnektor wurde gestoppt.",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "Für den Konnektor musst du dich anmelden.",
    sign_in_failed: ({ detail }) => `Die Anmeldung ist fehlgeschlagen (${detail}).`,
    sign_in_timed_out: ({ minutes }) =>
      `Die Anmeldung wurde nicht innerhalb von ${formatNumber(minutes)} Minuten abgeschlossen.`,
    no_sign_in: () =>
      "Dieser Konnektor bietet keine Anmeldung an. Falls er einen Schlüssel braucht, füge ihn mit dem JSON des Herstellers hinzu.",
    client_id_needed: () =>
      "Bei diesem Dienst können sich Apps nicht selbst registrieren. Entferne den Konnektor und füge ihn mit einer Client-ID des Dienstes erneut hinzu.",
    secret_missing: ({ name }) =>
      `Der geheime Wert ${name} des Konnektors ist nicht im Schlüsselbund. Gib ihn in den Einstellungen erneut ein.`,
    bad_header: ({ name }) => `Der Header ${name} enthält Zeichen, die nicht gesendet werden können.`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `Das ist länger als ${formatNumber(most_kilobytes)} KB.`,
    malformed: ({ detail }) => `Das ist weder eine Webadresse noch das JSON eines Konnektors (${detail}).`,
    no_connector: () => "Darin steht kein Konnektor: Es kommt weder „command“ noch „url“ vor.",
    retired_transport: ({ name }) =>
      `${name} nutzt SSE, eine Verbindungsart, die eingestellt wurde. Suche nach der Adresse für „streamable HTTP“; sie endet oft auf /mcp.`,
    no_name: () => "Der Konnektor braucht einen Namen.",
    name_taken: ({ name }) => `Es gibt schon einen Konnektor namens ${name}. Wähle einen anderen Namen.`,
    unfilled: ({ blank }) => `Fülle zuerst ${blank} aus.`,
  },
  unfitTools: {
    malformed: () => "Seine Definition ist fehlerhaft.",
    too_large: () => "Seine Definition ist zu groß oder zu tief verschachtelt.",
    argument_name: ({ argument }) => `Manche Anbieter lehnen den Namen seines Arguments ${argument} ab.`,
    duplicate: () => "Ein anderes Werkzeug des Konnektors hat denselben Namen.",
  },
  importErrors: {
    unreadable: ({ detail }) =>
      `Die Datei konnte nicht gelesen werden: ${detail}. Prüfe, ob sie vollständig ist und du sie öffnen darfst.`,
    not_a_file_or_folder: () => "Das ist weder eine Datei noch ein Ordner. Wähle den Export selbst.",
    damaged_zip: ({ detail }) =>
      `Die ZIP-Datei ist beschädigt oder unvollständig (${detail}). Lade sie erneut herunter oder entpacke sie und importiere den Ordner.`,
    locked_zip: () =>
      "Die ZIP-Datei ist mit einem Passwort geschützt. Entpacke sie und importiere den Ordner.",
    unpacks_too_large: ({ times, gigabytes }) =>
      `Die Datei ist entpackt mehr als ${formatNumber(times)}-mal so groß oder größer als ${formatNumber(gigabytes)} GB. Wenn du ihr vertraust, entpacke sie selbst und importiere das Ergebnis.`,
    nested_too_deep: ({ most }) =>
      `ZIP-Dateien sind mehr als ${formatNumber(most)} Ebenen tief ineinander verschachtelt. Entpacke sie und importiere den Ordner.`,
    newer_format: ({ version }) =>
      `Dieser Export hat das Format ${version} aus einem neueren Throughline. Aktualisiere die App, um ihn zu importieren.`,
    claude_manifest: () =>
      "Das ist Claudes Liste der Downloads (ein Manifest), die keine Chats enthält. Lade die verlinkten ZIP-Dateien herunter, etwa conversations-000.zip, und importiere diese.",
    all_skipped: ({ what, cause }) =>
      `Kein Chat konnte importiert werden. Übersprungen: ${word(failures.skippedThings, what)}. ${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "Es wurden keine Chats gefunden. Wähle einen Export aus ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, LibreChat, LM Studio, Jan, Claude Code, Codex, pi oder Throughline (JSON): die ZIP-Datei, ihren Ordner oder die JSON-Datei.",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `, Zeile ${formatNumber(number)}`,
    item: ({ number }) => `, Eintrag ${formatNumber(number)}`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `„${title}“ (${file}${word(failures.places, place)})`,
    attached_file: ({ file, place }) => `Eine angehängte Datei (${file}${word(failures.places, place)})`,
    more_parts: ({ count, file }) => `${plural(count, "# weiterer Teil", "# weitere Teile")} von ${file}`,
  },
  brokenRules: {
    wrong_hash: () => "Eine angehängte Datei passt nicht zu ihrem Hash",
    no_id: () => "Die ID fehlt",
    list_missing: () => "Die Liste der Nachrichten, Zusammenfassungen oder des Angehefteten fehlt",
    repeated_id: () => "Zwei Nachrichten haben dieselbe ID",
    not_a_hash: () => "Der Hash eines Anhangs ist kein SHA-256",
    pages_out_of_place: () => "Tabellen oder Seiten eines Dokuments stehen an falscher Stelle",
    before_parent: () => "Eine Nachricht steht vor ihrer Vorgängerin",
    leaf_missing: () => "Die letzte Nachricht fehlt",
    ranges_apart: () => "Die Bereiche einer Zusammenfassung schließen nicht aneinander an",
    summary_out_of_place: () => "Eine Zusammenfassung steht an falscher Stelle",
    keeps_uncovered: () => "Eine Zusammenfassung behält eine Nachricht, die sie nicht umfasst",
    pin_missing: () => "Eine angeheftete Nachricht fehlt",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "Das ist kein gültiges JSON.",
    cut_short: () =>
      "Der Inhalt bricht vorzeitig ab. Falls die Datei heruntergeladen wurde, lade sie erneut herunter.",
    not_unicode: () => "Der Text ist nicht in UTF-8. Speichere die Datei mit der Codierung UTF-8 neu.",
    too_deep: ({ most }) => `Der Inhalt ist mehr als ${formatNumber(most)} Ebenen tief verschachtelt.`,
    too_large: ({ megabytes, million_values }) =>
      `Der Inhalt ist größer als ${formatNumber(megabytes)} MB oder hat mehr als ${plural(million_values, "# Million", "# Millionen")} Werte.`,
    log_too_large: ({ gigabytes, million_records }) =>
      `Der Inhalt ist größer als ${formatNumber(gigabytes)} GB oder hat mehr als ${plural(million_records, "# Million", "# Millionen")} Datensätze.`,
    not_a_chat: () => "Darin sind keine Nachrichten in einer Form, die Throughline kennt.",
    empty_file: () => "Die Datei ist leer. Lade sie erneut herunter oder kopiere sie noch einmal.",
    only_zeros: () =>
      "Die Datei enthält nur Nullen, wie nach einem abgebrochenen Download oder Kopiervorgang. Lade sie erneut herunter oder kopiere sie noch einmal.",
    web_page: () =>
      "Das ist eine Webseite, etwa eine Fehler- oder Anmeldeseite, und enthält keine Chats. Lade den Export erneut herunter.",
    not_an_export: () =>
      "Darin sind keine Chats, die Throughline lesen kann. Falls es ein Archiv ist, entpacke es zuerst. Andernfalls lade es erneut herunter.",
    gemini_as_web_page: () =>
      "Das sind die Gemini-Aktivitäten als Webseite, die sich nicht importieren lässt. Wähle in Google Takeout unter „Meine Aktivitäten“ den Punkt „Mehrere Formate“, stelle „Aktivitätsaufzeichnungen“ (Activity records) auf JSON und exportiere erneut.",
    no_messages: () => "Darin sind keine Nachrichten.",
    unknown_role: ({ role }) =>
      `Nachrichten mit der Rolle „${role}“ wurden ausgelassen. Verwende user oder assistant.`,
    file_unread: ({ name }) =>
      `Die Datei „${name}“ konnte nicht gelesen werden, daher bleibt nur der Name erhalten. Der Chat selbst wurde importiert.`,
    damaged_or_empty: () => "Sie sind beschädigt oder enthalten keine Nachrichten.",
    damaged: ({ detail }) => `Der Inhalt ist beschädigt: ${detail}.`,
    breaks_rule: ({ cause }) => `Der Inhalt ist beschädigt: ${word(failures.brokenRules, cause)}.`,
    rest_missing: ({ messages }) =>
      `Der Rest dieses Chats fehlt oder ist beschädigt. Nur ${plural(messages, "die erste Nachricht wurde", "die ersten # Nachrichten wurden")} importiert; Zusammenfassungen und Angeheftetes können fehlen.`,
    stray_part: () => "Das ist ein Teil eines großen Chats, dessen andere Teile fehlen oder beschädigt sind.",
    provider_data_too_large: () =>
      "Daten, die ein Anbieter mit seinen Antworten gespeichert hat, waren zu groß und wurden ausgelassen. Es fehlt kein Text.",
  },
  modelFlaws: {
    gone: ({ name }) => `${name} ist nicht mehr da.`,
    unreadable: ({ name, detail }) => `${name} kann nicht gelesen werden: ${detail}.`,
    path_not_unicode: ({ name }) => `Der Pfad von ${name} ist kein gültiges Unicode.`,
    not_gguf: ({ name }) => `${name} ist keine GGUF-Modelldatei.`,
    damaged_header: ({ name }) => `${name} ist unvollständig oder beschädigt: Der Header ist nicht lesbar.`,
    split: ({ name }) =>
      `${name} ist ein Teil eines Modells, das auf mehrere Dateien verteilt ist. Nötig ist eine einzelne Datei.`,
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `${name} ist unvollständig: Die letzten ${formatBytes(Math.max(missing_bytes, 1000))} von ${formatBytes(whole_bytes)} fehlen.`,
    not_loaded: ({ name, detail }) => `${name} konnte nicht geladen werden (${detail}).`,
    no_chat_template: ({ name }) => `${name} ist kein Chatmodell: Es hat keine Chatvorlage.`,
    unusable_template: ({ name, detail }) => `${name} hat eine unbrauchbare Chatvorlage (${detail}).`,
    unusable_vocabulary: ({ name, detail }) => `${name} hat ein unbrauchbares Vokabular (${detail}).`,
    window_too_small: ({ name, window, least }) =>
      `${name} liest nur ${formatNumber(window)} Tokens auf einmal, und ein Chat braucht ${formatNumber(least)}.`,
    no_such_variant: ({ name, variant }) => `${name} hat keine GGUF-Datei mit „${variant}“ im Namen.`,
    no_weights: ({ name }) =>
      `${name} enthält weder ein GGUF-Modell in einer einzelnen Datei noch safetensors-Gewichte.`,
    missing_file: ({ name, file }) => `In ${name} fehlt ${file}.`,
    unreadable_weights: ({ name, detail }) => `Die Gewichte von ${name} sind nicht lesbar (${detail}).`,
    foreign_architecture: ({ name, architecture }) =>
      `${name} ist ein Modell vom Typ „${architecture}“, und nur Llama- und Granite-4-Modelle lassen sich umwandeln. ${INSTEAD}`,
    foreign_layers: ({ name }) =>
      `${name} ist ein Hybridmodell mit Mamba-Schichten oder Experten und lässt sich nicht umwandeln. ${INSTEAD}`,
    foreign_scaling: ({ name }) =>
      `${name} skaliert seine Positionen auf eine Weise, die sich nicht umwandeln lässt. ${INSTEAD}`,
    foreign_file: ({ name, file, detail }) =>
      `Die Datei ${file} von ${name} lässt sich nicht umwandeln (${detail}). ${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) =>
      `Der Tensor ${tensor} von ${name} lässt sich nicht umwandeln. ${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `Der Tokenizer von ${name} lässt sich nicht umwandeln. ${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "Dem Prozessor dieses Computers fehlen die AVX2-Befehle, die das integrierte Modell braucht. Verbinde stattdessen einen Anbieter oder Ollama.",
    not_included: () => "Dieses Programm hat kein integriertes Modell.",
    not_started: ({ detail }) =>
      `Das integrierte Modell konnte nicht gestartet werden: ${detail}. Starte Throughline neu.`,
    crashed: () =>
      "Das integrierte Modell wurde unerwartet beendet, vielleicht wegen zu wenig Arbeitsspeicher. Versuche es erneut; passiert es wieder, schließe andere Programme oder wähle ein kleineres Modell.",
    shut_down: () => "Das integrierte Modell wurde beendet.",
    not_installed: ({ model }) =>
      `${model} ist nicht auf diesem Computer. Lade es herunter oder wähle ein anderes Modell.`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Wähle die Datei erneut oder ein anderes Modell.`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Lösche das Modell und lade es erneut herunter.`,
    out_of_memory: ({ window }) =>
      `Der Arbeitsspeicher reicht nicht, damit dieses Modell ${aboutPages(window)} auf einmal liest. Schließe andere Programme, verringere, wie viel es liest, oder wähle ein kleineres Modell.`,
    template_refused: () =>
      "Die Chatvorlage dieses Modells kann diesen Chat nicht abbilden. Wähle ein anderes Modell.",
    no_room_for_reply: ({ tokens, window }) =>
      `Das umfasst ${aboutPages(tokens)}, und das Modell liest ${aboutPages(window)} auf einmal. So bleibt kein Platz für eine Antwort.`,
    failed_at_work: () =>
      "Beim integrierten Modell ist während der Arbeit ein Fehler aufgetreten. Versuche es erneut oder wähle ein anderes Modell.",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `Dieses Modell braucht ${formatBytes(needed_bytes)} Speicherplatz, frei sind ${formatBytes(free_bytes)}. Schaffe Platz und versuche es erneut.`,
    download_in_progress: () => "Dieses Modell wird gerade heruntergeladen.",
    not_saved: ({ detail }) => `Das Modell konnte nicht gespeichert werden: ${detail}.`,
    not_deleted: ({ model, detail }) => `${model} konnte nicht gelöscht werden: ${detail}.`,
    setup_crashed: ({ detail }) =>
      `Die Einrichtung des Modells brach unerwartet ab (${detail}). Versuche es erneut; was schon heruntergeladen ist, bleibt erhalten.`,
    not_a_hub_name: ({ name }) =>
      `„${name}“ ist kein Modellname von Hugging Face. Ein solcher hat die Form besitzer/modell.`,
    not_on_hub: ({ name }) => `Hugging Face hat kein frei zugängliches Modell namens ${name}.`,
    hub_forbids: ({ name }) => `Hugging Face oder dieses Netzwerk erlaubt den Download von ${name} nicht.`,
    hub_rate_limit: () =>
      "Hugging Face begrenzt gerade Downloads aus diesem Netzwerk. Versuche es später erneut.",
    hub_error: ({ status }) =>
      `Hugging Face hat mit Fehler ${status} geantwortet. Versuche es später erneut.`,
    hub_connection_refused: () => `Hugging Face war nicht erreichbar. ${AGAIN}`,
    hub_unreachable: ({ detail }) => `Hugging Face war nicht erreichbar (${detail}). ${AGAIN}`,
    hub_timed_out: () => `Hugging Face antwortet nicht mehr. ${AGAIN}`,
    download_not_begun: ({ detail }) => `Der Download konnte nicht beginnen: ${detail}.`,
    download_interrupted: () => `Der Download wurde unterbrochen. ${AGAIN}`,
    wrong_checksum: ({ file }) =>
      `${file} kam beschädigt an: Die Prüfsumme ist nicht die veröffentlichte. ${RETRY}`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) =>
      `${name} muss eine Webadresse sein, die mit http:// oder https:// beginnt.`,
    holds_credentials: ({ name }) => `${name} darf keinen Namen und kein Passwort enthalten.`,
  },
  settingMistakes: {
    not_utf8: () => "Die Datei ist nicht als UTF-8 gespeichert.",
    malformed: ({ detail }) => `${detail}.`,
    no_such_setting: () => "Diese Einstellung gibt es nicht.",
    not_a_table: ({ name, key }) => `${name(key)} enthält keine weiteren Einstellungen.`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `${name(key)} muss zwischen ${value(key, lowest)} und ${value(key, highest)} liegen.`,
    too_low: ({ name, value, key, lowest }) => `${name(key)} muss mindestens ${value(key, lowest)} betragen.`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `${field("tail_share")}, ${field("earlier_share")} und ${field("summary_share")} dürfen zusammen nicht mehr ergeben als ${field("trigger")}.`;
    },
    not_a_model_name: ({ name, key }) =>
      `${name(key)} muss aus dem Namen eines Anbieters, einem Schrägstrich und einem Modell bestehen.`,
    bad_provider_name: ({ key }) => `${inFile.name(key)} braucht einen Namen ohne Schrägstrich.`,
    unknown_preset: ({ name, key }) => `${name(key)} ist kein Dienst, den Throughline kennt.`,
    command_or_url: ({ key }) => `${inFile.name(key)} braucht entweder command oder url.`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `Der Ordner ${path} kann nicht verwendet werden: ${detail}.`,
    unreadable: ({ detail }) => `${FILE} kann nicht gelesen werden: ${detail}.`,
    too_large: ({ most_megabytes }) => `${FILE} ist größer als ${formatNumber(most_megabytes)} MB.`,
    mistake: ({ line, cause }) =>
      `${FILE} hat einen Fehler in Zeile ${line}: ${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      `${word(failures.settingsProblems, cause)} Korrigiere das, bevor du etwas anderes änderst.`,
    change_refused: ({ cause }) =>
      `Das wurde nicht gespeichert: ${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `Die Einstellungen konnten nicht gespeichert werden: ${detail}.`,
    needs_no_connection: () =>
      "Das integrierte Modell braucht keine Verbindung. Lade stattdessen eines herunter.",
    unknown_service: () => "Diesen Dienst kennt Throughline nicht.",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "Die Adresse" }),
  },
  missingModels: {
    not_connected: ({ model }) =>
      `Das Modell ${model} ist nicht verbunden. Wähle ein anderes oder verbinde es.`,
    not_downloaded: ({ model }) =>
      `Das Modell ${model} ist nicht auf diesem Computer. Lade es herunter oder wähle ein anderes.`,
    no_such_provider: ({ provider }) => `Es ist kein Anbieter namens ${provider} verbunden.`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "Dieser Computer hat keinen Schlüsselbund, der den Schlüssel annimmt. Throughline kann ihn behalten, bis du die App schließt.",
    locked: () => "Der Schlüsselbund konnte nicht geöffnet werden. Entsperre ihn und versuche es erneut.",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "Der Download wurde abgebrochen.",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)} meldet, dass dieser Chat zu lang für das Modell ist. Versuche es erneut, verdichte den Chat oder wähle ein Modell mit größerem Gedächtnis.`,
    output_limit_too_high: ({ service }) =>
      `${who(service)} meldet, dass dieses Modell keine so lange Antwort schreiben kann. Versuche es erneut oder senke sein Limit für Antworten.`,
    per_minute_cap: ({ service }) =>
      `${who(service)} erlaubt deinem Konto pro Minute weniger Text, als dieser Chat auf einmal sendet. Warten hilft also nicht. Setze ein Gedächtnislimit für diesen Chat oder erhöhe das Limit deines Kontos.`,
    rate_limit: ({ service }) =>
      `${who(service)} begrenzt gerade, wie schnell du senden kannst. Warte kurz und versuche es dann erneut.`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)} meldet, dass das heutige Kontingent aufgebraucht ist. Versuche es ${minutes === null ? "morgen" : `in ${waitOf(minutes)}`} erneut oder wähle ein anderes Modell.`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)} meldet, dass dein Tarif dieses Modell nicht enthält. Warten hilft also nicht. Wähle ein anderes Modell${instead ? `, etwa ${instead},` : ""} oder wechsle den Tarif.`,
    privacy_settings: ({ service }) =>
      `${who(service)} meldet, dass die Datenschutzeinstellungen deines Kontos dieses Modell ausschließen. Ändere sie auf der Website des Anbieters oder wähle ein anderes Modell.`,
    billing: ({ service }) =>
      `${who(service)} meldet, dass dein Konto kein Guthaben mehr hat oder sein Ausgabenlimit überschritten ist. Prüfe die Abrechnung auf der Website des Anbieters oder wähle ein anderes Modell.`,
    unknown_model: ({ service }) =>
      `${who(service)} hat dieses Modell nicht, oder dein Konto darf es nicht nutzen. Wähle ein anderes Modell.`,
    tools_unsupported: ({ service }) =>
      `${who(service)} meldet, dass dieses Modell keine Werkzeuge nutzen kann. Versuche es erneut, um ohne sie weiterzumachen.`,
    images_unsupported: ({ service }) =>
      `${who(service)} meldet, dass dieses Modell keine Bilder sehen kann. Versuche es erneut, um ohne sie weiterzumachen, oder wähle ein anderes Modell.`,
    body_too_large: ({ service }) =>
      `${who(service)} meldet, dass das zu groß zum Senden ist. Entferne einen Anhang oder verwende einen kleineren.`,
    too_many_images: ({ service }) =>
      `${who(service)} meldet, dass der Chat zu viele Bilder enthält. Versuche es erneut oder wähle ein anderes Modell.`,
    image_too_large: ({ service }) =>
      `${who(service)} meldet, dass ein Bild zu groß ist. Verwende ein kleineres oder wähle ein anderes Modell.`,
    out_of_memory: ({ service }) =>
      `${who(service)} hat nicht genug Arbeitsspeicher für dieses Modell. Verringere, wie viel es auf einmal liest, oder wähle ein kleineres Modell.`,
    busy: ({ service }) =>
      `${who(service)} ist ausgelastet oder hat eine Störung. Versuche es gleich noch einmal.`,
    filtered: ({ service }) =>
      `${who(service)} hat es abgelehnt, diese Antwort zu schreiben. Formuliere die Nachricht um oder wähle ein anderes Modell.`,
    rejected: ({ service }) =>
      `${who(service)} hat die Antwort verweigert. Lies die Begründung und versuche es dann erneut oder wähle ein anderes Modell.`,
    key_needed: ({ service }) => `${who(service)} braucht einen API-Schlüssel.`,
    key_refused: ({ service }) =>
      `${who(service)} hat den API-Schlüssel nicht akzeptiert. Gib einen gültigen Schlüssel ein.`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)} meldet, dass dieser Schlüssel zu keinem bestimmten Workspace gehört. Erstelle auf der Website des Anbieters einen Schlüssel für einen Workspace und gib diesen ein.`,
    key_malformed: () =>
      "Das sieht nicht wie ein API-Schlüssel aus: Es enthält Leerzeichen oder ungewöhnliche Zeichen. Kopiere ihn erneut.",
    key_variable_empty: ({ variable }) =>
      `Die Umgebungsvariable ${variable} enthält keinen API-Schlüssel. Setze sie oder gib den Schlüssel ein.`,
    keychain_locked: () =>
      "Der Schlüsselbund des Systems ließ sich nicht öffnen. Entsperre ihn oder gib den Schlüssel erneut ein.",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)} war nicht erreichbar: Unter ${origin} antwortet nichts. ${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)} war nicht erreichbar: Der Verbindungsaufbau zu ${origin} dauerte zu lange. ${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)} war unter ${origin} nicht erreichbar. ${reconnect(hosted)}`,
    redirected: ({ service }) =>
      `${who(service)} hat auf eine andere Adresse verwiesen. Dein Schlüssel und dein Chat wurden nicht dorthin gesendet. Prüfe die Adresse.`,
    wrong_address: ({ service }) =>
      `${who(service)} hat unter dieser Adresse keine solche API. Prüfe die Adresse.`,
    not_a_model_server: ({ origin }) =>
      `Was unter ${origin} geantwortet hat, versteht diese Art von API nicht. Prüfe die Adresse.`,
    no_answer: ({ service }) =>
      `${who(service)} hat nicht rechtzeitig geantwortet. Versuche es gleich noch einmal.`,
    no_list: ({ service }) =>
      `${who(service)} hat seine Modelle nicht rechtzeitig genannt. Versuche es gleich noch einmal.`,
    fell_silent: ({ service }) => `${who(service)} ist verstummt, bevor die Antwort fertig war. ${RETRY}`,
    too_much_data: ({ service }) =>
      `${who(service)} hat zu viele Daten gesendet, bevor die Antwort fertig war. ${RETRY}`,
    failed_mid_reply: ({ service }) =>
      `${who(service)} hatte einen Fehler, bevor die Antwort fertig war. ${RETRY}`,
    stream_broke: ({ service }) => `${who(service)} hat abgebrochen, bevor die Antwort fertig war. ${RETRY}`,
    broke_off: () => `Die Antwort ist abgebrochen. ${RETRY}`,
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "Dieser Chat ist nicht mehr da.",
    no_such_message: () => "Diese Nachricht ist nicht mehr in diesem Chat.",
    no_such_file: () => "Diese angehängte Datei ist nicht mehr da.",
    no_such_backup: () => "Dieses Backup ist nicht mehr da.",
    leaf_moved: () => `Dieser Chat wurde im selben Moment von anderer Stelle geändert. ${RETRY}`,
    too_new: () =>
      "Diese Chats wurden von einem neueren Throughline gespeichert. Aktualisiere Throughline, um sie zu öffnen. Nichts wurde geändert.",
    disk_full: () =>
      "Die Festplatte ist voll. Schaffe Platz und versuche es erneut. Was schon gespeichert war, ist sicher.",
    read_only: () =>
      "Throughline darf nicht in seinen Datenordner schreiben. Prüfe die Zugriffsrechte des Ordners und seiner Dateien.",
    busy: () => "Ein anderes Programm greift gerade auf die Chats zu. Versuche es gleich noch einmal.",
    in_use: () =>
      "Eine Antwort, ein Import oder etwas anderes läuft noch. Warte, bis es fertig ist, oder stoppe es.",
    gave_way: () => `Etwas Dringenderes hatte Vorrang. ${RETRY}`,
    damaged: () =>
      "Ein Teil der Datei mit deinen Chats ist beschädigt. Sie wird repariert, sobald keine Antwort und kein Import läuft.",
    backup_damaged: () => "Dieses Backup ist beschädigt. Nichts wurde geändert.",
    other: ({ detail }) => `Die Chats konnten nicht gelesen oder gespeichert werden: ${detail}.`,
  },
  webErrors: {
    not_an_address: () => "Das ist keine Webadresse. Sie muss mit http:// oder https:// beginnen.",
    holds_credentials: () => "Eine Adresse, die einen Namen oder ein Passwort enthält, wird nicht geöffnet.",
    address_too_long: ({ most }) => `Die Adresse ist länger als ${formatNumber(most)} Zeichen.`,
    not_public: ({ url }) =>
      `${url} liegt auf diesem Computer oder in einem privaten Netzwerk und wird daher nicht ohne deine Erlaubnis geöffnet.`,
    no_such_site: ({ site }) =>
      `${site} wurde nicht gefunden. Prüfe die Adresse und deine Internetverbindung.`,
    unreachable: ({ site, detail }) => `${site} war nicht erreichbar: ${detail}.`,
    too_slow: ({ site, seconds }) =>
      `${site} hat nicht innerhalb von ${formatNumber(seconds)} Sekunden vollständig geantwortet.`,
    too_large: ({ site, megabytes }) =>
      `${site} hat mehr als ${formatNumber(megabytes)} MB gesendet. Das ist zu viel zum Lesen.`,
    too_many_redirects: ({ site }) =>
      `${site} hat immer wieder an andere Adressen weitergeleitet. Vielleicht braucht die Website Cookies, die nicht gespeichert werden.`,
    bad_redirect: ({ site }) =>
      `${site} hat zu etwas weitergeleitet, das sich nicht als Webseite öffnen lässt.`,
    no_such_page: ({ site }) => `${site} hat unter dieser Adresse keine Seite.`,
    visit_refused: ({ site, status }) =>
      `${site} hat den Besuch abgelehnt (HTTP ${status}). Vielleicht ist eine Anmeldung nötig, oder nur Browser werden zugelassen.`,
    site_failed: ({ site, status }) => `${site} hat mit einem Fehler geantwortet (HTTP ${status}).`,
    empty_query: () => "Es gibt nichts, wonach gesucht werden kann.",
    address_needed: ({ service }) => `${names[service]} braucht die Adresse deines Servers.`,
    bad_service_address: ({ service }) =>
      `Die Adresse von ${names[service]} muss mit http:// oder https:// beginnen und darf keinen Namen und kein Passwort enthalten.`,
    key_needed: ({ service }) =>
      `${names[service]} braucht einen Schlüssel. Du kannst ihn in den Einstellungen unter „Web“ eingeben.`,
    key_gone: ({ service }) =>
      `Der Schlüssel für ${names[service]} ist nicht mehr da. Gib ihn in den Einstellungen unter „Web“ erneut ein.`,
    key_variable_empty: ({ variable }) =>
      `Die Variable ${variable}, die den Schlüssel für die Websuche enthalten sollte, ist leer.`,
    key_malformed: () =>
      "Der Schlüssel enthält Leerzeichen oder Zeichen, die in keinem Schlüssel vorkommen. Kopiere ihn erneut.",
    key_refused: ({ service }) =>
      `${names[service]} hat den Schlüssel nicht akzeptiert. Prüfe, ob er vollständig und noch gültig ist.`,
    keyless_limit: ({ service }) =>
      `${names[service]} erlaubt vorerst keine weiteren Suchen ohne Schlüssel. Versuche es später oder füge in den Einstellungen einen Schlüssel hinzu.`,
    rate_limit: ({ service }) =>
      `${names[service]} erlaubt vorerst keine weiteren Suchen. Versuche es später oder wähle in den Einstellungen einen anderen Dienst.`,
    json_switched_off: () =>
      "Dieser SearXNG-Server antwortet Apps nicht. Wer ihn betreibt, kann in seiner settings.yml json zu search.formats hinzufügen.",
    engines_down: () =>
      "Keine der Suchmaschinen hinter diesem SearXNG-Server hat geantwortet. Versuche es später.",
    service_moved: ({ service, origin }) =>
      `${names[service]} ist nach ${origin} umgezogen. Wenn du dieser Adresse vertraust, verwende stattdessen sie.`,
    search_failed: ({ service, status, detail }) =>
      `${names[service]} hat mit einem Fehler geantwortet (HTTP ${status}). ${detail}`,
    not_results: ({ service }) =>
      `Die Antwort von ${names[service]} enthält keine Suchergebnisse. Prüfe die Adresse.`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
