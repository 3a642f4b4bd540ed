import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutCharacters, aboutPages, items, messages, moreRoom, tokens } from "./counts";

const FILE = "settings.toml";
const RETRY = "もう一度お試しください。";
const OTHER_MODEL = "別のモデルを選んでください。";
const OTHER_SUMMARY_MODEL = "もう一度試すか、設定で要約を書くモデルを変更してください。";
const SAVE_AGAIN = "コピーを新しく保存して、それを添付してください。";
const A_PART = "一部だけを添付してください。";
const AGAIN = "インターネット接続を確認して、もう一度お試しください。ダウンロード済みの分は残っています。";
const INSTEAD = "GGUF版を探してください。";

const form = onForm(app, (label) => `「${label}」`);
const who = (service: string | null) => service ?? "サーバー";
const allows = (limited: boolean) =>
  limited ? "このチャットの記憶の上限に収まるのは" : "このモデルに入るのは";
const lastWords = (words: string) => (words ? `最後の出力：\n${words}` : "");
const waitOf = (minutes: number) =>
  minutes < 120 ? `${formatNumber(minutes)}分` : `${formatNumber(Math.ceil(minutes / 60))}時間`;
const reconnect = (hosted: boolean) =>
  hosted
    ? `インターネット接続を確認して、${RETRY}`
    : `サーバーが実行中で、アドレスが正しいことを確認して、${RETRY}`;

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) =>
      `${word(failures.storeErrors, error)}データフォルダーは${folder}です。`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name}：${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `画像：${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `${path ?? "ファイル"}に書き込めませんでした（${detail}）。`,
    arguments: ({ detail }) => detail,
    fault: () =>
      "Throughlineの内部で不具合が起きました。保存済みの内容は無事です。設定で「問題を報告」を選んでください。",
    unknown: () => "直前の回答に失敗しました。",
    cancelled: () => "キャンセルしました。失われたものはありません。",
    chat_busy: () => "このチャットは回答または要約の途中です。終わるまで待つか、停止してください。",
    import_running: () => "別のインポートを実行中です。終わってからもう一度お試しください。",
    download_running: () => "そのモデルはすでにダウンロード中です。",
    no_model: () => "モデルがまだ接続されていません。設定で接続してください。",
    meaning_too_slow: () => "「意味で検索」のモデルが時間内に応答しませんでした。",
    no_room: ({ budget }) =>
      `${allows(budget.limited)}${aboutCharacters(budget.usable)}ですが、指示、ピン留め、ツールだけで${aboutCharacters(budget.shortfall)}超過し、チャットが入りません。指示を短くするか、ピン留めを外すか、${moreRoom(budget.limited)}。`,
    chat_too_long: ({ budget }) =>
      `このチャットは${aboutPages(budget.shortfall)}長すぎますが、「自動でまとめる」はオフです。${allows(budget.limited)}${aboutPages(budget.usable)}です。チャットをまとめるか、「自動でまとめる」をオンにするか、${moreRoom(budget.limited)}。`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)}${aboutCharacters(usable)}です。これを加えるとピン留めが${aboutCharacters(pins)}になり、チャットの空きが足りなくなります。他のピン留めを外すか、代わりに短いメモをピン留めしてください。`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `このメッセージはピン留めされています。この編集でピン留めが${aboutCharacters(pins)}になりますが、このモデルが読めるのは全部で${aboutCharacters(usable)}です。短くするか、先にピン留めを外してください。`,
    summary_model_gone: ({ model }) =>
      `要約用に選んだ${model}は使えなくなりました。今後は各チャットのモデルに通常の料金で要約を書かせるか、設定で別のモデルを選べます。`,
    too_little_to_compact: () => "内容が少ないため、要約しても空きは増えません。",
    nothing_set_aside: () => "退避中のメッセージはありません。",
    nothing_to_redo: () => "この要約のもとになった内容は残っていません。",
    memory_empty: () => "モデルの記憶はすでに空です。",
    summary_no_shorter: () =>
      "モデルの要約が元のメッセージより短くならなかったため、チャットは変更していません。",
    no_room_for_pass: () =>
      `このモデルには、要約に加えてチャットのごく一部を読む余裕もありません。何も変更されていません。${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "チャットを読んでメモから回答するには、モデルの空きが足りません。指示を短くするか、ピン留めを外すか、記憶の大きいモデルを選んでください。",
    empty_summary: () =>
      `モデルの要約が2回とも空だったため、チャットは変更していません。${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      `モデルが2回とも要約を断るか別の内容を書いたため、チャットは変更していません。${OTHER_SUMMARY_MODEL}`,
    reading_declined: () => `モデルがチャットの一部を読むことを断りました。もう一度試すか、${OTHER_MODEL}`,
    empty_reply: () => `モデルが回答せずに終了しました。${RETRY}`,
    no_divider: () => "このチャットには取り消せる区切りがありません。",
    no_expansion: () => "最新の区切り以降、記憶に戻したメッセージはありません。",
    not_newest_divider: () => "取り消せるのは最新の区切りだけです。今は別の区切りが最新です。",
    no_summary_to_redo: () => "最新の区切りには、作り直せる要約がありません。",
    not_newest_summary: () => "編集できるのは最新の要約だけです。それ以外はもうモデルに見えていません。",
    summary_shown_in_part: () =>
      "要約の最初の部分しか収まらないため、編集すると残りが失われます。先にチャットをまとめてください。",
    summary_too_long: ({ tokens: length, most, limited }) =>
      `この要約は${aboutCharacters(length - most)}長すぎます。${allows(limited)}${aboutCharacters(most)}の要約までです。短くしてください。`,
    no_such_version: () => "その要約は、表示中のバージョンのチャットにはありません。",
    newer_divider_in_the_way: () =>
      "これより新しい要約または仕切り直しがあります。先にそちらを取り消してください。",
    focus_too_long: ({ most }) => `重視する点は${formatNumber(most)}文字までです。`,
    chapter_note_too_long: ({ most }) => `章のメモは${formatNumber(most)}文字までです。`,
    memory_limit_too_low: ({ least }) => `記憶の上限は${tokens(least)}以上にしてください。`,
    empty_title: () => "タイトルが空です。",
    empty_note: () => "メモが空です。",
    fact_too_long: ({ most }) =>
      `前提は${formatNumber(most)}文字までです。長い内容はメモとしてピン留めしてください。`,
    no_such_fact: () => "その前提は、このチャットにもうありません。",
    no_such_project: () => "そのプロジェクトはありません。削除された可能性があります。",
    not_a_chat: () => "一時チャット、プロジェクト、プロジェクトのファイルでは、その操作はできません。",
    project_text_too_long: ({ most }) =>
      `プロジェクトの指示とメモは、それぞれ${formatNumber(most)}文字までです。残りはファイルで追加してください。`,
    about_me_too_long: ({ most }) =>
      `「自分について」は${formatNumber(most)}文字までです。短くするか、設定で行を削除してください。`,
    empty_message: () => "メッセージが空です。",
    message_too_long: ({ most_megabytes }) =>
      `1件のメッセージのテキストは${formatNumber(most_megabytes)} MBまでです。分けて送信してください。`,
    not_a_message: () => "それはメッセージではなく、モデルによるツールの使用です。",
    not_your_message: () => "それは、表示中のバージョンのチャットにあるあなたのメッセージではありません。",
    not_a_reply: () => "それは、表示中のバージョンのチャットにある回答ではありません。",
    nothing_to_retry: () => "回答を待っているメッセージはありません。",
    nothing_to_continue: () => "チャットの最後に、続きを書ける回答がありません。",
    nothing_to_answer: () => "この回答の前にメッセージがないため、答える対象がありません。",
    no_longer_queued: () => "そのメッセージはもう送信待ちではありません。",
    paste_unreadable: () => "貼り付けたファイルを読み込めませんでした。",
    attachment_gone: () => "添付ファイルが見つかりません。もう一度添付してください。",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      `ファイルを読み込めませんでした（${detail}）。ファイルがまだあり、開く権限があることを確認してください。`,
    not_a_file: () => "これはファイルではありません。フォルダーの場合は、中のファイルを添付してください。",
    too_large: ({ megabytes }) => `ファイルが${formatNumber(megabytes)} MBを超えています。${A_PART}`,
    empty: () => "ファイルにテキストがありません。目的のファイルかどうか確認してください。",
    needs_scripts: () =>
      "このページはスクリプトを実行しないとテキストが表示されませんが、ここでは実行しません。ブラウザーで開いて、テキストをコピーしてください。",
    unsupported: () =>
      "この種類のファイルは読み込めません。画像、PDF、文書、表計算、スライド、テキストを添付してください。",
    not_unicode: () => "テキストの文字コードがUTF-8ではありません。UTF-8で保存し直して添付してください。",
    unsupported_image: () =>
      "この種類の画像は読み込めません。JPEG、PNG、WebP、GIFのいずれかで保存して添付してください。",
    too_many_pixels: ({ megapixels }) =>
      `画像が${formatNumber(megapixels)}メガピクセルを超えています。縮小したものを添付してください。`,
    old_or_locked_office: () =>
      "この古い形式のOfficeファイルは読み込めません。.docx、.xlsx、.pptx、PDFのいずれかで保存して添付してください。",
    locked_document: () =>
      "このファイルはパスワードまたはコピー制限で保護されています。保護されていないコピーを添付してください。",
    too_intricate: () => `文書のセルや段落が多すぎるか、入れ子が深すぎます。${A_PART}`,
    locked_pdf: () =>
      "このPDFはパスワードで保護されています。パスワードなしのコピーを保存または印刷で作成して、添付してください。",
    too_many_pages: ({ most }) => `このPDFは${formatNumber(most)}ページを超えています。${A_PART}`,
    too_complex: ({ megabytes }) => `文書を展開すると${formatNumber(megabytes)} MBを超えます。${A_PART}`,
    too_much_memory: ({ megabytes }) =>
      `文書の読み込みに${formatNumber(megabytes)} MBを超えるメモリが必要です。${A_PART}`,
    too_slow: ({ seconds }) => `文書の読み込みに${formatNumber(seconds)}秒以上かかります。${A_PART}`,
    reader_not_started: ({ detail }) =>
      `文書の読み込み機能を起動できませんでした（${detail}）。Throughlineを再起動してください。`,
    damaged_image: () => `画像が破損しているか、読めない形式です。${SAVE_AGAIN}`,
    damaged_pdf: () => `PDFが破損しているか、読めない形式です。${SAVE_AGAIN}`,
    damaged_document: () => `文書が破損しているか、読めない形式です。${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `${connector}という名前のコネクターはありません。`,
    program_missing: ({ program }) =>
      `コネクターに必要なプログラム${program}が、このコンピューターに見つかりません。${productWith(program)}をインストールしてから、Throughlineを開き直してください。`,
    not_started: ({ program, detail }) => `プログラム${program}を起動できませんでした（${detail}）。`,
    exited: ({ code, last_words }) =>
      `コネクターのプログラムが${code === null ? "" : `コード${code}で`}終了しました。${lastWords(last_words)}`,
    start_timed_out: ({ seconds, last_words }) =>
      `コネクターの準備が${formatNumber(seconds)}秒以内に整いませんでした。${lastWords(last_words)}`,
    timed_out: ({ seconds }) => `ツールが${formatNumber(seconds)}秒以内に応答しませんでした。`,
    unreachable: ({ detail }) =>
      `コネクターに接続できませんでした（${detail}）。アドレスとインターネット接続を確認してください。`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `そのアドレスで応答するコネクターはありません（HTTP ${status}）。アドレスを確認してください。多くの場合、末尾は/mcpです。`
        : `コネクターのサーバーが要求を処理しませんでした（HTTP ${status}）。`,
    session_ended: () =>
      `コネクターのサーバーがセッションを終了していたため、何も実行されませんでした。${RETRY}`,
    unusable: ({ detail }) => `コネクターから有効な応答がありませんでした（${detail}）。`,
    too_large: ({ most_megabytes }) => `コネクターの応答が${formatNumber(most_megabytes)} MBを超えています。`,
    too_many_tools: ({ most }) => `コネクターのツールが${formatNumber(most)}個を超えています。`,
    stopped: () => "コネクターは停止されました。",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "このコネクターにはサインインが必要です。",
    sign_in_failed: ({ detail }) => `サインインに失敗しました（${detail}）。`,
    sign_in_timed_out: ({ minutes }) => `サインインが${formatNumber(minutes)}分以内に完了しませんでした。`,
    no_sign_in: () =>
      "このコネクターにはサインインの機能がありません。キーが必要な場合は、提供元が公開しているJSONで追加してください。",
    client_id_needed: () =>
      "このサービスでは、アプリが自動で登録することはできません。コネクターを削除し、サービスのクライアントIDを使って追加し直してください。",
    secret_missing: ({ name }) =>
      `コネクターのシークレット${name}がキーチェーンにありません。設定で入力し直してください。`,
    bad_header: ({ name }) => `ヘッダー${name}に送信できない文字が含まれています。`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `${formatNumber(most_kilobytes)} KBを超えています。`,
    malformed: ({ detail }) => `ウェブアドレスでも、コネクターのJSONでもありません（${detail}）。`,
    no_connector: () => "コネクターの記述がありません。「command」も「url」も含まれていません。",
    retired_transport: ({ name }) =>
      `${name}は、廃止された接続方式のSSEを使っています。「streamable HTTP」のアドレスを探してください。多くの場合、末尾は/mcpです。`,
    no_name: () => "コネクターには名前が必要です。",
    name_taken: ({ name }) => `${name}という名前のコネクターはすでにあります。別の名前にしてください。`,
    unfilled: ({ blank }) => `先に${blank}を入力してください。`,
  },
  unfitTools: {
    malformed: () => "定義の形式が正しくありません。",
    too_large: () => "定義が大きすぎるか、入れ子が深すぎます。",
    argument_name: ({ argument }) => `引数${argument}の名前を受け付けないプロバイダーがあります。`,
    duplicate: () => "このコネクターに同じ名前のツールが他にもあります。",
  },
  importErrors: {
    unreadable: ({ detail }) =>
      `ファイルを読み込めませんでした（${detail}）。ファイルが完全で、開く権限があることを確認してください。`,
    not_a_file_or_folder: () =>
      "これはファイルでもフォルダーでもありません。エクスポートしたデータそのものを選んでください。",
    damaged_zip: ({ detail }) =>
      `zipが破損しているか不完全です（${detail}）。ダウンロードし直すか、展開してフォルダーをインポートしてください。`,
    locked_zip: () => "zipがパスワードで保護されています。展開してフォルダーをインポートしてください。",
    unpacks_too_large: ({ times, gigabytes }) =>
      `このファイルは、展開すると元の${formatNumber(times)}倍または${formatNumber(gigabytes)} GBを超えます。信頼できるファイルなら、ご自分で展開してからインポートしてください。`,
    nested_too_deep: ({ most }) =>
      `zipの入れ子が${formatNumber(most)}階層を超えています。展開してフォルダーをインポートしてください。`,
    newer_format: ({ version }) =>
      `このデータは、新しいThroughlineの形式${version}でエクスポートされています。インポートするにはアプリをアップデートしてください。`,
    claude_manifest: () =>
      "これはClaudeのダウンロード一覧（マニフェスト）で、チャットは含まれていません。リンク先のzip（conversations-000.zipなど）をダウンロードして、インポートしてください。",
    all_skipped: ({ what, cause }) =>
      `チャットを1件もインポートできませんでした。${word(failures.skippedThings, what)}をスキップしました。${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "チャットが見つかりませんでした。ChatGPT、Claude、Gemini、Grok、DeepSeek、Open WebUI、LibreChat、LM Studio、Jan、Claude Code、Codex、pi、Throughline（JSON）からエクスポートしたzip、そのフォルダー、またはJSONファイルを選んでください。",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `の${formatNumber(number)}行目`,
    item: ({ number }) => `の${formatNumber(number)}件目`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `「${title}」（${file}${word(failures.places, place)}）`,
    attached_file: ({ file, place }) => `添付ファイル（${file}${word(failures.places, place)}）`,
    more_parts: ({ count, file }) => `${file}内のほか${items(count)}`,
  },
  brokenRules: {
    wrong_hash: () => "添付ファイルがハッシュと一致しません",
    no_id: () => "IDがありません",
    list_missing: () => "メッセージ、要約、ピン留めのいずれかの一覧がありません",
    repeated_id: () => "2件のメッセージのIDが同じです",
    not_a_hash: () => "添付ファイルのハッシュがSHA-256ではありません",
    pages_out_of_place: () => "文書の表やページの位置が正しくありません",
    before_parent: () => "メッセージが親メッセージより前にあります",
    leaf_missing: () => "最後のメッセージがありません",
    ranges_apart: () => "要約の範囲が連続していません",
    summary_out_of_place: () => "要約の位置が正しくありません",
    keeps_uncovered: () => "要約が対象外のメッセージを保持しています",
    pin_missing: () => "ピン留めされたメッセージがありません",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "正しいJSONではありません。",
    cut_short: () => "途中で切れています。ダウンロードしたファイルなら、ダウンロードし直してください。",
    not_unicode: () => "文字コードがUTF-8ではありません。ファイルをUTF-8で保存し直してください。",
    too_deep: ({ most }) => `入れ子が${formatNumber(most)}階層を超えています。`,
    too_large: ({ megabytes, million_values }) =>
      `${formatNumber(megabytes)} MBを超えているか、値が${formatNumber(million_values * 100)}万個を超えています。`,
    log_too_large: ({ gigabytes, million_records }) =>
      `${formatNumber(gigabytes)} GBを超えているか、レコードが${formatNumber(million_records * 100)}万件を超えています。`,
    not_a_chat: () => "Throughlineが対応する形式のメッセージが含まれていません。",
    empty_file: () => "ファイルが空です。ダウンロードまたはコピーをやり直してください。",
    only_zeros: () =>
      "ファイルの中身がすべてゼロです。ダウンロードやコピーが途中で止まったときに起こります。もう一度やり直してください。",
    web_page: () =>
      "エラーページやサインインページなどのウェブページで、チャットは含まれていません。データをダウンロードし直してください。",
    not_an_export: () =>
      "Throughlineで読めるチャットが含まれていません。圧縮ファイルなら先に展開してください。そうでなければダウンロードし直してください。",
    gemini_as_web_page: () =>
      "ウェブページ形式のGeminiのアクティビティはインポートできません。Google データエクスポートの「マイ アクティビティ」で「複数の形式」を選び、「アクティビティの記録」をJSONにして、もう一度エクスポートしてください。",
    no_messages: () => "メッセージがありません。",
    unknown_role: ({ role }) =>
      `ロールが「${role}」のメッセージは除外されました。userまたはassistantを使ってください。`,
    file_unread: ({ name }) =>
      `ファイル「${name}」を読み込めなかったため、名前だけが保存されます。チャット自体はインポートされました。`,
    damaged_or_empty: () => "破損しているか、メッセージが含まれていません。",
    damaged: ({ detail }) => `破損しています（${detail}）。`,
    breaks_rule: ({ cause }) => `破損しています（${word(failures.brokenRules, cause)}）。`,
    rest_missing: ({ messages: count }) =>
      `このチャットの残りは欠けているか破損しています。最初の${messages(count)}だけをインポートしました。要約やピン留めも欠けている可能性があります。`,
    stray_part: () => "大きなチャットの一部ですが、他の部分が欠けているか破損しています。",
    provider_data_too_large: () =>
      "プロバイダーが回答に付けていたデータが大きすぎるため、除外しました。テキストは欠けていません。",
  },
  modelFlaws: {
    gone: ({ name }) => `${name}が見つかりません。`,
    unreadable: ({ name, detail }) => `${name}を読み込めません（${detail}）。`,
    path_not_unicode: ({ name }) => `${name}のパスが正しいUnicodeではありません。`,
    not_gguf: ({ name }) => `${name}はGGUFのモデルファイルではありません。`,
    damaged_header: ({ name }) => `${name}は不完全か破損しています。ヘッダーを読み込めません。`,
    split: ({ name }) => `${name}は複数のファイルに分割されたモデルの一部です。単一のファイルが必要です。`,
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `${name}は不完全です。${formatBytes(whole_bytes)}のうち、最後の${formatBytes(Math.max(missing_bytes, 1000))}が欠けています。`,
    not_loaded: ({ name, detail }) => `${name}を読み込めませんでした（${detail}）。`,
    no_chat_template: ({ name }) =>
      `${name}はチャット用のモデルではありません。チャットテンプレートがありません。`,
    unusable_template: ({ name, detail }) => `${name}のチャットテンプレートは使えません（${detail}）。`,
    unusable_vocabulary: ({ name, detail }) => `${name}の語彙データは使えません（${detail}）。`,
    window_too_small: ({ name, window, least }) =>
      `${name}は一度に${tokens(window)}しか読めません。チャットには${tokens(least)}が必要です。`,
    no_such_variant: ({ name, variant }) =>
      `${name}には、名前に「${variant}」を含むGGUFファイルがありません。`,
    no_weights: ({ name }) => `${name}には、単一ファイルのGGUFモデルもsafetensorsの重みもありません。`,
    missing_file: ({ name, file }) => `${name}には${file}がありません。`,
    unreadable_weights: ({ name, detail }) => `${name}の重みを読み込めません（${detail}）。`,
    foreign_architecture: ({ name, architecture }) =>
      `${name}は「${architecture}」のモデルです。変換できるのはLlamaとGranite 4のモデルだけです。${INSTEAD}`,
    foreign_layers: ({ name }) =>
      `${name}はMambaレイヤーやエキスパートを持つハイブリッドモデルのため、変換できません。${INSTEAD}`,
    foreign_scaling: ({ name }) => `${name}の位置スケーリングの方式は変換できません。${INSTEAD}`,
    foreign_file: ({ name, file, detail }) => `${name}の${file}は変換できません（${detail}）。${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) => `${name}のテンソル${tensor}は変換できません。${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `${name}のトークナイザーは変換できません。${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "このコンピューターのプロセッサーは、内蔵モデルに必要なAVX2命令に対応していません。代わりにプロバイダーかOllamaを接続してください。",
    not_included: () => "このプログラムには内蔵モデルがありません。",
    not_started: ({ detail }) =>
      `内蔵モデルを起動できませんでした（${detail}）。Throughlineを再起動してください。`,
    crashed: () =>
      `内蔵モデルが予期せず停止しました。メモリ不足の可能性があります。${RETRY}繰り返す場合は、他のアプリを閉じるか、小さいモデルを選んでください。`,
    shut_down: () => "内蔵モデルは終了されました。",
    not_installed: ({ model }) =>
      `${model}はこのコンピューターにありません。ダウンロードするか、${OTHER_MODEL}`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })}ファイルを選び直すか、${OTHER_MODEL}`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })}モデルを削除して、ダウンロードし直してください。`,
    out_of_memory: ({ window }) =>
      `このモデルが一度に${aboutPages(window)}を読むには、メモリが足りません。他のアプリを閉じるか、一度に読める量を下げるか、小さいモデルを選んでください。`,
    template_refused: () => `このモデルのチャットテンプレートでは、この会話を扱えません。${OTHER_MODEL}`,
    no_room_for_reply: ({ tokens: length, window }) =>
      `内容は${aboutPages(length)}で、モデルが一度に読めるのは${aboutPages(window)}のため、回答を書く空きがありません。`,
    failed_at_work: () => `内蔵モデルの処理中にエラーが起きました。もう一度試すか、${OTHER_MODEL}`,
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `このモデルには${formatBytes(needed_bytes)}のディスク容量が必要ですが、空きは${formatBytes(free_bytes)}です。空きを増やして、${RETRY}`,
    download_in_progress: () => "このモデルはダウンロード中です。",
    not_saved: ({ detail }) => `モデルを保存できませんでした（${detail}）。`,
    not_deleted: ({ model, detail }) => `${model}を削除できませんでした（${detail}）。`,
    setup_crashed: ({ detail }) =>
      `モデルの準備が予期せず停止しました（${detail}）。${RETRY}ダウンロード済みの分は残っています。`,
    not_a_hub_name: ({ name }) =>
      `「${name}」はHugging Faceのモデル名ではありません。モデル名はowner/modelの形式です。`,
    not_on_hub: ({ name }) => `Hugging Faceには、${name}という一般公開のモデルはありません。`,
    hub_forbids: ({ name }) =>
      `Hugging Faceまたはこのネットワークが、${name}のダウンロードを許可していません。`,
    hub_rate_limit: () =>
      `Hugging Faceがこのネットワークからのダウンロードを制限しています。しばらくしてから${RETRY}`,
    hub_error: ({ status }) => `Hugging Faceがエラー${status}を返しました。しばらくしてから${RETRY}`,
    hub_connection_refused: () => `Hugging Faceに接続できませんでした。${AGAIN}`,
    hub_unreachable: ({ detail }) => `Hugging Faceに接続できませんでした（${detail}）。${AGAIN}`,
    hub_timed_out: () => `Hugging Faceが応答しなくなりました。${AGAIN}`,
    download_not_begun: ({ detail }) => `ダウンロードを開始できませんでした（${detail}）。`,
    download_interrupted: () => `ダウンロードが中断されました。${AGAIN}`,
    wrong_checksum: ({ file }) =>
      `受信した${file}は破損しています。チェックサムが公開されている値と異なります。${RETRY}`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) => `${name}は、http://またはhttps://で始まるウェブアドレスにしてください。`,
    holds_credentials: ({ name }) => `${name}にユーザー名やパスワードを含めることはできません。`,
  },
  settingMistakes: {
    not_utf8: () => "UTF-8で保存されていません。",
    malformed: ({ detail }) => `${detail}。`,
    no_such_setting: () => "そのような設定はありません。",
    not_a_table: ({ name, key }) => `${name(key)}の中に他の設定は置けません。`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `${name(key)}は${value(key, lowest)}から${value(key, highest)}の間にしてください。`,
    too_low: ({ name, value, key, lowest }) => `${name(key)}は${value(key, lowest)}以上にしてください。`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `${field("tail_share")}、${field("earlier_share")}、${field("summary_share")}の合計は、${field("trigger")}以下にしてください。`;
    },
    not_a_model_name: ({ name, key }) =>
      `${name(key)}は、プロバイダー名、スラッシュ、モデル名の順に書いてください。`,
    bad_provider_name: ({ key }) => `${inFile.name(key)}には、スラッシュを含まない名前が必要です。`,
    unknown_preset: ({ name, key }) => `${name(key)}は、Throughlineが対応するサービスではありません。`,
    command_or_url: ({ key }) => `${inFile.name(key)}には、commandかurlのどちらかが必要です。`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `フォルダー${path}は使えません（${detail}）。`,
    unreadable: ({ detail }) => `${FILE}を読み込めません（${detail}）。`,
    too_large: ({ most_megabytes }) => `${FILE}が${formatNumber(most_megabytes)} MBを超えています。`,
    mistake: ({ line, cause }) =>
      `${FILE}の${line}行目に誤りがあります：${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      `${word(failures.settingsProblems, cause)}他の変更をする前に修正してください。`,
    change_refused: ({ cause }) =>
      `保存されませんでした：${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `設定を保存できませんでした（${detail}）。`,
    needs_no_connection: () => "内蔵モデルに接続は不要です。代わりにモデルをダウンロードしてください。",
    unknown_service: () => "Throughlineはそのサービスに対応していません。",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "アドレス" }),
  },
  missingModels: {
    not_connected: ({ model }) => `モデル${model}は接続されていません。接続するか、${OTHER_MODEL}`,
    not_downloaded: ({ model }) =>
      `モデル${model}はこのコンピューターにありません。ダウンロードするか、${OTHER_MODEL}`,
    no_such_provider: ({ provider }) => `${provider}という名前のプロバイダーは接続されていません。`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "このコンピューターには、キーを保管できるキーチェーンがありません。アプリを閉じるまでなら、Throughlineで保持できます。",
    locked: () => `キーチェーンを開けませんでした。ロックを解除して、${RETRY}`,
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "ダウンロードをキャンセルしました。",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)}によると、このチャットはモデルには長すぎます。もう一度試すか、チャットをまとめるか、記憶の大きいモデルを選んでください。`,
    output_limit_too_high: ({ service }) =>
      `${who(service)}によると、このモデルはそこまで長い回答を書けません。もう一度試すか、回答の最大の長さを下げてください。`,
    per_minute_cap: ({ service }) =>
      `このチャットが一度に送る量は、${who(service)}のアカウントの1分あたりの上限を超えているため、待っても解決しません。このチャットに記憶の上限を設定するか、アカウントの上限を上げてください。`,
    rate_limit: ({ service }) => `${who(service)}が送信の頻度を制限しています。少し待ってから、${RETRY}`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)}によると、今日の利用枠を使い切りました。${minutes === null ? "明日" : `${waitOf(minutes)}後に`}もう一度試すか、${OTHER_MODEL}`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)}によると、このモデルはご利用のプランに含まれないため、待っても解決しません。${instead ? `${instead}など` : ""}別のモデルを選ぶか、プランを変更してください。`,
    privacy_settings: ({ service }) =>
      `${who(service)}によると、アカウントのプライバシー設定により、このモデルは使えません。ウェブサイトで設定を変更するか、${OTHER_MODEL}`,
    billing: ({ service }) =>
      `${who(service)}によると、アカウントの残高がないか、利用額の上限を超えています。ウェブサイトで請求情報を確認するか、${OTHER_MODEL}`,
    unknown_model: ({ service }) =>
      `${who(service)}にこのモデルがないか、お使いのアカウントでは利用できません。${OTHER_MODEL}`,
    tools_unsupported: ({ service }) =>
      `${who(service)}によると、このモデルはツールを使えません。再試行すると、ツールなしで続けます。`,
    images_unsupported: ({ service }) =>
      `${who(service)}によると、このモデルは画像を見られません。再試行して画像なしで続けるか、${OTHER_MODEL}`,
    body_too_large: ({ service }) =>
      `${who(service)}によると、大きすぎて送信できません。添付ファイルを外すか、小さいものにしてください。`,
    too_many_images: ({ service }) =>
      `${who(service)}によると、チャット内の画像が多すぎます。もう一度試すか、${OTHER_MODEL}`,
    image_too_large: ({ service }) =>
      `${who(service)}によると、大きすぎる画像があります。小さい画像を使うか、${OTHER_MODEL}`,
    out_of_memory: ({ service }) =>
      `${who(service)}には、このモデルを動かすメモリが足りません。一度に読める量を下げるか、小さいモデルを選んでください。`,
    busy: ({ service }) => `${who(service)}が混雑しているか、問題が起きています。少し待ってから、${RETRY}`,
    filtered: ({ service }) =>
      `${who(service)}がこの回答の作成を断りました。メッセージの表現を変えるか、${OTHER_MODEL}`,
    rejected: ({ service }) =>
      `${who(service)}が回答を拒否しました。理由を確認してから、もう一度試すか、${OTHER_MODEL}`,
    key_needed: ({ service }) => `${who(service)}にはAPIキーが必要です。`,
    key_refused: ({ service }) =>
      `${who(service)}がAPIキーを受け付けませんでした。有効なキーを入力してください。`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)}によると、このキーは特定のワークスペースに属していません。ウェブサイトで1つのワークスペース用のキーを作成し、入力してください。`,
    key_malformed: () =>
      "APIキーではないようです。空白や通常は使われない文字が含まれています。コピーし直してください。",
    key_variable_empty: ({ variable }) =>
      `環境変数${variable}にAPIキーがありません。設定するか、キーを入力してください。`,
    keychain_locked: () =>
      "システムのキーチェーンを開けませんでした。ロックを解除するか、キーを入力し直してください。",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)}に接続できませんでした。${origin}から応答がありません。${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)}に接続できませんでした。${origin}への接続が時間切れになりました。${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)}（${origin}）に接続できませんでした。${reconnect(hosted)}`,
    redirected: ({ service }) =>
      `${who(service)}が別のアドレスを案内しました。キーとチャットはそこへは送信していません。アドレスを確認してください。`,
    wrong_address: ({ service }) =>
      `${who(service)}のこのアドレスには、該当するAPIがありません。アドレスを確認してください。`,
    not_a_model_server: ({ origin }) =>
      `${origin}で応答したサーバーは、この種類のAPIに対応していません。アドレスを確認してください。`,
    no_answer: ({ service }) => `${who(service)}が時間内に応答しませんでした。少し待ってから、${RETRY}`,
    no_list: ({ service }) =>
      `${who(service)}が時間内にモデルの一覧を返しませんでした。少し待ってから、${RETRY}`,
    fell_silent: ({ service }) => `回答の途中で${who(service)}が応答しなくなりました。${RETRY}`,
    too_much_data: ({ service }) => `回答の途中で${who(service)}から届いたデータが多すぎました。${RETRY}`,
    failed_mid_reply: ({ service }) => `回答の途中で${who(service)}にエラーが起きました。${RETRY}`,
    stream_broke: ({ service }) => `回答の途中で${who(service)}との接続が切れました。${RETRY}`,
    broke_off: () => `回答が途中で切れました。${RETRY}`,
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "そのチャットはもうありません。",
    no_such_message: () => "そのメッセージは、このチャットにもうありません。",
    no_such_file: () => "その添付ファイルはもうありません。",
    no_such_backup: () => "そのバックアップはもうありません。",
    leaf_moved: () => `このチャットは、同時に別の場所から変更されました。${RETRY}`,
    too_new: () =>
      "これらのチャットは新しいThroughlineで保存されています。開くにはThroughlineをアップデートしてください。何も変更されていません。",
    disk_full: () => `ディスクがいっぱいです。空きを増やして、${RETRY}保存済みの内容は無事です。`,
    read_only: () =>
      "Throughlineにデータフォルダーへの書き込み権限がありません。フォルダーと中のファイルのアクセス権を確認してください。",
    busy: () => `別のプログラムがチャットを使用中です。少し待ってから、${RETRY}`,
    in_use: () => "回答やインポートなどの処理がまだ実行中です。終わるまで待つか、停止してください。",
    gave_way: () => `より急ぎの処理を優先したため、中断しました。${RETRY}`,
    damaged: () =>
      "チャットを保存しているファイルの一部が破損しています。実行中の回答やインポートがなくなりしだい修復されます。",
    backup_damaged: () => "そのバックアップは破損しています。何も変更されていません。",
    other: ({ detail }) => `チャットの読み込みまたは保存ができませんでした（${detail}）。`,
  },
  webErrors: {
    not_an_address: () => "ウェブアドレスではありません。http://またはhttps://で始まる必要があります。",
    holds_credentials: () => "ユーザー名やパスワードを含むアドレスは開きません。",
    address_too_long: ({ most }) => `アドレスが${formatNumber(most)}文字を超えています。`,
    not_public: ({ url }) =>
      `${url}はこのコンピューターまたはプライベートネットワーク上にあるため、許可なしには開きません。`,
    no_such_site: ({ site }) =>
      `${site}が見つかりませんでした。アドレスとインターネット接続を確認してください。`,
    unreachable: ({ site, detail }) => `${site}に接続できませんでした（${detail}）。`,
    too_slow: ({ site, seconds }) => `${site}の応答が${formatNumber(seconds)}秒以内に完了しませんでした。`,
    too_large: ({ site, megabytes }) =>
      `${site}のデータは${formatNumber(megabytes)} MBを超えており、大きすぎて読めません。`,
    too_many_redirects: ({ site }) =>
      `${site}が別のアドレスへの転送を繰り返しました。Cookieが必要なのかもしれませんが、Cookieは保存しません。`,
    bad_redirect: ({ site }) => `${site}の転送先は、ウェブページとして開けません。`,
    no_such_page: ({ site }) => `${site}に、そのアドレスのページはありません。`,
    visit_refused: ({ site, status }) =>
      `${site}がアクセスを拒否しました（HTTP ${status}）。サインインが必要か、ブラウザーからしか開けない可能性があります。`,
    site_failed: ({ site, status }) => `${site}がエラーを返しました（HTTP ${status}）。`,
    empty_query: () => "検索する内容がありません。",
    address_needed: ({ service }) => `${names[service]}には、サーバーのアドレスが必要です。`,
    bad_service_address: ({ service }) =>
      `${names[service]}のアドレスはhttp://またはhttps://で始め、ユーザー名やパスワードを含めないでください。`,
    key_needed: ({ service }) => `${names[service]}にはキーが必要です。設定の「ウェブ」で入力できます。`,
    key_gone: ({ service }) =>
      `${names[service]}のキーが見つかりません。設定の「ウェブ」で入力し直してください。`,
    key_variable_empty: ({ variable }) => `ウェブ検索のキーが入っているはずの変数${variable}が空です。`,
    key_malformed: () => "キーに空白や、キーには使われない文字が含まれています。コピーし直してください。",
    key_refused: ({ service }) =>
      `${names[service]}がキーを受け付けませんでした。キーに欠けがなく、まだ有効であることを確認してください。`,
    keyless_limit: ({ service }) =>
      `${names[service]}でキーなしの検索は、今はこれ以上できません。あとで試すか、設定でキーを追加してください。`,
    rate_limit: ({ service }) =>
      `${names[service]}での検索は、今はこれ以上できません。あとで試すか、設定で別のサービスを選んでください。`,
    json_switched_off: () =>
      "このSearXNGサーバーはアプリに応答しません。運用者がsettings.ymlのsearch.formatsにjsonを追加すると使えます。",
    engines_down: () =>
      "このSearXNGサーバーが使う検索エンジンは、どれも応答しませんでした。あとでお試しください。",
    service_moved: ({ service, origin }) =>
      `${names[service]}は${origin}に移転しました。信頼できるアドレスなら、そちらを使ってください。`,
    search_failed: ({ service, status, detail }) =>
      `${names[service]}がエラーを返しました（HTTP ${status}）。${detail}`,
    not_results: ({ service }) =>
      `${names[service]}の応答に検索結果が含まれていません。アドレスを確認してください。`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
