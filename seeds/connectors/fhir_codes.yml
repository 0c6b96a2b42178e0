seeds:
  - name: fhir_codes
    description: >
      What the codes of FHIR R4, CARIN and CMS's Blue Button mean here: statuses that do not count,
      kinds of encounter, and the amounts of a claim. The meanings are model-labelled.
    config:
      enabled: "{{ (var('format', '') == 'fhir') | as_bool }}"
      column_types: {code_list: string, code: string, meaning: string}
    columns:
      - name: code_list
        description: The kind of code. A list named for a resource has its statuses that do not count.
      - name: code
        description: The code, in lower case.
      - name: meaning
        description: The value in wardhouse's terms.
