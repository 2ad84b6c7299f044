"""File dialogs and the colour scheme, against a mock of the desktop portal on a private bus."""

import sys
import tempfile
import time
from pathlib import Path

from probe import SKIPPED, ProbeCase, main, wait_until

try:
    from gi.repository import Gio, GLib
except ImportError:
    print("skipped, for want of python3-gi")
    sys.exit(SKIPPED)

PORTAL = "/org/freedesktop/portal/desktop"
SCHEME = ("org.freedesktop.appearance", "color-scheme")


class MockPortal:
    """Answers on GLib's own thread, and keeps the calls that it gets."""

    def __init__(self, address: str, scheme: int = 0, hung: bool = False) -> None:
        self.calls: list[Gio.DBusMessage] = []
        self.scheme = scheme
        self.hung = hung
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
        )
        self.bus.add_filter(self._hear)
        name = GLib.Variant("(su)", ("org.freedesktop.portal.Desktop", 0))
        daemon = "org.freedesktop.DBus"
        self.bus.call_sync(daemon, "/org/freedesktop/DBus", daemon, "RequestName", name, None, 0, -1)

    def _hear(self, _: object, call: Gio.DBusMessage, incoming: bool) -> Gio.DBusMessage | None:
        if not incoming or call.get_message_type() != Gio.DBusMessageType.METHOD_CALL:
            return call
        reply = call.new_method_reply()
        if call.get_member() == "Read" and call.get_body().unpack() == SCHEME:
            # The real one wraps the value twice, too.
            twice = GLib.Variant("v", GLib.Variant("u", self.scheme))
            reply.set_body(GLib.Variant("(v)", (twice,)))
        elif call.get_member() in ("OpenFile", "SaveFile"):
            reply.set_body(GLib.Variant("(o)", (self.handle(call),)))
        if not self.hung:
            self.bus.send_message(reply, 0)
        self.calls.append(call)
        return None

    @staticmethod
    def handle(call: Gio.DBusMessage) -> str:
        sender = call.get_sender()[1:].replace(".", "_")
        return f"{PORTAL}/request/{sender}/{call.get_body()[2]['handle_token']}"

    def next_call(self, member: str) -> Gio.DBusMessage:
        call = wait_until(lambda: self.calls and self.calls.pop(0), f"a call of {member}")
        assert call.get_member() == member, call.print_(0)
        return call

    def respond(self, call: Gio.DBusMessage, code: int, *uris: str) -> None:
        results = GLib.Variant("(ua{sv})", (code, {"uris": GLib.Variant("as", uris)}))
        interface = "org.freedesktop.portal.Request"
        self.bus.emit_signal(call.get_sender(), self.handle(call), interface, "Response", results)

    def change(self, group: str, key: str, value: int) -> None:
        said = GLib.Variant("(ssv)", (group, key, GLib.Variant("u", value)))
        self.bus.emit_signal(None, PORTAL, "org.freedesktop.portal.Settings", "SettingChanged", said)


class PortalCase(ProbeCase):
    def setUp(self) -> None:
        self.bus = self.desktop.start_bus(with_accessibility=False)
        self.addCleanup(self.bus.stop)
        self.address = self.bus.first_line()
        self.folder = Path(tempfile.mkdtemp(dir=self.desktop.folder))

    def start_on_bus(self, *arguments: str) -> None:
        self.start_probe(
            *arguments, DBUS_SESSION_BUS_ADDRESS=self.address, XDG_CONFIG_HOME=str(self.folder)
        )


class FileDialogs(PortalCase):
    def setUp(self) -> None:
        super().setUp()
        self.files = [self.folder / name for name in ("a b%.glb", "模型.gltf", "plain.glb")]
        for file in self.files:
            file.touch()
        self.start_on_bus(str(self.files[0]))

    def expect_own_dialog(self) -> None:
        self.expect(open="yes", typing="yes")
        self.keys("p l a i n period g l b Return")
        self.expect(open="no", chosen=f"{self.files[2]};")

    def test_several_files_are_chosen_while_frames_go_on(self) -> None:
        portal = MockPortal(self.address)
        self.keys("F2")
        call = portal.next_call("OpenFile")
        parent, title, options = call.get_body().unpack()
        self.assertEqual((parent, title), (f"x11:{int(self.window):x}", "Pick"))
        self.assertEqual(bytes(options["current_folder"]), bytes(self.folder) + b"\0")
        self.assertEqual((options["multiple"], options["directory"]), (True, False))
        patterns = [(0, "*.[gG][lL][bB]"), (0, "*.[gG][lL][tT][fF]")]
        self.assertEqual(
            options["filters"], [("*.glb, *.gltf", patterns), ("All files", [(0, "*")])]
        )
        self.keys("w")
        self.expect_frames()
        wait_until(self.probe.falls_asleep, "the program to sleep")
        portal.respond(call, 0, self.files[0].as_uri(), self.files[1].as_uri())
        self.expect(open="no", chosen=f"{self.files[0]};{self.files[1]};", shortcuts="0")
        self.assertEqual(portal.calls, [])
        self.assertEqual(self.probe.errors(), "")

    def test_saving_suggests_the_name_and_adds_the_extension(self) -> None:
        portal = MockPortal(self.address)
        self.keys("F3")
        call = portal.next_call("SaveFile")
        self.assertEqual(call.get_body()[2]["current_name"], "a b%.glb")
        portal.respond(call, 0, (self.folder / "new").as_uri())
        self.expect(open="no", chosen=f"{self.folder}/new.glb;")

    def test_a_folder_is_chosen(self) -> None:
        portal = MockPortal(self.address)
        self.keys("F4")
        call = portal.next_call("OpenFile")
        self.assertTrue(call.get_body()[2]["directory"])
        portal.respond(call, 0, self.folder.as_uri())
        self.expect(open="no", chosen=f"{self.folder};")

    def test_either_side_cancels(self) -> None:
        portal = MockPortal(self.address)
        for code in (1, 2):
            self.keys("F1")
            call = portal.next_call("OpenFile")
            self.expect(open="yes")
            time.sleep(1)  # As a person would.
            portal.respond(call, code)
            self.expect(open="no")
        self.keys("F1")
        call = portal.next_call("OpenFile")
        wait_until(self.probe.falls_asleep, "the program to sleep")
        self.keys("Escape")
        self.assertEqual(portal.next_call("Close").get_path(), portal.handle(call))
        self.expect(open="no", chosen="")

    def test_with_no_portal_the_dialog_is_zuis_own(self) -> None:
        self.keys("F1")
        self.expect_own_dialog()

    def test_with_a_hung_portal_the_dialog_is_zuis_own(self) -> None:
        portal = MockPortal(self.address, hung=True)
        self.keys("F1")
        portal.next_call("OpenFile")
        self.expect_frames()
        self.expect_own_dialog()

    def test_when_the_portal_dies_the_dialog_is_zuis_own(self) -> None:
        portal = MockPortal(self.address)
        self.keys("F1")
        portal.next_call("OpenFile")
        portal.bus.flush_sync()
        portal.bus.close_sync()
        self.expect_own_dialog()

    def test_when_the_bus_dies_the_dialog_is_zuis_own(self) -> None:
        portal = MockPortal(self.address)
        self.keys("F1")
        portal.next_call("OpenFile")
        self.bus.stop()
        self.expect_own_dialog()

    def test_a_script_gets_zuis_own_dialog(self) -> None:
        portal = MockPortal(self.address)
        script = self.folder / "script"
        script.write_text("key f1\nclick plain.glb\nclick Open\n")
        command = [self.probe.process.args[0], str(self.folder), "--no-config", "--script", str(script)]
        self.probe = self.start(*command, DBUS_SESSION_BUS_ADDRESS=self.address)
        self.expect(chosen=f"{self.files[2]};")
        self.assertEqual(portal.calls, [])


class ColorScheme(PortalCase):
    def prefer(self, theme: str) -> None:
        (self.folder / "native-probe").mkdir()
        (self.folder / "native-probe/preferences").write_text(f"zui-preferences 1\ntheme {theme}\n")

    def test_the_system_theme_follows_the_desktop(self) -> None:
        portal = MockPortal(self.address, scheme=2)
        self.prefer("system")
        self.start_on_bus()
        self.expect(theme="light")
        for value, theme in ((1, "dark"), (0, "light"), (1, "dark")):
            portal.change(*SCHEME, value)
            self.expect(theme=theme)
        portal.change(SCHEME[0], "contrast", 2)
        wait_until(self.probe.falls_asleep, "the program to sleep")
        self.expect(theme="dark")

    def test_a_portal_that_starts_later_is_followed(self) -> None:
        self.prefer("system")
        self.start_on_bus()
        self.expect(theme="dark")
        portal = MockPortal(self.address, scheme=2)
        portal.next_call("Read")
        self.expect(theme="light")

    def test_a_hung_portal_stops_no_frame(self) -> None:
        portal = MockPortal(self.address, scheme=2, hung=True)
        self.prefer("system")
        self.start_on_bus()
        portal.next_call("Read")
        self.expect_frames()

    def test_any_other_theme_asks_the_desktop_nothing(self) -> None:
        portal = MockPortal(self.address, scheme=2)
        self.prefer("default")
        self.start_on_bus()
        wait_until(self.probe.falls_asleep, "the program to sleep")
        self.expect(theme="dark")
        self.assertEqual(portal.calls, [])


if __name__ == "__main__":
    main()
