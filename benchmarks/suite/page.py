"""Markdown, printed a row at a time so that a run cut short keeps what it measured."""


class Page:
    def __init__(self) -> None:
        self.columns: list[str] = []

    def write(self, text: str) -> None:
        self.columns = []
        print(f"\n{text}", flush=True)

    def row(self, cells: dict[str, str]) -> None:
        """A row with other columns than the last starts a new table."""
        if list(cells) != self.columns:
            self.write(f"| {' | '.join(cells)} |\n{'|---' * len(cells)}|")
            self.columns = list(cells)
        print(f"| {' | '.join(cell.replace('|', '/') for cell in cells.values())} |", flush=True)
