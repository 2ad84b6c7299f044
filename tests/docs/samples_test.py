"""A faulty sample fails to compile, and the manual's scripts run.

Arguments: the folder of programs, the first tool's program, and the compiler with its flags.
"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from extract_samples import COMMENT, blocks_of, extract

ROOT: Path = Path(__file__).resolve().parents[2]
PROGRAMS, FIRST_TOOL, *COMPILER = sys.argv[1:]


class Samples(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_here(self, *command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def faulty_lines(self, text: str) -> set[int]:
        """Compiles a page that is given only `float speed`."""
        (self.folder / "given").mkdir(exist_ok=True)
        (self.folder / "given/default.inc").write_text("struct Given { float speed; };\n")
        (self.folder / "page.md").write_text(text)
        extract([self.folder / "page.md"], self.folder / "unit.cpp", [])
        result = self.run_here(*COMPILER, "-std=c++20", "-Werror", "-fsyntax-only", "unit.cpp")
        lines: set[int] = set(map(int, re.findall(r"page\.md:(\d+):\d+: error", result.stderr)))
        self.assertEqual(result.returncode != 0, bool(lines), result.stderr)
        return lines

    def test_every_widget_is_called_in_a_sample_of_the_headers(self) -> None:
        text = "".join(header.read_text() for folder in ("zui", "editor", "gizmo")
                       for header in (ROOT / folder).glob("**/include/**/*.hpp"))
        widgets = set(re.findall(r"^[\w[][^(\n]* (\w+)\(Ui& ui[^;]*?CallSite site = ", text, re.M))
        called = set(re.findall(r"(\w+)(?:<[\w:]+>)?\(", "".join(COMMENT.findall(text))))
        self.assertLessEqual({"button", "outliner_panel", "manipulate"}, widgets)
        self.assertEqual(widgets - called, set())

    def test_a_sample_sees_earlier_definitions_and_what_is_given(self) -> None:
        self.assertEqual(self.faulty_lines(
            "```cpp\n#include <cstddef>\nstruct Size { std::size_t n; };\nint twice(int n) {\n"
            "  return 2 * n;\n}\nint four = twice(2);\n```\nText.\n"
            "```cpp\nint four = twice(2);\nif (speed > 1) return Size{};\n```\n"), set())

    def test_a_fault_is_reported_at_its_line_of_the_page(self) -> None:
        for fault, page, line in [
            ("an unknown name", "# Title\n\n```cpp\nspeed = 1;\nsped = 2;\n```\n", 5),
            ("in a definition", "```cpp\nspeed = 1;\nvoid stop() {\n  speed = 0;\n}\n```\n", 4),
            ("in a later sample", "```cpp\nint n = 1;\n```\n```cpp\n++n;\n```\n", 5),
            ("in a list", "- Item\n  ```cpp\n  speed.stop();\n  ```\n", 3),
            ("in a comment", "/// Stops.\n///\n///     speed = 0;\n///     stop();\nvoid f();\n", 4),
            ("a warning", "```cpp\nint whole = speed;\n```\n", 2),
        ]:
            with self.subTest(fault):
                self.assertEqual(self.faulty_lines(page), {line})

    def test_every_script_that_is_piped_to_a_program_runs(self) -> None:
        (self.folder / "build").mkdir()
        (self.folder / "build/bin").symlink_to(PROGRAMS)
        (self.folder / "build/spring").symlink_to(FIRST_TOOL)
        commands: list[str] = [
            command for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
            for block in blocks_of(page) if block.language == "sh"
            for command in re.findall(r"^printf '[^']*' \|\s+build/.*", block.text, re.MULTILINE)]
        self.assertGreaterEqual(len(commands), 3)
        for command in commands:
            with self.subTest(command):
                result = self.run_here("env", f"XDG_CONFIG_HOME={self.folder}",
                                       f"XDG_STATE_HOME={self.folder}", "sh", "-c", command)
                self.assertEqual(result.returncode, 0, result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
