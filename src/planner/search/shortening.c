/* Takes a step out of a greedy plan, with all those that then cannot be taken. */
#include "planner/search/greedy.h"

bool deem_shorten_plan(Greedy *greedy) {
    const Sequence *found = &greedy->found;
    if (greedy->kept_steps >= found->ops.count) return false;
    sequence_clear(&greedy->shorter);
    greedy_enter(greedy, greedy->start);
    for (uint32_t i = 0; i < found->ops.count; i++) {
        float cost;
        if (i != greedy->kept_steps && greedy_step(greedy, found->ops.items[i], &cost))
            sequence_add(greedy->arena, &greedy->shorter, found->ops.items[i], cost);
    }
    if (greedy->shorter.cost <= found->cost && greedy_is_at_goal(greedy)) {
        sequence_copy(greedy->arena, &greedy->found, &greedy->shorter);
    } else {
        greedy->kept_steps++;
    }
    return true;
}
