/* Those that are unchanged are paired first, and then the rest, from the most alike down. */
#include "studio/editing/likeness.h"

#include <stdlib.h>

#include "document/characters.h"
#include "studio/editing/settings.h"

/* An old item and a new one that have something in common. */
typedef struct Candidate {
    uint32_t from, to;
    double input, rest; /* how alike they are, where each value counts from 0 to 1 */
    double bookends;    /* their share of `rest` */
    bool is_rest_same;
} Candidate;

typedef struct Matching {
    const Tree *old, *list;
    Successor *successors;
    uint32_t *sources; /* for each new item, or NO_INDEX */
    ARRAY(Candidate) candidates;
} Matching;

/* Moves on to the next name or number. False at the end. */
static bool next_word(const char *text, Span *word) {
    while (text[word->end] && !is_word_byte(text[word->end])) word->end++;
    word->start = word->end;
    while (is_word_byte(text[word->end])) word->end++;
    return word->start < word->end;
}

static bool has_word(const char *text, const char *wanted, size_t length) {
    for (Span word = {0}; next_word(text, &word);) {
        if (word.end - word.start == length && !memcmp(text + word.start, wanted, length))
            return true;
    }
    return false;
}

/* The share of the words of `a` that `b` has too. */
static double shared_words(const char *a, const char *b) {
    unsigned count = 0, shared = 0;
    for (Span word = {0}; next_word(a, &word); count++) {
        shared += has_word(b, a + word.start, word.end - word.start);
    }
    return count ? (double)shared / count : 0;
}

/* Spaces do not count. The same words in another expression, as in `x - y`, are not quite it. */
static double input_likeness(const char *a, const char *b) {
    for (const char *left = a, *right = b;; left++, right++) {
        left += strspn(left, " \t\n");
        right += strspn(right, " \t\n");
        if (*left != *right) return 0.375 * (shared_words(a, b) + shared_words(b, a));
        if (!*left) return 1;
    }
}

static double likeness_of(const Tree *a, const Tree *b) {
    if (deem_same_tree(a, b)) return 1;
    if (a->kind != b->kind) return 0;
    double sum = 0;
    for (uint32_t i = 0; i < tree_part_count(a); i++) {
        if (a->kind == TREE_MAPPING) {
            const TreeEntry *other = deem_tree_find(b, a->mapping.items[i].key.text);
            if (other) sum += likeness_of(tree_part(a, i), &other->value);
        } else if (i < b->list.count) {
            sum += likeness_of(tree_part(a, i), tree_part(b, i));
        }
    }
    return sum / MAX(1, MAX(tree_part_count(a), tree_part_count(b)));
}

static Candidate candidate_of(const Matching *matching, uint32_t from, uint32_t to) {
    const Tree *old = tree_part(matching->old, from), *item = tree_part(matching->list, to);
    const char *input = deem_input_of(old), *other_input = deem_input_of(item);
    Candidate candidate = {from, to};
    if (!input || !other_input) return candidate;
    candidate.input = input_likeness(input, other_input);
    EACH (const TreeEntry, entry, old->mapping) {
        const TreeEntry *other = deem_tree_find(item, entry->key.text);
        bool is_input = entry->value.kind == TREE_SCALAR && entry->value.text == input;
        double likeness = other && !is_input ? likeness_of(&entry->value, &other->value) : 0;
        candidate.rest += likeness;
        if (tree_is(&entry->key, "bookends")) candidate.bookends = likeness;
    }
    candidate.is_rest_same = candidate.rest >= MAX(old->mapping.count, item->mapping.count) - 1;
    return candidate;
}

static double score_of(const Candidate *candidate) {
    return candidate->input + candidate->rest;
}

static uint32_t distance_of(const Candidate *candidate) {
    return MAX(candidate->from, candidate->to) - MIN(candidate->from, candidate->to);
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (score_of(a) != score_of(b)) return score_of(a) > score_of(b) ? -1 : 1;
    if (distance_of(a) != distance_of(b)) return distance_of(a) < distance_of(b) ? -1 : 1;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

static bool are_free(const Matching *matching, uint32_t from, uint32_t to) {
    return matching->successors[from].place == NO_INDEX && matching->sources[to] == NO_INDEX;
}

static void pair(Matching *matching, uint32_t from, uint32_t to, bool is_guess) {
    matching->successors[from] = (Successor){to, is_guess};
    matching->sources[to] = from;
}

static uint32_t count_twins(const Tree *list, const Tree *item) {
    uint32_t count = 0;
    EACH (const Tree, other, list->list) count += deem_same_tree(item, other);
    return count;
}

/* Twins keep their order. If their number has changed, only their places tell them apart. */
static void pair_unchanged(Matching *matching, bool is_last_try) {
    for (uint32_t from = 0; from < matching->old->list.count; from++) {
        const Tree *item = tree_part(matching->old, from);
        uint32_t had = count_twins(matching->old, item), has = count_twins(matching->list, item);
        bool may_move = had == has || (is_last_try && had < has);
        for (uint32_t to = 0; to < matching->list->list.count; to++) {
            if ((may_move || to == from) && are_free(matching, from, to) &&
                deem_same_tree(item, tree_part(matching->list, to))) {
                pair(matching, from, to, false);
            }
        }
    }
}

static bool is_settled(const Matching *matching, uint32_t from) {
    return from != NO_INDEX && matching->successors[from].place != NO_INDEX &&
           !matching->successors[from].is_guess;
}

/* Whether `other` wants one of the same two items, with as good a claim. */
static bool is_rival(const Matching *matching, const Candidate *best, const Candidate *other) {
    if ((other->from == best->from) == (other->to == best->to) ||
        is_settled(matching, other->from) || is_settled(matching, matching->sources[other->to])) {
        return false;
    }
    const Tree *old = matching->old, *list = matching->list;
    bool is_twin = deem_same_tree(tree_part(old, best->from), tree_part(old, other->from)) &&
                   deem_same_tree(tree_part(list, best->to), tree_part(list, other->to));
    /* Many have the same curve, so the input and then the bookends say more. */
    bool is_closer =
        other->input != best->input ? other->input > best->input : other->bookends > best->bookends;
    return !is_twin && (is_closer || score_of(other) >= score_of(best));
}

static void pair_alike(Arena *arena, Matching *matching) {
    for (uint32_t from = 0; from < matching->old->list.count; from++) {
        for (uint32_t to = 0; to < matching->list->list.count; to++) {
            if (!are_free(matching, from, to)) continue;
            Candidate candidate = candidate_of(matching, from, to);
            if (candidate.input > 0 || candidate.rest >= 1) {
                ARENA_PUSH(arena, matching->candidates, candidate);
            }
        }
    }
    if (!matching->candidates.count) return;
    qsort(matching->candidates.items, matching->candidates.count, sizeof(Candidate),
          compare_candidates);
    EACH (const Candidate, best, matching->candidates) {
        if (!are_free(matching, best->from, best->to)) continue;
        bool is_guess = best->input < 1 && !best->is_rest_same;
        EACH (const Candidate, other, matching->candidates) {
            is_guess = is_guess || is_rival(matching, best, other);
        }
        pair(matching, best->from, best->to, is_guess);
    }
}

Successor deem_successor_of(Arena *arena, const Tree *old, const Tree *list, uint32_t place) {
    if (deem_same_tree(old, list)) return (Successor){place};
    ArenaMark mark = arena_mark(arena);
    Matching matching = {old, list};
    matching.successors = ARENA_RAW(arena, Successor, old->list.count);
    matching.sources = ARENA_RAW(arena, uint32_t, list->list.count);
    for (uint32_t i = 0; i < old->list.count; i++) matching.successors[i] = (Successor){NO_INDEX};
    for (uint32_t i = 0; i < list->list.count; i++) matching.sources[i] = NO_INDEX;
    pair_unchanged(&matching, false);
    pair_unchanged(&matching, true);
    pair_alike(arena, &matching);
    Successor successor = matching.successors[place];
    arena_rewind(arena, mark);
    return successor;
}

static bool has_same(const Tree *a, const Tree *b, const char *key) {
    const TreeEntry *left = deem_tree_find(a, key), *right = deem_tree_find(b, key);
    return left && right && deem_same_tree(&left->value, &right->value);
}

/* Twins keep their order. */
static uint32_t find_twin(const Tree *old, const Tree *list, uint32_t place) {
    const Tree *wall = tree_part(old, place);
    uint32_t earlier = 0;
    for (uint32_t i = 0; i < place; i++) earlier += deem_same_tree(wall, tree_part(old, i));
    for (uint32_t i = 0; i < list->list.count; i++) {
        if (deem_same_tree(wall, tree_part(list, i)) && !earlier--) return i;
    }
    return NO_INDEX;
}

Successor deem_successor_of_wall(const Tree *old, const Tree *list, uint32_t place) {
    Successor best = {find_twin(old, list, place)};
    if (best.place != NO_INDEX) return best;
    const Tree *wall = tree_part(old, place);
    int most = 0;
    for (uint32_t i = 0; i < list->list.count; i++) {
        const Tree *other = tree_part(list, i);
        const int score = 3 * has_same(wall, other, "name") + has_same(wall, other, "from") +
                          has_same(wall, other, "to");
        if (!score || score < most || count_twins(old, other)) continue;
        best = (Successor){score > most ? i : best.place, score == most};
        most = score;
    }
    /* With both ends elsewhere, it may as well be a new wall. */
    const bool is_replaced =
        !most && old->list.count == list->list.count && !count_twins(old, tree_part(list, place));
    return is_replaced ? (Successor){place, true} : best;
}
