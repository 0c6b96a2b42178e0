"""FHIR R4 resources in JSON, to one table of `raw` for each type."""
