"""ibus_test.py's cases under Weston, whose screen is a window in Xvfb and is all the probe's.

ZUI_GLFW names a folder that holds a libglfw.so.3 with Wayland support.
"""

import os
import signal
import tempfile

from ibus_test import SECOND, HangulCase
from probe import main, wait_until


class OnWayland(HangulCase):
    def start_daemon(self) -> None:
        # It names its file for this display, and not for X11's.
        self.desktop.environment["WAYLAND_DISPLAY"] = "zui"
        super().start_daemon()

    def start_probe(self, *arguments: str, **variables: str) -> None:
        runtime = tempfile.mkdtemp(dir=self.desktop.folder)
        if weston := getattr(self, "weston", None):
            weston.process.send_signal(signal.SIGKILL)
            weston.process.wait()
        options = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config"
        options += " --width=708 --height=524 --socket=zui"
        self.weston = self.start("weston", *options.split(), XDG_RUNTIME_DIR=runtime)
        self.window = self.desktop.xdotool("search", "--sync", "--onlyvisible", "--class", "weston")
        self.desktop.xdotool("windowfocus", "--sync", self.window)
        wait_until(lambda: os.path.exists(f"{runtime}/zui"), "Weston")
        self.probe = self.start(
            os.environ["ZUI_PROBE"],
            *arguments,
            "--size=600x400",
            **variables,
            DISPLAY="",
            XDG_RUNTIME_DIR=runtime,
            XDG_SESSION_TYPE="wayland",
            LD_LIBRARY_PATH=os.environ["ZUI_GLFW"],
        )
        self.expect(width="700")
        wait_until(self.probe.falls_asleep, "the window to show")

    def click_at(self, y: int) -> list[str]:
        """GLFW draws a title bar of its own, and takes no position from the pointer's entry."""
        return [*f"mousemove --window {self.window} 350 400".split(), *super().click_at(y + 20)]

    def expect_frames(self) -> None:
        """The compositor alone sizes the window, so the typed text must stand for them."""

    def test_the_panel_is_told_where_the_caret_is_within_the_window(self) -> None:
        places = self.be_the_panel("SetCursorLocationRelative")
        self.begin_korean(SECOND)
        wait_until(lambda: places and 20 + 12 < places[-1][0] < 20 + 30, "the caret")
        _, y, _, height = places[-1]
        self.assertAlmostEqual(y + height / 2, SECOND, delta=2)


if __name__ == "__main__":
    main("ibus-daemon", "weston", cases=["OnWayland"])
