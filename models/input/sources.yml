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
