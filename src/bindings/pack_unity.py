"""Writes the Unity package: pack_unity.py NATIVE TARBALL.

NATIVE has a folder of libraries for each platform, and their notices in `licences`.
"""

import gzip
import hashlib
import io
import sys
import tarfile
from pathlib import Path, PurePosixPath

HERE = Path(__file__).resolve().parent

# A platform's folder in the package, and its name among the editor's systems and the build targets.
PLATFORMS = {"linux": ("Linux", "Linux64"), "windows": ("Windows", "Win64")}
BUILD_TARGETS = ["Linux64", "OSXUniversal", "Win", "Win64"]
IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
    ".yaml": "TextScriptImporter",
}
NOTICES = """# Third party notices

The native libraries hold the following, each built unchanged from Debian's source package of that name.
Recast is only in deem-navigation. libmicrohttpd is only in deem-studio, which no build of a game gets.
"""


def guid(path: PurePosixPath) -> str:
    """Scenes refer to a script by this, so it must not change when the script moves to another folder."""
    key = path.name if path.suffix in (".cs", ".asmdef") else str(path)
    return hashlib.sha256(f"com.deem.engine/{key}".encode()).hexdigest()[:32]


def platform_data(first: str, is_enabled: bool, settings: dict[str, object]) -> list[str]:
    lines = ["- first:", f"    {first}", "  second:", f"    enabled: {int(is_enabled)}", "    settings:"]
    return lines + [f"      {key}: {value}" for key, value in settings.items()]


def plugin_settings(path: PurePosixPath) -> list[str]:
    """Each library is for one system's editor and, but for the studio, its builds."""
    system, target = next(names for names in PLATFORMS.values() if names[0] in path.parts)
    builds = {name: name == target and "studio" not in path.name for name in BUILD_TARGETS}
    excluded: dict[str, object] = {f"Exclude {name}": int(not is_in) for name, is_in in builds.items()}
    lines = ["serializedVersion: 2", "iconMap: {}", "executionOrder: {}", "defineConstraints: []", "isPreloaded: 0"]
    lines += ["isOverridable: 1", "isExplicitlyReferenced: 0", "validateReferences: 1", "platformData:"]
    lines += platform_data("'': Any", False, {"Exclude Editor": 0, **excluded})
    lines += ["- first:", "    Any:", "  second:", "    enabled: 0", "    settings: {}"]
    lines += platform_data("Editor: Editor", True, {"CPU": "x86_64", "DefaultValueInitialized": "true", "OS": system})
    for name, is_in in builds.items():
        lines += platform_data(f"Standalone: {name}", is_in, {"CPU": "x86_64" if is_in else "None"})
    return lines


def importer(path: PurePosixPath) -> tuple[str, list[str]]:
    if path.suffix in (".so", ".dll"):
        return "PluginImporter", plugin_settings(path)
    if path.suffix == ".cs":
        return "MonoImporter", ["serializedVersion: 2", "defaultReferences: []", "executionOrder: 0"]
    if path.suffix == ".deemproject":
        script = guid(PurePosixPath("ProjectImporter.cs"))
        return "ScriptedImporter", ["serializedVersion: 2", f"script: {{fileID: 11500000, guid: {script}, type: 3}}"]
    return IMPORTERS[path.suffix], []


def meta(path: PurePosixPath, is_folder: bool) -> bytes:
    """Unity ignores what has no such file in a package, since it cannot write one there."""
    name, settings = ("DefaultImporter", []) if is_folder else importer(path)
    lines = ["fileFormatVersion: 2", f"guid: {guid(path)}", *(["folderAsset: yes"] if is_folder else []), f"{name}:"]
    settings = ["externalObjects: {}", *settings, "userData:", "assetBundleName:", "assetBundleVariant:"]
    return "".join(f"{line}\n" for line in [*lines, *(f"  {line}" for line in settings)]).encode()


def read_folder(folder: Path, place: str, pattern: str = "*") -> dict[PurePosixPath, bytes]:
    files = (path for path in folder.rglob(pattern) if path.is_file() and not path.name.startswith("."))
    return {PurePosixPath(place, path.relative_to(folder)): path.read_bytes() for path in files}


def notices(folder: Path) -> bytes:
    licences = sorted(path for path in folder.iterdir() if path.stem != "deem")
    parts = (f"\n## {path.stem}\n\n````text\n{path.read_text('utf-8').strip()}\n````\n" for path in licences)
    return (NOTICES + "".join(parts)).encode()


def contents(native: Path) -> dict[PurePosixPath, bytes]:
    files = read_folder(HERE / "unity", "") | read_folder(HERE / "csharp/Runtime", "Runtime/Binding", "*.cs")
    for platform, (system, _) in PLATFORMS.items():
        files |= read_folder(native / platform, f"Plugins/{system}/x86_64")
    files[PurePosixPath("LICENSE.md")] = (native / "licences/deem.txt").read_bytes()
    files[PurePosixPath("Third Party Notices.md")] = notices(native / "licences")
    folders = {folder for path in files for folder in path.parents if folder.name and not folder.name.endswith("~")}
    return files | {PurePosixPath(f"{path}.meta"): meta(path, path in folders) for path in [*files, *folders]}


def main() -> None:
    native, tarball = map(Path, sys.argv[1:])
    files = contents(native)
    # Without times or owners, so that the same files give the same bytes.
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for path, data in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{path}")
            entry.size = len(data)
            entry.mtime = 499162500  # as npm writes it
            archive.addfile(entry, io.BytesIO(data))
    tarball.write_bytes(gzip.compress(stream.getvalue(), 6, mtime=0))


if __name__ == "__main__":
    main()
