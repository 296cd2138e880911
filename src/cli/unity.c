#include "cli/unity.h"

#include <float.h>
#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "document/characters.h"
#include "document/skim.h"

enum { TIME, VALUE, IN_SLOPE, OUT_SLOPE, IN_WEIGHT, OUT_WEIGHT, WEIGHTED_MODE, FIELD_COUNT };
enum { WEIGHTED_IN = 1, WEIGHTED_OUT = 2 };

/* Unity's scripting API calls the slopes tangents, and serialisers that go through it do too. */
static const char *const field_names[FIELD_COUNT][2] = {
    {"time"},     {"value"},     {"inSlope", "inTangent"}, {"outSlope", "outTangent"},
    {"inWeight"}, {"outWeight"}, {"weightedMode"}};

typedef struct Frame {
    uint32_t start, line; /* of its mapping; the line is 0 before the first */
    double fields[FIELD_COUNT];
    unsigned given; /* a bit for each field */
} Frame;

typedef struct Search {
    Arena *arena;
    Skim skim;
    uint32_t counted, line; /* lines are counted up to an offset */
    const char *object;
    UnityCurves curves;
    UnityCurve curve;
    bool has_slopes;      /* without any, a list of times and values is something else */
    uint32_t list, owner; /* the starts of the curve's list, and of the mapping around that */
    Frame frame;
} Search;

static uint32_t line_at(Search *search, uint32_t offset) {
    for (; search->counted < offset; search->counted++) {
        search->line += search->skim.text[search->counted] == '\n';
    }
    return search->line;
}

static const char *text_of(Search *search, Span span) {
    return deem_arena_text(search->arena, search->skim.text + span.start, span.end - span.start);
}

static void refuse(Search *search, uint32_t line, const char *mistake) {
    if (search->curve.mistake) return;
    search->curve.mistake = mistake;
    search->curve.line = line;
}

static float weight_of(const Frame *frame, int field, unsigned side) {
    double mode = frame->fields[WEIGHTED_MODE];
    bool counts = mode == side || mode == (WEIGHTED_IN | WEIGHTED_OUT);
    return counts ? (float)fmin(fmax(frame->fields[field], 0), 1) : NAN;
}

static float narrowed(double number) {
    return fabs(number) <= FLT_MAX ? (float)number : (float)copysign(INFINITY, number);
}

static void end_frame(Search *search) {
    Frame frame = search->frame;
    UnityCurve *curve = &search->curve;
    search->frame = (Frame){0};
    if (!frame.line) return;
    CurveKey key = {narrowed(frame.fields[TIME]),
                    narrowed(frame.fields[VALUE]),
                    narrowed(frame.fields[IN_SLOPE]),
                    narrowed(frame.fields[OUT_SLOPE]),
                    weight_of(&frame, IN_WEIGHT, WEIGHTED_IN),
                    weight_of(&frame, OUT_WEIGHT, WEIGHTED_OUT)};
    for (int field = TIME; field <= OUT_SLOPE; field++) {
        if (frame.given & 1u << field) continue;
        refuse(search, frame.line,
               deem_arena_format(search->arena, "this key has no `%s`", field_names[field][0]));
    }
    if (!isfinite(key.time) || !isfinite(key.value)) {
        refuse(search, frame.line, "a key's time and value must be finite");
    }
    const CurveKey *last = curve->keys.count ? &curve->keys.items[curve->keys.count - 1] : NULL;
    /* Unity spells a jump as two keys at one time. */
    if (last && key.time == last->time) key.time += fmaxf(fabsf(key.time), 1) * 1e-6f;
    if (last && key.time <= last->time) refuse(search, frame.line, "the times of keys must rise");
    ARENA_PUSH(search->arena, curve->keys, key);
}

static void end_curve(Search *search) {
    end_frame(search);
    if (search->has_slopes) ARENA_PUSH(search->arena, search->curves, search->curve);
    search->has_slopes = false;
}

/* The nearest key that is the game's own word, and not one of Unity's. */
static const char *field_of(Search *search, uint32_t depth) {
    const Skim *skim = &search->skim;
    while (depth--) {
        const Level *level = &skim->levels[depth];
        bool is_unitys =
            skim_spells(skim, level->key, "m_Curve") || skim_spells(skim, level->key, "keys");
        if (!level->is_list && !is_unitys) return text_of(search, level->key);
    }
    return "";
}

static void enter_frame(Search *search, uint32_t depth) {
    const Level *mapping = &search->skim.levels[depth];
    uint32_t line = line_at(search, search->skim.scalar.start);
    if (mapping[-1].start != search->list) {
        end_curve(search);
        search->list = mapping[-1].start;
        search->owner = depth > 1 ? mapping[-2].start : NO_INDEX;
        search->curve = (UnityCurve){search->object, field_of(search, depth), line};
    }
    if (search->frame.line && mapping->start == search->frame.start) return;
    end_frame(search);
    search->frame = (Frame){mapping->start, line};
}

/* The field that a level is at, if it is a mapping in a list; else FIELD_COUNT. */
static int field_at(const Skim *skim, uint32_t depth) {
    if (!depth || depth >= skim->depth || !skim->levels[depth - 1].is_list) return FIELD_COUNT;
    for (int field = 0; field < FIELD_COUNT; field++) {
        for (int i = 0; i < 2 && field_names[field][i]; i++) {
            if (skim_spells(skim, skim->levels[depth].key, field_names[field][i])) return field;
        }
    }
    return FIELD_COUNT;
}

static void read_field(Search *search, int field) {
    const char *text = text_of(search, search->skim.scalar);
    const char *word = text + (*text == '-');
    double *number = &search->frame.fields[field];
    search->frame.given |= 1u << field;
    if (!strcmp(word, "Infinity") || !strcmp(word, "∞")) {
        *number = INFINITY;
    } else if (!*text || deem_number_parse(text, strlen(text), number) != strlen(text)) {
        refuse(search, search->line,
               deem_arena_format(search->arena, "`%s` is `%.*s`, which is no number",
                                 field_names[field][0], deem_whole_length(text, 40), text));
    }
}

static void read_value(Search *search) {
    const Skim *skim = &search->skim;
    const Level *level = &skim->levels[skim->depth - 1];
    if (skim_spells(skim, level->key, "m_Name")) search->object = text_of(search, skim->scalar);
    bool is_wrap_mode = skim_spells(skim, level->key, "m_PreInfinity") ||
                        skim_spells(skim, level->key, "m_PostInfinity");
    if (is_wrap_mode && level->start == search->owner) {
        search->curve.wraps |= !skim_spells(skim, skim->scalar, "2");
    }
    for (uint32_t outward = 1; outward <= 2; outward++) {
        int field = field_at(skim, skim->depth - outward);
        if (field == FIELD_COUNT) continue;
        enter_frame(search, skim->depth - outward);
        search->has_slopes |= field == IN_SLOPE || field == OUT_SLOPE;
        search->curve.is_of_vectors |= outward == 2;
        if (outward == 1) read_field(search, field);
        return;
    }
}

UnityCurves deem_unity_curves(Arena *arena, FileBytes file, bool *is_whole) {
    const char *text = file.data + (strncmp(file.data, "\xef\xbb\xbf", 3) ? 0 : 3);
    Search search = {arena,
                     {text, (uint32_t)(file.length - (size_t)(text - file.data))},
                     .line = 1,
                     .object = "",
                     .list = NO_INDEX,
                     .owner = NO_INDEX};
    Skim *skim = &search.skim;
    skim->is_json = is_one_of(text[strspn(text, " \t\r\n")], "[{");
    while (deem_skim_next(skim)) {
        if (skim->is_key && skim->depth == 1 && !skim->is_json) search.object = "";
        if (!skim->is_key && skim->depth) read_value(&search);
    }
    end_curve(&search);
    *is_whole = skim->depth < NESTING_LIMIT;
    return search.curves;
}
