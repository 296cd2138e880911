/* Follows the expressions of an agent's options as they would be evaluated, with their real
 * arguments and members, and notes each thing that they read. */
#include "base/order.h"
#include "host/text/decision_text.h"
#include "model/visit.h"
#include "questions/knobs.h"
#include "state/domain.h"
#include "state/sets.h"

enum {
    MOST_INPUTS = 256,
    MOST_GAUGES = 96,   /* of one input */
    MOST_BINDINGS = 48, /* of one option */
    MOST_MEMBERS = 48,  /* of one loop */
    MOST_UNSENSED = 4,  /* the nearest entities that a sensor might come to hold */
    MOST_NODES = 400000 /* that are followed in all */
};

typedef struct Walk {
    Probe *probe;
    Survey *survey;
    const Model *model;
    Scope scope;
    bool is_direct;
    ARRAY(Input *) touched; /* by the expression at hand, in turn */
    Map inputs, gauges, seen;
    Slots entities; /* that are read of, or passed as arguments */
    uint32_t nodes, bindings;
    bool *is_dormant;  /* for each ability */
    bool has_sensed;   /* the expression at hand reads a sensor */
    uint16_t drifting; /* a bit for each parameter whose values move with the agent */
} Walk;

static void walk_expr(Walk *walk, Expr expr);

static bool is_first_time(Walk *walk, Map *map, uint64_t key) {
    if (map_get(map, key) != NO_INDEX) return false;
    deem_map_put(walk->probe->arena, map, key, 0);
    return true;
}

static void note_entity(Walk *walk, Slot slot) {
    if (slot && slot != walk->probe->agent && is_first_time(walk, &walk->seen, slot))
        ARENA_PUSH(walk->probe->arena, walk->entities, slot);
}

/* Whether `--set` would take it, and the value would stand. */
static bool can_be_set(Walk *walk, uint32_t variable, Slot owner) {
    const Probe *probe = walk->probe;
    EACH (const Effect *const, effect, probe->opening_effects) {
        Scope scope = {probe->view};
        if ((*effect)->variable == variable &&
            ((*effect)->set || deem_evaluate(&scope, (*effect)->owner).u == owner))
            return false;
    }
    bool was_there = !owner;
    for (uint32_t i = 0; i < probe->opening_entities.count && !was_there; i++)
        was_there = probe->opening_entities.items[i] == owner;
    return was_there;
}

static void touch(Walk *walk, Input *input) {
    input->is_direct |= walk->is_direct;
    ARENA_PUSH(walk->probe->arena, walk->touched, input);
}

static bool touch_known(Walk *walk, uint64_t id) {
    uint32_t index = map_get(&walk->inputs, id);
    if (index != NO_INDEX) touch(walk, walk->survey->inputs.items[index]);
    return index != NO_INDEX || walk->survey->inputs.count == MOST_INPUTS;
}

static void touch_new(Walk *walk, uint64_t id, Input input) {
    Arena *arena = walk->probe->arena;
    Input *kept = arena_copy(arena, &input, 1, sizeof input);
    deem_map_put(arena, &walk->inputs, id, walk->survey->inputs.count);
    ARENA_PUSH(arena, walk->survey->inputs, kept);
    touch(walk, kept);
}

static void touch_variable(Walk *walk, uint32_t index, Slot owner, uint32_t key) {
    const Variable *variable = &walk->model->variables.items[index];
    if (variable->is_shared) owner = 0;
    if ((!owner && !variable->is_shared) || (variable->key_type && !key)) return;
    note_entity(walk, owner);
    uint64_t id = cell_id(variable, index, owner, key);
    if (!touch_known(walk, id) && can_be_set(walk, index, owner))
        touch_new(walk, id, deem_input_of_variable(walk->probe, index, owner, key));
}

/* Any key might be given a value, and so join the set. */
static void touch_keys(Walk *walk, uint32_t index, Slot owner) {
    const Variable *variable = &walk->model->variables.items[index];
    const bool has_rows = variable->key_type == DEEM_ENUM;
    const Slots entities = walk->probe->opening_entities;
    uint32_t count = has_rows ? row_count(walk->model, variable->key_enumeration) : entities.count;
    for (uint32_t i = 0; i < MIN(count, MOST_MEMBERS); i++)
        touch_variable(walk, index, owner,
                       has_rows ? i + 1 : living(walk->scope.view, entities.items[i]));
}

static void mark_erratic(Walk *walk, uint32_t from) {
    for (uint32_t i = from; i < walk->touched.count; i++) walk->touched.items[i]->is_erratic = true;
}

static void mark_among_walls(Walk *walk, uint32_t from) {
    for (uint32_t i = from; walk->scope.view->level && i < walk->touched.count; i++) {
        Input *input = walk->touched.items[i];
        if (input->type == DEEM_VEC3) input->is_among_walls = true;
    }
}

static uint64_t id_of_method(uint32_t index) {
    return (uint64_t)1 << 62 | index;
}

static void touch_method(Walk *walk, Expr expr, uint32_t from) {
    const uint32_t index = model_node(walk->model, expr)->subject;
    const Method *method = &walk->model->methods.items[index];
    if (method->call || method->call_batch) {
        EACH (const uint32_t, variable, method->reads)
            touch_variable(walk, *variable, walk->scope.self, 0);
        mark_erratic(walk, from);
    }
    const uint64_t id = id_of_method(index);
    walk->scope.has_faulted = false;
    if (!touch_known(walk, id))
        touch_new(walk, id,
                  deem_input_of_method(walk->probe, index, deem_evaluate(&walk->scope, expr)));
}

/* For every input that was touched `from` there on. */
static void add_gauge(Walk *walk, uint32_t from, Gauge gauge) {
    if (from == walk->touched.count) return;
    Arena *arena = walk->probe->arena;
    uint16_t named =
        model_node(walk->model, gauge.a)->parameters | model_node(walk->model, gauge.b)->parameters;
    if (named & walk->drifting) return;
    uint64_t key = hash_add(hash_add(gauge.a, gauge.b), float_value((float)gauge.level).u);
    for (uint32_t depth = 0; depth < MAX_LOOP_DEPTH; depth++) {
        gauge.members[depth] = walk->scope.members[depth];
        if (named & loop_bit(depth)) key = hash_add(key, gauge.members[depth]);
    }
    for (uint32_t i = 0; i < MAX_PARAMETERS; i++) {
        if (named >> i & 1)
            gauge.about = hash_add(gauge.about, arguments_key(&walk->scope.arguments[i], 1));
    }
    if (!is_first_time(walk, &walk->gauges, hash_add(key, gauge.about))) return;
    gauge.arguments = walk->scope.arguments;
    const Gauge *kept = arena_copy(arena, &gauge, 1, sizeof gauge);
    for (uint32_t i = from; i < walk->touched.count; i++) {
        Input *input = walk->touched.items[i];
        bool has_it = input->gauges.count && input->gauges.items[input->gauges.count - 1] == kept;
        if (!has_it && input->gauges.count < MOST_GAUGES) ARENA_PUSH(arena, input->gauges, kept);
    }
}

static void add_curve_gauges(Walk *walk, uint32_t from, Expr input, const Curve *curve, double low,
                             double high) {
    add_gauge(walk, from, (Gauge){input, .level = low, .is_sharp = true});
    add_gauge(walk, from, (Gauge){input, .level = high, .is_sharp = true});
    EACH (const CurveKey, key, curve->keys) {
        bool is_steep = isinf(key->in_slope) || isinf(key->out_slope) || key->value <= 0;
        add_gauge(walk, from,
                  (Gauge){input, .level = low + key->time * (high - low), .is_sharp = is_steep});
    }
    if (curve->shape != SHAPE_KEYS && curve->x_shift > 0 && curve->x_shift < 1)
        add_gauge(walk, from, (Gauge){input, .level = low + curve->x_shift * (high - low)});
}

static Slots nearest_of_kind(Walk *walk, const Sensor *sensor) {
    const Probe *probe = walk->probe;
    const View *view = probe->view;
    const Vec3 here = position_of(view, probe->agent);
    ARRAY(Ranked) ranks = {0};
    EACH (const Slot, slot, view->entities) {
        bool fits = !sensor->tags.count;
        EACH (const uint32_t, tag, sensor->tags) fits |= view_has_tag(view, *slot, *tag);
        if (!fits || !living(view, *slot) || *slot == probe->agent) continue;
        float distance = vec3_length(vec3_subtract(position_of(view, *slot), here));
        ARENA_PUSH(probe->arena, ranks, (Ranked){float_value(distance).u, *slot});
    }
    if (ranks.count > MOST_UNSENSED) deem_select_lowest(ranks.items, ranks.count, MOST_UNSENSED);
    ranks.count = MIN(ranks.count, MOST_UNSENSED);
    deem_sort_ranked(ranks.items, ranks.count);
    Slots nearest = {0};
    EACH (const Ranked, rank, ranks) ARENA_PUSH(probe->arena, nearest, rank->item);
    return nearest;
}

static const Value *keep_arguments(Walk *walk, const Value *arguments, uint32_t count) {
    Value *kept = ARENA_NEW(walk->probe->arena, Value, MAX_PARAMETERS);
    for (uint32_t i = 0; i < count; i++) kept[i] = arguments[i];
    return kept;
}

static void walk_conditions(Walk *walk, Conditions conditions) {
    EACH (const Formula, condition, conditions) walk_expr(walk, condition->expr);
}

/* All that decides whether a sensor holds an entity. */
static void walk_sensing(Walk *walk, const Sensor *sensor, Slot entity) {
    if (sensor->is_manual) return;
    const Scope outer = walk->scope;
    walk->scope.arguments = keep_arguments(walk, &(Value){.u = entity}, 1);
    walk_conditions(walk, sensor->where);
    walk_expr(walk, sensor->varied.radius);
    walk_expr(walk, sensor->varied.fov);
    uint32_t from = walk->touched.count;
    if (sensor->fov < 360 || sensor->varied.fov)
        touch_variable(walk, VARIABLE_FORWARD, walk->probe->agent, 0);
    for (; from < walk->touched.count; from++)
        walk->touched.items[from]->aims_cones = !walk->survey->target;
    touch_variable(walk, VARIABLE_POSITION, walk->probe->agent, 0);
    touch_variable(walk, VARIABLE_POSITION, entity, 0);
    if (sensor->is_occluded && walk->scope.view->level) {
        mark_among_walls(walk, from);
        walk_expr(walk, walk->model->door_words);
    }
    walk->scope = outer;
}

static void walk_sensor(Walk *walk, uint32_t index) {
    if (!is_first_time(walk, &walk->seen, (uint64_t)(1 + walk->is_direct) << 32 | index)) return;
    const Sensor *sensor = &walk->model->sensors.items[index];
    Slots nearest = nearest_of_kind(walk, sensor);
    EACH (const Slot, slot, nearest) walk_sensing(walk, sensor, *slot);
}

static void walk_map(Walk *walk, uint32_t index) {
    if (!is_first_time(walk, &walk->seen, (uint64_t)(3 + walk->is_direct) << 32 | index)) return;
    const InfluenceMap *map = &walk->model->maps.items[index];
    const Scope outer = walk->scope;
    EACH (const MapSource, source, map->sources) {
        Slots nearest = nearest_of_kind(walk, &(Sensor){.tags = source->tags});
        EACH (const Slot, slot, nearest) {
            /* A gauge is read as the agent, so here only the inputs count. */
            walk->scope.self = *slot;
            walk_conditions(walk, source->where);
            walk_expr(walk, source->strength.expr);
            walk_expr(walk, source->radius.expr);
            note_entity(walk, *slot);
        }
    }
    walk->scope = outer;
    EACH (const MapLayer, layer, map->layers) walk_map(walk, layer->map);
}

static void walk_loop(Walk *walk, const Node *loop) {
    walk_expr(walk, loop->operands[0]);
    /* Those that are not near yet may come to be. */
    const Node *set = model_node(walk->model, loop->operands[0]);
    uint32_t members[MOST_MEMBERS], count = 0;
    SetIterator cursor;
    deem_set_open(&cursor, &walk->scope, set->op == OP_NEAR ? set->operands[0] : loop->operands[0]);
    while (count < MOST_MEMBERS && (members[count] = deem_set_next(&cursor))) count++;
    for (uint32_t i = 0; i < count; i++) {
        walk->scope.members[loop->subject] = members[i];
        walk_expr(walk, loop->operands[1]);
        walk_expr(walk, loop->operands[2]);
    }
}

static uint32_t word_of(Walk *walk, Expr expr) {
    return deem_evaluate(&walk->scope, expr).u;
}

/* Where an entity input is `none`, what is read through it counts for those that it might name.
 * None of them can do anything alone. */
static void touch_through_none(Walk *walk, const Node *node, uint32_t from, Slot owner,
                               uint32_t key) {
    const Variable *variable = &walk->model->variables.items[node->subject];
    const bool lacks_owner = !owner && !variable->is_shared;
    const bool lacks_key = !key && variable->key_type == DEEM_ENTITY;
    bool may_name = false;
    for (uint32_t i = from; i < walk->touched.count; i++) {
        const Input *input = walk->touched.items[i];
        may_name |= input->type == DEEM_ENTITY && !input->original.u;
    }
    if (!may_name || !(lacks_owner || lacks_key)) return;
    const bool was_direct = walk->is_direct;
    walk->is_direct = false;
    const Slots nearest = nearest_of_kind(walk, &(Sensor){0});
    EACH (const Slot, slot, nearest)
        touch_variable(walk, node->subject, lacks_owner ? *slot : owner, lacks_key ? *slot : key);
    walk->is_direct = was_direct;
}

static void note_reads(Walk *walk, Expr expr, uint32_t from) {
    const Node *node = model_node(walk->model, expr);
    const OpInfo info = deem_operations[node->op];
    if (walk->survey->clock && (node->op == OP_TIME || node->op == OP_SINCE || node->op == OP_AGE))
        touch(walk, walk->survey->clock);
    walk->has_sensed |= info.subject == SUBJECT_SENSOR;
    if (info.subject == SUBJECT_VARIABLE && info.kind == A_SET) {
        touch_keys(walk, node->subject, word_of(walk, node->operands[0]));
    } else if (info.subject == SUBJECT_VARIABLE) {
        const uint32_t owner = word_of(walk, node->operands[0]),
                       key = word_of(walk, node->operands[1]);
        touch_through_none(walk, node, from, owner, key);
        touch_variable(walk, node->subject, owner, key);
    } else if (info.subject == SUBJECT_METHOD) {
        touch_method(walk, expr, from);
    } else if (info.subject == SUBJECT_SENSOR) {
        walk_sensor(walk, node->subject);
    } else if (info.subject == SUBJECT_MAP) {
        walk_map(walk, node->subject);
    } else if (info.subject == SUBJECT_NUMBER && info.traits & TRAIT_READS_WORLD) {
        /* Whatever else asks the world about an entity may ask where it is. */
        for (uint32_t i = 0; i < operand_count(node); i++) {
            if (model_node(walk->model, node->operands[i])->type != DEEM_ENTITY ||
                deem_operations[model_node(walk->model, node->operands[i])->op].kind == A_SET)
                continue;
            touch_variable(walk, VARIABLE_POSITION, word_of(walk, node->operands[i]), 0);
        }
    }
}

static bool is_number(deem_type type) {
    return type == DEEM_INT || type == DEEM_FLOAT || type == DEEM_ENUM;
}

static void note_turns(Walk *walk, const Node *node, uint32_t from) {
    const Expr a = node->operands[0], b = node->operands[1];
    if (is_comparison(node) && is_number(model_node(walk->model, a)->type)) {
        add_gauge(walk, from, (Gauge){a, b, .is_sharp = true});
    } else if (node->op == OP_ABS || node->op == OP_FLOAT_ABS) {
        add_gauge(walk, from, (Gauge){a, .is_sharp = true});
    } else if (node->op == OP_CURVE) {
        add_curve_gauges(walk, from, a, walk->model->called_curves.items[node->subject], 0, 1);
    } else if (node->op == OP_REMAINDER || node->op == OP_FLOAT_REMAINDER || node->op == OP_SINE ||
               node->op == OP_COSINE || node->op == OP_NOISE) {
        mark_erratic(walk, from);
    } else if (node->op == OP_VISIBLE || node->op == OP_PATH_LENGTH) {
        mark_among_walls(walk, from);
    }
    for (uint32_t i = from; node->op == OP_COMPONENT && i < walk->touched.count; i++)
        walk->touched.items[i]->is_taken_apart = true;
}

static void walk_expr(Walk *walk, Expr expr) {
    const Node *node = model_node(walk->model, expr);
    if (!(node->traits & TRAIT_READS_WORLD) || walk->nodes++ > MOST_NODES) return;
    const uint32_t from = walk->touched.count;
    if (is_loop(node->op)) {
        walk_loop(walk, node);
        return;
    }
    for (uint32_t i = 0; i < operand_count(node); i++) walk_expr(walk, node->operands[i]);
    note_reads(walk, expr, from);
    if (walk->scope.self == walk->probe->agent) note_turns(walk, node, from);
}

static void walk_whole(void *context, Expr expr) {
    Walk *walk = context;
    walk->touched.count = 0;
    walk_expr(walk, expr);
}

static void walk_considerations(Walk *walk, const Option *option) {
    EACH (const uint32_t, index, option->considerations) {
        const Consideration *consideration = &walk->model->considerations.items[*index];
        const bool has_bookends = consideration->has_bookends;
        walk_whole(walk, consideration->input.expr);
        add_curve_gauges(walk, 0, consideration->input.expr, consideration->curve,
                         has_bookends ? consideration->low : 0,
                         has_bookends ? consideration->high : 1);
    }
}

/* Whether it reads one of the only inputs that will change. */
static bool may_change(Walk *walk, Expr expr) {
    walk->has_sensed = false;
    walk_whole(walk, expr);
    EACH (Input *const, input, walk->touched) {
        if (*input == walk->survey->only[0] || *input == walk->survey->only[1]) return true;
    }
    return walk->has_sensed;
}

static uint16_t find_drifting(Walk *walk, const Option *option) {
    uint16_t drifting = walk->drifting = 0;
    for (uint32_t i = 0; walk->survey->only[0] && i < option->parameters.count; i++) {
        const Expr centre = option->parameters.items[i].around;
        if (centre && may_change(walk, centre)) drifting |= (uint16_t)(1u << i);
    }
    return drifting;
}

static void walk_bound(Walk *walk, const Ability *ability, const Value *arguments) {
    const Option *option = ability->option;
    if (walk->is_dormant[ability - walk->probe->type->abilities.items]) return;
    walk->scope.arguments = keep_arguments(walk, arguments, option->parameters.count);
    walk->drifting = find_drifting(walk, option);
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        if (parameter->type != DEEM_ENTITY) continue;
        note_entity(walk, arguments[i].u);
        if (parameter->nearest) touch_variable(walk, VARIABLE_POSITION, walk->probe->agent, 0);
        if (parameter->nearest) touch_variable(walk, VARIABLE_POSITION, arguments[i].u, 0);
        if (!domain_is_sensed(parameter)) continue;
        EACH (const uint32_t, sensor, walk->probe->type->sensors) {
            if (parameter->is_sensed || *sensor == parameter->sensor)
                walk_sensing(walk, &walk->model->sensors.items[*sensor], arguments[i].u);
        }
    }
    bool is_planned = walk->survey->is_of_plans;
    deem_visit_option(walk->model, option, is_planned ? PART_PLANNING : PART_SCORING, walk_whole,
                      walk);
    if (!is_planned) walk_considerations(walk, option);
    if (is_planned) {
        walk_whole(walk, option->cost.expr);
        EACH (Input *const, input, walk->touched) (*input)->is_in_cost = true;
    }
    if (!is_planned && !ability->tries_effects) return;
    EACH (const Effect, effect, option->effects) {
        if (effect->set) continue;
        walk_whole(walk, effect->owner);
        walk_whole(walk, effect->value);
    }
}

/* Its values now, and the entities that it would have if they were sensed. */
static Candidates candidates_of(Walk *walk, const Parameter *parameter, const Value *arguments) {
    Arena *arena = walk->probe->arena;
    Scope scope = {walk->scope.view, walk->scope.self, arguments};
    Candidates now = deem_domain_collect(&scope, parameter, NULL, arena);
    if (!domain_is_sensed(parameter)) return now;
    ARRAY(Value) all = {0};
    for (uint32_t i = 0; i < MIN(now.count, MOST_BINDINGS); i++)
        ARENA_PUSH(arena, all, candidate_at(&now, i));
    Sensor kind = {.tags = parameter->tags};
    if (!kind.tags.count && parameter->sensor != NO_INDEX)
        kind = walk->model->sensors.items[parameter->sensor];
    Slots nearest = nearest_of_kind(walk, &kind);
    EACH (const Slot, slot, nearest) {
        bool is_new = true;
        EACH (const Value, value, all) is_new &= value->u != *slot;
        if (is_new) ARENA_PUSH(arena, all, word_value(*slot));
    }
    return (Candidates){all.items, all.count};
}

static void walk_bindings(Walk *walk, const Ability *ability, Value *arguments, uint32_t bound) {
    const Option *option = ability->option;
    const Target *target = walk->survey->target;
    if (bound == option->parameters.count) {
        walk->bindings++;
        walk_bound(walk, ability, arguments);
        return;
    }
    const Value none = word_value(0);
    Candidates values = {&none, 1};
    if (target && target->name == option->label.name && target->given >> bound & 1) {
        values.items = &target->arguments[bound];
    } else {
        Candidates found = candidates_of(walk, &option->parameters.items[bound], arguments);
        if (found.count) values = found;
    }
    for (uint32_t i = 0; i < values.count && walk->bindings < MOST_BINDINGS; i++) {
        arguments[bound] = candidate_at(&values, i);
        walk_bindings(walk, ability, arguments, bound + 1);
    }
}

static void walk_ability(Walk *walk, const Ability *ability) {
    Value arguments[MAX_PARAMETERS] = {0};
    walk->bindings = 0;
    walk_bindings(walk, ability, arguments, 0);
}

static bool leads_to_target(const Walk *walk, const Ability *ability) {
    const Target *target = walk->survey->target;
    EACH (const char *, name, walk->survey->firsts) {
        if (!strcmp(*name, ability->option->label.text)) return true;
    }
    return target && (ability->option->label.name == target->name ||
                      deem_group_holds(walk->probe->type, ability, target->name));
}

/* The entries that lead, and those of the target, with the arguments that groups have given. */
static void walk_entries(Walk *walk, const Scorer *scorer, bool is_within_target) {
    const Entry *leading = deem_leading_entry(scorer);
    const Selector *selector = selector_of(scorer);
    const Target *target = walk->survey->target;
    const bool all_count =
        is_within_target || selector->has_channels || draws_at_random(selector->select);
    uint32_t count = 0;
    EACH (const Entry, entry, scorer->entries) {
        const Ability *ability = &walk->probe->type->abilities.items[entry->ability];
        const bool is_it = target && deem_target_fits(target, ability->option, entry->arguments);
        if (entry != leading && !is_it && !all_count &&
            !(entry->inner && leads_to_target(walk, ability)))
            continue;
        if (entry->arguments && (entry == leading || count++ < MOST_BINDINGS))
            walk_bound(walk, ability, entry->arguments);
        if (entry->inner) walk_entries(walk, entry->inner, is_it || is_within_target);
    }
}

static bool is_surveyed(const Walk *walk, uint32_t index) {
    const Ability *ability = &walk->probe->type->abilities.items[index];
    if (walk->survey->is_of_plans) return ability->is_step || needs_search(ability->option);
    return ability->competes || deem_is_scored(walk->probe->type, index);
}

static uint64_t id_of(const Walk *walk, const Input *input) {
    if (input->variable == NO_INDEX) return id_of_method(input->method);
    return cell_id(&walk->model->variables.items[input->variable], input->variable, input->owner,
                   input->key);
}

/* Unlike deem_running_track, it looks within groups too. */
static bool runs_at_any_depth(const Probe *probe, uint32_t ability) {
    EACH_TRACK (const Track, track, agent_in(probe->view, probe->agent)) {
        if (track->running == ability) return true;
    }
    return false;
}

/* It leaves `only` pointing at this survey's own inputs. */
static void find_dormant(Walk *walk) {
    const Probe *probe = walk->probe;
    for (Input **input = walk->survey->only; input < walk->survey->only + 2; input++) {
        Input fresh = **input;
        fresh.gauges.count = fresh.gauges.room = 0;
        fresh.is_erratic = false;
        const uint64_t id = id_of(walk, &fresh);
        if (!touch_known(walk, id)) touch_new(walk, id, fresh);
        *input = walk->survey->inputs.items[map_get(&walk->inputs, id)];
    }
    for (uint32_t i = 0; i < probe->type->abilities.count; i++) {
        EACH (const Expr, gate, probe->shortcuts[i].gates) {
            walk->is_dormant[i] |= !deem_evaluate_bool(&walk->scope, *gate) &&
                                   !runs_at_any_depth(probe, i) && !may_change(walk, *gate);
        }
    }
}

void deem_survey(Probe *probe, Survey *survey) {
    Walk walk = {probe, survey, probe->view->model, {probe->view, probe->agent}, .is_direct = true};
    const AgentType *type = probe->type;
    walk.is_dormant = ARENA_NEW(probe->arena, bool, type->abilities.count);
    if (survey->only[0]) find_dormant(&walk);
    if (!survey->is_of_plans) walk_entries(&walk, deem_probe_trace(probe), false);
    for (int pass = 0; pass < 2; pass++, walk.is_direct = false) {
        for (uint32_t i = 0; i < type->abilities.count; i++) {
            const Ability *ability = &type->abilities.items[i];
            if (leads_to_target(&walk, ability) == walk.is_direct && is_surveyed(&walk, i))
                walk_ability(&walk, ability);
        }
    }
    EACH (Input *const, input, survey->inputs)
        deem_add_knobs(probe, *input, walk.entities, &survey->knobs);
}

Input *deem_survey_find(const Survey *survey, const char *name) {
    EACH (Input *const, input, survey->inputs) {
        if (!strcmp((*input)->name, name)) return *input;
    }
    return NULL;
}
