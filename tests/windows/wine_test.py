"""The Windows editor in a real window, driven from outside Wine. Run it through under_wine.sh."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

EDITOR = sys.argv[1]
SIZE = ("--size", "1000x600")


def run(*command: str, script: bytes = b"") -> str:
    return subprocess.run(command, input=script, stdout=subprocess.PIPE, check=True,
                          timeout=120).stdout.decode()


def xdotool(*words: object) -> str:
    return run("xdotool", *map(str, words)).strip()


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def set_dpi(dpi: int) -> None:
    run("wine", "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD",
        "/d", str(dpi), "/f")


class Editor(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" モデル")))
        self.model = self.folder / "箱.gltf"
        # A square of 2 m that faces +Z, in a file of its own.
        (self.folder / "data").mkdir()
        corners = (-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0)
        (self.folder / "data/é.bin").write_bytes(array("f", corners).tobytes())
        self.before: dict[str, Any] = {
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "Square", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                           "min": [-1, -1, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 72}],
            "buffers": [{"byteLength": 72, "uri": "data/%C3%A9.bin"}]}
        self.model.write_text(json.dumps(self.before))
        self.command: tuple[str, ...] = (
            "wine", EDITOR, windows_path(self.model), "--no-config", *SIZE)

    def pointer_after(self, *scripts: str) -> list[tuple[float, float]]:
        script = "".join(f"{lines}\nstate\n" for lines in scripts).encode()
        states = run(*self.command, "--headless", "--script", "-", script=script).splitlines()
        return [tuple(json.loads(state)["pointer"]) for state in states]

    def open_window(self, *flags: str, title: str = "gltf .* ZUI Editor$") -> None:
        self.editor = self.enterContext(subprocess.Popen([*self.command, *flags]))
        self.addCleanup(self.editor.kill)
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", title)
        eventually(lambda: xdotool("getwindowfocus") == self.window)

    def move(self, point: tuple[float, float], scale: float = 1) -> None:
        facts = run("xwininfo", "-id", self.window)
        left, top = (int(facts.split(f"Absolute upper-left {axis}:")[1].split()[0]) for axis in "XY")
        xdotool("mousemove", left + round(point[0] * scale), top + round(point[1] * scale))

    def edited(self) -> bool:
        return "•" in xdotool("getwindowname", self.window)

    def save_and_close(self) -> Any:
        eventually(self.edited)
        xdotool("key", "ctrl+s")
        eventually(lambda: not self.edited())
        xdotool("key", "alt+F4")
        self.assertEqual(self.editor.wait(60), 0)
        return json.loads(self.model.read_text())

    def shows(self, color: int) -> bool:
        """Whether the screen, which Xvfb keeps in a file, has this colour."""
        return color.to_bytes(3, "little") in Path(os.environ["ZUI_SCREEN"]).read_bytes()

    def check_drag(self, scale: float) -> None:
        inside, origin, metre, grip = self.pointer_after(
            "move world -0.5 0.5 0", "move world 0 0 0", "move world 0.5 0 0",
            "select Square\nmove handle move-x")
        self.open_window("--validate")
        size = xdotool("getwindowgeometry", self.window).split()[-1]
        self.assertEqual(size, f"{1000 * scale:.0f}x{600 * scale:.0f}")
        self.assertFalse(self.shows(0xFFA23A))
        self.move(inside, scale)
        xdotool("click", 1)
        eventually(lambda: self.shows(0xFFA23A))  # The selection's outline.
        self.move(grip, scale)
        eventually(lambda: self.shows(0xFFD83D))  # The handle under the pointer.
        xdotool("mousedown", 1)
        for part in (0.5, 1):
            self.move((grip[0] + (metre[0] - origin[0]) * part,
                       grip[1] + (metre[1] - origin[1]) * part), scale)
        xdotool("mouseup", 1)

        after = self.save_and_close()
        x, y, z = after["nodes"][0].pop("translation")
        # Perspective stretches the axis a little between the origin and the handle.
        self.assertAlmostEqual(x, 0.5, delta=0.1)
        self.assertEqual((y, z), (0, 0))
        self.assertEqual(after, self.before)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"箱.gltf", "data"})

    def test_open_pick_drag_and_save(self) -> None:
        self.check_drag(1)

    def test_the_same_at_144_dpi(self) -> None:
        set_dpi(144)
        self.addCleanup(set_dpi, 96)
        self.check_drag(1.5)

    def test_a_german_keyboard_types_with_altgr_and_has_its_own_z(self) -> None:
        run("setxkbmap", "de")
        self.addCleanup(run, "setxkbmap", "us")
        row, = self.pointer_after("move to Outliner/Square")
        self.open_window()
        self.move(row)
        xdotool("click", 1, "sleep", 0.5, "key", "Delete")
        eventually(self.edited)
        # By X11's key codes: Ctrl and the key that is Y in America, then AltGr and Q.
        xdotool("keydown", 37, "key", 29, "keyup", 37)
        eventually(lambda: not self.edited())
        xdotool("click", 1, "sleep", 0.5, "key", "F2", "sleep", 0.5)
        xdotool("key", 47, "keydown", 108, "key", 24, "keyup", 108, "key", "Return")
        self.assertEqual(self.save_and_close()["nodes"][0]["name"], "ö@")

    def test_a_scene_on_a_share_is_saved_and_recovered_with_its_outside_file(self) -> None:
        # Wine takes this folder for the server, and gives it back as a path on Z: if that is short.
        share = Path(os.environ["WINEPREFIX"], "dosdevices/unc/studio/art", "x" * 250)
        self.addCleanup(shutil.rmtree, share)
        shutil.copytree(self.folder, share)
        self.before["buffers"][0]["uri"] = "../data/%C3%A9.bin"
        level = share / "level/a.gltf"
        level.parent.mkdir()
        level.write_text(json.dumps(self.before))
        command = ("wine", EDITOR, rf"\\studio\art\{share.name}\level\a.gltf",
                   "--headless", "--script", "-")

        elsewhere = self.folder / "b.gltf"
        script = f"save {json.dumps(windows_path(elsewhere))}\n"
        done = subprocess.run(command, input=script, text=True,
                              capture_output=True, check=False, timeout=120)
        self.assertRegex(done.stderr, '"//studio/art/x.* is on a network share')
        self.assertFalse(elsewhere.exists())

        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as editor:
            assert editor.stdin and editor.stdout
            editor.stdin.write(b"select Square\nkey ctrl+d\nstate\n")
            editor.stdin.flush()
            editor.stdout.readline()
            run("wine", "taskkill", "/im", "zui-editor.exe")
            editor.wait(60)
        self.command = ("wine", EDITOR)
        self.open_window(title="ZUI Editor$")
        eventually(lambda: xdotool("key", "Return") or self.edited())
        self.model = level
        after = self.save_and_close()
        self.assertEqual((len(after["nodes"]), after["buffers"]), (2, self.before["buffers"]))

    def test_no_vulkan_driver_gives_one_message(self) -> None:
        shot = windows_path(self.folder / "a.png")
        done = subprocess.run([*self.command, "--headless", "--renderer", "vulkan", "--screenshot", shot],
                              capture_output=True, text=True, check=False, timeout=120,
                              env={**os.environ, "VK_ICD_FILENAMES": "no-such-driver.json"})
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"\Azui-editor: .*Vulkan.*\n\Z")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
