name: wardhouse
version: 0.1.0
profile: wardhouse
require-dbt-version: [">=1.11.0", "<1.12.0"]

model-paths:
  - models
  # The connector that the command line names; see .dbtignore. Vars in a project file cannot be
  # seen here, so otherwise all are parsed, and the macro `connector` enables the chosen one.
  - "models/input/../connectors/{{ '' if not var.has_var('format') else var('format') if var('format') | lower != 'native' and (var('format') | string).isidentifier() else '-' }}"
test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

on-run-start:
  - "{{ check_host_project() }}"
on-run-end:
  - "{{ finish_build(results) }}"

# They check the SQL and not the data, so only a bare build of this project's demo runs them.
unit_tests:
  +enabled: "{{ (target.type == 'duckdb' and target.profile_name == 'wardhouse' and var('unit_tests', not var.has_var('input'))) | as_bool }}"

vars:
  spark_schema_prefix: build_
  # The tables of the input contract that each connector supplies; see docs/connectors.md.
  connectors:
    synthea: [patients, coverage, visits, diagnoses, surgeries, charges, prescriptions, measurements, notices]
    omop: [patients, coverage, visits, diagnoses, surgeries, charges, prescriptions, measurements, notices]
    mimic: [patients, coverage, visits, diagnoses, surgeries, prescriptions, measurements, notices]
    claims: [patients, coverage, claim_lines, notices]
    fhir: [patients, coverage, visits, diagnoses, surgeries, charges, prescriptions, measurements, claim_lines, notices]
    tuva: [patients, coverage, claim_lines]
    synpuf: [patients, coverage, claim_lines, measurements, notices]

seeds:
  wardhouse:
    +schema: reference
    # Otherwise a working copy from another release would keep a seed's old columns.
    +full_refresh: true
    connectors:
      +enabled: "{{ (var('format', '') != 'native') | as_bool }}"

models:
  wardhouse:
    +materialized: "{{ 'table_in_place' if target.type == 'duckdb' else 'table' }}"
    +persist_docs: {relation: true, columns: true}
    input:
      +schema: input
      +persist_docs: {relation: false, columns: false}
    staging:
      +schema: staging
      +persist_docs: {relation: false, columns: false}
    intermediate:
      +schema: intermediate
      +persist_docs: {relation: false, columns: false}
    # Python models cannot carry a contract, so they stay here and SQL models publish them.
    computed:
      +schema: computed
      +persist_docs: {relation: false, columns: false}
    marts:
      +schema: marts
    # What the tasks learn from. Those that are published name their own schema.
    features:
      +schema: intermediate
    fitted:
      +schema: computed
      +persist_docs: {relation: false, columns: false}
    quality:
      +schema: quality
    ml:
      +schema: ml
    scores:
      +schema: scores
    bi:
      +schema: bi
