"""Opens one stored file of each format. Its arguments are the editor and this folder's programs."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

STORED = Path(__file__).resolve().parent / "stored"
EDITOR, TOOL, SCENE, RECOVERY = sys.argv[1:]


def fnv1a(text: str) -> int:
    value = 0xCBF29CE484222325
    for byte in text.encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def walk(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield node
    for child in node["children"]:
        yield from walk(child)


class Stored(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)

    def lines(self, *command: str, script: str = "") -> list[str]:
        done = subprocess.run(command, cwd=self.folder, input=script, text=True, timeout=300,
                              capture_output=True, check=False,
                              env={**os.environ, "XDG_CONFIG_HOME": str(self.folder / "config")})
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines()

    def test_scene(self) -> None:
        self.lines(SCENE, "scene.gltf")

    def test_script_and_flags(self) -> None:
        flags = ["--headless", "--no-config", "--size", "800x600", "--scale", "1", "--script"]
        played = self.lines(TOOL, *flags, "tool.script", "--record", "again.script")
        self.assertEqual(json.loads(played[0]), {"name": "Café", "count": 7, "speed": 0,
                                                 "high": True, "dropped": 2, "commits": 1})
        again = (self.folder / "again.script").read_text() + "model\n"
        self.assertEqual(self.lines(TOOL, *flags, "-", script=again), played)

    def test_editor_script(self) -> None:
        state = json.loads(self.lines(EDITOR, "--headless", "--no-config", "--script",
                                      "editor.script")[0])
        self.assertEqual([(entity["name"], entity["parent"], entity["translation"])
                          for entity in state["entities"]],
                         [("Crate", None, [3, 0, 0]), ("Door", 0, [-3, 0, 0])])
        self.assertEqual((state["selection"], state["undo"]), (["scene"], 1))
        self.assertEqual(state["grid"], {"origin": [0, 2, 0], "rotation": [0, 1, 0, 0]})

    def test_recovery(self) -> None:
        self.assertEqual(self.lines(RECOVERY, "recovery"),
                         ["/scenes/scene.gltf", "Crate", "  Door locked", "Lamp hidden"])

    def test_settings_and_layout(self) -> None:
        settings = self.folder / "config/zui-editor"
        settings.parent.mkdir()
        (self.folder / "settings").rename(settings)
        general = settings / "editor"
        general.write_text(general.read_text().replace("@FOLDER@", str(self.folder)))
        (self.folder / "kit").mkdir()
        shutil.copy(self.folder / "scene.gltf", self.folder / "kit/Barrel.gltf")
        document = f"documents/{fnv1a(str(self.folder / 'scene.gltf'))}-0"
        (settings / "documents/scene").rename(settings / document)

        script = ("move world 1 0 0\nstate\ntree\nexpect Barrel\nexpect Lamp/Show\n"
                  'expect Door/Unlock\nclick "Gizmo settings"\nexpect "Move step" 0.5\n')
        state, tree = map(json.loads, self.lines(EDITOR, "scene.gltf", "--headless", "--size",
                                                 "1650x990", "--script", "-", script=script))
        x, y, width, height = state["viewport"]
        self.assertAlmostEqual(state["pointer"][0], x + width / 2, 3, "the camera's target")
        self.assertAlmostEqual(state["pointer"][1], y + height / 2, 3, "the camera's target")
        self.assertAlmostEqual(tree["rect"][2], 1500, 2, "a scale of 1.1")
        tabs = {node["name"] for node in walk(tree) if node["role"] == "tab"}
        self.assertLessEqual({"Outliner", "Assets", "Scene"}, tabs)
        self.assertNotIn("History", tabs)
        self.assertEqual(list(settings.glob("*.unreadable*")), [])


unittest.main(argv=sys.argv[:1])
