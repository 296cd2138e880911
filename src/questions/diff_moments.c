/* One moment in two projects: setting it up, comparing it, and keeping it as an example. */
#include "host/testing/test_world.h"
#include "host/text/plan_text.h"
#include "questions/differ.h"
#include "world/core/world.h"

enum {
    MOST_TRIES = 6,
    MOST_KINDS = 24,
    MOST_KINDS_OF_PLAN = 4,
    MOST_NODES = 20000,
    WORK_OF_A_PLAN = 20
};

/* Scores this close may change places by rounding alone, as when factors are reordered. */
#define NEAR_TIE 1e-5f
#define NEAR_ZERO 1e-6f

static bool apply(Probe *probe, Texts settings) {
    Inspector *inspector = probe->inspector;
    EACH (const char *, text, settings) {
        const size_t length = strcspn(*text, "=");
        Input input;
        Value value;
        if (!(*text)[length]) return deem_inspector_fail(inspector, "`%s` has no `=`", *text);
        if (!deem_input_read(probe, deem_arena_text(probe->arena, *text, length), &input) ||
            !deem_input_parse(probe, &input, *text + length + 1, &value))
            return false;
        deem_knob_turn(probe, &(Knob){&input, KNOB_CHOICE, .choices = &value}, 0);
    }
    return true;
}

static bool open_world(const DiffRequest *request, Inspector *inspector, const Moment *moment) {
    const Model *model = inspector->model;
    Test test = blank_test();
    test.has_seed = request->seed != NULL;
    test.seed = request->seed ? *request->seed : 0;
    test.says_profile = request->profile != NULL;
    test.profile = model_find(model, NAME_PROFILE, deem_name_of(request->profile)) + 1;
    test.level = model_find(model, NAME_LEVEL, deem_name_of(request->level)) + 1;
    test.scenario = model_find(model, NAME_SCENARIO, deem_name_of(moment->scenario));
    if (!deem_test_world_open(inspector, &test, (deem_world_desc){0})) return false;
    if (!moment->agent) return true;
    test = blank_test();
    test.agent_type = model_find(model, NAME_AGENT, deem_name_of(moment->agent));
    inspector->agent = deem_entity_labelled(inspector, moment->agent);
    if (test.agent_type != NO_INDEX && !deem_inspector_agent_type(inspector) &&
        !deem_inspector_check(inspector,
                              deem_world_start_test(inspector->world, &test, &inspector->agent)))
        return false;
    if (moment->at > 0 && (!deem_test_world_play(inspector, moment->at) ||
                           !deem_inspector_check(inspector, deem_world_look(inspector->world))))
        return false;
    if (!inspector->agent) inspector->agent = deem_entity_labelled(inspector, moment->agent);
    return deem_inspector_agent_type(inspector);
}

static bool open_side(const DiffRequest *request, Inspector *inspector, Probe *probe,
                      const Moment *moment) {
    if (!open_world(request, inspector, moment)) return false;
    if (!moment->agent) return true;
    const Model *model = inspector->model;
    deem_probe_attach(probe, inspector, slot_of(inspector_view(inspector), inspector->agent));
    probe->is_variable_sensed = ARENA_NEW(probe->arena, bool, model->variables.count);
    probe->is_method_sensed = ARENA_NEW(probe->arena, bool, model->methods.count);
    return apply(probe, moment->set) && apply(probe, moment->methods) &&
           deem_probe_open(probe, inspector);
}

bool deem_pair_open(Differ *differ, Pair *pair, const Moment *moment) {
    for (int side = 0; side < SIDES; side++) {
        Inspector *inspector = &pair->inspectors[side];
        *inspector = (Inspector){&differ->scratch, differ->request->models[side]};
        if (open_side(differ->request, inspector, &pair->probes[side], moment)) continue;
        differ->error = deem_arena_format(differ->kept, "%s", inspector->error);
        return false;
    }
    return true;
}

void deem_pair_close(Pair *pair) {
    for (int side = 0; side < SIDES; side++) deem_test_world_close(&pair->inspectors[side]);
}

static const CallText *first_missing(PickTexts picks, PickTexts others) {
    EACH (const CallText, pick, picks) {
        bool is_shared = false;
        EACH (const CallText, other, others) is_shared |= !strcmp(pick->text, other->text);
        if (!is_shared) return pick;
    }
    return NULL;
}

static Conduct conduct_of(const Probe *probe, const Answer *answer, PickTexts picks,
                          const CallText *own) {
    Conduct conduct = {own ? own->text : NULL, deem_picks_text(probe->arena, picks),
                       answer->is_main_free ? fallback_of(probe->type) : NULL};
    if (conduct.fallback)
        conduct.picks = deem_arena_format(probe->arena, "%s, and falls back on %s", conduct.picks,
                                          conduct.fallback);
    return conduct;
}

static Contrast contrast_decisions(Pair *pair, Conduct *conducts) {
    Probe *probes = pair->probes;
    const Answer old = deem_probe_ask(&probes[OLD], NULL), new = deem_probe_ask(&probes[NEW], NULL);
    Contrast contrast = {{old.picks, new.picks}};
    bool is_rounding = (MAX(old.lead, new.lead) < NEAR_TIE && MAX(old.lead, new.lead) > 0) ||
                       MIN(old.score, new.score) < NEAR_ZERO;
    const bool falls_back_apart = old.is_main_free && new.is_main_free &&have_other_fallbacks(
                                                          probes[OLD].type, probes[NEW].type);
    if ((old.picks == new.picks && !falls_back_apart) || is_rounding) return contrast;
    const PickTexts picks[] = {deem_probe_picks(&probes[OLD]), deem_probe_picks(&probes[NEW])};
    const CallText *own[] = {first_missing(picks[OLD], picks[NEW]),
                             first_missing(picks[NEW], picks[OLD])};
    for (int side = 0; (own[OLD] || own[NEW] || falls_back_apart) && side < SIDES; side++) {
        contrast.kind = hash_add(contrast.kind + 1, own[side] ? deem_name_of(own[side]->name) : 0);
        if (conducts)
            conducts[side] =
                conduct_of(&probes[side], side == OLD ? &old : &new, picks[side], own[side]);
    }
    return contrast;
}

typedef struct Route {
    deem_plan_outcome outcome;
    double cost;
    uint64_t digest, actions;
    Texts steps;
} Route;

/* It does not ask why a plan is missing, which would cost more than the search. */
static Route route_of(Probe *probe, const char *goal) {
    Inspector *inspector = probe->inspector;
    Route route = {DEEM_PLAN_LIMIT};
    deem_search_desc desc = {0};
    Mention mention;
    deem_probe_refresh(probe);
    if (!deem_mention_parse(probe->arena, goal, &mention) ||
        !deem_plan_text_request(inspector, &mention, &desc) ||
        deem_search_start(inspector->search, &desc) != DEEM_OK)
        return route;
    uint32_t slice = 16;
    do {
        if (deem_search_advance(inspector->search, slice, &route.outcome) != DEEM_OK)
            route.outcome = DEEM_PLAN_LIMIT;
    } while (route.outcome == DEEM_PLAN_SEARCHING && (slice *= 2) < MOST_NODES);
    probe->asked += WORK_OF_A_PLAN + probe->type->abilities.count +
                    probe->view->entities.count / 8 +
                    deem_planner_result(inspector->search->planner)->work;
    route.digest = route.outcome;
    deem_plan_step step = {.size = sizeof step};
    while (route.outcome == DEEM_PLAN_FOUND &&
           deem_search_get_step(inspector->search, route.steps.count, &step) == DEEM_OK) {
        const char *text = deem_call_text(inspector, step.text, step.args, step.arg_count).text;
        ARENA_PUSH(probe->arena, route.steps, text);
        route.cost += step.cost;
        route.digest = hash_add(route.digest, deem_name_of(text));
        route.actions |= (uint64_t)1 << step.name % 64;
    }
    return route;
}

/* Without its arguments. */
static deem_name name_of_goal(const char *goal) {
    return goal ? name_of(goal, strcspn(goal, "(")) : 0;
}

static Contrast contrast_plans(Pair *pair, const Compared *compared, const char *goal,
                               Conduct *conducts) {
    const Route routes[] = {route_of(&pair->probes[OLD], goal), route_of(&pair->probes[NEW], goal)};
    Contrast contrast = {{routes[OLD].digest, routes[NEW].digest}};
    /* Of plans that cost the same, the order of the files may have chosen. */
    bool is_tie = !compared->is_edited && routes[OLD].outcome == routes[NEW].outcome &&
                  fabs(routes[OLD].cost - routes[NEW].cost) <= NEAR_TIE * routes[OLD].cost;
    if (is_tie || routes[OLD].digest == routes[NEW].digest ||
        routes[OLD].outcome == DEEM_PLAN_SEARCHING || routes[NEW].outcome == DEEM_PLAN_SEARCHING)
        return contrast;
    const bool found[] = {routes[OLD].outcome == DEEM_PLAN_FOUND,
                          routes[NEW].outcome == DEEM_PLAN_FOUND};
    for (int side = 0; (found[OLD] || found[NEW]) && side < SIDES; side++) {
        contrast.kind = hash_add(hash_add(contrast.kind + name_of_goal(goal), found[side]),
                                 found[!side] ? routes[side].actions & ~routes[!side].actions : 0);
        if (conducts)
            conducts[side] = (Conduct){.has_plan = found[side], .steps = routes[side].steps};
    }
    return contrast;
}

Contrast deem_pair_contrast(Pair *pair, const Compared *compared, const char *goal,
                            Conduct *conducts) {
    Arena *arena = pair->probes->arena;
    ArenaMark mark = arena_mark(arena);
    Contrast contrast =
        goal ? contrast_plans(pair, compared, goal, conducts) : contrast_decisions(pair, conducts);
    if (contrast.kind) contrast.kind = hash_add(contrast.kind, compared->types[OLD]->label.name);
    if (!conducts) arena_rewind(arena, mark);
    return contrast;
}

static Difference *find_kind(const Differ *differ, uint64_t kind) {
    EACH (Difference, difference, differ->diff->differences) {
        if (difference->kind == kind) return difference;
    }
    return NULL;
}

bool deem_wants_example(Differ *differ, const Compared *compared, const char *goal, uint64_t kind) {
    Difference *known = find_kind(differ, kind);
    if (known) return known->tries++ < MOST_TRIES;
    uint32_t count = 0;
    EACH (const Difference, difference, differ->diff->differences) {
        count += !strcmp(difference->type, compared->types[OLD]->label.text) &&
                 name_of_goal(difference->moment.goal) == name_of_goal(goal);
    }
    return count < (goal ? MOST_KINDS_OF_PLAN : MOST_KINDS);
}

/* The lowest is the simplest. */
static double intricacy(const Moment *moment) {
    double digits = 0;
    EACH (const char *, text, moment->set) digits += (double)strlen(strchr(*text, '='));
    return 1000.0 * moment->methods.count + (moment->at > 0 ? 25 + squash(moment->at) : 0) +
           10.0 * moment->set.count + (moment->scenario ? 5 : 0) + digits / 10;
}

static const char *keep(Arena *arena, const char *text) {
    return text ? deem_arena_text(arena, text, strlen(text)) : NULL;
}

static Texts keep_all(Arena *arena, Texts texts) {
    Texts kept = {0};
    EACH (const char *, text, texts) ARENA_PUSH(arena, kept, keep(arena, *text));
    return kept;
}

static void keep_example(Differ *differ, Difference example) {
    Arena *arena = differ->kept;
    Difference *known = find_kind(differ, example.kind);
    if (known && intricacy(&known->moment) <= intricacy(&example.moment)) return;
    const Moment moment = example.moment;
    example.type = keep(arena, example.type);
    example.moment = (Moment){
        keep(arena, moment.agent),   keep(arena, moment.scenario),    moment.at,
        keep_all(arena, moment.set), keep_all(arena, moment.methods), keep(arena, moment.goal)};
    for (Conduct *conduct = example.conducts; conduct < example.conducts + SIDES; conduct++) {
        *conduct = (Conduct){keep(arena, conduct->pick), keep(arena, conduct->picks),
                             keep(arena, conduct->fallback), conduct->has_plan,
                             keep_all(arena, conduct->steps)};
    }
    example.tries = known ? known->tries : 0;
    if (known) {
        *known = example;
    } else {
        ARENA_PUSH(arena, differ->diff->differences, example);
    }
}

bool deem_offer_example(Differ *differ, const Compared *compared, const Moment *moment) {
    ArenaMark mark = arena_mark(&differ->scratch);
    Difference example = {compared->types[OLD]->label.text, *moment};
    if (deem_pair_open(differ, &differ->replay, moment))
        example.kind =
            deem_pair_contrast(&differ->replay, compared, moment->goal, example.conducts).kind;
    if (example.kind) keep_example(differ, example);
    deem_pair_close(&differ->replay);
    arena_rewind(&differ->scratch, mark);
    return example.kind != 0;
}

bool deem_differ_goes_on(Differ *differ, const char *doing) {
    const DiffRequest *request = differ->request;
    differ->diff->is_cut_short |= request->goes_on && !request->goes_on(request->user, doing);
    return !differ->diff->is_cut_short;
}
