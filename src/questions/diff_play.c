/* Plays a scenario in both projects, side by side. */
#include "host/testing/test_world.h"
#include "host/testing/time_report.h"
#include "questions/differ.h"
#include "world/core/world.h"

enum { TICKS_BETWEEN_LOOKS = 3, MOST_WATCHED = 8, MOST_STAGES = 24, MOST_REPLAYS = 6 };

#define LEAST_MOVE 0.005
#define LONGEST_PLAY 60

/* Entities times seconds. A stage is played up to anew for each example, so it gets less. */
#define MOST_PLAYED 6000.0
#define MOST_REPLAYED 1000.0

typedef struct Play {
    Differ *differ;
    const char *scenario;
    Pair *pair;
    Arena *memory;
    TimeReport reports[SIDES];
    uint32_t *replays; /* for each type; all are used up once it has parted ways */
    bool has_parted;
} Play;

static void add_stage(const Play *play, Compared *compared, const char *agent, double at,
                      uint64_t key) {
    Differ *differ = play->differ;
    if (map_get(&compared->seen, key) != NO_INDEX ||
        (at > 0 && (play->has_parted ||
                    at * inspector_view(play->pair->inspectors)->entities.count > MOST_REPLAYED ||
                    compared->stages.count >= MOST_STAGES)))
        return;
    deem_map_put(differ->kept, &compared->seen, key, 0);
    Moment stage = differ->request->only;
    stage.agent = deem_arena_format(differ->kept, "%s", agent);
    stage.scenario = play->scenario;
    stage.at = at;
    ARENA_PUSH(differ->kept, compared->stages, stage);
}

/* What runs and what cools down: inertia and cooldowns show only in moments that have them. */
static uint64_t situation_of(const Probe *probe) {
    const Agent *agent = agent_of(probe->inspector->world, probe->agent);
    uint64_t key = 0;
    EACH (const Cooldown, cooldown, agent->memory.cooldowns)
        key |= (uint64_t)1 << cooldown->ability % 64;
    EACH_TRACK (const Track, track, agent) key = hash_add(key, track->running);
    return key;
}

static void compare_agent(Play *play, Compared *compared, Slot slot, double at, uint32_t rank) {
    Differ *differ = play->differ;
    Inspector *inspectors = play->pair->inspectors;
    const char *label =
        deem_entity_text(&inspectors[OLD], handle_of(inspector_view(inspectors), slot));
    const char *only = differ->request->only.agent;
    if (only && at == 0)
        deem_nearest_offer(&differ->agents, deem_arena_format(differ->kept, "%s", label));
    if (only && strcmp(only, label) != 0 && strcmp(only, compared->types[OLD]->label.text) != 0)
        return;
    for (int side = 0; side < SIDES; side++) {
        Inspector *inspector = &inspectors[side];
        inspector->agent = deem_entity_labelled(inspector, label);
        if (!deem_inspector_agent_type(inspector)) return;
        deem_probe_attach(&play->pair->probes[side], inspector,
                          slot_of(inspector_view(inspector), inspector->agent));
    }
    if (at == 0) {
        add_stage(play, compared, label, 0, hash_add(deem_name_of(play->scenario), MIN(rank, 2)));
        return;
    }
    const Contrast contrast = deem_pair_contrast(play->pair, compared, NULL, NULL);
    uint32_t *replays = &play->replays[compared - differ->compared.items];
    differ->diff->states++;
    if (!contrast.kind) add_stage(play, compared, label, at, situation_of(play->pair->probes));
    if (!contrast.kind || *replays == MOST_REPLAYS) return;
    Moment moment = differ->request->only;
    moment = (Moment){label, play->scenario, at, moment.set, moment.methods};
    /* What differs after the first difference is only its wake. */
    *replays = deem_offer_example(differ, compared, &moment) ? MOST_REPLAYS : *replays + 1;
    play->has_parted = true;
}

static void compare_agents(Play *play, double at) {
    const Inspector *old = &play->pair->inspectors[OLD];
    const View *view = inspector_view(old);
    EACH (Compared, compared, play->differ->compared) {
        uint32_t rank = 0;
        EACH (const Slot, slot, view->entities) {
            if (!living(view, *slot) || !agent_of(old->world, *slot) ||
                type_of(view, *slot) != compared->types[OLD])
                continue;
            ArenaMark mark = arena_mark(old->arena);
            compare_agent(play, compared, *slot, at, rank);
            arena_rewind(old->arena, mark);
            if (++rank == MOST_WATCHED && !play->differ->request->only.agent) break;
        }
        const char *only = play->differ->request->only.agent;
        const char *type = compared->types[OLD]->label.text;
        if (at == 0 && (!rank || !play->scenario) && (!only || !strcmp(only, type)))
            add_stage(play, compared, type, 0, deem_name_of(play->scenario));
    }
}

static bool tick(TimeReport *report, Inspector *inspector, double dt) {
    if (deem_world_tick(inspector->world, dt) != DEEM_OK) return false;
    ArenaMark mark = arena_mark(inspector->arena);
    inspector->agent = DEEM_NONE;
    for (uint32_t i = 0; i < deem_world_event_count(inspector->world); i++) {
        deem_event event = {.size = sizeof event};
        deem_world_get_event(inspector->world, i, &event);
        deem_time_report_add_event(report, inspector, &event);
        deem_time_report_note(report, inspector,
                              deem_type_at_event(inspector, deem_inspector_event(inspector, i)),
                              &event);
    }
    arena_rewind(inspector->arena, mark);
    return true;
}

static double share_of(const TimeReport *report, const char *type, const char *option,
                       bool *is_listed) {
    EACH (const TypeCount, count, report->types) {
        if (strcmp(count->name, type) != 0 || count->seconds <= 0) continue;
        EACH (const OptionCount, own, count->options) {
            if (own->is_action_goal || strcmp(own->name, option) != 0) continue;
            *is_listed = true;
            return own->seconds / count->seconds;
        }
    }
    return 0;
}

static void note_shares(const Play *play, int side) {
    Arena *kept = play->differ->kept;
    EACH (const TypeCount, type, play->reports[side].types) {
        EACH (const OptionCount, option, type->options) {
            bool is_listed[SIDES] = {0};
            const double old =
                share_of(&play->reports[OLD], type->name, option->name, &is_listed[OLD]);
            const double new =
                share_of(&play->reports[NEW], type->name, option->name, &is_listed[NEW]);
            if (option->is_action_goal || fabs(new - old) < LEAST_MOVE ||
                (side == NEW && is_listed[OLD]))
                continue;
            MovedShare moved = {play->scenario,
                                deem_arena_format(kept, "%s", type->name),
                                deem_arena_format(kept, "%s", option->name),
                                {old, new}};
            ARENA_PUSH(kept, play->differ->diff->shares, moved);
        }
    }
}

static void play_through(Play *play) {
    Inspector *inspectors = play->pair->inspectors;
    compare_agents(play, 0);
    for (int side = 0; side < SIDES; side++) {
        const View *view = inspector_view(&inspectors[side]);
        play->reports[side] = (TimeReport){play->memory};
        EACH (const Slot, slot, view->entities) {
            if (living(view, *slot))
                deem_time_report_enrol(&play->reports[side], &inspectors[side],
                                       handle_of(view, *slot));
        }
    }
    const double asked = play->differ->request->seconds;
    const double affordable =
        ceil(MOST_PLAYED / MAX(inspector_view(inspectors)->entities.count, 1));
    Ticker ticker = {isnan(asked) ? MIN(affordable, LONGEST_PLAY) : asked, DEFAULT_TICK_SECONDS};
    for (double dt; (dt = deem_ticker_next(&ticker)) > 0;) {
        if (!tick(&play->reports[OLD], &inspectors[OLD], dt) ||
            !tick(&play->reports[NEW], &inspectors[NEW], dt))
            return;
        if (ticker.count % TICKS_BETWEEN_LOOKS != 1 || dt < ticker.dt) continue;
        compare_agents(play, (double)ticker.count / round(1 / ticker.dt));
        if (!deem_differ_goes_on(play->differ, play->scenario ? play->scenario : "the entities"))
            break;
    }
    for (int side = 0; side < SIDES; side++)
        deem_time_report_close(&play->reports[side], &inspectors[side]);
    for (int side = 0; side < SIDES; side++) note_shares(play, side);
}

void deem_diff_play(Differ *differ, const char *scenario) {
    Play play = {differ, scenario, &differ->stage, differ->kept};
    play.replays = ARENA_NEW(differ->kept, uint32_t, differ->compared.count);
    if (deem_pair_open(differ, play.pair, &(Moment){.scenario = scenario})) play_through(&play);
    deem_pair_close(play.pair);
    arena_reset(&differ->scratch);
}
