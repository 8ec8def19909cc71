"""The build that `scripts/run` uses is the same program as the source, only faster."""

import importlib
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from inspect import isclass
from pathlib import Path

import pytest
from msgspec import Struct

ROOT = Path(__file__).parents[2]
GROUPS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["fullsteam"]["compile"]
HOT = [
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
    for patterns in GROUPS.values()
    for pattern in patterns
    for path in sorted((ROOT / "src" / "fullsteam").glob(f"{pattern}.py"))
    if path.stem != "__init__"
]

pytestmark = pytest.mark.skipif(
    Path(sys.prefix).resolve() != (ROOT / ".venv").resolve(), reason="run it with scripts/test"
)
needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")


@pytest.fixture
def builder(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    monkeypatch.delenv("FULLSTEAM_COMPILE", raising=False)
    # Optimising would take a third of the whole suite's time. Set it to 2 to test that build.
    monkeypatch.setenv("FULLSTEAM_OPTIMISE", os.environ.get("FULLSTEAM_OPTIMISE", "0"))
    return importlib.import_module("compiled")


def python(environment, *words) -> list[str]:
    command = [sys.executable, "-X", "utf8", "-P", *words]
    return subprocess.check_output(command, env=environment, encoding="utf-8").splitlines()


@needs_compiler
def test_compiled_and_interpreted_games_are_identical(builder):
    compiled, games = builder.compiled_environment(), Path(__file__).with_name("games.py")
    where = f"for name in {HOT}: print(__import__('importlib').import_module(name).__file__)"
    assert not [path for path in python(compiled, "-c", where) if path.endswith(".py")]
    assert all(path.endswith(".py") for path in python(os.environ, "-c", where))

    journals = python(compiled, games, "journals")
    assert len(journals) > 1000
    assert journals == python(os.environ, games, "journals")
    assert python(compiled, games, "subclasses") == [
        "({True: 6, False: 30}, True)",
        "3",
        "Red fired: True",
        "Red fired: False",
        "(1.0, 2.0, 0.0) (1.0, 2.0, 0.0) (7.0, 2.0, 0.0) no heading",
    ]


@needs_compiler
def test_the_compiled_build_plays_the_golden_transcripts(builder):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/transcripts"]
    environment = builder.compiled_environment()
    where = "import fullsteam.engine.playouts as played; print(played.__file__)"
    assert not python(environment, "-c", where)[0].endswith(".py")
    run = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("base", [Struct, BaseException])
def test_no_struct_or_exception_is_compiled(base):
    """A Struct would lose its validation, and an exception can crash the garbage collector."""
    assert len(HOT) > 100
    for name in HOT:
        kinds = [each for each in vars(importlib.import_module(name)).values() if isclass(each)]
        assert not [kind for kind in kinds if kind.__module__ == name and issubclass(kind, base)]


@pytest.fixture
def project(builder, tmp_path, monkeypatch):
    """A copy of the project to edit, with a lock and builds of its own."""
    for name in builder.RECIPE:
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "src" / "fullsteam", tmp_path / "src" / "fullsteam")
    monkeypatch.setattr("environment.ROOT", tmp_path)
    monkeypatch.setattr(builder, "ROOT", tmp_path)
    monkeypatch.setattr(builder, "BUILDS", tmp_path / "builds")
    monkeypatch.setattr(builder, "LOG", tmp_path / "compiling.log")
    return tmp_path / "src" / "fullsteam"


def test_without_a_compiler_the_source_runs_and_nothing_is_tried_twice(
    builder, project, monkeypatch, capsys
):
    monkeypatch.setenv("CC", str(project / "no-compiler"))
    where = "import fullsteam.engine.chance as dice; print(dice.__file__)"
    assert python(builder.compiled_environment(), "-c", where)[0].endswith("chance.py")
    assert "There is no C compiler" in capsys.readouterr().err
    builder.compiled_environment()
    assert capsys.readouterr().err == ""


@needs_compiler
def test_a_build_that_fails_is_tried_again(builder, project, monkeypatch, capsys):
    monkeypatch.setattr(builder, "PIP_INSTALL", [sys.executable, "-c", "exit('Killed')"])
    for _ in range(2):
        assert builder.compiled_environment() == dict(os.environ)
        assert "Killed\nCompiling failed" in capsys.readouterr().err


def test_a_build_is_made_once_and_is_never_stale(builder, project, monkeypatch):
    compilations = []

    def compile_(files, folder):
        compilations.append(folder)
        (folder / "fullsteam__mypyc").write_text(str(len(compilations)))

    def built(name):
        source = Path(builder.compiled_environment()["PYTHONPATH"].split(os.pathsep)[0])
        return (source / "fullsteam" / name).read_text(), (source / "fullsteam__mypyc").read_text()

    monkeypatch.setattr(builder, "_compile", compile_)
    with ThreadPoolExecutor(4) as at_once:
        assert set(at_once.map(built, ["py.typed"] * 4)) == {("", "1")}
    (project / "py.typed").write_text("data")
    assert built("py.typed") == ("data", "1")
    (project / "api.py").write_text("code")
    assert built("api.py") == ("code", "2")


@needs_compiler
def test_playing_never_waits_and_a_cut_off_build_is_made_again(
    builder, project, monkeypatch, capsys
):
    started = []
    monkeypatch.setattr(builder.subprocess, "Popen", lambda command, **_: started.append(command))
    monkeypatch.setattr(builder, "_assemble", lambda files, _, folder: (folder / "src").mkdir())

    def found():
        return Path(builder.compiled_environment(wait=False)["PYTHONPATH"].split(os.pathsep)[0])

    def cut_off(files, folder):
        assert not found().exists()  # Another run meanwhile neither waits nor compiles.
        raise KeyboardInterrupt

    later = found()
    assert (later.exists(), len(started)) == (False, 1)
    assert "in the background" in capsys.readouterr().err
    monkeypatch.setattr(builder, "_compile", cut_off)
    with pytest.raises(KeyboardInterrupt):
        builder.compiled_environment()
    assert len(started) == 1
    assert (found().exists(), len(started)) == (False, 2)
    monkeypatch.setattr(builder, "_compile", lambda files, folder: None)
    builder.compiled_environment()
    assert (found(), later.exists(), len(started)) == (later, True, 2)
    assert len(list(builder.BUILDS.iterdir())) == 2
