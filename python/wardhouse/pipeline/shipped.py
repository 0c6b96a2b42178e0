"""Tell the dbt project as it ships from one that has been added to or edited.

After a change to the project, record it: python -m wardhouse.pipeline.shipped
"""

from pathlib import Path

from wardhouse.project import project_dir
from wardhouse.storage.digests import files_under, signature

RECORD = Path(__file__).with_name("shipped.sha256")

# All that dbt reads, as long as dbt_project.yml names no other path.
FILES = (
    *(".dbtignore", "dbt_project.yml", "profiles.yml"),
    *("dependencies.yml", "packages.yml", "selectors.yml"),
)
FOLDERS = (
    *("analyses", "dbt_packages", "expectations", "functions"),
    *("macros", "models", "seeds", "snapshots", "tests/dbt"),
)


def project_signature(project: Path) -> str:
    """The same wherever the project lies, and whichever line ends git gave it."""
    # Like dbt, it passes over the hidden files of editors and file managers.
    found = [p for name in FOLDERS for p in files_under(project / name) if p.name[0] not in ".#~"]
    found += [project / name for name in FILES if (project / name).is_file()]
    contents = {p.relative_to(project).as_posix(): p.read_bytes().splitlines() for p in found}
    # A local package is a link, which `files_under` does not follow.
    packages = sorted(path.name for path in project.glob("dbt_packages/*"))
    return signature(sorted(contents.items()), packages)


def shipped_signature() -> str:
    return RECORD.read_text(encoding="ascii").strip()


if __name__ == "__main__":
    RECORD.write_text(project_signature(project_dir()) + "\n", encoding="ascii")
