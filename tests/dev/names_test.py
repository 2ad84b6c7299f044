"""No two files define a type of one name.

The linker would keep one type's inline functions for both, without a word, and the program would
work only for as long as the optimiser inlined them all.
"""

import re
import unittest
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parents[2]
LIBRARIES = ("base", "fonts", "render", "zui", "testing", "app", "editor_session", "gizmo",
             "editor/panels")
DEFINITION = re.compile(r"(?:class|struct|union|enum(?: class)?) (?:\[\[\w+\]\] |alignas\(\w+\) |\w+_API )?"
                        r"(\w+(?:::\w+)*)(?: final)? [:{]")


def linked_types(file: Path) -> Iterator[str]:
    """Those outside unnamed namespaces. It relies on the format, in which they are not indented."""
    namespaces: list[str] = []
    for line in file.read_text().splitlines():
        if opening := re.fullmatch(r"namespace ([\w:]*) ?\{", line):
            namespaces.append(opening[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif (definition := DEFINITION.match(line)) and "" not in namespaces:
            yield "::".join([*namespaces, definition[1]])


class Names(unittest.TestCase):
    def test_each_type_of_the_libraries_is_defined_in_one_file(self) -> None:
        files: defaultdict[str, set[str]] = defaultdict(set)
        for library in LIBRARIES:
            for file in (ROOT / library).rglob("*.[ch]pp"):
                for name in linked_types(file):
                    # No build has two systems' files.
                    path = str(file.relative_to(ROOT))
                    files[name].add(re.sub("/(windows|web)/", "/linux/", path))
        self.assertIn("zui::Camera", files)
        self.assertEqual({name: where for name, where in files.items() if len(where) > 1}, {})


if __name__ == "__main__":
    unittest.main()
