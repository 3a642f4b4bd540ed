import type { Catalog } from "../../english";
import { formatDate, formatMoney, formatNumber, joined, pageRuns, plural } from "../../format";
import { aboutPages, aboutWords, files, messages, moreRoom, tokens } from "./counts";

const GO_TO_PROVIDER = "Auszüge aus anderen Chats gehen an den Anbieter, der jeweils antwortet.";
const olderMessages = (count: number) => plural(count, "# ältere Nachricht", "# ältere Nachrichten");
const excerpts = (count: number) => plural(count, "# Auszug", "# Auszüge");
const brought = (count: number, chapters: number) =>
  joined([
    chapters > 0 && (chapters === 1 ? "ein Kapitel" : "Kapitel"),
    count > chapters && excerpts(count - chapters),
  ]);

const kinds = {
  page: { extent: (count: number) => plural(count, "# Seite", "# Seiten"), short: "S.", title: "Seite" },
  slide: { extent: (count: number) => plural(count, "# Folie", "# Folien"), short: "Folie", title: "Folie" },
  sheet: { extent: (count: number) => plural(count, "# Blatt", "# Blätter"), short: "Blatt", title: "Blatt" },
};

export const chat: Catalog["chat"] = {
  header: {
    memory: "Gedächtnis",
    menu: "Mehr zu diesem Chat",
    freshStart: "Neuanfang",
    continueInNew: "In neuem Chat fortsetzen",
    instructions: "Anweisungen für diesen Chat…",
    manner: "Denken und Schreiben…",
    recall: "Ältere Nachrichten nachschlagen",
    memoryLimit: "Gedächtnislimit…",
    limitIs: (limit) => aboutPages(limit),
    on: "An",
    off: "Aus",
    export: "Exportieren…",
    startedFresh: "Neuanfang. Das Modell sieht jetzt nur noch, was du angeheftet hast.",
  },
  models: {
    choose: "Modell wählen",
    connect: "Modell verbinden",
    current: (label, place) => `${label} · ${place}`,
    onThisComputer: "auf diesem Computer",
    search: "Modelle suchen",
    list: "Modelle",
    noMatch: "Kein passendes Modell.",
    settings: "Modelleinstellungen",
    reads: (label, window) => `${label} liest bis zu ${aboutPages(window)} auf einmal (${tokens(window)}).`,
    retiring: "Läuft aus",
    retires: (time) => `Der Anbieter stellt es am ${formatDate(time)} ein. Wähle bis dahin ein anderes.`,
    source: {
      override: "Diesen Wert hast du festgelegt.",
      server: "Diesen Wert hat der Server gemeldet.",
      chosen: "Der Wert wurde passend zum Arbeitsspeicher dieses Computers gewählt.",
      catalog: "Der Wert stammt aus einer Liste bekannter Modelle.",
      guess:
        "Das ist eine vorsichtige Schätzung. Wenn du den richtigen Wert kennst, trage ihn in den Modelleinstellungen ein.",
      learned: "Der Wert wurde gesenkt, weil der Server längere Texte nicht las.",
      chat_limit: "Das ist das Gedächtnislimit dieses Chats.",
    },
  },
  options: {
    instructionsTitle: "Anweisungen für diesen Chat",
    instructions: "Wie soll das Modell hier antworten?",
    adds: "Zusätzlich zu den Anweisungen in den Einstellungen",
    addsHint: "Das Modell liest erst die aus den Einstellungen, dann diese.",
    replacesHint: "Das Modell liest nur diese. Sind sie leer, liest es die aus den Einstellungen.",
    saveAs: "Auch unter einem Namen speichern",
    saveAsHint: "Optional. Andere Chats können sie dann verwenden.",
    replacedBy: (name) => `„${name}“ hat die Anweisungen dieses Chats ersetzt`,
    limitTitle: "Gedächtnislimit",
    limit: "Höchstzahl der Tokens pro Nachricht",
    limitHint: (least) =>
      `Mit kleinerem Gedächtnis wird jede Nachricht günstiger und schneller, und der Chat wird früher verdichtet. Das Minimum sind ${tokens(least)}, also ${aboutPages(least)}. Ohne Eingabe gilt kein Limit.`,
    dateTitle: "Gehe zu Datum",
    date: "Datum",
    go: "Los",
  },
  manner: {
    title: "Denken und Schreiben",
    thinking: "Wie gründlich es nachdenkt",
    thinkingChoices: { least: "Kurz", usual: "Wie üblich", most: "Gründlich" },
    thinkingHints: {
      least: "Schneller und günstiger. Reicht für Alltagsfragen.",
      usual: "Das Modell entscheidet, wie lange es vor der Antwort nachdenkt.",
      most: "Langsamer und teurer. Für schwierige Aufgaben.",
    },
    noThinking: (model) => `Bei ${model} lässt sich nicht einstellen, wie gründlich es nachdenkt.`,
    writing: "Wie frei es schreibt",
    writingChoices: { precise: "Präzise", usual: "Wie üblich", inventive: "Kreativ" },
    writingHints: {
      precise: "Es bleibt bei den wahrscheinlichsten Wörtern. Für Fakten, Code und Übersetzungen.",
      usual: "So, wie das Modell von sich aus schreibt.",
      inventive: "Überraschender und öfter falsch. Für Geschichten und Ideen.",
    },
    noWriting: (model) => `Bei ${model} lässt sich nicht einstellen, wie frei es schreibt.`,
  },
  reduced: {
    title: (model) => `Dieser Chat ist länger, als ${model} auf einmal lesen kann`,
    limitTitle: (limit) => `Dieser Chat ist länger als sein Gedächtnislimit von ${aboutPages(limit)}`,
    body: (count) =>
      `${plural(count, "Die älteste Nachricht wurde", "Die ältesten # Nachrichten wurden")} beiseitegelegt, damit du weitermachen kannst. Nichts wurde gelöscht.`,
    summarize: (steps) => `Zusammenfassen (${plural(steps, "# Schritt", "# Schritte")})`,
    summarizeUnestimated: "Zusammenfassen",
    useModel: (label) => `${label} verwenden, das alles fasst`,
    show: "Anzeigen",
    dismiss: "Ausblenden",
  },
  expansion: {
    room: (model, count, everything) =>
      everything
        ? `${model} hat Platz, um ${plural(count, "die ältere Nachricht", "die # älteren Nachrichten")} wieder Wort für Wort zu lesen.`
        : `${model} hat Platz, um ${olderMessages(count)} wieder Wort für Wort zu lesen, aber nicht alle.`,
    wouldCost: (then, now) =>
      `Jede Nachricht würde etwa ${formatMoney(then)} statt ${formatMoney(now)} kosten.`,
    showEverything: "Ihm alles zeigen",
    showMore: "Ihm mehr zeigen",
    decline: "Nein, danke",
    done: (count, everything) =>
      `Das Modell liest ${everything ? plural(count, "die ältere Nachricht", "die # älteren Nachrichten") : olderMessages(count)} wieder Wort für Wort`,
    costs: (cost) => `Jede Nachricht kostet jetzt etwa ${formatMoney(cost)}.`,
    broughtBack: (count) => `Du hast ${olderMessages(count)} zurückgeholt.`,
    undo: "Zurückholen rückgängig machen",
    withdrawn: (count) =>
      `Für ${plural(count, "die ältere Nachricht", "die # älteren Nachrichten")}, die du zurückgeholt hast, ist kein Platz mehr. Das Gedächtnis ist wieder wie zuvor, und nichts wurde gelöscht.`,
  },
  files: {
    extent: {
      pages: ({ kind, count }) => kinds[kind].extent(count),
      rows: ({ count }) => plural(count, "# Zeile", "# Zeilen"),
      about_pages: ({ count }) =>
        count === 0 ? "weniger als eine Seite" : plural(count, "etwa # Seite", "etwa # Seiten"),
    },
    pixels: (width, height) => `${width} × ${height}`,
    place: (name, page) =>
      page ? `${name}, ${kinds[page.kind].short} ${page.name ? `„${page.name}“` : page.number}` : name,
    lookedUp: "Nachgeschlagen in",
    someRows: (names) =>
      `Das Modell hat nur einen Teil der Zeilen von ${joined(names)} gesehen. Eine Summe oder Anzahl kann falsch sein.`,
    given: "Der Text, den das Modell für diese Datei erhält.",
    page: (kind) => kinds[kind].title,
    of: (count) => `von ${formatNumber(count)}`,
    previous: "Zurück",
    next: "Weiter",
    readEarlier: "Von einer früheren Version gelesen",
    mayBeMisread:
      "Eine frühere Version von Throughline hat diese Datei gelesen und vielleicht Teile übersehen. Beim erneuten Lesen wird sie an deine nächste Nachricht angehängt; dieser Text bleibt, wie er ist.",
    readAgain: "Erneut lesen",
    reading: "Wird gelesen…",
    imagesCrowdedOut:
      "Diese Nachricht ist zu groß, als dass das Modell beim Antworten ihre Bilder sehen könnte.",
    pictureUnread: "Dieses Bild konnte nicht gelesen werden.",
    picturesUnread: (names) => `Nicht lesbar und dem Modell daher nicht gezeigt: ${joined(names)}.`,
  },
  facts: {
    title: "Fakten",
    none: "Anweisungen, Vorlieben und Entscheidungen, die du nennst, werden hier in deinen eigenen Worten festgehalten.",
    needsModel:
      "Damit deine Anweisungen und Entscheidungen für dich herausgesucht werden, schalte in den Einstellungen unter „Gedächtnis“ die „Sinngemäße Suche“ ein.",
    unread: (count) =>
      `${plural(count, "# Nachricht muss", "# Nachrichten müssen")} noch nach Fakten durchsucht werden.`,
    withoutRoom: (count) =>
      plural(
        count,
        "Einer hat keinen Platz und wird nachgeschlagen, wenn du danach fragst.",
        "# haben keinen Platz und werden nachgeschlagen, wenn du danach fragst.",
      ),
    hasMore:
      "Dieser Chat hat mehr, als die Liste fasst. Die übrigen werden nachgeschlagen, wenn du danach fragst.",
    showAll: (count) => `Alle ${formatNumber(count)} anzeigen`,
    showFewer: "Weniger anzeigen",
    add: "Fakt hinzufügen",
    newFact: "Neuer Fakt",
    edit: "Diesen Fakt bearbeiten",
    remove: "Diesen Fakt entfernen",
    removed: "Aus den Fakten entfernt. Deine Nachricht ist unverändert.",
    goToMessage: "Zu deiner Nachricht",
    was: (value) => `vorher ${value}`,
    history: "Was du vorher gesagt hast",
    origin: { edited: "von dir bearbeitet", added: "von dir hinzugefügt", carried: "aus dem früheren Chat" },
    placement: { in_message: "in deiner Nachricht sichtbar", recalled: "kein Platz" },
  },
  fold: {
    setAsideTitle: "Beiseitegelegte Nachrichten zusammenfassen?",
    setAside: "Das Modell liest jede davon einmal und nimmt sie in seine Zusammenfassung auf.",
    summarize: "Zusammenfassen",
    inPartsTitle: "Diese Nachricht ist länger, als das Modell auf einmal lesen kann",
    overLimitTitle: "Diese Nachricht ist länger als das Gedächtnislimit dieses Chats",
    inParts:
      "Sie bleibt vollständig erhalten und wird in Teilen gelesen. Die Antwort stützt sich auf deren Zusammenfassung.",
    readInParts: "In Teilen lesen",
    waitingTitle: "Eine frühere Nachricht muss noch in Teilen gelesen werden",
    waiting:
      "Sie wird gelesen, bevor diese beantwortet wird. Um sie zu überspringen, brich ab und verbirg sie vor dem Modell.",
    steps: "Schritte",
    time: "Dauer",
    cost: "Kosten",
    minutes: (count) => (count < 1 ? "Unter einer Minute" : plural(count, "Etwa # Minute", "Etwa # Minuten")),
    about: (dollars) => `Etwa ${formatMoney(dollars)}`,
    free: "Kostenlos",
    unknown: "Unbekannt",
  },
  problems: {
    unreadable: "Dieser Chat konnte nicht gelesen werden",
    doesNotFit: (limited) =>
      `Das passt nicht in ${limited ? "das Gedächtnislimit dieses Chats" : "das Gedächtnis des Modells"}`,
    chatTooLong: (limited) =>
      `Der Chat ist ${limited ? "länger als sein Gedächtnislimit" : "länger, als das Modell auf einmal lesen kann"}, und automatisches Verdichten ist aus. Verdichte ihn, schalte das Verdichten ein oder ${moreRoom(limited)}. Nichts wurde geändert.`,
    overheadTooLarge: (limited) =>
      `Anweisungen und Angeheftetes lassen keinen Platz für Nachrichten. Kürze die Anweisungen, löse etwas Angeheftetes oder ${moreRoom(limited)}. Nichts wurde geändert.`,
    figures: "Zahlen anzeigen",
    instructions: "Anweisungen",
    tools: "Werkzeuge",
    pins: "Angeheftetes",
    framing: "Formatierung",
    history: "Nachrichten",
    usable: "Das Modell fasst",
    limit: "Das Gedächtnislimit erlaubt",
    shortfall: "Zu viel",
    tokens,
    detail: "Was der Anbieter gemeldet hat",
    retry: "Wiederholen",
    retryWith: (model) => `Mit ${model} wiederholen`,
    useInstead: (model) => `${model} verwenden`,
    continueReply: "Fortsetzen",
    unanswered: "Diese Nachricht hat noch keine vollständige Antwort.",
    openSettings: "Einstellungen öffnen",
    openMemory: "Angeheftetes ansehen",
    summarizeWithOwn: "Modell des Chats verwenden",
    setLimit: (limit) => `Gedächtnis auf ${aboutPages(limit)} begrenzen und wiederholen`,
    compactsNext:
      "Das Gedächtnis ist fast voll. Vor der nächsten Antwort werden ältere Nachrichten zusammengefasst.",
    compactionOff:
      "Das Gedächtnis ist fast voll, und automatisches Verdichten ist aus. „Verdichten“ fasst ältere Nachrichten zusammen, um Platz zu schaffen.",
    noModel: "Verbinde ein Modell, um diesen Chat fortzusetzen.",
  },
  empty: {
    title: "Was beschäftigt dich?",
    body: "Schreib, so lange du magst. Alles bleibt erhalten, und du siehst jederzeit, woran sich das Modell erinnert.",
    noModelTitle: "Verbinde ein Modell, um loszulegen",
    noModelBody: "Nutze eines auf diesem Computer oder füge den Schlüssel eines Anbieters ein.",
  },
  notices: {
    replied: (title) => `Die Antwort in ${title} ist fertig.`,
    stopped: (title) => `Die Antwort in ${title} wurde gestoppt.`,
    failureNotKept: "Eine Nachricht konnte nicht gesendet oder beantwortet werden",
    failed: (title) => `Die Antwort in ${title} ist fehlgeschlagen.`,
    compacted: (count) => `${messages(count)} verdichtet.`,
    madeRoom: "Ältere Nachrichten wurden zusammengefasst",
    modelStartedFresh:
      "Das Modell hat einen Neuanfang gemacht. Es sieht die früheren Nachrichten nicht mehr.",
    continuedFromPart: "Diese Antwort ist so lang, dass das Modell nur ihren Anfang und ihr Ende sieht.",
    silentCut: (window) =>
      `Der Server hat nur einen Teil des Chats gelesen, ohne es zu melden. Ab jetzt erhält er höchstens ${aboutPages(window)}.`,
    compactionFailed: "Der Chat konnte diesmal nicht verdichtet werden. Nichts ging verloren.",
    compactionPaused: (turns) =>
      `Verdichten hilft nicht und pausiert daher für ${plural(turns, "deine nächste Nachricht", "deine nächsten # Nachrichten")}. Von Hand kannst du weiterhin verdichten.`,
    picturesLeftOut: (count) =>
      `Der Anbieter nimmt nicht so viele Bilder auf einmal an, daher sieht das Modell ${count === 1 ? "dieses" : "diese"} nicht mehr`,
    picturesShrunk:
      "Der Anbieter hat so große Bilder abgelehnt, daher werden sie jetzt kleiner gesendet. Feine Details können verloren gehen.",
    cappedByBalance: (most) =>
      `Dein Guthaben ist niedrig, daher ist diese Antwort auf ${aboutWords(most)} begrenzt. Aufladen hebt das auf.`,
    cappedByMinute: (most) =>
      `Dein Konto erlaubt nur eine bestimmte Menge pro Minute, daher ist diese Antwort auf ${aboutWords(most)} begrenzt.`,
    choiceRefused: (ofThinking) =>
      `Bei diesem Modell lässt sich nicht einstellen, ${ofThinking ? "wie gründlich es nachdenkt" : "wie frei es schreibt"}. Es antwortet daher wie üblich.`,
    prepareTitle: "Zusammenfassungen im Hintergrund vorbereiten?",
    prepare:
      "Du müsstest selten auf eine warten. Ab und zu würdest du für eine Zusammenfassung zahlen, die nicht gebraucht wird.",
    yes: "Vorbereiten",
    no: "Nein, danke",
    continuedTitle: (title) => `${title} (Fortsetzung)`,
    continued: "Der neue Chat ist bereit",
    show: "Anzeigen",
  },
  timeline: {
    label: "Nachrichten",
    keys: "Mit den Pfeiltasten nach oben und unten wechselst du zwischen Nachrichten, mit Tab erreichst du ihre Schaltflächen.",
    today: "Heute",
    yesterday: "Gestern",
    toEnd: "Zum Ende",
    working: "Warten auf die Antwort",
    map: "Übersicht des Chats. Die Pfeiltasten springen zwischen Trennlinien.",
    mapPlace: (percent) => `Bei ${percent} des Chats`,
    otherBranch: "Das ist eine andere Version des Chats. Deine nächste Nachricht würde hier anknüpfen.",
    backToBranch: "Zurück",
    stayOnBranch: "Hier bleiben",
    toDivider: (kind) => `Zur Trennlinie: ${kind}`,
  },
  chapters: {
    title: "Kapitel",
    about: "Wenn du nach dem ganzen Chat fragst, sieht das Modell Kapitel zu dem, was es nicht mehr liest.",
    none: "Es gibt noch keine Kapitel.",
    untitled: "Nichts, was du geschrieben hast",
    released: "Vor einem Neuanfang",
    edited: "Von dir bearbeitet",
    withheld:
      "Das Modell sieht diese Notiz nicht, da sie auf einer Nachricht beruht, die jetzt verborgen ist.",
    note: "Notiz zu diesem Kapitel",
    addNote: "Notiz hinzufügen",
    editNote: "Notiz bearbeiten",
    takeBack: "Meine Änderungen verwerfen",
  },
  message: {
    from: { user: "Du", assistant: "Antwort", tool: "Werkzeugergebnis" },
    state: {
      verbatim: "Wort für Wort",
      summarized: "Zusammengefasst",
      set_aside: "Beiseitegelegt",
      released: "Vor einem Neuanfang",
      excluded: "Vor dem Modell verborgen",
    },
    ending: {
      complete: "",
      stopped: "Gestoppt",
      cut_off: "Am Längenlimit abgeschnitten",
      interrupted: "Unterbrochen",
    },
    pinned: "Angeheftet · immer im Gedächtnis",
    pinnedUnseen: "Angeheftet · das Modell erhält nur den Namen des Bildes",
    unpinnedByHiding: "Die Nachricht ist verborgen. Sie ist nicht mehr angeheftet.",
    continuedFrom: (title) => (title ? `Fortsetzung von „${title}“.` : "Fortsetzung eines anderen Chats."),
    copy: "Kopieren",
    copied: "Kopiert",
    notCopied: "Nichts wurde kopiert. Versuche es erneut.",
    gone: "Inzwischen ist eine andere Version dieser Nachricht geöffnet.",
    edit: "Nachricht bearbeiten",
    editReply: "Antwort bearbeiten",
    edited: "Von dir bearbeitet",
    regenerate: "Neu generieren",
    regenerateWith: "Mit anderem Modell neu generieren",
    pin: "Im Gedächtnis anheften",
    unpin: "Lösen",
    exclude: "Vor dem Modell verbergen",
    include: "Dem Modell wieder zeigen",
    heldBySummary:
      "Diese Nachricht ist schon in eine Zusammenfassung eingeflossen. Bearbeite die neueste Zusammenfassung, um sie herauszunehmen.",
    branch: (number, count) => `${formatNumber(number)} von ${formatNumber(count)}`,
    previousBranch: "Vorherige Version",
    nextBranch: "Nächste Version",
    thinking: "Denkt nach…",
    lost: "Diese Nachricht ging verloren, als ihre Datei beschädigt wurde.",
    reasoning: "Überlegungen",
    usedTool: (name) => `${name} verwendet`,
    showMore: "Mehr anzeigen",
    showLess: "Weniger anzeigen",
    showRest: (characters) => `Mehr anzeigen (noch ${formatNumber(characters)} Zeichen)`,
    showEarlier: (characters) => `Früheres anzeigen (${formatNumber(characters)} Zeichen davor)`,
    foundIn: (name) => `Gefunden in ${name}`,
    absent: "nicht im Export",
    viewImage: (name) => `${name} ansehen`,
    removeFile: (name) => `${name} entfernen`,
    editing: "Mit dem Senden beginnt hier eine neue Version des Chats. Diese bleibt erhalten.",
    editingAboveDivider:
      "Diese Nachricht steht über einer Trennlinie. Die neue Version beginnt hier, ohne die späteren Nachrichten und ihre Zusammenfassungen, und muss vielleicht erneut verdichtet werden. Diese Version bleibt erhalten.",
    editingReply:
      "Mit dem Speichern beginnt hier eine neue Version des Chats. Diese bleibt erhalten, und kein Modell wird gefragt.",
    editingReplyAboveDivider:
      "Mit dem Speichern beginnt hier eine neue Version des Chats, ohne die Zusammenfassungen darunter. Diese bleibt erhalten.",
    sendEdit: "Senden",
  },
  divider: {
    kind: {
      auto: "Verdichtet",
      manual: "Verdichtet",
      overflow: "Aus Platzmangel verdichtet",
      resume_slice: "Beiseitegelegt",
      fresh_start: "Neuanfang",
      imported: "Übernommen",
    },
    messages,
    tokens: (before, after) => `${formatNumber(before)} → ${formatNumber(after)} Tokens`,
    compacted:
      "Verdichtet heißt, dass das Modell jetzt eine Zusammenfassung der Nachrichten oben liest. Nichts wurde gelöscht.",
    remembers: "Was das Modell von den Nachrichten oben noch weiß",
    remembered: "Was das Modell an dieser Stelle noch wusste",
    released: "Das Modell sieht die Nachrichten oben nicht und schlägt sie nicht nach. Angeheftetes bleibt.",
    setAside:
      "Für die Nachrichten oben war kein Platz, daher wurden sie beiseitegelegt. Nichts wurde gelöscht.",
    cutBack: "Sie umfasst auch einige Nachrichten unten, die Wort für Wort zurückgeholt wurden.",
    noSummary:
      "Die andere App hat ihre Zusammenfassung nicht herausgegeben, daher sind die Nachrichten oben beiseitegelegt.",
    read: (count, passes) =>
      `${plural(count, "# Nachricht wurde", "Alle # Nachrichten wurden")} gelesen, in ${plural(passes, "# Schritt", "# Schritten")}`,
    edited: "Von dir bearbeitet",
    cutOff: "Die Zusammenfassung wurde am Längenlimit abgeschnitten",
    edit: "Bearbeiten",
    redo: "Neu schreiben",
    summary: "Zusammenfassung",
    focus: "Worauf soll die neue Zusammenfassung den Schwerpunkt legen? (optional)",
    confirmRedo: "Neu schreiben",
    readSetAside: "Beiseitegelegte Nachrichten zusammengefasst",
    undone: (kind) => `Rückgängig gemacht: ${kind}`,
    notSeen: "Das wurde rückgängig gemacht und ändert nichts daran, was das Modell sieht.",
    bringBack: "Zurückholen",
    inTheWay: "Um das zurückzuholen, mache zuerst die neueren Trennlinien rückgängig.",
    versions: (count) => `Andere Versionen (${formatNumber(count)})`,
    version: (edited, time) => `${edited ? "Von dir bearbeitet" : "Original"} · ${time}`,
    goBack: "Zurück zu dieser Version",
    question: {
      undo: {
        edited: "Deine bearbeitete Zusammenfassung rückgängig machen?",
        carried: "Die übernommene Zusammenfassung rückgängig machen?",
        body: "Das Modell sieht sie dann nicht mehr. Sie bleibt im Chat, als rückgängig gemacht markiert, und du kannst sie zurückholen.",
      },
      redo: {
        edited: "Deine bearbeitete Zusammenfassung ersetzen?",
        carried: "Die übernommene Zusammenfassung ersetzen?",
        body: "Das Modell schreibt aus den Nachrichten eine neue. Diese bleibt unter „Andere Versionen“ erhalten.",
      },
    },
  },
  markdown: {
    code: "Code",
    copyCode: "Code kopieren",
    table: "Tabelle",
    formula: "Formel",
    image: "Bild",
    loadImage: (host) => `Von ${host} laden`,
    openImage: (host) => `${host} im Browser öffnen`,
  },
  print: {
    orExport: "Drucken oder exportieren",
    reply: "Diese Antwort drucken",
    preparing: "Druck wird vorbereitet…",
    tooLong: "Das ist zu lang, um es von hier zu drucken. Exportiere es als Webseite und drucke diese.",
    attached: (name) => `Anhang: ${name}`,
    leftOut: "Die Überlegungen des Modells und seine Nutzung von Werkzeugen werden nicht gedruckt.",
  },
  composer: {
    label: "Nachricht",
    firstMessage: "Erste Nachricht",
    placeholder: (model) => `Nachricht an ${model}`,
    attach: "Anhängen",
    reading: (name) => `${name} wird gelesen…`,
    pastedImage: "Eingefügtes Bild",
    fileTooLarge: (name) => `${name} ist zu groß zum Einfügen. Verwende stattdessen „Anhängen“.`,
    characters: (count) => `${formatNumber(count)} Zeichen`,
    unfold: "Alles anzeigen",
    removeFolded: "Langen Text entfernen",
    compact: "Verdichten",
    compactHint: "Ältere Nachrichten zusammenfassen, um Platz zu schaffen. Nichts wird gelöscht.",
    compactCommand:
      "Verdichtet den Chat: Ältere Nachrichten werden zusammengefasst, um Platz zu schaffen. Schreib dazu, worauf der Schwerpunkt liegen soll.",
    compactWhenFree: "Der Chat lässt sich verdichten, sobald die laufende Arbeit fertig ist.",
    send: "Senden",
    queue: "Einreihen",
    stop: "Stopp",
    queued: "Eingereiht",
    sending: "Wird gesendet",
    held: {
      stop: "Nach Stopp angehalten",
      failure: "Nach einem Fehler angehalten",
      restart: "Seit dem Schließen der App angehalten",
      other_branch: "Für eine andere Version geschrieben",
      question: "Braucht deine Antwort",
    },
    review: "Prüfen und senden",
    queuedList: "Nachrichten in der Warteschlange",
    sendNow: "Jetzt senden",
    editQueued: "Zum Bearbeiten zurücknehmen",
    removeQueued: "Aus der Warteschlange entfernen",
    compacting: (step, steps) => `Verdichten, Schritt ${formatNumber(step)} von ${formatNumber(steps)}`,
    readingChat: "Das Modell liest den Chat",
    waiting: (reason, seconds) =>
      `${reason === "rate_limit" ? "Der Anbieter hat um eine Pause gebeten" : "Der Anbieter hat nicht geantwortet"}. Neuer Versuch in ${plural(seconds, "# Sekunde", "# Sekunden")}.`,
    nextCost: (dollars) => `Etwa ${formatMoney(dollars)}`,
    nextCostHint: "Geschätzte Kosten der nächsten Nachricht",
    pagesUnseen: ({ name, pages }) =>
      `Dieses Modell wird ${pages.length === 1 ? "Seite" : "die Seiten"} ${pageRuns(pages)} von ${name} nicht lesen: Es kann keine Scans sehen oder hat keinen Platz für weitere.`,
    imagesUnseen: "Dieses Modell kann keine Bilder sehen. Es erfährt nur ihre Namen.",
    limitTitle: "Diesen Chat günstiger halten?",
    limitOffer: (dollars, limit) =>
      `Jede Nachricht kostet jetzt etwa ${formatMoney(dollars)}, weil das Modell jedes Mal den ganzen Chat liest. Mit einem Gedächtnislimit von ${aboutPages(limit)} liest es weniger, und ältere Nachrichten werden nachgeschlagen, wenn du danach fragst.`,
    acceptLimit: "Limit setzen und senden",
    declineLimit: "Ohne Limit senden",
  },
  memory: {
    label: "Gedächtnis",
    full: (percent) => `Gedächtnis ${percent} voll`,
    compactsNext: "wird gleich verdichtet",
    compactsAt: (percent) => `Verdichtet bei ${percent}`,
    title: "Was das Modell sieht",
    close: "Gedächtnis schließen",
    holds: (usable, percent) => `Sein Gedächtnis fasst ${aboutPages(usable)} und ist zu ${percent} voll.`,
    compacting:
      "Verdichten heißt, ältere Nachrichten zusammenzufassen. Das schafft Platz. Nichts wird gelöscht.",
    figures: "Was es füllt, in Tokens",
    used: (used, usable) =>
      `${formatNumber(used)} von ${formatNumber(usable)} Tokens. Ein Token ist ein kurzes Wort oder ein Teil eines längeren.`,
    room: (count) =>
      count < 1
        ? "Bald wird automatisch verdichtet."
        : `Platz für etwa ${plural(count, "# weitere Nachricht", "# weitere Nachrichten")}, bevor automatisch verdichtet wird.`,
    overTrigger: "Vor der nächsten Antwort wird verdichtet.",
    waits: (count) =>
      plural(
        count,
        "Deine letzte Nachricht passt noch nicht hinein und ist hier nicht mitgezählt. „Wiederholen“ schafft Platz dafür.",
        "Deine letzten # Nachrichten passen noch nicht hinein und sind hier nicht mitgezählt. „Wiederholen“ schafft Platz dafür.",
      ),
    waiting: "Noch zu lesen",
    compactionOff: "Automatisches Verdichten ist aus.",
    compactionPaused: "Verdichten hat nicht geholfen und pausiert daher für ein paar Nachrichten.",
    unmeasured: "Verbinde ein Modell, um zu sehen, was ihm gezeigt würde.",
    part: {
      instructions: "Anweisungen und Angeheftetes",
      tools: "Werkzeuge",
      facts: "Fakten",
      summary: "Zusammenfassung",
      earlier: "Was du früher geschrieben hast",
      recent: "Neueste Nachrichten",
      draft: "Was du gerade schreibst",
    },
    recalled: "Für diese Nachricht nachgeschlagen",
    withRecall: (count) =>
      `Mit dem Nachgeschlagenen ${plural(count, "würde # Token", "würden # Tokens")} gesendet.`,
    readSummary: "Zusammenfassung lesen",
    where: (count) => plural(count, "Wo deine Nachricht ist", "Wo deine # Nachrichten sind"),
    state: {
      verbatim: "Wort für Wort",
      summarized: "Zusammengefasst",
      set_aside: "Beiseitegelegt, noch nicht zusammengefasst",
      released: "Vor einem Neuanfang",
      excluded: "Vor dem Modell verborgen",
    },
    recallOn: "Ältere werden nachgeschlagen, wenn du danach fragst.",
    recallOff: "Ältere werden in diesem Chat nicht nachgeschlagen.",
    pinned: "Angeheftet",
    noPins: "Hefte eine Nachricht oder Notiz an, und das Modell sieht sie immer.",
    note: "Notiz zum Merken hinzufügen",
    pinNote: "Anheften",
    editNote: "Diese Notiz bearbeiten",
    removePin: "Nicht mehr anheften",
    pictureUnseen: "Dieses Modell kann das Bild nicht sehen und erfährt nur seinen Namen.",
    pinElsewhere: "Aus einer anderen Version dieses Chats.",
    cost: "Geschätzte Kosten",
    nextMessage: "Nächste Nachricht",
    unpriced: "Der Preis dieses Modells ist unbekannt, daher werden seine Kosten nicht mitgezählt.",
    thisChat: "Dieser Chat",
    thisMonth: "Alle Chats in diesem Monat",
    showRequest: "Genaue Anfrage anzeigen",
    requestTitle: "Die genaue Anfrage",
    requestPart: {
      instructions: "Anweisungen",
      pins: "Angeheftetes",
      tools: "Werkzeuge, die das Modell nutzen darf",
      facts: "Fakten",
      earlier: "Was du früher geschrieben hast",
      summary: "Zusammenfassung",
      recalled: "Für diese Nachricht nachgeschlagen",
    },
    requestView: "Darstellung der Anfrage",
    readable: "Lesbar",
    json: "JSON",
    copyJson: "JSON kopieren",
    moreParts: (count) => `Mehr anzeigen (noch ${plural(count, "# Teil", "# Teile")})`,
    requestNote: (count) =>
      `Was jetzt mit deinem Entwurf gesendet würde: etwa ${tokens(count)}. Beim Ansehen wird nichts gesendet.`,
    requestBeforeCompaction: (count) =>
      `Bevor deine nächste Nachricht gesendet wird, werden ältere zusammengefasst. Das hier ändert sich also noch. Ohne diese Zusammenfassung sind es etwa ${tokens(count)}. Beim Ansehen wird nichts gesendet.`,
  },
  recall: {
    shown: (count, chapters, elsewhere) =>
      elsewhere > 0
        ? `Das Modell hat ${brought(count, chapters)} gesehen und dabei auf ${plural(elsewhere, "einen anderen Chat oder eine Datei", "# andere Chats oder Dateien")} zurückgegriffen`
        : `Das Modell hat ${brought(count, chapters)} von früher gesehen`,
    gone: "Das ist nicht mehr da: Der Chat oder die Datei wurde gelöscht oder nicht importiert.",
    chapter: { note: "Notiz zum Kapitel", heading: "Kapitelüberschrift" },
    showMore: (left) => `Mehr anzeigen (noch ${formatNumber(left)})`,
    showFewer: "Weniger anzeigen",
    extent: {
      message: { whole: "ganze Nachricht", part: "Teil einer Nachricht" },
      file: { whole: "ganze Datei", part: "Teil einer Datei" },
      result: { whole: "ganzes Ergebnis", part: "Teil eines Ergebnisses" },
    },
    someRows: "ein Teil der Zeilen",
    picturesUnseen: "von Bildern nur die Namen",
    backToReply: "Zurück zur Antwort",
    backToChat: "Zurück zu deinem Chat",
    forDraft: "Für diese Nachricht nachgeschlagen",
    noDraft: "Während du schreibst, steht hier, was das Modell von früher sehen würde.",
    looking: "Wird nachgeschlagen…",
    nothing: "Es würde nichts von früher gezeigt.",
    wouldBeShown: (count, chapters) => `Das Modell würde ${brought(count, chapters)} sehen.`,
    mayChange: "Der Chat wird zuerst verdichtet, das kann sich also noch ändern.",
    leaveOut: "Weglassen",
    leftOut: "Bei dieser Nachricht weggelassen",
    putBack: "Wieder aufnehmen",
    use: "Für die nächste Antwort verwenden",
    doNotUse: "Nicht für die nächste Antwort verwenden",
    willUse: "Wird für die nächste Antwort verwendet.",
    willNotUse: "Ist nicht mehr für die nächste Antwort ausgewählt.",
    wishes: "Für die nächste Antwort",
    using: (opening) => (opening ? `Mit „${opening}“` : "Mit einer früheren Nachricht"),
    usingCount: (count) => plural(count, "Mit # früheren Nachricht", "Mit # früheren Nachrichten"),
    leavingOut: (count) => `${excerpts(count)} weggelassen`,
    putAllBack: "Alles Weggelassene wieder aufnehmen",
    onlyPictureNames: "Von ihren Bildern erhält das Modell nur die Namen.",
    fate: {
      whole: "",
      part: "Nur ein Teil davon passt gerade ins Gedächtnis.",
      no_room: "Dafür ist gerade kein Platz im Gedächtnis.",
      left_out: "Du hast sie ganz oder teilweise weggelassen.",
      excluded: "Sie ist vor dem Modell verborgen und kann daher nicht verwendet werden.",
      released: "Sie liegt vor einem Neuanfang und kann daher nicht verwendet werden.",
      other_branch: "Sie gehört nicht zu dieser Version des Chats und kann daher nicht verwendet werden.",
    },
    notWhole: (count) =>
      `Das Modell sieht ${plural(count, "eine Nachricht", "# Nachrichten")}, die du gewählt hast, nicht vollständig`,
  },
  readAll: {
    offer: "Für diese Antwort alles lesen",
    title: "Für diese Antwort alles lesen?",
    lead: (count, fileCount) =>
      `Das Modell geht ${messages(count)}${fileCount > 0 ? ` und ${files(fileCount)}` : ""} durch, macht sich Notizen zu deiner Frage und antwortet anhand dieser Notizen.`,
    notAllChats: "Es geht nicht alle deine Chats durch.",
    memoryStays: "Das Gedächtnis des Chats bleibt, wie es ist.",
    others: (chats, fileCount) =>
      `Darin enthalten: ${joined([
        chats > 0 && plural(chats, "# anderer Chat", "# andere Chats"),
        fileCount > 0 && `${files(fileCount)} des Projekts`,
      ])}.`,
    confirm: "Alles lesen",
    goesOn: (steps) =>
      `Es macht dort weiter, wo es aufgehört hat. ${plural(steps, "# Schritt ist", "# Schritte sind")} schon erledigt.`,
    newVersion: "Das Ergebnis ist eine neue Version dieser Antwort. Diese bleibt erhalten.",
    queued: "Liest alles",
    progress: (step, steps) => `Alles lesen, Schritt ${formatNumber(step)} von ${formatNumber(steps)}`,
    unfinished: "„Alles lesen“ hat für diese Nachricht noch keine vollständige Antwort ergeben.",
    goOn: "Weiterlesen",
    read: (read, of) => `${formatNumber(read)} von ${messages(of)} gelesen`,
    sources: "Die Notizen des Modells stammen von hier:",
    noSources: "Das Modell hat keine Notiz gemacht, die zu einer Nachricht führt.",
    nothingNoted:
      "Entweder betrifft hier nichts die Frage, oder das Modell hat es übersehen. Kleinen Modellen passiert das oft.",
    source: (number) => `Quelle ${number} anzeigen`,
    gaps: {
      excluded: (count) =>
        `Ausgelassen: ${plural(count, "# vor dem Modell verborgene Nachricht", "# vor dem Modell verborgene Nachrichten")}.`,
      released: (count) => `Ausgelassen: ${messages(count)} vor einem Neuanfang.`,
      walled_off: (count) =>
        `Ausgelassen: ${plural(count, "# anderer Chat, der privat ist oder auf diesem Computer bleibt", "# andere Chats, die privat sind oder auf diesem Computer bleiben")}.`,
      files_unseen: (count) =>
        `Ausgelassen: ${plural(count, "ein Bild oder eine Datei", "# Bilder oder Dateien")}, die das Modell nicht sehen kann.`,
      pages_unseen: (count) =>
        `Ausgelassen: ${plural(count, "# gescannte oder beschädigte Seite", "# gescannte oder beschädigte Seiten")}, die das Modell nicht sehen kann.`,
      steps_cut_off: (count) =>
        `Die Notizen aus ${plural(count, "# Schritt", "# Schritten")} wurden abgeschnitten. Es kann also etwas fehlen.`,
      notes_condensed: (count) =>
        `${plural(count, "# Notiz wurde", "# Notizen wurden")} aus Platzmangel gekürzt oder weggelassen. Es kann also etwas fehlen.`,
    },
  },
  ties: {
    title: "Andere Chats",
    drawsOn({ parents, project_chats, project_files, other_chats }) {
      const sources = joined([
        parents > 0 && plural(parents, "seinen Vorgänger", "seine # Vorgänger"),
        project_chats > 0 && plural(project_chats, "# Chat seines Projekts", "# Chats seines Projekts"),
        project_files > 0 && `${files(project_files)} seines Projekts`,
        other_chats > 0 &&
          plural(other_chats, "einen anderen Chat oder eine Datei", "# andere Chats oder Dateien"),
      ]);
      return sources
        ? `Dieser Chat greift auf ${sources} zurück.`
        : "Dieser Chat greift auf keinen anderen zurück.";
    },
    isTold: (aboutMe, project) =>
      `Er erhält immer ${joined([aboutMe && "„Über mich“", project && "alle Anweisungen und Notizen seines Projekts"])}.`,
    recallOff:
      "Nachschlagen ist hier aus. Von dort kommt also nur etwas, wenn das Modell sucht oder alles liest.",
    keptPrivate: (count) =>
      `Auf ${plural(count, "einen privaten Chat oder eine private Datei", "# private Chats oder Dateien")} hat er keinen Zugriff.`,
    keptHere: (count) =>
      `${plural(count, "# Chat hatte nur Modelle auf diesem Computer und bleibt", "# Chats hatten nur Modelle auf diesem Computer und bleiben")} für dieses Modell gesperrt.`,
    chooseKept: "Chats zum Freigeben wählen",
    allowHint: "Auszüge aus einem Chat, den du freigibst, können an jeden Anbieter gehen.",
    allow: "Freigeben",
    allowNamed: (title) => `${title} darf diesen Computer verlassen`,
    allowed: (title) => `Auf ${title} darf jetzt jeder Anbieter zurückgreifen.`,
    moreKept: (count) =>
      `${plural(count, "Und # weiterer", "Und # weitere")}. Jeder hat unter „Gedächtnis“ einen eigenen Schalter.`,
    across: "Auf alle Chats zurückgreifen",
    acrossHint: GO_TO_PROVIDER,
    pastFreshStart: "Nach dem Neuanfang auf andere zurückgreifen",
    pastFreshStartHint:
      "Sonst greift der Chat auf keinen anderen Chat und keine Datei seines Projekts zurück.",
    private: "Privat",
    privateHint: "Kein anderer Chat greift auf diesen zurück.",
    privateContinuedHint: "Nur ein privater Chat, der diesen fortsetzt, greift auf ihn zurück.",
    privateProject: "Sein Projekt ist privat, daher greift kein Chat von außerhalb auf ihn zurück.",
    mayLeave: "Darf diesen Computer verlassen",
    mayLeaveHint:
      "Er hatte bisher nur Modelle auf diesem Computer. Ohne diese Freigabe greift kein Modell anderswo auf ihn zurück.",
    continuedFrom: (inTrash) => `Fortsetzung von {chat}${inTrash ? " (im Papierkorb)" : ""}.`,
    continuedIn: (inTrash) => `Fortgesetzt in {chat}${inTrash ? " (im Papierkorb)" : ""}.`,
    named: (title) => `„${title}“`,
    inTrash: "im Papierkorb",
    parentGone: "Fortsetzung eines Chats, den es nicht mehr gibt.",
    offer: {
      question: "Soll jeder Chat auf alle deine Chats zurückgreifen?",
      explanation: `Du könntest dann etwas aus einem beliebigen Chat erwähnen, und es würde nachgeschlagen. ${GO_TO_PROVIDER} Chats, die du als privat markierst, bleiben außen vor.`,
      accept: "Einschalten",
      decline: "Nein, danke",
      accepted:
        "Jeder Chat kann jetzt auf deine anderen zurückgreifen. Du kannst das in den Einstellungen unter „Gedächtnis“ ausschalten.",
      declined:
        "Du kannst „Auf alle Chats zurückgreifen“ später in den Einstellungen unter „Gedächtnis“ einschalten.",
    },
    setting: `${GO_TO_PROVIDER} Private Chats bleiben außen vor, und jeder Chat hat unter „Gedächtnis“ einen eigenen Schalter.`,
    temporary: {
      start: "Temporärer Chat",
      note: "Dieser Chat ist temporär. Er greift weder auf andere Chats noch auf „Über mich“ zurück und gibt nichts an sie weiter. Er wird gelöscht, wenn du ihn schließt oder die App beendest.",
      invitation:
        "Er wird von diesem Computer gelöscht, wenn du ihn schließt. Was du sendest, geht trotzdem an das Modell, das antwortet.",
      close: "Schließen und löschen",
      question: "Diesen temporären Chat schließen?",
      warning:
        "Er wird sofort gelöscht und kommt nicht in den Papierkorb. Das lässt sich nicht rückgängig machen.",
      closed: "Der temporäre Chat wurde gelöscht",
    },
  },
  tools: {
    switches: {
      web: "Web nutzen",
      webIsOn: "Das Web ist an: Das Modell kann darin suchen und Seiten lesen.",
      webIsOnForEach:
        "Das Web ist an. Dieses Modell kann nicht selbst suchen, daher wird zu jeder Nachricht, die du sendest, eine Suche gestartet.",
      webIsOff: "Das Web ist aus. Schalte es ein, damit das Modell darin suchen und Seiten lesen kann.",
      connectors: "Konnektoren",
      connectorsOn: (count) => `Konnektoren: ${formatNumber(count)} eingeschaltet`,
      inThisChat: "Konnektoren in diesem Chat",
      noTools: (model) => `${model} kann keine Konnektoren nutzen. Wähle dafür ein anderes Modell.`,
      settings: "Konnektor-Einstellungen…",
      projectWebHint:
        "Die Chats dieses Projekts können im Web suchen und Seiten lesen. Das lässt sich für jeden Chat ändern.",
      projectConnector: (connector) => `${connector} nutzen`,
      projectConnectorHint:
        "Die Chats dieses Projekts können diesen Konnektor nutzen. Das lässt sich für jeden Chat ändern.",
    },
    links: {
      read: (address) => `${address} lesen`,
      addressOnly: "Solange ein Link nicht gelesen ist, erhält das Modell nur seine Adresse.",
      modelMayRead:
        "Solange ein Link nicht gelesen ist, erhält das Modell nur seine Adresse. Es kann die Seite dann selbst lesen.",
      readOnSending: "Das Web ist an, daher werden Links beim Senden der Nachricht gelesen.",
      fromWeb: (site) => `Aus dem Web: ${site}`,
    },
    question: {
      label: "Das Modell bittet um deine Erlaubnis",
      announced: (title) =>
        `Das Modell bittet in ${title} um deine Erlaubnis. Die Frage steht über dem Nachrichtenfeld.`,
      readPage: "Darf das Modell diese Seite lesen?",
      useTool: (tool, connector) => `Darf das Modell ${tool} von ${connector} verwenden?`,
      doubt: {
        asks_first: "Dieses Werkzeug wird nur mit deiner Erlaubnis ausgeführt.",
        may_have_run:
          "Dasselbe wurde vorhin unterbrochen und hat vielleicht schon gewirkt. Wenn du es erlaubst, geschieht es womöglich doppelt.",
        composed_address:
          "Diese Adresse hat das Modell selbst geschrieben. Wer die Website betreibt, sieht sie samt allem, was sie aus diesem Chat enthält.",
        private_address:
          "Diese Adresse liegt auf deinem eigenen Computer oder in deinem Netzwerk, nicht im öffentlichen Web. Das Modell würde sehen, was dort steht.",
      },
      scroll: "Scrolle, um alles zu sehen.",
      allow: "Einmal erlauben",
      alwaysAllow: "Immer erlauben",
      alwaysAllowHint:
        "Dieses Werkzeug wird dann in jedem Chat ohne Nachfrage ausgeführt. Du kannst das in den Einstellungen ändern.",
      refuse: "Ablehnen",
    },
    given: {
      label: "Was das Werkzeug erhält",
      nothing: "Das Werkzeug erhält keine Angaben.",
      address: "Adresse",
      decoded: "Im Klartext",
      query: "Suchbegriffe",
      empty: "leer",
      yes: "ja",
      no: "nein",
      invisible: "Ein sonst unsichtbares Zeichen",
    },
    doing: {
      startingConnector: (connector) => `${connector} wird gestartet…`,
      searching: (query) => `Sucht im Web nach „${query}“…`,
      reading: (site) => `Liest ${site}…`,
      using: (tool, connector) => `Verwendet ${tool} von ${connector}…`,
    },
    step: {
      done: {
        search_web: (query) => `Im Web nach „${query}“ gesucht`,
        read_page: (site) => `${site} gelesen`,
        use_connector: (tool, connector) => `${tool} von ${connector} verwendet`,
        read_on: () => "In einem langen Ergebnis weitergelesen",
        find_tools: (query) => `In seinen Werkzeugen nach „${query}“ gesucht`,
        search_history: () => "Frühere Nachrichten durchsucht",
        read_history: () => "Frühere Nachrichten gelesen",
        start_fresh: () => "Um einen Neuanfang gebeten",
        other: (tool) => `${tool} verwendet`,
      },
      tried: {
        search_web: (query) => `Wollte im Web nach „${query}“ suchen`,
        read_page: (site) => `Wollte ${site} lesen`,
        use_connector: (tool, connector) => `Wollte ${tool} von ${connector} verwenden`,
        read_on: () => "Wollte in einem langen Ergebnis weiterlesen",
        find_tools: (query) => `Wollte in seinen Werkzeugen nach „${query}“ suchen`,
        search_history: () => "Wollte frühere Nachrichten durchsuchen",
        read_history: () => "Wollte frühere Nachrichten lesen",
        start_fresh: () => "Wollte einen Neuanfang machen",
        other: (tool) => `Wollte ${tool} verwenden`,
      },
      end: {
        failed: "Fehlgeschlagen",
        refused: "Abgelehnt",
        not_allowed: "Nicht erlaubt",
        not_run: "Nicht ausgeführt",
        interrupted: "Unterbrochen, hat aber vielleicht gewirkt",
        unknown: "Kein Ergebnis",
      },
      why: {
        refused: "Es wurde nicht ausgeführt. Du hast es abgelehnt, oder es ist ausgeschaltet.",
        not_allowed:
          "Es wurde nicht ausgeführt. Es brauchte deine Erlaubnis, und die Befehlszeile kann nicht danach fragen.",
        not_run:
          "Es wurde nicht ausgeführt, weil vorher die Antwort gestoppt oder die App geschlossen wurde.",
        interrupted: "Es hat begonnen, wurde aber nicht fertig.",
        unknown: "Der Chat enthält dazu kein Ergebnis.",
      },
      found: "Gefundene Seiten",
      result: "Ergebnis",
      inPart: "Das Modell hat nur den Anfang gesehen.",
      openWhole: "Ganzes Ergebnis öffnen",
      whole: "Das ganze Ergebnis. Das Modell hat zunächst nur den Anfang gesehen.",
    },
    sources: {
      label: "Gelesene oder gefundene Seiten",
      showMore: (count) => `${formatNumber(count)} weitere anzeigen`,
      showFewer: "Weniger anzeigen",
    },
    toFind: (count) =>
      `Die Konnektoren haben ${plural(count, "# Werkzeug", "# Werkzeuge")}, was zu viel vom Gedächtnis belegen würde. Das Modell schlägt nach, welche es braucht.`,
    connectorUnavailable: (connector) =>
      `${connector} konnte nicht gestartet werden, daher antwortet das Modell ohne diesen Konnektor`,
    roundsSpent: (rounds) =>
      `Das Modell hat ${formatNumber(rounds)}-mal hintereinander Werkzeuge genutzt und muss jetzt mit dem antworten, was es hat. Sende eine weitere Nachricht, damit es weitermacht.`,
  },
};
