import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutCharacters, aboutPages, messages, moreRoom, tokens } from "./counts";

const FILE = "settings.toml";
const OTHER_SUMMARY_MODEL = "请重试，或在设置中另选写摘要的模型。";
const SAVE_AGAIN = "请另存一份，再附加新文件。";
const AGAIN = "请检查网络连接后重试；已下载的部分会保留。";
const INSTEAD = "请找一找它的 GGUF 版本。";

const form = onForm(app, (label) => `“${label}”`);
/** Starts a sentence. A name in Latin letters takes a space after it. */
const who = (service: string | null) => (service === null ? "服务器" : `${service} `);
const allows = (limited: boolean) => (limited ? "此对话的记忆上限可容纳" : "此模型可容纳");
const lastWords = (words: string) => (words ? `它最后的输出是：\n${words}` : "");
const waitOf = (minutes: number) =>
  minutes < 120 ? `${formatNumber(minutes)} 分钟` : `${formatNumber(Math.ceil(minutes / 60))} 小时`;
const reconnect = (hosted: boolean) =>
  hosted ? "请检查网络连接后重试。" : "请确认它正在运行且地址正确，然后重试。";

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) => `${word(failures.storeErrors, error)}数据文件夹是 ${folder}。`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name}：${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `图片：${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `无法写入${path === null ? "文件" : ` ${path}`}：${detail}。`,
    arguments: ({ detail }) => detail,
    fault: () => "Throughline 自身出现了故障。已保存的内容不受影响。请在设置中选择“报告问题”。",
    unknown: () => "上一条回复失败了。",
    cancelled: () => "已取消。没有丢失任何内容。",
    chat_busy: () => "此对话正在回复或写摘要。请等它结束，或将其停止。",
    import_running: () => "另一项导入正在进行，请等它完成后再试。",
    download_running: () => "该模型已在下载中。",
    no_model: () => "还没有连接模型。请在设置中连接一个。",
    meaning_too_slow: () => "用于按含义查找的模型响应超时。",
    no_room: ({ budget }) =>
      `${allows(budget.limited)}${aboutCharacters(budget.usable)}，而指令、固定内容和工具已超出${aboutCharacters(budget.shortfall)}，放不下对话。请缩短指令、移除一项固定内容，或${moreRoom(budget.limited)}。`,
    chat_too_long: ({ budget }) =>
      `此对话超出了${aboutPages(budget.shortfall)}，而自动归纳已关闭。${allows(budget.limited)}${aboutPages(budget.usable)}。请归纳对话、开启自动归纳，或${moreRoom(budget.limited)}。`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)}${aboutCharacters(usable)}。加上这一项，固定内容将占${aboutCharacters(pins)}，留给对话的空间太少。请移除其他固定内容，或改为固定一条较短的笔记。`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `这条消息已固定。这样编辑后，固定内容将占${aboutCharacters(pins)}，而此模型总共只能读${aboutCharacters(usable)}。请缩短它，或先取消固定。`,
    summary_model_gone: ({ model }) =>
      `你选来写摘要的 ${model} 已不可用。今后可以由各对话所用的模型按其正常价格来写，你也可以在设置中另选一个。`,
    too_little_to_compact: () => "内容太少，写成摘要也省不出空间。",
    nothing_set_aside: () => "没有搁置的消息。",
    nothing_to_redo: () => "写这份摘要所依据的内容已不存在。",
    memory_empty: () => "模型的记忆已经是空的。",
    summary_no_shorter: () => "模型写的摘要并不比原消息短，因此对话保持原样。",
    no_room_for_pass: () =>
      `除摘要外，模型连对话的一小部分也容纳不下。没有做任何更改。${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "模型的空间太小，无法通读对话并根据笔记回答。请缩短指令、移除一项固定内容，或选择记忆更大的模型。",
    empty_summary: () => `模型两次给出的摘要都是空的，因此对话保持原样。${OTHER_SUMMARY_MODEL}`,
    summary_declined: () => `模型两次都拒绝写摘要，或写了别的内容，因此对话保持原样。${OTHER_SUMMARY_MODEL}`,
    reading_declined: () => "模型拒绝阅读对话的某一部分。请重试，或选择其他模型。",
    empty_reply: () => "模型没有给出回答就结束了。请重试。",
    no_divider: () => "此对话没有可撤销的分隔线。",
    no_expansion: () => "自最新的分隔线以来，没有取回过消息。",
    not_newest_divider: () => "只能撤销最新的分隔线，而现在最新的是另一条。",
    no_summary_to_redo: () => "最新的分隔线没有自己的摘要可供重写。",
    not_newest_summary: () => "只能编辑最新的摘要，其他摘要模型已看不到。",
    summary_shown_in_part: () => "目前只容纳得下摘要的开头，编辑会丢失其余部分。请先归纳。",
    summary_too_long: ({ tokens: length, most, limited }) =>
      `这份摘要超出了${aboutCharacters(length - most)}。${allows(limited)}${aboutCharacters(most)}的摘要。请缩短它。`,
    no_such_version: () => "该摘要不在当前显示的对话版本中。",
    newer_divider_in_the_way: () => "之后还有较新的摘要或重新开始，请先将其撤销。",
    focus_too_long: ({ most }) => `侧重点最多 ${formatNumber(most)} 个字符。`,
    chapter_note_too_long: ({ most }) => `章节笔记最多 ${formatNumber(most)} 个字符。`,
    memory_limit_too_low: ({ least }) => `记忆上限不能低于 ${tokens(least)}。`,
    empty_title: () => "标题是空的。",
    empty_note: () => "笔记是空的。",
    fact_too_long: ({ most }) => `一条要点最多 ${formatNumber(most)} 个字符。更长的内容请固定为笔记。`,
    no_such_fact: () => "此对话中已没有该要点。",
    no_such_project: () => "没有这个项目，它可能已被删除。",
    not_a_chat: () => "无法对临时对话、项目或项目文件执行此操作。",
    project_text_too_long: ({ most }) =>
      `项目的指令和笔记各自最多 ${formatNumber(most)} 个字符。更多内容请以文件形式添加。`,
    about_me_too_long: ({ most }) =>
      `“关于我”最多 ${formatNumber(most)} 个字符。请缩短这段内容，或在设置中删去一行。`,
    empty_message: () => "消息是空的。",
    message_too_long: ({ most_megabytes }) =>
      `一条消息最多包含 ${formatNumber(most_megabytes)} MB 文字。请分几次发送。`,
    not_a_message: () => "那是模型使用工具的记录，不是消息。",
    not_your_message: () => "那不是你在当前显示的对话版本中发的消息。",
    not_a_reply: () => "那不是当前显示的对话版本中的回复。",
    nothing_to_retry: () => "没有等待回复的消息。",
    nothing_to_continue: () => "对话末尾没有可以继续的回复。",
    nothing_to_answer: () => "这条回复之前没有消息，因此没有可回答的内容。",
    no_longer_queued: () => "那条消息已不在队列中。",
    paste_unreadable: () => "无法读取粘贴的文件。",
    attachment_gone: () => "有一个附件已不存在，请重新附加。",
  },
  attachmentErrors: {
    unreadable: ({ detail }) => `无法读取文件：${detail}。请确认它还在，且你有权打开。`,
    not_a_file: () => "这不是文件。如果是文件夹，请附加其中的文件。",
    too_large: ({ megabytes }) => `文件大于 ${formatNumber(megabytes)} MB。请只附加其中一部分。`,
    empty: () => "文件中没有文字。请确认是否选对了文件。",
    needs_scripts: () => "此网页要运行脚本才会有文字，而这里不运行脚本。请在浏览器中打开它，再复制文字。",
    unsupported: () => "无法读取这种文件。请附加图片、PDF、文档、表格、幻灯片或文本。",
    not_unicode: () => "文本不是 UTF-8 编码。请以 UTF-8 编码重新保存后再附加。",
    unsupported_image: () => "无法读取这种图片。请另存为 JPEG、PNG、WebP 或 GIF 后再附加。",
    too_many_pixels: ({ megapixels }) =>
      `图片超过 ${formatNumber(megapixels * 100)} 万像素。请附加缩小后的副本。`,
    old_or_locked_office: () =>
      "无法读取这种旧版 Office 文件。请另存为 .docx、.xlsx、.pptx 或 PDF 后再附加。",
    locked_document: () => "此文件设有密码或禁止复制。请附加未加保护的副本。",
    too_intricate: () => "文档的单元格或段落太多，或嵌套太深。请只附加其中一部分。",
    locked_pdf: () => "此 PDF 设有密码。请另存或打印一份没有密码的副本，再附加。",
    too_many_pages: ({ most }) => `此 PDF 超过 ${formatNumber(most)} 页。请只附加其中一部分。`,
    too_complex: ({ megabytes }) => `文档解压后超过 ${formatNumber(megabytes)} MB。请只附加其中一部分。`,
    too_much_memory: ({ megabytes }) =>
      `读取此文档需要超过 ${formatNumber(megabytes)} MB 内存。请只附加其中一部分。`,
    too_slow: ({ seconds }) => `读取此文档需要超过 ${formatNumber(seconds)} 秒。请只附加其中一部分。`,
    reader_not_started: ({ detail }) => `无法启动文档读取程序：${detail}。请重新启动 Throughline。`,
    damaged_image: () => `图片已损坏，或格式无法读取。${SAVE_AGAIN}`,
    damaged_pdf: () => `PDF 已损坏，或格式无法读取。${SAVE_AGAIN}`,
    damaged_document: () => `文档已损坏，或格式无法读取。${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `没有名为 ${connector} 的连接器。`,
    program_missing: ({ program }) =>
      `连接器需要 ${program} 程序，但在这台电脑上没有找到。请安装 ${productWith(program)}，然后重新打开 Throughline。`,
    not_started: ({ program, detail }) => `无法启动 ${program} 程序（${detail}）。`,
    exited: ({ code, last_words }) =>
      `连接器的程序已退出${code === null ? "" : `，代码为 ${code}`}。${lastWords(last_words)}`,
    start_timed_out: ({ seconds, last_words }) =>
      `连接器未能在 ${formatNumber(seconds)} 秒内就绪。${lastWords(last_words)}`,
    timed_out: ({ seconds }) => `工具未在 ${formatNumber(seconds)} 秒内响应。`,
    unreachable: ({ detail }) => `无法访问连接器（${detail}）。请检查其地址和网络连接。`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `该地址没有连接器响应（HTTP ${status}）。请检查地址，它通常以 /mcp 结尾。`
        : `连接器的服务器没有执行请求（HTTP ${status}）。`,
    session_ended: () => "连接器的服务器已结束会话，因此没有运行任何操作。请重试。",
    unusable: ({ detail }) => `连接器没有给出可用的响应（${detail}）。`,
    too_large: ({ most_megabytes }) => `连接器的响应大于 ${formatNumber(most_megabytes)} MB。`,
    too_many_tools: ({ most }) => `连接器的工具超过 ${formatNumber(most)} 个。`,
    stopped: () => "连接器已停止。",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "连接器需要你登录。",
    sign_in_failed: ({ detail }) => `登录失败（${detail}）。`,
    sign_in_timed_out: ({ minutes }) => `未在 ${formatNumber(minutes)} 分钟内完成登录。`,
    no_sign_in: () => "此连接器不提供登录。如果它需要密钥，请用其开发者公布的 JSON 来添加。",
    client_id_needed: () => "此服务不允许应用自行注册。请移除连接器，再用该服务提供的客户端 ID 重新添加。",
    secret_missing: ({ name }) => `钥匙串中没有连接器的保密信息 ${name}。请在设置中重新输入。`,
    bad_header: ({ name }) => `请求头 ${name} 含有无法发送的字符。`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `内容超过 ${formatNumber(most_kilobytes)} KB。`,
    malformed: ({ detail }) => `这既不是网址，也不是连接器的 JSON（${detail}）。`,
    no_connector: () => "其中没有连接器：找不到“command”或“url”。",
    retired_transport: ({ name }) =>
      `${name} 使用的 SSE 连接方式已停用。请查找它的“streamable HTTP”地址，通常以 /mcp 结尾。`,
    no_name: () => "连接器需要一个名称。",
    name_taken: ({ name }) => `已有名为 ${name} 的连接器，请换一个名称。`,
    unfilled: ({ blank }) => `请先填写 ${blank}。`,
  },
  unfitTools: {
    malformed: () => "其定义格式有误。",
    too_large: () => "其定义太大，或嵌套太深。",
    argument_name: ({ argument }) => `有些服务商不接受其参数名 ${argument}。`,
    duplicate: () => "此连接器中另有一个同名工具。",
  },
  importErrors: {
    unreadable: ({ detail }) => `无法读取文件：${detail}。请确认文件完整，且你有权打开。`,
    not_a_file_or_folder: () => "这既不是文件，也不是文件夹。请选择导出文件本身。",
    damaged_zip: ({ detail }) => `zip 文件已损坏或不完整（${detail}）。请重新下载，或解压后导入文件夹。`,
    locked_zip: () => "zip 文件设有密码。请解压后导入文件夹。",
    unpacks_too_large: ({ times, gigabytes }) =>
      `文件解压后超过原大小的 ${formatNumber(times)} 倍，或超过 ${formatNumber(gigabytes)} GB。如果你信任它，请自行解压后再导入。`,
    nested_too_deep: ({ most }) => `zip 文件相互嵌套超过 ${formatNumber(most)} 层。请解压后导入文件夹。`,
    newer_format: ({ version }) =>
      `此导出文件的格式版本为 ${version}，来自较新的 Throughline。请更新应用后再导入。`,
    claude_manifest: () =>
      "这是 Claude 的下载清单，其中没有对话。请下载它链接到的 zip 文件（如 conversations-000.zip），再导入那些文件。",
    all_skipped: ({ what, cause }) =>
      `未能导入任何对话。已跳过：${word(failures.skippedThings, what)}。${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "没有找到对话。请选择从 ChatGPT、Claude、Gemini、Grok、DeepSeek、Open WebUI、LibreChat、LM Studio、Jan、Claude Code、Codex、pi 或 Throughline（JSON）导出的 zip 文件、文件夹或 JSON 文件。",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `，第 ${formatNumber(number)} 行`,
    item: ({ number }) => `，第 ${formatNumber(number)} 项`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `“${title}”（${file}${word(failures.places, place)}）`,
    attached_file: ({ file, place }) => `一个附件（${file}${word(failures.places, place)}）`,
    more_parts: ({ count, file }) => `${file} 的另外 ${formatNumber(count)} 个部分`,
  },
  brokenRules: {
    wrong_hash: () => "有附件与其哈希值不符",
    no_id: () => "没有 ID",
    list_missing: () => "缺少消息、摘要或固定内容的列表",
    repeated_id: () => "有两条消息的 ID 相同",
    not_a_hash: () => "有附件的哈希值不是 SHA-256",
    pages_out_of_place: () => "有文档的表格或页面位置有误",
    before_parent: () => "有消息排在其上级消息之前",
    leaf_missing: () => "缺少最后一条消息",
    ranges_apart: () => "有摘要的范围不相连",
    summary_out_of_place: () => "有摘要位置有误",
    keeps_uncovered: () => "有摘要保留了不在其范围内的消息",
    pin_missing: () => "缺少一条已固定的消息",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "不是有效的 JSON。",
    cut_short: () => "内容不完整。如果文件是下载的，请重新下载。",
    not_unicode: () => "文本不是 UTF-8 编码。请以 UTF-8 编码重新保存文件。",
    too_deep: ({ most }) => `嵌套超过 ${formatNumber(most)} 层。`,
    too_large: ({ megabytes, million_values }) =>
      `大于 ${formatNumber(megabytes)} MB，或含有超过 ${formatNumber(million_values * 100)} 万个值。`,
    log_too_large: ({ gigabytes, million_records }) =>
      `大于 ${formatNumber(gigabytes)} GB，或含有超过 ${formatNumber(million_records * 100)} 万条记录。`,
    not_a_chat: () => "其中没有 Throughline 能识别的消息。",
    empty_file: () => "文件是空的。请重新下载或复制。",
    only_zeros: () => "文件内容全是零，下载或复制中断时会出现这种情况。请重新下载或复制。",
    web_page: () => "这是一个网页（如错误页或登录页），其中没有对话。请重新下载导出文件。",
    not_an_export: () => "其中没有 Throughline 能读取的对话。如果是压缩包，请先解压；否则请重新下载。",
    gemini_as_web_page: () =>
      "这是网页格式的 Gemini 活动记录，无法导入。请在 Google Takeout 的“我的活动”下选择“多种格式”，把“活动记录”设为 JSON，再重新导出。",
    no_messages: () => "其中没有消息。",
    unknown_role: ({ role }) => `角色为“${role}”的消息已略过。请使用 user 或 assistant。`,
    file_unread: ({ name }) => `其中的文件“${name}”无法读取，因此只保留了名称。对话本身已导入。`,
    damaged_or_empty: () => "它们已损坏，或不含消息。",
    damaged: ({ detail }) => `已损坏：${detail}。`,
    breaks_rule: ({ cause }) => `已损坏：${word(failures.brokenRules, cause)}。`,
    rest_missing: ({ messages: count }) =>
      `此对话的其余部分缺失或已损坏。只导入了前 ${messages(count)}，摘要和固定内容也可能缺失。`,
    stray_part: () => "这是某个大型对话的一部分，其他部分缺失或已损坏。",
    provider_data_too_large: () => "服务商随回复保存的数据太大，已略过。文字没有缺失。",
  },
  modelFlaws: {
    gone: ({ name }) => `${name} 已不存在。`,
    unreadable: ({ name, detail }) => `无法读取 ${name}：${detail}。`,
    path_not_unicode: ({ name }) => `${name} 的路径不是有效的 Unicode。`,
    not_gguf: ({ name }) => `${name} 不是 GGUF 模型文件。`,
    damaged_header: ({ name }) => `${name} 不完整或已损坏：无法读取其文件头。`,
    split: ({ name }) => `${name} 只是拆分成多个文件的模型的一部分，而这里需要单个文件。`,
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `${name} 不完整：共 ${formatBytes(whole_bytes)}，缺少最后 ${formatBytes(Math.max(missing_bytes, 1000))}。`,
    not_loaded: ({ name, detail }) => `无法加载 ${name}（${detail}）。`,
    no_chat_template: ({ name }) => `${name} 不是对话模型：它没有对话模板。`,
    unusable_template: ({ name, detail }) => `${name} 的对话模板无法使用（${detail}）。`,
    unusable_vocabulary: ({ name, detail }) => `${name} 的词表无法使用（${detail}）。`,
    window_too_small: ({ name, window, least }) =>
      `${name} 一次只能读 ${tokens(window)}，而对话需要 ${formatNumber(least)} 个。`,
    no_such_variant: ({ name, variant }) => `${name} 没有名称中含“${variant}”的 GGUF 文件。`,
    no_weights: ({ name }) => `${name} 既没有单文件 GGUF 模型，也没有 safetensors 权重。`,
    missing_file: ({ name, file }) => `${name} 缺少 ${file}。`,
    unreadable_weights: ({ name, detail }) => `${name} 的权重无法读取（${detail}）。`,
    foreign_architecture: ({ name, architecture }) =>
      `${name} 是“${architecture}”模型，而只有 Llama 和 Granite 4 模型可以转换。${INSTEAD}`,
    foreign_layers: ({ name }) => `${name} 是带有 Mamba 层或专家层的混合模型，无法转换。${INSTEAD}`,
    foreign_scaling: ({ name }) => `${name} 的位置缩放方式无法转换。${INSTEAD}`,
    foreign_file: ({ name, file, detail }) => `${name} 的 ${file} 无法转换（${detail}）。${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) => `${name} 的张量 ${tensor} 无法转换。${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `${name} 的分词器无法转换。${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () => "这台电脑的处理器不支持内置模型所需的 AVX2 指令集。请改为连接服务商或 Ollama。",
    not_included: () => "此程序不含内置模型。",
    not_started: ({ detail }) => `无法启动内置模型：${detail}。请重新启动 Throughline。`,
    crashed: () => "内置模型意外停止，可能是内存不足。请重试；如果再次出现，请关闭其他程序或选择更小的模型。",
    shut_down: () => "内置模型已关闭。",
    not_installed: ({ model }) => `这台电脑上没有 ${model}。请下载它，或选择其他模型。`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })}请重新选择文件，或选择其他模型。`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })}请删除该模型并重新下载。`,
    out_of_memory: ({ window }) =>
      `内存不足，此模型无法一次读取${aboutPages(window)}。请关闭其他程序、调低它一次能读的量，或选择更小的模型。`,
    template_refused: () => "此模型的对话模板无法处理这段对话。请选择其他模型。",
    no_room_for_reply: ({ tokens: length, window }) =>
      `内容有${aboutPages(length)}，而模型一次能读${aboutPages(window)}，没有空间写回复。`,
    failed_at_work: () => "内置模型运行时出错。请重试，或选择其他模型。",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `此模型需要 ${formatBytes(needed_bytes)} 磁盘空间，目前可用 ${formatBytes(free_bytes)}。请腾出空间后重试。`,
    download_in_progress: () => "此模型正在下载。",
    not_saved: ({ detail }) => `无法保存模型：${detail}。`,
    not_deleted: ({ model, detail }) => `无法删除 ${model}：${detail}。`,
    setup_crashed: ({ detail }) => `模型的准备过程意外停止（${detail}）。请重试；已下载的部分会保留。`,
    not_a_hub_name: ({ name }) => `“${name}”不是 Hugging Face 的模型名称，正确的格式是 owner/model。`,
    not_on_hub: ({ name }) => `Hugging Face 上没有名为 ${name} 的公开模型。`,
    hub_forbids: ({ name }) => `Hugging Face 或当前网络不允许下载 ${name}。`,
    hub_rate_limit: () => "Hugging Face 正在限制来自当前网络的下载。请稍后重试。",
    hub_error: ({ status }) => `Hugging Face 返回了错误 ${status}。请稍后重试。`,
    hub_connection_refused: () => `无法访问 Hugging Face。${AGAIN}`,
    hub_unreachable: ({ detail }) => `无法访问 Hugging Face（${detail}）。${AGAIN}`,
    hub_timed_out: () => `Hugging Face 停止了响应。${AGAIN}`,
    download_not_begun: ({ detail }) => `无法开始下载：${detail}。`,
    download_interrupted: () => `下载已中断。${AGAIN}`,
    wrong_checksum: ({ file }) => `收到的 ${file} 已损坏：校验和与公布的不一致。请重试。`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) => `${name}必须是以 http:// 或 https:// 开头的网址。`,
    holds_credentials: ({ name }) => `${name}不能包含用户名或密码。`,
  },
  settingMistakes: {
    not_utf8: () => "未以 UTF-8 编码保存。",
    malformed: ({ detail }) => `${detail}。`,
    no_such_setting: () => "没有这项设置。",
    not_a_table: ({ name, key }) => `${name(key)}之下没有其他设置。`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `${name(key)}必须在 ${value(key, lowest)} 到 ${value(key, highest)} 之间。`,
    too_low: ({ name, value, key, lowest }) => `${name(key)}不能小于 ${value(key, lowest)}。`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `${field("tail_share")}、${field("earlier_share")}与${field("summary_share")}之和不能超过${field("trigger")}。`;
    },
    not_a_model_name: ({ name, key }) => `${name(key)}必须依次由服务商名称、斜杠和模型名称组成。`,
    bad_provider_name: ({ key }) => `${inFile.name(key)} 的名称不能含有斜杠。`,
    unknown_preset: ({ name, key }) => `${name(key)}不是 Throughline 能识别的服务。`,
    command_or_url: ({ key }) => `${inFile.name(key)} 需要 command 或 url 二者之一。`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `无法使用文件夹 ${path}：${detail}。`,
    unreadable: ({ detail }) => `无法读取 ${FILE}：${detail}。`,
    too_large: ({ most_megabytes }) => `${FILE} 大于 ${formatNumber(most_megabytes)} MB。`,
    mistake: ({ line, cause }) =>
      `${FILE} 第 ${line} 行有误：${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) => `${word(failures.settingsProblems, cause)}请先修正，再更改其他设置。`,
    change_refused: ({ cause }) => `未保存：${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `无法保存设置：${detail}。`,
    needs_no_connection: () => "内置模型无需连接，请直接下载一个。",
    unknown_service: () => "Throughline 无法识别该服务。",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "地址" }),
  },
  missingModels: {
    not_connected: ({ model }) => `模型 ${model} 尚未连接。请连接它，或选择其他模型。`,
    not_downloaded: ({ model }) => `这台电脑上没有模型 ${model}。请下载它，或选择其他模型。`,
    no_such_provider: ({ provider }) => `没有连接名为 ${provider} 的服务商。`,
  },
  keychainProblems: {
    key_not_taken: () => "这台电脑没有能保存该密钥的钥匙串。Throughline 可以将其保留到你关闭应用为止。",
    locked: () => "无法打开钥匙串。请解锁后重试。",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "下载已取消。",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)}提示此对话对该模型来说太长。请重试、归纳对话，或选择记忆更大的模型。`,
    output_limit_too_high: ({ service }) =>
      `${who(service)}提示此模型写不了这么长的回复。请重试，或调低回复长度上限。`,
    per_minute_cap: ({ service }) =>
      `${who(service)}给你账户的每分钟额度小于此对话一次发送的量，因此等待也无济于事。请为此对话设置记忆上限，或提高账户额度。`,
    rate_limit: ({ service }) => `${who(service)}正在限制你的发送频率。请稍等后重试。`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)}提示今天的额度已用完。请${minutes === null ? "明天" : `在 ${waitOf(minutes)}后`}再试，或选择其他模型。`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)}提示你的套餐不包含此模型，因此等待也无济于事。请选择其他模型${instead ? `（如 ${instead}）` : ""}，或更换套餐。`,
    privacy_settings: ({ service }) =>
      `${who(service)}提示你账户的隐私设置不允许使用此模型。请在其网站上更改，或选择其他模型。`,
    billing: ({ service }) =>
      `${who(service)}提示你的账户余额不足或已超出消费上限。请在其网站上查看账单，或选择其他模型。`,
    unknown_model: ({ service }) => `${who(service)}没有此模型，或你的账户无法使用它。请选择其他模型。`,
    tools_unsupported: ({ service }) => `${who(service)}提示此模型无法使用工具。重试即可不用工具继续。`,
    images_unsupported: ({ service }) =>
      `${who(service)}提示此模型看不了图片。重试即可不带图片继续，也可以选择其他模型。`,
    body_too_large: ({ service }) =>
      `${who(service)}提示内容太大，无法发送。请移除一个附件，或换用较小的附件。`,
    too_many_images: ({ service }) => `${who(service)}提示对话中的图片太多。请重试，或选择其他模型。`,
    image_too_large: ({ service }) => `${who(service)}提示有一张图片太大。请换用较小的图片，或选择其他模型。`,
    out_of_memory: ({ service }) =>
      `${who(service)}没有足够的内存运行此模型。请调低它一次能读的量，或选择更小的模型。`,
    busy: ({ service }) => `${who(service)}正忙或出现故障。请稍后重试。`,
    filtered: ({ service }) => `${who(service)}拒绝生成这条回复。请换个说法，或选择其他模型。`,
    rejected: ({ service }) => `${who(service)}拒绝回答。请查看它给出的原因，然后重试或选择其他模型。`,
    key_needed: ({ service }) => `${who(service)}需要 API 密钥。`,
    key_refused: ({ service }) => `${who(service)}不接受此 API 密钥。请输入有效的密钥。`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)}提示此密钥不属于某个特定的工作区。请在其网站上为一个工作区创建密钥，再输入。`,
    key_malformed: () => "这不像是 API 密钥：其中有空格或异常字符。请重新复制。",
    key_variable_empty: ({ variable }) => `环境变量 ${variable} 中没有 API 密钥。请设置它，或输入密钥。`,
    keychain_locked: () => "系统钥匙串未能打开。请解锁，或重新输入密钥。",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)}无法访问：${origin} 没有任何响应。${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)}无法访问：连接 ${origin} 超时。${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)}无法通过 ${origin} 访问。${reconnect(hosted)}`,
    redirected: ({ service }) => `${who(service)}指向了另一个地址，你的密钥和对话没有发往那里。请检查地址。`,
    wrong_address: ({ service }) => `${who(service)}在此地址上没有这种 API。请检查地址。`,
    not_a_model_server: ({ origin }) => `${origin} 上响应的服务不支持这种 API。请检查地址。`,
    no_answer: ({ service }) => `${who(service)}没有及时响应。请稍后重试。`,
    no_list: ({ service }) => `${who(service)}没有及时列出模型。请稍后重试。`,
    fell_silent: ({ service }) => `${who(service)}在回复完成前停止了响应。请重试。`,
    too_much_data: ({ service }) => `${who(service)}在回复完成前发来了过多数据。请重试。`,
    failed_mid_reply: ({ service }) => `${who(service)}在回复完成前出错。请重试。`,
    stream_broke: ({ service }) => `${who(service)}在回复完成前断开了连接。请重试。`,
    broke_off: () => "回复中断了。请重试。",
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "该对话已不存在。",
    no_such_message: () => "该消息已不在此对话中。",
    no_such_file: () => "该附件已不存在。",
    no_such_backup: () => "该备份已不存在。",
    leaf_moved: () => "此对话同时在别处被更改了。请重试。",
    too_new: () => "这些对话由较新的 Throughline 保存。请更新 Throughline 后再打开。没有做任何更改。",
    disk_full: () => "磁盘已满。请腾出空间后重试。已保存的内容不受影响。",
    read_only: () => "Throughline 无权写入其数据文件夹。请检查该文件夹及其中文件的权限。",
    busy: () => "另一个程序正在占用对话数据。请稍后重试。",
    in_use: () => "还有回复、导入或其他任务正在进行。请等它结束，或将其停止。",
    gave_way: () => "此操作已让位给更紧急的任务。请重试。",
    damaged: () => "存放对话的文件有一部分已损坏。一旦没有正在进行的回复或导入，就会进行修复。",
    backup_damaged: () => "该备份已损坏。没有做任何更改。",
    other: ({ detail }) => `无法读取或保存对话：${detail}。`,
  },
  webErrors: {
    not_an_address: () => "这不是网址。网址必须以 http:// 或 https:// 开头。",
    holds_credentials: () => "不会打开含有用户名或密码的地址。",
    address_too_long: ({ most }) => `地址超过 ${formatNumber(most)} 个字符。`,
    not_public: ({ url }) => `${url} 位于这台电脑或专用网络中，未经你许可不会打开。`,
    no_such_site: ({ site }) => `找不到 ${site}。请检查地址和网络连接。`,
    unreachable: ({ site, detail }) => `无法访问 ${site}：${detail}。`,
    too_slow: ({ site, seconds }) => `${site} 未在 ${formatNumber(seconds)} 秒内完成响应。`,
    too_large: ({ site, megabytes }) =>
      `${site} 发来的内容超过 ${formatNumber(megabytes)} MB，太大而无法读取。`,
    too_many_redirects: ({ site }) => `${site} 不断跳转到其他地址。它可能需要 Cookie，而这里不保存 Cookie。`,
    bad_redirect: ({ site }) => `${site} 跳转到了无法作为网页打开的内容。`,
    no_such_page: ({ site }) => `${site} 在该地址下没有网页。`,
    visit_refused: ({ site, status }) =>
      `${site} 拒绝了访问（HTTP ${status}）。它可能需要登录，或只允许浏览器访问。`,
    site_failed: ({ site, status }) => `${site} 返回了错误（HTTP ${status}）。`,
    empty_query: () => "没有可搜索的内容。",
    address_needed: ({ service }) => `${names[service]} 需要你的服务器地址。`,
    bad_service_address: ({ service }) =>
      `${names[service]} 的地址必须以 http:// 或 https:// 开头，且不能包含用户名或密码。`,
    key_needed: ({ service }) => `${names[service]} 需要密钥。可以在设置的“联网”中填写。`,
    key_gone: ({ service }) => `${names[service]} 的密钥已不存在。请在设置的“联网”中重新填写。`,
    key_variable_empty: ({ variable }) => `本应存放网络搜索密钥的变量 ${variable} 是空的。`,
    key_malformed: () => "密钥中含有空格或不应出现的字符。请重新复制。",
    key_refused: ({ service }) => `${names[service]} 不接受此密钥。请确认它完整且仍然有效。`,
    keyless_limit: ({ service }) =>
      `${names[service]} 暂时不再允许无密钥搜索。请稍后再试，或在设置中添加密钥。`,
    rate_limit: ({ service }) => `${names[service]} 暂时不允许更多搜索。请稍后再试，或在设置中选择其他服务。`,
    json_switched_off: () =>
      "此 SearXNG 服务器不响应应用。其管理者可以在 settings.yml 的 search.formats 中添加 json。",
    engines_down: () => "此 SearXNG 服务器所用的搜索引擎都没有响应。请稍后再试。",
    service_moved: ({ service, origin }) =>
      `${names[service]} 已迁移到 ${origin}。如果你信任该地址，请改用它。`,
    search_failed: ({ service, status, detail }) =>
      `${names[service]} 返回了错误（HTTP ${status}）。${detail}`,
    not_results: ({ service }) => `${names[service]} 的响应中没有搜索结果。请检查其地址。`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
