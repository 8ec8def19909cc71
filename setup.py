"""Compiles the hot modules with mypyc, in wheels only, and only where there is a C compiler.

An editable install is never compiled, since a stale extension would hide edits to its source.
FULLSTEAM_COMPILE=0 builds a pure wheel, and FULLSTEAM_COMPILE=1 fails rather than do so.
"""

import os
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src/fullsteam")
WANTED = os.environ.get("FULLSTEAM_COMPILE", "")
OPTIMISE = os.environ.get("FULLSTEAM_OPTIMISE", "2")  # The tests ask for 0, which is soon built.
# Third-party types make nothing faster, and reading them would double the time of a build.
MYPY_FLAGS = [
    "--config-file=",
    "--follow-imports=silent",
    "--no-site-packages",
    "--ignore-missing-imports",
]


def can_compile() -> bool:
    """Whether a trivial extension builds, which takes Python's headers as well as a compiler."""
    from distutils import ccompiler, sysconfig  # The copy that setuptools brings.

    with TemporaryDirectory() as folder:
        (source := Path(folder, "probe.c")).write_text("#include <Python.h>\n")
        try:
            compiler = ccompiler.new_compiler()
            sysconfig.customize_compiler(compiler)
            compiler.compile([str(source)], folder, include_dirs=[sysconfig.get_python_inc()])
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def sources(patterns: list[str]) -> list[str]:
    found = {path for pattern in patterns for path in SOURCE.glob(f"{pattern}.py")}
    return sorted(path.as_posix() for path in found if path.stem != "__init__")


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or WANTED == "0":
        return []
    if WANTED != "1" and not can_compile():
        print("No C compiler: Full Steam will run interpreted.", file=sys.stderr)
        return []
    from mypyc.build import mypycify

    hot = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["fullsteam"]["compile"]
    # A library for each group, so that they can be built side by side.
    groups = [(sources(modules), f"fullsteam_{name}") for name, modules in hot.items()]
    paths = [path for members, _ in groups for path in members]
    built = mypycify([*MYPY_FLAGS, *paths], opt_level=OPTIMISE, debug_level="0", separate=groups)
    for extension in built:
        if "-Werror" in (flags := extension.extra_compile_args):
            extension.extra_compile_args = [
                *flags,
                "-Wno-error",
                "-Wno-all",  # Looking for misleading indentation alone takes minutes.
                "-ffp-contract=off",  # A fused multiply-add rounds otherwise than Python does.
                "-fno-plt",
                "-fno-math-errno",
                "-fno-semantic-interposition",
                f"-include{SOURCE / 'engine/fields.h'}",
            ]
    return built


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
