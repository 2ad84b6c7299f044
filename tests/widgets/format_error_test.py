"""A format string that does not suit its values does not compile.

Arguments: the compiler.
"""

import subprocess
import sys
import unittest
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parents[2]
COMPILER: str = sys.argv[1]
RIGHT: list[str] = ['"{} of {:.1f}", 1, 2.0', '"{:{}}", text, 8', '"{1} {0}", 1, 2', "text"]
WRONG: list[str] = ['"{} {}", 1', '"{:.1f}", text', '"{", 1', "text, 1", "text.c_str(), 1",
                    '"%d", 1', '"{{}}", 1', '"{}", 1, 2']


def errors_for(calls: list[str]) -> str:
    """Each call has a line of its own, and the first is line 3."""
    source: str = ("#include <zui/ui/widgets/format.hpp>\nvoid show(zui::Ui& ui, std::string text) {\n" +
                   "".join(f"label(ui, {call});\n" for call in calls) + "}\n")
    folders = [f"-I{ROOT / name}/include" for name in ("base", "fonts", "render/data", "zui")]
    return subprocess.run([COMPILER, "-std=c++20", *folders, "-fsyntax-only", "-xc++", "-"],
                          input=source, capture_output=True, text=True, check=False).stderr


class Formats(unittest.TestCase):
    def test_right_ones_compile(self) -> None:
        self.assertEqual(errors_for(RIGHT), "")

    def test_wrong_ones_do_not(self) -> None:
        errors: str = errors_for(WRONG)
        for line, call in enumerate(WRONG, 3):
            self.assertIn(f"<stdin>:{line}:", errors, call)
        self.assertIn("this_format_has_too_few_braces_for_its_values", errors)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
