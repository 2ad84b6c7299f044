"""Turns the C++ samples of a page of the manual, or of headers, into a translation unit.

In a header, a sample follows an empty line of a /// comment, and is indented by four spaces.

Directives and definitions that start in the first column go to file scope, where later samples can
use them. The rest of each sample becomes a member function, in which the members of `struct Given`
stand for the reader's own variables. given/UNIT.inc declares that, or else given/default.inc.
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

GIVEN: Path = Path(__file__).resolve().parent / "given"
FENCE: re.Pattern[str] = re.compile(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
COMMENT: re.Pattern[str] = re.compile(r"^ *///\n((?: *///     .*\n)+)", re.MULTILINE)
DEFINITION: re.Pattern[str] = re.compile(
    r"(struct|class|enum|namespace|template)\b|TEST_CASE\(|\w[\w:<>,*& ]* \w+\([^;\[]*?\) \{")


@dataclass(frozen=True)
class Block:
    page: Path
    language: str
    line: int
    text: str


def blocks_of(page: Path) -> Iterator[Block]:
    whole: str = page.read_text(encoding="utf-8")
    for fence in FENCE.finditer(whole):
        text: str = re.sub(f"^{fence[1]}", "", fence[3], flags=re.MULTILINE)
        yield Block(page, fence[2].strip(), whole.count("\n", 0, fence.start(3)) + 1, text)
    for comment in COMMENT.finditer(whole):
        text = re.sub("^ *///     ", "", comment[1], flags=re.MULTILINE)
        yield Block(page, "cpp", whole.count("\n", 0, comment.start(1)) + 1, text)


def placed(block: Block, text: str) -> str:
    """Makes the compiler's messages point into the page."""
    return f"#line {block.line} {json.dumps(str(block.page), ensure_ascii=False)}\n{text}"


def sample_code(number: int, block: Block) -> str:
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
    return (placed(block, "".join(outside)) +
            f"struct Sample{number} : Given {{ auto run() {{\n" +
            placed(block, "".join(inside)) + "throw 0; } };\n")


def extract(pages: list[Path], unit: Path, files: list[str]) -> None:
    samples: list[Block] = [block for page in pages for block in blocks_of(page)
                            if block.language == "cpp"]
    unit.parent.mkdir(parents=True, exist_ok=True)
    for name in files:
        named: list[Block] = [block for block in samples if block.text.startswith(f"// {name}\n")]
        if len(named) != 1:
            raise SystemExit(f"{unit}: {len(named)} samples start with '// {name}', and one should")
        samples.remove(named[0])
        (unit.parent / name).write_text(placed(named[0], named[0].text), encoding="utf-8")
    given: Path = GIVEN / f"{unit.stem}.inc"
    include: str = f'#include "given/{given.name if given.exists() else "default.inc"}"\n'
    code: str = "".join(sample_code(number, block) for number, block in enumerate(samples))
    unit.write_text(include + code if samples else "", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unit", type=Path)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--files", nargs="*", default=[], metavar="FILE",
                        help="a sample that starts with '// FILE' is written whole, beside the unit")
    options = parser.parse_args()
    extract(options.pages, options.unit, options.files)
