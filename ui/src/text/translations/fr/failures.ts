import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber, plural } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutPages, aboutWords, characters, moreRoom, seconds, tokens } from "./counts";

const FILE = "settings.toml";
const OTHER_SUMMARY_MODEL = "Réessayez, ou choisissez un autre modèle pour les résumés dans Paramètres.";
const SAVE_AGAIN = "Enregistrez-en une nouvelle copie et joignez-la.";
const AGAIN = "Vérifiez la connexion Internet et réessayez ; ce qui a été téléchargé est conservé.";
const INSTEAD = "Cherchez-en une version GGUF.";

const form = onForm(app, (label) => `« ${label} »`);
const who = (service: string | null) => service ?? "Le serveur";
const allows = (limited: boolean) =>
  limited ? "La limite de mémoire de cette discussion permet" : "Ce modèle accepte";
const lastWords = (words: string) => (words ? ` Il a écrit en dernier :\n${words}` : "");
const waitOf = (minutes: number) =>
  minutes < 120
    ? plural(minutes, "# minute", "# minutes")
    : plural(Math.ceil(minutes / 60), "# heure", "# heures");
const reconnect = (hosted: boolean) =>
  hosted
    ? "Vérifiez votre connexion Internet, puis réessayez."
    : "Vérifiez qu’il est lancé et que l’adresse est correcte, puis réessayez.";

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) =>
      `${word(failures.storeErrors, error)} Le dossier de données est ${folder}.`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name} : ${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `Image : ${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `Impossible d’écrire ${path ?? "le fichier"} : ${detail}.`,
    arguments: ({ detail }) => detail,
    fault: () =>
      "Throughline a rencontré une erreur interne. Ce qui était enregistré est intact. Veuillez choisir Signaler un problème dans Paramètres.",
    unknown: () => "La dernière réponse a échoué.",
    cancelled: () => "Annulé. Rien n’a été perdu.",
    chat_busy: () =>
      "Une réponse ou un résumé est en cours dans cette discussion. Attendez la fin, ou arrêtez-le.",
    import_running: () => "Une autre importation est en cours. Réessayez quand elle sera terminée.",
    download_running: () => "Ce modèle est déjà en cours de téléchargement.",
    no_model: () => "Aucun modèle n’est encore connecté. Connectez-en un dans Paramètres.",
    meaning_too_slow: () => "Le modèle de recherche par le sens a mis trop de temps à répondre.",
    no_room: ({ budget }) =>
      `${allows(budget.limited)} ${aboutWords(budget.usable)}, et les instructions, les épingles et les outils ne laissent pas de place à la discussion : ils font ${aboutWords(budget.shortfall)} de trop. Raccourcissez les instructions, retirez une épingle ou ${moreRoom(budget.limited)}.`,
    chat_too_long: ({ budget }) =>
      `Cette discussion fait ${aboutPages(budget.shortfall)} de trop, et la condensation automatique est désactivée. ${allows(budget.limited)} ${aboutPages(budget.usable)}. Condensez la discussion, activez la condensation ou ${moreRoom(budget.limited)}.`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)} ${aboutWords(usable)}. Avec celle-ci, les épingles occuperaient ${aboutWords(pins)} et laisseraient trop peu de place à la discussion. Retirez une autre épingle, ou épinglez plutôt une note plus courte.`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `Ce message est épinglé. Avec cette modification, les épingles occuperaient ${aboutWords(pins)}, et ce modèle peut lire ${aboutWords(usable)} en tout. Raccourcissez-le, ou désépinglez-le d’abord.`,
    summary_model_gone: ({ model }) =>
      `${model}, que vous aviez choisi pour écrire les résumés, n’est plus disponible. Le modèle de chaque discussion peut désormais s’en charger, à son prix habituel, ou vous pouvez en choisir un autre dans Paramètres.`,
    too_little_to_compact: () => "Il y a trop peu de contenu pour qu’un résumé fasse gagner de la place.",
    nothing_set_aside: () => "Aucun message n’est mis de côté.",
    nothing_to_redo: () => "Il ne reste rien de ce qui a servi à écrire ce résumé.",
    memory_empty: () => "La mémoire du modèle est déjà vide.",
    summary_no_shorter: () =>
      "Le résumé du modèle n’était pas plus court que les messages : la discussion reste telle quelle.",
    no_room_for_pass: () =>
      `Le modèle ne peut pas recevoir même une petite partie de la discussion en plus de son résumé. Rien n’a été modifié. ${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "Le modèle a trop peu de place pour lire la discussion et répondre à partir de ses notes. Raccourcissez les instructions, retirez une épingle ou choisissez un modèle doté de plus de mémoire.",
    empty_summary: () =>
      `Le modèle a rendu deux fois un résumé vide : la discussion reste telle quelle. ${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      `À deux reprises, le modèle a refusé d’écrire le résumé ou a écrit autre chose : la discussion reste telle quelle. ${OTHER_SUMMARY_MODEL}`,
    reading_declined: () =>
      "Le modèle a refusé de lire une partie de la discussion. Réessayez, ou choisissez un autre modèle.",
    empty_reply: () => "Le modèle s’est arrêté sans donner de réponse. Réessayez.",
    no_divider: () => "Cette discussion n’a aucun séparateur à défaire.",
    no_expansion: () => "Aucun message n’a été remis en mémoire depuis le dernier séparateur.",
    not_newest_divider: () => "Seul le dernier séparateur peut être défait, et c’en est maintenant un autre.",
    no_summary_to_redo: () => "Le dernier séparateur n’a pas de résumé propre à réécrire.",
    not_newest_summary: () => "Seul le dernier résumé peut être modifié : le modèle ne voit plus les autres.",
    summary_shown_in_part: () =>
      "Seul le début du résumé tient en mémoire : une modification ferait perdre le reste. Condensez d’abord.",
    summary_too_long: ({ tokens: length, most, limited }) =>
      `Ce résumé fait ${aboutWords(length - most)} de trop. ${allows(limited)} un résumé d’${aboutWords(most)}. Veuillez le raccourcir.`,
    no_such_version: () => "Ce résumé n’est pas dans la version affichée de la discussion.",
    newer_divider_in_the_way: () =>
      "Un résumé ou un nouveau départ plus récent l’empêche. Défaites-le d’abord.",
    focus_too_long: ({ most }) => `La consigne du résumé peut compter jusqu’à ${characters(most)}.`,
    chapter_note_too_long: ({ most }) => `La note d’un chapitre peut compter jusqu’à ${characters(most)}.`,
    memory_limit_too_low: ({ least }) => `La limite de mémoire doit être d’au moins ${tokens(least)}.`,
    empty_title: () => "Le titre est vide.",
    empty_note: () => "La note est vide.",
    fact_too_long: ({ most }) =>
      `Un fait peut compter jusqu’à ${characters(most)}. Pour un texte plus long, épinglez une note.`,
    no_such_fact: () => "Ce fait n’est plus dans cette discussion.",
    no_such_project: () => "Ce projet n’existe pas. Il a peut-être été supprimé.",
    not_a_chat: () =>
      "Ce n’est pas possible avec une discussion temporaire, un projet ou un fichier de projet.",
    project_text_too_long: ({ most }) =>
      `Les instructions et les notes d’un projet peuvent compter chacune jusqu’à ${characters(most)}. Ajoutez le reste sous forme de fichier.`,
    about_me_too_long: ({ most }) =>
      `« À propos de moi » peut compter jusqu’à ${characters(most)}. Raccourcissez ce texte, ou retirez une ligne dans Paramètres.`,
    empty_message: () => "Le message est vide.",
    message_too_long: ({ most_megabytes }) =>
      `Un message peut contenir jusqu’à ${formatNumber(most_megabytes)} Mo de texte. Envoyez celui-ci en plusieurs fois.`,
    not_a_message: () => "Ce n’est pas un message, mais l’utilisation d’un outil par le modèle.",
    not_your_message: () => "Ce n’est pas l’un de vos messages dans la version affichée de la discussion.",
    not_a_reply: () => "Ce n’est pas une réponse dans la version affichée de la discussion.",
    nothing_to_retry: () => "Aucun message n’attend de réponse.",
    nothing_to_continue: () => "La discussion ne se termine pas par une réponse qui puisse être continuée.",
    nothing_to_answer: () => "Aucun message ne précède cette réponse : il n’y a rien à quoi répondre.",
    no_longer_queued: () => "Ce message a déjà quitté la file d’attente.",
    paste_unreadable: () => "Le fichier collé n’a pas pu être lu.",
    attachment_gone: () => "Un fichier joint n’est plus là. Joignez-le à nouveau.",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      `Le fichier n’a pas pu être lu : ${detail}. Vérifiez qu’il est toujours là et que vous avez le droit de l’ouvrir.`,
    not_a_file: () => "Ce n’est pas un fichier. Si c’est un dossier, joignez les fichiers qu’il contient.",
    too_large: ({ megabytes }) =>
      `Le fichier dépasse ${formatNumber(megabytes)} Mo. Joignez-en une partie plus petite.`,
    empty: () => "Le fichier ne contient aucun texte. Vérifiez que c’est le bon.",
    needs_scripts: () =>
      "La page n’a pas de texte sans ses scripts, qui ne sont pas exécutés ici. Ouvrez-la dans un navigateur et copiez son texte.",
    unsupported: () =>
      "Ce type de fichier ne peut pas être lu. Joignez une image, un PDF, un document, un classeur, une présentation ou du texte.",
    not_unicode: () =>
      "Le texte n’est pas en UTF-8. Réenregistrez-le avec l’encodage UTF-8, puis joignez-le.",
    unsupported_image: () =>
      "Ce type d’image ne peut pas être lu. Enregistrez-la en JPEG, PNG, WebP ou GIF, puis joignez-la.",
    too_many_pixels: ({ megapixels }) =>
      `L’image dépasse ${formatNumber(megapixels)} mégapixels. Joignez une copie plus petite.`,
    old_or_locked_office: () =>
      "Cet ancien fichier Office ne peut pas être lu. Enregistrez-le en .docx, .xlsx, .pptx ou PDF, puis joignez-le.",
    locked_document: () =>
      "Ce fichier est protégé par un mot de passe ou contre la copie. Joignez une copie non protégée.",
    too_intricate: () =>
      "Le document a trop de cellules ou de paragraphes, ou les imbrique trop profondément. Joignez-en une partie.",
    locked_pdf: () =>
      "Ce PDF est protégé par un mot de passe. Enregistrez ou imprimez une copie sans mot de passe, puis joignez-la.",
    too_many_pages: ({ most }) => `Ce PDF compte plus de ${formatNumber(most)} pages. Joignez-en une partie.`,
    too_complex: ({ megabytes }) =>
      `Une fois décompressé, le document dépasse ${formatNumber(megabytes)} Mo. Joignez-en une partie.`,
    too_much_memory: ({ megabytes }) =>
      `La lecture du document demande plus de ${formatNumber(megabytes)} Mo de mémoire vive. Joignez-en une partie.`,
    too_slow: ({ seconds: time }) =>
      `La lecture du document prend plus de ${seconds(time)}. Joignez-en une partie.`,
    reader_not_started: ({ detail }) =>
      `Le lecteur de documents n’a pas pu démarrer : ${detail}. Relancez Throughline.`,
    damaged_image: () => `L’image est endommagée ou dans un format illisible. ${SAVE_AGAIN}`,
    damaged_pdf: () => `Le PDF est endommagé ou dans un format illisible. ${SAVE_AGAIN}`,
    damaged_document: () => `Le document est endommagé ou dans un format illisible. ${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `Aucun connecteur ne s’appelle ${connector}.`,
    program_missing: ({ program }) =>
      `Le connecteur a besoin du programme ${program}, introuvable sur cet ordinateur. Installez ${productWith(program)}, puis rouvrez Throughline.`,
    not_started: ({ program, detail }) => `Le programme ${program} n’a pas pu démarrer (${detail}).`,
    exited: ({ code, last_words }) =>
      `Le programme du connecteur s’est arrêté${code === null ? "" : ` avec le code ${code}`}.${lastWords(last_words)}`,
    start_timed_out: ({ seconds: time, last_words }) =>
      `Le connecteur n’était pas prêt au bout de ${seconds(time)}.${lastWords(last_words)}`,
    timed_out: ({ seconds: time }) => `L’outil n’a pas répondu dans un délai de ${seconds(time)}.`,
    unreachable: ({ detail }) =>
      `Le connecteur est injoignable (${detail}). Vérifiez son adresse et la connexion Internet.`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `Aucun connecteur ne répond à cette adresse (HTTP ${status}). Vérifiez l’adresse, qui se termine souvent par /mcp.`
        : `Le serveur du connecteur n’a pas fait ce qui était demandé (HTTP ${status}).`,
    session_ended: () =>
      "Le serveur du connecteur avait mis fin à la session : rien n’a été exécuté. Réessayez.",
    unusable: ({ detail }) => `Le connecteur n’a pas donné de réponse utilisable (${detail}).`,
    too_large: ({ most_megabytes }) => `La réponse du connecteur dépasse ${formatNumber(most_megabytes)} Mo.`,
    too_many_tools: ({ most }) => `Le connecteur a plus de ${formatNumber(most)} outils.`,
    stopped: () => "Le connecteur a été arrêté.",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "Le connecteur vous demande de vous identifier.",
    sign_in_failed: ({ detail }) => `L’identification a échoué (${detail}).`,
    sign_in_timed_out: ({ minutes }) =>
      `L’identification n’était pas terminée au bout de ${plural(minutes, "# minute", "# minutes")}.`,
    no_sign_in: () =>
      "Ce connecteur ne propose pas d’identification. S’il lui faut une clé, ajoutez-le avec le JSON que publient ses auteurs.",
    client_id_needed: () =>
      "Ce service ne laisse pas les applications s’inscrire elles-mêmes. Retirez le connecteur, puis ajoutez-le à nouveau avec un ID client fourni par le service.",
    secret_missing: ({ name }) =>
      `Le secret ${name} du connecteur n’est pas dans le trousseau. Saisissez-le à nouveau dans Paramètres.`,
    bad_header: ({ name }) => `L’en-tête ${name} contient des caractères qui ne peuvent pas être envoyés.`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `Ce texte dépasse ${formatNumber(most_kilobytes)} ko.`,
    malformed: ({ detail }) => `Ce n’est ni une adresse web ni le JSON d’un connecteur (${detail}).`,
    no_connector: () => "Ce texte ne désigne aucun connecteur : il ne contient ni « command » ni « url ».",
    retired_transport: ({ name }) =>
      `${name} utilise SSE, un mode de connexion abandonné. Cherchez son adresse « streamable HTTP », qui se termine souvent par /mcp.`,
    no_name: () => "Le connecteur doit avoir un nom.",
    name_taken: ({ name }) => `Un connecteur s’appelle déjà ${name}. Choisissez un autre nom.`,
    unfilled: ({ blank }) => `Renseignez d’abord ${blank}.`,
  },
  unfitTools: {
    malformed: () => "Sa définition est mal formée.",
    too_large: () => "Sa définition est trop volumineuse ou trop imbriquée.",
    argument_name: ({ argument }) => `Certains fournisseurs refusent le nom de son argument ${argument}.`,
    duplicate: () => "Un autre outil du connecteur porte le même nom.",
  },
  importErrors: {
    unreadable: ({ detail }) =>
      `Le fichier n’a pas pu être lu : ${detail}. Vérifiez qu’il est complet et que vous avez le droit de l’ouvrir.`,
    not_a_file_or_folder: () => "Ce n’est ni un fichier ni un dossier. Choisissez l’export lui-même.",
    damaged_zip: ({ detail }) =>
      `Le zip est endommagé ou incomplet (${detail}). Téléchargez-le à nouveau, ou décompressez-le et importez le dossier.`,
    locked_zip: () => "Le zip est protégé par un mot de passe. Décompressez-le et importez le dossier.",
    unpacks_too_large: ({ times, gigabytes }) =>
      `Une fois décompressé, le fichier dépasse ${formatNumber(times)} fois sa taille, ou ${formatNumber(gigabytes)} Go. Si vous lui faites confiance, décompressez-le vous-même et importez le résultat.`,
    nested_too_deep: ({ most }) =>
      `Des zips sont imbriqués sur plus de ${formatNumber(most)} niveaux. Décompressez-les et importez le dossier.`,
    newer_format: ({ version }) =>
      `Cet export est au format ${version}, d’une version plus récente de Throughline. Mettez l’application à jour pour l’importer.`,
    claude_manifest: () =>
      "Ceci est la liste des téléchargements de Claude (un manifeste), qui ne contient aucune discussion. Téléchargez les zips qu’elle indique, comme conversations-000.zip, et importez-les.",
    all_skipped: ({ what, cause }) =>
      `Aucune discussion n’a pu être importée. Ignoré : ${word(failures.skippedThings, what)}. ${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "Aucune discussion n’a été trouvée. Choisissez un export de ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, LibreChat, LM Studio, Jan, Claude Code, Codex, pi ou Throughline (JSON) : le zip, son dossier ou le fichier JSON.",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `, ligne ${formatNumber(number)}`,
    item: ({ number }) => `, élément ${formatNumber(number)}`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `« ${title} » (${file}${word(failures.places, place)})`,
    attached_file: ({ file, place }) => `Un fichier joint (${file}${word(failures.places, place)})`,
    more_parts: ({ count, file }) => `${plural(count, "# autre partie", "# autres parties")} de ${file}`,
  },
  brokenRules: {
    wrong_hash: () => "un fichier joint ne correspond pas à son empreinte",
    no_id: () => "il n’a pas d’identifiant",
    list_missing: () => "sa liste de messages, de résumés ou d’épingles manque",
    repeated_id: () => "deux messages ont le même identifiant",
    not_a_hash: () => "l’empreinte d’une pièce jointe n’est pas un SHA-256",
    pages_out_of_place: () => "les tableaux ou les pages d’un document sont mal placés",
    before_parent: () => "un message précède son parent",
    leaf_missing: () => "son dernier message manque",
    ranges_apart: () => "les plages d’un résumé ne se suivent pas",
    summary_out_of_place: () => "un résumé est mal placé",
    keeps_uncovered: () => "un résumé garde un message qu’il ne couvre pas",
    pin_missing: () => "un message épinglé manque",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "Ce n’est pas du JSON valide.",
    cut_short: () => "Le contenu est tronqué. Si le fichier a été téléchargé, téléchargez-le à nouveau.",
    not_unicode: () => "Son texte n’est pas en UTF-8. Réenregistrez le fichier avec l’encodage UTF-8.",
    too_deep: ({ most }) => `Le contenu est imbriqué sur plus de ${formatNumber(most)} niveaux.`,
    too_large: ({ megabytes, million_values }) =>
      `Le contenu dépasse ${formatNumber(megabytes)} Mo ou ${plural(million_values, "# million", "# millions")} de valeurs.`,
    log_too_large: ({ gigabytes, million_records }) =>
      `Le contenu dépasse ${formatNumber(gigabytes)} Go ou ${plural(million_records, "# million", "# millions")} d’enregistrements.`,
    not_a_chat: () => "Aucun message n’y est sous une forme connue de Throughline.",
    empty_file: () => "Le fichier est vide. Téléchargez-le ou copiez-le à nouveau.",
    only_zeros: () =>
      "Le fichier ne contient que des zéros, comme après un téléchargement ou une copie interrompus. Téléchargez-le ou copiez-le à nouveau.",
    web_page: () =>
      "C’est une page web, par exemple d’erreur ou de connexion, qui ne contient aucune discussion. Téléchargez à nouveau l’export.",
    not_an_export: () =>
      "Le fichier ne contient aucune discussion que Throughline puisse lire. Si c’est une archive, décompressez-la d’abord. Sinon, téléchargez-le à nouveau.",
    gemini_as_web_page: () =>
      "C’est l’activité Gemini sous forme de page web, qui ne peut pas être importée. Dans Google Takeout, choisissez Formats multiples sous Mon activité, réglez les enregistrements d’activité (Activity records) sur JSON, puis exportez à nouveau.",
    no_messages: () => "Il n’y a aucun message.",
    unknown_role: ({ role }) =>
      `Les messages ayant le rôle « ${role} » ont été omis. Utilisez user ou assistant.`,
    file_unread: ({ name }) =>
      `Son fichier « ${name} » n’a pas pu être lu : seul le nom est conservé. La discussion elle-même a été importée.`,
    damaged_or_empty: () => "Ces parties sont endommagées ou ne contiennent aucun message.",
    damaged: ({ detail }) => `Cet élément est endommagé : ${detail}.`,
    breaks_rule: ({ cause }) => `Cet élément est endommagé : ${word(failures.brokenRules, cause)}.`,
    rest_missing: ({ messages }) =>
      `La suite de cette discussion manque ou est endommagée. ${plural(messages, "Seul son premier message a été importé", "Seuls ses # premiers messages ont été importés")}, et il peut manquer des résumés et des épingles.`,
    stray_part: () =>
      "C’est une partie d’une grande discussion dont les autres parties manquent ou sont endommagées.",
    provider_data_too_large: () =>
      "Des données qu’un fournisseur gardait avec ses réponses étaient trop volumineuses et ont été omises. Aucun texte ne manque.",
  },
  modelFlaws: {
    gone: ({ name }) => `${name} n’est plus là.`,
    unreadable: ({ name, detail }) => `${name} ne peut pas être lu : ${detail}.`,
    path_not_unicode: ({ name }) => `${name} a un chemin qui n’est pas de l’Unicode valide.`,
    not_gguf: ({ name }) => `${name} n’est pas un fichier de modèle GGUF.`,
    damaged_header: ({ name }) => `${name} est incomplet ou endommagé : son en-tête est illisible.`,
    split: ({ name }) =>
      `${name} est une partie d’un modèle réparti sur plusieurs fichiers, et il faut un fichier unique.`,
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `${name} est incomplet : il manque ${formatBytes(Math.max(missing_bytes, 1000))} à la fin, sur ${formatBytes(whole_bytes)}.`,
    not_loaded: ({ name, detail }) => `${name} n’a pas pu être chargé (${detail}).`,
    no_chat_template: ({ name }) =>
      `${name} n’est pas un modèle de discussion : il n’a pas de gabarit de discussion.`,
    unusable_template: ({ name, detail }) => `${name} a un gabarit de discussion inutilisable (${detail}).`,
    unusable_vocabulary: ({ name, detail }) => `${name} a un vocabulaire inutilisable (${detail}).`,
    window_too_small: ({ name, window, least }) =>
      `${name} ne lit que ${tokens(window)} à la fois, et une discussion en demande ${formatNumber(least)}.`,
    no_such_variant: ({ name, variant }) =>
      `${name} n’a aucun fichier GGUF dont le nom contient « ${variant} ».`,
    no_weights: ({ name }) => `${name} ne contient ni modèle GGUF en un seul fichier, ni poids safetensors.`,
    missing_file: ({ name, file }) => `${name} n’a pas de fichier ${file}.`,
    unreadable_weights: ({ name, detail }) => `${name} a des poids illisibles (${detail}).`,
    foreign_architecture: ({ name, architecture }) =>
      `${name} est un modèle « ${architecture} », et seuls les modèles Llama et Granite 4 peuvent être convertis. ${INSTEAD}`,
    foreign_layers: ({ name }) =>
      `${name} est un modèle hybride, à couches Mamba ou à experts, qui ne peut pas être converti. ${INSTEAD}`,
    foreign_scaling: ({ name }) =>
      `${name} met ses positions à l’échelle d’une façon qui ne peut pas être convertie. ${INSTEAD}`,
    foreign_file: ({ name, file, detail }) =>
      `${name} a un fichier ${file} qui ne peut pas être converti (${detail}). ${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) =>
      `${name} a un tenseur, ${tensor}, qui ne peut pas être converti. ${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `${name} a un tokeniseur qui ne peut pas être converti. ${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "Le processeur de cet ordinateur n’a pas les instructions AVX2 qu’exige le modèle intégré. Connectez plutôt un fournisseur ou Ollama.",
    not_included: () => "Ce programme n’a pas de modèle intégré.",
    not_started: ({ detail }) => `Le modèle intégré n’a pas pu démarrer : ${detail}. Relancez Throughline.`,
    crashed: () =>
      "Le modèle intégré s’est arrêté de façon inattendue, peut-être par manque de mémoire vive. Réessayez ; si cela se reproduit, fermez d’autres programmes ou choisissez un modèle plus petit.",
    shut_down: () => "Le modèle intégré a été arrêté.",
    not_installed: ({ model }) =>
      `${model} n’est pas sur cet ordinateur. Téléchargez-le, ou choisissez un autre modèle.`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Choisissez à nouveau le fichier, ou un autre modèle.`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Supprimez le modèle et téléchargez-le à nouveau.`,
    out_of_memory: ({ window }) =>
      `Il n’y a pas assez de mémoire vive pour que ce modèle lise ${aboutPages(window)} en une fois. Fermez d’autres programmes, réduisez ce qu’il lit en une fois ou choisissez un modèle plus petit.`,
    template_refused: () =>
      "Le gabarit de ce modèle ne peut pas mettre en forme cette discussion. Choisissez un autre modèle.",
    no_room_for_reply: ({ tokens: length, window }) =>
      `Cela occupe ${aboutPages(length)} et le modèle lit ${aboutPages(window)} en une fois, ce qui ne laisse pas de place pour une réponse.`,
    failed_at_work: () =>
      "Le modèle intégré a échoué en cours de travail. Réessayez, ou choisissez un autre modèle.",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `Ce modèle demande ${formatBytes(needed_bytes)} d’espace disque, et il reste ${formatBytes(free_bytes)}. Faites de la place, puis réessayez.`,
    download_in_progress: () => "Ce modèle est en cours de téléchargement.",
    not_saved: ({ detail }) => `Le modèle n’a pas pu être enregistré : ${detail}.`,
    not_deleted: ({ model, detail }) => `${model} n’a pas pu être supprimé : ${detail}.`,
    setup_crashed: ({ detail }) =>
      `L’installation du modèle s’est arrêtée de façon inattendue (${detail}). Réessayez ; ce qui a été téléchargé est conservé.`,
    not_a_hub_name: ({ name }) =>
      `« ${name} » n’est pas un nom de modèle Hugging Face, qui s’écrit propriétaire/modèle.`,
    not_on_hub: ({ name }) => `Hugging Face n’a aucun modèle public nommé ${name}.`,
    hub_forbids: ({ name }) => `Hugging Face, ou ce réseau, ne permet pas de télécharger ${name}.`,
    hub_rate_limit: () => "Hugging Face limite les téléchargements depuis ce réseau. Réessayez plus tard.",
    hub_error: ({ status }) => `Hugging Face a répondu par l’erreur ${status}. Réessayez plus tard.`,
    hub_connection_refused: () => `Hugging Face est injoignable. ${AGAIN}`,
    hub_unreachable: ({ detail }) => `Hugging Face est injoignable (${detail}). ${AGAIN}`,
    hub_timed_out: () => `Hugging Face a cessé de répondre. ${AGAIN}`,
    download_not_begun: ({ detail }) => `Le téléchargement n’a pas pu commencer : ${detail}.`,
    download_interrupted: () => `Le téléchargement a été interrompu. ${AGAIN}`,
    wrong_checksum: ({ file }) =>
      `${file} est arrivé endommagé : sa somme de contrôle n’est pas celle qui est publiée. Réessayez.`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) => `${name} doit être une adresse web commençant par http:// ou https://.`,
    holds_credentials: ({ name }) => `${name} ne doit contenir ni identifiant ni mot de passe.`,
  },
  settingMistakes: {
    not_utf8: () => "il n’est pas enregistré en UTF-8.",
    malformed: ({ detail }) => `${detail}.`,
    no_such_setting: () => "ce paramètre n’existe pas.",
    not_a_table: ({ name, key }) => `${name(key)} ne contient pas d’autres paramètres.`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `${name(key)} doit se situer entre ${value(key, lowest)} et ${value(key, highest)}.`,
    too_low: ({ name, value, key, lowest }) => `${name(key)} doit valoir au moins ${value(key, lowest)}.`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `la somme de ${field("tail_share")}, ${field("earlier_share")} et ${field("summary_share")} ne doit pas dépasser ${field("trigger")}.`;
    },
    not_a_model_name: ({ name, key }) =>
      `${name(key)} doit se composer du nom d’un fournisseur, d’une barre oblique et d’un modèle.`,
    bad_provider_name: ({ key }) => `${inFile.name(key)} doit avoir un nom sans barre oblique.`,
    unknown_preset: ({ name, key }) => `${name(key)} n’est pas un service connu de Throughline.`,
    command_or_url: ({ key }) => `${inFile.name(key)} doit avoir soit command, soit url.`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `Le dossier ${path} est inutilisable : ${detail}.`,
    unreadable: ({ detail }) => `${FILE} ne peut pas être lu : ${detail}.`,
    too_large: ({ most_megabytes }) => `${FILE} dépasse ${formatNumber(most_megabytes)} Mo.`,
    mistake: ({ line, cause }) =>
      `${FILE} contient une erreur à la ligne ${line} : ${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      `${word(failures.settingsProblems, cause)} Corrigez cela avant toute autre modification.`,
    change_refused: ({ cause }) =>
      `Cela n’a pas été enregistré : ${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `Les paramètres n’ont pas pu être enregistrés : ${detail}.`,
    needs_no_connection: () => "Le modèle intégré n’a pas besoin de connexion. Téléchargez-en plutôt un.",
    unknown_service: () => "Throughline ne connaît pas ce service.",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "L’adresse" }),
  },
  missingModels: {
    not_connected: ({ model }) =>
      `Le modèle ${model} n’est pas connecté. Choisissez-en un autre, ou connectez-le.`,
    not_downloaded: ({ model }) =>
      `Le modèle ${model} n’est pas sur cet ordinateur. Téléchargez-le, ou choisissez-en un autre.`,
    no_such_provider: ({ provider }) => `Aucun fournisseur nommé ${provider} n’est connecté.`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "Cet ordinateur n’a pas de trousseau qui accepte la clé. Throughline peut la garder jusqu’à la fermeture de l’application.",
    locked: () => "Le trousseau n’a pas pu être ouvert. Déverrouillez-le, puis réessayez.",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "Le téléchargement a été annulé.",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)} indique que cette discussion est trop longue pour le modèle. Réessayez, condensez la discussion ou choisissez un modèle doté de plus de mémoire.`,
    output_limit_too_high: ({ service }) =>
      `${who(service)} indique que ce modèle ne peut pas écrire une réponse aussi longue. Réessayez, ou abaissez sa limite de réponse.`,
    per_minute_cap: ({ service }) =>
      `${who(service)} accorde à votre compte moins de texte par minute que cette discussion n’en envoie en une fois : attendre ne servira à rien. Fixez une limite de mémoire pour cette discussion, ou relevez la limite de votre compte.`,
    rate_limit: ({ service }) =>
      `${who(service)} limite la fréquence de vos envois. Patientez un peu, puis réessayez.`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)} indique que le quota du jour est épuisé. Réessayez ${minutes === null ? "demain" : `dans ${waitOf(minutes)}`}, ou choisissez un autre modèle.`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)} indique que votre offre n’inclut pas ce modèle : attendre ne servira à rien. Choisissez un autre modèle${instead ? `, comme ${instead}` : ""}, ou changez d’offre.`,
    privacy_settings: ({ service }) =>
      `${who(service)} indique que les paramètres de confidentialité de votre compte excluent ce modèle. Modifiez-les sur son site, ou choisissez un autre modèle.`,
    billing: ({ service }) =>
      `${who(service)} indique que votre compte n’a plus de crédit ou a dépassé son plafond de dépenses. Vérifiez la facturation sur son site, ou choisissez un autre modèle.`,
    unknown_model: ({ service }) =>
      `${who(service)} n’a pas ce modèle, ou votre compte ne peut pas l’utiliser. Choisissez un autre modèle.`,
    tools_unsupported: ({ service }) =>
      `${who(service)} indique que ce modèle ne sait pas utiliser d’outils. Réessayez pour continuer sans eux.`,
    images_unsupported: ({ service }) =>
      `${who(service)} indique que ce modèle ne voit pas les images. Réessayez pour continuer sans elles, ou choisissez un autre modèle.`,
    body_too_large: ({ service }) =>
      `${who(service)} indique que cet envoi est trop volumineux. Retirez une pièce jointe, ou utilisez-en une plus petite.`,
    too_many_images: ({ service }) =>
      `${who(service)} indique que la discussion contient trop d’images. Réessayez, ou choisissez un autre modèle.`,
    image_too_large: ({ service }) =>
      `${who(service)} indique qu’une image est trop grande. Utilisez-en une plus petite, ou choisissez un autre modèle.`,
    out_of_memory: ({ service }) =>
      `${who(service)} n’a pas assez de mémoire vive pour ce modèle. Réduisez ce qu’il lit en une fois, ou choisissez un modèle plus petit.`,
    busy: ({ service }) =>
      `${who(service)} est surchargé ou rencontre un problème. Réessayez dans un instant.`,
    filtered: ({ service }) =>
      `${who(service)} a refusé d’écrire cette réponse. Reformulez le message, ou choisissez un autre modèle.`,
    rejected: ({ service }) =>
      `${who(service)} a refusé de répondre. Lisez son motif, puis réessayez ou choisissez un autre modèle.`,
    key_needed: ({ service }) => `${who(service)} demande une clé d’API.`,
    key_refused: ({ service }) => `${who(service)} n’a pas accepté la clé d’API. Saisissez une clé valide.`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)} indique que cette clé n’appartient à aucun espace de travail précis. Sur son site, créez une clé pour un seul espace de travail, puis saisissez-la.`,
    key_malformed: () =>
      "Cela ne ressemble pas à une clé d’API : il y a des espaces ou des caractères inhabituels. Copiez-la à nouveau.",
    key_variable_empty: ({ variable }) =>
      `La variable d’environnement ${variable} ne contient pas de clé d’API. Définissez-la, ou saisissez la clé.`,
    keychain_locked: () =>
      "Le trousseau du système ne s’est pas ouvert. Déverrouillez-le, ou saisissez à nouveau la clé.",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)} est injoignable : rien ne répond à l’adresse ${origin}. ${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)} est injoignable : la connexion à ${origin} a pris trop de temps. ${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)} est injoignable à l’adresse ${origin}. ${reconnect(hosted)}`,
    redirected: ({ service }) =>
      `${who(service)} a renvoyé vers une autre adresse, où votre clé et votre discussion n’ont pas été envoyées. Vérifiez l’adresse.`,
    wrong_address: ({ service }) => `${who(service)} n’a pas cette API à cette adresse. Vérifiez l’adresse.`,
    not_a_model_server: ({ origin }) =>
      `Ce qui a répondu à l’adresse ${origin} ne prend pas en charge ce type d’API. Vérifiez l’adresse.`,
    no_answer: ({ service }) => `${who(service)} n’a pas répondu à temps. Réessayez dans un instant.`,
    no_list: ({ service }) =>
      `${who(service)} n’a pas donné la liste de ses modèles à temps. Réessayez dans un instant.`,
    fell_silent: ({ service }) => `${who(service)} est devenu muet avant la fin de la réponse. Réessayez.`,
    too_much_data: ({ service }) =>
      `${who(service)} a envoyé trop de données avant la fin de la réponse. Réessayez.`,
    failed_mid_reply: ({ service }) =>
      `${who(service)} a rencontré une erreur avant la fin de la réponse. Réessayez.`,
    stream_broke: ({ service }) =>
      `${who(service)} a coupé la connexion avant la fin de la réponse. Réessayez.`,
    broke_off: () => "La réponse s’est interrompue. Réessayez.",
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "Cette discussion n’est plus là.",
    no_such_message: () => "Ce message n’est plus dans cette discussion.",
    no_such_file: () => "Ce fichier joint n’est plus là.",
    no_such_backup: () => "Cette sauvegarde n’est plus là.",
    leaf_moved: () => "Cette discussion a été modifiée ailleurs au même moment. Réessayez.",
    too_new: () =>
      "Ces discussions ont été enregistrées par une version plus récente de Throughline. Mettez Throughline à jour pour les ouvrir. Rien n’a été modifié.",
    disk_full: () =>
      "Le disque est plein. Libérez de l’espace et réessayez. Ce qui était déjà enregistré est intact.",
    read_only: () =>
      "Throughline n’a pas le droit d’écrire dans son dossier de données. Vérifiez les autorisations de ce dossier et de ses fichiers.",
    busy: () => "Un autre programme utilise les discussions. Réessayez dans un instant.",
    in_use: () =>
      "Une réponse, une importation ou une autre tâche est encore en cours. Attendez la fin, ou arrêtez-la.",
    gave_way: () => "Cette opération a dû céder la place à une autre plus urgente. Réessayez.",
    damaged: () =>
      "Une partie du fichier qui contient vos discussions est endommagée. Elle sera réparée dès qu’aucune réponse ni importation ne sera en cours.",
    backup_damaged: () => "Cette sauvegarde est endommagée. Rien n’a été modifié.",
    other: ({ detail }) => `Les discussions n’ont pas pu être lues ou enregistrées : ${detail}.`,
  },
  webErrors: {
    not_an_address: () => "Ce n’est pas une adresse web. Elle doit commencer par http:// ou https://.",
    holds_credentials: () => "Une adresse qui contient un identifiant ou un mot de passe n’est pas ouverte.",
    address_too_long: ({ most }) => `L’adresse dépasse ${characters(most)}.`,
    not_public: ({ url }) =>
      `${url} se trouve sur cet ordinateur ou sur un réseau privé : cette adresse n’est pas ouverte sans votre autorisation.`,
    no_such_site: ({ site }) => `${site} est introuvable. Vérifiez l’adresse et votre connexion Internet.`,
    unreachable: ({ site, detail }) => `${site} est injoignable : ${detail}.`,
    too_slow: ({ site, seconds: time }) =>
      `${site} n’a pas fini de répondre dans un délai de ${seconds(time)}.`,
    too_large: ({ site, megabytes }) =>
      `${site} a envoyé plus de ${formatNumber(megabytes)} Mo, ce qui est trop pour être lu.`,
    too_many_redirects: ({ site }) =>
      `${site} n’a cessé de rediriger vers d’autres adresses. Il lui faut peut-être des cookies, qui ne sont pas conservés.`,
    bad_redirect: ({ site }) =>
      `${site} a redirigé vers quelque chose qui ne peut pas être ouvert comme une page web.`,
    no_such_page: ({ site }) => `${site} n’a pas de page à cette adresse.`,
    visit_refused: ({ site, status }) =>
      `${site} a refusé la visite (HTTP ${status}). Il exige peut-être une identification, ou n’accepte que les navigateurs.`,
    site_failed: ({ site, status }) => `${site} a répondu par une erreur (HTTP ${status}).`,
    empty_query: () => "Il n’y a rien à rechercher.",
    address_needed: ({ service }) => `${names[service]} a besoin de l’adresse de votre serveur.`,
    bad_service_address: ({ service }) =>
      `L’adresse du service ${names[service]} doit commencer par http:// ou https://, et ne contenir ni identifiant ni mot de passe.`,
    key_needed: ({ service }) =>
      `${names[service]} demande une clé. Vous pouvez la saisir dans Paramètres, sous Web.`,
    key_gone: ({ service }) =>
      `La clé pour ${names[service]} n’est plus là. Saisissez-la à nouveau dans Paramètres, sous Web.`,
    key_variable_empty: ({ variable }) =>
      `La variable ${variable}, qui devrait contenir la clé de recherche sur le Web, est vide.`,
    key_malformed: () =>
      "La clé contient des espaces ou des caractères qu’aucune clé ne contient. Copiez-la à nouveau.",
    key_refused: ({ service }) =>
      `${names[service]} n’a pas accepté la clé. Vérifiez qu’elle est complète et toujours valide.`,
    keyless_limit: ({ service }) =>
      `${names[service]} n’autorise plus de recherches sans clé pour l’instant. Réessayez plus tard, ou ajoutez une clé dans Paramètres.`,
    rate_limit: ({ service }) =>
      `${names[service]} n’autorise plus de recherches pour l’instant. Réessayez plus tard, ou choisissez un autre service dans Paramètres.`,
    json_switched_off: () =>
      "Ce serveur SearXNG ne répond pas aux applications. La personne qui le gère peut ajouter json à search.formats dans son fichier settings.yml.",
    engines_down: () =>
      "Aucun des moteurs de recherche de ce serveur SearXNG n’a répondu. Réessayez plus tard.",
    service_moved: ({ service, origin }) =>
      `${names[service]} se trouve désormais à l’adresse ${origin}. Si vous lui faites confiance, utilisez-la à la place.`,
    search_failed: ({ service, status, detail }) =>
      `${names[service]} a répondu par une erreur (HTTP ${status}). ${detail}`,
    not_results: ({ service }) =>
      `La réponse du service ${names[service]} ne contient aucun résultat de recherche. Vérifiez son adresse.`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
