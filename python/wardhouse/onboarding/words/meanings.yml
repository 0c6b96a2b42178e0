# Which words of abbreviations.yml make a header one of our columns. Model-labelled.
#
#   words   phrases, the surest first. A header needs every word of one, in any order; a|b is either.
#           A phrase that starts with ? is a weak sign, and the draft says so.
#   may     other words that it may have. Any known word beyond these makes it something else.
#   holds   the shapes that its values may have (shapes.py).

anywhere: [of, code, claim, medical, current, header]
anywhere_in: {members: [member, coverage], pharmacy_claims: [pharmacy]}

columns:
  member_id:
    words: [unique person|member|patient id|number, person id, member id, patient id, member number,
            person number, patient number, coverage id, member|patient|person, medicaid id|number,
            medical record number,
            "? subscriber id|number"]
    may: [id, number, unique, encrypted, medicare, medicaid, plan, payer, health, system, source, member]
    holds: [id]
  member_suffix:
    words: [suffix, dependent|member|person sequence, dependent number|code|id, person code,
            member|person number]
    may: [member, dependent, subscriber, number, id]
    holds: [suffix]
  data_source:
    words: [data source, source system, source]
    may: [name, id, record]
    holds: [coded]
  birth_date:
    words: [birth date, birth]
    may: [member, patient, person]
    holds: [date]
  death_date:
    words: [death date, death]
    may: [member, patient, person]
    holds: [date]
  sex:
    words: [sex]
    may: [member, patient, person, id, description, type, indicator, name, birth]
    holds: [coded]
  first_name:
    words: [first|given name]
    may: [member, patient, person]
  last_name:
    words: [last name]
    may: [member, patient, person]
  name:
    words: [member|patient|person|full name]
    may: [full]
  national_id:
    words: [ssn, social security]
    may: [member, patient, person, number]
  payer:
    words: [payer name, payer, payer id|number]
    may: [description, principal, health]
    holds: [label]
  plan:
    words: [plan name|description, product name|description, plan, product, plan id|number, product id,
            plan|product type, line business|product]
    may: [health, benefit, payer, name, description]
    holds: [label]

  claim_id:
    words: [unique claim id|number, claim id, claim control number, claim number, claim reference, claim,
            "? visit|transaction|document id|number"]
    may: [id, number, unique, encrypted, payer, pharmacy, institutional, professional, inpatient,
          outpatient, facility, system, source, control]
    holds: [id]
  original_claim_id:
    words: [original claim, adjustment|replacement|reversal start claim, replacement|reversal claim id|number]
    may: [id, number, control, reference, payer, unique, encrypted]
    holds: [id]
  line_number:
    words: [line number, line sequence, line, line id, claim|service sequence, sequence]
    may: [number, service, pharmacy]
    holds: [counter]
  claim_type:
    words: [claim form, form type, claim type, claim class|category|setting, setting, type,
            record|visit|service type|category, institutional|professional indicator,
            facility|institutional professional]
    may: [type, description, indicator, name, institutional, professional, id]
    holds: [claim_type]
  claim_status:
    words: [claim|line|paid|adjudication|service status, claim disposition, denied|reversal indicator,
            paid indicator, final action|indicator, denied|reversal, "? status"]
    may: [line, paid, description, indicator, adjudication, processed, final, pharmacy, denied, name]
    holds: [coded]
  frequency:
    words: [frequency]
    may: [bill, type]
    holds: [frequency]
  bill_type:
    words: [bill type]
    may: [institutional, facility, id]
    holds: [bill_type]
  facility_type:
    words: [facility type]
    may: [bill]
    holds: [digit]
  bill_class:
    words: [classification, bill class]
    may: [bill, service, type]
    holds: [digit]
  place_of_service:
    words: [place service, place, "? facility type"]
    may: [line, standard, id, type, professional]
    holds: [place_of_service]
  revenue_code:
    words: [revenue]
    may: [center, line, product, institutional, service, id]
    holds: [revenue_code]
  hcpcs_code:
    words: [hcpcs, procedure, service code]
    may: [line, procedure, service, hcpcs, revenue, center, id, professional]
    holds: [hcpcs]
  admit_type:
    words: [admission type, admission sequence]
    may: [inpatient, id, visit, type]
    holds: [digit]
  discharge_disposition:
    words: [discharge disposition|status, patient status|disposition, disposition, discharge]
    may: [patient, member, status, id, indicator, inpatient, final]
    holds: [two_digits]
  provider_id:
    words: [rendering npi, service provider npi, rendering provider, rendering id|number, service provider,
            service npi, attending npi, attending provider, attending id|number, provider npi,
            provider id|number, national provider id, npi, provider]
    may: [provider, id, number, national, line, encrypted]
    holds: [id]
  facility_id:
    words: [facility npi, facility id|number, facility]
    may: [provider, id, number, service, encrypted, national]
    holds: [id]
  certification_number:
    words: [provider|facility certification number, certification number, medicare provider number|id]
    may: [number, medicare, provider, facility, id]
    holds: [certification_number]
  specialty:
    words: [rendering|service specialty, attending specialty, specialty]
    may: [provider, description, name, line, principal]
    holds: [label]
  diagnosis_code:
    words: [diagnosis, icd]
    may: [icd, cm, principal, other, line, id, discharge, number]
    holds: [diagnosis]
  present_on_admission:
    words: [poa, present admission]
    may: [diagnosis, icd, principal, other, indicator]
    holds: [poa]
  diagnosis_version:
    words: [diagnosis version|type|qualifier|system|indicator, icd version|type|qualifier|indicator, version]
    may: [icd, indicator, principal, procedure, version]
    holds: [icd_version]
  diagnosis_rank:
    words: [diagnosis sequence, sequence, diagnosis number]
    may: [number, icd]
    holds: [counter]
  procedure_code:
    words: [icd procedure, pcs, procedure, icd]
    may: [icd, pcs, cm, procedure, principal, other, inpatient, institutional, id]
    holds: [icd_procedure]
  procedure_version:
    words: [procedure version|type|qualifier|system|indicator]
    may: [icd, indicator, principal, version]
    holds: [icd_version]

  start_date:
    words: [claim|header|statement start, start service, start, service date, visit date, claim date, date]
    may: [date, service, statement, covered, period, visit]
    holds: [date]
  end_date:
    words: [claim|header|statement end, end service, end]
    may: [date, service, statement, covered, period, visit]
    holds: [date]
  line_start_date:
    words: [line start, line date, revenue center date, start service, service date]
    may: [date, service, expense]
    holds: [date]
  line_end_date:
    words: [line end, end service]
    may: [date, service, expense]
    holds: [date]
  admission_date:
    words: [admission]
    may: [date, inpatient, facility, start, patient]
    holds: [date]
  discharge_date:
    words: [discharge]
    may: [date, inpatient, facility, member, patient]
    holds: [date]
  paid_date:
    words: [last paid date, paid date, check date, adjudication date, processed date]
    may: [line, service, final, medicaid, pharmacy, first]
    holds: [date]

  paid_amount:
    words: [plan|payer|medicare|medicaid paid, net paid, paid, net amount, benefit amount|paid, plan|payer amount,
            "? net"]
    may: &money [amount, line, total, service, revenue, center, pharmacy, covered, net, provider, health]
    holds: [money]
  allowed_amount:
    words: [allowed, "? standard|gross|total cost", "? cost|expense",
            "? covered|total amount", "? amount"]
    may: [amount, line, total, service, revenue, center, pharmacy, net, plan, drug, billed]
    holds: [money]
  billed_amount:
    words: [billed]
    may: [amount, line, total, service, revenue, center, pharmacy, provider, billed, gross]
    holds: [money]
  patient_amount:
    words: [patient|member responsibility, patient|member paid, oop, out pocket, cost responsibility,
            patient|member amount|cost]
    may: [amount, line, total, patient, member, paid, cost, revenue, center, pharmacy]
    holds: [money]
  copay_amount:
    words: [copay]
    may: &part [amount, line, total, patient, member, paid, responsibility, revenue, center, pharmacy,
                inpatient, outpatient]
    holds: [money]
  coinsurance_amount:
    words: [coinsurance]
    may: *part
    holds: [money]
  deductible_amount:
    words: [deductible]
    may: *part
    holds: [money]
  other_payer_amount:
    words: [cob, other|principal payer paid|amount, third party, other paid]
    may: [amount, line, total, paid, payer, other, benefit, responsibility, member, revenue, center]
    holds: [money]

  fill_date:
    words: [fill date, service date, start service, start, pharmacy date, claim date, date]
    may: [date, pharmacy, line, drug, service]
    holds: [date]
  ndc:
    words: [ndc, national drug, product service id, drug|product code|id]
    may: [drug, product, line, id, number, pharmacy, service]
    holds: [ndc]
  drug_name:
    words: [drug name, generic name, product name, brand name, drug|ndc|product description, drug,
            description name]
    may: [drug, product, description, pharmacy]
    holds: [words]
  days_supply:
    words: [day supply, supply, day]
    may: [number, count, quantity, line, pharmacy, fill, drug]
    holds: [number]
  quantity:
    words: [fill quantity, quantity, unit]
    may: [number, metric, ndc, line, pharmacy, drug, fill, unit, service, count]
    holds: [number]

# A table's own reading of a column, in place of the one above.
tables:
  members: &cover
    start_date:
      words: [coverage start|effective, effective, start, coverage date]
      may: &span [date, member, plan, period, coverage, effective, benefit, product, patient, month]
      holds: [date]
    end_date:
      words: [coverage end|termination, termination, end]
      may: *span
      holds: [date]
    month:
      words: [coverage|member|service month, year month, month, period]
      may: [year, date, coverage, member, id, number, effective, start]
      holds: [month]
    year:
      words: [year]
      may: [coverage, reference, member, number]
      holds: [year]
    in_month:
      words: [coverage indicator, coverage]
      may: [month, member, medicare, medicaid]
      holds: [coded]
  coverage: *cover
  pharmacy_claims:
    claim_id:
      words: [unique claim id|number, claim id, claim control number, claim number, claim reference, claim,
              transaction|event id|number]
      may: [id, number, unique, encrypted, payer, pharmacy, drug, system, source, control]
      holds: [id]
  visits:
    start_date:
      words: [admission date, visit|service start, visit|service date, start]
      may: [date, visit, hour]
      holds: [date]
    end_date:
      words: [discharge date, visit|service end, end]
      may: [date, visit, hour]
      holds: [date]
  diagnoses:
    code: {words: [diagnosis, icd], may: [icd, cm], holds: [diagnosis]}
    date: {words: [diagnosis|service date, date], holds: [date]}
    rank: {words: [sequence], may: [diagnosis, number], holds: [counter]}
  surgeries:
    code: {words: [procedure, hcpcs, pcs], may: [icd], holds: [icd_procedure, hcpcs]}
    date: {words: [procedure|service date, date], holds: [date]}
  charges:
    amount: {words: [billed, cost, amount], may: [amount, total, line], holds: [money]}
    code: {words: [hcpcs], may: [procedure], holds: [hcpcs]}
    date: {words: [service|billed date, date], holds: [date]}
  prescriptions:
    date: {words: [pharmacy|written|fill date, date], holds: [date]}

# The native layout's columns that go by another name above.
same_as: {patient_id: member_id, discharge_status: discharge_disposition, product: drug_name}
native_columns:
  visit_id: {words: [visit id|number, admission id|number], may: [unique, patient], holds: [id]}
  setting: {words: [visit|patient type|class, setting], may: [visit], holds: [coded]}
  admission_type: {words: [admission type], holds: [coded]}

# What a file's name says of its claims.
claim_types:
  inpatient: inpatient
  outpatient: outpatient
  professional: professional
  institutional: institutional
  facility: institutional
