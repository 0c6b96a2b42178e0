# The reader takes each layout's tables and columns from its sources.yml; see docs/connectors.md.
sources:
  - name: native
    description: The user's files in wardhouse's own layout, loaded as text.
    schema: raw
    tables:
      - name: patients
        description: One row per person.
        config: {meta: {required: true}}
        columns:
          - name: patient_id
            description: The person's id. It is text, so 007 and 7 are two people.
            config: {meta: {kind: id, required: true}}
          - name: birth_date
            description: Date of birth.
            config: {meta: {kind: date, required: true, full_year: true}}
          - name: sex
            description: female, male or other.
            config: {meta: {kind: text, choices: [female, male, other]}}
          - name: death_date
            description: Date of death.
            config: {meta: {kind: date}}
          - name: name
            description: Used only in memory, to find near-duplicate patients.
            config: {meta: {kind: private}}
          - name: national_id
            description: Used only in memory, to find near-duplicate patients.
            config: {meta: {kind: private}}

      - name: coverage
        description: One row per span of insurance or registration. Spans may overlap.
        columns:
          - name: patient_id
            description: The person covered.
            config: {meta: {kind: id, required: true}}
          - name: start_date
            description: First covered day.
            config: {meta: {kind: date, required: true}}
          - name: end_date
            description: Last covered day; empty while the cover runs.
            config: {meta: {kind: date}}
          - name: payer
            description: Who insures the patient.
            config: {meta: {kind: text}}
          - name: plan
            description: The payer's product.
            config: {meta: {kind: text}}
          - name: dual_status
            description: For HCC, Medicaid beside Medicare. none, partial, full, or CMS's dual status code.
            config: {meta: {kind: text}}
          - name: original_entitlement
            description: For HCC, why Medicare began. age, disability, esrd, or CMS's OREC code.
            config: {meta: {kind: text}}

      - name: visits
        description: One row per visit or hospital stay.
        config: {meta: {required: true}}
        columns:
          - name: visit_id
            description: The visit's id. Two patients may share one, if every event names its patient.
            config: {meta: {kind: id, required: true}}
          - name: patient_id
            description: The person seen.
            config: {meta: {kind: id, required: true}}
          - name: start_date
            description: Day of the visit or admission.
            config: {meta: {kind: date, required: true}}
          - name: end_date
            description: Day of discharge.
            config: {meta: {kind: date}}
          - name: setting
            description: outpatient, emergency, inpatient or other.
            config:
              meta: {kind: text, required: true, choices: [outpatient, emergency, inpatient, other]}
          - name: specialty
            description: The treating specialty.
            config: {meta: {kind: text}}
          - name: provider_id
            description: The treating clinician.
            config: {meta: {kind: id}}
          - name: facility_id
            description: The hospital or practice.
            config: {meta: {kind: id}}
          - name: admission_type
            description: planned, unplanned or birth.
            config: {meta: {kind: text, choices: [planned, unplanned, birth]}}
          - name: discharge_status
            description: >
              home, transfer (to another acute hospital), died, left (against advice), still_in
              (not yet discharged) or other.
            config: {meta: {kind: text, choices: [home, transfer, died, left, still_in, other]}}
          - name: service_category
            description: >
              The kind of care: acute, psychiatric, rehabilitation, skilled nursing, long-term care,
              home health, hospice, observation, office and so on. Taken from the setting when empty.
            config: {meta: {kind: text}}

      - name: diagnoses
        description: One row per diagnosis recorded.
        config: {meta: {needs: [visit_id or patient_id and date]}}
        columns:
          - name: visit_id
            description: The visit that the row belongs to. Without it, patient_id and date are both needed.
            config: {meta: {kind: id}}
          - name: patient_id
            description: The patient; taken from the visit when empty.
            config: {meta: {kind: id}}
          - name: date
            description: The day of the event; taken from the visit when empty.
            config: {meta: {kind: date}}
          - name: code
            description: The diagnosis code, with or without its dot.
            config: {meta: {kind: id, required: true}}
          - name: system
            description: icd9, icd10, snomed or any other name.
            config: {meta: {kind: text}}
          - name: rank
            description: 1 for the main diagnosis.
            config: {meta: {kind: number}}
          - name: present_on_admission
            description: Whether the patient came with it; true, false, or a claim's flag (Y, N, U, W or 1).
            config: {meta: {kind: text}}

      - name: surgeries
        description: One row per operation or procedure.
        config: {meta: {needs: [visit_id or patient_id and date]}}
        columns:
          - name: visit_id
            description: The visit that the row belongs to. Without it, patient_id and date are both needed.
            config: {meta: {kind: id}}
          - name: patient_id
            description: The patient; taken from the visit when empty.
            config: {meta: {kind: id}}
          - name: date
            description: The day of the event; taken from the visit when empty.
            config: {meta: {kind: date}}
          - name: code
            description: The procedure code.
            config: {meta: {kind: id, required: true}}
          - name: system
            description: The name of the code system.
            config: {meta: {kind: text}}
          - name: is_operation
            description: >
              false for a test or other service, which is published but is no feature and no factor
              of a stay's cost. Empty means true.
            config: {meta: {kind: text, choices: ["true", "false"]}}

      - name: charges
        description: One row per bill line.
        config: {meta: {needs: [visit_id or patient_id and date]}}
        columns:
          - name: charge_id
            description: The line's own id, by which repeats are recognised.
            config: {meta: {kind: id}}
          - name: visit_id
            description: The visit that the row belongs to. Without it, patient_id and date are both needed.
            config: {meta: {kind: id}}
          - name: patient_id
            description: The patient; taken from the visit when empty.
            config: {meta: {kind: id}}
          - name: date
            description: The day of the event; taken from the visit when empty.
            config: {meta: {kind: date}}
          - name: category
            description: What was billed, in your own words.
            config: {meta: {kind: text}}
          - name: code
            description: The code of what was billed, such as a HCPCS code.
            config: {meta: {kind: id}}
          - name: amount
            description: The whole amount; negative for a reversal.
            config: {meta: {kind: money, required: true}}
          - name: patient_amount
            description: The part of the amount that the patient pays.
            config: {meta: {kind: money}}
          - name: paid_date
            description: The day that the line was paid.
            config: {meta: {kind: date}}

      - name: prescriptions
        description: One row per drug prescribed. It needs one of product, substance, drug_group and ndc.
        config: {meta: {needs: [visit_id or patient_id and date, product or substance or drug_group or ndc]}}
        columns:
          - name: visit_id
            description: The visit that the row belongs to. Without it, patient_id and date are both needed.
            config: {meta: {kind: id}}
          - name: patient_id
            description: The patient; taken from the visit when empty.
            config: {meta: {kind: id}}
          - name: date
            description: The day of the event; taken from the visit when empty.
            config: {meta: {kind: date}}
          - name: product
            description: The brand or package.
            config: {meta: {kind: text}}
          - name: substance
            description: The active substance.
            config: {meta: {kind: text}}
          - name: drug_group
            description: The therapeutic group.
            config: {meta: {kind: text}}
          - name: ndc
            description: The National Drug Code, with or without hyphens.
            config: {meta: {kind: id}}
          - name: days_supply
            description: The days that the fill lasts.
            config: {meta: {kind: number}}
          - name: quantity
            description: The units dispensed.
            config: {meta: {kind: number}}
          - name: price
            description: The prescription's whole price.
            config: {meta: {kind: money}}
          - name: copay
            description: The part of the price that the patient pays.
            config: {meta: {kind: money}}
          - name: filled
            description: Whether it was collected, true or false.
            config: {meta: {kind: text, choices: ["true", "false"]}}

      - name: measurements
        description: One row per laboratory value, vital sign or score.
        config: {meta: {needs: [visit_id or patient_id and date]}}
        columns:
          - name: visit_id
            description: The visit that the row belongs to. Without it, patient_id and date are both needed.
            config: {meta: {kind: id}}
          - name: patient_id
            description: The patient; taken from the visit when empty.
            config: {meta: {kind: id}}
          - name: date
            description: The day of the event; taken from the visit when empty.
            config: {meta: {kind: date}}
          - name: name
            description: What was measured.
            config: {meta: {kind: text, required: true, not_missing: [NA]}}
          - name: value
            description: The result.
            config: {meta: {kind: number, required: true}}
          - name: unit
            description: The unit. Values in different units are never pooled.
            config: {meta: {kind: text}}
