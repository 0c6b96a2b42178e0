sources:
  - name: claims
    description: A payer's flat extract of members, medical claims and pharmacy claims.
    schema: raw
    config:
      meta:
        dimensions: {patients: members, coverage: members}
    tables:
      - name: members
        description: People and their cover, as spans or months, in one file or several.
        config:
          meta:
            files: [members, member, eligibility, enrollment, enrolment]
        columns:
          - name: member_id
            description: The member's id.
            config: {meta: {kind: id, required: true, aliases: [patient_id, person_id]}}
          - name: data_source
            description: Where ids are unique only within a source, its name. Ids are then written `source:id`.
            config: {meta: {kind: id}}
          - name: birth_date
            description: Date of birth.
            config: {meta: {kind: date, full_year: true}}
          - name: sex
            description: female, male or other.
            config: {meta: {choices: [female, male, other], aliases: [gender]}}
          - name: death_date
            description: Date of death.
            config: {meta: {kind: date}}
          - name: start_date
            description: First day of a span of cover.
            config: {meta: {kind: date}}
          - name: end_date
            description: Its last day; empty while it runs.
            config: {meta: {kind: date}}
          - name: month
            description: A month of cover, as 202401, 2024-01 or any day in it; with `year`, its number.
            config: {meta: {kind: month, year_in: year}}
          - name: year
            description: A year of cover. Alone, all of it.
            config: {meta: {kind: id, whole: true}}
          - name: in_month
            description: With `year`, twelve flags from January; with a month or a span, one. Empty, 0 and N mean no cover.
            config: {meta: {kind: id, whole: true, repeats: true}}
          - name: payer
            description: Who insures the member.
          - name: plan
            description: The payer's product.
          - name: dual_status
            description: For HCC, Medicaid beside Medicare. none, partial, full, or CMS's dual status code.
          - name: original_entitlement
            description: For HCC, why Medicare began. age, disability, esrd, or CMS's OREC code.
          - name: first_name
            description: Used only in memory, to find near-duplicate patients.
            config: {meta: {kind: private}}
          - name: last_name
            description: As `first_name`.
            config: {meta: {kind: private}}
          - name: name
            description: As `first_name`.
            config: {meta: {kind: private}}
          - name: national_id
            description: As `first_name`.
            config: {meta: {kind: private}}

      - name: medical_claims
        description: One row per claim line or per claim, institutional and professional, in one file or several.
        config:
          meta:
            required: true
            files: [medical_claims, medical, claims]
            needs: [start_date or end_date or line_start_date or admission_date, paid_amount or allowed_amount or billed_amount]
        columns:
          - name: claim_id
            description: The claim's id.
            config: {meta: {kind: id, required: true}}
          - name: line_number
            description: The line's number in its claim.
            config: {meta: {kind: id, whole: true}}
          - name: member_id
            description: The member's id.
            config: {meta: {kind: id, required: true, aliases: [patient_id, person_id]}}
          - name: data_source
            description: Where ids are unique only within a source, its name. Ids are then written `source:id`.
            config: {meta: {kind: id}}
          - name: claim_type
            description: institutional or professional; or inpatient, outpatient, snf, hha, hospice or dme, or Medicare's number for one.
          - name: start_date
            description: The claim's first day of service.
            config: {meta: {kind: date, aliases: [service_date]}}
          - name: end_date
            description: Its last.
            config: {meta: {kind: date}}
          - name: line_start_date
            description: The line's first day of service.
            config: {meta: {kind: date}}
          - name: line_end_date
            description: Its last.
            config: {meta: {kind: date}}
          - name: admission_date
            description: Day of admission.
            config: {meta: {kind: date}}
          - name: discharge_date
            description: Day of discharge.
            config: {meta: {kind: date}}
          - name: admit_type
            description: The UB-04 priority of admission, such as 1 for an emergency.
            config: {meta: {kind: id, whole: true}}
          - name: discharge_disposition
            description: The UB-04 patient status, such as 01 for home.
            config: {meta: {kind: id, whole: true}}
          - name: bill_type
            description: The UB-04 type of bill, such as 0111, or its digits as several columns.
            config: {meta: {kind: id, whole: true, joins: true}}
          - name: place_of_service
            description: A professional line's place, such as 11 for an office.
            config: {meta: {kind: id, whole: true}}
          - name: revenue_code
            description: A facility line's revenue code.
            config: {meta: {kind: id, whole: true}}
          - name: hcpcs_code
            description: The line's HCPCS or CPT code.
            config: {meta: {kind: id, whole: true}}
          - name: provider_id
            description: The treating clinician.
            config: {meta: {kind: id}}
          - name: specialty
            description: The clinician's specialty.
          - name: facility_id
            description: The hospital or other facility.
            config: {meta: {kind: id}}
          - name: certification_number
            description: The facility's Medicare number (CCN), which tells a rehabilitation, psychiatric or long-term care hospital.
            config: {meta: {kind: id, whole: true}}
          - name: paid_amount
            description: What the plan paid.
            config: {meta: {kind: money}}
          - name: allowed_amount
            description: What the plan and the patient owe together. It is the cost where `paid_amount` is empty.
            config: {meta: {kind: money}}
          - name: patient_amount
            description: The patient's whole part. Without it, the next three are added up.
            config: {meta: {kind: money}}
          - name: copay_amount
            description: The patient's copayment.
            config: {meta: {kind: money}}
          - name: coinsurance_amount
            description: The patient's coinsurance.
            config: {meta: {kind: money}}
          - name: deductible_amount
            description: The patient's deductible.
            config: {meta: {kind: money}}
          - name: other_payer_amount
            description: What another insurer paid.
            config: {meta: {kind: money}}
          - name: billed_amount
            description: The list price. It is the cost only in a table with no paid or allowed amount, and the summary then says so.
            config: {meta: {kind: money}}
          - name: paid_date
            description: The day that it was paid. It orders the versions of a claim.
            config: {meta: {kind: date}}
          - name: is_claim_total
            description: true if each line repeats the amounts of its whole claim. Without it, this is worked out.
            config: {meta: {choices: ["true", "false"]}}
          - name: claim_status
            description: paid, denied, reversed, replaced, replacement, or addition (a further payment on a claim).
            config: {meta: {choices: [paid, denied, reversed, replaced, replacement, addition]}}
          - name: frequency
            description: 1 for an original, 7 for a replacement and 8 for a void. Taken from the bill type when empty.
            config: {meta: {kind: id, whole: true}}
          - name: original_claim_id
            description: The claim that this one changes.
            config: {meta: {kind: id}}
          - name: diagnosis_code
            description: The diagnoses, the main one first.
            config: {meta: {kind: id, repeats: true}}
          - name: present_on_admission
            description: The flag of each diagnosis, in the same order.
            config: {meta: {kind: id, whole: true, repeats: true}}
          - name: diagnosis_version
            description: 9 or 10; Medicare's 0 is 10. Without it, the code's shape or the date of service decides.
            config: {meta: {kind: id, whole: true}}
          - name: procedure_code
            description: The ICD procedures.
            config: {meta: {kind: id, repeats: true}}
          - name: procedure_version
            description: 9 or 10. Without it, the code's shape decides.
            config: {meta: {kind: id, whole: true}}
          - name: birth_date
            description: Date of birth.
            config: {meta: {kind: date, full_year: true}}
          - name: sex
            description: female, male or other.
            config: {meta: {choices: [female, male, other], aliases: [gender]}}

      - name: claim_details
        description: Codes that an extract keeps in files of their own, each row for a claim in `medical_claims`. They carry no money.
        config:
          meta:
            files: [claim_details]
        columns:
          - name: claim_id
            description: The claim.
            config: {meta: {kind: id, required: true}}
          - name: member_id
            description: The member, where claim ids are not unique.
            config: {meta: {kind: id, aliases: [patient_id, person_id]}}
          - name: data_source
            description: Where ids are unique only within a source, its name. Ids are then written `source:id`.
            config: {meta: {kind: id}}
          - name: revenue_code
            description: A facility line's revenue code.
            config: {meta: {kind: id, whole: true}}
          - name: hcpcs_code
            description: The line's HCPCS or CPT code.
            config: {meta: {kind: id, whole: true}}
          - name: diagnosis_code
            description: The diagnoses, the main one first.
            config: {meta: {kind: id, repeats: true}}
          - name: present_on_admission
            description: The flag of each diagnosis, in the same order.
            config: {meta: {kind: id, whole: true, repeats: true}}
          - name: diagnosis_version
            description: 9 or 10; Medicare's 0 is 10. Without it, the code's shape or the date of service decides.
            config: {meta: {kind: id, whole: true}}
          - name: procedure_code
            description: The ICD procedures.
            config: {meta: {kind: id, repeats: true}}
          - name: procedure_version
            description: 9 or 10. Without it, the code's shape decides.
            config: {meta: {kind: id, whole: true}}
          - name: diagnosis_rank
            description: With one diagnosis a row, 1 for the main one.
            config: {meta: {kind: number}}

      - name: pharmacy_claims
        description: One row per drug dispensed.
        config:
          meta:
            files: [pharmacy_claims, pharmacy_claim, pharmacy, rx]
            needs: [ndc or drug_name]
        columns:
          - name: claim_id
            description: The claim's id.
            config: {meta: {kind: id}}
          - name: line_number
            description: The line's number in its claim.
            config: {meta: {kind: id, whole: true}}
          - name: member_id
            description: The member's id.
            config: {meta: {kind: id, required: true, aliases: [patient_id, person_id]}}
          - name: data_source
            description: Where ids are unique only within a source, its name. Ids are then written `source:id`.
            config: {meta: {kind: id}}
          - name: fill_date
            description: The day that it was dispensed.
            config: {meta: {kind: date, required: true, aliases: [dispensing_date, service_date]}}
          - name: ndc
            description: The National Drug Code, with or without hyphens and leading zeros.
            config: {meta: {kind: id, whole: true, aliases: [ndc_code]}}
          - name: drug_name
            description: The product's name.
          - name: days_supply
            description: The days that the fill lasts.
            config: {meta: {kind: number}}
          - name: quantity
            description: The units dispensed; negative for a reversal.
            config: {meta: {kind: number}}
          - name: paid_amount
            description: What the plan paid.
            config: {meta: {kind: money}}
          - name: allowed_amount
            description: What the plan and the patient owe together. It is the cost where `paid_amount` is empty.
            config: {meta: {kind: money}}
          - name: patient_amount
            description: The patient's whole part. Without it, the next three are added up.
            config: {meta: {kind: money}}
          - name: copay_amount
            description: The patient's copayment.
            config: {meta: {kind: money}}
          - name: coinsurance_amount
            description: The patient's coinsurance.
            config: {meta: {kind: money}}
          - name: deductible_amount
            description: The patient's deductible.
            config: {meta: {kind: money}}
          - name: other_payer_amount
            description: What another insurer paid.
            config: {meta: {kind: money}}
          - name: billed_amount
            description: The list price. It is the cost only in a table with no paid or allowed amount, and the summary then says so.
            config: {meta: {kind: money}}
          - name: paid_date
            description: The day that it was paid. It orders the versions of a claim.
            config: {meta: {kind: date}}
          - name: claim_status
            description: paid, denied, reversed, replaced, replacement, or addition (a further payment on a claim).
            config: {meta: {choices: [paid, denied, reversed, replaced, replacement, addition]}}
          - name: frequency
            description: 1 for an original, 7 for a replacement and 8 for a void. Taken from the bill type when empty.
            config: {meta: {kind: id, whole: true}}
          - name: original_claim_id
            description: The claim that this one changes.
            config: {meta: {kind: id}}
