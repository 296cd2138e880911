#include "studio/settings.h"

#include "base/hash.h"

const char *deem_tunable_word(Tunable tunable) {
    if (tunable == TUNE_PRIORITY) return "priority";
    return tunable == TUNE_BOOKENDS ? "bookends" : "curve";
}

static uint64_t key_of(Tunable tunable, Place place) {
    return hash_add(hash_add(hash_add(tunable, place.file), place.line), place.column);
}

static Place priority_place(const Option *option) {
    return option->priority.place.line ? option->priority.place : option->label.place;
}

static Place part_place(Tunable tunable, const Consideration *consideration) {
    Place place =
        tunable == TUNE_CURVE ? consideration->curve_place : consideration->bookends_place;
    return place.line ? place : consideration->label.place;
}

static void add(Arena *arena, Settings *settings, Setting setting, Place place) {
    uint64_t key = key_of(setting.tunable, place);
    if (map_get(&settings->by_place, key) != NO_INDEX) return;
    const char *id = deem_arena_format(arena, "%s/%s/%s/%s", setting.agent_type,
                                       setting.is_goal ? "goals" : "actions", setting.option,
                                       deem_tunable_word(setting.tunable));
    if (setting.tunable != TUNE_PRIORITY) {
        id = deem_arena_format(arena, "%s/%u", id, (unsigned)setting.consideration);
    }
    deem_map_put(arena, &settings->by_place, key, settings->all.count);
    ARENA_PUSH(arena, settings->all, (NamedSetting){id, setting, place});
}

static void add_option(Arena *arena, Settings *settings, const Model *model, const AgentType *type,
                       const Option *option) {
    Setting setting = {TUNE_PRIORITY, type->label.text, option->label.text, option->is_goal};
    add(arena, settings, setting, priority_place(option));
    EACH (const uint32_t, index, option->considerations) {
        for (setting.tunable = TUNE_BOOKENDS; setting.tunable <= TUNE_CURVE; setting.tunable++) {
            add(arena, settings, setting,
                part_place(setting.tunable, &model->considerations.items[*index]));
        }
        setting.consideration++;
    }
}

Settings deem_settings_of(Arena *arena, const Model *model) {
    Settings settings = {0};
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities) {
            add_option(arena, &settings, model, type, ability->option);
        }
    }
    return settings;
}

const NamedSetting *deem_setting_named(const Settings *settings, const char *id) {
    EACH (const NamedSetting, named, settings->all) {
        if (!strcmp(named->id, id)) return named;
    }
    return NULL;
}

static const NamedSetting *setting_at(const Settings *settings, Tunable tunable, Place place) {
    return &settings->all.items[map_get(&settings->by_place, key_of(tunable, place))];
}

const NamedSetting *deem_priority_setting(const Settings *settings, const Option *option) {
    return setting_at(settings, TUNE_PRIORITY, priority_place(option));
}

const NamedSetting *deem_consideration_setting(const Settings *settings, Tunable tunable,
                                               const Consideration *consideration) {
    return setting_at(settings, tunable, part_place(tunable, consideration));
}
