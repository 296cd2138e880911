/* Something that watches a world from within its ticks, as a recorder does. It is called on the
 * ticking thread, and must change nothing. */
#ifndef DEEM_WORLD_OBSERVER_H
#define DEEM_WORLD_OBSERVER_H

#include "planner/planner.h"
#include "utility/decide.h"

/* What has just happened to the world. After its end, the observer must let go of it. */
typedef enum Milestone {
    MILESTONE_TICK,
    MILESTONE_RELOAD,
    MILESTONE_RESTORE,
    MILESTONE_END
} Milestone;

typedef struct Observer Observer;

struct Observer {
    Observer *next;
    /* These agents have decided, and all that they read is still as they read it. One without a
     * pick carries on with its running option. */
    void (*decided)(Observer *observer, const Slot *agents, uint32_t count, Picks picks);
    /* The last event told is of this search, which has ended. */
    void (*found_no_plan)(Observer *observer, Slot agent, Planner *planner);
    void (*noticed)(Observer *observer, Milestone milestone);
};

#define TELL_OBSERVERS(world, what, ...)                                               \
    for (Observer *observer = (world)->observers; observer; observer = observer->next) \
    observer->what(observer, __VA_ARGS__)

#endif
