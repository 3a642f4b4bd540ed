import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { bidi, formatBytes, formatNumber, plural } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import {
  aboutPages,
  aboutWords,
  moreRoom,
  ofCharacters,
  ofMessages,
  ofMinutes,
  ofPages,
  ofSeconds,
  ofTokens,
  ofTools,
  sentences,
} from "./counts";

const OTHER_SUMMARY_MODEL = "أعد المحاولة، أو اختر نموذجًا آخر للملخصات في الإعدادات.";
const SAVE_AGAIN = "احفظ نسخة جديدة وأرفقها.";
const AGAIN = "تحقق من الاتصال بالإنترنت وأعد المحاولة؛ ما نُزّل محفوظ.";
const INSTEAD = "ابحث عن إصدار منه بتنسيق GGUF.";

const form = onForm(app, (label) => bidi`«${label}»`);
const who = (service: string | null) => service ?? "الخادم";
const http = (status: number) => bidi`HTTP ${status}`;
const capacity = (limited: boolean) => (limited ? "حد ذاكرة هذه المحادثة" : "هذا النموذج");
const lastWords = (words: string) => (words ? bidi` آخر ما كتبه:\n${words}` : "");
const reconnect = (hosted: boolean) =>
  hosted
    ? "تحقق من اتصالك بالإنترنت، ثم أعد المحاولة."
    : "تحقق من أنه يعمل ومن صحة العنوان، ثم أعد المحاولة.";
const ofWait = (minutes: number) =>
  minutes < 120
    ? ofMinutes(minutes)
    : plural(Math.ceil(minutes / 60), "# ساعة", "ساعة واحدة", "ساعتين", "# ساعات", "# ساعة", "# ساعة");
const ofMillions = (count: number) =>
  plural(count, "# مليون", "مليون", "مليوني", "# ملايين", "# مليون", "# مليون");
const ofLevels = (count: number) =>
  plural(count, "# مستوى", "مستوى واحد", "مستويين", "# مستويات", "# مستوى", "# مستوى");

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) => bidi`${word(failures.storeErrors, error)} مجلد البيانات هو ${folder}.`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => bidi`المرفق ${name}: ${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => bidi`الصورة: ${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => bidi`تعذّرت كتابة ${path ?? "الملف"}: ${detail}.`,
    arguments: ({ detail }) => detail,
    fault: () => "واجه Throughline خللًا داخليًا. ما حُفظ بأمان. يُرجى اختيار «الإبلاغ عن مشكلة» في الإعدادات.",
    unknown: () => "فشل الرد الأخير.",
    cancelled: () => "تم الإلغاء. لم يُفقد شيء.",
    chat_busy: () => "هذه المحادثة مشغولة برد أو ملخص. انتظر حتى ينتهي، أو أوقفه.",
    import_running: () => "هناك استيراد آخر جارٍ. أعد المحاولة بعد انتهائه.",
    download_running: () => "هذا النموذج قيد التنزيل بالفعل.",
    no_model: () => "لم يُوصَّل أي نموذج بعد. وصّل نموذجًا في الإعدادات.",
    meaning_too_slow: () => "تأخر نموذج البحث بالمعنى كثيرًا في الإجابة.",
    no_room: ({ budget }) =>
      bidi`يسع ${capacity(budget.limited)} ${aboutWords(budget.usable)}، ولا تترك التعليمات والمثبّتات والأدوات متسعًا للمحادثة، إذ تبلغ الزيادة فيها ${aboutWords(budget.shortfall)}. اختصر التعليمات، أو أزل أحد المثبّتات، أو ${moreRoom(budget.limited)}.`,
    chat_too_long: ({ budget }) =>
      bidi`تتجاوز هذه المحادثة السعة بما يبلغ ${aboutPages(budget.shortfall)}، والإيجاز التلقائي متوقف. يسع ${capacity(budget.limited)} ${aboutPages(budget.usable)}. أوجِز المحادثة، أو فعّل الإيجاز التلقائي، أو ${moreRoom(budget.limited)}.`,
    pin_too_large: ({ pins, usable, limited }) =>
      bidi`يسع ${capacity(limited)} ${aboutWords(usable)}. وبإضافة هذا ستشغل المثبّتات ${aboutWords(pins)}، فلا يبقى للمحادثة متسع كافٍ. أزل أحد المثبّتات الأخرى، أو ثبّت ملاحظة أقصر بدلًا منه.`,
    pinned_edit_too_large: ({ pins, usable }) =>
      bidi`هذه الرسالة مثبّتة. وبهذا التعديل ستشغل المثبّتات ${aboutWords(pins)}، وكل ما يستطيع هذا النموذج قراءته ${aboutWords(usable)}. اختصرها، أو ألغِ تثبيتها أولًا.`,
    summary_model_gone: ({ model }) =>
      bidi`النموذج ${model} الذي اخترته لكتابة الملخصات لم يعد متاحًا. يمكن أن يكتبها من الآن نموذج كل محادثة بسعره المعتاد، أو يمكنك اختيار نموذج آخر في الإعدادات.`,
    too_little_to_compact: () => "المحتوى هنا أقل من أن يوفّر تلخيصه شيئًا.",
    nothing_set_aside: () => "لا توجد رسائل موضوعة جانبًا.",
    nothing_to_redo: () => "لم يبقَ شيء مما كُتب منه هذا الملخص.",
    memory_empty: () => "ذاكرة النموذج فارغة بالفعل.",
    summary_no_shorter: () => "لم يكن ملخص النموذج أقصر من الرسائل، فتُركت المحادثة كما هي.",
    no_room_for_pass: () =>
      bidi`لا يتسع النموذج حتى لجزء صغير من المحادثة إلى جانب ملخصها. لم يتغير شيء. ${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "ليس لدى النموذج متسع كافٍ لقراءة المحادثة والإجابة من ملاحظاته. اختصر التعليمات، أو أزل أحد المثبّتات، أو اختر نموذجًا بذاكرة أكبر.",
    empty_summary: () => bidi`قدّم النموذج ملخصًا فارغًا مرتين، فتُركت المحادثة كما هي. ${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      bidi`امتنع النموذج مرتين عن كتابة الملخص أو كتب شيئًا آخر، فتُركت المحادثة كما هي. ${OTHER_SUMMARY_MODEL}`,
    reading_declined: () => "امتنع النموذج عن قراءة جزء من المحادثة. أعد المحاولة، أو اختر نموذجًا آخر.",
    empty_reply: () => "انتهى النموذج دون أن يقدّم إجابة. أعد المحاولة.",
    no_divider: () => "ليس في هذه المحادثة فاصل يمكن التراجع عنه.",
    no_expansion: () => "لم تُعَد أي رسائل منذ أحدث فاصل.",
    not_newest_divider: () => "لا يمكن التراجع إلا عن أحدث فاصل، ولم يعد هذا هو الأحدث.",
    no_summary_to_redo: () => "ليس لأحدث فاصل ملخص خاص به لتُعاد كتابته.",
    not_newest_summary: () => "لا يمكن تعديل إلا أحدث ملخص، فالنموذج لم يعد يرى غيره.",
    summary_shown_in_part: () => "لا متسع إلا لأول الملخص، وتعديله سيضيّع بقيته. أوجِز المحادثة أولًا.",
    summary_too_long: ({ tokens, most, limited }) =>
      bidi`في هذا الملخص زيادة تبلغ ${aboutWords(tokens - most)}. يسع ${capacity(limited)} ملخصًا من ${aboutWords(most)}. يُرجى اختصاره.`,
    no_such_version: () => "هذا الملخص ليس في النسخة المعروضة من المحادثة.",
    newer_divider_in_the_way: () => "يحول دون ذلك ملخص أحدث أو بداية جديدة. تراجع عن ذلك أولًا.",
    focus_too_long: ({ most }) => bidi`يجب ألا يزيد وصف ما يركّز عليه الملخص على ${ofCharacters(most)}.`,
    chapter_note_too_long: ({ most }) => bidi`يجب ألا تزيد ملاحظة الفصل على ${ofCharacters(most)}.`,
    memory_limit_too_low: ({ least }) => bidi`يجب ألا يقل حد الذاكرة عن ${ofTokens(least)}.`,
    empty_title: () => "العنوان فارغ.",
    empty_note: () => "الملاحظة فارغة.",
    fact_too_long: ({ most }) =>
      bidi`يجب ألا تزيد الحقيقة على ${ofCharacters(most)}. للنص الأطول، ثبّت ملاحظة.`,
    no_such_fact: () => "لم تعد هذه الحقيقة موجودة في المحادثة.",
    no_such_project: () => "هذا المشروع غير موجود. ربما حُذف.",
    not_a_chat: () => "لا يمكن فعل ذلك بمحادثة مؤقتة أو مشروع أو ملف من مشروع.",
    project_text_too_long: ({ most }) =>
      bidi`يجب ألا يزيد كل من تعليمات المشروع وملاحظاته على ${ofCharacters(most)}. أضف الباقي في ملف.`,
    about_me_too_long: ({ most }) =>
      bidi`يجب ألا تزيد «نبذة عني» على ${ofCharacters(most)}. اختصر هذا النص، أو أزل سطرًا في الإعدادات.`,
    empty_message: () => "الرسالة فارغة.",
    message_too_long: ({ most_megabytes }) =>
      bidi`يجب ألا يزيد نص الرسالة على ${formatNumber(most_megabytes)} ميغابايت. أرسل هذه على أجزاء.`,
    not_a_message: () => "هذا استخدام من النموذج لأداة، وليس رسالة.",
    not_your_message: () => "هذه ليست من رسائلك في النسخة المعروضة من المحادثة.",
    not_a_reply: () => "هذا ليس ردًا في النسخة المعروضة من المحادثة.",
    nothing_to_retry: () => "لا توجد رسالة تنتظر ردًا.",
    nothing_to_continue: () => "لا تنتهي المحادثة برد يمكن متابعته.",
    nothing_to_answer: () => "لا تسبق هذا الرد أي رسالة، فلا شيء للإجابة عنه.",
    no_longer_queued: () => "خرجت هذه الرسالة من قائمة الانتظار بالفعل.",
    paste_unreadable: () => "تعذّرت قراءة الملف الملصق.",
    attachment_gone: () => "أحد الملفات المرفقة لم يعد موجودًا. أرفقه مجددًا.",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      bidi`تعذّرت قراءة الملف: ${detail}. تحقق من أنه لا يزال موجودًا وأن لديك إذنًا بفتحه.`,
    not_a_file: () => "هذا ليس ملفًا. إن كان مجلدًا، فأرفق الملفات التي فيه.",
    too_large: ({ megabytes }) =>
      bidi`الملف أكبر من ${formatNumber(megabytes)} ميغابايت. أرفق جزءًا أصغر منه.`,
    empty: () => "ليس في الملف نص. تحقق من أنه الملف المقصود.",
    needs_scripts: () =>
      "لا يظهر نص الصفحة إلا بتشغيل برامجها النصية، وهي لا تُشغَّل هنا. افتحها في متصفح وانسخ نصها.",
    unsupported: () =>
      "لا يمكن قراءة هذا النوع من الملفات. أرفق صورة أو ملف PDF أو مستندًا أو جدول بيانات أو عرضًا تقديميًا أو نصًا.",
    not_unicode: () => "النص ليس بترميز UTF-8. احفظه مجددًا بترميز UTF-8، ثم أرفقه.",
    unsupported_image: () =>
      "لا يمكن قراءة هذا النوع من الصور. احفظها بتنسيق JPEG أو PNG أو WebP أو GIF، ثم أرفقها.",
    too_many_pixels: ({ megapixels }) =>
      bidi`تزيد دقة الصورة على ${formatNumber(megapixels)} ميغابكسل. أرفق نسخة أصغر.`,
    old_or_locked_office: () =>
      "لا يمكن قراءة ملف Office القديم هذا. احفظه بتنسيق docx أو xlsx أو pptx أو PDF، ثم أرفقه.",
    locked_document: () => "هذا الملف محمي بكلمة مرور أو محمي من النسخ. أرفق نسخة غير محمية.",
    too_intricate: () => "في المستند خلايا أو فقرات أكثر من اللازم، أو تداخلها عميق جدًا. أرفق جزءًا منه.",
    locked_pdf: () => "ملف PDF هذا محمي بكلمة مرور. احفظ أو اطبع نسخة بلا كلمة مرور، ثم أرفقها.",
    too_many_pages: ({ most }) => bidi`في ملف PDF هذا أكثر من ${ofPages(most)}. أرفق جزءًا منه.`,
    too_complex: ({ megabytes }) =>
      bidi`يزيد حجم المستند بعد فك ضغطه على ${formatNumber(megabytes)} ميغابايت. أرفق جزءًا منه.`,
    too_much_memory: ({ megabytes }) =>
      bidi`تتطلب قراءة المستند أكثر من ${formatNumber(megabytes)} ميغابايت من ذاكرة الكمبيوتر. أرفق جزءًا منه.`,
    too_slow: ({ seconds }) => bidi`تستغرق قراءة المستند أكثر من ${ofSeconds(seconds)}. أرفق جزءًا منه.`,
    reader_not_started: ({ detail }) => bidi`تعذّر تشغيل قارئ المستندات: ${detail}. أعد تشغيل Throughline.`,
    damaged_image: () => bidi`الصورة تالفة أو محفوظة بطريقة تتعذّر قراءتها. ${SAVE_AGAIN}`,
    damaged_pdf: () => bidi`ملف PDF تالف أو محفوظ بطريقة تتعذّر قراءتها. ${SAVE_AGAIN}`,
    damaged_document: () => bidi`المستند تالف أو محفوظ بطريقة تتعذّر قراءتها. ${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => bidi`لا يوجد موصّل باسم ${connector}.`,
    program_missing: ({ program }) =>
      bidi`يحتاج الموصّل إلى البرنامج ${program}، ولم يُعثر عليه في هذا الكمبيوتر. ثبّت ${productWith(program)}، ثم افتح Throughline مجددًا.`,
    not_started: ({ program, detail }) => bidi`تعذّر تشغيل البرنامج ${program} (${detail}).`,
    exited: ({ code, last_words }) =>
      (code === null ? "توقف برنامج الموصّل." : bidi`توقف برنامج الموصّل برمز الخروج ${code}.`) +
      lastWords(last_words),
    start_timed_out: ({ seconds, last_words }) =>
      bidi`لم يجهز الموصّل خلال ${ofSeconds(seconds)}.` + lastWords(last_words),
    timed_out: ({ seconds }) => bidi`لم تُجب الأداة خلال ${ofSeconds(seconds)}.`,
    unreachable: ({ detail }) =>
      bidi`تعذّر الوصول إلى الموصّل (${detail}). تحقق من عنوانه ومن الاتصال بالإنترنت.`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? bidi`لا يجيب أي موصّل على هذا العنوان (${http(status)}). تحقق من العنوان، فكثيرًا ما تكون نهايته ${"/mcp"}.`
        : bidi`لم ينفّذ خادم الموصّل ما طُلب منه (${http(status)}).`,
    session_ended: () => "كان خادم الموصّل قد أنهى الجلسة، فلم يُنفَّذ شيء. أعد المحاولة.",
    unusable: ({ detail }) => bidi`لم يقدّم الموصّل إجابة صالحة (${detail}).`,
    too_large: ({ most_megabytes }) => bidi`إجابة الموصّل أكبر من ${formatNumber(most_megabytes)} ميغابايت.`,
    too_many_tools: ({ most }) => bidi`لدى الموصّل أكثر من ${ofTools(most)}.`,
    stopped: () => "أُوقف الموصّل.",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "يتطلب الموصّل أن تسجّل الدخول.",
    sign_in_failed: ({ detail }) => bidi`فشل تسجيل الدخول (${detail}).`,
    sign_in_timed_out: ({ minutes }) => bidi`لم يكتمل تسجيل الدخول خلال ${ofMinutes(minutes)}.`,
    no_sign_in: () =>
      "لا يتيح هذا الموصّل تسجيل الدخول. إن كان يتطلب مفتاحًا، فأضفه بنص JSON الذي ينشره مطوّروه.",
    client_id_needed: () =>
      "لا تسمح هذه الخدمة للتطبيقات بتسجيل نفسها. أزل الموصّل، ثم أضفه مجددًا بمعرّف عميل من الخدمة.",
    secret_missing: ({ name }) =>
      bidi`قيمة الموصّل السرية ${name} ليست في سلسلة المفاتيح. أدخلها مجددًا في الإعدادات.`,
    bad_header: ({ name }) => bidi`في الترويسة ${name} أحرف لا يمكن إرسالها.`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => bidi`هذا النص أكبر من ${formatNumber(most_kilobytes)} كيلوبايت.`,
    malformed: ({ detail }) => bidi`هذا ليس عنوان ويب ولا نص JSON لموصّل (${detail}).`,
    no_connector: () => "لا يذكر هذا النص أي موصّل: ليس فيه «command» ولا «url».",
    retired_transport: ({ name }) =>
      bidi`يستخدم ${name} طريقة الاتصال SSE، وقد توقف العمل بها. ابحث عن عنوانه من نوع «streamable HTTP»، وكثيرًا ما تكون نهايته ${"/mcp"}.`,
    no_name: () => "يحتاج الموصّل إلى اسم.",
    name_taken: ({ name }) => bidi`يوجد بالفعل موصّل باسم ${name}. اختر اسمًا آخر.`,
    unfilled: ({ blank }) => bidi`املأ ${blank} أولًا.`,
  },
  unfitTools: {
    malformed: () => "تعريفها غير سليم.",
    too_large: () => "تعريفها كبير جدًا، أو تداخله عميق جدًا.",
    argument_name: ({ argument }) => bidi`يرفض بعض المزوّدين اسم معاملها ${argument}.`,
    duplicate: () => "في الموصّل أداة أخرى بالاسم نفسه.",
  },
  importErrors: {
    unreadable: ({ detail }) => bidi`تعذّرت قراءة الملف: ${detail}. تحقق من أنه كامل وأن لديك إذنًا بفتحه.`,
    not_a_file_or_folder: () => "هذا ليس ملفًا ولا مجلدًا. اختر ملف التصدير نفسه.",
    damaged_zip: ({ detail }) =>
      bidi`ملف zip تالف أو ناقص (${detail}). نزّله مجددًا، أو فكّ ضغطه واستورد المجلد.`,
    locked_zip: () => "ملف zip محمي بكلمة مرور. فكّ ضغطه واستورد المجلد.",
    unpacks_too_large: ({ times, gigabytes }) =>
      bidi`يكبر الملف بعد فك ضغطه أكثر من ${plural(times, "# مرة", "مرة واحدة", "مرتين", "# مرات", "# مرة", "# مرة")}، أو يتجاوز ${formatNumber(gigabytes)} غيغابايت. إن كنت تثق به، ففكّ ضغطه بنفسك واستورد الناتج.`,
    nested_too_deep: ({ most }) =>
      bidi`تتداخل ملفات zip في أكثر من ${ofLevels(most)}. فكّ ضغطها واستورد المجلد.`,
    newer_format: ({ version }) =>
      bidi`ملف التصدير هذا بالتنسيق ${version}، من إصدار أحدث من Throughline. حدّث التطبيق لاستيراده.`,
    claude_manifest: () =>
      "هذه قائمة التنزيلات (manifest) من Claude، وليس فيها محادثات. نزّل ملفات zip التي تشير إليها، مثل conversations-000.zip، ثم استوردها.",
    all_skipped: ({ what, cause }) =>
      bidi`تعذّر استيراد أي محادثة. ما تم تخطيه: ${word(failures.skippedThings, what)}. ${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "لم يُعثر على محادثات. اختر تصديرًا من ChatGPT أو Claude أو Gemini أو Grok أو DeepSeek أو Open WebUI أو LibreChat أو LM Studio أو Jan أو Claude Code أو Codex أو pi أو Throughline (بتنسيق JSON): ملف zip أو مجلده أو ملف JSON.",
  },
  places: {
    whole: () => "",
    line: ({ number }) => bidi`، السطر ${formatNumber(number)}`,
    item: ({ number }) => bidi`، العنصر ${formatNumber(number)}`,
  },
  skippedThings: {
    part: ({ file, place }) => bidi`الملف ${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => bidi`المحادثة «${title}» (${file}${word(failures.places, place)})`,
    attached_file: ({ file, place }) => bidi`ملف مرفق (${file}${word(failures.places, place)})`,
    more_parts: ({ count, file }) =>
      bidi`${plural(count, "# جزء آخر", "جزء آخر", "جزآن آخران", "# أجزاء أخرى", "# جزءًا آخر", "# جزء آخر")} من ${file}`,
  },
  brokenRules: {
    wrong_hash: () => "ملف مرفق لا يطابق بصمته",
    no_id: () => "ليس له معرّف",
    list_missing: () => "قائمة رسائله أو ملخصاته أو مثبّتاته مفقودة",
    repeated_id: () => "لرسالتين المعرّف نفسه",
    not_a_hash: () => "بصمة أحد المرفقات ليست من نوع SHA-256",
    pages_out_of_place: () => "جداول أحد المستندات أو صفحاته في غير موضعها",
    before_parent: () => "إحدى الرسائل واردة قبل الرسالة التي تتفرع منها",
    leaf_missing: () => "رسالته الأخيرة مفقودة",
    ranges_apart: () => "نطاقات أحد الملخصات غير متجاورة",
    summary_out_of_place: () => "أحد الملخصات في غير موضعه",
    keeps_uncovered: () => "أحد الملخصات يحتفظ برسالة لا يشملها",
    pin_missing: () => "إحدى الرسائل المثبّتة مفقودة",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "المحتوى ليس بتنسيق JSON سليم.",
    cut_short: () => "المحتوى مبتور. إن كنت قد نزّلت الملف، فنزّله مجددًا.",
    not_unicode: () => "النص ليس بترميز UTF-8. احفظ الملف مجددًا بترميز UTF-8.",
    too_deep: ({ most }) => bidi`يتداخل المحتوى في أكثر من ${ofLevels(most)}.`,
    too_large: ({ megabytes, million_values }) =>
      bidi`المحتوى أكبر من ${formatNumber(megabytes)} ميغابايت، أو فيه أكثر من ${ofMillions(million_values)} قيمة.`,
    log_too_large: ({ gigabytes, million_records }) =>
      bidi`المحتوى أكبر من ${formatNumber(gigabytes)} غيغابايت، أو فيه أكثر من ${ofMillions(million_records)} سجل.`,
    not_a_chat: () => "لا توجد رسائل بصيغة يعرفها Throughline.",
    empty_file: () => "الملف فارغ. نزّله أو انسخه مجددًا.",
    only_zeros: () => "ليس في الملف إلا أصفار، كما يحدث عند انقطاع التنزيل أو النسخ. نزّله أو انسخه مجددًا.",
    web_page: () => "هذه صفحة ويب، كصفحة خطأ أو تسجيل دخول، وليس فيها محادثات. نزّل ملف التصدير مجددًا.",
    not_an_export: () =>
      "ليس فيه محادثات يستطيع Throughline قراءتها. إن كان ملفًا مضغوطًا، ففكّ ضغطه أولًا. وإلا فنزّله مجددًا.",
    gemini_as_web_page: () =>
      "هذا نشاط Gemini في صورة صفحة ويب، ولا يمكن استيراده. في Google Takeout، اختر «تنسيقات متعددة» (Multiple formats) ضمن «نشاطي» (My Activity)، واضبط «سجلات النشاط» (Activity records) على JSON، ثم أعد التصدير.",
    no_messages: () => "لا توجد رسائل.",
    unknown_role: ({ role }) => bidi`استُبعدت الرسائل ذات الدور «${role}». استخدم user أو assistant.`,
    file_unread: ({ name }) =>
      bidi`تعذّرت قراءة الملف «${name}»، فلم يُحفظ إلا اسمه. أما المحادثة نفسها فقد استُوردت.`,
    damaged_or_empty: () => "المحتوى تالف أو ليس فيه رسائل.",
    damaged: ({ detail }) => bidi`المحتوى تالف: ${detail}.`,
    breaks_rule: ({ cause }) => bidi`المحتوى تالف: ${word(failures.brokenRules, cause)}.`,
    rest_missing: ({ messages }) =>
      bidi`بقية هذه المحادثة مفقودة أو تالفة. لم يُستورد منها إلا أول ${messages === 1 ? "رسالة" : ofMessages(messages)}، وقد تنقصها ملخصات ومثبّتات.`,
    stray_part: () => "هذا جزء من محادثة كبيرة، وأجزاؤها الأخرى مفقودة أو تالفة.",
    provider_data_too_large: () =>
      "كانت البيانات التي حفظها المزوّد مع ردوده كبيرة جدًا، فاستُبعدت. لم ينقص أي نص.",
  },
  modelFlaws: {
    gone: ({ name }) => bidi`لم يعد ${name} موجودًا.`,
    unreadable: ({ name, detail }) => bidi`تتعذّر قراءة ${name}: ${detail}.`,
    path_not_unicode: ({ name }) => bidi`مسار ${name} ليس بترميز Unicode سليم.`,
    not_gguf: ({ name }) => bidi`ليس ${name} ملف نموذج بتنسيق GGUF.`,
    damaged_header: ({ name }) => bidi`الملف ${name} ناقص أو تالف: تتعذّر قراءة ترويسته.`,
    split: ({ name }) => bidi`الملف ${name} جزء من نموذج مقسّم على عدة ملفات، والمطلوب ملف واحد.`,
    // Rounded up, so that a few bytes do not show as nothing.
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      bidi`الملف ${name} غير مكتمل: ينقصه آخر ${formatBytes(Math.max(missing_bytes, 1000))} من أصل ${formatBytes(whole_bytes)}.`,
    not_loaded: ({ name, detail }) => bidi`تعذّر تحميل ${name} (${detail}).`,
    no_chat_template: ({ name }) => bidi`ليس ${name} نموذج محادثة: لا يحتوي على قالب محادثة.`,
    unusable_template: ({ name, detail }) => bidi`قالب المحادثة في ${name} غير صالح للاستخدام (${detail}).`,
    unusable_vocabulary: ({ name, detail }) => bidi`مفردات ${name} غير صالحة للاستخدام (${detail}).`,
    window_too_small: ({ name, window, least }) =>
      bidi`لا يقرأ ${name} أكثر من ${ofTokens(window)} دفعة واحدة، والمحادثة تحتاج إلى ${formatNumber(least)}.`,
    no_such_variant: ({ name, variant }) => bidi`ليس في ${name} ملف GGUF يتضمن اسمه «${variant}».`,
    no_weights: ({ name }) => bidi`ليس في ${name} نموذج GGUF في ملف واحد ولا أوزان safetensors.`,
    missing_file: ({ name, file }) => bidi`لا يحتوي ${name} على ${file}.`,
    unreadable_weights: ({ name, detail }) => bidi`تتعذّر قراءة أوزان ${name} (${detail}).`,
    foreign_architecture: ({ name, architecture }) =>
      bidi`النموذج ${name} من نوع «${architecture}»، ولا يمكن تحويل إلا نماذج Llama وGranite 4. ${INSTEAD}`,
    foreign_layers: ({ name }) =>
      bidi`النموذج ${name} هجين، فيه طبقات Mamba أو خبراء، ولا يمكن تحويله. ${INSTEAD}`,
    foreign_scaling: ({ name }) => bidi`يحجّم ${name} المواضع بطريقة لا يمكن تحويلها. ${INSTEAD}`,
    foreign_file: ({ name, file, detail }) =>
      bidi`لا يمكن تحويل الملف ${file} في ${name} (${detail}). ${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) => bidi`لا يمكن تحويل الموتّر ${tensor} في ${name}. ${INSTEAD}`,
    foreign_tokenizer: ({ name }) => bidi`لا يمكن تحويل مجزّئ النص في ${name}. ${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "يفتقر معالج هذا الكمبيوتر إلى تعليمات AVX2 التي يحتاج إليها النموذج المدمج. وصّل مزوّدًا أو Ollama بدلًا منه.",
    not_included: () => "ليس في هذا البرنامج نموذج مدمج.",
    not_started: ({ detail }) => bidi`تعذّر تشغيل النموذج المدمج: ${detail}. أعد تشغيل Throughline.`,
    crashed: () =>
      "توقف النموذج المدمج فجأة، ربما لنقص في ذاكرة الكمبيوتر. أعد المحاولة، وإن تكرر ذلك فأغلق برامج أخرى أو اختر نموذجًا أصغر.",
    shut_down: () => "أُوقف تشغيل النموذج المدمج.",
    not_installed: ({ model }) => bidi`النموذج ${model} ليس على هذا الكمبيوتر. نزّله، أو اختر نموذجًا آخر.`,
    picked_file_unusable: ({ path, cause }) =>
      bidi`${word(failures.modelFlaws, { ...cause, name: path })} اختر الملف مجددًا، أو اختر نموذجًا آخر.`,
    downloaded_file_unusable: ({ path, cause }) =>
      bidi`${word(failures.modelFlaws, { ...cause, name: path })} احذف النموذج ونزّله مجددًا.`,
    out_of_memory: ({ window }) =>
      bidi`لا تكفي ذاكرة الكمبيوتر ليقرأ هذا النموذج ${aboutPages(window)} دفعة واحدة. أغلق برامج أخرى، أو قلّل ما يقرؤه، أو اختر نموذجًا أصغر.`,
    template_refused: () => "لا يستطيع قالب المحادثة في هذا النموذج تنسيق هذه المحادثة. اختر نموذجًا آخر.",
    no_room_for_reply: ({ tokens, window }) =>
      bidi`يشغل هذا ${aboutPages(tokens)}، والنموذج يقرأ ${aboutPages(window)} دفعة واحدة، فلا يبقى متسع للرد.`,
    failed_at_work: () => "تعطّل النموذج المدمج أثناء عمله. أعد المحاولة، أو اختر نموذجًا آخر.",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      bidi`يحتاج هذا النموذج إلى ${formatBytes(needed_bytes)} على القرص، والمتاح ${formatBytes(free_bytes)}. أفرغ بعض المساحة وأعد المحاولة.`,
    download_in_progress: () => "هذا النموذج قيد التنزيل.",
    not_saved: ({ detail }) => bidi`تعذّر حفظ النموذج: ${detail}.`,
    not_deleted: ({ model, detail }) => bidi`تعذّر حذف ${model}: ${detail}.`,
    setup_crashed: ({ detail }) => bidi`توقف إعداد النموذج فجأة (${detail}). أعد المحاولة؛ ما نُزّل محفوظ.`,
    not_a_hub_name: ({ name }) =>
      bidi`ليس «${name}» اسم نموذج في Hugging Face، فالاسم يكون بالصيغة owner/model.`,
    not_on_hub: ({ name }) => bidi`ليس في Hugging Face نموذج متاح للجميع باسم ${name}.`,
    hub_forbids: ({ name }) => bidi`لا يسمح Hugging Face، أو هذه الشبكة، بتنزيل ${name}.`,
    hub_rate_limit: () => "يقيّد Hugging Face التنزيل من هذه الشبكة. أعد المحاولة لاحقًا.",
    hub_error: ({ status }) => bidi`أجاب Hugging Face بالخطأ ${status}. أعد المحاولة لاحقًا.`,
    hub_connection_refused: () => bidi`تعذّر الوصول إلى Hugging Face. ${AGAIN}`,
    hub_unreachable: ({ detail }) => bidi`تعذّر الوصول إلى ${"Hugging Face"} (${detail}). ${AGAIN}`,
    hub_timed_out: () => bidi`توقف Hugging Face عن الاستجابة. ${AGAIN}`,
    download_not_begun: ({ detail }) => bidi`تعذّر بدء التنزيل: ${detail}.`,
    download_interrupted: () => bidi`انقطع التنزيل. ${AGAIN}`,
    wrong_checksum: ({ file }) =>
      bidi`وصل الملف ${file} تالفًا: بصمته لا تطابق البصمة المنشورة. أعد المحاولة.`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) =>
      bidi`يجب أن يكون ${name} عنوان ويب بدايته ${"http://"} أو ${"https://"}.`,
    holds_credentials: ({ name }) => bidi`يجب ألا يتضمن ${name} اسم مستخدم أو كلمة مرور.`,
  },
  settingMistakes: {
    not_utf8: () => "الملف غير محفوظ بترميز UTF-8.",
    malformed: ({ detail }) => bidi`${detail}.`,
    no_such_setting: () => "لا يوجد إعداد بهذا الاسم.",
    not_a_table: ({ name, key }) => bidi`لا يضم ${name(key)} إعدادات أخرى.`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      bidi`يجب أن تكون قيمة ${name(key)} بين ${value(key, lowest)} و${value(key, highest)}.`,
    too_low: ({ name, value, key, lowest }) => bidi`يجب ألا تقل قيمة ${name(key)} عن ${value(key, lowest)}.`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return bidi`يجب ألا يزيد مجموع ${field("tail_share")} و${field("earlier_share")} و${field("summary_share")} على ${field("trigger")}.`;
    },
    not_a_model_name: ({ name, key }) =>
      bidi`يجب أن تتكون قيمة ${name(key)} من اسم مزوّد، ثم شرطة مائلة، ثم اسم نموذج.`,
    bad_provider_name: ({ key }) => bidi`يحتاج ${inFile.name(key)} إلى اسم بلا شرطة مائلة.`,
    unknown_preset: ({ name, key }) => bidi`قيمة ${name(key)} ليست خدمة يعرفها Throughline.`,
    command_or_url: ({ key }) => bidi`يحتاج ${inFile.name(key)} إما إلى command وإما إلى url.`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => bidi`يتعذّر استخدام المجلد ${path}: ${detail}.`,
    unreadable: ({ detail }) => bidi`تتعذّر قراءة ${"settings.toml"}: ${detail}.`,
    too_large: ({ most_megabytes }) =>
      bidi`الملف settings.toml أكبر من ${formatNumber(most_megabytes)} ميغابايت.`,
    mistake: ({ line, cause }) =>
      bidi`في الملف settings.toml خطأ في السطر ${line}: ${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      sentences(word(failures.settingsProblems, cause), "أصلحه قبل تغيير أي شيء آخر."),
    change_refused: ({ cause }) =>
      bidi`لم يُحفظ التغيير: ${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => bidi`تعذّر حفظ الإعدادات: ${detail}.`,
    needs_no_connection: () => "لا يحتاج النموذج المدمج إلى توصيل. نزّل نموذجًا بدلًا من ذلك.",
    unknown_service: () => "لا يعرف Throughline هذه الخدمة.",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "العنوان" }),
  },
  missingModels: {
    not_connected: ({ model }) => bidi`النموذج ${model} غير متصل. اختر غيره، أو وصّله.`,
    not_downloaded: ({ model }) => bidi`النموذج ${model} ليس على هذا الكمبيوتر. نزّله، أو اختر غيره.`,
    no_such_provider: ({ provider }) => bidi`لا يوجد مزوّد متصل باسم ${provider}.`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "ليس في هذا الكمبيوتر سلسلة مفاتيح تقبل المفتاح. يستطيع Throughline الاحتفاظ به حتى تغلق التطبيق.",
    locked: () => "تعذّر فتح سلسلة المفاتيح. افتح قفلها وأعد المحاولة.",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "أُلغي التنزيل.",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      bidi`يفيد ${who(service)} بأن هذه المحادثة أطول مما يسعه النموذج. أعد المحاولة، أو أوجِز المحادثة، أو اختر نموذجًا بذاكرة أكبر.`,
    output_limit_too_high: ({ service }) =>
      bidi`يفيد ${who(service)} بأن هذا النموذج لا يستطيع كتابة رد بهذا الطول. أعد المحاولة، أو اخفض أقصى طول للرد.`,
    per_minute_cap: ({ service }) =>
      bidi`ما يسمح به ${who(service)} لحسابك في الدقيقة أقل مما ترسله هذه المحادثة دفعة واحدة، فلن يفيد الانتظار. عيّن حدًا لذاكرة هذه المحادثة، أو ارفع حد حسابك.`,
    rate_limit: ({ service }) => bidi`يحدّ ${who(service)} من سرعة إرسالك. انتظر قليلًا، ثم أعد المحاولة.`,
    daily_quota: ({ service, minutes }) =>
      bidi`يفيد ${who(service)} بأن حصة اليوم قد نفدت. أعد المحاولة ${minutes === null ? "غدًا" : bidi`بعد ${ofWait(minutes)}`}، أو اختر نموذجًا آخر.`,
    not_in_plan: ({ service, instead }) =>
      bidi`يفيد ${who(service)} بأن خطتك لا تشمل هذا النموذج، فلن يفيد الانتظار. اختر ${instead ? bidi`نموذجًا آخر مثل ${instead}` : "نموذجًا آخر"}، أو غيّر الخطة.`,
    privacy_settings: ({ service }) =>
      bidi`يفيد ${who(service)} بأن إعدادات الخصوصية في حسابك تمنع هذا النموذج. غيّرها في موقعه، أو اختر نموذجًا آخر.`,
    billing: ({ service }) =>
      bidi`يفيد ${who(service)} بأن حسابك نفد رصيده أو تجاوز حد الإنفاق. راجع الفوترة في موقعه، أو اختر نموذجًا آخر.`,
    unknown_model: ({ service }) =>
      bidi`ليس لدى ${who(service)} هذا النموذج، أو لا يستطيع حسابك استخدامه. اختر نموذجًا آخر.`,
    tools_unsupported: ({ service }) =>
      bidi`يفيد ${who(service)} بأن هذا النموذج لا يستطيع استخدام الأدوات. أعد المحاولة للمتابعة دونها.`,
    images_unsupported: ({ service }) =>
      bidi`يفيد ${who(service)} بأن هذا النموذج لا يرى الصور. أعد المحاولة للمتابعة دونها، أو اختر نموذجًا آخر.`,
    body_too_large: ({ service }) =>
      bidi`يفيد ${who(service)} بأن هذا أكبر من أن يُرسل. أزل أحد المرفقات، أو استخدم مرفقًا أصغر.`,
    too_many_images: ({ service }) =>
      bidi`يفيد ${who(service)} بأن في المحادثة صورًا أكثر من المسموح. أعد المحاولة، أو اختر نموذجًا آخر.`,
    image_too_large: ({ service }) =>
      bidi`يفيد ${who(service)} بأن إحدى الصور كبيرة جدًا. استخدم صورة أصغر، أو اختر نموذجًا آخر.`,
    out_of_memory: ({ service }) =>
      bidi`ليس لدى ${who(service)} ذاكرة تشغيل كافية لهذا النموذج. قلّل ما يقرؤه دفعة واحدة، أو اختر نموذجًا أصغر.`,
    busy: ({ service }) => bidi`يواجه ${who(service)} ضغطًا أو مشكلة. أعد المحاولة بعد قليل.`,
    filtered: ({ service }) =>
      bidi`امتنع ${who(service)} عن كتابة هذا الرد. أعد صياغة الرسالة، أو اختر نموذجًا آخر.`,
    rejected: ({ service }) =>
      bidi`رفض ${who(service)} الإجابة. اقرأ السبب، ثم أعد المحاولة أو اختر نموذجًا آخر.`,
    key_needed: ({ service }) => bidi`يتطلب ${who(service)} مفتاح API.`,
    key_refused: ({ service }) => bidi`لم يقبل ${who(service)} مفتاح API. أدخل مفتاحًا صالحًا.`,
    key_spans_workspaces: ({ service }) =>
      bidi`يفيد ${who(service)} بأن هذا المفتاح لا يتبع مساحة عمل محددة. أنشئ في موقعه مفتاحًا لمساحة عمل واحدة، ثم أدخله.`,
    key_malformed: () => "لا يبدو هذا مفتاح API، ففيه مسافات أو أحرف غير معتادة. انسخه مجددًا.",
    key_variable_empty: ({ variable }) =>
      bidi`ليس في متغير البيئة ${variable} مفتاح API. عيّن قيمته، أو أدخل المفتاح.`,
    keychain_locked: () => "لم تُفتح سلسلة مفاتيح النظام. افتح قفلها، أو أدخل المفتاح مجددًا.",
    connection_refused: ({ service, origin, hosted }) =>
      bidi`تعذّر الوصول إلى ${who(service)}: لا شيء يجيب على ${origin}. ${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      bidi`تعذّر الوصول إلى ${who(service)}: استغرق الاتصال بالعنوان ${origin} وقتًا طويلًا جدًا. ${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      bidi`تعذّر الوصول إلى ${who(service)} على ${origin}. ${reconnect(hosted)}`,
    redirected: ({ service }) =>
      bidi`أحال ${who(service)} إلى عنوان آخر، ولم يُرسل إليه مفتاحك ولا محادثتك. تحقق من العنوان.`,
    wrong_address: ({ service }) =>
      bidi`ليس لدى ${who(service)} واجهة API كهذه على هذا العنوان. تحقق من العنوان.`,
    not_a_model_server: ({ origin }) =>
      bidi`ما أجاب على ${origin} لا يدعم هذا النوع من واجهات API. تحقق من العنوان.`,
    no_answer: ({ service }) => bidi`لم يُجب ${who(service)} في الوقت المحدد. أعد المحاولة بعد قليل.`,
    no_list: ({ service }) => bidi`لم يعرض ${who(service)} نماذجه في الوقت المحدد. أعد المحاولة بعد قليل.`,
    fell_silent: ({ service }) => bidi`توقف ${who(service)} عن الاستجابة قبل اكتمال الرد. أعد المحاولة.`,
    too_much_data: ({ service }) =>
      bidi`أرسل ${who(service)} بيانات أكثر من اللازم قبل اكتمال الرد. أعد المحاولة.`,
    failed_mid_reply: ({ service }) => bidi`واجه ${who(service)} خطأً قبل اكتمال الرد. أعد المحاولة.`,
    stream_broke: ({ service }) => bidi`انقطع الاتصال مع ${who(service)} قبل اكتمال الرد. أعد المحاولة.`,
    broke_off: () => "انقطع الرد. أعد المحاولة.",
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "لم تعد هذه المحادثة موجودة.",
    no_such_message: () => "لم تعد هذه الرسالة في المحادثة.",
    no_such_file: () => "لم يعد هذا الملف المرفق موجودًا.",
    no_such_backup: () => "لم تعد هذه النسخة الاحتياطية موجودة.",
    leaf_moved: () => "عُدّلت هذه المحادثة من مكان آخر في اللحظة نفسها. أعد المحاولة.",
    too_new: () => "حُفظت هذه المحادثات بإصدار أحدث من Throughline. حدّث التطبيق لفتحها. لم يتغير شيء.",
    disk_full: () => "القرص ممتلئ. أفرغ بعض المساحة وأعد المحاولة. ما حُفظ من قبل بأمان.",
    read_only: () => "ليس لدى Throughline إذن بالكتابة في مجلد بياناته. تحقق من أذونات المجلد وملفاته.",
    busy: () => "هناك برنامج آخر يستخدم المحادثات الآن. أعد المحاولة بعد قليل.",
    in_use: () => "لا يزال هناك رد أو استيراد أو عمل آخر جارٍ. انتظر حتى ينتهي، أو أوقفه.",
    gave_way: () => "توقف هذا ليفسح المجال لعمل أكثر إلحاحًا. أعد المحاولة.",
    damaged: () => "تلف جزء من الملف الذي يحوي محادثاتك. سيُصلح حالما تنتهي الردود وعمليات الاستيراد الجارية.",
    backup_damaged: () => "هذه النسخة الاحتياطية تالفة. لم يتغير شيء.",
    other: ({ detail }) => bidi`تعذّرت قراءة المحادثات أو حفظها: ${detail}.`,
  },
  webErrors: {
    not_an_address: () => bidi`هذا ليس عنوان ويب. يجب أن تكون بدايته ${"http://"} أو ${"https://"}.`,
    holds_credentials: () => "لا يُفتح عنوان يتضمن اسم مستخدم أو كلمة مرور.",
    address_too_long: ({ most }) => bidi`العنوان أطول من ${ofCharacters(most)}.`,
    not_public: ({ url }) => bidi`العنوان ${url} على هذا الكمبيوتر أو على شبكة خاصة، فلا يُفتح دون إذنك.`,
    no_such_site: ({ site }) => bidi`لم يُعثر على ${site}. تحقق من العنوان ومن اتصالك بالإنترنت.`,
    unreachable: ({ site, detail }) => bidi`تعذّر الوصول إلى ${site}: ${detail}.`,
    too_slow: ({ site, seconds }) => bidi`لم يكمل ${site} إجابته خلال ${ofSeconds(seconds)}.`,
    too_large: ({ site, megabytes }) =>
      bidi`أرسل ${site} أكثر من ${formatNumber(megabytes)} ميغابايت، وهذا أكبر من أن يُقرأ.`,
    too_many_redirects: ({ site }) =>
      bidi`ظل ${site} يحوّل الزيارة إلى عناوين أخرى. ربما يتطلب ملفات تعريف الارتباط، وهي لا تُحفظ.`,
    bad_redirect: ({ site }) => bidi`حوّل ${site} الزيارة إلى شيء لا يمكن فتحه كصفحة ويب.`,
    no_such_page: ({ site }) => bidi`ليس في ${site} صفحة بهذا العنوان.`,
    visit_refused: ({ site, status }) =>
      bidi`رفض ${site} الزيارة (${http(status)}). ربما يتطلب تسجيل الدخول، أو لا يسمح إلا للمتصفحات.`,
    site_failed: ({ site, status }) => bidi`أجاب ${site} بخطأ (${http(status)}).`,
    empty_query: () => "لا يوجد ما يُبحث عنه.",
    address_needed: ({ service }) => bidi`تحتاج خدمة ${names[service]} إلى عنوان خادمك.`,
    bad_service_address: ({ service }) =>
      bidi`يجب أن تكون بداية عنوان ${names[service]} هي ${"http://"} أو ${"https://"}، وألا يتضمن اسم مستخدم أو كلمة مرور.`,
    key_needed: ({ service }) =>
      bidi`تتطلب خدمة ${names[service]} مفتاحًا. يمكنك إدخاله في الإعدادات، قسم «الويب».`,
    key_gone: ({ service }) =>
      bidi`لم يعد مفتاح ${names[service]} موجودًا. أدخله مجددًا في الإعدادات، قسم «الويب».`,
    key_variable_empty: ({ variable }) =>
      bidi`المتغير ${variable} فارغ، ويُفترض أن يحوي مفتاح البحث في الويب.`,
    key_malformed: () => "في المفتاح مسافات أو أحرف لا ترد في المفاتيح. انسخه مجددًا.",
    key_refused: ({ service }) =>
      bidi`لم تقبل خدمة ${names[service]} المفتاح. تحقق من أنه كامل ولا يزال صالحًا.`,
    keyless_limit: ({ service }) =>
      bidi`لا تسمح خدمة ${names[service]} حاليًا بمزيد من البحث دون مفتاح. حاول لاحقًا، أو أضف مفتاحًا في الإعدادات.`,
    rate_limit: ({ service }) =>
      bidi`لا تسمح خدمة ${names[service]} حاليًا بمزيد من البحث. حاول لاحقًا، أو اختر خدمة أخرى في الإعدادات.`,
    json_switched_off: () =>
      "خادم SearXNG هذا لا يجيب التطبيقات. يستطيع من يديره إضافة json إلى search.formats في ملفه settings.yml.",
    engines_down: () => "لم يُجب أي من محركات البحث التي يستخدمها خادم SearXNG هذا. حاول لاحقًا.",
    service_moved: ({ service, origin }) =>
      bidi`انتقلت خدمة ${names[service]} إلى ${origin}. إن كنت تثق بهذا العنوان، فاستخدمه بدلًا من الحالي.`,
    search_failed: ({ service, status, detail }) =>
      bidi`أجابت خدمة ${names[service]} بخطأ (${http(status)}). ${detail}`,
    not_results: ({ service }) => bidi`ليس في إجابة ${names[service]} نتائج بحث. تحقق من عنوان الخدمة.`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
