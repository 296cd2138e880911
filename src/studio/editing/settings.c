#include "studio/editing/settings.h"

#include "base/map.h"

const char *deem_input_of(const Tree *tree) {
    const TreeEntry *entry = deem_tree_find(tree, "input");
    if (!entry) entry = deem_tree_find(tree, "method");
    return entry && entry->value.kind == TREE_SCALAR ? entry->value.text : NULL;
}

static unsigned namesakes_before(const Tree *list, uint32_t index, const char *input) {
    unsigned count = 0;
    while (index--) {
        const char *other = deem_input_of(tree_part(list, index));
        count += other && !strcmp(other, input);
    }
    return count;
}

/* Null if it is not written. */
static const Tree *step_into(const Tree *tree, const PathStep *step) {
    if (!tree) return NULL;
    if (!step->key) return tree_part(tree, step->index);
    const TreeEntry *entry = deem_tree_find(tree, step->key);
    return entry ? &entry->value : NULL;
}

static void find_siblings(NamedSetting *named) {
    const TreePath path = named->origin.path;
    const char *key = path.items[path.count - 1].key;
    if (path.count < 2 || !key || (strcmp(key, "curve") != 0 && strcmp(key, "bookends") != 0))
        return;
    const Tree *outer = named->origin.file->root;
    const PathStep *step = path.items;
    while (step < path.items + path.count - 2) outer = step_into(outer, step++);
    const Tree *consideration = step_into(outer, step);
    if (!consideration || !deem_input_of(consideration)) return;
    Tree alone = {TREE_LIST, STYLE_JSON, .list = {(Tree *)consideration, 1}};
    named->siblings = step->key ? alone : *outer;
    named->place = step->key ? 0 : step->index;
}

/* Walls need no names, so they are known by their places in the list. */
static void join_walls(NamedSetting *named) {
    const Origin *origin = &named->origin;
    const PathStep *last = &origin->path.items[origin->path.count - 1];
    if (last->key) return;
    const Tree *list = origin->file->root;
    for (const PathStep *step = origin->path.items; step < last; step++)
        list = step_into(list, step);
    named->siblings = *list;
    named->place = last->index;
}

NamedSetting deem_name_setting(Arena *arena, const Origin *origin) {
    Writer id = deem_growing_writer(arena), family = deem_growing_writer(arena);
    NamedSetting named = {.origin = *origin};
    const bool is_wall = origin->tunable == TUNE_WALL;
    (is_wall ? join_walls : find_siblings)(&named);
    const Tree *tree = origin->file->root;
    EACH (const PathStep, step, origin->path) {
        const Tree *holder = tree;
        tree = step_into(holder, step);
        bool may_be_inline = !step->key || !strcmp(step->key, "considerations");
        const char *input = tree && id.length && may_be_inline ? deem_input_of(tree) : NULL;
        const char *word = step->key ? deem_arena_format(arena, "/%s", step->key) : "";
        /* An item of an agent's list needs no number, as its one key names it. */
        if (!input && tree && !step->key &&
            (is_wall || tree->kind != TREE_MAPPING || tree->mapping.count > 1)) {
            word = deem_arena_format(arena, "/%u", (unsigned)step->index);
        }
        deem_write(&id, word);
        if (input) {
            deem_write_format(&id, "/%s/%u", input, namesakes_before(holder, step->index, input));
        }
        if (!is_wall || step->key) deem_write(&family, word);
    }
    named.id = id.buffer + 1;
    named.family = named.siblings.list.count ? family.buffer + 1 : named.id;
    return named;
}

Settings deem_settings_of(Arena *arena, const Load *load) {
    Settings settings = {0};
    Map seen = {0};
    Origins origins = deem_origins_of(arena, load);
    EACH (const Origin, origin, origins) {
        NamedSetting named = deem_name_setting(arena, origin);
        if (map_get(&seen, deem_name_of(named.id)) != NO_INDEX) continue;
        deem_map_put(arena, &seen, deem_name_of(named.id), settings.count);
        ARENA_PUSH(arena, settings, named);
    }
    return settings;
}

const NamedSetting *deem_setting_named(Settings settings, const char *id) {
    EACH (const NamedSetting, named, settings) {
        if (!strcmp(named->id, id)) return named;
    }
    return NULL;
}

const char *deem_partner_id(Arena *arena, const char *id) {
    const char *key = strrchr(id, '/');
    return deem_arena_format(arena, "%.*s/%s", (int)(key - id), id,
                             strcmp(key, "/curve") != 0 ? "curve" : "bookends");
}

static const char *wall_label(Arena *arena, const Origin *origin) {
    const TreeEntry *name = deem_tree_find(origin->value, "name");
    const PathStep *last = &origin->path.items[origin->path.count - 1];
    return name && name->value.kind == TREE_SCALAR
               ? deem_arena_format(arena, "the wall `%s` of %s", name->value.text, origin->owner)
               : deem_arena_format(arena, "wall %u of %s",
                                   last->key ? 1 : (unsigned)last->index + 1, origin->owner);
}

const char *deem_setting_label(Arena *arena, const Origin *origin) {
    if (origin->tunable == TUNE_WALL) return wall_label(arena, origin);
    static const char *const words[] = {[TUNE_PRIORITY] = "priority",
                                        [TUNE_BOOKENDS] = "bookends",
                                        [TUNE_CURVE] = "curve",
                                        [TUNE_NAMED_CURVE] = "curve"};
    return deem_arena_format(arena, "the %s of %s", words[origin->tunable], origin->owner);
}
