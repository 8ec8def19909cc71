"""A browser for the benchmarks that need one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from tests.web.conftest import NO_TIPS, QUIET


@contextmanager
def screen(url: str, width: int, height: int, *, animated: bool) -> Iterator[Page]:
    with sync_playwright() as playwright:
        path = os.environ.get("FULLSTEAM_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path, args=QUIET).new_page(
            viewport={"width": width, "height": height},
            reduced_motion="no-preference" if animated else "reduce",
        )
        page.add_init_script(NO_TIPS)
        page.goto(url)
        yield page
