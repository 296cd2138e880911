/* The level that a world is in, its doors, and each agent's way, in a snapshot. */
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/level/level.h"
#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

enum { STEERING_WORDS = sizeof(Steering) / sizeof(uint32_t) };

static void put_way(Saver *saver, const Way *way) {
    uint32_t steering[STEERING_WORDS];
    memcpy(steering, &way->steering, sizeof steering);
    for (size_t i = 0; i < STEERING_WORDS; i++) put(saver, steering[i]);
    put(saver, way->walked_in);
    put(saver, way->corners.count ? way->corners.count - way->next : 0);
    if (!way->corners.count) return;
    put(saver, way->is_stale);
    put_value(saver, DEEM_VEC3, vec3_value(way->goal));
    for (uint32_t i = way->next; i < way->corners.count; i++)
        put_value(saver, DEEM_VEC3, vec3_value(way->corners.items[i]));
}

static void save_level(Saver *saver) {
    const State *state = &saver->world->state;
    const View *view = saver->view;
    /* Agents also wait for the ways of a game that has no level. */
    if (!state->level && !state->first_unserved) return;
    const GameLevel *level = state->level ? &state->model->levels.items[state->level - 1] : NULL;
    put_text(saver, level ? level->label.text : "");
    put_long(saver, level ? level->digest : 0);
    put_long(saver, state->first_unserved);
    put(saver, view->door_word_count);
    for (uint32_t i = 0; i < view->door_word_count; i++) put_long(saver, view->doors->stand[i]);
    EACH (const Slot, agent, state->agents) {
        const Way *way = state->ways[brain_of(view, *agent)];
        if (!way) continue;
        put(saver, *agent);
        put_way(saver, way);
    }
    put(saver, 0);
}

static Vec3 get_point(Reader *reader) {
    const Vec3 point = get_value(reader, DEEM_VEC3).v;
    require(reader, vec3_is_finite(point), "a way leads nowhere");
    return point;
}

static void get_way(Restorer *restorer, Way *way) {
    Reader *reader = &restorer->reader;
    uint32_t words[STEERING_WORDS];
    for (size_t i = 0; i < STEERING_WORDS; i++) {
        words[i] = get(reader);
        require(reader,
                i < offsetof(Steering, heading) / sizeof *words || isfinite(word_value(words[i]).f),
                "a way leads nowhere");
    }
    memcpy(&way->steering, words, sizeof words);
    way->walked_in = get(reader);
    const uint32_t count = get_count(reader);
    if (!count) return;
    way->is_stale = get_below(reader, 2);
    way->goal = get_point(reader);
    check_memory(restorer, ARRAY_RESERVE(&restorer->state->small, way->corners, count));
    while (way->corners.count < count) way->corners.items[way->corners.count++] = get_point(reader);
    deem_head_for_corner(way, 0);
}

/* In a level that has changed, ways are found anew, and every door counts as just shut. */
static void restore_level(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    State *state = restorer->state;
    View *view = &state->view;
    const char *name = deem_get_text(reader);
    state->level = model_find(state->model, NAME_LEVEL, deem_name_of(name)) + 1;
    const GameLevel *level = state->level ? &state->model->levels.items[state->level - 1] : NULL;
    if (!level && *name) deem_note_change(reader, DEEM_CHANGE_DROPPED, SECTION_OF_LEVELS, name, 1);
    require(reader, !level || level->geometry || restorer->world->space.game.move,
            "its level needs the library deem-navigation");
    view->level = level && level->geometry ? level : NULL;
    if (view->level) restorer->world->space.table = state->model->level_table;
    const bool is_same = get_long(reader) == (level ? level->digest : 0) && level;
    state->first_unserved = get_long(reader);
    for (uint32_t i = 0, count = get_count(reader); i < count; i++) {
        const uint64_t stand = get_long(reader);
        if (is_same && i < view->door_word_count) view->doors->stand[i] = stand;
    }
    for (Slot slot; (slot = get_below(reader, view->slot_count)) != 0;) {
        Way **kept = &state->ways[brain_of(view, slot)];
        require(reader, !*kept, "an agent has two ways");
        *kept = deem_allocate(&state->small, sizeof **kept);
        check_memory(restorer, *kept);
        get_way(restorer, *kept);
        if (!is_same || !view->level || !agent_in(view, slot)) deem_drop_way(state, slot);
    }
}

const SectionCode deem_level_section = {"LEVL", .save = save_level, .restore = restore_level};
