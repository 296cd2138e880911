"""Builds game.c on the bundle and on the Meson build, and plays projects with either."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUNDLE = ROOT / "build/bundle"
WORK = ROOT / os.environ.get("DEEM_BUNDLE_WORK", "build/bundle-work")
GAME = ROOT / "tests/bundle/game.c"

# A project of defs/, its scenario, and a type of which more agents are added.
PLAYS = {
    "village": ("day", "villager"),
    "shooter": ("field", "shooter"),
    "colony": ("hamlet", "colonist"),
    "crafting_town": ("bare_shelves", "porter"),
}


def run(*words, check=True):
    done = subprocess.run([*map(str, words)], capture_output=True, text=True, check=False, cwd=ROOT)
    if check and done.returncode:
        raise RuntimeError(f"{words}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done


def game_on_bundle(name, *compiler, link=()):
    program = WORK / name
    run(*compiler, "-c", BUNDLE / "deem.c", "-o", f"{program}.o")
    run(
        *compiler, "-DDEEM_BUNDLED", "-I", BUNDLE, GAME, f"{program}.o", *link, "-lm", "-o", program
    )
    return program


def game_on_meson():
    program = WORK / "meson"
    parsers = run("pkg-config", "--libs", "yaml-0.1", "libcjson", "libpcre2-8").stdout.split()
    library = ROOT / "build/src/libdeem.a"
    run("cc", "-O2", "-I", ROOT / "src/include", GAME, library, *parsers, "-lm", "-o", program)
    return program


def packed(project, *flags):
    path = WORK / f"{Path(project).stem}.deem"
    run(ROOT / "build/deem", "pack", project, "--output", path, *flags)
    return path


def play(game, project, name, agents, ticks):
    """Gives the hash and the seconds."""
    digest, seconds = run(*game, project, *PLAYS[name], agents, ticks).stdout.split()
    return digest, float(seconds)
