models:
  - name: encounters
    description: One row per visit, or per merged stay, that starts by as_of.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id]}}
    columns:
      - name: visit_id
        data_type: string
        description: The visit's id. A merged stay takes that of its earliest visit.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: start_date
        data_type: date
        description: Day of the visit or admission.
      - name: end_date
        data_type: date
        description: Last day. Null for a stay with no discharge date.
      - name: setting
        data_type: string
        description: >-
          outpatient, emergency, inpatient or other. Only an acute or a psychiatric stay is inpatient.
      - name: service_category
        data_type: string
        description: >-
          The kind of care, such as acute, psychiatric, rehabilitation, skilled nursing or office.
          Where the input does not say, acute for a stay and otherwise the setting.
      - name: specialty
        data_type: string
        description: The specialty of its first day, in lower case.
      - name: provider_id
        data_type: string
        description: The clinician of its first day.
      - name: facility_id
        data_type: string
        description: The facility of its first day.
      - name: admission_type
        data_type: string
        description: planned, unplanned or birth, as given on its first day.
      - name: discharge_status
        data_type: string
        description: home, transfer, died or other, from the visit that ends last.
      - name: merged_visit_count
        data_type: bigint
        description: How many input visits it is made of.
      - name: age
        data_type: integer
        description: Whole years lived on start_date.
      - name: season
        data_type: string
        description: winter (December to February), spring, summer or autumn.
      - name: visit_type
        data_type: string
        description: >-
          repeat if it starts under 30 days after the end of an earlier encounter; otherwise first.
      - name: visit_number
        data_type: bigint
        description: Its place among the patient's encounters, by date, from 1.
      - name: diagnosis_count
        data_type: bigint
        description: Distinct diagnosis codes.
      - name: surgery_count
        data_type: bigint
        description: Distinct surgery codes.
      - name: drug_count
        data_type: bigint
        description: >-
          Distinct drugs prescribed, each named by its substance, or else its product or group.
      - name: length_of_stay
        data_type: integer
        description: >-
          Nights in hospital, and 1 for a same-day stay. Null unless it is a finished inpatient
          stay.
      - name: total_cost
        data_type: decimal(18, 2)
        description: Sum of its charges. Null when the input has no charges at all.
      - name: patient_cost
        data_type: decimal(18, 2)
        description: The part of total_cost that the patient pays. Null when the input never says.

unit_tests:
  - name: encounters_are_ordered_by_date_and_joins_multiply_nothing
    model: encounters
    given:
      - input: ref('int_encounters')
        format: csv
        rows: |
          visit_id,patient_id,start_date,end_date
          c,p,2024-04-01,2024-04-01
          b,p,2024-04-30,2024-04-30
          a,p,2024-05-30,2024-05-30
      - input: ref('int_patients')
        rows:
          - {patient_id: p, birth_date: 1934-04-10}
      - input: ref('int_period')
        rows:
          - {has_charges: true}
      - input: ref('int_diagnoses')
        rows:
          - {encounter_id: c, system: icd9, code: V427}
          - {encounter_id: c, system: icd10, code: V427}
          - {encounter_id: c, system: icd10, code: E119}
          - {encounter_id: c, system: icd10, code: E119}
      - input: ref('int_surgeries')
        rows: []
      - input: ref('int_prescriptions')
        rows:
          - {encounter_id: c, drug: metoprolol}
          - {encounter_id: c, drug: metolazone}
      - input: ref('int_charges')
        rows:
          - {encounter_id: c, amount: 60}
          - {encounter_id: c, amount: 40}
          - {encounter_id: b, amount: 100}
          - {encounter_id: b, amount: -100}
          - {encounter_id: b, amount: 80}
    expect:
      format: csv
      rows: |
        visit_id,age,visit_type,visit_number,diagnosis_count,drug_count,total_cost
        c,89,first,1,3,2,100
        b,90,repeat,2,0,0,80
        a,90,first,3,0,0,0
