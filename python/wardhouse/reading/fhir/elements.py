"""The elements that sources.yml lists for a resource, as SQL. No others leave the files."""

from collections.abc import Callable
from typing import Any, NamedTuple

import duckdb

# A name in `_TYPES`, a list of one shape, or a mapping of element names to shapes.
Shape = str | list[Any] | dict[str, Any]

# Starts a key that stands for an identifier.
TOKEN = "?"

_CODINGS = [{"system": "varchar", "code": "varchar"}]
_IDENTIFIER = {"system": "varchar", "value": "varchar", "type": {"coding": _CODINGS}}
_REFERENCE = {
    "reference": "varchar",
    "identifier": _IDENTIFIER,
    "type": "varchar",
    "display": "varchar",
}

_MACROS = rf"""
create or replace temp macro tidy(text) as nullif(trim(text), '');
create or replace temp macro token(text) as '{TOKEN}' || md5(getvariable('salt') || text);
create or replace temp macro codes(concept) as [tidy(c.code) for c in concept.coding];

create or replace temp macro identifier_keys(identifiers) as flatten([
    [token(i.system || '|' || i.value), token(i.value)] for i in identifiers
]);

create or replace temp macro searched(reference, parameter) as nullif(ltrim(
    try(url_decode(regexp_extract(reference, '[?&]' || parameter || '=([^&]+)', 1))), '|'
), '');

create or replace temp macro reference_key(r) as case
    when r.reference is null
        then token(coalesce(r.identifier.system || '|', '') || r.identifier.value)
    when r.reference like '%?%' then coalesce(
        regexp_extract(r.reference, '(\w+)\?', 1) || '/' || searched(r.reference, '_id'),
        token(coalesce(searched(r.reference, 'identifier'), r.reference))
    )
    when r.reference like 'urn:%' then lower(r.reference)
    when r.reference like '%/%/%'
        then regexp_extract(r.reference, '([^/]+/[^/]+?)(/_history/[^/]*)?/?$', 1)
    else tidy(r.reference)
end;

create or replace temp macro is_npi(i) as
    i.system ilike '%npi%' or list_has_any(codes(i.type), ['npi', 'NPI']);

-- The same in every build, since it may become a provider_id.
create or replace temp macro provider_key(system_and_value) as case
    when system_and_value ilike '%npi%|%' then 'npi:' || split_part(system_and_value, '|', -1)
    else 'md5:' || md5(split_part(system_and_value, '|', -1))
end;

create or replace temp macro identifier_text(i) as
    if(is_npi(i), 'npi', '') || '|' || i.value;

create or replace temp macro provider_reference(r) as case
    when regexp_matches(concat(r.reference, ' ', r.type, '/'), '(Patient|RelatedPerson)[/?]')
        then null
    when r.reference is null then provider_key(identifier_text(r.identifier))
    when r.reference like '%?%' and searched(r.reference, '_id') is null
        then provider_key(coalesce(searched(r.reference, 'identifier'), r.reference))
    else reference_key(r)
end;
"""


class _Type(NamedTuple):
    structure: Any
    # From the element's SQL to that of what is stored.
    kept: Callable[[str], str]


_TYPES = {
    "string": _Type("varchar", "tidy({})".format),
    "code": _Type({"code": "varchar"}, "tidy({}.code)".format),
    "codes": _Type({"coding": _CODINGS}, "codes({})".format),
    "codings": _Type({"coding": _CODINGS}, "{}.coding".format),
    # Free text is kept only where there is no name in a code.
    "named": _Type(
        {"coding": [{**_CODINGS[0], "display": "varchar"}], "text": "varchar"},
        (
            "struct_pack(coding := {0}.coding, "
            "text := case when {0}.coding[1].display is null then tidy({0}.text) end)"
        ).format,
    ),
    "reference": _Type(_REFERENCE, "reference_key({})".format),
    "display": _Type(_REFERENCE, "tidy({}.display)".format),
    "identifier": _Type(_IDENTIFIER, "token({}.value)".format),
    "identifiers": _Type([_IDENTIFIER], "identifier_keys({})".format),
    "provider": _Type(_REFERENCE, "provider_reference({})".format),
    "provider_ids": _Type(
        [_IDENTIFIER],
        (
            "struct_pack(npi := [i.value for i in {0} if is_npi(i)][1], "
            "ccn := [i.value for i in {0} if length(i.value) = 6 and "
            "('PRN' in codes(i.type) or i.system like '%2.16.840.1.113883.4.336')][1])"
        ).format,
    ),
    "provider_keys": _Type([_IDENTIFIER], "[provider_key(identifier_text(i)) for i in {}]".format),
    # A payer may be the patient, and `display` their name.
    "payer": _Type(
        _REFERENCE,
        (
            "struct_pack(reference := provider_reference({0}), name := case when "
            "{0}.reference like '%Organization%' or ({0}.reference is null and "
            "coalesce({0}.type, 'Organization') = 'Organization' and "
            "'pay' not in coalesce(codes(r.type), [])) then tidy({0}.display) end)"
        ).format,
    ),
    # Other classes hold the member's own numbers.
    "plan": _Type(
        [{"type": {"coding": _CODINGS}, "value": "varchar", "name": "varchar"}],
        "[coalesce(p.name, p.value) for p in {} if 'plan' in codes(p.type)][1]".format,
    ),
}


def define_macros(connection: duckdb.DuckDBPyConnection, salt: str) -> None:
    """Identifiers are hashed with `salt`. Once it is forgotten, no guess can be tested."""
    connection.execute("set variable salt = ?", [salt])
    connection.execute(_MACROS)


def structure(shape: Shape) -> Any:
    """What to ask of DuckDB's `json_transform`."""
    if isinstance(shape, list):
        return [structure(shape[0])]
    if isinstance(shape, dict):
        return {name: structure(part) for name, part in shape.items()}
    return _TYPES[shape].structure


def kept(shape: Shape, element: str, depth: int = 0) -> str:
    """SQL for what is stored of `element`, which is a part of the resource `r`."""
    if isinstance(shape, list):
        return f"[{kept(shape[0], f'e{depth}', depth + 1)} for e{depth} in {element}]"
    if isinstance(shape, dict):
        parts = (
            f"'{name}': " + kept(part, f'{element}."{name}"', depth) for name, part in shape.items()
        )
        return f"{{{', '.join(parts)}}}"
    return _TYPES[shape].kept(element)
