#include "world/restorer.h"
#include "world/calls.h"
#include "world/entities.h"

Indexes deem_get_list(Reader *reader) {
    uint32_t count = get_count(reader);
    reader->next += count;
    return (Indexes){reader->next - count, count};
}

typedef ARRAY(uint32_t) Texts;

static void add_tag(Restorer *restorer, Texts *texts, uint32_t text) {
    afford(restorer, text != NO_INDEX);
    EACH (const uint32_t, known, *texts) {
        if (*known == text) return;
    }
    ARENA_PUSH(restorer->reader.arena, *texts, text);
}

static bool is_among(Names names, const char *name) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) return true;
    }
    return false;
}

uint32_t deem_restored_tag_set(Restorer *restorer, Slot slot, Indexes saved, Names old_tags,
                               const AgentType *type) {
    State *state = restorer->state;
    Arena *arena = restorer->reader.arena;
    ArenaMark mark = arena_mark(arena);
    Texts texts = {0};
    ARRAY(const char *) new_tags = {0};
    EACH (const uint32_t, tag, (type ? type->tags : (Indexes){0}))
        ARENA_PUSH(arena, new_tags, state->model->tags.items[*tag].label.text);
    EACH (const uint32_t, index, saved) {
        uint32_t text = deem_restored_text(restorer, *index);
        const char *name = string_text(state->view.strings, text);
        if (!type || !is_among(old_tags, name) ||
            is_among((Names){new_tags.items, new_tags.count}, name))
            add_tag(restorer, &texts, text);
    }
    for (uint32_t i = 0; i < new_tags.count; i++) {
        if (!is_among(old_tags, new_tags.items[i]))
            add_tag(restorer, &texts, deem_strings_intern(state->view.strings, new_tags.items[i]));
    }
    uint32_t set = deem_tag_set(state, texts.items, texts.count, state->view.names[slot]);
    afford(restorer, set != NO_INDEX);
    arena_rewind(arena, mark);
    return set;
}

const SavedAgentType *deem_get_agent_type(Reader *reader) {
    uint32_t index = get(reader);
    require(reader, index == NO_INDEX || index < reader->types.count, "an agent type is unknown");
    return index == NO_INDEX ? NULL : &reader->types.items[index];
}

void deem_begin_restoring(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    deem_read_legend(reader);
    restorer->texts = ARENA_RAW(reader->arena, uint32_t, reader->texts.count);
    memset(restorer->texts, 0xff, reader->texts.count * sizeof *restorer->texts);
}

void deem_log_changes(const World *world, const deem_change *changes, uint32_t count) {
    for (uint32_t i = 0; i < count && world->log.write; i++) {
        if (changes[i].severity == DEEM_SEVERITY_WARNING)
            world->log.write(world->log.user, DEEM_SEVERITY_WARNING, changes[i].message);
    }
}

deem_status deem_refuse_snapshot(World *world, const Reader *reader) {
    if (reader->fault)
        return deem_refuse(world, DEEM_ERROR_SNAPSHOT, "the snapshot makes no sense: %s",
                           reader->fault);
    deem_afford(world, false);
    return DEEM_ERROR_MEMORY;
}
