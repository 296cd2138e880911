/* Works out what vectors need to know of what an agent runs, so that scoring a crowd need not visit
 * each agent's tracks. */
#include "state/agent.h"

/* The branch of an ability among the options of `group`, or of the agent for NO_INDEX. */
static uint32_t find_branch(const AgentTables *tables, uint32_t group, uint32_t ability) {
    const Branch *branches = tables->branches.items;
    const uint32_t end = group == NO_INDEX ? tables->branches.count : branches[group].end;
    for (uint32_t at = group + 1; at < end; at = branches[at].end) {
        if (branches[at].ability == ability) return at;
    }
    return NO_INDEX;
}

/* Follows the groups that have picked down to what runs in them, and takes each that is deciding
 * off `deciding`. Returns the innermost branch that is scored for itself. */
static uint32_t follow_groups(const AgentType *type, const Track *track, uint32_t *deciding,
                              uint32_t *argument) {
    uint32_t scored = NO_INDEX;
    for (uint32_t branch = NO_INDEX; track && track->running != NO_INDEX;
         track = track->nesting->children) {
        branch = find_branch(type->tables, branch, track->running);
        if (branch == NO_INDEX) return RUNS_IRREGULARLY;
        const Ability *ability = &type->abilities.items[track->running];
        if (!ability->is_plain_group) scored = branch;
        if (ability->option->parameters.count) *argument = track->arguments->u;
        if (!ability->selector ||
            track->steps[options_step(ability->option)].phase == PHASE_WAITING)
            break;
        if (ability->option->is_once) return RUNS_IRREGULARLY;
        *deciding -= is_deciding(type, track);
    }
    return scored;
}

static uint32_t nested_running(const AgentType *type, const Agent *agent, uint32_t *argument) {
    const AgentTables *tables = type->tables;
    if (agent->extras->parked || agent->track.nesting->next) return RUNS_IRREGULARLY;
    uint32_t deciding = 0;
    EACH_TRACK (const Track, track, agent) {
        const Nesting *nesting = track->nesting;
        bool is_between =
            nesting->parent && !nesting->is_called &&
            (track->pending != NO_INDEX || track->running == NO_INDEX || nesting->next);
        if (nesting->ending || is_between) return RUNS_IRREGULARLY;
        deciding += is_deciding(type, track);
    }
    uint32_t running = tables->scoring == SCORED_FLAT
                           ? agent->track.running
                           : follow_groups(type, &agent->track, &deciding, argument);
    return deciding ? RUNS_IRREGULARLY : running;
}

void deem_publish_running(const View *view, Slot slot) {
    const Agent *agent = agent_in(view, slot);
    const AgentType *type = type_of(view, slot);
    const Track *track = &agent->track;
    uint32_t running = track->running;
    uint32_t argument =
        running != NO_INDEX && option_at(type, running)->parameters.count ? track->arguments->u : 0;
    if (track->is_commanded || track->is_pending_commanded ||
        type->tables->scoring == SCORED_ALONE) {
        running = RUNS_IRREGULARLY;
    } else if (has_nesting(track)) {
        running = nested_running(type, agent, &argument);
    } else if (type->tables->scoring == SCORED_AS_TREE) {
        running = follow_groups(type, track, &(uint32_t){0}, &argument);
    }
    view->running[brain_of(view, slot)].u = running;
    view->running_argument[brain_of(view, slot)].u = argument;
    view->starting_score[brain_of(view, slot)].f = track->starting_score;
    view->is_waiting[brain_of(view, slot)] = track->pending != NO_INDEX;
}
