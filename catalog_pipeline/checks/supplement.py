"""Everyday wording that CLDR does not list. It adds to CLDR's data, and no locale depends on having an entry here."""

# Beginnings of words that can stand for a number; `$` ends a word. They vouch for a number and never raise an alarm.
NUMBER_HINTS = {
    "0": "no$ none free$ kein ohne sans sin$ senza без 无 無 midnight mitternacht minuit",
    "0.25": "quarter viertel quart cuarto kwart четверт ćwier čtvrt ربع",
    "0.5": "half halb hälfte halv demi moiti medi mitad mezz meia meio metade pół poł půl polo пол пів yarı 半 반 نصف"
    " आध ครึ่ง setengah nửa puol fél חצי μισ jumăt",
    "1": "a$ an$ per$ each every single once daily annual yearly monthly weekly another mono uni pro$ jede einzel"
    " chaque cada ogni одн jedn prv pierw pirm перш 首 初 毎 每 单 單 첫 하루 เดียว se",
    "1.5": "anderthalb eineinhalb anderhal полтор полутор півтор półtor डेढ़",
    "2": "both pair couple twice double dual twin duo bi beide paar doppel zwo dubbel båd begge doubl dobl doppi dupl"
    " par$ pares paio coppia amb entramb dvou dvě dvo dvi dwu dwo podw oba obě obou obu дв оба обе обо оби пар çift"
    " 両 双 雙 两 兩 倆 ペア ダブル ふた 쌍 양 이중 이틀 คู่ दोन दोहर जोड़"
    " kahe druh drug antr otr друг דו كلا كلت زوج اثن ثنائ mindkét dve tvei tve подвій δι",
    "3": "tri thrice tří tře tro trz tró тре тро трь 사흘 tret treć treč treš ثلاث תלת τρι þre þri",
    "4": "quad čtyř štyr čtvrt štvrt četvr četrt ketv czwart czter czwor четыр четвер чотир quart viertel"
    " cuarto kwart τεσσ τετρ fjór",
    "5": "п'ят piat päť pět pięci πεντ",
    "6": "шест шіст шост šiest šest sześci छः छह छे εξα",
    "7": "сем сім сьом sedm sedem siedm επτ",
    "8": "восьм вісьм osm ôsm osem ośmi οκτ",
    "9": "дев'ят deviat devät devít dziewięci",
    "12": "dozen dutzend douzaine docena dozzina dúzia dozijn dussin дюжин tuzin düzine ダース 打 दर्जन โหล noon midday"
    " mittag midi mid-day 正午",
    "10": "decade десят desiat desať",
    "14": "fortnight",
    "24": "сутк суто doba dobę dygn døgn etmaal",
    "30": "半 반 half halb halv demi",
}
_HAN_SCALES = {"百": 10**2, "千": 10**3, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
# Scale words that CLDR's compact forms lack.
SCALES = {
    "en": {"hundred": 10**2, "mln": 10**6, "bln": 10**9, "lakh": 10**5, "crore": 10**7},
    "hi": {"सौ": 10**2, "हजार": 10**3, "मिलियन": 10**6, "बिलियन": 10**9},
    "ko": {"백": 10**2},
    "cs": {"milión": 10**6},
    "el": {"εκατ": 10**6},
    "hu": {"ezres": 10**3},
    "vi": {"tỉ": 10**9, "ngàn": 10**3},
    "zh": _HAN_SCALES,
    "yue": _HAN_SCALES,
    "ja": _HAN_SCALES,
}
# Languages that may also say `four and twenty`, with their word for `and`.
UNITS_FIRST = {"cs": "a", "nb": "og", "no": "og"}
# The form that a number word takes before a noun.
SHORT_FORMS = {"hu": ("kettő", "két")}
# What adds a half to the number word that it is written onto.
AND_A_HALF = ("einhalb", "undeinhalb", "enhalf", "ënhalf", "eenhalf")
DUAL_ENDINGS = {"ar": ("ان", "ين", "تا", "تي"), "he": ("יים",)}
# One-letter words that are written onto the next word; the first is `and`.
PROCLITICS = {"ar": "وبلفكا", "he": "ובלמהשכ"}
BELOW_ZERO = (
    "minus|below|negative|sub-?zero|unter null|sous z|bajo cero|sotto ?zero|abaixo de zero|onder nul|ниже нуля|мороз"
    "|poniżej zera|mroz|mráz|pakkas|sıfırın alt|零下|氷点下|영하|تحت الصفر|سالب|शून्य से|माइनस|ติดลบ"
    "|υπο το μηδεν|bawah nol|dưới không|pod nulou|sub zero|under noll|under nul|fagypont alatt|нижче нуля"
    "|מתחת לאפס|زیر صفر"
)
DISCOUNT = r"\boff\b|discount|\bsave|rabat|spar|r[eé]du[czk]|remise|desc[ou]|scont|korting|скидк|オフ|割|할인"
FLUID = (
    r"\bfl|l[ií][qc]|płyn|tekut|kapal|жидк|рід[ик]|течн|vloei|væske|neste|sıvı|cair|lỏng|υγρ|سائل|נוזל|तरल|द्रव|液|액"
)
# Adverbs such as `monthly` whose stem is not their unit's.
PERIODIC = (
    "daily|annu|anual|mens|quotid|journ|diari|hebdo|ежедн|суто?к|щодн|добу|rocz|rocn|havi|havon|naponta"
    "|heti|ετησ|μηνια|zilnic|mtl|dag|senel|달|연|하루|日|रोज|मासिक|सालाना|वार्षिक"
)

# Other spellings of units, by CLDR id. A name that ends in `?` is also an ordinary word or letter.
UNIT_NAMES = {
    "length-millimeter": "ミリ? 公厘 ملم مم ملي? मिमी एमएम 밀리? มิล?",
    "length-centimeter": "cms centimetre centimetres センチ 公分 厘米 센티 센치 सेमी เซน? phân?",
    "length-meter": "metre metres mtr mtrs mts? mt? 公尺 米",
    "length-kilometer": "kms kilometre kilometres kph kmh Stundenkilometer キロ? 公里 千米 킬로? كم كيلو? किलो?",
    "length-inch": "in? ins? \"? ″ ”? ''? “? 寸? 吋 型? إنش انش po? col? colos? țoli?",
    "length-foot": "'? ′ 呎 फुट?",
    "length-mile": "mph 英里 マイル",
    "mass-gram": "gr? grs gm? gms gsm gramme grammes гр? 公克 克 جم جرام غرام غم",
    "mass-kilogram": "kgs kilo kilos кило キロ? 公斤 千克 킬로? كجم كغ كلغ كيلو? كيلوجرام किलो किग्रा กิโล? โล?"
    " ký? kí? cân?",
    "mass-milligram": "ミリ? ملغ ملجم एमजी",
    "mass-microgram": "mcg ug",
    "mass-pound": "lbs",
    "mass-catty": "斤",
    "mass-ounce": "ozs أونصة",
    "volume-fluid-ounce": "floz fl.oz fl._oz",
    "mass-carat": "K? k? ct? kt? 金?",
    "volume-liter": "l L ℓ ltr ltrs lt? lts? litre litres 公升",
    "volume-milliliter": "ml mL cc millilitre millilitres ミリ? مل एमएल ซีซี 씨씨",
    "volume-gallon": "gpm",
    "area-square-meter": "qm sqm sq_m sq._m mq кв._м кв.м 平米 ㎡",
    "area-ping": "坪 평?",
    "area-square-foot": "sqft sq._ft sq.ft ft²",
    "temperature-celsius": "°_C ℃ C? °С С? celsius centigrade degrees_c deg_c 摄氏度 °م",
    "temperature-fahrenheit": "°_F ℉ F? fahrenheit degrees_f deg_f 华氏度",
    "temperature-kelvin": "K?",
    "concentr-percent": "per_cent pct pc? 퍼센트 프로? بالمئة بالمائة في_المئة في_المائة फीसदी"
    " phần_trăm posto odsto посто одсто отсто на_сто la_sută",
    "electric-volt": "VAC VDC فولت",
    "torque-newton-meter": "Nm",
    "power-watt": "وات واط",
    "digital-kilobyte": "KB",
    "digital-megabit": "Mbps Mbit",
    "digital-gigabit": "Gbps Gbit",
    "digital-gigabyte": "G? gig? gigs giga? ギガ? 기가? جيجا?",
    "digital-terabyte": "T?",
    "graphics-megapixel": "MP Mpx",
    "graphics-pixel": "画素 畫素 像素 화소",
    "force-newton": "N? Н? newton? newtons?",
    "force-decanewton": "daN?",
    "force-kilonewton": "kN? кН?",
    "capacitance-millifarad": "mF? мФ?",
    "capacitance-microfarad": "µF? uF? мкФ?",
    "capacitance-nanofarad": "nF? нФ?",
    "capacitance-picofarad": "pF? пФ?",
    "electric-kiloohm": "kΩ? kOhm? кОм?",
    "electric-megaohm": "MΩ? MOhm? МОм?",
    "power-volt-ampere": "VA? ВА?",
    "power-kilovolt-ampere": "kVA? кВА?",
    "power-btu": "BTU? БТЕ?",
    "mass-international-unit": "IU? МЕ?",
    "duration-hour": "h hrs",
    "duration-minute": "mins",
    "duration-day": "working_day working_days business_day business_days",
    "duration-year": "歳? 歲? 岁? 세? 살?",
    "charge-milliampere-hour": "mAh 毫安?",
    "charge-ampere-hour": "Ah",
    "energy-watt-hour": "Wh",
    "electric-kilovolt": "kV кВ",
    "electric-millivolt": "mV мВ",
    "sound-decibel": "dB dBA дБ",
    "frequency-revolution": "rpm U/min tr/min об/мин",
    "money-USD": "US$ $US $_US 美元 美金",
    "money-CAD": "C$ CA$ $CA $_CA",
    "money-AUD": "A$ AU$",
    "money-CNY": "元? RMB 人民币 ¥",
    "money-JPY": "円 日元 엔 ¥",
    "money-KRW": "원",
    "money-INR": "Rs ₹ रु",
    "money-GBP": "punnan punnalla punnasta punnat",
    "money-EUR": "avro",
    "money-ILS": 'ש"ח NIS',
    "money-TWD": "NT$",
    "money-RUB": "₽ руб р?",
    "money-TRY": "₺ TL",
    "money-UAH": "₴ грн",
    "money-THB": "฿",
    "money-PLN": "zł",
    "money-CZK": "Kč",
}
# The denominators that these spellings hold.
HIDDEN_RATES = {
    "duration-hour": "kph kmh mph stundenkilometer",
    "duration-minute": "gpm",
    "duration-second": "mbps gbps",
    "area-square-meter": "gsm",
}
UNITS_BEFORE = {
    "百分之": "concentr-percent",
    "yüzde": "concentr-percent",
    "ร้อยละ": "concentr-percent",
    "Rs.": "money-INR",
}
# Signs and words that several currencies share.
SHARED_MONEY = {
    "$ ドル 달러 ดอลลาร์ đô": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP",
    "kr": "SEK NOK DKK",
}
# Battery sizes, which Japanese and Chinese name by number.
BATTERIES = {
    "D": "単1 単一",
    "C": "単2 単二",
    "AA": "単3 単三 5号 五号 3號 三號",
    "AAA": "単4 単四 7号 七号 4號 四號",
}
