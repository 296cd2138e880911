/* The order in which a selector's competitors are scored. */
#ifndef DEEM_UTILITY_SELECTORS_H
#define DEEM_UTILITY_SELECTORS_H

#include "utility/options.h"

/* The position of the competitor whose turn it is, or NO_INDEX when none is left. Unless it
 * `wants_all`, that is as soon as the rest could not be selected over the entries so far. */
static inline uint32_t position_to_score(const Scorer *scorer, const AgentType *type,
                                         const Selector *selector, uint32_t turn, bool wants_all) {
    if (turn == selector->competitors.count) return NO_INDEX;
    if (wants_all || selector->has_channels) return turn;
    const uint32_t position = selector->by_tier[turn];
    const bool is_settled = scorer->entries.count &&
                            (selector->select == SELECT_FIRST ||
                             option_at(type, selector->competitors.items[position].ability)->tier <
                                 option_at(type, scorer->entries.items->ability)->tier);
    return is_settled ? NO_INDEX : position;
}

#endif
