"""Measures why, sweep, diff and tune on seeded projects, and fails if one misses its target.

Usage: targets.py DEEM COUNT [QUESTION...]

The questions `why`, `sweep`, `diff`, `tune` and `scores` take COUNT projects of actions, and
`goals-why`, `goals-diff` and `goals-tune` as many of goals. `shipped` asks why in defs/, and
`shipped-diff` and `shipped-tune` make COUNT edits there.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from projects import Project, Workshop

DEEM = sys.argv[1]
SCRATCH = tempfile.TemporaryDirectory()
SHIPPED = sorted((Path(__file__).parents[2] / "defs").iterdir())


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


def ranges_of(project):
    items = project.ITEMS if isinstance(project, Workshop) else ()
    stock = {f"stock({item})": {"type": "int", "max": Workshop.MOST} for item in items}
    return project.variables | stock


def smallest_change(project, state, option):
    """By brute force, as a share of the range. None if no one variable will do."""
    flipped = [state | {flag: not state[flag]} for flag in project.flags]
    sizes = [1 for other in flipped if project.pick(other) == option]
    for name, variable in ranges_of(project).items():
        high = variable["max"]
        steps = high if variable["type"] == "int" else 1000
        values = sorted((high * i / steps for i in range(steps + 1)), key=lambda v: abs(v - state[name]))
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
            high = ranges_of(project).get(change["variable"], {"max": 1})["max"]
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


def nudge(project, condition):
    """Moves a threshold by a thousandth, or by 1. Returns the values that would show it."""
    name, old = condition[0], condition[2]
    is_int = project.variables[name]["type"] == "int"
    condition[2] = old + 1 if is_int else round(old * 1.001, 6)
    return [{name: at} for at in ((old, old + 1) if is_int else [old * 1.0005])]


def edit(project):
    """One small edit, and the values of variables that would show it."""
    roll, edited = project.random, project.copy()
    action = roll.choice(list(edited.actions.values()))
    kind = roll.choice(["threshold", "threshold", "priority", "bookend"])
    if kind == "threshold" and action["requires"]:
        return edited, nudge(project, roll.choice(action["requires"]))
    if kind == "bookend":
        roll.choice(action["considerations"])["bookends"][1] *= 1.01
    else:
        action["priority"] *= roll.choice([0.99, 1.01])
    return edited, [{}]


def edit_step(project):
    """The same for what the planner reads."""
    roll, edited = project.random, project.copy()
    step = roll.choice(list(edited.steps.values()))
    kind = roll.choice(["threshold", "threshold", "cost", "effect"])
    if kind == "threshold" and step["requires"]:
        return edited, nudge(project, step["requires"][0])
    if kind == "effect":
        step["gives"][1] += 1
    else:
        step["cost"] *= roll.choice([0.8, 1.25])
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


def replays(paths, difference):
    """Whether `deem decide` or `deem plan` gives what the example says, in each project."""
    words = [f"--{flag}={text}" for flag in ("set", "method") for text in difference[flag]]
    words += [f"--{flag}={difference[flag]}" for flag in ("agent", "scenario", "goal", "at")]
    words = [word for word in words if not word.endswith("=None")]
    for path, told in zip(paths, (difference["old"], difference["new"]), strict=True):
        if difference["goal"]:
            plan = ask("plan", path, *words)
            names = [step["action"] for step in plan["steps"]]
            if names != [text.split("(")[0] for text in told or []]:
                return False
        elif told:
            picks = ask("decide", path, *words)["picks"]
            if told.split("(")[0] not in [pick["name"] for pick in picks]:
                return False
        elif difference["agent"] == "bot" and ask("decide", path, *words)["picks"]:
            return False
    return True


def measure_diff(project, tally):
    is_of_steps = isinstance(project, Workshop) and project.random.random() < 0.6
    edited, aims = (edit_step if is_of_steps else edit)(project)
    paths = save(project.definitions(), "old"), save(edited.definitions(), "new")
    found = ask("diff", *paths)["differences"]
    states = (project.state() | aim for _ in range(60 if is_of_steps else 2000) for aim in aims)

    def conduct(side, state):
        return [side.plan(goal, state) for goal in side.actions] if is_of_steps else side.pick(state)

    if found or any(conduct(project, state) != conduct(edited, state) for state in states):
        tally("diff: edits found", 0.95, bool(found))
    for difference in found[:2]:
        tally("diff: examples that replay", 1, replays(paths, difference))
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
    for step in project.steps.values() if isinstance(project, Workshop) else ():
        yield step, "cost", 1, 9
        for condition in step["requires"]:
            yield condition, 2, 0, project.variables[condition[0]]["max"]


def knock_off_constants(project):
    """Gives up to five of eight numbers any value in its range. Returns all eight."""
    roll, numbers = project.random, list(numbers_of(project))
    chosen = roll.sample(numbers, min(len(numbers), 8))
    for holder, key, low, high in chosen[: roll.randint(1, 5)]:
        holder[key] = round(roll.uniform(low, high), 3)
    return chosen


def as_written(state):
    stock = {name[6:-1]: count for name, count in state.items() if name.startswith("stock(")}
    plain = {name: value for name, value in state.items() if not name.startswith("stock(")}
    return plain | ({"stock": stock} if stock else {})


def plan_test(project, state):
    """It expects the cost and length of a plan, which do not depend on the order of its steps."""
    goal = project.random.choice(list(project.actions))
    steps = project.plan(goal, state)
    if not steps:
        return {}
    cost = round(sum(project.steps[name]["cost"] for name in steps), 2)
    expect = {"steps": len(steps)} | ({"cost": cost} if project.random.random() < 0.3 else {})
    return {"goal": goal, "expect": expect}


def add_tests(project, scored):
    """Twenty that it passes. The first few also expect the pick's score; with goals, half plan."""
    project.tests = {}
    for index in range(20):
        state = project.state()
        expect = {"picks": project.pick(state) or "none"}
        if index < scored and project.pick(state):
            expect["scores"] = {name: round(at, 4) for _, at, name in project.ranking(state)[:1]}
        test = {"agent": "bot", "state": as_written(state), "expect": expect}
        is_of_plan = isinstance(project, Workshop) and index % 2
        project.tests[f"test {index}"] = test | (plan_test(project, state) if is_of_plan else {})


def tally_mending(tally, kind, path, ranges, case=None):
    claimed = ask("tune", path, "--write", *ranges)["failed"] == 0
    tally(f"tune: mended {kind}", 0.9, claimed, case)
    tally("tune: saved files agree", 1, claimed == (ask("test", path)["failed"] == 0), case)


def mend(project, tally, kind, knock):
    assert not ask("test", save(project.definitions()))["failed"]
    for _ in range(50):
        broken = project.copy()
        broken.random = project.random
        chosen = knock(broken) or []
        constants, ranges = {}, []
        for index, (holder, key, low, high) in enumerate(chosen):
            constants[f"c{index}"], holder[key] = holder[key], f"c{index}"
            ranges.append(f"--vary=c{index}={low}:{high}")
        path = save(broken.definitions() | {"constants": constants})
        if ask("test", path)["failed"]:
            tally_mending(tally, kind, path, ranges)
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
    for project in SHIPPED:
        text = "".join(path.read_text() for path in project.glob("scenarios.yaml"))
        for scenario in re.findall(r"^  (\w+):", text, re.MULTILINE)[:2]:
            words = [DEEM, "run", project, "--scenario", scenario, "--seconds=1", "--format=json"]
            lines = subprocess.run(words, capture_output=True, check=True).stdout.splitlines()
            agents = {event.get("action"): event.get("agent") for event in map(json.loads, lines)}
            for agent in sorted(set(agents.values()) - {None})[:2]:
                for at in ("0", "1"):
                    yield [str(project), "--scenario", scenario, "--agent", agent, "--at", at]


def option_names(options):
    return {name for each in options for name in (each["name"], *option_names(each.get("options", [])))}


def measure_shipped(tally):
    for moment in shipped_moments():
        for option in sorted(option_names(ask("decide", *moment)["options"])):
            for way in ask("why", *moment, option)["ways"]:
                settings = []
                for change in way:
                    flag, name = ("set", change["variable"]) if "variable" in change else ("method", change["method"])
                    value = change["to"] if isinstance(change["to"], str) else json.dumps(change["to"])
                    settings.append(f"--{flag}={name}={value.replace('null', 'none')}")
                picks = [pick["name"] for pick in ask("decide", *moment, *settings)["picks"]]
                tally("why: ways that work in defs/", 1, option in picks, (moment, option, way))


NUMBER = r"(\d+(?:\.\d+)?)"
THRESHOLD = rf"(?:[<>]=?) {NUMBER}"
WEIGHT = rf"priority: {NUMBER}|bookends\"?: \[[^,]+, {NUMBER}"
DECIDING = {"requires", "conditions", "considerations", "priority", "cost", "expressions"}


def places(project, pattern):
    """The file and the span of each number that matches, under a key that bears on decisions."""
    for path in sorted(project.rglob("*.*")):
        keys, offset = {}, 0
        for line in path.read_text().splitlines(keepends=True):
            indent = len(line) - len(line.lstrip())
            if key := re.match(r'\s*"?(\w[\w ]*)"?:', line):
                keys = {at: name for at, name in keys.items() if at < indent} | {indent: key[1]}
            if DECIDING & set(keys.values()) and not {"tests", "doc"} & set(keys.values()):
                for match in re.finditer(pattern, line.split("#")[0]):
                    start, end = match.span(match.lastindex)
                    yield path.relative_to(project), offset + start, offset + end
            offset += len(line)


def edited_copy(project, changes):
    """Each change is a place and a function of the number there. Also gives the edits in words."""
    copy, words = Path(SCRATCH.name) / "edited", []
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(project, copy)
    for (file, start, end), change in sorted(changes, key=lambda each: each[0], reverse=True):
        text = (copy / file).read_text()
        number = f"{change(float(text[start:end])):.6g}"
        (copy / file).write_text(text[:start] + number + text[end:])
        line = text.count("\n", 0, start) + 1
        words.append(f"{project.name}/{file}:{line} {text[start:end]} to {number}")
    return str(copy), ", ".join(words)


# No oracle tells which edits in defs/ change nothing, so each counts unless it is listed here.
HARMLESS = {
    "village/goals.yaml:13 20 to 20.02",  # an int lies on the same side of both
    "chess_horse/horse.yaml:72 3 to 9",  # it beats all others already
    "squad/soldiers.yaml:127 6 to 18",  # the same, within its tier
    "squad/fireteam.yaml:20 0.1 to 0.3",  # it runs only while its one rival has no target
}


def measure_shipped_diff(count, tally):
    edits = [
        (project, place, change)
        for project in SHIPPED
        for pattern, change in (
            (THRESHOLD, lambda old: old + (1 if old < 20 and old.is_integer() else old / 1000)),
            (WEIGHT + rf"|cost: {NUMBER}", lambda old: old * 3),
        )
        for place in places(project, pattern)
    ]
    for project, place, change in random.Random(0).sample(edits, min(count, len(edits))):
        path, case = edited_copy(project, [(place, change)])
        found = ask("diff", str(project), path)["differences"]
        if found or case not in HARMLESS:
            tally("diff: edits found", 0.95, bool(found), case)
        for difference in found[:2]:
            tally("diff: examples that replay", 1, replays((project, path), difference), case)


def measure_shipped_tune(count, tally):
    """With each project's own tests. Those of which no knock fails a test are left out."""
    roll = random.Random(0)
    for project in [SHIPPED[index % len(SHIPPED)] for index in range(count)]:
        numbers = list(places(project, WEIGHT))
        for _ in range(6 * bool(numbers)):
            chosen = roll.sample(numbers, min(roll.randint(1, 5), len(numbers)))
            factors = [roll.choice([0.05, 0.2, 4, 20]) for _ in chosen]
            changes = [lambda old, factor=factor: old * factor for factor in factors]
            path, case = edited_copy(project, zip(chosen, changes, strict=True))
            verdicts = ask("test", path)
            if verdicts["failed"] and verdicts["passed"]:
                tally_mending(tally, "without --vary", path, [], case)
                break


def main():
    counts, count = {}, int(sys.argv[2])

    def tally(name, target, is_met, case=None):
        counts.setdefault((f"{kind:9}{name}", target), []).append(is_met)
        if not is_met:
            print(f"{case or f'seed {seed}'} misses: {name}", flush=True)

    for asked in sys.argv[3:] or ["why", "sweep", "diff", "tune", "scores", "shipped"]:
        kind, _, question = asked.rpartition("-")
        if asked == "shipped":
            measure_shipped(tally)
        elif kind == "shipped":
            globals()[f"measure_shipped_{question}"](count, tally)
        else:
            for seed in range(count):
                globals()[f"measure_{question}"]((Workshop if kind else Project)(seed), tally)
    for (name, target), results in counts.items():
        print(f"{name:48}{sum(results):5} of {len(results):<5} target {target:.0%}")
    is_met = all(sum(results) >= target * len(results) for (_, target), results in counts.items())
    return 0 if counts and is_met else 1


if __name__ == "__main__":
    sys.exit(main())
