/* Follows the loader's rules through the trees: an agent's override comes before the option's own
 * definition, and an agent that does not list an option has its base's. */
#include "host/origin.h"

/* A value of a file, with the way to it. */
typedef struct Spot {
    const SourceFile *file;
    TreePath path;
    const Tree *tree; /* null if it is not written */
    Place place;      /* of the last thing on the way that is */
    const char *owner;
} Spot;

static Spot step_into(Arena *arena, Spot spot, PathStep step, const Tree *tree) {
    TreePath path = {0};
    EACH (const PathStep, earlier, spot.path) ARENA_PUSH(arena, path, *earlier);
    ARENA_PUSH(arena, path, step);
    if (tree && deem_tree_is_null(tree)) tree = NULL;
    return (Spot){spot.file, path, tree, tree ? tree->place : spot.place, spot.owner};
}

static Spot by_key(Arena *arena, Spot spot, const char *key) {
    const TreeEntry *entry = spot.tree ? deem_tree_find(spot.tree, key) : NULL;
    if (entry) spot.place = entry->key.place;
    return step_into(arena, spot, (PathStep){key}, entry ? &entry->value : NULL);
}

/* One item may be written without a list. */
static uint32_t item_count(Spot spot) {
    if (!spot.tree) return 0;
    return spot.tree->kind == TREE_LIST ? spot.tree->list.count : 1;
}

static Spot by_index(Arena *arena, Spot spot, uint32_t index) {
    if (spot.tree->kind != TREE_LIST) return spot;
    return step_into(arena, spot, (PathStep){NULL, index}, &spot.tree->list.items[index]);
}

/* Its `file` is null if there is none. */
static Spot definition_of(Arena *arena, const Load *load, SymbolKind kind, const char *name) {
    const char *section = deem_file_keys.keys[kind].name;
    EACH (const SourceFile, file, load->project.files) {
        const TreeEntry *entry = deem_tree_find(file->root, section);
        if (!entry || !deem_tree_find(&entry->value, name)) continue;
        Spot root = {file, .tree = file->root};
        root.owner = deem_arena_format(arena, "%s `%s`", deem_symbol_noun(kind), name);
        return by_key(arena, by_key(arena, root, section), name);
    }
    return (Spot){0};
}

/* An errand is a goal that the loader has made of an action. */
static bool is_written_as_goal(const Option *option) {
    return option->is_goal && !option->is_errand;
}

/* The keys that the nearest agent to list the option gives it. */
static Spot overrides_of(Arena *arena, const Load *load, const AgentType *type,
                         const Option *option) {
    const char *name = option->label.text;
    for (;; type = &load->model->agents.items[type->base]) {
        Spot agent = definition_of(arena, load, SYMBOL_AGENT, type->label.text);
        Spot list = by_key(arena, agent, is_written_as_goal(option) ? "goals" : "actions");
        for (uint32_t i = 0; i < item_count(list); i++) {
            const Tree *item = list.tree->kind == TREE_LIST ? tree_part(list.tree, i) : list.tree;
            if (!tree_is(item, name) && !deem_tree_find(item, name)) continue;
            Spot keys = by_key(arena, by_index(arena, list, i), name);
            keys.owner = deem_arena_format(arena, "`%s` of %s", name, agent.owner);
            return keys;
        }
        if (type->base == NO_INDEX) return (Spot){0};
    }
}

static Spot option_key(Arena *arena, const Load *load, const AgentType *type, const Option *option,
                       const char *key) {
    const Model *model = load->model;
    if (option != &model->options.items[option->definition]) {
        Spot overridden = by_key(arena, overrides_of(arena, load, type, option), key);
        if (overridden.tree) return overridden;
    }
    SymbolKind kind = is_written_as_goal(option) ? SYMBOL_GOAL : SYMBOL_ACTION;
    return by_key(arena, definition_of(arena, load, kind, option->label.text), key);
}

/* Its `file` is null if the option has no such consideration. */
static Spot locate(Arena *arena, const Load *load, const AgentType *type, const Option *option,
                   Tunable tunable, uint32_t index) {
    if (tunable == TUNE_PRIORITY) return option_key(arena, load, type, option, "priority");
    Spot list = option_key(arena, load, type, option, "considerations");
    if (index >= item_count(list)) return (Spot){0};
    Spot spot = by_index(arena, list, index);
    if (spot.tree && spot.tree->kind == TREE_SCALAR) {
        spot = definition_of(arena, load, SYMBOL_CONSIDERATION, spot.tree->text);
    }
    spot = by_key(arena, spot, tunable == TUNE_BOOKENDS ? "bookends" : "curve");
    /* The loader has refused circles. */
    while (tunable == TUNE_NAMED_CURVE && spot.tree && spot.tree->kind == TREE_SCALAR) {
        Spot named = definition_of(arena, load, SYMBOL_CURVE, spot.tree->text);
        if (!named.file) break;
        spot = named;
    }
    return spot;
}

static bool is_same_spot(const Spot *a, const Spot *b) {
    if (a->file != b->file || a->path.count != b->path.count) return false;
    for (uint32_t i = 0; i < a->path.count; i++) {
        PathStep left = a->path.items[i], right = b->path.items[i];
        if (left.key && right.key ? strcmp(left.key, right.key) != 0
                                  : left.key != right.key || left.index != right.index) {
            return false;
        }
    }
    return true;
}

/* The model tells cheaply which cannot be the same, and the trees settle the rest. */
static bool may_share(const Consideration *a, const Consideration *b, Tunable tunable) {
    if (tunable == TUNE_NAMED_CURVE && a->curve == b->curve) return true;
    return !memcmp(&a->label.place, &b->label.place, sizeof(Place));
}

static bool uses(Arena *arena, const Load *load, const AgentType *type, const Option *option,
                 Tunable tunable, const Consideration *consideration, const Spot *spot) {
    uint32_t count = tunable == TUNE_PRIORITY ? 1 : option->considerations.count;
    bool is_user = false;
    for (uint32_t i = 0; i < count && !is_user; i++) {
        const Consideration *all = load->model->considerations.items;
        if (consideration &&
            !may_share(consideration, &all[option->considerations.items[i]], tunable))
            continue;
        ArenaMark mark = arena_mark(arena);
        Spot other = locate(arena, load, type, option, tunable, i);
        is_user = is_same_spot(spot, &other);
        arena_rewind(arena, mark);
    }
    return is_user;
}

const char *deem_origin_find(Arena *arena, const Load *load, const Setting *setting,
                             Origin *origin) {
    const Model *model = load->model;
    uint32_t index = model_find(model, NAME_AGENT, deem_name_of(setting->agent_type));
    if (index == NO_INDEX) {
        return deem_arena_format(arena, "there is no agent type `%s`", setting->agent_type);
    }
    const AgentType *type = &model->agents.items[index];
    index = deem_ability_find(type, deem_name_of(setting->option), setting->is_goal);
    if (index == NO_INDEX) {
        return deem_arena_format(arena, "`%s` has no %s `%s`", setting->agent_type,
                                 setting->is_goal ? "goal" : "action", setting->option);
    }
    const Option *option = type->abilities.items[index].option;
    Spot spot = locate(arena, load, type, option, setting->tunable, setting->consideration);
    if (!spot.file) {
        return deem_arena_format(arena, "`%s` has %u consideration%s", setting->option,
                                 (unsigned)option->considerations.count,
                                 plural(option->considerations.count));
    }
    *origin = (Origin){spot.file, spot.path, spot.tree, spot.place, spot.owner};

    const Consideration *consideration =
        setting->tunable == TUNE_PRIORITY
            ? NULL
            : &model->considerations.items[option->considerations.items[setting->consideration]];
    EACH (const AgentType, other, model->agents) {
        EACH (const Ability, ability, other->abilities) {
            if (ability->option->is_errand ||
                (!consideration && ability->option->definition != option->definition) ||
                !uses(arena, load, other, ability->option, setting->tunable, consideration,
                      &spot)) {
                continue;
            }
            const char *user =
                deem_arena_format(arena, "%s: %s", other->label.text, ability->option->label.text);
            ARENA_PUSH(arena, origin->users, user);
        }
    }
    return NULL;
}
