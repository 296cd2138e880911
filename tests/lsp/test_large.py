"""Projects so large that a keystroke is answered from the changed files alone."""
import os
import random
import re

from editor import CURSOR, PATIENCE, SOURCE_ROOT, Editor, FolderTest, position_after
from town import town, trade_name

LEAF = trade_name(22)
MIDDLE = trade_name(3)
SEEDS = int(os.environ.get("DEEM_SEEDS", "6"))
WORD = re.compile(r"[A-Za-z_]\w*")


def edit(draw, text, words):
    """Such as a typist makes, and most of which break the project."""
    lines = text.split("\n")
    line = draw.randrange(len(lines))
    at = draw.randrange(len(text) + 1)
    kind = draw.randrange(7)
    if kind == 0:
        return text[:at] + draw.choice(':[{"- \n#x_1') + text[at:]
    if kind == 1:
        return text[:at] + text[at + draw.randint(1, 4) :]
    if kind == 2:
        return "\n".join(lines[:line] + lines[line + 1 :])
    if kind == 3:
        return "\n".join(lines[:line] + [draw.choice(["", "# a note", lines[line]])] + lines[line:])
    found = list((WORD if kind == 4 else re.compile(r"\b\d+\b")).finditer(text))
    if not found:
        return text
    old = draw.choice(found)
    new = draw.choice(words) if kind == 4 else draw.choice(["0", "1", "2.5", "40", "1000"])
    return text[: old.start()] + new + text[old.end() :]


class LargeTest(FolderTest):
    def open_project(self, files):
        for name, text in {**files, ".deem": ""}.items():
            self.save(name, text)
        self.editor = self.start()

    def first_findings(self, name, text):
        """Of the first message about this version."""
        self.editor.type(name, text)
        while (sent := self.editor.published.get(timeout=PATIENCE)).get(
            "version"
        ) != self.editor.version:
            pass
        return sent["diagnostics"]

    def settled(self, editor):
        editor.settle()
        return {name: findings for name, findings in editor.findings.items() if findings}

    def from_scratch(self):
        fresh = Editor(self.root)
        try:
            for name, text in self.editor.texts.items():
                fresh.type(name, text)
            return self.settled(fresh)
        finally:
            fresh.quit()

    def check_random_edits(self, files, seed):
        draw = random.Random(seed)
        words = sorted(set(WORD.findall("".join(files.values()))))
        names = draw.sample(sorted(files), 3) + [min(files)]
        for _ in range(4):
            for _ in range(draw.randint(1, 6)):
                name = draw.choice(names)
                is_mended = draw.random() < 0.5
                base = files[name] if is_mended else self.editor.text(name)
                text = base if draw.random() < 0.2 else edit(draw, base, words)
                self.editor.type(name, text)
                place = position_after(text[: draw.randrange(len(text) + 1)])
                question = draw.choice([None, "hover", "completion", "documentHighlight"])
                if question:
                    self.editor.ask(question, name, position=place)
                if draw.random() < 0.1 and len(self.editor.texts) > 1:
                    self.editor.close(name)
            self.assertEqual(self.settled(self.editor), self.from_scratch(), seed)
            for name in list(self.editor.texts):
                if draw.random() < 0.8:
                    self.editor.type(name, files[name])


class Town(LargeTest):
    def setUp(self):
        super().setUp()
        self.files = town(24)
        self.open_project(self.files)

    def changed(self, name, old, new):
        self.editor.type(name, self.files[name])
        self.editor.settle()
        self.assertIn(old, self.files[name])
        return self.files[name].replace(old, new, 1)

    def test_random_edits_end_as_a_fresh_server_would(self):
        for seed in range(SEEDS):
            self.check_random_edits(self.files, seed)

    def test_the_first_findings_of_a_file_are_its_last(self):
        for name, old, new, code in [
            (LEAF, "gold >= PRICE", "hungr_7 >= PRICE", "unknown-name"),
            (LEAF, "gold >= PRICE", "mood_7 == clam", "unknown-name"),
            (LEAF, "gold >= PRICE", "sight", "unknown-name"),
            (LEAF, "gold >= PRICE", "wood_7 > 20", "contradiction"),
            (LEAF, "gold >= PRICE", "wood_7 <= 20", "always-true"),
            (LEAF, "gold >= PRICE", "[gold", "syntax"),
            (LEAF, "run: rest_22", "run: rest_1(3)", "type-mismatch"),
            (LEAF, "LOAD_22: 5", "LOAD_22: 5\n  LOAD_1: 5", "duplicate-key"),
            (LEAF, "LOAD_22: 5", "LOAD_22: 5\n  SPARE: 5", "unused"),
            (LEAF, "cooldown", "cooldwn", "unknown-key"),
            (MIDDLE, "constants:", "# above all\nconstants:", None),
            ("core.yaml", "constants:", "\n\nconstants:", "shared-consideration"),
            ("core.yaml", "distance(self, target)", "target", "type-mismatch"),
            ("core.yaml", "  gold:", "  money:", None),
        ]:
            with self.subTest(new):
                first = self.first_findings(name, self.changed(name, old, new))
                self.assertEqual(first, self.settled(self.editor).get(name, []))
                if code:
                    self.assertIn(code, [finding["code"] for finding in first])
                self.editor.type(name, self.files[name])

    def test_what_an_error_in_another_file_hides_is_not_blamed(self):
        text = self.changed(LEAF, "run: rest_22", "run: rest_3")
        for broken in "[{", self.files[MIDDLE].replace("  rest_3:\n", "  rest_3:\n    use: *no\n"):
            self.editor.type(MIDDLE, broken)
            self.editor.settle()
            self.assertEqual(self.first_findings(LEAF, text), [])

    def test_other_files_are_told_of_unasked(self):
        self.editor.type("core.yaml", self.changed("core.yaml", "  gold:", "  money:"))
        while "unknown name `gold`" not in str(self.editor.published.get(timeout=PATIENCE)):
            pass

    def test_answers_after_a_change_are_those_of_the_whole_project(self):
        for name, old, new in [
            (LEAF, "gold >= PRICE", "hun‸ger_3 > 1"),
            (LEAF, "gold >= PRICE", "gold >= PRI‸CE + 1"),
            (LEAF, "gold >= PRICE", "mood_5 == ca‸lm"),
            (LEAF, "gold >= PRICE", "stock(br‸ead) > 1"),
            (LEAF, "run: rest_22", "run: res‸t_9"),
            (LEAF, "[close,", "[heal‸thy,"),
            (LEAF, "extends: person", "extends: trad‸er_2"),
            (LEAF, "{sensor: sight}", "{tag: fo‸lk}"),
            ("core.yaml", "distance(self, target)", "distance(tar‸get, self)"),
        ]:
            for question in "hover", "completion", "documentHighlight", "signatureHelp":
                with self.subTest((question, new)):
                    text = self.changed(name, old, new)
                    early = self.editor.ask(question, name, text)
                    self.editor.settle()
                    place = position_after(text.split(CURSOR)[0])
                    late = self.editor.ask(question, name, position=place)
                    if question == "completion":
                        early, late = (
                            {(item["label"], item.get("detail")) for item in answer["items"]}
                            for answer in (early, late)
                        )
                    self.assertEqual(early, late)

    def test_a_fix_is_offered_right_after_the_slip(self):
        text = self.changed(LEAF, "gold >= PRICE", "hun‸gr_7 >= PRICE")
        place = self.editor.type(LEAF, text)
        (fix,) = self.editor.ask("codeAction", LEAF, range={"start": place, "end": place})
        self.assertEqual(fix["title"], "Write `hunger_7`")


class ManyNames(LargeTest):
    def test_completion_sifts_them_by_what_is_typed(self):
        files = town(120)
        self.open_project(files)
        self.editor.type(LEAF)
        self.editor.settle()
        for typed, wanted in [("", "wood_22"), ("OD_11", "wood_118")]:
            answer = self.editor.ask(
                "completion", LEAF, files[LEAF].replace("gold >= PRICE", typed + CURSOR + " ")
            )
            labels = {item["label"] for item in answer["items"]}
            self.assertTrue(answer["isIncomplete"])
            self.assertIn(wanted, labels)
            self.assertNotIn("hunger_118", labels)


class Shipped(LargeTest):
    def test_random_edits_end_as_a_fresh_server_would(self):
        folder = SOURCE_ROOT / "defs" / "crafting_town"
        self.copy(folder)
        files = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.yaml")}
        self.open_project({f"notes/{number}.yaml": "# Notes.\n" for number in range(20)})
        for seed in range(SEEDS):
            self.check_random_edits(files, seed)
