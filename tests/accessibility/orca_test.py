"""What Orca says as a user works the gallery and the editor with the keys.

Usage: orca_test.py FOLDER [TEST...], where FOLDER holds the two programs."""

import sys
import unittest
from pathlib import Path

from private_desktop import Desktop
from screen_reader import Orca


class OrcaTest(unittest.TestCase):
    def launch(self, name: str, title: str, *arguments: str) -> None:
        program = desktop.start(str(programs / name), "--no-config", *arguments)
        self.addCleanup(lambda: self.assertEqual(program.errors(), ""))
        self.addCleanup(program.stop)
        desktop.focus_window(f".*{title}")
        orca.listen(f"{title} frame")

    def press(self, keys: str, speech: str) -> None:
        """Each key but the last is only waited for. The last must give exactly that speech."""
        *earlier, last = keys.split()
        for key in earlier:
            desktop.xdotool("key", key)
            orca.listen()
        desktop.xdotool("key", last)
        self.assertEqual(orca.listen(speech), speech)

    def tab_to(self, name: str, speech: str) -> None:
        for _ in range(40):
            desktop.xdotool("key", "Tab")
            if name in (said := orca.listen("tab")):
                return self.assertEqual(said, "tab | " + speech)
        self.fail(f"Tab never reached {name}")


class GalleryTest(OrcaTest):
    def open(self, page: str) -> None:
        self.launch("zui-gallery", "ZUI Gallery", "--size", "700x500", page)

    def test_fields(self) -> None:
        self.open("fields")
        self.tab_to("UI scale", "UI scale combo box | 100%")
        self.tab_to("Name", "Name entry Crate 2 selected")
        self.press("Home Right", "r")
        self.press("x BackSpace", "backspace | x")
        self.press("End shift+Left", "left shift | 2 | selected")
        self.press("Menu", "Context menu menu | Cut Ctrl+X")
        self.press("Down", "Copy Ctrl+C")
        self.press("Escape", "escape | Name entry Crate 2 selected")
        # Orca's commands for the title, the time and "where am I" must type nothing.
        self.press("End Insert+KP_Enter", "ZUI Gallery")
        self.press("Insert+t KP_Enter", "Name entry Crate 2")
        self.tab_to("Angle", "Angle slider 45°")
        self.tab_to("Rate", "Rate slider 0.0004")

    def test_a_password_is_not_spoken(self) -> None:
        self.open("editing")
        self.tab_to("Password", "Password password text  11 bullet characters selected")
        desktop.xdotool("key", "End", "q")
        self.assertNotIn("q", orca.listen())

    def test_tree(self) -> None:
        self.open("tree")
        self.tab_to("Library", "Library tree")
        self.press("Down", "Folder 1 | collapsed | tree level 1")
        self.press("Right", "expanded")
        self.press("Down", "Mesh 1 | tree level 2 | row 1")
        self.press("Next Next Left", "Folder 1 | expanded | tree level 1")

    def test_table(self) -> None:
        self.open("table")
        self.tab_to("Frames", "Frames | Table of 10000000 rows")
        self.press("Down Down", "Frame 2 | Time 16 ms, Draws 759, Slowest pass Tone map, row 2")
        self.tab_to("Quantity", "Quantity 0 spin button | Part 1")

    def test_a_list_has_the_size_of_all_its_rows(self) -> None:
        self.open("lists")
        self.tab_to("Rows", "Rows | list box | 10000000 items")
        self.press("Down ctrl+Down", "left control | Row 1 | not selected, row 2")
        self.press("End", "Row 9999999 | row 10000000")
        self.tab_to("Messages", "Messages | list box | 40 items")

    def test_menus(self) -> None:
        self.open("menus")
        self.press("alt+f", "left alt | f | File menu | Open")
        self.press("Right", "View menu | Grid check menu item checked")


class EditorTest(OrcaTest):
    def test_outliner_menus_and_palette(self) -> None:
        self.launch("zui-editor", "ZUI Editor", "--size", "900x600")
        self.press("F6", "F6 | Outliner page tab")
        self.tab_to("Scene", "Scene tree")
        self.press("Down Down", "Wall north | tree level 2")
        desktop.xdotool("key", "alt+a")
        orca.listen("Add menu | Cube")
        desktop.xdotool("key", "Return")
        # The history's new row is selected, but does not have the focus.
        self.assertNotIn("Add Cube", orca.listen("Cube"))
        self.press("F6 F6", "F6 | Scene page tab | unsaved changes")
        self.press("ctrl+p s", "s | Save | Ctrl+S")

    def test_a_torn_off_panel(self) -> None:
        self.launch("zui-editor", "ZUI Editor", "--size", "640x400")
        # Orca's "where am I" counts the rows that are out of view too.
        self.press("F6", "F6 | Outliner page tab")
        self.tab_to("Scene", "Scene tree")
        self.press("Down KP_Enter", "Courtyard tree item | 1 of 3 | expanded tree level 1")
        self.press("Down KP_Enter", "Wall north tree item | 1 of 4 | tree level 2")
        self.press("shift+F6 F6 Menu n", "n | Outliner frame | Outliner page tab")
        self.tab_to("Scene", "Scene tree | Wall north | tree level 2")
        self.press("Insert+KP_Enter", "Outliner")
        # The question is the main window's, and the focus then returns.
        main = "Untitled • – ZUI Editor frame"
        question = "Save your changes? dialog Untitled has changes that are not saved"
        self.press("Delete ctrl+n", f"left control | n | {main} | {question} | Save push button")
        self.press(
            "Escape", "escape | Outliner frame | Outliner panel | Scene tree | Wall west | tree level 2"
        )
        self.press("F6", f"F6 | {main} | History page tab")


if __name__ == "__main__":
    programs = Path(sys.argv.pop(1)).resolve()
    with Desktop() as desktop:
        desktop.start_display()
        desktop.environment["DBUS_SESSION_BUS_ADDRESS"] = desktop.start_bus(True).first_line()
        orca = Orca(desktop)
        passed = unittest.main(exit=False).result.wasSuccessful()
    sys.exit(0 if passed else 1)
