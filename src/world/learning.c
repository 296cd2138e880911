/* Outcomes move the factors on actions' costs. */
#include "model/lessons.h"
#include "world/society.h"

/* A lesson that has recovered makes room for the next. */
static Lesson *new_lesson(World *world, Lessons *lessons, const AgentType *type) {
    EACH (Lesson, old, *lessons) {
        const Learning *learning = deem_learning_of(type, old->action);
        if (deem_lesson_factor(learning, old, world->state.view.time) == 1) return old;
    }
    if (!deem_afford(world, ARRAY_PUSH(&world->state.small, *lessons, (Lesson){0}))) return NULL;
    return &lessons->items[lessons->count - 1];
}

static void learn(World *world, Slot agent, const Option *action, const Deed *outcome,
                  float trust) {
    const View *view = &world->state.view;
    const Learning *learning = action->learning;
    Slot target = learning->is_per_target ? outcome->target : 0;
    if (target && !view->is_alive[target]) return;
    Lessons *lessons = lessons_for(view, agent, learning);
    Lesson *lesson = deem_lesson_find(lessons, action->definition, target);
    float before = deem_lesson_factor(learning, lesson, view->time);
    float change = outcome->has_succeeded ? learning->on_success : learning->on_failure;
    float factor = before * (1 + (change - 1) * trust);
    factor = MAX(MIN(factor, learning->max), learning->min);
    if (factor == before) return;
    if (!lesson) lesson = new_lesson(world, lessons, type_of(view, agent));
    if (!lesson) return;
    *lesson = (Lesson){action->definition, target, factor, view->time};
    deem_tell(
        world, agent,
        (deem_event){.kind = DEEM_EVENT_LEARN,
                     .target = handle_of(view, target),
                     .name = action->label.name,
                     .text = action->label.text,
                     .cost = factor,
                     .reason = outcome->has_succeeded ? DEEM_REASON_SUCCEEDED : DEEM_REASON_FAILED,
                     .detail = agent == outcome->agent ? "" : "from another agent"});
}

void deem_learn_from_own(World *world, Slot agent, const Option *action, const Value *arguments,
                         bool has_succeeded) {
    Deed outcome = {agent, first_entity(action, arguments), action->definition, has_succeeded};
    if (action->learning) learn(world, agent, action, &outcome, 1);
    if (world->state.model->has_onlookers && world->is_acting)
        deem_afford(world, ARRAY_PUSH(&world->allocator, world->outcomes, outcome));
}

/* `latest` has, for each slot, 1 more than the index of its last outcome. */
static void watch(World *world, Slot agent, const Option *action, const Sense *sense,
                  const uint32_t *latest) {
    const View *view = &world->state.view;
    bool is_by_type = action->learning->is_by_type;
    EACH (const Percept, percept, sense->held) {
        if (percept->lost_at < world->tick_start) continue;
        for (uint32_t at = latest[percept->entity]; at;
             at = world->outcomes.items[at - 1].earlier) {
            Deed *outcome = &world->outcomes.items[at - 1];
            /* Whoever keeps the factor learns once, and not from itself. */
            bool has_learned = is_by_type ? view->types[outcome->agent] == view->types[agent] ||
                                                view->types[outcome->learner] == view->types[agent]
                                          : outcome->learner == agent;
            if (outcome->action != action->definition || has_learned) continue;
            outcome->learner = agent;
            learn(world, agent, action, outcome, action->learning->trust);
        }
    }
}

static void watch_all(Worker *worker, void *context, uint32_t unused) {
    (void)context;
    (void)unused;
    World *world = worker->world;
    const View *view = &world->state.view;
    uint32_t *latest = ARENA_NEW(&worker->scratch, uint32_t, view->slot_count);
    uint8_t *has_ended = ARENA_NEW(&worker->scratch, uint8_t, view->model->options.count);
    for (uint32_t i = 0; i < world->outcomes.count; i++) {
        Deed *outcome = &world->outcomes.items[i];
        outcome->earlier = latest[outcome->agent];
        latest[outcome->agent] = i + 1;
        has_ended[outcome->action] = true;
    }
    for (uint32_t i = 0; i < view->model->agents.count; i++) {
        const AgentType *type = &view->model->agents.items[i];
        EACH (const uint32_t, ability, type->tables->learners) {
            const Option *action = option_at(type, *ability);
            if (!has_ended[action->definition] || !action->learning->sensors.count) continue;
            EACH (const Slot, agent, world->state.members[i]) {
                EACH (const uint32_t, sensor, action->learning->sensors) {
                    const Sense *sense = view_sense(view, *agent, *sensor);
                    if (sense) watch(world, *agent, action, sense, latest);
                }
            }
        }
    }
}

void deem_learn_from_others(World *world) {
    if (world->outcomes.count) deem_work_alone(world, watch_all, NULL);
    world->outcomes.count = 0;
}

void deem_forget_lessons_on_the_dead(const View *view, Lessons *lessons) {
    uint32_t kept = 0;
    EACH (const Lesson, lesson, *lessons) {
        if (!lesson->target || view->is_alive[lesson->target]) lessons->items[kept++] = *lesson;
    }
    lessons->count = kept;
}
