#include "state/blame.h"

#include "state/sets.h"
#include "state/space.h"

const char *deem_blocker_text(const GameLevel *level, uint32_t blocker) {
    if (blocker < level->walls.count) return level->walls.items[blocker].text;
    if (blocker == BLOCKER_ABOVE) return "the height of one end above the ground";
    if (blocker == BLOCKER_BELOW)
        return level->desc.has_mesh ? "one end that lies under or inside the level's mesh"
                                    : "the depth of one end below the floor";
    return level->desc.has_mesh ? "the level's mesh" : "the edge of the floor";
}

Blame deem_blame_between(const View *view, const SpaceQuestion *span, bool is_of_sight) {
    const Wall *wall;
    const char *text = deem_blame(view, span, is_of_sight, &wall);
    return text ? (Blame){text, wall ? wall->place : view->level->label.place, is_of_sight}
                : (Blame){0};
}

static bool may_call_game(const Scope *scope, Expr expr) {
    return model_node(scope->view->model, expr)->traits & (TRAIT_CALLS_METHOD | TRAIT_RANDOM);
}

Blame deem_blame_span(Scope *scope, const Node *node) {
    const Expr *ends = node->operands;
    if (!scope->view->level || may_call_game(scope, ends[0]) || may_call_game(scope, ends[1]))
        return (Blame){0};
    Doors room;
    const SpaceQuestion span = {scope->self, 0, deem_evaluate(scope, ends[0]).v,
                                deem_evaluate(scope, ends[1]).v, deem_doors_for(scope, &room)};
    return deem_blame_between(scope->view, &span, node->op == OP_VISIBLE);
}

static Blame blame_members(Scope *scope, const Node *loop) {
    const Expr filter = loop->operands[2];
    if (may_call_game(scope, loop->operands[0])) return (Blame){0};
    const uint32_t outer = scope->members[loop->subject];
    Blame blame = {0};
    SetIterator cursor;
    deem_set_open(&cursor, scope, loop->operands[0]);
    for (uint32_t member; !blame.text && (member = deem_set_next(&cursor));) {
        scope->members[loop->subject] = member;
        if (may_call_game(scope, filter)) {
            blame = deem_blame_within(scope, filter);
        } else if (filter && !deem_evaluate_bool(scope, filter)) {
            continue;
        }
        if (!blame.text) blame = deem_blame_within(scope, loop->operands[1]);
    }
    scope->members[loop->subject] = outer;
    return blame;
}

Blame deem_blame_within(Scope *scope, Expr expr) {
    const Node *node = model_node(scope->view->model, expr);
    Blame blame = {0};
    if (!scope->view->level || !(node->traits & TRAIT_CALLS_METHOD)) return blame;
    if (asks_of_space(node->op)) return deem_blame_span(scope, node);
    if (is_loop(node->op)) return blame_members(scope, node);
    for (uint32_t i = 0; i < operand_count(node) && !blame.text; i++)
        blame = deem_blame_within(scope, node->operands[i]);
    return blame;
}
