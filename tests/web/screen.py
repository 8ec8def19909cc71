"""A browser for the benchmarks that need one."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from tests.web.conftest import CHROMIUM, NO_TIPS, QUIET


@contextmanager
def screen(url: str, width: int, height: int, *, animated: bool) -> Iterator[Page]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page(
            viewport={"width": width, "height": height},
            reduced_motion="no-preference" if animated else "reduce",
        )
        page.add_init_script(NO_TIPS)
        page.goto(url)
        yield page
