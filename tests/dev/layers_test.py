"""No include points upward or sideways, and programs include only public headers."""

import posixpath
import re
import unittest
from collections.abc import Iterator, Mapping
from pathlib import Path

# Each layer, from the bottom, with the layers that it uses. It may use what those use, too. A file
# belongs to the longest path here that holds it.
LAYERS: dict[str, list[str]] = {
    "base": [],
    "os": ["base"],
    "fonts": ["os"],
    "shaders": ["base"],
    "render/data": ["base"],
    "render": ["render/data", "shaders"],
    "render/gl": ["render/data", "shaders"],

    "editor_session": ["render/data", "os"],
    "editor_session/gltf/src/format": ["editor_session"],
    "editor_session/gltf": ["editor_session/gltf/src/format"],
    "editor_session/gltf/src/read": ["editor_session/gltf"],
    "editor_session/gltf/src/write": ["editor_session/gltf/src/read"],
    "editor_session/gltf/src/recovery": ["editor_session/gltf/src/write"],
    "editor_session/gltf/src/kit.cpp": ["editor_session/gltf/src/write"],

    "zui/src/tree": ["fonts", "render/data", "os"],
    "zui/src/layout": ["zui/src/tree"],
    "zui/src/input": ["zui/src/tree"],
    "zui/src/paint": ["zui/src/tree"],
    "zui/src/frame": ["zui/src/layout", "zui/src/input", "zui/src/paint"],
    "zui/src/widgets": ["zui/src/frame"],
    "zui/src/inspector": ["zui/src/widgets"],
    "zui/src/create_context.cpp": ["zui/src/inspector"],

    "testing": ["zui/src/widgets", "render"],
    "gizmo": ["base"],
    "gizmo/bridge": ["gizmo", "zui/src/widgets"],
    "gizmo/viewport": ["gizmo/bridge", "editor_session"],
    "app/platform": ["zui/src/widgets", "render"],
    "app": ["app/platform", "testing", "render/gl"],
    "editor/panels": ["zui/src/widgets", "editor_session"],
    "editor": ["editor/panels", "app", "gizmo/viewport", "editor_session/gltf"],
    "tools": ["editor"],
    "examples": ["editor"],
    "tests": ["tools", "examples"],
}

# What belongs to a layer without lying in its folder.
UI = "zui/include/zui/ui/"
MEMBERS: dict[str, list[str]] = {
    "zui/src/tree": [UI + name + ".hpp" for name in
                     "box commands cursor icon keys semantics state theme ui".split()],
    "zui/src/input": [UI + "events.hpp", UI + "interact.hpp"],
    "zui/src/paint": [UI + "paint.hpp", UI + "path.hpp", UI + "trace.hpp"],
    "zui/src/frame": [UI + "context.hpp", UI + "drag_drop.hpp", UI + "edits.hpp", UI + "host.hpp",
                      UI + "window_placement.hpp"],
    "zui/src/widgets": [UI + "widgets", UI + "widgets.hpp", UI + "dock.hpp", UI + "dock_layout.hpp",
                        UI + "files.hpp", UI + "settings_reader.hpp", "zui/src/dock",
                        "zui/src/code", "zui/src/editing", "zui/src/lists",
                        "zui/src/plots", "zui/src/timeline"],
    "app/platform": ["app/include/zui/app/system_fonts.hpp"],
}

# Each folder within these has only its own files and the libraries' public headers.
PUBLIC_ONLY = ("editor/", "tools/", "examples/")

# The frame implements every function that takes a Ui, so a layer that held one could call upward
# with no include to show for it.
BELOW_THE_FRAME = ("zui/src/tree/", "zui/src/layout/", "zui/src/input/", "zui/src/paint/")

# These rest on std::atomic's wait, which misses a notification now and then in MinGW's GCC 12.
LOSES_WAKE_UPS = re.compile(r"std::(stop_callback|condition_variable_any|latch|barrier|\w+_semaphore)")

ROOT: Path = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)', re.MULTILINE)
OWNERS: dict[str, str] = {layer: layer for layer in LAYERS} | {
    path: layer for layer, paths in MEMBERS.items() for path in paths}


def layer_of(file: str) -> str | None:
    while file and file not in OWNERS:
        file = posixpath.dirname(file)
    return OWNERS.get(file)


def may_use(user: str, used: str | None) -> bool:
    return user == used or any(may_use(below, used) for below in LAYERS[user])


def resolve(file: str, quoted: bool, name: str, files: Mapping[str, str]) -> str | None:
    """The project's file that an include names: of several, the nearest."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
    if quoted and beside in files:
        return beside
    endings = (f"/{name}",) if quoted else (f"/include/{name}", f"/src/{name}")
    found = [other for other in files if f"/{other}".endswith(endings)]
    found.sort(key=lambda other: len(posixpath.commonpath([file, other])))
    return found[-1] if found else None


def is_private_to(file: str, header: str) -> bool:
    public = "/include/zui/" in header and "/detail/" not in header
    return not public and file.split("/")[:2] != header.split("/")[:2]


def faults(files: Mapping[str, str]) -> Iterator[str]:
    """`files` has the text of each path."""
    for file, text in files.items():
        layer = layer_of(file)
        if layer is None:
            yield f"{file} is in no layer"
        if layer is None or layer == "tests":
            continue
        code = re.sub("//.*", "", text)
        if file.startswith(BELOW_THE_FRAME) and re.search(r"\b(Ui|Core)\b", code):
            yield f"{file} names the frame's Ui or Core"
        if lost := LOSES_WAKE_UPS.search(code):
            yield f"{file} uses {lost[0]}, which can hang with MinGW; see zui::Worker"
        for bracket, name in INCLUDE.findall(text):
            header = resolve(file, bracket == '"', name, files)
            if header is None:
                if bracket == '"' or name.startswith("zui/"):
                    yield f"{file} includes {name}, which is not found"
            elif not may_use(layer, layer_of(header)):
                yield f"{file} includes {header}, but {layer} may not use {layer_of(header)}"
            elif file.startswith(PUBLIC_ONLY) and is_private_to(file, header):
                yield f"{file} includes {header}, which is private"


def project_files() -> dict[str, str]:
    folders = {cmake.parent for cmake in ROOT.glob("*/CMakeLists.txt")}
    folders |= {ROOT / layer.split("/")[0] for layer in LAYERS}
    return {file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
            for folder in sorted(folders) for file in sorted(folder.rglob("*"))
            if file.suffix in (".cpp", ".hpp", ".h", ".c", ".mm")}


class Layers(unittest.TestCase):
    maxDiff = None
    files = project_files()

    def test_the_project_keeps_to_its_layers(self) -> None:
        self.assertEqual(list(faults(self.files)), [])

    def test_the_table_names_what_exists_from_the_bottom_up(self) -> None:
        self.assertEqual([path for path in OWNERS if not (ROOT / path).exists()], [])
        order = list(LAYERS)
        for layer, uses in LAYERS.items():
            self.assertLessEqual(set(uses), set(order[:order.index(layer)]), layer)

    def test_each_kind_of_fault_is_found(self) -> None:
        headers = dict.fromkeys(self.files, "")
        for file, text, fault in [
            ("base/src/a.cpp", "#include <zui/ui/box.hpp>", "base may not use zui/src/tree"),
            ("editor_session/src/a.cpp", "#include <zui/ui/ui.hpp>", "may not use zui/src/tree"),
            ("zui/src/tree/a.cpp", '#include "frame/core.hpp"', "may not use zui/src/frame"),
            ("zui/src/layout/a.cpp", '# include "../paint/text.hpp"', "may not use zui/src/paint"),
            ("zui/src/paint/a.cpp", "#include <zui/ui/interact.hpp>", "may not use zui/src/input"),
            (UI + "box.hpp", "#include <zui/ui/paint.hpp>", "may not use zui/src/paint"),
            ("zui/src/frame/a.cpp", "#include <inspector/panel.hpp>", "use zui/src/inspector"),
            ("zui/src/input/a.hpp", "class Core;", "names the frame's Ui or Core"),
            ("editor_session/gltf/src/read/a.cpp", '#include "write/save.hpp"', "src/write"),
            ("app/src/a.cpp", '#include "support/catch.hpp"', "may not use tests"),
            ("app/platform/a.cpp", "#include <zui/testing/driver.hpp>", "may not use testing"),
            ("tools/gallery/a.cpp", '#include "tree/tree.hpp"', "is private"),
            ("examples/hello/a.cpp", '#include "../../zui/src/frame/core.hpp"', "is private"),
            ("editor/shell/a.cpp", "#include <os/paths.hpp>", "is private"),
            ("fonts/src/a.cpp", "#include <zui/ui/absent.hpp>", "is not found"),
            ("app/src/a.cpp", "std::condition_variable_any a;", "can hang with MinGW"),
            ("zui/src/new/a.cpp", "", "is in no layer"),
        ]:
            with self.subTest(file=file):
                (found,) = faults(headers | {file: text})
                self.assertIn(fault, found)


if __name__ == "__main__":
    unittest.main()
