/* Scenarios and their events. */
#include "base/hash.h"
#include "base/order.h"
#include "document/characters.h"
#include "loader/sections/definitions.h"

bool deem_seed_read(Loader *loader, const Fields *fields, uint32_t index, uint64_t *seed) {
    const Tree *tree = fields->values[index];
    if (!deem_expect_scalar(loader, tree, "a number")) return false;
    /* Digits alone may fill all 64 bits, which no other number does. */
    uint32_t at = 0;
    for (*seed = 0; is_ascii_digit(tree->text[at]); at++) {
        uint64_t digit = (uint64_t)(tree->text[at] - '0');
        if (*seed > (UINT64_MAX - digit) / 10) break;
        *seed = *seed * 10 + digit;
    }
    if (!at || at < tree->length) *seed = (uint64_t)field_value(loader, fields, index);
    return true;
}

Stimuli deem_stimuli_read(Loader *loader, const Context *context, const Tree *tree) {
    Items items = deem_items(loader, tree);
    Stimulus *stimuli = ARENA_RAW(loader->kept, Stimulus, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        Fields fields;
        deem_fields_read(loader, &deem_sense_keys, &items.items[i], items.items[i].place, &fields);
        stimuli[i].agent = deem_compile_field(loader, context, &fields, SENSE_AGENT);
        stimuli[i].sensor = deem_reference(loader, SYMBOL_SENSOR, fields.values[SENSE_SENSOR]);
        stimuli[i].target = deem_compile_field(loader, context, &fields, SENSE_TARGET);
    }
    return (Stimuli){stimuli, items.count};
}

Indexes deem_entity_list_read(Loader *loader, const Context *context, const Tree *tree) {
    Items items = deem_items(loader, tree);
    Expr *entities = ARENA_RAW(loader->kept, Expr, items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        entities[i] = deem_compile(loader, context, &items.items[i], (Want){DEEM_ENTITY});
    }
    return (Indexes){entities, items.count};
}

static ScenarioEvent read_event(Loader *loader, const Context *context, const Tree *tree) {
    Fields fields;
    deem_fields_read(loader, &deem_event_keys, tree, tree->place, &fields);
    ScenarioEvent event = {field_or(loader, &fields, EVENT_AT, 0) + 0.0, .place = tree->place};
    event.spawns = deem_spawns_read(loader, context, &deem_spawn_keys, fields.values[EVENT_SPAWN]);
    event.effects = deem_compile_effects(loader, context, fields.values[EVENT_SET]);
    event.stimuli = deem_stimuli_read(loader, context, fields.values[EVENT_SENSE]);
    event.despawns = deem_entity_list_read(loader, context, fields.values[EVENT_DESPAWN]);
    return event;
}

bool deem_events_declare(Loader *loader, const Context *context, Items items) {
    bool has_all_names = true;
    EACH (const Tree, event, items) {
        const TreeEntry *later = deem_tree_find(event, "spawn");
        has_all_names &= is_readable(event) &&
                         deem_spawns_declare(loader, context, later ? &later->value : NULL, true);
    }
    return has_all_names;
}

ScenarioEvents deem_events_read(Loader *loader, const Context *context, Items items,
                                ScenarioEvents earlier) {
    const uint32_t inherited = earlier.count;
    const uint32_t count = inherited + items.count;
    ScenarioEvent *written = ARENA_RAW(loader->arena, ScenarioEvent, count);
    Ranked *order = ARENA_RAW(loader->arena, Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        written[i] = i < inherited ? earlier.items[i]
                                   : read_event(loader, context, &items.items[i - inherited]);
        /* A double that is not negative sorts as its bits do. */
        order[i].item = i;
        memcpy(&order[i].rank, &written[i].at, sizeof order[i].rank);
    }
    deem_sort_ranked(order, count);
    ScenarioEvent *events = ARENA_RAW(loader->kept, ScenarioEvent, count);
    for (uint32_t i = 0; i < count; i++) events[i] = written[order[i].item];
    return (ScenarioEvents){events, count};
}

/* False while the base has yet to be read. */
static bool inherit(Loader *loader, uint32_t index, const Tree *extends, Scenario *scenario,
                    bool *is_whole) {
    if (!extends) return true;
    uint32_t base = deem_reference(loader, SYMBOL_SCENARIO, extends);
    if (base == NO_INDEX || !deem_await(loader, SYMBOL_SCENARIO, base, name_in(extends))) {
        *is_whole = false;
        return base == NO_INDEX ||
               definition_at(loader, SYMBOL_SCENARIO, base)->progress == PROGRESS_WAITING;
    }
    *scenario = loader->model->scenarios.items[base];
    *is_whole = !definition_at(loader, SYMBOL_SCENARIO, base)->is_broken;
    deem_spend(loader,
               loader->spawned.count + scenario->spawns.count * sizeof(Spawn) +
                   scenario->events.count * sizeof(ScenarioEvent),
               extends->place);
    EACH (const Spawned, spawned, loader->spawned) {
        deem_name name = loader->entity_names.items[spawned->name].name;
        uint32_t own = (uint32_t)(spawned - loader->spawned.items);
        if (map_get(&loader->spawned_index, hash_add(name, base)) == own)
            deem_map_put(loader->arena, &loader->spawned_index, hash_add(name, index), own);
    }
    return true;
}

static Spawns join_spawns(Loader *loader, Spawns first, Spawns second) {
    if (!first.count) return second;
    Spawn *both = ARENA_RAW(loader->kept, Spawn, (size_t)first.count + second.count);
    for (uint32_t i = 0; i < first.count + second.count; i++)
        both[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    return (Spawns){both, first.count + second.count};
}

static void read_scenario(Loader *loader, uint32_t index) {
    Definition *definition = definition_at(loader, SYMBOL_SCENARIO, index);
    Context context = {.casts = {index}, .cast_count = 1};
    Fields fields;
    definition_fields(loader, &deem_scenario_keys, definition, &fields);
    Scenario scenario = {0};
    bool has_all_names = true;
    if (!inherit(loader, index, fields.values[SCENARIO_EXTENDS], &scenario, &has_all_names)) return;
    const Tree *spawn = fields.values[SCENARIO_SPAWN];
    Items events = deem_items(loader, fields.values[SCENARIO_EVENTS]);
    has_all_names &= deem_spawns_declare(loader, &context, spawn, false);
    has_all_names &= deem_events_declare(loader, &context, events);
    definition->is_broken = context.is_incomplete = !has_all_names || fields.is_incomplete;

    scenario.label = definition->label;
    scenario.has_seed |= deem_seed_read(loader, &fields, SCENARIO_SEED, &scenario.seed);
    scenario.profile = deem_profile_read(loader, fields.values[SCENARIO_PROFILE], scenario.profile);
    scenario.level = deem_level_read(loader, fields.values[SCENARIO_LEVEL], scenario.level);
    scenario.state =
        deem_state_read(loader, &context, fields.values[SCENARIO_STATE], scenario.state);
    scenario.spawns = join_spawns(loader, scenario.spawns,
                                  deem_spawns_read(loader, &context, &deem_spawn_keys, spawn));
    scenario.events = deem_events_read(loader, &context, events, scenario.events);
    loader->scenarios[index] = scenario;
}

void deem_load_scenarios(Loader *loader) {
    uint32_t count = loader->model->scenarios.count = definition_count(loader, SYMBOL_SCENARIO);
    loader->model->scenarios.items = loader->scenarios = ARENA_NEW(loader->kept, Scenario, count);
    deem_read_in_order(loader, SYMBOL_SCENARIO, read_scenario);
}
