seeds:
  - name: claim_codes
    description: >
      What the codes on US claims mean here: revenue codes and HCPCS as cost categories,
      bill types and places of service as service categories, and so on. Ranges of one list do not overlap.
    config:
      column_types:
        {code_list: string, first_code: string, last_code: string, meaning: string, description: string}
    columns:
      - name: code_list
        description: The kind of code, and what is asked of it.
      - name: first_code
        description: The first code of the range. Only codes of its length are in the range.
      - name: last_code
        description: The last code of the range.
      - name: meaning
        description: The value in wardhouse's terms.
      - name: description
        description: What the range holds.
