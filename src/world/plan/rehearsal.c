/* Runs the instructions of a rehearsal, and goes back on its choices. */
#include "world/plan/rehearser.h"

enum { FIRST_ROOM = 32 };

/* Where a rehearsal goes on once the action itself has ended. */
static const Instruction way_found = {DO_RETURN};

static bool is_unmet(Rehearser *rehearser, const Instruction *test) {
    return rehearser->request->explains &&
           deem_dead_end_at(rehearser, test->ability, arguments_at(rehearser, test),
                            test->formula->place, test->is_check ? "checks" : "needs",
                            test->formula->text);
}

static bool test(Rehearser *rehearser, const Instruction *test) {
    Scope scope = imagined_scope(rehearser, arguments_at(rehearser, test));
    return deem_evaluate_bool(&scope, test->formula->expr) || is_unmet(rehearser, test);
}

static void change_register(Rehearser *rehearser, const Instruction *apply) {
    Draft *draft = &rehearser->draft;
    Value *stored = &draft->items[apply->target].stored;
    const int32_t old = stored->i;
    ARENA_PUSH(rehearser->kept, draft->history, (Overwritten){apply->target, int_value(old)});
    const int64_t sum = (int64_t)(old & apply->change.kept) + apply->change.added;
    stored->i = (int32_t)MAX(MIN(sum, apply->change.high), apply->change.low);
}

static void begin_action(Rehearser *rehearser, const Instruction *begin) {
    Scope scope = imagined_scope(rehearser, arguments_at(rehearser, begin));
    const float cost =
        deem_evaluate_float(&scope, option_at(rehearser->type, begin->ability)->cost.expr);
    rehearser->frame->locals[begin->target] = plan_step_head(rehearser->call_count, cost);
}

static bool end_action(Rehearser *rehearser, const Instruction *end) {
    const Value *beginning = &rehearser->frame->locals[end->target];
    return beginning->u != rehearser->call_count ||
           list_action(rehearser, end->ability, plan_step_cost(beginning),
                       arguments_at(rehearser, end));
}

static NEVER_INLINE void score_options(Rehearser *rehearser, ChoicePoint *point) {
    const Instruction *scored = point->alternative;
    const Scorer outer = imagined_scorer(rehearser);
    Scorer within =
        deem_scorer_within(&outer, scored->ability, arguments_at(rehearser, scored), NULL);
    for (uint32_t i = 0; i < scored->count; i++)
        deem_score_competitor(&within, within.selector->by_tier[scored->callee + i]);
    deem_note_dropped(rehearser, &within);
    const Indexes order = deem_select_in_turn(
        &within, random_stream(rehearser->request->seed, rehearser->points.count));
    point->entries = within.entries.items;
    point->order = order.items;
    point->order_count = order.count;
    point->mark = arena_mark(rehearser->scratch);
}

/* False if the choice has none left. */
static ALWAYS_INLINE bool next_alternative(Rehearser *rehearser, ChoicePoint *point) {
    while (!point->order_count) {
        const Instruction *last = point->alternative;
        if (last && !last->target) return false;
        point->alternative = last ? instruction_at(rehearser, last->target) : point->choice + 1;
        if (point->alternative->opcode != DO_SCORED_OPTIONS) return true;
        score_options(rehearser, point);
    }
    point->entry = &point->entries[*point->order++];
    point->order_count--;
    return true;
}

/* Takes the latest choice's next alternative. It drops a choice that has none left. */
static ALWAYS_INLINE const Instruction *take_alternative(Rehearser *rehearser, ChoicePoint *point) {
    if (!next_alternative(rehearser, point)) {
        rehearser->points.count--;
        return NULL;
    }
    point->taken++;
    const Instruction *taken = point->alternative;
    if (taken->opcode == DO_SCORED_OPTIONS) {
        const Instruction call = {DO_CALL, true, .depth = (uint8_t)(taken->depth + 1),
                                  point->entry->ability};
        return deem_imagine_call(rehearser, &call, point->entry->arguments, taken + 1);
    }
    rehearser->nodes += taken->opcode == DO_BRANCH;
    const uint8_t *given = taken->opcode == DO_OPTION ? taken->competitor->given : NULL;
    const uint32_t count =
        given ? option_at(rehearser->type, taken->competitor->ability)->parameters.count : 0;
    for (uint32_t i = 0; i < count; i++)
        point->frame->locals[taken->count + i] = arguments_at(rehearser, taken)[given[i]];
    return taken + 1;
}

/* The way back to where it broke off does not count twice, or slices would use up `max_nodes`. */
static uint64_t new_nodes(Rehearser *rehearser) {
    if (rehearser->replayed.count)
        rehearser->nodes_replayed = MIN(rehearser->nodes, rehearser->request->nodes);
    return rehearser->nodes - rehearser->nodes_replayed;
}

static bool is_out_of_nodes(Rehearser *rehearser) {
    const RehearsalRequest *request = rehearser->request;
    return request->nodes + new_nodes(rehearser) > request->plan.settings.max_nodes;
}

static NEVER_INLINE void pass_over_tried(Rehearser *rehearser, ChoicePoint *point) {
    new_nodes(rehearser);
    rehearser->replayed.count--;
    const uint32_t tried = *rehearser->replayed.items++;
    while (point->taken < tried && next_alternative(rehearser, point)) point->taken++;
}

static const Instruction *choose(Rehearser *rehearser, const Instruction *choice) {
    const Draft *draft = &rehearser->draft;
    ARENA_RESERVE(rehearser->kept, rehearser->points, (size_t)rehearser->points.count + 1);
    ChoicePoint *point = &rehearser->points.items[rehearser->points.count++];
    point->choice = choice;
    point->alternative = NULL;
    point->frame = rehearser->frame;
    point->mark = arena_mark(rehearser->scratch);
    point->write_count = draft->count;
    point->history_count = draft->history.count;
    point->action_count = rehearser->actions.count;
    point->call_count = rehearser->call_count;
    point->taken = point->order_count = 0;
    if (rehearser->replayed.count) pass_over_tried(rehearser, point);
    return take_alternative(rehearser, point);
}

static const Instruction *go_back(Rehearser *rehearser) {
    ChoicePoint *point = &rehearser->points.items[rehearser->points.count - 1];
    if (!point->order_count && !point->alternative->target) {
        rehearser->points.count--;
        return NULL;
    }
    rehearser->frame = point->frame;
    rehearser->actions.count = point->action_count;
    rehearser->call_count = point->call_count;
    deem_draft_rewind(&rehearser->draft, point->write_count, point->history_count);
    arena_rewind(rehearser->scratch, point->mark);
    return take_alternative(rehearser, point);
}

static const Instruction *start(Rehearser *rehearser, const Instruction *start) {
    const bool is_sure = start->opcode == DO_START_PLAINLY && !rehearser->has_cooldowns &&
                         rehearser->frame->depth < MAX_CALL_DEPTH - MAX_INLINE_DEPTH;
    const uint32_t count = is_sure ? start->count : 1;
    rehearser->nodes += count;
    rehearser->call_count += count;
    return is_sure || deem_may_start(rehearser, start, arguments_at(rehearser, start))
               ? start + count
               : NULL;
}

static const Instruction *leave_frame(Rehearser *rehearser) {
    const Frame *frame = rehearser->frame;
    rehearser->frame = frame->caller;
    return frame->return_to;
}

/* Those that leave the straight way, and so may go on for ever. */
static const Instruction *jump(Rehearser *rehearser, const Instruction *at) {
    if (is_out_of_nodes(rehearser)) return NULL;
    switch ((Opcode)at->opcode) {
    case DO_CALL: return deem_imagine_call(rehearser, at, arguments_at(rehearser, at), at + 1);
    case DO_REPEAT: return deem_imagine_repeat(rehearser, at);
    case DO_NEXT_PASS:
        return deem_imagine_next_pass(rehearser, instruction_at(rehearser, at->target));
    default: return leave_frame(rehearser);
    }
}

/* True if it comes to the end, and false at a dead end. */
static bool go_on(Rehearser *rehearser, const Instruction *at) {
    for (bool passes = at != NULL; passes;) {
        const Instruction *own = at++;
        switch ((Opcode)own->opcode) {
        case DO_START:
        case DO_START_PLAINLY: passes = (at = start(rehearser, own)) != NULL; break;
        case DO_TEST: passes = test(rehearser, own); break;
        case DO_TEST_REGISTER:
            passes =
                rehearser->draft.items[own->target].stored.u - own->range.low <= own->range.span ||
                is_unmet(rehearser, own);
            break;
        case DO_APPLY:
            passes = deem_imagine_effects(rehearser, (Effects){own->effect, 1},
                                          arguments_at(rehearser, own));
            break;
        case DO_APPLY_REGISTER: change_register(rehearser, own); break;
        case DO_NEED_OPTION: passes = deem_has_imagined_option(rehearser, own); break;
        case DO_BEGIN: begin_action(rehearser, own); break;
        case DO_END: passes = end_action(rehearser, own); break;
        case DO_LIST:
            passes = list_action(rehearser, own->ability, own->cost, arguments_at(rehearser, own));
            break;
        case DO_ARGUMENTS: passes = deem_imagine_arguments(rehearser, own); break;
        case DO_CHOOSE: passes = (at = choose(rehearser, own)) != NULL; break;
        case DO_JUMP: at = instruction_at(rehearser, own->target); break;
        default:
            if (own == &way_found) return true;
            passes = (at = jump(rehearser, own)) != NULL;
            break;
        }
    }
    return false;
}

static deem_plan_outcome search(Rehearser *rehearser) {
    const RehearsalRequest *request = rehearser->request;
    /* A retry holds it back when it is picked, and not here. */
    const Instruction root = {DO_CALL, .ability = request->plan.goal};
    const Instruction *at =
        deem_imagine_call(rehearser, &root, request->plan.arguments, &way_found);
    for (bool has_gone_back = false;; has_gone_back = true) {
        const bool is_found = go_on(rehearser, at);
        if (rehearser->awaited_goal) return DEEM_PLAN_SEARCHING;
        if (is_out_of_nodes(rehearser)) {
            rehearser->dead_ends = 0;
            deem_reach_limit(rehearser, rehearser->type->label.place, "`max_nodes`",
                             request->plan.settings.max_nodes);
            return DEEM_PLAN_LIMIT;
        }
        if (is_found) return DEEM_PLAN_FOUND;
        if (!rehearser->points.count)
            return rehearser->is_at_limit ? DEEM_PLAN_LIMIT : DEEM_PLAN_IMPOSSIBLE;
        /* It gets beyond where it broke off, however little it is allowed. */
        if (new_nodes(rehearser) >= request->allowance && (has_gone_back || !request->path.count))
            return DEEM_PLAN_SEARCHING;
        rehearser->replayed.count = 0;
        at = go_back(rehearser);
    }
}

/* The option that a choice has taken. For a branch, its step stands in for the ability. */
static Entry taken_at(const ChoicePoint *point) {
    const Instruction *taken = point->alternative;
    if (taken->opcode == DO_SCORED_OPTIONS) return *point->entry;
    return taken->opcode == DO_BRANCH
               ? (Entry){taken->callee}
               : (Entry){taken->competitor->ability, point->frame->locals + taken->count};
}

static void keep_way(const Rehearser *rehearser, Rehearsed *rehearsed) {
    EACH (PlannedStep, step, rehearser->actions) {
        const uint32_t count = option_at(rehearser->type, step->ability)->parameters.count;
        step->arguments = arena_copy(rehearser->kept, step->arguments, count, sizeof(Value));
        rehearsed->result.cost += step->cost;
    }
    rehearsed->result.steps.items = rehearser->actions.items;
    rehearsed->result.steps.count = rehearser->actions.count;
    Value *words =
        ARENA_RAW(rehearser->kept, Value,
                  (size_t)rehearser->points.count * (1 + rehearser->type->tables->max_parameters));
    rehearsed->script.items = words;
    EACH (const ChoicePoint, point, rehearser->points) {
        const Entry taken = taken_at(point);
        *words++ = script_head(point->choice->ability, point->choice->target, taken.ability);
        if (point->alternative->opcode == DO_BRANCH) continue;
        const Option *option = option_at(rehearser->type, taken.ability);
        copy_arguments(option, words, taken.arguments);
        words += option->parameters.count;
    }
    rehearsed->script.count = (uint32_t)(words - rehearsed->script.items);
}

static void keep_path(const Rehearser *rehearser, Rehearsed *rehearsed) {
    const uint32_t count = rehearser->points.count;
    uint32_t *path = ARENA_RAW(rehearser->kept, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        path[i] = rehearser->points.items[i].taken - (i + 1 < count);
    rehearsed->path = (Indexes){path, count};
    rehearsed->is_at_limit = rehearser->is_at_limit;
}

static void load_registers(Rehearser *rehearser) {
    Draft *draft = &rehearser->draft;
    draft->room = MAX_REGISTERS;
    draft->items = ARENA_RAW(rehearser->kept, Write, draft->room);
    EACH (const uint32_t, index, rehearser->code->registers) {
        const Variable *variable = &rehearser->view->model->variables.items[*index];
        const Slot owner = variable->is_shared ? 0 : rehearser->request->plan.agent;
        draft->items[draft->count++] =
            (Write){*index, owner, storage_get(&rehearser->view->variables, variable, owner)};
    }
}

Rehearsed deem_rehearse(Worker *worker, const RehearsalRequest *request, Arena *arena) {
    const View *view = &worker->world->state.view;
    const AgentType *type = type_of(view, request->plan.agent);
    const Allocator allocator = deem_arena_allocator(arena);
    Rehearser rehearser = {worker,
                           request,
                           view,
                           type,
                           type->tables->rehearsal_code,
                           &worker->scratch,
                           arena,
                           {.allocator = &allocator, .keeps_history = true},
                           &(Frame){.ability = NO_INDEX},
                           .replayed = request->path,
                           .has_cooldowns = has_cooldowns(view, request->plan.agent),
                           .is_at_limit = request->is_at_limit};
    load_registers(&rehearser);
    ARENA_RESERVE(arena, rehearser.actions, FIRST_ROOM);
    ARENA_RESERVE(arena, rehearser.points, FIRST_ROOM / 2);
    ARENA_RESERVE(arena, rehearser.draft.history, (size_t)2 * FIRST_ROOM);
    const Label *label = &option_at(type, request->plan.goal)->label;
    if (request->explains)
        ARENA_PUSH(arena, rehearser.why,
                   (WhyLine){0,
                             deem_arena_format(arena, "no way through `%s` is found", label->text),
                             label->place});
    Rehearsed rehearsed = {{search(&rehearser), DEEM_DIRECTION_FORWARD}};
    rehearsed.result.expanded = rehearsed.result.work = request->nodes + new_nodes(&rehearser);
    rehearsed.awaited_goal = rehearser.awaited_goal;
    rehearsed.awaited_call = rehearser.awaited_call;
    rehearsed.recalled_work = rehearser.recalled_work;
    if (rehearsed.result.outcome == DEEM_PLAN_FOUND) {
        keep_way(&rehearser, &rehearsed);
    } else if (rehearsed.result.outcome == DEEM_PLAN_SEARCHING) {
        keep_path(&rehearser, &rehearsed);
    } else {
        rehearsed.result.bound = rehearsed.result.outcome == DEEM_PLAN_IMPOSSIBLE ? INFINITY : 0;
        rehearsed.why = rehearser.why;
    }
    return rehearsed;
}
