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
        description: Its name in the settings, in lower case.
      - name: arm
        data_type: string
        description: offered, or held_out. Those held out are left off the worklist.

unit_tests:
  - name: the_worklist_is_drawn_from_when_the_programme_enrols_nobody
    description: The arms are worked from the MD5 of `7|heart|a` and so on. No release may move them.
    model: holdout
    given:
      - input: ref('score_programme')
        format: sql
        rows: select 0 as enrolled
      - input: ref('score_programme_patients')
        format: sql
        rows: select 'e' as patient_id, 1 as priority
      # The arms of c, against its draw, and of f, who is no longer listed, stand. The rest do not.
      - input: ref('stg_enrolments')
        format: csv
        rows: |
          patient_id,start_date,programme,arm,status
          c,2024-06-01,heart,held_out,kept
          f,2024-06-01,heart,held_out,kept
          g,2023-06-01,heart,held_out,kept
          h,2024-06-01,lung,held_out,kept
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
        rows: [{holdout_share: 0.5, holdout_seed: 7, programme_name: Heart}]
    expect:
      format: csv
      rows: |
        patient_id,start_date,programme,arm
        a,2025-01-01,heart,offered
        b,2025-01-01,heart,offered
        c,2024-06-01,heart,held_out
        d,2025-01-01,heart,held_out
        f,2024-06-01,heart,held_out
