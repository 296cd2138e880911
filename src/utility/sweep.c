#include "utility/sweep.h"

#include "model/tables.h"

bool deem_can_sweep(const Model *model, const Option *option) {
    unsigned traits = deem_scoring_traits(model, option);
    EACH (const Formula, condition, option->requires)
        traits |= model_node(model, condition->expr)->traits;
    bool can = !is_group(option) && !option->is_on_request &&
               !(traits & (TRAIT_CALLS_METHOD | TRAIT_START | TRAIT_PLAN_COST));
    EACH (const Parameter, parameter, option->parameters)
        can &= parameter->type != DEEM_VEC3 && !parameter->is_dependent;
    return can;
}

/* Each of its values lasts for `stride` combinations. */
static Lanes spread(const Sweep *sweep, uint32_t parameter, uint32_t stride) {
    const Candidates *domain = &sweep->domains[parameter];
    Cell *cells = sweep->cells + (size_t)parameter * MAX_LANES;
    uint32_t at = sweep->first / stride % domain->count, left = stride - sweep->first % stride;
    const bool is_uniform = left >= sweep->count;
    const uint32_t count =
        is_uniform ? LANE_BLOCK : (sweep->count + LANE_BLOCK - 1) / LANE_BLOCK * LANE_BLOCK;
    /* A pattern that divides the lanes is there from the last time. */
    if (sweep->first && !is_uniform && MAX_LANES % (stride * domain->count) == 0)
        return varying(cells);
    for (uint32_t lane = 0; lane < count; left = stride) {
        const uint32_t word = candidate_at(domain, at).u;
        for (const uint32_t end = is_uniform ? count : MIN(lane + left, count); lane < end; lane++)
            cells[lane].u = word;
        at = at + 1 < domain->count ? at + 1 : 0;
    }
    return is_uniform ? (Lanes){cells} : varying(cells);
}

static void bind_next(Sweep *sweep) {
    LaneMachine *machine = sweep->machine;
    const uint32_t parameter_count = sweep->option->parameters.count;
    if (!sweep->cells) {
        deem_lanes_begin_sweep(machine, sweep->agent);
        sweep->cells = lanes_room(&machine->batch_arena, parameter_count * MAX_LANES);
    }
    sweep->first += sweep->count;
    sweep->count = MIN(sweep->total - sweep->first, MAX_LANES);
    for (uint32_t i = parameter_count, stride = 1; i--; stride *= sweep->domains[i].count)
        sweep->arguments[i] = spread(sweep, i, stride);
    deem_lanes_bind_all(machine, sweep->arguments, parameter_count, sweep->count);
}

/* Null if some input is NaN, and that has yet to be reported. */
static const Cell *score_lanes(const Sweep *sweep) {
    LaneMachine *machine = sweep->machine;
    Arena *arena = &machine->argument_arena;
    const Indexes indexes = sweep->option->considerations;
    Lanes *scores = ARENA_RAW(arena, Lanes, indexes.count);
    for (uint32_t i = 0; i < indexes.count; i++) {
        const Consideration *consideration =
            &machine->view->model->considerations.items[indexes.items[i]];
        const Lanes inputs = deem_lanes_evaluate(machine, consideration->input.expr, &machine->all);
        const uint32_t count = inputs.reach ? machine->padded : LANE_BLOCK;
        Cell *cells = lanes_room(arena, count);
        if (machine->kernels->respond(consideration, inputs.cells, cells, count) &&
            !sweep->nan_inputs[indexes.items[i]])
            return NULL;
        scores[i] = (Lanes){cells, inputs.reach};
    }
    Cell *combined = lanes_room(arena, machine->padded);
    machine->kernels->combine(
        sweep->combine, scores, indexes.count,
        deem_lanes_evaluate(machine, sweep->option->priority.expr, &machine->all), combined,
        machine->padded);
    return combined;
}

static void score_next(Sweep *sweep, float to_beat) {
    LaneMachine *machine = sweep->machine;
    bind_next(sweep);
    sweep->left = machine->all;
    EACH (const Formula, condition, sweep->option->requires) {
        const Lanes holds = deem_lanes_evaluate(machine, condition->expr, &machine->all);
        sweep->left = deem_lanes_where(machine, holds, &sweep->left);
    }
    sweep->scores = lane_set_is_empty(&sweep->left) ? NULL : score_lanes(sweep);
    if (sweep->scores) {
        const Lanes least =
            deem_lanes_uniform(&machine->argument_arena, float_value(to_beat).u + 1);
        sweep->left = lanes_in_both(
            machine->kernels->contenders(varying(sweep->scores), 1, least, machine->padded),
            &sweep->left);
    }
    if (sweep->running - sweep->first < sweep->count)
        bit_set(sweep->left.words, sweep->running - sweep->first);
}

bool deem_sweep_next(Sweep *sweep, float to_beat, Value *arguments) {
    for (;; score_next(sweep, to_beat)) {
        EACH_LANE (lane, sweep->left) {
            sweep->left.words[lane / 64] &= ~((uint64_t)1 << lane % 64);
            if (sweep->scores && sweep->scores[lane].f <= to_beat &&
                sweep->first + lane != sweep->running)
                continue;
            for (uint32_t i = 0; i < sweep->option->parameters.count; i++)
                arguments[i] = word_value(lane_at(sweep->arguments[i], lane).u);
            return true;
        }
        if (sweep->first + sweep->count == sweep->total) return false;
    }
}
