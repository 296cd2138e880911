"""Seeded projects, and the decision rule written again, to judge the answers by."""

import copy
import heapq
import itertools
import random

CURVES = {
    "linear": lambda x: x,
    "inverse": lambda x: 1 - x,
}
COMPARISONS = {
    "<": lambda a, b: a < b,
    ">": lambda a, b: a > b,
    "<=": lambda a, b: a <= b,
    ">=": lambda a, b: a >= b,
}


def curve_at(curve, x):
    if isinstance(curve, str):
        return CURVES[curve](x)
    if isinstance(curve, dict):
        return x ** curve["exponent"]
    for (t0, v0), (t1, v1) in itertools.pairwise(curve):
        if x <= t1:
            return v0 + (v1 - v0) * (x - t0) / (t1 - t0)
    return curve[-1][1]


def holds(action, state):
    return all(COMPARISONS[op](state[name], at) for name, op, at in action["requires"])


class Project:
    """One agent type with a handful of actions. Some stand in a group, which changes no score."""

    def __init__(self, seed):
        self.random = roll = random.Random(seed)
        self.variables = {}
        for index in range(roll.randint(3, 7)):
            kind, high = roll.choice([("float", 1), ("float", 100), ("float", 100), ("int", 30)])
            self.variables[f"v{index}"] = {"type": kind, "min": 0, "max": high}
        self.flags = [f"b{index}" for index in range(roll.randint(0, 2))]
        self.actions = {f"a{index}": self.action() for index in range(roll.randint(3, 8))}
        self.grouped = roll.choice([0, 0, 2])
        self.tests = {}

    def action(self):
        roll = self.random
        names = list(self.variables)
        considerations = []
        for name in roll.sample(names, roll.randint(1, 3)):
            high = self.variables[name]["max"]
            ends = roll.choice([(0, 1), (0, 1), (0.1, 0.9), (0, 0.6), (0.3, 1)])
            hill = [[0, 0.1], [round(roll.uniform(0.2, 0.8), 2), 1], [1, 0.2]]
            power = {"shape": "polynomial", "exponent": roll.choice([2, 3])}
            curve = roll.choice(["linear", "inverse", "linear", "inverse", hill, power])
            bookends = [round(end * high, 3) for end in ends]
            considerations.append({"input": name, "bookends": bookends, "curve": curve})
        requires = [
            [name, roll.choice(list(COMPARISONS)), self.value(name, 0.15, 0.85)]
            for name in roll.sample(names, roll.choice([0, 0, 1, 1, 2, 3]))
        ]
        return {
            "priority": round(roll.uniform(0.5, 2), 2),
            "tier": int(bool(requires) and roll.random() < 0.15),
            "considerations": considerations,
            "requires": requires,
            "flags": [flag for flag in self.flags if roll.random() < 0.25],
        }

    def value(self, name, low=0, high=1):
        value = self.random.uniform(low, high) * self.variables[name]["max"]
        return round(value) if self.variables[name]["type"] == "int" else round(value, 3)

    def state(self):
        state = {name: self.value(name) for name in self.variables}
        return state | {flag: self.random.random() < 0.6 for flag in self.flags}

    def score(self, action, state):
        if not holds(action, state):
            return 0
        product = float(all(state[flag] for flag in action["flags"]))
        for each in action["considerations"]:
            low, high = each["bookends"]
            share = min(max((state[each["input"]] - low) / (high - low), 0), 1)
            product *= curve_at(each["curve"], share)
        gain = 1 - 1 / len(action["considerations"])
        return action["priority"] * (product + (1 - product) * gain * product)

    def ranking(self, state):
        """Tier, score and name of all that are not dropped, the pick first."""
        rows = [
            (action["tier"] * (index >= self.grouped), self.score(action, state), name)
            for index, (name, action) in enumerate(self.actions.items())
        ]
        return sorted((row for row in rows if row[1] > 0), key=lambda row: (-row[0], -row[1]))

    def pick(self, state):
        ranking = self.ranking(state)
        return ranking[0][2] if ranking else None

    def copy(self):
        return copy.deepcopy(self)

    def definitions(self):
        actions = {
            name: {
                "priority": action["priority"],
                "tier": action["tier"] * (index >= self.grouped),
                "considerations": action["considerations"],
                "requires": [f"{a} {op} {b}" for a, op, b in action["requires"]] + action["flags"],
            }
            for index, (name, action) in enumerate(self.actions.items())
        }
        listed = list(self.actions)
        if self.grouped:
            actions["group"] = {"options": listed[: self.grouped]}
            listed = ["group"] + listed[self.grouped :]
        return {
            "variables": self.variables | dict.fromkeys(self.flags, "bool"),
            "actions": actions,
            "agents": {"bot": {"actions": listed}},
            "tests": self.tests,
        }


class Workshop(Project):
    """The options are goals, each for some stock of an item. Steps make items out of others."""

    ITEMS = ("ore", "log", "bar", "axe")
    MOST = 4

    def __init__(self, seed):
        super().__init__(seed)
        roll = self.random
        for action in self.actions.values():
            action["wants"] = [roll.choice(self.ITEMS[1:]), roll.randint(2, 3)]
        self.steps = {
            f"{verb}_{item}": self.step(index) for index, item in enumerate(self.ITEMS) for verb in ("make", "get")
        }

    def step(self, index):
        roll = self.random
        return {
            "gives": [self.ITEMS[index], roll.randint(1, 2)],
            "takes": roll.sample(self.ITEMS[:index], min(index, roll.randint(0, 2))),
            "cost": round(roll.uniform(1, 9), 2),
            "requires": [
                [name, roll.choice(list(COMPARISONS)), self.value(name, 0.15, 0.85)]
                for name in roll.sample(list(self.variables), roll.choice([0, 1, 1]))
            ],
        }

    def state(self):
        stock = {f"stock({item})": self.random.choice([0, 0, 1, 2]) for item in self.ITEMS}
        return super().state() | stock

    def score(self, action, state):
        item, count = action["wants"]
        return super().score(action, state) * (state[f"stock({item})"] < count)

    def plan(self, goal, state):
        """The steps of the cheapest plan, sorted by name, or None."""
        item, count = self.actions[goal]["wants"]
        usable = {name: step for name, step in self.steps.items() if holds(step, state)}
        queue, seen = [(0, (), tuple(state[f"stock({each})"] for each in self.ITEMS))], set()
        while queue:
            cost, names, amounts = heapq.heappop(queue)
            stock = dict(zip(self.ITEMS, amounts, strict=True))
            if stock[item] >= count:
                return sorted(names)
            for name, step in usable.items() if amounts not in seen else ():
                if all(stock[each] for each in step["takes"]):
                    after = stock | {each: stock[each] - 1 for each in step["takes"]}
                    made, amount = step["gives"]
                    after[made] = min(after[made] + amount, self.MOST)
                    entry = (cost + step["cost"], (*names, name), tuple(after.values()))
                    heapq.heappush(queue, entry)
            seen.add(amounts)
        return None

    def definitions(self):
        definitions = super().definitions()
        goals, listed = definitions["actions"], definitions["agents"]["bot"]["actions"]
        actions = {"group": goals.pop("group")} if self.grouped else {}
        for name, goal in goals.items():
            goal["conditions"] = ["stock({}) >= {}".format(*self.actions[name]["wants"])]
        for name, step in self.steps.items():
            actions[name] = {
                "cost": step["cost"],
                "requires": [f"{a} {op} {b}" for a, op, b in step["requires"]]
                + [f"stock({item}) >= 1" for item in step["takes"]],
                "effects": [f"stock({item}) -= 1" for item in step["takes"]]
                + ["stock({}) += {}".format(*step["gives"])],
            }
        stock = {"type": "int", "per": "items", "min": 0, "max": self.MOST}
        bot = {"actions": list(actions), "goals": [name for name in listed if name in goals]}
        return definitions | {
            "tables": {"items": {"rows": list(self.ITEMS)}},
            "variables": definitions["variables"] | {"stock": stock},
            "actions": actions,
            "goals": goals,
            "agents": {"bot": bot},
        }
