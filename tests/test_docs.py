"""The manual's examples run, its links lead somewhere, and it names everything that is public."""

import importlib
import pkgutil
import re
import sys
import types
from pathlib import Path

import pytest

import stats_core
from dashboard.shell.catalog import PAGES

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [page for page in DOCS if "```python" in read(page) and page.name != "hosting.md"],
    ids=lambda page: page.name,
)
def test_the_examples_run_in_order(page, tmp_path, monkeypatch, capsys):
    """The cluster's example is run by the cluster's own tests."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "example", module := types.ModuleType("example"))
    for block in re.findall(r"```python\n(.*?)```", read(page), re.DOTALL):
        exec(compile(block, page.name, "exec"), vars(module))
    assert not re.search(r"\bnan\b", capsys.readouterr().out, re.IGNORECASE)


@every_page
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", read(page))
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_every_public_name_is_in_the_manual():
    manual = set(re.findall(r"\w+", " ".join(read(page) for page in (ROOT / "docs/library").glob("*.md"))))
    packages = [m.name for m in pkgutil.walk_packages(stats_core.__path__, "stats_core.") if m.ispkg]
    for package in map(importlib.import_module, ["stats_core", *packages]):
        assert set(getattr(package, "__all__", ())) <= manual, package.__name__


def test_every_tab_is_in_the_list_of_labs():
    listed = read(ROOT / "docs/labs.md")
    assert [lab.title for page in PAGES for lab in page.labs if lab.title not in listed] == []
