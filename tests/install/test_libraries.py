"""A game finds, links and runs the library in each way that the manual offers."""
import re
import shlex
from pathlib import Path

from tests.install.outside import (
    SOURCE_ROOT,
    OutsideTest,
    engine_functions,
    navigation_functions,
    run,
    studio_functions,
)
from tests.install.sources import QUICK_BUILD, install, installed_release, repository

STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-pedantic", "-Werror"]


def flags_of(prefix: Path, *words: str) -> list[str]:
    return shlex.split(run("pkg-config", "--define-prefix", *words, PKG_CONFIG_PATH=prefix / "lib/pkgconfig"))


def symbols(library: Path, *options: str) -> set[str]:
    return set(run("nm", "--defined-only", "--extern-only", "--format=just-symbols", *options, library).split())


def needs_shared_deem(program: Path) -> bool:
    return "libdeem.so" in run("readelf", "--dynamic", program)


class InstalledRelease(OutsideTest):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = installed_release()
        self.lib = self.prefix / "lib"

    def test_the_shared_library_exports_what_the_headers_declare_and_no_more(self) -> None:
        self.assertIn("deem_world_tick", engine_functions())
        self.assertEqual(symbols(self.lib / "libdeem.so", "--dynamic"), engine_functions())
        self.assertEqual(symbols(self.lib / "libdeem-studio.so", "--dynamic"), studio_functions())
        self.assertEqual(symbols(self.lib / "libdeem-navigation.so", "--dynamic"), navigation_functions())

    def test_the_static_library_claims_only_its_own_prefix(self) -> None:
        defined = symbols(self.lib / "libdeem.a") | symbols(self.lib / "libdeem-studio.a")
        self.assertLessEqual(engine_functions() | studio_functions(), defined)
        self.assertEqual([name for name in defined if not name.startswith("deem_")], [])

    def test_each_header_compiles_alone_as_c_and_as_cpp(self) -> None:
        for header in (SOURCE_ROOT / "src/include/deem").glob("*.h"):
            (self.root / "alone").write_text(f"#include <deem/{header.name}>\n" * 2)
            for compiler in ["cc", "-xc", "-std=c11"], ["c++", "-xc++", "-std=c++11"]:
                run(*compiler, *STRICT, "-I", self.prefix / "include", self.root / "alone")

    def test_cpp_links_every_function(self) -> None:
        includes = "#include <deem/deem.h>\n#include <deem/studio.h>\n"
        uses = "".join(f"auto *use_{name} = {name};\n" for name in engine_functions() | studio_functions())
        (self.root / "all.cpp").write_text(f"{includes}{uses}int main() {{}}\n")
        run("c++", "all.cpp", *flags_of(self.prefix, "--cflags", "--libs", "deem-studio"), cwd=self.root)

    def test_pkg_config_links_the_shared_library(self) -> None:
        run("cc", "shooter.c", "-o", "shooter", *flags_of(self.prefix, "--cflags", "--libs", "deem"), cwd=self.game)
        self.assertTrue(needs_shared_deem(self.game / "shooter"))
        self.assert_agent_runs("./shooter", LD_LIBRARY_PATH=self.lib)

    def test_pkg_config_links_the_static_library(self) -> None:
        flags = flags_of(self.prefix, "--static", "--cflags", "--libs", "deem")
        flags[flags.index("-ldeem")] = "-l:libdeem.a"
        run("cc", "shooter.c", "-o", "shooter", *flags, cwd=self.game)
        self.assert_agent_runs("./shooter")

    def test_pkg_config_links_the_studio(self) -> None:
        flags = flags_of(self.prefix, "--cflags", "--libs", "deem-studio")
        run("cc", "studio.c", "-o", "studio", *flags, cwd=self.game)
        self.assert_studio_starts("./studio", LD_LIBRARY_PATH=self.lib)

    def test_pkg_config_links_either_navigation_library(self) -> None:
        flags = flags_of(self.prefix, "--cflags", "--libs", "deem-navigation")
        run("cc", "navigation.c", "-o", "shared", *flags, cwd=self.game)
        run("./shared", cwd=self.game, LD_LIBRARY_PATH=self.lib)
        flags = flags_of(self.prefix, "--static", "--cflags", "--libs", "deem-navigation")
        flags = [f"-l:lib{flag[2:]}.a" if flag.startswith("-ldeem") else flag for flag in flags]
        run("cc", "navigation.c", "-o", "static", *flags, cwd=self.game)
        run("./static", cwd=self.game)

    def test_cmake_links_either_library(self) -> None:
        for is_static in False, True:
            program = self.build_with_cmake(self.prefix, f"-Ddeem_USE_STATIC_LIBS={is_static}") / "shooter"
            self.assertEqual(needs_shared_deem(program), not is_static)
            self.assert_agent_runs(program)
            self.assert_studio_starts(program.with_name("studio"))
            run(program.with_name("navigation"))

    def test_cmake_accepts_this_version_but_no_later_one(self) -> None:
        version = flags_of(self.prefix, "--modversion", "deem")[0]
        lists = self.game / "CMakeLists.txt"
        text = lists.read_text()
        lists.write_text(text.replace("deem REQUIRED", f"deem {version} REQUIRED"))
        self.build_with_cmake(self.prefix)
        lists.write_text(text.replace("deem REQUIRED", f"deem {version}.1 REQUIRED"))
        with self.assertRaisesRegex(AssertionError, "requested version"):
            self.build_with_cmake(self.prefix)

    def test_the_command_runs_an_agent_with_a_plugin_built_outside(self) -> None:
        flags = flags_of(self.prefix, "--cflags", "deem")
        run("cc", "-shared", "-fPIC", SOURCE_ROOT / "examples/fog.c", "-o", "fog.so", *flags, cwd=self.game)
        words = ["run", "defs/shooter", "--scenario", "field", "--seconds", "2", "--plugin", "fog.so"]
        self.assertIn("shoot(near)", run(self.prefix / "bin/deem", *words, cwd=self.game))

    def test_the_schema_is_the_commands(self) -> None:
        installed = (self.prefix / "share/deem/deem.schema.json").read_text("utf-8")
        self.assertEqual(installed, run(self.prefix / "bin/deem", "schema"))


class ConfiguredBuild(OutsideTest):
    """What `meson setup` writes, before anything is compiled."""

    def setUp(self) -> None:
        super().setUp()
        self.build = self.root / "build"

    def configure(self, *options: str, **variables: Path) -> None:
        run("meson", "setup", self.build, SOURCE_ROOT, "-Dtests=disabled", "-Dtools=disabled", *options, **variables)

    def test_pkg_config_finds_the_headers_of_a_build_that_is_not_installed(self) -> None:
        (self.root / "all.c").write_text("#include <deem/deem.h>\n#include <deem/studio.h>\n")
        for kind in "shared", "static":
            self.build = self.root / kind
            self.configure(f"--default-library={kind}")
            for package in "deem", "deem-studio":
                flags = run("pkg-config", "--cflags", package, PKG_CONFIG_PATH=self.build / "meson-uninstalled")
                run("cc", *STRICT, *shlex.split(flags), self.root / "all.c")

    def test_a_cjson_that_lacks_what_is_called_is_refused(self) -> None:
        (self.root / "libcjson.pc").write_text("Name: libcjson\nDescription: old\nVersion: 1.7.12\n")
        with self.assertRaisesRegex(AssertionError, ">=1.7.13"):
            self.configure(PKG_CONFIG_PATH=self.root)

    def test_cmake_holds_the_version_against_both_ends_of_a_range(self) -> None:
        self.configure()
        text = (self.build / "src/package/deem-config-version.cmake").read_text()
        (self.root / "deem-config-version.cmake").write_text(re.sub(r'"1\.\d+\.\d+"', '"1.4.0"', text))
        (self.root / "deem-config.cmake").touch()
        script = self.root / "find.cmake"
        found = ["0.9...<2", "1.4...1.5", "1.0...1.4", "0.1...3", "1.2", "1.4.0 EXACT"]
        for request in [*found, "1.0...<1.2", "1.0...<1.4", "1.5...2", "0.9", "1.5"]:
            script.write_text(f'find_package(deem {request} QUIET)\nmessage(STATUS "${{deem_FOUND}}")\n')
            answer = run("cmake", f"-Ddeem_DIR={self.root}", "-P", script)
            self.assertEqual(answer.split(), ["--", "1" if request in found else "0"], request)


class Clone(OutsideTest):
    def test_a_clone_installs_a_static_library_alone(self) -> None:
        run("git", "clone", repository().as_uri(), self.root / "deem")
        prefix = install(self.root / "deem", "--default-library=static", "--auto-features=disabled")
        self.assertEqual([path.name for path in prefix.glob("lib/lib*")], ["libdeem.a"])
        self.assertFalse((prefix / "include/deem/studio.h").exists())
        self.assertFalse((prefix / "include/deem/navigation.h").exists())
        run("cc", "shooter.c", "-o", "shooter", *flags_of(prefix, "--cflags", "--libs", "deem"), cwd=self.game)
        self.assert_agent_runs("./shooter")
        self.assert_agent_runs(self.build_with_cmake(prefix) / "shooter")

    def test_a_wrap_makes_it_a_subproject_that_builds_only_the_library(self) -> None:
        (self.game / "subprojects").mkdir()
        wrap = f"[wrap-git]\nurl = {repository().as_uri()}\nrevision = head\n\n[provide]\ndependency_names = deem\n"
        (self.game / "subprojects/deem.wrap").write_text(wrap)
        run("meson", "setup", "build", *QUICK_BUILD, "--force-fallback-for=deem", cwd=self.game)
        run("ninja", "-C", "build", cwd=self.game)
        self.assert_agent_runs("build/shooter")
        for unwanted in "deem", "examples", "tests":
            self.assertFalse((self.game / "build/subprojects/deem" / unwanted).exists(), unwanted)
