"""Turns the C++ samples of one page of the manual into a translation unit.

Directives and definitions that start in the first column go to file scope, where later samples can
use them. The rest of each sample becomes a member function, in which the members of `struct Given`
stand for the reader's own variables. given/PAGE.inc declares that, or else given/default.inc.
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

GIVEN: Path = Path(__file__).resolve().parent / "given"
FENCE: re.Pattern[str] = re.compile(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
DEFINITION: re.Pattern[str] = re.compile(
    r"(struct|class|enum|namespace|template)\b|TEST_CASE\(|\w[\w:<>,*& ]* \w+\([^;\[]*?\) \{")


@dataclass(frozen=True)
class Block:
    language: str
    line: int
    text: str


def blocks_of(page: str) -> Iterator[Block]:
    for fence in FENCE.finditer(page):
        text: str = re.sub(f"^{fence[1]}", "", fence[3], flags=re.MULTILINE)
        yield Block(fence[2].strip(), page.count("\n", 0, fence.start(3)) + 1, text)


def placed(page: Path, line: int, text: str) -> str:
    """Makes the compiler's messages point into the page."""
    return f"#line {line} {json.dumps(str(page), ensure_ascii=False)}\n{text}"


def sample_code(page: Path, block: Block) -> str:
    lines: list[str] = block.text.splitlines(keepends=True)
    outside: list[str] = []
    inside: list[str] = []
    defining: bool = False
    for index, line in enumerate(lines):
        defining = defining or DEFINITION.match("".join(lines[index:])) is not None
        directive: bool = line.startswith(("#include", "#define"))
        # Both parts keep every line's place.
        outside.append(line if defining or directive else "\n")
        inside.append("\n" if defining or directive else line)
        if re.match(r"(\S.*)?\};?\s*(//.*)?$", line):
            defining = False
    # A sample may return from the reader's function on some paths only, hence the throw.
    return (placed(page, block.line, "".join(outside)) +
            f"struct Sample{block.line} : Given {{ auto run() {{\n" +
            placed(page, block.line, "".join(inside)) + "throw 0; } };\n")


def extract(page: Path, unit: Path, files: list[str]) -> None:
    samples: list[Block] = [block for block in blocks_of(page.read_text(encoding="utf-8"))
                            if block.language == "cpp"]
    unit.parent.mkdir(parents=True, exist_ok=True)
    for name in files:
        named: list[Block] = [block for block in samples if block.text.startswith(f"// {name}\n")]
        if len(named) != 1:
            raise SystemExit(f"{page}: {len(named)} samples start with '// {name}', and one should")
        samples.remove(named[0])
        (unit.parent / name).write_text(placed(page, named[0].line, named[0].text), encoding="utf-8")
    given: Path = GIVEN / f"{page.stem}.inc"
    include: str = f'#include "given/{given.name if given.exists() else "default.inc"}"\n'
    code: str = "".join(sample_code(page, block) for block in samples)
    unit.write_text(include + code if samples else "", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("unit", type=Path)
    parser.add_argument("files", nargs="*", metavar="FILE",
                        help="a sample that starts with '// FILE' is written whole, beside the unit")
    options = parser.parse_args()
    extract(options.page, options.unit, options.files)
