#include "utility/options.h"

#include <float.h>

#include "state/claims.h"
#include "state/domain.h"
#include "state/inbox.h"
#include "utility/kernels.h"
#include "utility/sweep.h"

/* A trace names each dropped choice of arguments only while there are few enough to read. */
enum { MAX_LISTED_COMBINATIONS = 4096 };

/* What scoring a group's options counts for, as its entry keeps them. */
enum { TRIALS_OF_GROUP = 200 };

/* The scoring of one ability. */
typedef struct Round {
    Scorer *scorer;
    uint32_t index;
    const AgentType *type;
    const Option *option;
    Scope scope;
    Reading *readings;
    Lanes *scores;
    uint32_t known;     /* leading considerations whose reading stands, if they name no parameter */
    const Track *track; /* that runs it, or null */
    const Value *running;         /* the running option's arguments, until it has been scored */
    const Value *parked;          /* those with which it keeps a place */
    const Competitor *competitor; /* null if it is given no argument */
    uint32_t position;
    bool lists_all;
    uint64_t trials;
    uint32_t combinations;
    Account last_drop;
    Value arguments[MAX_PARAMETERS];
    Candidates domains[MAX_PARAMETERS];
} Round;

/* For an option that was dropped before it was weighed. NaN if that takes what it does not have, or
 * a call to the game, which may count on `requires`. */
static float unweighed_priority(Round *round, bool is_bound) {
    Expr expr = round->option->priority.expr;
    const Node *node = model_node(round->scorer->view->model, expr);
    bool is_known =
        (is_bound || !node->parameters) && !(node->traits & (TRAIT_CALLS_METHOD | TRAIT_PLAN_COST));
    return is_known ? deem_evaluate_float(&round->scope, expr) : NAN;
}

static void add_entry(Round *round, bool is_bound, Entry entry, Account account) {
    Scorer *scorer = round->scorer;
    if (account.dropped && !scorer->is_tracing) return;
    entry.ability = round->index;
    entry.position = round->position;
    if (is_bound) {
        entry.arguments = arena_copy(scorer->arena, round->arguments,
                                     round->option->parameters.count, sizeof(Value));
    }
    ARENA_PUSH(scorer->arena, scorer->entries, entry);
    if (!scorer->is_tracing) return;
    if (account.readings) {
        account.readings = arena_copy(scorer->arena, account.readings,
                                      round->option->considerations.count, sizeof(Reading));
    } else {
        account.priority = unweighed_priority(round, is_bound);
    }
    ARENA_PUSH(scorer->arena, scorer->accounts, account);
}

static void show_reading(Scope *scope, const Consideration *consideration, Reading *reading) {
    reading->normalized = deem_normalize(consideration, reading->input);
    reading->low = consideration->low;
    reading->high = consideration->high;
    if (!consideration->varied.input) return;
    reading->input = deem_evaluate_float(scope, consideration->varied.input);
    reading->low = deem_evaluate_float(scope, consideration->varied.low);
    reading->high = deem_evaluate_float(scope, consideration->varied.high);
}

static void read_consideration(Round *round, uint32_t at, const Consideration *consideration) {
    ScoringFaults *faults = round->scorer->faults;
    float input = deem_evaluate_float(&round->scope, consideration->input.expr);
    round->readings[at] = (Reading){input, deem_consideration_score(consideration, input)};
    if (round->scorer->is_tracing) show_reading(&round->scope, consideration, &round->readings[at]);
    if (isnan(input)) {
        note_fault(faults, &faults->nan_inputs[round->option->considerations.items[at]],
                   round->scope.self);
    }
}

static float weigh(Round *round, Account *account) {
    const Model *model = round->scorer->view->model;
    Indexes considerations = round->option->considerations;
    account->readings = round->readings;
    for (uint32_t i = 0; i < considerations.count; i++) {
        const Consideration *consideration = &model->considerations.items[considerations.items[i]];
        const Node *input = model_node(model, consideration->input.expr);
        if (i >= round->known || input->parameters ||
            (input->traits & (TRAIT_START | TRAIT_PLAN_COST))) {
            read_consideration(round, i, consideration);
        }
        round->known = MAX(round->known, i + 1);
        if (round->readings[i].score > 0 || account->detail) continue;
        account->detail = consideration->label.text;
        if (!round->scorer->is_tracing) return 0;
    }
    account->priority = deem_evaluate_float(&round->scope, round->option->priority.expr);
    Cell score;
    deem_kernels_scalar.combine(round->type->combine, round->scores, considerations.count,
                                (Lanes){&(Cell){.f = account->priority}}, &score, 1);
    return score.f;
}

/* A goal that has not been planned yet counts as free, so that it gets its turn to be. */
static float quoted_cost(const Round *round, bool is_running) {
    const Social *social = social_of(round->scorer->view, round->scope.self);
    if (is_running && round->track == &agent_in(round->scorer->view, round->scope.self)->track)
        return social->cost_left;
    if (is_running) return plan_cost_left(round->type, round->track->goal_state);
    uint64_t key = arguments_key(round->arguments, round->option->parameters.count);
    EACH (const CachedPlanCost, cached, social->plan_costs) {
        if (cached->ability == round->index && cached->arguments == key) return cached->cost;
    }
    return 0;
}

static void score_track(Scorer *scorer, const Track *track, uint32_t position);

/* A `once` group keeps to what it has picked. */
static void score_options(Scorer *within) {
    const Track *group = within->group;
    const Track *kept =
        group && option_at(type_of(within->view, within->agent), group->action)->is_once
            ? tracks_of(within)
            : NULL;
    if (!kept || kept->running == NO_INDEX) {
        deem_score_all(within);
        return;
    }
    for (uint32_t i = 0; i < within->selector->competitors.count; i++) {
        if (within->selector->competitors.items[i].ability == kept->running)
            score_track(within, kept, i);
    }
}

static bool has_leaving(const Scorer *scorer) {
    EACH_SIBLING (const Track, track, tracks_of(scorer)) {
        if (is_leaving(track)) return true;
    }
    return false;
}

/* What a group's own score is multiplied by. One that only rests, or is still leaving, counts if
 * nothing else does. */
static float score_of_options(Round *round, bool is_running, Entry *entry) {
    Scorer *inner = ARENA_RAW(round->scorer->arena, Scorer, 1);
    *inner = deem_scorer_within(round->scorer, round->index, round->arguments,
                                is_running ? round->track : NULL);
    inner->given =
        arena_copy(inner->arena, round->arguments, round->option->parameters.count, sizeof(Value));
    inner->trials += round->trials + TRIALS_OF_GROUP;
    Scorer lenient = *inner;
    score_options(inner);
    entry->inner = inner;
    round->trials = inner->trials - round->scorer->trials;
    const Entry *leading = deem_leading_entry(inner);
    if (!leading && (inner->has_resting || has_leaving(inner))) {
        lenient.ignored |= IGNORES_RESTING;
        lenient.counts_leaving = true;
        score_options(&lenient);
        round->trials += lenient.trials - round->scorer->trials;
        leading = deem_leading_entry(&lenient);
    }
    return leading ? leading->score : 0;
}

static void add_scored(Round *round, bool is_running) {
    const Ability *ability = &round->type->abilities.items[round->index];
    const bool keeps_score = is_running && !round->option->rescores;
    const bool is_tracing = round->scorer->is_tracing;
    round->scope.captures = is_running && round->option->is_goal ? captures_of(round->track) : NULL;
    if (ability->weighs_cost) round->scope.plan_cost = quoted_cost(round, is_running);
    Account account = {0};
    Entry entry = {.is_running = is_running};
    float score = !keeps_score || is_tracing ? weigh(round, &account) : 0;
    round->scope.captures = NULL;
    if (keeps_score) score = round->track->starting_score;
    if (ability->selector && (score > 0 || is_tracing)) {
        float factor = score_of_options(round, is_running, &entry);
        if (score > 0 && !factor) account.dropped = DEEM_DROP_NO_OPTIONS;
        if (!keeps_score || !factor) score = MIN(score * factor, FLT_MAX);
    }
    if (is_running) {
        score *= 1 + ability->inertia;
        score = score > 0 ? MIN(score, FLT_MAX) : 0;
        round->running = NULL;
    }
    if (score > 0 || account.dropped) {
        account.detail = NULL;
    } else {
        account.dropped = DEEM_DROP_ZERO;
        if (!account.detail) account.detail = "priority";
    }
    entry.score = score;
    add_entry(round, true, entry, account);
}

/* The conditions that can first be checked when `bound` parameters have their values. */
static Account check_requires(Round *round, uint32_t bound) {
    const Model *model = round->scorer->view->model;
    EACH (const Formula, condition, round->option->requires) {
        if (bit_width(model_node(model, condition->expr)->parameters) == bound &&
            !deem_evaluate_bool(&round->scope, condition->expr)) {
            return (Account){DEEM_DROP_REQUIRES, condition->text};
        }
    }
    return (Account){0};
}

static Account check_bound(Round *round) {
    const Option *option = round->option;
    const View *view = round->scorer->view;
    deem_drop cooling = view_cooldown(view, round->scope.self, round->index, round->arguments,
                                      round->scorer->ignored);
    round->scorer->has_resting |= cooling == DEEM_DROP_RESTING;
    if (cooling) return (Account){cooling};
    if ((round->competitor || round->parked) &&
        !is_available(view, round->scope.self, option, round->arguments))
        return (Account){DEEM_DROP_NO_ARGUMENTS};
    const Formula *unmet =
        is_group(option) ? deem_first_false(&round->scope, option->whiles) : NULL;
    if (unmet) return (Account){DEEM_DROP_REQUIRES, unmet->text};
    if (option->is_goal && !option->is_action_goal &&
        !deem_first_false(&round->scope, option->conditions)) {
        return (Account){DEEM_DROP_MET};
    }
    if (!round->type->abilities.items[round->index].tries_effects || round->scope.draft)
        return (Account){0};
    Arena *arena = round->scorer->arena;
    ArenaMark mark = arena_mark(arena);
    Allocator allocator = deem_arena_allocator(arena);
    Write writes[MAX_TRIED_EFFECTS];
    Scope trial = round->scope;
    trial.draft = &(Draft){writes, 0, COUNT_OF(writes), &allocator};
    const Effect *refused = deem_draft_effects(&trial, option->effects, 0);
    arena_rewind(arena, mark);
    ScoringFaults *faults = round->scorer->faults;
    if ((trial.warnings & WARN_PATTERN_LIMIT) && !faults->unmatched) {
        faults->unmatched = refused;
        faults->has_news = true;
    }
    return refused ? (Account){DEEM_DROP_REQUIRES, refused->text} : (Account){0};
}

static bool leads_to_running(const Round *round, uint32_t bound) {
    return round->running && !memcmp(round->running, round->arguments, bound * sizeof(Value));
}

/* Null if that parameter takes its values from its domain. */
static const Value *given_value(const Round *round, uint32_t parameter) {
    uint8_t index = round->competitor ? round->competitor->given[parameter] : NOT_GIVEN;
    return index == NOT_GIVEN ? NULL : &round->scorer->given[index];
}

static bool is_over_limit(const Round *round) {
    return round->scorer->trials + round->trials > MAX_TRIALS ||
           round->combinations > MAX_COMBINATIONS;
}

/* `drop` is what already rules out every choice that begins with the `bound` arguments. */
static void bind(Round *round, uint32_t bound, Account drop) {
    bool is_whole = bound == round->option->parameters.count;
    if (is_whole && leads_to_running(round, bound)) {
        add_scored(round, true);
        return;
    }
    if (is_whole && round->parked && same_arguments(round->option, round->parked, round->arguments))
        return;
    if (!drop.dropped) drop = check_requires(round, bound);
    if (!drop.dropped && is_whole) {
        round->combinations++;
        drop = check_bound(round);
    }
    if (drop.dropped) {
        round->last_drop = drop;
        bool is_listed =
            round->lists_all && round->trials <= MAX_PARAMETERS * MAX_LISTED_COMBINATIONS;
        if (!is_listed && !leads_to_running(round, bound)) return;
    }
    if (is_whole) {
        drop.dropped ? add_entry(round, true, (Entry){0}, drop) : add_scored(round, false);
        return;
    }
    const Parameter *parameter = &round->option->parameters.items[bound];
    if (parameter->is_dependent && !given_value(round, bound)) {
        round->domains[bound] =
            deem_domain_collect(&round->scope, parameter, NULL, round->scorer->arena);
    }
    const Candidates *domain = &round->domains[bound];
    for (uint32_t i = 0; i < domain->count && !is_over_limit(round); i++, round->trials++) {
        round->arguments[bound] = candidate_at(domain, i);
        bind(round, bound + 1, drop);
    }
}

static void begin_round(Round *round, Scorer *scorer, uint32_t ability, const Track *track) {
    const View *view = scorer->view;
    const AgentType *type = type_of(view, scorer->agent);
    const Option *option = type->abilities.items[ability].option;
    /* The arguments and the domains are set as they are bound. */
    memset(round, 0, offsetof(Round, arguments));
    round->scorer = scorer;
    round->position = round->index = ability;
    round->type = type;
    round->option = option;
    round->scope = (Scope){view,
                           scorer->agent,
                           round->arguments,
                           .draft = scorer->draft,
                           .is_planning = scorer->draft != NULL,
                           .meters = scorer->meters};
    round->last_drop.dropped = DEEM_DROP_NO_ARGUMENTS;
    round->readings = ARENA_RAW(scorer->arena, Reading, option->considerations.count);
    round->scores = ARENA_RAW(scorer->arena, Lanes, option->considerations.count);
    for (uint32_t i = 0; i < option->considerations.count; i++) {
        round->scores[i] = (Lanes){(const Cell *)&round->readings[i].score};
    }
    round->track = track;
    round->running = track ? track->arguments : NULL;
}

static void add_running(Round *round) {
    const Option *option = round->option;
    memcpy(round->arguments, round->running, option->parameters.count * sizeof(Value));
    if (option->is_on_request &&
        !is_asked_for(round->scorer->view, round->scope.self, option, round->arguments)) {
        add_entry(round, true, (Entry){.is_running = true}, (Account){DEEM_DROP_UNASKED});
    } else {
        add_scored(round, true);
    }
}

/* Leaving would free its helper to ask in turn, and agents could go round so for ever. Orders and
 * higher tiers still get through. */
static bool stays_for_its_helper(const Round *round, const AgentRequest *request) {
    const View *view = round->scorer->view;
    const Slot self = round->scope.self;
    const AgentRequest *own = request->role == NO_INDEX ? awaited_request(view, self) : NULL;
    while (own && own->status != REQUEST_IS_TAKEN) own = deem_next_awaited(view, self, own);
    if (!own) return false;
    uint32_t running = agent_in(view, self)->track.running;
    return running != NO_INDEX && round->option->tier <= option_at(round->type, running)->tier;
}

/* Its arguments come from those who ask, and not from its domains. */
static void score_requests(Round *round) {
    const Option *option = round->option;
    uint32_t count = option->parameters.count;
    uint32_t first = round->scorer->entries.count;
    Inbox inbox = {round->scorer->view, round->scope.self};
    for (const AgentRequest *request; (request = deem_inbox_next(&inbox)) != NULL;) {
        if (request->option != option->definition) continue;
        memcpy(round->arguments, request->arguments, count * sizeof(Value));
        if (leads_to_running(round, count)) continue;
        const Formula *unmet = deem_first_false(&round->scope, option->requires);
        Account drop = unmet ? (Account){DEEM_DROP_REQUIRES, unmet->text} : check_bound(round);
        if (!is_available(inbox.view, inbox.helper, option, round->arguments))
            drop = (Account){DEEM_DROP_NO_ARGUMENTS};
        if (stays_for_its_helper(round, request)) drop = (Account){DEEM_DROP_BEING_HELPED};
        drop.dropped ? add_entry(round, true, (Entry){0}, drop) : add_scored(round, false);
    }
    if (round->running) add_running(round);
    if (round->scorer->entries.count == first)
        add_entry(round, false, (Entry){0}, (Account){DEEM_DROP_UNASKED});
}

static void score_track(Scorer *scorer, const Track *track, uint32_t position) {
    Round round;
    begin_round(&round, scorer, track->running, track);
    round.position = position;
    add_running(&round);
    if (scorer->selector) scorer->trials += round.trials;
}

void deem_score_running(Scorer *scorer) {
    const Track *track = tracks_of(scorer);
    score_track(scorer, track, track->running);
}

const Track *deem_running_track(const Scorer *scorer, uint32_t ability) {
    EACH_SIBLING (const Track, track, tracks_of(scorer)) {
        if (track->running == ability && (scorer->counts_leaving || !is_leaving(track)))
            return track;
    }
    return NULL;
}

/* The arguments with which it keeps a place, if it could take that up here. */
static const Value *parked_arguments(const Round *round) {
    const Track *parked =
        round->scope.draft ? NULL
                           : deem_parked_track(round->scope.view, round->scope.self, round->index);
    if (!parked ||
        (round->running && same_arguments(round->option, round->running, parked->action_arguments)))
        return NULL;
    for (uint32_t i = 0; i < round->option->parameters.count; i++) {
        const Value *given = given_value(round, i);
        if (given && !same_value(*given, parked->action_arguments[i])) return NULL;
    }
    return parked->action_arguments;
}

static void add_parked(Round *round) {
    copy_arguments(round->option, round->arguments, round->parked);
    Account drop = check_bound(round);
    drop.dropped ? add_entry(round, true, (Entry){0}, drop) : add_scored(round, false);
}

/* Where the running option comes in binding order, or NO_INDEX. */
static uint32_t running_combination(const Round *round) {
    uint32_t combination = 0;
    for (uint32_t i = 0; round->running && i < round->option->parameters.count; i++) {
        const Candidates *domain = &round->domains[i];
        uint32_t at = 0;
        while (at < domain->count && candidate_at(domain, at).u != round->running[i].u) at++;
        if (at == domain->count) return NO_INDEX;
        combination = combination * domain->count + at;
    }
    return round->running ? combination : NO_INDEX;
}

/* Only the best of an option's combinations can be selected, unless the agent draws lots. */
static bool may_sweep(const Round *round, double combinations) {
    const Scorer *scorer = round->scorer;
    return combinations >= FEWEST_SWEPT && combinations <= MAX_COMBINATIONS && scorer->sweeper &&
           !scorer->selector && !scorer->is_tracing && !round->parked &&
           !draws_at_random(round->type->select) &&
           deem_can_sweep(scorer->view->model, round->option);
}

/* Binds only those that are better than all before them. */
static void sweep(Round *round, uint32_t combinations) {
    Scorer *scorer = round->scorer;
    LaneMachine *machine = &scorer->sweeper->machine;
    machine->view = scorer->view;
    Sweep sweep = {machine,
                   round->option,
                   round->type->combine,
                   round->domains,
                   scorer->faults->nan_inputs,
                   scorer->agent,
                   combinations,
                   running_combination(round)};
    const uint32_t count = round->option->parameters.count;
    for (float best = 0; deem_sweep_next(&sweep, best, round->arguments);) {
        const uint32_t before = scorer->entries.count;
        bind(round, count, (Account){0});
        if (scorer->entries.count > before) best = MAX(best, scorer->entries.items[before].score);
    }
}

/* That shows without binding them, unless some condition tells them apart. */
static bool has_too_many(Round *round, double combinations) {
    if (combinations <= MAX_COMBINATIONS) return false;
    EACH (const Formula, condition, round->option->requires) {
        if (model_node(round->scorer->view->model, condition->expr)->parameters) return false;
    }
    for (uint32_t i = 0; i < round->option->parameters.count; i++) {
        if (round->option->parameters.items[i].is_dependent) return false;
    }
    /* The running one and the parked one are not counted. */
    return combinations > MAX_COMBINATIONS + 2 && !round->scorer->selector &&
           !check_requires(round, 0).dropped;
}

static void score_round(Round *round) {
    Scorer *scorer = round->scorer;
    const Value *running = round->running;
    double combinations = 1;
    for (uint32_t i = 0; i < round->option->parameters.count; i++) {
        const Parameter *parameter = &round->option->parameters.items[i];
        const Value *given = given_value(round, i);
        if (parameter->is_dependent && !given) continue;
        round->domains[i] =
            given ? (Candidates){given, 1}
                  : deem_domain_collect(&round->scope, parameter, NULL, scorer->arena);
        combinations *= round->domains[i].count;
    }
    round->lists_all = scorer->is_tracing && combinations <= MAX_LISTED_COMBINATIONS;
    if (round->option->resume) round->parked = parked_arguments(round);

    uint32_t first = scorer->entries.count;
    Account cooldown = {view_cooldown(scorer->view, scorer->agent, round->index, NULL, 0)};
    if (!cooldown.dropped && has_too_many(round, combinations)) {
        round->combinations = MAX_COMBINATIONS + 1;
    } else if (!cooldown.dropped && may_sweep(round, combinations)) {
        sweep(round, (uint32_t)combinations);
    } else if (combinations > 0 && !is_over_limit(round)) {
        bind(round, 0, cooldown);
    }
    if (is_over_limit(round)) {
        scorer->entries.count = first;
        scorer->accounts.count = MIN(scorer->accounts.count, first);
        round->running = running;
        round->last_drop = (Account){DEEM_DROP_TOO_MANY};
        note_fault(scorer->faults, &scorer->faults->too_many[round->option->definition],
                   scorer->agent);
    } else if (round->parked) {
        add_parked(round);
    }
    if (round->running) add_running(round);
    if (scorer->entries.count == first) add_entry(round, false, (Entry){0}, round->last_drop);
    if (scorer->selector) scorer->trials += round->trials + 1;
}

void deem_score_ability(Scorer *scorer, uint32_t ability) {
    Round round;
    begin_round(&round, scorer, ability, deem_running_track(scorer, ability));
    round.option->is_on_request ? score_requests(&round) : score_round(&round);
}

void deem_score_competitor(Scorer *scorer, uint32_t position) {
    const Competitor *competitor = &selector_of(scorer)->competitors.items[position];
    if (!scorer->selector) {
        deem_score_ability(scorer, competitor->ability);
        return;
    }
    Round round;
    begin_round(&round, scorer, competitor->ability,
                deem_running_track(scorer, competitor->ability));
    round.competitor = competitor;
    round.position = position;
    score_round(&round);
}
