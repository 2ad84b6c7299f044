"""The distribution's own Orca on a private desktop, with its speech written out and not voiced."""

import re
import time

from private_desktop import Desktop, wait_until

# Orca runs this file as it starts. Its log is buffered, so the speech in it is passed on at once.
CUSTOMIZATIONS = """
import orca.debug, orca.settings
orca.settings.speechServerFactory = ""
orca.settings.speechFactoryModules = []
orca.settings.enableBraille = False
orca.settings.enableSound = False
def println(level, text="", *rest, **named):
    if text.startswith("SPEECH OUTPUT"):
        print(text.replace("\\n", " "), flush=True)
orca.debug.println = println
"""
UTTERANCE = re.compile(r"SPEECH OUTPUT: '(.*?)'(?: voice=\w+)? ?(?:\{.*|None)?$")


class Orca:
    def __init__(self, desktop: Desktop) -> None:
        self.desktop = desktop
        folder = desktop.folder / ".local/share/orca"
        folder.mkdir(parents=True)
        (folder / "orca-customizations.py").write_text(CUSTOMIZATIONS)
        self.program = desktop.start("orca")
        self.read = 0
        wait_until(self.started, "Orca to start")

    def started(self) -> bool:
        # It refuses to while the same user runs another.
        assert self.program.process.poll() is None, f"Orca ended: {self.program.lines()}"
        return bool(self.unread())

    def unread(self) -> list[str]:
        matches = map(UTTERANCE.match, self.program.lines()[self.read :])
        return [match[1].strip(" .") for match in matches if match]

    def listen(self, last_words: str = "") -> str:
        """What it has said since the last call, once it has said those words and then paused."""
        try:
            wait_until(lambda: last_words in " | ".join(self.unread()), repr(last_words))
        except AssertionError as error:
            raise AssertionError(f"{error}; Orca said {self.unread()}") from None
        count = -1
        while count != (count := len(self.program.lines())):
            time.sleep(0.5)
        said, self.read = " | ".join(self.unread()), count
        return said
