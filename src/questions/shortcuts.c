/* Scores an agent's options as deem_score_all does, less the work that cannot change the answer. */
#include "model/visit.h"
#include "questions/probe.h"
#include "utility/selectors.h"

typedef struct MapReading {
    const Model *model;
    bool is_found;
} MapReading;

static void note_map_read(void *context, Expr expr) {
    MapReading *reading = context;
    reading->is_found |= subject_of_operation(model_node(reading->model, expr)->op) == SUBJECT_MAP;
}

static void find_map_reads(void *context, Expr expr) {
    const MapReading *reading = context;
    deem_visit_nodes(reading->model, expr, TRAIT_READS_WORLD, note_map_read, context);
}

static void find_map_reads_within(const AgentType *type, uint32_t index, MapReading *reading) {
    const Ability *ability = &type->abilities.items[index];
    deem_visit_option(reading->model, ability->option, PART_SCORING | PART_PLANNING, find_map_reads,
                      reading);
    for (uint32_t i = 0; ability->selector && i < ability->selector->competitors.count; i++)
        find_map_reads_within(type, ability->selector->competitors.items[i].ability, reading);
}

/* A method is left out, as the game may count on the conditions before it. */
static void add_gates(const Probe *probe, Expr expr, Shortcut *shortcut) {
    const Node *node = model_node(probe->view->model, expr);
    if (node->op == OP_AND) {
        add_gates(probe, node->operands[0], shortcut);
        add_gates(probe, node->operands[1], shortcut);
        return;
    }
    if (node->parameters || node->traits & (TRAIT_CALLS_METHOD | TRAIT_START | TRAIT_PLAN_COST))
        return;
    MapReading reading = {probe->view->model};
    find_map_reads(&reading, expr);
    if (!reading.is_found) ARENA_PUSH(probe->arena, shortcut->gates, expr);
}

void deem_find_shortcuts(Probe *probe) {
    const AgentType *type = probe->type;
    probe->shortcuts = ARENA_NEW(probe->arena, Shortcut, type->abilities.count);
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        const Option *option = option_at(type, i);
        MapReading reading = {probe->view->model};
        if (reading.model->maps.count) find_map_reads_within(type, i, &reading);
        probe->reads_maps |= probe->shortcuts[i].reads_maps = reading.is_found;
        /* One that keeps its place is scored without its `requires`. */
        if (option->resume) continue;
        EACH (const Formula, condition, option->requires)
            add_gates(probe, condition->expr, &probe->shortcuts[i]);
    }
}

static bool is_shut(const Probe *probe, const Scorer *scorer, uint32_t ability) {
    EACH (const Expr, gate, probe->shortcuts[ability].gates) {
        if (!deem_evaluate_bool(&(Scope){probe->view, probe->agent}, *gate))
            return !deem_running_track(scorer, ability);
    }
    return false;
}

static void score_competitor(Probe *probe, Scorer *scorer, uint32_t position,
                             const Target *traced) {
    const uint32_t index = selector_of(scorer)->competitors.items[position].ability;
    const Ability *ability = &probe->type->abilities.items[index];
    const bool reads_maps = probe->shortcuts[index].reads_maps;
    scorer->is_tracing = traced && (ability->option->label.name == traced->name ||
                                    deem_group_holds(probe->type, ability, traced->name));
    const bool is_dear = ability->option->parameters.count || (reads_maps && !scorer->is_tracing);
    if (!is_dear || !is_shut(probe, scorer, index)) {
        if (reads_maps) deem_probe_refresh(probe);
        deem_score_competitor(scorer, position);
    } else if (scorer->is_tracing) {
        ARENA_PUSH(probe->arena, scorer->entries, (Entry){index, .position = position});
        ARENA_PUSH(probe->arena, scorer->accounts, (Account){DEEM_DROP_NO_ARGUMENTS});
    }
    while (traced && scorer->accounts.count < scorer->entries.count)
        ARENA_PUSH(probe->arena, scorer->accounts, (Account){0});
}

void deem_score_by_shortcuts(Probe *probe, Scorer *scorer, const Target *traced) {
    const Selector *selector = selector_of(scorer);
    for (uint32_t turn = 0;; turn++) {
        const uint32_t position =
            position_to_score(scorer, probe->type, selector, turn, traced != NULL);
        if (position == NO_INDEX) return;
        score_competitor(probe, scorer, position, traced);
    }
}
