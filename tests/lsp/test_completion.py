"""Completion and signature help, in text that is half written."""
import random

from editor import CURSOR, SOURCE_ROOT, FolderTest, edited

PROJECT = (SOURCE_ROOT / "tests/lsp/project.yaml").read_text()
ACTION = "actions:\n  new:\n    params: {foe: {sensor: sight}}\n"
CONDITION = ACTION + "    requires:\n      - "
TEST = "tests:\n  a test:\n    scenario: hunt\n    agent: ana\n"

# The text, what must be offered, and what must not.
YAML_CASES = [
    ("‸", "actions goals deem", "doc ammo"),
    ("goals: {}\nact‸\nagents: {}", "actions", "goals agents"),
    ("actions:\n  ‸", "", "requires chase"),
    (ACTION + "    ‸\n    cost: 1\n  other:\n    tier: 1", "requires tier", "params cost conditions"),
    ("actions:\n  new:\n    req‸", "requires", "ammo"),
    ("actions:\r\n  new:\r\n    ‸\r\n", "requires", "ammo"),
    (ACTION + "    do:\n    - wait: 1\n    - ‸", "move_to wait", "requires"),
    (ACTION + "    do:\n    - wait: 1\n    ‸", "requires", "wait do"),
    (ACTION + "    do:\n      - locked:\n          - move_to: {to: foe, ‸}", "within", "to ammo"),
    (ACTION + "    do:\n      - move_to: ‸", "foe camp", "within"),
    (ACTION + "    do:\n      - call: ‸", "play", "ammo"),
    (ACTION + "    do:\n      - call: play(‸", "ammo foe", "play"),
    (ACTION + "    considerations:\n      - ‸", "is_near input", "ammo"),
    (ACTION + "    considerations: [is_near, {input: ammo, curve: ‸}]", "ramp decay", "is_near"),
    (ACTION + "    doc: |\n      cost: ‸", "", "ammo cost"),
    (ACTION + "    doc: |\n      cost: 1\n    ‸", "cost", "doc"),
    (ACTION + "    # cost: ‸", "", "ammo cost"),
    (ACTION + "    effects: [a,\n    ‸", "cost", "ammo"),
    (ACTION + "    effects:\n      - ‸", "ammo foe", "sqrt reach"),
    (CONDITION + "‸", "foe ammo position reach camp danger_at distance not", "prey sight ana"),
    (CONDITION + "ammo > 0 and ar‸", "armed", "requires"),
    (CONDITION + "foe.‸", "ammo position", "reach distance"),
    (CONDITION + "foe.position.‸", "x", "ammo"),
    (CONDITION + "ammo > 1.‸", "", "ammo"),
    (CONDITION + "foe.mood == ‸", "calm angry", ""),
    (CONDITION + 'mood == "‸"', "calm", "ammo"),
    (CONDITION + "min(1, count(‸", "sight", "ammo"),
    (CONDITION + "has_tag(foe, ‸)", "enemy place", "ammo"),
    (CONDITION + "since(‸)", "chase", "rage"),
    ("variables:\n  new: ‸", "bool enum", "type"),
    ("variables:\n  new:\n    ‸", "type min", "bool"),
    ("variables:\n  new: {type: int, max: ‸}", "reach", "ammo"),
    ("curves:\n  new: [[0, 0], {time: 1, ‸}]", "value in_slope", "time"),
    ("curves:\n  new:\n    - [0, ‸]", "reach", "time"),
    ("states:\n  new:\n    ‸", "ammo mood", "reach"),
    ("states:\n  new: {mood: ‸}", "calm", "ammo"),
    ("agents:\n  new:\n    state: [rested, {armed: ‸}]", "true", "rested"),
    ("agents:\n  new:\n    state: ‸", "rested", "ammo"),
    ("agents:\n  new:\n    select: ‸", "top_n", "ammo"),
    ("agents:\n  new:\n    actions: [chase, ‸", "stalk", "rage"),
    ("agents:\n  new:\n    actions:\n      - chase: {‸}", "priority", "stalk"),
    ("agents:\n  new:\n    actions:\n      - chase:\n          priority: ‸", "prey", "stalk"),
    ("agents:\n  new: {extends: hunter, without: [‸]}", "chase rage sight", "ammo"),
    ("agents:\n  new: &base\n    tags: [pl‸]", "place", "pl"),
    (TEST + "    methods: {‸}", "danger_at", "ammo"),
    (TEST + "    expect:\n      picks: ‸", "chase rage none", "ammo"),
    (TEST + "    expect:\n      picks: chase(‸", "orc camp", "chase"),
    (TEST + "    expect:\n      scores:\n        ‸", "chase", "picks"),
    (TEST + "    run: 1\n    expect:\n      holds: ‸", "orc ammo", "prey"),
    ("lint:\n  rules:\n    ‸", "unused", "off"),
    ("constants:\n  $ignore: [flat-‸]", "flat-curve", "syntax reach"),
    ("lint:\n  rules:\n    unused: ‸", "off", "unused"),
]

JSON_CASES = [
    ('{"‸"}', "actions", "ammo"),
    ('{"actions": {"new": {"cost": 1, /* [ */ "‸", "tier": 1}}}', "requires", "cost tier"),
    ('{"actions": {"new": {"requires": ["armed", "friend.‸"]}}}', "ammo", "reach"),
    ('{"actions": {"new": {"requires": "mood == \\"‸', "calm", "ammo"),
    ('{\n"agents": {"new": {\n"sensors": [‸', "sight", "ammo"),
]


class Completion(FolderTest):
    def setUp(self):
        super().setUp()
        self.save("project.yaml", PROJECT)
        self.save(".deem", "")
        self.editor = self.start()

    def offers(self, name, text):
        items = self.editor.ask("completion", name, text)["items"]
        return {item["label"]: item for item in sorted(items, key=lambda item: item["sortText"])}

    def test_what_fits_is_offered_and_nothing_else(self):
        for name, cases in [("new.yaml", YAML_CASES), ("new.json", JSON_CASES)]:
            for text, wanted, unwanted in cases:
                with self.subTest(text):
                    offered = set(self.offers(name, text))
                    self.assertEqual(set(wanted.split()) - offered, set())
                    self.assertEqual(set(unwanted.split()) & offered, set())
            self.editor.close(name)

    def test_an_offer_replaces_the_word_and_adds_what_is_missing(self):
        for name, text, label, result in [
            ("a.yaml", "goals: {😀: {ti‸xx}}", "tier", "goals: {😀: {tier: }}"),
            ("a.yaml", "goals: {a: {ti‸: 1}}", "tier", "goals: {a: {tier: 1}}"),
            ("a.yaml", "goals: {a: {while: 1 < am‸ + 1}}", "ammo", "goals: {a: {while: 1 < ammo + 1}}"),
            ("b.json", '{"go‸"}', "goals", '{"goals"}'),
            ("b.json", "{go‸}", "goals", '{"goals": }'),
        ]:
            edit = self.offers(name, text)[label]["textEdit"]
            self.assertEqual(edited(text.replace(CURSOR, ""), [edit]), result)

    def test_the_values_of_what_is_compared_come_first(self):
        self.assertEqual(list(self.offers("new.yaml", CONDITION + "mood == ‸"))[:2], ["calm", "angry"])

    def test_offers_carry_their_help(self):
        offer = self.offers("new.yaml", CONDITION + "‸")["ammo"]
        self.assertEqual((offer["detail"], offer["documentation"]), ("int variable", "Rounds left."))

    def test_a_consideration_has_the_parameters_of_its_users(self):
        text = PROJECT.replace("distance(self, prey)", "distance(self, ‸")
        self.assertIn("prey", self.offers("project.yaml", text))

    def test_names_outlast_a_syntax_error_in_their_file(self):
        self.offers("new.json", '{"constants": {"fresh": 1}}')
        text = '{"constants": {"fresh": 1}, "goals": {"a": {"priority": "‸'
        self.assertIn("fresh", self.offers("new.json", text))

    def test_signature_help_marks_the_argument(self):
        for text, label, argument in [
            (CONDITION + "clamp(min(1, 2), (‸", "clamp(x, low, high)", "low"),
            (CONDITION + "danger_at(foe, ‸)", "danger_at(entity, float)", "float"),
            (TEST + "    expect:\n      picks: chase(‸", "chase(prey)", "prey"),
        ]:
            answer = self.editor.ask("signatureHelp", "new.yaml", text)
            (signature,) = answer["signatures"]
            start, end = signature["parameters"][answer["activeParameter"]]["label"]
            self.assertEqual((signature["label"], label[start:end]), (label, argument))
        self.assertIsNone(self.editor.ask("signatureHelp", "new.yaml", CONDITION + "abs(1) ‸"))

    def test_every_question_is_answered_in_damaged_text(self):
        draw = random.Random(5)
        whole = self.deem("convert", "project.yaml").stdout
        (self.root / "project.yaml").unlink()
        for name, text in [("project.yaml", PROJECT), ("project.json", whole)]:
            for _ in range(120):
                at = draw.randrange(len(text))
                piece = draw.choice(list("[]{}:,\"'\n\t#&*!|-(.") + ["😀", ": ", "- ", ""])
                rest = text[at + draw.choice([0, 0, 1, 9, len(text)]) :]
                self.assertIn("items", self.editor.ask("completion", name, text[:at] + piece + "‸" + rest))
                position = {"line": draw.randrange(50), "character": draw.randrange(30)}
                for question in ["completion", "hover", "signatureHelp", "references", "documentSymbol"]:
                    self.editor.ask(question, name, position=position)
            self.editor.close(name)
