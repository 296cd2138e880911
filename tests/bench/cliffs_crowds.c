/* Cliffs where cost might follow what exists, and not what happens. */
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "bench/rows.h"
#include "bench/twins.h"

enum { PROPS = 100000 };

Result measure_cliff_props(void) {
    Twins twins = twins_of(CLIFF_FILE("props.yaml"), 200);
    return COMPARE_MEAN_TICKS(&twins, "succeeded eat");
}

static Text unused_variables(void) {
    static const char *const kinds[] = {"float", "int", "bool", "entity", "vec3"};
    Random random = random_stream(1, 0);
    Text yaml = {0};
    text_add(&yaml, "variables:\n");
    for (int i = 0; i < 300; i++)
        text_add(&yaml, "  v%d: %s\n", i, kinds[random_below(&random, COUNT_OF(kinds))]);
    return yaml;
}

/* Room is reserved, so growth leaves no slack. */
static Twins play_scenery(uint32_t saved_in) {
    Twins twins = twins_of(CLIFF_FILE("scenery.yaml"), WARM_UP);
    twins.easy.files[1] = unused_variables();
    twins.hard.files[1] = unused_variables();
    twins.easy.capacity = 128;
    twins.hard.capacity = 128 + PROPS;
    twins.easy.saved_in = twins.hard.saved_in = saved_in;
    play_once(&twins);
    check_equal_work(&twins, "succeeded eat");
    if (twins.hard.stats.entities - twins.easy.stats.entities != PROPS) die("props are missing");
    return twins;
}

Result measure_cliff_prop_memory(void) {
    Twins twins = play_scenery(0);
    return conclude(&twins, (double)(twins.hard.held - twins.easy.held) / PROPS, 0);
}

Result measure_cliff_prop_snapshot(void) {
    Twins twins = play_scenery(5);
    return conclude(&twins, (double)(twins.hard.snapshot - twins.easy.snapshot) / PROPS, 0);
}

/* The spawn and the despawn are granted 10 microseconds. */
Result measure_cliff_churn(void) {
    Text yaml = CLIFF_FILE("scenery.yaml"), friends = {0};
    text_add(&friends, "variables:\n");
    for (int i = 0; i < 20; i++) text_add(&friends, "  friend%d: entity\n", i);
    text_replace(&yaml, "variables:\n", friends.bytes);
    text_replace(&yaml, "effects: [hunger = 0], ", "");
    free(friends.bytes);
    Twins twins = twins_of(yaml, 200);
    twins.easy.scenario = twins.hard.scenario;
    twins.hard.churn = "prop";
    play_timed(&twins);
    check_equal_work(&twins, "succeeded eat");
    if (tally_of(&twins.hard, "despawned") != 200) die("despawns are missing");
    return conclude(&twins, fmax(mean_tick(ticks_of(&twins.hard, WARM_UP)) - 10e-6, 0),
                    mean_tick(ticks_of(&twins.easy, WARM_UP)));
}

enum { INPUTS = 12, OWN_CONSIDERATIONS = 48, ACTIONS = 36 };

static void add_considerations(Text *yaml, Random *random) {
    static const char *const curves[] = {"linear", "inverse", "quadratic", "smoothstep",
                                         "logistic"};
    text_add(yaml,
             "considerations:\n"
             "  close: {input: 'distance(self, target)', bookends: [0, 40], curve: inverse}\n");
    for (int i = 0; i < OWN_CONSIDERATIONS; i++)
        text_add(yaml, "  own%d: {input: v%d, curve: %s}\n", i, i % INPUTS,
                 curves[random_below(random, COUNT_OF(curves))]);
    for (int i = 0; i < INPUTS; i++)
        text_add(yaml, "  aimed%d: {input: target.v%d, curve: %s}\n", i, i,
                 curves[random_below(random, COUNT_OF(curves))]);
}

/* Moves a random one of the numbers from `at` on to `at`, and gives it. */
static uint32_t draw(Random *random, uint32_t *numbers, uint32_t at, uint32_t count) {
    uint32_t other = at + random_below(random, count - at), drawn = numbers[other];
    numbers[other] = numbers[at];
    return numbers[at] = drawn;
}

static void add_actions(Text *yaml, Random *random) {
    uint32_t own[OWN_CONSIDERATIONS];
    for (uint32_t i = 0; i < COUNT_OF(own); i++) own[i] = i;
    text_add(yaml, "actions:\n");
    for (int i = 0; i < ACTIONS; i++) {
        text_add(yaml, "  act%d:\n    do: [{wait: 'random(1.0, 9.0)'}, {emit: done}]\n", i);
        text_add(yaml, "    considerations:\n");
        for (uint32_t at = 0; at < (i < INPUTS ? 2 : 4); at++)
            text_add(yaml, "      - own%u\n", draw(random, own, at, COUNT_OF(own)));
        if (i < INPUTS)
            text_add(yaml, "      - close\n      - aimed%d\n    target: {tag: thing}\n", i);
    }
}

/* The types come in mixed order, and differ in one priority, by a hair. */
static Twin crowd_of_types(int count) {
    Random random = random_stream(1, 0);
    Text yaml = {0};
    text_add(&yaml, "variables:\n  v0: {type: float, rate: 0.001}\n");
    for (int i = 1; i < INPUTS; i++) text_add(&yaml, "  v%d: float\n", i);
    text_add(&yaml, "states:\n  any:\n");
    for (int i = 0; i < INPUTS; i++) text_add(&yaml, "    v%d: random(0.0, 1.0)\n", i);
    add_considerations(&yaml, &random);
    add_actions(&yaml, &random);
    text_add(&yaml, "agents:\n");
    for (int type = 0; type < count; type++) {
        text_add(&yaml, "  type%d: {state: any, think_every: 1, actions: [{act0: {priority: %.6f}}",
                 type, 1 + type / 1000.0 / count);
        for (int i = 1; i < ACTIONS; i++) text_add(&yaml, ", act%d", i);
        text_add(&yaml, "]}\n");
    }
    text_add(&yaml, "scenarios:\n  crowd:\n    spawn:\n"
                    "      - {tags: [thing], count: 8, spread: 20, state: any}\n");
    for (int i = 0; i < 10000; i++) text_add(&yaml, "      - {agent: type%d}\n", i % count);
    return (Twin){{yaml}, "crowd", .ticks = 150};
}

Result measure_cliff_types(void) {
    Twins twins = {crowd_of_types(1), crowd_of_types(100)};
    return COMPARE_MEAN_TICKS(&twins, "emitted done", "decisions");
}

Result measure_cliff_nearest(void) {
    Twins twins = twins_of(CLIFF_FILE("nearest.yaml"), 100);
    return COMPARE_MEAN_TICKS(&twins, "succeeded pick", "decisions");
}

static Twin army_of(int squads) {
    Text yaml = CLIFF_FILE("squads.yaml");
    text_add(&yaml, "scenarios:\n  army:\n    spawn:\n");
    for (int i = 0, side = (int)sqrt(squads); i < squads; i++) {
        const int x = i % side * 20, z = i / side * 20;
        text_add(&yaml,
                 "      - {agent: squad, position: [%d, 0, %d]}\n"
                 "      - {agent: soldier, count: 4, spread: 3, position: [%d, 0, %d]}\n",
                 x, z, x, z);
    }
    return (Twin){{yaml}, "army", .ticks = 100};
}

Result measure_cliff_squads(void) {
    Twins twins = {army_of(100), army_of(1000)};
    play_timed(&twins);
    check_finished(&twins, "succeeded drill", 100);
    if (tally_of(&twins.hard, "succeeded drill") < 9 * tally_of(&twins.easy, "succeeded drill"))
        die("the large army drills too little");
    return conclude(&twins, mean_tick(ticks_of(&twins.hard, WARM_UP)),
                    mean_tick(ticks_of(&twins.easy, WARM_UP)));
}

enum { JOBS = 1000 };

static Twin job_market(void) {
    Random random = random_stream(1, 0);
    uint32_t numbers[JOBS];
    for (uint32_t i = 0; i < JOBS; i++) numbers[i] = i;
    Text yaml = CLIFF_FILE("claims.yaml");
    text_add(&yaml, "scenarios:\n  market:\n    spawn:\n");
    for (uint32_t i = 0; i < JOBS; i++)
        text_add(&yaml, "      - {tags: [job], state: {number: %u}}\n",
                 draw(&random, numbers, i, JOBS));
    for (uint32_t i = 0; i < JOBS; i++)
        text_add(&yaml, "      - {agent: worker, state: {number: %u}}\n", i);
    return (Twin){{yaml}, "market", .until = "emitted hired", JOBS, JOBS + 100};
}

Result measure_cliff_claims(void) {
    Twins twins = {job_market(), job_market()};
    text_replace(&twins.hard.files[0], "abs(target.number - number)", "target.number");
    play_once(&twins);
    check_finished(&twins, "emitted hired", JOBS);
    const TickTimes ticks = ticks_of(&twins.hard, 0);
    Result result = conclude(&twins, ticks.count, 0);
    result.ticks = ticks;
    return result;
}

Result measure_cliff_parameters(void) {
    Twins twins = twins_of(CLIFF_FILE("parameters.yaml"), 75);
    text_replace(&twins.easy.files[0], ", b: {tag: food}, c: {tag: food}", "");
    text_replace(&twins.easy.files[0], "b.worth", "a.worth");
    text_replace(&twins.easy.files[0], "c.worth", "a.worth");
    return COMPARE_MEAN_TICKS(&twins, "succeeded cook", "decisions");
}

Result measure_cliff_too_many(void) {
    Twins twins = twins_of(CLIFF_FILE("too_many.yaml"), 100);
    twins.easy.scenario = twins.hard.scenario = "feast";
    text_replace(&twins.hard.files[0], "{tag: spice}", "{tag: food}");
    return COMPARE_MEAN_TICKS(&twins, "succeeded eat", "decisions");
}
