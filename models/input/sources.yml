sources:
  - name: reader
    description: What the reader writes beside the tables of any layout.
    schema: raw
    tables:
      - name: attributes
        description: One row per value of a column named under `attributes` or `dimensions`.
      - name: reading_notes
        description: One row per thing that the reader skipped or settled.

  - name: common
    description: Tables that the user may add to a folder of any layout.
    schema: raw
    tables:
      - name: patient_merges
        description: One row per patient id that is a second registration of another.
        columns:
          - name: patient_id
            description: The id to keep.
            config: {meta: {kind: id, required: true}}
          - name: duplicate_id
            description: The id whose rows move to it.
            config: {meta: {kind: id, required: true}}

      - name: enrolments
        description: >
          One row per person who joined a care programme, to measure its effect. Spans of insurance
          belong in coverage.
        config:
          meta:
            files: [enrolments, programme_enrolments, program_enrollments]
            is_named_exactly: true
        columns:
          - name: patient_id
            description: The person enrolled.
            config: {meta: {kind: id, required: true, aliases: [member_id, person_id]}}
          - name: start_date
            description: Their first day in the programme.
            config: {meta: {kind: date, required: true}}
          - name: programme
            description: Its name, if there are several. Case is ignored.
            config: {meta: {kind: text, aliases: [program]}}
          - name: arm
            description: Only for a randomised trial, as in scores.holdout; offered or held_out.
            config: {meta: {kind: text, choices: [offered, held_out]}}
