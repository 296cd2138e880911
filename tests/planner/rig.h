/* A world with one agent of the type `doer`, and a search to plan for it with. */
#ifndef DEEM_TESTS_RIG_H
#define DEEM_TESTS_RIG_H

#include <deem/deem.h>

#include "support/ledger.h"

/* Ends a project. */
#define DOER(actions) "agents: {doer: {goals: [win], actions: [" actions "]}}\n"

/* The search has the first turn, and would leave the others no small problem to be tested on. */
typedef enum Methods { ALL_METHODS, ONLY_COUNTING, ONLY_GREEDY } Methods;

typedef struct Rig {
    deem_world *world;
    deem_entity agent;
    deem_search *search;
    Methods only;
} Rig;

/* `registry` may be null. */
Rig rig_open(const deem_registry *registry, const char *yaml);
void rig_close(Rig *rig);

/* One whose models and worlds allocate through the ledger. */
deem_registry *counted_registry(Ledger *ledger);

deem_entity rig_spawn(const Rig *rig);

/* Fills in what the request leaves out: its size, the rig's agent and the goal `win`. */
deem_search_desc rig_request(const Rig *rig, deem_search_desc request);

/* Plans to the end, `slice` nodes at a time. */
deem_plan rig_plan_sliced(const Rig *rig, deem_search_desc request, uint32_t slice);

static inline deem_plan rig_plan(const Rig *rig, deem_search_desc request) {
    return rig_plan_sliced(rig, request, 0);
}

/* These texts last until the next call: `go(woods) chop`, and the lines of an explanation, each
 * indented by its depth and ended by the line that it points to. */
const char *rig_steps(const Rig *rig);
const char *rig_why(const Rig *rig);

#endif
