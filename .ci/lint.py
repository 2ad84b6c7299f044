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


@dataclass(frozen=True)
class Unit:
    """One run of clang-tidy."""

    file: Path
    flags: tuple[str, ...]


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


def compiled_units() -> list[Unit]:
    """What the build compiles, without the flags that name outputs or warnings."""
    units = [Unit(PLUGIN_SOURCE, plugin_flags())]
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = tuple(word for word in words[1:words.index("-o")] if not word.startswith("-W"))
        file = Path(entry["file"])
        if file.suffix == ".cpp" and not file.is_relative_to(BUILD):
            units.append(Unit(file, flags))
        elif file.parent.name == "Unity":  # A unity build's file only includes the real ones.
            names = map(os.fsdecode, INCLUDE.findall(contents(file)))
            units += [Unit(Path(name), flags) for name in names]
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


def choose_units(files: list[Path], compiled: list[Unit]) -> list[Unit]:
    """Units that between them cover all of `files`. A header is checked where it is included."""
    if not any(unit.file.is_relative_to(BENCHMARKS) for unit in compiled):  # They lack a baseline.
        files = [file for file in files if not file.is_relative_to(BENCHMARKS)]
    units = list({unit.file: unit for unit in compiled if unit.file in files}.values())
    covered = set().union(*map(inputs, units))
    for file in files:
        if file not in covered:
            # The build does not compile it by itself, so it borrows its closest relative's flags.
            relative = max(compiled, key=lambda unit: (
                file in inputs(unit), len(os.path.commonpath([unit.file, file]))))
            units.append(Unit(file, relative.flags))
            covered |= inputs(units[-1])
    return units


def mark_of(unit: Unit, tool_version: bytes) -> Path:
    configs = [folder / ".clang-tidy" for folder in unit.file.parents if folder.is_relative_to(ROOT)]
    files = [unit.file, *sorted(inputs(unit)), *filter(Path.exists, configs), PLUGIN_SOURCE,
             Path(__file__).resolve()]
    parts = [*map(os.fsencode, unit.flags), *map(bytes, files), *map(contents, files), tool_version]
    return CACHE / digest(part.replace(bytes(ROOT), b"<root>") for part in parts)


def tidy(unit: Unit, plugin: Path) -> subprocess.CompletedProcess[str]:
    return run("clang-tidy-19", "--quiet", f"--load={plugin}", "--checks=zui-project-scope",
               unit.file, "--", "-w", *unit.flags)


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
    formatted = check_format(files)
    tidied = check_tidy(choose_units(files, compiled_units()), options.jobs)
    drop_unused_marks()
    print(f"lint: {len(files)} files {'passed' if formatted and tidied else 'checked, with faults'}")
    return 0 if formatted and tidied else 1


if __name__ == "__main__":
    sys.exit(main())
