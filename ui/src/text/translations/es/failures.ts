import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber, plural } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutPages, aboutWords, moreRoom } from "./counts";

const FILE = "settings.toml";
const RETRY = "Vuelve a intentarlo.";
const OTHER_SUMMARY_MODEL = "Vuelve a intentarlo o elige otro modelo para los resúmenes en Ajustes.";
const SAVE_AGAIN = "Guarda una copia nueva y adjúntala.";
const ATTACH_PART = "Adjunta solo una parte.";
const AGAIN = "Revisa la conexión a internet y vuelve a intentarlo; lo descargado se conserva.";
const INSTEAD = "Busca una versión GGUF.";

const form = onForm(app, (label) => `“${label}”`);
const who = (service: string | null) => service ?? "El servidor";
const allows = (limited: boolean) =>
  limited ? "El límite de memoria de este chat permite" : "Este modelo admite";
const lastWords = (words: string) => (words ? ` Lo último que escribió:\n${words}` : "");
const waitOf = (minutes: number) =>
  minutes < 120
    ? plural(minutes, "# minuto", "# minutos")
    : plural(Math.ceil(minutes / 60), "# hora", "# horas");
const reconnect = (hosted: boolean) =>
  hosted
    ? "Revisa tu conexión a internet y vuelve a intentarlo."
    : "Comprueba que esté en marcha y que la dirección sea correcta, y vuelve a intentarlo.";

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) =>
      `${word(failures.storeErrors, error)} La carpeta de datos es ${folder}.`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name}: ${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `La imagen: ${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `No se pudo escribir ${path ?? "el archivo"}: ${detail}.`,
    arguments: ({ detail }) => detail,
    fault: () =>
      "Throughline tuvo un error interno. Lo guardado está a salvo. Elige “Informar de un problema” en Ajustes.",
    unknown: () => "La última respuesta falló.",
    cancelled: () => "Cancelado. No se perdió nada.",
    chat_busy: () => "Este chat está ocupado con una respuesta o un resumen. Espera a que termine o detenlo.",
    import_running: () => "Hay otra importación en curso. Vuelve a intentarlo cuando termine.",
    download_running: () => "Ese modelo ya se está descargando.",
    no_model: () => "Aún no hay ningún modelo conectado. Conecta uno en Ajustes.",
    meaning_too_slow: () => "El modelo que busca por significado tardó demasiado en responder.",
    no_room: ({ budget }) =>
      `${allows(budget.limited)} ${aboutWords(budget.usable)}, y las instrucciones, lo fijado y las herramientas no dejan espacio para el chat: se exceden en ${aboutWords(budget.shortfall)}. Acorta las instrucciones, desfija algo o ${moreRoom(budget.limited)}.`,
    chat_too_long: ({ budget }) =>
      `Este chat se excede en ${aboutPages(budget.shortfall)}, y la condensación automática está desactivada. ${allows(budget.limited)} ${aboutPages(budget.usable)}. Condensa el chat, activa la condensación o ${moreRoom(budget.limited)}.`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)} ${aboutWords(usable)}. Con esto, lo fijado ocuparía ${aboutWords(pins)} y dejaría muy poco espacio para el chat. Desfija otra cosa o fija una nota más corta.`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `Este mensaje está fijado. Con este cambio, lo fijado ocuparía ${aboutWords(pins)}, y este modelo puede leer ${aboutWords(usable)} en total. Acórtalo o desfíjalo primero.`,
    summary_model_gone: ({ model }) =>
      `${model}, que elegiste para escribir los resúmenes, ya no está disponible. Desde ahora puede escribirlos el modelo de cada chat, a su precio habitual, o puedes elegir otro en Ajustes.`,
    too_little_to_compact: () => "Aquí hay muy poco para que un resumen ahorre algo.",
    nothing_set_aside: () => "No hay mensajes apartados.",
    nothing_to_redo: () => "No queda nada de aquello en que se basó este resumen.",
    memory_empty: () => "La memoria del modelo ya está vacía.",
    summary_no_shorter: () =>
      "El resumen del modelo no era más corto que los mensajes, así que el chat quedó como estaba.",
    no_room_for_pass: () =>
      `Al modelo no le cabe ni una pequeña parte del chat junto a su resumen. No se cambió nada. ${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "El modelo tiene muy poco espacio para leer el chat y responder a partir de sus notas. Acorta las instrucciones, desfija algo o elige un modelo con más memoria.",
    empty_summary: () =>
      `El modelo dio dos veces un resumen vacío, así que el chat quedó como estaba. ${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      `El modelo se negó dos veces a escribir el resumen, o escribió otra cosa, así que el chat quedó como estaba. ${OTHER_SUMMARY_MODEL}`,
    reading_declined: () =>
      "El modelo se negó a leer una parte del chat. Vuelve a intentarlo o elige otro modelo.",
    empty_reply: () => `El modelo terminó sin dar una respuesta. ${RETRY}`,
    no_divider: () => "Este chat no tiene ningún separador que deshacer.",
    no_expansion: () => "No se ha recuperado ningún mensaje desde el último separador.",
    not_newest_divider: () => "Solo se puede deshacer el separador más reciente, y ahora es otro.",
    no_summary_to_redo: () => "El separador más reciente no tiene un resumen propio que escribir de nuevo.",
    not_newest_summary: () => "Solo se puede editar el resumen más reciente: el modelo ya no ve los demás.",
    summary_shown_in_part: () =>
      "Solo cabe el principio del resumen, así que al editarlo se perdería el resto. Condensa primero.",
    summary_too_long: ({ tokens, most, limited }) =>
      `Este resumen se excede en ${aboutWords(tokens - most)}. ${allows(limited)} uno de ${aboutWords(most)}. Acórtalo.`,
    no_such_version: () => "Ese resumen no está en la versión del chat que se muestra.",
    newer_divider_in_the_way: () =>
      "Lo impide un resumen o un nuevo comienzo más reciente. Deshazlo primero.",
    focus_too_long: ({ most }) => `El enfoque puede tener hasta ${formatNumber(most)} caracteres.`,
    chapter_note_too_long: ({ most }) =>
      `La nota de un capítulo puede tener hasta ${formatNumber(most)} caracteres.`,
    memory_limit_too_low: ({ least }) =>
      `El límite de memoria debe ser de al menos ${formatNumber(least)} tokens.`,
    empty_title: () => "El título está vacío.",
    empty_note: () => "La nota está vacía.",
    fact_too_long: ({ most }) =>
      `Un hecho puede tener hasta ${formatNumber(most)} caracteres. Para algo más largo, fija una nota.`,
    no_such_fact: () => "Este chat ya no tiene ese hecho.",
    no_such_project: () => "Ese proyecto no existe. Puede que se haya eliminado.",
    not_a_chat: () => "Eso no se puede hacer con un chat temporal, un proyecto ni un archivo de proyecto.",
    project_text_too_long: ({ most }) =>
      `Tanto las instrucciones como las notas de un proyecto pueden tener hasta ${formatNumber(most)} caracteres. Añade el resto como archivo.`,
    about_me_too_long: ({ most }) =>
      `“Sobre mí” puede tener hasta ${formatNumber(most)} caracteres. Acorta esto o quita una línea en Ajustes.`,
    empty_message: () => "El mensaje está vacío.",
    message_too_long: ({ most_megabytes }) =>
      `Un mensaje puede contener hasta ${formatNumber(most_megabytes)} MB de texto. Envía este por partes.`,
    not_a_message: () => "Eso es un uso de una herramienta por el modelo, no un mensaje.",
    not_your_message: () => "Ese no es uno de tus mensajes en la versión del chat que se muestra.",
    not_a_reply: () => "Esa no es una respuesta de la versión del chat que se muestra.",
    nothing_to_retry: () => "Ningún mensaje espera respuesta.",
    nothing_to_continue: () => "El chat no termina en una respuesta que se pueda continuar.",
    nothing_to_answer: () =>
      "No hay ningún mensaje antes de esta respuesta, así que no hay nada que responder.",
    no_longer_queued: () => "Ese mensaje ya salió de la cola.",
    paste_unreadable: () => "No se pudo leer el archivo pegado.",
    attachment_gone: () => "Un archivo adjunto ya no está. Vuelve a adjuntarlo.",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      `No se pudo leer el archivo: ${detail}. Comprueba que siga ahí y que tengas permiso para abrirlo.`,
    not_a_file: () => "Esto no es un archivo. Si es una carpeta, adjunta los archivos que contiene.",
    too_large: ({ megabytes }) =>
      `El archivo supera los ${formatNumber(megabytes)} MB. Adjunta una parte más pequeña.`,
    empty: () => "El archivo no contiene texto. Comprueba que sea el que querías.",
    needs_scripts: () =>
      "La página no tiene texto hasta que se ejecutan sus scripts, y aquí no se ejecutan. Ábrela en un navegador y copia su texto.",
    unsupported: () =>
      "Este tipo de archivo no se puede leer. Adjunta una imagen, un PDF, un documento, una hoja de cálculo, una presentación o texto.",
    not_unicode: () => "El texto no está en UTF-8. Guárdalo de nuevo con la codificación UTF-8 y adjúntalo.",
    unsupported_image: () =>
      "Este tipo de imagen no se puede leer. Guárdala como JPEG, PNG, WebP o GIF y adjúntala.",
    too_many_pixels: ({ megapixels }) =>
      `La imagen tiene más de ${formatNumber(megapixels)} megapíxeles. Adjunta una copia más pequeña.`,
    old_or_locked_office: () =>
      "Este archivo antiguo de Office no se puede leer. Guárdalo como .docx, .xlsx, .pptx o PDF y adjúntalo.",
    locked_document: () =>
      "Este archivo está protegido con contraseña o contra copia. Adjunta una copia sin protección.",
    too_intricate: () =>
      `El documento tiene demasiadas celdas o párrafos, o están anidados en demasiados niveles. ${ATTACH_PART}`,
    locked_pdf: () =>
      "Este PDF está protegido con contraseña. Guarda o imprime una copia sin ella y adjúntala.",
    too_many_pages: ({ most }) => `Este PDF tiene más de ${formatNumber(most)} páginas. ${ATTACH_PART}`,
    too_complex: ({ megabytes }) =>
      `El documento ocupa más de ${formatNumber(megabytes)} MB al descomprimirse. ${ATTACH_PART}`,
    too_much_memory: ({ megabytes }) =>
      `Leer el documento requiere más de ${formatNumber(megabytes)} MB de RAM. ${ATTACH_PART}`,
    too_slow: ({ seconds }) =>
      `Leer el documento tarda más de ${formatNumber(seconds)} segundos. ${ATTACH_PART}`,
    reader_not_started: ({ detail }) =>
      `No se pudo iniciar el lector de documentos: ${detail}. Reinicia Throughline.`,
    damaged_image: () => `La imagen está dañada o en un formato ilegible. ${SAVE_AGAIN}`,
    damaged_pdf: () => `El PDF está dañado o en un formato ilegible. ${SAVE_AGAIN}`,
    damaged_document: () => `El documento está dañado o en un formato ilegible. ${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `No hay ningún conector llamado ${connector}.`,
    program_missing: ({ program }) =>
      `El conector necesita el programa ${program}, que no se encontró en este equipo. Instala ${productWith(program)} y vuelve a abrir Throughline.`,
    not_started: ({ program, detail }) => `No se pudo iniciar el programa ${program} (${detail}).`,
    exited: ({ code, last_words }) =>
      `El programa del conector terminó${code === null ? "" : ` con el código ${code}`}.${lastWords(last_words)}`,
    start_timed_out: ({ seconds, last_words }) =>
      `El conector no estuvo listo en ${formatNumber(seconds)} segundos.${lastWords(last_words)}`,
    timed_out: ({ seconds }) => `La herramienta no respondió en ${formatNumber(seconds)} segundos.`,
    unreachable: ({ detail }) =>
      `No se pudo acceder al conector (${detail}). Revisa su dirección y la conexión a internet.`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `Ningún conector responde en esa dirección (HTTP ${status}). Revisa la dirección, que suele terminar en /mcp.`
        : `El servidor del conector no hizo lo que se le pidió (HTTP ${status}).`,
    session_ended: () =>
      `El servidor del conector había cerrado la sesión, así que no se ejecutó nada. ${RETRY}`,
    unusable: ({ detail }) => `El conector no dio una respuesta utilizable (${detail}).`,
    too_large: ({ most_megabytes }) =>
      `La respuesta del conector supera los ${formatNumber(most_megabytes)} MB.`,
    too_many_tools: ({ most }) => `El conector tiene más de ${formatNumber(most)} herramientas.`,
    stopped: () => "Se detuvo el conector.",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "El conector necesita que inicies sesión.",
    sign_in_failed: ({ detail }) => `No se pudo iniciar sesión (${detail}).`,
    sign_in_timed_out: ({ minutes }) =>
      `El inicio de sesión no se completó en ${formatNumber(minutes)} minutos.`,
    no_sign_in: () =>
      "Este conector no ofrece inicio de sesión. Si necesita una clave, añádelo con el JSON que publican sus creadores.",
    client_id_needed: () =>
      "Este servicio no deja que las apps se registren solas. Quita el conector y vuelve a añadirlo con un ID de cliente del servicio.",
    secret_missing: ({ name }) =>
      `El secreto ${name} del conector no está en el llavero. Vuelve a escribirlo en Ajustes.`,
    bad_header: ({ name }) => `El encabezado ${name} contiene caracteres que no se pueden enviar.`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `Eso supera los ${formatNumber(most_kilobytes)} KB.`,
    malformed: ({ detail }) => `Eso no es una dirección web ni el JSON de un conector (${detail}).`,
    no_connector: () => "Eso no describe ningún conector: no contiene “command” ni “url”.",
    retired_transport: ({ name }) =>
      `${name} usa SSE, una forma de conexión ya retirada. Busca su dirección “streamable HTTP”, que suele terminar en /mcp.`,
    no_name: () => "El conector necesita un nombre.",
    name_taken: ({ name }) => `Ya hay un conector llamado ${name}. Elige otro nombre.`,
    unfilled: ({ blank }) => `Completa primero ${blank}.`,
  },
  unfitTools: {
    malformed: () => "Su definición está mal formada.",
    too_large: () => "Su definición es demasiado grande o tiene demasiados niveles.",
    argument_name: ({ argument }) => `Algunos proveedores rechazan el nombre de su argumento ${argument}.`,
    duplicate: () => "Otra herramienta del conector tiene el mismo nombre.",
  },
  importErrors: {
    unreadable: ({ detail }) =>
      `No se pudo leer el archivo: ${detail}. Comprueba que esté completo y que tengas permiso para abrirlo.`,
    not_a_file_or_folder: () => "Esto no es un archivo ni una carpeta. Elige la exportación en sí.",
    damaged_zip: ({ detail }) =>
      `El zip está dañado o incompleto (${detail}). Vuelve a descargarlo, o descomprímelo e importa la carpeta.`,
    locked_zip: () => "El zip está protegido con contraseña. Descomprímelo e importa la carpeta.",
    unpacks_too_large: ({ times, gigabytes }) =>
      `Al descomprimirse, el archivo ocupa más de ${formatNumber(times)} veces su tamaño, o más de ${formatNumber(gigabytes)} GB. Si confías en él, descomprímelo tú e importa el resultado.`,
    nested_too_deep: ({ most }) =>
      `Hay zips dentro de otros en más de ${formatNumber(most)} niveles. Descomprímelos e importa la carpeta.`,
    newer_format: ({ version }) =>
      `Esta exportación tiene el formato ${version}, de un Throughline más reciente. Actualiza la app para importarla.`,
    claude_manifest: () =>
      "Esta es la lista de descargas de Claude (un manifiesto), que no contiene chats. Descarga los zips que enlaza, como conversations-000.zip, e impórtalos.",
    all_skipped: ({ what, cause }) =>
      `No se pudo importar ningún chat. Se omitió: ${word(failures.skippedThings, what)}. ${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "No se encontraron chats. Elige una exportación de ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, LibreChat, LM Studio, Jan, Claude Code, Codex, pi o Throughline (JSON): el zip, su carpeta o el archivo JSON.",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `, línea ${formatNumber(number)}`,
    item: ({ number }) => `, elemento ${formatNumber(number)}`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `“${title}” (${file}${word(failures.places, place)})`,
    attached_file: ({ file, place }) => `Un archivo adjunto (${file}${word(failures.places, place)})`,
    more_parts: ({ count, file }) => `${plural(count, "# parte más", "# partes más")} de ${file}`,
  },
  brokenRules: {
    wrong_hash: () => "un archivo adjunto no coincide con su hash",
    no_id: () => "no tiene id",
    list_missing: () => "falta su lista de mensajes, resúmenes o elementos fijados",
    repeated_id: () => "dos mensajes tienen el mismo id",
    not_a_hash: () => "el hash de un adjunto no es un SHA-256",
    pages_out_of_place: () => "las tablas o páginas de un documento están fuera de lugar",
    before_parent: () => "un mensaje aparece antes que aquel del que depende",
    leaf_missing: () => "falta su último mensaje",
    ranges_apart: () => "los tramos de un resumen no son contiguos",
    summary_out_of_place: () => "un resumen está fuera de lugar",
    keeps_uncovered: () => "un resumen conserva un mensaje que no abarca",
    pin_missing: () => "falta un mensaje fijado",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "No es un JSON válido.",
    cut_short: () => "Está cortado. Si descargaste el archivo, vuelve a descargarlo.",
    not_unicode: () => "Su texto no está en UTF-8. Guarda el archivo de nuevo con la codificación UTF-8.",
    too_deep: ({ most }) => `Tiene más de ${formatNumber(most)} niveles de anidación.`,
    too_large: ({ megabytes, million_values }) =>
      `Supera los ${formatNumber(megabytes)} MB o tiene más de ${plural(million_values, "# millón", "# millones")} de valores.`,
    log_too_large: ({ gigabytes, million_records }) =>
      `Ocupa más de ${formatNumber(gigabytes)} GB o tiene más de ${plural(million_records, "# millón", "# millones")} de registros.`,
    not_a_chat: () => "No contiene mensajes en un formato que Throughline conozca.",
    empty_file: () => "El archivo está vacío. Vuelve a descargarlo o copiarlo.",
    only_zeros: () =>
      "El archivo solo contiene ceros, como cuando se corta una descarga o una copia. Vuelve a descargarlo o copiarlo.",
    web_page: () =>
      "Es una página web, como una de error o de inicio de sesión, y no contiene chats. Vuelve a descargar la exportación.",
    not_an_export: () =>
      "No contiene chats que Throughline pueda leer. Si es un archivo comprimido, descomprímelo primero. Si no, vuelve a descargarlo.",
    gemini_as_web_page: () =>
      "Es la actividad de Gemini como página web, que no se puede importar. En Google Takeout, elige Varios formatos en Mi actividad, cambia Registros de actividad a JSON y vuelve a exportar.",
    no_messages: () => "No tiene mensajes.",
    unknown_role: ({ role }) => `Se omitieron los mensajes con el rol “${role}”. Usa user o assistant.`,
    file_unread: ({ name }) =>
      `No se pudo leer su archivo “${name}”, así que solo se conserva el nombre. El chat sí se importó.`,
    damaged_or_empty: () => "Están dañadas o no contienen mensajes.",
    damaged: ({ detail }) => `Está dañado: ${detail}.`,
    breaks_rule: ({ cause }) => `Está dañado: ${word(failures.brokenRules, cause)}.`,
    rest_missing: ({ messages }) =>
      `El resto de este chat falta o está dañado. Solo se ${plural(messages, "importó su primer mensaje", "importaron sus primeros # mensajes")}, y pueden faltar resúmenes y elementos fijados.`,
    stray_part: () => "Es una parte de un chat grande cuyas otras partes faltan o están dañadas.",
    provider_data_too_large: () =>
      "Los datos que un proveedor guardó con sus respuestas eran demasiado grandes y se omitieron. No falta texto.",
  },
  modelFlaws: {
    gone: ({ name }) => `${name} ya no está.`,
    unreadable: ({ name, detail }) => `No se puede leer ${name}: ${detail}.`,
    path_not_unicode: ({ name }) => `La ruta de ${name} no es Unicode válido.`,
    not_gguf: ({ name }) => `${name} no es un archivo de modelo GGUF.`,
    damaged_header: ({ name }) => `${name} está incompleto o dañado: no se puede leer su encabezado.`,
    split: ({ name }) =>
      `${name} es una parte de un modelo dividido en varios archivos, y hace falta un solo archivo.`,
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `${name} está incompleto: le faltan ${formatBytes(Math.max(missing_bytes, 1000))} al final, de un total de ${formatBytes(whole_bytes)}.`,
    not_loaded: ({ name, detail }) => `No se pudo cargar ${name} (${detail}).`,
    no_chat_template: ({ name }) => `${name} no es un modelo de chat: no tiene plantilla de chat.`,
    unusable_template: ({ name, detail }) =>
      `${name} tiene una plantilla de chat que no se puede usar (${detail}).`,
    unusable_vocabulary: ({ name, detail }) =>
      `${name} tiene un vocabulario que no se puede usar (${detail}).`,
    window_too_small: ({ name, window, least }) =>
      `${name} solo lee ${formatNumber(window)} tokens de una vez, y un chat necesita ${formatNumber(least)}.`,
    no_such_variant: ({ name, variant }) =>
      `${name} no tiene ningún archivo GGUF con “${variant}” en el nombre.`,
    no_weights: ({ name }) => `${name} no contiene un modelo GGUF de un solo archivo ni pesos safetensors.`,
    missing_file: ({ name, file }) => `${name} no tiene ${file}.`,
    unreadable_weights: ({ name, detail }) => `${name} tiene pesos ilegibles (${detail}).`,
    foreign_architecture: ({ name, architecture }) =>
      `${name} es un modelo “${architecture}”, y solo se pueden convertir los modelos Llama y Granite 4. ${INSTEAD}`,
    foreign_layers: ({ name }) =>
      `${name} es un modelo híbrido, con capas Mamba o expertos, que no se puede convertir. ${INSTEAD}`,
    foreign_scaling: ({ name }) =>
      `${name} escala sus posiciones de una forma que no se puede convertir. ${INSTEAD}`,
    foreign_file: ({ name, file, detail }) =>
      `${name} tiene un ${file} que no se puede convertir (${detail}). ${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) =>
      `${name} tiene un tensor, ${tensor}, que no se puede convertir. ${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `${name} tiene un tokenizador que no se puede convertir. ${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "El procesador de este equipo no tiene las instrucciones AVX2 que necesita el modelo integrado. Conecta en su lugar un proveedor u Ollama.",
    not_included: () => "Este programa no tiene modelo integrado.",
    not_started: ({ detail }) => `No se pudo iniciar el modelo integrado: ${detail}. Reinicia Throughline.`,
    crashed: () =>
      "El modelo integrado se detuvo de forma inesperada, quizá por falta de RAM. Vuelve a intentarlo; si se repite, cierra otros programas o elige un modelo más pequeño.",
    shut_down: () => "Se cerró el modelo integrado.",
    not_installed: ({ model }) => `${model} no está en este equipo. Descárgalo o elige otro modelo.`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Vuelve a elegir el archivo, o elige otro modelo.`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Elimina el modelo y vuelve a descargarlo.`,
    out_of_memory: ({ window }) =>
      `No hay suficiente RAM para que este modelo lea ${aboutPages(window)} de una vez. Cierra otros programas, reduce cuánto lee o elige un modelo más pequeño.`,
    template_refused: () =>
      "La plantilla de chat de este modelo no puede dar formato a esta conversación. Elige otro modelo.",
    no_room_for_reply: ({ tokens, window }) =>
      `Esto ocupa ${aboutPages(tokens)} y el modelo lee ${aboutPages(window)} de una vez, lo que no deja espacio para una respuesta.`,
    failed_at_work: () =>
      "El modelo integrado falló mientras trabajaba. Vuelve a intentarlo o elige otro modelo.",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `Este modelo necesita ${formatBytes(needed_bytes)} de espacio en disco, y hay ${formatBytes(free_bytes)} libres. Libera espacio y vuelve a intentarlo.`,
    download_in_progress: () => "Hay una descarga de este modelo en curso.",
    not_saved: ({ detail }) => `No se pudo guardar el modelo: ${detail}.`,
    not_deleted: ({ model, detail }) => `No se pudo eliminar ${model}: ${detail}.`,
    setup_crashed: ({ detail }) =>
      `La preparación del modelo se detuvo de forma inesperada (${detail}). Vuelve a intentarlo; lo descargado se conserva.`,
    not_a_hub_name: ({ name }) =>
      `“${name}” no es el nombre de un modelo de Hugging Face, que tiene la forma propietario/modelo.`,
    not_on_hub: ({ name }) => `Hugging Face no tiene ningún modelo público llamado ${name}.`,
    hub_forbids: ({ name }) => `Hugging Face, o esta red, no permite descargar ${name}.`,
    hub_rate_limit: () =>
      "Hugging Face está limitando las descargas desde esta red. Vuelve a intentarlo más tarde.",
    hub_error: ({ status }) =>
      `Hugging Face respondió con el error ${status}. Vuelve a intentarlo más tarde.`,
    hub_connection_refused: () => `No se pudo acceder a Hugging Face. ${AGAIN}`,
    hub_unreachable: ({ detail }) => `No se pudo acceder a Hugging Face (${detail}). ${AGAIN}`,
    hub_timed_out: () => `Hugging Face dejó de responder. ${AGAIN}`,
    download_not_begun: ({ detail }) => `No se pudo empezar la descarga: ${detail}.`,
    download_interrupted: () => `Se interrumpió la descarga. ${AGAIN}`,
    wrong_checksum: ({ file }) =>
      `${file} llegó dañado: su suma de verificación no es la publicada. ${RETRY}`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) => `${name} debe ser una dirección web que empiece por http:// o https://.`,
    holds_credentials: ({ name }) => `${name} no debe contener un nombre de usuario ni una contraseña.`,
  },
  settingMistakes: {
    not_utf8: () => "no está guardado como UTF-8.",
    malformed: ({ detail }) => `${detail}.`,
    no_such_setting: () => "ese ajuste no existe.",
    not_a_table: ({ name, key }) => `${name(key)} no contiene otros ajustes.`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `${name(key)} debe estar entre ${value(key, lowest)} y ${value(key, highest)}.`,
    too_low: ({ name, value, key, lowest }) => `${name(key)} debe ser al menos ${value(key, lowest)}.`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `${field("tail_share")}, ${field("earlier_share")} y ${field("summary_share")} no deben sumar más que ${field("trigger")}.`;
    },
    not_a_model_name: ({ name, key }) =>
      `${name(key)} debe ser el nombre de un proveedor, una barra y un modelo.`,
    bad_provider_name: ({ key }) => `${inFile.name(key)} necesita un nombre sin barras.`,
    unknown_preset: ({ name, key }) => `${name(key)} no es un servicio que Throughline conozca.`,
    command_or_url: ({ key }) => `${inFile.name(key)} necesita command o url, solo uno de los dos.`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `No se puede usar la carpeta ${path}: ${detail}.`,
    unreadable: ({ detail }) => `No se puede leer ${FILE}: ${detail}.`,
    too_large: ({ most_megabytes }) => `${FILE} ocupa más de ${formatNumber(most_megabytes)} MB.`,
    mistake: ({ line, cause }) =>
      `${FILE} tiene un error en la línea ${line}: ${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      `${word(failures.settingsProblems, cause)} Corrígelo antes de cambiar nada más.`,
    change_refused: ({ cause }) => `No se guardó: ${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `No se pudieron guardar los ajustes: ${detail}.`,
    needs_no_connection: () => "El modelo integrado no necesita conexión. En su lugar, descarga uno.",
    unknown_service: () => "Throughline no conoce ese servicio.",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "La dirección" }),
  },
  missingModels: {
    not_connected: ({ model }) => `El modelo ${model} no está conectado. Elige otro o conéctalo.`,
    not_downloaded: ({ model }) => `El modelo ${model} no está en este equipo. Descárgalo o elige otro.`,
    no_such_provider: ({ provider }) => `No hay conectado ningún proveedor llamado ${provider}.`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "Este equipo no tiene un llavero que acepte la clave. Throughline puede conservarla hasta que cierres la app.",
    locked: () => "No se pudo abrir el llavero. Desbloquéalo y vuelve a intentarlo.",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "Se canceló la descarga.",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)} indica que este chat es demasiado largo para el modelo. Vuelve a intentarlo, condensa el chat o elige un modelo con más memoria.`,
    output_limit_too_high: ({ service }) =>
      `${who(service)} indica que este modelo no puede escribir una respuesta tan larga. Vuelve a intentarlo o reduce su límite de respuesta.`,
    per_minute_cap: ({ service }) =>
      `${who(service)} permite a tu cuenta menos texto por minuto del que este chat envía de una vez, así que esperar no servirá. Pon un límite de memoria a este chat o aumenta el límite de tu cuenta.`,
    rate_limit: ({ service }) =>
      `${who(service)} está limitando la rapidez con que puedes enviar. Espera un poco y vuelve a intentarlo.`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)} indica que se agotó la cuota de hoy. Vuelve a intentarlo ${minutes === null ? "mañana" : `en ${waitOf(minutes)}`} o elige otro modelo.`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)} indica que tu plan no incluye este modelo, así que esperar no servirá. Elige otro modelo${instead ? `, como ${instead},` : ""} o cambia de plan.`,
    privacy_settings: ({ service }) =>
      `${who(service)} indica que los ajustes de privacidad de tu cuenta excluyen este modelo. Cámbialos en su sitio web o elige otro modelo.`,
    billing: ({ service }) =>
      `${who(service)} indica que tu cuenta no tiene saldo o superó su límite de gasto. Revisa la facturación en su sitio web o elige otro modelo.`,
    unknown_model: ({ service }) =>
      `${who(service)} no tiene este modelo, o tu cuenta no puede usarlo. Elige otro modelo.`,
    tools_unsupported: ({ service }) =>
      `${who(service)} indica que este modelo no puede usar herramientas. Vuelve a intentarlo para seguir sin ellas.`,
    images_unsupported: ({ service }) =>
      `${who(service)} indica que este modelo no puede ver imágenes. Vuelve a intentarlo para seguir sin ellas, o elige otro modelo.`,
    body_too_large: ({ service }) =>
      `${who(service)} indica que esto es demasiado grande para enviarlo. Quita un adjunto o usa uno más pequeño.`,
    too_many_images: ({ service }) =>
      `${who(service)} indica que el chat tiene demasiadas imágenes. Vuelve a intentarlo o elige otro modelo.`,
    image_too_large: ({ service }) =>
      `${who(service)} indica que una imagen es demasiado grande. Usa una más pequeña o elige otro modelo.`,
    out_of_memory: ({ service }) =>
      `${who(service)} no tiene suficiente RAM para este modelo. Reduce cuánto lee de una vez o elige un modelo más pequeño.`,
    busy: ({ service }) =>
      `${who(service)} está ocupado o tiene problemas. Vuelve a intentarlo en un momento.`,
    filtered: ({ service }) =>
      `${who(service)} se negó a escribir esta respuesta. Reformula el mensaje o elige otro modelo.`,
    rejected: ({ service }) =>
      `${who(service)} se negó a responder. Lee el motivo y luego vuelve a intentarlo o elige otro modelo.`,
    key_needed: ({ service }) => `${who(service)} necesita una clave de API.`,
    key_refused: ({ service }) => `${who(service)} no aceptó la clave de API. Escribe una clave válida.`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)} indica que esta clave no pertenece a un único espacio de trabajo. En su sitio web, crea una clave para un solo espacio de trabajo y usa esa.`,
    key_malformed: () =>
      "Eso no parece una clave de API: tiene espacios o caracteres inusuales. Vuelve a copiarla.",
    key_variable_empty: ({ variable }) =>
      `La variable de entorno ${variable} no contiene ninguna clave de API. Defínela o escribe la clave.`,
    keychain_locked: () => "El llavero del sistema no se abrió. Desbloquéalo o vuelve a escribir la clave.",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)} no está accesible: nada responde en ${origin}. ${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)} no está accesible: la conexión con ${origin} tardó demasiado. ${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)} no está accesible en ${origin}. ${reconnect(hosted)}`,
    redirected: ({ service }) =>
      `${who(service)} remitió a otra dirección, a la que no se enviaron tu clave ni tu chat. Revisa la dirección.`,
    wrong_address: ({ service }) =>
      `${who(service)} no tiene esa API en esta dirección. Revisa la dirección.`,
    not_a_model_server: ({ origin }) =>
      `Lo que respondió en ${origin} no entiende este tipo de API. Revisa la dirección.`,
    no_answer: ({ service }) => `${who(service)} no respondió a tiempo. Vuelve a intentarlo en un momento.`,
    no_list: ({ service }) =>
      `${who(service)} no dio su lista de modelos a tiempo. Vuelve a intentarlo en un momento.`,
    fell_silent: ({ service }) =>
      `${who(service)} se quedó en silencio antes de terminar la respuesta. ${RETRY}`,
    too_much_data: ({ service }) =>
      `${who(service)} envió demasiados datos antes de terminar la respuesta. ${RETRY}`,
    failed_mid_reply: ({ service }) =>
      `${who(service)} tuvo un error antes de terminar la respuesta. ${RETRY}`,
    stream_broke: ({ service }) =>
      `${who(service)} cortó la conexión antes de terminar la respuesta. ${RETRY}`,
    broke_off: () => `La respuesta se cortó. ${RETRY}`,
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "Ese chat ya no está.",
    no_such_message: () => "Ese mensaje ya no está en este chat.",
    no_such_file: () => "Ese archivo adjunto ya no está.",
    no_such_backup: () => "Esa copia de seguridad ya no está.",
    leaf_moved: () => `Este chat se modificó desde otro lugar en el mismo momento. ${RETRY}`,
    too_new: () =>
      "Estos chats los guardó un Throughline más reciente. Actualiza Throughline para abrirlos. No se cambió nada.",
    disk_full: () =>
      "El disco está lleno. Libera espacio y vuelve a intentarlo. Lo ya guardado está a salvo.",
    read_only: () =>
      "Throughline no tiene permiso para escribir en su carpeta de datos. Revisa los permisos de esa carpeta y de sus archivos.",
    busy: () => "Otro programa tiene ocupados los chats. Vuelve a intentarlo en un momento.",
    in_use: () =>
      "Aún hay una respuesta, una importación u otra tarea en curso. Espera a que termine o detenla.",
    gave_way: () => `Esto tuvo que dar paso a algo más urgente. ${RETRY}`,
    damaged: () =>
      "Una parte del archivo que contiene tus chats está dañada. Se reparará en cuanto no haya ninguna respuesta ni importación en curso.",
    backup_damaged: () => "Esa copia de seguridad está dañada. No se cambió nada.",
    other: ({ detail }) => `No se pudieron leer o guardar los chats: ${detail}.`,
  },
  webErrors: {
    not_an_address: () => "Eso no es una dirección web. Debe empezar por http:// o https://.",
    holds_credentials: () => "No se abren direcciones que contengan un nombre de usuario o una contraseña.",
    address_too_long: ({ most }) => `La dirección tiene más de ${formatNumber(most)} caracteres.`,
    not_public: ({ url }) =>
      `${url} está en este equipo o en una red privada, así que no se abre sin tu permiso.`,
    no_such_site: ({ site }) => `No se encontró ${site}. Revisa la dirección y tu conexión a internet.`,
    unreachable: ({ site, detail }) => `No se pudo acceder a ${site}: ${detail}.`,
    too_slow: ({ site, seconds }) => `${site} no terminó de responder en ${formatNumber(seconds)} segundos.`,
    too_large: ({ site, megabytes }) =>
      `${site} envió más de ${formatNumber(megabytes)} MB, demasiado para leerlo.`,
    too_many_redirects: ({ site }) =>
      `${site} redirigió la visita una y otra vez. Puede que necesite cookies, que no se guardan.`,
    bad_redirect: ({ site }) => `${site} redirigió la visita a algo que no se puede abrir como página web.`,
    no_such_page: ({ site }) => `${site} no tiene ninguna página en esa dirección.`,
    visit_refused: ({ site, status }) =>
      `${site} rechazó la visita (HTTP ${status}). Puede que requiera iniciar sesión o que solo admita navegadores.`,
    site_failed: ({ site, status }) => `${site} respondió con un error (HTTP ${status}).`,
    empty_query: () => "No hay nada que buscar.",
    address_needed: ({ service }) => `${names[service]} necesita la dirección de tu servidor.`,
    bad_service_address: ({ service }) =>
      `La dirección de ${names[service]} debe empezar por http:// o https:// y no contener nombre de usuario ni contraseña.`,
    key_needed: ({ service }) => `${names[service]} necesita una clave. Puedes indicarla en Ajustes, en Web.`,
    key_gone: ({ service }) =>
      `La clave de ${names[service]} ya no está. Vuelve a indicarla en Ajustes, en Web.`,
    key_variable_empty: ({ variable }) =>
      `La variable ${variable}, que debería contener la clave para buscar en la web, está vacía.`,
    key_malformed: () => "La clave tiene espacios o caracteres que ninguna clave lleva. Vuelve a copiarla.",
    key_refused: ({ service }) =>
      `${names[service]} no aceptó la clave. Comprueba que esté completa y siga siendo válida.`,
    keyless_limit: ({ service }) =>
      `${names[service]} no permite más búsquedas sin clave por ahora. Inténtalo más tarde o añade una clave en Ajustes.`,
    rate_limit: ({ service }) =>
      `${names[service]} no permite más búsquedas por ahora. Inténtalo más tarde o elige otro servicio en Ajustes.`,
    json_switched_off: () =>
      "Este servidor SearXNG no responde a las apps. Quien lo administre puede añadir json a search.formats en su settings.yml.",
    engines_down: () =>
      "No respondió ninguno de los buscadores que usa este servidor SearXNG. Inténtalo más tarde.",
    service_moved: ({ service, origin }) =>
      `${names[service]} se trasladó a ${origin}. Si confías en esa dirección, úsala en su lugar.`,
    search_failed: ({ service, status, detail }) =>
      `${names[service]} respondió con un error (HTTP ${status}). ${detail}`,
    not_results: ({ service }) =>
      `La respuesta de ${names[service]} no contiene resultados de búsqueda. Revisa su dirección.`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
