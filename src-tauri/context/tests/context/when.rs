use jiff::civil::{Date, date};
use proptest::prelude::*;
use throughline_context::recall::When;

/// A Wednesday.
const TODAY: Date = date(2025, 6, 18);
const FIRST: Date = date(2024, 1, 10);

fn days(text: &str) -> Option<String> {
    let periods = When::named_in(text, TODAY)?.periods(FIRST..=TODAY);
    let short = |day: &Date| day.strftime("%y-%m-%d").to_string();
    let shown = periods.iter().map(|days| {
        if days.start() == days.end() {
            short(days.start())
        } else {
            short(days.start()) + ".." + &short(days.end())
        }
    });
    Some(shown.collect::<Vec<_>>().join(" "))
}

/// Each case gives the days, and the texts that name them with `|` between.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (expected, texts) in cases {
        for text in texts.split('|') {
            let found = days(text).unwrap_or("no time".to_owned());
            if found != *expected {
                wrong.push(format!("{text}: {found}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_month_with_no_year_is_each_such_month() {
    check(&[
        (
            "25-03-01..25-03-31 24-03-01..24-03-31",
            "What did we decide in March?|in march|the March meeting|What about March?|early March|\
             Was haben wir im März beschlossen?|¿Qué decidimos en marzo?|Qu'avons-nous décidé en mars ?|\
             O que decidimos em março?|em marco|Что мы решили в марте?|我们3月决定了什么？|三月份|３月に何を決めた？|\
             ماذا قررنا في مارس؟|the last week of March|in March 3 days went by",
        ),
        (
            "25-05-01..25-05-31 24-05-01..24-05-31",
            "In May I said so|May I see what I said in May?|im Mai|en mai|в мае",
        ),
        ("24-11-01..24-11-30", "November|in Nov|十一月|11月"),
        ("25-06-01..25-06-18 24-06-01..24-06-30", "in June"),
    ]);
}

#[test]
fn a_day_or_a_year_narrows_a_month() {
    check(&[
        (
            "25-03-05 24-03-05",
            "March 5|on march 5th|5 March|the 5th of March|am 5. März|el 5 de marzo|le 5 mars|5 марта|3月5日|\
             三月五号|٥ مارس",
        ),
        (
            "24-03-05",
            "March 5, 2024|5 Mar 2024|2024-03-05|2024/3/5|05.03.2024|5 de março de 2024|5 марта 2024 года|2024年3月5日",
        ),
        ("24-05-03 24-03-05", "3/5/2024"),
        ("24-03-25", "3/25/2024|25/3/2024|去年三月二十五日"),
        (
            "24-03-01..24-03-31",
            "March 2024|2024-03|March last year|last year in March|im März letzten Jahres|marzo del año pasado|\
             в марте прошлого года|去年3月|去年の3月",
        ),
        ("25-03-01..25-03-31", "last March|this March|en mars dernier|今年3月"),
        ("24-06-01..24-06-30", "last June"),
        ("24-02-29", "February 29"),
        (
            "24-01-10..24-12-31",
            "in 2024|im Jahr 2024|в 2024 году|2024年|last year|l'année dernière|el año pasado|去年",
        ),
        ("", "in July 1969|March 2031|February 30"),
    ]);
}

#[test]
fn days_and_weeks_are_counted_from_today() {
    check(&[
        ("25-06-18", "today|this morning|hoy|heute|aujourd’hui|hoje|сегодня|今天|今日|اليوم|this Wednesday"),
        (
            "25-06-17",
            "yesterday|last night|ayer|gestern|Qu'ai-je dit hier ?|Et hier ?|ontem|вчера|看一下昨天的|昨日の話|أمس|on Tuesday",
        ),
        (
            "25-06-16",
            "the day before yesterday|anteayer|vorgestern|avant-hier|anteontem|позавчера|前天|一昨日|أول أمس|on Monday|\
             am Montag|na segunda-feira|周一|月曜日|two days ago|قبل يومين",
        ),
        (
            "25-06-13",
            "last Friday|el viernes pasado|vendredi dernier|в прошлую пятницу|上周五|先週の金曜日|يوم الجمعة",
        ),
        ("25-06-11", "on Wednesday|в среду"),
        ("25-06-09", "Monday of last week|last week on Monday|上周一"),
        (
            "25-06-16..25-06-18",
            "this week|esta semana|diese Woche|cette semaine|на этой неделе|这周|今週|هذا الأسبوع",
        ),
        (
            "25-06-09..25-06-15",
            "last week|chapter 3 last week|la semana pasada|letzte Woche|la semaine dernière|na semana passada|\
             на прошлой неделе|上周|上周一起写的|先週|الأسبوع الماضي",
        ),
        ("25-06-14..25-06-15", "last weekend|over the weekend|am Wochenende|el fin de semana pasado|上周末"),
        (
            "25-05-01..25-05-31",
            "last month|letzten Monat|le mois dernier|в прошлом месяце|上个月|先月|الشهر الماضي",
        ),
        ("25-01-01..25-06-18", "this year"),
        ("25-06-11..25-06-18", "in the past week|in the last 7 days"),
        (
            "25-06-15..25-06-18",
            "the last three days|in den letzten drei Tagen|les trois derniers jours|最近三天",
        ),
    ]);
}

#[test]
fn how_long_ago_is_taken_loosely() {
    check(&[
        (
            "25-06-14..25-06-16",
            "3 days ago|three days ago|hace tres días|vor drei Tagen|il y a trois jours|há três dias|три дня назад|\
             三天前|3日前|قبل ثلاثة أيام",
        ),
        ("25-06-13..25-06-16", "a few days ago|vor ein paar Tagen|几天前"),
        ("25-06-07..25-06-15", "a week ago|неделю назад|hace una semana"),
        ("25-05-31..25-06-08", "two weeks ago|两周前|2週間前|منذ أسبوعين"),
        ("25-04-02..25-05-06", "2 months ago|两个月前|2ヶ月前"),
        ("25-05-19..25-05-29", "twenty five days ago|二十五天前"),
    ]);
}

#[test]
fn seasons_need_a_word_that_makes_them_a_time() {
    check(&[
        ("24-06-01..24-08-31", "last summer|l'été dernier|прошлым летом|去年の夏|summer 2024"),
        ("24-09-01..24-11-30", "in the fall|im Herbst|осенью"),
        ("24-12-01..25-02-28", "last winter"),
    ]);
}

#[test]
fn a_time_can_be_an_edge_or_one_of_several() {
    check(&[
        ("25-03-01..25-06-18", "since March|seit März|depuis mars|desde marzo|с марта|3月以来|منذ مارس"),
        ("25-04-01..25-06-18", "after March|3月之后"),
        ("24-01-10..25-02-28", "before March|vor März|antes de marzo|3月之前"),
        ("24-01-10..24-12-31", "before 2025|until December"),
        ("25-06-09..25-06-18", "since last week"),
        (
            "24-07-24..24-08-03",
            "the week before August 3|on the Friday before 3 August|eine Woche vor dem 3. August",
        ),
        ("24-08-03..24-08-05", "two days after August 3"),
        (
            "25-03-01..25-05-31 24-03-01..24-05-31",
            "between March and May|from march to may|von März bis Mai|entre mars et mai|с марта по май|3月到5月|\
             3月から5月まで|بين مارس ومايو",
        ),
        ("24-03-01..24-05-31", "between March and May 2024|from March 2024 to May"),
        ("24-11-01..25-02-28 24-01-10..24-02-29", "from November to February"),
        ("24-09-01..24-09-30 24-07-01..24-07-31", "in July or September"),
        ("25-06-16..25-06-18", "this week, I mean yesterday"),
    ]);
}

#[test]
fn words_that_only_look_like_time_do_not_count() {
    check(&[(
        "no time",
        "May I ask something?|it may rain|this may help|step 3 may fail|I have 3. May I add one?|we march on|\
         they took part in the march|April said no|a gift for June|Theresa May|Is there life on Mars?|life on mars|\
         l'atmosphère de Mars|5 Mars bars|mais pourquoi ?|Was steht hier?|Hier ist der Text|Falei com o Marco|\
         o livro de Marco|el libro de Julio|Rio de Janeiro|a segunda parte|port 2024|in 2000 words|in 2048 tokens|\
         version 1.2.3|10.0.0.1|2024-13-45|the fall of Rome|in Spring Boot|il a été là|my last day|\
         the last year of school|next Monday|lundi prochain|every Friday|下周一|Black Friday|目前天气|聊天前|3个月|\
         I have two days|Марта сказала|",
    )]);
}

/// The same times in English, Spanish, German, French, Portuguese, Russian, Chinese, Japanese and Arabic.
const IN_EVERY_LANGUAGE: &[(&str, [&str; 9])] = &[
    (
        "25-06-18",
        [
            "What did I say today?",
            "¿Qué dije hoy?",
            "Was habe ich heute gesagt?",
            "Qu’ai-je dit aujourd’hui ?",
            "O que eu disse hoje?",
            "Что я сказал сегодня?|в сегодняшней беседе",
            "我今天说了什么？",
            "今日何を言った？",
            "ماذا قلت اليوم؟",
        ],
    ),
    (
        "25-06-17",
        [
            "yesterday's plan",
            "el plan de ayer",
            "der gestrige Plan",
            "Hier, on a parlé du plan",
            "o plano de ontem",
            "вчерашняя идея|из вчерашней беседы",
            "昨天的计划",
            "昨日の計画",
            "خطة الأمس|وأمسِ|أمـــس",
        ],
    ),
    (
        "25-06-16",
        [
            "the day before yesterday",
            "antes de ayer",
            "vorgestern",
            "avant-hier",
            "antes de ontem",
            "позавчера",
            "前天",
            "おととい",
            "أول أمس|أمس الأول",
        ],
    ),
    (
        "25-06-13",
        [
            "last Friday",
            "el pasado viernes",
            "letzten Freitag",
            "vendredi passé",
            "na sexta passada|na última sexta-feira",
            "в прошлую пятницу",
            "上个礼拜五|上个周五",
            "先週金曜",
            "يوم الجمعة الماضي|الجمعه الماضيه",
        ],
    ),
    (
        "25-06-16..25-06-18",
        [
            "this week",
            "esta semana",
            "in dieser Woche",
            "cette semaine",
            "essa semana|nessa semana",
            "на этой неделе|за эту неделю",
            "这个礼拜",
            "今週",
            "الأسبوع الحالي",
        ],
    ),
    (
        "25-06-09..25-06-15",
        [
            "last week",
            "la pasada semana",
            "vorige Woche",
            "la semaine passée",
            "semana passada",
            "прошлая неделя|за прошлую неделю|в течение прошлой недели",
            "上个星期",
            "先週",
            "الاسبوع الماضى|الأسبوع الفائت",
        ],
    ),
    (
        "25-06-02..25-06-08",
        [
            "the week before last",
            "la semana antepasada",
            "in der vorletzten Woche",
            "l'avant-dernière semaine",
            "na semana retrasada",
            "на позапрошлой неделе",
            "上上周",
            "先々週",
            "الأسبوع قبل الماضي",
        ],
    ),
    (
        "25-06-14..25-06-15",
        [
            "last weekend",
            "el fin de semana pasado",
            "letztes Wochenende",
            "le week-end dernier",
            "no final de semana passado",
            "в прошлые выходные|на выходных",
            "上个周末",
            "先週末|この週末",
            "عطلة نهاية الأسبوع الماضي",
        ],
    ),
    (
        "25-06-01..25-06-18",
        [
            "this month",
            "este mes",
            "diesen Monat",
            "ce mois-ci",
            "esse mês",
            "в этом месяце",
            "这个月",
            "今月",
            "هذا الشهر|الشهر الجاري",
        ],
    ),
    (
        "25-05-01..25-05-31",
        [
            "last month",
            "el mes pasado",
            "im vergangenen Monat",
            "le mois passé",
            "no mês passado",
            "итоги прошлого месяца",
            "上个月",
            "先月",
            "في الشهر الماضي",
        ],
    ),
    (
        "24-01-10..24-12-31",
        [
            "last year",
            "el año pasado",
            "letztes Jahr",
            "l'an dernier",
            "no ano passado",
            "в прошлом году",
            "去年",
            "昨年|２０２４年",
            "العام الماضي|السنة الماضية|عام ٢٠٢٤",
        ],
    ),
    (
        "25-06-14..25-06-16",
        [
            "three days ago",
            "hace 3 días",
            "vor 3 Tagen",
            "il y a 3 jours",
            "três dias atrás",
            "3 дня назад",
            "３天前|三天以前",
            "３日前|三日前",
            "قبل ٣ أيام|منذ ۳ أيام",
        ],
    ),
    (
        "25-06-13..25-06-16",
        [
            "a few days ago",
            "hace unos días",
            "vor einigen Tagen",
            "il y a quelques jours",
            "faz uns dias",
            "несколько дней назад",
            "前几天",
            "数日前",
            "قبل بضعة أيام",
        ],
    ),
    (
        "25-05-31..25-06-06",
        [
            "fifteen days ago",
            "hace quince días",
            "vor fünfzehn Tagen",
            "il y a quinze jours",
            "há quinze dias",
            "пятнадцать дней назад",
            "十五天前",
            "１５日前",
            "قبل خمسة عشر يومًا|قبل ١٥ يوماً",
        ],
    ),
    (
        "25-05-19..25-05-29",
        [
            "twenty-five days ago",
            "hace 25 días",
            "vor 25 Tagen",
            "il y a vingt-cinq jours",
            "há vinte e cinco dias",
            "двадцать пять дней назад",
            "二十五天前",
            "二十五日前",
            "قبل ٢٥ يوما",
        ],
    ),
    (
        "25-06-07..25-06-15",
        [
            "a week ago",
            "hace una semana",
            "vor einer Woche",
            "il y a une semaine",
            "há uma semana",
            "неделю тому назад",
            "一周前|一个礼拜前",
            "一週間前",
            "قبل أسبوع",
        ],
    ),
    (
        "25-04-02..25-05-06",
        [
            "two months ago",
            "hace dos meses",
            "vor zwei Monaten",
            "il y a deux mois",
            "dois meses atrás",
            "два месяца назад",
            "两个月前",
            "２か月前|2ケ月前",
            "قبل شهرين",
        ],
    ),
    (
        "24-11-14..25-01-25",
        [
            "half a year ago",
            "hace medio año",
            "vor einem halben Jahr",
            "il y a six mois",
            "há meio ano",
            "полгода назад",
            "半年前",
            "半年前",
            "قبل نصف سنة|قبل ستة أشهر",
        ],
    ),
    (
        "25-06-15..25-06-18",
        [
            "in the last three days",
            "en los últimos tres días",
            "die letzten 3 Tage",
            "ces trois derniers jours",
            "nos últimos três dias",
            "за последние три дня|в течение последних трёх дней",
            "过去三天",
            "この３日間|過去3日間",
            "في الأيام الثلاثة الماضية|آخر ٣ أيام",
        ],
    ),
    (
        "25-06-04..25-06-18",
        [
            "the past two weeks",
            "las últimas dos semanas",
            "in den letzten zwei Wochen",
            "les deux dernières semaines",
            "nas últimas duas semanas",
            "за последние две недели",
            "最近两周",
            "ここ2週間",
            "خلال الأسبوعين الماضيين|آخر أسبوعين",
        ],
    ),
    (
        "25-03-01..25-03-31 24-03-01..24-03-31",
        [
            "in early March",
            "a principios de marzo",
            "Anfang März",
            "au mois de mars",
            "no início de março",
            "в начале марта|по марту",
            "三月初",
            "３月ごろ",
            "في شهر مارس|في آذار",
        ],
    ),
    (
        "24-03-05",
        [
            "March 5, 2024",
            "el 5 de marzo de 2024",
            "am 5. März 2024",
            "le 5 mars 2024",
            "em 5 de março de 2024",
            "5-го марта 2024 г.",
            "２０２４年３月５号",
            "２０２４／３／５",
            "٥ مارس ٢٠٢٤|٢٠٢٤/٣/٥|٥ آذار، ٢٠٢٤",
        ],
    ),
    (
        "24-06-01..24-08-31",
        [
            "last summer",
            "el verano pasado",
            "im letzten Sommer",
            "l’été dernier",
            "no inverno passado",
            "прошлым летом",
            "去年夏天",
            "昨年の夏",
            "الصيف الماضي|صيف ٢٠٢٤",
        ],
    ),
    (
        "25-06-09..25-06-18",
        [
            "since last week",
            "desde la semana pasada",
            "seit letzter Woche",
            "depuis la semaine dernière",
            "desde a semana passada",
            "с прошлой недели",
            "上周以来",
            "先週から",
            "منذ الأسبوع الماضي",
        ],
    ),
    (
        "25-04-01..25-06-18",
        [
            "after March",
            "después de marzo",
            "nach März",
            "après mars",
            "depois de março",
            "после марта",
            "三月以后",
            "３月以後",
            "بعد مارس",
        ],
    ),
    (
        "25-03-01..25-05-31 24-03-01..24-05-31",
        [
            "from March to May",
            "de marzo a mayo",
            "zwischen März und Mai",
            "de mars à mai",
            "de março a maio",
            "между мартом и маем",
            "从三月到五月",
            "３月～５月",
            "من مارس إلى مايو",
        ],
    ),
    (
        "no time",
        [
            "next Friday|every Friday",
            "el próximo viernes|todos los viernes",
            "nächsten Freitag|jeden Freitag",
            "vendredi prochain|chaque vendredi",
            "sexta-feira que vem|toda sexta-feira",
            "в следующую пятницу|каждую пятницу",
            "下个周五|每周五",
            "次の金曜日|毎週金曜日",
            "الجمعة القادمة|كل يوم الجمعة",
        ],
    ),
    (
        "no time",
        [
            "it takes three days",
            "Santo Domingo|hoy en día|hace calor",
            "Was steht hier?|vor allem drei Tage",
            "il a été malade|il y a trois chats",
            "eles verão|há três gatos|a quinta parte",
            "на выходные данные|в среду разработки|среда обитания",
            "一周三次|两周一次|五月天的歌",
            "３日前後かかる|この年になって|名前",
            "مارس الرياضة|اليوم الأول|في أمس الحاجة|بشكل عام|ما الفرق بين الاثنين",
        ],
    ),
];

#[test]
fn the_same_times_are_read_in_all_nine_languages() {
    let cases = IN_EVERY_LANGUAGE.iter().flat_map(|(days, texts)| texts.map(|text| (*days, text)));
    check(&cases.collect::<Vec<_>>());
}

#[test]
fn seasons_in_portuguese_are_those_of_brazil() {
    check(&[
        ("24-12-01..25-02-28", "no verão passado|no último verão"),
        ("24-06-01..24-08-31", "no inverno passado|inverno de 2024"),
        ("24-09-01..24-11-30", "na primavera passada"),
    ]);
}

#[test]
fn the_rest_is_the_text_without_its_time() {
    let rest = |text| When::named_in(text, TODAY).unwrap().rest;
    assert_eq!(rest("What did we decide in March?"), "What did we decide?");
    assert_eq!(rest("Yesterday I named a price"), "I named a price");
    assert_eq!(rest("the draft from last week about bees"), "the draft about bees");
    assert_eq!(rest("我们上周决定了什么"), "我们 决定了什么");
}

#[test]
fn periods_keep_to_the_chat_and_to_the_past() {
    let periods = |text, span| When::named_in(text, TODAY).unwrap().periods(span);
    let old_chat = date(2022, 3, 20)..=date(2022, 8, 1);
    assert_eq!(periods("in March", old_chat.clone()), [date(2022, 3, 20)..=date(2022, 3, 31)]);
    assert_eq!(periods("since July", old_chat.clone()), [date(2022, 7, 1)..=date(2022, 8, 1)]);
    assert_eq!(periods("yesterday", old_chat), []);
    assert_eq!(periods("in July", date(2025, 1, 1)..=Date::MAX), []);
}

#[test]
fn a_long_paste_is_read_only_at_its_ends_and_a_log_names_no_time() {
    let filler = "word ".repeat(200_000);
    assert_eq!(days(&format!("{filler} in March {filler}")), None);
    let when = When::named_in(&format!("{filler} What did I say yesterday?"), TODAY).unwrap();
    assert!(when.rest.len() < 2_100 && when.rest.ends_with("What did I say?"));
    assert_eq!(days(&"2025-03-01 started\n".repeat(20)), None);
}

proptest! {
    #[test]
    fn any_text_gives_ordered_periods_within_the_span(
        text in "(in |since |between |and |to |last |March |may |winter |Monday |week |years |ago |上周|月|年|日|و|[-/.,]|[0-9]{1,5} ?|\\PC){0,12}",
    ) {
        let periods = When::named_in(&text, TODAY).map(|when| when.periods(Date::MIN..=Date::MAX)).unwrap_or_default();
        prop_assert!(periods.iter().all(|days| days.start() <= days.end() && *days.end() <= TODAY));
        prop_assert!(periods.windows(2).all(|pair| pair[1].end() < pair[0].start()));
    }
}
