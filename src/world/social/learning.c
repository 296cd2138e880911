/* Outcomes move the factors on actions' costs. */
#include "world/social/learning.h"
#include "model/operations.h"
#include "state/lessons.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/timers.h"
#include "world/core/workers.h"

/* A lesson that has recovered makes room for the next. */
static Lesson *new_lesson(World *world, Lessons *lessons, const AgentType *type) {
    EACH (Lesson, old, *lessons) {
        const Learning *learning = deem_learning_of(type, old->action);
        if (deem_lesson_factor(learning, old, world->state.view.time) == 1) return old;
    }
    if (!deem_check_memory(world, ARRAY_PUSH(&world->state.small, *lessons, (Lesson){0})))
        return NULL;
    return &lessons->items[lessons->count - 1];
}

static void learn(World *world, Slot agent, const Option *action, const ActionResult *result,
                  float trust) {
    const View *view = &world->state.view;
    const Learning *learning = action->learning;
    Slot target = learning->is_per_target ? result->target : 0;
    if (target && !view->is_alive[target]) return;
    Lessons *lessons = lessons_for(view, agent, learning);
    Lesson *lesson = deem_lesson_find(lessons, action->definition, target);
    float before = deem_lesson_factor(learning, lesson, view->time);
    float change = result->has_succeeded ? learning->on_success : learning->on_failure;
    float factor = before * (1 + (change - 1) * trust);
    factor = MAX(MIN(factor, learning->max), learning->min);
    if (factor == before) return;
    if (!lesson) lesson = new_lesson(world, lessons, type_of(view, agent));
    if (!lesson) return;
    note_reference(view, agent, target);
    *lesson = (Lesson){action->definition, target, factor, view->time};
    deem_post_event(
        world, agent,
        (deem_event){.kind = DEEM_EVENT_LEARN,
                     .target = handle_of(view, target),
                     .name = action->label.name,
                     .text = action->label.text,
                     .cost = factor,
                     .reason = result->has_succeeded ? DEEM_REASON_SUCCEEDED : DEEM_REASON_FAILED,
                     .detail = agent == result->agent ? "" : "from another agent"});
}

void deem_learn_from_own(World *world, Slot agent, const Option *action, const Value *arguments,
                         bool has_succeeded) {
    ActionResult result = {agent, first_entity(action, arguments),
                           type_index_of(&world->state.view, agent), action->definition,
                           has_succeeded};
    if (action->learning) learn(world, agent, action, &result, 1);
    if (world->state.model->has_onlookers && world->is_acting)
        deem_check_memory(world, ARRAY_PUSH(&world->allocator, world->results, result));
}

/* `latest` has, for each slot, 1 more than the index of its last result. */
static void watch(World *world, Slot agent, const Option *action, uint32_t index,
                  const uint32_t *latest) {
    const View *view = &world->state.view;
    const Sense *sense = view_sense(view, agent, index);
    if (!sense || !has_its_senses(world, agent)) return;
    const Sensor *sensor = &view->model->sensors.items[index];
    double reach = setting_for(view, agent, sensor->varied.radius, sensor->radius);
    bool is_by_type = action->learning->is_by_type;
    EACH (const Percept, percept, sense->held) {
        if (!latest[percept->entity] || percept->lost_at < world->tick_start ||
            distance_between(position_of(view, agent), position_of(view, percept->entity)) > reach)
            continue;
        for (uint32_t at = latest[percept->entity]; at; at = world->results.items[at - 1].earlier) {
            ActionResult *result = &world->results.items[at - 1];
            /* Whoever keeps the factor learns once, and not from itself. */
            bool has_learned =
                is_by_type ? result->type == type_index_of(view, agent) ||
                                 type_index_of(view, result->learner) == type_index_of(view, agent)
                           : result->learner == agent;
            if (result->action != action->definition || has_learned) continue;
            result->learner = agent;
            learn(world, agent, action, result, action->learning->trust);
        }
    }
}

/* Squares of ground, wrapping around, that are marked if an action ended in or beside them. Nearly
 * every agent is far from all results, which this tells without a look at what it senses. */
typedef struct Vicinity {
    uint64_t rows[64];
    double scale;
} Vicinity;

static uint32_t square_along(const Vicinity *vicinity, float coordinate) {
    double scaled = coordinate * vicinity->scale;
    return (uint32_t)(int64_t)(MAX(MIN(scaled, 0x1p40), -0x1p40) + 0x1p40);
}

static double widest_reach(const Model *model, Indexes sensors) {
    double reach = 0;
    EACH (const uint32_t, index, sensors) {
        const Sensor *sensor = &model->sensors.items[*index];
        reach = sensor->varied.radius ? INFINITY : MAX(reach, sensor->radius);
    }
    return reach;
}

static void watch_for(World *world, uint32_t type, const Option *action, const uint32_t *latest) {
    const View *view = &world->state.view;
    Indexes sensors = action->learning->sensors;
    Vicinity vicinity = {.scale = 1 / (widest_reach(view->model, sensors) * 1.01 + 0.01)};
    EACH (const ActionResult, result, world->results) {
        if (result->action != action->definition) continue;
        Vec3 at = position_of(view, result->agent);
        for (uint32_t i = 0; i < 9; i++) {
            vicinity.rows[(square_along(&vicinity, ground_depth(at, view->model->is_z_up)) + i / 3 -
                           1) %
                          64] |= UINT64_C(1) << (square_along(&vicinity, at.x) + i % 3 - 1) % 64;
        }
    }
    EACH (const Slot, agent, world->state.members[type]) {
        Vec3 at = position_of(view, *agent);
        if (!(vicinity.rows[square_along(&vicinity, ground_depth(at, view->model->is_z_up)) % 64] >>
                  square_along(&vicinity, at.x) % 64 &
              1))
            continue;
        EACH (const uint32_t, sensor, sensors) watch(world, *agent, action, *sensor, latest);
    }
}

static void watch_all(Worker *worker, void *context, uint32_t unused) {
    (void)context;
    (void)unused;
    World *world = worker->world;
    const View *view = &world->state.view;
    uint32_t *latest = ARENA_NEW(&worker->scratch, uint32_t, view->slot_count);
    uint8_t *has_ended = ARENA_NEW(&worker->scratch, uint8_t, view->model->options.count);
    for (uint32_t i = 0; i < world->results.count; i++) {
        ActionResult *result = &world->results.items[i];
        result->earlier = latest[result->agent];
        latest[result->agent] = i + 1;
        has_ended[result->action] = true;
    }
    for (uint32_t i = 0; i < view->model->agents.count; i++) {
        const AgentType *type = &view->model->agents.items[i];
        EACH (const uint32_t, ability, type->tables->learners) {
            const Option *action = option_at(type, *ability);
            if (has_ended[action->definition] && action->learning->sensors.count)
                watch_for(world, i, action, latest);
        }
    }
}

void deem_learn_from_others(World *world) {
    if (world->results.count) deem_run_on_tick_thread(world, watch_all, NULL);
    world->results.count = 0;
}

void deem_forget_lessons_on_despawned(const View *view, Lessons *lessons) {
    uint32_t kept = 0;
    EACH (const Lesson, lesson, *lessons) {
        if (!lesson->target || view->is_alive[lesson->target]) lessons->items[kept++] = *lesson;
    }
    lessons->count = kept;
}
