/* Nested behaviour in a snapshot: the tracks beside and within the main one, in preorder, and the
 * places that interrupted actions keep. */
#include "world/act/act.h"
#include "world/entity/entities.h"

/* Bits of a track's record, above those that an agent's has. */
enum { SAVED_CALLED = 0x100, SAVED_INHERITS = 0x200 };

static void put_loop_items(Saver *saver, const Track *track) {
    put(saver, track->nesting->loop_items.count);
    EACH (const LoopItem, item, track->nesting->loop_items) {
        const Option *action = option_at(type_of(saver->view, track->slot), track->action);
        const Node *set = model_node(saver->view->model, action->steps.items[item->step].set);
        put(saver, item->step);
        put_typed(saver, set->type, set->enumeration, word_value(item->member));
    }
}

static void put_script(Saver *saver, const AgentType *type, Script script, uint32_t from) {
    for (uint32_t at = from; at < script.count; at += script_stride(type, script.items + at)) {
        const Value *head = script.items + at;
        const bool takes_option = scripted_option(type, head);
        put(saver, head->u);
        put(saver, head->words[1]);
        put(saver, takes_option ? NO_INDEX : head->words[2]);
        if (takes_option) put_option(saver, type, head->words[2], head + 1);
    }
    put(saver, NO_INDEX);
}

static void put_rehearsal(Saver *saver, const Track *track) {
    const AgentType *type = type_of(saver->view, track->slot);
    const Rehearsal *rehearsal = track->nesting->rehearsal;
    put(saver, rehearsal ? 1u | rehearsal->has_script << 1 | rehearsal->is_ready << 2 |
                               rehearsal->is_at_limit << 3
                         : 0);
    if (!rehearsal) return;
    put_script(saver, type, rehearsal->script, rehearsal->script_at);
    put_script(saver, type, rehearsal->proposal, 0);
    put_list(saver, rehearsal->path.items, rehearsal->path.count);
    put_long(saver, rehearsal->nodes);
    put_long(saver, rehearsal->seed);
}

static void put_nesting(Saver *saver, const Track *track) {
    const Nesting *nesting = track->nesting;
    put(saver, nesting->rank);
    put(saver, nesting->unsensed[0] | (uint32_t)nesting->unsensed[1] << 16);
    put(saver,
        nesting->ending | (uint32_t)nesting->outcome << 8 | (uint32_t)nesting->is_exiting << 16);
    put_string(saver, nesting->ending_detail);
    put(saver, nesting->move_number);
    put_double(saver, nesting->exit_by);
    put_double(saver, nesting->replan_at);
    put_list(saver, nesting->pool.items, nesting->pool.count);
    put_loop_items(saver, track);
    put_rehearsal(saver, track);
}

static void put_track(Saver *saver, const Track *track) {
    const Nesting *nesting = track->nesting;
    put(saver, nesting->depth);
    put(saver, nesting->step);
    put(saver, nesting->id);
    put(saver, deem_track_flags(track) | nesting->is_called * SAVED_CALLED |
                   nesting->inherits_script * SAVED_INHERITS);
    deem_save_track_counters(saver, track);
    deem_save_pick(saver, track);
    deem_save_action(saver, track);
    deem_save_plan(saver, track);
    put_nesting(saver, track);
}

static void put_extras(Saver *saver, const Agent *agent) {
    const Model *model = saver->view->model;
    const AgentType *type = type_of(saver->view, agent->track.slot);
    const Extras *extras = agent->extras;
    EACH_SIBLING (const Track, parked, extras->parked) {
        put_option(saver, type, parked->action, parked->action_arguments);
        deem_save_steps(saver, parked, option_at(type, parked->action));
        put_double(saver, parked->nesting->parked_at);
        put_loop_items(saver, parked);
    }
    put(saver, NO_INDEX);
    put_long(saver, extras->becomes ? model->agents.items[extras->becomes - 1].label.name : 0);
    put(saver, extras->other_cooldowns.count);
    EACH (const Cooldown, cooldown, extras->other_cooldowns) {
        const Option *option = &model->options.items[cooldown->ability];
        put_long(saver, option->label.name);
        put(saver, option->is_goal);
        put_long(saver, cooldown->arguments);
        put_double(saver, cooldown->until);
        put(saver, cooldown->entity);
    }
}

static void save_nesting(Saver *saver, Slot slot, const Agent *agent) {
    (void)slot;
    if (!has_nesting(&agent->track) && !(agent->extras && agent->extras->other_cooldowns.count))
        return;
    put_nesting(saver, &agent->track);
    for (const Track *track = next_track(&agent->track); track; track = next_track(track))
        put_track(saver, track);
    put(saver, NO_INDEX);
    put_extras(saver, agent);
}

#define ADD(restoring, list, ...)       \
    check_memory((restoring)->restorer, \
                 ARRAY_PUSH(&(restoring)->restorer->state->small, list, __VA_ARGS__))

/* They are passed over unless the steps of `action` go on. A member that is gone is `none`, which a
 * repeat passes over. */
static void get_loop_items(const AgentRestorer *restoring, const Option *action) {
    Reader *reader = restoring->reader;
    for (uint32_t left = get_count(reader); left; left--) {
        const uint32_t step = get(reader);
        const SavedType type = deem_get_type(reader);
        Value member = get_value(reader, type.type);
        if (!action) continue;
        const Node *set = model_node(
            reader->model, step < action->steps.count ? action->steps.items[step].set : NO_EXPR);
        require(reader, set->type && set->type == type.type, "a loop has a false member");
        if (!deem_restore_value(restoring->restorer, type, set->enumeration, &member)) member.u = 0;
        ADD(restoring, restoring->track->nesting->loop_items, (LoopItem){step, member.u});
    }
}

static bool is_a_choice(const AgentType *type, Value head) {
    const Option *action = option_at(type, head.u);
    const Step *step =
        head.words[1] < action->steps.count ? &action->steps.items[head.words[1]] : NULL;
    return step && (step->kind == STEP_OPTIONS
                        ? deem_has_place_for(type, head.u, head.words[1], head.words[2])
                        : step->kind == STEP_FIRST_OF);
}

/* False unless all of it carries over. A null `script` is passed over. */
static bool get_script(const AgentRestorer *restoring, Script *script) {
    bool is_whole = script != NULL;
    for (uint32_t index; (index = get(restoring->reader)) != NO_INDEX;) {
        const SavedAbility *saved = ability_at(restoring, index);
        Value head = script_head(saved->index, get(restoring->reader), 0);
        RestoredOption taken = {.ability = get(restoring->reader)};
        if (taken.ability == NO_INDEX) deem_get_option(restoring, &taken);
        head.words[2] = taken.ability;
        is_whole = is_whole && saved->has_same_shape && !taken.has_lost_entity &&
                   is_a_choice(restoring->type, head) &&
                   (scripted_option(restoring->type, &head) != NULL) == (taken.saved != NULL);
        for (uint32_t i = 0; is_whole && i < script_stride(restoring->type, &head); i++)
            ADD(restoring, *script, i ? taken.arguments[i - 1] : head);
    }
    if (script && !is_whole) script->count = 0;
    return is_whole;
}

static void get_rehearsal(const AgentRestorer *restoring, Rehearsal *rehearsal) {
    Reader *reader = restoring->reader;
    const uint32_t bits = get(reader);
    if (!bits) return;
    const bool has_script =
        get_script(restoring, rehearsal && restoring->resumed ? &rehearsal->script : NULL);
    const bool goes_on =
        rehearsal && !restoring->saved->is_edited && restoring->track->pending < PENDING_STOP;
    const bool is_ready = get_script(restoring, goes_on ? &rehearsal->proposal : NULL);
    const Indexes path = deem_get_list(reader);
    const uint64_t nodes = get_long(reader), seed = get_long(reader);
    if (!rehearsal) return;
    rehearsal->has_script = has_script && (bits & 2);
    rehearsal->is_ready = is_ready && (bits & 4);
    rehearsal->is_at_limit = goes_on && (bits & 8);
    rehearsal->seed = seed;
    rehearsal->nodes = goes_on ? nodes : 0;
    for (uint32_t i = 0; goes_on && i < path.count; i++)
        ADD(restoring, rehearsal->path, path.items[i]);
}

static void get_nesting(const AgentRestorer *restoring) {
    Reader *reader = restoring->reader;
    const bool is_kept = restoring->track && has_nesting(restoring->track);
    Nesting passed_over = {0};
    Nesting *nesting = is_kept ? restoring->track->nesting : &passed_over;
    nesting->rank = get_below(reader, MAX_TRACKS + 1);
    const uint32_t unsensed = get(reader), bits = get(reader),
                   detail = deem_restored_text(restoring->restorer, get(reader));
    const uint32_t move_number = get(reader);
    require(reader,
            (uint8_t)bits <= DEEM_REASON_DESPAWNED && (uint8_t)(bits >> 8) <= DEEM_REASON_DESPAWNED,
            "an action ends for no known reason");
    nesting->unsensed[0] = (uint16_t)unsensed;
    nesting->unsensed[1] = (uint16_t)(unsensed >> 16);
    nesting->outcome = (uint8_t)(bits >> 8);
    nesting->exit_by = get_time(restoring);
    nesting->replan_at = get_time(restoring);
    if (restoring->resumed) {
        nesting->ending = (uint8_t)bits;
        nesting->is_exiting = nesting->ending && (bits >> 16 & 1);
        nesting->ending_detail = detail;
        nesting->move_number = move_number;
    }
    const Indexes pool = deem_get_list(reader);
    for (uint32_t i = 0; is_kept && i < pool.count; i++)
        ADD(restoring, nesting->pool, pool.items[i]);
    get_loop_items(restoring, is_kept ? restoring->resumed : NULL);
    get_rehearsal(restoring, nesting->rehearsal);
}

/* The last track that was read at each depth. It is null if what runs within it cannot carry over.
 */
typedef struct Ancestors {
    Track *tracks[MAX_CALL_DEPTH + MAX_GROUP_DEPTH];
    uint32_t count;
} Ancestors;

static Track *make_track(const AgentRestorer *restoring, Track *parent, uint32_t step) {
    Extras *extras = restoring->agent->extras;
    require(restoring->reader, ++extras->track_count < MAX_TRACKS, "an agent runs too much");
    Track *track =
        deem_track_create(&restoring->restorer->state->small, restoring->type, restoring->slot);
    check_memory(restoring->restorer, track);
    deem_link_track(restoring->agent, track, parent, step);
    return track;
}

static void get_track(const AgentRestorer *outer, Ancestors *ancestors, uint32_t depth,
                      uint32_t number) {
    Reader *reader = outer->reader;
    require(reader, depth <= ancestors->count && depth < COUNT_OF(ancestors->tracks),
            "an action runs within none");
    Track *parent = depth ? ancestors->tracks[depth - 1] : NULL;
    const uint32_t step = get(reader), id = get_below(reader, MAX_TRACKS);
    AgentRestorer own = {outer->restorer, reader,        outer->saved,
                         outer->type,     outer->agent,  outer->slot,
                         get(reader),     {outer->slot}, .track_number = number};
    require(reader, !(own.flags & SAVED_IN_DEFAULT_ACTION) && step != NO_INDEX && (depth || !step),
            "a track is out of place");
    if (outer->agent && outer->type->tables->is_nested && (parent || !depth)) {
        own.fixup.track = own.track = make_track(outer, parent, step);
        own.track->nesting->id = (uint16_t)id;
        own.track->nesting->is_called = parent && (own.flags & SAVED_CALLED);
        own.track->nesting->inherits_script = parent && (own.flags & SAVED_INHERITS);
    }
    deem_restore_track_counters(&own);
    deem_restore_pick(&own);
    deem_restore_action(&own);
    deem_restore_plan(&own);
    get_nesting(&own);
    ancestors->tracks[depth] = own.track && own.track->action != NO_INDEX ? own.track : NULL;
    ancestors->count = depth + 1;
    ARENA_PUSH(reader->arena, outer->restorer->fixups, own.fixup);
}

static void get_parked(const AgentRestorer *outer) {
    Track **link =
        outer->agent && outer->type->tables->is_nested ? &outer->agent->extras->parked : NULL;
    for (RestoredOption action; deem_get_option(outer, &action), action.saved;) {
        AgentRestorer own = *outer;
        const bool is_kept = link && action.ability != NO_INDEX && action.saved->has_same_shape &&
                             !action.has_lost_entity &&
                             option_at(outer->type, action.ability)->resume;
        const Option *option = is_kept ? option_at(outer->type, action.ability) : NULL;
        if (is_kept) {
            own.track = *link =
                deem_track_create(&outer->restorer->state->small, outer->type, outer->slot);
            check_memory(outer->restorer, own.track);
            link = &own.track->nesting->next;
            set_action(own.track, outer->type, action.ability, action.arguments);
        }
        own.track_number = NO_INDEX;
        deem_restore_steps(&own, option);
        const double parked_at = get_time(outer);
        if (is_kept) own.track->nesting->parked_at = parked_at;
        get_loop_items(&own, option);
    }
}

static void get_other_cooldown(const AgentRestorer *restoring) {
    Reader *reader = restoring->reader;
    const deem_name name = get_long(reader);
    const bool is_goal = get(reader);
    Cooldown cooldown = {model_find(reader->model, is_goal ? NAME_GOAL : NAME_ACTION, name),
                         DEEM_DROP_COOLDOWN, false, get_long(reader)};
    cooldown.until = get_time(restoring);
    const uint32_t entity = get(reader);
    cooldown.entity = restored_entity(restoring->restorer, entity);
    if (!restoring->agent || cooldown.ability == NO_INDEX ||
        (entity && restoring->restorer->is_single_agent))
        return;
    Extras *extras = deem_agent_extras(&restoring->restorer->state->small, restoring->agent);
    check_memory(restoring->restorer, extras);
    ADD(restoring, extras->other_cooldowns, cooldown);
}

static void restore_nesting(AgentRestorer *restoring) {
    if (!(restoring->flags & SAVED_NESTING)) return;
    Reader *reader = restoring->reader;
    Restorer *restorer = restoring->restorer;
    get_nesting(restoring);
    Ancestors ancestors;
    ancestors.tracks[0] =
        restoring->track && restoring->track->action != NO_INDEX ? restoring->track : NULL;
    ancestors.count = 1;
    const uint32_t first = restorer->fixups.count;
    for (uint32_t depth, number = 1; (depth = get(reader)) != NO_INDEX; number++)
        get_track(restoring, &ancestors, depth, number);
    /* What cannot go on ends from the inside out. */
    for (uint32_t low = first, high = restorer->fixups.count; low + 1 < high; low++, high--) {
        const Fixup swapped = restorer->fixups.items[low];
        restorer->fixups.items[low] = restorer->fixups.items[high - 1];
        restorer->fixups.items[high - 1] = swapped;
    }
    get_parked(restoring);
    const uint32_t becomes = model_find(reader->model, NAME_AGENT, get_long(reader));
    if (restoring->agent && restoring->type->tables->is_nested)
        restoring->agent->extras->becomes = becomes + 1;
    for (uint32_t left = get_count(reader); left; left--) get_other_cooldown(restoring);
}

const SectionCode deem_nesting_section = {"NEST", .save_agent = save_nesting,
                                          .restore_agent = restore_nesting};
