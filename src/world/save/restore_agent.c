/* Brings one saved agent into a living world. */
#include "base/attempt.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/entity/entities.h"
#include "world/save/save.h"

typedef struct SingleAgentRestorer {
    Restorer base;
    SnapshotSections sections;
} SingleAgentRestorer;

static void add_single_agent(void *context) {
    SingleAgentRestorer *restorer = context;
    deem_restore_sections(&restorer->base, restorer->sections);
}

/* Before it is linked to that parent. */
static void leave_parent(const View *view, Slot slot) {
    deem_storage_set(&view->variables, &view->model->variables.items[VARIABLE_PARENT], slot,
                     word_value(0));
}

/* Takes back an agent that is only half there, and so must not act or be heard of. */
static void retract(World *world, Slot slot) {
    View *view = &world->state.view;
    leave_parent(view, slot);
    for (Slot other = 0; other < view->slot_count; other++) {
        if (view->claimants[other] == slot) view->claimants[other] = 0;
    }
    deem_remove_entity(world, slot);
    if (!view->model->has_capacities) return;
    memset(view->claim_counts, 0, view->slot_count * sizeof *view->claim_counts);
    EACH (const Slot, other, world->state.agents) {
        if (agent_of(world, *other)) deem_set_claims(view, *other, true);
    }
}

deem_status deem_restore_agent(World *world, SnapshotSections sections, deem_entity *agent,
                               Arena *arena) {
    const View *view = &world->state.view;
    SingleAgentRestorer restorer = {
        {{.arena = arena, .model = view->model}, world, &world->state, .is_single_agent = true},
        sections};
    const Restorer *base = &restorer.base;
    uint32_t event_count = world->next_events.early.count;
    if (!deem_attempt(arena, add_single_agent, &restorer)) {
        if (base->slots.count) retract(world, base->slots.items[0]);
        world->next_events.early.count = event_count;
        return base->refusal ? base->refusal : deem_refuse_snapshot(world, &base->reader);
    }
    Slot slot = base->slots.items[0];
    if (parent_of(view, slot) == slot) leave_parent(view, slot);
    if (!deem_check_memory(world, deem_link_child(view, slot))) leave_parent(view, slot);
    outdate_all_loops(view);
    note_entity_changed(view, slot);
    EACH (const Fixup, fixup, base->fixups) deem_fix_up_agent(world, fixup);
    deem_log_changes(world, base->reader.changes.items, base->reader.changes.count);
    deem_place_spawn_events(world, event_count, 0);
    if (agent) *agent = handle_of(view, slot);
    return DEEM_OK;
}
