models:
  - name: dim_drug
    description: One row per combination of product, substance and group that was prescribed.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [drug_key]}}
    columns:
      - name: drug_key
        data_type: string
        description: A digest of the three names, the same in every build.
      - name: drug
        data_type: string
        description: The substance, or else the product or group.
      - name: product
        data_type: string
        description: The product, in lower case. An NDC stands here only if it has no known name.
      - name: substance
        data_type: string
        description: The active substance, in lower case. An NDC's combination is written `a + b`.
      - name: drug_group
        data_type: string
        description: The group in lower case, or else the FDA's pharmacologic class of the NDC.
