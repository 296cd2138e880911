#include "state/claims.h"

#include "state/agent.h"

/* Marks an entity in `claim_counts`, so that an agent which claims it twice counts once. */
#define COUNTED 0x80000000u

typedef enum ClaimPass { PASS_TAKE, PASS_GIVE_UP, PASS_UNMARK, PASS_FIND } ClaimPass;

typedef struct Claimant {
    const View *view;
    Slot agent;
    ClaimPass pass;
    Slot sought;
    bool is_found;
} Claimant;

static void visit_claim(Claimant *claimant, Slot entity) {
    const View *view = claimant->view;
    uint32_t *count = view->model->has_capacities ? &view->claim_counts[entity] : NULL;
    bool takes = claimant->pass == PASS_TAKE;
    if (claimant->pass == PASS_FIND) {
        claimant->is_found |= entity == claimant->sought;
    } else if (claimant->pass == PASS_UNMARK) {
        view->claim_counts[entity] &= ~COUNTED;
    } else {
        if (view->claimants[entity] == (takes ? 0 : claimant->agent))
            view->claimants[entity] = takes ? claimant->agent : 0;
        if (count && !(*count & COUNTED)) *count = (takes ? *count + 1 : *count - 1) | COUNTED;
    }
}

static void visit_option(Claimant *claimant, uint32_t ability, const Value *arguments) {
    if (ability == NO_INDEX) return;
    EACH (const Parameter, parameter,
          option_at(type_of(claimant->view, claimant->agent), ability)->parameters) {
        Slot entity = arguments++->u;
        if (parameter->claims && parameter->type == DEEM_ENTITY && claimant->view->is_alive[entity])
            visit_claim(claimant, entity);
    }
}

static void visit_claims(Claimant *claimant) {
    const View *view = claimant->view;
    EACH_TRACK (const Track, track, agent_in(view, claimant->agent)) {
        visit_option(claimant, track->running, track->arguments);
        visit_option(claimant, track->action, track->action_arguments);
        if (!track->goal_state) continue;
        EACH_PLAN_STEP (step, type_of(view, claimant->agent), track->goal_state->plan, 0)
            visit_option(claimant, step->u, step + 1);
    }
}

void deem_set_claims(const View *view, Slot slot, bool holds) {
    if (!type_of(view, slot)->tables->has_claims) return;
    visit_claims(&(Claimant){view, slot, holds ? PASS_TAKE : PASS_GIVE_UP});
    if (view->model->has_capacities) visit_claims(&(Claimant){view, slot, PASS_UNMARK});
}

uint32_t deem_claims_of_others(const View *view, Slot agent, Slot entity) {
    if (!view->model->has_capacities)
        return view->claimants[entity] && view->claimants[entity] != agent;
    uint32_t count = view->claim_counts[entity];
    if (!count || !memory_of(view, agent)) return count;
    Claimant claimant = {view, agent, PASS_FIND, entity};
    visit_claims(&claimant);
    return count - claimant.is_found;
}

bool deem_is_at_capacity(const Scope *scope, const Parameter *parameter, Slot entity) {
    int64_t capacity = 1;
    if (parameter->capacity) {
        Scope own = *scope;
        own.has_faulted = false;
        own.members[0] = entity;
        capacity = deem_evaluate(&own, parameter->capacity).i;
        if (own.has_faulted) return true;
    }
    uint32_t count = scope->view->claim_counts[entity];
    if (count == capacity) count = deem_claims_of_others(scope->view, scope->self, entity);
    return count >= capacity;
}
