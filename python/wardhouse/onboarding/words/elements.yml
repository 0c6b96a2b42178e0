# The element numbers that the states' all-payer claims databases share, for files with no other
# headers. Model-labelled. A state may differ, so each is believed only where the values agree.

ME001: submitter
ME004: year
ME005: month
ME009: subscriber id
ME010: member suffix
ME013: sex
ME014: birth date
ME017: zip
ME057: death date
ME107: member id
ME162A: enrollment start date
ME163A: enrollment end date

MC004: claim control number
MC005: line number
MC005A: claim version number
MC008: subscriber id
MC009: member suffix
MC012: sex
MC013: birth date
MC016: zip
MC017: paid date
MC018: admission date
MC020: admission type
MC021: admission source
MC023: discharge status
MC024: service provider number
MC026: service provider npi
MC036: bill type
MC037: place of service
MC038: claim status
MC039: admitting diagnosis
MC040: external cause
MC041: principal diagnosis
MC042: other diagnosis 1
MC043: other diagnosis 2
MC044: other diagnosis 3
MC045: other diagnosis 4
MC046: other diagnosis 5
MC047: other diagnosis 6
MC048: other diagnosis 7
MC049: other diagnosis 8
MC050: other diagnosis 9
MC051: other diagnosis 10
MC052: other diagnosis 11
MC053: other diagnosis 12
MC054: revenue code
MC055: hcpcs
MC056: modifier 1
MC057: modifier 2
MC058: principal icd procedure
MC059: service start date
MC060: service end date
MC061: quantity
MC062: billed amount
MC063: paid amount
MC064: prepaid amount
MC065: copay
MC066: coinsurance
MC067: deductible
MC069: discharge date
MC077: billing npi
MC137: member id

PC004: claim control number
PC005: line number
PC008: subscriber id
PC009: member suffix
PC012: sex
PC013: birth date
PC016: zip
PC017: paid date
PC025: claim status
PC026: ndc
PC027: drug name
PC032: fill date
PC033: quantity
PC034: days supply
PC035: billed amount
PC036: paid amount
PC037: ingredient cost
PC039: dispensing fee
PC040: copay
PC041: coinsurance
PC042: deductible
PC107: member id
