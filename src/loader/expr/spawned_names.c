/* The names that spawns give, as expressions see them. */
#include "loader/expr/expressions.h"

const Spawned *deem_spawned_by(const Loader *loader, uint32_t owner, Name name) {
    uint32_t index = map_get(&loader->spawned_index, hash_add(name.handle, owner));
    return index == NO_INDEX ? NULL : &loader->spawned.items[index];
}

/* Whatever sees a scenario's names also sees those that steps give. */
const Spawned *deem_spawned_find(const Loader *loader, const Context *context, Name name) {
    for (uint32_t i = 0; i < context->cast_count; i++) {
        const Spawned *spawned = deem_spawned_by(loader, context->casts[i], name);
        if (spawned) return spawned;
    }
    uint32_t others = context->sees_all_casts ? definition_count(loader, SYMBOL_SCENARIO) : 0;
    for (uint32_t scenario = 0; scenario < others; scenario++) {
        const Spawned *spawned = deem_spawned_by(loader, scenario, name);
        if (spawned) return spawned;
    }
    return context->cast_count ? deem_spawned_by(loader, NO_INDEX, name) : NULL;
}

void deem_suggest_spawned(Suggestion *suggestion, const Context *context) {
    Loader *loader = suggestion->loader;
    for (uint32_t i = 0; i < context->cast_count && deem_suggestion_is_wanted(suggestion); i++) {
        loader->names_compared += loader->spawned.count / 16;
        EACH (const Spawned, spawned, loader->spawned) {
            if (spawned->owner != context->casts[i]) continue;
            deem_suggest(suggestion, loader->entity_names.items[spawned->name].text);
        }
    }
}
