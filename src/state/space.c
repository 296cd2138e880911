#include "state/space.h"

#include "base/hash.h"
#include "base/os/threads.h"
#include "model/operations.h"
#include "model/visit.h"
#include "state/blame.h"

void deem_free_askers(Surroundings *space) {
    for (uint32_t i = 0; i < space->asker_count; i++) {
        if (space->table) space->table->destroy_scratch(space->askers[i].scratch);
        deem_free(&space->allocator, space->askers[i].lengths,
                  REMEMBERED_WAYS * sizeof(KnownLength));
    }
    deem_free(&space->allocator, space->askers, space->asker_count * sizeof(Asker));
}

bool deem_begin_level_call(const View *view, const Doors *doors, LevelCall *call) {
    Surroundings *space = view->space;
    uint32_t at = 0;
    while (atomic_swap(&space->askers[at].is_taken, 1)) {
        at = (at + 1) % space->asker_count;
        if (!at) deem_thread_yield();
    }
    Asker *asker = &space->askers[at];
    if (!asker->scratch) asker->scratch = space->table->create_scratch(&space->allocator);
    *call = (LevelCall){
        space->table,
        {view->level->geometry, doors->stand, asker->scratch, .is_out_of_memory = !asker->scratch},
        asker};
    if (!asker->scratch) deem_end_level_call(view, call);
    return !call->query.is_out_of_memory;
}

void deem_end_level_call(const View *view, LevelCall *call) {
    if (call->query.is_out_of_memory) atomic_swap(&view->space->lacks_memory, 1);
    atomic_swap(&call->asker->is_taken, 0);
}

typedef struct WayCount {
    const Model *model;
    uint32_t count;
} WayCount;

static void count_way(void *context, Expr expr) {
    WayCount *ways = context;
    ways->count += model_node(ways->model, expr)->op == OP_PATH_LENGTH;
}

uint32_t deem_count_ways(const Model *model, Expr expr) {
    WayCount ways = {model};
    deem_visit_nodes(model, expr, TRAIT_CALLS_METHOD, count_way, &ways);
    return ways.count;
}

void deem_unpack_doors(Doors *doors, uint32_t word_index, uint32_t word) {
    for (uint64_t left = word & ((1u << DOORS_A_WORD) - 1); left; left &= left - 1) {
        const uint32_t door = word_index * DOORS_A_WORD + lowest_bit(left);
        if (door < MAX_DOORS) bit_set(doors->stand, door);
    }
}

const Doors *deem_doors_for(Scope *scope, Doors *room) {
    const View *view = scope->view;
    if (!view->level || !view->model->door_words || (view->are_doors_current && !scope->draft))
        return view->doors;
    *room = (Doors){{0}};
    uint32_t index = 0;
    for (Expr link = view->model->door_words; link;
         link = model_node(view->model, link)->operands[1]) {
        Scope own = *scope;
        deem_unpack_doors(room, index++,
                          deem_evaluate(&own, model_node(view->model, link)->operands[0]).u);
    }
    return room;
}

static deem_span span_for_game(const View *view, const SpaceQuestion *span) {
    return (deem_span){handle_of(view, span->agent),
                       view->ids[span->agent],
                       handle_of(view, span->target),
                       view->ids[span->target],
                       {span->from.x, span->from.y, span->from.z},
                       {span->to.x, span->to.y, span->to.z}};
}

static bool is_somewhere(const SpaceQuestion *span) {
    return vec3_is_finite(span->from) && vec3_is_finite(span->to);
}

bool deem_is_visible(const View *view, const SpaceQuestion *span) {
    if (!is_somewhere(span)) return false;
    const deem_navigation *game = &view->space->game;
    if (game->visible) {
        const deem_span asked = span_for_game(view, span);
        return game->visible(game->user, &asked) != 0;
    }
    LevelCall call;
    if (!view->level || !deem_begin_level_call(view, span->doors, &call)) return !view->level;
    const uint32_t blocker =
        call.table->sight(&call.query, point3_of(span->from), point3_of(span->to), NULL);
    deem_end_level_call(view, &call);
    return blocker == BLOCKER_NONE;
}

static uint64_t digest_of_walls(const View *view, const Doors *doors) {
    uint64_t digest = view->level->digest;
    for (uint32_t i = 0; i < view->door_word_count; i++) digest = hash_add(digest, doors->stand[i]);
    return digest | 1;
}

static KnownLength length_in_level(const View *view, const SpaceQuestion *span, LevelCall *call) {
    Asker *asker = call->asker;
    if (!asker->lengths)
        asker->lengths =
            deem_allocate(&view->space->allocator, REMEMBERED_WAYS * sizeof(KnownLength));
    KnownLength found = {span->from, span->to, digest_of_walls(view, span->doors), INFINITY};
    call->query.is_out_of_memory = !asker->lengths;
    if (!asker->lengths) return found;
    const Value ends[] = {vec3_value(span->from), vec3_value(span->to)};
    KnownLength *known =
        &asker->lengths[scramble(arguments_key(ends, 2) ^ found.doors) % REMEMBERED_WAYS];
    if (known->doors == found.doors && same_value(vec3_value(known->from), ends[0]) &&
        same_value(vec3_value(known->to), ends[1]))
        return *known;
    LevelWay way;
    if (call->table->find_way(&call->query, point3_of(span->from), point3_of(span->to), &way))
        found.length = way.length;
    found.work = nodes_of_work(call->query.work);
    if (!call->query.is_out_of_memory) *known = found;
    return found;
}

float deem_path_length(const View *view, const SpaceQuestion *span, uint32_t *nodes) {
    if (!is_somewhere(span)) return INFINITY;
    const deem_navigation *game = &view->space->game;
    if (game->path_length) {
        const deem_span asked = span_for_game(view, span);
        const float length = game->path_length(game->user, &asked);
        *nodes += NODES_OF_WAY;
        return length >= 0 ? length + 0.0f : INFINITY;
    }
    if (!view->level) return distance_between(span->from, span->to);
    LevelCall call;
    if (!deem_begin_level_call(view, span->doors, &call)) return INFINITY;
    const KnownLength found = length_in_level(view, span, &call);
    deem_end_level_call(view, &call);
    *nodes += found.work;
    return found.length;
}

Value deem_evaluate_span(Scope *scope, const Node *node) {
    const View *view = scope->view;
    const Node *end = model_node(view->model, node->operands[1]);
    Doors room;
    /* Either end may draw, so their order must not be the compiler's to choose. */
    const Vec3 from = deem_evaluate(scope, node->operands[0]).v;
    SpaceQuestion span = {scope->self, 0, from, deem_evaluate(scope, node->operands[1]).v,
                          deem_doors_for(scope, &room)};
    /* What is worked out twice must not call the game or draw. */
    if (end->op == OP_LOCATE && !(end->traits & (TRAIT_CALLS_METHOD | TRAIT_RANDOM)) &&
        !deem_draft_has_variable(scope->draft, VARIABLE_POSITION))
        span.target = deem_evaluate(scope, end->operands[0]).u;
    if (scope->has_faulted) return word_value(0);
    if (node->op == OP_VISIBLE) return int_value(deem_is_visible(view, &span));
    uint32_t nodes = 0;
    const float length = deem_path_length(view, &span, &nodes);
    uint64_t *count = scope->nodes ? scope->nodes : view->space->nodes;
    if (count) *count += nodes;
    return float_value(length);
}

bool deem_put_on_ground(const View *view, Slot agent, Vec3 *point) {
    const deem_navigation *game = &view->space->game;
    if (game->can_stand) {
        float floats[3] = {point->x, point->y, point->z};
        const bool can = game->can_stand(game->user, handle_of(view, agent), floats);
        *point = vec3_of((Point3){floats[0], floats[1], floats[2]});
        return can && vec3_is_finite(*point);
    }
    LevelCall call;
    if (!view->level || !deem_begin_level_call(view, view->doors, &call)) return !view->level;
    Point3 found;
    const bool can = call.table->nearest(&call.query, point3_of(*point), 0, &found);
    deem_end_level_call(view, &call);
    const bool is_z_up = view->model->is_z_up;
    if (can)
        *point = point_at(point->x, ground_depth(*point, is_z_up),
                          height_of(vec3_of(found), is_z_up), is_z_up);
    return can;
}

bool deem_put_around(const View *view, Slot agent, Vec3 centre, Vec3 *point) {
    if (view->space->game.can_stand || !view->level || !view->level->desc.has_mesh)
        return deem_put_on_ground(view, agent, point);
    LevelCall call;
    if (!deem_begin_level_call(view, view->doors, &call)) return false;
    Point3 found;
    const bool can =
        call.table->ground_aside(&call.query, point3_of(position_of(view, agent)),
                                 point3_of(*point), distance_between(centre, *point), &found);
    deem_end_level_call(view, &call);
    if (can) *point = vec3_of(found);
    return can;
}

const char *deem_blame(const View *view, const SpaceQuestion *span, bool is_for_sight,
                       const Wall **wall) {
    const deem_navigation *game = &view->space->game;
    LevelCall call;
    if (wall) *wall = NULL;
    if (!view->level || !is_somewhere(span) || (is_for_sight && game->visible) ||
        (!is_for_sight && game->path_length) || !deem_begin_level_call(view, span->doors, &call))
        return NULL;
    const Point3 from = point3_of(span->from), to = point3_of(span->to);
    const uint32_t blocker = is_for_sight ? call.table->sight(&call.query, from, to, NULL)
                                          : call.table->blame_way(&call.query, from, to);
    deem_end_level_call(view, &call);
    if (blocker == BLOCKER_NONE) return NULL;
    if (wall && blocker < view->level->walls.count) *wall = &view->level->walls.items[blocker];
    return deem_blocker_text(view->level, blocker);
}
