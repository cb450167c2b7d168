"""The manual's examples, the example programs and the stubs."""

import doctest
import inspect
import json
import os
import subprocess
import sys

import pytest
from common import EXAMPLES, ROOT

import gridlock


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/learning.md"])
def test_every_example_works_as_shown(run, folder, monkeypatch, page):
    """The blocks of a page are followed in order. One that starts with a file's name is that file."""
    monkeypatch.syspath_prepend(folder)
    scope, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for block in (ROOT / page).read_text().split("```")[1::2]:
        language, code = block.split("\n", 1)
        if language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, scope, page, page, 0)
            assert runner.run(session, clear_globs=False).failed == 0
            scope = session.globs
        elif language == "python" and code.startswith("# "):
            (folder / code.split()[1]).write_text(code)
        elif language == "python":
            exec(code, scope)  # noqa: S102
    assert "gridlock" in scope
    for record in folder.glob("*.jsonl"):
        assert json.loads(run("replay", record, "--json").splitlines()[-1])["outcome"]


def test_the_study_on_ray_gets_the_counts_of_simulate(run):
    study = [
        "moonwell",
        "--games=120",
        "--seed=7",
        *(f"--seat={it}=greedy" for it in ("Blue", "Red", "Green", "Yellow")),
    ]
    env = os.environ | {"RAY_ADDRESS": "local", "RAY_USAGE_STATS_ENABLED": "0"}
    printed = subprocess.check_output([sys.executable, EXAMPLES / "ray_study.py", *study], env=env, timeout=300)
    counts, expected = json.loads(printed.splitlines()[-1]), json.loads(run("simulate", *study, "--json"))
    assert counts == {key: expected[key] for key in ("games", "wins", "draws")}


def test_the_training_example_runs(run, folder):
    pytest.importorskip("sb3_contrib", reason="PyTorch is a download of some gigabytes")
    subprocess.check_call([sys.executable, EXAMPLES / "train.py", "--updates=1", "--curve=a.svg", "--record=a.jsonl"])
    assert "The Yard" in run("replay", "a.jsonl") and (folder / "a.svg").exists()


def test_the_stubs_are_true_to_the_native_module():
    subprocess.check_call([sys.executable, "-m", "mypy.stubtest", "gridlock._native", "--concise"])


def test_all_that_is_public_has_a_docstring():
    named = [getattr(gridlock, name) for name in gridlock.__all__]
    owned = [it for it in named if getattr(it, "__module__", "").startswith("gridlock")]
    members = [
        getattr(owner, name)
        for owner in owned
        if inspect.isclass(owner)
        for name, member in vars(owner).items()
        if not name.startswith("_") and (inspect.isroutine(member) or inspect.isgetsetdescriptor(member))
    ]
    assert len(members) > 40
    assert [it for it in owned + members if not inspect.getdoc(it)] == []
