/* Reads what an agent knows and is doing, and keeps as much of it as the model allows. */
#include "world/conduct.h"
#include "world/percepts.h"
#include "world/restorer.h"
#include "world/runner.h"

typedef struct Mind {
    Restorer *restorer;
    Reader *reader;
    const SavedAgentType *saved;
    const AgentType *type; /* these two are null if the record is only passed over */
    Agent *agent;
    Slot slot;
    Mend mend;
} Mind;

/* An option with its arguments, as far as it carries over. */
typedef struct Chosen {
    const SavedAbility *saved; /* null if there was none */
    uint32_t ability;          /* NO_INDEX unless it can be named with these arguments */
    bool has_lost_entity;
    Value arguments[MAX_PARAMETERS];
} Chosen;

static double get_time(const Mind *mind) {
    return get_double(mind->reader) + mind->restorer->time_shift;
}

static const SavedAbility *ability_at(const Mind *mind, uint32_t index) {
    require(mind->reader, index < mind->saved->abilities.count, "an action or goal is unknown");
    return &mind->saved->abilities.items[index];
}

static void get_chosen(const Mind *mind, Chosen *chosen) {
    uint32_t index = get(mind->reader);
    *chosen = (Chosen){index >= AWAIT_NOTHING ? NULL : ability_at(mind, index), index};
    if (!chosen->saved) return;
    chosen->ability = mind->agent && chosen->saved->takes_same ? chosen->saved->index : NO_INDEX;
    for (uint32_t i = 0; i < chosen->saved->parameters.count; i++) {
        SavedType type = chosen->saved->parameters.items[i];
        chosen->arguments[i] = get_value(mind->reader, type.type);
        if (chosen->ability == NO_INDEX) continue;
        uint32_t enumeration =
            option_at(mind->type, chosen->ability)->parameters.items[i].enumeration;
        if (deem_restore_value(mind->restorer, type, enumeration, &chosen->arguments[i])) continue;
        chosen->has_lost_entity |= type.type == DEEM_ENTITY;
        if (type.type != DEEM_ENTITY) chosen->ability = NO_INDEX;
    }
}

static void get_sense(const Mind *mind, uint32_t place) {
    Restorer *restorer = mind->restorer;
    const View *view = &restorer->state->view;
    Sense *sense = mind->agent && place != NO_INDEX ? &mind->agent->memory.senses[place] : NULL;
    const Sensor *sensor =
        sense ? &view->model->sensors.items[mind->type->sensors.items[place]] : NULL;
    double look_at = get_time(mind);
    uint32_t count = get_count(mind->reader);
    if (sense) {
        sense->look_at =
            mind->saved->is_edited ? MIN(look_at, view->time + sensor->every) : look_at;
        sense->held.count = 0;
        afford(restorer, ARRAY_RESERVE(&restorer->state->small, sense->held, count));
    }
    while (count--) {
        Percept percept = {restored_entity(restorer, get(mind->reader))};
        percept.position = get_value(mind->reader, DEEM_VEC3).v;
        percept.lost_at = get_time(mind);
        if (!sense || !percept.entity) continue;
        if (sensor->is_manual && percept.lost_at == INFINITY) percept.lost_at = view->time;
        /* In another world the same entities may have been made in another order. */
        Percept *at = sense->held.items + sense->held.count++;
        for (; restorer->is_lone && at > sense->held.items &&
               view->births[at[-1].entity] > view->births[percept.entity];
             at--)
            *at = at[-1];
        *at = percept;
    }
}

/* A bar knows its arguments only by their key, which holds only while they are numbered alike. */
static bool keeps_key(const Mind *mind, const SavedAbility *saved) {
    bool is_alike = saved->takes_same;
    EACH (const SavedType, type, saved->parameters) {
        if (type->type == DEEM_ENTITY && mind->restorer->is_lone) is_alike = false;
        if (type->type == DEEM_ENUM || type->type == DEEM_STRING)
            is_alike &= !mind->reader->has_edits;
    }
    return is_alike;
}

static void get_memory(const Mind *mind) {
    Reader *reader = mind->reader;
    const Allocator *small = &mind->restorer->state->small;
    Memory *memory = mind->agent ? &mind->agent->memory : NULL;
    uint64_t random = get_long(reader);
    if (memory) memory->random.state = random;
    EACH (const uint32_t, place, mind->saved->sensors) get_sense(mind, *place);
    for (uint32_t index; (index = get(reader)) != NO_INDEX;) {
        uint32_t ability = ability_at(mind, index)->index;
        double ended_at = get_time(mind);
        uint32_t clock =
            memory && ability != NO_INDEX ? mind->type->abilities.items[ability].clock : NO_INDEX;
        if (clock != NO_INDEX) memory->ended_at[clock] = ended_at;
    }
    for (uint32_t left = get_count(reader); left; left--) {
        const SavedAbility *saved = ability_at(mind, get(reader));
        uint32_t bits = get(reader);
        Bar bar = {saved->index, (uint8_t)bits, bits >> 8 & 1, get_long(reader)};
        bar.until = get_time(mind);
        bar.entity = restored_entity(mind->restorer, get(reader));
        require(reader,
                (bar.reason >= DEEM_DROP_COOLDOWN && bar.reason <= DEEM_DROP_RESTING) ||
                    bar.reason == DEEM_DROP_SET_ASIDE,
                "a bar has no reason");
        /* What had no plan, or failed, may well work after an edit. */
        bool is_kept =
            bar.reason == DEEM_DROP_COOLDOWN || (keeps_key(mind, saved) && !mind->saved->is_edited);
        if (memory && bar.ability != NO_INDEX && is_kept)
            afford(mind->restorer, ARRAY_PUSH(small, memory->bars, bar));
    }
    for (uint32_t left = get_count(reader); left; left--) {
        uint32_t key = get(reader);
        if (memory) afford(mind->restorer, ARRAY_PUSH(small, memory->pool, key));
    }
}

static void resume_step(const Mind *mind, const Option *action, uint32_t index, const char *bytes,
                        uint32_t size) {
    Restorer *restorer = mind->restorer;
    const Model *model = mind->reader->model;
    const Step *step = &action->steps.items[index];
    StepState *state = &mind->agent->steps[index];
    const Handler *handler = step->kind == STEP_CALL ? &model->handlers.items[step->handler] : NULL;
    if (step->kind == STEP_MOVE_TO || step->kind == STEP_WANDER) {
        uint64_t both = state->ticket;
        state->move.within = word_value((uint32_t)both).f;
        state->move.speed = word_value((uint32_t)(both >> 32)).f;
        state->is_restored =
            !restorer->is_reload || agent_of(restorer->world, mind->slot)->steps[index].is_restored;
        if (follows_entity(model, step)) state->goal.u = restored_entity(restorer, state->goal.u);
    } else if (!handler || !handler->is_bound) {
        state->until = comparable(state->until + restorer->time_shift);
    } else if (is_polled(handler) && restorer->is_lone) {
        /* The game that was asked is not this one. */
        *state = (StepState){.phase = PHASE_WAITING};
    } else if (is_polled(handler)) {
        Map *holders = &restorer->state->ticket_holders;
        require(mind->reader,
                map_get(holders, state->ticket) == NO_INDEX &&
                    state->ticket <= restorer->state->ticket_count,
                "a ticket is false");
        afford(restorer,
               deem_map_reserve(&restorer->world->allocator, holders, holders->count + 1));
        deem_map_set(holders, state->ticket, mind->slot);
    }
    require(mind->reader, size == (handler ? handler->state_size : 0),
            "a handler's state has the wrong size");
    if (size) memcpy(deem_handler_state(model, action, mind->agent, index), bytes, size);
}

/* With a null `action` they are passed over. */
static void get_steps(const Mind *mind, const Option *action) {
    Reader *reader = mind->reader;
    uint32_t count = get_count(reader);
    require(reader, !action || count == action->steps.count,
            "an action has the wrong number of steps");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = get(reader);
        StepState state = {.phase = (uint8_t)bits, .outcome = (uint8_t)(bits >> 8)};
        bool has_details = bits >> 16 & 1;
        require(reader,
                state.phase <= PHASE_FAILED &&
                    (!action || has_details == (state.phase == PHASE_RUNNING &&
                                                action->steps.items[i].kind <= STEP_CALL)),
                "a step is in no known phase");
        uint32_t size = 0;
        const char *bytes = NULL;
        if (has_details) {
            state.ticket = get_long(reader);
            state.goal = get_value(reader, DEEM_VEC3);
            bytes = deem_get_bytes(reader, &size);
        }
        if (action) mind->agent->steps[i] = state;
        if (action && has_details) resume_step(mind, action, i, bytes, size);
    }
}

/* The plan is left empty unless every step of it carries over. A null `plan` is passed over. */
static void get_plan(const Mind *mind, Plan *plan) {
    uint32_t length = get_count(mind->reader);
    float cost = length ? get_float(mind->reader) : 0;
    bool is_whole = plan != NULL;
    for (uint32_t i = 0; i < length; i++) {
        Chosen step;
        get_chosen(mind, &step);
        require(mind->reader, step.saved && !step.saved->is_goal,
                "a plan has a step that is no action");
        Value head = plan_step_head(step.ability, get_float(mind->reader));
        is_whole = is_whole && step.ability != NO_INDEX && !step.has_lost_entity &&
                   (mind->type->abilities.items[step.ability].is_step ||
                    option_at(mind->type, step.ability)->is_on_request);
        for (uint32_t at = 0; is_whole && at <= step.saved->parameters.count; at++) {
            afford(mind->restorer, ARRAY_PUSH(&mind->restorer->state->small, plan->words,
                                              at ? step.arguments[at - 1] : head));
        }
    }
    if (!plan) return;
    plan->length = is_whole ? length : 0;
    plan->cost = cost;
    if (!is_whole) plan->words.count = 0;
}

static void keep_capture(const Mind *mind, Indexes starts, uint64_t print, SavedType type,
                         Value value, Captures *captures) {
    EACH (const Expr, start, starts) {
        const Node *node = model_node(mind->reader->model, *start);
        Capture capture = {*start, value};
        if (mind->reader->prints.nodes[*start] != print || node->type != type.type) continue;
        if (deem_restore_value(mind->restorer, type, node->enumeration, &capture.value) ||
            type.type == DEEM_ENTITY) {
            afford(mind->restorer, ARRAY_PUSH(&mind->restorer->state->small, *captures, capture));
        }
        return;
    }
}

static void get_captures(const Mind *mind, uint32_t goal, Captures *captures) {
    for (uint32_t left = get_count(mind->reader); left; left--) {
        uint64_t print = get_long(mind->reader);
        SavedType type = deem_get_type(mind->reader);
        Value value = get_value(mind->reader, type.type);
        if (!captures) continue;
        uint32_t before = captures->count;
        const AgentTables *tables = mind->type->tables;
        keep_capture(mind, mind->type->abilities.items[goal].starts, print, type, value, captures);
        if (captures->count == before)
            keep_capture(mind, (Indexes){tables->step_starts.items, tables->step_starts.count},
                         print, type, value, captures);
    }
}

static bool is_goal(const Mind *mind, uint32_t ability) {
    return mind->agent && ability < AWAIT_NOTHING && option_at(mind->type, ability)->is_goal;
}

static void get_pursuit(const Mind *mind, bool keeps_plan) {
    Pursuit *pursuit = mind->agent ? mind->agent->pursuit : NULL;
    uint32_t running = mind->restorer->state->view.running[mind->slot].u;
    uint32_t awaited = mind->agent ? mind->agent->memory.awaited : NO_INDEX;
    bool has_goal = is_goal(mind, running);
    get_plan(mind, has_goal && keeps_plan ? &pursuit->plan : NULL);
    uint32_t step = get(mind->reader);
    if (has_goal && pursuit->plan.length) {
        require(mind->reader, step < pursuit->plan.length, "a plan is past its end");
        for (; pursuit->step < step; pursuit->step++) {
            pursuit->step_at +=
                1 + option_at(mind->type, pursuit->plan.words.items[pursuit->step_at].u)
                        ->parameters.count;
        }
    }
    get_plan(mind, is_goal(mind, awaited) && !mind->saved->is_edited ? &pursuit->proposal : NULL);
    get_captures(mind, running, has_goal ? &mind->agent->memory.captures : NULL);
    get_captures(mind, awaited, is_goal(mind, awaited) ? &pursuit->awaited_captures : NULL);
}

/* Why a chosen option cannot go on, or 0. */
static deem_reason obstacle_to(const Mind *mind, const Chosen *chosen, Role role) {
    if (chosen->ability == NO_INDEX || !deem_carries_on(chosen->saved, mind->type, role))
        return DEEM_REASON_RELOADED;
    if (chosen->has_lost_entity) return DEEM_REASON_TARGET_LOST;
    bool is_free = !mind->restorer->is_lone ||
                   is_available(&mind->restorer->state->view, mind->slot,
                                option_at(mind->type, chosen->ability), chosen->arguments);
    return is_free ? 0 : DEEM_REASON_INTERRUPTED;
}

static void resume_option(Mind *mind, const Chosen *running, const Chosen *action,
                          bool is_filling) {
    const View *view = &mind->restorer->state->view;
    Agent *agent = mind->agent;
    Mend *mend = &mind->mend;
    bool has_goal = running->saved && running->saved->is_goal;
    if (action->saved) {
        mend->ends_action = obstacle_to(mind, action,
                                        is_filling ? ROLE_DEFAULT
                                        : has_goal ? ROLE_STEP
                                                   : ROLE_OPTION);
        if (action->ability == NO_INDEX) mend->lost_action = action->saved->name;
    }
    if (has_goal) {
        mend->ends_goal = obstacle_to(mind, running, ROLE_OPTION);
        if (running->ability == NO_INDEX) mend->lost_goal = running->saved->name;
        if (action->saved && !is_filling && !mend->ends_action) mend->ends_action = mend->ends_goal;
    }
    if (action->saved && action->ability != NO_INDEX) {
        agent->memory.action = action->ability;
        agent->is_filling = is_filling;
        copy_arguments(option_at(mind->type, action->ability), agent->action_arguments,
                       action->arguments);
    }
    if (running->saved && running->ability != NO_INDEX &&
        (has_goal || agent->memory.action != NO_INDEX)) {
        view->running[mind->slot].u = running->ability;
        copy_arguments(option_at(mind->type, running->ability), agent->memory.arguments,
                       running->arguments);
        view->running_argument[mind->slot].u =
            running->saved->parameters.count ? running->arguments[0].u : 0;
    }
}

static void get_conduct(Mind *mind, uint32_t flags) {
    Chosen running;
    Chosen awaited;
    Chosen action;
    get_chosen(mind, &running);
    get_chosen(mind, &awaited);
    get_chosen(mind, &action);
    bool is_filling = flags & SAVED_FILLING;
    bool runs_action = running.saved && !running.saved->is_goal;
    require(mind->reader,
            (runs_action ? action.saved == running.saved && !is_filling
                         : !action.saved || running.saved || is_filling) &&
                !(action.saved && action.saved->is_goal),
            "an agent's action does not fit its option");
    Agent *agent = mind->agent;
    if (agent) {
        resume_option(mind, &running, &action, is_filling);
        if (awaited.saved ? !obstacle_to(mind, &awaited, ROLE_OPTION)
                          : awaited.ability == AWAIT_NOTHING) {
            agent->memory.awaited = awaited.ability;
            if (awaited.saved)
                copy_arguments(option_at(mind->type, awaited.ability),
                               agent->memory.awaited_arguments, awaited.arguments);
        }
    } else {
        mind->mend.lost_action = action.saved ? action.saved->name : NULL;
        mind->mend.lost_goal = running.saved && running.saved->is_goal ? running.saved->name : NULL;
    }
    const Option *resumed = action.saved && agent && !mind->mend.ends_action
                                ? option_at(mind->type, agent->memory.action)
                                : NULL;
    if (action.saved) get_steps(mind, resumed);
    if (flags & SAVED_TIES) deem_restore_ties(mind->restorer, mind->saved, agent, resumed);
    if (flags & SAVED_PURSUIT) get_pursuit(mind, running.saved && !running.saved->is_edited);
}

static void get_counters(const Mind *mind) {
    Reader *reader = mind->reader;
    State *state = mind->restorer->state;
    Agent passed_over;
    Agent *agent = mind->agent ? mind->agent : &passed_over;
    agent->detail = get_float(reader);
    require(reader, agent->detail >= 0 && agent->detail <= 1, "a level of detail is out of range");
    agent->ordinal = get(reader);
    agent->began_in = get(reader);
    agent->filling_since = get(reader);
    uint32_t spared = get(reader);
    agent->spared = (uint16_t)spared;
    agent->spared_by_goal = (uint16_t)(spared >> 16);
    float starting_score = get_float(reader);
    agent->awaited_score = get_float(reader);
    double think_at = get_time(mind);
    double act_at = get_time(mind);
    if (!mind->agent) return;
    state->view.starting_score[mind->slot].f = starting_score;
    state->think_at[mind->slot] = think_at;
    state->act_at[mind->slot] = act_at;
    if (mind->restorer->is_lone)
        agent->began_in = agent->filling_since = (uint32_t)state->stats.ticks - 1;
}

void deem_restore_mind(Restorer *restorer, const SavedAgentType *saved, Slot slot, Agent *agent) {
    State *state = restorer->state;
    const View *view = &state->view;
    Mind mind = {
        restorer, &restorer->reader, saved, agent ? type_of(view, slot) : NULL, agent, slot,
        {slot}};
    uint32_t flags = get(mind.reader);
    get_counters(&mind);
    get_memory(&mind);
    get_conduct(&mind, flags);
    const Mend *mend = &mind.mend;
    bool is_hurt = mend->ends_action || mend->ends_goal || mend->lost_action || mend->lost_goal;
    if (is_hurt || (agent && agent->pursuit))
        ARENA_PUSH(mind.reader->arena, restorer->mends, *mend);
    if (!agent) {
        state->alertness[slot] = flags & SAVED_PASSIVE ? WAS_PASSIVE : 0;
        return;
    }
    agent->is_passive = flags & SAVED_PASSIVE;
    state->alertness[slot] =
        (state->alertness[slot] & (IS_WOKEN | HAS_THOUGHT)) | restfulness(agent);
    view->has_bars[slot] = agent->memory.bars.count > 0;
    view->is_waiting[slot] = agent->memory.awaited != NO_INDEX;
    if (mind.type->sensors.count) state->sense_at[slot] = deem_next_sensing(view, slot);
    deem_set_claims(view, slot, true);
    if (!saved->is_edited && !restorer->is_lone && !is_hurt) return;
    state->alertness[slot] = (state->alertness[slot] | IS_WOKEN) & ~HAS_THOUGHT;
    state->act_at[slot] = -INFINITY;
}
