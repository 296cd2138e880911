"""The unpacked tarball is what Unity's Package Manager asks for. `./dev unity test` runs this."""

import importlib
import json
import os
import re
import unittest
from pathlib import Path
from typing import Any

from tests.install.outside import SOURCE_ROOT, engine_functions, navigation_functions, run, studio_functions

yaml = importlib.import_module("yaml")  # It comes without types.

PACKAGE = Path(os.environ["DEEM_UNITY_PACKAGE"])
PLATFORMS = os.environ.get("DEEM_UNITY_PLATFORMS", "linux windows").split()
FUNCTIONS = {"deem": engine_functions(), "deem-navigation": navigation_functions(), "deem-studio": studio_functions()}
SYSTEM_LIBRARIES = {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"}
SYSTEM_LIBRARIES |= {"KERNEL32.dll", "msvcrt.dll", "WS2_32.dll", "bcrypt.dll"}


def meta_of(path: Path) -> Any:
    return yaml.load(Path(f"{path}.meta").read_text("utf-8"), yaml.BaseLoader)


def libraries() -> list[tuple[str, str, Path]]:
    return [
        (platform, name, PACKAGE / f"Plugins/{platform.title()}/x86_64" / file)
        for platform in PLATFORMS
        for name in FUNCTIONS
        for file in [f"lib{name}.so" if platform == "linux" else f"{name}.dll"]
    ]


class Package(unittest.TestCase):
    def test_the_manifest_has_the_version_of_the_library_and_names_what_is_there(self) -> None:
        manifest = json.loads((PACKAGE / "package.json").read_text("utf-8"))
        self.assertIn(f"  version: '{manifest['version']}',", (SOURCE_ROOT / "meson.build").read_text("utf-8"))
        self.assertEqual([PACKAGE / sample["path"] for sample in manifest["samples"]], [*PACKAGE.glob("Samples~/*/")])

    def test_each_file_and_folder_has_a_meta_file_with_a_guid_of_its_own(self) -> None:
        assets = [path for path in PACKAGE.rglob("*") if path.suffix != ".meta" and path.name != "Samples~"]
        self.assertEqual({Path(f"{path}.meta") for path in assets}, set(PACKAGE.rglob("*.meta")))
        guids = {meta_of(path)["guid"] for path in assets}
        self.assertEqual(len(guids), len(assets))
        self.assertTrue(all(re.fullmatch("[0-9a-f]{32}", guid) for guid in guids))
        self.assertTrue(all(("folderAsset" in meta_of(path)) == path.is_dir() for path in assets))

    def test_what_scenes_and_assets_refer_to_keeps_its_guid(self) -> None:
        guids = {
            "DeemAgent.cs": "253aad143ad506d9a2add6191aba0048",
            "DeemEntity.cs": "730712c4e1e625cb380e90b1f5cc88d1",
            "DeemProject.cs": "e9cb2d3b210be97e8bb1b22abaf0e7d6",
            "DeemWorld.cs": "10b65f4fdaa2847ff3a8bccc82b6e27f",
            "ProjectImporter.cs": "ba64e138eb48a7ce08c5e370859632ba",
            "Deem.Runtime.asmdef": "41c5e5a634707bac5173b99c6f447584",
        }
        self.assertEqual({name: meta_of(next(PACKAGE.rglob(name)))["guid"] for name in guids}, guids)

    def test_unity_can_find_each_script_by_the_name_of_its_file(self) -> None:
        bases = "MonoBehaviour|ScriptableObject|ScriptedImporter|Editor|DeemEntity"
        found = [
            (path.stem, name)
            for path in PACKAGE.rglob("*.cs")
            for name in re.findall(rf"class (\w+) : (?:{bases})\b", path.read_text("utf-8"))
        ]
        self.assertGreater(len(found), 5)
        self.assertEqual([(stem, name) for stem, name in found if stem != name], [])

    def test_no_assembly_is_named_like_a_native_library(self) -> None:
        names = {json.loads(path.read_text("utf-8"))["name"].lower() for path in PACKAGE.rglob("*.asmdef")}
        self.assertEqual(names, {"deem.runtime", "deem.editor"})

    def test_each_library_is_for_its_own_system_and_no_build_gets_the_studio(self) -> None:
        for platform, name, path in libraries():
            data = meta_of(path)["PluginImporter"]["platformData"]
            enabled = {
                next(iter(each["first"].values())): each["second"]["settings"]
                for each in data
                if each["second"]["enabled"] == "1"
            }
            builds = set() if name == "deem-studio" else {"Linux64" if platform == "linux" else "Win64"}
            self.assertEqual(set(enabled), {"Editor", *builds})
            self.assertEqual(enabled["Editor"]["OS"], platform.title())
            self.assertEqual({settings["CPU"] for settings in enabled.values()}, {"x86_64"})

    def test_each_library_exports_its_api_and_needs_only_the_system(self) -> None:
        for platform, name, path in libraries():
            headers = run("objdump", "--private-headers", path)
            if platform == "linux":
                exports = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", path).split()
            else:
                exports = re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE)
            self.assertEqual(set(exports), FUNCTIONS[name])
            needed = set(re.findall(r"(?:DLL Name:|NEEDED) +(\S+)", headers))
            self.assertTrue(needed)
            self.assertLessEqual(needed, SYSTEM_LIBRARIES)

    def test_no_script_takes_the_handle_that_il2cpp_refuses(self) -> None:
        scripts = list((SOURCE_ROOT / "src/bindings").rglob("*.cs"))
        self.assertTrue(scripts)
        self.assertEqual([s for s in scripts if b"WeakTrackResurrection" in s.read_bytes()], [])

    def test_the_licences_are_there(self) -> None:
        self.assertEqual((PACKAGE / "LICENSE.md").read_bytes(), (SOURCE_ROOT / "LICENSE").read_bytes())
        headings = re.findall(r"^## (.*)", (PACKAGE / "Third Party Notices.md").read_text("utf-8"), re.MULTILINE)
        self.assertLessEqual({"libyaml", "cJSON", "PCRE2", "Recast", "libmicrohttpd"}, set(headings))
