"""The examples in the docstrings and the manual."""

import doctest
import inspect
from pathlib import Path

import life_core
import pytest

ROOT = Path(__file__).resolve().parents[3]
PUBLIC = [getattr(life_core, name) for name in life_core.__all__ if name != "__version__"]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert results.attempted > 0 and results.failed == 0


def test_the_docstrings_examples():
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for documented in [life_core, *PUBLIC]:
        for test in finder.find(documented, module=None if documented is life_core else False, globs=vars(life_core)):
            runner.run(test)
    assert runner.tries > 15 and runner.failures == 0


def test_all_that_is_public_has_a_docstring():
    members = [member for item in PUBLIC for name, member in vars(item).items() if not name.startswith("_")]
    # None is the default of a field, which its class tells of.
    assert [item for item in PUBLIC + members if item is not None and not inspect.getdoc(item)] == []
