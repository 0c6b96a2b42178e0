"""python -m wardhouse.code_tables.derive FOLDER [TOPIC ...] [--out FOLDER]"""

import argparse
from importlib import import_module
from pathlib import Path

from wardhouse.code_tables.shipped import DATA

# Modules of this package, each with `tables(folder)`.
TOPICS = [
    "icd",
    "ndc",
    "hcc",
    "ccw",
    "measures",
]


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive code tables from publishers' files.")
    parser.add_argument("folder", type=Path, help="where the publishers' files are")
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)}; all by default")
    parser.add_argument("--out", type=Path, default=DATA, help="by default, the shipped tables")
    given = parser.parse_args()
    if unknown := set(given.topics) - set(TOPICS):
        parser.error(f"no topic {min(unknown)}. Choose from {', '.join(TOPICS)}")
    given.out.mkdir(parents=True, exist_ok=True)
    for topic in given.topics or TOPICS:
        for table in import_module(f"{__package__}.{topic}").tables(given.folder):
            path = table.write(given.out)
            print(f"{path}: {table.rows.height:,} rows, {path.stat().st_size // 1000:,} kB")


if __name__ == "__main__":
    main()
