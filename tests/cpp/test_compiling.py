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

ITEMS = (
    "Activity Change Consideration Definition Diagnostic EntityInfo Event Frame Move Option Parameter Percept Plan "
    "Span Stats Step Timing Variable Why"
)
C_NAMES = {"EntityInfo": "deem_entity_info", "Step": "deem_plan_step"}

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

# Each compiles with its first filling. With the second it would read dead memory or mistake a number.
LENDERS = {
    "Model": 'definitions(1) definition(1,"a") definitions_of("a",1) variables() variable("a") rows("a") '
    'cell("a","b","c") cell<int>("a","b","c","d") cell_keys("a","b","c")',
    "World": 'events() error() model() info({}) get({},"a") get<int>({},"a","b") keys({},"a") activity({}) '
    "changes() timings() measure_memory()",
    "Project": "diagnostics()",
    "Search": "plan()",
    "Studio": "address()",
}
PAIRS = [
    *(
        (f"(void)@.{call};", f"kept<{owner}>()", f"made<{owner}>()")
        for owner, calls in LENDERS.items()
        for call in calls.split()
    ),
    ("ModelView view = @;", "kept<Model>()", "made<Model>()"),
    ("kept<ModelView>() = @;", "kept<Model>()", "made<Model>()"),
    ("kept<WorldView>() = @;", "kept<World>()", "made<World>()"),
    ("(void)Search::create(@);", "kept<World>()", "made<World>()"),
    ("(void)Studio::create(@);", "kept<Registry>()", "made<Registry>()"),
    ("Value value = @;", "kept<std::string>()", "made<std::string>()"),
    ("std::vector<Value> values = {@};", "kept<std::string>()", "made<std::string>()"),
    ("kept<World>().despawn(kept<Event>().@);", "entity", "entity_id"),
    ("kept<World>().despawn(kept<Event>().@);", "target", "name"),
    ("kept<World>().despawn(@);", "Entity(42)", "42"),
    ("kept<World>().find(kept<Event>().@);", "name", "entity"),
    ("kept<World>().find(@);", "Name(42)", "42"),
]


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

    def test_items_have_a_typed_member_for_each_entity_and_name(self) -> None:
        declared = "".join(code_of(header) for header in HEADERS.glob("*.h"))
        structs = dict(re.findall(r"typedef struct (\w+) \{([^}]*)\}", declared))
        checks = [
            f"static_assert(std::is_same_v<decltype(deem::{item}::{field}), deem::{kind.title()}>);"
            for item in ITEMS.split()
            for kind, field in re.findall(
                r"deem_(entity|name) (\w+);", structs[C_NAMES.get(item, f"deem_{item.lower()}")]
            )
        ]
        self.assertGreater(len(checks), 25)
        self.assertEqual(complaints("c++", "\n".join(["#include <deem/deem.hpp>", *checks]), "-std=c++17"), "")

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

    def test_temporaries_lend_nothing_and_numbers_are_not_handles(self) -> None:
        lines = ["#include <deem/deem.hpp>", "#include <deem/studio.h>", "using namespace deem;"]
        lines.append("template <class T> T &kept(); template <class T> T made();")
        wrong = set()
        for index, (code, good, bad) in enumerate(PAIRS):
            lines.append(f"void good_{index}() {{ {code.replace('@', good)} }}")
            lines.append(f"void bad_{index}() {{ {code.replace('@', bad)} }}")
            wrong.add(lines[-1])
        for compiler, *flags in (["c++"], ["clang++", "-ferror-limit=0"]):
            with self.subTest(compiler):
                if not shutil.which(compiler):
                    self.skipTest(f"needs {compiler}")
                said = complaints(compiler, "\n".join(lines), "-std=c++17", *flags)
                refused = {lines[int(line) - 1] for line in re.findall(r"<stdin>:(\d+):\d+: error", said)}
                self.assertEqual(refused, wrong)
