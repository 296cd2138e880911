"""Measures why, sweep, diff and tune on seeded projects, and fails if one misses its target.

Usage: targets.py DEEM PROJECTS [QUESTION...]
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from projects import Project

DEEM = sys.argv[1]
SCRATCH = tempfile.TemporaryDirectory()


def save(definitions, name="project"):
    path = Path(SCRATCH.name) / f"{name}.json"
    path.write_text(json.dumps(definitions, indent=1))
    return str(path)


def ask(*words):
    done = subprocess.run([DEEM, *words, "--format", "json"], capture_output=True, check=False)
    assert done.returncode in (0, 1) and done.stdout, (words, done.stderr.decode())
    return json.loads(done.stdout)


def flags(state):
    return [f"--set={name}={json.dumps(value)}" for name, value in state.items()]


def decide(path, settings):
    picks = ask("decide", path, "--agent", "bot", *settings)["picks"]
    return picks[-1]["name"] if picks else None


def smallest_change(project, state, option):
    """By brute force, as a share of the range. None if no one variable will do."""
    flipped = [state | {flag: not state[flag]} for flag in project.flags]
    sizes = [1 for other in flipped if project.pick(other) == option]
    for name, variable in project.variables.items():
        high = variable["max"]
        steps = high if variable["type"] == "int" else 1000
        values = sorted(
            (high * i / steps for i in range(steps + 1)), key=lambda v: abs(v - state[name])
        )
        winning = (value for value in values if project.pick(state | {name: value}) == option)
        if (value := next(winning, None)) is not None:
            sizes.append(abs(value - state[name]) / high)
    return min(sizes, default=None)


def measure_why(project, tally):
    path, state = save(project.definitions()), project.state()
    losers = [name for name in project.actions if name != project.pick(state)]
    for option in project.random.sample(losers, 2):
        ways = ask("why", path, "--agent", "bot", option, *flags(state))["ways"]
        for way in ways:
            changed = state | {change["variable"]: change["to"] for change in way}
            tally("why: ways that work", 1, decide(path, flags(changed)) == option)
        least = smallest_change(project, state, option)
        if least is None:
            if any(project.pick(project.state()) == option for _ in range(300)):
                tally("why: several together found", 0.9, bool(ways))
            continue
        size = None
        if ways and len(ways[0]) == 1:
            [change] = ways[0]
            high = project.variables.get(change["variable"], {"max": 1})["max"]
            size = abs(change["to"] - change["from"]) / high
        tally("why: within 1% of the smallest", 1, size is not None and size <= least * 1.01 + 2e-6)


def measure_sweep(project, tally):
    path, state = save(project.definitions()), project.state()
    x, y = project.random.sample(list(project.variables), 2)
    words = ["sweep", path, "--agent", "bot", *flags(state), "--over", x]
    quick, whole = ask(*words, "--over", y), ask(*words, "--over", y, "--all")
    tally("sweep: maps right in every cell", 0.95, quick["picks"] == whole["picks"])
    slack = 0 if project.variables[x]["type"] == "int" else project.variables[x]["max"] / 1000
    for region in ask(*words)["regions"]:
        if slack and region["to"] - region["from"] > 2 * slack:
            inside = (region["from"] + slack, region["to"] - slack)
            picks = {project.pick(state | {x: at}) for at in inside}
            tally("sweep: edges right to a thousandth", 1, picks == {region["pick"]})


def edit(project):
    """One small edit, and the values of variables that would show it."""
    roll, edited = project.random, project.copy()
    action = roll.choice(list(edited.actions.values()))
    kind = roll.choice(["threshold", "threshold", "priority", "bookend"])
    if kind == "threshold" and action["requires"]:
        condition = roll.choice(action["requires"])
        name, old = condition[0], condition[2]
        is_int = project.variables[name]["type"] == "int"
        condition[2] = old + 1 if is_int else round(old * 1.001, 6)
        return edited, [{name: at} for at in ((old, old + 1) if is_int else [old * 1.0005])]
    if kind == "bookend":
        roll.choice(action["considerations"])["bookends"][1] *= 1.01
    else:
        action["priority"] *= roll.choice([0.99, 1.01])
    return edited, [{}]


def reformat(project):
    """Another text for the same behaviour."""
    same = project.copy()
    for action in same.actions.values():
        action["priority"] *= 3
        action["considerations"].reverse()
        action["requires"].reverse()
    definitions = same.definitions()
    return definitions | {"actions": dict(reversed(definitions["actions"].items()))}


def measure_diff(project, tally):
    edited, aims = edit(project)
    paths = save(project.definitions(), "old"), save(edited.definitions(), "new")
    found = ask("diff", *paths)["differences"]
    states = (project.state() | aim for _ in range(2000) for aim in aims)
    if found or any(project.pick(state) != edited.pick(state) for state in states):
        tally("diff: edits found", 0.95, bool(found))
    for difference in found[:2]:
        picks = [decide(path, [f"--set={text}" for text in difference["set"]]) for path in paths]
        tally("diff: examples that replay", 1, picks == [difference["old"], difference["new"]])
    quiet = not ask("diff", paths[0], save(reformat(project), "new"))["differences"]
    tally("diff: quiet if nothing changes", 1, quiet)


def knock_off(project):
    roll = project.random
    for _ in range(roll.randint(1, 5)):
        action = roll.choice(list(project.actions.values()))
        if roll.random() < 0.5:
            action["priority"] = round(action["priority"] * roll.choice([0.2, 0.5, 2, 4]), 3)
            continue
        ends = roll.choice(action["considerations"])["bookends"]
        end = roll.randrange(2)
        ends[end] = round(ends[end] + (ends[1] - ends[0]) * roll.uniform(-0.7, 0.7), 3)


def numbers_of(project):
    """Where each priority, threshold and upper bookend is, with a range for it."""
    for action in project.actions.values():
        yield action, "priority", 0.1, 4
        for condition in action["requires"]:
            yield condition, 2, 0, project.variables[condition[0]]["max"]
        for each in action["considerations"]:
            most = project.variables[each["input"]]["max"]
            yield each["bookends"], 1, most * 0.35, most * 1.5


def knock_off_constants(project):
    """Gives up to five of eight numbers any value in its range. Returns all eight."""
    roll, numbers = project.random, list(numbers_of(project))
    chosen = roll.sample(numbers, min(len(numbers), 8))
    for holder, key, low, high in chosen[: roll.randint(1, 5)]:
        holder[key] = round(roll.uniform(low, high), 3)
    return chosen


def add_tests(project, scored):
    """Twenty that it passes, of which the first few also expect the pick's score."""
    project.tests = {}
    for index in range(20):
        state = project.state()
        expect = {"picks": project.pick(state) or "none"}
        if index < scored and project.pick(state):
            expect["scores"] = {name: round(at, 4) for _, at, name in project.ranking(state)[:1]}
        project.tests[f"test {index}"] = {"agent": "bot", "state": state, "expect": expect}


def mend(project, tally, kind, knock):
    for _ in range(50):
        broken = project.copy()
        broken.random = project.random
        chosen = knock(broken) or []
        tests = project.tests.values()
        if all((broken.pick(t["state"]) or "none") == t["expect"]["picks"] for t in tests):
            continue
        constants, ranges = {}, []
        for index, (holder, key, low, high) in enumerate(chosen):
            constants[f"c{index}"], holder[key] = holder[key], f"c{index}"
            ranges.append(f"--vary=c{index}={low}:{high}")
        path = save(broken.definitions() | {"constants": constants})
        claimed = ask("tune", path, "--write", *ranges)["failed"] == 0
        tally(f"tune: mended {kind}", 0.9, claimed)
        tally("tune: saved files agree", 1, claimed == (ask("test", path)["failed"] == 0))
        return


def measure_tune(project, tally):
    add_tests(project, 0)
    mend(project, tally, "without --vary", knock_off)
    mend(project, tally, "with --vary", knock_off_constants)


def measure_scores(project, tally):
    add_tests(project, 6)
    mend(project, tally, "with scores to meet", knock_off)


def shipped_moments():
    """The flags for the first agent of each type in each scenario of defs/."""
    for project in sorted((Path(__file__).parents[2] / "defs").iterdir()):
        text = "".join(path.read_text() for path in project.glob("scenarios.yaml"))
        for scenario in re.findall(r"^  (\w+):", text, re.MULTILINE)[:2]:
            words = [DEEM, "run", project, "--scenario", scenario, "--seconds=1", "--format=json"]
            lines = subprocess.run(words, capture_output=True, check=True).stdout.splitlines()
            agents = {event.get("action"): event.get("agent") for event in map(json.loads, lines)}
            for agent in sorted(set(agents.values()) - {None})[:2]:
                for at in ("0", "1"):
                    yield [str(project), "--scenario", scenario, "--agent", agent, "--at", at]


def option_names(options):
    return {
        name for each in options for name in (each["name"], *option_names(each.get("options", [])))
    }


def measure_shipped(tally):
    for moment in shipped_moments():
        for option in sorted(option_names(ask("decide", *moment)["options"])):
            for way in ask("why", *moment, option)["ways"]:
                settings = []
                for change in way:
                    flag, name = (
                        ("set", change["variable"])
                        if "variable" in change
                        else ("method", change["method"])
                    )
                    value = (
                        change["to"] if isinstance(change["to"], str) else json.dumps(change["to"])
                    )
                    settings.append(f"--{flag}={name}={value.replace('null', 'none')}")
                picks = [pick["name"] for pick in ask("decide", *moment, *settings)["picks"]]
                tally("why: ways that work in defs/", 1, option in picks, (moment, option, way))


def main():
    counts = {}

    def tally(name, target, is_met, case=None):
        counts.setdefault((name, target), []).append(is_met)
        if not is_met:
            print(f"{case or f'seed {seed}'} misses: {name}")

    for question in sys.argv[3:] or ["why", "sweep", "diff", "tune", "scores", "shipped"]:
        if question == "shipped":
            measure_shipped(tally)
            continue
        for seed in range(int(sys.argv[2])):
            globals()[f"measure_{question}"](Project(seed), tally)
    for (name, target), results in counts.items():
        print(f"{name:40}{sum(results):5} of {len(results):<5} target {target:.0%}")
    is_met = all(sum(results) >= target * len(results) for (_, target), results in counts.items())
    return 0 if counts and is_met else 1


if __name__ == "__main__":
    sys.exit(main())
