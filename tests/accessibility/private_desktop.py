"""An X server and a session bus that belong to one test run, and the programs that run on them."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

TOOLS = ["Xvfb", "dbus-daemon", "xdotool"]
SERVICE = Path("/usr/share/dbus-1/services/org.a11y.Bus.service")
PATIENCE = 30.0

BUS_SETTINGS = """<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <servicedir>{folder}</servicedir>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>
"""


def missing() -> list[str]:
    absent = [tool for tool in TOOLS if shutil.which(tool) is None]
    return absent if SERVICE.exists() else [*absent, "at-spi2-core"]


def wait_until(probe: Callable[[], T | None], what: str) -> T:
    """Returns the first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


class Program:
    """A process in a group of its own, so that stopping it also stops what it has started."""

    def __init__(self, command: list[str], environment: dict[str, str], folder: Path) -> None:
        logs = Path(tempfile.mkdtemp(dir=folder))
        self._output = logs / "output"
        self._errors = logs / "errors"
        with self._output.open("wb") as output, self._errors.open("wb") as errors:
            self.process = subprocess.Popen(
                command, env=environment, stdout=output, stderr=errors, start_new_session=True
            )

    def lines(self) -> list[str]:
        return self._output.read_text().split("\n")[:-1]

    def errors(self) -> str:
        """Standard error, less the one line that a program writes where there is no GPU."""
        return re.sub(r"(?m)^[\w-]+: drawing in software, .*\n", "", self._errors.read_text(), count=1)

    def first_line(self) -> str:
        return wait_until(self.lines, f"{self.process.args!r} to start")[0]

    def wakings(self) -> int:
        """How often its threads have gone to sleep."""
        return sum(
            int(line.split()[1])
            for status in Path(f"/proc/{self.process.pid}/task").glob("*/status")
            for line in status.read_text().splitlines()
            if line.startswith("voluntary_ctxt_switches")
        )

    def falls_asleep(self) -> bool:
        before = self.wakings()
        time.sleep(0.5)
        return self.wakings() == before

    def stop(self) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()


class Desktop(ExitStack):
    """Programs get `environment`, which names nothing of the user's own session."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "GSETTINGS_BACKEND": "memory",
            "LC_ALL": "C.UTF-8",
        }
        # The bridge never frees all that it holds, among it our root object.
        self.environment["LSAN_OPTIONS"] = "detect_leaks=0"
        for name in ("ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"):
            if name in os.environ:
                self.environment[name] = os.environ[name]

    def start(self, *command: str, **variables: str) -> Program:
        program = Program(list(command), self.environment | variables, self.folder)
        self.callback(program.stop)
        return program

    def start_display(self) -> None:
        options = "-displayfd 1 -nolisten tcp -noreset -screen 0 1400x1400x24"
        self.environment["DISPLAY"] = ":" + self.start("Xvfb", *options.split()).first_line()

    def start_bus(self, with_accessibility: bool) -> Program:
        """Its first line is its address. It can start no service but the accessibility bus."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if with_accessibility:
            shutil.copy(SERVICE, folder)
        settings = folder / "bus.conf"
        settings.write_text(BUS_SETTINGS.format(folder=folder))
        return self.start("dbus-daemon", "--nofork", "--print-address", f"--config-file={settings}")

    def xdotool(self, *words: str) -> str:
        return subprocess.run(
            ["xdotool", *words],
            env=self.environment,
            check=True,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        ).stdout.strip()

    def focus_window(self, title: str) -> str:
        """Waits for the window, gives it the keyboard and returns its ID."""
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", f"^{title}$")
        self.xdotool("windowfocus", "--sync", window)
        return window
