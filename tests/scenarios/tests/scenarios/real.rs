//! Real servers and a real model, at a window of 2,048 tokens. The model proves plumbing, not quality.

use crate::conformance;
use crate::prelude::*;

fn setup(protocol: Protocol) -> Setup {
    let setup = Setup::window(RealServer::WINDOW).protocol(protocol).as_listed();
    let setup = setup.overriding("max_output_tokens", 32).set("compaction.summary_max_tokens", 64);
    // Ollama loads whatever window it is asked for. llama-server's is found by asking it.
    if protocol == Protocol::Ollama { setup.overriding("context_window", RealServer::WINDOW) } else { setup }
}

fn conforms(server: &RealServer, protocol: Protocol) {
    let app = setup(protocol).start_on(server);
    conformance::streams(&app);
    assert_eq!(app.new_chat().open()["window"], RealServer::WINDOW);
    conformance::stops(&app);
    conformance::learns_from_usage(&app, 80);
    conformance::compacts(&app);
    conformance::reopens(&app);
    app.assert_nothing_was_refused();
}

const LLAMA_SERVER_PROTOCOLS: [Protocol; 3] =
    [Protocol::OpenaiChat, Protocol::OpenaiResponses, Protocol::Anthropic];

#[test]
fn llama_server_streams_and_stops_in_each_of_its_protocols() {
    let Some(server) = RealServer::llama_server() else { return };
    for protocol in LLAMA_SERVER_PROTOCOLS {
        let app = setup(protocol).start_on(&server);
        conformance::streams(&app);
        conformance::stops(&app);
    }
}

#[test]
#[ignore = "takes minutes: scripts/test --slow"]
fn llama_server_conforms_through_chat_responses_and_anthropic_messages() {
    let Some(server) = RealServer::llama_server() else { return };
    for protocol in LLAMA_SERVER_PROTOCOLS {
        conforms(&server, protocol);
        let app = setup(protocol).overriding("context_window", 4096).start_on(&server);
        conformance::recovers_once(&app, &app.import(&history(1900, 60)));
    }
}

#[test]
#[ignore = "needs a large download: scripts/test --slow"]
fn granite_calls_a_tool_and_answers_from_its_result_in_each_of_llama_servers_protocols() {
    let home = Setup::window(4096).start();
    let Some(_) = home.download_granite() else { return };
    let Some(server) = RealServer::llama_server_with(&home.model_weights(), 4096) else { return };
    for protocol in LLAMA_SERVER_PROTOCOLS {
        let app =
            Setup::window(4096).protocol(protocol).overriding("max_output_tokens", 96).start_on(&server);
        // The long message pushes the code out of view, so that only the tool can bring it back.
        let said =
            ["My door code is 4417.", "Noted.", &tagged(1, 5000), "I see.", "Thanks.", "You're welcome."];
        let chat = app.import(&said.map(str::to_owned));
        chat.ask("set_chat_options", json!({"options": {"recall": false}}));
        chat.open();
        let reply =
            chat.send("What is my door code? Use search_history to find it, then tell me the number.");
        let result = chat.timeline().into_iter().find(|entry| entry.role == Role::Tool);
        println!("{protocol:?}: {:?}, then {reply:?}", result.as_ref().map(|entry| &entry.text));
        assert!(!app.turns()[0].prompt.text().contains("4417") && reply.contains("4417"), "{protocol:?}");
        let answered = app.last_turn().prompt.messages.iter().any(|message| message.answers.is_some());
        assert!(answered && app.turns().iter().all(|turn| turn.verdict == Verdict::Accepted), "{protocol:?}");
    }
}

#[test]
fn ollama_conforms() {
    let Some(server) = RealServer::ollama() else { return };
    conforms(&server, Protocol::Ollama);
    // This model takes a token for each digit, so a new app counts too few.
    let app = setup(Protocol::Ollama).start_on(&server);
    let texts: Vec<String> =
        (0..20).map(|number| format!("{number} {}", "314159265358 ".repeat(9))).collect();
    conformance::recovers_once(&app, &app.import(&texts));
}

#[test]
#[ignore = "takes minutes: scripts/test --slow"]
fn ollama_takes_a_chat_of_10_000_tokens_with_nothing_cut_in_silence() {
    let Some(server) = RealServer::ollama() else { return };
    let app = setup(Protocol::Ollama).start_on(&server);
    let texts = history(10_000, 100);
    let chat = app.import(&texts);
    chat.ask("compact", json!({"set_aside": true}));
    chat.send("Go on.");

    let read: Vec<usize> = sorted([app.summarized_tags(), chat.tags(Verbatim)].concat());
    assert!((0..texts.len()).all(|tag| read.contains(&tag)));
    for request in app.requests().iter().filter(|request| request.verdict == Verdict::Accepted) {
        let body = &request.body;
        assert!(body["options"]["num_ctx"] == 2048 && body["truncate"] == false && body["shift"] == false);
        let sent = o200k(&request.prompt.text());
        assert!(request.usage.input as usize >= sent, "Ollama read {} of {sent} tokens", request.usage.input);
    }
}

const ENGLISH: [&str; 5] = [
    "We are planning a walking holiday in the hills next spring, and I would like to keep each day under fifteen miles. My sister has a bad knee, so steep descents are out, and we both prefer small inns to campsites. What should we think about first?",
    "The train arrives late in the afternoon, which leaves very little daylight. I was thinking that we could stay near the station on the first night, buy food for two days, and set off early the next morning along the canal.",
    "Another worry is the weather. Last year it rained for a whole week and the paths beside the river were flooded. Is it wiser to book every room in advance, or to leave some nights open so that we can change the route?",
    "My sister would also like to visit a castle or an old abbey on the way, and I would be glad of one lazy day with a bookshop in it. Could you suggest how to fit both into a week without rushing?",
    "Finally, please remind me what to pack. I always bring too many clothes and forget something that matters, such as plasters, a torch, or the charger for my phone.",
];
const CODE: [&str; 5] = [
    "fn parse_header(line: &str) -> Option<(String, String)> {\n    let (name, value) = line.split_once(':')?;\n    Some((name.trim().to_ascii_lowercase(), value.trim().to_owned()))\n}",
    "def merge_ranges(ranges):\n    merged = []\n    for start, end in sorted(ranges):\n        if merged and start <= merged[-1][1]:\n            merged[-1][1] = max(merged[-1][1], end)\n        else:\n            merged.append([start, end])\n    return merged",
    "export function useDebounced<T>(value: T, delayMs: number): T {\n  const [current, setCurrent] = useState(value);\n  useEffect(() => {\n    const timer = setTimeout(() => setCurrent(value), delayMs);\n    return () => clearTimeout(timer);\n  }, [value, delayMs]);\n  return current;\n}",
    "SELECT customer_id, SUM(total_cents) AS spent\nFROM orders\nWHERE created_at >= :since AND status <> 'refunded'\nGROUP BY customer_id\nHAVING COUNT(*) > 1\nORDER BY spent DESC;",
    "static int ring_push(struct ring *r, uint8_t byte) {\n    size_t next = (r->head + 1) % RING_SIZE;\n    if (next == r->tail) return -ENOSPC;\n    r->data[r->head] = byte;\n    r->head = next;\n    return 0;\n}",
];
const RUSSIAN: [&str; 5] = [
    "Весной мы собираемся в пеший поход по холмам и хотим проходить не больше двадцати километров в день. У сестры болит колено, поэтому крутые спуски нам не подходят.",
    "Поезд приходит ближе к вечеру, так что первую ночь лучше провести рядом с вокзалом, купить еды на два дня и выйти рано утром вдоль канала.",
    "Ещё меня беспокоит погода. В прошлом году целую неделю шёл дождь, и тропы у реки затопило. Стоит ли бронировать все гостиницы заранее?",
    "Сестра хотела бы по дороге увидеть замок или старый монастырь, а я был бы рад одному спокойному дню в городке с книжным магазином.",
    "И напомни, пожалуйста, что взять с собой. Я всегда беру слишком много одежды и забываю пластырь, фонарик или зарядку для телефона.",
];
const KOREAN: [&str; 5] = [
    "내년 봄에 언덕길을 걷는 여행을 계획하고 있습니다. 언니가 무릎이 아파서 가파른 내리막길은 피하고 싶어요.",
    "기차가 늦은 오후에 도착해서 첫날은 역 근처에서 자고, 다음 날 아침 일찍 운하를 따라 출발하려고 합니다.",
    "날씨도 걱정입니다. 작년에는 일주일 내내 비가 와서 강가의 길이 잠겼어요. 숙소를 미리 예약하는 게 좋을까요?",
    "언니는 가는 길에 성이나 오래된 절을 보고 싶어 하고, 저는 서점이 있는 마을에서 하루쯤 쉬고 싶습니다.",
    "마지막으로 무엇을 챙겨야 하는지 알려 주세요. 저는 항상 옷만 많이 가져가고 손전등이나 충전기를 잊어버립니다.",
];

#[test]
#[ignore = "takes minutes: scripts/test --slow"]
fn the_meter_agrees_with_llama_servers_own_count() {
    let Some(server) = RealServer::llama_server() else { return };
    let mut dice = Dice(3);
    let digits: Vec<String> =
        (0..5).map(|_| (0..16).map(|_| format!("{} ", dice.below(10_000_000))).collect()).collect();
    let cases = [
        ("English", ENGLISH.to_vec(), 0.03),
        ("code", CODE.to_vec(), 0.1),
        ("digits", digits.iter().map(|line| line.trim()).collect(), 0.1),
        ("Russian", RUSSIAN.to_vec(), 0.1),
        ("Korean", KOREAN.to_vec(), 0.1),
        ("English, then Korean, then Russian", [&ENGLISH[..2], &KOREAN[..2], &RUSSIAN[..1]].concat(), 0.1),
    ];
    let mut misses = Vec::new();
    for (name, messages, tolerance) in cases {
        let app = setup(Protocol::OpenaiChat).start_on(&server);
        let chat = app.new_chat();
        let errors: Vec<f64> =
            messages.iter().map(|message| conformance::meter_error(&app, &chat, message)).collect();
        let percents: Vec<String> = errors.iter().map(|error| format!("{:+.1}%", error * 100.0)).collect();
        println!("meter error by turn, {name}: {}", percents.join(" "));
        if errors[2..].iter().any(|error| error.abs() > tolerance) {
            misses.push(name);
        }
    }
    assert!(misses.is_empty(), "the meter missed in {misses:?}");
}
