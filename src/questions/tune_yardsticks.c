/* The numbers that the tests read themselves. To change one would change what a test asks for, and
 * not what an agent does. */
#include "questions/tuner.h"

typedef struct Marker {
    Tuner *tuner;
    const Load *load;
    Symbols uses; /* of constants, named expressions and scenarios */
    Map followed;
    uint32_t test;
} Marker;

static const char *section_of(SymbolKind kind) {
    return kind == SYMBOL_CONSTANT     ? "constants"
           : kind == SYMBOL_EXPRESSION ? "expressions"
           : kind == SYMBOL_SCENARIO   ? "scenarios"
                                       : NULL;
}

static uint64_t key_of(Place place) {
    return hash_add(hash_add(place.file, place.line), place.column);
}

static bool is_before(Place a, Place b) {
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

static void mark_tree(Marker *marker, const Tree *tree);

/* With what each profile gives a constant. */
static void mark_definition(Marker *marker, const Symbol *use) {
    Arena *arena = marker->tuner->arena;
    const Project *project = &marker->load->project;
    const uint64_t key = hash_add(use->name, use->kind);
    if (map_get(&marker->followed, key) != NO_INDEX) return;
    deem_map_put(arena, &marker->followed, key, 0);
    mark_tree(marker,
              deem_address_of_definition(arena, project, section_of(use->kind), use->text).tree);
    if (use->kind != SYMBOL_CONSTANT) return;
    EACH (const Profile, profile, marker->load->model->profiles)
        mark_tree(marker,
                  deem_address_in_profile(arena, project, profile->label.text, use->text).tree);
}

static void mark_tree(Marker *marker, const Tree *tree) {
    if (!tree) return;
    for (uint32_t i = 0; i < tree_part_count(tree); i++) mark_tree(marker, tree_part(tree, i));
    Map *marks = &marker->tuner->yardsticks;
    if (tree->kind != TREE_SCALAR || !tree->length ||
        map_get(marks, key_of(tree->place)) != NO_INDEX)
        return;
    deem_map_put(marker->tuner->arena, marks, key_of(tree->place), marker->test);
    const Place last = project_inner_place(&marker->load->project, tree, tree->length - 1, 1);
    EACH (const Symbol, use, marker->uses) {
        if (use->place.file == tree->place.file && !is_before(use->place, tree->place) &&
            !is_before(last, use->place))
            mark_definition(marker, use);
    }
}

void deem_find_yardsticks(Tuner *tuner) {
    const Load *load = tuner->request->load;
    Marker marker = {tuner, load};
    EACH (const Symbol, symbol, load->symbols) {
        if (symbol->role == ROLE_REFERENCE && section_of(symbol->kind))
            ARENA_PUSH(tuner->arena, marker.uses, *symbol);
    }
    EACH (const uint32_t, index, tuner->all) {
        const char *title = load->model->tests.items[*index].label.text;
        marker.test = *index;
        mark_tree(&marker,
                  deem_address_of_definition(tuner->arena, &load->project, "tests", title).tree);
    }
}

const Test *deem_test_that_reads(const Tuner *tuner, const Tree *value) {
    const uint32_t index = value ? map_get(&tuner->yardsticks, key_of(value->place)) : NO_INDEX;
    return index == NO_INDEX ? NULL : &tuner->request->load->model->tests.items[index];
}
