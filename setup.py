"""Compiles the kernels: every module that imports ``cython``.

WORDCLASS_CHECKED=1 builds them with AddressSanitizer, which checks every index.
"""

import copy
import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCE = Path("src")
CHECKED = os.environ.get("WORDCLASS_CHECKED") == "1"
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

# These are compiled a second time for AVX2. wordclass.perceptron picks a set when it is imported.
WIDE = {f"wordclass.perceptron.{name}" for name in ("cache", "decoder", "training_weights")}
BUILDS_WIDE = sysconfig.get_platform() == "linux-x86_64" and not CHECKED
MACROS.append(("WORDCLASS_AVX2", '__builtin_cpu_supports("avx2")' if BUILDS_WIDE else "0"))


def widened(extension):
    package, _, name = extension.name.rpartition(".")
    source = Path(extension.sources[0])
    wide = copy.copy(extension)
    wide.name = f"{package}.avx2.{name}"
    # A source of its own gives it an object file of its own.
    wide.sources = [str(shutil.copy2(source, source.with_stem(f"{name}_avx2")))]
    wide.extra_compile_args = [*FLAGS, "-mavx2"]
    SOURCE.joinpath(*package.split("."), "avx2").mkdir(exist_ok=True)
    return wide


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
        )
        for extension, made in zip(self.extensions, translated, strict=True):
            extension.sources, extension.depends = made.sources, made.depends
        if BUILDS_WIDE:
            self.extensions += [widened(each) for each in self.extensions if each.name in WIDE]
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            raise SystemExit(
                f"wordclass could not compile its kernels ({error}). It cannot run without "
                "them: install a C compiler and Python's headers, or install a wheel."
            ) from error


def kernels():
    for path in sorted(SOURCE.rglob("*.py")):
        if re.search(r"^(import|from) cython\b", path.read_text(encoding="utf-8"), re.MULTILINE):
            yield Extension(
                ".".join(path.relative_to(SOURCE).with_suffix("").parts),
                [path.as_posix()],
                define_macros=MACROS,
                extra_compile_args=FLAGS,
                extra_link_args=["-fsanitize=address"] if CHECKED else [],
            )


setup(cmdclass={"build_ext": BuildKernels}, ext_modules=list(kernels()))
