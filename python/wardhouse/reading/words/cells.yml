# Words that appear in cells. All are compared without regard to case.

missing: ["", NA, N/A, "#N/A", n.a., <NA>, "NULL", (null), <null>, "[NULL]", NaN, NaT, '\N', "-", "--",
          "–", "—", ".", н/д, "#Н/Д", "#NV", k.A.]
# These can be real answers in a column of words.
missing_unless_text: [None, nil, "?", 0000-00-00, "0000-00-00 00:00:00", 00.00.0000, 00/00/0000, 无]

# The first days of databases' and spreadsheets' calendars, and what clerks type for no date.
placeholder_dates: [1000-01-01, 1111-11-11, 1582-10-14, 1582-10-15, 1600-12-31, 1601-01-01, 1753-01-01,
                    1800-01-01, 1840-12-31, 1841-01-01, 1858-11-17, 1899-12-30, 1899-12-31, 1900-01-01,
                    1900-01-02, 1901-01-01]
# The same, but days on which something may really have happened.
placeholder_dates_if_alone: [1904-01-01, 1959-12-31, 1960-01-01, 1969-12-31, 1970-01-01, 2049-12-31,
                             2050-01-01, 2050-12-31, 2078-12-31, 2079-06-06, 2099-01-01, 2099-12-31,
                             2100-01-01, 2100-12-31, 2199-12-31, 2200-01-01, 2200-12-31, 2222-02-22]

totals: [total, totals, grand total, subtotal, sum, summary, count, итого, итог, всего, общий итог,
         合计, 总计, 小计, 合計, 總計, kokku, summa, summe, gesamt, gesamtsumme, gesamtergebnis, insgesamt]

currencies:
  USD: [$, US$]
  EUR: [€, euro]
  GBP: [£]
  CNY: [¥, ￥, 元, RMB, CN¥]
  RUB: [₽, руб, руб., р., RUR]
  INR: [₹, Rs, Rs.]
  CHF: [Fr.]
  PLN: [zł]
  UAH: [₴, грн]
  KRW: [₩]
  BRL: [R$]
  CAD: [C$, CA$]
  AUD: [A$]
  CZK: [Kč]
  kr: [kr., SEK, NOK, DKK]
  JPY: [円]

months:
  - [jan, january, januar, jänner, jaan, jaanuar, янв, январь, января]
  - [feb, february, februar, veebr, veebruar, фев, февр, февраль, февраля]
  - [mar, march, mär, mrz, märz, märts, мар, март, марта]
  - [apr, april, aprill, апр, апрель, апреля]
  - [may, mai, май, мая]
  - [jun, june, juni, juuni, июн, июнь, июня]
  - [jul, july, juli, juuli, июл, июль, июля]
  - [aug, august, авг, август, августа]
  - [sep, sept, september, сен, сент, сентябрь, сентября]
  - [oct, october, okt, oktober, oktoober, окт, октябрь, октября]
  - [nov, november, ноя, нояб, ноябрь, ноября]
  - [dec, december, dez, dezember, dets, detsember, дек, декабрь, декабря]
