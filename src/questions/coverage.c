#include "questions/coverage.h"

#include "host/testing/trial.h"
#include "state/domain.h"
#include "world/core/world.h"

enum { MOST_BINDINGS = 256 };

static uint64_t key_of(Place place) {
    return hash_add(hash_add(place.file, place.line), place.column);
}

static bool is_never_false(const Coverage *coverage, const Formula *condition) {
    return condition->place.line &&
           map_get(&coverage->found_false, key_of(condition->place)) == NO_INDEX;
}

static void note_false(Coverage *coverage, const Formula *condition) {
    deem_map_put(coverage->arena, &coverage->found_false, key_of(condition->place), 0);
}

static void note_picked(Coverage *coverage, deem_name name) {
    deem_map_put(coverage->arena, &coverage->picked, name, 0);
}

/* Those that name only the `bound` first parameters. */
static void try_conditions(Coverage *coverage, Scope *scope, Conditions conditions,
                           uint32_t bound) {
    EACH (const Formula, condition, conditions) {
        if (is_never_false(coverage, condition) &&
            !(model_node(coverage->model, condition->expr)->parameters >> bound) &&
            !deem_evaluate_bool(scope, condition->expr))
            note_false(coverage, condition);
    }
}

static void try_bindings(Coverage *coverage, Scope *scope, const Option *option, Value *arguments,
                         uint32_t bound, uint32_t *left, Arena *scratch) {
    try_conditions(coverage, scope, option->requires, bound);
    try_conditions(coverage, scope, option->conditions, bound);
    if (is_group(option)) try_conditions(coverage, scope, option->whiles, bound);
    if (bound == option->parameters.count) return;
    Candidates values = deem_domain_collect(scope, &option->parameters.items[bound], NULL, scratch);
    for (uint32_t i = 0; i < values.count && *left; i++) {
        --*left;
        arguments[bound] = candidate_at(&values, i);
        try_bindings(coverage, scope, option, arguments, bound + 1, left, scratch);
    }
}

static bool has_never_false(const Coverage *coverage, Conditions conditions) {
    EACH (const Formula, condition, conditions) {
        if (is_never_false(coverage, condition)) return true;
    }
    return false;
}

static void look_at_agent(Coverage *coverage, const Inspector *inspector, Slot slot) {
    const View *view = inspector_view(inspector);
    const AgentType *type = type_of(view, slot);
    EACH (const Ability, ability, type->abilities) {
        const Option *option = ability->option;
        if (!has_never_false(coverage, option->requires) &&
            !has_never_false(coverage, option->conditions) &&
            !(is_group(option) && has_never_false(coverage, option->whiles)))
            continue;
        ArenaMark mark = arena_mark(inspector->arena);
        Value arguments[MAX_PARAMETERS] = {0};
        try_bindings(coverage, &(Scope){view, slot, arguments}, option, arguments, 0,
                     &(uint32_t){MOST_BINDINGS}, inspector->arena);
        arena_rewind(inspector->arena, mark);
    }
}

static void note_blamed(Coverage *coverage, Conditions conditions, const char *detail) {
    EACH (const Formula, condition, conditions) {
        size_t length = strlen(condition->text);
        if (*detail == '`' && !strncmp(detail + 1, condition->text, length) &&
            detail[length + 1] == '`')
            note_false(coverage, condition);
    }
}

/* A `while` or a `check` that is false ends its option, and the event names it. */
static void note_event(Coverage *coverage, const deem_event *event) {
    if (event->kind == DEEM_EVENT_START || event->kind == DEEM_EVENT_PLAN)
        note_picked(coverage, event->name);
    if (event->reason != DEEM_REASON_FAILED || !event->detail) return;
    EACH (const AgentType, type, coverage->model->agents) {
        EACH (const Ability, ability, type->abilities) {
            if (ability->option->label.name != event->name) continue;
            note_blamed(coverage, ability->option->whiles, event->detail);
            note_blamed(coverage, ability->option->requires, event->detail);
        }
    }
}

static void note_answers(Coverage *coverage, const Inspector *inspector, const Test *test) {
    uint32_t taken = 0; /* the depth down to which the groups at hand are picked */
    deem_option option = {.size = sizeof option};
    for (uint32_t i = 0; deem_decision_get_option(inspector->decision, i, &option) == DEEM_OK;
         i++) {
        taken = MIN(taken, option.depth);
        if (!option.is_picked || option.depth > taken) continue;
        note_picked(coverage, option.name);
        taken++;
    }
    deem_plan_step step = {.size = sizeof step};
    for (uint32_t i = 0; deem_search_get_step(inspector->search, i, &step) == DEEM_OK; i++) {
        note_picked(coverage, step.name);
        note_picked(coverage, deem_name_of(test->goal.name));
    }
}

static void look_on(Coverage *coverage, const Trial *trial) {
    const Inspector *inspector = &trial->inspector;
    if (!inspector->world) return;
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0; i < deem_world_event_count(inspector->world); i++) {
        if (deem_world_get_event(inspector->world, i, &event) == DEEM_OK)
            note_event(coverage, &event);
    }
    const View *view = inspector_view(inspector);
    EACH (const Slot, slot, view->entities) {
        if (living(view, *slot) && agent_of(inspector->world, *slot) &&
            (trial->test->runs || handle_of(view, *slot) == inspector->agent))
            look_at_agent(coverage, inspector, *slot);
    }
    note_answers(coverage, inspector, trial->test);
}

Failures deem_coverage_run(Coverage *coverage, Arena *arena, const Test *test) {
    Trial *trial = deem_test_begin(arena, coverage->model, test);
    for (bool goes_on = true; goes_on;) {
        goes_on = deem_test_advance(trial, 1);
        look_on(coverage, trial);
    }
    return deem_test_end(trial);
}

static void list_never_false(const Coverage *coverage, const Option *option, Conditions conditions,
                             Map *listed, Gaps *gaps) {
    EACH (const Formula, condition, conditions) {
        if (!is_never_false(coverage, condition) ||
            map_get(listed, key_of(condition->place)) != NO_INDEX)
            continue;
        deem_map_put(coverage->arena, listed, key_of(condition->place), 0);
        ARENA_PUSH(coverage->arena, *gaps,
                   (Gap){option->label.text, condition->text, condition->place});
    }
}

Gaps deem_coverage_gaps(const Coverage *coverage) {
    Gaps gaps = {0};
    Map listed = {0};
    EACH (const Option, option, coverage->model->options) {
        if (map_get(&coverage->picked, option->label.name) != NO_INDEX ||
            map_get(&listed, option->label.name) != NO_INDEX)
            continue;
        deem_map_put(coverage->arena, &listed, option->label.name, 0);
        ARENA_PUSH(coverage->arena, gaps, (Gap){option->label.text, NULL, option->label.place});
    }
    EACH (const AgentType, type, coverage->model->agents) {
        EACH (const Ability, ability, type->abilities) {
            const Option *option = ability->option;
            list_never_false(coverage, option, option->requires, &listed, &gaps);
            list_never_false(coverage, option, option->whiles, &listed, &gaps);
            list_never_false(coverage, option, option->conditions, &listed, &gaps);
        }
    }
    return gaps;
}
