"""The sources in the forms that users get, made from the files as they are now."""
import atexit
import functools
import shutil
import tempfile
from pathlib import Path

from tests.install.outside import SOURCE_ROOT, run

# Nothing here is about speed.
QUICK_BUILD = ["--buildtype=plain", "-Dwerror=true"]

FOLDER = Path(tempfile.mkdtemp(prefix="deem-")).resolve()
atexit.register(shutil.rmtree, FOLDER)


@functools.cache
def repository() -> Path:
    """A repository of one commit, so that neither history nor uncommitted work matters."""
    root = FOLDER / "repository"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=SOURCE_ROOT).split("\0"):
        if (SOURCE_ROOT / name).is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE_ROOT / name, root / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for words in ["init"], ["add", "--all"], ["commit", "--message", "All of it"]:
        run(*git, *words, cwd=root)
    return root


def install(source: Path, *options: str) -> Path:
    """The prefix. It has been moved, and the source and the build are gone."""
    build, stage = source / "build", source / "stage"
    run("meson", "setup", build, source, *QUICK_BUILD, "--prefix=/usr/local", "--libdir=lib", *options)
    run("meson", "install", "-C", build, "--destdir", stage)
    prefix = Path(shutil.move(stage / "usr/local", tempfile.mkdtemp(dir=FOLDER)))
    shutil.rmtree(source)
    return prefix


@functools.cache
def installed_release() -> Path:
    """Everything, from the archive that `meson dist` makes."""
    build, unpacked = FOLDER / "dist", FOLDER / "unpacked"
    run("meson", "setup", build, repository(), "-Dtests=disabled")
    run("meson", "dist", "-C", build, "--no-tests", "--formats=gztar")
    [archive] = (build / "meson-dist").glob("deem-*.tar.gz")
    shutil.unpack_archive(archive, unpacked)
    [source] = unpacked.iterdir()
    return install(source, "-Dtests=disabled", "-Dsdl=disabled")
