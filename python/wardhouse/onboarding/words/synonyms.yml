# What `wardhouse init` takes other names to mean: English, then Chinese, Russian, Estonian and
# German. Case, spaces and punctuation are ignored. Earlier names win. Reading never uses this list.

tables:
  patients: [patient, person, people, member, beneficiar, demographic, client,
             患者, 病人, 人员, 参保人, пациент, patsien, isikud, stammdaten, versicherte]
  coverage: [cover, enrollment, enrolment, eligibility, insurance, membership, registration,
             参保, 保险, 医保, страхов, полис, прикреплен, kindlustus, versicherung]
  visits: [visit, encounter, admission, stays, episode, appointment,
           就诊, 住院, 门诊, визит, посещени, обращени, случаи, госпитализац, visii, ravijuh,
           besuch, fälle, faelle, aufenthalt, kontakte]
  diagnoses: [diagnos, condition, problem, dx, 诊断, диагноз, diagnoos]
  surgeries: [surger, procedure, operation, 手术, операци, процедур, operatsioon, protseduur,
              prozedur, eingriff]
  charges: [charge, bill, cost, invoice, fees, claimline, 费用, 收费, 账单, услуг, счет, счёт,
            начислени, arved, raviarve, kulud, kosten, rechnung, leistung]
  prescriptions: [prescription, medication, drug, pharmacy, rx, meds, 处方, 用药, 药品, рецепт,
                  назначени, лекарств, retsept, ravim, rezept, verordnung, medikament]
  measurements: [measurement, lab, vital, observation, result, 检验, 检查, 测量, 化验, анализ,
                 измерени, analüüs, mõõtmi, messung, messwert]
  enrolments: [program, intervention, care management, case management, disease management]

columns:
  patient_id: [patient, patient no, patient number, patient key, pat id, pid, mrn, medical record number,
               person id, member id, subject id, client id, 患者编号, 患者ID, 患者号, 病人编号, 病人ID, 病案号,
               个人编号, id пациента, код пациента, номер пациента, пациент, patsiendi id, patsiendi kood,
               patsient, patienten id, patientennummer, patienten nr, pat nr]
  visit_id: [visit, visit no, visit number, encounter, encounter id, encounter no, encounter number,
             enc id, admission id, stay id, episode id, case id, 就诊编号, 就诊号, 就诊ID, 就诊流水号, 住院号,
             id визита, код визита, номер визита, номер случая, id посещения, visiidi id, ravijuhu id,
             fallnummer, fall id, fall nr, besuch id]
  birth_date: [dob, date of birth, birthday, born, birth dt, 出生日期, 生日, дата рождения, sünniaeg,
               sünnikuupäev, geburtsdatum]
  death_date: [dod, date of death, died, deceased date, death dt, 死亡日期, дата смерти, surmaaeg,
               surmakuupäev, sterbedatum, todesdatum]
  sex: [gender, 性别, пол, sugu, geschlecht]
  national_id: [ssn, social security number, nhs number, personal code, 身份证号, 身份证号码, 身份证, снилс,
                isikukood, versichertennummer]
  start_date: [start, from, from date, date from, begin date, 开始日期, 起始日期, дата начала, начало,
               algus, alguskuupäev, beginn, von]
  end_date: [end, to, to date, date to, stop, stop date, 结束日期, 终止日期, 截止日期, дата окончания,
             окончание, lõpp, lõppkuupäev, ende, bis]
  date: [service date, date of service, event date, 日期, дата, kuupäev, datum]
  setting: [visit type, encounter type, encounter class, patient class, care setting, care type, class,
            type, 就诊类型, 就诊类别, 医疗类别, тип визита, вид помощи, условия оказания, visiidi tüüp,
            ravitüüp, fallart, behandlungsart]
  specialty: [speciality, department, dept, 科室, 就诊科室, 专科, специальность, отделение, eriala, fachrichtung,
              fachabteilung]
  provider_id: [provider, doctor, doctor id, physician, physician id, clinician, npi, 医生编号, 医师编号, 医生,
                医生工号, код врача, врач, arsti kood, arst, arzt id, arzt]
  facility_id: [facility, hospital, hospital id, site, clinic, 医院编号, 机构编号, 医疗机构, 医院, учреждение,
                код мо, asutus, einrichtung, krankenhaus]
  admission_type: [admit type, type of admission, 入院类型, 入院方式, тип госпитализации, aufnahmeart]
  discharge_status: [disposition, discharge disposition, 离院方式, 出院状态, 出院方式, исход, entlassungsart]
  code: [编码, 代码, код, kood]
  system: [code system, coding system, code type, icd version, vocabulary, 编码体系, 编码系统, система,
           классификатор, süsteem, kodiersystem]
  rank: [seq, sequence, seq num, position, priority, 序号, 诊断顺序, 顺序, ранг, порядок, järjekord, rang]
  charge_id: [line id, bill line id, transaction id, 费用编号, 收费编号, 明细编号, номер строки, rea id, posten id]
  category: [charge type, cost category, charge category, service type, 费用类别, 收费类别, 类别, категория,
             вид услуги, kategooria, kategorie]
  amount: [total amount, charge amount, billed amount, charge, cost, total, 金额, 总金额, 费用, сумма,
           стоимость, summa, maksumus, betrag, kosten]
  patient_amount: [patient paid, patient share, out of pocket, self pay, copay, 自付金额, 自费金额, 个人支付,
                   оплата пациента, сумма пациента, omaosalus, eigenanteil, zuzahlung]
  product: [drug, drug name, medication, medicine, brand, brand name, 药品名称, 商品名, 药品, препарат,
            торговое название, ravim, preparaat, präparat, medikament]
  substance: [ingredient, active ingredient, generic, generic name, inn, 通用名, 成分, мнн,
              действующее вещество, toimeaine, wirkstoff]
  drug_group: [drug class, therapeutic class, atc, atc code, 药品类别, 药物类别, группа, ravimirühm,
               wirkstoffgruppe]
  price: [cost, total cost, amount, 价格, 金额, цена, стоимость, hind, preis]
  copay: [copayment, patient paid, 自付, 自付金额, доплата, omaosalus, zuzahlung]
  filled: [dispensed, collected, 是否取药, 已取药, отпущен, выкуплен, välja ostetud, eingelöst]
  value: [result, result value, 结果, 数值, 检验结果, значение, результат, väärtus, tulemus, wert, ergebnis]
  unit: [units, uom, 单位, единица, единицы, ед изм, ühik, einheit]

# Names that mean a column only in one table. They are tried before the general ones.
columns_by_table:
  patients:
    patient_id: [id, 编号]
    name: [full name, patient name, 姓名, 患者姓名, фио, имя, nimi]
  coverage:
    start_date: [coverage start, enrollment start, effective date, 参保日期, 参保开始日期]
    end_date: [coverage end, enrollment end, termination date, 停保日期, 参保结束日期]
  enrolments:
    patient_id: [mbr id, member number, member no, member]
    start_date: [enrolment date, enrollment date, enroll date, enrol date, enrolled, enrolled on, date enrolled,
                 programme start, program start, program start date, start, effective date, date]
    programme: [programme name, program name, intervention]
  visits:
    visit_id: [id, 编号]
    start_date: [admission date, admit date, admitted, visit date, encounter date, date, 入院日期, 就诊日期,
                 дата поступления, дата визита, дата, saabumise kuupäev, kuupäev, aufnahmedatum, aufnahme]
    end_date: [discharge date, discharged, 出院日期, дата выписки, lahkumise kuupäev, entlassungsdatum,
               entlassung]
  diagnoses:
    code: [diagnosis code, icd code, icd10, icd9, icd, dx code, dx, diagnosis, 诊断编码, 诊断代码, 疾病编码,
           код мкб, мкб, код диагноза, диагноз, diagnoosi kood, diagnoos, diagnose]
    date: [diagnosis date, 诊断日期]
  surgeries:
    code: [procedure code, operation code, cpt, cpt code, procedure, 手术编码, 手术代码, код операции,
           protseduuri kood, ops, ops code]
    date: [procedure date, surgery date, operation date, 手术日期, дата операции]
  charges:
    charge_id: [id]
    date: [charge date, billing date, 收费日期, 费用日期, дата услуги, leistungsdatum]
  prescriptions:
    date: [prescription date, prescribed, 处方日期, 开药日期, дата рецепта, verordnungsdatum]
  measurements:
    name: [test, test name, measurement, analyte, lab test, 项目名称, 检验项目, 项目, 指标, 名称, показатель,
           анализ, analüüs, näitaja, parameter]
    date: [result date, test date, 检验日期, дата анализа]

# Spellings too doubtful to be read without the user's consent.
values:
  sex:
    female: [n, girl, lady]
    male: [boy]
    "null": [u, unk, unknown]
  setting:
    inpatient: [i, in, hospital, admitted, hospitalization, hospitalisation, stay, vollstationär]
    outpatient: [o, out, amb, office visit, gp, consultation]
    emergency: [e, emerg, casualty, скорая, emo, notaufnahme]
    other: [sonstige]
  admission_type:
    planned: [routine, booked, geplant, elektiv]
    unplanned: [acute, trauma, notfall]
    birth: [entbindung, geburt]
  discharge_status:
    home: [routine, self care, home or self care, discharged home, 医嘱离院, выписан, nach hause]
    transfer: [other hospital, 医嘱转院, переведен, verlegt, verlegung]
    died: [verstorben, tod]
    other: [sonstige]
  filled:
    "true": [filled, dispensed, collected, 已取药]
    "false": [unfilled, not filled, not collected, 未取药]
  claim_status:
    denied: [dn, rej, reject, denial, declined, pend, suspend, unpaid, not paid]
    reversed: [rv, reverse, cancel, cancellation, recouped]
  claim_type:
    inpatient: [inp, inpt, inpat]
    outpatient: [outp, outpt, outpat]
    institutional: [hospital, f, fac, ub92]
    professional: [pro, phys, practitioner, hcfa1500]

# Standard codes, taken only if a column has no others and has one of those that show the set.
code_sets:
  sex:
    # ISO 5218, which Medicare follows.
    - {codes: {male: [1], female: [2], "null": [0, 9]}, shown_by: [2]}
  claim_status:
    # The X12 835's claim status.
    - {codes: {paid: [1, 2, 3, 19, 20, 21], denied: [4], reversed: [22]}, shown_by: [4, 22]}
