sources:
  - name: omop
    description: The OMOP Common Data Model, 5.3 or 5.4, with a file for each table.
    schema: raw
    config:
      meta:
        dimensions: {patients: person, coverage: observation_period}
        other_files: [
          attribute_definition, care_site, cdm_source, "cohort*", "concept_*", condition_era,
          domain, dose_era, drug_era, "episode*", fact_relationship, location, metadata, note,
          note_nlp, payer_plan_period, relationship, source_to_concept_map, specimen, vocabulary
        ]
    tables:
      - name: person
        description: One row per person.
        config: {meta: {required: true}}
        columns:
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: gender_concept_id, config: {meta: {kind: id}}}
          - {name: gender_source_value}
          - {name: year_of_birth, config: {meta: {required: true}}}
          - {name: month_of_birth}
          - {name: day_of_birth}

      - name: death
        description: One row per death.
        columns:
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: death_date, config: {meta: {kind: date, required: true}}}

      - name: observation_period
        description: One row per span in which a person's care is recorded.
        columns:
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: observation_period_start_date, config: {meta: {kind: date, required: true}}}
          - {name: observation_period_end_date, config: {meta: {kind: date}}}

      - name: visit_occurrence
        description: One row per visit. The aliases are the names of 5.3.
        config: {meta: {required: true}}
        columns:
          - {name: visit_occurrence_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_start_date, config: {meta: {kind: date, required: true}}}
          - {name: visit_end_date, config: {meta: {kind: date}}}
          - {name: visit_type_concept_id, config: {meta: {kind: id}}}
          - {name: provider_id, config: {meta: {kind: id}}}
          - {name: care_site_id, config: {meta: {kind: id}}}
          - name: admitted_from_concept_id
            config: {meta: {kind: id, aliases: [admitting_source_concept_id]}}
          - name: discharged_to_concept_id
            config: {meta: {kind: id, aliases: [discharge_to_concept_id]}}
          - name: discharged_to_source_value
            config: {meta: {aliases: [discharge_to_source_value]}}

      - name: visit_detail
        description: One row per part of a visit. It is read only to place costs.
        columns:
          - {name: visit_detail_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: visit_detail_start_date, config: {meta: {kind: date, required: true}}}

      - name: provider
        description: One row per clinician.
        columns:
          - {name: provider_id, config: {meta: {kind: id, required: true}}}
          - {name: specialty_concept_id, config: {meta: {kind: id}}}
          - {name: specialty_source_value}

      - name: condition_occurrence
        description: One row per recorded condition.
        columns:
          - {name: condition_occurrence_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: condition_start_date, config: {meta: {kind: date, required: true}}}
          - {name: condition_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: condition_source_concept_id, config: {meta: {kind: id}}}
          - {name: condition_source_value, config: {meta: {kind: id}}}
          - {name: condition_type_concept_id, config: {meta: {kind: id}}}
          - {name: condition_status_concept_id, config: {meta: {kind: id}}}

      - name: procedure_occurrence
        description: One row per procedure.
        columns:
          - {name: procedure_occurrence_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: procedure_date, config: {meta: {kind: date, required: true}}}
          - {name: procedure_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: procedure_source_concept_id, config: {meta: {kind: id}}}
          - {name: procedure_source_value, config: {meta: {kind: id}}}

      - name: drug_exposure
        description: One row per drug prescribed, dispensed or given.
        columns:
          - {name: drug_exposure_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: drug_exposure_start_date, config: {meta: {kind: date, required: true}}}
          - {name: drug_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: drug_source_value, config: {meta: {kind: id}}}

      - name: device_exposure
        description: One row per device. It is read only to place costs.
        columns:
          - {name: device_exposure_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: device_exposure_start_date, config: {meta: {kind: date, required: true}}}

      - name: measurement
        description: One row per test result.
        columns:
          - {name: measurement_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: measurement_date, config: {meta: {kind: date, required: true}}}
          - {name: measurement_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: measurement_source_concept_id, config: {meta: {kind: id}}}
          - {name: measurement_source_value}
          - {name: value_as_number, config: {meta: {kind: number}}}
          - {name: unit_concept_id, config: {meta: {kind: id}}}
          - {name: unit_source_value}

      - name: observation
        description: One row per other fact. Those with a number or an ICD code are used.
        columns:
          - {name: observation_id, config: {meta: {kind: id, required: true}}}
          - {name: person_id, config: {meta: {kind: id, required: true}}}
          - {name: visit_occurrence_id, config: {meta: {kind: id}}}
          - {name: observation_date, config: {meta: {kind: date, required: true}}}
          - {name: observation_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: observation_source_concept_id, config: {meta: {kind: id}}}
          - {name: observation_source_value}
          - {name: value_as_number, config: {meta: {kind: number}}}
          - {name: unit_concept_id, config: {meta: {kind: id}}}
          - {name: unit_source_value}

      - name: cost
        description: One row per payment for an event of another table.
        columns:
          - {name: cost_id, config: {meta: {kind: id, required: true}}}
          - {name: cost_event_id, config: {meta: {kind: id, required: true}}}
          - {name: cost_domain_id, config: {meta: {required: true}}}
          - {name: currency_concept_id, config: {meta: {kind: id}}}
          - {name: total_charge, config: {meta: {kind: money}}}
          - {name: total_cost, config: {meta: {kind: money}}}
          - {name: total_paid, config: {meta: {kind: money}}}
          - {name: paid_by_payer, config: {meta: {kind: money}}}
          - {name: paid_by_patient, config: {meta: {kind: money}}}
          - {name: paid_patient_copay, config: {meta: {kind: money}}}
          - {name: paid_patient_coinsurance, config: {meta: {kind: money}}}
          - {name: paid_patient_deductible, config: {meta: {kind: money}}}
          - {name: paid_by_primary, config: {meta: {kind: money}}}
          - {name: amount_allowed, config: {meta: {kind: money}}}
          - {name: revenue_code_source_value, config: {meta: {kind: id}}}

      - name: concept
        description: One row per concept of the vocabulary.
        config: {meta: {unquoted_tabs: true}}
        columns:
          - {name: concept_id, config: {meta: {kind: id, required: true}}}
          - {name: concept_name, config: {meta: {required: true}}}
          - {name: vocabulary_id, config: {meta: {required: true}}}
          - {name: concept_class_id}
          - {name: concept_code, config: {meta: {required: true}}}

      - name: concept_ancestor
        description: One row per concept and ancestor. It places visits and tells operations.
        config: {meta: {unquoted_tabs: true}}
        columns:
          - {name: ancestor_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: descendant_concept_id, config: {meta: {kind: id, required: true}}}

      - name: drug_strength
        description: One row per drug and ingredient.
        config: {meta: {unquoted_tabs: true}}
        columns:
          - {name: drug_concept_id, config: {meta: {kind: id, required: true}}}
          - {name: ingredient_concept_id, config: {meta: {kind: id, required: true}}}
