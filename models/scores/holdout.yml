models:
  - name: holdout
    description: One row per patient in the trial that the `holdout` setting starts; empty without it.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id]}}
    columns:
      - name: patient_id
        data_type: string
        description: Someone whom the programme would enrol or, if nobody, who is on the worklist.
      - name: start_date
        data_type: date
        description: The day after the data ends. Change it if the offers begin later.
      - name: programme
        data_type: string
        description: Its name in the settings, or worklist.
      - name: arm
        data_type: string
        description: offered, or held_out. Those held out are left off the worklist.

unit_tests:
  - name: the_worklist_is_drawn_from_when_the_programme_enrols_nobody
    description: The arms are worked from the MD5 of `holdout|7|a` and so on. No release may move them.
    model: holdout
    given:
      - input: ref('patient_decisions')
        rows: [{patient_id: e, action: usual care}]
      - input: ref('int_risk_scores')
        format: csv
        rows: |
          patient_id,is_listed,is_at_discharge
          a,true,false
          a,true,false
          b,true,false
          c,true,false
          d,true,false
          e,false,false
      - input: ref('int_period')
        rows: [{data_end: 2024-12-31}]
      - input: ref('input_settings')
        rows: [{holdout_share: 0.5, holdout_seed: 7, programme_name: heart}]
    expect:
      format: csv
      rows: |
        patient_id,start_date,programme,arm
        a,2025-01-01,heart,held_out
        b,2025-01-01,heart,offered
        c,2025-01-01,heart,offered
        d,2025-01-01,heart,offered
