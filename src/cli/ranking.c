#include "cli/ranking.h"

#include <stdlib.h>

#include "base/number.h"
#include "cli/figures.h"
#include "cli/table.h"

enum { ARGUMENT_CHOICES_SHOWN = 5 };

typedef struct Ranking {
    Session *session;
    const Choices *choices;
    Table table;
    float full_score;     /* what fills a bar */
    const Choice *ranked; /* by group, and in each the best first */
    uint32_t hidden;
} Ranking;

/* A text in the first column, as far in as an option of that depth. */
static const char *indented(const Ranking *ranking, const Choice *choice, const char *text) {
    return deem_arena_format(&ranking->session->arena, "%*s%s", 2 * (int)choice->option.depth, "",
                             text);
}

static const char *score_text(Arena *arena, float score) {
    NumberText number = score < 1e9f ? deem_fixed_text(score, 3) : deem_float_text(score);
    return deem_arena_format(arena, "%s", number.text);
}

static void add_considerations(Ranking *ranking, const Choice *choice) {
    Arena *arena = &ranking->session->arena;
    Ink ink = choice->option.dropped ? INK_DIM : INK_PLAIN;
    EACH (const deem_consideration, consideration, choice->considerations) {
        TABLE_ADD(
            &ranking->table,
            {indented(ranking, choice, deem_arena_format(arena, "    %s", consideration->text)),
             ink},
            {deem_number_brief(arena, consideration->input), ink},
            {score_text(arena, consideration->normalized), ink},
            {score_text(arena, consideration->score), consideration->score > 0 ? ink : INK_BAD},
            {deem_bar_text(ranking->table.console, consideration->score, false), INK_DIM});
    }
    if (choice->option.priority != 1 && !choice->option.dropped && choice->considerations.count) {
        const char *priority = deem_number_brief(arena, choice->option.priority);
        TABLE_ADD(&ranking->table, {indented(ranking, choice, "    priority")}, {0}, {0},
                  {deem_arena_format(arena, "× %s", priority)});
    }
}

/* A consideration without a name has shown its input already, though not what is to blame. */
static bool is_an_input(const Choice *choice, const char *readout) {
    if (strstr(readout, " blocks the ") || strstr(readout, " hides ")) return false;
    EACH (const deem_consideration, consideration, choice->considerations) {
        size_t length = strlen(consideration->text);
        if (!strncmp(readout, consideration->text, length) && !strncmp(readout + length, " is ", 4))
            return true;
    }
    return false;
}

static void add_readouts(Ranking *ranking, const Choice *choice) {
    const Inspector *inspector = &ranking->session->inspector;
    Arena *arena = &ranking->session->arena;
    Texts all = choice->readouts, shown = {0};
    if (ranking->choices->type)
        all = deem_readout_texts(inspector,
                                 deem_choice_readouts(inspector, ranking->choices, choice));
    EACH (const char *, readout, all) {
        if (!is_an_input(choice, *readout)) ARENA_PUSH(arena, shown, *readout);
    }
    if (!shown.count) return;
    TABLE_ADD(&ranking->table, {indented(ranking, choice, "    with"), INK_DIM}, {0}, {0}, {0},
              {deem_join(arena, shown, ", "), INK_DIM});
}

static void add_choice(Ranking *ranking, const Choice *choice) {
    Arena *arena = &ranking->session->arena;
    const deem_option *option = &choice->option;
    bool is_pick = choice->is_taken;
    const char *name = deem_arena_format(
        arena, "%s %s%s", is_pick ? ">" : " ",
        deem_choice_is_goal(ranking->choices, choice) ? "goal " : "", choice->call.text);
    if (choice->channels && *choice->channels)
        name = deem_arena_format(arena, "%s %s", name, choice->channels);
    name = indented(ranking, choice, name);
    if (option->dropped) {
        TABLE_ADD(
            &ranking->table, {name, INK_DIM}, {0}, {0}, {"-", INK_DIM},
            {deem_drop_text(&ranking->session->inspector, ranking->choices, choice), INK_DIM});
    } else {
        TABLE_ADD(&ranking->table, {name, INK_BOLD}, {0}, {0},
                  {score_text(arena, option->score), INK_BOLD},
                  {deem_bar_text(ranking->table.console, option->score / ranking->full_score, true),
                   is_pick ? INK_GOOD : INK_NAME});
    }
    add_considerations(ranking, choice);
    add_readouts(ranking, choice);
}

static int compare_choices(const void *left, const void *right) {
    const deem_option *a = &((const Choice *)left)->option;
    const deem_option *b = &((const Choice *)right)->option;
    uint32_t a_group = ((const Choice *)left)->group, b_group = ((const Choice *)right)->group;
    if (a_group != b_group) return a_group < b_group ? -1 : 1;
    if (!a->dropped != !b->dropped) return a->dropped ? 1 : -1;
    if (!a->dropped && a->tier != b->tier) return a->tier > b->tier ? -1 : 1;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    return ((const Choice *)left)->index < ((const Choice *)right)->index ? -1 : 1;
}

/* Opens each tier, if there are several, and the agent's dropped options. */
static void add_heading(Ranking *ranking, const Choice *choice, const deem_option *previous,
                        bool has_tiers) {
    const deem_option *option = &choice->option;
    if (option->dropped) {
        if (previous && !previous->dropped && !choice->group) TABLE_ADD(&ranking->table, {0});
    } else if (has_tiers && (!previous || previous->tier != option->tier)) {
        const char *tier =
            deem_arena_format(&ranking->session->arena, "tier %ld", (long)option->tier);
        TABLE_ADD(&ranking->table, {indented(ranking, choice, tier), INK_GOAL});
    }
}

/* The first of the ranked whose `group` is no less. */
static const Choice *first_in(const Ranking *ranking, uint32_t group) {
    uint32_t low = 0, high = ranking->choices->all.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ranking->ranked[middle].group < group) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return ranking->ranked + low;
}

static void add_ranked_choices(Ranking *ranking, uint32_t group) {
    bool shows_all = session_flag(ranking->session, FLAG_ALL)->is_given;
    const Choice *first = first_in(ranking, group), *end = first_in(ranking, group + 1);
    bool has_tiers = false;
    for (const Choice *choice = first; choice < end; choice++)
        has_tiers |= choice->option.tier != 0 && !choice->option.dropped;

    Map seen = {0};
    const deem_option *previous = NULL;
    for (const Choice *choice = first; choice < end; choice++) {
        const deem_option *option = &choice->option;
        uint64_t ability = option->name + option->is_goal;
        uint32_t earlier = map_get(&seen, ability) + 1;
        deem_map_put(&ranking->session->arena, &seen, ability, earlier);
        if (earlier >= ARGUMENT_CHOICES_SHOWN && !option->is_picked && !shows_all) {
            ranking->hidden++;
            continue;
        }
        add_heading(ranking, choice, previous, has_tiers);
        add_choice(ranking, choice);
        add_ranked_choices(ranking, choice->index + 1);
        previous = option;
    }
}

void deem_print_ranking(Session *session, const Choices *choices) {
    if (!choices->all.count) return;
    Ranking ranking = {session, choices, {&session->out, "lrrrl"}, .full_score = 1};
    bool has_inputs = false;
    EACH (const Choice, choice, choices->all) {
        ranking.full_score = MAX(ranking.full_score, choice->option.score);
        has_inputs |= choice->considerations.count != 0;
    }
    TABLE_ADD(&ranking.table, {0});
    TABLE_ADD(&ranking.table, {"  option", INK_DIM}, {has_inputs ? "input" : "", INK_DIM},
              {has_inputs ? "normalised" : "", INK_DIM}, {"score", INK_DIM});
    Choice *ranked =
        arena_copy(&session->arena, choices->all.items, choices->all.count, sizeof *ranked);
    qsort(ranked, choices->all.count, sizeof *ranked, compare_choices);
    ranking.ranked = ranked;
    add_ranked_choices(&ranking, 0);
    uint32_t hidden = ranking.hidden;
    deem_table_print(&ranking.table);
    if (!hidden) return;
    deem_say(&session->out, INK_DIM, "\n--all shows %u more choice%s of arguments\n",
             (unsigned)hidden, plural(hidden));
}
