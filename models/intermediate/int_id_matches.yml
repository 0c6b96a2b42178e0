models:
  - name: int_id_matches
    description: One row per input file and id column, with how many of its ids match nothing.
