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
