/* A search that the game asks for, and advances at its own pace. */
#include "state/call.h"
#include "state/format.h"
#include "world/core/api.h"
#include "world/core/workers.h"
#include "world/plan/rehearsal.h"
#include "world/plan/scheduler.h"

enum { KEPT_WHEN_CANCELLED = 1 << 20 /* bytes */ };

deem_status deem_search_create(deem_world *world, deem_search **created) {
    if (!created) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    *created = NULL;
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status != DEEM_OK) return status;
    deem_search *search = deem_allocate(&world->allocator, sizeof *search);
    Planner *planner = search ? deem_planner_create(&world->state.view, &world->allocator) : NULL;
    if (!planner) {
        deem_free(&world->allocator, search, sizeof *search);
        return deem_refuse(world, DEEM_ERROR_MEMORY, "%s", deem_status_text(DEEM_ERROR_MEMORY));
    }
    *search = (deem_search){world, world->allocator, world->searches, planner};
    search->arena = (Arena){world->allocator};
    *created = world->searches = search;
    return DEEM_OK;
}

void deem_search_destroy(deem_search *search) {
    if (!search) return;
    if (search->world) {
        deem_search **link = &search->world->searches;
        while (*link != search) link = &(*link)->next;
        *link = search->next;
    }
    Allocator allocator = search->allocator;
    deem_planner_destroy(search->planner);
    deem_arena_free(&search->arena);
    deem_free(&allocator, search, sizeof *search);
}

void deem_drop_search(deem_search *search) {
    deem_planner_cancel(search->planner);
    search->is_rehearsal = false;
}

static const PlanResult *result_of(const deem_search *search) {
    return search->is_rehearsal ? &search->rehearsed.result : deem_planner_result(search->planner);
}

void deem_orphan_searches(World *world) {
    for (deem_search *search = world->searches; search; search = search->next) search->world = NULL;
}

static deem_status read_heuristic(World *world, const char *name, uint32_t *heuristic) {
    static const char *const built_in[HEURISTIC_REGISTERED] = {"auto", "none", "unmet", "distance"};
    for (*heuristic = 0; *heuristic < HEURISTIC_REGISTERED; ++*heuristic) {
        if (strcmp(name, built_in[*heuristic]) == 0) return DEEM_OK;
    }
    uint32_t index = model_find(world->state.model, NAME_HEURISTIC, deem_name_of(name));
    *heuristic += index;
    if (index != NO_INDEX) return DEEM_OK;
    return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "there is no heuristic `%s`", name);
}

static deem_status read_settings(World *world, const deem_search_desc *desc,
                                 PlannerSettings *settings) {
    if (desc->direction > DEEM_DIRECTION_BACKWARD) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "there is no such direction");
    }
    if (desc->quality > DEEM_QUALITY_GOOD) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "there is no such quality");
    }
    if (desc->weight != 0 && !(desc->weight >= 1 && desc->weight < INFINITY)) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "a weight must be finite, and at least 1");
    }
    if (desc->direction) settings->direction = desc->direction;
    if (desc->quality) settings->quality = desc->quality;
    if (desc->weight != 0) settings->weight = desc->weight;
    if (desc->max_steps) settings->max_steps = desc->max_steps;
    if (desc->max_nodes) settings->max_nodes = desc->max_nodes;
    return desc->heuristic ? read_heuristic(world, desc->heuristic, &settings->heuristic) : DEEM_OK;
}

typedef struct ArgumentChoice {
    deem_search *search;
    bool is_made;
} ArgumentChoice;

/* If every choice is dropped, the first is taken: planning for it will say more than that. */
static void choose_arguments(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    ArgumentChoice *choice = context;
    deem_search *search = choice->search;
    const View *view = &worker->world->state.view;
    Scorer scorer = {view, NULL, &worker->decider.faults, &worker->scratch, search->request.agent};
    const Entry *best = NULL;
    for (int attempt = 0; attempt < 2 && !best; attempt++) {
        scorer.is_tracing = attempt == 1;
        deem_score_ability(&scorer, search->request.goal);
        EACH (const Entry, entry, scorer.entries) {
            if (entry->arguments && (!best || entry->score > best->score)) best = entry;
        }
    }
    choice->is_made = best != NULL;
    if (best) copy_arguments(search->goal, search->arguments, best->arguments);
}

static deem_status read_arguments(deem_search *search, const deem_search_desc *desc) {
    World *world = search->world;
    const Option *goal = search->goal;
    if (goal->parameters.count && !desc->arg_count) {
        ArgumentChoice choice = {search};
        if (!deem_run_on_tick_thread(world, choose_arguments, &choice)) return DEEM_ERROR_MEMORY;
        if (!choice.is_made) search->request.arguments = NULL;
        return DEEM_OK;
    }
    return deem_import_arguments(world, goal, desc->args, desc->arg_count, search->arguments);
}

static deem_status start(deem_search *search, const deem_search_desc *given) {
    World *world = search->world;
    deem_search_desc desc;
    if (!given || !deem_sized_read(&desc, sizeof desc, given)) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "`size` is not set");
    }
    Slot agent;
    deem_status status = deem_find_agent(world, desc.agent, &agent);
    if (status != DEEM_OK) return status;
    const AgentType *type = type_of(&world->state.view, agent);
    uint32_t goal = deem_ability_find(type, desc.goal, true);
    const uint32_t action = goal == NO_INDEX ? deem_ability_find(type, desc.goal, false) : NO_INDEX;
    if (action != NO_INDEX && option_at(type, action)->has_lookahead) goal = action;
    if (goal == NO_INDEX) {
        return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "`%s` has no such goal",
                           type->label.text);
    }
    search->type = type;
    search->goal = option_at(type, goal);
    search->request =
        (PlanRequest){agent, goal,          search->arguments,
                      NULL,  type->planner, .memory = deem_memory_of_own_search(world)};
    search->births = world->state.birth_count;
    status = read_settings(world, &desc, &search->request.settings);
    if (status == DEEM_OK) status = read_arguments(search, &desc);
    if (status != DEEM_OK) return status;
    search->last_step =
        search->goal->is_action_goal && search->request.arguments
            ? deem_last_step_of_action_goal(world, agent, search->goal, search->arguments)
            : (PlannedStep){0};
    search->is_rehearsal = !search->goal->is_goal && search->request.arguments;
    search->rehearsed = (Rehearsed){{DEEM_PLAN_SEARCHING}};
    if (search->is_rehearsal) return DEEM_OK;
    deem_check_memory(world, deem_planner_start(search->planner, &search->request) == DEEM_OK);
    return DEEM_OK;
}

static deem_status enter(deem_search *search, ApiCall *api_call) {
    return deem_enter(search ? search->world : NULL, FROM_GAME_OR_HANDLER, api_call);
}

deem_status deem_search_start(deem_search *search, const deem_search_desc *desc) {
    ApiCall api_call;
    deem_status status = enter(search, &api_call);
    if (status != DEEM_OK) return status;
    deem_drop_search(search);
    return deem_leave(search->world, &api_call, start(search, desc));
}

typedef struct Advance {
    deem_search *search;
    uint64_t nodes;
} Advance;

static void rehearse(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const Advance *advance = context;
    deem_search *search = advance->search;
    const Agent *agent = agent_of(worker->world, search->request.agent);
    const View *view = &worker->world->state.view;
    if (!agent || type_of(view, search->request.agent) != search->type ||
        view->births[search->request.agent] > search->births) {
        deem_drop_search(search);
        return;
    }
    RehearsalRequest request = {search->request, search->planner,
                                search->births,  .nodes = search->rehearsed.result.work,
                                advance->nodes,  search->rehearsed.is_at_limit};
    ARENA_KEEP(&worker->scratch, request.path, search->rehearsed.path);
    /* So that it is idle if memory runs out. */
    search->is_rehearsal = false;
    search->arena.escape = &worker->escape;
    arena_reset(&search->arena);
    search->rehearsed = deem_rehearse(worker, &request, &search->arena);
    const deem_plan_outcome outcome = search->rehearsed.result.outcome;
    if (outcome != DEEM_PLAN_FOUND && outcome != DEEM_PLAN_SEARCHING) {
        request = (RehearsalRequest){search->request, search->planner, request.seed,
                                     .allowance = UINT64_MAX, .explains = true};
        search->rehearsed.why = deem_rehearse(worker, &request, &search->arena).why;
    }
    search->is_rehearsal = true;
}

deem_status deem_search_advance(deem_search *search, uint32_t nodes, deem_plan_outcome *outcome) {
    ApiCall api_call;
    deem_status status = enter(search, &api_call);
    if (status != DEEM_OK) return status;
    Advance advance = {search, nodes ? nodes : UINT64_MAX};
    if (!search->is_rehearsal) {
        deem_check_memory(search->world,
                          deem_planner_step(search->planner, advance.nodes) == DEEM_OK);
    } else if (result_of(search)->outcome == DEEM_PLAN_SEARCHING) {
        deem_run_on_tick_thread(search->world, rehearse, &advance);
    }
    if (outcome) *outcome = result_of(search)->outcome;
    return deem_leave(search->world, &api_call, DEEM_OK);
}

deem_status deem_search_cancel(deem_search *search) {
    deem_status status = check_access(search ? search->world : NULL, FROM_GAME_OR_HANDLER);
    if (status != DEEM_OK) return status;
    deem_drop_search(search);
    if (deem_planner_held(search->planner) > KEPT_WHEN_CANCELLED)
        deem_planner_free_workspace(search->planner);
    return DEEM_OK;
}

static deem_status explain(deem_search *search, WhyLines *lines) {
    ApiCall api_call;
    deem_status status = enter(search, &api_call);
    if (status != DEEM_OK) return status;
    *lines = search->rehearsed.why;
    if (!search->is_rehearsal)
        deem_check_memory(search->world, deem_planner_explain(search->planner, lines) == DEEM_OK);
    return deem_leave(search->world, &api_call, DEEM_OK);
}

static uint32_t step_count(const deem_search *search) {
    const PlanResult *result = result_of(search);
    return result->steps.count +
           (result->outcome == DEEM_PLAN_FOUND && search->goal->is_action_goal);
}

static const PlannedStep *step_at(const deem_search *search, uint32_t index) {
    const PlanResult *result = result_of(search);
    return index < result->steps.count ? &result->steps.items[index] : &search->last_step;
}

static void export_arguments(const deem_search *search, const Option *option,
                             const Value *arguments, deem_value *exported) {
    const View *view = &search->world->state.view;
    deem_export_arguments(view, option, arguments, exported);
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        /* An entity that was despawned since may have left its slot to another. */
        deem_entity *entity = &exported[i].entity;
        if (view->births[(Slot)*entity] > search->births) *entity = DEEM_NONE;
    }
}

deem_status deem_search_get_plan(deem_search *search, deem_plan *plan) {
    WhyLines lines;
    deem_status status = explain(search, &lines);
    if (status != DEEM_OK) return status;
    const PlanResult *result = result_of(search);
    deem_plan found = {0,
                       result->outcome,
                       result->direction,
                       result->is_cheapest,
                       result->cost +
                           (result->outcome == DEEM_PLAN_FOUND ? search->last_step.cost : 0),
                       step_count(search),
                       lines.count,
                       result->expanded};
    /* Every plan for an action goal ends with its last step, whether or not one has been found. */
    if (result->outcome != DEEM_PLAN_IDLE) found.bound = result->bound + search->last_step.cost;
    if (result->outcome != DEEM_PLAN_IDLE && search->request.arguments) {
        export_arguments(search, search->goal, search->arguments, search->exported_arguments);
        found.args = search->exported_arguments;
        found.arg_count = search->goal->parameters.count;
    }
    return deem_plain_status(search->world, deem_sized_write(plan, &found, sizeof found)
                                                ? DEEM_OK
                                                : DEEM_ERROR_ARGUMENT);
}

deem_status deem_search_get_step(deem_search *search, uint32_t index, deem_plan_step *step) {
    if (!search || !search->world) return DEEM_ERROR_ARGUMENT;
    if (index >= step_count(search)) return deem_plain_status(search->world, DEEM_ERROR_ARGUMENT);
    const PlannedStep *planned = step_at(search, index);
    const Option *action = option_at(search->type, planned->ability);
    export_arguments(search, action, planned->arguments, search->exported);
    deem_plan_step found = {0,
                            planned->cost,
                            action->label.name,
                            action->label.text,
                            search->exported,
                            action->parameters.count};
    return deem_plain_status(search->world, deem_sized_write(step, &found, sizeof found)
                                                ? DEEM_OK
                                                : DEEM_ERROR_ARGUMENT);
}

deem_status deem_search_get_why(deem_search *search, uint32_t index, deem_why *why) {
    WhyLines lines;
    deem_status status = explain(search, &lines);
    if (status != DEEM_OK) return status;
    if (index >= lines.count) return deem_plain_status(search->world, DEEM_ERROR_ARGUMENT);
    const WhyLine *line = &lines.items[index];
    const char *file =
        line->place.line ? search->world->state.model->files.items[line->place.file] : "";
    deem_why found = {0, line->depth, line->text, file, line->place.line, line->place.column};
    return deem_plain_status(
        search->world, deem_sized_write(why, &found, sizeof found) ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}

static void tell_changes(const Scope *before, const Draft *after, StepChange *change,
                         void (*visit)(void *user, const StepChange *change), void *user) {
    const View *view = before->view;
    EACH (const Write, write, *after) {
        const Variable *variable = &view->model->variables.items[write->variable];
        Value old = deem_read_stored_at(before, write->variable, write->owner, write->key);
        if (same_value(old, write->stored)) continue;
        change->variable = variable->label.text;
        change->owner = handle_of(view, write->owner);
        change->key = write->key
                          ? deem_value_export(view, variable->key_type, variable->key_enumeration,
                                              word_value(write->key))
                          : (deem_value){0};
        change->before = deem_value_export(view, variable->type, variable->enumeration,
                                           decode_stored(variable, old));
        change->after = deem_value_export(view, variable->type, variable->enumeration,
                                          decode_stored(variable, write->stored));
        visit(user, change);
    }
}

deem_status deem_search_visit_changes(deem_search *search,
                                      void (*visit)(void *user, const StepChange *change),
                                      void *user) {
    ApiCall api_call;
    deem_status status = enter(search, &api_call);
    if (status != DEEM_OK) return status;
    World *world = search->world;
    Draft earlier = {.allocator = &world->allocator};
    Scope scope = {&world->state.view, search->request.agent, .draft = &world->draft,
                   .is_planning = true};
    Scope before = scope;
    before.draft = &earlier;
    deem_draft_clear(&world->draft);
    StepChange change = {0};
    while (change.step < step_count(search)) {
        const PlannedStep *step = step_at(search, change.step);
        scope.arguments = step->arguments;
        if (!deem_imagine_step(world, &scope, option_at(search->type, step->ability))) break;
        tell_changes(&before, &world->draft, &change, visit, user);
        EACH (const Write, write, world->draft)
            deem_check_memory(world, deem_draft_write(&earlier, *write));
        if (world->failure != DEEM_OK) break;
        change.step++;
    }
    deem_draft_free(&earlier);
    return deem_leave(world, &api_call, DEEM_OK);
}

deem_status deem_search_write_dot(deem_search *search, Writer *writer) {
    ApiCall api_call;
    deem_status status = enter(search, &api_call);
    if (status != DEEM_OK) return status;
    return deem_leave(search->world, &api_call, deem_planner_write_dot(search->planner, writer));
}
