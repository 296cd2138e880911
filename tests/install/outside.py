"""What a user does with deem, away from its checkout."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

SOURCE_ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 1200

Word = str | Path


def run(*words: Word, cwd: Path | None = None, **variables: Word) -> str:
    """The output of a command that must succeed."""
    environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(
        words, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False
    )
    if done.returncode:
        raise AssertionError(f"{words} exited with {done.returncode}:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout


def declared_functions(headers: Sequence[Path]) -> set[str]:
    text = "".join(header.read_text("utf-8") for header in headers)
    return set(re.findall(r"^DEEM_API [^(;]*?(\w+)\(", text, re.MULTILINE))


def engine_functions() -> set[str]:
    headers = (SOURCE_ROOT / "src/include/deem").glob("*.h")
    return declared_functions([header for header in headers if header.name not in ("navigation.h", "studio.h")])


def studio_functions() -> set[str]:
    return declared_functions([SOURCE_ROOT / "src/include/deem/studio.h"])


class OutsideTest(unittest.TestCase):
    """Each test has a folder of its own, with a game's sources in it."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="deem-")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.game = self.root / "game"
        shutil.copytree(SOURCE_ROOT / "tests/install/game", self.game)
        shutil.copytree(SOURCE_ROOT / "defs/shooter", self.game / "defs/shooter")
        shutil.copy(SOURCE_ROOT / "examples/shooter.c", self.game)

    def build_with_cmake(self, prefix: Path, *options: Word) -> Path:
        """The folder that holds the game's program."""
        build = Path(tempfile.mkdtemp(dir=self.root))
        run("cmake", "-G", "Ninja", "-S", self.game, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}", *options)
        run("ninja", "-C", build)
        return build

    def assert_agent_runs(self, *words: Word, **variables: Word) -> None:
        self.assertIn("bang! orc is hit", run(*words, cwd=self.game, **variables))

    def assert_studio_starts(self, *words: Word, **variables: Word) -> None:
        self.assertRegex(run(*words, cwd=self.game, **variables), "^http://127.0.0.1:")
