import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber, plural } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutPages, aboutWords, inSeconds, moreRoom, ofPages, ofTokens, tokens } from "./counts";

const OTHER_SUMMARY_MODEL = "Повторите попытку или выберите в настройках другую модель для пересказов.";
const SAVE_AGAIN = "Сохраните новую копию и прикрепите её.";
const AGAIN = "Проверьте подключение к интернету и повторите попытку; уже скачанное сохранено.";
const INSTEAD = "Поищите её версию в формате GGUF.";

const form = onForm(app, (label) => `«${label}»`);
/** «Сервис» gives any name the same gender. */
const who = (service: string | null) => (service ? `Сервис ${service}` : "Сервер");
const allows = (limited: boolean) => (limited ? "Лимит памяти этого чата допускает" : "Эта модель вмещает");
const lastWords = (words: string) => (words ? ` Последний вывод:\n${words}` : "");
const reconnect = (hosted: boolean) =>
  hosted
    ? "Проверьте подключение к интернету и повторите попытку."
    : "Проверьте, что он запущен и адрес указан верно, и повторите попытку.";
const inMinutes = (count: number) => plural(count, "# минуту", "# минуты", "# минут");
const inTime = (minutes: number) =>
  minutes < 120 ? inMinutes(minutes) : plural(Math.ceil(minutes / 60), "# час", "# часа", "# часов");
const ofCharacters = (count: number) => plural(count, "# символа", "# символов", "# символов");
const ofLevels = (count: number) => plural(count, "# уровня", "# уровней", "# уровней");

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) => `${word(failures.storeErrors, error)} Папка данных: ${folder}.`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name}: ${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `Изображение: ${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `Не удалось записать ${path ?? "файл"}: ${detail}.`,
    arguments: ({ detail }) => detail,
    fault: () =>
      "В Throughline произошёл внутренний сбой. Сохранённое не пострадало. Пожалуйста, выберите в настройках «Сообщить о проблеме».",
    unknown: () => "Последний ответ получить не удалось.",
    cancelled: () => "Отменено. Ничего не потеряно.",
    chat_busy: () => "Этот чат занят ответом или пересказом. Дождитесь окончания или остановите его.",
    import_running: () => "Уже идёт другой импорт. Повторите, когда он закончится.",
    download_running: () => "Эта модель уже скачивается.",
    no_model: () => "Модель ещё не подключена. Подключите её в настройках.",
    meaning_too_slow: () => "Модель для поиска по смыслу отвечала слишком долго.",
    no_room: ({ budget }) =>
      `${allows(budget.limited)} ${aboutWords(budget.usable)}, а инструкции, закреплённое и инструменты не оставляют места для чата: превышение — ${aboutWords(budget.shortfall)}. Сократите инструкции, открепите что-нибудь или ${moreRoom(budget.limited)}.`,
    chat_too_long: ({ budget }) =>
      `Этот чат слишком длинный (превышение — ${aboutPages(budget.shortfall)}), а автоматическое уплотнение выключено. ${allows(budget.limited)} ${aboutPages(budget.usable)}. Уплотните чат, включите уплотнение или ${moreRoom(budget.limited)}.`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)} ${aboutWords(usable)}. Вместе с этим закреплённое заняло бы ${aboutWords(pins)}, и для чата осталось бы слишком мало места. Открепите что-нибудь другое или закрепите заметку покороче.`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `Это сообщение закреплено. После правки закреплённое заняло бы ${aboutWords(pins)}, а всего эта модель может прочитать ${aboutWords(usable)}. Сократите его или сначала открепите.`,
    summary_model_gone: ({ model }) =>
      `Модель ${model}, которую вы выбрали для пересказов, больше недоступна. Дальше их может писать модель самого чата по своей обычной цене, или выберите в настройках другую.`,
    too_little_to_compact: () => "Здесь слишком мало текста, чтобы пересказ что-то сэкономил.",
    nothing_set_aside: () => "Отложенных сообщений нет.",
    nothing_to_redo: () => "Не осталось ничего из того, по чему был написан этот пересказ.",
    memory_empty: () => "Память модели и так пуста.",
    summary_no_shorter: () => "Пересказ получился не короче самих сообщений, поэтому чат оставлен как есть.",
    no_room_for_pass: () =>
      `Рядом с пересказом в память модели не помещается даже небольшая часть чата. Ничего не изменилось. ${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "Модели не хватает места, чтобы прочитать чат и ответить по заметкам. Сократите инструкции, открепите что-нибудь или выберите модель с большей памятью.",
    empty_summary: () =>
      `Модель дважды выдала пустой пересказ, поэтому чат оставлен как есть. ${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      `Модель дважды отказалась писать пересказ или написала что-то другое, поэтому чат оставлен как есть. ${OTHER_SUMMARY_MODEL}`,
    reading_declined: () =>
      "Модель отказалась читать часть чата. Повторите попытку или выберите другую модель.",
    empty_reply: () => "Модель закончила, так и не дав ответа. Повторите попытку.",
    no_divider: () => "В этом чате нет разделителя, который можно отменить.",
    no_expansion: () => "После последнего разделителя сообщения не возвращались.",
    not_newest_divider: () => "Отменить можно только последний разделитель, а последний теперь другой.",
    no_summary_to_redo: () => "У последнего разделителя нет своего пересказа, который можно переписать.",
    not_newest_summary: () => "Изменить можно только последний пересказ: остальных модель уже не видит.",
    summary_shown_in_part: () =>
      "Места хватает только на начало пересказа, поэтому при правке остальное потерялось бы. Сначала уплотните чат.",
    summary_too_long: ({ tokens: length, most, limited }) =>
      `Этот пересказ слишком длинный: превышение — ${aboutWords(length - most)}. ${allows(limited)} пересказ длиной ${aboutWords(most)}. Пожалуйста, сократите его.`,
    no_such_version: () => "Этого пересказа нет в показанной версии чата.",
    newer_divider_in_the_way: () => "Мешает более новый пересказ или чистый лист. Сначала отмените его.",
    focus_too_long: ({ most }) => `Пожелание к пересказу должно быть не длиннее ${ofCharacters(most)}.`,
    chapter_note_too_long: ({ most }) => `Заметка к главе должна быть не длиннее ${ofCharacters(most)}.`,
    memory_limit_too_low: ({ least }) => `Лимит памяти должен быть не меньше ${ofTokens(least)}.`,
    empty_title: () => "Название не указано.",
    empty_note: () => "Заметка пуста.",
    fact_too_long: ({ most }) =>
      `Факт должен быть не длиннее ${ofCharacters(most)}. Более длинный текст закрепите как заметку.`,
    no_such_fact: () => "В этом чате больше нет такого факта.",
    no_such_project: () => "Такого проекта нет. Возможно, он удалён.",
    not_a_chat: () => "С временным чатом, проектом или файлом проекта этого сделать нельзя.",
    project_text_too_long: ({ most }) =>
      `И инструкции, и заметки проекта должны быть не длиннее ${ofCharacters(most)}. Остальное добавьте файлом.`,
    about_me_too_long: ({ most }) =>
      `Раздел «Обо мне» должен быть не длиннее ${ofCharacters(most)}. Сократите этот текст или удалите строку в настройках.`,
    empty_message: () => "Сообщение пусто.",
    message_too_long: ({ most_megabytes }) =>
      `Сообщение вмещает до ${formatNumber(most_megabytes)} МБ текста. Отправьте его по частям.`,
    not_a_message: () => "Это обращение модели к инструменту, а не сообщение.",
    not_your_message: () => "Это не одно из ваших сообщений в показанной версии чата.",
    not_a_reply: () => "Это не ответ в показанной версии чата.",
    nothing_to_retry: () => "Нет сообщения, которое ждёт ответа.",
    nothing_to_continue: () => "Чат не заканчивается ответом, который можно продолжить.",
    nothing_to_answer: () => "Перед этим ответом нет сообщения, поэтому отвечать не на что.",
    no_longer_queued: () => "Этого сообщения уже нет в очереди.",
    paste_unreadable: () => "Не удалось прочитать вставленный файл.",
    attachment_gone: () => "Прикреплённого файла больше нет. Прикрепите его снова.",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      `Не удалось прочитать файл: ${detail}. Проверьте, что он на месте и у вас есть к нему доступ.`,
    not_a_file: () => "Это не файл. Если это папка, прикрепите файлы из неё.",
    too_large: ({ megabytes }) => `Файл больше ${formatNumber(megabytes)} МБ. Прикрепите его часть поменьше.`,
    empty: () => "В файле нет текста. Проверьте, тот ли это файл.",
    needs_scripts: () =>
      "Текст на этой странице появляется только после запуска скриптов, а здесь они не запускаются. Откройте её в браузере и скопируйте текст.",
    unsupported: () =>
      "Файлы такого типа прочитать нельзя. Прикрепите изображение, PDF, документ, таблицу, презентацию или текст.",
    not_unicode: () => "Текст не в кодировке UTF-8. Сохраните его в UTF-8 и прикрепите снова.",
    unsupported_image: () =>
      "Изображения такого типа прочитать нельзя. Сохраните его как JPEG, PNG, WebP или GIF и прикрепите снова.",
    too_many_pixels: ({ megapixels }) =>
      `В изображении больше ${plural(megapixels, "# мегапикселя", "# мегапикселей", "# мегапикселей")}. Прикрепите уменьшенную копию.`,
    old_or_locked_office: () =>
      "Этот файл старой версии Office прочитать нельзя. Сохраните его как .docx, .xlsx, .pptx или PDF и прикрепите снова.",
    locked_document: () =>
      "Этот файл закрыт паролем или защищён от копирования. Прикрепите копию без защиты.",
    too_intricate: () =>
      "В документе слишком много ячеек или абзацев либо слишком глубокая вложенность. Прикрепите его часть.",
    locked_pdf: () =>
      "Этот PDF защищён паролем. Сохраните или напечатайте в файл копию без пароля и прикрепите её.",
    too_many_pages: ({ most }) => `В этом PDF больше ${ofPages(most)}. Прикрепите его часть.`,
    too_complex: ({ megabytes }) =>
      `После распаковки документ занимает больше ${formatNumber(megabytes)} МБ. Прикрепите его часть.`,
    too_much_memory: ({ megabytes }) =>
      `Для чтения документа нужно больше ${formatNumber(megabytes)} МБ оперативной памяти. Прикрепите его часть.`,
    too_slow: ({ seconds }) =>
      `Чтение документа занимает больше ${plural(seconds, "# секунды", "# секунд", "# секунд")}. Прикрепите его часть.`,
    reader_not_started: ({ detail }) =>
      `Не удалось запустить модуль чтения документов: ${detail}. Перезапустите Throughline.`,
    damaged_image: () => `Изображение повреждено или записано в нечитаемом виде. ${SAVE_AGAIN}`,
    damaged_pdf: () => `PDF повреждён или записан в нечитаемом виде. ${SAVE_AGAIN}`,
    damaged_document: () => `Документ повреждён или записан в нечитаемом виде. ${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `Коннектора с названием ${connector} нет.`,
    program_missing: ({ program }) =>
      `Коннектору нужна программа ${program}, но на этом компьютере она не найдена. Установите ${productWith(program)} и откройте Throughline заново.`,
    not_started: ({ program, detail }) => `Не удалось запустить программу ${program} (${detail}).`,
    exited: ({ code, last_words }) =>
      `Программа коннектора завершилась${code === null ? "" : ` с кодом ${code}`}.${lastWords(last_words)}`,
    start_timed_out: ({ seconds, last_words }) =>
      `Коннектор не запустился за ${inSeconds(seconds)}.${lastWords(last_words)}`,
    timed_out: ({ seconds }) => `Инструмент не ответил за ${inSeconds(seconds)}.`,
    unreachable: ({ detail }) =>
      `Не удалось связаться с коннектором (${detail}). Проверьте его адрес и подключение к интернету.`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `По этому адресу коннектор не отвечает (HTTP ${status}). Проверьте адрес: часто он оканчивается на /mcp.`
        : `Сервер коннектора не выполнил запрос (HTTP ${status}).`,
    session_ended: () =>
      "Сервер коннектора уже завершил сеанс, поэтому ничего не выполнено. Повторите попытку.",
    unusable: ({ detail }) => `Коннектор не дал пригодного ответа (${detail}).`,
    too_large: ({ most_megabytes }) => `Ответ коннектора больше ${formatNumber(most_megabytes)} МБ.`,
    too_many_tools: ({ most }) =>
      `У коннектора больше ${plural(most, "# инструмента", "# инструментов", "# инструментов")}.`,
    stopped: () => "Коннектор остановлен.",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "Для этого коннектора нужно войти в аккаунт.",
    sign_in_failed: ({ detail }) => `Не удалось войти (${detail}).`,
    sign_in_timed_out: ({ minutes }) => `Вход не был завершён за ${inMinutes(minutes)}.`,
    no_sign_in: () =>
      "У этого коннектора нет входа в аккаунт. Если ему нужен ключ, добавьте коннектор через JSON, который публикуют его разработчики.",
    client_id_needed: () =>
      "Этот сервис не позволяет приложениям регистрироваться самим. Удалите коннектор и добавьте его снова с ID клиента, полученным от сервиса.",
    secret_missing: ({ name }) =>
      `Секрета ${name} для этого коннектора нет в связке ключей. Введите его снова в настройках.`,
    bad_header: ({ name }) => `В заголовке ${name} есть символы, которые нельзя отправить.`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `Этот текст больше ${formatNumber(most_kilobytes)} КБ.`,
    malformed: ({ detail }) => `Это не веб-адрес и не JSON коннектора (${detail}).`,
    no_connector: () => "Здесь не описан коннектор: нигде нет ни «command», ни «url».",
    retired_transport: ({ name }) =>
      `${name} использует SSE — устаревший способ подключения. Поищите его адрес для «streamable HTTP»: часто он оканчивается на /mcp.`,
    no_name: () => "Коннектору нужно название.",
    name_taken: ({ name }) => `Коннектор с названием ${name} уже есть. Выберите другое название.`,
    unfilled: ({ blank }) => `Сначала заполните ${blank}.`,
  },
  unfitTools: {
    malformed: () => "Его описание составлено неверно.",
    too_large: () => "Его описание слишком велико или имеет слишком глубокую вложенность.",
    argument_name: ({ argument }) => `Некоторые провайдеры не принимают имя его аргумента ${argument}.`,
    duplicate: () => "У коннектора есть другой инструмент с тем же именем.",
  },
  importErrors: {
    unreadable: ({ detail }) =>
      `Не удалось прочитать файл: ${detail}. Проверьте, что он цел и у вас есть к нему доступ.`,
    not_a_file_or_folder: () => "Это не файл и не папка. Выберите сам экспорт.",
    damaged_zip: ({ detail }) =>
      `Zip-архив повреждён или неполон (${detail}). Скачайте его заново или распакуйте и импортируйте папку.`,
    locked_zip: () => "Zip-архив защищён паролем. Распакуйте его и импортируйте папку.",
    unpacks_too_large: ({ times, gigabytes }) =>
      `При распаковке файл вырастает более чем в ${plural(times, "# раз", "# раза", "# раз")} или превышает ${formatNumber(gigabytes)} ГБ. Если вы ему доверяете, распакуйте его сами и импортируйте результат.`,
    nested_too_deep: ({ most }) =>
      `Zip-архивы вложены друг в друга глубже ${ofLevels(most)}. Распакуйте их и импортируйте папку.`,
    newer_format: ({ version }) =>
      `Этот экспорт в формате ${version} создан более новой версией Throughline. Чтобы импортировать его, обновите приложение.`,
    claude_manifest: () =>
      "Это список загрузок Claude (манифест), чатов в нём нет. Скачайте архивы, на которые он ссылается, например conversations-000.zip, и импортируйте их.",
    all_skipped: ({ what, cause }) =>
      `Не удалось импортировать ни одного чата. Пропущено: ${word(failures.skippedThings, what)}. ${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "Чаты не найдены. Выберите экспорт из ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, LibreChat, LM Studio, Jan, Claude Code, Codex, pi или Throughline (JSON): zip-архив, его папку или файл JSON.",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `, строка ${formatNumber(number)}`,
    item: ({ number }) => `, элемент ${formatNumber(number)}`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `«${title}» (${file}${word(failures.places, place)})`,
    attached_file: ({ file, place }) => `Прикреплённый файл (${file}${word(failures.places, place)})`,
    more_parts: ({ count, file }) => `Ещё ${plural(count, "# часть", "# части", "# частей")} файла ${file}`,
  },
  brokenRules: {
    wrong_hash: () => "прикреплённый файл не соответствует своему хешу",
    no_id: () => "нет идентификатора",
    list_missing: () => "нет списка сообщений, пересказов или закреплённого",
    repeated_id: () => "у двух сообщений один идентификатор",
    not_a_hash: () => "хеш вложения — не SHA-256",
    pages_out_of_place: () => "таблицы или страницы документа не на своих местах",
    before_parent: () => "сообщение стоит раньше того, за которым следует",
    leaf_missing: () => "нет последнего сообщения",
    ranges_apart: () => "диапазоны пересказа не примыкают друг к другу",
    summary_out_of_place: () => "пересказ не на своём месте",
    keeps_uncovered: () => "пересказ сохраняет сообщение, которого не охватывает",
    pin_missing: () => "нет закреплённого сообщения",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "Это некорректный JSON.",
    cut_short: () => "Данные обрываются. Если файл был скачан, скачайте его заново.",
    not_unicode: () => "Текст не в кодировке UTF-8. Сохраните файл заново в UTF-8.",
    too_deep: ({ most }) => `Вложенность глубже ${ofLevels(most)}.`,
    too_large: ({ megabytes, million_values }) =>
      `Здесь больше ${formatNumber(megabytes)} МБ или больше ${formatNumber(million_values)} млн значений.`,
    log_too_large: ({ gigabytes, million_records }) =>
      `Здесь больше ${formatNumber(gigabytes)} ГБ или больше ${formatNumber(million_records)} млн записей.`,
    not_a_chat: () => "Здесь нет сообщений в известном Throughline виде.",
    empty_file: () => "Файл пуст. Скачайте или скопируйте его заново.",
    only_zeros: () =>
      "В файле одни нули: так бывает, когда скачивание или копирование обрывается. Скачайте или скопируйте его заново.",
    web_page: () =>
      "Это веб-страница, например с ошибкой или формой входа, и чатов в ней нет. Скачайте экспорт заново.",
    not_an_export: () =>
      "Здесь нет чатов, которые Throughline может прочитать. Если это архив, сначала распакуйте его. Если нет — скачайте заново.",
    gemini_as_web_page: () =>
      "Это история действий Gemini в виде веб-страницы, её импортировать нельзя. В Google Takeout в разделе «Мои действия» (My Activity) нажмите «Несколько форматов» (Multiple formats), выберите JSON для записей о действиях (Activity records) и повторите экспорт.",
    no_messages: () => "Здесь нет сообщений.",
    unknown_role: ({ role }) => `Сообщения с ролью «${role}» пропущены. Используйте user или assistant.`,
    file_unread: ({ name }) =>
      `Файл «${name}» не удалось прочитать, поэтому сохранено только имя. Сам чат импортирован.`,
    damaged_or_empty: () => "Они повреждены или не содержат сообщений.",
    damaged: ({ detail }) => `Данные повреждены: ${detail}.`,
    breaks_rule: ({ cause }) => `Данные повреждены: ${word(failures.brokenRules, cause)}.`,
    rest_missing: ({ messages }) =>
      `Остальная часть этого чата отсутствует или повреждена. Импортировано только начало (${plural(messages, "# сообщение", "# сообщения", "# сообщений")}); пересказов и закреплённого может не хватать.`,
    stray_part: () => "Это часть большого чата, остальные части которого отсутствуют или повреждены.",
    provider_data_too_large: () =>
      "Данные, которые провайдер хранил вместе с ответами, оказались слишком велики и пропущены. Весь текст на месте.",
  },
  modelFlaws: {
    gone: ({ name }) => `Файла ${name} больше нет на месте.`,
    unreadable: ({ name, detail }) => `Не удаётся прочитать ${name}: ${detail}.`,
    path_not_unicode: ({ name }) => `Путь к ${name} содержит недопустимые для Юникода символы.`,
    not_gguf: ({ name }) => `${name} — не файл модели GGUF.`,
    damaged_header: ({ name }) => `Файл ${name} неполон или повреждён: не читается его заголовок.`,
    split: ({ name }) => `${name} — часть модели, разбитой на несколько файлов, а нужен один файл.`,
    // Rounded up, so that a few bytes do not show as nothing.
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `Файл ${name} неполон: в конце не хватает ${formatBytes(Math.max(missing_bytes, 1000))} из ${formatBytes(whole_bytes)}.`,
    not_loaded: ({ name, detail }) => `Не удалось загрузить ${name} (${detail}).`,
    no_chat_template: ({ name }) => `${name} — не модель для чата: у неё нет шаблона чата.`,
    unusable_template: ({ name, detail }) => `У модели ${name} непригодный шаблон чата (${detail}).`,
    unusable_vocabulary: ({ name, detail }) => `У модели ${name} непригодный словарь (${detail}).`,
    window_too_small: ({ name, window, least }) =>
      `${name} читает за раз только ${tokens(window)}, а для чата нужно ${formatNumber(least)}.`,
    no_such_variant: ({ name, variant }) => `У модели ${name} нет файла GGUF с «${variant}» в имени.`,
    no_weights: ({ name }) => `В ${name} нет ни модели GGUF одним файлом, ни весов safetensors.`,
    missing_file: ({ name, file }) => `У модели ${name} нет файла ${file}.`,
    unreadable_weights: ({ name, detail }) => `У модели ${name} не читаются веса (${detail}).`,
    foreign_architecture: ({ name, architecture }) =>
      `${name} — модель типа «${architecture}», а преобразовать можно только модели Llama и Granite 4. ${INSTEAD}`,
    foreign_layers: ({ name }) =>
      `${name} — гибридная модель со слоями Mamba или экспертами, её нельзя преобразовать. ${INSTEAD}`,
    foreign_scaling: ({ name }) =>
      `Модель ${name} масштабирует позиции способом, который нельзя преобразовать. ${INSTEAD}`,
    foreign_file: ({ name, file, detail }) =>
      `У модели ${name} нельзя преобразовать файл ${file} (${detail}). ${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) =>
      `У модели ${name} нельзя преобразовать тензор ${tensor}. ${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `У модели ${name} нельзя преобразовать токенизатор. ${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "Процессор этого компьютера не поддерживает инструкции AVX2, нужные встроенной модели. Подключите провайдера или Ollama.",
    not_included: () => "В этой программе нет встроенной модели.",
    not_started: ({ detail }) =>
      `Не удалось запустить встроенную модель: ${detail}. Перезапустите Throughline.`,
    crashed: () =>
      "Встроенная модель неожиданно остановилась — возможно, не хватило оперативной памяти. Попробуйте ещё раз; если это повторится, закройте другие программы или выберите модель поменьше.",
    shut_down: () => "Встроенная модель была выключена.",
    not_installed: ({ model }) => `Модели ${model} нет на этом компьютере. Скачайте её или выберите другую.`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Выберите файл заново или возьмите другую модель.`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Удалите модель и скачайте её заново.`,
    out_of_memory: ({ window }) =>
      `Не хватает оперативной памяти, чтобы эта модель читала ${aboutPages(window)} за раз. Закройте другие программы, уменьшите объём чтения или выберите модель поменьше.`,
    template_refused: () =>
      "Шаблон чата этой модели не подходит для этого разговора. Выберите другую модель.",
    no_room_for_reply: ({ tokens: length, window }) =>
      `Это занимает ${aboutPages(length)}, а модель читает за раз ${aboutPages(window)}, поэтому для ответа не остаётся места.`,
    failed_at_work: () =>
      "Во время работы встроенной модели произошёл сбой. Повторите попытку или выберите другую модель.",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `Этой модели нужно ${formatBytes(needed_bytes)} на диске, а свободно ${formatBytes(free_bytes)}. Освободите место и повторите попытку.`,
    download_in_progress: () => "Эта модель сейчас скачивается.",
    not_saved: ({ detail }) => `Не удалось сохранить модель: ${detail}.`,
    not_deleted: ({ model, detail }) => `Не удалось удалить ${model}: ${detail}.`,
    setup_crashed: ({ detail }) =>
      `Подготовка модели неожиданно прервалась (${detail}). Повторите попытку; уже скачанное сохранено.`,
    not_a_hub_name: ({ name }) =>
      `«${name}» — не название модели на Hugging Face: оно должно иметь вид владелец/модель.`,
    not_on_hub: ({ name }) => `На Hugging Face нет общедоступной модели с названием ${name}.`,
    hub_forbids: ({ name }) => `Hugging Face или эта сеть не разрешает скачать ${name}.`,
    hub_rate_limit: () => "Hugging Face ограничивает скачивание из этой сети. Повторите попытку позже.",
    hub_error: ({ status }) => `Сайт Hugging Face ответил ошибкой ${status}. Повторите попытку позже.`,
    hub_connection_refused: () => `Не удалось связаться с Hugging Face. ${AGAIN}`,
    hub_unreachable: ({ detail }) => `Не удалось связаться с Hugging Face (${detail}). ${AGAIN}`,
    hub_timed_out: () => `Сайт Hugging Face перестал отвечать. ${AGAIN}`,
    download_not_begun: ({ detail }) => `Не удалось начать скачивание: ${detail}.`,
    download_interrupted: () => `Скачивание прервалось. ${AGAIN}`,
    wrong_checksum: ({ file }) =>
      `Файл ${file} пришёл повреждённым: его контрольная сумма не совпадает с опубликованной. Повторите попытку.`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) =>
      `${name} должен быть веб-адресом, который начинается с http:// или https://.`,
    holds_credentials: ({ name }) => `${name} не должен содержать имя пользователя или пароль.`,
  },
  settingMistakes: {
    not_utf8: () => "файл сохранён не в UTF-8.",
    malformed: ({ detail }) => `${detail}.`,
    no_such_setting: () => "такой настройки нет.",
    not_a_table: ({ name, key }) => `${name(key)} не содержит других настроек.`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `значение ${name(key)} должно быть от ${value(key, lowest)} до ${value(key, highest)}.`,
    too_low: ({ name, value, key, lowest }) =>
      `значение ${name(key)} должно быть не меньше ${value(key, lowest)}.`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `сумма значений ${field("tail_share")}, ${field("earlier_share")} и ${field("summary_share")} не должна превышать ${field("trigger")}.`;
    },
    not_a_model_name: ({ name, key }) =>
      `значение ${name(key)} должно состоять из названия провайдера, косой черты и модели.`,
    bad_provider_name: ({ key }) => `для ${inFile.name(key)} нужно название без косой черты.`,
    unknown_preset: ({ name, key }) => `в ${name(key)} указан сервис, неизвестный Throughline.`,
    command_or_url: ({ key }) => `для ${inFile.name(key)} нужно указать либо command, либо url.`,
    bad_address: ({ name, key, cause }) =>
      word(failures.addressFaults, { ...cause, name: `параметр ${name(key)}` }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `Папку ${path} нельзя использовать: ${detail}.`,
    unreadable: ({ detail }) => `Не удаётся прочитать settings.toml: ${detail}.`,
    too_large: ({ most_megabytes }) => `Файл settings.toml больше ${formatNumber(most_megabytes)} МБ.`,
    mistake: ({ line, cause }) =>
      `В settings.toml ошибка в строке ${line}: ${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      `${word(failures.settingsProblems, cause)} Исправьте это, прежде чем менять что-то ещё.`,
    change_refused: ({ cause }) => `Не сохранено: ${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `Не удалось сохранить настройки: ${detail}.`,
    needs_no_connection: () => "Встроенную модель не нужно подключать. Просто скачайте её.",
    unknown_service: () => "Throughline не знает такого сервиса.",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "Адрес" }),
  },
  missingModels: {
    not_connected: ({ model }) => `Модель ${model} не подключена. Выберите другую или подключите её.`,
    not_downloaded: ({ model }) => `Модели ${model} нет на этом компьютере. Скачайте её или выберите другую.`,
    no_such_provider: ({ provider }) => `Провайдер с названием ${provider} не подключён.`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "На этом компьютере нет связки ключей, которая приняла бы ключ. Throughline может хранить его до закрытия приложения.",
    locked: () => "Не удалось открыть связку ключей. Разблокируйте её и повторите попытку.",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "Скачивание отменено.",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)} сообщает, что этот чат слишком длинный для модели. Повторите попытку, уплотните чат или выберите модель с большей памятью.`,
    output_limit_too_high: ({ service }) =>
      `${who(service)} сообщает, что эта модель не может написать такой длинный ответ. Повторите попытку или уменьшите предел длины ответа.`,
    per_minute_cap: ({ service }) =>
      `${who(service)} разрешает вашему аккаунту меньше текста в минуту, чем этот чат отправляет за раз, поэтому ждать бесполезно. Задайте лимит памяти для этого чата или повысьте лимит аккаунта.`,
    rate_limit: ({ service }) =>
      `${who(service)} ограничивает частоту отправки. Немного подождите и повторите попытку.`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)} сообщает, что лимит на сегодня исчерпан. Повторите попытку ${minutes === null ? "завтра" : `через ${inTime(minutes)}`} или выберите другую модель.`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)} сообщает, что эта модель не входит в ваш тариф, поэтому ждать бесполезно. Выберите другую модель${instead ? `, например ${instead},` : ""} или смените тариф.`,
    privacy_settings: ({ service }) =>
      `${who(service)} сообщает, что настройки конфиденциальности вашего аккаунта не допускают эту модель. Измените их на его сайте или выберите другую модель.`,
    billing: ({ service }) =>
      `${who(service)} сообщает, что на вашем счёте закончились средства или превышен лимит расходов. Проверьте оплату на его сайте или выберите другую модель.`,
    unknown_model: ({ service }) =>
      `${who(service)} не предоставляет эту модель, или она недоступна вашему аккаунту. Выберите другую модель.`,
    tools_unsupported: ({ service }) =>
      `${who(service)} сообщает, что эта модель не умеет пользоваться инструментами. Повторите попытку, чтобы продолжить без них.`,
    images_unsupported: ({ service }) =>
      `${who(service)} сообщает, что эта модель не видит изображений. Повторите попытку, чтобы продолжить без них, или выберите другую модель.`,
    body_too_large: ({ service }) =>
      `${who(service)} сообщает, что запрос слишком велик. Уберите вложение или замените его на меньшее.`,
    too_many_images: ({ service }) =>
      `${who(service)} сообщает, что в чате слишком много изображений. Повторите попытку или выберите другую модель.`,
    image_too_large: ({ service }) =>
      `${who(service)} сообщает, что изображение слишком велико. Возьмите изображение поменьше или выберите другую модель.`,
    out_of_memory: ({ service }) =>
      `${who(service)} не может выделить этой модели достаточно оперативной памяти. Уменьшите объём, который она читает за раз, или выберите модель поменьше.`,
    busy: ({ service }) => `${who(service)} перегружен или работает со сбоями. Повторите попытку чуть позже.`,
    filtered: ({ service }) =>
      `${who(service)} отказался писать этот ответ. Переформулируйте сообщение или выберите другую модель.`,
    rejected: ({ service }) =>
      `${who(service)} отказался отвечать. Прочитайте причину, затем повторите попытку или выберите другую модель.`,
    key_needed: ({ service }) => `${who(service)} требует API-ключ.`,
    key_refused: ({ service }) => `${who(service)} не принял API-ключ. Введите действующий ключ.`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)} сообщает, что этот ключ не привязан к одному рабочему пространству. Создайте на его сайте ключ для одного пространства и введите его.`,
    key_malformed: () =>
      "Это не похоже на API-ключ: в нём есть пробелы или необычные символы. Скопируйте его заново.",
    key_variable_empty: ({ variable }) =>
      `В переменной окружения ${variable} нет API-ключа. Задайте её или введите ключ.`,
    keychain_locked: () => "Системная связка ключей не открылась. Разблокируйте её или введите ключ заново.",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)} недоступен: по адресу ${origin} никто не отвечает. ${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)} недоступен: подключение к ${origin} заняло слишком много времени. ${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)} недоступен по адресу ${origin}. ${reconnect(hosted)}`,
    redirected: ({ service }) =>
      `${who(service)} перенаправил на другой адрес; ваш ключ и чат туда не отправлялись. Проверьте адрес.`,
    wrong_address: ({ service }) =>
      `${who(service)} не предоставляет такого API по этому адресу. Проверьте адрес.`,
    not_a_model_server: ({ origin }) =>
      `То, что ответило по адресу ${origin}, не поддерживает такой API. Проверьте адрес.`,
    no_answer: ({ service }) => `${who(service)} не ответил вовремя. Повторите попытку чуть позже.`,
    no_list: ({ service }) =>
      `${who(service)} не прислал список моделей вовремя. Повторите попытку чуть позже.`,
    fell_silent: ({ service }) => `${who(service)} замолчал, не закончив ответ. Повторите попытку.`,
    too_much_data: ({ service }) =>
      `${who(service)} прислал слишком много данных, не закончив ответ. Повторите попытку.`,
    failed_mid_reply: ({ service }) =>
      `${who(service)} столкнулся с ошибкой и не закончил ответ. Повторите попытку.`,
    stream_broke: ({ service }) => `${who(service)} оборвал связь, не закончив ответ. Повторите попытку.`,
    broke_off: () => "Ответ оборвался. Повторите попытку.",
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "Этого чата больше нет.",
    no_such_message: () => "Этого сообщения больше нет в чате.",
    no_such_file: () => "Этого прикреплённого файла больше нет.",
    no_such_backup: () => "Этой резервной копии больше нет.",
    leaf_moved: () => "В тот же момент этот чат изменили откуда-то ещё. Повторите попытку.",
    too_new: () =>
      "Эти чаты сохранены более новой версией Throughline. Чтобы открыть их, обновите Throughline. Ничего не изменилось.",
    disk_full: () => "Диск заполнен. Освободите место и повторите попытку. Уже сохранённое не пострадало.",
    read_only: () =>
      "У Throughline нет прав на запись в папку данных. Проверьте права доступа к этой папке и её файлам.",
    busy: () => "Чаты заняты другой программой. Повторите попытку чуть позже.",
    in_use: () => "Ещё идёт ответ, импорт или другая работа. Дождитесь окончания или остановите её.",
    gave_way: () => "Пришлось уступить более срочной задаче. Повторите попытку.",
    damaged: () =>
      "Часть файла с вашими чатами повреждена. Он будет исправлен, как только не будет идти ни ответ, ни импорт.",
    backup_damaged: () => "Эта резервная копия повреждена. Ничего не изменилось.",
    other: ({ detail }) => `Не удалось прочитать или сохранить чаты: ${detail}.`,
  },
  webErrors: {
    not_an_address: () => "Это не веб-адрес. Он должен начинаться с http:// или https://.",
    holds_credentials: () => "Адреса с именем пользователя или паролем не открываются.",
    address_too_long: ({ most }) => `Адрес длиннее ${ofCharacters(most)}.`,
    not_public: ({ url }) =>
      `${url} находится на этом компьютере или в частной сети, поэтому без вашего разрешения не открывается.`,
    no_such_site: ({ site }) => `Сайт ${site} не найден. Проверьте адрес и подключение к интернету.`,
    unreachable: ({ site, detail }) => `Не удалось связаться с ${site}: ${detail}.`,
    too_slow: ({ site, seconds }) => `Сайт ${site} не закончил ответ за ${inSeconds(seconds)}.`,
    too_large: ({ site, megabytes }) =>
      `Сайт ${site} прислал больше ${formatNumber(megabytes)} МБ — слишком много для чтения.`,
    too_many_redirects: ({ site }) =>
      `Сайт ${site} раз за разом перенаправлял на другие адреса. Возможно, ему нужны файлы cookie, а они не сохраняются.`,
    bad_redirect: ({ site }) => `Сайт ${site} перенаправил на то, что нельзя открыть как веб-страницу.`,
    no_such_page: ({ site }) => `На сайте ${site} нет страницы по этому адресу.`,
    visit_refused: ({ site, status }) =>
      `Сайт ${site} отказал в доступе (HTTP ${status}). Возможно, он требует входа или пускает только браузеры.`,
    site_failed: ({ site, status }) => `Сайт ${site} ответил ошибкой (HTTP ${status}).`,
    empty_query: () => "Поисковый запрос пуст.",
    address_needed: ({ service }) => `Для ${names[service]} нужен адрес вашего сервера.`,
    bad_service_address: ({ service }) =>
      `Адрес ${names[service]} должен начинаться с http:// или https:// и не содержать имени пользователя или пароля.`,
    key_needed: ({ service }) =>
      `Для ${names[service]} нужен ключ. Его можно указать в настройках, в разделе «Интернет».`,
    key_gone: ({ service }) =>
      `Ключа для ${names[service]} больше нет. Укажите его снова в настройках, в разделе «Интернет».`,
    key_variable_empty: ({ variable }) =>
      `Переменная ${variable}, в которой должен быть ключ для поиска в интернете, пуста.`,
    key_malformed: () =>
      "В ключе есть пробелы или символы, которых в ключах не бывает. Скопируйте его заново.",
    key_refused: ({ service }) =>
      `Сервис ${names[service]} не принял ключ. Проверьте, что он скопирован целиком и ещё действует.`,
    keyless_limit: ({ service }) =>
      `${names[service]} пока не разрешает новых запросов без ключа. Попробуйте позже или добавьте ключ в настройках.`,
    rate_limit: ({ service }) =>
      `${names[service]} пока не разрешает новых запросов. Попробуйте позже или выберите в настройках другой сервис.`,
    json_switched_off: () =>
      "Этот сервер SearXNG не отвечает приложениям. Его администратор может добавить json в search.formats в файле settings.yml.",
    engines_down: () => "Ни одна из поисковых систем этого сервера SearXNG не ответила. Попробуйте позже.",
    service_moved: ({ service, origin }) =>
      `Сервис ${names[service]} переехал на ${origin}. Если вы доверяете этому адресу, укажите его.`,
    search_failed: ({ service, status, detail }) =>
      `Сервис ${names[service]} ответил ошибкой (HTTP ${status}). ${detail}`,
    not_results: ({ service }) =>
      `В ответе ${names[service]} нет результатов поиска. Проверьте адрес сервиса.`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
