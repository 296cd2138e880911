/* Follows the loader's rules through the trees: an agent's override comes before the option's own
 * definition, and an agent that does not list an option has its base's. */
#include "host/text/origin.h"

/* A value of a file, with the way to it. */
typedef struct Spot {
    const SourceFile *file;
    TreePath path;
    const Tree *tree; /* null if it is not written */
    Place place;      /* of the last thing on the way that is */
    const char *owner;
    const Tree *holder; /* the list or mapping that it is, or would be, a part of */
} Spot;

/* Adds the steps from `tree` to where the file itself writes `wanted`. */
static bool find_anchor(Arena *arena, const Tree *tree, const Tree *wanted, TreePath *path) {
    if (tree->aliased) return false;
    Span span = wanted->span;
    if (tree->kind == wanted->kind && !memcmp(&tree->span, &span, sizeof span)) return true;
    /* A section may lie in several documents, so its span says nothing. */
    if (path->count > 1 && (span.start < tree->span.start || span.end > tree->span.end))
        return false;
    for (uint32_t i = 0; i < tree_part_count(tree); i++) {
        ARENA_PUSH(arena, *path,
                   tree->kind == TREE_LIST ? (PathStep){NULL, i}
                                           : (PathStep){tree->mapping.items[i].key.text});
        if (find_anchor(arena, tree_part(tree, i), wanted, path)) return true;
        path->count--;
    }
    return false;
}

static Spot step_into(Arena *arena, Spot spot, PathStep step, const Tree *tree) {
    TreePath path = {0};
    if (!tree || !tree->aliased || !find_anchor(arena, spot.file->root, tree, &path)) {
        EACH (const PathStep, earlier, spot.path) ARENA_PUSH(arena, path, *earlier);
        ARENA_PUSH(arena, path, step);
    }
    if (tree && deem_tree_is_null(tree)) tree = NULL;
    return (Spot){spot.file, path, tree, tree ? tree->place : spot.place, spot.owner, spot.tree};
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

static Spot section_of(Arena *arena, const SourceFile *file, SymbolKind kind) {
    return by_key(arena, (Spot){file, .tree = file->root}, deem_file_keys.keys[kind].name);
}

static Spot definition_in(Arena *arena, Spot section, SymbolKind kind, const char *name) {
    section.owner = deem_arena_format(arena, "%s `%s`", deem_symbol_noun(kind), name);
    return by_key(arena, section, name);
}

/* Its `file` is null if there is none. */
static Spot definition_of(Arena *arena, const Load *load, SymbolKind kind, const char *name) {
    EACH (const SourceFile, file, load->project.files) {
        const TreeEntry *entry = deem_tree_find(file->root, deem_file_keys.keys[kind].name);
        if (!entry || !deem_tree_find(&entry->value, name)) continue;
        return definition_in(arena, section_of(arena, file, kind), kind, name);
    }
    return (Spot){0};
}

/* The keys that an item of an agent's `actions` or `goals` gives the option. */
static Spot overrides_in(Arena *arena, Spot item, const char *name) {
    item.owner = deem_arena_format(arena, "`%s` of %s", name, item.owner);
    return by_key(arena, item, name);
}

/* An action goal is a goal that the loader has made of an action. */
static bool is_written_as_goal(const Option *option) {
    return option->is_goal && !option->is_action_goal;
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
            return overrides_in(arena, by_index(arena, list, i), name);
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

/* Whether `other` lacks the same key, in a mapping that would get it from `spot`'s by `<<`. */
static bool would_inherit(const Spot *spot, const Spot *other) {
    if (spot->tree || other->tree || spot->file != other->file || !spot->holder || !other->holder ||
        other->holder->kind != TREE_MAPPING) {
        return false;
    }
    Span span = spot->holder->span;
    EACH (const TreeEntry, entry, other->holder->mapping) {
        uint32_t at = entry->key.span.start;
        if (entry->key.aliased && at >= span.start && at < span.end) return true;
    }
    return false;
}

static bool may_have_anchors(const SourceFile *file) {
    return !file->is_json && strchr(file->text, '&');
}

/* Without anchors, the model tells cheaply which cannot be the same, and the trees settle the rest.
 */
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
        is_user = is_same_spot(spot, &other) || would_inherit(spot, &other);
        arena_rewind(arena, mark);
    }
    return is_user;
}

static Origin origin_at(Spot spot, Tunable tunable) {
    return (Origin){spot.file, spot.path, spot.tree, spot.place, spot.owner, spot.holder, tunable};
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
    *origin = origin_at(spot, setting->tunable);

    bool has_anchors = may_have_anchors(spot.file);
    const Consideration *consideration =
        setting->tunable == TUNE_PRIORITY || has_anchors
            ? NULL
            : &model->considerations.items[option->considerations.items[setting->consideration]];
    EACH (const AgentType, other, model->agents) {
        EACH (const Ability, ability, other->abilities) {
            if (ability->option->is_action_goal ||
                (!consideration && !has_anchors &&
                 ability->option->definition != option->definition) ||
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

static void list_consideration(Arena *arena, Spot spot, Origins *origins) {
    if (!spot.tree || spot.tree->kind != TREE_MAPPING) return;
    ARENA_PUSH(arena, *origins, origin_at(by_key(arena, spot, "bookends"), TUNE_BOOKENDS));
    ARENA_PUSH(arena, *origins, origin_at(by_key(arena, spot, "curve"), TUNE_CURVE));
}

static void list_option(Arena *arena, Spot spot, Origins *origins) {
    ARENA_PUSH(arena, *origins, origin_at(by_key(arena, spot, "priority"), TUNE_PRIORITY));
    Spot list = by_key(arena, spot, "considerations");
    for (uint32_t i = 0; i < item_count(list); i++) {
        list_consideration(arena, by_index(arena, list, i), origins);
    }
}

/* An agent that overrides no priority has none of its own to tune. */
static void list_overrides(Arena *arena, Spot list, Origins *origins) {
    for (uint32_t i = 0; i < item_count(list); i++) {
        Spot item = by_index(arena, list, i);
        if (!item.tree || item.tree->kind != TREE_MAPPING) continue;
        EACH (const TreeEntry, entry, item.tree->mapping) {
            Origins own = {0};
            list_option(arena, overrides_in(arena, item, entry->key.text), &own);
            EACH (const Origin, origin, own) {
                if (origin->value || origin->tunable != TUNE_PRIORITY) {
                    ARENA_PUSH(arena, *origins, *origin);
                }
            }
        }
    }
}

static void list_agent(Arena *arena, Spot spot, Origins *origins) {
    list_overrides(arena, by_key(arena, spot, "actions"), origins);
    list_overrides(arena, by_key(arena, spot, "goals"), origins);
}

static void list_walls(Arena *arena, Spot level, Origins *origins) {
    Spot list = by_key(arena, level, "walls");
    for (uint32_t i = 0; i < item_count(list); i++) {
        ARENA_PUSH(arena, *origins, origin_at(by_index(arena, list, i), TUNE_WALL));
    }
}

Origins deem_origins_of_walls(Arena *arena, const Load *load, const char *level) {
    Origins origins = {0};
    list_walls(arena, definition_of(arena, load, SYMBOL_LEVEL, level), &origins);
    return origins;
}

Origins deem_origins_of(Arena *arena, const Load *load) {
    static const struct {
        SymbolKind kind;
        void (*list)(Arena *arena, Spot spot, Origins *origins);
    } sections[] = {{SYMBOL_CONSIDERATION, list_consideration},
                    {SYMBOL_ACTION, list_option},
                    {SYMBOL_GOAL, list_option},
                    {SYMBOL_AGENT, list_agent},
                    {SYMBOL_LEVEL, list_walls}};
    Origins origins = {0};
    EACH (const SourceFile, file, load->project.files) {
        for (size_t i = 0; i < COUNT_OF(sections); i++) {
            Spot section = section_of(arena, file, sections[i].kind);
            if (!section.tree || section.tree->kind != TREE_MAPPING) continue;
            EACH (const TreeEntry, entry, section.tree->mapping) {
                sections[i].list(arena,
                                 definition_in(arena, section, sections[i].kind, entry->key.text),
                                 &origins);
            }
        }
    }
    return origins;
}
