#include "utility/lanes.h"

#include "model/constant_value.h"
#include "model/operations.h"
#include "state/call.h"

static LaneValue evaluate(LaneMachine *machine, Expr expr, const LaneSet *needed);

Lanes deem_lanes_uniform(Arena *arena, uint32_t word) {
    Cell *cells = ARENA_RAW(arena, Cell, LANE_BLOCK);
    for (uint32_t i = 0; i < LANE_BLOCK; i++) cells[i].u = word;
    return (Lanes){cells, 0};
}

static void set_count(LaneMachine *machine, uint32_t count) {
    machine->count = count;
    machine->padded = (count + LANE_BLOCK - 1) / LANE_BLOCK * LANE_BLOCK;
    machine->all = (LaneSet){{0}};
    for (uint32_t at = 0; at < count; at += 64) {
        machine->all.words[at / 64] = UINT64_MAX >> (64 - MIN(count - at, 64));
    }
}

void deem_lanes_begin(LaneMachine *machine, const Slot *slots, uint32_t count) {
    Arena *arena = &machine->batch_arena;
    arena_reset(arena);
    machine->batch_stamp = ++machine->clock;
    set_count(machine, count);
    Cell *selves = lanes_room(arena, machine->padded);
    memcpy(selves, slots, count * sizeof *slots);
    memset(selves + count, 0, (machine->padded - count) * sizeof *selves);
    machine->selves = varying(selves);
    machine->own_rows.rows = NULL;
    machine->zeros = deem_lanes_uniform(arena, 0);
    machine->ones = deem_lanes_uniform(arena, 1);
    deem_lanes_bind(machine, machine->zeros);
}

void deem_lanes_begin_sweep(LaneMachine *machine, Slot slot) {
    deem_lanes_begin(machine, &slot, 1);
    machine->selves = deem_lanes_uniform(&machine->batch_arena, slot);
}

void deem_lanes_bind(LaneMachine *machine, Lanes argument) {
    arena_reset(&machine->argument_arena);
    machine->argument_stamp = ++machine->clock;
    machine->argument = argument;
    machine->argument_rows.rows = NULL;
    machine->varying_parameters = argument.reach & 1;
}

void deem_lanes_bind_all(LaneMachine *machine, const Lanes *arguments, uint32_t parameter_count,
                         uint32_t count) {
    set_count(machine, count);
    deem_lanes_bind(machine, arguments[0]);
    for (uint32_t i = 1; i < parameter_count; i++) {
        machine->further_arguments[i - 1] = arguments[i];
        machine->varying_parameters |= (uint16_t)((arguments[i].reach & 1) << i);
    }
}

static Lanes argument_of(const LaneMachine *machine, uint32_t parameter) {
    return parameter ? machine->further_arguments[parameter - 1] : machine->argument;
}

LaneSet deem_lanes_where(const LaneMachine *machine, Lanes bools, const LaneSet *among) {
    if (!bools.reach) return bools.cells[0].i ? *among : (LaneSet){{0}};
    return lanes_in_both(machine->kernels->true_lanes(bools, machine->padded), among);
}

/* No cells if there is no kernel. */
static Lanes run_kernel(LaneMachine *machine, Arena *arena, Op op, Lanes a, Lanes b, Lanes c) {
    uint32_t reach = a.reach | b.reach | c.reach;
    uint32_t count = reach ? machine->padded : LANE_BLOCK;
    Cell *out = lanes_room(arena, count);
    bool has_kernel = machine->kernels->operate(op, (Lanes[]){a, b, c}, out, count);
    return (Lanes){has_kernel ? out : NULL, reach};
}

Lanes deem_lanes_operate(LaneMachine *machine, Arena *arena, Op op, Lanes a, Lanes b) {
    if (op == OP_AND && !a.reach) return a.cells[0].i ? b : a;
    if (op == OP_AND && !b.reach) return b.cells[0].i ? a : b;
    return run_kernel(machine, arena, op, a, b, machine->zeros);
}

Lanes deem_lanes_of_brains(LaneMachine *machine, const Cell *column, const Cell *brains) {
    Cell *out = lanes_room(&machine->batch_arena, machine->padded);
    machine->kernels->gather(column, brains, out, machine->padded);
    return varying(out);
}

static void find_rows(const LaneMachine *machine, Arena *arena, const Cell *owners, Rows *found) {
    const uint32_t count = machine->count, padded = machine->padded;
    Cell *rows = lanes_room(arena, padded);
    machine->kernels->gather((const Cell *)machine->view->variables.rows, owners, rows, padded);
    uint32_t strays = 0, breaks = 0;
    for (uint32_t i = 1; i < count; i++) {
        strays |= rows[i].u ^ (rows[i - 1].u + 1);
        breaks += (rows[i].u ^ rows[i - 1].u) >= BLOCK_ROWS;
    }
    *found = (Rows){rows};
    if (breaks >= MAX_SEGMENTS || breaks > count / LANE_BLOCK) return;
    for (uint32_t i = 1; found->segment_count < breaks; i++) {
        found->ends[found->segment_count] = (uint16_t)i;
        found->segment_count += (rows[i].u ^ rows[i - 1].u) >= BLOCK_ROWS;
    }
    found->ends[found->segment_count++] = (uint16_t)count;
    if (!strays) return;
    Cell *offsets = lanes_room(arena, padded + LANE_BLOCK);
    for (uint32_t i = 0; i < padded; i++) offsets[i].u = rows[i].u % BLOCK_ROWS;
    memset(offsets + padded, 0, LANE_BLOCK * sizeof *offsets);
    found->offsets = offsets;
}

static Lanes read_plane(const LaneMachine *machine, Arena *arena, const Rows *owners,
                        const Variable *variable, size_t plane) {
    const Block *blocks = machine->view->variables.blocks.items;
    const Cell *rows = owners->rows;
    const size_t skipped = plane * BLOCK_ROWS;
    const uint32_t padded = machine->padded;
    if (owners->segment_count && !owners->offsets && rows->u % BLOCK_ROWS + padded <= BLOCK_ROWS)
        return varying(block_page(&blocks[rows->u / BLOCK_ROWS], variable) + skipped +
                       rows->u % BLOCK_ROWS);
    Cell *out = lanes_room(arena, padded + LANE_BLOCK);
    memset(out + padded - LANE_BLOCK, 0, LANE_BLOCK * sizeof *out);
    for (uint32_t i = 0; !owners->segment_count && i < machine->count; i++)
        out[i] =
            block_page(&blocks[rows[i].u / BLOCK_ROWS], variable)[skipped + rows[i].u % BLOCK_ROWS];
    for (uint32_t i = 0, first = 0; i < owners->segment_count; first = owners->ends[i++]) {
        const Cell *page = block_page(&blocks[rows[first].u / BLOCK_ROWS], variable) + skipped;
        const uint32_t count = owners->ends[i] - first;
        /* What a gather writes past the end of its segment, the next one writes again. */
        if (owners->offsets) {
            machine->kernels->gather(page, owners->offsets + first, out + first,
                                     (count + LANE_BLOCK - 1) / LANE_BLOCK * LANE_BLOCK);
        } else {
            memcpy(out + first, page + rows[first].u % BLOCK_ROWS, count * sizeof *out);
        }
    }
    return varying(out);
}

static LaneValue read_positions(const LaneMachine *machine, Arena *arena, const Cell *owners) {
    const Vec3 *positions = machine->view->variables.positions;
    const size_t count = machine->padded;
    Cell *restrict x = lanes_room(arena, 3 * machine->padded);
    for (size_t i = 0; i < count; i++) {
        const Vec3 position = positions[owners[i].u];
        x[i].f = position.x;
        x[count + i].f = position.y;
        x[2 * count + i].f = position.z;
    }
    return (LaneValue){{varying(x), varying(x + count), varying(x + 2 * count)}};
}

static LaneValue one_part(const LaneMachine *machine, Lanes lanes) {
    return (LaneValue){{lanes, machine->zeros, machine->zeros}};
}

static Value value_at(const LaneValue *value, uint32_t lane) {
    const Lanes *parts = value->parts;
    return (Value){
        {lane_at(parts[0], lane).u, lane_at(parts[1], lane).u, lane_at(parts[2], lane).u}};
}

/* Zeroed lanes, to be filled in one at a time. */
static LaneValue blank_value(LaneMachine *machine, Arena *arena, deem_type type) {
    LaneValue value = one_part(machine, machine->zeros);
    for (uint32_t i = 0; i < word_count_of(type); i++) {
        Cell *cells = lanes_room(arena, machine->padded);
        value.parts[i] = varying(memset(cells, 0, machine->padded * sizeof *cells));
    }
    return value;
}

static void fill_lane(const LaneValue *blank, deem_type type, uint32_t lane, Value value) {
    for (uint32_t i = 0; i < word_count_of(type); i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a blank has cells for each word.
        ((Cell *)blank->parts[i].cells)[lane].u = value.words[i];
    }
}

static Value evaluate_alone(const LaneMachine *machine, Expr expr, uint32_t lane) {
    Value arguments[MAX_PARAMETERS];
    for (uint64_t left = model_node(machine->view->model, expr)->parameters | 1; left;
         left &= left - 1)
        arguments[lowest_bit(left)] =
            word_value(lane_at(argument_of(machine, lowest_bit(left)), lane).u);
    Scope scope = {machine->view, lane_at(machine->selves, lane).u, arguments};
    scope.meters = machine->meters;
    Value value = deem_evaluate(&scope, expr);
    if (!scope.has_faulted) return value;
    bool is_float = model_node(machine->view->model, expr)->type == DEEM_FLOAT;
    return is_float ? float_value(NAN) : word_value(0);
}

static LaneValue evaluate_once(LaneMachine *machine, Arena *arena, Expr expr, const Node *node) {
    Value value = node->op == OP_CONSTANT ? node->constant : evaluate_alone(machine, expr, 0);
    LaneValue lanes = one_part(machine, machine->zeros);
    for (uint32_t i = 0; i < word_count_of(node->type); i++) {
        lanes.parts[i] = deem_lanes_uniform(arena, value.words[i]);
    }
    return lanes;
}

static LaneValue evaluate_each(LaneMachine *machine, Arena *arena, Expr expr,
                               const LaneSet *needed) {
    deem_type type = model_node(machine->view->model, expr)->type;
    LaneValue value = blank_value(machine, arena, type);
    EACH_LANE (lane, *needed) fill_lane(&value, type, lane, evaluate_alone(machine, expr, lane));
    return value;
}

static LaneValue read_variable(LaneMachine *machine, Arena *arena, uint32_t index, Lanes owners) {
    const View *view = machine->view;
    const Variable *variable = &view->model->variables.items[index];
    LaneValue value = one_part(machine, machine->zeros);
    if (variable->step || (variable->type == DEEM_ENTITY && view->has_dead)) {
        value = blank_value(machine, arena, variable->type);
        for (uint32_t lane = 0; lane < machine->count; lane++) {
            Value stored = view_stored(view, variable, lane_at(owners, lane).u);
            fill_lane(&value, DEEM_FLOAT, lane, decode_stored(variable, stored));
        }
        return value;
    }
    if (!owners.reach) {
        const Value stored = storage_get(&view->variables, variable, owners.cells->u);
        for (uint32_t i = 0; i < word_count_of(variable->type); i++)
            value.parts[i] = deem_lanes_uniform(arena, stored.words[i]);
        return value;
    }
    if (index == VARIABLE_POSITION) return read_positions(machine, arena, owners.cells);
    const bool is_own = owners.cells == machine->selves.cells;
    const bool is_argument = owners.cells == machine->argument.cells;
    Rows other = {0};
    Rows *rows = is_own ? &machine->own_rows : is_argument ? &machine->argument_rows : &other;
    if (!rows->rows) find_rows(machine, is_own ? &machine->batch_arena : arena, owners.cells, rows);
    for (uint32_t i = 0; i < word_count_of(variable->type); i++)
        value.parts[i] = read_plane(machine, arena, rows, variable, i);
    return value;
}

/* Of a keyed variable, a column or a curve, whose operands are worked out on vectors. */
static LaneValue read_each(LaneMachine *machine, Arena *arena, const Node *node,
                           const LaneSet *needed) {
    const View *view = machine->view;
    Lanes first = evaluate(machine, node->operands[0], needed).parts[0];
    Lanes second = evaluate(machine, node->operands[1], needed).parts[0];
    LaneValue value = blank_value(machine, arena, node->type);
    const Variable *keyed =
        node->op == OP_KEYED ? &view->model->variables.items[node->subject] : NULL;
    EACH_LANE (lane, *needed) {
        uint32_t a = lane_at(first, lane).u;
        uint32_t b = lane_at(second, lane).u;
        fill_lane(&value, node->type, lane,
                  keyed ? decode_stored(keyed, view_stored_at(view, keyed, a, b))
                        : look_up(view->model, node, word_value(a), word_value(b)));
    }
    return value;
}

static LaneValue locate(LaneMachine *machine, Arena *arena, Lanes entities) {
    LaneValue position = read_variable(machine, arena, VARIABLE_POSITION, entities);
    if (entities.cells == machine->selves.cells) return position;
    Lanes is_none = deem_lanes_operate(machine, arena, OP_EQUAL, entities, machine->zeros);
    Lanes nowhere = deem_lanes_uniform(arena, float_value(INFINITY).u);
    for (int i = 0; i < 3; i++) {
        position.parts[i] =
            run_kernel(machine, arena, OP_CHOOSE, is_none, nowhere, position.parts[i]);
    }
    return position;
}

/* Fills in the `needed` lanes of `result`. */
static void call_method(LaneMachine *machine, const Node *node, const LaneSet *needed,
                        const LaneValue *result) {
    const Model *model = machine->view->model;
    LaneValue given[MAX_PARAMETERS];
    uint32_t given_count = 0;
    for (Expr link = node->operands[0]; link; link = model_node(model, link)->operands[1]) {
        given[given_count++] = evaluate(machine, model_node(model, link)->operands[0], needed);
    }
    Lanes target = evaluate(machine, node->operands[1], needed).parts[0];

    uint32_t lanes[MAX_LANES];
    Slot agents[MAX_LANES];
    Slot targets[MAX_LANES];
    uint32_t count = 0;
    EACH_LANE (lane, *needed) lanes[count++] = lane;
    for (uint32_t at = 0; at < count; at++) {
        agents[at] = machine->selves.cells[lanes[at]].u;
        targets[at] = lane_at(target, lanes[at]).u;
    }
    Arena *scratch = &machine->argument_arena;
    ArenaMark mark = arena_mark(scratch);
    Value *arguments = ARENA_RAW(scratch, Value, (size_t)count * given_count);
    for (uint32_t i = 0; i < given_count; i++) {
        for (uint32_t at = 0; at < count; at++)
            arguments[at * given_count + i] = value_at(&given[i], lanes[at]);
    }
    MethodCall call = {machine->view, node->subject, NULL, machine->meters};
    if (node->type == DEEM_VEC3) {
        for (uint32_t at = 0; at < count; at++) {
            fill_lane(result, DEEM_VEC3, lanes[at],
                      deem_call_method(&call, agents[at], targets[at],
                                       arguments + (size_t)at * given_count));
        }
    } else if (count) {
        Cell results[MAX_LANES];
        deem_call_method_batch(&call, &(MethodBatch){count, agents, targets, arguments, results},
                               scratch);
        Cell *cells = (Cell *)result->parts[0].cells;
        for (uint32_t at = 0; at < count; at++) cells[lanes[at]] = results[at];
    }
    arena_rewind(scratch, mark);
}

/* A method behind `and`, `or` or `choose` runs only in the lanes that get to it. */
static void evaluate_operands(LaneMachine *machine, Arena *arena, const Node *node,
                              const LaneSet *needed, LaneValue *operands) {
    bool is_guarded = (node->op == OP_AND || node->op == OP_OR || node->op == OP_CHOOSE) &&
                      (node->traits & TRAIT_CALLS_METHOD);
    operands[0] = evaluate(machine, node->operands[0], needed);
    for (int i = 1; i < 3; i++) {
        LaneSet reached = *needed;
        if (is_guarded && node->operands[i]) {
            Lanes test = operands[0].parts[0];
            if (node->op == OP_OR || i == 2) {
                test = deem_lanes_operate(machine, arena, OP_NOT, test, machine->zeros);
            }
            reached = deem_lanes_where(machine, test, needed);
        }
        operands[i] = evaluate(machine, node->operands[i], &reached);
    }
}

static Lanes dot_product(LaneMachine *machine, Arena *arena, const Lanes *a, const Lanes *b) {
    Lanes sum = deem_lanes_operate(machine, arena, OP_FLOAT_MULTIPLY, a[0], b[0]);
    for (int i = 1; i < 3; i++) {
        Lanes term = deem_lanes_operate(machine, arena, OP_FLOAT_MULTIPLY, a[i], b[i]);
        sum = deem_lanes_operate(machine, arena, OP_FLOAT_ADD, sum, term);
    }
    return sum;
}

/* The operation on words that an operation is made of, one for each part of its result. */
static Op part_operation(Op op) {
    switch (op) {
    case OP_VEC3_ADD: return OP_FLOAT_ADD;
    case OP_VEC3_SUBTRACT: return OP_FLOAT_SUBTRACT;
    case OP_VEC3_SCALE: return OP_FLOAT_MULTIPLY;
    default: return op;
    }
}

static LaneValue operate_by_parts(LaneMachine *machine, Arena *arena, const Node *node,
                                  const LaneValue *operands) {
    LaneValue value = one_part(machine, machine->zeros);
    for (uint32_t i = 0; i < word_count_of(node->type); i++) {
        value.parts[i] =
            run_kernel(machine, arena, part_operation(node->op),
                       operands[0].parts[node->op == OP_CHOOSE ? 0 : i],
                       operands[1].parts[node->op == OP_VEC3_SCALE ? 0 : i], operands[2].parts[i]);
    }
    if (value.parts[0].cells) return value;

    value = blank_value(machine, arena, node->type);
    bool faulted;
    for (uint32_t lane = 0; lane < machine->count; lane++) {
        fill_lane(&value, node->type, lane,
                  apply_operation(node, value_at(&operands[0], lane), value_at(&operands[1], lane),
                                  value_at(&operands[2], lane), &faulted));
    }
    return value;
}

static LaneValue operate(LaneMachine *machine, Arena *arena, const Node *node,
                         const LaneSet *needed) {
    LaneValue operands[3];
    evaluate_operands(machine, arena, node, needed, operands);
    const Lanes *a = operands[0].parts;
    const Lanes *b = operands[1].parts;
    switch ((Op)node->op) {
    case OP_VEC3: return (LaneValue){{a[0], b[0], operands[2].parts[0]}};
    case OP_COMPONENT: return one_part(machine, a[node->subject]);
    case OP_DOT: return one_part(machine, dot_product(machine, arena, a, b));
    case OP_LENGTH: {
        Lanes square = dot_product(machine, arena, a, a);
        return one_part(machine, deem_lanes_operate(machine, arena, OP_SQRT, square, square));
    }
    case OP_DISTANCE: {
        Cell *out = lanes_room(arena, machine->padded);
        const Lanes points[] = {a[0], a[1], a[2], b[0], b[1], b[2]};
        machine->kernels->distance(points, out, machine->padded);
        return one_part(machine, varying(out));
    }
    default: return operate_by_parts(machine, arena, node, operands);
    }
}

static LaneValue compute(LaneMachine *machine, Expr expr, const LaneSet *needed) {
    const Node *node = model_node(machine->view->model, expr);
    Arena *arena = lanes_arena(machine, expr);
    bool varies =
        (node->traits & (TRAIT_READS_AGENT | TRAIT_CALLS_METHOD) & machine->selves.reach) ||
        (node->parameters & machine->varying_parameters);
    if (!varies) return evaluate_once(machine, arena, expr, node);
    if (node->traits & TRAIT_MAY_FAULT) return evaluate_each(machine, arena, expr, needed);
    if (is_pure_operation(node->op)) return operate(machine, arena, node, needed);
    Expr first = node->operands[0];
    switch ((Op)node->op) {
    case OP_SELF: return one_part(machine, machine->selves);
    case OP_PARAMETER: return one_part(machine, argument_of(machine, node->subject));
    case OP_KEYED:
    case OP_COLUMN:
    case OP_CURVE: return read_each(machine, arena, node, needed);
    case OP_START: return evaluate(machine, first, needed);
    case OP_LOCATE: return locate(machine, arena, evaluate(machine, first, needed).parts[0]);
    case OP_VARIABLE:
        return read_variable(machine, arena, node->subject,
                             evaluate(machine, first, needed).parts[0]);
    default: return evaluate_each(machine, arena, expr, needed);
    }
}

static void evaluate_lazily(LaneMachine *machine, Expr expr, const LaneSet *needed, Memo *memo) {
    const Node *node = model_node(machine->view->model, expr);
    LaneSet missing;
    for (size_t i = 0; i < COUNT_OF(missing.words); i++) {
        missing.words[i] = needed->words[i] & ~memo->done->words[i];
        memo->done->words[i] |= needed->words[i];
    }
    if (memo->value.parts[0].cells && lane_set_is_empty(&missing)) return;
    if (!asks_of_space(node->op) &&
        (node->op != OP_METHOD || node->operands[2] || (node->traits & TRAIT_MAY_FAULT))) {
        memo->value = compute(machine, expr, memo->done);
        return;
    }
    if (!memo->value.parts[0].cells) {
        memo->value = blank_value(machine, lanes_arena(machine, expr), node->type);
    }
    if (node->op == OP_METHOD) {
        call_method(machine, node, &missing, &memo->value);
        return;
    }
    EACH_LANE (lane, missing)
        fill_lane(&memo->value, node->type, lane, evaluate_alone(machine, expr, lane));
}

static LaneValue evaluate(LaneMachine *machine, Expr expr, const LaneSet *needed) {
    if (expr == NO_EXPR) return one_part(machine, machine->zeros);
    Memo *memo = &machine->memos[expr];
    uint64_t stamp = lanes_stamp(machine, expr);
    if (memo->stamp != stamp) {
        if (model_node(machine->view->model, expr)->traits & TRAIT_CALLS_METHOD) {
            *memo = (Memo){stamp, .done = ARENA_NEW(lanes_arena(machine, expr), LaneSet, 1)};
        } else {
            *memo = (Memo){stamp, compute(machine, expr, &machine->all)};
        }
    }
    if (memo->done) evaluate_lazily(machine, expr, needed, memo);
    return memo->value;
}

const LaneSet *deem_lanes_known(const LaneMachine *machine, Expr expr) {
    const Memo *memo = &machine->memos[expr];
    return memo->stamp == lanes_stamp(machine, expr) ? memo->done : NULL;
}

Lanes deem_lanes_evaluate(LaneMachine *machine, Expr expr, const LaneSet *needed) {
    return evaluate(machine, expr, needed).parts[0];
}
