models:
  - name: reconciliation
    description: >-
      One row per input table. Rows read equal those kept, duplicate and rejected, and so does
      money: amount for charges, price for prescriptions and 0 for other tables.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [source_table]}}
    columns:
      - name: source_table
        data_type: string
        description: The input table.
      - name: rows_read
        data_type: bigint
        description: Data rows in its files.
      - name: rows_kept
        data_type: bigint
        description: Rows that passed.
      - name: rows_duplicate
        data_type: bigint
        description: Rows that repeat another, or are not final.
      - name: rows_rejected
        data_type: bigint
        description: Rows listed in rejected_rows.
      - name: amount_read
        data_type: decimal(18, 2)
        description: Money on all rows where it is readable, each rounded to the cent.
      - name: amount_kept
        data_type: decimal(18, 2)
        description: Money on kept rows.
      - name: amount_duplicate
        data_type: decimal(18, 2)
        description: Money on duplicate rows.
      - name: amount_rejected
        data_type: decimal(18, 2)
        description: Money on rejected rows.
      - name: rows_not_final
        data_type: bigint
        description: Those of the duplicates that were voided, replaced, reversed or denied.
      - name: amount_not_final
        data_type: decimal(18, 2)
        description: Money on those rows. A claim and its reversal add up to 0.
