/* Binds the parameters of every action that bears on the goal, and makes a clause of each choice.
 */
#include "planner/ground/window.h"

/* Past these a task is too big to make within a game's frame, whatever each action is allowed. */
enum { MAX_TERMS = 2000000, MAX_TASK_CLAUSES = 1000000 };

enum { MAX_RECALLED = 4096 };

/* Reading a domain of this many entities is a piece of work of its own. */
enum { LARGE_DOMAIN = 4096 };

typedef enum BindingStage { AT_ROUND, AT_ACTION, AT_DOMAINS, AT_CHOICES } BindingStage;

/* The binding of one action after another, which can pause and go on. */
typedef struct Binding {
    Binder *binder;
    TaskMaker *maker;
    BindingStage stage;
    uint32_t collected; /* how many parameters have their domains */
    bool awaits_window; /* the next one's is whole, and has yet to be narrowed */
    uint32_t depth;     /* how many parameters are going through their domains */
    uint32_t demands_before[MAX_PARAMETERS + 1];
    uint32_t ability;
    const Option *action;
    uint32_t row_parameter;
    bool has_cooldowns;
    Value arguments[MAX_PARAMETERS];
    Candidates domains[MAX_PARAMETERS];
    uint32_t choices[MAX_PARAMETERS];
    uint32_t eras[MAX_PARAMETERS + 1]; /* each changes whenever that many first arguments do */
    struct Recalled **recalled;        /* one for each condition */
    uint32_t combinations;
    uint64_t trials; /* of the whole task */
} Binding;

Answer deem_task_ask(Task *task, const TaskContext *context, Question question,
                     const Value *arguments) {
    Answer answer = deem_facts_ask(context->facts, question, arguments);
    enum { NODES_OF_ASKING_A_LEVEL = 32 };
    if (task->view->level && question.kind == ASK_VALUE &&
        model_node(task->view->model, question.subject)->traits & TRAIT_CALLS_METHOD)
        task->work += NODES_OF_ASKING_A_LEVEL;
    if (arguments) task->is_reusable = false;
    if (task->is_reusable) ARENA_PUSH(context->arena, task->guards, (Guard){question, answer});
    return answer;
}

/* The choice that got furthest tells most about why an action, or one row of it, is of no use.
 * Returns false. */
static bool omit(const Binding *binding, uint32_t bound, deem_drop reason, const Formula *formula) {
    Binder *binder = binding->binder;
    Task *task = binder->task;
    Arena *arena = binder->context->arena;
    uint32_t row =
        binding->row_parameter < bound ? binding->arguments[binding->row_parameter].u : 0;
    uint64_t use = (uint64_t)binding->ability << 32 | row;
    uint32_t at = map_get(&binder->omitted, use);
    if (at == NO_INDEX) {
        at = task->omissions.count;
        deem_map_put(binder->context->scratch, &binder->omitted, use, at);
        ARENA_PUSH(arena, task->omissions, (Omission){0});
    } else if (task->omissions.items[at].bound >= bound) {
        return false;
    }
    const Value *arguments = arena_copy(arena, binding->arguments, bound, sizeof(Value));
    task->omissions.items[at] = (Omission){
        binding->ability, reason, bound, arguments, formula->text, formula->place, formula->expr};
    return false;
}

/* The terms of one condition for each value of its last parameter. They hold for as long as the
 * other parameters that it names keep theirs. */
typedef struct Recalled {
    Term term;
    uint32_t era;
} Recalled;

static Term reduce_condition(const Binding *binding, const Formula *condition, uint32_t line,
                             uint32_t bound) {
    Binder *binder = binding->binder;
    unsigned others =
        bound ? model_node(binder->model, condition->expr)->parameters & ~(1u << (bound - 1)) : 0;
    if (bound < 2 || others >> (bound - 2) || binding->domains[bound - 1].count > MAX_RECALLED ||
        binding->action->parameters.items[bound - 1].is_dependent)
        return deem_reduce(binder, condition->expr);
    Recalled **known = &binding->recalled[line];
    if (!*known)
        *known = ARENA_NEW(binder->context->scratch, Recalled, binding->domains[bound - 1].count);
    Recalled *own = *known + binding->choices[bound - 1];
    uint32_t era = binding->eras[bit_width(others)];
    if (own->era != era) *own = (Recalled){deem_reduce(binder, condition->expr), era};
    return own->term;
}

/* `line` is the number of the first among all the action's conditions. */
static bool add_demands(const Binding *binding, Conditions conditions, uint32_t line,
                        uint32_t bound) {
    Binder *binder = binding->binder;
    EACH (const Formula, condition, conditions) {
        if (bit_width(model_node(binder->model, condition->expr)->parameters) != bound) continue;
        Term term = reduce_condition(binding, condition,
                                     line + (uint32_t)(condition - conditions.items), bound);
        if (term == TERM_FALSE || term == TERM_FAULT)
            return omit(binding, bound, DEEM_DROP_REQUIRES, condition);
        if (term != TERM_TRUE)
            ARENA_PUSH(binder->context->scratch, binder->demands, (Demand){term, condition});
    }
    return true;
}

static bool add_effects(const Binding *binding, Effects effects) {
    EACH (const Effect, effect, effects) {
        if (deem_reduce_effect(binding->binder, effect)) continue;
        return omit(binding, binding->action->parameters.count, DEEM_DROP_ZERO,
                    &(Formula){NO_EXPR, effect->text, effect->place});
    }
    return true;
}

static bool is_barred(const Binding *binding) {
    if (!binding->has_cooldowns) return false;
    Binder *binder = binding->binder;
    Question question = {ASK_COOLING_DOWN, binding->ability};
    deem_drop barred =
        deem_task_ask(binder->task, binder->context, question, binding->arguments).value.u;
    if (barred) {
        omit(binding, binding->action->parameters.count, barred,
             &(Formula){.text = "", .place = binding->action->label.place});
    }
    return barred;
}

static bool is_usable_cost(const Binding *binding, Term cost) {
    const Node *node = term_node(binding->binder->terms, cost);
    if (node->op == OP_CONSTANT ? node->constant.f >= 0 && node->constant.f < INFINITY
                                : cost != TERM_FAULT) {
        return true;
    }
    Formula written = binding->action->cost;
    written.expr = NO_EXPR;
    return omit(binding, binding->action->parameters.count, DEEM_DROP_ZERO, &written);
}

static void add_clause(Binding *binding) {
    Binder *binder = binding->binder;
    const Option *action = binding->action;
    Arena *arena = binder->context->arena;
    binding->combinations++;
    if (is_barred(binding)) return;
    Clause clause = {binding->ability, .cost = deem_reduce(binder, action->cost.expr)};
    if (is_usable_cost(binding, clause.cost) && add_effects(binding, action->effects) &&
        add_effects(binding, action->expects)) {
        clause.arguments =
            arena_copy(arena, binding->arguments, action->parameters.count, sizeof(Value));
        ARENA_KEEP(arena, clause.demands, binder->demands);
        ARENA_KEEP(arena, clause.effects, binder->pending);
        ARENA_PUSH(arena, binder->task->clauses, clause);
    }
    deem_clear_pending(binder);
}

static bool is_past_memory(const Binder *binder) {
    return task_bytes(binder->task) + facts_bytes(binder->context->facts) > binder->context->memory;
}

static bool is_too_big(const Binding *binding) {
    const Task *task = binding->binder->task;
    return is_past_memory(binding->binder) || binding->combinations > MAX_COMBINATIONS ||
           binding->trials > MAX_TRIALS || binding->binder->members_met > MAX_TRIALS ||
           task->terms.nodes.count > MAX_TERMS || task->terms.is_too_deep ||
           task->clauses.count > MAX_TASK_CLAUSES;
}

/* All that a set may come to have. The action's own conditions ask that it does. */
static Candidates possible_members(Binder *binder, const Parameter *parameter) {
    Members members = deem_reduce_members(binder, parameter->set, NO_EXPR, 0);
    Value *values = ARENA_RAW(binder->context->scratch, Value, members.count);
    uint32_t count = 0;
    EACH (const Member, member, members) {
        if (parameter->type == DEEM_ENTITY && as_owner(binder, member->value) == OWN_SLOT) continue;
        values[count++] = word_value(member->value);
    }
    return (Candidates){values, count};
}

/* The nearest as the world is, and whoever only a plan can bring into the set. */
static Candidates with_newcomers(Binder *binder, const Parameter *parameter, Candidates nearest) {
    Arena *scratch = binder->context->scratch;
    Map present = {0};
    const Indexes now =
        deem_facts_members(binder->context->facts, parameter->set, NO_EXPR, 0, binder->arguments);
    EACH (const Slot, member, now) deem_map_put(scratch, &present, *member, 0);
    ARRAY(Value) values = {0};
    for (uint32_t i = 0; i < nearest.count; i++)
        ARENA_PUSH(scratch, values, candidate_at(&nearest, i));
    const Candidates possible = possible_members(binder, parameter);
    for (uint32_t i = 0; i < possible.count; i++) {
        const Value member = candidate_at(&possible, i);
        if (map_get(&present, member.u) == NO_INDEX) ARENA_PUSH(scratch, values, member);
    }
    return (Candidates){values.items, values.count};
}

/* Claims and `nearest` go by the world as it is, which only the world's own domain can. */
static Candidates collect_domain(Binder *binder, const Parameter *parameter,
                                 const Value *arguments) {
    const bool is_open = parameter->domain == DOMAIN_SET && !parameter->claims;
    if (is_open && !parameter->nearest) return possible_members(binder, parameter);
    binder->task->is_reusable = false;
    Candidates now = deem_facts_domain(binder->context->facts, parameter, arguments);
    return is_open && deem_is_fluent(binder, parameter->set)
               ? with_newcomers(binder, parameter, now)
               : now;
}

/* Those of a table's rows with which the action bears on the goal. */
static Candidates relevant_rows(Binder *binder, const uint64_t *is_relevant, uint32_t rows) {
    ARRAY(Value) values = {0};
    for (uint32_t word = 0; word < words_for(rows + 1); word++) {
        for (uint64_t left = is_relevant[word]; left; left &= left - 1)
            ARENA_PUSH(binder->context->scratch, values, word_value(word * 64 + lowest_bit(left)));
    }
    return (Candidates){values.items, values.count};
}

static void collect_dependent(Binding *binding, uint32_t index) {
    const Parameter *parameter = &binding->action->parameters.items[index];
    binding->domains[index] = collect_domain(binding->binder, parameter, binding->arguments);
    if (binding->domains[index].count) return;
    omit(binding, index, DEEM_DROP_NO_ARGUMENTS,
         &(Formula){NO_EXPR, parameter->label.text, parameter->label.place});
}

static uint64_t work_so_far(const Binding *binding) {
    const Task *task = binding->binder->task;
    return task->work + task->clauses.count + (binding->trials + task->terms.nodes.count) / 2;
}

static bool must_pause(const Binding *binding) {
    return maker_may_pause(binding->maker) && work_so_far(binding) >= binding->maker->pause_at;
}

/* Takes in the first `bound` arguments. True if there is a further parameter to go through. */
static bool enter(Binding *binding, uint32_t bound) {
    const Option *action = binding->action;
    binding->demands_before[bound] = binding->binder->demands.count;
    if (add_demands(binding, action->requires, 0, bound) &&
        add_demands(binding, action->whiles, action->requires.count, bound)) {
        if (bound < action->parameters.count) {
            if (action->parameters.items[bound].is_dependent) collect_dependent(binding, bound);
            binding->choices[bound] = 0;
            return true;
        }
        add_clause(binding);
    }
    binding->binder->demands.count = binding->demands_before[bound];
    return false;
}

/* False if it has paused. */
static bool bind(Binding *binding) {
    while (binding->depth) {
        const uint32_t at = binding->depth - 1;
        const Candidates *domain = &binding->domains[at];
        if (binding->choices[at] < domain->count && !is_too_big(binding)) {
            if (must_pause(binding)) return false;
            binding->arguments[at] = candidate_at(domain, binding->choices[at]);
            binding->eras[at + 1]++;
            if (enter(binding, at + 1)) {
                binding->depth++;
                continue;
            }
        } else {
            binding->binder->demands.count = binding->demands_before[at];
            if (!--binding->depth) break;
        }
        binding->choices[binding->depth - 1]++;
        binding->trials++;
    }
    return true;
}

/* False if it has paused. */
static bool collect_from_world(Binding *binding, uint32_t index) {
    Binder *binder = binding->binder;
    Candidates *domain = &binding->domains[index];
    binder->task->is_reusable = false;
    if (!binding->awaits_window) {
        *domain = deem_facts_domain(binder->context->facts,
                                    &binding->action->parameters.items[index], NULL);
        if (domain->count >= LARGE_DOMAIN) binder->task->work += domain->count / 16;
    }
    binding->awaits_window =
        !binding->awaits_window && domain->count >= LARGE_DOMAIN && maker_may_pause(binding->maker);
    if (binding->awaits_window) {
        binding->maker->next_piece = domain->count / 2;
        return false;
    }
    *domain = deem_window_filter(binder, binding->action, index, *domain);
    return true;
}

/* False if it has paused. */
static bool collect_domains(Binding *binding) {
    Binder *binder = binding->binder;
    for (; binding->collected < binding->action->parameters.count; binding->collected++) {
        const uint32_t i = binding->collected;
        const Parameter *parameter = &binding->action->parameters.items[i];
        if (parameter->is_dependent) continue;
        const uint64_t *rows =
            binder->relevant_rows ? binder->relevant_rows[binding->ability] : NULL;
        if (rows && i == binding->row_parameter) {
            binding->domains[i] = relevant_rows(binder, rows, parameter->values.count);
        } else if (parameter->domain == DOMAIN_SET) {
            binding->domains[i] = collect_domain(binder, parameter, NULL);
        } else if (parameter->domain == DOMAIN_RANGE ||
                   (parameter->domain == DOMAIN_VALUES && parameter->type != DEEM_ENTITY)) {
            binding->domains[i] =
                deem_domain_common(binder->task->view, parameter, binder->context->scratch);
        } else if (!collect_from_world(binding, i)) {
            return false;
        }
        if (binding->domains[i].count) continue;
        omit(binding, 0, DEEM_DROP_NO_ARGUMENTS,
             &(Formula){NO_EXPR, parameter->label.text, parameter->label.place});
        return true;
    }
    binding->depth = enter(binding, 0);
    return true;
}

static void ground_goal(Binder *binder) {
    Task *task = binder->task;
    const Option *goal = task->type->abilities.items[task->goal_ability].option;
    Value *arguments = ARENA_RAW(binder->context->arena, Value, goal->parameters.count);
    for (uint32_t i = 0; i < goal->parameters.count; i++) {
        arguments[i] =
            deem_task_ask(task, binder->context, (Question){ASK_ARGUMENT, i}, NULL).value;
    }
    binder->arguments = arguments;
    Demand *demands = ARENA_RAW(binder->context->arena, Demand, goal->conditions.count);
    for (uint32_t i = 0; i < goal->conditions.count; i++) {
        const Formula *condition = &goal->conditions.items[i];
        demands[i] = (Demand){deem_reduce(binder, condition->expr), condition};
    }
    task->goal_clause = (Clause){task->goal_ability, arguments, {demands, goal->conditions.count}};
}

static void begin_action(Binding *binding) {
    Binder *binder = binding->binder;
    binding->action = binder->task->type->abilities.items[binding->ability].option;
    binding->row_parameter = deem_row_parameter(binder->model, binding->action);
    binding->combinations = binding->collected = 0;
    binding->eras[0] = 1;
    if (binding->action->parameters.count > 1) {
        binding->recalled =
            ARENA_NEW(binder->context->scratch, Recalled *,
                      (size_t)binding->action->requires.count + binding->action->whiles.count);
    }
    binding->trials++;
    binding->stage = AT_DOMAINS;
}

/* False if it has paused. */
static bool ground_actions(Binding *binding) {
    Binder *binder = binding->binder;
    Task *task = binder->task;
    for (; binding->ability < task->type->abilities.count && task->too_big == NO_INDEX;
         binding->ability++) {
        if (!binder->is_relevant[binding->ability]) continue;
        if (binding->stage == AT_ACTION) {
            if (must_pause(binding)) return false;
            begin_action(binding);
        }
        if (binding->stage == AT_DOMAINS && !collect_domains(binding)) return false;
        binding->stage = AT_CHOICES;
        if (!bind(binding)) return false;
        binding->stage = AT_ACTION;
        if (!is_too_big(binding)) continue;
        task->too_big = binding->ability;
        task->is_past_memory = is_past_memory(binder);
    }
    return true;
}

/* As much as actions without parameters take, since growing leaves the old tables behind. */
static void make_room(Binder *binder) {
    Task *task = binder->task;
    Arena *arena = binder->context->arena;
    uint32_t terms = binder->written_count + binder->relevant_count;
    ARENA_RESERVE(arena, task->clauses, binder->relevant_count);
    ARENA_RESERVE(arena, task->fields, binder->written_count);
    ARENA_RESERVE(binder->context->scratch, binder->pending_at, binder->written_count);
    ARENA_RESERVE(arena, task->terms.nodes, 2 * (size_t)terms);
    deem_map_expect(arena, &task->field_index, binder->written_count);
    deem_map_expect(arena, &task->terms.by_hash, terms);
}

static Binding *begin_binding(TaskMaker *maker) {
    Task *task = maker->task;
    const TaskContext *context = &maker->context;
    Binder *binder = ARENA_RAW(context->scratch, Binder, 1);
    *binder = (Binder){task, context, task->view->model, &task->terms};
    ++*context->stamp;
    deem_find_relevant(binder);
    make_room(binder);
    Binding *binding = ARENA_RAW(context->scratch, Binding, 1);
    *binding = (Binding){binder, maker};
    binding->has_cooldowns = deem_task_ask(task, context, (Question){ASK_COOLDOWNS}, NULL).value.i;
    return binding;
}

/* All is bound again for as long as that finds new cases for paths. */
static void begin_round(Binding *binding) {
    Binder *binder = binding->binder;
    Task *task = binder->task;
    ++*binder->context->stamp;
    task->clauses.count = task->omissions.count = 0;
    ground_goal(binder);
    if (task->terms.is_too_deep || binder->members_met > MAX_TRIALS)
        task->too_big = task->goal_ability;
    binder->arguments = binding->arguments;
    binding->ability = 0;
    binding->stage = AT_ACTION;
}

bool deem_task_ground(TaskMaker *maker) {
    Task *task = maker->task;
    if (!maker->binding) maker->binding = begin_binding(maker);
    Binding *binding = maker->binding;
    do {
        if (binding->stage == AT_ROUND) begin_round(binding);
        if (!ground_actions(binding)) {
            maker->work = work_so_far(binding);
            return false;
        }
        task->work += task->clauses.count;
        binding->trials += task->terms.nodes.count;
        binding->stage = AT_ROUND;
    } while (task->too_big == NO_INDEX && deem_widen_path_cases(binding->binder));
    maker->work = task->work += binding->trials / 2;
    return true;
}
