/* Chooses the sets of fields that get a table: each grows from a field of the goal, taking in what
 * the rules that change it need most. */
#include "planner/heuristic/heuristics.h"

enum { MAX_PATTERNS = 24, MAX_PATTERN_FIELDS = 20, LEAST_ENTRIES = 128 };

typedef struct Chooser {
    const Task *task;
    const Rules *rules;
    uint8_t *is_usable, *is_asked; /* for each field */
    uint32_t *coverage;            /* how many patterns have it */
    ARRAY(uint32_t) *changers;     /* the rules that change it */
    float *pulls; /* how much the pattern at hand depends on it; negative if it is in */
} Chooser;

static void index_rules(Chooser *chooser, Arena *scratch) {
    const Task *task = chooser->task;
    for (uint32_t i = 0; i < task->fields.count; i++) {
        const Field *field = &task->fields.items[i];
        chooser->is_usable[i] =
            field->is_kept && field->coding <= CODING_WHOLE && field->cap > 0 && field->cap < 4096;
    }
    for (uint32_t i = 0; i < chooser->rules->items.count; i++) {
        EACH (const Change, change, chooser->rules->items.items[i].changes) {
            chooser->is_usable[change->field] &= change->kind != CHANGE_TERM;
            ARENA_PUSH(scratch, chooser->changers[change->field], i);
        }
    }
    EACH (const FieldTest, test, task->goal.tests) chooser->is_asked[test->field] = true;
}

static void take_in(Chooser *chooser, uint32_t field, float strength) {
    chooser->pulls[field] = -INFINITY;
    chooser->coverage[field]++;
    float share = strength / (float)MAX(chooser->changers[field].count, 1);
    EACH (const uint32_t, index, chooser->changers[field]) {
        const Operator *rule = &chooser->rules->items.items[*index];
        EACH (const FieldTest, test, rule->tests) chooser->pulls[test->field] += share;
        EACH (const Change, change, rule->changes) {
            if (chooser->is_asked[change->field]) chooser->pulls[change->field] += share;
        }
    }
}

static uint32_t next_field(const Chooser *chooser, uint32_t room) {
    uint32_t best = NO_INDEX;
    float most = 0;
    for (uint32_t i = 0; i < chooser->task->fields.count; i++) {
        if (!chooser->is_usable[i] || chooser->pulls[i] < 0 ||
            chooser->task->fields.items[i].cap >= room)
            continue;
        /* A goal that no table has yet is worth having even if nothing ties it to this one. */
        float pull =
            chooser->pulls[i] + (chooser->is_asked[i] && !chooser->coverage[i] ? 0.05f : 0);
        if (pull > most) {
            most = pull;
            best = i;
        }
    }
    return best;
}

static Indexes grow_pattern(Chooser *chooser, uint32_t seed, uint32_t entries, Arena *arena) {
    uint32_t *fields = ARENA_RAW(arena, uint32_t, MAX_PATTERN_FIELDS);
    uint32_t count = 0;
    memset(chooser->pulls, 0, chooser->task->fields.count * sizeof *chooser->pulls);
    for (uint32_t field = seed; field != NO_INDEX && count < MAX_PATTERN_FIELDS;
         field = next_field(chooser, entries)) {
        fields[count++] = field;
        entries /= chooser->task->fields.items[field].cap + 1;
        take_in(chooser, field,
                chooser->is_asked[field] ? 1 : MIN(chooser->pulls[field], 1) * 0.75f);
    }
    return (Indexes){fields, count};
}

static Patterns cover_goal(Chooser *chooser, uint32_t entries, Arena *arena) {
    Patterns patterns = {0};
    memset(chooser->coverage, 0, chooser->task->fields.count * sizeof *chooser->coverage);
    EACH (const FieldTest, test, chooser->task->goal.tests) {
        if (!chooser->is_usable[test->field] || chooser->coverage[test->field] ||
            patterns.count == MAX_PATTERNS)
            continue;
        Indexes pattern = grow_pattern(chooser, test->field, entries, arena);
        ARENA_PUSH(arena, patterns, pattern);
    }
    return patterns;
}

static uint64_t entries_in(const Task *task, Patterns patterns) {
    uint64_t total = 0;
    EACH (const Indexes, pattern, patterns) {
        uint64_t entries = 1;
        EACH (const uint32_t, field, *pattern) entries *= task->fields.items[*field].cap + 1;
        total += entries;
    }
    return total;
}

Patterns deem_patterns_choose(const Task *task, const Rules *rules, uint32_t entries, Arena *arena,
                              Arena *scratch) {
    uint32_t count = task->fields.count;
    Chooser chooser = {task,
                       rules,
                       ARENA_RAW(scratch, uint8_t, count),
                       ARENA_NEW(scratch, uint8_t, count),
                       ARENA_RAW(scratch, uint32_t, count),
                       arena_zeroed(scratch, count, sizeof *chooser.changers),
                       ARENA_RAW(scratch, float, count)};
    index_rules(&chooser, scratch);
    /* The largest tables that still cover the goal within the allowance. */
    for (uint32_t each = entries;; each /= 2) {
        Patterns patterns = cover_goal(&chooser, each, arena);
        if (each <= LEAST_ENTRIES || entries_in(task, patterns) <= entries) return patterns;
    }
}
