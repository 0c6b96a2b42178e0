"""One file or one sheet of a workbook, and the files of a folder."""

import gzip
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path, PurePosixPath
from typing import Literal
from zlib import error as ZlibError

from wardhouse.errors import DataError, UsageError

Form = Literal["text", "parquet", "workbook", "unsupported"]

# The first that fits. Delimited text goes by so many suffixes that it is whatever is left.
_FORMS: list[tuple[Form, str]] = [
    ("text", r"\.(csv|tsv|txt|psv|tab)(\.gz)?"),
    ("parquet", r"(\.(snappy|zstd|gz|gzip))?\.(parquet|pq)"),
    ("workbook", r"\.xls[xm]"),
    (
        "unsupported",
        r"\.[ct]sv\.\w+|(\.(txt|tar))?"
        r"\.(xls|xlsb|ods|numbers|json|jsonl|ndjson|xml|zip|7z|rar|bz2|xz|zst|tar|tgz|gpg|pgp"
        r"|dbf|sav|dta|sas7bdat|xpt|rds|rdata|pkl|avro|orc|feather|arrow|db|sqlite|duckdb|mdb|accdb"
        r"|bak|old|orig|tmp|part|crdownload)(\.gz)?",
    ),
    ("text", r"(\.[a-z]\w*)?\.gz|\.[^.]+"),
]
_NOT_DATA = re.compile(
    r"^(\.|~\$)|^(__macosx|_success|_temporary|readme|license|thumbs\.db|warehouse\.duckdb.*)$"
    r"|(readme|license|sha256sums)\.txt$",
    re.I,
)
# Documents, pictures, programs, and what an export leaves beside its tables.
_NOT_A_TABLE = re.compile(
    r"\.(pdf|docx?|odt|rtf|pptx?|md|rst|html?|png|jpe?g|gif|svg|ya?ml|toml|ini|cfg|lock"
    r"|sql|pyc?|ipynb|r|rmd|sas|do|sh|bat|ps1|log|ctl|fmt|md5|sha\d*|crc|sig|done|ok"
    r"|schema|manifest|meta|dct|xsd|sps|ddl|layout)$|~$",
    re.I,
)
_PUBLISHED_FILE = "warehouse.duckdb"


@dataclass(frozen=True)
class Source:
    path: Path
    relative: PurePosixPath
    stem: str
    form: Form
    sheet: str | None = None
    has_sibling_sheets: bool = False

    @property
    def label(self) -> str:
        """How messages and `source_file` name it."""
        return f"{self.relative}#{self.sheet}" if self.has_sibling_sheets else str(self.relative)

    @property
    def names(self) -> list[str]:
        """The names that may say which table it holds, nearest first."""
        sheet = [self.sheet] if self.sheet and self.has_sibling_sheets else []
        return [*sheet, self.stem, *map(folder_stem, self.relative.parents[:-1])]

    @property
    def is_packed(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    @contextmanager
    def open_bytes(self) -> Iterator[BufferedIOBase]:
        try:
            with gzip.open(self.path) if self.is_packed else self.path.open("rb") as stream:
                yield stream
        except (gzip.BadGzipFile, EOFError, ZlibError):
            raise self.damaged("gzip") from None
        except OSError as error:
            raise DataError(f"{self.label}: {error.strerror}. Make the file readable.") from None

    def damaged(self, form: str) -> DataError:
        return DataError(
            f"{self.label}: not a readable {form} file. It may be cut short, locked by a password "
            "or wrongly named. Export it again."
        )


def folder_stem(folder: PurePosixPath) -> str:
    """Spark writes a table as a folder with a file's name, such as `visits.parquet`."""
    return re.sub(r"(?i)\.(csv|parquet)$", "", folder.name)


def named_source(path: Path, relative: PurePosixPath) -> Source | None:
    """The file in the form that its suffix names, if it names one."""
    for form, suffix in _FORMS:
        if named := re.fullmatch(f"(.+?)(?:{suffix})", path.name, re.I):
            return Source(path, relative, named[1], form)
    return None


def data_files(folder: Path) -> list[Source]:
    """Every file under the folder that could hold a table, in a fixed order."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Give the folder that holds your tables.")
    found = []
    for path in _walk(folder):
        relative = PurePosixPath(path.relative_to(folder).as_posix())
        if not _NOT_A_TABLE.search(path.name):
            unnamed = Source(path, relative, path.name, "unsupported")
            found.append(named_source(path, relative) or unnamed)
    # By stem, so that `charges (copy)` is the repeat of `charges` and not the reverse.
    return sorted(found, key=lambda source: (source.relative.parent, source.stem, source.relative))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise DataError(f"{error.filename}: {error.strerror}. Make the folder readable.")

    visited = set()
    for parent, subfolders, names in os.walk(folder, onerror=refuse, followlinks=True):
        here = Path(parent)
        if here.resolve() in visited or (here != folder and _PUBLISHED_FILE in names):
            subfolders.clear()
            continue
        visited.add(here.resolve())
        subfolders[:] = sorted(name for name in subfolders if not _NOT_DATA.search(name))
        yield from (here / name for name in names if not _NOT_DATA.search(name))
