"""Types Korean into a real window, through IBus's own daemon and its Hangul engine.

On the two-set keyboard, "gks" is 한, "rmf" is 글, and "r" alone is ㄱ.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from probe import SKIPPED, ProbeCase, main, wait_until

try:
    from gi.repository import Gio, GLib
except ImportError:
    print("skipped, for want of python3-gi")
    sys.exit(SKIPPED)

FIRST, SECOND, SECRET, NOTHING = 32, 72, 112, 300
CLOSE_ON_F8 = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard><keybind key="F8"><action name="Close"/></keybind></keyboard>
</openbox_config>"""


class TypingCase(ProbeCase):
    def click(self, y: int, then: str = "") -> None:
        """The keys follow the click at once, so that they come before the next frame."""
        # GLFW drops a second press of one key within a millisecond.
        keys = ["key", "--delay", "2", *then.split()] if then else []
        self.desktop.xdotool(*self.click_at(y), *keys)

    def expect_dead_keys_and_compose(self) -> None:
        layout = "setxkbmap us -variant intl -option compose:menu".split()
        subprocess.run(layout, env=self.desktop.environment, check=True)
        self.addCleanup(subprocess.run, ["setxkbmap", "us"], env=self.desktop.environment)
        self.click(FIRST)
        # These are the key codes of the apostrophe and the Menu key.
        self.keys("48 e 135 o c x")
        self.expect(first="é©x", composition="")


class WithoutDaemon(TypingCase):
    def test_dead_keys_and_compose_work(self) -> None:
        self.start_probe("--no-config")
        self.expect_dead_keys_and_compose()

    def test_an_address_that_nobody_listens_at_loses_no_key(self) -> None:
        self.start_probe("--no-config", IBUS_ADDRESS=f"unix:path={self.desktop.folder}/nobody")
        self.click(FIRST, "a b c BackSpace d")
        self.expect(first="abd")
        self.assertEqual(self.probe.errors(), "")


class IbusCase(TypingCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        bus = cls.desktop.start_bus(with_accessibility=False)
        cls.desktop.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.first_line()

    def setUp(self) -> None:
        self.start_daemon()
        self.start_probe("--no-config", XMODIFIERS="@im=ibus")

    def start_daemon(self) -> None:
        self.daemon = self.start(
            "ibus-daemon", "--xim", "--panel=disable", "--emoji-extension=disable"
        )
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)

        def address() -> str | None:
            for file in (self.desktop.folder / ".config/ibus/bus").glob("*"):
                said = dict(line.partition("=")[::2] for line in file.read_text().splitlines())
                if said.get("IBUS_DAEMON_PID") == str(self.daemon.process.pid):
                    return said["IBUS_ADDRESS"]
            return None

        flags = Gio.DBusConnectionFlags
        self.ibus = Gio.DBusConnection.new_for_address_sync(
            wait_until(address, "IBus to start"),
            flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION,
        )
        wait_until(self.config_runs, "IBus's settings")
        self.call("org.freedesktop.IBus", "SetGlobalEngine", "(s)", "hangul")

    def config_runs(self) -> bool:
        name = "org.freedesktop.IBus.Config"
        return self.call("org.freedesktop.DBus", "NameHasOwner", "(s)", name)[0]

    def call(self, service: str, method: str, signature: str, *arguments: object) -> GLib.Variant:
        path = "/" + service.replace(".", "/")
        given = GLib.Variant(signature, arguments)
        return self.ibus.call_sync(service, path, service, method, given, None, 0, -1)

    def be_the_panel(self, method: str) -> list[tuple[int, ...]]:
        """Returns a list that gets the arguments of each call of that method."""
        places: list[tuple[int, ...]] = []

        def hear(_: object, message: Gio.DBusMessage, incoming: bool) -> Gio.DBusMessage:
            if incoming and message.get_member() == method:
                places.append(message.get_body().unpack())
            return message

        self.ibus.add_filter(hear)
        self.call("org.freedesktop.DBus", "RequestName", "(su)", "org.freedesktop.IBus.Panel", 0)
        return places

    def begin_korean(self, y: int = FIRST) -> None:
        self.click(y, "shift+space g k s")
        self.expect(composition="한")


class HangulCase(IbusCase):
    """What holds on Wayland too: see ibus_wayland_test.py."""

    def test_composition_shows_in_the_field_and_is_committed_once(self) -> None:
        self.begin_korean()
        self.expect(first="")
        self.keys("r m f")
        self.expect(first="한", composition="글")
        self.keys("BackSpace")
        self.expect(first="한", composition="그")
        self.keys("space 1 BackSpace shift+space a")
        self.expect(first="한그 a", composition="")
        self.assertEqual(self.probe.errors(), "")

    def test_fast_typing_keeps_its_order_across_fields(self) -> None:
        self.click(FIRST, "shift+space" + " g k s r m f" * 20 + " Tab r m f Return")
        self.expect(first="한글" * 20, second="글", composition="")

    def test_a_click_leaves_the_text_in_the_field_where_it_began(self) -> None:
        self.begin_korean()
        self.click(SECOND, "r m f space")
        self.expect(first="한", second="글 ", composition="")

    def test_passwords_and_shortcuts_never_reach_the_engine(self) -> None:
        self.begin_korean()
        self.click(SECRET, "g k s")
        self.expect(first="한", secret="gks", composition="")
        self.click(SECOND, "r m f space")
        self.expect(second="글 ")
        self.click(NOTHING, "w w")
        self.expect(shortcuts="2")

    def test_a_hung_daemon_stops_no_frame_and_loses_no_key(self) -> None:
        self.begin_korean()
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.keys("r m f")
        self.expect_frames()
        self.expect(first="한rmf", composition="")
        self.daemon.process.send_signal(signal.SIGCONT)
        # On Wayland, GLFW keeps waking to animate any pointer but the arrow.
        self.desktop.xdotool("mousemove", "--window", self.window, "300", str(NOTHING))
        wait_until(self.probe.falls_asleep, "the daemon's late answers")
        self.keys("r m f space")
        self.expect(first="한rmf글 ", composition="")

    def test_a_program_starts_beside_a_hung_daemon(self) -> None:
        self.probe.stop()
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.start_probe("--no-config", XMODIFIERS="@im=ibus")
        self.click(FIRST, "a b c")
        self.expect(first="abc")

    def test_a_killed_daemon_loses_nothing_and_its_successor_is_found(self) -> None:
        self.begin_korean()
        os.killpg(self.daemon.process.pid, signal.SIGKILL)
        self.daemon.process.wait()
        self.keys("a b")
        self.expect(first="한ab", composition="")
        self.start_daemon()
        self.keys("shift+space r m f space")
        self.expect(first="한ab글 ")


class OnX11(HangulCase):
    def test_dead_keys_and_compose_work(self) -> None:
        self.expect_dead_keys_and_compose()

    def test_losing_the_focus_commits(self) -> None:
        self.begin_korean()
        root = self.desktop.xdotool("search", "--maxdepth", "0", "--name", "")
        self.desktop.xdotool("windowfocus", root)
        self.expect(first="한", composition="")
        self.desktop.focus_window("Native probe")
        self.keys("r m f space")
        self.expect(first="한글 ")

    def test_the_panel_is_told_where_the_caret_is(self) -> None:
        places = self.be_the_panel("SetCursorLocation")
        self.desktop.xdotool("windowmove", "--sync", self.window, "200", "100")
        self.begin_korean(SECOND)
        # After the window's corner, the padding, the field's own and one syllable.
        wait_until(lambda: places and 200 + 20 + 12 < places[-1][0] < 200 + 20 + 30, "the caret")
        _, y, _, height = places[-1]
        self.assertAlmostEqual(y + height / 2, 100 + SECOND, delta=2)
        self.desktop.xdotool("windowmove", self.window, "200", "150")
        wait_until(lambda: places[-1][1] == y + 50, "the caret to follow the window")

    def test_each_window_composes_at_its_own_caret(self) -> None:
        places = self.be_the_panel("SetCursorLocation")
        self.keys("F5")
        note = self.desktop.focus_window("Note")
        self.desktop.xdotool("windowmove", note, "800", "600")
        self.desktop.focus_window("Native probe")
        self.begin_korean()
        self.window = self.desktop.focus_window("Note")
        self.click(FIRST, "r m f")
        self.expect(first="한", note="", composition="글")
        wait_until(lambda: 832 < places[-1][0] < 850 and 615 < places[-1][1] < 632, "the caret")
        self.desktop.focus_window("Native probe")
        self.expect(first="한", note="글", composition="")

    def test_another_xim_server_is_left_in_charge(self) -> None:
        self.probe.stop()
        self.start_probe("--no-config", XMODIFIERS="@im=uim")
        self.click(FIRST, "shift+space g k s")
        self.expect(first=" gks")


class UnderOpenbox(IbusCase):
    """On a display of its own, since GLFW 3.3.8 aborts on one whose window manager has ended."""

    def test_closing_the_window_commits(self) -> None:
        settings = self.desktop.folder / "openbox.xml"
        settings.write_text(CLOSE_ON_F8)
        options = ["--sm-disable", "--config-file", str(settings), "--startup", "echo ready"]
        self.start("openbox", *options).first_line()
        self.desktop.focus_window("Native probe")
        self.begin_korean()
        self.keys("F8")
        self.assertEqual(self.probe.process.wait(30), 0)
        self.expect(first="한")


if __name__ == "__main__":
    if not Path("/usr/share/ibus/component/hangul.xml").exists():
        print("skipped, for want of ibus-hangul")
        sys.exit(SKIPPED)
    main("ibus-daemon", "openbox", "setxkbmap", cases=["OnX11", "UnderOpenbox", "WithoutDaemon"])
