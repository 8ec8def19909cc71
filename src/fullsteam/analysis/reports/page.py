"""A report as one HTML file that needs nothing else: no script, font or network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from fullsteam.analysis.reports.charts import picture
from fullsteam.analysis.reports.layout import Report


def html(report: Report) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("page.html.jinja").render(report=report, picture=picture)
