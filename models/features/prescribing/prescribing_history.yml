models:
  - name: prescribing_history
    description: One row per prescribing visit and drug that its patient had in the 365 days before.
    config:
      schema: ml
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id, level, drug]}}
    columns:
      - name: visit_id
        data_type: string
        description: The encounter.
      - name: level
        data_type: string
        description: drug_group, substance or product.
      - name: drug
        data_type: string
        description: The group, substance or product, in lower case.
      - name: times
        data_type: bigint
        description: Prescriptions of it in those days.
      - name: days_since
        data_type: bigint
        description: Days from the latest of them to the visit.

unit_tests:
  - name: history_holds_neither_the_visits_own_drugs_nor_later_ones
    model: prescribing_history
    given:
      - input: ref('prescribing_visits')
        rows:
          - {visit_id: v, patient_id: p, start_date: 2024-03-10}
          - {visit_id: later that day, patient_id: p, start_date: 2024-03-10}
      - input: ref('int_prescribed_drugs')
        format: csv
        rows: |
          patient_id,encounter_id,known_date,level,drug
          p,v,2024-03-10,substance,own
          p,v,2024-03-01,substance,own but dated earlier
          p,,2024-03-10,substance,same day
          p,w,2024-03-11,substance,later
          p,u,2023-03-10,substance,too old
          q,x,2024-03-01,substance,another patient
          p,u,2023-03-11,substance,earlier
          p,,2024-03-09,substance,earlier
    expect:
      rows:
        - {visit_id: v, drug: earlier, times: 2, days_since: 1}
        - {visit_id: later that day, drug: earlier, times: 2, days_since: 1}
        - {visit_id: later that day, drug: own but dated earlier, times: 1, days_since: 9}
