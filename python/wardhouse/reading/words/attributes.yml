# Words in an attribute's name that say what its numbers are. Model-labelled.

category: [code, cd, id, no, nr, key, type, typ, kind, class, category, cat, group, grp, status, flag,
           drg, msdrg, aprdrg, mdc, hrg, apc, hcc, icd, dx, diag, diagnosis, procedure, cpt, hcpcs, ndc,
           atc, loinc, snomed, npi, zip, zipcode, postcode, fips, region, county, state, district, ward,
           department, plan, payer, race, ethnicity, version,
           код, тип, группа, ксг, мкб, kood, liik, rühm, schlüssel, gruppe, plz,
           编码, 代码, 编号, 类型, 类别, 组]

number: [count, counts, cnt, n, total, sum, mean, avg, qty, quantity, amount, amt, age, years, months,
         weeks, days, nights, hours, minutes, los, length, duration, distance, visits, admissions,
         stays, episodes, children, beds, size, score, points, severity, risk, rate, ratio, percent, pct,
         weight, height, bmi, pressure, systolic, diastolic, pulse, dose, units, income, cost, price,
         charge, charges, paid, premium, deductible, copay, kg, lbs, cm, km, mg, ml,
         количество, число, возраст, дней, дни, балл, вес, рост, сумма, доход,
         arv, vanus, päevad, kaal, summa, anzahl, alter, tage, dauer, gewicht, betrag,
         次数, 天数, 数量, 年龄, 评分, 体重, 身高, 金额, 收入]

link: [in, at, of, "on", to, from, since, per, last, past, prior, previous, before, after]
