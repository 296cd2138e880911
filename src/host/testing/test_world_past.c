/* Puts a test's world in the middle of things, as if what led there had happened. */
#include "host/testing/test_world.h"
#include "host/text/decision_text.h"
#include "host/text/readings.h"
#include "host/text/value_text.h"
#include "state/call.h"
#include "state/claims.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"
#include "world/scenario/scenario.h"
#include "world/social/requests.h"

static bool set_surroundings(Inspector *inspector, const Test *test) {
    World *world = inspector->world;
    ApiCall api_call;
    if (!deem_inspector_check(inspector, deem_enter(world, FROM_GAME_ONLY, &api_call)))
        return false;
    const char *absent = NULL; /* the key that lists one */
    EACH (const EntityState, entity, test->entities) {
        Slot slot = world->state.view.named[entity->name];
        if (slot) deem_apply_state(world, set_up_scope(world, slot), entity->state, slot);
        if (!slot) absent = "entities";
    }
    Scope scope = set_up_scope(world, slot_of(&world->state.view, inspector->agent));
    EACH (const Stimulus, stimulus, test->stimuli) deem_play_stimulus(world, scope, stimulus);
    EACH (const Expr, expr, test->claimed) {
        /* Who holds it makes no difference, so it holds itself. */
        Slot slot = deem_evaluate(&scope, *expr).u;
        scope.view->claimants[slot] = slot;
        if (scope.view->claim_counts) scope.view->claim_counts[slot]++;
        if (!slot) absent = "claimed";
    }
    if (!deem_inspector_check(inspector, deem_leave(world, &api_call, DEEM_OK))) return false;
    return !absent || deem_inspector_fail(inspector, "`%s` lists what is not in the world", absent);
}

static bool read_arguments(Inspector *inspector, const Mention *mention, const Option *option,
                           Value *arguments) {
    if (mention->arguments.count != option->parameters.count) {
        Texts names = NAMES_IN(inspector->arena, option->parameters);
        return deem_inspector_fail(inspector, "`%s` needs its arguments here: %s", mention->name,
                                   deem_call_text_of(inspector->arena, mention->name, names).text);
    }
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *wanted = &option->parameters.items[i];
        deem_value value;
        if (!deem_value_parse(inspector, mention->arguments.items[i], wanted->type,
                              wanted->enumeration, &value))
            return false;
        if (deem_value_import(inspector_view(inspector), wanted->type, wanted->enumeration, &value,
                              &arguments[i]) != DEEM_OK)
            return deem_inspector_fail(inspector, "`%s` cannot take `%s`", mention->name,
                                       mention->arguments.items[i]);
    }
    return true;
}

/* The ability that is scored under this name, with its arguments unless that is null; or NO_INDEX,
 * and an error. */
static uint32_t read_option(Inspector *inspector, const Mention *mention, bool may_be_inner,
                            Value *arguments) {
    const AgentType *type = deem_inspector_agent_type(inspector);
    for (uint32_t index = 0; type && index < type->abilities.count; index++) {
        const Option *option = option_at(type, index);
        if (strcmp(option->label.text, mention->name) != 0 ||
            !(may_be_inner ? deem_is_scored(type, index) : type->abilities.items[index].competes))
            continue;
        return !arguments || read_arguments(inspector, mention, option, arguments) ? index
                                                                                   : NO_INDEX;
    }
    if (type)
        deem_inspector_fail(inspector, "`%s` does not score `%s`", type->label.text, mention->name);
    return NO_INDEX;
}

/* No tick follows, so nobody need wait for the answer, and the agent holds the request itself. */
static bool give_request(Inspector *inspector, const Mention *mention) {
    World *world = inspector->world;
    const View *view = inspector_view(inspector);
    Slot agent = slot_of(view, inspector->agent);
    AgentRequest request = {agent, .role = NO_INDEX, .answer_by = INFINITY, .done_by = INFINITY};
    uint32_t ability = read_option(inspector, mention, false, request.arguments);
    if (ability == NO_INDEX) return false;
    const Option *option = option_at(type_of(view, agent), ability);
    if (!option->is_on_request)
        return deem_inspector_fail(inspector, "`%s` is not `on_request`, so nobody can ask for it",
                                   mention->name);
    request.option = option->definition;
    bool is_laid = ARRAY_PUSH(&world->state.small, social_of(view, agent)->requests, request) &&
                   deem_link_requests(&world->state, &world->allocator, agent);
    return deem_inspector_check(inspector, is_laid ? DEEM_OK : DEEM_ERROR_MEMORY);
}

static bool cooldown(Inspector *inspector, const Mention *mention) {
    Value arguments[MAX_PARAMETERS] = {0};
    uint32_t ability =
        read_option(inspector, mention, true, mention->has_arguments ? arguments : NULL);
    if (ability == NO_INDEX) return false;
    const View *view = inspector_view(inspector);
    Slot agent = slot_of(view, inspector->agent);
    bool is_retry =
        mention->has_arguments && !option_at(type_of(view, agent), ability)->cooldown_per;
    Cooldown *added = deem_add_cooldown(inspector->world, agent, ability, arguments,
                                        is_retry ? DEEM_DROP_RETRY : DEEM_DROP_COOLDOWN, INFINITY);
    /* Without arguments it holds for any, whatever `cooldown_per` says. */
    if (added && !mention->has_arguments) added->arguments = 0;
    return deem_inspector_check(inspector, added ? DEEM_OK : DEEM_ERROR_MEMORY);
}

/* The way from the agent to an option, outermost first. */
typedef struct Descent {
    const Inspector *inspector;
    const AgentType *type;
    const char *name;
    bool heeds_whiles;
    bool *is_tried; /* for each ability */
    const Competitor *levels[MAX_GROUP_DEPTH + 1];
    uint32_t count;
} Descent;

static bool may_be_in(const Descent *descent, const Option *group) {
    Scope scope = inspector_scope(descent->inspector, NULL);
    return !descent->heeds_whiles || group->parameters.count ||
           !deem_first_false(&scope, group->whiles);
}

/* A selector's own options go before those of its groups. */
static bool descend(Descent *descent, const Selector *selector, uint32_t depth) {
    descent->count = depth + 1;
    EACH (const Competitor, competitor, selector->competitors) {
        descent->levels[depth] = competitor;
        if (!strcmp(option_at(descent->type, competitor->ability)->label.text, descent->name))
            return true;
    }
    EACH (const Competitor, competitor, selector->competitors) {
        const Ability *group = &descent->type->abilities.items[competitor->ability];
        if (!group->selector || descent->is_tried[competitor->ability] ||
            !may_be_in(descent, group->option))
            continue;
        descent->is_tried[competitor->ability] = true;
        descent->levels[depth] = competitor;
        if (descend(descent, group->selector, depth + 1)) return true;
    }
    return false;
}

/* Of several groups that have it, the first whose `while` holds; or else the first. */
static bool find_way(Inspector *inspector, Descent *descent) {
    for (int round = 0; round < 2; round++) {
        descent->heeds_whiles = !round;
        descent->is_tried = ARENA_NEW(inspector->arena, bool, descent->type->abilities.count);
        if (descend(descent, &descent->type->tables->selector, 0)) return true;
    }
    deem_inspector_fail(inspector, "`%s` does not score `%s`", descent->type->label.text,
                        descent->name);
    return false;
}

typedef struct Binding {
    Value arguments[MAX_PARAMETERS];
    uint32_t known; /* a bit for each */
} Binding;

static void bind_alike(Binding *to, uint32_t at, const Binding *from, uint32_t from_at) {
    if (!(from->known >> from_at & 1)) return;
    to->arguments[at] = from->arguments[from_at];
    to->known |= 1u << at;
}

/* A group and its option agree on the parameters that have the same name. */
static void bind_levels(const Descent *descent, Binding *bindings, uint32_t inner) {
    const Competitor *competitor = descent->levels[inner];
    for (uint32_t i = 0; i < option_at(descent->type, competitor->ability)->parameters.count; i++) {
        if (competitor->given[i] == NOT_GIVEN) continue;
        bind_alike(&bindings[inner - 1], competitor->given[i], &bindings[inner], i);
        bind_alike(&bindings[inner], i, &bindings[inner - 1], competitor->given[i]);
    }
}

static bool read_binding(const View *view, const Choice *choice, Binding *binding) {
    const Option *option = choice->ability->option;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *wanted = &option->parameters.items[i];
        Value value = {0};
        if (i >= choice->option.arg_count ||
            deem_value_import(view, wanted->type, wanted->enumeration, &choice->option.args[i],
                              &value) != DEEM_OK ||
            ((binding->known >> i & 1) && !same_value(value, binding->arguments[i])))
            return false;
        binding->arguments[i] = value;
    }
    return true;
}

/* The arguments of a group that its option does not tell are those that score best. */
static bool complete_binding(Inspector *inspector, const Option *group, uint32_t depth,
                             Binding *binding) {
    if (binding->known + 1 == 1u << group->parameters.count) return true;
    Choices choices;
    if (!deem_inspector_check(inspector, deem_world_look(inspector->world)) ||
        !deem_inspector_decide(inspector, &choices))
        return false;
    const Binding told = *binding;
    const Choice *best = NULL;
    EACH (const Choice, choice, choices.all) {
        Binding tried = told;
        if (choice->ability->option != group || choice->option.depth != depth ||
            (depth && !group_of(&choices, choice)->option.is_running) ||
            (best && choice->option.score <= best->option.score) ||
            !read_binding(inspector_view(inspector), choice, &tried))
            continue;
        best = choice;
        *binding = tried;
    }
    binding->known = (1u << group->parameters.count) - 1;
    return best || deem_inspector_fail(inspector, "the group `%s` has no arguments to run with",
                                       group->label.text);
}

/* One that is not scored again counts as having started at its priority. Null without memory. */
static Track *run_within(Inspector *inspector, Track *group, uint32_t ability,
                         const Value *arguments) {
    const View *view = inspector_view(inspector);
    const Slot agent = slot_of(view, inspector->agent);
    const AgentType *type = type_of(view, agent);
    const Option *option = option_at(type, ability);
    Track *track = &agent_in(view, agent)->track;
    if (group || !(option->channels & MAIN_CHANNEL))
        track = deem_add_track(inspector->world, agent, group,
                               group ? options_step(option_at(type, group->action)) : 0);
    if (!track) return NULL;
    Scope scope = inspector_scope(inspector, arguments);
    deem_set_claims(view, agent, false);
    copy_arguments(option, track->arguments, arguments);
    track->running = ability;
    if (is_group(option)) {
        set_action(track, type, ability, arguments);
        track->steps[options_step(option)].phase = PHASE_RUNNING;
    }
    deem_set_claims(view, agent, true);
    track->starting_score = deem_evaluate_float(&scope, option->priority.expr);
    note_track_changed(view, track);
    return track;
}

static bool set_running(Inspector *inspector, const Mention *mention) {
    Descent descent = {inspector, deem_inspector_agent_type(inspector), mention->name};
    if (!descent.type || !find_way(inspector, &descent)) return false;
    Binding bindings[COUNT_OF(descent.levels)] = {0};
    const uint32_t last = descent.count - 1;
    const Option *named = option_at(descent.type, descent.levels[last]->ability);
    if (!read_arguments(inspector, mention, named, bindings[last].arguments)) return false;
    bindings[last].known = (1u << named->parameters.count) - 1;
    for (uint32_t i = last; i; i--) bind_levels(&descent, bindings, i);
    Track *track = NULL;
    for (uint32_t i = 0; i <= last; i++) {
        const uint32_t ability = descent.levels[i]->ability;
        if (i) bind_levels(&descent, bindings, i);
        if (!complete_binding(inspector, option_at(descent.type, ability), i, &bindings[i]))
            return false;
        track = run_within(inspector, track, ability, bindings[i].arguments);
        if (!track) return deem_inspector_check(inspector, DEEM_ERROR_MEMORY);
    }
    return true;
}

bool deem_test_world_give_past(Inspector *inspector, const Test *test) {
    if (!set_surroundings(inspector, test)) return false;
    EACH (const Mention, mention, test->asked) {
        if (!give_request(inspector, mention)) return false;
    }
    EACH (const Mention, mention, test->cooling_down) {
        if (!cooldown(inspector, mention)) return false;
    }
    return !test->running.name || !*test->running.name || set_running(inspector, &test->running);
}
