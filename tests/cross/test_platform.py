"""A build for another platform does what this machine's own does. `./dev cross` runs this."""
import ast
import configparser
import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
import unittest
import urllib.parse
from pathlib import Path
from typing import IO, Any

from tests.install.outside import SOURCE_ROOT, OutsideTest, Word, engine_functions, run, studio_functions

PLATFORM = os.environ["CROSS_PLATFORM"]
BUILD = SOURCE_ROOT / "build-cross" / PLATFORM / "deem"
IS_WINDOWS = PLATFORM == "windows"
CROSS_FILE = configparser.ConfigParser()
CROSS_FILE.read(SOURCE_ROOT / f"tests/cross/{PLATFORM}.ini")
EMULATOR: list[str] = ast.literal_eval(CROSS_FILE["binaries"]["exe_wrapper"])
THERE: list[Word] = [*EMULATOR, BUILD / ("deem.exe" if IS_WINDOWS else "deem")]
HERE: list[Word] = [SOURCE_ROOT / "build/deem"]
OBJDUMP = "x86_64-w64-mingw32-objdump" if IS_WINDOWS else "aarch64-linux-gnu-objdump"
SYSTEM_LIBRARIES = {"KERNEL32.dll", "msvcrt.dll", "libc.so.6", "libm.so.6", "ld-linux-aarch64.so.1"}

PROJECTS = sorted([*SOURCE_ROOT.glob("defs/*/"), SOURCE_ROOT / "examples/play/defs"])
HAS_NAVIGATION = (BUILD / "src/navigation/libdeem-navigation-internal.a").exists()
JSON = ["--format", "json"]
JSON_HEADERS = {"Content-Type": "application/json"}
DECISIONS_OF_A_CROWD = 100  # in its first second
PATIENCE = 120
KEEP = """
levels:
  keep:
    mesh: blender.obj
    avoidance: true
    walls: {from: [-3, 0, -3], to: [-3, 0, 3], while: time() % 8 < 4}
actions: {stroll: {do: {wander: 15}}}
agents: {page: {speed: 3, actions: stroll}}
scenarios: {day: {level: keep, spawn: {agent: page, count: 30, spread: 8}}}
"""


def scenarios_of(project: Path) -> list[str]:
    names: list[str] = []
    for file in project.rglob("*"):
        if file.suffix in (".yaml", ".json"):
            scenarios = json.loads(run(*HERE, "convert", file, "--to", "json")).get("scenarios", {})
            names += [name for name, keys in scenarios.items() if HAS_NAVIGATION or "level" not in (keys or {})]
    return names


def exports_of(binary: Path) -> set[str]:
    if IS_WINDOWS:
        return set(re.findall(r"^\t\[ *\d+\] (\w+)$", run(OBJDUMP, "--private-headers", binary), re.MULTILINE))
    return set(run("aarch64-linux-gnu-nm", "--dynamic", "--defined-only", "--format=just-symbols", binary).split())


def story(deem: list[Word], *words: Word) -> list[Any]:
    return [json.loads(line) for line in run(*deem, "run", *words, *JSON).splitlines()]


class Simulation(OutsideTest):
    def test_each_project_passes_its_tests(self) -> None:
        shipped = shutil.copytree(SOURCE_ROOT / "defs", self.root / "defs")
        report = json.loads(run(*THERE, "test", *shipped.glob("*/"), *JSON))
        self.assertEqual((report["passed"] > 0, report["failed"]), (True, 0))
        self.assertEqual("skipped" in report, not HAS_NAVIGATION)

    def test_each_scenario_tells_the_same_story_and_ends_in_the_same_hash(self) -> None:
        for project in PROJECTS:
            self.assertTrue(scenarios_of(project))
            for scenario in scenarios_of(project):
                with self.subTest(project=project.name, scenario=scenario):
                    words: list[Word] = [project, "--scenario", scenario, "--seconds"]
                    is_crowd = story(HERE, *words, "1", "--quiet")[-1]["decisions"] > DECISIONS_OF_A_CROWD
                    words.append("3" if is_crowd else "120")
                    self.assertEqual(story(THERE, *words), story(HERE, *words))

    def test_the_reference_crowd_ends_in_the_same_hash_on_several_threads(self) -> None:
        words: list[Word] = [SOURCE_ROOT / "tests/bench/crowd.yaml", "--scenario", "crowd", "--seconds", "2", "--quiet"]
        self.assertEqual(story(THERE, *words, "--threads", "3")[-1]["hash"], story(HERE, *words)[-1]["hash"])

    @unittest.skipUnless(HAS_NAVIGATION, "needs deem-navigation")
    def test_a_crowd_on_a_mesh_with_a_door_tells_the_same_story(self) -> None:
        shutil.copy(SOURCE_ROOT / "tests/navigation/meshes/blender.obj", self.root)
        (self.root / "keep.yaml").write_text(KEEP)
        words: list[Word] = [self.root / "keep.yaml", "--scenario", "day", "--seconds", "30"]
        here = story(HERE, *words)
        self.assertGreater(sum(event.get("reason") == "succeeded" for event in here), 40)
        self.assertEqual(story(THERE, *words), here)

    def test_a_saved_world_goes_on_on_the_other_platform(self) -> None:
        for project in PROJECTS:
            words: list[Word] = [project, "--scenario", scenarios_of(project)[0], "--quiet"]
            whole = story(HERE, *words, "--seconds", "20")[-1]["hash"]
            for name, first, second in ("out", HERE, THERE), ("back", THERE, HERE):
                with self.subTest(project=project.name, way=name):
                    story(first, *words, "--seconds", "7", "--save", self.root / name)
                    rest = story(second, *words, "--seconds", "13", "--load", self.root / name)
                    self.assertEqual(rest[-1]["hash"], whole)
            self.assertEqual((self.root / "out").read_bytes(), (self.root / "back").read_bytes())


class ProcessTest(OutsideTest):
    def start(self, *words: Word) -> tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]:
        process = subprocess.Popen(words, cwd=self.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        deadline = threading.Timer(PATIENCE, process.kill)
        deadline.start()
        self.enterContext(process)
        self.addCleanup(process.kill)
        self.addCleanup(deadline.cancel)
        assert process.stdin and process.stdout
        return process, process.stdin, process.stdout

    def save(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text, "utf-8")


class System(ProcessTest):
    def test_paths_and_arguments_may_hold_any_character(self) -> None:
        self.save("größe 地図/🐜.yaml", "actions: {дума: {do: {wait: 1}}}\nagents: {蟻: {actions: дума}}\n")
        decision = json.loads(run(*THERE, "decide", "größe 地図", "--agent", "蟻", *JSON, cwd=self.root))
        self.assertEqual(decision["pick"]["name"], "дума")
        run(*THERE, "convert", "größe 地図", "--to", "json", "--output", self.root / "新しい/é", cwd=self.root)
        self.assertIn("蟻", (self.root / "新しい/é/🐜.json").read_text("utf-8"))

    def test_a_new_project_passes_its_tests(self) -> None:
        run(*THERE, "init", "新しい", cwd=self.root)
        self.assertIn(" 0 failed", run(*THERE, "test", "新しい", cwd=self.root))

    def test_a_plugin_is_loaded(self) -> None:
        [plugin] = (path for path in (BUILD / "examples").glob("fog.*") if path.suffix in (".so", ".dll"))
        (self.root / "霧").mkdir()
        shutil.copy(plugin, self.root / "霧")
        self.assertIn("line_of_sight", run(*THERE, "declare", "--plugin", f"霧/{plugin.name}", cwd=self.root))

    def test_a_running_world_takes_saved_edits_and_outlives_broken_ones(self) -> None:
        def save_action(steps: str) -> None:
            self.save("巣/dig.yaml", f"actions: {{dig: {{do: {steps}}}}}\n")

        def next_event(kind: str) -> Any:
            return next(event for event in map(json.loads, output) if event["event"] == kind)

        self.save("巣/ant.yaml", "agents: {ant: {actions: dig}}\nentities: {ann: {agent: ant}}\n")
        save_action("{wait: 9999}")
        process, _, output = self.start(*THERE, "run", "巣", "--watch", "--realtime", *JSON)
        next_event("start")
        save_action("{wiat: 1}")
        self.assertEqual(next_event("reload")["diagnostics"][0]["file"], "巣/dig.yaml")
        save_action("{sequence: [{emit: hum}, {wait: 9999}]}")
        self.assertTrue(next_event("reload")["ok"])
        self.assertIn("hum", next_event("emit").values())
        if not IS_WINDOWS:  # Wine sends Ctrl-C only through a console.
            process.send_signal(signal.SIGINT)
            next_event("end")

    def test_the_language_server_reads_a_project_and_its_unsaved_text(self) -> None:
        def send(**message: Any) -> None:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            pipe.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            pipe.flush()

        def receive() -> Any:
            length = int(output.readline().removeprefix(b"Content-Length: "))
            self.assertEqual(output.readline(), b"\r\n")
            return json.loads(output.read(length))

        self.save("巣/actions.yaml", "actions: {dig: {do: {wait: 1}}}\n")
        self.save("巣/ant.yaml", "")
        folder = (self.root / "巣").as_uri().replace("file://", "file:///z%3A" if IS_WINDOWS else "file://")
        deem = THERE
        if IS_WINDOWS:
            run("x86_64-w64-mingw32-gcc", SOURCE_ROOT / "tests/cross/relay.c", "-o", self.root / "relay.exe")
            deem = [*EMULATOR, "relay.exe", "--", f"z:{THERE[-1]}"]
        process, pipe, output = self.start(*deem, "lsp")
        send(id=1, method="initialize", params={"rootUri": folder, "capabilities": {}})
        self.assertIn("capabilities", receive()["result"])
        document = {"uri": folder + "/ant.yaml", "version": 1, "text": "agents: {ant: {actions: digg}}\r\n"}
        send(method="textDocument/didOpen", params={"textDocument": document})
        while (findings := receive().get("params", {})).get("uri") != document["uri"]:
            pass
        self.assertIn("`dig`", json.dumps(findings["diagnostics"]))
        send(id=2, method="shutdown")
        send(method="exit")
        self.assertEqual(process.wait(PATIENCE), 0)

    @unittest.skipUnless(IS_WINDOWS, "the studio is built only for Windows")
    def test_the_studio_serves_a_project_and_writes_to_it(self) -> None:
        def ask(path: str, command: Any = None) -> Any:
            connection = http.client.HTTPConnection("127.0.0.1", address.port, timeout=PATIENCE)
            self.addCleanup(connection.close)
            body = json.dumps(command) if command else None
            connection.request("POST" if body else "GET", f"{path}?{address.query}", body, JSON_HEADERS)
            answer = connection.getresponse()
            text = answer.read()
            self.assertEqual(answer.status, 200, text)
            return json.loads(text)

        shutil.copytree(SOURCE_ROOT / "defs/shooter", self.root / "射手")
        _, _, output = self.start(*THERE, "studio", "射手", "--port", "0", "--no-open")
        address = urllib.parse.urlsplit(output.readline().decode().split()[-1])
        self.assertIn("shooter", json.dumps(ask("/api/project")))
        roster = ask("/api/frame")["roster"]
        ask("/api/test", {"id": roster["ids"][roster["labels"].index("sam")], "name": "written there"})
        self.assertIn("written there", run(*HERE, "test", "射手", cwd=self.root))


@unittest.skipUnless(IS_WINDOWS, "only Windows keeps an open file from being replaced")
class FilesInUse(ProcessTest):
    SLIP = "entities: {ann: {Tags: [ant]}}\n"
    RUN: tuple[Word, ...] = ("run", SOURCE_ROOT / "defs/hanoi", "--seconds", "1", "--quiet")

    def hold(self, name: str, *sharing: str) -> IO[bytes]:
        """Closing the result lets go of the file."""
        if not (self.root / "hold.exe").exists():
            run("x86_64-w64-mingw32-gcc", SOURCE_ROOT / "tests/cross/hold.c", "-o", self.root / "hold.exe")
        _, pipe, output = self.start(*EMULATOR, "hold.exe", name, *sharing)
        self.assertEqual(output.readline().strip(), b"held")
        return pipe

    def attempt(self, *words: Word) -> subprocess.CompletedProcess[str]:
        command = [*THERE, *words]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=PATIENCE, check=False)

    def temporary_files(self) -> list[Path]:
        return list(self.root.rglob(".deem-*"))

    def test_a_file_that_stays_open_is_said_to_be_in_use_and_is_kept(self) -> None:
        for flag, *sharing in ["--save"], ["--save", "all"], ["--trace"]:
            with self.subTest(flag=flag, sharing=sharing):
                name = f"held{flag}{len(sharing)}"
                self.save(name, "old")
                self.hold(name, *sharing)
                outcome = self.attempt(*self.RUN, flag, name)
                self.assertIn(f"cannot write `{name}`: it is in use by another program", outcome.stderr)
                self.assertEqual((outcome.returncode, (self.root / name).read_text()), (2, "old"))
                self.assertEqual(self.temporary_files(), [])

    def test_a_save_waits_for_a_file_that_is_let_go(self) -> None:
        self.save("noon", "old")
        pipe = self.hold("noon")
        process, _, _ = self.start(*THERE, *self.RUN, "--save", "noon")
        while process.poll() is None and not self.has_written_aside():
            time.sleep(0.005)
        time.sleep(0.1)  # The first attempt to replace it has failed by now.
        pipe.close()
        self.assertEqual(process.wait(PATIENCE), 0)
        run(*HERE, *self.RUN, "--load", self.root / "noon")

    def has_written_aside(self) -> bool:
        try:
            return any(file.stat().st_size for file in self.temporary_files())
        except FileNotFoundError:
            return False

    def test_fixing_names_files_that_are_open_or_read_only_and_mends_the_rest(self) -> None:
        for name in "abc":
            self.save(f"ai/{name}.yaml", self.SLIP.replace("ann", name))
        self.hold("ai/a.yaml")
        (self.root / "ai/b.yaml").chmod(0o444)
        outcome = self.attempt("lint", "ai", "--fix")
        self.assertIn("`ai/a.yaml`: it is in use by another program", outcome.stderr)
        self.assertIn("`ai/b.yaml`: it is read-only", outcome.stderr)
        mended = [name for name in "abc" if "tags" in (self.root / f"ai/{name}.yaml").read_text()]
        self.assertEqual((outcome.returncode, mended), (2, ["c"]))


class Installed(OutsideTest):
    def setUp(self) -> None:
        super().setUp()
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.root)
        self.prefix = self.root / "usr/local"

    def test_a_game_links_either_library(self) -> None:
        for is_static in False, True:
            build = self.build_with_cmake(
                Path(f"{self.prefix};{BUILD.parent / 'prefix'}"),
                f"--toolchain={SOURCE_ROOT}/tests/cross/{PLATFORM}.cmake",
                f"-Ddeem_USE_STATIC_LIBS={is_static}",
            )
            program = build / ("shooter.exe" if IS_WINDOWS else "shooter")
            dlls = "" if is_static else f"{self.prefix}/bin"
            self.assert_agent_runs(*EMULATOR, program, WINEPATH=dlls)
            if IS_WINDOWS:
                self.assert_studio_starts(*EMULATOR, build / "studio.exe", WINEPATH=dlls)
            self.assertEqual(exports_of(program), set())

    def test_the_shared_library_exports_the_api_and_needs_only_the_system(self) -> None:
        [library] = self.prefix.glob("bin/libdeem-[0-9].dll" if IS_WINDOWS else "lib/libdeem.so")
        self.assertEqual(exports_of(library), engine_functions())
        needed = set(re.findall(r"(?:DLL Name:|NEEDED) +(\S+)", run(OBJDUMP, "--private-headers", library)))
        self.assertLessEqual(needed, SYSTEM_LIBRARIES)
        self.assertTrue(needed)
        for studio in self.prefix.glob("bin/libdeem-studio-*.dll"):
            self.assertEqual(exports_of(studio), studio_functions())
