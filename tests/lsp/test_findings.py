"""Diagnostics, the text that they are about, and their fixes."""
import json
import random

from editor import DEEM, PATIENCE, FolderTest, edited, position_after

WORLD = "variables:\n  ammo: int\n"
GUARD = "agents: {guard: {actions: [shoot]}}\nactions:\n  shoot:\n    requires:\n      - ammo > 0\n"
EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}


class Findings(FolderTest):
    def setUp(self):
        super().setUp()
        self.save("world.yaml", WORLD)
        self.save("more/guard.yaml", GUARD)
        self.editor = self.start()

    def test_an_unsaved_edit_breaks_and_mends_another_file(self):
        self.editor.type("world.yaml", WORLD.replace("ammo", "amo"))
        self.assertEqual(self.editor.errors(), [("more/guard.yaml", "unknown-name", "ammo")])
        self.assertIn("did you mean `amo`?", self.editor.findings["more/guard.yaml"][0]["message"])
        self.editor.type("world.yaml", WORLD)
        self.assertEqual(self.editor.errors(), [])

    def test_findings_come_unasked_with_their_version(self):
        self.editor.type("more/guard.yaml", GUARD + "    prioity: 2\n")
        while (sent := self.editor.published.get(timeout=PATIENCE)).get("version") != 1:
            pass
        self.assertEqual(sent["diagnostics"][0]["code"], "unknown-key")

    def test_closing_goes_back_to_the_disk_and_the_last_close_clears_all(self):
        self.editor.type("more/guard.yaml")
        self.editor.type("world.yaml", "")
        self.assertEqual(len(self.editor.errors()), 1)
        self.editor.close("world.yaml")
        self.assertEqual(self.editor.errors(), [])
        self.save("world.yaml", "")
        self.assertEqual(len(self.editor.errors()), 1)
        self.editor.close("more/guard.yaml")
        self.assertEqual(self.editor.errors(), [])

    def test_a_change_on_the_disk_is_noticed_without_a_message(self):
        self.editor.type("more/guard.yaml")
        self.assertEqual(self.editor.errors(), [])
        (self.root / "world.yaml").unlink()
        while "unknown-name" not in str(self.editor.published.get(timeout=PATIENCE)):
            pass

    def test_a_file_that_was_never_saved_joins_its_project(self):
        self.editor.type("new/twin.json", '{"variables": {"ammo": "int"}}')
        self.assertEqual(self.editor.errors(), [("world.yaml", "duplicate-key", "ammo")])
        related = self.editor.findings["world.yaml"][0]["relatedInformation"][0]["location"]
        self.assertEqual(self.editor.name(related["uri"]), "new/twin.json")

    def test_an_untitled_buffer_stands_alone(self):
        self.editor.type("untitled:One", GUARD)
        self.assertEqual(self.editor.errors(), [("untitled:One", "unknown-name", "ammo")])

    def test_positions_count_utf16_units(self):
        line = 'goals: {𐐀é: {doc: "😀€", conditions: "𐐨 > 1"}}'
        for text in [line, "\ufeff" + line, "# 😀\r\n\r\n" + line + "\r\n", "#" * 999 + "\n" + line]:
            self.editor.type("wide.yaml", text)
            self.assertEqual(self.editor.errors(), [("wide.yaml", "unknown-name", "𐐨")])

    def test_a_lone_carriage_return_ends_a_line(self):
        self.editor.type("old.yaml", "constants:\r  a: 1\r  b: nothing\r")
        self.editor.settle()
        self.assertEqual(
            self.editor.findings["old.yaml"][0]["range"]["start"], {"line": 2, "character": 5}
        )

    def test_closed_files_may_have_any_encoding(self):
        self.editor.type("world.yaml")
        for encoding in ["utf-16", "utf-8-sig", "cp1252"]:
            self.save("saved.yaml", "constants: {é: nothing}", encoding)
            self.editor.settle()
            (error,) = [f for f in self.editor.findings["saved.yaml"] if f["severity"] == 1]
            self.assertEqual(error["range"]["start"], {"line": 0, "character": 15}, encoding)

    def test_ranged_changes_keep_the_text_in_step(self):
        draw = random.Random(1)
        text = "# \nconstants: {a: nothing}\n"
        self.editor.type("typed.yaml", text)
        for _ in range(60):
            changes = []
            for _ in range(draw.randint(1, 4)):
                line = draw.choice(text.split("\n")[:-2])
                start = text.index(line + "\n") + draw.randint(1, len(line))
                end = draw.randint(start, text.index("\n", start))
                span = {"start": position_after(text[:start]), "end": position_after(text[:end])}
                changes.append({"range": span, "text": draw.choice(["😀", "é€", "x", "\n#", ""])})
                text = edited(text, [{"range": span, "newText": changes[-1]["text"]}])
            self.editor.change("typed.yaml", *changes)
            self.editor.texts["typed.yaml"] = text
            self.assertEqual(self.editor.errors(), [("typed.yaml", "unknown-name", "nothing")])

    def test_a_nul_or_half_a_surrogate_pair_loses_no_text(self):
        self.editor.type("odd.yaml", "constants: {a: '\"\0\ud83d\\u0000\"', b: nothing}")
        self.assertIn(("odd.yaml", "unknown-name", "nothing"), self.editor.errors())

    def test_they_are_those_of_the_lint_command(self):
        self.save("more/odd.yaml", "curves: {flat: [[0, 1], [1, 1]]}\nconstants: {spare: 1}\n")
        self.editor.type("world.yaml")
        self.editor.settle()
        linted = json.loads(self.deem("lint", ".", "--format", "json").stdout)["diagnostics"]
        shown = [finding for findings in self.editor.findings.values() for finding in findings]
        self.assertIn("unused", [finding["code"] for finding in shown])
        self.assertCountEqual(
            [(finding["code"], finding["range"]["start"]["line"] + 1) for finding in shown],
            [(finding["rule"], finding["line"]) for finding in linted],
        )

    def test_input_past_a_limit_is_a_finding(self):
        self.editor.type("deep.yaml", "constants: " + "[" * 100000)
        self.assertEqual([error[1] for error in self.editor.errors()], ["limit"])
        self.assertIsNone(self.editor.ask("hover", "deep.yaml", "constants: " + "[" * 999 + "‸"))

    def test_a_plugin_stands_for_the_game(self):
        editor = self.start("--plugin", DEEM[: -len("deem")] + "examples/fog.so")
        editor.type("world.yaml", WORLD + "methods: {line_of_sight: int}\n")
        self.assertEqual(editor.errors(), [("world.yaml", "registry-mismatch", "int")])

    def fixes(self, text, **context):
        self.editor.type("more/guard.yaml", text)
        context["diagnostics"] = []
        return self.editor.ask("codeAction", "more/guard.yaml", range=EVERYWHERE, context=context)

    def test_each_quick_fix_mends_its_mistake(self):
        for right, wrong in [
            ("ammo", "amo"),
            ("ammo", "Ammo"),
            ("requires", "reqires"),
            ("ammo > 0", "ammo => 0"),
            ("\n      - ammo > 0", " [min(ammo, 1) > 0]"),
        ]:
            (fix,) = self.fixes(GUARD.replace(right, wrong))
            self.editor.apply(fix["edit"])
            self.assertEqual(self.editor.errors(), [], wrong)

    def test_fixing_all_leaves_the_guesses(self):
        text = GUARD.replace("ammo > 0", "Ammo > 0\n      - AMMO < 9 or Ammo > 3\n      - amo > 1")
        (fix,) = self.fixes(text, only=["source.fixAll"])
        self.editor.apply(fix["edit"])
        self.assertEqual(self.editor.errors(), [("more/guard.yaml", "unknown-name", "amo")])


class Projects(FolderTest):
    def files_seen_from(self, name, **options):
        editor = self.start(**options)
        editor.type(name)
        symbols = editor.request("workspace/symbol", query="")
        return sorted({editor.name(symbol["location"]["uri"]) for symbol in symbols})

    def test_projects_side_by_side_are_kept_apart(self):
        self.copy("defs", "defs")
        self.copy("tests/cases", "cases")
        self.save("package.json", '{"name": "game", "version": "1"}')
        for has_folder in [True, False]:
            seen = self.files_seen_from("defs/village/actions/work.yaml", has_folder=has_folder)
            self.assertIn("defs/village/places.json", seen)
            self.assertEqual({name.split("/")[1] for name in seen}, {"village"})
        self.assertEqual(self.files_seen_from("cases/hanoi.yaml"), ["cases/hanoi.yaml"])

    def test_folders_that_need_each_other_are_one_project(self):
        self.save("ai/a/base.yaml", "agents: {base: {}}")
        self.save("ai/b/guard.yaml", "agents: {guard: {extends: base}}")
        self.assertEqual(len(self.files_seen_from("ai/a/base.yaml")), 2)

    def test_a_marker_settles_it(self):
        self.save("a/one.yaml", "constants: {a: 1}")
        self.save("b/two.yaml", "constants: {b: 1}")
        self.assertEqual(len(self.files_seen_from("a/one.yaml")), 2)
        self.save("a/.deem", "")
        self.assertEqual(self.files_seen_from("a/one.yaml"), ["a/one.yaml"])

    def test_other_programs_files_are_left_alone(self):
        self.save("ai/world.yaml", WORLD)
        self.save("compose.yaml", "services:\n  web: {image: x}\n")
        self.save("ai/.vscode/settings.json", '{"editor.tabSize": 2}')
        editor = self.start()
        for name in ["compose.yaml", "ai/.vscode/settings.json", "ai/world.yaml"]:
            editor.type(name)
        self.assertEqual(editor.errors(), [])
        self.assertEqual(list(editor.findings), ["ai/world.yaml"])
