models:
  - name: procedures
    description: >-
      One row per patient, encounter, day and procedure: operations, tests and other services. Those
      after as_of are included.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, date, system, code], nullable: [visit_id]}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: visit_id
        data_type: string
        description: The encounter; null if it has none. marts.encounters ends at as_of.
      - name: date
        data_type: date
        description: >-
          Its own date, or else its visit's start. An operation on a claim has its visit's start.
      - name: system
        data_type: string
        description: >-
          icd9, icd10, hcpcs (which includes CPT), snomed, the input's own name, or unknown.
      - name: code
        data_type: string
        description: The code; without its dot if it is an ICD code.
      - name: is_operation
        data_type: boolean
        description: Whether it counts as surgery in features and in stays' costs.
      - name: description
        data_type: string
        description: The code's name; null unless it is in the ICD-9 or ICD-10-PCS table.
      - name: ccs
        data_type: string
        description: Its group in AHRQ's Clinical Classifications Software.
      - name: ccs_name
        data_type: string
        description: That group's name.
