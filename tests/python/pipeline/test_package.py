"""wardhouse as a package of somebody else's dbt project."""

from wardhouse.project import project_dir


def test_every_model_of_a_connector_is_enabled_by_its_layout_alone():
    models = list(project_dir().glob("models/connectors/*/**/*.sql"))
    layouts = {path: path.relative_to(project_dir()).parts[2] for path in models}
    unmarked = [p for p in models if f"connector('{layouts[p]}')" not in p.read_text("utf-8")]
    assert models and not unmarked
