/* Finds the turns of a tick whose order does not matter. */
#include "world/act/turns.h"

static void add_anything(Turn *turn, const AgentType *type) {
    join_footprint(&turn->footprint, &type->tables->footprint);
}

static void add_argument(Turn *turn, const View *view, Slot entity) {
    for (uint32_t i = 0; i < turn->argument_count; i++) {
        if (turn->arguments[i] == entity) return;
    }
    if (turn->argument_count < MOST_TURN_ARGUMENTS) {
        turn->arguments[turn->argument_count++] = entity;
    } else {
        add_anything(turn, type_of(view, turn->agent));
    }
    /* Whoever carries it moves it. */
    if (parent_of(view, entity)) turn->footprint.far_reads |= variable_bit(VARIABLE_POSITION);
}

/* A page is made on the first write, which only one thread may do. */
static void need_pages(Turn *turn, const View *view, Indexes variables) {
    const VariableStorage *storage = &view->variables;
    EACH (const uint32_t, index, variables) {
        turn->footprint.is_ordered |=
            *index != VARIABLE_POSITION && !owns_page(storage, block_of(storage, turn->agent),
                                                      &view->model->variables.items[*index]);
    }
}

static void add_option(Turn *turn, const View *view, uint32_t index, const Value *arguments) {
    if (index >= PENDING_STOP) return;
    const Ability *ability = &type_of(view, turn->agent)->abilities.items[index];
    join_footprint(&turn->footprint, &ability->footprint);
    need_pages(turn, view, ability->own_writes);
    for (uint32_t i = 0; i < ability->option->parameters.count; i++) {
        if (ability->option->parameters.items[i].type == DEEM_ENTITY && arguments[i].u)
            add_argument(turn, view, arguments[i].u);
    }
}

static void add_track(Turn *turn, const View *view, const Track *track) {
    const AgentType *type = type_of(view, turn->agent);
    add_option(turn, view, track->running, track->arguments);
    add_option(turn, view, track->pending, track->pending_arguments);
    add_option(turn, view, track->action, track->action_arguments);
    add_option(turn, view, type->default_ability, track->action_arguments);
    /* If it loses a claim, it decides anew. */
    if (type->tables->has_claims && track->pending < PENDING_STOP) add_anything(turn, type);
    if (!track->goal_state) return;
    EACH_PLAN_STEP (step, type, track->goal_state->plan, track->goal_state->step_at)
        add_option(turn, view, step->u, step + 1);
    EACH_PLAN_STEP (step, type, track->goal_state->proposal, 0)
        add_option(turn, view, step->u, step + 1);
    turn->footprint.is_ordered |= track->goal_state->queue_number != 0;
}

/* Nothing can stop it or make it arrive, unless someone may write any position. */
static bool only_walks_on(const World *world, Slot agent) {
    const Cruise *cruise = &world->state.cruises[brain_of(&world->state.view, agent)];
    return cruise->speed && !cruise->target && !cruise->arguments[0] &&
           deem_cruise_direction(world, agent, cruise, &(Vec3){0});
}

void deem_survey_turn(const World *world, Turn *turn) {
    const View *view = &world->state.view;
    const AgentType *type = type_of(view, turn->agent);
    const bool has_family = parent_of(view, turn->agent) || first_child_of(view, turn->agent);
    if (!has_family && only_walks_on(world, turn->agent)) {
        turn->footprint.near_writes =
            variable_bit(VARIABLE_POSITION) | variable_bit(VARIABLE_FORWARD);
        need_pages(turn, view, (Indexes){&(uint32_t){VARIABLE_FORWARD}, 1});
        return;
    }
    const Agent *agent = agent_in(view, turn->agent);
    if (type->tables->is_nested || (agent->memory.social && agent->memory.social->requests.count)) {
        add_anything(turn, type);
        need_pages(turn, view, type->tables->own_writes);
    } else {
        add_track(turn, view, &agent->track);
    }
    if (agent->extras && agent->extras->becomes)
        turn->footprint.far_reads = turn->footprint.far_writes = TOUCHES_ALL;
    turn->footprint.is_ordered |= has_family || !turn->is_due || type->tables->is_social;
}

uint32_t deem_sort_turns(const World *world, Turns turns, Arena *scratch) {
    const size_t words = words_for(world->state.view.slot_count);
    uint64_t *is_read = ARENA_NEW(scratch, uint64_t, words);
    uint64_t *is_changed = ARENA_NEW(scratch, uint64_t, words);
    Footprint all = {0};
    EACH (const Turn, turn, turns) {
        join_footprint(&all, &turn->footprint);
        bit_set(is_changed, turn->agent);
        for (uint32_t i = 0; i < turn->argument_count; i++) {
            bit_set(is_read, turn->arguments[i]);
            if (turn->footprint.changes_arguments) bit_set(is_changed, turn->arguments[i]);
        }
    }
    if (all.far_writes & variable_bit(VARIABLE_POSITION)) return 0;
    /* A shared turn's move shows only at its place in the order. */
    const uint64_t watched = all.far_reads & ~variable_bit(VARIABLE_POSITION);
    uint32_t count = 0;
    EACH (Turn, turn, turns) {
        const Footprint *own = &turn->footprint;
        bool is_shared =
            !own->is_ordered && !bit_get(is_read, turn->agent) &&
            !((own->near_reads | own->near_writes | own->far_reads) & all.far_writes) &&
            !(own->near_writes & watched) && !(own->far_reads & all.near_writes);
        for (uint32_t i = 0; i < turn->argument_count; i++)
            is_shared &= !bit_get(is_changed, turn->arguments[i]);
        count += turn->is_shared = is_shared;
    }
    return count;
}
