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
        if (!arguments) return index;
        if (mention->arguments.count != option->parameters.count) {
            Texts names = NAMES_IN(inspector->arena, option->parameters);
            deem_inspector_fail(inspector, "`%s` needs its arguments here: %s", mention->name,
                                deem_call_text_of(inspector->arena, mention->name, names).text);
            return NO_INDEX;
        }
        for (uint32_t i = 0; i < option->parameters.count; i++) {
            const Parameter *wanted = &option->parameters.items[i];
            deem_value value;
            if (!deem_value_parse(inspector, mention->arguments.items[i], wanted->type,
                                  wanted->enumeration, &value))
                return NO_INDEX;
            if (deem_value_import(inspector_view(inspector), wanted->type, wanted->enumeration,
                                  &value, &arguments[i]) != DEEM_OK) {
                deem_inspector_fail(inspector, "`%s` cannot take `%s`", mention->name,
                                    mention->arguments.items[i]);
                return NO_INDEX;
            }
        }
        return index;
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

/* One that is not scored again counts as having started at its priority. */
static bool set_running(Inspector *inspector, const Mention *mention) {
    const View *view = inspector_view(inspector);
    Slot agent = slot_of(view, inspector->agent);
    Value arguments[MAX_PARAMETERS] = {0};
    uint32_t ability = read_option(inspector, mention, false, arguments);
    if (ability == NO_INDEX) return false;
    const Option *option = option_at(type_of(view, agent), ability);
    Scope scope = inspector_scope(inspector, arguments);
    Track *track = &agent_in(view, agent)->track;
    copy_arguments(option, track->arguments, arguments);
    track->running = ability;
    deem_set_claims(view, agent, true);
    track->starting_score = deem_evaluate_float(&scope, option->priority.expr);
    note_track_changed(view, track);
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
