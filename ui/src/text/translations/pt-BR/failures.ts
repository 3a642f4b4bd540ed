import type { Catalog } from "../../english";
import { inFile, onForm } from "../../failures/naming";
import { word } from "../../failures/wording";
import { formatBytes, formatNumber, plural } from "../../format";
import { productWith } from "../../products";
import { searchServiceNames as names } from "../../searchServices";
import { app } from "./app";
import { aboutPages, aboutWords, moreRoom } from "./counts";

const FILE = "settings.toml";
const RETRY = "Tente de novo.";
const OTHER_SUMMARY_MODEL = "Tente de novo ou escolha outro modelo para os resumos nas Configurações.";
const SAVE_AGAIN = "Salve uma nova cópia e anexe-a.";
const ATTACH_PART = "Anexe só uma parte.";
const AGAIN = "Verifique a conexão com a internet e tente de novo; o que já foi baixado é mantido.";
const INSTEAD = "Procure uma versão GGUF dele.";

const form = onForm(app, (label) => `“${label}”`);
const who = (service: string | null) => service ?? "O servidor";
const allows = (limited: boolean) =>
  limited ? "O limite de memória deste chat permite" : "Este modelo comporta";
const lastWords = (words: string) => (words ? ` A última coisa que ele escreveu:\n${words}` : "");
const waitOf = (minutes: number) =>
  minutes < 120
    ? plural(minutes, "# minuto", "# minutos")
    : plural(Math.ceil(minutes / 60), "# hora", "# horas");
const reconnect = (hosted: boolean) =>
  hosted
    ? "Verifique sua conexão com a internet e tente de novo."
    : "Verifique se ele está em execução e se o endereço está certo, e tente de novo.";

export const failures: Catalog["failures"] = {
  causes: {
    store: ({ error }) => word(failures.storeErrors, error),
    not_opened: ({ error, folder }) => `${word(failures.storeErrors, error)} A pasta de dados é ${folder}.`,
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    connector: ({ error }) => word(failures.connectorErrors, error),
    models: ({ error }) => word(failures.modelsErrors, error),
    import: ({ error }) => word(failures.importErrors, error),
    web: ({ error }) => word(failures.webErrors, error),
    attachment: ({ name, error }) => `${name}: ${word(failures.attachmentErrors, error)}`,
    picture: ({ error }) => `A imagem: ${word(failures.attachmentErrors, error)}`,
    unwritable: ({ path, detail }) => `Não foi possível gravar ${path ?? "o arquivo"}: ${detail}.`,
    arguments: ({ detail }) => detail,
    fault: () =>
      "O Throughline teve uma falha interna. O que foi salvo está seguro. Escolha “Relatar um problema” nas Configurações.",
    unknown: () => "A última resposta falhou.",
    cancelled: () => "Cancelado. Nada foi perdido.",
    chat_busy: () => "Este chat está ocupado com uma resposta ou um resumo. Espere terminar ou use “Parar”.",
    import_running: () => "Há outra importação em andamento. Tente de novo quando ela terminar.",
    download_running: () => "Esse modelo já está sendo baixado.",
    no_model: () => "Ainda não há modelo conectado. Conecte um nas Configurações.",
    meaning_too_slow: () => "O modelo que busca por significado demorou demais para responder.",
    no_room: ({ budget }) =>
      `${allows(budget.limited)} ${aboutWords(budget.usable)}, e as instruções, os itens fixados e as ferramentas não deixam espaço para o chat: têm ${aboutWords(budget.shortfall)} a mais. Encurte as instruções, desafixe algo ou ${moreRoom(budget.limited)}.`,
    chat_too_long: ({ budget }) =>
      `Este chat tem ${aboutPages(budget.shortfall)} a mais do que cabe, e a condensação automática está desativada. ${allows(budget.limited)} ${aboutPages(budget.usable)}. Condense o chat, ative a condensação ou ${moreRoom(budget.limited)}.`,
    pin_too_large: ({ pins, usable, limited }) =>
      `${allows(limited)} ${aboutWords(usable)}. Com este, os itens fixados ocupariam ${aboutWords(pins)} e deixariam pouquíssimo espaço para o chat. Desafixe outro item ou fixe uma nota mais curta.`,
    pinned_edit_too_large: ({ pins, usable }) =>
      `Esta mensagem está fixada. Com esta edição, os itens fixados ocupariam ${aboutWords(pins)}, e este modelo lê ${aboutWords(usable)} no total. Encurte-a ou desafixe-a primeiro.`,
    summary_model_gone: ({ model }) =>
      `${model}, que você escolheu para escrever os resumos, não está mais disponível. De agora em diante, o modelo de cada chat pode escrevê-los, pelo preço normal, ou você pode escolher outro nas Configurações.`,
    too_little_to_compact: () => "Há muito pouco aqui para um resumo economizar algo.",
    nothing_set_aside: () => "Não há mensagens postas de lado.",
    nothing_to_redo: () => "Não resta nada daquilo em que este resumo se baseou.",
    memory_empty: () => "A memória do modelo já está vazia.",
    summary_no_shorter: () =>
      "O resumo do modelo não ficou mais curto que as mensagens, então o chat ficou como estava.",
    no_room_for_pass: () =>
      `O modelo não comporta nem uma pequena parte do chat junto com o resumo. Nada foi alterado. ${OTHER_SUMMARY_MODEL}`,
    no_room_to_read: () =>
      "O modelo não tem espaço suficiente para ler o chat e responder com base nas notas. Encurte as instruções, desafixe algo ou escolha um modelo com mais memória.",
    empty_summary: () =>
      `O modelo deu um resumo vazio duas vezes, então o chat ficou como estava. ${OTHER_SUMMARY_MODEL}`,
    summary_declined: () =>
      `Por duas vezes, o modelo se recusou a escrever o resumo ou escreveu outra coisa, então o chat ficou como estava. ${OTHER_SUMMARY_MODEL}`,
    reading_declined: () =>
      "O modelo se recusou a ler uma parte do chat. Tente de novo ou escolha outro modelo.",
    empty_reply: () => `O modelo terminou sem dar uma resposta. ${RETRY}`,
    no_divider: () => "Este chat não tem divisor para desfazer.",
    no_expansion: () => "Nenhuma mensagem foi trazida de volta desde o divisor mais recente.",
    not_newest_divider: () => "Só o divisor mais recente pode ser desfeito, e agora ele é outro.",
    no_summary_to_redo: () => "O divisor mais recente não tem um resumo próprio para escrever de novo.",
    not_newest_summary: () => "Só o resumo mais recente pode ser editado: o modelo não vê mais os outros.",
    summary_shown_in_part: () =>
      "Só há espaço para o início do resumo, então uma edição perderia o resto. Condense primeiro.",
    summary_too_long: ({ tokens, most, limited }) =>
      `Este resumo tem ${aboutWords(tokens - most)} a mais do que cabe. ${allows(limited)} um de ${aboutWords(most)}. Encurte-o.`,
    no_such_version: () => "Esse resumo não está na versão do chat em exibição.",
    newer_divider_in_the_way: () => "Há um resumo ou recomeço mais recente no caminho. Desfaça-o primeiro.",
    focus_too_long: ({ most }) => `O foco pode ter até ${formatNumber(most)} caracteres.`,
    chapter_note_too_long: ({ most }) =>
      `A nota de um capítulo pode ter até ${formatNumber(most)} caracteres.`,
    memory_limit_too_low: ({ least }) =>
      `O limite de memória deve ser de pelo menos ${formatNumber(least)} tokens.`,
    empty_title: () => "O título está vazio.",
    empty_note: () => "A nota está vazia.",
    fact_too_long: ({ most }) =>
      `Um fato pode ter até ${formatNumber(most)} caracteres. Para algo mais longo, fixe uma nota.`,
    no_such_fact: () => "Este chat não tem mais esse fato.",
    no_such_project: () => "Esse projeto não existe. Talvez tenha sido excluído.",
    not_a_chat: () =>
      "Não é possível fazer isso com um chat temporário, um projeto ou um arquivo de projeto.",
    project_text_too_long: ({ most }) =>
      `Tanto as instruções quanto as notas de um projeto podem ter até ${formatNumber(most)} caracteres. Adicione o resto como arquivo.`,
    about_me_too_long: ({ most }) =>
      `“Sobre mim” pode ter até ${formatNumber(most)} caracteres. Encurte isto ou remova uma linha nas Configurações.`,
    empty_message: () => "A mensagem está vazia.",
    message_too_long: ({ most_megabytes }) =>
      `Uma mensagem pode ter até ${formatNumber(most_megabytes)} MB de texto. Envie esta em partes.`,
    not_a_message: () => "Isso é o uso de uma ferramenta pelo modelo, não uma mensagem.",
    not_your_message: () => "Essa não é uma das suas mensagens na versão do chat em exibição.",
    not_a_reply: () => "Essa não é uma resposta na versão do chat em exibição.",
    nothing_to_retry: () => "Nenhuma mensagem está aguardando resposta.",
    nothing_to_continue: () => "O chat não termina em uma resposta que possa ser continuada.",
    nothing_to_answer: () => "Não há mensagem antes desta resposta, então não há o que responder.",
    no_longer_queued: () => "Essa mensagem já saiu da fila.",
    paste_unreadable: () => "Não foi possível ler o arquivo colado.",
    attachment_gone: () => "Um arquivo anexado não está mais aqui. Anexe-o de novo.",
  },
  attachmentErrors: {
    unreadable: ({ detail }) =>
      `Não foi possível ler o arquivo: ${detail}. Verifique se ele ainda está lá e se você tem permissão para abri-lo.`,
    not_a_file: () => "Isto não é um arquivo. Se for uma pasta, anexe os arquivos que estão nela.",
    too_large: ({ megabytes }) =>
      `O arquivo tem mais de ${formatNumber(megabytes)} MB. Anexe uma parte menor.`,
    empty: () => "O arquivo não contém texto. Verifique se é o que você queria.",
    needs_scripts: () =>
      "A página só tem texto depois que os scripts rodam, e eles não rodam aqui. Abra-a em um navegador e copie o texto.",
    unsupported: () =>
      "Não é possível ler este tipo de arquivo. Anexe uma imagem, um PDF, um documento, uma planilha, slides ou texto.",
    not_unicode: () => "O texto não está em UTF-8. Salve-o de novo com a codificação UTF-8 e anexe-o.",
    unsupported_image: () =>
      "Não é possível ler este tipo de imagem. Salve-a como JPEG, PNG, WebP ou GIF e anexe-a.",
    too_many_pixels: ({ megapixels }) =>
      `A imagem tem mais de ${formatNumber(megapixels)} megapixels. Anexe uma cópia menor.`,
    old_or_locked_office: () =>
      "Não é possível ler este arquivo antigo do Office. Salve-o como .docx, .xlsx, .pptx ou PDF e anexe-o.",
    locked_document: () =>
      "Este arquivo está protegido por senha ou contra cópia. Anexe uma cópia sem proteção.",
    too_intricate: () =>
      `O documento tem células ou parágrafos demais, ou aninhados em níveis demais. ${ATTACH_PART}`,
    locked_pdf: () => "Este PDF está protegido por senha. Salve ou imprima uma cópia sem senha e anexe-a.",
    too_many_pages: ({ most }) => `Este PDF tem mais de ${formatNumber(most)} páginas. ${ATTACH_PART}`,
    too_complex: ({ megabytes }) =>
      `Descompactado, o documento passa de ${formatNumber(megabytes)} MB. ${ATTACH_PART}`,
    too_much_memory: ({ megabytes }) =>
      `Ler o documento exige mais de ${formatNumber(megabytes)} MB de RAM. ${ATTACH_PART}`,
    too_slow: ({ seconds }) =>
      `Ler o documento leva mais de ${formatNumber(seconds)} segundos. ${ATTACH_PART}`,
    reader_not_started: ({ detail }) =>
      `Não foi possível iniciar o leitor de documentos: ${detail}. Reinicie o Throughline.`,
    damaged_image: () => `A imagem está danificada ou em um formato ilegível. ${SAVE_AGAIN}`,
    damaged_pdf: () => `O PDF está danificado ou em um formato ilegível. ${SAVE_AGAIN}`,
    damaged_document: () => `O documento está danificado ou em um formato ilegível. ${SAVE_AGAIN}`,
  },
  connectorErrors: {
    unknown: ({ connector }) => `Não há nenhum conector chamado ${connector}.`,
    program_missing: ({ program }) =>
      `O conector precisa do programa ${program}, que não foi encontrado neste computador. Instale o ${productWith(program)} e abra o Throughline de novo.`,
    not_started: ({ program, detail }) => `Não foi possível iniciar o programa ${program} (${detail}).`,
    exited: ({ code, last_words }) =>
      `O programa do conector terminou${code === null ? "" : ` com o código ${code}`}.${lastWords(last_words)}`,
    start_timed_out: ({ seconds, last_words }) =>
      `O conector não ficou pronto em ${formatNumber(seconds)} segundos.${lastWords(last_words)}`,
    timed_out: ({ seconds }) => `A ferramenta não respondeu em ${formatNumber(seconds)} segundos.`,
    unreachable: ({ detail }) =>
      `Não foi possível acessar o conector (${detail}). Verifique o endereço e a conexão com a internet.`,
    status: ({ status }) =>
      status === 404 || status === 405
        ? `Nenhum conector responde nesse endereço (HTTP ${status}). Verifique o endereço, que costuma terminar em /mcp.`
        : `O servidor do conector não fez o que foi pedido (HTTP ${status}).`,
    session_ended: () =>
      `O servidor do conector tinha encerrado a sessão, então nada foi executado. ${RETRY}`,
    unusable: ({ detail }) => `O conector não deu uma resposta utilizável (${detail}).`,
    too_large: ({ most_megabytes }) =>
      `A resposta do conector tem mais de ${formatNumber(most_megabytes)} MB.`,
    too_many_tools: ({ most }) => `O conector tem mais de ${formatNumber(most)} ferramentas.`,
    stopped: () => "O conector foi parado.",
    interrupted: ({ cause }) => word(failures.connectorErrors, cause),
    sign_in_needed: () => "O conector precisa que você faça login.",
    sign_in_failed: ({ detail }) => `O login falhou (${detail}).`,
    sign_in_timed_out: ({ minutes }) => `O login não foi concluído em ${formatNumber(minutes)} minutos.`,
    no_sign_in: () =>
      "Este conector não oferece login. Se ele precisar de uma chave, adicione-o com o JSON que os criadores publicam.",
    client_id_needed: () =>
      "Este serviço não deixa os apps se registrarem sozinhos. Remova o conector e adicione-o de novo com um ID de cliente do serviço.",
    secret_missing: ({ name }) =>
      `O segredo ${name} do conector não está no chaveiro. Digite-o de novo nas Configurações.`,
    bad_header: ({ name }) => `O cabeçalho ${name} contém caracteres que não podem ser enviados.`,
    not_added: ({ cause }) => word(failures.pasteProblems, cause),
    models: ({ error }) => word(failures.modelsErrors, error),
  },
  pasteProblems: {
    too_long: ({ most_kilobytes }) => `Isso tem mais de ${formatNumber(most_kilobytes)} KB.`,
    malformed: ({ detail }) => `Isso não é um endereço da web nem o JSON de um conector (${detail}).`,
    no_connector: () => "Isso não descreve nenhum conector: não contém “command” nem “url”.",
    retired_transport: ({ name }) =>
      `${name} usa SSE, uma forma de conexão que foi descontinuada. Procure o endereço “streamable HTTP” dele, que costuma terminar em /mcp.`,
    no_name: () => "O conector precisa de um nome.",
    name_taken: ({ name }) => `Já existe um conector chamado ${name}. Escolha outro nome.`,
    unfilled: ({ blank }) => `Preencha ${blank} primeiro.`,
  },
  unfitTools: {
    malformed: () => "A definição dela está malformada.",
    too_large: () => "A definição dela é grande demais ou tem níveis demais.",
    argument_name: ({ argument }) => `Alguns provedores recusam o nome do argumento ${argument}.`,
    duplicate: () => "Outra ferramenta do conector tem o mesmo nome.",
  },
  importErrors: {
    unreadable: ({ detail }) =>
      `Não foi possível ler o arquivo: ${detail}. Verifique se ele está completo e se você tem permissão para abri-lo.`,
    not_a_file_or_folder: () => "Isto não é um arquivo nem uma pasta. Escolha a exportação em si.",
    damaged_zip: ({ detail }) =>
      `O zip está danificado ou incompleto (${detail}). Baixe-o de novo, ou descompacte-o e importe a pasta.`,
    locked_zip: () => "O zip está protegido por senha. Descompacte-o e importe a pasta.",
    unpacks_too_large: ({ times, gigabytes }) =>
      `Descompactado, o arquivo passa de ${formatNumber(times)} vezes o próprio tamanho, ou de ${formatNumber(gigabytes)} GB. Se confiar nele, descompacte-o por conta própria e importe o resultado.`,
    nested_too_deep: ({ most }) =>
      `Há zips dentro de zips em mais de ${formatNumber(most)} níveis. Descompacte-os e importe a pasta.`,
    newer_format: ({ version }) =>
      `Esta exportação está no formato ${version}, de um Throughline mais novo. Atualize o app para importá-la.`,
    claude_manifest: () =>
      "Esta é a lista de downloads do Claude (um manifesto), que não contém chats. Baixe os zips indicados nela, como conversations-000.zip, e importe-os.",
    all_skipped: ({ what, cause }) =>
      `Não foi possível importar nenhum chat. Ignorado: ${word(failures.skippedThings, what)}. ${word(failures.skipReasons, cause)}`,
    no_chats: () =>
      "Nenhum chat foi encontrado. Escolha uma exportação do ChatGPT, Claude, Gemini, Grok, DeepSeek, Open WebUI, LibreChat, LM Studio, Jan, Claude Code, Codex, pi ou Throughline (JSON): o zip, a pasta dele ou o arquivo JSON.",
  },
  places: {
    whole: () => "",
    line: ({ number }) => `, linha ${formatNumber(number)}`,
    item: ({ number }) => `, item ${formatNumber(number)}`,
  },
  skippedThings: {
    part: ({ file, place }) => `${file}${word(failures.places, place)}`,
    chat: ({ title, file, place }) => `“${title}” (${file}${word(failures.places, place)})`,
    attached_file: ({ file, place }) => `Um arquivo anexado (${file}${word(failures.places, place)})`,
    more_parts: ({ count, file }) => `Mais ${plural(count, "# parte", "# partes")} de ${file}`,
  },
  brokenRules: {
    wrong_hash: () => "um arquivo anexado não corresponde ao hash",
    no_id: () => "não tem id",
    list_missing: () => "falta a lista de mensagens, resumos ou itens fixados",
    repeated_id: () => "duas mensagens têm o mesmo id",
    not_a_hash: () => "o hash de um anexo não é um SHA-256",
    pages_out_of_place: () => "as tabelas ou páginas de um documento estão fora do lugar",
    before_parent: () => "uma mensagem vem antes daquela de que depende",
    leaf_missing: () => "falta a última mensagem",
    ranges_apart: () => "os intervalos de um resumo não são contíguos",
    summary_out_of_place: () => "um resumo está fora do lugar",
    keeps_uncovered: () => "um resumo mantém uma mensagem que ele não abrange",
    pin_missing: () => "falta uma mensagem fixada",
  },
  skipReasons: {
    failed: ({ cause }) => word(failures.importErrors, cause),
    not_json: () => "Não é um JSON válido.",
    cut_short: () => "Está cortado. Se o arquivo foi baixado, baixe-o de novo.",
    not_unicode: () => "O texto não está em UTF-8. Salve o arquivo de novo com a codificação UTF-8.",
    too_deep: ({ most }) => `Tem mais de ${formatNumber(most)} níveis de aninhamento.`,
    too_large: ({ megabytes, million_values }) =>
      `Passa de ${formatNumber(megabytes)} MB ou tem mais de ${plural(million_values, "# milhão", "# milhões")} de valores.`,
    log_too_large: ({ gigabytes, million_records }) =>
      `Passa de ${formatNumber(gigabytes)} GB ou tem mais de ${plural(million_records, "# milhão", "# milhões")} de registros.`,
    not_a_chat: () => "Não contém mensagens em um formato que o Throughline conheça.",
    empty_file: () => "O arquivo está vazio. Baixe-o ou copie-o de novo.",
    only_zeros: () =>
      "O arquivo só contém zeros, como quando um download ou uma cópia é interrompida. Baixe-o ou copie-o de novo.",
    web_page: () =>
      "É uma página da web, como uma de erro ou de login, e não contém chats. Baixe a exportação de novo.",
    not_an_export: () =>
      "Não contém chats que o Throughline consiga ler. Se for um arquivo compactado, descompacte-o primeiro. Caso contrário, baixe-o de novo.",
    gemini_as_web_page: () =>
      "É a atividade do Gemini como página da web, que não pode ser importada. No Google Takeout, escolha Vários formatos em Minha atividade, mude Registros de atividade para JSON e exporte de novo.",
    no_messages: () => "Não tem mensagens.",
    unknown_role: ({ role }) => `As mensagens com o papel “${role}” ficaram de fora. Use user ou assistant.`,
    file_unread: ({ name }) =>
      `Não foi possível ler o arquivo “${name}”, então só o nome é mantido. O chat em si foi importado.`,
    damaged_or_empty: () => "Estão danificadas ou não contêm mensagens.",
    damaged: ({ detail }) => `Está danificado: ${detail}.`,
    breaks_rule: ({ cause }) => `Está danificado: ${word(failures.brokenRules, cause)}.`,
    rest_missing: ({ messages }) =>
      `O resto deste chat está faltando ou danificado. Só ${messages === 1 ? "a primeira mensagem foi importada" : `as primeiras ${formatNumber(messages)} mensagens foram importadas`}, e podem faltar resumos e itens fixados.`,
    stray_part: () => "É parte de um chat grande cujas outras partes estão faltando ou danificadas.",
    provider_data_too_large: () =>
      "Os dados que um provedor guardou com as respostas eram grandes demais e ficaram de fora. Não falta nenhum texto.",
  },
  modelFlaws: {
    gone: ({ name }) => `${name} não está mais lá.`,
    unreadable: ({ name, detail }) => `Não é possível ler ${name}: ${detail}.`,
    path_not_unicode: ({ name }) => `O caminho de ${name} não é Unicode válido.`,
    not_gguf: ({ name }) => `${name} não é um arquivo de modelo GGUF.`,
    damaged_header: ({ name }) => `${name} está incompleto ou danificado: não é possível ler o cabeçalho.`,
    split: ({ name }) =>
      `${name} é uma parte de um modelo dividido em vários arquivos, e é preciso um arquivo único.`,
    incomplete: ({ name, missing_bytes, whole_bytes }) =>
      `${name} está incompleto: faltam ${formatBytes(Math.max(missing_bytes, 1000))} no final, de um total de ${formatBytes(whole_bytes)}.`,
    not_loaded: ({ name, detail }) => `Não foi possível carregar ${name} (${detail}).`,
    no_chat_template: ({ name }) => `${name} não é um modelo de chat: não tem template de chat.`,
    unusable_template: ({ name, detail }) =>
      `${name} tem um template de chat que não pode ser usado (${detail}).`,
    unusable_vocabulary: ({ name, detail }) => `${name} tem um vocabulário inutilizável (${detail}).`,
    window_too_small: ({ name, window, least }) =>
      `${name} lê só ${formatNumber(window)} tokens por vez, e um chat precisa de ${formatNumber(least)}.`,
    no_such_variant: ({ name, variant }) => `${name} não tem nenhum arquivo GGUF com “${variant}” no nome.`,
    no_weights: ({ name }) => `${name} não contém um modelo GGUF de arquivo único nem pesos safetensors.`,
    missing_file: ({ name, file }) => `${name} não tem ${file}.`,
    unreadable_weights: ({ name, detail }) => `${name} tem pesos ilegíveis (${detail}).`,
    foreign_architecture: ({ name, architecture }) =>
      `${name} é um modelo “${architecture}”, e só modelos Llama e Granite 4 podem ser convertidos. ${INSTEAD}`,
    foreign_layers: ({ name }) =>
      `${name} é um modelo híbrido, com camadas Mamba ou especialistas, que não pode ser convertido. ${INSTEAD}`,
    foreign_scaling: ({ name }) =>
      `${name} escala as posições de um jeito que não pode ser convertido. ${INSTEAD}`,
    foreign_file: ({ name, file, detail }) =>
      `${name} tem um ${file} que não pode ser convertido (${detail}). ${INSTEAD}`,
    foreign_tensor: ({ name, tensor }) =>
      `${name} tem um tensor, ${tensor}, que não pode ser convertido. ${INSTEAD}`,
    foreign_tokenizer: ({ name }) => `${name} tem um tokenizador que não pode ser convertido. ${INSTEAD}`,
  },
  localCauses: {
    unfit_processor: () =>
      "O processador deste computador não tem as instruções AVX2 de que o modelo integrado precisa. Em vez dele, conecte um provedor ou o Ollama.",
    not_included: () => "Este programa não tem modelo integrado.",
    not_started: ({ detail }) =>
      `Não foi possível iniciar o modelo integrado: ${detail}. Reinicie o Throughline.`,
    crashed: () =>
      "O modelo integrado parou inesperadamente, talvez por falta de RAM. Tente de novo; se acontecer outra vez, feche outros programas ou escolha um modelo menor.",
    shut_down: () => "O modelo integrado foi encerrado.",
    not_installed: ({ model }) => `${model} não está neste computador. Baixe-o ou escolha outro modelo.`,
    picked_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Escolha o arquivo de novo, ou outro modelo.`,
    downloaded_file_unusable: ({ path, cause }) =>
      `${word(failures.modelFlaws, { ...cause, name: path })} Exclua o modelo e baixe-o de novo.`,
    out_of_memory: ({ window }) =>
      `Não há RAM suficiente para este modelo ler ${aboutPages(window)} de uma vez. Feche outros programas, reduza quanto ele lê ou escolha um modelo menor.`,
    template_refused: () =>
      "O template de chat deste modelo não consegue formatar esta conversa. Escolha outro modelo.",
    no_room_for_reply: ({ tokens, window }) =>
      `Isto ocupa ${aboutPages(tokens)} e o modelo lê ${aboutPages(window)} de uma vez, o que não deixa espaço para uma resposta.`,
    failed_at_work: () =>
      "O modelo integrado falhou enquanto trabalhava. Tente de novo ou escolha outro modelo.",
    unusable: ({ name, cause }) => word(failures.modelFlaws, { ...cause, name }),
    no_disk_space: ({ needed_bytes, free_bytes }) =>
      `Este modelo precisa de ${formatBytes(needed_bytes)} de espaço em disco, e há ${formatBytes(free_bytes)} livres. Libere espaço e tente de novo.`,
    download_in_progress: () => "Há um download deste modelo em andamento.",
    not_saved: ({ detail }) => `Não foi possível salvar o modelo: ${detail}.`,
    not_deleted: ({ model, detail }) => `Não foi possível excluir ${model}: ${detail}.`,
    setup_crashed: ({ detail }) =>
      `A preparação do modelo parou inesperadamente (${detail}). Tente de novo; o que já foi baixado é mantido.`,
    not_a_hub_name: ({ name }) =>
      `“${name}” não é um nome de modelo do Hugging Face, que tem a forma dono/modelo.`,
    not_on_hub: ({ name }) => `O Hugging Face não tem nenhum modelo público chamado ${name}.`,
    hub_forbids: ({ name }) => `O Hugging Face, ou esta rede, não permite baixar ${name}.`,
    hub_rate_limit: () => "O Hugging Face está limitando os downloads desta rede. Tente de novo mais tarde.",
    hub_error: ({ status }) => `O Hugging Face respondeu com o erro ${status}. Tente de novo mais tarde.`,
    hub_connection_refused: () => `Não foi possível acessar o Hugging Face. ${AGAIN}`,
    hub_unreachable: ({ detail }) => `Não foi possível acessar o Hugging Face (${detail}). ${AGAIN}`,
    hub_timed_out: () => `O Hugging Face parou de responder. ${AGAIN}`,
    download_not_begun: ({ detail }) => `Não foi possível começar o download: ${detail}.`,
    download_interrupted: () => `O download foi interrompido. ${AGAIN}`,
    wrong_checksum: ({ file }) =>
      `${file} chegou danificado: a soma de verificação não é a publicada. ${RETRY}`,
  },
  addressFaults: {
    not_a_web_address: ({ name }) =>
      `${name} deve ser um endereço da web que comece com http:// ou https://.`,
    holds_credentials: ({ name }) => `${name} não pode conter nome de usuário nem senha.`,
  },
  settingMistakes: {
    not_utf8: () => "não está salvo como UTF-8.",
    malformed: ({ detail }) => `${detail}.`,
    no_such_setting: () => "essa configuração não existe.",
    not_a_table: ({ name, key }) => `${name(key)} não contém outras configurações.`,
    out_of_range: ({ name, value, key, lowest, highest }) =>
      `${name(key)} deve ficar entre ${value(key, lowest)} e ${value(key, highest)}.`,
    too_low: ({ name, value, key, lowest }) => `${name(key)} deve ser pelo menos ${value(key, lowest)}.`,
    shares_over_trigger({ name, key }) {
      const field = (last: string) => name([...key, last]);
      return `${field("tail_share")}, ${field("earlier_share")} e ${field("summary_share")} não podem somar mais que ${field("trigger")}.`;
    },
    not_a_model_name: ({ name, key }) =>
      `${name(key)} deve ser o nome de um provedor, uma barra e um modelo.`,
    bad_provider_name: ({ key }) => `${inFile.name(key)} precisa de um nome sem barra.`,
    unknown_preset: ({ name, key }) => `${name(key)} não é um serviço que o Throughline conheça.`,
    command_or_url: ({ key }) => `${inFile.name(key)} precisa de command ou de url, só um dos dois.`,
    bad_address: ({ name, key, cause }) => word(failures.addressFaults, { ...cause, name: name(key) }),
  },
  settingsProblems: {
    folder_unusable: ({ path, detail }) => `Não é possível usar a pasta ${path}: ${detail}.`,
    unreadable: ({ detail }) => `Não é possível ler ${FILE}: ${detail}.`,
    too_large: ({ most_megabytes }) => `${FILE} tem mais de ${formatNumber(most_megabytes)} MB.`,
    mistake: ({ line, cause }) =>
      `${FILE} tem um erro na linha ${line}: ${word(failures.settingMistakes, { ...cause, ...inFile })}`,
    mend_first: ({ cause }) =>
      `${word(failures.settingsProblems, cause)} Corrija isso antes de alterar qualquer outra coisa.`,
    change_refused: ({ cause }) =>
      `Isso não foi salvo: ${word(failures.settingMistakes, { ...cause, ...form })}`,
    not_saved: ({ detail }) => `Não foi possível salvar as configurações: ${detail}.`,
    needs_no_connection: () => "O modelo integrado não precisa de conexão. Em vez disso, baixe um.",
    unknown_service: () => "O Throughline não conhece esse serviço.",
    bad_address: ({ cause }) => word(failures.addressFaults, { ...cause, name: "O endereço" }),
  },
  missingModels: {
    not_connected: ({ model }) => `O modelo ${model} não está conectado. Escolha outro ou conecte-o.`,
    not_downloaded: ({ model }) => `O modelo ${model} não está neste computador. Baixe-o ou escolha outro.`,
    no_such_provider: ({ provider }) => `Nenhum provedor chamado ${provider} está conectado.`,
  },
  keychainProblems: {
    key_not_taken: () =>
      "Este computador não tem um chaveiro que aceite a chave. O Throughline pode mantê-la até você fechar o app.",
    locked: () => "Não foi possível abrir o chaveiro. Desbloqueie-o e tente de novo.",
  },
  modelsErrors: {
    no_model: ({ cause }) => word(failures.missingModels, cause),
    settings: ({ cause }) => word(failures.settingsProblems, cause),
    no_keychain: ({ cause }) => word(failures.keychainProblems, cause),
    provider: ({ error }) => word(failures.providerCauses, error.cause),
    local_model: ({ cause }) => word(failures.localCauses, cause),
    cancelled: () => "O download foi cancelado.",
  },
  providerCauses: {
    chat_too_long: ({ service }) =>
      `${who(service)} informa que este chat é longo demais para o modelo. Tente de novo, condense o chat ou escolha um modelo com mais memória.`,
    output_limit_too_high: ({ service }) =>
      `${who(service)} informa que este modelo não consegue escrever uma resposta tão longa. Tente de novo ou reduza o limite de resposta dele.`,
    per_minute_cap: ({ service }) =>
      `${who(service)} permite à sua conta menos texto por minuto do que este chat envia de uma vez, então esperar não adianta. Defina um limite de memória para este chat ou aumente o limite da sua conta.`,
    rate_limit: ({ service }) =>
      `${who(service)} está limitando a frequência dos seus envios. Espere um pouco e tente de novo.`,
    daily_quota: ({ service, minutes }) =>
      `${who(service)} informa que a cota de hoje acabou. Tente de novo ${minutes === null ? "amanhã" : `em ${waitOf(minutes)}`} ou escolha outro modelo.`,
    not_in_plan: ({ service, instead }) =>
      `${who(service)} informa que seu plano não inclui este modelo, então esperar não adianta. Escolha outro modelo${instead ? `, como ${instead},` : ""} ou mude de plano.`,
    privacy_settings: ({ service }) =>
      `${who(service)} informa que as configurações de privacidade da sua conta impedem o uso deste modelo. Altere-as no site do provedor ou escolha outro modelo.`,
    billing: ({ service }) =>
      `${who(service)} informa que sua conta está sem crédito ou passou do limite de gastos. Verifique o faturamento no site do provedor ou escolha outro modelo.`,
    unknown_model: ({ service }) =>
      `${who(service)} não tem este modelo, ou sua conta não pode usá-lo. Escolha outro modelo.`,
    tools_unsupported: ({ service }) =>
      `${who(service)} informa que este modelo não pode usar ferramentas. Tente de novo para continuar sem elas.`,
    images_unsupported: ({ service }) =>
      `${who(service)} informa que este modelo não vê imagens. Tente de novo para continuar sem elas, ou escolha outro modelo.`,
    body_too_large: ({ service }) =>
      `${who(service)} informa que isto é grande demais para enviar. Remova um anexo ou use um menor.`,
    too_many_images: ({ service }) =>
      `${who(service)} informa que o chat tem imagens demais. Tente de novo ou escolha outro modelo.`,
    image_too_large: ({ service }) =>
      `${who(service)} informa que uma imagem é grande demais. Use uma menor ou escolha outro modelo.`,
    out_of_memory: ({ service }) =>
      `${who(service)} não tem RAM suficiente para este modelo. Reduza quanto ele lê de uma vez ou escolha um modelo menor.`,
    busy: ({ service }) =>
      `${who(service)} está com muita demanda ou com problemas. Tente de novo em instantes.`,
    filtered: ({ service }) =>
      `${who(service)} se recusou a escrever esta resposta. Reformule a mensagem ou escolha outro modelo.`,
    rejected: ({ service }) =>
      `${who(service)} se recusou a responder. Leia o motivo e depois tente de novo ou escolha outro modelo.`,
    key_needed: ({ service }) => `${who(service)} precisa de uma chave de API.`,
    key_refused: ({ service }) => `${who(service)} não aceitou a chave de API. Digite uma chave válida.`,
    key_spans_workspaces: ({ service }) =>
      `${who(service)} informa que esta chave não pertence a um único espaço de trabalho. No site do provedor, crie uma chave para um só espaço de trabalho e use essa.`,
    key_malformed: () =>
      "Isso não parece uma chave de API: tem espaços ou caracteres incomuns. Copie-a de novo.",
    key_variable_empty: ({ variable }) =>
      `A variável de ambiente ${variable} não contém uma chave de API. Defina-a ou digite a chave.`,
    keychain_locked: () => "O chaveiro do sistema não abriu. Desbloqueie-o ou digite a chave de novo.",
    connection_refused: ({ service, origin, hosted }) =>
      `${who(service)} está inacessível: nada responde em ${origin}. ${reconnect(hosted)}`,
    connection_timed_out: ({ service, origin, hosted }) =>
      `${who(service)} está inacessível: a conexão com ${origin} demorou demais. ${reconnect(hosted)}`,
    unreachable: ({ service, origin, hosted }) =>
      `${who(service)} está inacessível em ${origin}. ${reconnect(hosted)}`,
    redirected: ({ service }) =>
      `${who(service)} apontou para outro endereço, ao qual sua chave e seu chat não foram enviados. Verifique o endereço.`,
    wrong_address: ({ service }) => `${who(service)} não tem essa API neste endereço. Verifique o endereço.`,
    not_a_model_server: ({ origin }) =>
      `O que respondeu em ${origin} não entende este tipo de API. Verifique o endereço.`,
    no_answer: ({ service }) => `${who(service)} não respondeu a tempo. Tente de novo em instantes.`,
    no_list: ({ service }) => `${who(service)} não listou os modelos a tempo. Tente de novo em instantes.`,
    fell_silent: ({ service }) => `${who(service)} ficou em silêncio antes de terminar a resposta. ${RETRY}`,
    too_much_data: ({ service }) =>
      `${who(service)} enviou dados demais antes de terminar a resposta. ${RETRY}`,
    failed_mid_reply: ({ service }) => `${who(service)} teve um erro antes de terminar a resposta. ${RETRY}`,
    stream_broke: ({ service }) =>
      `${who(service)} interrompeu a conexão antes de terminar a resposta. ${RETRY}`,
    broke_off: () => `A resposta foi interrompida. ${RETRY}`,
    built_in: ({ cause }) => word(failures.localCauses, cause),
  },
  storeErrors: {
    no_such_chat: () => "Esse chat não está mais aqui.",
    no_such_message: () => "Essa mensagem não está mais neste chat.",
    no_such_file: () => "Esse arquivo anexado não está mais aqui.",
    no_such_backup: () => "Esse backup não está mais aqui.",
    leaf_moved: () => `Este chat foi alterado de outro lugar no mesmo instante. ${RETRY}`,
    too_new: () =>
      "Estes chats foram salvos por um Throughline mais novo. Atualize o Throughline para abri-los. Nada foi alterado.",
    disk_full: () => "O disco está cheio. Libere espaço e tente de novo. O que já foi salvo está seguro.",
    read_only: () =>
      "O Throughline não tem permissão para gravar na pasta de dados. Verifique as permissões dessa pasta e dos arquivos dela.",
    busy: () => "Outro programa está usando os chats. Tente de novo em instantes.",
    in_use: () =>
      "Uma resposta, uma importação ou outra tarefa ainda está em andamento. Espere terminar ou pare-a.",
    gave_way: () => `Isto teve de dar a vez a algo mais urgente. ${RETRY}`,
    damaged: () =>
      "Parte do arquivo que guarda seus chats está danificada. Ela será reparada assim que não houver resposta nem importação em andamento.",
    backup_damaged: () => "Esse backup está danificado. Nada foi alterado.",
    other: ({ detail }) => `Não foi possível ler ou salvar os chats: ${detail}.`,
  },
  webErrors: {
    not_an_address: () => "Isso não é um endereço da web. Ele deve começar com http:// ou https://.",
    holds_credentials: () => "Endereços que contêm nome de usuário ou senha não são abertos.",
    address_too_long: ({ most }) => `O endereço tem mais de ${formatNumber(most)} caracteres.`,
    not_public: ({ url }) =>
      `${url} fica neste computador ou em uma rede privada, então não é aberto sem a sua permissão.`,
    no_such_site: ({ site }) =>
      `${site} não foi encontrado. Verifique o endereço e sua conexão com a internet.`,
    unreachable: ({ site, detail }) => `Não foi possível acessar ${site}: ${detail}.`,
    too_slow: ({ site, seconds }) =>
      `${site} não terminou de responder em ${formatNumber(seconds)} segundos.`,
    too_large: ({ site, megabytes }) =>
      `${site} enviou mais de ${formatNumber(megabytes)} MB, o que é demais para ler.`,
    too_many_redirects: ({ site }) =>
      `${site} ficou redirecionando a visita para outros endereços. Talvez precise de cookies, que não são guardados.`,
    bad_redirect: ({ site }) =>
      `${site} redirecionou a visita para algo que não pode ser aberto como página da web.`,
    no_such_page: ({ site }) => `${site} não tem nenhuma página nesse endereço.`,
    visit_refused: ({ site, status }) =>
      `${site} recusou a visita (HTTP ${status}). Talvez exija login ou só aceite navegadores.`,
    site_failed: ({ site, status }) => `${site} respondeu com um erro (HTTP ${status}).`,
    empty_query: () => "Não há nada para buscar.",
    address_needed: ({ service }) => `O ${names[service]} precisa do endereço do seu servidor.`,
    bad_service_address: ({ service }) =>
      `O endereço do ${names[service]} deve começar com http:// ou https:// e não pode conter nome de usuário nem senha.`,
    key_needed: ({ service }) =>
      `O ${names[service]} precisa de uma chave. Você pode informá-la nas Configurações, em Web.`,
    key_gone: ({ service }) =>
      `A chave do ${names[service]} não está mais aqui. Informe-a de novo nas Configurações, em Web.`,
    key_variable_empty: ({ variable }) =>
      `A variável ${variable}, que deveria conter a chave para buscar na web, está vazia.`,
    key_malformed: () => "A chave tem espaços ou caracteres que nenhuma chave tem. Copie-a de novo.",
    key_refused: ({ service }) =>
      `O ${names[service]} não aceitou a chave. Verifique se ela está completa e ainda é válida.`,
    keyless_limit: ({ service }) =>
      `O ${names[service]} não permite mais buscas sem chave por enquanto. Tente mais tarde ou adicione uma chave nas Configurações.`,
    rate_limit: ({ service }) =>
      `O ${names[service]} não permite mais buscas por enquanto. Tente mais tarde ou escolha outro serviço nas Configurações.`,
    json_switched_off: () =>
      "Este servidor SearXNG não responde a apps. Quem o administra pode adicionar json a search.formats no settings.yml dele.",
    engines_down: () => "Nenhum dos buscadores por trás deste servidor SearXNG respondeu. Tente mais tarde.",
    service_moved: ({ service, origin }) =>
      `O ${names[service]} mudou para ${origin}. Se você confia nesse endereço, passe a usá-lo.`,
    search_failed: ({ service, status, detail }) =>
      `O ${names[service]} respondeu com um erro (HTTP ${status}). ${detail}`,
    not_results: ({ service }) =>
      `A resposta do ${names[service]} não contém resultados de busca. Verifique o endereço.`,
    models: ({ error }) => word(failures.modelsErrors, error),
  },
};
