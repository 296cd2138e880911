/* What a world keeps for each agent beyond its variables. */
#ifndef DEEM_STATE_AGENT_H
#define DEEM_STATE_AGENT_H

#include "state/track.h"

/* What few agents need. One whose type is nested has it from the start. */
typedef struct Extras {
    uint32_t track_count; /* beside the main one */
    uint32_t becomes;     /* 1 more than the type that it takes once all that it does has ended */
    Track *parked;        /* the places that interrupted actions keep */
    /* Those of options that its present type lacks. Each `ability` is a `definition`. */
    ARRAY(Cooldown) other_cooldowns;
} Extras;

typedef struct Agent {
    Memory memory; /* first, so that the view's pointer to it is one to the agent */
    Track track;   /* the main one */
    Extras *extras;
    float detail;
    uint32_t ordinal; /* how many agents came before it */
    bool is_passive, is_paused;
} Agent;

/* Visits each of an agent's tracks before those within it. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised.
#define EACH_TRACK(T, each, agent) for (T *each = &(agent)->track; each; each = next_track(each))
// NOLINTEND(bugprone-macro-parentheses)

static inline Agent *agent_in(const View *view, Slot slot) {
    return (Agent *)memory_of(view, slot);
}

/* These fetch what a turn or a pick will need: the second a little after the first. */
static inline void prefetch_agent(const View *view, Slot slot) {
    const char *agent = (const char *)memory_of(view, slot);
    for (size_t at = 0; agent && at < sizeof(Agent) + 191; at += 64) PREFETCH(agent + at);
}

static inline void prefetch_tracks(const View *view, Slot slot) {
    const Agent *agent = agent_in(view, slot);
    if (!agent) return;
    PREFETCH(agent->track.steps);
    PREFETCH(agent->track.steps + 2);
    PREFETCH(agent->track.arguments);
    PREFETCH(agent->track.action_arguments);
    const char *child = (const char *)agent->track.nesting->children;
    for (size_t at = 0; child && at < sizeof(Track) + sizeof(Nesting) + 127; at += 64)
        PREFETCH(child + at);
}

size_t deem_agent_size(const AgentType *type);

/* An agent that has done nothing yet, or null. */
Agent *deem_agent_create(const Allocator *allocator, const AgentType *type, Slot slot);
void deem_agent_destroy(const Allocator *allocator, const AgentType *type, Agent *agent);

/* Null if there is no memory. */
Extras *deem_agent_extras(const Allocator *allocator, Agent *agent);

/* Makes a new track the last within `parent`, or beside the main one if that is null. */
void deem_link_track(Agent *agent, Track *track, Track *parent, uint32_t step);

/* The track of the innermost action on `main`, or the main track if there is none. */
const Track *deem_innermost_track(const AgentType *type, const Agent *agent);

/* Whether any of its tracks waits for a search. */
bool deem_is_planning(const Agent *agent);

/* The place that an interrupted action still keeps, or null. */
Track *deem_parked_track(const View *view, Slot agent, uint32_t ability);

typedef void ValueVisitor(void *context, deem_type type, uint32_t enumeration, Value *value);

/* Visits every argument and captured value that an agent holds. */
void deem_agent_visit_values(const View *view, Slot slot, ValueVisitor *visit, void *context);

/* In the view's `running`: the agent must be decided alone, or that has yet to be worked out. */
#define RUNS_IRREGULARLY (NO_INDEX - 1)
#define RUNNING_IS_STALE (NO_INDEX - 2)

/* running.c: says again in the view's columns what an agent's tracks hold. */
void deem_publish_running(const View *view, Slot slot);

static inline void note_track_changed(const View *view, const Track *track) {
    if (has_nesting(track)) {
        view->running[brain_of(view, track->slot)].u = RUNNING_IS_STALE;
    } else {
        deem_publish_running(view, track->slot);
    }
}

#endif
