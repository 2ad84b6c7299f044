"""Configures small projects that use ZUI, in a temporary folder."""

import os
import re
import subprocess
import tempfile
import unittest
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CMAKE = os.environ.get("ZUI_CMAKE", "cmake")

COMPONENTS = {"base", "os", "os_png", "fonts", "render_data", "render", "render_gl", "ui",
              "testing", "testing_gpu", "glfw_input", "app", "editor_session", "gltf",
              "editor_panels", "gizmo_core", "gizmo_ui", "gizmo"}
BASE_PACKAGES = {"glm", "tl-expected"}
TEXT_PACKAGES = {"Freetype", "ICU", "harfbuzz"}
PACKAGES = BASE_PACKAGES | TEXT_PACKAGES | {"CLI11", "draco", "fmt", "Fontconfig", "glfw3", "PNG",
                                            "meshoptimizer", "nlohmann_json", "Threads", "Vulkan"}


def hide(packages: Iterable[str]) -> list[str]:
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


def program(*libraries: str) -> str:
    return f"add_executable(host main.cpp)\ntarget_link_libraries(host {' '.join(libraries)})\n"


class Host(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()

    def setUp(self) -> None:
        self.source = self.folder / "a host"
        self.build = self.folder / "its build"
        self.source.mkdir(exist_ok=True)
        (self.source / "main.cpp").write_text("int main() {}\n")

    def cmake(self, source: Path, *options: str) -> tuple[int, str]:
        """The status, and the output with its lines joined. Each run starts with an empty cache."""
        # Only what CMake has learnt of the compiler is kept, which saves most of the time.
        if (self.build / "CMakeCache.txt").exists():
            kept = re.findall(r"^CMAKE_(?:PLATFORM_INFO_INITIALIZED|EXECUTABLE_FORMAT):.*\n",
                              self.cache(), re.M)
            (self.build / "CMakeCache.txt").write_text("".join(kept))
        result = subprocess.run(
            [CMAKE, "-S", source, "-B", self.build, "-G", "Ninja", "--no-warn-unused-cli", *options],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
        return result.returncode, " ".join(result.stdout.split())

    def attempt(self, text: str, *options: str) -> tuple[int, str]:
        report = "".join(f"if(TARGET zui::{name})\nmessage(<has:{name}>)\nendif()\n"
                         for name in COMPONENTS)
        (self.source / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.10)\nproject(host CXX)\n{text}\n{report}")
        return self.cmake(self.source, *options)

    def configure(self, text: str, *options: str) -> set[str]:
        """The components that the host then has."""
        status, self.output = self.attempt(text, *options)
        self.assertEqual(status, 0, self.output)
        self.assertNotIn("CMake Warning", self.output)
        return set(re.findall(r"<has:(\w+)>", self.output))

    def refused(self, text: str, *options: str) -> str:
        status, output = self.attempt(text, *options)
        self.assertNotEqual(status, 0, output)
        return output

    def cache(self) -> str:
        return (self.build / "CMakeCache.txt").read_text()

    def commands(self) -> list[str]:
        """What building the host would run."""
        return subprocess.run(["ninja", "-C", self.build, "-t", "commands", "all"], check=True,
                              capture_output=True, text=True).stdout.splitlines()

    def leaked_variables(self, text: str, *options: str) -> set[str]:
        """The variables and cache entries that `text` adds or changes."""
        self.configure(f"""
            function(dump file)
              get_cmake_property(names VARIABLES)
              list(FILTER names EXCLUDE REGEX "^(ARG.*|file|CMAKE_CURRENT_FUNCTION_LIST_LINE)$")
              file(WRITE "${{PROJECT_BINARY_DIR}}/${{file}}" "")
              foreach(name IN LISTS names)
                string(MD5 value "${{${{name}}}}")
                file(APPEND "${{PROJECT_BINARY_DIR}}/${{file}}" "${{name}}=${{value}}\\n")
              endforeach()
            endfunction()
            dump(before)
            {text}
            dump(after)""", *options)
        before, after = (set((self.build / name).read_text().splitlines())
                         for name in ("before", "after"))
        return {line.split("=")[0] for line in after - before}
