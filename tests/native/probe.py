"""What ibus_test.py and portal_test.py share: the probe's window, on a private desktop."""

import os
import shutil
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "accessibility"))
from private_desktop import Desktop, Program, wait_until  # noqa: E402

SKIPPED = 77


class ProbeCase(unittest.TestCase):
    desktop: Desktop

    @classmethod
    def setUpClass(cls) -> None:
        cls.desktop = cls.enterClassContext(Desktop())
        cls.desktop.environment["NO_AT_BRIDGE"] = "1"
        cls.desktop.start_display()

    def start(self, *command: str, **variables: str) -> Program:
        program = self.desktop.start(*command, **variables)
        self.addCleanup(program.stop)
        return program

    def start_probe(self, *arguments: str, **variables: str) -> None:
        self.probe = self.start(os.environ["ZUI_PROBE"], *arguments, **variables)
        self.expect(width="700")
        self.window = self.desktop.focus_window("Native probe")

    def state(self) -> dict[str, str]:
        return dict(line.split("=", 1) for line in self.probe.lines())

    def expect(self, **wanted: str) -> None:
        try:
            wait_until(lambda: wanted.items() <= self.state().items(), str(wanted))
        except AssertionError as error:
            self.fail(f"{error}; the probe has {self.state()}\n{self.probe.errors()}")

    def keys(self, chords: str) -> None:
        self.desktop.xdotool("key", *chords.split())

    def click_at(self, y: int) -> list[str]:
        """xdotool's words for a click in the window."""
        return f"mousemove --window {self.window} 300 {y} click --delay 0 1".split()

    def expect_frames(self) -> None:
        self.desktop.xdotool("windowsize", self.window, "690", "500")
        self.expect(width="690")


def main(*tools: str, cases: list[str] | None = None) -> None:
    missing = [tool for tool in ("Xvfb", "xdotool", "dbus-daemon", *tools) if not shutil.which(tool)]
    if "ZUI_PROBE" not in os.environ:
        missing.append("a build with D-Bus")
    if missing:
        print("skipped, for want of:", ", ".join(missing))
        sys.exit(SKIPPED)
    unittest.main(defaultTest=cases)
