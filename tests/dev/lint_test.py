"""Which files the lint script gives to clang-tidy, and when it trusts its cache."""

import json
import shlex
import shutil
import unittest
from pathlib import Path

from sandbox import Sandbox


class LintTest(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.fake("llvm-config-19", "echo /llvm")
        self.fake("c++", 'touch "${*: -1}"')
        self.fake("clang-format-19", '! grep -q untidy "${@:3}"')
        self.fake("clang-tidy-19", '''
            [[ $1 != --version ]] || exec cat <<<"LLVM version ${VERSION:-19}"
            [[ $4 != */canary.cpp ]] || exec cat <<<"${CANARY:-modernize-use-nullptr}"
            echo "checked ${4##*/}" >>"$LOG"
            ! grep fault "$4"''')
        self.write(self.root / ".clang-tidy", "Checks: all")
        self.write(self.root / "include/inner.hpp", "")
        self.write(self.root / "include/outer.hpp", '#include "inner.hpp"')
        self.write(self.root / "src/a.cpp", "#include <outer.hpp>")
        self.write(self.root / "src/b.cpp", "#include <vector>")
        self.configure()
        self.assertEqual(self.lint(), (0, ["a.cpp", "b.cpp", "project_scope.cpp"]))

    def configure(self, *flags: str) -> None:
        def entry(file: Path) -> dict[str, str]:
            words = ["c++", f"-I{self.root}/include", *flags, "-o", "x.o", "-c", str(file)]
            return {"file": str(file), "command": shlex.join(words)}

        entries = [entry(self.root / "src" / name) for name in ("a.cpp", "b.cpp")]
        self.write(self.root / "build/compile_commands.json", json.dumps(entries))

    def lint(self, *files: str, **environment: str) -> tuple[int, list[str]]:
        """The exit status, and the files that clang-tidy ran on."""
        result = self.start("python3", self.root / ".ci/lint.py", *files, **environment)
        return result.returncode, sorted(call[0] for call in self.calls("checked"))

    def test_another_checkout_of_the_same_code_hits_the_cache(self) -> None:
        self.root = shutil.copytree(self.root, self.folder / "elsewhere")
        self.configure("-Werror")
        self.assertEqual(self.lint(), (0, []))

    def test_a_changed_header_checks_again_the_files_that_reach_it(self) -> None:
        self.write(self.root / "include/inner.hpp", "int x();")
        self.assertEqual(self.lint(), (0, ["a.cpp"]))

    def test_new_flags_settings_or_tools_check_again(self) -> None:
        self.configure("-DFEATURE")
        self.assertEqual(self.lint(), (0, ["a.cpp", "b.cpp"]))
        self.write(self.root / ".clang-tidy", "Checks: more")
        self.assertEqual(len(self.lint()[1]), 3)
        self.assertEqual(len(self.lint(VERSION="19.2")[1]), 3)

    def test_a_fault_is_reported_every_time(self) -> None:
        self.write(self.root / "src/b.cpp", "fault")
        self.assertEqual([self.lint(), self.lint()], [(1, ["b.cpp"])] * 2)

    def test_bad_format_fails_by_itself(self) -> None:
        self.write(self.root / "include/inner.hpp", "untidy")
        self.assertEqual(self.lint()[0], 1)

    def test_files_that_the_build_leaves_out_are_checked_too(self) -> None:
        self.write(self.root / "include/lonely.hpp", "")
        self.write(self.root / "src/optional.cpp", "")
        self.assertEqual(self.lint(), (0, ["lonely.hpp", "optional.cpp"]))

    def test_named_files_are_relative_to_the_caller(self) -> None:
        self.configure("-DFEATURE")
        self.assertEqual(self.lint("a checkout/src/b.cpp"), (0, ["b.cpp"]))
        self.assertEqual(self.lint("absent.cpp"), (2, []))

    def configure_windows(self) -> None:
        self.fake("mingw", r'''
            [[ $1 != -E ]] || exec cat <<<$'Target: w64\n#include <...> search starts here:
              /w/c++\n /w/lib/gcc/w64/12/include\n /w/include\nEnd of search list.'
            echo "compiled ${*: -1}" >>"$LOG"
            ! grep warning "${*: -1}"''')
        self.write(self.root / "src/windows/c.cpp", "")
        self.write(self.root / "src/windows/unbuilt.cpp", "")
        self.write(self.root / "src/b.cpp", "#ifdef _WIN32")
        files = [self.root / "src" / name for name in ("a.cpp", "b.cpp", "windows/c.cpp")]
        self.write(self.root / "build-lint/windows/compile_commands.json", json.dumps(
            [{"file": str(file), "command": "mingw -Werror -o x.o"} for file in files]))

    def test_another_systems_files_are_checked_with_its_target_and_compiler(self) -> None:
        self.configure_windows()
        self.assertEqual(self.lint(), (0, ["b.cpp"]))
        self.assertEqual(self.lint("--system=windows"), (0, ["b.cpp", "c.cpp", "unbuilt.cpp"]))
        self.assertEqual(len(self.calls("compiled")), 3)
        self.assertIn("--target=w64 -nostdlibinc -isystem /w/c++ -idirafter /w/include",
                      " ".join(self.calls("clang-tidy-19")[-1]))
        self.assertEqual(self.lint("--system=windows"), (0, []))
        self.assertEqual(self.lint("--system=windows", "a checkout/src/a.cpp"), (2, []))

    def test_another_systems_compiler_or_clang_tidy_can_fail_it(self) -> None:
        self.configure_windows()
        for text in ("warning", "fault"):
            self.write(self.root / "src/windows/c.cpp", text)
            self.assertEqual(self.lint("--system=windows")[0], 1)

    def test_a_plugin_that_hides_faults_is_refused(self) -> None:
        self.assertEqual(self.lint(VERSION="19.2", CANARY="nothing found"), (1, []))


if __name__ == "__main__":
    unittest.main()
