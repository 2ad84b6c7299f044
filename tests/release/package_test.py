"""What `cmake --install` makes of the build in ZUI_BUILD, once it has been moved elsewhere."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from host import (BASE_PACKAGES, CMAKE, COMPONENTS, PACKAGES, ROOT, TEXT_PACKAGES, Host, hide,
                  program)

BUILD = Path(os.environ.get("ZUI_BUILD", ROOT / "build"))


class Package(Host):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        # Installing replaces the record of any real installation, which is how one is removed.
        manifest = BUILD / "install_manifest.txt"
        record = manifest.read_bytes() if manifest.exists() else None
        subprocess.run([CMAKE, "--install", BUILD, "--prefix", "/opt/zui"], check=True,
                       env=os.environ | {"DESTDIR": str(cls.folder)}, stdout=subprocess.DEVNULL)
        if record is None:
            manifest.unlink()
        else:
            manifest.write_bytes(record)
        cls.prefix = (cls.folder / "opt/zui").rename(cls.folder / "moved here")

    def cmake(self, source: Path, *options: str) -> tuple[int, str]:
        return super().cmake(source, f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)

    def test_every_library_is_there_by_default_with_no_build_only_dependency(self) -> None:
        found = self.configure(
            "find_package(zui 0.1 REQUIRED)\n" + program(*(f"zui::{name}" for name in COMPONENTS)),
            *hide(["CLI11", "FastFloat", "nlohmann_json", "PkgConfig"]))
        self.assertEqual(found, COMPONENTS)
        self.assertNotIn(str(ROOT), "\n".join(self.commands()))

    def test_a_component_looks_only_for_its_own_dependencies(self) -> None:
        for name, packages, targets, strangers in (
                ("gizmo_core", BASE_PACKAGES, {"base"}, "FREETYPE|harfbuzz|Vulkan|glfw"),
                ("ui", BASE_PACKAGES | TEXT_PACKAGES, {"base", "os", "fonts", "render_data"},
                 "Vulkan|glfw|PNG|fmt|ZUI_LIBRARY_(?!harfbuzz)")):
            text = f"find_package(zui REQUIRED COMPONENTS {name})\n" + program(f"zui::{name}")
            self.assertEqual(self.configure(text, *hide(PACKAGES - packages)), {name} | targets)
            self.configure(text)
            self.assertNotRegex(self.cache(), strangers)

    def test_a_failure_names_its_cause(self) -> None:
        self.assertIn("zui::iu is not available",
                      self.refused("find_package(zui REQUIRED COMPONENTS iu)"))
        self.assertIn("zui::fonts needs ICU (on Debian, libicu-dev)",
                      self.refused("find_package(zui REQUIRED COMPONENTS ui)", *hide(["ICU"])))
        self.assertIn("libraries that you use after COMPONENTS",
                      self.refused("find_package(zui REQUIRED)", *hide(["glfw3"])))
        self.assertIn("compatible with requested version",
                      self.refused("find_package(zui 99 REQUIRED)"))

    def test_a_host_can_find_harfbuzz_itself_before_or_after(self) -> None:
        finds = ["find_package(zui REQUIRED COMPONENTS ui)\n", "find_package(harfbuzz REQUIRED)\n"]
        for lines in (finds, finds[::-1]):
            self.configure("".join(lines) + program("zui::ui"))
            self.assertEqual(self.commands()[-1].count("libharfbuzz.so"), 1)

    def test_an_optional_component_may_be_missing(self) -> None:
        found = self.configure("""
            find_package(zui REQUIRED COMPONENTS base OPTIONAL_COMPONENTS gizmo_core ui later)
            message("found:${zui_gizmo_core_FOUND},${zui_ui_FOUND},${zui_later_FOUND}")
            """, *hide(["Freetype"]))
        self.assertIn("found:TRUE,FALSE,FALSE", self.output)
        self.assertEqual(found & {"gizmo_core", "ui"}, {"gizmo_core"})

    def test_it_can_be_found_again_in_any_folder_and_after_a_failure(self) -> None:
        for name in ("first", "second"):
            (self.source / name).mkdir()
            (self.source / name / "CMakeLists.txt").write_text(
                f"find_package(zui REQUIRED COMPONENTS app)\nadd_executable({name} ../main.cpp)\n"
                f"target_link_libraries({name} zui::app)\n")
        found = self.configure("""
            add_subdirectory(first)
            find_package(zui QUIET COMPONENTS later)
            find_package(zui REQUIRED COMPONENTS ui)
            add_subdirectory(second)
            find_package(zui REQUIRED)
            """ + program("zui::app", "zui::gltf"))
        self.assertEqual(found, COMPONENTS)

    def test_it_can_be_found_through_a_link_as_lib_is_to_usr_lib(self) -> None:
        config = next(self.prefix.rglob("zui-config.cmake")).relative_to(self.prefix)
        (self.folder / config.parts[0]).symlink_to(self.prefix / config.parts[0])
        self.configure("find_package(zui REQUIRED COMPONENTS base)\n" + program("zui::base"),
                       f"-Dzui_DIR={self.folder / config.parent}")
        self.assertIn(f"{self.prefix}/include", self.commands()[0])

    def test_the_hosts_own_glm_and_glfw_are_used_and_no_fmt_is_needed(self) -> None:
        own = "".join(f"add_library({name} INTERFACE IMPORTED)\nset_property(TARGET {name} PROPERTY "
                      f"INTERFACE_LINK_LIBRARIES hosts_{name.split(':')[0]})\n"
                      for name in ("glm::glm", "glfw", "fmt::fmt"))
        self.configure(own + "find_package(zui REQUIRED)\n" + program("zui::app", "zui::gltf"))
        link = self.commands()[-1].split()
        self.assertEqual({word for word in link if "hosts_" in word}, {"-lhosts_glm", "-lhosts_glfw"})
        self.assertFalse([word for word in link if "fmt" in word])

    def test_only_its_own_variables_are_set_and_they_lead_to_the_notices(self) -> None:
        leaked = self.leaked_variables("""
            find_package(zui REQUIRED COMPONENTS gizmo_core)
            configure_file("${zui_NOTICES}" notices COPYONLY)""")
        self.assertEqual({name for name in leaked if not name.startswith("zui_")},
                         {"glm_DIR", "tl-expected_DIR"})
        for words in ("The ZUI authors", "Inter Project", "JetBrains Mono", "Material Icons",
                      "PERMISSION & CONDITIONS", "END OF TERMS AND CONDITIONS"):
            self.assertIn(words, (self.build / "notices").read_text())

    def test_a_program_gets_a_precompiled_toolkit_that_leaves_glm_to_its_own_macros(self) -> None:
        (self.source / "main.cpp").write_text("""
            static_assert(sizeof(zui::ButtonOptions) > 0);
            #define GLM_FORCE_DEPTH_ZERO_TO_ONE
            #include <zui/zui.hpp>
            static_assert(GLM_CONFIG_CLIP_CONTROL == GLM_CLIP_CONTROL_RH_ZO);""")
        self.configure("""
            find_package(zui REQUIRED)
            add_library(host OBJECT main.cpp)
            target_link_libraries(host zui::app)""", "-DCMAKE_CXX_FLAGS=-Werror")
        self.assertTrue([line for line in self.commands() if re.search(r"cmake_pch\S+ch\b", line)])
        built = subprocess.run(["ninja", "-C", self.build], capture_output=True, text=True, check=False)
        self.assertEqual(built.returncode, 0, built.stdout)

    def test_every_public_header_is_installed(self) -> None:
        public = {str(file).split("/include/")[-1]
                  for folder in ("base", "fonts", "render", "zui", "testing", "app", "editor_session",
                                 "gizmo", "editor")
                  for file in (ROOT / folder).glob("**/include/zui/**/*.*")}
        include = self.prefix / "include"
        self.assertEqual({str(file.relative_to(include)) for file in include.rglob("*.*")}, public)

    def test_the_programs_load_the_library_that_moved_with_them(self) -> None:
        programs = list((self.prefix / "bin").iterdir())
        self.assertLessEqual({"zui-editor", "zui-gallery", "zui-trace"}, {path.name for path in programs})
        for path in programs:
            libraries = subprocess.run(["ldd", path], check=True, capture_output=True, text=True)
            self.assertRegex(libraries.stdout, r"libzui_render\.so\.\d+\.\d+ => .*/moved here/")
        for name in ("zui-editor", "zui-trace"):
            self.assertTrue((self.prefix / f"share/applications/{name}.desktop").exists())
            self.assertTrue((self.prefix / f"share/icons/hicolor/scalable/apps/{name}.svg").exists())


if __name__ == "__main__":
    unittest.main()
