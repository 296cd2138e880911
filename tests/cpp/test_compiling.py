"""What compilers make of deem.hpp: other people's macros, clang's warnings, and misuse."""

import re
import shutil
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ROOT / "src/include/deem"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]

# From windows.h, Unreal and Xlib. The standard library is left to look after itself.
FUNCTION_MACROS = "min max check checkf verify ensure TEXT"
WORD_MACROS = "near far small interface pascal IN OUT OPTIONAL ERROR DELETE PI Status None Bool"

MISUSES = {
    'if (world.get<bool>({}, "armed")) {}': "say which bool you mean",
    "world.decide({})->options();": "keep an owner in a variable",
    "(*world.inspect({})).frames();": "deleted",
    'world.set({}, "ammo", std::size_t(1));': "no matching",
    'world.read<double>("heat", nullptr, 0, nullptr);': "a column's items",
    'registry.add_method("m", [](int &) { return 1; });': "a method has no state",
    'registry.add_method("m", [] { return deem::Name(); });': "gives a name as text",
    'registry.add_handler("h", [](std::string &) {});': "copied and saved as bytes",
    'registry.add_handler("h", [] { return 1.0; });': "a handler returns",
    'registry.add_handler("h", [](int &) {}, [](float &) {}, nullptr);': "must agree",
    'registry.add_handler("h", [] {}, nullptr, [](deem::Entity) {});': "only a deem_reason",
}


def complaints(compiler: str, source: str, *flags: str) -> str:
    command = [compiler, "-fsyntax-only", f"-I{HEADERS.parent}", f"-I{ROOT / 'tests'}", *flags]
    done = subprocess.run([*command, "-xc++", "-"], input=source, capture_output=True, text=True, check=False)
    return done.stderr if done.returncode else ""


def code_of(header: Path) -> str:
    return re.sub(r"(?s)/\*.*?\*/", "", header.read_text("utf-8"))


class Compiling(unittest.TestCase):
    def test_it_calls_every_function_and_includes_one_header_of_ours(self) -> None:
        declared = "".join(code_of(header) for header in HEADERS.glob("*.h"))
        functions = set(re.findall(r"DEEM_API [^(#]*\b(deem_\w+)\(", declared))
        self.assertGreater(len(functions), 100)
        wrapper = code_of(HEADERS / "deem.hpp")
        # These have no object, and are as easy to call as they are.
        plain = {"deem_version", "deem_reason_text", "deem_navigation_levels"}
        self.assertEqual(functions - set(re.findall(r"\w+", wrapper)), plain)
        self.assertEqual(re.findall(r"#include <deem/(.*)>", wrapper), ["deem.h"])

    def test_it_survives_the_macros_of_windows_and_engines(self) -> None:
        source = "".join(re.findall(r"#include <\w+>\n", code_of(HEADERS / "deem.hpp")))
        source += "".join(f"#define {name}(...) @\n" for name in FUNCTION_MACROS.split())
        source += "".join(f"#define {name} @\n" for name in WORD_MACROS.split())
        source += "#include <deem/deem.hpp>\n" * 2
        self.assertEqual(complaints("c++", source, "-std=c++20", *STRICT), "")

    @unittest.skipUnless(shutil.which("clang++"), "needs clang")
    def test_clang_warns_of_nothing(self) -> None:
        source = '#include "cpp/wrapper_test.cpp"\n#include "cpp/exceptions_test.cpp"\n'
        flags = ["-std=c++17", '-DSOURCE_ROOT=""', "-DHAS_STUDIO", *STRICT]
        self.assertEqual(complaints("clang++", source, *flags), "")

    def test_misuse_is_refused_with_a_reason(self) -> None:
        body = "\n".join(MISUSES)
        source = f"#include <deem/deem.hpp>\nvoid f(deem::World &world, deem::Registry &registry) {{\n{body}\n}}"
        lines = complaints("c++", source, "-std=c++17").splitlines()
        errors = "\n".join(line for line in lines if "error" in line)
        for misuse, reason in MISUSES.items():
            with self.subTest(misuse):
                self.assertRegex(errors, reason)
