#include "model/rehearsal_code.h"

#include "base/order.h"

/* Compiling calls in stops at this many instructions for each ability. */
enum { INSTRUCTIONS_AN_ABILITY = 64 };

typedef struct Compiler {
    Model *model;
    const AgentType *type;
    const Map *callees;
    RehearsalCode *code;
    ARRAY(uint32_t) called;
    uint8_t *is_called;
    uint32_t local_count; /* of the frame at hand */
} Compiler;

static void add_steps(Compiler *compiler, Instruction own, uint32_t first, uint32_t end);

static const Option *action_of(const Compiler *compiler, uint32_t ability) {
    return compiler->type->abilities.items[ability].option;
}

static uint32_t here(const Compiler *compiler) {
    return compiler->code->instructions.count;
}

static Instruction *instruction_at(const Compiler *compiler, uint32_t at) {
    return &compiler->code->instructions.items[at];
}

/* It lasts until the next is added. */
static Instruction *add(Compiler *compiler, Opcode opcode, Instruction own) {
    own.opcode = (uint8_t)opcode;
    ARENA_PUSH(&compiler->model->arena, compiler->code->instructions, own);
    return instruction_at(compiler, here(compiler) - 1);
}

static uint32_t take_locals(Compiler *compiler, uint32_t count) {
    return (compiler->local_count += count) - count;
}

static void note_called(Compiler *compiler, uint32_t ability) {
    if (compiler->is_called[ability] || action_of(compiler, ability)->is_goal) return;
    compiler->is_called[ability] = true;
    ARENA_PUSH(&compiler->model->arena, compiler->called, ability);
}

/* NO_INDEX if it can have none. */
static uint32_t register_of(Compiler *compiler, uint32_t index, Expr owner) {
    const Variable *variable = &compiler->model->variables.items[index];
    const deem_type type = variable->type;
    if (variable->key_type || (type != DEEM_INT && type != DEEM_BOOL && type != DEEM_ENUM) ||
        (!variable->is_shared && model_node(compiler->model, owner)->op != OP_SELF))
        return NO_INDEX;
    RehearsalCode *code = compiler->code;
    for (uint32_t i = 0; i < code->registers.count; i++) {
        if (code->registers.items[i] == index) return i;
    }
    if (code->registers.count == MAX_REGISTERS) return NO_INDEX;
    ARENA_PUSH(&compiler->model->arena, code->registers, index);
    return code->registers.count - 1;
}

/* False unless the condition asks that one variable lie in a range, which may wrap around. */
static bool fit_range(Compiler *compiler, Expr condition, Instruction *test) {
    const Node *node = model_node(compiler->model, condition);
    const bool is_negated = node->op == OP_NOT || node->op == OP_NOT_EQUAL;
    if (node->op == OP_NOT) node = model_node(compiler->model, node->operands[0]);
    int64_t low = 1, high = 1;
    if (node->op >= OP_EQUAL && node->op <= OP_LESS_EQUAL) {
        if (node->op == OP_NOT_EQUAL && node != model_node(compiler->model, condition))
            return false;
        const Node *left = model_node(compiler->model, node->operands[0]);
        const Node *right = model_node(compiler->model, node->operands[1]);
        const bool is_above = left->op == OP_CONSTANT;
        if (!is_above && right->op != OP_CONSTANT) return false;
        low = high = (is_above ? left : right)->constant.i;
        if (node->op >= OP_LESS) {
            low = is_above ? low + (node->op == OP_LESS) : INT32_MIN;
            high = is_above ? INT32_MAX : high - (node->op == OP_LESS);
        }
        node = is_above ? right : left;
    }
    if ((node->op != OP_VARIABLE && node->op != OP_SHARED) || low > high ||
        high - low == UINT32_MAX)
        return false;
    test->target = register_of(compiler, node->subject, node->operands[0]);
    test->range.low = (uint32_t)(is_negated ? high + 1 : low);
    test->range.span = (uint32_t)(is_negated ? low - high - 2 : high - low);
    return test->target != NO_INDEX;
}

static void add_tests(Compiler *compiler, Instruction own, Conditions conditions) {
    EACH (const Formula, condition, conditions) {
        Instruction test = own;
        test.formula = condition;
        const bool fits = fit_range(compiler, condition->expr, &test);
        add(compiler, fits ? DO_TEST_REGISTER : DO_TEST, test);
    }
}

/* False unless the effect sets one variable to a constant, or moves it by one. */
static bool fit_change(Compiler *compiler, const Effect *effect, Instruction *apply) {
    const Node *value = model_node(compiler->model, effect->value);
    if (is_conditional(effect) || effect->assignment > ASSIGN_SUBTRACT ||
        value->op != OP_CONSTANT || value->type == DEEM_FLOAT || value->constant.i == INT32_MIN)
        return false;
    const Variable *variable = &compiler->model->variables.items[effect->variable];
    apply->target = register_of(compiler, effect->variable, effect->owner);
    apply->change.kept = effect->assignment == ASSIGN_SET ? 0 : -1;
    apply->change.added = value->constant.i * (effect->assignment == ASSIGN_SUBTRACT ? -1 : 1);
    apply->change.low = variable->type == DEEM_INT ? variable->low.i : INT32_MIN;
    apply->change.high = variable->type == DEEM_INT ? variable->high.i : INT32_MAX;
    return apply->target != NO_INDEX;
}

static void add_effects(Compiler *compiler, Instruction own, Effects effects) {
    EACH (const Effect, effect, effects) {
        Instruction apply = own;
        apply.effect = effect;
        const bool fits = fit_change(compiler, effect, &apply);
        add(compiler, fits ? DO_APPLY_REGISTER : DO_APPLY, apply);
    }
}

static bool is_call(const Step *step) {
    return step->is_rehearsed && (step->kind == STEP_RUN || step->kind == STEP_OPTIONS);
}

/* All that it does beyond starting. */
static void add_action(Compiler *compiler, Instruction own) {
    const Option *action = action_of(compiler, own.ability);
    const Step *steps = action->steps.items;
    const uint32_t end = do_step_count(action);
    bool may_call = false, will_call = false, has_lock = false;
    for (uint32_t i = 1; i < end; i++) may_call |= is_call(&steps[i]);
    for (uint32_t i = 1; i < end; i = steps[i].end) will_call |= is_call(&steps[i]);
    EACH (const Step, step, action->steps) has_lock |= step->kind == STEP_LOCKED;
    const Node *cost = model_node(compiler->model, action->cost.expr);
    const bool is_known = will_call || (!may_call && cost->op == OP_CONSTANT);
    const uint32_t beginning = take_locals(compiler, !is_known);

    add_tests(compiler, own, action->requires);
    add_tests(compiler, own, action->whiles);
    if (is_group(action) && !action->is_once) add(compiler, DO_NEED_OPTION, own);
    if (!is_known) add(compiler, DO_BEGIN, own)->target = beginning;
    add_steps(compiler, own, 1, end);
    /* As when it is carried out, a lock lets an action outlast its `while`. */
    if (!has_lock) add_tests(compiler, own, action->whiles);
    add_effects(compiler, own, action->effects);
    add_effects(compiler, own, action->expects);
    if (!is_known) add(compiler, DO_END, own)->target = beginning;
    if (is_known && !will_call) add(compiler, DO_LIST, own)->cost = cost->constant.f;
}

static bool has_entity_parameter(const Option *option) {
    EACH (const Parameter, parameter, option->parameters) {
        if (parameter->type == DEEM_ENTITY) return true;
    }
    return false;
}

/* Its arguments are among the locals already. */
static void add_call(Compiler *compiler, Instruction callee, bool is_option) {
    const Ability *ability = &compiler->type->abilities.items[callee.ability];
    Instruction start = callee;
    start.is_option = is_option;
    if (ability->option->is_goal || ability->may_recur || callee.depth == MAX_INLINE_DEPTH ||
        here(compiler) / INSTRUCTIONS_AN_ABILITY > compiler->type->abilities.count) {
        note_called(compiler, callee.ability);
        add(compiler, DO_CALL, start);
        return;
    }
    add(compiler, has_entity_parameter(ability->option) ? DO_START : DO_START_PLAINLY, start);
    add_action(compiler, callee);
}

static Instruction callee_of(Compiler *compiler, Instruction own, uint32_t ability) {
    return (Instruction){.depth = (uint8_t)(own.depth + 1),
                         .ability = ability,
                         .arguments =
                             take_locals(compiler, action_of(compiler, ability)->parameters.count)};
}

static void add_run(Compiler *compiler, Instruction own, const Step *step) {
    const Instruction callee = callee_of(compiler, own, map_get(compiler->callees, step->callee));
    if (action_of(compiler, callee.ability)->parameters.count) {
        Instruction *arguments = add(compiler, DO_ARGUMENTS, own);
        arguments->step = step;
        arguments->callee = callee.ability;
        arguments->target = callee.arguments;
    }
    add_call(compiler, callee, false);
}

/* Each pass has a frame of its own, as what it lists points into that. */
static void add_repeat(Compiler *compiler, Instruction own, uint32_t index) {
    const Step *step = &action_of(compiler, own.ability)->steps.items[index];
    const uint32_t repeat = here(compiler), outer_count = compiler->local_count;
    add(compiler, DO_REPEAT, own)->step = step;
    own.arguments = 0;
    compiler->local_count = step->parameter_count + 1;
    add_steps(compiler, own, index + 1, step->end);
    add(compiler, DO_NEXT_PASS, own)->target = repeat;
    instruction_at(compiler, repeat)->count = compiler->local_count;
    instruction_at(compiler, repeat)->target = here(compiler);
    compiler->local_count = outer_count;
}

/* The alternatives of one choice, while they are added. */
typedef struct Choice {
    uint32_t last;      /* 0 before the first */
    uint32_t last_jump; /* each holds the one before it, until their end is known */
} Choice;

static Instruction *add_alternative(Compiler *compiler, Choice *choice, Opcode opcode,
                                    Instruction own) {
    if (choice->last) {
        add(compiler, DO_JUMP, own)->target = choice->last_jump;
        choice->last_jump = here(compiler) - 1;
        instruction_at(compiler, choice->last)->target = here(compiler);
    }
    choice->last = here(compiler);
    return add(compiler, opcode, own);
}

/* Starting it finds out all that scoring it would. */
static bool needs_no_score(const Compiler *compiler, const Competitor *competitor) {
    const Option *option = action_of(compiler, competitor->ability);
    const Node *priority = model_node(compiler->model, option->priority.expr);
    bool is_so = !option->is_goal && !option->considerations.count && priority->op == OP_CONSTANT &&
                 priority->constant.f > 0 && (!is_group(option) || options_step(option) == 1);
    for (uint32_t i = 0; i < option->parameters.count; i++)
        is_so &= competitor->given[i] != NOT_GIVEN;
    return is_so;
}

/* The order in which `select` takes the competitors in any state, or null if it has none. */
static const uint32_t *fixed_order(const Compiler *compiler, const Selector *selector) {
    if (selector->select == SELECT_FIRST) return selector->by_tier;
    const uint32_t count = selector->competitors.count;
    Ranked *ranks = ARENA_RAW(&compiler->model->arena, Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        const Competitor *competitor = &selector->competitors.items[i];
        const Option *option = action_of(compiler, competitor->ability);
        if (selector->select != SELECT_MAX_SCORE || is_group(option) ||
            !needs_no_score(compiler, competitor))
            return NULL;
        const uint32_t shortfall = ~model_node(compiler->model, option->priority.expr)->constant.u;
        ranks[i] = (Ranked){(uint64_t)((int64_t)INT32_MAX - option->tier) << 32 | shortfall, i};
    }
    deem_sort_ranked(ranks, count);
    uint32_t *order = ARENA_RAW(&compiler->model->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) order[i] = ranks[i].item;
    return order;
}

static void add_options(Compiler *compiler, Instruction own, Choice *choice) {
    const Selector *selector = compiler->type->abilities.items[own.ability].selector;
    const uint32_t *order = fixed_order(compiler, selector);
    for (uint32_t at = 0; at < selector->competitors.count;) {
        const Competitor *competitor = &selector->competitors.items[order ? order[at] : at];
        if (order && needs_no_score(compiler, competitor)) {
            const Instruction callee = callee_of(compiler, own, competitor->ability);
            Instruction *option = add_alternative(compiler, choice, DO_OPTION, own);
            option->competitor = competitor;
            option->count = callee.arguments;
            add_call(compiler, callee, true);
            at++;
            continue;
        }
        Instruction *scored = add_alternative(compiler, choice, DO_SCORED_OPTIONS, own);
        scored->callee = at;
        scored->count = order ? 1 : selector->competitors.count;
        for (const uint32_t end = at + scored->count; at < end; at++)
            note_called(compiler, selector->competitors.items[selector->by_tier[at]].ability);
    }
}

static void add_choice(Compiler *compiler, Instruction own, uint32_t index) {
    const Option *action = action_of(compiler, own.ability);
    add(compiler, DO_CHOOSE, own)->target = index;
    Choice choice = {0};
    if (action->steps.items[index].kind == STEP_OPTIONS) add_options(compiler, own, &choice);
    EACH_CHILD_STEP (child, action, index) {
        add_alternative(compiler, &choice, DO_BRANCH, own)->callee = child;
        add_steps(compiler, own, child, action->steps.items[child].end);
    }
    for (uint32_t jump = choice.last_jump, before; jump; jump = before) {
        before = instruction_at(compiler, jump)->target;
        instruction_at(compiler, jump)->target = here(compiler);
    }
}

static void add_steps(Compiler *compiler, Instruction own, uint32_t first, uint32_t end) {
    const Step *steps = action_of(compiler, own.ability)->steps.items;
    Instruction check = own;
    check.is_check = true;
    for (uint32_t i = first; i < end; i = steps[i].end) {
        if (!steps[i].is_rehearsed) continue;
        switch (steps[i].kind) {
        case STEP_RUN: add_run(compiler, own, &steps[i]); break;
        case STEP_SET: add_effects(compiler, own, steps[i].effects); break;
        case STEP_CHECK: add_tests(compiler, check, steps[i].conditions); break;
        case STEP_REPEAT: add_repeat(compiler, own, i); break;
        case STEP_FIRST_OF:
        case STEP_OPTIONS: add_choice(compiler, own, i); break;
        default: add_steps(compiler, own, i + 1, steps[i].end); break;
        }
    }
}

static void count_plain_starts(RehearsalCode *code) {
    uint32_t count = 0;
    for (uint32_t at = code->instructions.count; at--;) {
        Instruction *instruction = &code->instructions.items[at];
        count = instruction->opcode == DO_START_PLAINLY ? count + 1 : 0;
        if (count) instruction->count = count;
    }
}

const RehearsalCode *deem_compile_rehearsals(Model *model, const AgentType *type,
                                             const Map *callees) {
    const uint32_t count = type->abilities.count;
    RehearsalCode *code = ARENA_NEW(&model->arena, RehearsalCode, 1);
    code->routines = ARENA_NEW(&model->arena, Routine, count);
    Compiler compiler = {model, type, callees, code,
                         .is_called = ARENA_NEW(&model->arena, uint8_t, count)};
    for (uint32_t i = 0; i < count; i++) {
        if (action_of(&compiler, i)->has_lookahead) note_called(&compiler, i);
    }
    for (uint32_t i = 0; i < compiler.called.count; i++) {
        const Instruction own = {.ability = compiler.called.items[i]};
        const uint32_t entry = here(&compiler);
        compiler.local_count = action_of(&compiler, own.ability)->parameters.count;
        add_action(&compiler, own);
        add(&compiler, DO_RETURN, own);
        code->routines[own.ability] = (Routine){entry, compiler.local_count};
    }
    count_plain_starts(code);
    return code;
}
