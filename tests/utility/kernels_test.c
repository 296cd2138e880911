/* Holds batches, with every set of kernels, against the traced decision of one agent. */
#include "state/format.h"
#include "support/author.h"
#include "support/test.h"
#include "utility/as_json.h"
#include "world/core/tools.h"
#include "world/core/workers.h"
#include "world/intent/intent.h"

enum { BATCHES = 8, PROJECTS = 2 * 25, TICKS = 4, THINGS = 5 };

static const Production grammar[] = {
    {"truth", "true|false"},
    {"small", "1|0|2|3|-1|7"},
    {"fraction", "0.5|0.25|0.1|1.5|0.9|2|-0.3"},
    {"whose", "|||$thing.|at."},
    {"thing", "t0|t1|at|self"},
    {"compare", "==|!=|<|<=|>|>="},
    {"int", "$small|$whose~i|$whose~i|$int + $int|$int - $int|$int * $int|($int) % $whose~i|-i|"
            "abs($int)|min($int, $int)|max($int, $int)|count(sight)|i * 2147483647|"
            "choose($bool, $int, $int)|level($thing)"},
    {"float", "$whose~f|$whose~f|$fraction|$whose~cash|alarm|$int|$float + $float|$float - $float|"
              "($float) * $float|($float) / $whose~f|f % $whose~cash|-f|abs($float)|sqrt($float)|"
              "floor($float)|ceil($float)|round($float)|min($float, $float)|max($float, $float)|"
              "clamp($float, 0, 1)|choose($bool, $float, $float)|distance(self, $thing)|"
              "length($vector)|dot($vector, $vector)|time()|since(a0)|age(sight, $thing)|"
              "hunch($float)|f * 1e38"},
    {"vector", "position|$whose~spot|$vector - $vector|$vector + $vector|normalize($vector)|"
               "($vector) * f|vec3($float, 1, f)|last_position(sight, $thing)"},
    {"bool", "$whose~b|not $whose~b|$int $compare $int|$float $compare $float|cash $compare 0.5|"
             "($bool) or $bool|($bool) and $bool|$whose~mood $compare tense|at != $thing|"
             "word $compare $whose~word|has_tag($thing, heavy)|spot != $vector"},
    {"slope", "0|1|-2|0.3|.inf|5"},
    {"share", "0|0.2|0.33|0.8|1"},
    {"height", "0.5|0.1|1|0.8|0.3|0|1.2"},
    {"curve", "linear|inverse|quadratic|smoothstep|logistic|sqrt|"
              "{shape: $shape, slope: $fraction, exponent: $fraction, y_shift: $share}|"
              "{shape: $shape, exponent: $small, x_shift: $fraction}|"
              "{keys: [[0, $height], [0.4, $height], [1, $height]], between: $between}|"
              "[[-1, $height, $slope, $slope], [0.5, $height, $slope, $slope], [2, $height]]|"
              "[{time: 0, value: $height, out_slope: $slope, out_weight: $share}, "
              "{time: 1, value: $height, in_slope: $slope, in_weight: $share}]|[$many_keys]"},
    {"many_keys", "[0, $height]|[0, 1], [0.05, $height], [0.1, 1], [0.15, $height], [0.2, 1], "
                  "[0.25, $height], [0.3, 1], [0.35, $height], [0.4, 1]$more_keys"},
    {"more_keys", "|, [0.45, $height], [0.5, 1], [0.55, $height], [0.6, 1], [0.7, $height], "
                  "[0.8, 1], [0.85, $height], [0.9, 1], [1, $height]"},
    {"shape", "linear|polynomial|logistic|logit|normal|sine"},
    {"between", "linear|smooth|step"},
    {"bookends", "|bookends: [-3, 4], |bookends: [-1, 10], |bookends: [-7, 0.7], "},
    {"axis", "      - {$bookends input: '$float', curve: $curve}\n|"
             "      - {$bookends input: '$float', curve: $curve}\n|      - common\n"},
    {"axes", "|    considerations:\n$axis|    considerations:\n$axis$axis|"
             "    considerations:\n$axis$axis|    considerations:\n$axis$axis$axis$axis"},
    {"requires", "||    requires: '$bool'\n"},
    {"priority", "|||    priority: $height\n|    priority: '$float'\n"},
    {"traits", "||||    tier: $small\n|    inertia: 2\n|    rescore: false\n|    cooldown: 0.2\n"},
    {"deed", "    do: [{wait: 9}]\n|    do: [{wait: 0.1}]\n    effects: [i += 1, f *= 0.5]\n|"
             "    effects: ['at.i %= i']\n|    do: [{wait: 9}]\n    while: ['$bool']\n"},
    {"select", "max_score|max_score|max_score|random|weighted_random|top_n|weighted_top_n"},
    {"combine", "compensated|product|per_axis|mean|geometric_mean|min"},
    {0},
};

/* Every other project has these too. */
static const Production with_data[] = {
    {"item", "log|axe|$whose~tool|$whose~tool.part|best(stock(k) for k in keys(stock))"},
    {"int", "$small|$whose~i|$int + $int|$whose~stock($item)|count(keys($whose~stock))|"
            "sum(e.i for e in tagged(thing))|max(e.i - i for e in sight)|$whose~tool.needs($item)|"
            "count(e for e in tagged(heavy) if distance(e, $thing) <= 3)|lack($item)"},
    {"float",
     "$whose~f|$fraction|$int|$float + $float|($float) * $float|$whose~load|$whose~tool.weight|"
     "$whose~threat($thing)|mean(e.f for e in tagged(thing) if e.b)|pow($float, $float)|"
     "exp($float)|ln($float)|sin($float)|cos(90 * ($float))|curve(logistic, $float)|"
     "distance(self, nearest(tagged(heavy)))|min(threat(e) for e in keys(threat))"},
    {"bool", "$whose~b|$int $compare $int|$float $compare $float|$whose~tool == $item|"
             "any(e.b for e in sight)|all(stock(k) >= tool.needs(k) for k in items)"},
    {"priority", "||    priority: noise(0.2)\n|    priority: '$float'\n"},
    {"deed", "    do: [{wait: 9}]\n|    do: [{wait: 0.1}]\n    effects: ['stock(log) += 1', 'f *= "
             "0.5 if b']\n|"
             "    effects: ['e.i += 1 for e in sight if e.b']\n"},
    {0},
};

static const char data[] =
    "tables:\n  items:\n    columns: {weight: float, part: items, needs: {type: int, per: items}}\n"
    "    rows: {log: {weight: 4}, stick: {part: log}, axe: {weight: 0.5, part: stick, needs: "
    "{stick: 2}}}\n"
    "expressions:\n  load: sum(stock(k) * k.weight for k in keys(stock))\n"
    "  lack: {params: {what: items}, is: 3 - stock(what)}\n";

static const Production parameters[][4] = {
    {{"params", ""}},
    {{"params", ""}},
    {{"params", "    target: {tag: thing}\n|    target: {sensor: sight}\n|"
                "    target: {tag: thing, nearest: 2}\n|    target: {tag: thing, claim: true}\n"},
     {"thing", "target|target|target|at"}},
    {{"params", "    params: {n: {range: [0, 2]}}\n|    params: {n: {values: [4, -1]}}\n"},
     {"int", "n|n|i|n + $whose~i"}},
    {{"params", "    params: {p: {tag: thing}, q: {tag: heavy}}\n"}, {"thing", "p|q"}},
    {{"params", "    params: {r: items}\n|    params: {r: {in: keys(stock)}}\n|"
                "    params: {r: items}\n    cooldown_per: r\n"},
     {"item", "r|r|r.part"}},
    {{"params", "    target: {in: keys(threat)}\n|    target: {tag: thing, claim: true, capacity: "
                "target.i}\n"},
     {"thing", "target|target|at"}},
};

enum { DATA_PARAMETERS = 2 };

/* Up to the actions. */
static void write_surroundings(Author *author) {
    author->grammars[1] = author->seed % 2 ? with_data : NULL;
    author->grammars[2] = grammar;
    author_write(author, "%s", data);
    author_write(
        author,
        "variables: {b: bool, i: int, f: float, cash: {type: float, step: 0.1},\n"
        "  tool: items, stock: {type: int, per: items}, threat: {type: float, per: entity},\n"
        "  mood: {type: enum, values: [calm, tense, wild]}, word: string, spot: vec3,\n"
        "  at: entity, alarm: {type: float, shared: true}}\n"
        "sensors: {sight: {tags: [thing], radius: 4, remember: 0.15}}\n"
        "considerations: {common: {input: '$float', bookends: [-2, 3]}}\nentities:\n");
    for (int i = 0; i < THINGS; i++) {
        author_write(author, "  t%d: {tags: [thing%s], position: [$small, 0, $small]}\n", i,
                     i % 2 ? ", heavy" : "");
    }
    author_write(author, "actions:\n");
}

static void write_project(Author *author) {
    const bool has_data = author->seed % 2;
    write_surroundings(author);
    const int32_t count = author_roll(author, 1, 7);
    for (int32_t i = 0; i < count; i++) {
        author->grammars[0] = parameters[random_below(
            &author->random, COUNT_OF(parameters) - (has_data ? 0 : DATA_PARAMETERS))];
        author_write(author, "  a%d:\n    use: both\n$params$requires$priority$traits$axes$deed",
                     i);
    }
    author->grammars[0] = NULL;
    author_write(author, "goals:\n  g:\n    conditions: ['i >= $small']\n$priority$axes");
    author_write(author, "agents:\n  doer:\n    sensors: [sight]\n    select: $select\n"
                         "    combine: $combine\n    think_every: 0\n    planner: {max_nodes: 20}\n"
                         "    goals: [g]\n    actions:\n");
    for (int32_t i = 0; i < count; i++) author_write(author, "      - a%d\n", i);
}

static void level(const deem_call *call, deem_value *result) {
    result->integer = (int32_t)(hash_add(call->agent, call->args[0].entity) % 5);
}

static void hunch(const deem_call *call, deem_value *result) {
    result->number = call->args[0].number / 2 + (float)(call->target % 3);
}

static deem_model *load_project(const char *path, const char *text) {
    static const deem_type an_entity[] = {DEEM_ENTITY}, a_float[] = {DEEM_FLOAT};
    const deem_method_desc methods[] = {
        {sizeof *methods, .name = "level", .returns = DEEM_INT, 1, an_entity, .call = level},
        {sizeof *methods, .name = "hunch", .returns = DEEM_FLOAT, 1, a_float, .call = hunch},
    };
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(NULL, &registry));
    for (int i = 0; i < 2; i++) ASSERT_OK(deem_registry_add_method(registry, &methods[i]));
    deem_source source = {path, text, strlen(text)};
    deem_load_desc desc = {.size = sizeof desc, .sources = &source, .source_count = 1};
    deem_model *model;
    ASSERT_OK(deem_model_load(registry, &desc, &model, NULL));
    deem_registry_destroy(registry);
    return model;
}

typedef struct Crowd {
    Author *author;
    deem_world *world;
    const Kernels *kernels;
    Slot agents[MAX_LANES];
    uint32_t count;
    char picks[MAX_LANES][96]; /* empty where the agent carries on */
} Crowd;

/* With the score's bits. */
static void spell_pick(char *text, const View *view, const deem_option *option) {
    Writer writer = deem_writer(text, sizeof((Crowd *)0)->picks[0]);
    deem_format_call(&writer, view, option->text, option->args, option->arg_count);
    deem_write_format(&writer, " at %a", option->score);
}

static void decide_as_batch(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Crowd *crowd = context;
    const View *view = deem_world_view(crowd->world);
    Picks picks = {0};
    deem_decide(&worker->decider, crowd->agents, crowd->count, &picks, &worker->results);
    memset(crowd->picks, 0, sizeof crowd->picks);
    uint32_t lane = 0;
    EACH (const Pick, pick, picks) {
        while (crowd->agents[lane] != pick->agent) lane++;
        deem_value args[MAX_PARAMETERS];
        deem_option spelled = {.text = "none", args};
        if (pick->entry.ability != NO_INDEX) {
            const Option *option = option_at(type_of(view, pick->agent), pick->entry.ability);
            deem_export_arguments(view, option, pick->entry.arguments, args);
            spelled = (deem_option){.text = option->label.text,
                                    args,
                                    option->parameters.count,
                                    .score = pick->entry.score};
        }
        spell_pick(crowd->picks[lane], view, &spelled);
    }
}

/* Returns how many agents have something to pick. */
static uint32_t compare_picks(Crowd *crowd) {
    const View *view = deem_world_view(crowd->world);
    ck_assert(deem_run_on_tick_thread(crowd->world, decide_as_batch, crowd));
    uint32_t picked = 0;
    for (uint32_t lane = 0; lane < crowd->count; lane++) {
        deem_decision *decision;
        deem_world_decide(crowd->world, handle_of(view, crowd->agents[lane]), &decision);
        deem_option option = {sizeof option, .text = "none"};
        picked += deem_decision_get_option(decision, (uint32_t)deem_decision_pick(decision),
                                           &option) == DEEM_OK;
        char traced[sizeof crowd->picks[0]];
        spell_pick(traced, view, &option);
        if (*crowd->picks[lane] ? strcmp(crowd->picks[lane], traced) != 0 : !option.is_running) {
            author_fail(crowd->author, "%s picks \"%s\" in lane %u of %u, and the trace \"%s\"",
                        crowd->kernels->name, crowd->picks[lane], lane, crowd->count, traced);
        }
        deem_decision_destroy(decision);
    }
    return picked;
}

static void spawn_crowd(Crowd *crowd) {
    static const uint32_t sizes[] = {1, 3, 16, 17, 40, 40, 70, MAX_LANES};
    crowd->count = sizes[random_below(&crowd->author->random, COUNT_OF(sizes))];
    const bool has_gaps = author_roll(crowd->author, 0, 1);
    for (uint32_t i = 0; i < crowd->count; i++) {
        deem_spawn_desc spawn = {sizeof spawn};
        if (has_gaps && i % 3) deem_world_spawn(crowd->world, &spawn, NULL);
        deem_entity agent = DEEM_NONE;
        spawn.agent = "doer";
        deem_world_spawn(crowd->world, &spawn, &agent);
        crowd->agents[i] = slot_of(deem_world_view(crowd->world), agent);
    }
}

static void stir_crowd(Crowd *crowd, int tick) {
    const View *view = deem_world_view(crowd->world);
    EACH (const Slot, slot, view->entities) {
        for (uint32_t i = 0; i < view->model->variables.count; i++) {
            if (view->is_alive[*slot] && i != VARIABLE_PARENT &&
                !author_roll(crowd->author, 0, tick))
                author_stir(crowd->author, crowd->world, handle_of(view, *slot), i);
        }
    }
    if (tick == 2)
        deem_world_despawn(crowd->world, deem_world_find(crowd->world, deem_name_of("t1")));
}

/* Returns the world's hash at the end. */
static uint64_t run_crowd(Crowd *crowd, deem_model *model, uint32_t *picked) {
    ASSERT_OK(deem_world_create(model, NULL, &crowd->world));
    deem_world_use_kernels(crowd->world, crowd->kernels);
    spawn_crowd(crowd);
    for (int tick = 0; tick < TICKS; tick++) {
        stir_crowd(crowd, tick);
        *picked += compare_picks(crowd);
        ASSERT_OK(deem_world_tick(crowd->world, 0.1));
    }
    uint64_t hash = deem_world_hash(crowd->world);
    deem_world_destroy(crowd->world);
    return hash;
}

TEST_ROUNDS(every_set_of_kernels_picks_as_the_trace_does, BATCHES) {
    static Author author;
    static Crowd crowd = {&author};
    uint32_t picked = 0;
    for (int project = 0; project < PROJECTS; project++) {
        author_begin(&author, first_seed() + (uint64_t)(_i * PROJECTS + project));
        write_project(&author);
        deem_model *model = load_project("test.yaml", author.text);
        const Random random = author.random;
        uint64_t first_hash = 0;
        for (uint32_t i = 0; (crowd.kernels = deem_kernels_available(i)); i++) {
            author.random = random;
            uint64_t hash = run_crowd(&crowd, model, &picked);
            if (i && hash != first_hash)
                author_fail(&author, "%s ends elsewhere", crowd.kernels->name);
            first_hash = hash;
        }
        deem_model_release(model);
    }
    ck_assert_uint_gt(picked, 1000);
}

TEST(a_project_runs_alike_from_yaml_and_from_json) {
    static Author author;
    static Crowd crowd = {&author};
    static char json[LONGEST_PROJECT];
    crowd.kernels = deem_kernels_available(0);
    uint32_t picked = 0;
    for (int project = 0; project < 2 * PROJECTS; project++) {
        author_begin(&author, first_seed() + (uint64_t)project);
        write_project(&author);
        Writer writer = deem_writer(json, sizeof json);
        write_as_json(&writer, author.text);
        deem_model *models[] = {load_project("test.yaml", author.text),
                                load_project("test.json", json)};
        const Random random = author.random;
        const uint64_t hash = run_crowd(&crowd, models[0], &picked);
        author.random = random;
        if (run_crowd(&crowd, models[1], &picked) != hash)
            author_fail(&author, "JSON ends elsewhere");
        for (int i = 0; i < 2; i++) deem_model_release(models[i]);
    }
    ck_assert_uint_gt(picked, 1000);
}

enum { KIN = 4, KIN_ACTIONS = 6, EACH_OF_KIN = 9 };

/* Enough combinations for a sweep. */
static const Production swept[] = {
    {"params", "    params: {p: {tag: thing}, n: {range: [0, 6]}}\n|"
               "    params: {n: {range: [-9, 60]}, p: {tag: thing}}\n"},
    {"thing", "p"},
    {"int", "n|n|i|n + $whose~i"},
    {0},
};

/* Types that differ in what a family allows them to: priorities, inertia and, unless they have
 * groups, which options they have. */
static void write_family(Author *author, bool has_groups) {
    write_surroundings(author);
    for (int i = 0; i < KIN_ACTIONS; i++) {
        const int32_t kind = author_roll(author, 0, has_groups ? 3 : 5);
        author->grammars[0] = kind == 5 ? swept : parameters[kind];
        author_write(author, "  a%d:\n$params$requires$priority$traits$axes$deed", i);
    }
    author->grammars[0] = NULL;
    author_write(author,
                 "  inner:\n    options: [a4, a5]\n$requires$priority"
                 "  outer:\n    options: [a2, a3, inner]\n$priority$traits$axes~"
                 "agents:\n  kin: {sensors: [sight], select: %s, combine: $combine}\n",
                 has_groups ? "max_score" : "$select");
    for (int type = 0; type < KIN; type++) {
        author_write(author,
                     "  kin%d:\n    extends: kin\n    inertia: %s\n    actions:\n"
                     "      - a0: {priority: $height}\n      - a1\n%s",
                     type, has_groups ? "0.2" : "$share", has_groups ? "      - outer\n" : "");
        for (int i = 2; !has_groups && i < KIN_ACTIONS; i++) {
            if (author_roll(author, 0, 2)) author_write(author, "      - a%d\n", i);
        }
    }
}

static void follow_batch(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const Crowd *crowd = context;
    Picks picks = {0};
    deem_decide(&worker->decider, crowd->agents, crowd->count, &picks, &worker->results);
    EACH (const Pick, pick, picks) deem_follow_pick(crowd->world, pick);
}

static void follow_one_by_one(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const Crowd *crowd = context;
    for (uint32_t i = 0; i < crowd->count; i++) {
        Scorer scorer = scorer_of(worker, crowd->agents[i]);
        scorer.sweeper = NULL;
        deem_score_all(&scorer);
        Pick pick;
        if (deem_reach_decisions(&scorer, &worker->results, &pick))
            deem_follow_pick(crowd->world, &pick);
    }
}

/* Of the types that are in the first one's family. Returns how many there are. */
static uint32_t spawn_family(Crowd *crowd) {
    const View *view = deem_world_view(crowd->world);
    const Family *family = view->model->agents.items[1].tables->family;
    crowd->count = 0;
    for (uint32_t i = 1; i <= KIN; i++) {
        const AgentType *type = &view->model->agents.items[i];
        if (i > 1 && (!family || type->tables->family != family)) continue;
        for (int left = EACH_OF_KIN; left; left--) {
            deem_spawn_desc spawn = {sizeof spawn, .agent = type->label.text};
            deem_entity agent = DEEM_NONE;
            deem_world_spawn(crowd->world, &spawn, &agent);
            crowd->agents[crowd->count++] = slot_of(view, agent);
        }
    }
    return crowd->count / EACH_OF_KIN;
}

/* Of what each track waits for, with the bits of the outermost score. */
static uint64_t digest_of_picks(const Crowd *crowd) {
    const View *view = deem_world_view(crowd->world);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const Agent *agent = agent_in(view, crowd->agents[i]);
        digest = hash_add(digest, agent->memory.random.state);
        EACH_TRACK (const Track, track, agent) {
            digest = hash_add(digest, track->pending);
            if (track->pending >= PENDING_STOP) continue;
            const Option *option = option_at(type_of(view, track->slot), track->pending);
            if (!track->nesting->parent)
                digest = hash_add(digest, float_value(track->pending_score).u);
            digest =
                hash_add(digest, arguments_key(track->pending_arguments, option->parameters.count));
        }
    }
    return digest;
}

/* Returns whether several types shared the batch. */
static bool compare_family(Author *author, deem_model *model) {
    static Crowd crowds[2];
    uint32_t types = 0;
    for (int i = 0; i < 2; i++) {
        crowds[i].author = author;
        REQUIRE_OK(deem_world_create(model, NULL, &crowds[i].world));
        types = spawn_family(&crowds[i]);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        const Random random = author->random;
        for (int i = 0; i < 2; i++) {
            author->random = random;
            stir_crowd(&crowds[i], tick);
            REQUIRE(deem_run_on_tick_thread(crowds[i].world, i ? follow_one_by_one : follow_batch,
                                            &crowds[i]));
        }
        if (digest_of_picks(&crowds[0]) != digest_of_picks(&crowds[1]))
            author_fail(author, "the batch picks otherwise in tick %d", tick);
        for (int i = 0; i < 2; i++) REQUIRE_OK(deem_world_tick(crowds[i].world, 0.1));
    }
    for (int i = 0; i < 2; i++) deem_world_destroy(crowds[i].world);
    return types > 1;
}

TEST_ROUNDS(families_groups_and_sweeps_pick_as_scalars_do, BATCHES) {
    static Author author;
    uint32_t shared[2] = {0};
    for (int project = 0; project < PROJECTS; project++) {
        const bool has_groups = project % 4 < 2;
        author_begin(&author, first_seed() + (uint64_t)(_i * PROJECTS + project));
        write_family(&author, has_groups);
        deem_model *model = load_project("test.yaml", author.text);
        shared[has_groups] += compare_family(&author, model);
        deem_model_release(model);
    }
    ck_assert_uint_gt(shared[false], 10);
    ck_assert_uint_gt(shared[true], 3);
}
