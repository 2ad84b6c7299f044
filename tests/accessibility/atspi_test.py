"""Real programs, read and worked by a real AT-SPI client, on a display and a bus of their own."""

import json
import os
import socket
import subprocess
import sys
import unittest
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

from private_desktop import PATIENCE, Desktop, Program, missing, wait_until

# pyatspi has no type information.
Accessible = Any

PROBE = os.environ.get("ZUI_PROBE", "")
GALLERY = os.environ.get("ZUI_GALLERY", "")
WATCHER = """
import pyatspi
pyatspi.Registry.registerEventListener(lambda event: None, "object:state-changed:focused")
pyatspi.Registry.start()
"""
# It asks over the bus itself, so the bridge never learns that there is a client.
PASSER_BY = """
from gi.repository import Gio
def call(bus, name, path, interface, method):
    return bus.call_sync(name, path, interface, method, None, None, 0, -1, None).unpack()[0]
session = Gio.bus_get_sync(Gio.BusType.SESSION)
address = call(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
flags |= Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
bus = Gio.DBusConnection.new_for_address_sync(address, flags, None, None)
node = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
for _ in range(3):
    node = call(bus, *node, "org.a11y.atspi.Accessible", "GetChildren")[0]
print(call(bus, *node, "org.a11y.atspi.Accessible", "GetRoleName"))
"""


class Heard(NamedTuple):
    kind: str
    source: str
    first: int
    second: int
    data: Any


def pump() -> None:
    while GLib.MainContext.default().iteration(False):
        pass


def walk(node: Accessible) -> Iterator[Accessible]:
    yield node
    for child in node:
        yield from walk(child)


def states(node: Accessible) -> set[str]:
    pump()
    return {pyatspi.stateToString(state) for state in node.getState().getStates()}


def bounds(node: Accessible, coordinates: int) -> list[int]:
    return list(node.queryComponent().getExtents(coordinates))


def catch_up(node: Accessible) -> None:
    """Bounds are never cached, so their answer comes after every event so far."""
    bounds(node, pyatspi.WINDOW_COORDS)
    pump()


def text(node: Accessible) -> str:
    return str(node.queryText().getText(0, -1))


class ClientTest(unittest.TestCase):
    """Any word on standard error fails a test, since ATK reports misuse there."""

    def launch(self, path: str, title: str, *arguments: str) -> None:
        self.heard: list[Heard] = []
        pyatspi.Registry.registerEventListener(self.hear, "object", "window")
        self.addCleanup(pyatspi.Registry.deregisterEventListener, self.hear, "object", "window")
        self.program = desktop.start(path, "--no-config", *arguments)
        self.addCleanup(self.finish)
        self.window_id = desktop.focus_window(title)
        self.window = wait_until(self.find_window, "the program to join the bus")
        wait_until(lambda: "active" in states(self.window), "the window to be active")

    def finish(self) -> None:
        self.assertIsNone(self.program.process.poll())
        self.program.stop()
        self.assertEqual(self.program.errors(), "")

    def find_window(self) -> Accessible:
        pump()
        for app in pyatspi.Registry.getDesktop(0):
            try:
                if app is not None and app.get_process_id() == self.program.process.pid:
                    return app[0] if app.childCount > 0 else None
            except GLib.Error:
                continue  # The program of an earlier test is still leaving.
        return None

    def hear(self, event: Any) -> None:
        try:
            source = event.source.name
        except GLib.Error:
            source = ""
        self.heard.append(
            Heard(str(event.type), source, event.detail1, event.detail2, event.any_data)
        )

    def find(self, role: str, name: str) -> Accessible:
        def search() -> list[Accessible]:
            pump()
            return [n for n in walk(self.window) if n.name == name and n.getRoleName() == role]

        return wait_until(search, f'{role} "{name}"')[0]

    def expect(self, kind: str, source: str, first: int | None = None) -> Heard:
        """Waits for that event, and forgets those up to it, so that order is checked too."""

        def search() -> list[Heard]:
            pump()
            return [e for e in self.heard if e[:2] == (kind, source) and first in (None, e.first)]

        event = wait_until(search, f'{kind} from "{source}"')[0]
        del self.heard[: self.heard.index(event) + 1]
        return event

    def press(self, role: str, name: str) -> None:
        self.assertTrue(self.find(role, name).queryAction().doAction(0))

    def expect_focus(self, name: str) -> None:
        self.expect("object:state-changed:focused", name, 1)


class GalleryTest(ClientTest):
    def test_every_page_reads_as_the_script_command_prints_it(self) -> None:
        self.launch(GALLERY, "ZUI Gallery", "--size", "1280x1280")
        items = self.find("list box", "Pages")
        self.assertEqual(items.description, "", "the window is too low to show every page")
        pages = [item.name for item in items if item.getRoleName() == "list item"]
        self.assertGreater(len(pages), 10)
        script = "".join(f"click {json.dumps('Pages/' + page)}\nmove 0 0\ntree\n" for page in pages)
        printed = subprocess.run(
            [GALLERY, "--headless", "--no-config", "--size", "1280x1280", "--script", "-"],
            input=script,
            capture_output=True,
            text=True,
            check=True,
        ).stdout.splitlines()
        for page, line in zip(pages, printed, strict=True):
            with self.subTest(page):
                self.press("list item", page)
                self.expect_page(page)
                self.compare(self.window, json.loads(line) | {"name": "ZUI Gallery"})

    def expect_page(self, page: str) -> None:
        item = self.find("list item", page)
        wait_until(lambda: "selected" in states(item), f"the page {page}")
        catch_up(item)

    def compare(self, node: Accessible, expected: dict[str, Any]) -> None:
        self.assertEqual(node.name, expected["name"])
        self.assertNotIn(node.getRoleName(), ("unknown", "invalid"))
        for read, printed in zip(bounds(node, pyatspi.WINDOW_COORDS), expected["rect"]):
            self.assertLessEqual(abs(read - printed), 1, expected["name"])
        self.assertEqual(node.childCount, len(expected["children"]), expected["name"])
        for index, child in enumerate(expected["children"]):
            self.assertEqual(node[index].getIndexInParent(), index)
            self.compare(node[index], child)

    def test_a_button_is_pressed_a_slider_is_set_and_the_focus_is_followed(self) -> None:
        self.launch(GALLERY, "ZUI Gallery", "--size", "1280x1280")
        self.press("push button", "Save")
        self.find("label", "Clicks: 1")
        self.expect_focus("Save")
        desktop.xdotool("key", "Tab")
        self.expect_focus("Export")

        self.press("list item", "Fields")
        self.expect_page("Fields")
        slider = next(node for node in walk(self.window) if node.getRoleName() == "slider")
        value = slider.queryValue()
        self.assertLess(value.currentValue, value.maximumValue)
        value.currentValue = value.maximumValue
        self.assertEqual(value.currentValue, value.maximumValue)
        self.expect("object:property-change:accessible-value", slider.name)


class PlaceTest(ClientTest):
    """What Orca turned out to need. orca_test.py has the words that it makes of this."""

    def open(self, page: str) -> None:
        self.launch(GALLERY, "ZUI Gallery", "--size", "900x700", page)

    def test_a_tree_row_has_its_level_with_its_parent_out_of_view(self) -> None:
        self.open("tree")
        self.press("push button", "Reveal the last mesh of folder 3")
        row = self.find("tree item", "Mesh 100000")
        self.assertEqual(set(row.getAttributes()), {"level:2", "posinset:100000", "setsize:100000"})
        parent = row.getRelationSet()[0].getTarget(0)
        self.assertEqual(parent.getRelationSet()[0].getTarget(0), self.find("tree", "Library"))

    def test_a_list_with_rows_out_of_view_tells_its_size_and_their_places(self) -> None:
        self.open("lists")
        messages = self.find("list box", "Messages")
        self.assertEqual(messages.description, "40 items")
        last = [row for row in messages if row.getRoleName() == "table row"][-1]
        rows = last.getRelationSet()[0].getTarget(0).getRelationSet()[0]
        self.assertEqual((rows.getNTargets(), rows.getTarget(39)), (40, last))
        self.assertEqual(self.find("table row", "Row 2").description, "row 3")

    def test_a_table_describes_its_size_its_rows_and_their_fields(self) -> None:
        self.open("table")
        self.assertEqual(self.find("table", "Parts").description, "Table of 200 rows")
        self.assertRegex(self.find("table row", "Frame 2").description, "^Time 16 ms, Draws 759")
        self.assertEqual(self.find("spin button", "Quantity").description, "Part 1")

    def test_menus_have_their_letters_and_shortcuts(self) -> None:
        self.open("menus")
        title = self.find("menu item", "File").queryAction()
        self.assertEqual(title.getKeyBinding(0), "<Alt>F;<Alt>F;")
        desktop.xdotool("key", "Tab", "Tab", "Tab", "Tab", "Tab", "Menu")
        paste = self.find("menu item", "Paste").queryAction()
        self.assertEqual(paste.getKeyBinding(0), "P;P;<Control>V")


class ProbeTest(ClientTest):
    def setUp(self) -> None:
        self.launch(PROBE, "Probe", "--scale", "1.5")

    def test_states(self) -> None:
        usual = {"enabled", "sensitive", "visible", "showing", "focusable"}
        self.assertEqual(self.window.parent.name, "accessible-probe")
        self.assertEqual(states(self.find("push button", "Press")), usual)
        self.assertEqual(
            states(self.find("push button", "Locked")), usual - {"enabled", "sensitive"}
        )
        self.assertEqual(
            states(self.find("entry", "Title")),
            usual | {"editable", "single line", "selectable text"},
        )
        checkbox = self.find("check box", "Visible")
        self.assertEqual(states(checkbox), usual | {"checkable", "checked"})
        self.press("check box", "Visible")
        self.expect("object:state-changed:checked", "Visible", 0)
        self.assertNotIn("checked", states(checkbox))

    def test_bounds_are_physical_pixels_that_follow_the_window(self) -> None:
        button = self.find("push button", "Press")
        self.assertEqual(bounds(button, pyatspi.WINDOW_COORDS), [24, 24, 150, 36])
        desktop.xdotool("windowmove", "--sync", self.window_id, "200", "100")
        wait_until(lambda: bounds(button, pyatspi.DESKTOP_COORDS) == [224, 124, 150, 36], "a move")
        at_point = self.window.queryComponent().getAccessibleAtPoint
        self.assertEqual(at_point(373, 159, pyatspi.DESKTOP_COORDS), button)
        self.assertIsNone(at_point(374, 159, pyatspi.DESKTOP_COORDS))

    def test_only_an_enabled_button_is_pressed(self) -> None:
        self.find("push button", "Locked").queryAction().doAction(0)
        self.press("push button", "Press")
        self.expect("object:property-change:accessible-name", "Presses: 1")

    def test_a_slider_has_its_range_and_keeps_within_it(self) -> None:
        slider = self.find("slider", "Speed")
        value = slider.queryValue()
        self.assertEqual((value.minimumValue, value.currentValue, value.maximumValue), (0, 2.5, 10))
        self.assertEqual(value.minimumIncrement, 0.5)
        value.currentValue = 7
        self.assertEqual(text(slider), "7.000")
        self.assertIn("valuetext:7.000", slider.getAttributes())
        value.currentValue = 70
        self.assertEqual(value.currentValue, 10)

    def test_the_focus_goes_into_a_list_and_a_dialog_and_back(self) -> None:
        self.expect("window:activate", "Probe")
        self.assertTrue(self.find("password text", "Password").queryComponent().grabFocus())
        desktop.xdotool("key", "Tab", "Down", "Down")
        self.expect("object:state-changed:focused", "Password", 0)
        self.expect("object:selection-changed", "Fruit")
        self.expect_focus("Fig")
        selection = self.find("list box", "Fruit").querySelection()
        self.assertEqual(selection.getSelectedChild(0).name, "Fig")

        self.press("push button", "Ask")
        self.expect("object:state-changed:showing", "Really?", 1)
        self.expect_focus("Yes")
        yes = self.find("push button", "Yes")
        self.press("push button", "Yes")
        self.expect_focus("Ask")
        wait_until(lambda: "defunct" in states(yes), "the dialog's button to go")

    def test_the_focus_follows_the_lit_row_of_a_combo(self) -> None:
        for name, before, after in (("Size", "Small", "Large"), ("Searched", "Large", "Small")):
            self.press("combo box", name)
            self.expect_focus(before)
            desktop.xdotool("key", "Down")
            self.expect_focus(after)
            desktop.xdotool("key", "Return")
            self.expect_focus(name)
            combo = self.find("combo box", name)
            self.assertEqual((text(combo), combo.description), (after, ""))

    def test_children_that_come_go_and_move_are_announced(self) -> None:
        steps = self.find("panel", "Steps")
        told = [child.name for child in steps]
        self.press("push button", "Shuffle")
        self.find("label", "Paint")
        catch_up(steps)
        for event in (event for event in self.heard if event.source == "Steps"):
            if event.kind == "object:children-changed:remove":
                del told[event.first]
            elif event.kind == "object:children-changed:add":
                told.insert(event.first, event.data.name)
        self.assertEqual(told, ["Glue", "Paint", "Cut"])
        self.assertEqual([child.name for child in steps], told)

    def test_text_is_counted_in_characters_and_the_caret_is_followed(self) -> None:
        field = self.find("entry", "Title")
        reader = field.queryText()
        self.assertEqual((reader.characterCount, reader.getText(2, 7)), (11, "ïve 猫"))
        self.assertEqual(
            tuple(reader.getStringAtOffset(3, pyatspi.TEXT_GRANULARITY_WORD)), ("naïve ", 0, 6)
        )
        self.assertTrue(reader.setCaretOffset(7))
        self.expect_focus("Title")
        desktop.xdotool("key", "s")
        self.assertEqual(self.expect("object:text-changed:insert", "Title")[2:], (7, 1, "s"))
        self.expect("object:text-caret-moved", "Title", 8)
        desktop.xdotool("key", "shift+Home")
        self.expect("object:text-selection-changed", "Title")
        self.assertEqual((reader.caretOffset, tuple(reader.getSelection(0))), (0, (0, 8)))

        writer = field.queryEditableText()
        writer.deleteText(2, 3)
        self.assertEqual(self.expect("object:text-changed:delete", "Title")[2:], (2, 1, "ï"))
        writer.insertText(2, "ì", len("ì".encode()))
        self.assertEqual(text(field), "naìve 猫s toy")
        writer.setTextContents("new")
        self.assertEqual(text(field), "new")

    def test_a_text_area_is_read_by_line_and_sentence(self) -> None:
        unit_at = self.find("text", "Notes").queryText().getStringAtOffset
        self.assertEqual(tuple(unit_at(2, pyatspi.TEXT_GRANULARITY_LINE)), ("One. Two.\n", 0, 10))
        self.assertEqual(tuple(unit_at(15, pyatspi.TEXT_GRANULARITY_LINE)), ("Three", 10, 15))
        self.assertEqual(tuple(unit_at(6, pyatspi.TEXT_GRANULARITY_SENTENCE)), ("Two.\n", 5, 10))

    def test_a_password_is_never_exposed(self) -> None:
        field = self.find("password text", "Password")
        field.queryText().setCaretOffset(3)
        desktop.xdotool("key", "q")
        event = self.expect("object:text-changed:insert", "Password")
        self.assertEqual(event[2:], (3, 1, "•"))
        self.find("label", "Length: 8")
        self.assertEqual((text(field), field.description), ("•" * 8, ""))
        self.assertEqual(field.queryText().getCharacterAtOffset(0), ord("•"))

    def test_a_client_sees_keys_first_and_may_take_them_but_sees_no_password(self) -> None:
        seen: list[str] = []

        def on_key(event: Any) -> bool:
            seen.append(event.event_string)
            return bool(event.event_string == "x")

        pressed = (pyatspi.KEY_PRESSED_EVENT,)
        pyatspi.Registry.registerKeystrokeListener(on_key, kind=pressed)
        self.addCleanup(pyatspi.Registry.deregisterKeystrokeListener, on_key, kind=pressed)
        fields = (("entry", "Title", "yna"), ("password text", "Password", "•" * 9))
        for role, name, start in fields:
            field = self.find(role, name)
            field.queryText().setCaretOffset(0)
            self.expect_focus(name)
            # It must not block this process, whose answer each key waits for.
            desktop.start("xdotool", "key", "x", "y")
            wait_until(lambda: pump() or len(seen) == 2, "both keys")
            wait_until(lambda: text(field).startswith(start), f"the text of {name}")
            self.assertEqual(seen, ["x", "y"] if name == "Title" else ["*", "*"])
            seen.clear()

    def test_a_selection_is_announced_only_in_the_list_that_has_the_focus(self) -> None:
        self.press("push button", "Shuffle")
        plum = self.find("list item", "Plum")
        wait_until(lambda: "selected" in states(plum), "the selection")
        catch_up(plum)
        self.assertNotIn("object:selection-changed", [event.kind for event in self.heard])

    def test_bytes_that_are_no_utf8_are_replaced(self) -> None:
        name = "Latin-1 caf\ufffd \ufffd %s"
        self.assertEqual(text(self.find("label", name)), name)


class IdleTest(ClientTest):
    def test_an_idle_program_sleeps_while_a_client_listens(self) -> None:
        self.launch(PROBE, "Probe")
        self.assertEqual(self.program.lines()[-1], "assisted")
        wait_until(self.program.falls_asleep, "every thread to sleep")


class AloneTest(unittest.TestCase):
    """The programs here run on desktops that this process is no client of."""

    def setUp(self) -> None:
        self.desktop = self.enterContext(Desktop())
        self.desktop.start_display()

    def launch(self, **variables: str) -> Program:
        program = self.desktop.start(PROBE, "--no-config", **variables)
        self.desktop.focus_window("Probe")
        wait_until(program.falls_asleep, "every thread to sleep")
        return program

    def start_client(self, source: str, address: str) -> Program:
        return self.desktop.start(sys.executable, "-c", source, DBUS_SESSION_BUS_ADDRESS=address)

    def check_works_and_quits_in_silence(self, program: Program) -> None:
        frames = len(program.lines())
        self.desktop.xdotool("key", "Tab")
        wait_until(lambda: len(program.lines()) > frames, "a frame")
        self.desktop.xdotool("key", "ctrl+q")
        self.assertEqual(program.process.wait(PATIENCE / 3), 0)
        self.assertEqual(program.errors(), "")

    def test_frames_are_assisted_only_while_there_is_a_client(self) -> None:
        address = self.desktop.start_bus(with_accessibility=True).first_line()
        program = self.launch(DBUS_SESSION_BUS_ADDRESS=address)
        self.assertEqual(set(program.lines()), {"alone"})
        for _ in range(2):
            watcher = self.start_client(WATCHER, address)
            wait_until(lambda: program.lines()[-1] == "assisted", "the client to be noticed")
            watcher.stop()
            wait_until(lambda: program.lines()[-1] == "alone", "the client to be missed")
        self.check_works_and_quits_in_silence(program)

    def test_a_lone_question_is_answered_from_a_fresh_frame(self) -> None:
        address = self.desktop.start_bus(with_accessibility=True).first_line()
        program = self.launch(DBUS_SESSION_BUS_ADDRESS=address)
        asker = self.start_client(PASSER_BY, address)
        self.assertEqual(asker.first_line(), "push button")
        wait_until(lambda: program.lines()[-1] == "alone", "the interest to lapse")

    def test_no_bus(self) -> None:
        self.check_works_and_quits_in_silence(self.launch())

    def test_an_address_with_no_bus_at_it(self) -> None:
        address = f"unix:path={self.desktop.folder}/nothing"
        self.check_works_and_quits_in_silence(self.launch(DBUS_SESSION_BUS_ADDRESS=address))

    def test_a_bus_with_no_accessibility(self) -> None:
        address = self.desktop.start_bus(with_accessibility=False).first_line()
        self.check_works_and_quits_in_silence(self.launch(DBUS_SESSION_BUS_ADDRESS=address))

    def test_a_bus_that_never_answers_holds_up_neither_start_nor_exit(self) -> None:
        mute = self.enterContext(socket.socket(socket.AF_UNIX))
        mute.bind(f"{self.desktop.folder}/mute")
        mute.listen()
        address = f"unix:path={self.desktop.folder}/mute"
        self.check_works_and_quits_in_silence(self.launch(DBUS_SESSION_BUS_ADDRESS=address))

    def test_a_bus_that_goes_away(self) -> None:
        bus = self.desktop.start_bus(with_accessibility=True)
        program = self.launch(DBUS_SESSION_BUS_ADDRESS=bus.first_line())
        self.start_client(WATCHER, bus.first_line())
        wait_until(lambda: program.lines()[-1] == "assisted", "the client to be noticed")
        bus.stop()
        wait_until(program.falls_asleep, "every thread to sleep")
        self.check_works_and_quits_in_silence(program)


if __name__ == "__main__":
    absent = missing() + ([] if find_spec("pyatspi") else ["python3-pyatspi"])
    if absent or not PROBE:
        print("skipped:", "not installed: " + ", ".join(absent) if absent else "built without ATK")
        sys.exit(77)
    with Desktop() as desktop:
        desktop.start_display()
        bus_address = desktop.start_bus(with_accessibility=True).first_line()
        desktop.environment["DBUS_SESSION_BUS_ADDRESS"] = bus_address
        # The client connects as it is imported, so it must first lose sight of the user's session.
        os.environ.clear()
        os.environ.update(desktop.environment)
        import pyatspi
        from gi.repository import GLib

        passed = unittest.main(exit=False, warnings="ignore").result.wasSuccessful()
    sys.exit(0 if passed else 1)
