//! The words for time in English, Spanish, German, French, Portuguese, Russian, Chinese, Japanese and Arabic.
//! `_` joins the words of a phrase, and `+` adds a form with that ending. The longest phrase wins.

use super::period::Side::{self, After, Before, Since, Until};
use super::period::Unit::{self, Day, Month, Week, Weekend, Year};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Word {
    /// The first, and how many: one for a month, three for a season.
    Months(i8, i8),
    /// From Monday, which is 0.
    Weekday(i32),
    /// The same, straight after a week: "上周三".
    DayOfThatWeek(i32),
    Unit(Unit),
    /// So many before the present one.
    Back(Unit, i32),
    /// The least and the most.
    Count(i32, i32),
    /// How many a unit is where no count is given.
    OwnCount(i32, i32),
    /// It says "ago" by itself: "前几天".
    OwnAgo,
    This,
    ThisAfter,
    Last,
    LastAfter,
    /// Up to today.
    Past,
    PastAfter,
    AfterItsCount,
    /// What is to come, or comes round.
    Next,
    NextAfter,
    Ago,
    AgoBefore,
    Side(Side),
    SideAfter(Side),
    Between,
    To,
    And,
    /// A time is likely after it.
    In,
    /// A time is possible after it.
    The,
    Of,
    Comma,
    Mark(char),
    Ordinal,
    MonthSign,
    /// It has other meanings, and a capital speaks for the month.
    CapitalAsMonth,
    /// It is also a noun or a name, and a capital speaks for that.
    AlsoNoun,
    /// A season that needs no word before it.
    OnlyTime,
    OnlyInFrench,
    French,
    Germanic,
    /// A phrase that only looks like time.
    Nothing,
}

const MONTHS: [&str; 12] = [
    "january jan enero januar jänner janvier janeiro январ+ь+я+ю+е+ем يناير كانون_الثاني",
    "february feb febrero februar février fevrier fevereiro феврал+ь+я+ю+е+ем فبراير شباط",
    "march mar for_march about_march marzo märz maerz mars março marco март+а+у+е+ом مارس آذار",
    "april apr abril avril апрел+ь+я+ю+е+ем أبريل نيسان",
    "may for_may about_may mayo mai maio май мая мае маем مايو أيار",
    "june jun junio juni juin junho июн+ь+я+ю+е+ем يونيو حزيران",
    "july jul julio juli juillet julho июл+ь+я+ю+е+ем يوليو تموز",
    "august aug agosto août aout август+а+у+е+ом أغسطس آب",
    "september sep sept septiembre setiembre septembre setembro сентябр+ь+я+ю+е+ем سبتمبر أيلول",
    "october oct octubre oktober octobre outubro октябр+ь+я+ю+е+ем أكتوبر تشرين_الأول",
    "november nov noviembre novembre novembro ноябр+ь+я+ю+е+ем نوفمبر تشرين_الثاني",
    "december dec diciembre dezember décembre decembre dezembro декабр+ь+я+ю+е+ем ديسمبر كانون_الأول",
];

const WEEKDAYS: [&str; 7] = [
    "monday lunes montag lundi segunda+-feira понедельник+а+у+ом 周一 週一 星期一 礼拜一 月曜+日 الاثنين",
    "tuesday martes dienstag mardi terça+-feira вторник+а+у+ом 周二 週二 星期二 礼拜二 火曜+日 الثلاثاء",
    "wednesday miércoles miercoles mittwoch mercredi quarta+-feira среду в_среду среды со_среды 周三 週三 星期三 礼拜三 水曜+日 الأربعاء",
    "thursday jueves donnerstag jeudi quinta+-feira четверг+а+у+ом 周四 週四 星期四 礼拜四 木曜+日 الخميس",
    "friday viernes freitag vendredi sexta+-feira пятниц+а+у+ы+е+ей 周五 週五 星期五 礼拜五 金曜+日 الجمعة",
    "saturday sábado sabado samstag sonnabend samedi суббот+а+у+ы+е+ой 周六 週六 星期六 礼拜六 土曜+日 السبت",
    "sunday domingo sonntag dimanche воскресень+е+я+ю+ем 周日 週日 星期日 星期天 礼拜天 日曜+日 الأحد",
];

const DAYS_OF_THAT_WEEK: [&str; 7] = ["一", "二", "三", "四", "五", "六", "日 天"];

const COUNTS: [&str; 20] = [
    "one a an un+a+e ein+e+em+er um+a один одну 一",
    "two dos zwei deux dois duas два две двух 二 两 兩",
    "three tres drei trois três три трех 三 ثلاث+ة الثلاث+ة",
    "four cuatro vier quatre quatro четыре+х 四 أربع+ة الأربع+ة",
    "five cinco fünf cinq пять пяти 五 خمس+ة الخمس+ة",
    "six seis sechs шесть шести 六 ست+ة الست+ة",
    "seven siete sieben sept sete семь семи 七 سبع+ة السبع+ة",
    "eight ocho acht huit oito восемь восьми 八 ثمان+ي+ية الثماني+ة",
    "nine nueve neun neuf nove девять девяти 九 تسع+ة التسع+ة",
    "ten diez zehn dix dez десять десяти 十 عشر+ة العشر+ة",
    "eleven once elf onze одиннадцать 十一 أحد_عشر",
    "twelve doce zwölf douze doze двенадцать 十二 اثني_عشر",
    "thirteen trece dreizehn treize treze тринадцать ثلاثة_عشر",
    "fourteen catorce vierzehn quatorze catorze четырнадцать أربعة_عشر",
    "fifteen quince fünfzehn quinze пятнадцать خمسة_عشر",
    "sixteen dieciséis sechzehn seize dezesseis шестнадцать ستة_عشر",
    "seventeen diecisiete siebzehn dezessete семнадцать سبعة_عشر",
    "eighteen dieciocho achtzehn dezoito восемнадцать ثمانية_عشر",
    "nineteen diecinueve neunzehn dezenove девятнадцать تسعة_عشر",
    "twenty veinte zwanzig vingt vinte двадцать 二十 عشرين",
];

const HALF_A_YEAR: &str = "half_a_year medio_año einem_halben_jahr meio_ano полгода 半年 نصف_سنة نصف_عام";
const A_FEW_DAYS_AGO: &str = "前几天 前两天 前些天";

const OTHERS: &[(Word, &str)] = &[
    // As they fall north of the equator.
    (Word::Months(3, 3), "spring primavera frühling frühjahr printemps весн+а+ы+ой 春+天+季 الربيع ربيع"),
    (Word::Months(6, 3), "summer verano sommer été лето лета летом 夏+天+季 الصيف صيف"),
    (Word::Months(9, 3), "autumn fall otoño herbst automne осен+ь+и+ью 秋+天+季 الخريف خريف"),
    (Word::Months(12, 3), "winter invierno hiver зим+а+ы+ой 冬+天+季 الشتاء شتاء"),
    // As they fall in Brazil. "Primavera" alone is taken as Spanish.
    (Word::Months(9, 3), "na_primavera nesta_primavera primavera_passada"),
    (Word::Months(12, 3), "verão no_verão"),
    (Word::Months(3, 3), "outono no_outono"),
    (Word::Months(6, 3), "inverno no_inverno"),
    (
        Word::OnlyTime,
        "весной летом осенью зимой na_primavera nesta_primavera primavera_passada no_verão no_outono no_inverno",
    ),
    (
        Word::CapitalAsMonth,
        "march april may june august mai jan feb mar apr jun jul aug sep sept oct nov dec",
    ),
    (
        Word::AlsoNoun,
        "april june august mai jan feb apr jun jul aug sep sept oct nov dec mars marco mayo julio abril avril \
         janeiro марта марте мая август+а مارس نيسان آب segunda terça quarta quinta sexta среду среды",
    ),
    (
        Word::Unit(Day),
        "day+s día+s dia+s tag+e+en jour+s день дня дней 天 日+間 يوم+ا+ين+ان أيام اليومين الأيام",
    ),
    (
        Word::Unit(Week),
        "week+s semana+s woche+n semaine+s недел+я+ю+и+е+ь 周 週+間 星期 个星期 個星期 个礼拜 \
         أسبوع+ا+ين+ان الأسبوع+ين أسابيع الأسابيع",
    ),
    (
        Word::Unit(Weekend),
        "weekend week-end fin_de_semana wochenende fim_de_semana final_de_semana выходны+е+х 周末 週末 \
         نهاية_الأسبوع",
    ),
    (
        Word::Unit(Month),
        "month+s mes+es monat+s+e+en mois mês месяц+а+е+ев 个月 個月 ヶ月 か月 カ月 ヵ月 ケ月 箇月 \
         شهر+ا+ين+ان الشهر+ين أشهر الأشهر شهور الشهور",
    ),
    (
        Word::Unit(Year),
        "year+s año+s jahr+e+es+en ans un_an année+s l'an ano+s год+а+у лет г 年 \
         سنة سنتين سنتان السنة السنتين سنوات السنوات سنين عام+ا+ين+ان العام+ين أعوام",
    ),
    (Word::OwnCount(1, 1), "un_an день неделю месяц год يوم أسبوع شهر سنة عام"),
    (
        Word::OwnCount(2, 2),
        "يومين يومان اليومين أسبوعين أسبوعان الأسبوعين شهرين شهران الشهرين سنتين سنتان السنتين عامين عامان العامين",
    ),
    (Word::Unit(Month), HALF_A_YEAR),
    (Word::OwnCount(6, 6), HALF_A_YEAR),
    (Word::Unit(Day), A_FEW_DAYS_AGO),
    (Word::OwnCount(2, 5), A_FEW_DAYS_AGO),
    (Word::OwnAgo, A_FEW_DAYS_AGO),
    (
        Word::OwnCount(2, 5),
        "days weeks months years días dias semanas meses tagen wochen monaten jours semaines \
         أيام الأيام أسابيع الأسابيع أشهر الأشهر",
    ),
    (
        Word::Back(Day, 0),
        "today this_morning this_afternoon this_evening hoy esta_mañana heute aujourd'hui ce_matin hoje сегодня \
         сегодняшн+ий+ем+его+ей+юю+яя+ее 今天 今日 今朝 今早 اليوم",
    ),
    (
        Word::Back(Day, 1),
        "yesterday+'s last_night ayer anoche gestern hier hier_soir hier_matin d'hier ontem вчера \
         gestrige+n+r+s letzte_nacht вчерашн+ий+ем+его+ей+юю+яя+ее+ие 昨天 昨日 昨晚 昨夜 きのう أمس الأمس بالأمس البارحة",
    ),
    (
        Word::Back(Day, 2),
        "day_before_yesterday anteayer antier antes_de_ayer vorgestern avant-hier anteontem позавчера 前天 一昨日 \
         anteanoche antes_de_ontem おととい أول_أمس أول_من_أمس أمس_الأول",
    ),
    (Word::Back(Day, 3), "vorvorgestern 大前天"),
    (Word::Back(Week, 0), "这周 這週 本周 本週 这个星期 这星期 这礼拜 这个礼拜 今週"),
    (Word::Back(Week, 1), "上周 上週 上星期 上个星期 上個星期 上礼拜 上个礼拜 先週"),
    (
        Word::Back(Week, 2),
        "week_before_last semana_antepasada vorletzte_woche vorletzten_woche avant-dernière_semaine semana_retrasada \
         позапрошлой_недел+е+и позапрошлую_неделю 上上周 上上週 上上个星期 先々週 الأسبوع_قبل_الماضي",
    ),
    (Word::Back(Weekend, 0), "这周末 这个周末 今週末"),
    (Word::Back(Weekend, 1), "上周末 上週末 上个周末 先週末"),
    (Word::Back(Month, 0), "这个月 這個月 本月 今月"),
    (Word::Back(Month, 1), "上个月 上個月 上月 先月"),
    (
        Word::Back(Month, 2),
        "month_before_last mes_antepasado vorletzten_monat mês_retrasado позапрошлом_месяце позапрошлого_месяца \
         上上个月 先々月 الشهر_قبل_الماضي",
    ),
    (Word::Back(Year, 0), "今年"),
    (Word::Back(Year, 1), "去年 昨年"),
    (
        Word::Back(Year, 2),
        "year_before_last año_antepasado vorletztes_jahr vorletzten_jahr ano_retrasado позапрошлом_году \
         позапрошлого_года 一昨年 おととし العام_قبل_الماضي السنة_قبل_الماضية",
    ),
    (Word::Count(30, 30), "thirty treinta dreißig trente trinta тридцать 三十 ثلاثين"),
    (Word::Count(2, 3), "couple+_of a_couple+_of un_par_de пару"),
    (
        Word::Count(2, 5),
        "few a_few several some unos unas ein_paar einigen quelques alguns algumas uns umas \
         несколько нескольких 几 幾 数 بضع+ة عدة القليلة",
    ),
    (
        Word::This,
        "this este esta diese+r+s+n+m ce cet cette neste nesta этой этом этот эту этого этих этим \
         esse essa nesse nessa deste desta эта эти この هذا هذه",
    ),
    (Word::ThisAfter, "الحالي+ة الجاري+ة"),
    (
        Word::Last,
        "last the_last past previous pasad+o+a últim+o+a+os+as letzte+r+s+n+m vergangene+r+s+n vorige+r+s+n \
         прошл+ый+ая+ой+ом+ую+ое+ого+ые+ых+ым 上个",
    ),
    (Word::LastAfter, "pasad+o+a dernier dernière derniere passé+e passad+o+a الماضي+ة الفائت+ة المنصرم+ة"),
    (Word::Past, "past the_last derniers dernières последн+ие+их+юю+ий 过去 過去 最近 直近 ここ この آخر"),
    (Word::PastAfter, "الماضي+ة+ين الأخير+ة+ين"),
    (Word::AfterItsCount, "derniers dernières"),
    (
        Word::Next,
        "next coming every each próxim+o+a cada nächste+r+s+n+m kommende+n jede+n+s chaque следующ+ий+ую+ем+ей \
         кажд+ый+ую+ое 每+个+年 毎+週+年 来週+の 明年 来年+の 次の 今度の 下个 toda todos_los tous_les كل_يوم",
    ),
    (Word::NextAfter, "que_viene prochain+e que_vem القادم+ة المقبل+ة"),
    (Word::Ago, "ago back назад тому_назад atrás 前 以前 之前"),
    (Word::AgoBefore, "hace vor il_y_a há faz قبل منذ"),
    (Word::Side(Since), "since desde+_a+_o a_partir_de seit ab depuis à_partir_de с со начиная_с منذ 自从"),
    (Word::Side(After), "after después_de+l nach après depois_d+e+o+a após после بعد"),
    (Word::Side(Before), "before prior_to antes_de+l antes_do antes_da vor avant до قبل"),
    (Word::Side(Until), "until till up_to hasta bis jusqu'en jusqu'à jusqu'au até حتى"),
    (Word::SideAfter(Since), "onward+s 以来 以來 以降 から"),
    (Word::SideAfter(After), "以后 之后 以後 之後"),
    (Word::SideAfter(Before), "以前 之前 より前"),
    (Word::SideAfter(Until), "まで 为止"),
    (Word::Between, "between entre zwischen между بين"),
    (Word::To, "to through until till - – ~ 〜 a al hasta bis à au até по до 到 至 から إلى حتى"),
    (Word::And, "and or y und oder et ou e и или 和 と و"),
    (
        Word::In,
        "in during from early late mid+- end_of start_of beginning_of month_of en de durante im vom anfang mitte \
         ende début fin d' em в во в_течение начале конце середине 在 从 في من خلال شهر",
    ),
    (Word::The, "the on at of over our my el del am dem den der von le la au du l' no na o на за يوم"),
    (Word::Of, "of de del des du do da の 的 من"),
    (Word::Comma, ", ،"),
    (Word::Mark('-'), "-"),
    (Word::Mark('/'), "/"),
    (Word::Mark('.'), "."),
    (Word::Ordinal, "st nd rd th er º -го 日 号 號"),
    (Word::MonthSign, "月+份"),
    // "Hier" is "yesterday" in French, and "here" in German and Dutch.
    (Word::OnlyInFrench, "hier"),
    (
        Word::French,
        "je j' tu nous vous avons avez ai est et que qu' quoi quel+le dit le la les ce moi pas sur de d' depuis avant \
         on il un+e mon ma mes notre pour avec qui au à c' parlé",
    ),
    (
        Word::Germanic,
        "ich wir sie ist sind das der die und nicht ein+e mein+e steht bitte ik het een niet wat is",
    ),
    (
        Word::Nothing,
        "may_be may_not from_mars in_mars en_mar de_mar rio_de_janeiro spring_boot black_friday \
         good_friday cyber_monday usa_today hoy_en_día hoje_em_dia 目前 当前 如今 马上 晚上 早上 加上 以上 网上 \
         基本 成本 日本 下周 下週 下星期 一下 一起 一直 一些 一共 \
         santo_domingo viernes_santo vendredi_saint sexta-feira_santa выходные_данные выходных_данных в_среду_разработки \
         周一次 周三次 周四次 周五次 周三天 周五天 下礼拜 五月天 今日头条 前後 前后 この年 \
         اليوم_الأول اليوم_التالي اليوم_الواحد أمس_الحاجة الفرق_بين_الاثنين",
    ),
];

pub fn tables() -> impl Iterator<Item = (Word, &'static str)> {
    let months = (1..).zip(MONTHS).map(|(month, list)| (Word::Months(month, 1), list));
    let weekdays = (0..).zip(WEEKDAYS).map(|(day, list)| (Word::Weekday(day), list));
    let of_that_week = (0..).zip(DAYS_OF_THAT_WEEK).map(|(day, list)| (Word::DayOfThatWeek(day), list));
    let counts = (1..).zip(COUNTS).map(|(count, list)| (Word::Count(count, count), list));
    months.chain(weekdays).chain(of_that_week).chain(counts).chain(OTHERS.iter().copied())
}
