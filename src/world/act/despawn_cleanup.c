/* Clears up, once a tick, what refers to despawned entities. Doing it for all of a tick's dead at
 * once keeps a despawn itself cheap. */
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"
#include "world/sense/percepts.h"
#include "world/social/learning.h"

static void clear_cells(void *context, Cell *cells, uint32_t count) {
    const uint8_t *is_alive = context;
    for (uint32_t i = 0; i < count; i++) cells[i].u *= is_alive[cells[i].u];
}

static void clear_keys(const View *view, const Variable *variable) {
    const VariableStorage *storage = &view->variables;
    EACH (const Block, block, storage->blocks) {
        if (!owns_page(storage, block, variable)) continue;
        for (uint32_t row = 0; row < BLOCK_ROWS; row++) {
            /* The first row of all is that of the shared variables. */
            if (!block->slots[row] && (row || block != storage->blocks.items)) continue;
            Keyed keyed = view_keyed(view, variable, block->slots[row]);
            deem_keyed_drop_despawned(&keyed, view->is_alive);
        }
    }
}

static void clear_variables(const State *state) {
    const View *view = &state->view;
    unsigned held_in = 0;
    EACH (const Slot, slot, state->despawned) {
        held_in |= view->variables.held_in[*slot];
        view->variables.held_in[*slot] = 0;
    }
    EACH (const uint32_t, index, view->model->entity_variables) {
        const Variable *variable = &view->model->variables.items[*index];
        if (!(held_in >> *index % 8 & 1)) continue;
        if (variable->type == DEEM_ENTITY)
            deem_storage_visit(&view->variables, variable, clear_cells, view->is_alive);
        if (variable->key_type) clear_keys(view, variable);
    }
    for (uint32_t i = 0; i < view->model->methods.count; i++) {
        Value *value = &view->overrides[i].value;
        if (view->model->methods.items[i].returns == DEEM_ENTITY) value->u = living(view, value->u);
    }
}

typedef struct Referrer {
    State *state;
    Slot agent;
} Referrer;

/* The dead keep their slots while agents hold them as arguments, so that events can name them. */
static void mark_if_referenced(void *context, deem_type type, uint32_t enumeration, Value *value) {
    (void)enumeration;
    const Referrer *referrer = context;
    State *state = referrer->state;
    if (type != DEEM_ENTITY || !value->u) return;
    note_reference(&state->view, referrer->agent, value->u);
    if (state->view.is_alive[value->u]) return;
    state->think_flags[value->u] |= IS_REFERRED_TO;
    attend_soon(state, referrer->agent);
}

/* A search that began before an entity died may yet put it in a plan. */
static uint32_t first_tick_of_searches(const World *world) {
    uint32_t now = (uint32_t)world->state.stats.ticks;
    uint32_t longest = 0;
    for (uint32_t i = 0; i < SEARCH_SLOTS; i++) {
        if (world->search_slots[i].agent)
            longest = MAX(longest, now - world->search_slots[i].began_in);
    }
    return now - longest;
}

static void release_unreferenced(World *world) {
    State *state = &world->state;
    bool has_room =
        deem_check_memory(world, ARRAY_RESERVE(&world->allocator, state->released,
                                               state->released.count + state->despawned.count));
    uint32_t now = (uint32_t)state->stats.ticks;
    uint32_t oldest_search = first_tick_of_searches(world);
    uint32_t kept = 0;
    EACH (const Slot, slot, state->despawned) {
        bool is_imagined =
            oldest_search != now && now - state->thought_in[*slot] <= now - oldest_search;
        if (!has_room || is_imagined || (state->think_flags[*slot] & IS_REFERRED_TO)) {
            state->despawned.items[kept++] = *slot;
        } else {
            state->released.items[state->released.count++] = *slot;
        }
        state->think_flags[*slot] = IS_DORMANT;
    }
    state->despawned.count = kept;
}

void deem_recycle_slots(World *world) {
    State *state = &world->state;
    if (!deem_check_memory(world, ARRAY_RESERVE(&world->allocator, state->vacant,
                                                state->vacant.count + state->released.count))) {
        return;
    }
    EACH (const Slot, slot, state->released) {
        deem_state_clear_slot(state, *slot);
        /* A slot that has used up its generations is retired, so that no handle comes back. */
        if (++state->view.generations[*slot] < UINT32_MAX - 1) {
            state->vacant.items[state->vacant.count++] = *slot;
        }
    }
    state->released.count = 0;
}

/* Its filter is made anew on the way, so that what it no longer holds brings it here no more. */
static void clear_agent(World *world, Slot slot) {
    const View *view = &world->state.view;
    const Memory *memory = memory_of(view, slot);
    view->references[brain_of(view, slot)] = (ReferenceFilter){{0}};
    if (view->percept_filters) view->percept_filters[brain_of(view, slot)] = (PerceptFilter){0};
    deem_forget(world, slot, 0);
    for (uint32_t i = 0; i < type_of(view, slot)->sensors.count; i++) {
        EACH (const Percept, percept, memory->senses[i].held)
            note_percept(view, slot, percept->entity);
    }
    deem_drop_cooldowns_on_despawned(view, slot);
    EACH (const Cooldown, cooldown, memory->cooldowns) note_reference(view, slot, cooldown->entity);
    const Extras *extras = agent_in(view, slot)->extras;
    if (extras && extras->other_cooldowns.count) note_any_reference(view, slot);
    if (memory->social) {
        deem_forget_lessons_on_despawned(view, &memory->social->lessons);
        EACH (const Lesson, lesson, memory->social->lessons)
            note_reference(view, slot, lesson->target);
    }
    deem_agent_visit_values(view, slot, mark_if_referenced, &(Referrer){&world->state, slot});
}

/* For each bit of a filter's first word, the bits of its second that some dead entity has with it.
 */
typedef struct DeadFilter {
    uint64_t firsts, seconds[64];
} DeadFilter;

static bool may_refer(const ReferenceFilter *filter, const DeadFilter *dead) {
    for (uint64_t left = filter->words[0] & dead->firsts; left; left &= left - 1) {
        if (filter->words[1] & dead->seconds[lowest_bit(left)]) return true;
    }
    return false;
}

static void add_dead(DeadFilter *dead, Slot slot) {
    const ReferenceFilter own = filter_of(slot);
    dead->firsts |= own.words[0];
    dead->seconds[lowest_bit(own.words[0])] |= own.words[1];
}

typedef struct Dead {
    DeadFilter all, parts[PERCEPT_FILTER_PARTS];
    uint32_t used_parts; /* a bit for each */
} Dead;

static bool may_hold(const View *view, uint32_t brain, const Dead *dead) {
    if (may_refer(&view->references[brain], &dead->all)) return true;
    for (uint32_t left = dead->used_parts; left; left &= left - 1) {
        const uint32_t part = lowest_bit(left);
        if (may_refer(&view->percept_filters[brain].parts[part], &dead->parts[part])) return true;
    }
    return false;
}

static void clear_agents(World *world) {
    const State *state = &world->state;
    const View *view = &state->view;
    Dead dead = {0};
    EACH (const Slot, slot, state->despawned) {
        add_dead(&dead.all, *slot);
        if (!view->percept_filters) continue;
        add_dead(&dead.parts[filter_part_of(*slot)], *slot);
        dead.used_parts |= 1u << filter_part_of(*slot);
    }
    enum { AT_A_TIME = 32 };
    for (uint32_t brain = 1; brain < state->brain_count;) {
        Slot found[AT_A_TIME];
        uint32_t count = 0;
        for (; brain < state->brain_count && count < AT_A_TIME; brain++) {
            if (!may_hold(view, brain, &dead) || !view->memories[brain]) continue;
            for (size_t at = 0; at < sizeof(Agent) + 128; at += 64)
                PREFETCH((const char *)view->memories[brain] + at);
            found[count++] = state->brain_slots[brain];
        }
        prefetch_senses(view, found, count);
        for (uint32_t i = 0; i < count; i++) clear_agent(world, found[i]);
    }
}

static void drop_from(const View *view, Slots *list, Slot slot) {
    const uint32_t at = deem_place_by_birth(view, list, slot);
    if (at < list->count && list->items[at] == slot)
        memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof(Slot));
}

static void unlist_despawned(State *state) {
    enum { FEW_AGENTS = 16 };
    const View *view = &state->view;
    uint32_t agent_count = 0;
    EACH (const Slot, slot, state->despawned) {
        deem_unlist(state, NO_INDEX, *slot);
        const uint64_t *tags = view->tag_sets.items[view->tag_set_of[*slot]].bits;
        for (uint32_t word = 0; word < words_for(view->model->tags.count); word++) {
            for (uint64_t left = tags[word]; left; left &= left - 1)
                deem_unlist(state, word * 64 + lowest_bit(left), *slot);
        }
        if (!brain_of(view, *slot) || ++agent_count > FEW_AGENTS) continue;
        const char *type = string_text(view->strings, view->type_names[*slot]);
        drop_from(view, &state->agents, *slot);
        drop_from(view, &state->members[model_find(view->model, NAME_AGENT, deem_name_of(type))],
                  *slot);
    }
    if (agent_count) deem_drop_dead(view, &state->askers);
    if (agent_count <= FEW_AGENTS) return;
    deem_drop_dead(view, &state->agents);
    for (uint32_t i = 0; i < view->model->agents.count; i++)
        deem_drop_dead(view, &state->members[i]);
}

void deem_release_despawned(World *world) {
    State *state = &world->state;
    View *view = &state->view;
    if (!view->has_dead) return;
    unlist_despawned(state);
    for (uint32_t i = 0; i < view->model->agents.count; i++)
        deem_forget_lessons_on_despawned(view, &view->lessons[i]);
    clear_variables(state);
    clear_agents(world);
    view->has_dead = false;
    release_unreferenced(world);
}
