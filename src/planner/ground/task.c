/* Makes a task, and chooses how each of its fields is coded. */
#include "planner/ground/classify.h"
#include "planner/ground/moves.h"

enum { IS_WRITTEN = 1, IS_COMPUTED = 2 };

static void list_value(Task *task, Arena *arena, uint32_t index, Term constant) {
    Field *field = &task->fields.items[index];
    if (map_get(&task->listed_codes, field_key(index, constant)) != NO_INDEX) return;
    field->last = field->values.count;
    deem_map_put(arena, &task->listed_codes, field_key(index, constant), field->last);
    ARENA_PUSH(arena, field->values, term_node(&task->terms, constant)->constant);
}

static void code_by_type(const Model *model, const Variable *variable, Field *field) {
    int32_t low = 0;
    int32_t high = INT32_MAX;
    field->coding = CODING_WHOLE;
    if (variable->type == DEEM_BOOL) {
        high = 1;
    } else if (variable->type == DEEM_ENUM) {
        high = (int32_t)model->enumerations.items[variable->enumeration].values.count - 1;
    } else if (variable->type == DEEM_VEC3) {
        field->coding = CODING_VEC3;
    } else if (variable->type == DEEM_INT || variable->step) {
        low = variable->low.i;
        high = variable->high.i;
    } else if (variable->type == DEEM_FLOAT) {
        field->coding = CODING_FLOAT;
        low = float_ordinal(variable->low.i);
        high = float_ordinal(variable->high.i);
    }
    field->base = low;
    field->last = (uint32_t)high - (uint32_t)low;
}

static void code_fields(Task *task, const TaskContext *context) {
    uint8_t *writes = ARENA_NEW(context->scratch, uint8_t, task->fields.count);
    EACH (const Clause, clause, task->clauses) {
        EACH (const Replacement, effect, clause->effects) {
            writes[effect->field] |=
                term_is_constant(&task->terms, effect->term) ? IS_WRITTEN : IS_COMPUTED;
        }
    }
    for (uint32_t i = 0; i < task->fields.count; i++) {
        Field *field = &task->fields.items[i];
        const Variable *variable = field_variable(task, field);
        bool has_own_codes = variable->type == DEEM_BOOL || variable->type == DEEM_ENUM;
        /* What a skipped action writes differs from one start to the next, too. */
        if (writes[i] & IS_COMPUTED || (writes[i] && has_own_codes) || field->skipped_ways) {
            code_by_type(task->view->model, variable, field);
            continue;
        }
        Value value = deem_task_ask(task, context, start_question(field), NULL).value;
        list_value(task, context->arena, i, term_constant(&task->terms, value));
    }
    EACH (const Clause, clause, task->clauses) {
        EACH (const Replacement, effect, clause->effects) {
            if (task->fields.items[effect->field].coding != CODING_LISTED) continue;
            list_value(task, context->arena, effect->field, effect->term);
        }
    }
}

static void begin_classifying(TaskMaker *maker) {
    Task *task = maker->task;
    Classifier *classifier = maker->classifier = ARENA_RAW(maker->context.scratch, Classifier, 1);
    *classifier = (Classifier){task, maker->context.arena, maker->context.scratch};
    task->is_goal_false = !classify_clause(classifier, &task->goal_clause, &task->goal);
    task->goal.clause = &task->goal_clause;
    ARENA_RESERVE(maker->context.arena, task->all, task->clauses.count);
}

/* False if it has paused. */
static bool classify_clauses(TaskMaker *maker) {
    Task *task = maker->task;
    const uint32_t first = maker->classified, left = task->clauses.count - first;
    const uint32_t count = maker_may_pause(maker) ? MIN(left, PIECE_OF_TASK) : left;
    for (uint32_t i = first; i < first + count; i++) {
        task->all.count += classify_clause(maker->classifier, &task->clauses.items[i],
                                           &task->all.items[task->all.count]);
    }
    maker->classified += count;
    maker->work += count;
    return count == left;
}

/* False if it has paused. */
static bool run_stage(TaskMaker *maker) {
    Task *task = maker->task;
    switch (maker->stage) {
    case TO_GROUND: return deem_task_ground(maker);
    case TO_CODE:
        code_fields(task, &maker->context);
        begin_classifying(maker);
        break;
    case TO_CLASSIFY: return classify_clauses(maker);
    case TO_PRUNE: deem_task_prune(task, &maker->context); break;
    case TO_PACK:
        task->moves = deem_moves_make(task, maker->context.arena, maker->context.scratch);
        task->work += 8 + 2 * (uint64_t)task->clauses.count;
        return true;
    }
    maker->work += task->clauses.count / 2;
    return true;
}

TaskMaker *deem_task_begin(Task *task, const TaskContext *context) {
    task->is_reusable = true;
    task->too_big = NO_INDEX;
    deem_terms_begin(&task->terms, task->view, context->arena);
    TaskMaker *maker = ARENA_RAW(context->scratch, TaskMaker, 1);
    *maker = (TaskMaker){task, *context};
    return maker;
}

bool deem_task_make(TaskMaker *maker) {
    Task *task = maker->task;
    maker->pause_at = maker->work + PIECE_OF_TASK;
    maker->next_piece = 0;
    while (run_stage(maker)) {
        if (maker->stage == TO_PACK || task->too_big != NO_INDEX) {
            task->bytes = task_bytes(task);
            return true;
        }
        maker->stage++;
        if (!maker_may_pause(maker) || maker->work < maker->pause_at) continue;
        maker->next_piece = maker->stage == TO_CLASSIFY ? 0 : task->clauses.count / 2;
        break;
    }
    return false;
}
