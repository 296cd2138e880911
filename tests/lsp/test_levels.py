"""Levels in the editor."""
from editor import SOURCE_ROOT, ProjectTest


class Levels(ProjectTest):
    project = (SOURCE_ROOT / "tests/cases/levels.yaml").read_text()

    def test_what_fits_is_offered_and_nothing_else(self):
        self.check_completions([
            ("‸", "levels up", ""),
            ("up: ‸", "y z", "true"),
            ("levels:\n  new:\n    ‸", "size mesh walls avoidance", "from"),
            ("levels:\n  new:\n    walls:\n      - {‸}", "from to while name", "size"),
            ("levels:\n  new:\n    walls:\n      - {while: gate.‸}", "open", "vault"),
            ("scenarios:\n  new: {level: ‸}", "vault sealed", "opening"),
            ("actions:\n  new: {cost: ‸}", "path_length visible", "vault"),
        ])

    def test_hover_counts_the_walls(self):
        self.assertIn("3 walls, 1 with a", self.ask("hover", "level: va‸ult")["contents"]["value"])

    def test_a_rename_reaches_scenarios_tests_and_walls(self):
        for part, old, new in [("level: va‸ult", "vault", "bank"), ("not gate.op‸en", ".open", ".ajar")]:
            self.editor.apply(self.ask("rename", part, newName=new.lstrip(".")))
            self.assertNotIn(old, self.editor.text("project.yaml"))
            self.assertEqual(self.editor.text("project.yaml").count(new), self.project.count(old))
