seeds:
  - name: spellings
    description: The ways that exports write the values of wardhouse's fixed lists.
    config:
      column_types: {field: string, spelling: string, value: string}
    data_tests:
      - unique_key: {arguments: {columns: [field, spelling]}}
    columns:
      - name: field
        description: The input column.
      - name: spelling
        description: What an export may write, in lower case.
      - name: value
        description: The value that it stands for.

  - name: notice_topics
    description: What each kind of notice says.
    config:
      column_types: {topic: string, needs_attention: boolean, message: string}
    columns:
      - name: topic
        description: The kind of notice.
      - name: needs_attention
        description: Whether it may make a figure wrong.
      - name: message
        description: What it means, and what to do.

  - name: feature_phrases
    description: How a risk factor is put into words.
    config:
      column_types:
        feature: string
        label: string
        topic: string
        phrase: string
        if_one: string
        if_zero: string
        number_style: string
        evidence: string
        lead_in: string
        most_named: integer
        months_back: integer
    data_tests:
      - unique_key: {arguments: {columns: [feature]}}
    columns:
      - name: feature
        description: A column of patient_features, or a family of patient_code_features.
      - name: label
        description: Its name in a chart.
      - name: topic
        description: A patient's reasons name each topic once. Empty where the name is the topic.
      - name: phrase
        description: The words, with places for the value and the name. Empty if it is never a reason.
      - name: if_one
        description: The words when the value is 1, if they differ.
      - name: if_zero
        description: The words when the value is 0. Without them, a zero is never given as a reason.
      - name: number_style
        description: whole, percent, change (signed) or plain.
      - name: evidence
        description: The kind of row in int_reason_evidence that lies behind it.
      - name: lead_in
        description: What joins the phrase to those records.
      - name: most_named
        description: How many of them are named.
      - name: months_back
        description: How far the feature looks back.
