"""The pages, and the labs found in each page's package."""

import importlib
import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from dashboard.shell.lab import Lab


@dataclass(frozen=True)
class Page:
    package: str
    title: str

    @property
    def url_path(self) -> str:
        return self.package.replace("_", "-")

    @property
    def script(self) -> str:
        return f"app_pages/{self.package}.py"

    @cached_property
    def labs(self) -> tuple[Lab, ...]:
        """In teaching order."""
        return tuple(sorted((find_lab(name)[1] for name in lab_names([self])), key=lambda lab: lab.position))


PAGES = (
    Page("generators", "Generators & Benford"),
    Page("sampling", "Sampling Methods"),
    Page("monte_carlo", "Monte Carlo"),
    Page("games", "Games"),
    Page("likelihood", "Likelihood Explorer"),
    Page("asymptotics", "Asymptotics"),
)


def lab_names(pages: Iterable[Page] = PAGES) -> list[str]:
    """Such as 'asymptotics.coverage'. A module that starts with an underscore holds what labs share."""
    return [
        f"{page.package}.{module.name}"
        for page in pages
        for module in pkgutil.iter_modules(importlib.import_module(f"dashboard.labs.{page.package}").__path__)
        if not module.name.startswith("_")
    ]


def find_page(package: str) -> Page:
    return next(page for page in PAGES if page.package == package)


def find_lab(name: str) -> tuple[Page, Lab]:
    """The lab whose module is `name`, such as 'asymptotics.coverage', and its page."""
    return find_page(name.partition(".")[0]), importlib.import_module(f"dashboard.labs.{name}").LAB


def following(page: Page, lab: Lab) -> tuple[Page, Lab] | None:
    """The next lab in teaching order."""
    if (place := page.labs.index(lab) + 1) < len(page.labs):
        return page, page.labs[place]
    return next(((later, later.labs[0]) for later in PAGES[PAGES.index(page) + 1 :] if later.labs), None)
