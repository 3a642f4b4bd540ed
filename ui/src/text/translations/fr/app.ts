import type { Catalog } from "../../english";
import { formatBytes, formatNumber, joined, pageRuns, plural } from "../../format";
import { aboutPages, aboutWords, chats, files, messages, tokens } from "./counts";

const what = (count: number, title: string) => (count === 1 ? `« ${title} »` : chats(count));
const projects = (count: number) => plural(count, "# projet", "# projets");
const thePages = (pages: number[]) => `${plural(pages.length, "La page", "Les pages")} ${pageRuns(pages)}`;

export const app: Omit<Catalog, "chat" | "failures"> = {
  rightToLeft: false,
  aboutMe: {
    label: "À propos de moi",
    hint: "Envoyé avec chaque message au fournisseur qui répond, sauf dans une discussion temporaire. Faites court.",
    example: "Par exemple : J’habite à Nantes. Ma fille a six ans et elle est allergique aux arachides.",
    remember: "Retenir ceci",
    toRemember: "Texte à ajouter dans « À propos de moi »",
    rememberHint:
      "Ne gardez que ce qui vaut toujours. Toutes les discussions le sauront, sauf les temporaires.",
    add: "Ajouter",
    added: "Ajouté dans « À propos de moi »",
    show: "Afficher",
    suggestions: {
      title: "Suggestions pour « À propos de moi »",
      lead: "Ce sont vos propres mots. Une ligne que vous ajoutez est envoyée avec chaque message.",
      source: (title, date) => `Tiré de « ${title} »${date ? `, ${date}` : ""}`,
      dismiss: "Ignorer",
      dismissed: "Cela ne sera plus suggéré.",
      none: "Il n’y a rien à suggérer.",
      needsModel:
        "Des lignes pourront être relevées dans vos discussions une fois la « Recherche par le sens » activée dans Paramètres, sous Mémoire.",
      unread: (count) => `Il reste ${chats(count)} à parcourir pour en trouver.`,
      later: "Vous les trouverez dans Paramètres, sous À propos de moi.",
      offer: "Voir ce que vos discussions importées suggèrent pour « À propos de moi »",
    },
  },
  app: {
    opening: "Ouverture de vos discussions…",
    cannotStart: "Throughline n’a pas pu ouvrir vos discussions",
    cannotShow: "Un problème est survenu sur cet écran",
    nothingLost:
      "Vos discussions sont intactes. Si cela se reproduit, choisissez Signaler un problème dans Paramètres.",
    settingsProblem:
      "Les derniers paramètres valides restent en vigueur tant que le fichier n’est pas corrigé.",
    drop: {
      invitation: "Déposez pour joindre des fichiers ou importer des discussions",
      importOnly: "Déposez un export pour en importer les discussions",
      question: "Importer ou joindre ?",
      explanation: (names) =>
        `${names} : il peut s’agir d’un export de discussions, ou de quelque chose dont vous voulez parler ici.`,
      import: "Importer les discussions",
      attach: "Joindre à mon message",
    },
    shortcuts: {
      chats: "Discussions",
      thisChat: "Cette discussion",
      window: "Fenêtre",
      writing: "Rédaction",
      inTheList: "Dans la liste des discussions",
      send: "Envoyer",
      newLine: "Nouvelle ligne",
      move: "Se déplacer",
      fold: "Replier ou déplier un projet",
    },
    welcome: {
      title: "Bienvenue dans Throughline",
      promise:
        "Des discussions qui ne se bloquent jamais et n’oublient rien sans vous le dire. Choisissez qui vous répond.",
      importLead: "Vous venez de ChatGPT ou de Claude ?",
      import: "Importez vos discussions et relisez-les d’abord",
    },
  },
  common: {
    untitled: "Nouvelle discussion",
    cancel: "Annuler",
    close: "Fermer",
    save: "Enregistrer",
    done: "Terminé",
    back: "Retour",
    // Not "Annuler": one dialog has this beside `cancel`.
    undo: "Défaire",
    delete: "Supprimer",
    tryAgain: "Réessayer",
    loading: "Chargement…",
    notifications: "Notifications",
  },
  connect: {
    providerName: ({ label }) => label ?? "Intégré",
    ways: {
      local: {
        title: "Utiliser un modèle sur cet ordinateur",
        hint: "Gratuit et privé. Pas de compte, un seul téléchargement.",
      },
      key: {
        title: "Coller une clé d’API",
        hint: "OpenAI, Anthropic, Gemini et d’autres. Vous les payez à l’usage.",
      },
      server: {
        title: "Connecter un serveur",
        hint: "Ollama, LM Studio, llama-server ou vLLM, ici ou sur votre réseau.",
      },
    },
    found: {
      heading: "Déjà lancé sur cet ordinateur",
      looking: "Recherche d’Ollama, de LM Studio et de llama-server…",
      none: "Ni Ollama, ni LM Studio, ni llama-server ne sont lancés ici.",
      lookAgain: "Chercher à nouveau",
      unnamed: "Un serveur de modèles",
      models: (count) => plural(count, "# modèle", "# modèles"),
      noModels: "Il n’a pas encore de modèle de discussion. Ajoutez-en un, puis cherchez à nouveau.",
      model: (server) => `Modèle sur ${server}`,
      use: (server) => `Utiliser ${server}`,
    },
    form: {
      service: "Service",
      address: "Adresse",
      otherAddress: "Utiliser une autre adresse ou un autre modèle",
      model: "Modèle, si le serveur n’en indique aucun ou si vous en voulez un précis",
      modelHint: "Son nom exact, tel que le service l’écrit.",
      trial: (hosted) =>
        `La connexion demande un mot à un modèle, pour vérifier qu’il répond. ${hosted ? "Cela" : "Si le serveur est payant, cela"} coûte en général moins d’un centime.`,
      passedOver: (refused, answered) => `${refused} n’a pas répondu, mais ${answered} a répondu`,
      key: "Clé d’API",
      optionalKey: "Clé d’API, si le serveur en demande une",
      keyHint: "Conservée dans le trousseau de cet ordinateur, et envoyée à ce seul service.",
      keepKeyHint: "Laissez vide pour garder la clé actuelle.",
      subscription:
        "Un abonnement ChatGPT Plus ou Claude Pro n’est pas une clé d’API. Les clés s’obtiennent sur le site pour développeurs du service et sont facturées à part, à l’usage.",
      getKey: (service) => `Obtenir une clé chez ${service}`,
      protocol: "Protocole",
      protocols: {
        "openai-chat": "OpenAI Chat Completions",
        "openai-responses": "OpenAI Responses",
        anthropic: "Anthropic Messages",
        gemini: "Gemini",
        ollama: "Ollama",
      },
      otherServer: "Autre serveur",
      connect: "Connecter",
      testing: "Test en cours…",
      noKeychain:
        "Cet ordinateur n’a pas de trousseau que Throughline puisse utiliser, et les clés ne sont jamais écrites en clair dans un fichier.",
      untilClose: "Garder la clé jusqu’à la fermeture de l’application",
      connected: (count) => `Connecté. ${plural(count, "# modèle est prêt", "# modèles sont prêts")}.`,
      connectedWithoutModels: "Connecté, mais le serveur n’a pas encore de modèle de discussion.",
    },
    local: {
      list: "Modèles pour cet ordinateur",
      privacy:
        "Le modèle est téléchargé depuis Hugging Face. Il fonctionne ensuite hors ligne, et ce que vous lui écrivez reste sur cet ordinateur, sauf si vous activez le Web ou un connecteur.",
      recommended: "Recommandé",
      tiny: "Minuscule, pour essayer",
      inUse: "Utilisé",
      needs: (memory) => `demande ${memory} de mémoire vive`,
      tooLarge: (memory) => `demande ${memory} de mémoire vive, plus que cet ordinateur ne peut en fournir`,
      download: "Télécharger",
      resume: "Reprendre",
      use: "Utiliser",
      named: {
        download: (model) => `Télécharger ${model}`,
        resume: (model) => `Reprendre ${model}`,
        use: (model) => `Utiliser ${model}`,
        cancel: (model) => `Annuler ${model}`,
        delete: (model) => `Supprimer ${model}`,
      },
      starting: "Démarrage…",
      stages: { downloading: "Téléchargement", verifying: "Vérification", converting: "Préparation" },
      progress: (stage, done, total) => `${stage} : ${done} sur ${total}`,
      paused: (done, total) => `En pause à ${done} sur ${total}`,
      ready: (model) => `${model} est prêt`,
      deleteQuestion: (model) => `Supprimer ${model} ?`,
      deleteWarning:
        "Vos discussions sont conservées. Un modèle téléchargé est retiré du disque ; un fichier que vous avez choisi vous-même reste où il est.",
      pickFile: "Utiliser un fichier GGUF",
      fileKind: "Modèle GGUF",
    },
  },
  connectors: {
    about:
      "Un connecteur donne des outils aux modèles, par exemple pour lire vos fichiers ou consulter votre agenda. Votre accord est demandé avant de lancer un outil, sauf si vous l’autorisez.",
    list: "Vos connecteurs",
    open: "Ouvrir",
    openNamed: (name) => `Ouvrir ${name}`,
    states: {
      stopped: "Démarre au besoin",
      starting: "Démarrage…",
      running: "En marche",
      signingIn: "Identification…",
      needsSignIn: "Identification requise",
      failed: "A un problème",
    },
    toolCount: (count) => plural(count, "# outil", "# outils"),
    add: "Ajouter un connecteur",
    paste: "Son adresse ou son JSON",
    pasteHint:
      "Collez ce que ses auteurs publient pour MCP : une adresse web, ou le JSON qu’ils donnent pour d’autres applications.",
    next: "Continuer",
    reviewOneOf: (position, count) =>
      `Ajouter le connecteur ${formatNumber(position)} sur ${formatNumber(count)}`,
    name: "Nom",
    fillIn: (blank) => `Votre valeur pour ${blank}`,
    fillInOptional: (blank) => `Votre valeur pour ${blank}, s’il en faut une`,
    willRun: "Ceci sera exécuté sur votre ordinateur",
    runWarning:
      "Un programme peut lire et modifier vos fichiers, et utiliser Internet. Ne l’ajoutez que si vous faites confiance à ses auteurs.",
    willContact: "Throughline contactera cette adresse",
    contactWarning: "Ses propriétaires voient tout ce qu’un modèle transmet à ses outils.",
    valuesKept:
      "Les valeurs de ses variables et de ses en-têtes sont conservées dans le trousseau de cet ordinateur.",
    unused: (keys) => `Throughline ne connaît pas ces paramètres et les ignore : ${keys}.`,
    ownClient: "Le service m’a donné un ID client",
    clientId: "ID client",
    clientSecret: "Secret client, s’il y en a un",
    addAndRun: "Ajouter et lancer",
    addAndConnect: "Ajouter et connecter",
    skip: "Passer celui-ci",
    untilClose: "Les garder jusqu’à la fermeture de l’application",
    noKeychain:
      "Cet ordinateur n’a pas de trousseau que Throughline puisse utiliser, et les secrets ne sont jamais écrits en clair dans un fichier.",
    command: "Commande",
    address: "Adresse",
    start: "Démarrer",
    connect: "Connecter",
    stop: "Arrêter",
    signIn: "S’identifier",
    signOut: "Se déconnecter",
    signInInBrowser: "Terminez l’identification dans votre navigateur.",
    openSignInAgain: "Rouvrir la page",
    backFromBrowser: "Vous pouvez fermer cette page et revenir à Throughline.",
    signedInUntilClose:
      "Cet ordinateur n’a pas de trousseau que Throughline puisse utiliser : votre identification ne dure que jusqu’à la fermeture de l’application.",
    secrets: "Changer un secret",
    secret: (name) => `Nouvelle valeur pour ${name}`,
    everywhere: "Activé dans toutes les discussions",
    everywhereHint: "Chaque discussion et chaque projet peut avoir son propre réglage.",
    tools: "Outils",
    notListed: "Ses outils s’afficheront ici une fois qu’il aura démarré.",
    noTools: "Il n’a aucun outil.",
    permissionOf: (tool) => `Autorisation pour ${tool}`,
    permissions: { ask: "Demander", allow: "Autoriser", deny: "Interdire" },
    unfit: (tool) => `L’outil « ${tool} » n’est pas proposé aux modèles.`,
    remove: "Retirer",
    removeQuestion: (name) => `Retirer ${name} ?`,
    removeWarning:
      "Ses secrets et votre identification sont oubliés. Vos discussions gardent ce que ses outils ont répondu.",
  },
  exportLabels: {
    untitled: "Discussion sans titre",
    all_chats: "Toutes les discussions",
    no_chats: "Aucune discussion",
    unreadable: "Cette discussion n’a pas pu être lue et ne figure pas ici.",
    instructions: "Instructions",
    pinned_note: "Note épinglée",
    you: "Vous",
    assistant: "Assistant",
    tool_result: "Résultat d’outil",
    reasoning: "Raisonnement",
    tool_call: "A demandé à utiliser {name}",
    sources: "Sources",
    attached: "Pièce jointe : {name}",
    attached_image: "Pièce jointe : {name} (image, {width} × {height})",
    attached_by_name: "Pièce jointe : {name} (seul le nom est connu)",
    summarized: "Les messages ci-dessus ont été résumés",
    summarized_elsewhere: "Les messages ci-dessus ont été résumés dans une autre application",
    set_aside: "Les messages ci-dessus ont été mis de côté, faute de place dans le modèle",
    fresh_start: "Nouveau départ",
    stopped: "arrêté",
    cut_off: "coupé à la limite de longueur",
    interrupted: "interrompu",
    edited: "modifié par vous",
    pinned: "épinglé",
    hidden: "masqué au modèle",
    read_all: "Messages lus : {read} sur {of}",
    read_with_gaps: "Messages lus : {read} sur {of}, mais des fichiers ou des notes ont été omis",
  },
  keys: {
    mac: { CmdOrCtrl: "⌘", Shift: "⇧", Alt: "⌥" },
    other: { CmdOrCtrl: "Ctrl" },
    names: { enter: "Entrée", shift: "Maj", remove: "Suppr" },
  },
  leftOut: {
    scanned_pages: ({ pages }) =>
      `${thePages(pages)} ${plural(pages.length, "est scannée", "sont scannées")}. Seul un modèle qui voit les images peut lire des scans, 20 pages au plus.`,
    unreadable_pages: ({ pages }) =>
      `${thePages(pages)} ${plural(pages.length, "n’a pas été lue", "n’ont pas été lues")} : contenu endommagé ou format illisible.`,
    pictures: ({ count }) => plural(count, "# image n’a pas été lue.", "# images n’ont pas été lues."),
    objects: ({ count }) =>
      plural(
        count,
        "# graphique ou objet incorporé n’a pas été lu.",
        "# graphiques ou objets incorporés n’ont pas été lus.",
      ),
    hidden_rows: ({ count }) =>
      plural(count, "# ligne masquée n’a pas été lue.", "# lignes masquées n’ont pas été lues."),
    hidden_columns: ({ count }) =>
      plural(count, "# colonne masquée n’a pas été lue.", "# colonnes masquées n’ont pas été lues."),
    hidden_sheets: ({ names }) =>
      `${plural(names.length, "# feuille masquée n’a pas été lue", "# feuilles masquées n’ont pas été lues")} : ${joined(names)}.`,
    hidden_text: () => "Le texte marqué comme masqué n’a pas été lu.",
    scripts: () => "Les scripts de la page n’ont pas été lus.",
    around_main_text: () =>
      "Seul le texte principal de la page a été lu, sans ses menus ni ce qui l’entoure.",
    whole_file: () => "Le fichier n’a pas pu être lu : seul son nom est conservé.",
    detail: () =>
      "L’image est si longue qu’elle est réduite, et les petits caractères peuvent devenir illisibles.",
  },
  library: {
    work: {
      erasing: "Effacement des discussions supprimées…",
      restoring: "Restauration de la sauvegarde…",
      repairing: "Réparation de vos discussions…",
    },
    repair: {
      nothingLost: "Throughline a réparé des fichiers endommagés. Rien n’a été perdu.",
      title: "Certaines de vos discussions étaient endommagées",
      explanation: "Throughline a réparé les dégâts et conservé tout ce qui pouvait être lu.",
      perhapsMissing: "Il manque peut-être encore quelque chose",
      stillMissing: "Il manque encore quelque chose",
      explanationAfterFetch: "Ce que contenaient les sauvegardes a été remis en place.",
      affected: (count) =>
        plural(count, "# discussion figure ci-dessous.", "# discussions figurent ci-dessous."),
      list: "Ce qui a été perdu",
      untitled: "Une discussion sans titre",
      losses: {
        chat: () => "Toute la discussion a été perdue.",
        part({ messages: lost, options }) {
          const gaps = plural(
            lost,
            "# message a été perdu. Une note en marque l’emplacement.",
            "# messages ont été perdus. Une note marque chaque emplacement.",
          );
          const settings = "Son titre, son modèle et ses options ont été perdus.";
          if (lost > 0) return options ? `${gaps} ${settings}` : gaps;
          return options
            ? settings
            : "Aucun message n’a été perdu, mais il manque un fichier, un résumé, une marque ou un brouillon.";
        },
        reply: ({ path }) =>
          `Une réponse inachevée n’a pas pu être remise en place. Son texte se trouve dans le fichier ${path}`,
      },
      inBackup: (when) => `La sauvegarde du ${when} contient cette discussion.`,
      backupGone: "La sauvegarde qui contenait cette discussion n’existe plus.",
      noBackup: "Aucune sauvegarde ne permet de le récupérer.",
      othersUnknown:
        "La liste de vos discussions était endommagée : d’autres ont pu être perdues sans pouvoir être nommées ici. Si vous avez un export, vous pouvez le réimporter.",
      damagedFile: "Le fichier endommagé est conservé ici :",
      fetch: "Récupérer depuis les sauvegardes",
      fetching: "Récupération…",
      fetchHint:
        "Seul ce qui a été perdu est récupéré. Rien de ce que vous avez écrit depuis n’est remplacé.",
      fetched: "Ce qui était perdu a été récupéré dans vos sauvegardes",
      later: "Me le rappeler",
      dismiss: "Ne plus afficher",
    },
    backups: {
      title: "Sauvegardes",
      hint: "Une sauvegarde est faite chaque jour et remplace les quotidiennes les plus anciennes. Les autres restent jusqu’à ce que vous les supprimiez.",
      none: "Il n’y a pas encore de sauvegarde.",
      reasons: {
        daily: "Quotidienne",
        asked: "Faite par vous",
        before_restore: "Avant une restauration",
        before_update: "Avant une mise à jour",
      },
      detail: (reason, size) => `${reason} · ${size}`,
      backUp: "Sauvegarder",
      backingUp: "Sauvegarde…",
      backedUp: "Vos discussions ont été sauvegardées",
      dailyFailed: "La sauvegarde quotidienne n’a pas pu être faite",
      show: "Afficher",
      failed: {
        backUp: "La sauvegarde n’a pas pu être faite",
        restore: "La sauvegarde n’a pas été restaurée",
        delete: "La sauvegarde n’a pas été supprimée",
      },
      restore: "Restaurer",
      restoreNamed: (when) => `Restaurer la sauvegarde du ${when}`,
      deleteNamed: (when) => `Supprimer la sauvegarde du ${when}`,
      restoreQuestion: "Restaurer cette sauvegarde ?",
      restoreWarning: (when) =>
        `Vos discussions reviennent à leur état du ${when}. Leur état actuel est d’abord sauvegardé : vous pourrez changer d’avis.`,
      restored: "La sauvegarde a été restaurée",
      deleteQuestion: "Supprimer cette sauvegarde ?",
      deleteWarning: (when) =>
        `La sauvegarde du ${when} sera supprimée définitivement. Vos discussions actuelles ne sont pas touchées.`,
    },
  },
  meaning: {
    title: "Recherche par le sens",
    offer: (bytes) =>
      `Les anciens messages peuvent être retrouvés même si vous employez d’autres mots. Il faut pour cela un téléchargement de ${formatBytes(bytes)}, qui fonctionne sur cet ordinateur et n’envoie rien nulle part.`,
    download: "Télécharger",
    resume: "Reprendre",
    decline: "Non merci",
    declined: "Vous pourrez toujours l’obtenir dans Paramètres, sous Mémoire.",
    ready: "La recherche par le sens est activée. Vos discussions sont lues en arrière-plan.",
    reading: (percent) => `Lecture de vos discussions en arrière-plan : ${percent}.`,
    stopped: (percent) => `La lecture s’est arrêtée à ${percent}.`,
    on: "Activée. Elle fonctionne sur cet ordinateur et a lu toutes vos discussions.",
    remove: "Retirer",
    removeQuestion: "Arrêter la recherche par le sens ?",
    removeWarning:
      "Le téléchargement est supprimé, et les anciens messages ne sont plus retrouvés que par leurs mots.",
    panel: {
      words: "Ils ne sont retrouvés que par leurs mots.",
      setUp: "Chercher aussi par le sens…",
      catchingUp: (percent) =>
        `Ils sont retrouvés par leurs mots en attendant que la recherche par le sens soit à jour : ${percent}.`,
      stopped: (percent) =>
        `Ils sont retrouvés par leurs mots, et par le sens dans ${percent} de la discussion.`,
      questionFailed: "Pour la dernière question, seuls les mots ont été cherchés.",
      both: "Ils sont retrouvés par leurs mots et par leur sens.",
    },
    search: {
      mark: "De sens proche",
      failed: (why) => `Seuls les mots ont été cherchés. ${why}`,
      partial: (percent) => `La recherche par le sens couvre pour l’instant ${percent} du texte.`,
    },
  },
  native: {
    menus: {
      app: "Throughline",
      file: "Fichier",
      edit: "Édition",
      chat: "Discussion",
      view: "Affichage",
      window: "Fenêtre",
      help: "Aide",
    },
    commands: {
      "new-chat": "Nouvelle discussion",
      search: "Rechercher partout",
      "find-in-chat": "Rechercher dans cette discussion",
      "next-chat": "Discussion suivante",
      "previous-chat": "Discussion précédente",
      import: "Importer des discussions",
      export: "Exporter des discussions",
      print: "Imprimer cette discussion",
      "focus-composer": "Écrire un message",
      attach: "Joindre des fichiers",
      stop: "Arrêter",
      compact: "Condenser",
      "toggle-memory": "Afficher ou masquer la mémoire",
      "jump-to-start": "Aller au début",
      "jump-to-end": "Aller à la fin",
      "jump-to-date": "Aller à une date",
      "toggle-sidebar": "Afficher ou masquer la liste",
      "zoom-in": "Agrandir le texte",
      "zoom-out": "Réduire le texte",
      "zoom-reset": "Taille de texte normale",
      settings: "Paramètres",
      shortcuts: "Raccourcis clavier",
      "report-problem": "Signaler un problème",
    },
    standard: {
      quit: "Quitter",
      undo: "Annuler",
      redo: "Rétablir",
      cut: "Couper",
      copy: "Copier",
      paste: "Coller",
      "select-all": "Tout sélectionner",
      minimize: "Réduire",
      close: "Fermer la fenêtre",
      hide: "Masquer Throughline",
      about: "À propos de Throughline",
    },
  },
  projects: {
    create: "Nouveau projet",
    createAction: "Créer",
    name: "Nom du projet",
    purpose:
      "Les discussions d’un projet partagent ses instructions, ses notes et ses fichiers, et puisent les unes dans les autres.",
    chatsOf: (name) => `Discussions du projet ${name}`,
    open: (name) => `Ouvrir le projet ${name}`,
    menu: "Autres actions pour ce projet",
    search: "Rechercher dans ce projet",
    newChat: "Nouvelle discussion dans ce projet",
    chats: "Discussions",
    noChats:
      "Aucune pour l’instant. Commencez-en une, ou faites glisser des discussions sur le projet dans la liste.",
    showAll: (count) => `Tout afficher (${formatNumber(count)})`,
    instructions: "Instructions",
    instructionsHint: "Chaque discussion du projet les reçoit, après ses autres instructions.",
    instructionsExample: "Par exemple : Donne les mesures en centimètres.",
    notes: "Notes",
    notesHint:
      "Ce que chaque discussion du projet doit toujours savoir. Faites court, et ajoutez le reste sous forme de fichiers.",
    notesExample: "Par exemple : Le budget est de 12 000 euros.",
    files: "Fichiers",
    filesHint:
      "Ils peuvent dépasser de loin ce qu’un modèle peut lire. Les passages utiles à un message sont retrouvés et envoyés avec lui.",
    addFiles: "Ajouter des fichiers",
    reading: (name) => `Lecture de ${name}…`,
    added: (name) => `${name} a été ajouté.`,
    noText: "Il ne contient aucun texte à retrouver. Joignez-le à un message pour que le modèle le voie.",
    drop: "Déposez pour ajouter des fichiers au projet ou importer des discussions",
    addDropped: "Ajouter au projet",
    private: "Projet privé",
    privateHint: "Aucune discussion extérieure ne puise jamais dans ses discussions ni dans ses fichiers.",
    inTrash: "Ce projet est dans la corbeille, avec ses discussions et ses fichiers.",
    restoreToSee: "Restaurez-le pour voir ses instructions, ses notes et ses fichiers.",
    move: {
      action: "Déplacer vers un projet…",
      short: "Déplacer",
      title: (count, title) => `Déplacer ${what(count, title)}`,
      what,
      where: "Projet",
      none: "Aucun projet",
      new: "Un nouveau projet",
      to: (project) => `Déplacer vers « ${project} »`,
      out: "Sortir du projet",
      done: (count, title, project) => `Vous avez déplacé ${what(count, title)} vers « ${project} »`,
      doneOut: (count, title) => `Vous avez sorti ${what(count, title)} du projet`,
      noLongerPrivate:
        "Les autres discussions peuvent désormais puiser dans ce qui a quitté un projet privé.",
    },
  },
  search: {
    title: "Rechercher",
    scope: "Où chercher",
    all: "Partout",
    thisProject: "Ce projet",
    thisChat: "Cette discussion",
    results: "Résultats",
    recent: "Discussions récentes",
    invitation: "Cherchez dans tout ce qui a été dit, y compris les messages résumés.",
    nothing: (query) => `Aucun résultat pour « ${query} ».`,
    found: (count) => plural(count, "# résultat", "# résultats"),
    foundSoFar: (count) =>
      `Au moins ${plural(count, "# résultat", "# résultats")}. Faites défiler pour en voir plus.`,
    otherBranch: "Dans une autre version de la discussion",
    speaker: { user: "Vous", assistant: "Réponse", tool: "Outil" },
  },
  sessions: {
    list: "Discussions",
    groups: {
      temporary: "Temporaires",
      pinned: "Épinglées",
      projects: "Projets",
      today: "Aujourd’hui",
      yesterday: "Hier",
      week: "Cette semaine",
    },
    messages: (count) => (count ? messages(count) : "Aucun message"),
    files,
    from: (source) => `depuis ${source}`,
    imported: "importée",
    private: "privé",
    project: "Projet",
    projectFile: "Fichier d’un projet",
    failed: "Échec de la réponse",
    activity: {
      replying: "Réponse en cours…",
      reading: "Lecture…",
      waiting: "Nouvel essai en attente…",
      reading_all: "Lecture complète…",
      starting_connector: "Démarrage d’un connecteur…",
      using_tool: "Utilisation d’un outil…",
      asking: "Attend votre réponse",
      compacting: (step, steps) => `Condensation, étape ${formatNumber(step)} sur ${formatNumber(steps)}…`,
    },
    options: (title) => `Options pour ${title}`,
    pin: "Épingler",
    unpin: "Désépingler",
    rename: "Renommer",
    name: "Nom de la discussion",
    export: "Exporter",
    archive: "Archiver",
    unarchive: "Désarchiver",
    restore: "Restaurer",
    moved: {
      active: (title) => `« ${title} » est de retour dans vos discussions`,
      archived: (title) => `« ${title} » est dans les archives`,
      trash: (title) => `« ${title} » est dans la corbeille`,
    },
    withMembers: "Ses discussions et ses fichiers l’ont suivi.",
    fileIsBack: (name) => `« ${name} » est de retour dans son projet`,
    movedMany: {
      active: (count) => `${plural(count, "# discussion est", "# discussions sont")} de retour dans la liste`,
      archived: (count) => plural(count, "# discussion archivée", "# discussions archivées"),
      trash: (count) => `${plural(count, "# discussion mise", "# discussions mises")} à la corbeille`,
    },
    chats,
    selection: "Discussions sélectionnées",
    selected: (count) => plural(count, "# sélectionnée", "# sélectionnées"),
    clearSelection: "Tout désélectionner",
    select: {
      one: "Sélectionner ou désélectionner",
      range: "En sélectionner plusieurs",
      all: "Tout sélectionner",
    },
    shelves: { active: "Discussions", archived: "Archives", trash: "Corbeille" },
    backToChats: "Retour aux discussions",
    empty: {
      active: "Vos discussions apparaîtront ici.",
      archived:
        "Rien n’est archivé. Les discussions archivées n’encombrent plus la liste, et la recherche les trouve toujours.",
      trash: "La corbeille est vide.",
    },
    inTrash: "Cette discussion est dans la corbeille.",
    emptyTrash: {
      action: "Vider la corbeille",
      question: "Vider la corbeille ?",
      warning: (chatCount, projectCount, fileCount) =>
        `Vous allez supprimer définitivement ${joined([chatCount > 0 && chats(chatCount), projectCount > 0 && projects(projectCount), fileCount > 0 && `${files(fileCount)} de projet`])}. Cette action est irréversible.`,
      carryOn: "Discuter en attendant",
      done: (count) =>
        count
          ? `${plural(count, "# discussion a été supprimée", "# discussions ont été supprimées")} définitivement.`
          : "La corbeille a été vidée.",
      tracesRemain:
        "Des traces du texte peuvent subsister sur le disque. Throughline les efface dès que possible.",
      inBackups: (count) =>
        `Ce que vous avez supprimé figure encore dans ${plural(count, "# sauvegarde", "# sauvegardes")}.`,
      review: "Voir",
      backupsQuestion: "Supprimer aussi les sauvegardes ?",
      backupsWarning:
        "Supprimer une sauvegarde efface aussi sa copie de vos autres discussions ; les discussions elles-mêmes restent.",
      backupsDeleted: (count) => plural(count, "# sauvegarde supprimée", "# sauvegardes supprimées"),
      deleteBackups: "Les supprimer",
      keepBackups: "Les garder",
    },
  },
  settings: {
    sections: {
      models: "Modèles",
      providers: "Fournisseurs",
      local: "Sur cet ordinateur",
      connectors: "Connecteurs",
      instructions: "Instructions",
      aboutMe: "À propos de moi",
      memory: "Mémoire",
      web: "Web",
      appearance: "Apparence",
      data: "Vos données",
    },
    automatic: "Automatique",
    on: "Activé",
    off: "Désactivé",
    wholeNumberBetween: (lowest, highest) =>
      `Saisissez un nombre entier de ${formatNumber(lowest)} à ${formatNumber(highest)}.`,
    notSaved: (label) => `Le paramètre « ${label} » n’a pas été modifié`,
    models: {
      choose: "Choisir un modèle",
      forNewChats: "Modèle des nouvelles discussions",
      forNewChatsHint: "Une discussion qui a déjà reçu une réponse garde son modèle.",
      details: "Limites et capacités du modèle",
      window: "Ce qu’il lit en une fois, en jetons",
      windowIs: (length, source) =>
        `Actuellement ${formatNumber(length)}, soit ${aboutPages(length)}. ${source}`,
      sources: {
        override: "Valeur définie par vous. Videz le champ pour revenir en arrière.",
        server: "Valeur indiquée par le serveur.",
        chosen: "Valeur choisie selon ce modèle et la mémoire vive de cet ordinateur.",
        catalog: "Valeur tirée d’une liste de modèles connus.",
        guess: "Estimation prudente. Saisissez la vraie valeur si vous la connaissez.",
        learned: "Valeur abaissée après que le serveur a refusé d’en lire plus.",
        chat_limit: "Valeur abaissée par la limite de mémoire de la discussion.",
      },
      output: "Réponse la plus longue, en jetons",
      outputHint: (length) =>
        `Actuellement ${formatNumber(length)} (${aboutWords(length)}), ou le quart de ce qu’il lit si c’est moins.`,
      tools: "Sait utiliser des outils",
      vision: "Voit les images",
      connectorsOnly: "Automatique (connecteurs seulement)",
      automaticIs: (value) => `Automatique (${value ? "oui" : "non"})`,
      price: (input, output) =>
        `Environ ${input} par million de jetons lus, et ${output} par million de jetons écrits.`,
      longPrice: (length, input, output) =>
        `Quand il lit plus de ${tokens(length)} en une fois, les prix sont de ${input} et ${output}.`,
    },
    providers: {
      connected: "Connectés",
      oneOfSeveral: (service, which) => `${service} (${which})`,
      add: "Ajouter un fournisseur",
      change: "Modifier",
      changeNamed: (name) => `Modifier ${name}`,
      remove: "Retirer",
      removeNamed: (name) => `Retirer ${name}`,
      removeQuestion: (name) => `Retirer ${name} ?`,
      removeWarning: "Sa clé est oubliée. Vos discussions restent et peuvent continuer avec un autre modèle.",
    },
    instructions: {
      label: "Instructions pour toutes les discussions",
      hint: "Le modèle les lit avant chaque réponse. Elles ne disparaissent jamais dans un résumé.",
      example: "Par exemple : Réponds brièvement. J’habite à Lyon, donne donc les prix en euros.",
      saved: "Instructions enregistrées",
      savedHint:
        "Choisissez-les d’un clic pour une discussion. Celle-ci en garde une copie, que les modifications faites ici ne changent pas.",
      savedExample: "Par exemple : Corrige mon orthographe, sans rien changer d’autre.",
      newName: "Nom des nouvelles instructions",
      add: "Ajouter",
      nameTaken: "D’autres instructions enregistrées portent ce nom.",
      remove: (name) => `Supprimer « ${name} »`,
      deleted: (name) => `Instructions « ${name} » supprimées`,
    },
    memory: {
      enabled: "Condenser automatiquement",
      enabledHint:
        "Résume les anciens messages quand la mémoire du modèle est presque pleine. Rien n’est supprimé.",
      background: "Préparer les résumés à l’avance",
      backgroundHint:
        "Vous évite d’attendre. En automatique : activé pour un serveur sur cet ordinateur, désactivé pour le modèle intégré, et la question vous est posée ailleurs.",
      summaryModel: "Modèle qui écrit les résumés",
      summaryModelHint: "Il reçoit les messages qu’il résume.",
      chatsOwn: "Celui de la discussion",
      newContext: "Laisser le modèle prendre un nouveau départ",
      newContextHint: "Un message vous le signale, et vous pouvez le défaire.",
      recallMore: "Retrouver davantage avec les modèles payants",
      recallMoreHint:
        "Dans une longue discussion, jusqu’à quatre fois plus d’anciens passages accompagnent un message. Il y a moins d’oublis, et la discussion coûte plus cher.",
      dates: "Indiquer la date au modèle",
      datesHint:
        "Il connaît la date du jour et celle de chaque message : vous pouvez lui parler de « la semaine dernière ».",
      fineTuning: "Réglages fins",
      reset: "Videz un champ pour rétablir sa valeur habituelle.",
      values: {
        trigger: "Condenser quand la mémoire est pleine à (%)",
        tail_share: "Messages récents gardés mot pour mot (% de la mémoire)",
        tail_max_tokens: "Messages récents, au plus (jetons)",
        facts_share: "Faits (% de la mémoire)",
        earlier_share: "Ce que vous avez écrit avant (% de la mémoire)",
        earlier_max_tokens: "Ce que vous avez écrit avant, au plus (jetons)",
        summary_share: "Résumé (% de la mémoire)",
        summary_max_tokens: "Résumé, au plus (jetons)",
        recall_max_tokens: "Ce qui est retrouvé, au plus (jetons)",
      },
    },
    appearance: {
      language: "Langue",
      systemLanguage: (name) => `Automatique (${name})`,
      languageHint: "Les traductions ont été écrites par un modèle, et personne ne les a relues.",
      noSuchLanguage: (tag) =>
        `Il n’y a pas de traduction pour « ${tag} » : la langue est choisie automatiquement.`,
      theme: "Thème",
      themes: { system: "Système", light: "Clair", dark: "Sombre" },
      textSize: "Taille du texte",
      titles: "Laisser le modèle nommer les discussions",
      titlesHint:
        "Le modèle est sollicité une fois de plus, brièvement, après la première réponse d’une discussion.",
    },
    data: {
      chats: "Vos discussions",
      chatsHint:
        "Elles sont stockées sur cet ordinateur, et envoyées aux seuls modèles que vous choisissez. Le Web et les connecteurs voient des passages des discussions où vous les utilisez.",
      reportHint:
        "Enregistre un fichier avec les versions et les journaux, sans clé ni rien de vos discussions. Rien n’est envoyé.",
      saveReport: "Enregistrer un rapport",
      reportFileName: "Rapport de problème Throughline.txt",
    },
  },
  transfer: {
    import: {
      invitation: "Déposez un export n’importe où dans cette fenêtre",
      privacy: "Il est lu sur cet ordinateur. Le réimporter n’ajoute que ce qui est nouveau.",
      chooseFile: "Choisir un fichier",
      chooseFolder: "Choisir un dossier",
      fileDialog: "Choisir un export",
      running: (name) => `Importation de ${name}`,
      soFar: (count) => `${chats(count)} pour l’instant`,
      inSidebar: "Importation…",
      carryOn: "Discuter en attendant",
      alreadyRunning: "Une autre importation est en cours. Réessayez quand elle sera terminée.",
      imported: (count) => plural(count, "# discussion importée", "# discussions importées"),
      mended: (count) => plural(count, "# discussion corrigée", "# discussions corrigées"),
      nothingNew: "Rien de nouveau à importer",
      cancelled: (count) => `Importation annulée après ${chats(count)}`,
      cancelledHint: "Réimportez le même export pour terminer.",
      failed: "Rien n’a été importé",
      alreadyHere: (count) => plural(count, "# discussion était déjà là.", "# discussions étaient déjà là."),
      wereMended: (count) =>
        `${plural(count, "# discussion mal importée ou incomplète est maintenant corrigée", "# discussions mal importées ou incomplètes sont maintenant corrigées")}. Ce que vous avez ajouté est conservé.`,
      inUse: (count) =>
        `${plural(count, "# discussion n’a pas pu être corrigée", "# discussions n’ont pas pu être corrigées")} pendant une réponse. Réimportez quand celle-ci sera terminée.`,
      inTrash: (count) =>
        `${plural(count, "# discussion que vous avez supprimée reste", "# discussions que vous avez supprimées restent")} dans la corbeille.`,
      skipped: (count) => plural(count, "# élément a été ignoré", "# éléments ont été ignorés"),
      andMore: (count) => plural(count, "Et # autre.", "Et # autres."),
      foundProjects: (count) => plural(count, "# projet trouvé", "# projets trouvés"),
      noNewChats: "Aucune nouvelle discussion à importer",
      projects,
      unnamed:
        "L’export ne lui donne pas de nom : il porte celui d’une de ses discussions. Vous pouvez le renommer.",
      projectInTrash: "Vous l’avez supprimé, et il reste dans la corbeille.",
      longest: "Reprenez là où vous en étiez",
      open: "Ouvrir",
      openNamed: (title) => `Ouvrir ${title}`,
      showReport: "Afficher",
      more: "Importer encore",
      howTo: "Comment obtenir votre export",
      services: [
        {
          name: "ChatGPT",
          steps:
            "Ouvrez Paramètres, puis Gestion des données, puis Exporter les données. Un lien arrive par e-mail, parfois après plusieurs jours. Téléchargez le zip et choisissez-le ici, sans le décompresser.",
        },
        {
          name: "Claude",
          steps:
            "Ouvrez Paramètres, puis Confidentialité, puis Exporter les données. Un lien arrive par e-mail. Choisissez le zip ici. Si vous avez reçu à la place un petit fichier manifeste, téléchargez d’abord les zips « conversations » qu’il énumère.",
        },
        {
          name: "Gemini",
          steps:
            "Sur takeout.google.com, sélectionnez uniquement Mon activité. Sous Toutes les données d’activité sont incluses (All activity data included), ne gardez qu’Applications Gemini, et sous Formats multiples, choisissez JSON. Choisissez le zip ici. Quand Google n’indique pas à quelle discussion appartient un message, une pause d’une demi-heure en commence une nouvelle.",
        },
        {
          name: "Grok",
          steps: "Sur accounts.x.ai/data, téléchargez les données de votre compte. Choisissez le zip ici.",
        },
        {
          name: "DeepSeek",
          steps:
            "Sur le site, ouvrez Paramètres, puis Données (Data), puis Exporter les données (Export data). Choisissez ici le fichier téléchargé.",
        },
        {
          name: "Open WebUI",
          steps:
            "Ouvrez Réglages (Settings), puis Contrôles des données (Data Controls, ou Chats dans les anciennes versions), puis Exporter les conversations (Export Chats). Choisissez le fichier JSON ici.",
        },
        {
          name: "LibreChat",
          steps:
            "Exportez chaque discussion en JSON, avec ses branches. Choisissez ici les fichiers, ou leur dossier.",
        },
        {
          name: "LM Studio",
          steps: "Choisissez le dossier .lmstudio/conversations dans votre dossier personnel.",
        },
        {
          name: "Jan",
          steps:
            "Les paramètres de Jan indiquent son dossier de données. Choisissez-y le dossier nommé threads.",
        },
        {
          name: "Claude Code, Codex, pi et senpi",
          steps:
            "Dans votre dossier personnel, choisissez .claude/projects, .codex/sessions, .pi/agent/sessions ou .senpi.",
        },
        {
          name: "Throughline",
          steps: "Sur l’autre ordinateur, exportez vos discussions en JSON. Choisissez ce fichier ici.",
        },
      ],
    },
    export: {
      what: "Éléments à exporter",
      thisChat: "Cette discussion",
      thisProject: "Ce projet",
      onlyJson: "Seul le JSON conserve le projet lui-même, avec ses instructions et ses notes.",
      all: "Toutes les discussions",
      several: (count) => `Exporter ${chats(count)}`,
      reply: "Exporter cette réponse",
      allFileName: "Discussions Throughline",
      format: "Format",
      formats: {
        html: { label: "Page web", hint: "Pour lire, imprimer ou partager. S’ouvre dans tout navigateur." },
        markdown: { label: "Markdown", hint: "Texte brut, pour les notes et les éditeurs." },
        json: {
          label: "JSON",
          hint: "Tout, avec les versions, les résumés, les épingles et les fichiers. Peut être réimporté.",
        },
      },
      action: "Exporter",
      running: "Exportation…",
      saved: (name) => `${name} a été enregistré`,
      holds: (count) => `Il contient ${chats(count)}.`,
      gaps: {
        title: (count) =>
          plural(count, "# discussion n’a pas pu être exportée", "# discussions n’ont pas pu être exportées"),
        explanation: (name, count) =>
          `${name} a été enregistré avec ${chats(count)}. Ce qui figure ici est endommagé et a été omis.`,
        list: "Discussions omises",
        next: "Throughline répare les dégâts dès qu’aucune réponse ni importation n’est en cours, et vous prévient quand c’est fait. Exportez alors à nouveau.",
      },
    },
  },
  web: {
    consent: {
      title: "Laisser le modèle utiliser le Web ?",
      what: "Le modèle pourra chercher sur le Web et lire des pages quand c’est utile. Vous pouvez le désactiver dans n’importe quelle discussion.",
      agree: "Utiliser le Web",
      otherServices: "Utiliser un autre service de recherche, ou une clé",
    },
    everywhere: "Utiliser le Web dans toutes les discussions",
    everywhereHint:
      "Chaque discussion a aussi un interrupteur près de la zone de message, et garde le choix que vous y faites.",
    seesSearches: (service) =>
      `Le service de recherche ${service} verra chaque recherche, qui peut contenir des mots de votre discussion.`,
    yourServer:
      "Votre serveur SearXNG verra chaque recherche et la transmettra aux moteurs qu’il utilise. Une recherche peut contenir des mots de votre discussion.",
    eachMessage:
      "Un petit modèle, ou un modèle sans outils, ne sait pas quand chercher. Le début de chaque message fait alors l’objet d’une recherche.",
    sitesSee:
      "Quand une page est lue, son site voit la visite et votre adresse IP. Aucun cookie n’est envoyé ni conservé.",
    service: "Service de recherche",
    services: {
      tavily:
        "Fonctionne sans compte, pour un nombre limité de recherches. Une clé gratuite en permet davantage.",
      brave: "Nécessite une clé. Brave demande une carte bancaire.",
      ollama: "Nécessite la clé d’un compte Ollama gratuit.",
      searxng: "Un serveur de recherche que vous gérez vous-même, ou que quelqu’un gère pour vous.",
    },
    optionalKey: "Clé d’API, si vous en avez une",
    removeKey: "Retirer la clé",
    address: "Adresse du serveur",
    otherAddress: "Utiliser une autre adresse",
    trial: "Le mot « weather » est d’abord cherché une fois, pour vérifier que le service répond.",
    inUse: (service) => `Les recherches sont envoyées à ${service}.`,
  },
};
