/* The walls that a search has met. */
#include "planner/explain/why.h"

void deem_why_walls(Explainer *explainer) {
    enum { MAX_TOLD = 3 };
    const char *told[MAX_TOLD] = {0};
    uint32_t count = 0;
    const Facts *facts = &explainer->planner->facts;
    EACH (const Denial, denial, facts->denials) {
        const Blame blame = deem_blame_denial(facts, explainer->task->type, denial);
        bool is_new = blame.text != NULL;
        for (uint32_t i = 0; i < count; i++) is_new &= told[i] != blame.text;
        if (!is_new) continue;
        deem_why_add(explainer, 0, blame.place, "%s blocks a %s that the search asked about",
                     blame.text, blame.is_of_sight ? "view" : "way");
        told[count++] = blame.text;
        if (count == MAX_TOLD) return;
    }
}
