/* The `roles` step: it matches members to roles, orders them, and replaces those who drop out. */
#include "base/order.h"
#include "state/domain.h"
#include "state/inbox.h"
#include "world/act/steps.h"
#include "world/core/workers.h"
#include "world/social/requests.h"

/* How far the orders of one role have come. */
typedef struct Tally {
    uint32_t open, done;
    const AgentRequest *overdue;
} Tally;

/* A place in a role that has no member yet. */
typedef struct Vacancy {
    uint32_t role;
    Slot member;
    uint32_t visit;
} Vacancy;

typedef ARRAY(Ranked) Shortlist; /* the preferred first; each item is a slot */

typedef struct Casting {
    Run *run;
    uint32_t index; /* as its requests have it */
    const Step *step;
    bool is_first;
    Value arguments[MAX_PARAMETERS]; /* the action's, and then `member` */
    Arena *arena;
    Shortlist *shortlists; /* one for each role */
    ARRAY(Vacancy) vacancies;
    Map vacancy_of; /* by member */
    const SquadRole *unfilled;
} Casting;

static Tally tally_of(const Casting *casting, uint32_t role) {
    Tally tally = {0};
    EACH (const AgentRequest, request, casting->run->agent->memory.social->requests) {
        if (step_of_request(request) != casting->index || request->role != role) continue;
        tally.open += is_open(request);
        tally.done += request->status == REQUEST_IS_DONE;
        if (request->status == REQUEST_IS_TIMED_OUT) tally.overdue = request;
    }
    return tally;
}

static bool is_under_orders(const View *view, Slot agent) {
    Inbox inbox = {view, agent};
    for (const AgentRequest *request; (request = deem_inbox_next(&inbox)) != NULL;) {
        if (request->role != NO_INDEX) return true;
    }
    return false;
}

static Scope *scope_with(Casting *casting, Slot member) {
    casting->arguments[casting->step->parameter_count] = word_value(member);
    return &casting->run->scope;
}

static bool is_suitable(Casting *casting, const SquadRole *role, Slot member) {
    const Run *run = casting->run;
    const View *view = run->scope.view;
    uint32_t ability = deem_offer_to(view, member, role->order, run->slot);
    return ability != NO_INDEX && !(run->world->state.think_flags[member] & IS_DORMANT) &&
           view_has_tags(view, member, role->tags) &&
           !view_cooldown(view, member, ability, NULL, 0) && !is_under_orders(view, member) &&
           !deem_works_for(view, run->slot, member) &&
           !deem_has_asked(run->agent->memory.social, casting->index, member) &&
           !deem_first_false(scope_with(casting, member), role->where);
}

/* Sorts the highest float first, and NaN last. */
static uint64_t rank_of(float preference) {
    if (isnan(preference)) return UINT32_MAX;
    uint32_t bits = float_value(preference + 0.0f).u;
    return bits >> 31 ? bits : ~bits & INT32_MAX;
}

static Candidates all_agents(const State *state, Arena *arena) {
    Value *values = ARENA_RAW(arena, Value, state->agents.count);
    for (uint32_t i = 0; i < state->agents.count; i++)
        values[i] = word_value(state->agents.items[i]);
    return (Candidates){values, state->agents.count};
}

static Shortlist draw_up_shortlist(Casting *casting, const SquadRole *role) {
    Run *run = casting->run;
    const Parameter anyone = {
        .type = DEEM_ENTITY, .domain = DOMAIN_ENTITIES, .tags = role->tags, .sensor = NO_INDEX};
    const Parameter *members = type_of(run->scope.view, run->slot)->members;
    Candidates candidates =
        members || role->tags.count
            ? deem_domain_collect(&run->scope, members ? members : &anyone, NULL, casting->arena)
            : all_agents(&run->world->state, casting->arena);
    Shortlist list = {ARENA_RAW(casting->arena, Ranked, candidates.count)};
    for (uint32_t i = 0; i < candidates.count; i++) {
        Slot member = candidates.items[i].u;
        if (!is_suitable(casting, role, member)) continue;
        uint64_t rank = rank_of(deem_evaluate_float(scope_with(casting, member), role->prefer));
        list.items[list.count++] = (Ranked){rank << 32 | i, member};
    }
    deem_sort_ranked(list.items, list.count);
    return list;
}

/* Takes the best member that is free. Failing that, it takes one from a role that can do with
 * another, so that the roles are filled whenever they can be. */
static bool fill(Casting *casting, uint32_t at, uint32_t visit) {
    casting->vacancies.items[at].visit = visit;
    Shortlist list = casting->shortlists[casting->vacancies.items[at].role];
    for (int may_displace = false; may_displace <= true; may_displace++) {
        EACH (const Ranked, candidate, list) {
            uint32_t rival = map_get(&casting->vacancy_of, candidate->item);
            if (rival != NO_INDEX &&
                (!may_displace || casting->vacancies.items[rival].visit == visit ||
                 !fill(casting, rival, visit)))
                continue;
            casting->vacancies.items[at].member = candidate->item;
            deem_map_put(casting->arena, &casting->vacancy_of, candidate->item, at);
            return true;
        }
    }
    return false;
}

static bool add_members(Casting *casting, uint32_t role, uint32_t count) {
    if (count && !casting->shortlists[role].items)
        casting->shortlists[role] = draw_up_shortlist(casting, &casting->step->roles.items[role]);
    for (; count; count--) {
        ARENA_PUSH(casting->arena, casting->vacancies, (Vacancy){role});
        if (!fill(casting, casting->vacancies.count - 1, casting->vacancies.count)) return false;
    }
    return true;
}

static bool give_order(Casting *casting, const Vacancy *vacancy) {
    Run *run = casting->run;
    const SquadRole *role = &casting->step->roles.items[vacancy->role];
    Scope *scope = scope_with(casting, vacancy->member);
    AgentRequest request = deem_draft_request(run, casting->index, vacancy->member, role->order,
                                              role->timeout, role->patience);
    request.role = vacancy->role;
    Value *argument = request.arguments + names_asker(asked_option(scope->view, &request));
    EACH (const Expr, expr, role->arguments) *argument++ = deem_evaluate(scope, *expr);
    return deem_open_request(run->world, run->slot, &request, role->label.text);
}

/* Nobody is ordered unless every role can be filled. */
static void cast(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Casting *casting = context;
    const SquadRole *roles = casting->step->roles.items;
    uint32_t role_count = casting->step->roles.count;
    casting->arena = &worker->scratch;
    casting->shortlists = ARENA_NEW(casting->arena, Shortlist, role_count);
    for (uint32_t i = 0; i < role_count; i++) {
        Tally tally = tally_of(casting, i);
        casting->unfilled = &roles[i];
        if (!add_members(casting, i, roles[i].count - MIN(tally.open + tally.done, roles[i].count)))
            return;
    }
    for (uint32_t i = 0; casting->is_first && i < role_count; i++)
        add_members(casting, i, roles[i].most - roles[i].count);
    EACH (const Vacancy, vacancy, casting->vacancies) {
        casting->unfilled = &roles[vacancy->role];
        if (vacancy->member && !give_order(casting, vacancy)) return;
    }
    casting->unfilled = NULL;
}

static bool are_leads_done(const Casting *casting) {
    for (uint32_t i = 0; i < casting->step->roles.count; i++) {
        const SquadRole *role = &casting->step->roles.items[i];
        Tally tally = tally_of(casting, i);
        if (!role->supports && (tally.open || tally.done < role->count)) return false;
    }
    return true;
}

static Phase follow_progress(Casting *casting) {
    Run *run = casting->run;
    EACH (const AgentRequest, request, run->agent->memory.social->requests) {
        if (step_of_request(request) == casting->index && !is_open(request))
            run_until(run, request->done_by);
    }
    if (!casting->is_first && are_leads_done(casting)) return PHASE_SUCCEEDED;
    for (uint32_t i = 0; i < casting->step->roles.count; i++) {
        const AgentRequest *overdue = tally_of(casting, i).overdue;
        if (overdue)
            return fail(run, casting->step->roles.items[i].label.text,
                        deem_request_verdict(overdue));
    }
    casting->unfilled = casting->step->roles.items;
    deem_run_on_tick_thread(run->world, cast, casting);
    if (casting->unfilled) return fail(run, casting->unfilled->label.text, "has nobody to fill it");
    return are_leads_done(casting) ? PHASE_SUCCEEDED : go_on_at(run, INFINITY);
}

Phase deem_run_roles(Run *run, uint32_t index) {
    Casting casting = {run, request_step(run->track, index), &run->action->steps.items[index],
                       run->track->steps[index].phase == PHASE_WAITING};
    memcpy(casting.arguments, run->track->action_arguments,
           casting.step->parameter_count * sizeof(Value));
    run->scope.arguments = casting.arguments;
    Phase phase = follow_progress(&casting);
    run->scope.arguments = run->track->action_arguments;
    if (phase != PHASE_RUNNING) deem_drop_requests(run->world, run->slot, casting.index);
    return phase;
}
