/* No knob turns the clock, and a threshold in time may lie beyond the end of the play. */
#include "questions/differ.h"

enum { MOST_LATE_TIMES = 4, MOST_STAGES_A_TIME = 3 };

/* Entities times seconds, where the entities are those that the project names. */
#define MOST_WAITED 20000.0

static void add_compared_times(Arena *arena, const Model *model, const Node *node, Stops *times) {
    for (int i = 0; is_comparison(node) && i < 2; i++) {
        const Node *limit = model_node(model, node->operands[!i]);
        if (model_node(model, node->operands[i])->op == OP_TIME && limit->op == OP_CONSTANT &&
            limit->type == DEEM_FLOAT && isfinite(limit->constant.f))
            ARENA_PUSH(arena, *times, limit->constant.f);
    }
}

static Stops times_of(Arena *arena, const Model *model) {
    Stops times = {0};
    for (Expr expr = 1; expr < model->nodes.count; expr++)
        add_compared_times(arena, model, model_node(model, expr), &times);
    EACH (const Consideration, consideration, model->considerations) {
        if (!consideration->has_bookends ||
            model_node(model, consideration->input.expr)->op != OP_TIME)
            continue;
        ARENA_PUSH(arena, times, consideration->low);
        ARENA_PUSH(arena, times, consideration->high);
    }
    return times;
}

static bool has_time(Stops times, double time) {
    EACH (const double, other, times) {
        if (*other == time) return true;
    }
    return false;
}

static void add_stages_at(Differ *differ, double at) {
    EACH (Compared, compared, differ->compared) {
        const uint32_t count = compared->is_edited ? compared->stages.count : 0;
        for (uint32_t i = 0, added = 0; i < count && added < MOST_STAGES_A_TIME; i++) {
            Moment stage = compared->stages.items[i];
            if (stage.at > 0) continue;
            stage.at = at;
            ARENA_PUSH(differ->kept, compared->stages, stage);
            added++;
        }
    }
}

void deem_diff_add_late_stages(Differ *differ) {
    Model *const *models = differ->request->models;
    const Stops times[] = {times_of(differ->kept, models[OLD]),
                           times_of(differ->kept, models[NEW])};
    Stops all = {0};
    for (int side = 0; side < SIDES; side++) {
        EACH (const double, time, times[side]) ARENA_PUSH(differ->kept, all, *time);
    }
    deem_stops_tidy(&all);
    const double latest = MOST_WAITED / MAX(models[OLD]->entity_names.count, 4);
    for (uint32_t i = 0, added = 0; i < all.count && added < MOST_LATE_TIMES; i++) {
        const double time = all.items[i];
        const double gap = i + 1 < all.count ? MIN(all.items[i + 1] - time, 4) : 4;
        if (time < 0 || time > latest || (has_time(times[OLD], time) && has_time(times[NEW], time)))
            continue;
        add_stages_at(differ, deem_roundest(time + gap / 4, time + gap * 3 / 4));
        added++;
    }
}
