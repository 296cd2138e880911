/* Brings one saved agent into a living world. */
#include "base/attempt.h"
#include "world/calls.h"
#include "world/entities.h"
#include "world/restorer.h"

typedef struct LoneRestorer {
    Restorer base;
    Slot slot;
    deem_status status;
} LoneRestorer;

static Slot find_counterpart(const World *world, const char *name, uint64_t id) {
    const View *view = &world->state.view;
    if (*name) return slot_of(view, deem_world_find(world, deem_name_of(name)));
    EACH (const Slot, slot, view->entities) {
        if (id && view->ids[*slot] == id && view->is_alive[*slot]) return *slot;
    }
    return 0;
}

static void add_lone_agent(void *context) {
    LoneRestorer *restorer = context;
    Restorer *base = &restorer->base;
    Reader *reader = &base->reader;
    World *world = base->world;
    View *view = &world->state.view;
    deem_begin_restoring(base);
    for (uint32_t saved; (saved = get(reader)) != 0;) {
        const char *name = reader->texts.items[get_below(reader, reader->texts.count)];
        deem_map_put(reader->arena, &base->cast, saved,
                     find_counterpart(world, name, get_long(reader)));
    }
    base->time_shift = view->time - get_double(reader);
    require(reader, fabs(base->time_shift) <= MAX_TIME, "its time is out of range");
    uint32_t self = get(reader);
    Newcomer newcomer = {.id = get_long(reader)};
    const char *name = reader->texts.items[get_below(reader, reader->texts.count)];
    const char *type = reader->texts.items[get_below(reader, reader->texts.count)];
    newcomer.name = *name ? name : NULL;
    newcomer.agent_type = model_find(view->model, NAME_AGENT, deem_name_of(type));
    get_long(reader); /* how awake it was: in a new world it thinks at once */
    Indexes tags = deem_get_list(reader);
    restorer->status =
        newcomer.agent_type == NO_INDEX
            ? deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "there is no agent type `%s`", type)
            : deem_add_entity(world, &newcomer, &restorer->slot);
    if (restorer->status != DEEM_OK) return;
    Slot slot = restorer->slot;
    deem_map_put(reader->arena, &base->cast, self, slot);
    deem_restore_variables(base, (Slots){&slot, 1}, false);
    Cell *parent = view_column(view, COLUMN_PARENT) + slot;
    if (parent->u == slot) parent->u = 0;
    const SavedAgentType *saved = deem_get_agent_type(reader);
    require(reader, saved && saved->index == newcomer.agent_type, "its agent has two types");
    afford(base,
           deem_retag(base->state, &world->allocator, slot,
                      deem_restored_tag_set(base, slot, tags, saved->tags, type_of(view, slot))));
    deem_restore_mind(base, saved, slot, agent_of(world, slot));
    require(reader, reader->next == reader->end, "it goes on past its end");
}

/* Takes back an agent that is only half there, and so must not act or be heard of. */
static void retract(World *world, Slot slot) {
    View *view = &world->state.view;
    Agent *agent = agent_of(world, slot);
    agent->memory.action = agent->memory.awaited = view->running[slot].u = NO_INDEX;
    view_column(view, COLUMN_PARENT)[slot].u = 0;
    for (Slot other = 0; other < view->slot_count; other++) {
        if (view->claimants[other] == slot) view->claimants[other] = 0;
    }
    deem_remove_entity(world, slot);
}

deem_status deem_restore_agent(World *world, Indexes body, deem_entity *agent, Arena *arena) {
    LoneRestorer restorer = {
        {{body.items, body.items + body.count, NULL, arena, world->state.model},
         world,
         &world->state,
         .is_lone = true}};
    uint32_t event_count = world->next_events.early.count;
    if (!deem_attempt(arena, add_lone_agent, &restorer)) {
        if (restorer.slot) retract(world, restorer.slot);
        world->next_events.early.count = event_count;
        return deem_refuse_snapshot(world, &restorer.base.reader);
    }
    if (restorer.status != DEEM_OK) return restorer.status;
    deem_link_child(&world->state, restorer.slot);
    EACH (const Mend, mend, restorer.base.mends) deem_mend_agent(world, mend);
    deem_log_changes(world, restorer.base.reader.changes.items, restorer.base.reader.changes.count);
    if (agent) *agent = handle_of(&world->state.view, restorer.slot);
    return DEEM_OK;
}
