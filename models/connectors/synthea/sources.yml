sources:
  - name: synthea
    description: The CSV export of MITRE's Synthea.
    schema: raw
    config:
      meta:
        dimensions: {coverage: payer_transitions}
        other_files: [
          allergies, careplans, claims, claims_transactions, devices, imaging_studies,
          immunizations, organizations, patient_expenses, supplies
        ]
    tables:
      - name: patients
        description: One row per person.
        config: {meta: {required: true}}
        columns:
          - {name: id, config: {meta: {kind: id, required: true}}}
          - {name: birthdate, config: {meta: {kind: date, required: true, full_year: true}}}
          - {name: deathdate, config: {meta: {kind: date}}}
          - {name: gender}
          - {name: first_name, config: {meta: {kind: private, part_of: name, aliases: [first]}}}
          - {name: last_name, config: {meta: {kind: private, part_of: name, aliases: [last]}}}
          - name: national_id
            config: {meta: {kind: private, part_of: national_id, aliases: [ssn]}}

      - name: encounters
        description: One row per encounter, with the total of its claim.
        config: {meta: {required: true}}
        columns:
          - {name: id, config: {meta: {kind: id, required: true}}}
          - {name: start, config: {meta: {kind: date, required: true}}}
          - {name: stop, config: {meta: {kind: date}}}
          - {name: patient, config: {meta: {kind: id, required: true}}}
          - {name: organization, config: {meta: {kind: id}}}
          - {name: provider, config: {meta: {kind: id}}}
          - {name: encounterclass, config: {meta: {required: true}}}
          - {name: base_encounter_cost, config: {meta: {kind: money}}}
          - {name: total_claim_cost, config: {meta: {kind: money}}}
          - {name: payer_coverage, config: {meta: {kind: money}}}
          - {name: reasoncode, config: {meta: {kind: id}}}

      - name: payer_transitions
        description: One row per span of insurance. The older columns hold a year or a timestamp.
        config: {meta: {needs: [start_date or start_year]}}
        columns:
          - {name: patient, config: {meta: {kind: id, required: true}}}
          - {name: start_date, config: {meta: {kind: date}}}
          - {name: end_date, config: {meta: {kind: date}}}
          - {name: start_year}
          - {name: end_year}
          - {name: payer, config: {meta: {kind: id}}}

      - name: payers
        description: One row per insurer.
        columns:
          - {name: id, config: {meta: {kind: id, required: true}}}
          - {name: name}

      - name: providers
        description: One row per clinician.
        columns:
          - {name: id, config: {meta: {kind: id, required: true}}}
          - {name: speciality, config: {meta: {aliases: [specialty]}}}

      - name: conditions
        description: One row per condition, dated at its onset.
        columns:
          - {name: start, config: {meta: {kind: date, required: true}}}
          - {name: patient, config: {meta: {kind: id, required: true}}}
          - {name: encounter, config: {meta: {kind: id}}}
          - {name: system}
          - {name: code, config: {meta: {kind: id, required: true}}}

      - name: procedures
        description: One row per procedure.
        columns:
          - {name: start, config: {meta: {kind: date, required: true, aliases: [date]}}}
          - {name: patient, config: {meta: {kind: id, required: true}}}
          - {name: encounter, config: {meta: {kind: id}}}
          - {name: system}
          - {name: code, config: {meta: {kind: id, required: true}}}

      - name: medications
        description: One row per prescription, with the cost of all its refills.
        columns:
          - {name: start, config: {meta: {kind: date, required: true}}}
          - {name: stop, config: {meta: {kind: date}}}
          - {name: patient, config: {meta: {kind: id, required: true}}}
          - {name: encounter, config: {meta: {kind: id}}}
          - {name: description, config: {meta: {required: true}}}
          - {name: payer_coverage, config: {meta: {kind: money}}}
          - {name: dispenses}
          - {name: totalcost, config: {meta: {kind: money}}}

      - name: observations
        description: One row per result or answer.
        columns:
          - {name: date, config: {meta: {kind: date, required: true}}}
          - {name: patient, config: {meta: {kind: id, required: true}}}
          - {name: encounter, config: {meta: {kind: id}}}
          - {name: code, config: {meta: {kind: id}}}
          - {name: description, config: {meta: {required: true}}}
          - {name: value, config: {meta: {required: true}}}
          - {name: units}
          - {name: type}
