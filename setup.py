"""Compiles the kernels: every module that imports ``cython``.

WORDCLASS_CHECKED=1 builds them with AddressSanitizer, which checks every index.
WORDCLASS_SYMBOLS=1 keeps the names of their functions, for a profiler.
"""

import os
import re
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCE = Path("src")
CHECKED = os.environ.get("WORDCLASS_CHECKED") == "1"
# Cython's own support code, which would otherwise be a quarter of every kernel.
SHARED = "wordclass._native.cython_runtime"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "wraparound": True,
    "cdivision": True,
    "auto_pickle": False,
}

if sys.platform == "win32":
    # A macro on MSVC's command line cannot take arguments.
    FLAGS, MACROS = ["/O2"], [("__builtin_prefetch", "__noop")]
elif CHECKED:
    FLAGS, MACROS = ["-O1", "-g", "-fsanitize=address"], []
else:
    # Without fused multiply-adds, floating-point results are the same on every processor.
    FLAGS, MACROS = ["-O3", "-g0", "-ffp-contract=off"], []
STRIP = ["-s"] if sys.platform == "linux" and not os.environ.get("WORDCLASS_SYMBOLS") else []


class BuildKernels(build_ext):
    def finalize_options(self):
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self):
        # Translating here, and not on import, keeps it out of the making of an sdist.
        translated = cythonize(
            self.extensions,
            build_dir="build/checked" if CHECKED else "build/c",
            include_path=[str(SOURCE)],
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED,
        )
        for kernel, made in zip(self.extensions, translated, strict=True):
            kernel.sources, kernel.depends = made.sources, made.depends
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            raise SystemExit(
                f"wordclass could not compile its kernels ({error}). It cannot run without "
                "them: install a C compiler and Python's headers, or install a wheel."
            ) from error


def extension(name, sources):
    return Extension(
        name,
        sources,
        define_macros=MACROS,
        extra_compile_args=FLAGS,
        extra_link_args=["-fsanitize=address"] if CHECKED else STRIP,
    )


def kernels():
    yield extension(SHARED, [])
    for path in sorted(SOURCE.rglob("*.py")):
        if re.search(r"^(import|from) cython\b", path.read_text(encoding="utf-8"), re.MULTILINE):
            name = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
            yield extension(name, [path.as_posix()])


setup(cmdclass={"build_ext": BuildKernels}, ext_modules=list(kernels()))
