"""The README quotes the program that is built, and the manual's links lead somewhere."""

import re
import unittest
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parents[2]


class Docs(unittest.TestCase):
    def test_the_first_program_in_the_readme_is_the_hello_example(self) -> None:
        blocks: list[str] = re.findall(r"```cpp\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        self.assertEqual(blocks[0], (ROOT / "examples/hello/hello.cpp").read_text())

    def test_every_link_leads_to_a_file(self) -> None:
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            prose: str = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())

    def test_the_readme_lists_every_page(self) -> None:
        readme: str = (ROOT / "README.md").read_text()
        for page in (ROOT / "docs").glob("*.md"):
            self.assertIn(f"(docs/{page.name})", readme)


if __name__ == "__main__":
    unittest.main()
