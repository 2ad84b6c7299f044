"""./dev against fake package tools and a fake build."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from sandbox import Sandbox


class DevTest(Sandbox):
    def setUp(self) -> None:
        super().setUp()
        self.fake("id", 'echo "${USER_ID:-0}"')
        self.fake("dpkg-query", r'''
            for package in "${@:3}"; do
              if [[ " $MISSING " == *" $package "* || $MISSING == all ]]; then status=1
              elif [[ $REMOVED == "$package" ]]; then echo "deinstall ok config-files $package"
              else echo "install ok installed $package"; fi
            done
            exit ${status:-0}''')
        self.fake("apt-get", '''
            echo apt chatter; cat >/dev/null
            [[ $DEBIAN_FRONTEND == noninteractive && " $* " != *" ${APT_FAILS:-never} "* ]]''')
        self.fake("sudo", '[[ -z $SUDO_REFUSES ]] || exit 1; [[ $1 != -n ]] || shift; exec "$@"')
        self.fake("cmake", r'''
            echo cmake chatter
            [[ $1 == -S && $5 == --preset ]] || exit 0
            [[ $6 == ci ]] && werror=ON || werror=OFF
            tests=${*: -1}
            printf '%s\n' "CMAKE_HOME_DIRECTORY:INTERNAL=$2" CMAKE_GENERATOR:INTERNAL=Ninja \
              "ZUI_WERROR:BOOL=$werror" "${tests#-D}" >"$4/CMakeCache.txt"
            [[ -z $CMAKE_FAILS ]] && touch "$4/build.ninja"''')
        self.fake("ninja", r'''
            [[ $3 != -t ]] || exec cat <<<$'bin/zui-bench: LINK\nzui-installed: phony\ntest-zui: X'
            echo ninja chatter; [[ -z $NINJA_FAILS ]]''')
        self.fake("ctest", '[[ " $* " != *" ${CTEST_FAILS:-never} "* ]]')
        self.fake(self.root / "build/bin/zui-editor", 'echo "$PWD"; cat; exit ${EDITOR_STATUS:-0}')

    def dev(self, *arguments: str, stdin: int = subprocess.DEVNULL,
            **environment: str) -> subprocess.CompletedProcess[str]:
        return self.start(self.root / "dev", *arguments, stdin=stdin, **environment)

    def installed(self) -> list[str]:
        install = self.calls("apt-get")[-1]
        return install[install.index("--no-install-recommends") + 1:]

    def test_with_nothing_missing_calls_neither_apt_nor_sudo(self) -> None:
        self.assertEqual(self.dev("test", USER_ID="1000").returncode, 0)
        self.assertEqual(self.calls("apt-get") + self.calls("sudo"), [])

    def test_refreshes_the_lists_then_installs_just_what_is_missing_and_says_so(self) -> None:
        result = self.dev("run", MISSING="glslc g++", REMOVED="cmake")
        self.assertEqual(result.returncode, 0)
        self.assertIn("update", self.calls("apt-get")[0])
        self.assertEqual(self.installed(), ["cmake", "g++", "glslc"])
        self.assertIn("installing cmake g++ glslc", result.stderr)
        self.assertEqual(self.calls("sudo"), [])

    def test_run_needs_the_tool_chain_and_no_test_or_lint_package(self) -> None:
        self.dev("run", MISSING="all")
        packages = set(self.installed())
        self.assertLessEqual({"g++", "cmake", "ninja-build", "ccache", "libdraco-dev"}, packages)
        self.assertFalse({"catch2", "xvfb", "libimgui-dev", "clang-tidy-19"} & packages)
        self.assertIn("-DZUI_BUILD_TESTS:BOOL=OFF", self.calls("cmake")[0])
        self.assertEqual([call[-1] for call in self.calls("ninja")], ["zui-editor"])

    def test_sudo_may_prompt_only_at_a_terminal(self) -> None:
        self.dev("build", MISSING="glslc", USER_ID="1000")
        self.assertEqual([call[0] for call in self.calls("sudo")], ["-n", "-n"])
        keyboard, terminal = os.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        self.dev("build", stdin=terminal, MISSING="glslc", USER_ID="1000")
        self.assertEqual([call[0] for call in self.calls("sudo")], ["env", "env"])

    def test_without_apt_or_the_rights_lists_everything_with_the_command(self) -> None:
        for absent in (None, "sudo", "apt-get"):
            if absent:
                (self.tools / absent).unlink()
            result = self.dev("test", MISSING="xvfb glslc", USER_ID="1000", SUDO_REFUSES="1")
            self.assertEqual(result.returncode, 1)
            self.assertIn("apt-get install --no-install-recommends glslc xvfb\n", result.stderr)
            self.assertEqual(self.calls("cmake"), [])

    def test_without_dpkg_looks_for_the_programs_themselves(self) -> None:
        (self.tools / "dpkg-query").unlink()
        (self.tools / "apt-get").unlink()
        result = self.dev("run")
        self.assertEqual(result.returncode, 1)
        self.assertIn(" glslc ", result.stderr)
        self.assertNotIn("ninja-build", result.stderr)
        self.assertEqual(self.dev("run", ZUI_SKIP_PACKAGES="1").returncode, 0)

    def test_a_failed_refresh_does_not_stop_the_installation(self) -> None:
        self.assertEqual(self.dev("build", MISSING="glslc", APT_FAILS="update").returncode, 0)
        self.assertEqual(self.installed(), ["glslc"])

    def test_the_editor_has_the_callers_folder_input_output_and_status(self) -> None:
        self.write(self.folder / "script", "state\n")
        with open(self.folder / "script", encoding="utf-8") as script:
            result = self.dev("run", "cube.glb", "--script", "-", stdin=script.fileno(),
                              MISSING="glslc", EDITOR_STATUS="2")
        self.assertEqual(result.stdout, f"{self.folder}\nstate\n")
        self.assertEqual(result.returncode, 2)
        self.assertEqual(self.calls("zui-editor"), [["cube.glb", "--script", "-"]])

    def test_renders_a_picture_only_with_no_display_and_no_arguments(self) -> None:
        result = self.dev("run")
        self.assertEqual(self.calls("zui-editor"),
                         [["--headless", "--screenshot", "build/editor.png"]])
        self.assertEqual(result.stdout, f"{self.root}\n")
        self.assertIn("build/editor.png", result.stderr)
        self.assertNotIn("editor.png", self.dev("run", EDITOR_STATUS="1").stderr)
        for display in ("DISPLAY", "WAYLAND_DISPLAY"):
            self.start(self.root / "dev", "run", **{display: "any"})
            self.assertEqual(self.calls("zui-editor"), [[]])

    def test_a_failed_build_runs_no_stale_editor(self) -> None:
        self.assertEqual(self.dev("run", NINJA_FAILS="1").returncode, 1)
        self.assertEqual(self.calls("zui-editor"), [])

    def test_configures_again_only_when_something_differs(self) -> None:
        self.dev("test", ZUI_PRESET="ci")
        self.dev("test", CMAKE_FAILS="1")
        self.assertIn("default", self.calls("cmake")[0])
        self.dev("test")
        self.assertEqual(len(self.calls("cmake")), 1)
        self.dev("test")
        self.assertEqual(self.calls("cmake"), [])
        self.root = self.root.rename(self.folder / "moved")
        self.dev("test")
        self.assertIn("--fresh", self.calls("cmake")[0])

    def test_build_makes_the_programs_and_what_is_installed_and_not_the_tests(self) -> None:
        self.dev("build")
        self.assertEqual(self.calls("ninja")[-1][-2:], ["bin/zui-bench", "zui-installed"])

    def fake_micromamba(self) -> Path:
        self.fake("micromamba", '''
            echo micromamba chatter; cat >/dev/null
            mkdir -p "$5/lib" && touch "$5/lib/libimgui.so"; [[ -z $MICROMAMBA_FAILS ]]''')
        self.fake(self.root / "build/bin/zui-bench", "echo figures")
        return self.folder / ".cache/zui-baseline"

    def test_fetches_the_baseline_once_and_from_conda_forge_alone(self) -> None:
        baseline = self.fake_micromamba()
        for command in ("bench", "build", "test", "lint"):
            shutil.rmtree(baseline, ignore_errors=True)
            result = self.dev(command, MISSING="libsdl2-2.0-0")
            [call] = self.calls("micromamba")
            self.assertIn(f"-p {baseline} --override-channels -c conda-forge --no-deps imgui=",
                          " ".join(call))
            self.assertIn("installing imgui=", result.stderr)
            self.assertEqual(self.installed(), ["libsdl2-2.0-0"])
            self.dev(command)
            self.assertEqual(self.calls("micromamba"), [])

    def test_bench_prints_only_the_programs_output(self) -> None:
        self.fake_micromamba()
        result = self.dev("bench", "--json", "drag")
        self.assertEqual((result.returncode, result.stdout), (0, "figures\n"))
        self.assertEqual(self.calls("zui-bench"), [["--json", "drag"]])

    def test_fetches_the_baseline_again_when_its_version_changes(self) -> None:
        baseline = self.fake_micromamba()
        self.dev("bench")
        self.write(baseline / "specs", "imgui=1.0\n")
        self.dev("bench")
        self.assertEqual(len(self.calls("micromamba")), 1)

    def test_run_and_skipped_packages_fetch_no_baseline(self) -> None:
        self.fake_micromamba()
        self.dev("run")
        self.assertEqual(self.calls("micromamba"), [])
        self.assertEqual(self.dev("test", ZUI_SKIP_PACKAGES="1").returncode, 0)
        self.assertEqual(self.calls("micromamba"), [])

    def test_without_micromamba_only_bench_fails_and_each_says_what_to_install(self) -> None:
        for command in ("test", "build"):
            result = self.dev(command, MISSING="libsdl2-2.0-0")
            self.assertEqual((result.returncode, self.calls("apt-get")), (0, []))
            self.assertIn("install micromamba", result.stderr)
            self.assertIn("without the benchmarks", result.stderr)
        result = self.dev("bench")
        self.assertEqual((result.returncode, self.calls("ninja")), (1, []))
        self.assertIn("install micromamba", result.stderr)

    def test_a_failed_fetch_leaves_no_baseline_and_stops_only_bench(self) -> None:
        baseline = self.fake_micromamba()
        for command, status in (("test", 0), ("bench", 1)):
            result = self.dev(command, MICROMAMBA_FAILS="1")
            self.assertEqual((result.returncode, baseline.exists()), (status, False))
            self.assertIn("could not fetch", result.stderr)

    def test_check_release_runs_every_stage_unless_some_are_named(self) -> None:
        def stages(*names: str) -> list[str]:
            return re.findall(r"dev: checking (\S+)", self.dev("check-release", *names).stderr)

        self.assertLessEqual({"package", "fetch", "soak", "instructions", "wayland", "asan", "fuzz",
                              "tsan", "macos", "libcxx"}, set(stages()))
        self.assertEqual(stages("tsan", "fetch"), ["tsan", "fetch"])
        self.assertEqual(self.dev("check-release", "tsan").returncode, 0)

    def test_a_release_stage_ends_at_its_first_failure(self) -> None:
        self.fake("git")
        result = self.dev("check-release", "fetch", NINJA_FAILS="1")
        self.assertEqual((len(self.calls("ninja")), self.calls("ctest")), (1, []))
        self.assertEqual(result.returncode, 1)

    def test_check_release_goes_on_after_a_failed_stage_and_names_it(self) -> None:
        result = self.dev("check-release", "asan", "tsan", CTEST_FAILS="asan")
        self.assertEqual([call[-1] for call in self.calls("ctest")], ["asan", "tsan"])
        self.assertEqual(result.returncode, 1)
        self.assertIn("failed: asan\n", result.stderr)

    def count_instructions(self, **counts: str) -> subprocess.CompletedProcess[str]:
        self.fake_micromamba()
        self.fake("valgrind", '''
            count=${*: -1}; frames=${*: -2:1}
            echo "totals: $((${!count} * frames))" >"${4#*=}"; [[ -z $workload_fails ]]''')
        return self.start(self.root / "dev", "check-release", "instructions",
                          stdin=subprocess.DEVNULL, **counts)

    def test_a_workload_may_grow_by_a_tenth_and_no_more(self) -> None:
        self.write(self.root / "tests/bench/instructions.txt", "# Counts\ndrag 1000\nlog 500\n")
        self.assertEqual(self.count_instructions(drag="1100", log="100").returncode, 0)
        result = self.count_instructions(drag="1101", log="500")
        self.assertEqual(result.returncode, 1)
        self.assertIn("grew by over a tenth: drag\n", result.stderr)

    def test_the_table_that_the_count_leaves_makes_it_pass(self) -> None:
        table = self.root / "tests/bench/instructions.txt"
        self.write(table, "# Counts\ndrag 1000\nlog\n")
        self.assertIn("tenth: drag log\n", self.count_instructions(drag="2000", log="7").stderr)
        shutil.copy(self.root / "build-release/instructions/instructions.txt", table)
        self.assertEqual(table.read_text(), "# Counts\ndrag 2000\nlog 7\n")
        self.assertEqual(self.count_instructions(drag="2000", log="7").returncode, 0)

    def test_a_workload_that_fails_or_counts_nothing_does_not_pass(self) -> None:
        self.write(self.root / "tests/bench/instructions.txt", "# Counts\ndrag 1000\n")
        self.assertIn("counted nothing", self.count_instructions(drag="0").stderr)
        self.assertEqual(self.count_instructions(drag="0").returncode, 1)
        self.assertEqual(self.count_instructions(drag="900", workload_fails="1").returncode, 1)

    def test_wrong_usage_exits_with_2_before_any_work(self) -> None:
        for arguments in ([], ["rnu"], ["build", "editor"], ["check-release", "asan", "pakage"]):
            result = self.dev(*arguments)
            self.assertEqual((result.returncode, self.log.read_text()), (2, ""))
            self.assertIn("Usage", result.stderr)

    def test_ci_fails_if_any_step_does_and_runs_them_all(self) -> None:
        self.fake(self.root / "dev", 'echo "$ZUI_PRESET $CI"; [[ $* != "$FAILS" ]]')
        self.fake("npm", "true")
        self.fake("node", 'echo "$ZUI_PRESET $CI"; [[ $FAILS != validator ]]')
        steps = ("test", "validator", "lint", "lint windows", "lint web", "docs")
        for step in (*steps, "none"):
            result = self.start(self.root / ".ci/run", FAILS=step)
            self.assertEqual((result.returncode, result.stdout),
                             (int(step in steps), "ci true\n" * len(steps)))


if __name__ == "__main__":
    unittest.main()
