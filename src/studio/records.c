#include "studio/records.h"

#include <float.h>
#include <stdlib.h>

typedef struct Placing {
    const Datum *option;
    bool is_dropped;
    double tier, score;
} Placing;

static int compare_placings(const void *left, const void *right) {
    const Placing *a = left;
    const Placing *b = right;
    if (a->is_dropped != b->is_dropped) return a->is_dropped ? 1 : -1;
    if (a->tier != b->tier) return a->tier < b->tier ? 1 : -1;
    if (a->score != b->score) return a->score < b->score ? 1 : -1;
    return (a->option > b->option) - (a->option < b->option);
}

Datums deem_rank_options(Arena *arena, const Datum *decision) {
    const Datum *options = deem_datum_get(decision, "options");
    Placing *placings = ARENA_RAW(arena, Placing, options->parts.count);
    for (uint32_t i = 0; i < options->parts.count; i++) {
        const Datum *option = &options->parts.items[i];
        placings[i] = (Placing){option, deem_datum_get(option, "dropped")->kind == DATUM_TEXT,
                                fmax(deem_datum_get(option, "tier")->number, -INFINITY),
                                fmax(deem_datum_get(option, "score")->number, 0)};
    }
    qsort(placings, options->parts.count, sizeof *placings, compare_placings);
    Datums ranked = {0};
    for (uint32_t i = 0; i < options->parts.count; i++) {
        ARENA_PUSH(arena, ranked, placings[i].option);
    }
    return ranked;
}

Vec3 deem_datum_vec3(const Datum *list) {
    float parts[3] = {0};
    for (uint32_t i = 0; i < MIN(list->parts.count, COUNT_OF(parts)); i++) {
        double part = list->parts.items[i].number;
        parts[i] = fabs(part) <= FLT_MAX ? (float)part : 0;
    }
    return (Vec3){parts[0], parts[1], parts[2]};
}

Phrase deem_datum_phrase(Arena *arena, const Datum *object) {
    Texts args = {0};
    EACH (const Datum, arg, deem_datum_get(object, "args")->parts)
        ARENA_PUSH(arena, args, arg->text);
    return deem_phrase_of(arena, deem_datum_get(object, "name")->text, args);
}
