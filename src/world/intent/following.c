/* What comes of a decision: each pick is given a track to wait on, and what was not picked is to
 * stop. */
#include "world/core/api.h"
#include "world/core/workers.h"
#include "world/intent/intent.h"

static void follow_level(World *world, Slot slot, Track *parent, uint32_t step,
                         const Decision *decision);

#define REMEMBER_POOL(world, pool, keys)                                                         \
    do {                                                                                         \
        (pool).count = 0;                                                                        \
        if (!deem_check_memory(world, ARRAY_RESERVE(&(world)->state.small, pool, (keys).count))) \
            break;                                                                               \
        EACH (const uint32_t, key, keys) (pool).items[(pool).count++] = *key;                    \
    } while (0)

static bool runs(const AgentType *type, const Track *track, const Selected *choice) {
    return track->running == choice->ability && !is_leaving(track) &&
           same_arguments(option_at(type, choice->ability), track->arguments, choice->arguments);
}

/* A group that has lost starts nothing more. */
static void withdraw_picks(World *world, Track *group) {
    EACH_SIBLING (Track, child, group->nesting->children) {
        if (child->nesting->is_called || child->nesting->step == NO_INDEX) continue;
        if (child->pending != child->running) deem_set_pending(world, child, NO_INDEX, NULL);
        withdraw_picks(world, child);
    }
}

static void await(World *world, Track *track, uint32_t ability, const Selected *choice) {
    deem_set_pending(world, track, ability, choice ? choice->arguments : NULL);
    track->pending_score = choice ? choice->score : 0;
    if (ability != NO_INDEX) attend_soon(&world->state, track->slot);
}

static void follow_choice(World *world, Track *track, const Selected *choice) {
    const AgentType *type = type_of_track(world, track);
    const Option *option = option_at(type, choice->ability);
    if (runs(type, track, choice)) {
        bool needs_plan = option->is_goal && !track->goal_state->plan.length &&
                          (track->action == NO_INDEX || track->is_in_default_action);
        await(world, track,
              needs_plan || is_seeking_better_plan(world, track) ? choice->ability : NO_INDEX,
              choice);
        if (choice->inner && is_deciding(type, track))
            deem_follow_decision(world, track, choice->inner);
        return;
    }
    withdraw_picks(world, track);
    await(world, track, choice->ability, choice);
    if (choice->inner && decides_at_start(option) && track->pending != NO_INDEX)
        follow_level(world, track->slot, track, NO_INDEX, choice->inner);
}

/* What a pick displaces runs on until that can start. */
static void follow_nothing(World *world, Track *track, const Decision *decision) {
    const AgentType *type = type_of_track(world, track);
    bool must_stop = track->running != NO_INDEX;
    for (uint32_t i = 0; must_stop && decision && i < decision->choices.count; i++)
        must_stop = !are_rivals(option_at(type, track->running),
                                option_at(type, decision->choices.items[i].ability));
    if (!track->is_in_default_action) withdraw_picks(world, track);
    await(world, track, must_stop ? PENDING_STOP : NO_INDEX, NULL);
    /* An idle track is removed as the agent acts, and its main one may take the default action. */
    if (is_idle(track) && track != &agent_of(world, track->slot)->track)
        attend_soon(&world->state, track->slot);
}

static Track *track_for(World *world, Slot slot, Track *parent, uint32_t step,
                        const Selected *choice) {
    Agent *agent = agent_of(world, slot);
    const AgentType *type = type_of(&world->state.view, slot);
    if (!parent && (option_at(type, choice->ability)->channels & MAIN_CHANNEL))
        return &agent->track;
    Track *waiting = NULL;
    EACH_SIBLING (Track, track, parent ? parent->nesting->children : agent->track.nesting->next) {
        if (track->nesting->step != step) continue;
        if (runs(type, track, choice)) return track;
        if (track->pending == choice->ability && track->running == NO_INDEX) waiting = track;
    }
    return waiting ? waiting : deem_add_track(world, slot, parent, step);
}

static void follow_level(World *world, Slot slot, Track *parent, uint32_t step,
                         const Decision *decision) {
    Agent *agent = agent_of(world, slot);
    const bool is_nested = has_nesting(&agent->track);
    /* Until it is picked again, a track has no rank. */
    EACH_SIBLING (Track, track, is_nested ? first_track(agent, parent) : NULL) {
        if (track->nesting->step == step) track->nesting->rank = 0;
    }
    for (uint32_t i = 0; i < decision->choices.count; i++) {
        Track *track = track_for(world, slot, parent, step, &decision->choices.items[i]);
        if (!track) continue;
        if (is_nested) track->nesting->rank = i + 1;
        follow_choice(world, track, &decision->choices.items[i]);
    }
    EACH_SIBLING (Track, track, first_track(agent, parent)) {
        bool is_picked = is_nested ? track->nesting->rank : decision->choices.count;
        bool is_commanded =
            track->is_pending_commanded || (track->is_commanded && !is_leaving(track));
        if (!is_picked && !is_commanded && track->nesting->step == step)
            follow_nothing(world, track, decision);
    }
}

void deem_follow_decision(World *world, Track *group, const Decision *decision) {
    if (decision->draw) REMEMBER_POOL(world, group->nesting->pool, decision->draw->pool);
    follow_level(world, group->slot, group,
                 options_step(option_at(type_of_track(world, group), group->action)), decision);
    if (!decision->choices.count) attend_soon(&world->state, group->slot);
}

void deem_follow_pick(World *world, const Pick *pick) {
    Agent *agent = agent_of(world, pick->agent);
    Track *track = &agent->track;
    const Selection *draw = pick->decision ? pick->decision->draw : pick->draw;
    if (pick->draw) agent->memory.random = pick->draw->random;
    if (draw) REMEMBER_POOL(world, agent->memory.pool, draw->pool);
    if (pick->decision) {
        follow_level(world, pick->agent, NULL, 0, pick->decision);
    } else if (pick->entry.ability == NO_INDEX) {
        follow_nothing(world, track, NULL);
    } else {
        follow_choice(world, track,
                      &(Selected){pick->entry.ability, pick->entry.score, pick->entry.arguments});
    }
    EACH (const Decision, decision, pick->others)
        deem_follow_decision(world, (Track *)decision->group, decision);
    deem_unpin_cooldowns(world, pick->agent);
    if (track->action == NO_INDEX && type_of_track(world, track)->default_ability != NO_INDEX)
        attend_soon(&world->state, pick->agent);
}

static void decide_alone(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    World *world = worker->world;
    const Slot *agent = context;
    Scorer scorer = scorer_of(worker, *agent);
    deem_score_all(&scorer);
    Pick pick;
    const bool has_news = deem_reach_decisions(&scorer, &worker->scratch, &pick);
    NOTIFY_OBSERVERS(world, decided, agent, 1, ((Picks){&pick, has_news}));
    if (has_news) deem_follow_pick(world, &pick);
}

bool deem_decide_at_once(World *world, Slot agent) {
    uint8_t *flags = &world->state.think_flags[agent];
    if ((*flags & IS_DORMANT) || !deem_spend_on_thinking(world, agent)) return false;
    world->state.stats.decisions++;
    *flags &= (uint8_t)~IS_WOKEN;
    return deem_run_on_tick_thread(world, decide_alone, &agent);
}

typedef struct OptionCheck {
    const Track *group;
    bool has_option;
} OptionCheck;

static void check_options(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    OptionCheck *check = context;
    const Track *group = check->group;
    Scorer outer = scorer_of(worker, group->slot);
    Scorer within = deem_scorer_within(&outer, group->action, group->action_arguments, group);
    check->has_option = deem_has_option_left(&within);
}

bool deem_group_has_option(World *world, const Track *group) {
    OptionCheck check = {group};
    deem_run_on_tick_thread(world, check_options, &check);
    return check.has_option;
}
