/* Scores the options of one pass on vectors, once for each argument that they can take. */
#include "state/domain.h"
#include "utility/batch.h"

/* What of an ability does not depend on its argument. */
typedef struct Member {
    uint32_t index; /* its branch */
    const Ability *ability;
    const Option *option;
    Lanes branch, boost; /* as each lane's own type has them */
    Lanes priority;      /* no cells unless it is a constant that differs from type to type */
    float most_boost;
    Lanes may_start;
    bool calls_methods;
    bool is_idle; /* no lane may start it or is running it */
    Lanes *scores;
} Member;

static unsigned traits_of(const Batch *batch, Expr expr) {
    return model_node(batch->view->model, expr)->traits;
}

static const Consideration *consideration_of(const Batch *batch, uint32_t index) {
    return &batch->view->model->considerations.items[index];
}

static Lanes both(Batch *batch, Arena *arena, Lanes a, Lanes b) {
    return deem_lanes_operate(batch->machine, arena, OP_AND, a, b);
}

static Cell *copy_lanes(const Batch *batch, Arena *arena, Lanes lanes) {
    Cell *cells = lanes_room(arena, batch->machine->padded);
    for (uint32_t i = 0; i < batch->machine->padded; i++) cells[i] = lane_at(lanes, i);
    return cells;
}

/* Leaves true only the lanes in which a condition holds too. */
static Lanes narrow(Batch *batch, Arena *arena, Lanes lanes, Expr condition) {
    LaneSet needed = batch->open;
    if (traits_of(batch, condition) & TRAIT_CALLS_METHOD) {
        needed = deem_lanes_where(batch->machine, lanes, &needed);
    }
    return both(batch, arena, lanes, deem_lanes_evaluate(batch->machine, condition, &needed));
}

static Lanes narrow_by_requires(Batch *batch, Arena *arena, const Member *member, Lanes lanes,
                                bool names_argument) {
    const Conditions lists[] = {member->option->requires, member->option->whiles};
    for (int i = 0; i < (member->ability->selector ? 2 : 1); i++) {
        EACH (const Formula, condition, lists[i]) {
            if ((model_node(batch->view->model, condition->expr)->parameters != 0) ==
                names_argument)
                lanes = narrow(batch, arena, lanes, condition->expr);
        }
    }
    return lanes;
}

static Lanes narrow_by_cooldowns(Batch *batch, Arena *arena, const Member *member, Lanes lanes,
                                 bool names_argument) {
    Cell *allowed = NULL;
    for (const LaneCooldown *link = batch->cooldowns[member->ability->first]; link;
         link = link->next) {
        const Cooldown *cooldown = link->cooldown;
        bool is_cooldown = cooldown && cooldown->reason == DEEM_DROP_COOLDOWN;
        bool is_for_all = is_cooldown ? !cooldown->arguments : !member->option->parameters.count;
        if (is_for_all == names_argument) continue;
        if (!is_for_all) {
            Value argument = word_value(lane_at(batch->machine->argument, link->lane).u);
            uint64_t key = is_cooldown ? deem_cooldown_key(batch->view, member->option, &argument)
                                       : argument.u;
            if (cooldown ? cooldown->arguments != key
                         : map_get(&batch->retries, retry_key(member->ability->first, link->lane,
                                                              argument.u)) == NO_INDEX)
                continue;
        }
        if (!allowed) allowed = copy_lanes(batch, arena, lanes);
        allowed[link->lane].i = 0;
    }
    return allowed ? varying(allowed) : lanes;
}

static Lanes narrow_to_unmet(Batch *batch, Arena *arena, const Option *goal, Lanes lanes) {
    Lanes is_met = lanes;
    EACH (const Formula, line, goal->conditions) is_met = narrow(batch, arena, is_met, line->expr);
    return deem_lanes_operate(batch->machine, arena, OP_NOT_EQUAL, lanes, is_met);
}

static Lanes running_lanes(Batch *batch, Arena *arena, const Member *member) {
    if (member->ability->selector) return deem_batch_lanes_within(batch, arena, member->index);
    return deem_lanes_operate(batch->machine, arena, OP_EQUAL, varying(batch->standings.running),
                              member->branch);
}

/* The lanes in which an option can still win, if its score is at most `bound`. */
static LaneSet may_still_win(const Batch *batch, const Member *member, Lanes bound) {
    /* Rounding keeps the ways of combining from being quite monotone. */
    float slack = 1.001f * MAX(member->most_boost, 1);
    Lanes to_beat = batch->pools ? batch->machine->zeros : varying(batch->standings.score);
    return batch->machine->kernels->contenders(bound, slack, to_beat, batch->machine->padded);
}

/* Returns the lanes whose type has it. */
static Lanes fit_to_types(Batch *batch, Member *member) {
    Arena *arena = batch->arena;
    const Family *family = batch->family;
    if (!family || family->is_alike[member->index]) {
        member->most_boost = 1 + member->ability->inertia;
        member->boost = deem_lanes_uniform(arena, float_value(member->most_boost).u);
        member->branch = deem_lanes_uniform(
            arena, family ? variant_at(batch, member->index, 0)->branch : member->index);
        return batch->is_open;
    }
    const uint32_t count = batch->machine->padded;
    Cell *branches = lanes_room(arena, 3 * count), *boosts = branches + count,
         *priorities = boosts + count;
    for (uint32_t lane = 0; lane < count; lane++) {
        const FamilyBranch *variant = variant_at(batch, member->index, lane);
        branches[lane].u = variant->branch;
        boosts[lane].f = variant->boost;
        priorities[lane].f = variant->priority;
        member->most_boost = MAX(member->most_boost, variant->boost);
    }
    member->branch = varying(branches);
    member->boost = varying(boosts);
    if (model_node(batch->view->model, member->option->priority.expr)->op == OP_CONSTANT)
        member->priority = varying(priorities);
    return both(batch, arena, batch->is_open,
                deem_lanes_operate(batch->machine, arena, OP_NOT_EQUAL, member->branch,
                                   deem_lanes_uniform(arena, LACKS_BRANCH)));
}

static Lanes priority_of(Batch *batch, const Member *member, const LaneSet *needed) {
    return member->priority.cells
               ? member->priority
               : deem_lanes_evaluate(batch->machine, member->option->priority.expr, needed);
}

static Member prepare_member(Batch *batch, uint32_t index) {
    Arena *arena = batch->arena;
    const Ability *ability =
        &batch->type->abilities.items[ability_of_branch(batch->type->tables, index)];
    const Option *option = ability->option;
    Member member = {index, ability, option};
    member.scores = ARENA_RAW(arena, Lanes, option->considerations.count);
    unsigned traits = traits_of(batch, option->priority.expr);
    EACH (const uint32_t, consideration, option->considerations) {
        traits |= traits_of(batch, consideration_of(batch, *consideration)->input.expr);
    }
    member.calls_methods = traits & TRAIT_CALLS_METHOD;

    member.may_start =
        narrow_by_cooldowns(batch, arena, &member, fit_to_types(batch, &member), false);
    member.may_start = narrow_by_requires(batch, arena, &member, member.may_start, false);
    LaneSet active = deem_lanes_where(batch->machine, member.may_start, &batch->open);
    /* No score is above its priority, which may already be beaten. */
    const Node *priority = model_node(batch->view->model, option->priority.expr);
    if (!priority->parameters && !(priority->traits & TRAIT_CALLS_METHOD) && !ability->selector) {
        Lanes bound = priority_of(batch, &member, &active);
        active = lanes_in_both(may_still_win(batch, &member, bound), &active);
    }
    if (lane_set_is_empty(&active)) {
        active =
            deem_lanes_where(batch->machine, running_lanes(batch, arena, &member), &batch->open);
    }
    member.is_idle = lane_set_is_empty(&active);
    return member;
}

static void report_nan(Batch *batch, uint32_t index, Lanes inputs, const LaneSet *counted) {
    ScoringFaults *faults = &batch->decider->faults;
    if (faults->nan_inputs[index]) return;
    EACH_LANE (lane, *counted) {
        if (!isnan(lane_at(inputs, lane).f)) continue;
        note_fault(faults, &faults->nan_inputs[index], batch->machine->selves.cells[lane].u);
    }
}

static const Response *respond(Batch *batch, uint32_t index, const LaneSet *needed) {
    LaneMachine *machine = batch->machine;
    const Consideration *consideration = consideration_of(batch, index);
    Expr input = consideration->input.expr;
    Response *response = &batch->decider->responses[index];
    uint64_t stamp = lanes_stamp(machine, input);
    bool is_partial = traits_of(batch, input) & TRAIT_CALLS_METHOD;
    if (response->stamp == stamp && (!is_partial || lane_set_covers(&response->known, needed)))
        return response;

    Lanes inputs = deem_lanes_evaluate(machine, input, needed);
    uint32_t count = inputs.reach ? machine->padded : LANE_BLOCK;
    Cell *scores = lanes_room(lanes_arena(machine, input), count);
    bool has_nan = machine->kernels->respond(consideration, inputs.cells, scores, count);
    response->stamp = stamp;
    response->inputs = inputs;
    response->scores = (Lanes){scores, inputs.reach};
    response->has_nan = has_nan;
    if (is_partial) response->known = *deem_lanes_known(machine, input);
    return response;
}

static Lanes combine(Batch *batch, const Member *member, Lanes priority) {
    LaneMachine *machine = batch->machine;
    Cell *scores = lanes_room(&machine->argument_arena, machine->padded);
    machine->kernels->combine(batch->type->combine, member->scores,
                              member->option->considerations.count, priority, scores,
                              machine->padded);
    return varying(scores);
}

static Lanes lanes_in_play(Batch *batch, const Member *member, Lanes may_start) {
    LaneMachine *machine = batch->machine;
    Arena *arena = &machine->argument_arena;
    Lanes has_argument = deem_lanes_operate(machine, arena, OP_EQUAL, machine->argument,
                                            batch->standings.running_argument);
    Lanes is_running = both(batch, arena, running_lanes(batch, arena, member), has_argument);
    return deem_lanes_operate(machine, arena, OP_OR, may_start, is_running);
}

static void take_response(Batch *batch, const Member *member, uint32_t at, Lanes may_start,
                          const LaneSet *needed) {
    uint32_t index = member->option->considerations.items[at];
    const Response *response = respond(batch, index, needed);
    member->scores[at] = response->scores;
    if (response->has_nan && !batch->decider->faults.nan_inputs[index]) {
        LaneSet counted =
            deem_lanes_where(batch->machine, lanes_in_play(batch, member, may_start), needed);
        report_nan(batch, index, response->inputs, &counted);
    }
}

/* The game's functions are dear, so they come last, and only in lanes where they can matter. A
 * lane that is passed over gets a score that loses, whatever its methods read as. */
static Lanes score_with_methods(Batch *batch, const Member *member, Lanes may_start) {
    LaneMachine *machine = batch->machine;
    Indexes considerations = member->option->considerations;
    LaneSet needed =
        deem_lanes_where(machine, lanes_in_play(batch, member, may_start), &batch->open);
    Lanes priority = priority_of(batch, member, &needed);
    Lanes unknown = deem_lanes_uniform(&machine->argument_arena, float_value(1).u);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < considerations.count; i++) {
            Expr input = consideration_of(batch, considerations.items[i])->input.expr;
            bool is_dear = traits_of(batch, input) & TRAIT_CALLS_METHOD;
            if (is_dear && pass == 0) member->scores[i] = unknown;
            if (is_dear != (pass == 1)) continue;
            if (is_dear && !lane_set_covers(deem_lanes_known(machine, input), &needed)) {
                needed = lanes_in_both(
                    may_still_win(batch, member, combine(batch, member, priority)), &needed);
            }
            if (lane_set_is_empty(&needed)) return machine->zeros;
            take_response(batch, member, i, may_start, &needed);
        }
    }
    return combine(batch, member, priority);
}

static Lanes score(Batch *batch, const Member *member, Lanes may_start) {
    if (member->calls_methods) return score_with_methods(batch, member, may_start);
    for (uint32_t i = 0; i < member->option->considerations.count; i++) {
        take_response(batch, member, i, may_start, &batch->open);
    }
    return combine(batch, member, priority_of(batch, member, &batch->open));
}

static void enter(Batch *batch, const Member *member, Lanes is_offered) {
    LaneMachine *machine = batch->machine;
    Arena *arena = &machine->argument_arena;
    Lanes may_start = both(batch, arena, member->may_start, is_offered);
    if (member->option->parameters.count) {
        may_start = narrow_by_cooldowns(batch, arena, member, may_start, true);
        may_start = narrow_by_requires(batch, arena, member, may_start, true);
    }
    if (member->option->is_goal)
        may_start = narrow_to_unmet(batch, arena, member->option, may_start);
    if (member->ability->selector) {
        deem_batch_enter_group(batch, member->index, score(batch, member, may_start), may_start);
        return;
    }
    Entrant entrant = {member->branch, machine->argument, score(batch, member, may_start),
                       may_start,      member->boost,     member->option->rescores};
    if (batch->pools && batch->pools->size <= MAX_POOLED) {
        deem_batch_pool(batch, member->option, &entrant);
    } else {
        machine->kernels->rank(&batch->standings, &entrant, machine->padded);
    }
}

typedef ARRAY(Member) Members;

static void enter_all(Batch *batch, Members members, Lanes is_offered) {
    EACH (const Member, member, members) enter(batch, member, is_offered);
}

/* The lanes whose domain has an entity that every agent's has, but for claims and itself. */
static Lanes offered_lanes(Batch *batch, const Parameter *parameter, Slot entity) {
    LaneMachine *machine = batch->machine;
    Arena *arena = &machine->argument_arena;
    Lanes is_offered = machine->ones;
    if (parameter->type != DEEM_ENTITY) return is_offered;
    if (parameter->domain == DOMAIN_ENTITIES && memory_of(batch->view, entity)) {
        is_offered =
            deem_lanes_operate(machine, arena, OP_NOT_EQUAL, machine->selves, machine->argument);
    }
    Slot claimant = parameter->claims ? batch->view->claimants[entity] : 0;
    if (!claimant) return is_offered;
    return both(batch, arena, is_offered,
                deem_lanes_operate(machine, arena, OP_EQUAL, machine->selves,
                                   deem_lanes_uniform(arena, claimant)));
}

/* A few agents with many arguments leave most lanes empty, where a sweep of each would not. */
static bool is_quicker_alone(const Batch *batch, Members members, uint32_t argument_count) {
    bool is_so = argument_count >= MAX_LANES && batch->machine->count <= LANE_BLOCK &&
                 batch->type->tables->scoring == SCORED_FLAT && !batch->pools;
    EACH (const Member, member, members)
        is_so &= deem_can_sweep(batch->view->model, member->option);
    return is_so;
}

/* These two are false, having done nothing, if the agents must be scored one by one. */
static bool score_common_domain(Batch *batch, Members members, const Parameter *parameter) {
    Candidates domain = deem_domain_common(batch->view, parameter, batch->arena);
    if (domain.count > MAX_COMBINATIONS || is_quicker_alone(batch, members, domain.count))
        return false;
    Cell *argument = lanes_room(batch->arena, LANE_BLOCK);
    for (uint32_t at = 0; at < domain.count; at++) {
        uint32_t word = candidate_at(&domain, at).u;
        for (uint32_t i = 0; i < LANE_BLOCK; i++) argument[i].u = word;
        deem_lanes_bind(batch->machine, (Lanes){argument, 0});
        enter_all(batch, members, offered_lanes(batch, parameter, word));
    }
    return true;
}

static bool score_own_domains(Batch *batch, Members members, const Parameter *parameter) {
    LaneMachine *machine = batch->machine;
    Candidates *domains = ARENA_NEW(batch->arena, Candidates, machine->padded);
    uint32_t longest = 0;
    if (domain_is_sensed(parameter))
        prefetch_senses(batch->view, &machine->selves.cells->u, machine->count);
    EACH_LANE (lane, batch->open) {
        Scope scope = {batch->view, machine->selves.cells[lane].u, .meters = machine->meters};
        domains[lane] = deem_domain_collect(&scope, parameter, NULL, batch->arena);
        longest = MAX(longest, domains[lane].count);
    }
    if (longest > MAX_COMBINATIONS) return false;
    Cell *argument = lanes_room(batch->arena, machine->padded);
    Cell *is_offered = lanes_room(batch->arena, machine->padded);
    for (uint32_t at = 0; at < longest; at++) {
        for (uint32_t lane = 0; lane < machine->padded; lane++) {
            is_offered[lane].i = at < domains[lane].count;
            argument[lane].u = is_offered[lane].i ? candidate_at(&domains[lane], at).u : 0;
        }
        deem_lanes_bind(machine, varying(argument));
        enter_all(batch, members, varying(is_offered));
    }
    return true;
}

static bool score_on_vectors(Batch *batch, const Pass *pass) {
    Members members = {ARENA_RAW(batch->arena, Member, pass->members.count)};
    EACH (const uint32_t, index, pass->members) {
        Member member = prepare_member(batch, *index);
        if (!member.is_idle) members.items[members.count++] = member;
    }
    if (!members.count) return true;
    if (pass->parameter) {
        /* A claim that several may share has no one claimant to compare with. */
        bool counts_claims = pass->parameter->claims && batch->view->model->has_capacities;
        return domain_is_common(pass->parameter) && !counts_claims
                   ? score_common_domain(batch, members, pass->parameter)
                   : score_own_domains(batch, members, pass->parameter);
    }
    EACH (const Member, member, members) {
        if (!batch->is_bound) deem_lanes_bind(batch->machine, batch->machine->zeros);
        enter(batch, member, batch->machine->ones);
    }
    return true;
}

static void score_pass(Batch *batch, const Pass *pass) {
    if (!pass->is_scalar && score_on_vectors(batch, pass)) return;
    if (batch->type->tables->scoring == SCORED_AS_TREE) {
        EACH_LANE (lane, batch->open) bit_set(batch->alone->words, lane);
        return;
    }
    EACH (const uint32_t, ability, pass->members) {
        bool is_on_request = batch->type->abilities.items[*ability].option->is_on_request;
        EACH_LANE (lane, batch->open) {
            Slot agent = batch->machine->selves.cells[lane].u;
            const uint32_t own =
                batch->family ? variant_at(batch, *ability, lane)->branch : *ability;
            if (own == LACKS_BRANCH ||
                (is_on_request && !social_of(batch->view, agent)->askers.count))
                continue;
            deem_batch_score_alone(batch, lane, own);
        }
    }
}

/* The options of a pass share its time evenly, and a group's includes its options'. */
void deem_batch_score_pass(Batch *batch, const Pass *pass) {
    const Meters *meters = batch->machine->meters;
    const double began = meters ? meters->clock() : 0;
    score_pass(batch, pass);
    if (!meters) return;
    const double share = (meters->clock() - began) / pass->members.count;
    EACH (const uint32_t, branch, pass->members) {
        const Option *option =
            option_at(batch->type, ability_of_branch(batch->type->tables, *branch));
        batch->decider->option_meters[option->definition].calls += batch->machine->count;
        batch->decider->option_meters[option->definition].seconds += share;
    }
}
