/* Spawns inside walls, places that cannot be reached, walls that miss the ground, and rates that
 * ask for ways. All doors count as open. */
#include "base/hash.h"
#include "base/number.h"
#include "lint/linter.h"
#include "model/tables.h"
#include "state/space.h"

typedef struct Stage {
    Linter *linter;
    const struct deem_levels *table;
    const GameLevel *level;
    LevelQuery query;
    ARRAY(const Spawn *) spawns;
    Map reported; /* by level, rule and place, as scenes share their spawns */
} Stage;

static bool is_new(Stage *stage, Rule rule, Place at) {
    const uint64_t key = hash_add(hash_add(hash_add((uintptr_t)stage->level, rule), at.file),
                                  (uint64_t)at.line << 32 | at.column);
    if (map_get(&stage->reported, key) != NO_INDEX) return false;
    deem_map_put(&stage->linter->arena, &stage->reported, key, 0);
    return true;
}

static void settle(Stage *stage) {
    if (stage->query.is_out_of_memory) deem_arena_fail(&stage->linter->arena);
    budget_spend(&stage->linter->budget, (int64_t)stage->query.work / 8 + 1);
    stage->query.work = 0;
}

static bool moves(Effects state) {
    EACH (const Effect, effect, state) {
        if (effect->variable == VARIABLE_POSITION || effect->variable == VARIABLE_PARENT)
            return true;
    }
    return false;
}

/* False unless the files tell. */
static bool find_start(const Model *model, const Spawn *spawn, Point3 *point, float *spread) {
    const Node *position = model_node(model, spawn->position);
    const Node *radius = model_node(model, spawn->spread);
    *point = point3_of(position->constant.v);
    *spread = radius->constant.f;
    return position->op == OP_CONSTANT && radius->op == OP_CONSTANT && !moves(spawn->state) &&
           (spawn->agent == NO_INDEX || !moves(model->agents.items[spawn->agent].state));
}

static bool is_inside(const LevelWall *wall, Point3 point, bool is_z_up) {
    const Vec3 along = vec3_subtract(vec3_of(wall->to), vec3_of(wall->from));
    const Vec3 offset = vec3_subtract(vec3_of(point), vec3_of(wall->from));
    const double x = along.x, y = ground_depth(along, is_z_up), square = x * x + y * y;
    const double ahead = offset.x * x + ground_depth(offset, is_z_up) * y;
    const double aside = offset.x * y - ground_depth(offset, is_z_up) * x;
    return ahead >= 0 && ahead <= square && fabs(aside) <= sqrt(square) * wall->thickness / 2;
}

/* The ground on which a spawn begins, or around which it is spread. */
static bool find_ground(Stage *stage, Point3 start, float spread, Point3 *ground) {
    const float reach = MAX(spread, 2 * stage->level->desc.agent_radius);
    return stage->table->blame_point(&stage->query, start) != BLOCKER_ABOVE &&
           stage->table->nearest(&stage->query, start, reach, ground);
}

/* False unless the height is to blame. */
static bool help_with_height(Stage *stage, Diagnostic *found, uint32_t blocker) {
    if (blocker != BLOCKER_ABOVE && blocker != BLOCKER_BELOW) return false;
    HELP(stage->linter, found, "it is %s: check its height, and `up`",
         blocker == BLOCKER_ABOVE      ? "too far above the ground"
         : stage->level->desc.has_mesh ? "under or inside the mesh"
                                       : "too far below the ground");
    return true;
}

/* Only what walks needs ground under it. */
static void check_spawn(Stage *stage, const Spawn *spawn) {
    Linter *linter = stage->linter;
    const GameLevel *level = stage->level;
    const bool walks =
        spawn->agent != NO_INDEX && linter->model->agents.items[spawn->agent].tables->can_walk;
    Point3 point, near;
    float spread;
    if (!find_start(linter->model, spawn, &point, &spread) ||
        (!walks && (!spawn->position || spread > 0)))
        return;
    const uint32_t blocker = stage->table->blame_point(&stage->query, point);
    const Wall *wall = blocker < level->walls.count ? &level->walls.items[blocker] : NULL;
    const bool is_stranded = walks && !find_ground(stage, point, spread, &near);
    const bool is_walled_in =
        wall && !(spread > 0) && is_inside(&wall->shape, point, level->desc.is_z_up);
    settle(stage);
    if (!(is_stranded || is_walled_in) || !is_new(stage, RULE_BLOCKED_SPAWN, spawn->place)) return;
    Diagnostic *found = deem_lint_report(
        linter, RULE_BLOCKED_SPAWN, spawn->place, "in the level `%s`, this starts %s%s",
        level->label.text, wall ? "inside " : "off the ground", wall ? wall->text : "");
    if (wall) RELATE(linter, found, wall->place, "the wall stands here");
    if (!help_with_height(stage, found, blocker))
        HELP(linter, found, "give it a `position` where an agent can stand");
}

/* Where someone walks to: what a spawn makes, or else a constant point. */
typedef struct Destination {
    const Spawn *spawn;
    Expr point;
} Destination;

static bool may_name(Linter *linter, const Option *action, const Node *node, const Spawn *spawn) {
    if (node->op == OP_LOCATE) node = model_node(linter->model, node->operands[0]);
    if (node->op == OP_NAMED_ENTITY) return node->subject == spawn->name;
    if (node->op != OP_PARAMETER || node->subject >= action->parameters.count) return false;
    const Parameter *parameter = &action->parameters.items[node->subject];
    EACH (const uint32_t, value, parameter->values) {
        if (may_name(linter, action, model_node(linter->model, *value), spawn)) return true;
    }
    bool has_all = parameter->domain == DOMAIN_ENTITIES && parameter->tags.count;
    EACH (const uint32_t, tag, parameter->tags) has_all &= deem_lists(linter, spawn->tags, *tag);
    return has_all;
}

static bool walks_to(Linter *linter, const AgentType *type, Destination to) {
    EACH (const Ability, ability, type->abilities) {
        budget_spend(&linter->budget, 1 + ability->option->steps.count);
        EACH (const Step, step, ability->option->steps) {
            if (step->kind != STEP_MOVE_TO) continue;
            const Node *place = model_node(linter->model, step->subject);
            if (to.spawn ? may_name(linter, ability->option, place, to.spawn)
                         : step->subject == to.point)
                return true;
        }
    }
    return false;
}

static bool may_reach(Stage *stage, const Spawn *walker, Point3 goal) {
    static const float rim[][2] = {{0, 0},        {1, 0},        {0, 1},
                                   {-1, 0},       {0, -1},       {0.7f, 0.7f},
                                   {-0.7f, 0.7f}, {0.7f, -0.7f}, {-0.7f, -0.7f}};
    Point3 start, ground;
    float spread;
    if (!find_start(stage->linter->model, walker, &start, &spread)) return true;
    /* One that starts off the ground is reported for that. */
    bool can = !find_ground(stage, start, spread, &ground) ||
               (spread > 0 && stage->table->reachable(&stage->query, ground, goal));
    for (size_t i = 0; !can && i < (spread > 0 ? COUNT_OF(rim) : 1); i++) {
        const Vec3 step =
            point_at(rim[i][0] * spread, rim[i][1] * spread, 0, stage->level->desc.is_z_up);
        const Vec3 from = vec3_add(vec3_of(start), step);
        can = stage->table->reachable(&stage->query, point3_of(from), goal);
    }
    settle(stage);
    return can;
}

/* One who would walk there, if none of those can. */
static const Spawn *find_thwarted(Stage *stage, Destination to, Point3 goal) {
    const Spawn *thwarted = NULL;
    budget_spend(&stage->linter->budget, stage->spawns.count);
    EACH (const Spawn *, each, stage->spawns) {
        const Spawn *walker = *each;
        if (walker->agent == NO_INDEX ||
            !walks_to(stage->linter, &stage->linter->model->agents.items[walker->agent], to))
            continue;
        if (may_reach(stage, walker, goal)) return NULL;
        if (!thwarted) thwarted = walker;
    }
    return thwarted;
}

static void report_unreachable(Stage *stage, Place place, const Spawn *walker, Point3 goal) {
    Linter *linter = stage->linter;
    const GameLevel *level = stage->level;
    Point3 start;
    find_start(linter->model, walker, &start, &(float){0});
    const uint32_t blocker = stage->table->blame_way(&stage->query, start, goal);
    settle(stage);
    Diagnostic *found = deem_lint_report(
        linter, RULE_UNREACHABLE_PLACE, place,
        "in the level `%s`, no `%s` can get to this place, even with all doors open",
        level->label.text, linter->model->agents.items[walker->agent].label.text);
    RELATE(linter, found, walker->place, "one starts here");
    if (blocker < level->walls.count)
        RELATE(linter, found, level->walls.items[blocker].place, "this wall is in its way");
    if (help_with_height(stage, found, blocker)) return;
    if (blocker == BLOCKER_GROUND && !stage->table->reachable(&stage->query, goal, goal)) {
        HELP(linter, found, "move it to where there is ground to stand on");
    } else {
        HELP(linter, found, "move it, or leave a gap that is wider than twice `agent_radius`");
    }
}

static void check_points(Stage *stage, const AgentType *type) {
    EACH (const Ability, ability, type->abilities) {
        EACH (const Step, step, ability->option->steps) {
            const Node *node = model_node(stage->linter->model, step->subject);
            if (step->kind != STEP_MOVE_TO || node->op != OP_CONSTANT || node->type != DEEM_VEC3)
                continue;
            const Point3 goal = point3_of(node->constant.v);
            const Spawn *walker = find_thwarted(stage, (Destination){NULL, step->subject}, goal);
            if (walker && is_new(stage, RULE_UNREACHABLE_PLACE, step->place))
                report_unreachable(stage, step->place, walker, goal);
        }
    }
}

static void check_places(Stage *stage) {
    const Model *model = stage->linter->model;
    Map types = {0};
    EACH (const Spawn *, each, stage->spawns) {
        const Spawn *spawn = *each;
        Point3 goal;
        float spread;
        if (spawn->agent != NO_INDEX) {
            if (map_get(&types, spawn->agent) != NO_INDEX) continue;
            deem_map_put(&stage->linter->arena, &types, spawn->agent, 0);
            check_points(stage, &model->agents.items[spawn->agent]);
        } else if (spawn->position && find_start(model, spawn, &goal, &spread) && !spread) {
            const Spawn *walker = find_thwarted(stage, (Destination){spawn}, goal);
            if (walker && is_new(stage, RULE_UNREACHABLE_PLACE, spawn->place))
                report_unreachable(stage, spawn->place, walker, goal);
        }
    }
}

/* To the precision that a designer would type. */
static float rounded(const GameLevel *level, float length) {
    const float steps = level->desc.agent_radius < 4 ? 100 : 1;
    return roundf(length * steps) / steps + 0.0f;
}

static void check_walls(Stage *stage) {
    Linter *linter = stage->linter;
    const GameLevel *level = stage->level;
    for (uint32_t i = 0; i < level->walls.count; i++) {
        Point3 foot;
        float rise;
        const bool leaks = stage->table->find_leak(&stage->query, i, &foot, &rise);
        settle(stage);
        if (!leaks) continue;
        Diagnostic *found = deem_lint_report(
            linter, RULE_LEAKY_WALL, level->walls.items[i].place,
            "at (%s, %s) the foot of this wall is %s %s the ground, so agents walk %s it",
            deem_float_text(rounded(level, foot.x)).text,
            deem_float_text(rounded(level, ground_depth(vec3_of(foot), level->desc.is_z_up))).text,
            deem_float_text(rounded(level, fabsf(rise))).text, rise > 0 ? "below" : "above",
            rise > 0 ? "over" : "under");
        HELP(linter, found, "%s",
             level->desc.has_mesh
                 ? "give its ends the ground's height, and split it where the ground bends"
                 : "give its ends the floor's height, and check `up`");
    }
}

static void add_spawns(Stage *stage, Spawns spawns, ScenarioEvents events) {
    EACH (const Spawn, spawn, spawns) ARENA_PUSH(&stage->linter->arena, stage->spawns, spawn);
    EACH (const ScenarioEvent, event, events) add_spawns(stage, event->spawns, (ScenarioEvents){0});
}

/* False if the level has no geometry to ask. */
static bool set_stage(Stage *stage, uint32_t level, const Scenario *scenario) {
    const Model *model = stage->linter->model;
    if (!level || !model->levels.items[level - 1].geometry) return false;
    stage->level = &model->levels.items[level - 1];
    stage->query.level = stage->level->geometry;
    stage->spawns.count = 0;
    add_spawns(stage, model->entities, (ScenarioEvents){0});
    if (scenario) add_spawns(stage, scenario->spawns, scenario->events);
    return true;
}

static void check_rates(Linter *linter) {
    const Model *model = linter->model;
    EACH (const uint32_t, index, model->rated_variables) {
        const Variable *variable = &model->variables.items[*index];
        if ((variable->is_shared && !variable->key_type) ||
            !deem_count_ways(model, variable->rate.expr))
            continue;
        HELP(linter,
             deem_lint_report(linter, RULE_SLOW_RATE, variable->rate.place,
                              "this asks for a way in every tick, for each %s",
                              variable->key_type ? "key" : "entity"),
             "use `distance`, or have a step keep the length in a variable");
    }
}

/* A test may well be about a place that cannot be reached. */
void deem_lint_levels(Linter *linter) {
    const Model *model = linter->model;
    check_rates(linter);
    if (!model->levels.count || !model->level_table) return;
    const Allocator allocator = deem_arena_allocator(&linter->arena);
    Stage stage = {linter, model->level_table};
    stage.query.scratch = stage.table->create_scratch(&allocator);
    if (!stage.query.scratch) deem_arena_fail(&linter->arena);
    for (uint32_t level = 1; level <= model->levels.count; level++) {
        if (set_stage(&stage, level, NULL)) check_walls(&stage);
    }
    EACH (const Scenario, scenario, model->scenarios) {
        if (!set_stage(&stage, scenario->level, scenario)) continue;
        EACH (const Spawn *, spawn, stage.spawns) check_spawn(&stage, *spawn);
        check_places(&stage);
    }
    EACH (const Test, test, model->tests) {
        const Scenario *scenario =
            test->scenario == NO_INDEX ? NULL : &model->scenarios.items[test->scenario];
        if (!test->level && !test->spawns.count && !test->events.count) continue;
        if (!set_stage(&stage, test->level || !scenario ? test->level : scenario->level, scenario))
            continue;
        add_spawns(&stage, test->spawns, test->events);
        EACH (const Spawn *, spawn, stage.spawns) check_spawn(&stage, *spawn);
    }
    stage.table->destroy_scratch(stage.query.scratch);
}
