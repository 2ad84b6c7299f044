"""Runs clang-format and clang-tidy on the project's C++. Start it with ./dev lint.

A file that passes clang-tidy leaves a mark in the user's cache folder, named by a hash of all that
the verdict depends on and nothing else, so another checkout of the same code need not repeat it.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
BENCHMARKS = ROOT / "tests" / "bench"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "zui-lint"
PLUGIN_SOURCE = ROOT / ".ci" / "project_scope.cpp"
INCLUDE = re.compile(rb'^\s*#\s*include\s*["<]([^">\n]+)[">]', re.MULTILINE)
UNUSED_DAYS = 30
TIDY_OPTIONS = ("--quiet", "--checks=zui-project-scope")


@dataclass(frozen=True)
class System:
    """How to tell what is particular to a system other than Linux."""

    names: str  # One of them is a word in the path of each file that Linux does not build.
    macro: bytes  # A file that is shared with Linux tests this.

    def is_named_by(self, file: Path) -> bool:
        return re.search(rf"[/_]({self.names})[/_.]", f"/{os.path.relpath(file, ROOT)}") is not None


SYSTEMS = {"windows": System("windows|win32", b"_WIN32"),
           "web": System("web|browser", b"__EMSCRIPTEN__")}


@dataclass(frozen=True)
class Unit:
    """One run of clang-tidy."""

    file: Path
    flags: tuple[str, ...]
    # For another system, its compiler and flags. No build has compiled the file, so lint does.
    compiler: tuple[str, ...] = ()


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=BUILD, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, errors="replace", check=False)


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


@functools.cache
def contents(file: Path) -> bytes:
    return file.read_bytes()


def sources_below(folder: Path) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        if Path(parent) == ROOT:
            folders[:] = [name for name in folders if not name.startswith(("build", ".git"))]
        found += [Path(parent, name) for name in names if name.endswith((".cpp", ".hpp"))]
    return sorted(found)


@functools.cache
def plugin_flags() -> tuple[str, ...]:
    return ("-std=c++20", "-isystem", run("llvm-config-19", "--includedir").stdout.strip())


@functools.cache
def cross_flags(compiler: str) -> tuple[str, ...]:
    """What gives clang-tidy a cross compiler's target and headers."""
    output = run(compiler, "-E", "-v", "-x", "c++", os.devnull).stdout
    target = re.search(r"^Target: (\S+)", output, re.MULTILINE)
    folders = re.search(r"<\.\.\.> search starts here:\n(.*)End of search list", output, re.DOTALL)
    if not target or not folders:
        sys.exit(f"{output}lint: {compiler} does not name its target and its headers")
    flags = [f"--target={target[1]}", "-nostdlibinc"]
    if target[1].startswith("wasm"):
        # Without these, statics are not thread-safe, and a check then reports even constexpr ones.
        flags += ["-matomics", "-mbulk-memory"]
    option = "-isystem"
    for folder in map(str.strip, folders[1].splitlines()):
        if re.search(r"/lib/(gcc/[^/]+|clang)/[^/]+/include(-fixed)?$", folder):
            option = "-idirafter"  # clang-tidy's own built-in headers take this one's place.
        else:
            flags += [option, folder]
    return tuple(flags)


def compiled_units(build: Path = BUILD) -> list[Unit]:
    """What a build compiles, without the flags that name outputs or warnings."""
    units = [Unit(PLUGIN_SOURCE, plugin_flags())] if build == BUILD else []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if file.suffix == ".cpp" and not file.is_relative_to(build):
            files = [file]
        elif file.parent.name == "Unity":  # A unity build's file only includes the real ones.
            files = [Path(os.fsdecode(name)) for name in INCLUDE.findall(contents(file))]
        else:
            continue
        words = shlex.split(entry["command"])
        compiler = tuple(words[:words.index("-o")])
        flags = tuple(word for word in compiler[1:] if not word.startswith("-W"))
        units += [Unit(file, flags) if build == BUILD else
                  Unit(file, flags + cross_flags(compiler[0]), compiler) for file in files]
    return units


@functools.cache
def direct_includes(file: Path, folders: tuple[Path, ...]) -> list[Path]:
    names = map(os.fsdecode, INCLUDE.findall(contents(file)))
    paths = (folder / name for name in names for folder in (file.parent, *folders))
    return [path.resolve() for path in paths if path.is_file()]


@functools.cache
def inputs(unit: Unit) -> frozenset[Path]:
    """The unit's file and every header of the project that it might include."""
    folders = tuple(BUILD / flag[2:] for flag in unit.flags if flag.startswith("-I"))
    folders = tuple(folder for folder in folders if folder.is_relative_to(ROOT))
    seen: set[Path] = set()
    waiting = [unit.file]
    while waiting:
        if (file := waiting.pop()) not in seen:
            seen.add(file)
            waiting += direct_includes(file, folders)
    return frozenset(seen)


def reached_by(units: Iterable[Unit]) -> set[Path]:
    return set().union(*map(inputs, units))


def choose_units(files: list[Path], compiled: list[Unit]) -> list[Unit]:
    """Units that between them cover all of `files`. A header is checked where it is included."""
    if not any(unit.file.is_relative_to(BENCHMARKS) for unit in compiled):  # They lack a baseline.
        files = [file for file in files if not file.is_relative_to(BENCHMARKS)]
    units = list({unit.file: unit for unit in compiled if unit.file in files}.values())
    covered = reached_by(units)
    for file in files:
        if file not in covered:
            # The build does not compile it by itself, so it borrows its closest relative's flags.
            relative = max(compiled, key=lambda unit: (
                file in inputs(unit), len(os.path.commonpath([unit.file, file]))))
            units.append(Unit(file, relative.flags, relative.compiler))
            covered |= inputs(units[-1])
    return units


def linux_units(files: list[Path]) -> list[Unit]:
    compiled = compiled_units()
    reached = reached_by(compiled)
    for name, system in SYSTEMS.items():
        own = [file for file in files if file in reached or not system.is_named_by(file)]
        if len(own) < len(files):
            print(f"lint: {len(files) - len(own)} files are left to `./dev lint {name}`", flush=True)
        files = own
    return choose_units(files, compiled)


def port_units(files: list[Path], name: str) -> list[Unit]:
    """Covers the files that only this system builds, and the shared ones with a branch for it."""
    system = SYSTEMS[name]
    compiled = compiled_units(ROOT / "build-lint" / name)
    here, on_linux = reached_by(compiled), reached_by(compiled_units())

    def is_particular(file: Path) -> bool:
        if file in on_linux:
            return file in here and system.macro in contents(file)
        return file in here or system.is_named_by(file)

    return choose_units(list(filter(is_particular, files)), compiled)


def mark_of(unit: Unit, tool_version: bytes) -> Path:
    configs = [folder / ".clang-tidy" for folder in unit.file.parents if folder.is_relative_to(ROOT)]
    files = [unit.file, *sorted(inputs(unit)), *filter(Path.exists, configs), PLUGIN_SOURCE]
    words = [*TIDY_OPTIONS, *unit.flags, *unit.compiler]
    parts = [*map(os.fsencode, words), *map(bytes, files), *map(contents, files), tool_version]
    return CACHE / digest(part.replace(bytes(ROOT), b"<root>") for part in parts)


def tidy(unit: Unit, plugin: Path) -> subprocess.CompletedProcess[str]:
    return run("clang-tidy-19", f"--load={plugin}", *TIDY_OPTIONS, unit.file, "--", "-w", *unit.flags)


def build_plugin(tool_version: bytes) -> Path:
    plugin = CACHE / (digest([contents(PLUGIN_SOURCE), tool_version]) + ".so")
    if plugin.exists():
        plugin.touch()
        return plugin
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        built = Path(folder, "plugin.so")
        result = run("c++", *plugin_flags(), "-w", "-shared", "-fPIC", PLUGIN_SOURCE, "-o", built)
        if result.returncode != 0:
            sys.exit(f"{result.stdout}lint: cannot compile {PLUGIN_SOURCE}")
        # A plugin that hid too much would make every file pass.
        canary = Path(folder, "canary.cpp")
        canary.write_text("#include <vector>\nstd::vector<int>* const none = 0;\n")
        Path(folder, ".clang-tidy").write_text("Checks: modernize-use-nullptr\n")
        result = tidy(Unit(canary, ()), built)
        if "modernize-use-nullptr" not in result.stdout:
            sys.exit(f"{result.stdout}lint: with the plugin, clang-tidy misses a known fault")
        built.replace(plugin)
    return plugin


def check_tidy(units: list[Unit], jobs: int) -> bool:
    # The other lines name the processor.
    version = "".join(re.findall(r"version .*", run("clang-tidy-19", "--version").stdout)).encode()
    marks = {unit: mark_of(unit, version) for unit in units}
    pending = [unit for unit in units if not marks[unit].exists()]
    for mark in filter(Path.exists, marks.values()):
        mark.touch()
    print(f"lint: clang-tidy on {len(pending)} files; {len(units) - len(pending)} more have passed "
          "before", flush=True)
    if not pending:
        return True
    plugin = build_plugin(version)

    def check(unit: Unit) -> bool:
        result = tidy(unit, plugin)
        if result.returncode == 0 and unit.compiler and unit.file.suffix == ".cpp":
            result = run(*unit.compiler, "-fsyntax-only", unit.file)
        if result.returncode != 0:
            print(f"{result.stdout}lint: {unit.file} failed", flush=True)
        elif all(file.read_bytes() == contents(file) for file in inputs(unit)):
            marks[unit].touch()
        return result.returncode == 0

    with ThreadPoolExecutor(jobs) as pool:
        return all(list(pool.map(check, pending)))


def check_format(files: list[Path]) -> bool:
    result = run("clang-format-19", "--dry-run", "--Werror", *files)
    if result.returncode != 0:
        print(f"{result.stdout}lint: clang-format-19 -i FILE mends the format", flush=True)
    return result.returncode == 0


def drop_unused_marks() -> None:
    oldest = time.time() - UNUSED_DAYS * 86400
    for mark in CACHE.iterdir():
        if mark.is_file() and mark.stat().st_mtime < oldest:
            mark.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--system", choices=SYSTEMS, help="check what is particular to it")
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], metavar="FILE",
                        help="C++ files, or folders of them")
    options = parser.parse_args()
    files: list[Path] = []
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path}: no such file")
        files += sources_below(path.resolve()) if path.is_dir() else [path.resolve()]
    files = [file for file in files if file.suffix in (".cpp", ".hpp")]
    if not files:
        parser.error("none of these is a C++ file")

    CACHE.mkdir(parents=True, exist_ok=True)
    if options.system:
        units = port_units(files, options.system)
        files = sorted(set(files) & reached_by(units))
        if not files:
            parser.error(f"none of these files is particular to {options.system}")
    else:
        units = linux_units(files)
    formatted = check_format(files)
    tidied = check_tidy(units, options.jobs)
    drop_unused_marks()
    print(f"lint: {len(files)} files {'passed' if formatted and tidied else 'checked, with faults'}")
    return 0 if formatted and tidied else 1


if __name__ == "__main__":
    sys.exit(main())
