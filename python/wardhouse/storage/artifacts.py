"""Store a fitted model as data: a zip of JSON, NumPy arrays and XGBoost's own UBJ format.

Loading runs nothing from the file. It fills in objects of the parts that the caller lists.
"""

import io
import json
import zipfile
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import xgboost

from wardhouse.errors import DataError, UsageError
from wardhouse.storage.migrations import VERSION, migrated

INDEX = "model.json"


@dataclass(frozen=True)
class Part:
    """How a class is stored. The class may be renamed or moved freely, but the tag is for good.

    `fields` lists its attributes. To change them, add a step to `migrations`.
    """

    tag: str
    kind: type
    fields: str

    def check(self, found: Collection[str]) -> None:
        if differing := set(found) ^ set(self.fields.split()):
            raise ValueError(f"its {self.tag} has the wrong fields: {', '.join(sorted(differing))}")


def dump(model: object, parts: Iterable[Part] = ()) -> bytes:
    files: dict[str, bytes] = {}
    encoded = _encode(model, files, {part.kind: part for part in parts})
    files[INDEX] = json.dumps({"version": VERSION, "model": encoded}).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same model gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def load(stored: bytes, parts: Iterable[Part] = ()) -> Any:
    with zipfile.ZipFile(io.BytesIO(stored)) as archive:
        index = json.loads(archive.read(INDEX))
        # Format 1 is the bare model.
        has_version = isinstance(index, dict) and "version" in index
        version, model = (index["version"], index["model"]) if has_version else (1, index)
        if version > VERSION:
            raise UsageError(
                f"A stored model has format version {version}, and this wardhouse reads up to "
                f"{VERSION}. Upgrade wardhouse."
            )
        return _decode(model, archive, {part.tag: part for part in parts}, version)


def load_model(artifact: bytes, parts: Iterable[Part]) -> Any:
    """Load what `ml.models` holds."""
    try:
        return load(artifact, parts)
    except (zipfile.BadZipFile, KeyError, ValueError, xgboost.core.XGBoostError) as error:
        raise DataError(
            f"A model in ml.models is damaged ({error}). Build without --models to train anew."
        ) from None


def _encode(value: Any, files: dict[str, bytes], parts: dict[type, Part]) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_encode(item, files, parts) for item in value]
    if isinstance(value, tuple):
        return {"tuple": _encode(list(value), files, parts)}
    if isinstance(value, dict):
        return {"dict": {key: _encode(item, files, parts) for key, item in value.items()}}
    if isinstance(value, date):
        return {"date": value.isoformat()}
    if isinstance(value, np.ndarray):
        buffer = io.BytesIO()
        np.save(buffer, value, allow_pickle=False)
        return {"array": _add(files, "npy", buffer.getvalue())}
    if isinstance(value, xgboost.Booster):
        return {"booster": _add(files, "ubj", bytes(value.save_raw("ubj")))}
    part = parts[type(value)]
    part.check(vars(value))
    return {"tag": part.tag, "fields": _encode(vars(value), files, parts)}


def _add(files: dict[str, bytes], extension: str, content: bytes) -> str:
    name = f"{len(files)}.{extension}"
    files[name] = content
    return name


def _decode(value: Any, archive: zipfile.ZipFile, parts: dict[str, Part], version: int) -> Any:
    def decode(inner: Any) -> Any:
        return _decode(inner, archive, parts, version)

    match value:
        case list():
            return [decode(item) for item in value]
        case {"tuple": items}:
            return tuple(decode(items))
        case {"dict": items}:
            return {key: decode(item) for key, item in items.items()}
        case {"date": text}:
            return date.fromisoformat(text)
        case {"array": name}:
            return np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
        case {"booster": name}:
            return xgboost.Booster({"nthread": 1}, model_file=bytearray(archive.read(name)))
        case {"tag": tag, "fields": fields} | {"class": tag, "state": fields}:
            tag, fields = migrated(tag, decode(fields), version)
            if tag not in parts:
                raise ValueError(f"it holds a {tag}, which is no part of a model")
            parts[tag].check(fields)
            instance: object = object.__new__(parts[tag].kind)
            vars(instance).update(fields)
            return instance
    return value
