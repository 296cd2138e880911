"""The bundle as a game takes it: by hand without parsers, and through CMake with them."""

import re
import unittest

from tests.bundle.games import (
    BUNDLE,
    GAME,
    PLAYS,
    ROOT,
    WORK,
    game_on_bundle,
    game_on_meson,
    packed,
    play,
    run,
)


def assert_plays_as_meson(test, game, project_of):
    meson = game_on_meson()
    for name in PLAYS:
        with test.subTest(name):
            expected = play([meson], f"defs/{name}", name, 40, 40)[0]
            test.assertEqual(play(game, project_of(f"defs/{name}"), name, 40, 40)[0], expected)


class ByHand(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.game = game_on_bundle("plain", "cc", "-std=c11", "-Wall", "-Wextra", "-Werror")

    def refusal(self, name, text, packs=False):
        path = WORK / name
        path.write_text(text, encoding="utf-8")
        return run(self.game, packed(path) if packs else path, check=False).stderr

    def test_it_plays_packed_projects_with_the_same_hashes(self):
        assert_plays_as_meson(self, [self.game], lambda project: packed(project, "--strip"))

    def test_it_gives_the_public_functions_and_no_other(self):
        header = (BUNDLE / "deem.h").read_text(encoding="utf-8")
        symbols = run("nm", "--defined-only", "--extern-only", f"{self.game}.o").stdout
        public = set(re.findall(r"DEEM_API [^;(]*\b(deem_\w+)\(", header))
        self.assertEqual(set(re.findall(r" T (\w+)", symbols)), public)
        self.assertEqual(re.findall(r" . (?!deem_)\w+", symbols), [])

    def test_it_names_the_option_that_a_project_needs(self):
        self.assertIn("DEEM_WITH_YAML", self.refusal("a.yaml", "agents: {}"))
        self.assertIn("DEEM_WITH_JSON", self.refusal("a.json", "{}"))
        refusal = self.refusal("b.yaml", "variables: {a: {type: string, pattern: 'x*'}}", True)
        self.assertIn("DEEM_WITH_PATTERNS", refusal)
        self.assertIn("b.deem/b.yaml:1:40", refusal)

    def test_names_in_any_script_and_the_linters_patterns_need_no_option(self):
        text = "variables: {größe: int}\nlint: {naming: {variables: '.*'}}"
        self.assertEqual(self.refusal("c.yaml", text, packs=True), "")

    def test_the_manuals_cat_walks(self):
        run("cc", "-I", BUNDLE, "examples/walker.c", f"{self.game}.o", "-lm", "-o", WORK / "walker")
        page = (ROOT / "docs/bundle.md").read_text(encoding="utf-8")
        (WORK / "cat.yaml").write_text(page.split("```yaml\n")[1].split("```")[0], encoding="utf-8")
        printed = run(WORK / "walker", packed(WORK / "cat.yaml")).stdout
        self.assertTrue(page.endswith(f"ai.deem\n{printed}```\n"), printed)

    def test_its_cpp_header_stands_alone(self):
        done = run("c++", "-std=c++17", "-fsyntax-only", "-xc++", BUNDLE / "deem.hpp", check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_it_refuses_fast_maths_by_name(self):
        for flag in ("-ffast-math", "-Ofast", "-ffinite-math-only", "-funsafe-math-optimizations"):
            done = run("cc", flag, "-E", BUNDLE / "deem.c", "-o", "/dev/null", check=False)
            self.assertIn("-ffast-math", done.stderr, flag)
            self.assertNotEqual(done.returncode, 0)


class ThroughCMake(unittest.TestCase):
    def test_it_reads_yaml_in_a_game_that_has_fast_maths(self):
        folder = WORK / "cmake"
        folder.mkdir(exist_ok=True)
        (folder / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.16)
            project(game C)
            add_compile_options(-ffast-math)
            add_subdirectory("{BUNDLE}" deem)
            add_executable(game "{GAME}")
            target_compile_definitions(game PRIVATE DEEM_BUNDLED)
            target_link_libraries(game PRIVATE deem::deem)
        """)
        options = [f"-DDEEM_WITH_{part}=ON" for part in ("YAML", "JSON", "PATTERNS")]
        run("cmake", "-G", "Ninja", "-S", folder, "-B", folder / "out", *options)
        run("cmake", "--build", folder / "out")
        assert_plays_as_meson(self, [folder / "out/game"], str)
