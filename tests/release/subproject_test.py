"""ZUI inside another project, and its own choice of components."""

import re
import subprocess
import unittest

from host import BASE_PACKAGES, COMPONENTS, PACKAGES, ROOT, TEXT_PACKAGES, Host, hide, program

ADD = f'add_subdirectory("{ROOT}" zui)\n'


class Subproject(Host):
    def compiled_targets(self) -> set[str]:
        return set(re.findall(r"CMakeFiles/(\w+)\.dir/", "\n".join(self.commands())))

    def test_a_host_has_every_library_and_builds_only_what_it_links(self) -> None:
        found = self.configure(ADD + program("zui::gizmo_core"), "-DBUILD_SHARED_LIBS=ON")
        self.assertEqual(found, COMPONENTS)
        self.assertEqual(self.compiled_targets(), {"host", "zui_gizmo_core"})
        self.assertIn("libzui_gizmo_core.a", self.commands()[-1])
        self.assertFalse([line for line in self.commands() if "glslc" in line])
        self.assertNotRegex((self.build / "build.ninja").read_text(), "zui-editor|zui_test_support")
        for rules in self.build.rglob("cmake_install.cmake"):
            self.assertNotIn("file(INSTALL", rules.read_text())

    def test_only_the_standard_and_the_headers_reach_the_hosts_files(self) -> None:
        for asked, used in ((17, r"\+\+(20|2a)"), (23, r"\+\+(23|2b)")):
            self.configure(ADD + program("zui::app"), f"-DCMAKE_CXX_STANDARD={asked}",
                           "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON")
            line = next(line for line in self.commands() if "host.dir" in line)
            flags = {word for word in line.split() if re.match(r"-(?!I|isystem|M|[oc]$)", word)}
            self.assertRegex(" ".join(flags), rf"^-std=gnu{used}$")

    def test_no_variable_or_imported_target_reaches_the_host(self) -> None:
        own_targets = "".join(f"add_library({name} INTERFACE IMPORTED)\n" for name in
                              ("glfw", "glm::glm", "fmt::fmt", "harfbuzz::harfbuzz"))
        leaked = self.leaked_variables(ADD + own_targets)
        # What remains is CMake's record of where each dependency is, which a host means to share.
        shared = r"(?i)zui|^(FIND_PACKAGE_MESSAGE|CMAKE_HAVE_|_?ICU|FREETYPE|Vulkan|PNG|ZLIB)|_DIR$"
        self.assertEqual({name for name in leaked if not re.search(shared, name)}, set())

    def test_the_hosts_own_dependencies_are_used(self) -> None:
        own = "".join(f"add_library({name} INTERFACE)\n"
                      f"target_compile_definitions({name} INTERFACE HOSTS_{name})\n"
                      for name in ("glm", "glfw", "fmt"))
        own += "add_library(glm::glm ALIAS glm)\nadd_library(fmt::fmt ALIAS fmt)\n"
        self.configure(own + ADD + program("zui::app", "zui::gltf"))
        for name in ("glm", "glfw", "fmt"):
            self.assertIn(f"-DHOSTS_{name}", "\n".join(self.commands()))
        self.assertNotRegex(self.cache(), r"\n(glm|glfw3|fmt)_DIR")

    def test_libraries_that_lack_a_dependency_are_left_out_with_the_reason(self) -> None:
        found = self.configure(ADD + program("zui::gizmo_core"), *hide(PACKAGES - BASE_PACKAGES))
        self.assertEqual(found, {"base", "os", "render_data", "render_gl", "editor_session",
                                 "gizmo_core"})
        self.assertIn("zui::fonts is left out: it needs Freetype (on Debian, libfreetype-dev)",
                      self.output)
        self.assertIn("zui::ui is left out: it needs zui::fonts", self.output)
        found = self.configure(ADD + program("zui::ui"),
                               *hide(PACKAGES - BASE_PACKAGES - TEXT_PACKAGES))
        self.assertLessEqual({"ui", "gizmo"}, found)
        self.assertEqual(self.compiled_targets(),
                         {"host", "zui_ui", "zui_os", "zui_fonts", "zui_render_data"})

    def test_linking_a_library_that_was_left_out_names_the_cause(self) -> None:
        self.assertRegex(self.refused(ADD + program("zui::render"), *hide(["Vulkan"])),
                         r"zui::render is left out: it needs Vulkan \(on Debian, libvulkan-dev\).*"
                         r"links to: zui::render but the target was not found")

    def test_a_program_needs_nothing_of_vulkan(self) -> None:
        for options in (hide(["Vulkan"]), ["-DZUI_WITH_VULKAN=OFF"]):
            found = self.configure(ADD + program("zui::app"), *options)
            self.assertEqual(COMPONENTS - found, {"render", "testing_gpu"})
            self.assertIn("zui::app is built without Vulkan", self.output)
            self.assertNotRegex("\n".join(self.commands()), "(?i)vulkan|volk|glslc")
        self.assertIn("zui::render needs Vulkan",
                      self.refused(ADD, "-DZUI_COMPONENTS=render", *hide(["Vulkan"])))

    def test_no_file_of_such_a_program_includes_vulkans_headers(self) -> None:
        self.configure(ADD + program("zui::app"), "-DZUI_WITH_VULKAN=OFF")
        compiles = [line for line in self.commands() if re.search(r"zui_app\.dir\S+ -c ", line)]
        self.assertGreater(len(compiles), 2)
        for line in compiles:
            listing = re.sub(r" -MD .* -c ", " -M ", line)
            headers = subprocess.run(listing, shell=True, cwd=self.build, check=True,
                                     capture_output=True, text=True).stdout
            self.assertNotRegex(headers, "/vulkan/|volk")

    def test_a_list_of_components_looks_for_nothing_else(self) -> None:
        found = self.configure("set(ZUI_COMPONENTS gizmo_ui)\n" + ADD + program("zui::gizmo_ui"))
        self.assertEqual(found,
                         {"base", "os", "fonts", "render_data", "ui", "gizmo_core", "gizmo_ui"})
        self.assertNotRegex(self.cache(), "Vulkan|VOLK|GLSLC|glfw|PNG|fmt")

    def test_glfw_input_needs_no_gpu_command_line_or_system_fonts(self) -> None:
        self.configure("set(ZUI_COMPONENTS glfw_input)\n" + ADD + program("zui::glfw_input"),
                       *hide(["Vulkan", "CLI11", "PNG", "Fontconfig"]))
        self.assertIn("zui_glfw_input", self.compiled_targets())
        self.assertFalse({"zui_app", "zui_render", "zui_testing"} & self.compiled_targets())

    def test_a_listed_component_must_exist_and_have_its_dependencies(self) -> None:
        self.assertIn('names "iu", but the components are: base,',
                      self.refused(ADD, "-DZUI_COMPONENTS=iu"))
        self.assertIn("zui::fonts needs ICU (on Debian, libicu-dev)",
                      self.refused(ADD, "-DZUI_COMPONENTS=ui", *hide(["ICU"])))

    def test_a_host_can_ship_the_notices_and_the_shared_library(self) -> None:
        self.configure(ADD + program("zui::app") + """
            configure_file("${zui_NOTICES}" notices COPYONLY)
            install(TARGETS zui_render LIBRARY NAMELINK_SKIP)""")
        self.assertRegex((self.build / "notices").read_text(), "(?s)The ZUI authors.*Inter Project")
        self.assertIn("libzui_render.so.", (self.build / "cmake_install.cmake").read_text())

    def test_nothing_needs_pkg_config(self) -> None:
        status, output = self.cmake(ROOT, *hide(["PkgConfig"]))
        self.assertEqual(status, 0, output)
        self.assertNotRegex(output, "built without|left out: it needs|example is left out")
        self.assertNotIn("PKG_CONFIG", self.cache())

    def test_fontconfig_atk_and_dbus_are_optional(self) -> None:
        off = [f"-DZUI_WITH_{name}=OFF" for name in ("FONTCONFIG", "ATK", "DBUS")]
        for options in (hide(["Fontconfig", "atk", "DBus1"]), off):
            self.configure(ADD + program("zui::app"), *options)
            commands = "\n".join(self.commands())
            self.assertIn("font_folders.cpp", commands)
            self.assertNotRegex(commands, "fontconfig|system_fonts|atk|glib|dbus")

    def test_a_package_managers_library_is_preferred_to_the_systems(self) -> None:
        prefix = self.folder / "a package manager"
        for package, target in (("harfbuzz", "harfbuzz::harfbuzz"), ("WebP", "WebP::webp"),
                                ("libjpeg-turbo", "libjpeg-turbo::turbojpeg-static")):
            (prefix / "share" / package).mkdir(parents=True)
            (prefix / "share" / package / f"{package}Config.cmake").write_text(
                f"add_library({target} INTERFACE IMPORTED)\n"
                f"set_property(TARGET {target} PROPERTY INTERFACE_LINK_LIBRARIES its_{package})\n")
        self.configure(ADD + program("zui::ui", "zui::gltf"), f"-DCMAKE_PREFIX_PATH={prefix}")
        link = self.commands()[-1]
        self.assertEqual(set(re.findall(r"-lits_(\S+)", link)), {"harfbuzz", "WebP", "libjpeg-turbo"})
        self.assertNotRegex(link, "libharfbuzz|libwebp|libturbojpeg")

    def test_missing_fonts_are_named_with_their_source_and_a_folder_that_serves(self) -> None:
        folder = self.folder / "my fonts"
        options = ("-DZUI_COMPONENTS=fonts", f"-DZUI_FONT_FOLDERS={folder}")
        output = self.refused(ADD, *options)
        self.assertIn(f"set ZUI_FONT_FOLDERS. {folder} ", output)
        names = re.findall(r"(\S+\.[ot]tf) \(on Debian, fonts-\S+\) https://", output)
        self.assertEqual(names, ["Inter-Regular.otf", "Inter-SemiBold.otf", "JetBrainsMono-Regular.ttf",
                                 "MaterialIcons-Regular.ttf"])
        self.configure(ADD, options[1])
        self.assertRegex(self.output, "zui::fonts is left out: .*https://github.com/rsms/inter")

        (folder / "unpacked").mkdir(parents=True)
        for name in names[:-1]:
            (folder / "unpacked" / name).touch()
        self.assertEqual(set(re.findall(r"[\w-]+\.[ot]tf", self.refused(ADD, *options))), {names[-1]})
        (folder / names[-1]).touch()
        self.assertIn("fonts", self.configure(ADD, *options))
        self.assertIn(f"ZUI_FONT_ICONS:FILEPATH={folder / names[-1]}", self.cache())

    def test_zui_by_itself_leaves_nothing_out(self) -> None:
        status, output = self.cmake(ROOT, *hide(["Freetype"]))
        self.assertNotEqual(status, 0)
        self.assertIn("zui::fonts needs Freetype (on Debian, libfreetype-dev)", output)


if __name__ == "__main__":
    unittest.main()
