"""A copy of the project's scripts in a temporary folder, with fake tools on its PATH."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
REAL_TOOLS = "bash cat cut dirname env grep mkdir nproc readlink rm sort touch".split()


class Sandbox(unittest.TestCase):
    """Nothing but REAL_TOOLS and the fakes can be reached, so no test can install anything."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.tools = self.folder / "tools"
        self.root = self.folder / "a checkout"
        self.log = self.folder / "log"
        self.tools.mkdir()
        for tool in REAL_TOOLS:
            (self.tools / tool).symlink_to(shutil.which(tool) or tool)
        (self.tools / "python3").symlink_to(sys.executable)
        shutil.copytree(PROJECT / ".ci", self.root / ".ci")
        shutil.copy(PROJECT / "dev", self.root)

    def write(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def fake(self, tool: str | Path, script: str = "") -> None:
        """Makes a program that logs its call and then runs `script`."""
        path = self.tools / tool
        self.write(path, f'#!{self.tools}/bash\necho "{path.name} $*" >>"$LOG"\n{script}\n')
        path.chmod(0o755)

    def start(self, *command: str | Path, stdin: int = subprocess.DEVNULL,
              **environment: str) -> subprocess.CompletedProcess[str]:
        self.log.write_text("")
        environment |= {"PATH": str(self.tools), "HOME": str(self.folder), "LOG": str(self.log)}
        return subprocess.run(command, cwd=self.folder, env=environment, stdin=stdin, text=True,
                              capture_output=True, check=False)

    def calls(self, tool: str) -> list[list[str]]:
        """The arguments of each call to a fake during the last start()."""
        lines = [line.split() for line in self.log.read_text().splitlines()]
        return [words[1:] for words in lines if words[0] == tool]
