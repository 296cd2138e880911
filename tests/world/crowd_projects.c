#include "world/crowd_projects.h"

enum { CALM_ACTIONS = 7, CALM_TYPES = 5, RATES = 4 };

static const Production grammar[] = {
    {"small", "1|0|2|3"},
    {"share", "0.5|0.25|0.1|0.9|0.7"},
    {"seconds", "0.1|0.05|0.3|0.6|0|'random(0.0, 0.4)'"},
    {"own", "a|b|c"},
    {"rated", "r0|r1|r2|r3"},
    {"whose", ""},
    {"whom", "self"},
    {"float", "$whose~$own|$whose~$own|$whose~$own|$whose~$rated|$share|alarm|pace|i * 0.1|"
              "($float) * $float|abs($float - $float)|sin(200 * time() + 99 * a)|since(calm0)|"
              "0.1 * count(sight)|0.1 * stock(log)|distance(self, $whom) / 9|$own / $own"},
    {"bool",
     "$float < 0.8|$float > 0.2|not $whose~flag|i % 4 != 0|has_tag($whom, thing) or a > 0.2"},
    {"draw", "$own = random(0.0, 1.0)|$effect"},
    {"effect", "$own = 1 - $own|i += 1|flag = not flag|"
               "$own = $float|$rated = $share|spot = position|word = \"w\"|i %= i % 7"},
    {"place", "spot|'position + vec3(0.3, 0, $share)'"},
    {"step", "{wait: $seconds}|{wait: $seconds}|{wander: $share}|{move_to: $place}|{face: $place}|"
             "{set: ['$draw']}|{emit: 'note($float)'}|{check: ['$bool']}|{forget: $whom}|"
             "{race: [$step, $step]}|{together: [$step, $step]}|{first_of: [$step, $step]}|"
             "{locked: [$step]}|{move_to: {to: $place, speed: 'random(1.0, 3.0)', within: 0.1}}"},
    {"axis", "{input: '$float', curve: $curve}|common"},
    {"curve", "linear|inverse|smoothstep|logistic"},
    {"trait", "|||, requires: ['$bool']|, while: ['$bool']|, cooldown: $share|"
              ", finally: ['$effect']|, effects: ['$effect']|, retry_after: 0.1|, rescore: false"},
    {"body", "use: option, considerations: [$axis, $axis], do: [$step, $step]$trait"},
    {"select", "max_score|max_score|max_score|weighted_random|top_n|random"},
    {"things", "{tag: thing, nearest: 2}|{sensor: sight}|{tag: [thing, red], nearest: 3}|"
               "{tag: rare}"},
    {"anyone", "{tag: folk, nearest: 2}|{tag: folk, nearest: 3}|{sensor: peers}|$things"},
    {"number", "type: float, min: 0, max: 1|type: float, min: 0, max: 1, default: 0.5|"
               "type: float, min: -2, max: 2, step: 0.01|type: float, min: 0, max: 1, wakes: true"},
    {"rate", "$share|-$share|$own - 0.3|$rated - 0.2|$share * has_tag(self, folk)|alarm - 0.4|"
             "choose(has_tag(self, red), 0.3, 0)|choose(flag, $own, 0)|friend.$rated - 0.3|"
             "has_tag(self, red) * ($rated - 0.7)|boss.$rated + 0.1|position.x / 50|a / b|"
             "0.1 * stock(axe)|mean(e.$rated for e in tagged(rare)) - 0.3|sin(99 * time())|"
             "0.1 * count(e for e in tagged(rare) if e.a > a)"},
    {"keyed_rate", "|, rate: '$rate'|, rate: '3 * has_tag(self, folk)'|, rate: -0.5"},
    {"wakes", "|, wakes: true"},
    {"meddling",
     "{set: ['target.$own = $share']}|{set: ['target.flag = not target.flag']}|{despawn: target}|"
     "{despawn: target}|{despawn: self}|{despawn: friend}|{set: ['friend = target']}|"
     "{set: ['friend = target', 'friend.$own = $share']}|{set: ['target.friend = self']}|"
     "{set: ['alarm = random(0.0, 1.0)']}|{set: ['threat(target) += 1']}|{move_to: target}|"
     "{set: ['target.stock(log) += 1']}|{move_to: target}|{move_to: friend}|{face: target}|"
     "{spawn: {agent: type$small, into: friend, spread: 2}}|{spawn: {tags: [thing], count: 2}}|"
     "{set: ['target.profile = $profile']}|{set: ['world_profile = $profile']}|"
     "{set: ['target.parent = self']}|{set: ['target.position = position']}|{emit: cry}|"
     "{set: ['e.$own = 0.3 for e in peers']}|{emit: 'note(target.$own, friend.$own)'}|"
     "{emit: 'note(sum(e.$own for e in tagged(folk)))'}|{emit: 'note(doing(target, calm1))'}|"
     "{emit: 'note(nearest(tagged(folk)))'}|{race: [{roles: {one: serve}}, {emit: tired}]}|"
     "{roles: {one: serve}}|{set: ['target.forward = spot']}|{set: ['target.boss = self']}"},
    {"profile", "hard|soft|none"},
    {"last_wish", "||, finally: ['target.$own = 0.2']|, finally: ['alarm = a']|"
                  ", cooldown: 0.5, cooldown_per: target|, learn: {per_target: true}"},
    {"inner", "{wait: $seconds}|{run: dial}|{run: dial}|{run: choice}|{run: calm0}|$step|"
              "{repeat: {times: 2, do: [$inner]}}"},
    {"nested_trait", "|||, resume: 1|, channels: arms|, on_exit: [$step]"},
    {"rehearsed", "{run: 'turn($small)'}|{run: turn}|{check: ['i % 3 != $small']}|{run: choice}|"
                  "{repeat: {times: $small, do: [$rehearsed]}}|{set: ['i += $small']}|"
                  "{first_of: [$rehearsed, $rehearsed]}|{sequence: [$rehearsed, $rehearsed]}|"
                  "{repeat: {while: 'i % 4 != 0', do: [{run: 'turn(1)'}]}}|{check: ['$bool']}|"
                  "{repeat: {for: k in items, do: [{set: ['stock(k) += 1']}]}}"},
    {0},
};

static const Production with_target[] = {
    {"whose", "|target."},
    {"whom", "target"},
    {"place", "target|target|spot"},
    {0},
};

static void write_data(Author *author) {
    author_write(author, "tables: {items: {rows: [log, axe]}}\nconstants: {pace: 0.5, beat: 0.3}\n"
                         "profiles: {hard: {constants: {pace: 0.9, beat: 0.1}}, soft: {}}\n"
                         "entities: {king: {tags: [thing, rare], state: {a: 0.5}}}\n"
                         "states: {any: {a: 'random(0.0, 1.0)', b: 'random(0.0, 1.0)', c: 0.5, i: "
                         "'random(0, 9)', spot: position}}\n"
                         "considerations: {common: {input: '$float'}}\n"
                         "sensors:\n  sight: {tags: [thing], radius: 3, max: 3, remember: $share}\n"
                         "  peers: {tags: [folk, red], radius: 3, max: 2, fov: 200}\n"
                         "variables:\n  a: float\n  b: {type: float, min: 0, max: 1}\n  c: float\n"
                         "  i: int\n  flag: {type: bool$wakes}\n  spot: vec3\n  word: string\n"
                         "  friend: entity\n  boss: {type: entity, default: king}\n"
                         "  alarm: {type: float, shared: true$wakes}\n"
                         "  stock: {type: int, min: 0, max: 9, per: items$keyed_rate}\n"
                         "  threat: {type: float, min: 0, max: 9, per: entity$keyed_rate}\n");
    for (int i = 0; i < RATES; i++) author_write(author, "  r%d: {$number, rate: '$rate'}\n", i);
}

static void write_actions(Author *author, bool has_claims) {
    author_write(author, "actions:\n");
    for (int i = 0; i < CALM_ACTIONS; i++) {
        author->grammars[0] = i > 3 ? with_target : NULL;
        author_write(author, "  calm%d: {%s$body}\n", i, i > 3 ? "target: $things, " : "");
    }
    for (int i = 0; i < 2; i++)
        author_write(author,
                     "  meddle%d: {target: $anyone, considerations: [$axis], do: [{wait: $seconds},"
                     " $meddling, $step]$last_wish}\n",
                     i);
    author_write(author, "  hold: {target: {tag: thing, nearest: 4, claim: %s}, $body}\n",
                 has_claims ? "true" : "false");
    author->grammars[0] = NULL;
    author_write(
        author,
        "  serve: {on_request: true, priority: $share, do: [$step]}\n"
        "  beg: {request: {action: serve, from: {tag: servant, nearest: 2}}, priority: $share}\n"
        "  dial: {params: {n: {range: [0, 29]}}, do: [{emit: note(n)}, {wait: 0.02}],\n"
        "    considerations: [{input: 'abs(sin(n * 7 + 900 * time() + $float))'}]}\n"
        "  turn: {params: {n: {range: [0, 3]}}, requires: ['(i + n) %% 5 != 0'], "
        "effects: [i += n], considerations: [{input: '0.1 + n * a / 4'}], do: [{wait: 0.05}]}\n"
        "  choice: {once: true, select: $select, options: [calm1, calm2, turn]}\n"
        "  group: {considerations: [$axis], options: [calm1, calm3]}\n"
        "  nested: {considerations: [$axis], do: [$inner, $inner, $inner]$nested_trait}\n"
        "  scheme: {lookahead: true, do: [$rehearsed, $rehearsed, $rehearsed, $rehearsed]}\n"
        "  fetch: {use: step, target: {sensor: sight}, effects: [i += 1], do: [{move_to: "
        "target}]}\n"
        "goals: {gain: {conditions: ['i >= start(i) + 2'], retry_after: 0.2}}\n");
}

static void write_types(Author *author) {
    author_write(author, "agents:\n  folk: {tags: [folk], state: any, sensors: [sight], speed: 3, "
                         "think_every: beat, select: $select, actions: [calm0, calm1]}\n");
    for (int i = 0; i < CALM_TYPES; i++) {
        const int32_t first = author_roll(author, 2, CALM_ACTIONS - 2);
        const int32_t second = author_roll(author, first + 1, CALM_ACTIONS - 1);
        author_write(author,
                     "  type%d: {extends: folk, inertia: $share, %sactions: [{calm%d: {priority: "
                     "$share}}, calm%d]}\n",
                     i, author_roll(author, 0, 2) ? "" : "default_action: calm0, ", first, second);
    }
    for (int i = 0; i < 2; i++)
        author_write(author,
                     "  nester%d: {extends: folk, actions: [{nested: {priority: %d}}, group]}\n", i,
                     2 + i);
    author_write(
        author,
        "  meddler: {extends: folk, sensors: [peers], members: {tag: servant, nearest: 2},\n"
        "    actions: [{meddle0: {priority: 3}}, {meddle1: {priority: 3}}]}\n"
        "  servant: {extends: folk, tags: [servant], actions: [serve, beg, fetch], goals: [gain]}\n"
        "  holder: {extends: folk, actions: [{hold: {priority: 2}}]}\n"
        "  schemer: {extends: folk, actions: [scheme]}\n");
}

void write_crowd_project(Author *author, int scale, bool has_claims) {
    static const struct {
        const char *keys;
        int count;
    } spawns[] = {
        {"agent: type0", 70},          {"agent: meddler", 3},
        {"tags: [thing]", 300},        {"agent: servant", 6},
        {"agent: type1", 90},          {"agent: nester0", 30},
        {"agent: type2", 20},          {"tags: [thing], state: any", 200},
        {"agent: meddler", 3},         {"agent: type3", 30},
        {"agent: holder", 6},          {"tags: [thing, red]", 40},
        {"agent: nester1", 20},        {"agent: schemer", 5},
        {"tags: [thing, stone]", 760}, {"agent: type4, tags: [red]", 40},
        {"agent: servant", 6},
    };
    author->grammars[1] = grammar;
    write_data(author);
    write_actions(author, has_claims);
    write_types(author);
    author_write(author, "scenarios:\n  main:\n    spawn:\n"
                         "      - {tags: [thing, rare], count: 5, spread: 9, state: any}\n");
    for (size_t i = 0; i < COUNT_OF(spawns); i++)
        author_write(author, "      - {%s, count: %d, spread: %d}\n", spawns[i].keys,
                     spawns[i].count * scale, 20 + 4 * scale);
}
