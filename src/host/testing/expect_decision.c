/* The expectations `picks` and `scores`. */
#include "host/testing/trial.h"
#include "host/text/decision_text.h"

#define SCORE_TOLERANCE 0.001001

/* The best that fits. Failing that, the same option dropped before it had arguments, or null. */
static const Choice *find_choice(const Choices *choices, const Mention *mention) {
    const Choice *best = NULL;
    EACH (const Choice, choice, choices->all) {
        bool is_unbound = !choice->option.arg_count && !strcmp(choice->call.name, mention->name);
        if (!is_unbound && !deem_mention_fits(mention, &choice->call)) continue;
        if (!best || choice->option.score > best->option.score) best = choice;
    }
    return best;
}

/* Why the agent never scores it, or null if it does. */
static const char *why_unscored(const AgentType *type, const char *name) {
    const char *reason = "is not listed for this agent";
    EACH (const Ability, ability, type->abilities) {
        if (strcmp(ability->option->label.text, name) != 0) continue;
        if (deem_is_scored(type, (uint32_t)(ability - type->abilities.items))) return NULL;
        reason = ability->is_inner || must_be_given(ability->option)
                     ? "is only run by others, and never scored"
                 : ability->is_step
                     ? "only serves the planner, unless it has `use: option` or `both`"
                     : "is only the default action, which is never scored";
    }
    return reason;
}

static const char *status(Trial *trial, const Choices *choices, const Choice *choice) {
    Arena *arena = trial->inspector.arena;
    if (!choice) return "is not among the options";
    Readouts readouts = deem_choice_readouts(&trial->inspector, choices, choice);
    const char *behind = deem_readouts_aside(&trial->inspector, readouts);
    if (choice->option.dropped) {
        return deem_arena_format(arena, "is dropped: %s%s",
                                 deem_drop_text(&trial->inspector, choices, choice), behind);
    }
    const char *score = deem_number_brief(arena, choice->option.score);
    if (!choice->option.tier) return deem_arena_format(arena, "scores %s%s", score, behind);
    return deem_arena_format(arena, "scores %s in tier %ld%s", score, (long)choice->option.tier,
                             behind);
}

/* An inner option may be the best of a group that has lost. */
static const char *why_unpicked(Trial *trial, const Choices *choices, const Choice *choice) {
    const char *own = status(trial, choices, choice);
    const Choice *loser = choice;
    while (loser && loser->option.is_picked) loser = group_of(choices, loser);
    if (!loser || loser == choice) return own;
    return deem_arena_format(trial->inspector.arena, "%s in %s, which %s", own, loser->call.text,
                             status(trial, choices, loser));
}

static void check_pick(Trial *trial, const Choices *choices, const Mention *expected) {
    const Choice *pick = choices->pick;
    bool expects_none = !strcmp(expected->name, "none");
    if (!pick && expects_none) return;
    EACH (const Choice, choice, choices->all) {
        if (choice->is_taken && deem_mention_fits(expected, &choice->call)) return;
    }

    Arena *arena = trial->inspector.arena;
    Texts paths = deem_pick_paths(arena, choices);
    const char *picked = pick ? deem_join(arena, paths, " and ") : "nothing";
    if (paths.count == 1) {
        picked = deem_arena_format(arena, "%s, which %s", picked,
                                   status(trial, choices, deem_innermost_pick(choices)));
    }
    if (expects_none) {
        deem_trial_fail(trial, expected->place, "expected no pick, but it picks %s", picked);
        return;
    }
    const char *reason = why_unscored(choices->type, expected->name);
    if (!reason) reason = why_unpicked(trial, choices, find_choice(choices, expected));
    deem_trial_fail(trial, expected->place, "expected %s, but it picks %s; %s %s", expected->text,
                    picked, expected->text, reason);
}

static void check_score(Trial *trial, const Choices *choices, const Mention *expected) {
    const Choice *choice = find_choice(choices, expected);
    double score = choice ? choice->option.score : 0;
    const char *reason = why_unscored(choices->type, expected->name);
    if (reason) {
        deem_trial_fail(trial, expected->place, "`%s` does not score `%s`: it %s",
                        choices->type->label.text, expected->name, reason);
    } else if (!(score == expected->score || fabs(score - expected->score) <= SCORE_TOLERANCE)) {
        deem_trial_fail(trial, expected->place, "expected %s to score %s, but it %s",
                        expected->text, deem_number_brief(trial->inspector.arena, expected->score),
                        status(trial, choices, choice));
        note_miss(trial, fabs(score - expected->score));
    }
}

bool deem_trial_choices(Trial *trial) {
    const Expectations *expect = &trial->test->expect;
    Choices choices;
    if (!deem_inspector_decide(&trial->inspector, &choices)) return false;
    if (is_expected(expect->picks.place)) check_pick(trial, &choices, &expect->picks);
    EACH (const Mention, expected, expect->scores) check_score(trial, &choices, expected);
    return true;
}
