/* Decides for one agent whose options nest: from the outside in, and for every channel. */
#include "utility/decide.h"

typedef struct Judge {
    Arena *arena;
    Random random;
    bool has_news;
    ARRAY(Decision) others;
} Judge;

static const Decision *judge_options(Judge *judge, const Scorer *scorer, Selection *selection);

static const Decision *judge_group(Judge *judge, const Scorer *outer, const Track *track,
                                   const Scorer *scored) {
    Scorer within;
    if (!scored) {
        within = deem_scorer_within(outer, track->action, track->action_arguments, track);
        within.trials = 0;
        deem_score_all(&within);
    }
    return judge_options(judge, scored ? scored : &within, &(Selection){0});
}

/* Has the groups decide that run on a track or within it without having been picked. `has_lost` is
 * set for an option that has, and so starts nothing more. */
static void judge_unpicked(Judge *judge, const Scorer *outer, const Track *track, bool has_lost) {
    if (!has_lost && is_deciding(type_of(outer->view, outer->agent), track)) {
        Decision decision = *judge_group(judge, outer, track, NULL);
        decision.group = track;
        ARENA_PUSH(judge->arena, judge->others, decision);
        return;
    }
    EACH_SIBLING (const Track, child, track->nesting->children)
        judge_unpicked(judge, outer, child, has_lost && !child->nesting->is_called);
}

static Selected judge_pick(Judge *judge, const Scorer *scorer, const Entry *entry) {
    const AgentType *type = type_of(scorer->view, scorer->agent);
    const Option *option = option_at(type, entry->ability);
    Selected choice = {
        entry->ability, entry->score,
        arena_copy(judge->arena, entry->arguments, option->parameters.count, sizeof(Value))};
    const Track *track = entry->is_running ? deem_running_track(scorer, entry->ability) : NULL;
    judge->has_news |= !track;
    if (!track && decides_at_start(option))
        choice.inner = judge_options(judge, entry->inner, &(Selection){0});
    if (track && is_deciding(type, track)) {
        choice.inner = judge_group(judge, scorer, track, entry->inner);
    } else if (track) {
        judge_unpicked(judge, scorer, track, false);
    }
    return choice;
}

static bool is_picked(const Scorer *scorer, Indexes picks, const Track *track) {
    EACH (const uint32_t, pick, picks) {
        const Entry *entry = &scorer->entries.items[*pick];
        if (entry->is_running && deem_running_track(scorer, entry->ability) == track) return true;
    }
    return false;
}

static const Decision *judge_options(Judge *judge, const Scorer *scorer, Selection *selection) {
    *selection = deem_select(scorer, judge->random);
    judge->random = selection->random;
    Decision *decision = ARENA_NEW(judge->arena, Decision, 1);
    if (selection->has_drawn) {
        Selection *kept = arena_copy(judge->arena, selection, 1, sizeof *kept);
        ARENA_KEEP(judge->arena, kept->pool, selection->pool);
        decision->draw = kept;
    }
    Selected *choices = ARENA_RAW(judge->arena, Selected, selection->picks.count);
    decision->choices.items = choices;
    EACH (const uint32_t, pick, selection->picks)
        choices[decision->choices.count++] =
            judge_pick(judge, scorer, &scorer->entries.items[*pick]);
    judge->has_news |= selection->has_drawn || !selection->picks.count;
    EACH_SIBLING (const Track, track, tracks_of(scorer)) {
        judge->has_news |= track->pending != NO_INDEX;
        if (is_picked(scorer, selection->picks, track)) continue;
        judge->has_news = true;
        judge_unpicked(judge, scorer, track, !track->is_commanded && !track->is_in_default_action);
    }
    return decision;
}

bool deem_reach_decisions(const Scorer *scorer, Arena *arena, Pick *pick) {
    Judge judge = {arena, memory_of(scorer->view, scorer->agent)->random};
    const ArenaMark mark = arena_mark(arena);
    Selection selection;
    *pick =
        (Pick){scorer->agent, {NO_INDEX}, .decision = judge_options(&judge, scorer, &selection)};
    if (!judge.has_news) {
        arena_rewind(arena, mark);
        return false;
    }
    pick->others.items = judge.others.items;
    pick->others.count = judge.others.count;
    for (uint32_t i = 0; i < selection.picks.count; i++) {
        if (selection.picks.items[i] != selection.entry) continue;
        pick->entry = scorer->entries.items[selection.entry];
        pick->entry.arguments = pick->decision->choices.items[i].arguments;
        pick->entry.inner = NULL;
    }
    /* The decisions are followed in another order than they drew in. */
    pick->draw = arena_copy(arena, &(Selection){.random = judge.random}, 1, sizeof(Selection));
    return true;
}

const Decision *deem_decide_within(Scorer *within, Arena *arena) {
    deem_score_all(within);
    Judge judge = {arena, memory_of(within->view, within->agent)->random};
    return judge_options(&judge, within, &(Selection){0});
}
