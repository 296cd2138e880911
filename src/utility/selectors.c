/* Scores all that an agent, a group or a call decides among. */
#include "utility/selectors.h"

void deem_score_all(Scorer *scorer) {
    const Selector *selector = selector_of(scorer);
    const AgentType *type = type_of(scorer->view, scorer->agent);
    for (uint32_t turn = 0;; turn++) {
        const uint32_t position =
            position_to_score(scorer, type, selector, turn, scorer->is_tracing);
        if (position == NO_INDEX) return;
        deem_score_competitor(scorer, position);
    }
}

Scorer deem_scorer_within(const Scorer *outer, uint32_t group, const Value *arguments,
                          const Track *track) {
    const Ability *ability = &type_of(outer->view, outer->agent)->abilities.items[group];
    bool has_come_to_options =
        track && track->steps[options_step(ability->option)].phase == PHASE_RUNNING;
    return (Scorer){outer->view,
                    outer->meters,
                    outer->faults,
                    outer->arena,
                    outer->agent,
                    .is_tracing = outer->is_tracing,
                    .selector = ability->selector,
                    .group = has_come_to_options ? track : NULL,
                    .given = arguments,
                    .draft = outer->draft,
                    .ignored = outer->draft ? IGNORES_RESTING : 0,
                    .trials = outer->trials};
}

bool deem_has_option_left(Scorer *within) {
    within->ignored |= IGNORES_RESTING;
    for (uint32_t i = 0; i < within->selector->competitors.count && !within->entries.count; i++)
        deem_score_competitor(within, i);
    return within->entries.count > 0;
}

const Entry *deem_score_call(Scorer *scorer, uint32_t ability, const Value *given, uint32_t count) {
    Competitor competitor = {ability};
    for (uint32_t i = 0; i < MAX_PARAMETERS; i++)
        competitor.given[i] = i < count ? (uint8_t)i : NOT_GIVEN;
    const Selector selector = {{&competitor, 1}};
    scorer->selector = &selector;
    scorer->given = given;
    scorer->ignored = IGNORES_RETRY;
    deem_score_competitor(scorer, 0);
    const Entry *best = deem_leading_entry(scorer);
    scorer->selector = NULL;
    return best;
}
