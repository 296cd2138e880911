#include "state/agent.h"

/* Where an agent's arrays lie in its one block. */
typedef struct AgentLayout {
    size_t ended_at, social, extras, track, size;
} AgentLayout;

static AgentLayout layout_of(const AgentType *type) {
    const AgentTables *tables = type->tables;
    AgentLayout layout = {sizeof(Agent) + type->sensors.count * sizeof(Sense)};
    layout.social = layout.ended_at + tables->clock_count * sizeof(double);
    layout.extras = layout.social + (tables->is_social ? sizeof(Social) : 0);
    layout.track = layout.extras + (tables->is_nested ? sizeof(Extras) : 0);
    layout.size = layout.track + deem_track_room(type);
    return layout;
}

size_t deem_agent_size(const AgentType *type) {
    return layout_of(type).size;
}

Agent *deem_agent_create(const Allocator *allocator, const AgentType *type, Slot slot) {
    AgentLayout layout = layout_of(type);
    char *block = deem_allocate(allocator, layout.size);
    if (!block) return NULL;
    Agent *agent = (Agent *)block;
    Memory *memory = &agent->memory;
    memory->senses = (Sense *)(agent + 1);
    memory->ended_at = (double *)(block + layout.ended_at);
    if (type->tables->is_social) memory->social = (Social *)(block + layout.social);
    if (type->tables->is_nested) agent->extras = (Extras *)(block + layout.extras);
    deem_track_begin(&agent->track, type, slot, block + layout.track);

    for (uint32_t i = 0; i < type->sensors.count; i++) memory->senses[i].look_at = -INFINITY;
    for (uint32_t i = 0; i < type->tables->clock_count; i++) memory->ended_at[i] = -INFINITY;
    agent->detail = 1;
    return agent;
}

static void destroy_tracks(const Allocator *allocator, const AgentType *type, Track *track) {
    for (Track *next; track; track = next) {
        next = track->nesting->next;
        deem_track_destroy(allocator, type, track);
    }
}

void deem_agent_destroy(const Allocator *allocator, const AgentType *type, Agent *agent) {
    if (!agent) return;
    Memory *memory = &agent->memory;
    for (uint32_t i = 0; i < type->sensors.count; i++)
        ARRAY_FREE(allocator, memory->senses[i].held);
    ARRAY_FREE(allocator, memory->cooldowns);
    ARRAY_FREE(allocator, memory->pool);
    if (memory->social) {
        ARRAY_FREE(allocator, memory->social->requests);
        ARRAY_FREE(allocator, memory->social->askers);
        ARRAY_FREE(allocator, memory->social->lessons);
        ARRAY_FREE(allocator, memory->social->plan_costs);
    }
    destroy_tracks(allocator, type, agent->track.nesting->next);
    deem_track_end(allocator, type, &agent->track);
    if (agent->extras) {
        destroy_tracks(allocator, type, agent->extras->parked);
        ARRAY_FREE(allocator, agent->extras->other_cooldowns);
        if (!type->tables->is_nested) deem_free(allocator, agent->extras, sizeof(Extras));
    }
    deem_free(allocator, agent, deem_agent_size(type));
}

Extras *deem_agent_extras(const Allocator *allocator, Agent *agent) {
    if (!agent->extras) agent->extras = deem_allocate(allocator, sizeof(Extras));
    return agent->extras;
}

void deem_link_track(Agent *agent, Track *track, Track *parent, uint32_t step) {
    Nesting *nesting = track->nesting;
    nesting->parent = parent;
    nesting->step = step;
    nesting->depth = parent ? parent->nesting->depth + 1 : 0;
    Track **link = parent ? &parent->nesting->children : &agent->track.nesting->next;
    while (*link) link = &(*link)->nesting->next;
    *link = track;
}

const Track *deem_innermost_track(const AgentType *type, const Agent *agent) {
    const Track *track = &agent->track;
    for (const Track *child = track->nesting->children; child;) {
        const uint32_t ability = child->running;
        if (ability != NO_INDEX && child->action != NO_INDEX &&
            (child->nesting->is_called || (option_at(type, ability)->channels & MAIN_CHANNEL))) {
            track = child;
            child = child->nesting->children;
        } else {
            child = child->nesting->next;
        }
    }
    return track;
}

bool deem_is_planning(const Agent *agent) {
    if (!agent->track.goal_state) return false;
    EACH_TRACK (const Track, track, agent) {
        if (track->goal_state->queue_number) return true;
    }
    return false;
}

Track *deem_parked_track(const View *view, Slot agent, uint32_t ability) {
    const AgentType *type = type_of(view, agent);
    const double seconds = option_at(type, ability)->resume;
    if (!seconds) return NULL;
    EACH_SIBLING (Track, parked, agent_in(view, agent)->extras->parked) {
        if (parked->action == ability && !is_due(parked->nesting->parked_at + seconds, view->time))
            return parked;
    }
    return NULL;
}

typedef struct Tour {
    const Model *model;
    const AgentType *type;
    ValueVisitor *visit;
    void *context;
} Tour;

static void visit_each(const Tour *tour, const Option *option, Value *arguments) {
    EACH (const Parameter, parameter, option->parameters)
        tour->visit(tour->context, parameter->type, parameter->enumeration, arguments++);
}

static void visit_arguments(const Tour *tour, uint32_t ability, Value *arguments) {
    if (ability < tour->type->abilities.count)
        visit_each(tour, option_at(tour->type, ability), arguments);
}

static void visit_requests(const Tour *tour, const Social *social) {
    EACH (AgentRequest, request, social->requests) {
        Value helper = word_value(request->helper);
        tour->visit(tour->context, DEEM_ENTITY, 0, &helper);
        visit_each(tour, &tour->model->options.items[request->option], request->arguments);
    }
}

static void visit_captures(const Tour *tour, Captures captures) {
    EACH (Capture, capture, captures) {
        const Node *node = model_node(tour->model, capture->node);
        tour->visit(tour->context, node->type, node->enumeration, &capture->value);
    }
}

static void visit_script(const Tour *tour, Script script) {
    for (uint32_t at = 0; at < script.count; at += script_stride(tour->type, script.items + at)) {
        const Option *option = scripted_option(tour->type, script.items + at);
        if (option) visit_each(tour, option, script.items + at + 1);
    }
}

static void visit_nesting(const Tour *tour, const Track *track) {
    const Nesting *nesting = track->nesting;
    Value detail = word_value(nesting->ending_detail);
    if (detail.u) tour->visit(tour->context, DEEM_STRING, 0, &detail);
    EACH (const LoopItem, item, nesting->loop_items) {
        const Node *set = model_node(
            tour->model, option_at(tour->type, track->action)->steps.items[item->step].set);
        Value member = word_value(item->member);
        tour->visit(tour->context, set->type, set->enumeration, &member);
    }
    if (!nesting->rehearsal) return;
    visit_script(tour, nesting->rehearsal->script);
    visit_script(tour, nesting->rehearsal->proposal);
}

static void visit_followed(const Tour *tour, const Track *track) {
    const Option *action = option_at(tour->type, track->action);
    for (uint32_t i = 0; i < action->steps.count; i++) {
        StepState *state = &track->steps[i];
        if (state->phase == PHASE_RUNNING && follows_entity(tour->model, &action->steps.items[i]))
            tour->visit(tour->context, DEEM_ENTITY, 0, &state->goal);
    }
}

static void visit_track(const Tour *tour, const Track *track) {
    visit_arguments(tour, track->running, track->arguments);
    visit_arguments(tour, track->pending, track->pending_arguments);
    visit_arguments(tour, track->action, track->action_arguments);
    if (track->action != NO_INDEX) visit_followed(tour, track);
    if (has_nesting(track)) visit_nesting(tour, track);
    GoalState *goal_state = track->goal_state;
    if (!goal_state) return;
    visit_captures(tour, goal_state->captures);
    visit_captures(tour, goal_state->pending_captures);
    EACH_PLAN_STEP (step, tour->type, goal_state->plan, 0) visit_arguments(tour, step->u, step + 1);
    EACH_PLAN_STEP (step, tour->type, goal_state->proposal, 0)
        visit_arguments(tour, step->u, step + 1);
}

void deem_agent_visit_values(const View *view, Slot slot, ValueVisitor *visit, void *context) {
    const Agent *agent = agent_in(view, slot);
    const Tour tour = {view->model, type_of(view, slot), visit, context};
    EACH_TRACK (const Track, track, agent) visit_track(&tour, track);
    EACH_SIBLING (const Track, parked, agent->extras ? agent->extras->parked : NULL)
        visit_track(&tour, parked);
    if (agent->memory.social) visit_requests(&tour, agent->memory.social);
}
