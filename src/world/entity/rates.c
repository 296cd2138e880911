/* Variables that have a `rate`. */
#include "world/entity/rates.h"
#include "world/core/api.h"
#include "world/core/meters.h"
#include "world/core/workers.h"
#include "world/entity/entities.h"

/* Forgives the rounding of many small additions, so that a rate of 1 gives 1 after a second. */
#define WHOLE_TOLERANCE 1e-4

static void apply_rate_to_int(const RateJob *job, Cell *value, Cell *carry, float rate) {
    const Variable *variable = job->variable;
    double change = rate * job->dt / (variable->step ? variable->step : 1) + carry->f;
    if (!isfinite(change)) return;
    double whole = trunc(change + copysign(WHOLE_TOLERANCE, change));
    double sum = value->i + whole;
    value->i = (int32_t)MAX(MIN(sum, variable->high.i), variable->low.i);
    bool is_held_back = change > 0 ? value->i == variable->high.i : value->i == variable->low.i;
    carry->f = is_held_back ? 0 : (float)(change - whole);
}

void deem_apply_rate_to_cells(const Kernels *kernels, const RateJob *job, Cell *values,
                              Cell *carries, Lanes rate, uint32_t count) {
    const Variable *variable = job->variable;
    if (variable->type == DEEM_INT || variable->step) {
        for (uint32_t i = 0; i < count; i++) {
            apply_rate_to_int(job, values + i, carries + i, lane_at(rate, i).f);
        }
        return;
    }
    RateStep apply_step = {values,         carries,         rate,
                           (float)job->dt, variable->low.f, variable->high.f};
    uint32_t bulk = count / LANE_BLOCK * LANE_BLOCK;
    kernels->apply_step(&apply_step, bulk);
    apply_step.values += bulk;
    apply_step.carries += bulk;
    apply_step.rate.cells += bulk & rate.reach;
    deem_kernels_scalar.apply_step(&apply_step, count - bulk);
}

/* One variable of one block, whose page is its own. */
typedef struct BlockTask {
    const Variable *variable;
    const Block *block;
    Cell *rates; /* one for each row if they differ, and have been worked out beforehand */
    float rate;
    bool is_alike;
} BlockTask;

/* The page that a cohort's blocks share. */
typedef struct CohortTask {
    const Variable *variable;
    Cohort *cohort;
    float rate;
} CohortTask;

/* Rates that do not read each other. */
typedef struct Stage {
    Indexes variables;
    double dt;
    ARRAY(BlockTask) tasks;
    ARRAY(CohortTask) drifts;
    uint32_t work;
} Stage;

/* In units of a block whose rate is known. Less work than the last is not worth other threads. */
enum { TASKS_AT_A_TIME = 8, WORK_OF_EVALUATING = 8, WORK_TO_SHARE = 256 };

/* Those that were despawned in this tick still count. */
static void evaluate_rates(LaneMachine *machine, const BlockTask *task, Cell *rates) {
    const View *view = machine->view;
    Slot slots[BLOCK_ROWS];
    uint8_t rows[BLOCK_ROWS];
    uint32_t count = 0;
    for (uint32_t row = 0; row < BLOCK_ROWS; row++) {
        const Slot slot = slots[count] = task->block->slots[row];
        rows[count] = (uint8_t)row;
        count += view->is_alive[slot] | (slot && view->has_dead);
    }
    memset(rates, 0, BLOCK_ROWS * sizeof *rates);
    if (!count) return;
    deem_lanes_begin(machine, slots, count);
    const Lanes found = deem_lanes_evaluate(machine, task->variable->rate.expr, &machine->all);
    for (uint32_t lane = 0; lane < count; lane++) rates[rows[lane]] = lane_at(found, lane);
}

static uint32_t rows_in_use(const Block *block) {
    uint32_t word = COUNT_OF(block->is_taken) - 1;
    while (!block->is_taken[word]) word--;
    return (word * 64 + bit_width(block->is_taken[word]) + LANE_BLOCK - 1) / LANE_BLOCK *
           LANE_BLOCK;
}

static void move_block(Worker *worker, const BlockTask *task, double dt) {
    const Variable *variable = task->variable;
    Cell *values = block_page(task->block, variable);
    Cell rates[BLOCK_ROWS], before[BLOCK_ROWS];
    for (int i = 0; i < LANE_BLOCK; i++) rates[i].f = task->rate;
    if (!task->is_alike && !task->rates) evaluate_rates(&worker->decider.machine, task, rates);
    const bool wakes = variable->wakes && task->block->has_agents;
    if (wakes) memcpy(before, values, sizeof before);
    deem_apply_rate_to_cells(
        worker->world->kernels, &(RateJob){variable, dt}, values, values + BLOCK_ROWS,
        task->is_alike ? (Lanes){rates} : varying(task->rates ? task->rates : rates),
        rows_in_use(task->block));
    for (uint32_t row = 0; wakes && row < BLOCK_ROWS; row++) {
        if (values[row].u != before[row].u)
            deem_wake_readers(worker->world, variable, task->block->slots[row]);
    }
}

static void move_blocks(Worker *worker, void *context, uint32_t index) {
    const Stage *stage = context;
    const uint32_t end = MIN(stage->tasks.count, (index + 1) * TASKS_AT_A_TIME);
    const World *world = worker->world;
    void *zone = enter_zone(world, "rates", "");
    for (uint32_t i = index * TASKS_AT_A_TIME; i < end; i++) {
        const BlockTask *task = &stage->tasks.items[i];
        const double began = timing_start(world);
        move_block(worker, task, stage->dt);
        timing_stop(worker, METER_RATE,
                    (uint32_t)(task->variable - world->state.model->variables.items), began, 0);
    }
    leave_zone(world, zone);
}

static void move_cohort(World *world, const CohortTask *task, double dt) {
    const VariableStorage *storage = &world->state.view.variables;
    const Cell *old = cohort_page(task->cohort, task->variable);
    Cell value = old[0], carry = old[BLOCK_ROWS];
    deem_apply_rate_to_cells(&deem_kernels_scalar, &(RateJob){task->variable, dt}, &value, &carry,
                             (Lanes){&(Cell){.f = task->rate}}, 1);
    if ((value.u == old[0].u && carry.u == old[BLOCK_ROWS].u) ||
        !deem_check_memory(world, deem_storage_let_drift(storage, task->cohort, task->variable)))
        return;
    Cell *page = cohort_page(task->cohort, task->variable);
    for (uint32_t row = 0; row < BLOCK_ROWS; row++) {
        page[row] = value;
        page[BLOCK_ROWS + row] = carry;
    }
}

static void add_task(Worker *worker, Stage *stage, BlockTask task) {
    const VariableStorage *storage = &worker->world->state.view.variables;
    if (!owns_page(storage, task.block, task.variable) &&
        !deem_storage_own_page(storage, (Block *)task.block, task.variable))
        deem_arena_fail(&worker->results);
    /* Those that it reads must not have moved yet. */
    if (!task.is_alike && task.variable->rate_reads_others) {
        task.rates = ARENA_RAW(&worker->results, Cell, BLOCK_ROWS);
        evaluate_rates(&worker->decider.machine, &task, task.rates);
    }
    stage->work += task.is_alike ? 1 : WORK_OF_EVALUATING;
    ARENA_PUSH(&worker->results, stage->tasks, task);
}

static void plan_cohort(Worker *worker, Stage *stage, const Variable *variable, Cohort *cohort) {
    const VariableStorage *storage = &worker->world->state.view.variables;
    const bool is_at_default = is_default_page(storage, cohort_page(cohort, variable), variable);
    BlockRate rate = {0};
    bool drifts = false;
    EACH (const uint32_t, index, cohort->blocks) {
        const Block *block = &storage->blocks.items[*index];
        if (!block->count) continue;
        deem_find_block_rate(worker->world, variable, block, &rate);
        const bool is_shared = !owns_page(storage, block, variable);
        const bool stays = is_shared && is_at_default && rate.is_idle;
        if (!stays && !(is_shared && rate.is_alike && !(variable->wakes && block->has_agents))) {
            add_task(worker, stage, (BlockTask){variable, block, NULL, rate.rate, rate.is_alike});
            continue;
        }
        if (!stays && !drifts)
            ARENA_PUSH(&worker->results, stage->drifts, (CohortTask){variable, cohort, rate.rate});
        drifts |= !stays;
        if (!cohort->own_table_count && !cohort->has_strays && !variable->wakes) return;
    }
}

static void plan_stage(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Stage *stage = context;
    const View *view = &worker->world->state.view;
    EACH (const uint32_t, index, stage->variables) {
        EACH (Cohort, cohort, view->variables.cohorts)
            plan_cohort(worker, stage, &view->model->variables.items[*index], cohort);
    }
}

static void apply_stage(World *world, Indexes variables, double dt) {
    const Model *model = world->state.model;
    Stage stage = {variables, dt};
    deem_forget_results(world);
    if (!deem_run_on_tick_thread(world, plan_stage, &stage)) return;
    /* Two that wake may wake one agent. */
    uint32_t waking = 0;
    unsigned traits = 0;
    EACH (const uint32_t, index, variables) {
        waking += model->variables.items[*index].wakes;
        traits |= model_node(model, model->variables.items[*index].rate.expr)->traits;
    }
    deem_parallel_for(world, move_blocks, &stage,
                      (stage.tasks.count + TASKS_AT_A_TIME - 1) / TASKS_AT_A_TIME,
                      stage.work >= WORK_TO_SHARE && waking < 2 && !(traits & TRAIT_CALLS_METHOD));
    EACH (const CohortTask, task, stage.drifts) move_cohort(world, task, dt);
}

static void apply_shared_rate(World *world, const RateJob *job) {
    const Variable *variable = job->variable;
    Cell *value = storage_shared(&world->state.view.variables, variable);
    const Cell before = *value;
    Scope scope = scope_of(world, 0, NULL);
    const Cell rate = {.f = deem_evaluate_float(&scope, variable->rate.expr)};
    deem_apply_rate_to_cells(&deem_kernels_scalar, job, value, value + 1, (Lanes){&rate}, 1);
    if (variable->wakes && value->u != before.u) deem_wake_readers(world, variable, 0);
}

void deem_apply_rates(World *world, double dt) {
    const Model *model = world->state.model;
    const Indexes rated = model->rated_variables;
    world->space.nodes = &world->state.stats.nodes;
    for (uint32_t first = 0, end; first < rated.count; first = end) {
        end = first + 1;
        while (end < rated.count && !model->variables.items[rated.items[end]].begins_stage) end++;
        RateJob job = {&model->variables.items[rated.items[first]], dt};
        const double began = timing_start(world);
        if (job.variable->key_type) {
            deem_run_on_tick_thread(world, deem_apply_keyed_rate, &job);
        } else if (job.variable->is_shared) {
            apply_shared_rate(world, &job);
        } else {
            apply_stage(world, (Indexes){rated.items + first, end - first}, dt);
        }
        if (job.variable->has_one_cell)
            timing_stop(world->workers, METER_RATE, rated.items[first], began, 0);
        for (uint32_t i = first; i < end; i++) {
            outdate_loops_on(&world->state.view, &model->variables.items[rated.items[i]]);
            if (world->is_timing) add_to_meter(world->workers, METER_RATE, rated.items[i], 0, 1);
        }
    }
    world->space.nodes = NULL;
}
