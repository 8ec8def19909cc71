"""A compiled copy of the source, kept under a hash of that source so that it is never stale.

Compiling is slow, so the extensions have a hash of their own, which changes only with the code.
"""

import compileall
import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from environment import PIP_INSTALL, PYTHON, ROOT, VENV, is_taken, taking_turns

BUILDS = VENV / "builds"
LOG = VENV / "compiling.log"
COMPILING, COPYING = "compiling", "copying"
RECIPE = ("pyproject.toml", "setup.py", "constraints.txt", "README.md", "LICENSE")
KEPT_SECONDS = 7 * 24 * 3600  # A server started before an edit may still be using an old build.

Files = dict[str, bytes]


def compiled_environment(*, wait: bool = True) -> dict[str, str]:
    """The environment in which Python finds the copy first, compiled if that can be done.

    Unless told to `wait`, the copy may be made later: a lab's workers then find it once it is there.
    """
    if os.environ.get("FULLSTEAM_COMPILE") == "0" or not _compiler():
        return dict(os.environ)
    # Read once, so that what is built is what was hashed, whatever is edited meanwhile.
    files = _read()
    code = {name: data for name, data in files.items() if name.endswith((".py", ".h", *RECIPE[:3]))}
    extensions, build = _folder_for(code), _folder_for(files)
    if wait or extensions.exists():
        try:
            _keep(extensions, COMPILING, lambda folder: _compile(files, folder))
        except subprocess.CalledProcessError as error:  # It may have run out of memory.
            print(
                f"{error.output}Compiling failed, and will be tried again next time.",
                file=sys.stderr,
            )
            return dict(os.environ)
        _keep(build, COPYING, lambda folder: _assemble(files, extensions, folder))
    elif not is_taken(COMPILING):
        _compile_in_the_background()
    path = [str(build / "src"), *filter(None, [os.environ.get("PYTHONPATH")])]
    return os.environ | {"PYTHONPATH": os.pathsep.join(path)}


def _compiler() -> str | None:
    """On Windows, only setuptools can tell whether there is one."""
    return os.environ.get("CC") or shutil.which("cc") or ("cl" if os.name == "nt" else None)


def _compile_in_the_background() -> None:
    print(
        "Compiling Full Steam in the background, for a few minutes. Until that is done, "
        "simulations are slower; all else is the same.",
        file=sys.stderr,
    )
    with LOG.open("w") as log:
        subprocess.Popen(
            [PYTHON, __file__],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,  # So that Ctrl-C in a game does not cut it off.
        )


def _read() -> Files:
    paths = [str(ROOT / name) for name in RECIPE]
    for folder, inner, names in os.walk(ROOT / "src" / "fullsteam"):
        inner[:] = [name for name in inner if name != "__pycache__"]
        paths += [f"{folder}{os.sep}{name}" for name in names if not name.startswith(".")]
    return {path[len(str(ROOT)) + 1 :]: Path(path).read_bytes() for path in sorted(paths)}


def _folder_for(files: Files) -> Path:
    # The compiler is in the key, so that changing it is noticed.
    compiler = f"{_compiler()} {os.environ.get('FULLSTEAM_OPTIMISE', '')}"
    digest = hashlib.sha256(os.fsencode(compiler) + (VENV / "pyvenv.cfg").read_bytes())
    for name, data in files.items():
        digest.update(f"{name} {len(data)} ".encode(errors="replace") + data)
    return BUILDS / digest.hexdigest()[:16]


def _keep(folder: Path, job: str, make: Callable[[Path], None]) -> None:
    """Have `make` fill a folder, unless that is done. It appears whole, or not at all."""
    if not folder.exists():
        with taking_turns(job):
            if not folder.exists():
                _sweep(job)
                # The compiler of a build that was cut off may still be writing in its own draft.
                (draft := BUILDS / f"{job}-{os.getpid()}").mkdir(parents=True)
                make(draft)
                draft.rename(folder)
    folder.touch()


def _compile(files: Files, folder: Path) -> None:
    """Leave the extensions in `folder`, or nothing if there is no compiler."""
    print("Compiling Full Steam for speed. This takes a few minutes.", file=sys.stderr)
    work, installed = folder / "work", folder / "work" / "installed"
    _write(files, work)
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--target"]
    command = [*PIP_INSTALL, *flags, str(installed), str(work)]
    subprocess.check_output(command, stderr=subprocess.STDOUT, text=True, errors="replace")
    built = [path for path in installed.rglob("*") if path.name.endswith(tuple(EXTENSION_SUFFIXES))]
    _write({str(path.relative_to(installed)): path.read_bytes() for path in built}, folder)
    shutil.rmtree(work)
    if not built:
        print("There is no C compiler, so simulations will be slower.", file=sys.stderr)


def _assemble(files: Files, extensions: Path, folder: Path) -> None:
    _write(files, folder)
    shutil.copytree(extensions, folder / "src", dirs_exist_ok=True)
    # As an installer would: where Python may not cache bytecode, every start would make it again.
    subprocess.run([PYTHON, "-m", "compileall", "-qq", folder / "src"], check=False)


def _write(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _sweep(job: str) -> None:
    for old in BUILDS.glob("*"):
        if old.name.startswith(job) or time.time() - old.stat().st_mtime > KEPT_SECONDS:
            shutil.rmtree(old, ignore_errors=True)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # A game in progress comes first.
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)  # As in `_assemble`.
    compiled_environment()
