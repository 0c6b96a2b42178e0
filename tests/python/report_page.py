"""report.html as its reader sees it: each section's text, tables and charts."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from html import unescape


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def number(cell):
    """The first in a cell, or None if it is hidden."""
    found = re.match(r"[-+]?[\d,]+(\.\d+)?", cell)
    return found and Decimal(found[0].replace(",", ""))


@dataclass
class ShownTable:
    caption: str
    rows: list[dict[str, str]]
    total: dict[str, str] | None

    def row(self, start):
        return next(row for row in self.rows if next(iter(row.values())).startswith(start))


class Report:
    def __init__(self, html):
        self.html = html
        self.sections = dict(re.findall(r'<section id="(.*?)"[^>]*>(.*?)</section>', html, re.S))

    def text(self, section):
        return text_of(self.sections[section])

    def tables(self, section):
        for caption, table in re.findall(
            r'<table aria-label="(.*?)">(.*?)</table>', self.sections[section], re.S
        ):
            headings, *rows = (
                [text_of(cell) for cell in re.findall("<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row, re.S)]
                for row in re.findall("<tr.*?</tr>", table, re.S)
            )
            named = [dict(zip(headings, row, strict=True)) for row in rows]
            total = named.pop() if "<tfoot>" in table else None
            yield ShownTable(unescape(caption), named, total)

    def table(self, section, start):
        return next(table for table in self.tables(section) if table.caption.startswith(start))

    def charts(self, section):
        found = re.findall(
            r'aria-label="([^"]*?)\. The arrow[^>]*data-chart="(.*?)"', self.sections[section]
        )
        return {unescape(title): json.loads(unescape(chart)) for title, chart in found}
