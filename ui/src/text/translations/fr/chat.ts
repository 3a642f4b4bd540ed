import type { Catalog } from "../../english";
import { formatDate, formatMoney, formatNumber, joined, pageRuns, plural } from "../../format";
import {
  aboutPages,
  aboutWords,
  characters,
  chats,
  files,
  messages,
  moreRoom,
  seconds,
  tokens,
} from "./counts";

const GO_TO_PROVIDER = "Des extraits d’autres discussions seront envoyés au fournisseur qui répond.";

const kinds = {
  page: { amount: (count: number) => plural(count, "# page", "# pages"), short: "p.", title: "Page" },
  slide: {
    amount: (count: number) => plural(count, "# diapositive", "# diapositives"),
    short: "diapo",
    title: "Diapositive",
  },
  sheet: {
    amount: (count: number) => plural(count, "# feuille", "# feuilles"),
    short: "feuille",
    title: "Feuille",
  },
};

const steps = (count: number) => plural(count, "# étape", "# étapes");
const excerpts = (count: number) => plural(count, "# extrait", "# extraits");
const olderMessages = (count: number) => plural(count, "# ancien message", "# anciens messages");
const theOlderMessages = (count: number) => plural(count, "l’ancien message", "les # anciens messages");
const otherChatsOrFiles = (count: number) =>
  plural(count, "# autre discussion ou fichier", "# autres discussions ou fichiers");

const brought = (count: number, chapters: number) =>
  joined([
    chapters > 0 && plural(chapters, "un chapitre", "des chapitres"),
    count > chapters && excerpts(count - chapters),
  ]);

export const chat: Catalog["chat"] = {
  header: {
    memory: "Mémoire",
    menu: "Autres actions pour cette discussion",
    freshStart: "Nouveau départ",
    continueInNew: "Continuer dans une nouvelle discussion",
    instructions: "Instructions de cette discussion…",
    manner: "Réflexion et écriture…",
    recall: "Retrouver les anciens messages",
    memoryLimit: "Limite de mémoire…",
    limitIs: (limit) => aboutPages(limit),
    on: "Activé",
    off: "Désactivé",
    export: "Exporter…",
    startedFresh: "Nouveau départ. Le modèle ne voit plus que vos épingles.",
  },
  models: {
    choose: "Choisir un modèle",
    connect: "Connecter un modèle",
    current: (label, place) => `${label} · ${place}`,
    onThisComputer: "sur cet ordinateur",
    search: "Rechercher un modèle",
    list: "Modèles",
    noMatch: "Aucun modèle ne correspond.",
    settings: "Paramètres du modèle",
    reads: (label, window) => `${label} lit jusqu’à ${aboutPages(window)} en une fois (${tokens(window)}).`,
    retiring: "Bientôt retiré",
    retires: (time) => `Son fournisseur le retirera le ${formatDate(time)}. Choisissez-en un autre d’ici là.`,
    source: {
      override: "Vous avez défini cette valeur.",
      server: "Le serveur a indiqué cette valeur.",
      chosen: "Cette valeur a été choisie selon la mémoire vive de cet ordinateur.",
      catalog: "Cette valeur vient d’une liste de modèles connus.",
      guess:
        "C’est une estimation prudente. Si vous connaissez la vraie valeur, indiquez-la dans les paramètres du modèle.",
      learned: "Cette valeur a été abaissée après que le serveur a refusé d’en lire plus.",
      chat_limit: "C’est la limite de mémoire de cette discussion.",
    },
  },
  options: {
    instructionsTitle: "Instructions de cette discussion",
    instructions: "Comment le modèle doit-il répondre ici ?",
    adds: "Ajouter aux instructions des Paramètres",
    addsHint: "Le modèle lit celles des Paramètres, puis celles-ci.",
    replacesHint: "Le modèle ne lit que celles-ci. Si elles sont vides, il lit celles des Paramètres.",
    saveAs: "Enregistrer aussi sous un nom",
    saveAsHint: "Facultatif. D’autres discussions pourront alors les utiliser.",
    replacedBy: (name) => `« ${name} » a remplacé les instructions de cette discussion`,
    limitTitle: "Limite de mémoire",
    limit: "Maximum de jetons envoyés avec un message",
    limitHint: (least) =>
      `Avec une mémoire plus petite, chaque message est moins cher et plus rapide, et la discussion est condensée plus tôt. Le minimum est de ${tokens(least)}, soit ${aboutPages(least)}. Laissez vide pour ne pas fixer de limite.`,
    dateTitle: "Aller à une date",
    date: "Date",
    go: "Aller",
  },
  manner: {
    title: "Réflexion et écriture",
    thinking: "Effort de réflexion",
    thinkingChoices: { least: "Léger", usual: "Habituel", most: "Approfondi" },
    thinkingHints: {
      least: "Plus rapide et moins cher. Suffisant pour les questions courantes.",
      usual: "Le modèle décide combien de temps réfléchir avant de répondre.",
      most: "Plus lent et plus cher. Pour les problèmes difficiles.",
    },
    noThinking: (model) => `${model} ne permet pas de régler l’effort de réflexion.`,
    writing: "Style d’écriture",
    writingChoices: { precise: "Précis", usual: "Habituel", inventive: "Inventif" },
    writingHints: {
      precise: "Il s’en tient aux mots les plus probables. Pour les faits, le code et la traduction.",
      usual: "La manière propre au modèle.",
      inventive: "Plus surprenant, et plus souvent faux. Pour les histoires et les idées.",
    },
    noWriting: (model) => `${model} ne permet pas de régler le style d’écriture.`,
  },
  reduced: {
    title: (model) => `Cette discussion dépasse ce que ${model} peut lire en une fois`,
    limitTitle: (limit) => `Cette discussion dépasse sa limite de mémoire (${aboutPages(limit)})`,
    body: (count) =>
      `${plural(count, "Le message le plus ancien a été mis", "Les # messages les plus anciens ont été mis")} de côté pour que vous puissiez continuer. Rien n’a été supprimé.`,
    summarize: (count) => `Les résumer (${steps(count)})`,
    summarizeUnestimated: "Les résumer",
    useModel: (label) => `Utiliser ${label}, où tout tient`,
    show: "Voir",
    dismiss: "Fermer",
  },
  expansion: {
    room: (model, count, everything) =>
      everything
        ? `${model} a assez de place pour relire ${theOlderMessages(count)} mot pour mot.`
        : `${model} a assez de place pour relire ${olderMessages(count)} mot pour mot, mais pas tous.`,
    wouldCost: (then, now) =>
      `Chaque message coûterait environ ${formatMoney(then)} au lieu de ${formatMoney(now)}.`,
    showEverything: "Tout lui montrer",
    showMore: "Lui en montrer plus",
    decline: "Non merci",
    done: (count, everything) =>
      `Le modèle lit de nouveau ${everything ? theOlderMessages(count) : olderMessages(count)} mot pour mot`,
    costs: (cost) => `Chaque message coûte maintenant environ ${formatMoney(cost)}.`,
    broughtBack: (count) => `Vous avez remis en mémoire ${olderMessages(count)}.`,
    undo: "Annuler la remise en mémoire",
    withdrawn: (count) =>
      `Il n’y a plus de place pour ${theOlderMessages(count)} que vous aviez remis en mémoire. Celle-ci est revenue à son état précédent, et rien n’a été supprimé.`,
  },
  files: {
    extent: {
      pages: ({ kind, count }) => kinds[kind].amount(count),
      rows: ({ count }) => plural(count, "# ligne", "# lignes"),
      about_pages: ({ count }) => (count === 0 ? "moins d’une page" : `environ ${kinds.page.amount(count)}`),
    },
    pixels: (width, height) => `${width} × ${height}`,
    place: (name, page) =>
      page ? `${name}, ${kinds[page.kind].short} ${page.name ? `« ${page.name} »` : page.number}` : name,
    lookedUp: "Retrouvé dans",
    someRows: (names) =>
      `Le modèle n’a vu qu’une partie des lignes de ${joined(names)}. Un total ou un décompte peut être faux.`,
    given: "Le texte que le modèle reçoit pour ce fichier.",
    page: (kind) => kinds[kind].title,
    of: (count) => `sur ${formatNumber(count)}`,
    previous: "Précédente",
    next: "Suivante",
    readEarlier: "Lu par une version antérieure",
    mayBeMisread:
      "Une version antérieure de Throughline a lu ce fichier et a pu en manquer des parties. Le relire le joint à votre prochain message, sans changer ce texte.",
    readAgain: "Le relire",
    reading: "Lecture…",
    imagesCrowdedOut: "Ce message est trop volumineux pour que le modèle y réponde en voyant ses images.",
    pictureUnread: "Cette image n’a pas pu être lue.",
    picturesUnread: (names) => `Le modèle n’a pas vu ${joined(names)}, dont la lecture a échoué.`,
  },
  facts: {
    title: "Faits",
    none: "Les instructions, préférences et décisions que vous exprimez sont gardées ici, dans vos propres mots.",
    needsModel:
      "Pour que vos instructions et décisions soient relevées automatiquement, activez la « Recherche par le sens » dans Paramètres, sous Mémoire.",
    unread: (count) => `Il reste ${messages(count)} à parcourir pour y relever des faits.`,
    withoutRoom: (count) =>
      plural(
        count,
        "L’un d’eux ne tient pas en mémoire : il est retrouvé quand vous en parlez.",
        "# ne tiennent pas en mémoire : ils sont retrouvés quand vous en parlez.",
      ),
    hasMore:
      "Cette discussion en compte plus que la liste n’en contient. Les autres sont retrouvés quand vous en parlez.",
    showAll: (count) => `Tout afficher (${formatNumber(count)})`,
    showFewer: "Afficher moins",
    add: "Ajouter un fait",
    newFact: "Nouveau fait",
    edit: "Modifier ce fait",
    remove: "Retirer ce fait",
    removed: "Retiré des faits. Votre message n’a pas changé.",
    goToMessage: "Aller à votre message",
    was: (value) => `auparavant ${value}`,
    history: "Ce que vous aviez dit",
    origin: { edited: "modifié par vous", added: "ajouté par vous", carried: "de la discussion précédente" },
    placement: { in_message: "vu dans votre message", recalled: "pas de place" },
  },
  fold: {
    setAsideTitle: "Résumer les messages mis de côté ?",
    setAside: "Le modèle lira chacun d’eux une fois et les ajoutera à son résumé.",
    summarize: "Résumer",
    inPartsTitle: "Ce message dépasse ce que le modèle peut lire en une fois",
    overLimitTitle: "Ce message dépasse la limite de mémoire de cette discussion",
    inParts: "Il sera conservé en entier et lu par parties, et la réponse s’appuiera sur leur résumé.",
    readInParts: "Le lire par parties",
    waitingTitle: "Un message précédent doit encore être lu par parties",
    waiting: "Il sera lu avant la réponse à celui-ci. Pour le passer, annulez et masquez-le au modèle.",
    steps: "Étapes",
    time: "Durée",
    cost: "Coût",
    minutes: (count) =>
      count < 1 ? "Moins d’une minute" : plural(count, "Environ # minute", "Environ # minutes"),
    about: (dollars) => `Environ ${formatMoney(dollars)}`,
    free: "Gratuit",
    unknown: "Non disponible",
  },
  problems: {
    unreadable: "Cette discussion n’a pas pu être lue",
    doesNotFit: (limited) =>
      `Cela ne tient pas dans ${limited ? "la limite de mémoire de cette discussion" : "la mémoire du modèle"}`,
    chatTooLong: (limited) =>
      `La discussion dépasse ${limited ? "sa limite de mémoire" : "ce que le modèle peut lire en une fois"}, et la condensation automatique est désactivée. Condensez-la, activez la condensation ou ${moreRoom(limited)}. Rien n’a été modifié.`,
    overheadTooLarge: (limited) =>
      `Les instructions et les épingles ne laissent pas de place aux messages. Raccourcissez les instructions, retirez une épingle ou ${moreRoom(limited)}. Rien n’a été modifié.`,
    figures: "Afficher les chiffres",
    instructions: "Instructions",
    tools: "Outils",
    pins: "Épingles",
    framing: "Mise en forme",
    history: "Messages",
    usable: "Le modèle accepte",
    limit: "La limite de mémoire permet",
    shortfall: "Dépassement",
    tokens,
    detail: "Ce qu’a dit le fournisseur",
    retry: "Réessayer",
    retryWith: (model) => `Réessayer avec ${model}`,
    useInstead: (model) => `Utiliser ${model}`,
    continueReply: "Continuer",
    unanswered: "Ce message n’a pas encore de réponse complète.",
    openSettings: "Ouvrir les Paramètres",
    openMemory: "Voir les épingles",
    summarizeWithOwn: "Utiliser le modèle de la discussion",
    setLimit: (limit) => `Limiter la mémoire à ${aboutPages(limit)} et réessayer`,
    compactsNext:
      "La mémoire est presque pleine. Les anciens messages seront résumés avant la prochaine réponse.",
    compactionOff:
      "La mémoire est presque pleine, et la condensation automatique est désactivée. Condenser résume les anciens messages pour faire de la place.",
    noModel: "Connectez un modèle pour poursuivre cette discussion.",
  },
  empty: {
    title: "De quoi voulez-vous parler ?",
    body: "Discutez aussi longtemps que vous voulez. Tout est conservé, et vous pouvez toujours voir ce dont le modèle se souvient.",
    noModelTitle: "Connectez un modèle pour commencer",
    noModelBody: "Utilisez-en un sur cet ordinateur, ou collez la clé d’un fournisseur.",
  },
  notices: {
    replied: (title) => `Réponse terminée dans ${title}.`,
    stopped: (title) => `La réponse a été arrêtée dans ${title}.`,
    failureNotKept: "Un message n’a pas pu être envoyé ou recevoir de réponse",
    failed: (title) => `La réponse a échoué dans ${title}.`,
    compacted: (count) => plural(count, "# message condensé.", "# messages condensés."),
    madeRoom: "Les anciens messages ont été résumés",
    modelStartedFresh: "Le modèle a pris un nouveau départ. Il ne voit plus les messages précédents.",
    continuedFromPart: "Cette réponse est si longue que le modèle n’en voit que le début et la fin.",
    silentCut: (window) =>
      `Le serveur n’a lu qu’une partie de la discussion, sans le dire. Il recevra désormais ${aboutPages(window)} au plus.`,
    compactionFailed: "La discussion n’a pas pu être condensée cette fois. Rien n’a été perdu.",
    compactionPaused: (turns) =>
      `La condensation n’aide pas : elle est suspendue pour ${plural(turns, "votre prochain message", "vos # prochains messages")}. Vous pouvez toujours condenser vous-même.`,
    picturesLeftOut: (count) =>
      `Le fournisseur n’accepte pas plus d’images à la fois : le modèle ne voit plus ${count === 1 ? "celle-ci" : "celles-ci"}`,
    picturesShrunk:
      "Le fournisseur a refusé des images aussi grandes : elles sont désormais envoyées réduites. Des détails peuvent se perdre.",
    cappedByBalance: (most) =>
      `Votre solde est bas : cette réponse est limitée à ${aboutWords(most)}. Une recharge lève cette limite.`,
    cappedByMinute: (most) =>
      `Votre compte a un plafond par minute : cette réponse est limitée à ${aboutWords(most)}.`,
    choiceRefused: (ofThinking) =>
      `Ce modèle ne permet pas de régler ${ofThinking ? "l’effort de réflexion" : "le style d’écriture"} : il répond comme d’habitude.`,
    prepareTitle: "Préparer les résumés en arrière-plan ?",
    prepare: "Vous auriez rarement à attendre. Vous paieriez parfois un résumé qui ne sert pas.",
    yes: "Les préparer",
    no: "Non merci",
    continuedTitle: (title) => `${title} (suite)`,
    continued: "La nouvelle discussion est prête",
    show: "Afficher",
  },
  timeline: {
    label: "Messages",
    keys: "Utilisez les flèches haut et bas pour passer d’un message à l’autre, et Tab pour atteindre ses boutons.",
    today: "Aujourd’hui",
    yesterday: "Hier",
    toEnd: "Aller à la fin",
    working: "En attente de la réponse",
    map: "Plan de la discussion. Les flèches passent d’un séparateur à l’autre.",
    mapPlace: (percent) => `À ${percent} de la discussion`,
    otherBranch: "Ceci est une autre version de la discussion. Votre prochain message en serait la suite.",
    backToBranch: "Revenir",
    stayOnBranch: "Rester ici",
    toDivider: (kind) => `Aller au séparateur : ${kind}`,
  },
  chapters: {
    title: "Chapitres",
    about:
      "Quand votre question porte sur toute la discussion, le modèle reçoit les chapitres de ce qu’il ne lit plus.",
    none: "Il n’y a pas encore de chapitre.",
    untitled: "Rien d’écrit par vous",
    released: "Avant un nouveau départ",
    edited: "Modifié par vous",
    withheld:
      "Le modèle ne voit pas cette note, car elle a été écrite à partir d’un message désormais masqué.",
    note: "Note sur ce chapitre",
    addNote: "Ajouter une note",
    editNote: "Modifier la note",
    takeBack: "Annuler mes modifications",
  },
  message: {
    from: { user: "Vous", assistant: "Réponse", tool: "Résultat d’outil" },
    state: {
      verbatim: "Mot pour mot",
      summarized: "Résumé",
      set_aside: "Mis de côté",
      released: "Avant un nouveau départ",
      excluded: "Masqué au modèle",
    },
    ending: {
      complete: "",
      stopped: "Arrêtée",
      cut_off: "Coupée à la limite de longueur",
      interrupted: "Interrompue",
    },
    pinned: "Épinglé · toujours en mémoire",
    pinnedUnseen: "Épinglé · le modèle ne reçoit que le nom de l’image",
    unpinnedByHiding: "Le message est masqué. Il n’est plus épinglé.",
    continuedFrom: (title) => (title ? `Suite de « ${title} ».` : "Suite d’une autre discussion."),
    copy: "Copier",
    copied: "Copié",
    notCopied: "Rien n’a été copié. Réessayez.",
    gone: "Une autre version de ce message a été ouverte entre-temps.",
    edit: "Modifier le message",
    editReply: "Modifier la réponse",
    edited: "Modifié par vous",
    regenerate: "Régénérer",
    regenerateWith: "Régénérer avec un autre modèle",
    pin: "Épingler en mémoire",
    unpin: "Désépingler",
    exclude: "Masquer au modèle",
    include: "Montrer de nouveau au modèle",
    heldBySummary:
      "Un résumé a déjà été écrit à partir de ce message. Modifiez le dernier résumé pour l’en retirer.",
    branch: (number, count) => `${formatNumber(number)} sur ${formatNumber(count)}`,
    previousBranch: "Version précédente",
    nextBranch: "Version suivante",
    thinking: "Réflexion…",
    lost: "Ce message a été perdu quand le fichier qui le contenait a été endommagé.",
    reasoning: "Raisonnement",
    usedTool: (name) => `A utilisé ${name}`,
    showMore: "Afficher plus",
    showLess: "Afficher moins",
    showRest: (count) => `Afficher plus (encore ${characters(count)})`,
    showEarlier: (count) => `Afficher ce qui précède (${characters(count)})`,
    foundIn: (name) => `Trouvé dans ${name}`,
    absent: "absent de l’export",
    viewImage: (name) => `Voir ${name}`,
    removeFile: (name) => `Retirer ${name}`,
    editing: "L’envoi crée une nouvelle version de la discussion à partir d’ici. Celle-ci est conservée.",
    editingAboveDivider:
      "Ce message est au-dessus d’un séparateur. La nouvelle version part d’ici, sans les messages suivants ni leurs résumés : il faudra peut-être la condenser à nouveau. Cette version est conservée.",
    editingReply:
      "L’enregistrement crée une nouvelle version de la discussion à partir d’ici. Celle-ci est conservée, et aucun modèle n’est sollicité.",
    editingReplyAboveDivider:
      "L’enregistrement crée une nouvelle version de la discussion à partir d’ici, sans les résumés ci-dessous. Celle-ci est conservée.",
    sendEdit: "Envoyer",
  },
  divider: {
    kind: {
      auto: "Condensé",
      manual: "Condensé",
      overflow: "Condensé faute de place",
      resume_slice: "Mis de côté",
      fresh_start: "Nouveau départ",
      imported: "Repris",
    },
    messages,
    tokens: (before, after) => `${formatNumber(before)} → ${tokens(after)}`,
    compacted:
      "Condensé signifie que le modèle lit désormais un résumé des messages ci-dessus. Rien n’a été supprimé.",
    remembers: "Ce que le modèle retient des messages ci-dessus",
    remembered: "Ce que le modèle retenait à ce moment",
    released:
      "Le modèle ne voit pas les messages ci-dessus et ne va pas les rechercher. Les épingles restent.",
    setAside:
      "Les messages ci-dessus ne tenaient pas en mémoire et ont été mis de côté. Rien n’a été supprimé.",
    cutBack: "Il évoque aussi certains messages ci-dessous, remis en mémoire mot pour mot.",
    noSummary: "L’autre application n’a pas fourni son résumé : les messages ci-dessus sont mis de côté.",
    read: (count, passes) =>
      `${plural(count, "# message a été lu", "Les # messages ont tous été lus")}, en ${steps(passes)}`,
    edited: "Modifié par vous",
    cutOff: "Le résumé a été coupé à sa limite de longueur",
    edit: "Modifier",
    redo: "Refaire",
    summary: "Résumé",
    focus: "Sur quoi le nouveau résumé doit-il insister ? (facultatif)",
    confirmRedo: "Le réécrire",
    readSetAside: "Messages mis de côté résumés",
    undone: (kind) => `Défait : ${kind}`,
    notSeen: "Ceci a été défait et ne change rien à ce que voit le modèle.",
    bringBack: "Le rétablir",
    inTheWay: "Pour le rétablir, défaites d’abord les séparateurs plus récents.",
    versions: (count) => `Autres versions (${formatNumber(count)})`,
    version: (edited, time) => `${edited ? "Modifié par vous" : "Texte d’origine"} · ${time}`,
    goBack: "Revenir à cette version",
    question: {
      undo: {
        edited: "Défaire votre résumé modifié ?",
        carried: "Défaire le résumé repris ?",
        body: "Le modèle ne le verra plus. Il reste dans la discussion, marqué comme défait, et vous pouvez le rétablir.",
      },
      redo: {
        edited: "Remplacer votre résumé modifié ?",
        carried: "Remplacer le résumé repris ?",
        body: "Le modèle en écrira un nouveau à partir des messages. Celui-ci est conservé sous Autres versions.",
      },
    },
  },
  markdown: {
    code: "Code",
    copyCode: "Copier le code",
    table: "Tableau",
    formula: "Formule",
    image: "Image",
    loadImage: (host) => `Charger depuis ${host}`,
    openImage: (host) => `Ouvrir ${host} dans le navigateur`,
  },
  print: {
    orExport: "Imprimer ou exporter",
    reply: "Imprimer cette réponse",
    preparing: "Préparation de l’impression…",
    tooLong: "C’est trop long pour être imprimé d’ici. Exportez en page web, puis imprimez celle-ci.",
    attached: (name) => `Pièce jointe : ${name}`,
    leftOut: "Le raisonnement du modèle et son usage des outils ne sont pas imprimés.",
  },
  composer: {
    label: "Message",
    firstMessage: "Premier message",
    placeholder: (model) => `Écrire à ${model}`,
    attach: "Joindre",
    reading: (name) => `Lecture de ${name}…`,
    pastedImage: "Image collée",
    fileTooLarge: (name) => `${name} est trop volumineux pour être collé. Utilisez plutôt Joindre.`,
    characters,
    unfold: "Tout afficher",
    removeFolded: "Retirer le texte long",
    compact: "Condenser",
    compactHint: "Résumer les anciens messages pour faire de la place. Rien n’est supprimé.",
    compactCommand:
      "Condense la discussion : les anciens messages sont résumés pour faire de la place. Ajoutez quelques mots pour dire sur quoi le résumé doit insister.",
    compactWhenFree: "La discussion pourra être condensée une fois la tâche en cours terminée.",
    send: "Envoyer",
    queue: "Mettre en file",
    stop: "Arrêter",
    queued: "En file d’attente",
    sending: "Envoi",
    held: {
      stop: "Retenu après l’arrêt",
      failure: "Retenu après un échec",
      restart: "Retenu depuis la fermeture",
      other_branch: "Écrit pour une autre version",
      question: "Attend votre réponse",
    },
    review: "Vérifier et envoyer",
    queuedList: "Messages en file d’attente",
    sendNow: "Envoyer maintenant",
    editQueued: "Reprendre pour modifier",
    removeQueued: "Retirer de la file",
    compacting: (step, count) => `Condensation, étape ${formatNumber(step)} sur ${formatNumber(count)}`,
    readingChat: "Le modèle lit la discussion",
    waiting: (reason, wait) =>
      `${reason === "rate_limit" ? "Le fournisseur a demandé une pause" : "Le fournisseur n’a pas répondu"}. Nouvel essai dans ${seconds(wait)}.`,
    nextCost: (dollars) => `Environ ${formatMoney(dollars)}`,
    nextCostHint: "Coût estimé du prochain message",
    pagesUnseen: ({ name, pages }) =>
      `Ce modèle ne lira pas ${plural(pages.length, "la page", "les pages")} ${pageRuns(pages)} de ${name} : il ne voit pas les scans, ou n’a plus de place.`,
    imagesUnseen: "Ce modèle ne voit pas les images. Il n’en recevra que les noms.",
    limitTitle: "Réduire le coût de cette discussion ?",
    limitOffer: (dollars, limit) =>
      `Chaque message coûte maintenant environ ${formatMoney(dollars)}, car le modèle relit toute la discussion à chaque fois. Avec une mémoire limitée à ${aboutPages(limit)}, il lit moins, et les anciens messages sont retrouvés quand vous en parlez.`,
    acceptLimit: "Limiter et envoyer",
    declineLimit: "Envoyer sans limite",
  },
  memory: {
    label: "Mémoire",
    full: (percent) => `Mémoire pleine à ${percent}`,
    compactsNext: "bientôt condensée",
    compactsAt: (percent) => `Condensation à ${percent}`,
    title: "Ce que voit le modèle",
    close: "Fermer la mémoire",
    holds: (usable, percent) => `Sa mémoire peut contenir ${aboutPages(usable)} et est pleine à ${percent}.`,
    compacting: "Condenser, c’est résumer les anciens messages pour faire de la place. Rien n’est supprimé.",
    figures: "Ce qui la remplit, en jetons",
    used: (used, usable) =>
      `${tokens(used)} sur ${formatNumber(usable)}. Un jeton est un mot court, ou un morceau d’un mot plus long.`,
    room: (count) =>
      count < 1
        ? "Elle sera bientôt condensée automatiquement."
        : `Encore environ ${messages(count)} avant la condensation automatique.`,
    overTrigger: "Elle sera condensée avant la prochaine réponse.",
    waits: (count) =>
      plural(
        count,
        "Votre dernier message ne tient pas encore et n’est pas compté ici. Réessayer lui fera de la place.",
        "Vos # derniers messages ne tiennent pas encore et ne sont pas comptés ici. Réessayer leur fera de la place.",
      ),
    waiting: "En attente de lecture",
    compactionOff: "La condensation automatique est désactivée.",
    compactionPaused: "La condensation n’aidait pas : elle est suspendue pour quelques messages.",
    unmeasured: "Connectez un modèle pour voir ce qu’il recevrait.",
    part: {
      instructions: "Instructions et épingles",
      tools: "Outils",
      facts: "Faits",
      summary: "Résumé",
      earlier: "Ce que vous avez écrit avant",
      recent: "Messages récents",
      draft: "Ce que vous écrivez",
    },
    recalled: "Retrouvé pour ce message",
    withRecall: (count) => `Avec ce qui est retrouvé, l’envoi compterait ${tokens(count)}.`,
    readSummary: "Lire le résumé",
    where: (count) => (count === 1 ? "Où est votre message" : `Où sont vos ${formatNumber(count)} messages`),
    state: {
      verbatim: "Mot pour mot",
      summarized: "Résumés",
      set_aside: "Mis de côté, pas encore résumés",
      released: "Avant un nouveau départ",
      excluded: "Masqués au modèle",
    },
    recallOn: "Les plus anciens sont retrouvés quand vous en parlez.",
    recallOff: "Dans cette discussion, les plus anciens ne sont pas recherchés.",
    pinned: "Épingles",
    noPins: "Épinglez un message ou une note : le modèle l’aura toujours sous les yeux.",
    note: "Ajouter une note à retenir",
    pinNote: "Épingler",
    editNote: "Modifier cette note",
    removePin: "Retirer cette épingle",
    pictureUnseen: "Ce modèle ne voit pas l’image et n’en reçoit que le nom.",
    pinElsewhere: "Vient d’une autre version de cette discussion.",
    cost: "Coût estimé",
    nextMessage: "Prochain message",
    unpriced: "Le prix de ce modèle est inconnu : son coût n’est pas compté.",
    thisChat: "Cette discussion",
    thisMonth: "Toutes les discussions ce mois-ci",
    showRequest: "Afficher la requête exacte",
    requestTitle: "La requête exacte",
    requestPart: {
      instructions: "Instructions",
      pins: "Épingles",
      tools: "Outils que le modèle peut utiliser",
      facts: "Faits",
      earlier: "Ce que vous avez écrit avant",
      summary: "Résumé",
      recalled: "Retrouvé pour ce message",
    },
    requestView: "Affichage de la requête",
    readable: "Lisible",
    json: "JSON",
    copyJson: "Copier le JSON",
    moreParts: (count) => `Afficher plus (encore ${plural(count, "# partie", "# parties")})`,
    requestNote: (count) =>
      `Ce qui serait envoyé maintenant, avec votre brouillon : environ ${tokens(count)}. Regarder n’envoie rien.`,
    requestBeforeCompaction: (count) =>
      `Les anciens messages seront résumés avant l’envoi du prochain : ceci va donc changer. Sans ce résumé, cela fait environ ${tokens(count)}. Regarder n’envoie rien.`,
  },
  recall: {
    shown: (count, chapters, elsewhere) =>
      `Le modèle a reçu ${brought(count, chapters)}${elsewhere > 0 ? `, en puisant dans ${otherChatsOrFiles(elsewhere)}` : " de ce qui précède"}`,
    gone: "Ceci n’existe plus : sa discussion ou son fichier a été supprimé, ou n’a pas été importé.",
    chapter: { note: "Note du chapitre", heading: "Titre du chapitre" },
    showMore: (left) => `Afficher plus (encore ${formatNumber(left)})`,
    showFewer: "Afficher moins",
    extent: {
      message: { whole: "message entier", part: "partie d’un message" },
      file: { whole: "fichier entier", part: "partie d’un fichier" },
      result: { whole: "résultat entier", part: "partie d’un résultat" },
    },
    someRows: "une partie des lignes",
    picturesUnseen: "nom des images seulement",
    backToReply: "Retour à la réponse",
    backToChat: "Retour à votre discussion",
    forDraft: "Retrouvé pour ce message",
    noDraft: "Pendant que vous écrivez, les anciens passages que le modèle recevrait s’affichent ici.",
    looking: "Recherche…",
    nothing: "Aucun ancien passage ne serait transmis.",
    wouldBeShown: (count, chapters) => `Le modèle recevrait ${brought(count, chapters)}.`,
    mayChange: "La discussion sera d’abord condensée : ceci peut changer.",
    leaveOut: "Écarter",
    leftOut: "Écarté de ce message",
    putBack: "Remettre",
    use: "Utiliser dans la prochaine réponse",
    doNotUse: "Ne pas utiliser dans la prochaine réponse",
    willUse: "Il sera utilisé dans la prochaine réponse.",
    willNotUse: "Il n’est plus choisi pour la prochaine réponse.",
    wishes: "Pour la prochaine réponse",
    using: (opening) => (opening ? `Avec « ${opening} »` : "Avec un ancien message"),
    usingCount: (count) => `Avec ${olderMessages(count)}`,
    leavingOut: (count) => plural(count, "# extrait écarté", "# extraits écartés"),
    putAllBack: "Remettre tout ce qui est écarté",
    onlyPictureNames: "Le modèle ne reçoit que le nom de ses images.",
    fate: {
      whole: "",
      part: "Seule une partie tient en mémoire pour l’instant.",
      no_room: "Il ne tient pas en mémoire pour l’instant.",
      left_out: "Vous l’avez écarté, en tout ou en partie.",
      excluded: "Il est masqué au modèle et ne peut donc pas être utilisé.",
      released: "Il date d’avant un nouveau départ et ne peut donc pas être utilisé.",
      other_branch: "Il n’est pas dans cette version de la discussion et ne peut donc pas être utilisé.",
    },
    notWhole: (count) =>
      `Le modèle ne voit pas en entier ${plural(count, "un message que vous avez choisi", "# messages que vous avez choisis")}`,
  },
  readAll: {
    offer: "Tout lire pour répondre",
    title: "Tout lire pour répondre ?",
    lead: (count, fileCount) =>
      `Le modèle va parcourir ${messages(count)}${fileCount > 0 ? ` et ${files(fileCount)}` : ""}, prendre des notes sur votre question, puis s’en servir pour répondre.`,
    notAllChats: "Il ne parcourt pas toutes vos discussions.",
    memoryStays: "La mémoire de la discussion ne change pas.",
    others: (chatCount, fileCount) =>
      `Cela comprend ${joined([chatCount > 0 && plural(chatCount, "# autre discussion", "# autres discussions"), fileCount > 0 && `${files(fileCount)} du projet`])}.`,
    confirm: "Tout lire",
    goesOn: (count) =>
      `Il reprend là où il s’était arrêté, avec ${plural(count, "# étape déjà faite", "# étapes déjà faites")}.`,
    newVersion: "Le résultat sera une nouvelle version de cette réponse. Celle-ci est conservée.",
    queued: "Lira tout",
    progress: (step, count) => `Lecture complète, étape ${formatNumber(step)} sur ${formatNumber(count)}`,
    unfinished: "La lecture complète pour ce message n’a pas encore abouti à une réponse entière.",
    goOn: "Poursuivre la lecture",
    read: (read, of) => `${plural(read, "# message lu", "# messages lus")} sur ${formatNumber(of)}`,
    sources: "Les notes du modèle viennent d’ici :",
    noSources: "Le modèle n’a pris aucune note qui renvoie à un message.",
    nothingNoted:
      "Soit rien ici ne concerne la question, soit le modèle l’a manqué. Cela arrive souvent aux petits modèles.",
    source: (number) => `Afficher la source ${number}`,
    gaps: {
      excluded: (count) => `Omis : ${plural(count, "# message masqué", "# messages masqués")} au modèle.`,
      released: (count) => `Omis : ${messages(count)} d’avant un nouveau départ.`,
      walled_off: (count) =>
        `Omis : ${plural(count, "# autre discussion privée ou gardée", "# autres discussions privées ou gardées")} sur cet ordinateur.`,
      files_unseen: (count) =>
        `Omis : ${plural(count, "# image ou fichier", "# images ou fichiers")} que le modèle ne peut pas voir.`,
      pages_unseen: (count) =>
        `Omis : ${plural(count, "# page scannée ou endommagée", "# pages scannées ou endommagées")} que le modèle ne peut pas voir.`,
      steps_cut_off: (count) =>
        `Les notes ${plural(count, "d’une étape", "de # étapes")} ont été coupées : il peut manquer quelque chose.`,
      notes_condensed: (count) =>
        `${plural(count, "# note a été abrégée ou abandonnée", "# notes ont été abrégées ou abandonnées")} faute de place dans le modèle : il peut manquer quelque chose.`,
    },
  },
  ties: {
    title: "Autres discussions",
    drawsOn({ parents, project_chats, project_files, other_chats }) {
      const sources = joined([
        parents > 0 &&
          plural(parents, "celle dont elle est la suite", "# discussions dont elle est la suite"),
        project_chats > 0 && `${chats(project_chats)} de son projet`,
        project_files > 0 && `${files(project_files)} de son projet`,
        other_chats > 0 && otherChatsOrFiles(other_chats),
      ]);
      return sources
        ? `Cette discussion puise dans ${sources}.`
        : "Cette discussion ne puise dans aucune autre.";
    },
    isTold: (aboutMe, project) =>
      `Elle reçoit toujours ${joined([aboutMe && "« À propos de moi »", project && "les éventuelles instructions et notes de son projet"])}.`,
    recallOff:
      "Rien n’est retrouvé automatiquement ici : elles ne servent que si le modèle fait une recherche ou lit tout.",
    keptPrivate: (count) =>
      `Elle n’a pas accès à ${plural(count, "# discussion ou fichier privé", "# discussions ou fichiers privés")}.`,
    keptHere: (count) =>
      plural(
        count,
        "# discussion n’a utilisé que des modèles de cet ordinateur et n’est pas transmise à ce modèle.",
        "# discussions n’ont utilisé que des modèles de cet ordinateur et ne sont pas transmises à ce modèle.",
      ),
    chooseKept: "Choisir celles qui peuvent sortir",
    allowHint: "Les extraits d’une discussion que vous autorisez peuvent être envoyés à tout fournisseur.",
    allow: "Autoriser",
    allowNamed: (title) => `Autoriser ${title} à quitter cet ordinateur`,
    allowed: (title) => `Tout fournisseur peut désormais puiser dans ${title}.`,
    moreKept: (count) =>
      `Et ${plural(count, "# autre", "# autres")}. Chacune a un interrupteur dans son panneau Mémoire.`,
    across: "Puiser dans toutes les discussions",
    acrossHint: GO_TO_PROVIDER,
    pastFreshStart: "Puiser ailleurs après le nouveau départ",
    pastFreshStartHint:
      "Sinon, la discussion ne puise dans aucune autre, ni dans les fichiers de son projet.",
    private: "Privée",
    privateHint: "Aucune autre discussion ne puise dans celle-ci.",
    privateContinuedHint: "Seule une discussion privée qui en est la suite puise dans celle-ci.",
    privateProject: "Son projet est privé : aucune discussion extérieure n’y puise.",
    mayLeave: "La laisser quitter cet ordinateur",
    mayLeaveHint:
      "Elle n’a utilisé que des modèles de cet ordinateur. Sans cette option, aucun modèle extérieur n’y puise.",
    continuedFrom: (inTrash) => `Suite de {chat}${inTrash ? ", dans la corbeille" : ""}.`,
    continuedIn: (inTrash) => `Se poursuit dans {chat}${inTrash ? ", dans la corbeille" : ""}.`,
    named: (title) => `« ${title} »`,
    inTrash: "dans la corbeille",
    parentGone: "Suite d’une discussion qui n’existe plus.",
    offer: {
      question: "Laisser chaque discussion puiser dans toutes les autres ?",
      explanation: `Vous pourriez alors évoquer un élément de n’importe laquelle, et il serait retrouvé. ${GO_TO_PROVIDER} Les discussions que vous marquez comme privées restent à l’écart.`,
      accept: "Activer",
      decline: "Non merci",
      accepted:
        "Chaque discussion peut désormais puiser dans les autres. Vous pouvez le désactiver dans Paramètres, sous Mémoire.",
      declined:
        "Vous pourrez toujours activer « Puiser dans toutes les discussions » dans Paramètres, sous Mémoire.",
    },
    setting: `${GO_TO_PROVIDER} Les discussions privées restent à l’écart, et chaque discussion a son propre interrupteur sous Mémoire.`,
    temporary: {
      start: "Discussion temporaire",
      note: "Cette discussion est temporaire. Elle ne puise ni dans les autres ni dans « À propos de moi », et ne leur apporte rien. Elle est effacée quand vous la fermez ou quittez l’application.",
      invitation:
        "Elle est effacée de cet ordinateur quand vous la fermez. Ce que vous envoyez parvient tout de même au modèle qui répond.",
      close: "Fermer et effacer",
      question: "Fermer cette discussion temporaire ?",
      warning: "Elle est effacée aussitôt, sans passer par la corbeille. Cette action est irréversible.",
      closed: "La discussion temporaire a été effacée",
    },
  },
  tools: {
    switches: {
      web: "Utiliser le Web",
      webIsOn: "Le Web est activé : le modèle peut y chercher et lire des pages.",
      webIsOnForEach:
        "Le Web est activé. Ce modèle ne sait pas chercher seul : chaque message que vous envoyez fait donc l’objet d’une recherche.",
      webIsOff: "Le Web est désactivé. Activez-le pour que le modèle puisse y chercher et lire des pages.",
      connectors: "Connecteurs",
      connectorsOn: (count) => `Connecteurs : ${plural(count, "# activé", "# activés")}`,
      inThisChat: "Connecteurs de cette discussion",
      noTools: (model) =>
        `${model} ne sait pas utiliser les connecteurs. Choisissez un autre modèle pour vous en servir.`,
      settings: "Paramètres des connecteurs…",
      projectWebHint:
        "Les discussions de ce projet peuvent chercher sur le Web et lire des pages. Chacune peut avoir son propre réglage.",
      projectConnector: (connector) => `Utiliser ${connector}`,
      projectConnectorHint:
        "Les discussions de ce projet peuvent utiliser ce connecteur. Chacune peut avoir son propre réglage.",
    },
    links: {
      read: (address) => `Lire ${address}`,
      addressOnly: "Tant qu’un lien n’est pas lu, le modèle n’en reçoit que l’adresse.",
      modelMayRead:
        "Tant qu’un lien n’est pas lu, le modèle n’en reçoit que l’adresse. Il peut ensuite lire la page lui-même.",
      readOnSending: "Le Web est activé : les liens sont lus à l’envoi du message.",
      fromWeb: (site) => `Depuis le Web : ${site}`,
    },
    question: {
      label: "Le modèle demande votre autorisation",
      announced: (title) =>
        `Le modèle demande votre autorisation dans ${title}. La question se trouve au-dessus de la zone de message.`,
      readPage: "Laisser le modèle lire cette page ?",
      useTool: (tool, connector) => `Laisser le modèle utiliser ${tool} (${connector}) ?`,
      doubt: {
        asks_first: "Cet outil ne s’exécute qu’avec votre autorisation.",
        may_have_run:
          "La même action a été interrompue plus tôt et a peut-être pris effet. L’autoriser risque de la faire deux fois.",
        composed_address:
          "Le modèle a écrit cette adresse lui-même. Les responsables du site la verront, avec tout ce qu’elle contient de cette discussion.",
        private_address:
          "Cette adresse est sur votre ordinateur ou votre réseau, pas sur le Web public. Le modèle verrait ce qui s’y trouve.",
      },
      scroll: "Faites défiler pour tout voir.",
      allow: "Autoriser une fois",
      alwaysAllow: "Toujours autoriser",
      alwaysAllowHint:
        "Cet outil s’exécutera alors sans demander, dans toutes les discussions. Vous pouvez changer cela dans Paramètres.",
      refuse: "Refuser",
    },
    given: {
      label: "Ce que reçoit l’outil",
      nothing: "L’outil ne reçoit aucun détail.",
      address: "Adresse",
      decoded: "En clair",
      query: "Mots recherchés",
      empty: "vide",
      yes: "oui",
      no: "non",
      invisible: "Un caractère normalement invisible",
    },
    doing: {
      startingConnector: (connector) => `Démarrage de ${connector}…`,
      searching: (query) => `Recherche de « ${query} » sur le Web…`,
      reading: (site) => `Lecture de ${site}…`,
      using: (tool, connector) => `Utilisation de ${tool} (${connector})…`,
    },
    step: {
      done: {
        search_web: (query) => `A cherché « ${query} » sur le Web`,
        read_page: (site) => `A lu ${site}`,
        use_connector: (tool, connector) => `A utilisé ${tool} (${connector})`,
        read_on: () => "A lu la suite d’un long résultat",
        find_tools: (query) => `A cherché « ${query} » parmi ses outils`,
        search_history: () => "A cherché dans les anciens messages",
        read_history: () => "A lu d’anciens messages",
        start_fresh: () => "A demandé un nouveau départ",
        other: (tool) => `A utilisé ${tool}`,
      },
      tried: {
        search_web: (query) => `A tenté de chercher « ${query} » sur le Web`,
        read_page: (site) => `A tenté de lire ${site}`,
        use_connector: (tool, connector) => `A tenté d’utiliser ${tool} (${connector})`,
        read_on: () => "A tenté de lire la suite d’un long résultat",
        find_tools: (query) => `A tenté de chercher « ${query} » parmi ses outils`,
        search_history: () => "A tenté de chercher dans les anciens messages",
        read_history: () => "A tenté de lire d’anciens messages",
        start_fresh: () => "A tenté de prendre un nouveau départ",
        other: (tool) => `A tenté d’utiliser ${tool}`,
      },
      end: {
        failed: "Échec",
        refused: "Refusé",
        not_allowed: "Non autorisé",
        not_run: "Non exécuté",
        interrupted: "Interrompu, mais a peut-être pris effet",
        unknown: "Aucun résultat",
      },
      why: {
        refused: "L’outil n’a pas été exécuté. Vous l’avez refusé, ou il est désactivé.",
        not_allowed:
          "L’outil n’a pas été exécuté. Il fallait votre autorisation, que la ligne de commande ne peut pas demander.",
        not_run: "L’outil n’a pas été exécuté, car la réponse a été arrêtée ou l’application fermée avant.",
        interrupted: "L’outil a démarré, mais n’a pas terminé.",
        unknown: "La discussion ne contient aucun résultat pour cette action.",
      },
      found: "Pages trouvées",
      result: "Résultat",
      inPart: "Le modèle n’en a vu que le début.",
      openWhole: "Ouvrir le résultat entier",
      whole: "Le résultat entier. Le modèle n’en a d’abord vu que le début.",
    },
    sources: {
      label: "Pages lues ou trouvées",
      showMore: (count) => `En afficher ${formatNumber(count)} de plus`,
      showFewer: "Afficher moins",
    },
    toFind: (count) =>
      `Les connecteurs ont ${plural(count, "# outil", "# outils")}, ce qui prendrait trop de mémoire. Le modèle cherche ceux dont il a besoin.`,
    connectorUnavailable: (connector) =>
      `${connector} n’a pas pu démarrer : le modèle répond sans ce connecteur`,
    roundsSpent: (rounds) =>
      `Le modèle a utilisé des outils ${formatNumber(rounds)} fois de suite et doit maintenant répondre avec ce qu’il a. Envoyez un autre message pour le laisser continuer.`,
  },
};
