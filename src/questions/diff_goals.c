/* The calls of a goal whose plans are compared, each as `--goal` takes it. */
#include "host/text/decision_text.h"
#include "questions/differ.h"
#include "state/call.h"
#include "state/domain.h"

enum { MOST_CALLS = 12, MOST_GIVEN = 4 };

typedef struct Caller {
    const Probe *probe;
    uint32_t ability;
    Value arguments[MAX_PARAMETERS];
    GoalCalls calls;
} Caller;

/* What only a caller gives has no domain, so some values of its type stand in. */
static Candidates values_of(const Caller *caller, const Parameter *parameter) {
    const Probe *probe = caller->probe;
    if (parameter->domain != DOMAIN_GIVEN && parameter->domain != DOMAIN_ASKER) {
        return deem_domain_collect(&(Scope){probe->view, probe->agent, caller->arguments},
                                   parameter, NULL, probe->arena);
    }
    ARRAY(Value) values = {0};
    for (uint32_t i = 0; values.count < MOST_GIVEN; i++) {
        Value value = word_value(i + (parameter->type != DEEM_BOOL));
        if (parameter->type == DEEM_ENTITY) {
            if (i == probe->opening_entities.count) break;
            value = word_value(living(probe->view, probe->opening_entities.items[i]));
            if (!value.u || value.u == probe->agent) continue;
        }
        if (parameter->type == DEEM_FLOAT) value = float_value((float)i + 1);
        if (parameter->type == DEEM_VEC3) value = vec3_value((Vec3){5 * (float)i + 5, 0, 0});
        if ((parameter->type == DEEM_BOOL && i == 2) ||
            (parameter->type == DEEM_STRING && value.u >= probe->view->model->strings.count) ||
            (parameter->type == DEEM_ENUM &&
             i == row_count(probe->view->model, parameter->enumeration)))
            break;
        ARENA_PUSH(probe->arena, values, value);
    }
    return (Candidates){values.items, values.count};
}

/* `left` ends the search among arguments that lead nowhere. */
static void add_calls(Caller *caller, uint32_t bound, uint32_t *left) {
    const Probe *probe = caller->probe;
    const Option *option = option_at(probe->type, caller->ability);
    if (bound == option->parameters.count) {
        const Entry entry = {caller->ability, caller->arguments};
        ARENA_PUSH(probe->arena, caller->calls,
                   (GoalCall){deem_entry_text(probe, &entry).text, caller->arguments->u});
        return;
    }
    const Candidates values = values_of(caller, &option->parameters.items[bound]);
    for (uint32_t i = 0; i < values.count && *left && caller->calls.count < MOST_CALLS; i++) {
        --*left;
        caller->arguments[bound] = candidate_at(&values, i);
        add_calls(caller, bound + 1, left);
    }
}

GoalCalls deem_calls_of_goal(const Probe *probe, const char *goal) {
    Caller caller = {probe, deem_ability_find(probe->type, deem_name_of(goal), true)};
    const uint32_t action = deem_ability_find(probe->type, deem_name_of(goal), false);
    if (action != NO_INDEX && option_at(probe->type, action)->has_lookahead)
        caller.ability = action;
    if (caller.ability == NO_INDEX) return caller.calls;
    const Option *option = option_at(probe->type, caller.ability);
    /* Without arguments, the planner takes those that score best. */
    if (!option->parameters.count || !(option->is_on_request || must_be_given(option)))
        ARENA_PUSH(probe->arena, caller.calls, (GoalCall){goal});
    if (option->parameters.count) add_calls(&caller, 0, &(uint32_t){MOST_CALLS * MAX_PARAMETERS});
    return caller.calls;
}
