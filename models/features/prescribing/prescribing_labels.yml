models:
  - name: prescribing_labels
    description: One row per prescribing visit and drug prescribed at it.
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
      - name: substance
        data_type: string
        description: A product's substance. Null at the other levels.
      - name: drug_group
        data_type: string
        description: The drug's group, where known.
      - name: prescriptions
        data_type: bigint
        description: Lines that name it.
      - name: priced_prescriptions
        data_type: bigint
        description: Those with a price.
      - name: cost
        data_type: decimal(18, 2)
        description: The sum of their prices.
