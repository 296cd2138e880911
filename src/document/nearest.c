#include "document/nearest.h"

#include "base/bits.h"
#include "base/text.h"
#include "document/characters.h"

static void spell(Spelling *spelling, const char *text, size_t length) {
    spelling->count = 0;
    spelling->used = 0;
    for (size_t at = 0; at < length && spelling->count < NEAREST_LONGEST;) {
        uint32_t point;
        uint32_t size = utf8_read(text + at, length - at, &point);
        at += MAX(size, 1);
        if (point == '_' || point == '-' || point == ' ') continue;
        point = lower_case(point);
        spelling->letters[spelling->count++] = point;
        spelling->used |= (uint64_t)1 << point % 64;
    }
}

static uint32_t least(uint32_t a, uint32_t b) {
    return MIN(a, b);
}

/* Letters added, dropped, changed or swapped with a neighbour. Gives up above `limit`. */
static uint32_t slips_between(const Spelling *a, const Spelling *b, uint32_t limit) {
    uint32_t rows[3][NEAREST_LONGEST + 1];
    for (uint32_t j = 0; j <= b->count; j++) rows[0][j] = rows[1][j] = rows[2][j] = j;
    for (uint32_t i = 1; i <= a->count; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];
        uint32_t fewest = row[0] = i;
        for (uint32_t j = 1; j <= b->count; j++) {
            uint32_t changed = above[j - 1] + (a->letters[i - 1] != b->letters[j - 1]);
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            bool swapped = i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                           a->letters[i - 2] == b->letters[j - 1];
            if (swapped) row[j] = least(row[j], two_above[j - 2] + 1);
            fewest = least(fewest, row[j]);
        }
        if (fewest > limit) return fewest;
    }
    return rows[a->count % 3][b->count];
}

static bool is_ascii(const char *text, size_t length) {
    while (length && !(text[length - 1] & 0x80)) length--;
    return !length;
}

Nearest deem_nearest_start(const char *written, size_t length) {
    Nearest nearest = {.text = {written, length}, .is_ascii = is_ascii(written, length)};
    spell(&nearest.written, written, length);
    return nearest;
}

/* What other tools and languages call things. */
static const char *const synonyms[][2] = {
    {"boolean", "bool"},
    {"integer", "int"},
    {"number", "float"},
    {"double", "float"},
    {"text", "string"},
    {"vector3", "vec3"},
    {"vector", "vec3"},
    {"preconditions", "requires"},
    {"precondition", "requires"},
    {"conditions", "requires"},
    {"postconditions", "effects"},
    {"steps", "do"},
    {"description", "doc"},
    {"weight", "priority"},
    {"vars", "variables"},
    {"minimum", "min"},
    {"maximum", "max"},
    {"initial", "default"},
    {"inherits", "extends"},
};

const char *deem_synonym_of(const Spelling *written) {
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        const char *word = synonyms[i][0];
        uint32_t same = 0;
        while (same < written->count && word[same] &&
               written->letters[same] == (uint32_t)word[same])
            same++;
        if (same == written->count && !word[same]) return synonyms[i][1];
    }
    return NULL;
}

static bool looks_alike(const Nearest *nearest, const char *candidate) {
    Letters differing[2];
    return deem_look_alike(nearest->text, (Letters){candidate, strlen(candidate)}, differing);
}

static void offer_rival(Nearest *nearest, const char *candidate) {
    if (nearest->rival || !strcmp(candidate, nearest->best)) return;
    Spelling offered;
    spell(&offered, candidate, strlen(candidate));
    bool is_spelt_alike =
        offered.count == nearest->written.count &&
        !memcmp(offered.letters, nearest->written.letters, offered.count * sizeof *offered.letters);
    if (is_spelt_alike || looks_alike(nearest, candidate)) nearest->rival = candidate;
}

/* Of the slips that a better candidate with this many letters may have. */
static uint32_t slip_limit(const Nearest *nearest, uint32_t count) {
    uint32_t beaten = nearest->best ? MAX(nearest->distance, 1) : 5;
    return least(MAX(nearest->written.count, count) / 3, beaten - 1);
}

static bool may_be_near(const Nearest *nearest, uint32_t count, uint64_t used) {
    const Spelling *written = &nearest->written;
    uint32_t limit = slip_limit(nearest, count);
    /* One slip brings in at most one letter and takes out at most one. */
    return MAX(written->count, count) - least(written->count, count) <= limit &&
           bit_count(written->used & ~used) <= limit && bit_count(used & ~written->used) <= limit;
}

Sketch deem_sketch(const char *name) {
    Spelling spelling;
    spell(&spelling, name, strlen(name));
    return (Sketch){spelling.used, (uint8_t)spelling.count, is_ascii(name, strlen(name))};
}

bool deem_nearest_may_take(const Nearest *nearest, Sketch sketch) {
    return !nearest->is_ascii || !sketch.is_ascii ||
           may_be_near(nearest, sketch.count, sketch.used);
}

void deem_nearest_offer(Nearest *nearest, const char *candidate) {
    if (nearest->best && !nearest->distance) {
        offer_rival(nearest, candidate);
        return;
    }
    if (looks_alike(nearest, candidate)) {
        nearest->best = candidate;
        nearest->distance = 0;
        nearest->looks_alike = true;
        return;
    }
    const Spelling *written = &nearest->written;
    Spelling offered;
    spell(&offered, candidate, strlen(candidate));
    if (!may_be_near(nearest, offered.count, offered.used)) return;
    uint32_t limit = slip_limit(nearest, offered.count);
    uint32_t distance = slips_between(written, &offered, limit);
    if (distance > limit) return;
    nearest->best = candidate;
    nearest->distance = distance;
}

static void write_code_points(Writer *writer, Letters letter) {
    for (size_t at = 0; at < letter.length;) {
        uint32_t point;
        uint32_t size = utf8_read(letter.text + at, letter.length - at, &point);
        deem_write_format(writer, " U+%04X", (unsigned)point);
        at += MAX(size, 1);
    }
}

const char *deem_nearest_help(Arena *arena, const Nearest *nearest) {
    if (nearest->rival)
        return deem_arena_format(arena, "did you mean `%s` or `%s`?", nearest->best,
                                 nearest->rival);
    if (!nearest->looks_alike) return deem_arena_format(arena, "did you mean `%s`?", nearest->best);
    Letters differing[2] = {0};
    deem_look_alike(nearest->text, (Letters){nearest->best, strlen(nearest->best)}, differing);
    Writer writer = deem_growing_writer(arena);
    deem_write_format(&writer,
                      "copy `%s`, which looks alike but has other code points:", nearest->best);
    write_code_points(&writer, differing[1]);
    deem_write(&writer, " in place of");
    write_code_points(&writer, differing[0]);
    return writer.buffer;
}
