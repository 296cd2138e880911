#include "state/sets.h"

#include "model/operations.h"
#include "model/populations.h"

static uint32_t next_row(SetIterator *cursor) {
    if (cursor->at == cursor->count) return 0;
    return cursor->items ? cursor->items[cursor->at++] : ++cursor->at;
}

static uint32_t next_entity(SetIterator *cursor) {
    while (cursor->at < cursor->count) {
        Slot slot = cursor->items ? cursor->items[cursor->at] : cursor->percepts[cursor->at].entity;
        cursor->at++;
        if (cursor->scope->view->is_alive[slot]) return slot;
    }
    return 0;
}

static void open_list(SetIterator *cursor, const Scope *scope, uint32_t (*next)(SetIterator *),
                      Indexes items) {
    cursor->next = next;
    cursor->scope = scope;
    cursor->items = items.items;
    cursor->count = items.count;
    cursor->at = 0;
    cursor->last = 0;
}

static Indexes tagged(const View *view, uint32_t tag) {
    return (Indexes){view->tagged[tag].items, view->tagged[tag].count};
}

static uint32_t scan_ball(SetIterator *cursor) {
    for (Slot slot; (slot = next_entity(cursor));) {
        Vec3 position = deem_read_stored(cursor->scope, VARIABLE_POSITION, slot).v;
        if (distance_between(position, cursor->centre) <= cursor->radius) return slot;
    }
    return 0;
}

static bool is_in_ball(const NearSearch *search, const Neighbour *neighbour, float square) {
    const SetIterator *cursor = search->context;
    return neighbour->birth > cursor->last && sqrtf(square) <= cursor->radius;
}

static uint32_t next_found(SetIterator *cursor) {
    return cursor->at < cursor->count ? cursor->found[cursor->at++].slot : 0;
}

static uint32_t next_in_ball(SetIterator *cursor) {
    if (cursor->at < BALL_ROOM) return next_found(cursor);
    const View *view = cursor->scope->view;
    const Indexes all = tagged(view, cursor->variable);
    /* Each batch searches the whole ball again, so a crowded one is quicker to find in the list. */
    const uint64_t batches = ++cursor->batch_count;
    if (batches * batches * BALL_ROOM * 4 > all.count) {
        const uint64_t last = cursor->last;
        open_list(cursor, cursor->scope, scan_ball, all);
        while (cursor->at < all.count && view->births[all.items[cursor->at]] <= last) cursor->at++;
        return scan_ball(cursor);
    }
    NearSearch search = {
        cursor->centre, reach_of(cursor->radius), BY_AGE, is_in_ball, cursor, cursor->found,
        BALL_ROOM};
    deem_search_population(view, deem_population_of(view->model, (Indexes){&cursor->variable, 1}),
                           &search);
    cursor->at = 0;
    cursor->count = search.count;
    if (search.count) cursor->last = cursor->found[search.count - 1].birth;
    return next_found(cursor);
}

void deem_set_open_ball(SetIterator *cursor, const Scope *scope, uint32_t tag, Vec3 centre,
                        float radius) {
    const View *view = scope->view;
    open_list(cursor, scope, scan_ball, tagged(view, tag));
    cursor->centre = centre;
    cursor->radius = radius;
    if (!(radius < INFINITY) || !vec3_is_finite(centre) || !sees_true_positions(scope) ||
        deem_population_of(view->model, (Indexes){&tag, 1}) == NO_INDEX)
        return;
    cursor->next = next_in_ball;
    cursor->variable = tag;
    cursor->at = BALL_ROOM;
    cursor->batch_count = 0;
}

/* The key after the last that has an entry or a drafted write. */
static uint32_t following_key(SetIterator *cursor, const Keyed *keyed) {
    while (cursor->at < keyed_count(keyed) &&
           key_order(keyed, keyed_entry(keyed, cursor->at)->u) <= cursor->last)
        cursor->at++;
    uint32_t key = cursor->at < keyed_count(keyed) ? keyed_entry(keyed, cursor->at)->u : 0;
    /* `count` says whether the draft writes this variable at all. */
    for (uint32_t i = 0; i < cursor->count; i++) {
        const Write *write = &cursor->scope->draft->items[i];
        if (write->variable != cursor->variable || write->owner != cursor->owner) continue;
        uint64_t order = key_order(keyed, write->key);
        if (order > cursor->last && (!key || order < key_order(keyed, key))) key = write->key;
    }
    return key;
}

static bool is_written(const SetIterator *cursor, const Keyed *keyed, uint32_t key) {
    return !same_value(deem_read_stored_at(cursor->scope, cursor->variable, cursor->owner, key),
                       keyed_default(keyed));
}

static uint32_t next_key(SetIterator *cursor) {
    const View *view = cursor->scope->view;
    Keyed keyed = view_keyed(view, &view->model->variables.items[cursor->variable], cursor->owner);
    for (uint32_t key; (key = following_key(cursor, &keyed));) {
        cursor->last = key_order(&keyed, key);
        if (is_written(cursor, &keyed, key)) return key;
    }
    return 0;
}

static uint32_t scan_keys(SetIterator *cursor) {
    const View *view = cursor->scope->view;
    Keyed keyed = view_keyed(view, &view->model->variables.items[cursor->variable], cursor->owner);
    for (uint32_t key; (key = keyed.births ? next_entity(cursor) : next_row(cursor));) {
        if (is_written(cursor, &keyed, key)) return key;
    }
    return 0;
}

void deem_set_open_keys(SetIterator *cursor, const Scope *scope, uint32_t variable, Slot owner) {
    const View *view = scope->view;
    const Variable *keyed = &view->model->variables.items[variable];
    uint32_t writes = deem_draft_has_variable(scope->draft, variable) ? scope->draft->count : 0;
    Indexes all = keyed->key_type == DEEM_ENTITY
                      ? (Indexes){view->entities.items, view->entities.count}
                      : (Indexes){NULL, row_count(view->model, keyed->key_enumeration)};
    /* next_key looks through the whole draft for each key. */
    if ((uint64_t)writes * writes > all.count) {
        open_list(cursor, scope, scan_keys, all);
    } else {
        open_list(cursor, scope, next_key, (Indexes){NULL, writes});
    }
    cursor->variable = variable;
    cursor->owner = owner;
}

static bool is_held(const Sense *sense, Slot entity) {
    for (uint32_t i = 0; sense && i < sense->held.count; i++) {
        if (sense->held.items[i].entity == entity) return true;
    }
    return false;
}

static bool fits_squad(const View *view, Slot squad, Slot entity) {
    const AgentType *type = type_of(view, squad);
    const Parameter *members = type->members;
    if (entity == squad || !view_has_tags(view, entity, members->tags)) return false;
    if (members->sensor != NO_INDEX)
        return is_held(view_sense(view, squad, members->sensor), entity);
    for (uint32_t i = 0; members->is_sensed && i < type->sensors.count; i++) {
        if (is_held(&memory_of(view, squad)->senses[i], entity)) return true;
    }
    return !members->is_sensed;
}

static Ranked nearness(const SetIterator *cursor, uint32_t at) {
    const View *view = cursor->scope->view;
    float distance =
        distance_between(position_of(view, cursor->owner), position_of(view, cursor->items[at]));
    return (Ranked){float_value(distance).u, at};
}

static bool is_before(Ranked a, Ranked b) {
    return a.rank < b.rank || (a.rank == b.rank && a.item < b.item);
}

static uint32_t next_of_squad(SetIterator *cursor) {
    for (Slot slot; (slot = next_entity(cursor));) {
        if (fits_squad(cursor->scope->view, cursor->owner, slot) &&
            !is_before(cursor->farthest, nearness(cursor, cursor->at - 1)))
            return slot;
    }
    return 0;
}

/* The last of the `nearest` that fit, found in one pass for each. */
static Ranked farthest_member(const SetIterator *cursor, uint32_t nearest) {
    const Ranked nobody = {UINT64_MAX};
    Ranked last = nobody;
    for (uint32_t taken = 0; taken < nearest && nearest < cursor->count; taken++) {
        Ranked next = nobody;
        for (uint32_t at = 0; at < cursor->count; at++) {
            Ranked own = nearness(cursor, at);
            if ((!taken || is_before(last, own)) && is_before(own, next) &&
                fits_squad(cursor->scope->view, cursor->owner, cursor->items[at]))
                next = own;
        }
        last = next;
        if (last.rank == nobody.rank) break;
    }
    return last;
}

static bool admits_to_squad(const NearSearch *search, const Neighbour *neighbour, float square) {
    (void)square;
    const SetIterator *cursor = search->context;
    return fits_squad(cursor->scope->view, cursor->owner, neighbour->slot);
}

static void open_squad(SetIterator *cursor, const Scope *scope, Slot squad) {
    const View *view = scope->view;
    const Parameter *members = memory_of(view, squad) ? type_of(view, squad)->members : NULL;
    Slots candidates = members ? view_rarest(view, members->tags) : (Slots){0};
    open_list(cursor, scope, next_of_squad, (Indexes){candidates.items, candidates.count});
    cursor->owner = squad;
    if (members && is_found_by_distance(members) && members->nearest <= BALL_ROOM) {
        NearSearch search = {position_of(view, squad), INFINITY, BY_DISTANCE,
                             admits_to_squad,          cursor,   cursor->found,
                             members->nearest};
        deem_search_population(view, deem_population_of(view->model, members->tags), &search);
        cursor->next = next_found;
        cursor->count = search.count;
        return;
    }
    cursor->farthest = farthest_member(cursor, members ? members->nearest : 0);
}

void deem_set_open_of(SetIterator *cursor, const Scope *scope, const Node *set, uint32_t owner) {
    const View *view = scope->view;
    const Model *model = view->model;
    switch ((Op)set->op) {
    case OP_ROWS:
        open_list(cursor, scope, next_row, (Indexes){NULL, row_count(model, set->enumeration)});
        break;
    case OP_COLUMN_KEYS:
        open_list(cursor, scope, next_row, column_keys(&model->columns.items[set->subject], owner));
        break;
    case OP_TAGGED: open_list(cursor, scope, next_entity, tagged(view, set->subject)); break;
    case OP_KEYS: deem_set_open_keys(cursor, scope, set->subject, owner); break;
    case OP_SQUAD: open_squad(cursor, scope, owner); break;
    default: {
        const Sense *sense = view_sense(view, set_owner(set) ? owner : scope->self, set->subject);
        open_list(cursor, scope, next_entity, (Indexes){NULL, sense ? sense->held.count : 0});
        cursor->percepts = sense ? sense->held.items : NULL;
        break;
    }
    }
}

void deem_set_open(SetIterator *cursor, Scope *scope, Expr set) {
    const Model *model = scope->view->model;
    const Node *node = model_node(model, set);
    if (node->op != OP_NEAR) {
        deem_set_open_of(cursor, scope, node, deem_evaluate(scope, set_owner(node)).u);
        return;
    }
    Vec3 centre = deem_evaluate(scope, node->operands[1]).v;
    float radius = deem_evaluate(scope, node->operands[2]).f;
    deem_set_open_ball(cursor, scope, model_node(model, node->operands[0])->subject, centre,
                       radius);
}
