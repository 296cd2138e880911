/* Draws a search for Graphviz: the plan's states in a row, and around them the states one step off.
 * Without a plan, the row leads to the state that came nearest to the goal. */
#include "base/number.h"
#include "planner/explain/why.h"

enum { MAX_SIDE_STATES = 60, SIDE_STATES_OF_ONE = 3, MAX_FIELDS_SHOWN = 8, MAX_SHORT_PATH = 200 };

typedef struct Drawing {
    Planner *planner;
    const Task *task;
    Writer *writer;
    Map numbers; /* from a state's hash */
    uint32_t side_count;
} Drawing;

static void write_text(Writer *writer, const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') deem_write(writer, "\\");
        if (*text == '&') {
            deem_write(writer, "&amp;");
        } else {
            deem_write_bytes(writer, (unsigned char)*text < ' ' ? " " : text, 1);
        }
    }
}

static uint32_t number_of(const Drawing *drawing, const uint64_t *state) {
    return map_get(&drawing->numbers, state_hash(state, drawing->task->words));
}

/* A state shows what differs from the one that it came from. */
static void draw_state(Drawing *drawing, const uint64_t *state, const uint64_t *before,
                       const char *style) {
    Arena *arena = &drawing->planner->arena;
    uint32_t number = drawing->numbers.count;
    deem_map_put(arena, &drawing->numbers, state_hash(state, drawing->task->words), number);
    deem_write_format(drawing->writer, "  s%u [label=\"%s", number, before ? "" : "start\\n");
    uint32_t shown = 0;
    EACH (const Field, field, drawing->task->fields) {
        if (!field->is_kept ||
            (before && same_value(value_in(field, state), value_in(field, before))))
            continue;
        if (shown++ >= MAX_FIELDS_SHOWN) continue;
        write_text(drawing->writer, deem_words_for_state(drawing->task, field, state, arena));
        deem_write(drawing->writer, "\\l");
    }
    if (shown > MAX_FIELDS_SHOWN)
        deem_write_format(drawing->writer, "and %u more\\l", shown - MAX_FIELDS_SHOWN);
    deem_write_format(drawing->writer, "\"%s];\n", style);
}

static void draw_move(Drawing *drawing, const uint64_t *from, const uint64_t *to, uint32_t move,
                      float cost, const char *style) {
    deem_write_format(drawing->writer, "  s%u -> s%u [label=\" ", number_of(drawing, from),
                      number_of(drawing, to));
    write_text(drawing->writer,
               deem_words_for_clause(drawing->task, drawing->task->operators.items[move].clause,
                                     &drawing->planner->arena));
    deem_write_format(drawing->writer, "\\n cost %s\"%s];\n", deem_float_text(cost).text, style);
}

static uint64_t *after_move(Drawing *drawing, const uint64_t *state, uint32_t move, float *cost) {
    Planner *planner = drawing->planner;
    uint64_t *next = arena_copy(&planner->arena, state, drawing->task->words, sizeof *state);
    evaluator_enter(&planner->evaluator, state);
    *cost = drawing->task->operators.items[move].cost;
    return deem_operator_apply(&planner->evaluator, &drawing->task->operators.items[move], next,
                               cost)
               ? next
               : NULL;
}

static void draw_neighbours(Drawing *drawing, const uint64_t *state) {
    uint32_t count = 0;
    for (uint32_t move = 0; move < drawing->task->operators.count; move++) {
        if (count == SIDE_STATES_OF_ONE || drawing->side_count == MAX_SIDE_STATES) return;
        float cost;
        const uint64_t *next = after_move(drawing, state, move, &cost);
        if (!next || number_of(drawing, next) != NO_INDEX) continue;
        count++;
        drawing->side_count++;
        draw_state(drawing, next, state, "");
        draw_move(drawing, state, next, move, cost, "");
    }
}

/* Only its beginning, if it is long. */
static Indexes path_to_nearest(Planner *planner) {
    const Space *space = &planner->forward;
    const uint32_t nearest = deem_find_nearest(planner);
    uint32_t length = 0;
    for (uint32_t node = nearest; node; node = space_node(space, node)->parent) length++;
    uint32_t *moves = ARENA_RAW(&planner->arena, uint32_t, length);
    for (uint32_t node = nearest, at = length; node; node = space_node(space, node)->parent)
        moves[--at] = space_node(space, node)->move & ~IS_CLOSED;
    return (Indexes){moves, MIN(length, MAX_SHORT_PATH)};
}

static void draw_lacks(Drawing *drawing, const uint64_t *state) {
    Evaluator *evaluator = &drawing->planner->evaluator;
    uint32_t count = 0;
    evaluator_enter(evaluator, state);
    EACH (const Demand, demand, drawing->task->goal_clause.demands) {
        if (evaluator_holds(evaluator, demand->term) || count == MAX_FIELDS_SHOWN) continue;
        if (!count++) deem_write(drawing->writer, "  lacks [label=\"still lacks\\n");
        write_text(drawing->writer, demand->formula->text);
        deem_write(drawing->writer, "\\l");
    }
    if (!count) return;
    deem_write_format(
        drawing->writer,
        "\", color=\"#cf222e\", fontcolor=black, fillcolor=\"#ffebe9\", penwidth=2];\n"
        "  s%u -> lacks [color=\"#cf222e\", style=dashed, arrowhead=none, weight=10];\n",
        number_of(drawing, state));
}

static void draw_states(Drawing *drawing) {
    static const char on_plan[] =
        ", color=\"#1f6feb\", fontcolor=black, fillcolor=\"#e7f0ff\", penwidth=2";
    static const char at_goal[] =
        ", color=\"#1a7f37\", fontcolor=black, fillcolor=\"#dcf7e3\", penwidth=2, peripheries=2";
    Planner *planner = drawing->planner;
    bool has_plan = planner->result.outcome == DEEM_PLAN_FOUND;
    Indexes path = has_plan ? planner->progress.path : path_to_nearest(planner);
    ARRAY(const uint64_t *) states = {0};
    ARENA_PUSH(&planner->arena, states, planner->progress.start);
    draw_state(drawing, states.items[0], NULL, has_plan && !path.count ? at_goal : on_plan);
    for (uint32_t i = 0; i < path.count; i++) {
        float cost;
        const uint64_t *state = states.items[i];
        const uint64_t *next = after_move(drawing, state, path.items[i], &cost);
        if (!next) break;
        if (number_of(drawing, next) == NO_INDEX)
            draw_state(drawing, next, state, has_plan && i + 1 == path.count ? at_goal : on_plan);
        draw_move(drawing, state, next, path.items[i], cost,
                  ", color=\"#1f6feb\", fontcolor=black, penwidth=2, weight=10");
        ARENA_PUSH(&planner->arena, states, next);
    }
    if (!has_plan) draw_lacks(drawing, states.items[states.count - 1]);
    for (uint32_t i = 0; i < states.count - has_plan; i++)
        draw_neighbours(drawing, states.items[i]);
}

static void draw(Planner *planner, void *context) {
    static const char *const outcomes[] = {"not started", "searching", "found", "impossible",
                                           "limit"};
    Writer *writer = context;
    deem_write(writer, "digraph plan {\n  graph [fontname=\"Helvetica\", labelloc=t, label=\"");
    if (planner->result.outcome != DEEM_PLAN_IDLE) write_text(writer, planner->goal->label.text);
    deem_write_format(writer, ": %s", outcomes[planner->result.outcome]);
    if (planner->result.outcome == DEEM_PLAN_FOUND)
        deem_write_format(writer, ", cost %s", deem_float_text((float)planner->result.cost).text);
    deem_write(writer,
               "\"];\n  node [fontname=\"Helvetica\", fontsize=11, shape=box, "
               "style=\"rounded,filled\", color=gray70, fontcolor=gray40, fillcolor=white, "
               "margin=\"0.15,0.08\"];\n"
               "  edge [fontname=\"Helvetica\", fontsize=10, color=gray70, fontcolor=gray40];\n");
    if (planner->result.outcome > DEEM_PLAN_SEARCHING && planner->progress.start) {
        draw_states(&(Drawing){planner, &planner->progress.kept->task, writer});
    }
    deem_write(writer, "}\n");
}

deem_status deem_planner_write_dot(Planner *planner, Writer *writer) {
    return deem_planner_attempt(planner, draw, writer);
}
