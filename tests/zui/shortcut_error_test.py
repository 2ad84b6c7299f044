"""A misspelt shortcut does not compile, and the first lines of the error say why.

Arguments: the compiler.
"""

import subprocess
import sys
import unittest
from pathlib import Path

INCLUDE: Path = Path(__file__).resolve().parents[2] / "zui/include"
COMPILER: str = sys.argv[1]


def errors_for(shortcut: str) -> list[str]:
    source: str = ("#include <zui/ui/keys.hpp>\nstruct Options { zui::Chord shortcut; };\n"
                   f'void use(const Options&);\nvoid show() {{ use({{.shortcut = "{shortcut}"}}); }}\n')
    return subprocess.run([COMPILER, "-std=c++20", f"-I{INCLUDE}", "-fsyntax-only", "-xc++", "-"],
                          input=source, capture_output=True, text=True,
                          check=False).stderr.splitlines()


class Shortcuts(unittest.TestCase):
    def test_a_right_one_compiles(self) -> None:
        self.assertEqual(errors_for("Ctrl+Shift+S"), [])

    def test_a_misspelt_one_says_so(self) -> None:
        for shortcut in ["ctlr+s", "ctrl+esc"]:
            with self.subTest(shortcut):
                first_lines: str = "\n".join(errors_for(shortcut)[:4])
                self.assertIn("this_shortcut_is_misspelt", first_lines)
                self.assertIn("<stdin>:4:", first_lines)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
