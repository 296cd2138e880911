/* First requests on generated recipe books and woods, and the ticks of a town of crafters. */
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "bench/baseline_craft.h"
#include "bench/fixture.h"
#include "bench/rows.h"

enum { TIERS = 6, ITEMS_A_TIER = 100, GOALS = 24 };

typedef struct Order {
    deem_world *world;
    deem_search_desc desc;
    deem_plan plan;
} Order;

static Order order_in(deem_world *world, const char *agent, deem_quality quality) {
    return (Order){world,
                   {sizeof(deem_search_desc), .agent = spawn_agent(world, agent, 0, 0),
                    .goal = deem_name_of("g0"), .quality = quality}};
}

/* A new search has nothing kept from earlier ones. */
static double time_order(void *user) {
    Order *order = user;
    deem_search *search;
    MUST(deem_search_create(order->world, &search));
    double begun = now();
    MUST(deem_search_start(search, &order->desc));
    MUST(deem_search_advance(search, 0, NULL));
    double seconds = now() - begun;
    order->plan.size = sizeof order->plan;
    MUST(deem_search_get_plan(search, &order->plan));
    if (order->plan.outcome != DEEM_PLAN_FOUND) die("an order has no plan");
    deem_search_destroy(search);
    return seconds;
}

static int roll(Random *random, int low, int high) {
    return low + (int)random_below(random, (uint32_t)(high - low + 1));
}

/* A tier's first item is its tool, and the next few are what most recipes are made of. */
static Recipe random_recipe(Random *random, int item) {
    enum { STAPLES = 4 };
    const int tier = item / ITEMS_A_TIER;
    Recipe recipe = {tier ? 1 : roll(random, 1, 6), item, roll(random, 1, 4), NO_ITEM};
    if (tier > 1 && roll(random, 0, 1)) recipe.tool = roll(random, 1, tier - 1) * ITEMS_A_TIER;
    for (int left = tier ? roll(random, 1, MAX_INPUTS) : 0, from = tier; left && from; left--) {
        from = recipe.input_count ? roll(random, 0, from - 1) : tier - 1;
        recipe.inputs[recipe.input_count] = from * ITEMS_A_TIER + roll(random, 1, STAPLES);
        recipe.amounts[recipe.input_count++] = roll(random, 1, 3);
    }
    return recipe;
}

static void write_recipe(Text *yaml, const Recipe *recipe, int number) {
    text_add(yaml, "  r%d: {cost: %d, requires: [", number, recipe->cost);
    for (int i = 0; i < recipe->input_count; i++)
        text_add(yaml, "i%d >= %d, ", recipe->inputs[i], recipe->amounts[i]);
    if (recipe->tool != NO_ITEM) text_add(yaml, "i%d >= 1", recipe->tool);
    text_add(yaml, "], effects: [");
    for (int i = 0; i < recipe->input_count; i++)
        text_add(yaml, "i%d -= %d, ", recipe->inputs[i], recipe->amounts[i]);
    text_add(yaml, "i%d += %d]}\n", recipe->product, recipe->batch);
}

static int item_of_goal(int goal) {
    return (2 + goal % (TIERS - 2)) * ITEMS_A_TIER + 10 + goal;
}

static deem_world *write_book(Book *book, uint64_t seed) {
    Random random = {seed};
    Text yaml = {0};
    book->item_count = TIERS * ITEMS_A_TIER;
    book->recipe_count = 0;
    text_add(&yaml, "variables:\n");
    for (int item = 0; item < book->item_count; item++) {
        text_add(&yaml, "  i%d: {type: int, min: 0}\n", item);
        book->first_recipe[item] = book->recipe_count;
        for (int left = item < ITEMS_A_TIER ? 1 : roll(&random, 1, 3); left; left--)
            book->recipes[book->recipe_count++] = random_recipe(&random, item);
    }
    text_add(&yaml, "actions:\n");
    for (int i = 0; i < book->recipe_count; i++) write_recipe(&yaml, &book->recipes[i], i);
    text_add(&yaml, "goals:\n");
    for (int i = 0; i < GOALS; i++)
        text_add(&yaml, "  g%d: {conditions: [i%d >= 5]}\n", i, item_of_goal(i));
    text_add(&yaml, "agents:\n  crafter:\n    actions:\n");
    for (int i = 0; i < book->recipe_count; i++) text_add(&yaml, "      - r%d\n", i);
    text_add(&yaml, "    goals:\n");
    for (int i = 0; i < GOALS; i++) text_add(&yaml, "      - g%d\n", i);
    deem_world *world = world_of(model_of_text(NULL, &yaml), NULL, 1);
    free(yaml.bytes);
    return world;
}

static Text write_sheet(const Book *book) {
    Text csv = {0};
    text_add(&csv, "name,cost,makes,batch,tool,needs\n");
    for (int number = 0; number < book->recipe_count; number++) {
        const Recipe *recipe = &book->recipes[number];
        text_add(&csv, "r%d,%d,i%d,%d,", number, recipe->cost, recipe->product, recipe->batch);
        if (recipe->tool != NO_ITEM) text_add(&csv, "i%d", recipe->tool);
        text_add(&csv, ",\"");
        for (int i = 0; i < recipe->input_count; i++)
            text_add(&csv, "%si%d: %d", i ? ", " : "", recipe->inputs[i], recipe->amounts[i]);
        text_add(&csv, "\"\n");
    }
    return csv;
}

static deem_world *write_book_as_tables(const Book *book) {
    Text yaml = text_of_file(BENCH_FILE("book.yaml")), csv = write_sheet(book);
    for (int item = 0; item < book->item_count; item++) text_add(&yaml, "      - i%d\n", item);
    text_add(&yaml, "goals:\n");
    for (int i = 0; i < GOALS; i++)
        text_add(&yaml, "  g%d: {conditions: [stock(i%d) >= 5]}\n", i, item_of_goal(i));
    text_add(&yaml, "agents:\n  crafter:\n    actions: [craft]\n    goals:\n");
    for (int i = 0; i < GOALS; i++) text_add(&yaml, "      - g%d\n", i);
    const deem_source sources[] = {{"book.yaml", yaml.bytes, yaml.length},
                                   {"recipes.csv", csv.bytes, csv.length}};
    deem_world *world = world_of(model_of_sources(NULL, sources, COUNT_OF(sources)), NULL, 1);
    free(yaml.bytes);
    free(csv.bytes);
    return world;
}

static deem_name name_of_goal(int goal) {
    char name[16];
    (void)snprintf(name, sizeof name, "g%d", goal);
    return deem_name_of(name);
}

typedef struct Resolving {
    const Book *book;
    int item;
    long cost;
} Resolving;

static double time_resolving(void *user) {
    enum { REPEATS = 100 };
    Resolving *resolving = user;
    double begun = now();
    for (int i = 0; i < REPEATS; i++)
        resolving->cost = baseline_craft(resolving->book, resolving->item, 5);
    return (now() - begun) / REPEATS;
}

/* Sets `share` to the geometric mean of the plans' costs over the baseline's. */
static Result measure_books(deem_quality quality, uint32_t rounds, double *share) {
    static Book book;
    Means means = {0};
    double logs = 0;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Order order = order_in(write_book(&book, seed), "crafter", quality);
        for (int goal = 0; goal < GOALS; goal++) {
            order.desc.goal = name_of_goal(goal);
            Resolving resolving = {&book, item_of_goal(goal)};
            const Result result =
                compare((Trial){time_order, &order}, (Trial){time_resolving, &resolving}, rounds);
            const double by_hand = (double)resolving.cost;
            if (order.plan.bound > by_hand || (order.plan.is_cheapest && order.plan.cost > by_hand))
                die("goal %d of book %d can be had for %.0f", goal, (int)seed, by_hand);
            logs += log(order.plan.cost / by_hand);
            means_add(&means, result, "book %d, goal %d", (int)seed, goal);
        }
        deem_world_destroy(order.world);
    }
    if (share) *share = exp(logs / means.count);
    return means_result(&means);
}

Result measure_craft_book(void) {
    return measure_books(DEEM_QUALITY_CHEAPEST, 5, NULL);
}

Result measure_craft_good(void) {
    return measure_books(DEEM_QUALITY_GOOD, 5, NULL);
}

Result measure_craft_saving(void) {
    Result result = {0};
    measure_books(DEEM_QUALITY_CHEAPEST, 1, &result.ours);
    return result;
}

Result measure_craft_tables(void) {
    static Book book;
    Means means = {0};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Order plain = order_in(write_book(&book, seed), "crafter", DEEM_QUALITY_CHEAPEST);
        Order ours = order_in(write_book_as_tables(&book), "crafter", DEEM_QUALITY_CHEAPEST);
        for (int goal = 0; goal < GOALS; goal++) {
            ours.desc.goal = plain.desc.goal = name_of_goal(goal);
            const Result result =
                compare((Trial){time_order, &ours}, (Trial){time_order, &plain}, 5);
            if (ours.plan.cost != plain.plan.cost)
                die("goal %d of book %d costs otherwise as tables", goal, (int)seed);
            means_add(&means, result, "book %d, goal %d", (int)seed, goal);
        }
        deem_world_destroy(ours.world);
        deem_world_destroy(plain.world);
    }
    return means_result(&means);
}

static Order order_wood(int count) {
    Text yaml = {0};
    Random random = {1};
    const int reach = (int)(3 * sqrt(count));
    text_add(&yaml, "variables: {felled: bool, wood: {type: int, min: 0}}\n"
                    "actions:\n"
                    "  walk: {params: {p: {tag: tree}}, cost: 'distance(self, p) / 4',\n"
                    "    effects: [position = p.position]}\n"
                    "  fell: {params: {p: {tag: tree}}, effects: [p.felled = true, wood += 1],\n"
                    "    requires: ['distance(self, p) <= 0.5', not p.felled]}\n"
                    "goals: {g0: {conditions: [wood >= 10]}}\n"
                    "agents: {woodcutter: {actions: [walk, fell], goals: [g0]}}\nentities:\n");
    for (int i = 0; i < count; i++) {
        const int x = roll(&random, -reach, reach), z = roll(&random, -reach, reach);
        text_add(&yaml, "  t%d: {tags: [tree], position: [%d, 0, %d]}\n", i, x, z);
    }
    deem_world *world = world_of(model_of_text(NULL, &yaml), NULL, 1);
    free(yaml.bytes);
    return order_in(world, "woodcutter", DEEM_QUALITY_GOOD);
}

static Result compare_orders(Order large, Order small) {
    Result result = compare((Trial){time_order, &large}, (Trial){time_order, &small}, 15);
    deem_world_destroy(large.world);
    deem_world_destroy(small.world);
    return result;
}

Result measure_craft_trees(void) {
    return compare_orders(order_wood(5000), order_wood(50));
}

/* Each link needs the one before it, and they are written in no order. */
static Order order_chain(int links) {
    Text yaml = {0};
    text_add(&yaml, "variables:\n  b0: {type: bool, default: true}\n");
    for (int i = 1; i <= links; i++) text_add(&yaml, "  b%d: bool\n", i);
    text_add(&yaml, "actions:\n");
    for (int i = 0; i < links; i++)
        text_add(&yaml, "  a%d: {requires: [b%d], effects: [b%d = true]}\n", i, i, i + 1);
    text_add(&yaml, "goals: {g0: {conditions: [b%d]}}\n", links);
    text_add(&yaml, "agents:\n  doer:\n    goals: [g0]\n    actions:\n");
    for (int i = 0; i < links; i++) text_add(&yaml, "      - a%d\n", (int)(i * 7919L % links));
    deem_world *world = world_of(model_of_text(NULL, &yaml), NULL, 1);
    free(yaml.bytes);
    return order_in(world, "doer", DEEM_QUALITY_CHEAPEST);
}

/* Only the start is timed, which prepares the task. */
static double time_link(void *user) {
    Order *order = user;
    deem_search *search;
    MUST(deem_search_create(order->world, &search));
    double begun = now();
    MUST(deem_search_start(search, &order->desc));
    double seconds = now() - begun;
    deem_search_destroy(search);
    return seconds / order->desc.max_steps;
}

Result measure_plan_chain(void) {
    Order large = order_chain(8000), small = order_chain(1000);
    large.desc.max_steps = 8000;
    small.desc.max_steps = 1000;
    Result result = compare((Trial){time_link, &large}, (Trial){time_link, &small}, 15);
    deem_world_destroy(large.world);
    deem_world_destroy(small.world);
    return result;
}

enum { TOWN_TICKS = 3000 };

static void play_town(double *seconds) {
    deem_world *world =
        world_of(model_of_path(NULL, SOURCE_ROOT "/defs/crafting_town"), "workday", 1);
    for (int tick = 0; tick < TOWN_TICKS; tick++) seconds[tick] = run_ticks(world, 1);
    if (!stats_of(world).nodes) die("the crafters made no plans");
    deem_world_destroy(world);
}

Result measure_craft_town(void) {
    static double seconds[TOWN_TICKS];
    time_each_tick(play_town, seconds, TOWN_TICKS);
    return worst_tick_of(seconds, TOWN_TICKS);
}
