/* Cooldowns, retries and rests. */
#include "world/core/api.h"
#include "world/intent/intent.h"

static Cooldown *push_cooldown(World *world, Slot agent, Cooldown cooldown) {
    const View *view = &world->state.view;
    Memory *memory = memory_of(view, agent);
    /* An agent that never thinks prunes nothing, so what has run out is reused. */
    EACH (Cooldown, old, memory->cooldowns) {
        if (cooldown_holds(old, world->tick_start)) continue;
        *old = cooldown;
        return old;
    }
    if (!deem_check_memory(world, ARRAY_PUSH(&world->state.small, memory->cooldowns, cooldown)))
        return NULL;
    view->has_cooldowns[brain_of(view, agent)] = true;
    return &memory->cooldowns.items[memory->cooldowns.count - 1];
}

Cooldown *deem_add_cooldown(World *world, Slot agent, uint32_t ability, const Value *arguments,
                            deem_drop reason, double seconds) {
    const View *view = &world->state.view;
    const Option *option = option_at(type_of(view, agent), ability);
    const uint32_t count = option->parameters.count;
    bool is_cooldown = reason == DEEM_DROP_COOLDOWN;
    uint64_t key =
        is_cooldown ? deem_cooldown_key(view, option, arguments) : arguments_key(arguments, count);
    Cooldown cooldown = {type_of(view, agent)->abilities.items[ability].first, (uint8_t)reason,
                         false, key, view->time + MAX(seconds, 0)};
    for (uint32_t i = 0; i < count; i++) {
        if (is_cooldown && !(option->cooldown_per >> i & 1)) continue;
        if (option->parameters.items[i].type != DEEM_ENTITY || !arguments[i].u) continue;
        if (cooldown.entity) push_cooldown(world, agent, cooldown);
        cooldown.entity = arguments[i].u;
    }
    return push_cooldown(world, agent, cooldown);
}

void deem_drop_cooldowns_on_despawned(const View *view, Slot agent) {
    const Extras *extras = agent_in(view, agent)->extras;
    for (uint32_t i = 0; extras && i < extras->other_cooldowns.count; i++) {
        Cooldown *other = &extras->other_cooldowns.items[i];
        if (is_gone(view, other->entity)) other->until = MIN(other->until, view->time);
    }
    if (!has_cooldowns(view, agent)) return;
    Memory *memory = memory_of(view, agent);
    EACH (const Cooldown, dead, memory->cooldowns) {
        if (!dead->entity || view->is_alive[dead->entity]) continue;
        EACH (Cooldown, cooldown, memory->cooldowns) {
            if (!cooldown->entity || cooldown->ability != dead->ability ||
                cooldown->arguments != dead->arguments)
                continue;
            cooldown->is_pinned = false;
            cooldown->until = MIN(cooldown->until, view->time);
        }
    }
}

void deem_unpin_cooldowns(World *world, Slot agent) {
    if (!has_cooldowns(&world->state.view, agent) || deem_is_planning(agent_of(world, agent)))
        return;
    EACH (Cooldown, cooldown, memory_of(&world->state.view, agent)->cooldowns)
        cooldown->is_pinned = false;
}

void deem_prune_cooldowns(World *world, Slot agent) {
    const View *view = &world->state.view;
    Memory *memory = memory_of(view, agent);
    deem_unpin_cooldowns(world, agent);
    uint32_t kept = 0;
    EACH (const Cooldown, cooldown, memory->cooldowns) {
        if (cooldown_holds(cooldown, view->time)) memory->cooldowns.items[kept++] = *cooldown;
    }
    memory->cooldowns.count = kept;
    view->has_cooldowns[brain_of(view, agent)] = kept > 0;
}
