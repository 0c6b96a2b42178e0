sources:
  - name: tuva
    description: The claims tables of the Tuva input layer. The aliases are its names of 2023.
    schema: raw
    config:
      meta:
        dimensions: {patients: eligibility, coverage: eligibility}
        other_files: [
          appointment, condition, encounter, immunization, lab_result, location, medication,
          observation, patient, practitioner, procedure, provider_attribution
        ]
    tables:
      - name: eligibility
        description: One row per person and span of enrolment.
        config: {meta: {required: true}}
        columns:
          - {name: person_id, config: {meta: {kind: id, required: true, aliases: [patient_id]}}}
          - {name: data_source, config: {meta: {kind: id}}}
          - {name: sex, config: {meta: {aliases: [gender]}}}
          - {name: birth_date, config: {meta: {kind: date, required: true, full_year: true}}}
          - {name: death_date, config: {meta: {kind: date}}}
          - {name: enrollment_start_date, config: {meta: {kind: date, required: true}}}
          - {name: enrollment_end_date, config: {meta: {kind: date}}}
          - {name: payer}
          - {name: plan}
          - {name: dual_status_code}
          - {name: original_reason_entitlement_code}
          - {name: first_name, config: {meta: {kind: private, part_of: name}}}
          - {name: last_name, config: {meta: {kind: private, part_of: name}}}
          - name: national_id
            config: {meta: {kind: private, part_of: national_id, aliases: [social_security_number]}}

      - name: medical_claim
        description: One row per claim line.
        config: {meta: {required: true}}
        columns:
          - {name: claim_id, config: {meta: {kind: id, required: true}}}
          - {name: claim_line_number, config: {meta: {kind: id, whole: true, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true, aliases: [patient_id]}}}
          - {name: data_source, config: {meta: {kind: id}}}
          - {name: claim_type}
          - {name: claim_start_date, config: {meta: {kind: date, required: true}}}
          - {name: claim_end_date, config: {meta: {kind: date}}}
          - {name: claim_line_start_date, config: {meta: {kind: date}}}
          - {name: claim_line_end_date, config: {meta: {kind: date}}}
          - {name: admission_date, config: {meta: {kind: date}}}
          - {name: discharge_date, config: {meta: {kind: date}}}
          - {name: admit_type_code, config: {meta: {kind: id, whole: true}}}
          - {name: discharge_disposition_code, config: {meta: {kind: id, whole: true}}}
          - {name: place_of_service_code, config: {meta: {kind: id, whole: true}}}
          - {name: bill_type_code, config: {meta: {kind: id, whole: true}}}
          - {name: revenue_center_code, config: {meta: {kind: id, whole: true}}}
          - {name: hcpcs_code, config: {meta: {kind: id, whole: true}}}
          - {name: rendering_npi, config: {meta: {kind: id, whole: true}}}
          - {name: facility_npi, config: {meta: {kind: id, whole: true}}}
          - {name: paid_date, config: {meta: {kind: date}}}
          - {name: paid_amount, config: {meta: {kind: money}}}
          - {name: allowed_amount, config: {meta: {kind: money}}}
          - {name: coinsurance_amount, config: {meta: {kind: money}}}
          - {name: copayment_amount, config: {meta: {kind: money}}}
          - {name: deductible_amount, config: {meta: {kind: money}}}
          - {name: diagnosis_code_type}
          - {name: diagnosis_code, config: {meta: {kind: id, numbered: 25}}}
          - {name: diagnosis_poa, config: {meta: {kind: id, whole: true, numbered: 25}}}
          - {name: procedure_code_type}
          - {name: procedure_code, config: {meta: {kind: id, numbered: 25}}}

      - name: pharmacy_claim
        description: One row per drug dispensed.
        columns:
          - {name: claim_id, config: {meta: {kind: id, required: true}}}
          - {name: claim_line_number, config: {meta: {kind: id, whole: true, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true, aliases: [patient_id]}}}
          - {name: data_source, config: {meta: {kind: id}}}
          - {name: dispensing_date, config: {meta: {kind: date, required: true}}}
          - {name: ndc_code, config: {meta: {kind: id, whole: true, required: true}}}
          - {name: quantity, config: {meta: {kind: number}}}
          - {name: days_supply, config: {meta: {kind: number}}}
          - {name: paid_date, config: {meta: {kind: date}}}
          - {name: paid_amount, config: {meta: {kind: money}}}
          - {name: allowed_amount, config: {meta: {kind: money}}}
          - {name: coinsurance_amount, config: {meta: {kind: money}}}
          - {name: copayment_amount, config: {meta: {kind: money}}}
          - {name: deductible_amount, config: {meta: {kind: money}}}
