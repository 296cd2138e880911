/* A rehearsal cannot break off within a goal that it runs. So if the goal's search is long, the
 * rehearsal is dropped and the search goes on in its place, like any other. The rehearsal then
 * plays that stretch again, and finds the result here. */
#include "world/plan/rehearsal.h"

/* A result has two words, and then its steps as a plan has them. The first has the call and the
 * outcome. The second has the work, and the numbers of steps and of their words. */
enum { HEAD_WORDS = 2 };

static const Value *next_result(const Value *head) {
    return head + HEAD_WORDS + head[1].words[2];
}

bool deem_recall_goal(const RehearsedGoals *goals, const AgentType *type, uint64_t call,
                      PlanResult *result, Arena *arena) {
    const Value *head = goals->words.items, *end = head + goals->words.count;
    while (head < end && (head->words[0] | (uint64_t)head->words[1] << 32) != call)
        head = next_result(head);
    if (head == end) return false;
    const uint32_t count = head[1].words[1];
    PlannedStep *steps = ARENA_RAW(arena, PlannedStep, count);
    const Value *step = head + HEAD_WORDS;
    for (uint32_t i = 0; i < count; i++, step += 1 + option_at(type, step->u)->parameters.count)
        steps[i] = (PlannedStep){step->u, plan_step_cost(step), step + 1};
    *result = (PlanResult){head->words[2], .steps = {steps, count}, .work = head[1].words[0]};
    return true;
}

bool deem_remember_goal(World *world, SearchSlot *search_slot, const PlanResult *result) {
    RehearsedGoals *goals = &search_slot->goals;
    const AgentType *type = type_of(&world->state.view, search_slot->agent);
    uint32_t size = 0;
    EACH (const PlannedStep, step, result->steps)
        size += 1 + option_at(type, step->ability)->parameters.count;
    if (!ARRAY_RESERVE(&world->allocator, goals->words,
                       (size_t)goals->words.count + HEAD_WORDS + size))
        return false;
    Value *next = goals->words.items + goals->words.count;
    const uint32_t work = (uint32_t)MIN(result->work, UINT32_MAX);
    *next++ = (Value){{(uint32_t)goals->call, (uint32_t)(goals->call >> 32), result->outcome}};
    *next++ = (Value){{work, result->steps.count, size}};
    EACH (const PlannedStep, step, result->steps) {
        const Option *action = option_at(type, step->ability);
        *next++ = plan_step_head(step->ability, step->cost);
        copy_arguments(action, next, step->arguments);
        next += action->parameters.count;
    }
    goals->words.count += HEAD_WORDS + size;
    goals->work += work;
    return true;
}

/* A text's number lasts only while the world knows that something holds it. */
bool deem_may_remember_goal(const AgentType *type) {
    EACH (const Ability, ability, type->abilities) {
        EACH (const Parameter, parameter, ability->option->parameters) {
            if (ability->is_step && parameter->type == DEEM_STRING) return false;
        }
    }
    return true;
}

static bool is_sound_value(const View *view, const Parameter *parameter, Value value) {
    switch (parameter->type) {
    case DEEM_BOOL: return value.u < 2;
    case DEEM_ENTITY: return value.u < view->slot_count;
    case DEEM_ENUM:
        return value.u < view->model->enumerations.items[parameter->enumeration].values.count;
    default: return parameter->type != DEEM_STRING;
    }
}

static bool are_sound_steps(const View *view, const AgentType *type, const Value *head) {
    const Value *next = head + HEAD_WORDS, *end = next_result(head);
    uint32_t count = 0;
    for (; next < end; count++) {
        if (next->u >= type->abilities.count || !type->abilities.items[next->u].is_step)
            return false;
        const Option *action = option_at(type, next++->u);
        EACH (const Parameter, parameter, action->parameters) {
            if (next == end || !is_sound_value(view, parameter, *next++)) return false;
        }
    }
    return count == head[1].words[1];
}

bool deem_are_sound_goals(const RehearsedGoals *goals, const View *view, const AgentType *type) {
    for (uint32_t at = 0; at < goals->words.count;) {
        const Value *head = goals->words.items + at;
        const uint32_t left = goals->words.count - at;
        if (left < HEAD_WORDS || head[1].words[2] > left - HEAD_WORDS ||
            head->words[2] > DEEM_PLAN_LIMIT || !are_sound_steps(view, type, head))
            return false;
        at += HEAD_WORDS + head[1].words[2];
    }
    return !goals->is_searching ||
           (goals->goal < type->abilities.count && option_at(type, goals->goal)->is_goal);
}
