/* Aims states at an edit. From a random state it climbs to one in which an edited option is picked,
 * and then turns one knob at a time. It stops on both sides of every threshold of either project,
 * and closes in on every border, so a gap is found however narrow it is. */
#include "questions/differ.h"

enum {
    CLIMB_ALLOWANCE = 400,
    STEP_ALLOWANCE = 2000,
    KNOBS_A_ROUND = 5,
    HALVINGS = 22,
    WORK_A_ROUND = 8000
};

typedef struct Aim {
    Differ *differ;
    const Compared *compared;
    Moment stage; /* its goal is the call of this round */
    Pair *pair;
    GoalCalls calls;
    Board boards[SIDES]; /* with the same knobs */
    bool *is_edited;     /* for each knob: its stops differ */
    Random random;
    uint64_t allowance; /* of both probes together */
} Aim;

static bool translate(const Probe *from, const Knob *knob, double at, const Probe *to,
                      const Input *twin, Value *value) {
    deem_value exported = deem_input_export(from, knob->input, deem_knob_value(knob, at));
    return deem_input_parse(to, twin, deem_value_text(from->inspector, &exported), value);
}

/* Leaves both with the choices that both have. */
static bool match_choices(const Probe *own, Knob *knob, const Probe *other, Knob *twin) {
    const uint32_t count = (uint32_t)MIN(knob->high + 1, 256);
    Value *mine = ARENA_RAW(own->arena, Value, count),
          *theirs = ARENA_RAW(own->arena, Value, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        mine[kept] = deem_knob_value(knob, i);
        kept += translate(own, knob, i, other, twin->input, &theirs[kept]);
    }
    *knob = (Knob){knob->input, KNOB_CHOICE, 0, 0, kept - 1.0, 1, mine};
    *twin = (Knob){twin->input, KNOB_CHOICE, 0, 0, kept - 1.0, 1, theirs};
    return kept > 0;
}

/* Leaves both with the range that both have. */
static bool match_numbers(const Probe *other, Knob *knob, Knob *twin) {
    Knobs theirs = {0};
    deem_add_knobs(other, twin->input, (Slots){0}, &theirs);
    if (!theirs.count || theirs.items->kind != KNOB_NUMBER) return false;
    knob->low = twin->low = MAX(knob->low, theirs.items->low);
    knob->high = twin->high = MIN(knob->high, theirs.items->high);
    knob->step = twin->step = MAX(knob->step, theirs.items->step);
    return knob->low <= knob->high;
}

static void pair_knobs(Aim *aim, const Survey *surveys, int side, bool turns_methods,
                       Knobs *knobs) {
    const Probe *own = &aim->pair->probes[side], *other = &aim->pair->probes[!side];
    EACH (const Knob, found, surveys[side].knobs) {
        Input read, *input = deem_survey_find(&surveys[!side], found->input->name);
        if ((input && side == NEW) || (found->input->method != NO_INDEX && !turns_methods))
            continue;
        if (!input && !deem_input_read(other, found->input->name, &read)) continue;
        Knob knob = *found, twin = *found;
        twin.input = input ? input : arena_copy(own->arena, &read, 1, sizeof read);
        bool is_paired = knob.kind == KNOB_CHOICE   ? match_choices(own, &knob, other, &twin)
                         : knob.kind == KNOB_NUMBER ? match_numbers(other, &knob, &twin)
                                                    : twin.input->type == DEEM_VEC3;
        if (!is_paired || (twin.input->method == NO_INDEX) != (knob.input->method == NO_INDEX))
            continue;
        ARENA_PUSH(own->arena, knobs[side], knob);
        ARENA_PUSH(own->arena, knobs[!side], twin);
    }
}

static uint64_t work_of(const Aim *aim) {
    return aim->pair->probes[OLD].asked + aim->pair->probes[NEW].asked;
}

static bool is_spent(const Aim *aim) {
    return work_of(aim) > aim->allowance;
}

static void turn(Aim *aim, uint32_t knob, double at) {
    for (int side = 0; side < SIDES; side++) deem_board_turn(&aim->boards[side], knob, at);
}

static Contrast contrast(Aim *aim) {
    Contrast found = deem_pair_contrast(aim->pair, aim->compared, aim->stage.goal, NULL);
    aim->differ->diff->states++;
    return found;
}

/* Tries 0, and then ever more digits. */
static void round_knob(Aim *aim, uint32_t index, uint64_t kind) {
    const Knob *knob = &aim->boards->knobs.items[index];
    const double exact = aim->boards->at[index];
    for (double slack = MAX(fabs(exact), 1);
         knob->kind != KNOB_CHOICE && slack > deem_knob_grain(knob, exact); slack /= 3) {
        for (int side = -1; side <= 1; side += 2) {
            turn(aim, index,
                 deem_knob_snap(knob, deem_roundest(exact, exact + side * copysign(slack, exact))));
            if (contrast(aim).kind == kind) return;
        }
    }
    turn(aim, index, exact);
}

static void simplify(Aim *aim, uint64_t kind) {
    const Board *board = aim->boards;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < board->knobs.count; i++) {
            const double at = board->at[i];
            if (isnan(at)) continue;
            turn(aim, i, NAN);
            if (contrast(aim).kind == kind) continue;
            turn(aim, i, at);
            if (pass) round_knob(aim, i, kind);
        }
    }
}

/* A point on a line has long digits, which a nearby one does without. The input stays there. */
static Value plainest_point(Aim *aim, uint32_t index, uint64_t kind) {
    const Value exact = deem_knob_value(&aim->boards->knobs.items[index], aim->boards->at[index]);
    for (int parts = 1; parts <= 10000; parts *= 10) {
        const Vec3 point = rounded_point(exact.v, (float)parts);
        for (int side = 0; side < SIDES; side++) {
            Knob near = aim->boards[side].knobs.items[index];
            near.origin = point;
            deem_knob_turn(aim->boards[side].probe, &near, 0);
        }
        if (contrast(aim).kind == kind) return vec3_value(point);
    }
    turn(aim, index, aim->boards->at[index]);
    return exact;
}

static void offer_state(Aim *aim, uint64_t kind) {
    const Board *board = aim->boards;
    Arena *arena = board->probe->arena;
    Moment moment = aim->stage;
    moment.set.room = moment.set.count;
    moment.methods.room = moment.methods.count;
    for (uint32_t i = 0; i < board->knobs.count; i++) {
        const Knob *knob = &board->knobs.items[i];
        if (isnan(board->at[i])) continue;
        deem_value value =
            deem_input_export(board->probe, knob->input,
                              knob->kind == KNOB_LINE ? plainest_point(aim, i, kind)
                                                      : deem_knob_value(knob, board->at[i]));
        const char *text = deem_arena_format(arena, "%s=%s", knob->input->name,
                                             deem_value_text(board->probe->inspector, &value));
        Texts *list = knob->input->method == NO_INDEX ? &moment.set : &moment.methods;
        ARENA_PUSH(arena, *list, text);
    }
    deem_offer_example(aim->differ, aim->compared, &moment);
}

/* Gives the old side's digest. The knobs are left as they are. */
static uint64_t compare_here(Aim *aim) {
    const Contrast found = contrast(aim);
    if (!found.kind || !deem_wants_example(aim->differ, aim->compared, aim->stage.goal, found.kind))
        return found.digests[OLD];
    const Board *board = aim->boards;
    const double *before =
        arena_copy(board->probe->arena, board->at, board->knobs.count, sizeof(double));
    simplify(aim, found.kind);
    offer_state(aim, found.kind);
    for (int side = 0; side < SIDES; side++) deem_board_clear(&aim->boards[side]);
    for (int side = 0; side < SIDES; side++) deem_board_set(&aim->boards[side], before);
    return found.digests[OLD];
}

static void close_in(Aim *aim, uint32_t index, double low, double high, uint64_t at_low) {
    const Knob *knob = &aim->boards->knobs.items[index];
    for (int i = 0; i < HALVINGS && high - low > deem_knob_grain(knob, low); i++) {
        const double middle = deem_knob_snap(knob, (low + high) / 2);
        turn(aim, index, middle);
        *(compare_here(aim) == at_low ? &low : &high) = middle;
    }
}

static Stops stops_of_both(Aim *aim, uint32_t index) {
    Probe *probes = aim->pair->probes;
    Stops stops = deem_knob_stops(&probes[OLD], &aim->boards[OLD].knobs.items[index], false);
    Stops others = deem_knob_stops(&probes[NEW], &aim->boards[NEW].knobs.items[index], false);
    const uint32_t old_count = stops.count;
    EACH (const double, stop, others) ARENA_PUSH(probes->arena, stops, *stop);
    deem_stops_tidy(&stops);
    aim->is_edited[index] |= stops.count != old_count || stops.count != others.count;
    return deem_stops_filled(probes->arena, &aim->boards->knobs.items[index], stops, 5);
}

static void scan(Aim *aim, uint32_t index) {
    const Board *board = aim->boards;
    const double *before =
        arena_copy(board->probe->arena, board->at, board->knobs.count, sizeof(double));
    const Stops points = stops_of_both(aim, index);
    uint64_t last = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        turn(aim, index, points.items[i]);
        const uint64_t digest = compare_here(aim);
        if (i && digest != last && board->knobs.items[index].kind != KNOB_CHOICE)
            close_in(aim, index, points.items[i - 1], points.items[i], last);
        last = digest;
    }
    for (int side = 0; side < SIDES; side++) deem_board_set(&aim->boards[side], before);
}

static void scatter(Aim *aim, float share) {
    for (uint32_t i = 0; i < aim->boards->knobs.count; i++) {
        const Knob *knob = &aim->boards->knobs.items[i];
        const Stops tries = aim->boards[random_below(&aim->random, SIDES)].tries[i];
        turn(aim, i, NAN);
        if (random_unit(&aim->random) >= (knob->kind == KNOB_LINE ? share / 4 : share)) continue;
        const uint32_t at = random_below(&aim->random, tries.count);
        const double next = tries.items[MIN(at + 1, tries.count - 1)];
        const double on = random_below(&aim->random, 4) ? random_unit(&aim->random) : 0;
        turn(aim, i, deem_knob_snap(knob, tries.items[at] + on * (next - tries.items[at])));
    }
}

static void climb(Aim *aim) {
    const int side = (int)random_below(&aim->random, SIDES);
    const AgentType *type = aim->compared->types[side];
    const Texts edited = aim->compared->edited_options;
    if (!type->abilities.count) return;
    Target target = {
        option_at(type, random_below(&aim->random, type->abilities.count))->label.name};
    if (edited.count && random_below(&aim->random, 4))
        target.name = deem_name_of(edited.items[random_below(&aim->random, edited.count)]);
    if (have_other_fallbacks(aim->compared->types[OLD], aim->compared->types[NEW]) &&
        random_below(&aim->random, 2))
        target = (Target){.is_fallback = true};
    deem_climb(&aim->boards[side], &target, &aim->random,
               (uint64_t)CLIMB_ALLOWANCE * (1 + aim->pair->probes[side].weight));
    deem_board_set(&aim->boards[!side], aim->boards[side].at);
}

static bool can_start(Probe *probe, const Target *step) {
    uint32_t index = deem_ability_find(probe->type, step->name, false);
    if (index == NO_INDEX) index = deem_ability_find(probe->type, step->name, true);
    return index != NO_INDEX && option_at(probe->type, index)->parameters.count &&
           deem_probe_measure(probe, step).shortfall < 1;
}

/* A step that can be taken at once is likely to be in the plan, and more so for its own target. */
static void climb_to_step(Aim *aim) {
    const Texts edited = aim->compared->edited_steps;
    Target target = {deem_name_of(edited.items[random_below(&aim->random, edited.count)]),
                     .is_alone = true};
    deem_climb(&aim->boards[OLD], &target, &aim->random, STEP_ALLOWANCE);
    deem_board_set(&aim->boards[NEW], aim->boards[OLD].at);
    target.given = 1;
    const uint32_t first = random_below(&aim->random, aim->calls.count);
    for (uint32_t i = 0; i < aim->calls.count; i++) {
        const GoalCall *call = &aim->calls.items[(first + i) % aim->calls.count];
        target.arguments[0] = word_value(call->subject);
        if (!call->subject || !can_start(aim->pair->probes, &target)) continue;
        aim->stage.goal = call->text;
        return;
    }
}

typedef enum Suspicion {
    NOT_SUSPECT,
    MOVES_A_RIVAL_COST,
    READ_BY_EDITED_STEP,
    HAS_OTHER_STOPS,
    SUSPICIONS
} Suspicion;

static Suspicion suspicion_of(const Aim *aim, uint32_t knob) {
    if (aim->is_edited[knob]) return HAS_OTHER_STOPS;
    const Input *input = aim->boards->knobs.items[knob].input;
    if (aim->stage.goal && input->is_direct) return READ_BY_EDITED_STEP;
    return input->is_in_cost && aim->compared->has_other_costs ? MOVES_A_RIVAL_COST : NOT_SUSPECT;
}

/* It scans a few knobs of each degree of suspicion, the most suspect first. */
static void take_round(Aim *aim, uint32_t round) {
    const uint32_t count = aim->boards->knobs.count;
    static const float shares[] = {0, 1, 0.3f, 1, 0.7f};
    scatter(aim, shares[round % COUNT_OF(shares)]);
    if (aim->calls.count) aim->stage.goal = aim->calls.items[round % aim->calls.count].text;
    if (!aim->stage.goal && round) climb(aim);
    if (aim->stage.goal && aim->compared->edited_steps.count) {
        if (!round) compare_here(aim);
        /* Where plans are dear, what little work there is goes to the rounds that aim. */
        if (round % 3 == 2 && work_of(aim) > (uint64_t)round * WORK_A_ROUND) return;
        if (round % 3 != 2) climb_to_step(aim);
    }
    compare_here(aim);
    for (int level = SUSPICIONS - 1; level >= 0; level--) {
        uint32_t among = 0;
        for (uint32_t i = 0; i < count; i++) among += (int)suspicion_of(aim, i) == level;
        for (uint32_t i = 0; i < count; i++) {
            if ((int)suspicion_of(aim, i) == level &&
                random_below(&aim->random, level ? among : count) < KNOBS_A_ROUND && !is_spent(aim))
                scan(aim, i);
        }
    }
}

static void take_rounds(Aim *aim, Effort effort) {
    Arena *arena = &aim->differ->scratch;
    Survey surveys[SIDES];
    Input clocks[SIDES];
    Knobs knobs[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        clocks[side] = (Input){NO_INDEX, NO_INDEX};
        surveys[side] = (Survey){.is_of_plans = aim->stage.goal, &clocks[side]};
        if (aim->stage.goal) surveys[side].firsts = aim->compared->edited_steps;
        deem_survey(&aim->pair->probes[side], &surveys[side]);
    }
    if (aim->stage.goal) aim->calls = deem_calls_of_goal(aim->pair->probes, aim->stage.goal);
    if (aim->stage.goal && !aim->calls.count) return;
    if (effort.looks_ahead) deem_diff_find_late_stages(aim->differ, &aim->stage, clocks);
    for (int side = 0; side < SIDES; side++)
        pair_knobs(aim, surveys, side, effort.turns_methods, knobs);
    for (int side = 0; side < SIDES; side++)
        aim->boards[side] = deem_board_of(&aim->pair->probes[side], knobs[side]);
    aim->is_edited = ARENA_NEW(arena, bool, knobs->count);
    for (uint32_t i = 0; i < knobs->count; i++) {
        const Stops old = aim->boards[OLD].tries[i], new = aim->boards[NEW].tries[i];
        aim->is_edited[i] =
            old.count != new.count || memcmp(old.items, new.items, old.count * sizeof(double)) != 0;
    }
    for (uint32_t round = 0;
         round < (knobs->count ? effort.rounds : MAX(aim->calls.count, 1)) && !is_spent(aim) &&
         deem_differ_goes_on(aim->differ, aim->compared->types[OLD]->label.text);
         round++) {
        ArenaMark mark = arena_mark(arena);
        take_round(aim, round);
        arena_rewind(arena, mark);
    }
}

void deem_diff_aim(Differ *differ, const Compared *compared, const Moment *stage, Effort effort) {
    Aim aim = {differ, compared, *stage, &differ->stage,
               .allowance = (uint64_t)effort.rounds * WORK_A_ROUND};
    aim.random = random_stream(deem_name_of(stage->agent) + deem_name_of(stage->scenario),
                               (uint64_t)(stage->at * 100));
    if (deem_pair_open(differ, aim.pair, stage)) take_rounds(&aim, effort);
    deem_pair_close(aim.pair);
    arena_reset(&differ->scratch);
}
