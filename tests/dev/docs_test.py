"""The manual agrees with the code, and its links lead somewhere. tests/docs compiles its samples."""

import os
import re
import unittest
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parents[2]
PAGES: list[Path] = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose_of(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors_of(page: Path) -> set[str]:
    headings: list[str] = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def words_of_the_code() -> set[str]:
    words: set[str] = set()
    for parent, folders, names in os.walk(ROOT):
        if Path(parent) == ROOT:
            folders[:] = [name for name in folders if not name.startswith(("build", ".git", "docs"))]
        for name in names:
            if name.endswith((".cpp", ".hpp", ".cmake", ".txt", ".py", ".js", ".sh", ".in")):
                text: str = Path(parent, name).read_text(errors="replace")
                words.update(re.findall(r"\w+", f"{parent} {name} {text}"))
    return words


class Docs(unittest.TestCase):
    def test_the_first_program_in_the_readme_is_the_hello_example(self) -> None:
        blocks: list[str] = re.findall(r"```cpp\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
        self.assertEqual(blocks[0], (ROOT / "examples/hello/hello.cpp").read_text())

    def test_every_link_leads_to_a_file_and_its_heading(self) -> None:
        for page in PAGES:
            prose: str = re.sub(r"`[^`\n]*`", "", prose_of(page))
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, file=file, anchor=anchor):
                    target: Path = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_no_sample_escapes_the_compiler_under_another_name(self) -> None:
        for page in PAGES:
            with self.subTest(page=page.name):
                fences: list[str] = re.findall(r"^.*(?:```|~~~).*", page.read_text(), re.M)
                for opening, closing in zip(fences[::2], fences[1::2], strict=True):
                    self.assertRegex(opening, r"^ *```(cpp|cmake|sh|json|text)$")
                    self.assertEqual(closing, opening.rstrip("abcdefghijklmnopqrstuvwxyz"))

    def test_the_functions_and_members_that_the_prose_names_are_in_the_code(self) -> None:
        words: set[str] = words_of_the_code()
        for page in PAGES:
            quoted: str = " ".join(re.findall(r"`([^`\n]+)`", prose_of(page)))
            names: set[str] = set(re.findall(r"\b[a-z]+_[a-z_]+\b|(?<=::)\w+|\w+(?=::)", quoted))
            with self.subTest(page=page.name):
                self.assertEqual(names - words - {"Catch2WithMain"}, set())

    def test_the_readme_lists_every_page(self) -> None:
        readme: str = (ROOT / "README.md").read_text()
        for page in (ROOT / "docs").glob("*.md"):
            self.assertIn(f"(docs/{page.name})", readme)


if __name__ == "__main__":
    unittest.main()
