#include "host/testing/capture_scene.h"

#include "base/order.h"
#include "host/text/variable_text.h"
#include "state/call.h"
#include "state/sets.h"
#include "world/core/world.h"
#include "world/sense/percepts.h"

static const View *view_of(const Scene *scene) {
    return inspector_view(&scene->live);
}

static bool is_fixed(const View *view, Slot slot) {
    EACH (const Spawn, entity, view->model->entities) {
        if (view->named[entity->name] == slot) return true;
    }
    return false;
}

static void involve(const Scene *scene, bool *is_involved, Slot owner, int depth) {
    const View *view = view_of(scene);
    if (!living(view, owner) || is_involved[owner]) return;
    is_involved[owner] = true;
    EACH (const Variable, variable, view->model->variables) {
        if (!depth || (variable->type != DEEM_ENTITY && variable->key_type != DEEM_ENTITY))
            continue;
        if (!variable->key_type)
            involve(scene, is_involved, view_stored(view, variable, owner).u, depth - 1);
        KeyValues values = deem_key_values(&scene->live, variable, owner);
        EACH (const KeyValue, held, values) {
            involve(scene, is_involved, (Slot)held->key.entity, depth - 1);
            involve(scene, is_involved, (Slot)held->value.entity, depth - 1);
        }
    }
}

/* The agent, its pick's arguments, whatever else it weighs or knows of, and then the nearest. */
static Ranked *rank_entities(const Scene *scene, uint32_t *count) {
    enum { DEEPEST_REFERENCE = 3 };
    const View *view = view_of(scene);
    Arena *arena = scene->live.arena;
    bool *is_involved = ARENA_NEW(arena, bool, view->slot_count);
    bool *is_picked = ARENA_NEW(arena, bool, view->slot_count);
    involve(scene, is_picked, scene->agent, DEEPEST_REFERENCE);
    EACH (const Choice, choice, scene->choices.all) {
        for (uint32_t i = 0; i < choice->option.arg_count; i++) {
            involve(scene, choice == scene->choices.pick ? is_picked : is_involved,
                    slot_of(view, choice->option.args[i].entity), 1);
        }
    }
    for (uint32_t i = 0; i < scene->choices.type->sensors.count; i++) {
        EACH (const Percept, percept, memory_of(view, scene->agent)->senses[i].held) {
            involve(scene, is_involved, percept->entity, 1);
        }
    }
    for (uint32_t i = 0; i < view->model->entity_names.count; i++) {
        involve(scene, is_involved, view->named[i], 1);
    }
    Ranked *ranks = ARENA_RAW(arena, Ranked, view->entities.count);
    Vec3 centre = position_of(view, scene->agent);
    EACH (const Slot, slot, view->entities) {
        if (!living(view, *slot)) continue;
        uint64_t group = *slot == scene->agent ? 0 : is_picked[*slot] ? 1 : 3 - is_involved[*slot];
        float distance = vec3_length(vec3_subtract(position_of(view, *slot), centre));
        ranks[(*count)++] = (Ranked){group << 32 | float_value(distance).u, *slot};
    }
    return ranks;
}

static void choose_actors(Scene *scene) {
    const View *view = view_of(scene);
    uint32_t total = 0;
    Ranked *ranks = rank_entities(scene, &total);
    uint32_t count = MIN(total, MOST_ACTORS);
    if (count < total) deem_select_lowest(ranks, total, count);
    for (uint32_t i = 0; i < count; i++) ranks[i].rank = view->births[ranks[i].item];
    deem_sort_ranked(ranks, count);
    for (uint32_t i = 0; i < count; i++) {
        Slot slot = ranks[i].item;
        deem_map_put(scene->live.arena, &scene->actor_by_slot, slot, i);
        ARENA_PUSH(scene->live.arena, scene->actors,
                   (Actor){slot, .is_fixed = is_fixed(view, slot), .is_kept = true});
    }
    scene->absent = total - count;
}

static bool goes_without_saying(const View *view, Slot slot, const Variable *variable) {
    uint32_t index = (uint32_t)(variable - view->model->variables.items);
    if (variable->initial_entity || variable->is_shared) return false;
    if (index == view->model->own_profile) return false;
    for (uint32_t i = 0;
         type_index_of(view, slot) != NO_INDEX && i < type_of(view, slot)->state.count; i++) {
        if (type_of(view, slot)->state.items[i].variable == index) return false;
    }
    return same_value(view_stored(view, variable, slot), view_stored(view, variable, 0));
}

/* One variable's facts about one actor. */
typedef struct KeyFacts {
    Scene *scene;
    const Variable *variable;
    Fact like;
    Map noted;
} KeyFacts;

static void note_key(KeyFacts *facts, Slot owner, uint32_t key) {
    Scene *scene = facts->scene;
    if (!key || map_get(&facts->noted, key) != NO_INDEX) return;
    deem_map_put(scene->live.arena, &facts->noted, key, 0);
    KeyValue held = deem_key_value(&scene->live, facts->variable, owner, key);
    facts->like.key = held.key;
    facts->like.value = held.value;
    ARENA_PUSH(scene->live.arena, scene->facts, facts->like);
}

static void note_keys_of_state(KeyFacts *facts, Slot owner, Effects state) {
    const View *view = view_of(facts->scene);
    EACH (const Effect, effect, state) {
        if (&view->model->variables.items[effect->variable] != facts->variable ||
            model_node(view->model, effect->key)->traits & TRAIT_RANDOM)
            continue;
        note_key(facts, owner, deem_evaluate(&(Scope){view, owner}, effect->key).u);
    }
}

/* The keys that an entity is given in every test, and that may have gone back to the default. */
static void note_first_keys(KeyFacts *facts, Slot slot) {
    const View *view = view_of(facts->scene);
    if (type_index_of(view, slot) != NO_INDEX)
        note_keys_of_state(facts, slot, type_of(view, slot)->state);
    EACH (const Spawn, entity, view->model->entities) {
        if (view->named[entity->name] == slot) note_keys_of_state(facts, slot, entity->state);
    }
}

static void note_keys(Scene *scene, uint32_t index, const Variable *variable) {
    const Actor *actor = &scene->actors.items[index];
    /* A spawn's state cannot name those that are spawned after it. */
    bool names_entities = variable->key_type == DEEM_ENTITY || variable->type == DEEM_ENTITY;
    FactKind kind = actor->is_fixed || names_entities ? FACT_OF_ENTITY : FACT_OF_SPAWN;
    if (actor->slot == scene->agent) kind = FACT_OF_STATE;
    KeyFacts facts = {scene, variable, {kind, index, &variable->label, .is_kept = true}};
    KeyValues values = deem_key_values(&scene->live, variable, actor->slot);
    EACH (const KeyValue, held, values) note_key(&facts, actor->slot, held->word);
    EACH (const Actor, other, scene->actors) {
        if (other == actor || variable->is_shared) note_first_keys(&facts, other->slot);
    }
}

static bool is_spawned_after(const View *view, Slot slot, Slot other) {
    return slot && view->births[slot] > view->births[other] && !is_fixed(view, slot);
}

static void note_variables(Scene *scene, uint32_t index) {
    const View *view = view_of(scene);
    const Actor *actor = &scene->actors.items[index];
    bool is_agent = actor->slot == scene->agent;
    EACH (const Variable, variable, view->model->variables) {
        if (variable->is_shared && !is_agent) continue;
        if (variable->key_type) {
            note_keys(scene, index, variable);
            continue;
        }
        if (!actor->is_fixed && goes_without_saying(view, actor->slot, variable)) continue;
        bool is_position = variable == &view->model->variables.items[VARIABLE_POSITION];
        FactKind kind = actor->is_fixed ? FACT_OF_ENTITY : FACT_OF_SPAWN;
        if (is_agent && (actor->is_fixed || !is_position)) kind = FACT_OF_STATE;
        Value held = decode_stored(variable, view_stored(view, variable, actor->slot));
        if (kind == FACT_OF_SPAWN && variable->type == DEEM_ENTITY &&
            is_spawned_after(view, held.u, actor->slot))
            kind = FACT_OF_ENTITY;
        ARENA_PUSH(scene->live.arena, scene->facts,
                   (Fact){kind, index, &variable->label,
                          deem_value_export(view, variable->type, variable->enumeration, held),
                          .is_kept = true});
    }
}

/* Asks the methods what they answer in each option; the first answer is the test's. */
typedef struct Inquiry {
    Scene *scene;
    Scope scope;
    Value *answers;
    uint8_t *states; /* one for each method: 0, ANSWERED or VARIES */
} Inquiry;

enum { ANSWERED = 1, VARIES };

static void note_answer(Inquiry *inquiry, Expr call) {
    const View *view = inquiry->scope.view;
    Scene *scene = inquiry->scene;
    uint32_t index = model_node(view->model, call)->subject;
    const Method *method = &view->model->methods.items[index];
    bool is_bound = method->call || method->call_batch;
    if ((!is_bound && !view->overrides[index].is_set) || inquiry->states[index] == VARIES) return;
    Value answer = deem_evaluate(&inquiry->scope, call);
    if (!inquiry->states[index]) {
        inquiry->states[index] = ANSWERED;
        inquiry->answers[index] = answer;
        ARENA_PUSH(scene->live.arena, scene->facts,
                   (Fact){FACT_OF_METHOD, 0, &method->label,
                          deem_value_export(view, method->returns, method->enumeration, answer),
                          true, is_bound});
    } else if (!same_value(answer, inquiry->answers[index])) {
        inquiry->states[index] = VARIES;
        ARENA_PUSH(scene->live.arena, scene->varying_methods, method->label.text);
    }
}

static void ask(Inquiry *inquiry, Expr expr);

static void ask_of_members(Inquiry *inquiry, const Node *loop) {
    Scope *scope = &inquiry->scope;
    uint32_t outer = scope->members[loop->subject];
    ask(inquiry, loop->operands[0]);
    SetIterator cursor;
    deem_set_open(&cursor, scope, loop->operands[0]);
    for (uint32_t member; (member = deem_set_next(&cursor));) {
        scope->members[loop->subject] = member;
        ask(inquiry, loop->operands[2]);
        if (!loop->operands[2] || deem_evaluate_bool(scope, loop->operands[2]))
            ask(inquiry, loop->operands[1]);
    }
    scope->members[loop->subject] = outer;
}

static void ask(Inquiry *inquiry, Expr expr) {
    const Node *node = model_node(inquiry->scope.view->model, expr);
    if (!(node->traits & TRAIT_CALLS_METHOD)) return;
    if (is_loop(node->op)) {
        ask_of_members(inquiry, node);
        return;
    }
    for (uint32_t i = 0; i < operand_count(node); i++) ask(inquiry, node->operands[i]);
    if (node->op == OP_METHOD) note_answer(inquiry, expr);
}

static void ask_all(Inquiry *inquiry, Conditions conditions) {
    EACH (const Formula, condition, conditions) ask(inquiry, condition->expr);
}

static void ask_about(Inquiry *inquiry, const Choice *choice) {
    const View *view = inquiry->scope.view;
    const deem_option *told = &choice->option;
    const Option *option = choice->ability->option;
    if (told->arg_count != option->parameters.count) return;
    Value arguments[MAX_PARAMETERS] = {0};
    for (uint32_t i = 0; i < told->arg_count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        deem_value_import(view, parameter->type, parameter->enumeration, &told->args[i],
                          &arguments[i]);
    }
    inquiry->scope.arguments = arguments;
    for (uint32_t i = 0; i < told->arg_count; i++) {
        ask(inquiry, option->parameters.items[i].set);
        inquiry->scope.members[0] = arguments[i].u;
        ask(inquiry, option->parameters.items[i].capacity);
    }
    ask_all(inquiry, option->requires);
    if (is_group(option)) ask_all(inquiry, option->whiles);
    ask_all(inquiry, option->conditions);
    ask(inquiry, option->priority.expr);
    EACH (const uint32_t, index, option->considerations) {
        ask(inquiry, view->model->considerations.items[*index].input.expr);
    }
    inquiry->scope.arguments = NULL;
}

static void note_methods(Scene *scene) {
    const View *view = view_of(scene);
    Arena *arena = scene->live.arena;
    uint32_t count = view->model->methods.count;
    Inquiry inquiry = {scene,
                       {view, scene->agent},
                       ARENA_RAW(arena, Value, count),
                       ARENA_NEW(arena, uint8_t, count)};
    if (scene->choices.pick) ask_about(&inquiry, scene->choices.pick);
    EACH (const Choice, choice, scene->choices.all) ask_about(&inquiry, choice);
    for (uint32_t i = 0; i < scene->choices.type->sensors.count; i++) {
        Sensor room;
        const Sensor *sensor =
            sensor_for(view, scene->agent, scene->choices.type->sensors.items[i], &room);
        ask(&inquiry, sensor->varied.radius);
        ask(&inquiry, sensor->varied.fov);
        Value *target = ARENA_NEW(arena, Value, 1);
        inquiry.scope.arguments = target;
        EACH (const Percept, percept, memory_of(view, scene->agent)->senses[i].held) {
            *target = word_value(living(view, percept->entity));
            if (target->u) ask_all(&inquiry, sensor->where);
        }
        /* Whomever the sensor turns away, the game was asked about too. */
        EACH (const Actor, actor, scene->actors) {
            bool is_candidate = !sensor->tags.count;
            EACH (const uint32_t, tag, sensor->tags) {
                is_candidate |= view_has_tag(view, actor->slot, *tag);
            }
            Vec3 offset =
                vec3_subtract(position_of(view, actor->slot), position_of(view, scene->agent));
            *target = word_value(actor->slot);
            if (is_candidate && actor->slot != scene->agent &&
                vec3_length(offset) <= sensor->radius) {
                ask_all(&inquiry, sensor->where);
            }
        }
    }
}

static uint64_t key_of(FactKind kind, uint32_t actor, deem_name subject, uint64_t key) {
    return hash_add(hash_add(hash_add(subject, kind), kind <= FACT_OF_ENTITY ? actor : 0), key);
}

void deem_scene_observe(Scene *scene) {
    scene->agent = slot_of(view_of(scene), scene->live.agent);
    choose_actors(scene);
    for (uint32_t i = 0; i < scene->actors.count; i++) note_variables(scene, i);
    note_methods(scene);
    deem_scene_note_past(scene);
    for (uint32_t i = 0; i < scene->facts.count; i++) {
        const Fact *fact = &scene->facts.items[i];
        uint64_t key = fact->key.type == DEEM_ENUM ? fact->key.name : fact->key.entity;
        deem_map_put(scene->live.arena, &scene->fact_by_subject,
                     key_of(fact->kind, fact->actor, fact->subject->name, key), i);
    }
}

static bool names_nobody_absent(const Scene *scene, const deem_value *value) {
    if (value->type != DEEM_ENTITY || !value->entity) return true;
    const Actor *actor = scene_actor(scene, (Slot)value->entity);
    return actor && (actor->is_kept || actor->is_fixed);
}

bool deem_fact_stands(const Scene *scene, const Fact *fact) {
    return fact->is_kept &&
           (fact->kind > FACT_OF_ENTITY || scene->actors.items[fact->actor].is_kept) &&
           names_nobody_absent(scene, &fact->value) && names_nobody_absent(scene, &fact->key);
}

bool deem_pending_stands(const Scene *scene, const Pending *pending) {
    for (uint32_t i = 0; i < pending->option.arg_count; i++) {
        if (!names_nobody_absent(scene, &pending->option.args[i])) return false;
    }
    return pending->is_kept && scene_has_past(scene, pending->kind);
}

bool deem_scene_states(const Scene *scene, FactKind kind, uint32_t actor, deem_name subject,
                       uint64_t key) {
    uint32_t index = map_get(&scene->fact_by_subject, key_of(kind, actor, subject, key));
    return index != NO_INDEX && deem_fact_stands(scene, &scene->facts.items[index]);
}
