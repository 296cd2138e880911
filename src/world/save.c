/* Writes a world, or one agent, as words. The world's hash is a digest of the same words, without
 * those that describe the definitions. */
#include "world/conduct.h"
#include "world/runner.h"
#include "world/saver.h"

/* Ample for most, as growing would copy all that is written. */
enum { WORDS_OF_AGENT = 128 };

static void put_agent_type(Saver *saver, const AgentType *type) {
    const Model *model = saver->view->model;
    put_text(saver, type->label.text);
    put_long(saver, saver->prints.agents[type - model->agents.items]);
    put(saver, type->tags.count);
    EACH (const uint32_t, tag, type->tags) put_text(saver, model->tags.items[*tag].label.text);
    put(saver, type->sensors.count);
    EACH (const uint32_t, sensor, type->sensors)
        put_text(saver, model->sensors.items[*sensor].label.text);
    put(saver, type->abilities.count);
    EACH (const Ability, ability, type->abilities) {
        put_text(saver, ability->option->label.text);
        put(saver, ability->option->is_goal);
        put_long(saver, deem_shape_print(&saver->prints, ability->option));
        put(saver, ability->option->parameters.count);
        EACH (const Parameter, parameter, ability->option->parameters) {
            put(saver, parameter->type);
            put(saver, parameter->type == DEEM_ENUM ? parameter->enumeration : 0);
        }
    }
}

static void put_legend(Saver *saver) {
    const Model *model = saver->view->model;
    put(saver, saver->prints.definitions.count);
    EACH (const DefinitionPrint, definition, saver->prints.definitions) {
        put(saver, definition->section);
        put_text(saver, definition->name);
        put_long(saver, definition->print);
    }
    put(saver, model->enumerations.count);
    EACH (const Enumeration, enumeration, model->enumerations) {
        put(saver, enumeration->values.count);
        EACH (const Label, value, enumeration->values) put_text(saver, value->text);
    }
    put(saver, model->variables.count);
    EACH (const Variable, variable, model->variables) {
        put_text(saver, variable->label.text);
        put(saver, variable->type);
        put(saver, variable->type == DEEM_ENUM ? variable->enumeration : 0);
        put(saver, variable->is_shared);
        put(saver, variable->carry_column != NO_INDEX);
        put_double(saver, variable->step);
    }
    put(saver, model->agents.count);
    EACH (const AgentType, type, model->agents) put_agent_type(saver, type);
    const Strings *strings = saver->view->strings;
    put(saver, strings->texts.count);
    for (uint32_t i = 0; i < strings->texts.count; i++) put_text(saver, string_text(strings, i));
}

static void put_option(Saver *saver, const AgentType *type, uint32_t ability,
                       const Value *arguments) {
    put(saver, ability);
    if (ability >= AWAIT_NOTHING) return;
    EACH (const Parameter, parameter, option_at(type, ability)->parameters)
        put_value(saver, parameter->type, *arguments++);
}

static void put_plan(Saver *saver, const AgentType *type, const Plan *plan) {
    put(saver, plan->length);
    if (plan->length) put(saver, float_value(plan->cost).u);
    EACH_PLAN_STEP (step, type, *plan, 0) {
        put_option(saver, type, step->u, step + 1);
        put(saver, float_value(plan_step_cost(step)).u);
    }
}

static void put_captures(Saver *saver, Captures captures) {
    put(saver, captures.count);
    EACH (const Capture, capture, captures) {
        const Node *node = model_node(saver->view->model, capture->node);
        put_long(saver, saver->arena ? saver->prints.nodes[capture->node] : 0);
        put_typed(saver, node->type, node->enumeration, capture->value);
    }
}

static void put_steps(Saver *saver, const Agent *agent, const Option *action) {
    const Model *model = saver->view->model;
    put(saver, action->steps.count);
    for (uint32_t i = 0; i < action->steps.count; i++) {
        const Step *step = &action->steps.items[i];
        const StepState *state = &agent->steps[i];
        bool has_details = state->phase == PHASE_RUNNING && step->kind <= STEP_CALL;
        put(saver, state->phase | (uint32_t)state->outcome << 8 | (uint32_t)has_details << 16);
        if (!has_details) continue;
        bool is_move = step->kind == STEP_MOVE_TO || step->kind == STEP_WANDER;
        put_long(saver, is_move ? float_value(state->move.within).u |
                                      (uint64_t)float_value(state->move.speed).u << 32
                                : state->ticket);
        if (saver->cast && follows_entity(model, step)) bit_set(saver->cast, state->goal.u);
        put_value(saver, DEEM_VEC3, state->goal);
        uint32_t size =
            step->kind == STEP_CALL ? model->handlers.items[step->handler].state_size : 0;
        put_bytes(saver, size ? deem_handler_state(model, action, agent, i) : NULL, size);
    }
}

static void put_memory(Saver *saver, const AgentType *type, const Memory *memory) {
    put_long(saver, memory->random.state);
    for (uint32_t i = 0; i < type->sensors.count; i++) {
        put_double(saver, memory->senses[i].look_at);
        put(saver, memory->senses[i].held.count);
        EACH (const Percept, percept, memory->senses[i].held) {
            put_value(saver, DEEM_ENTITY, word_value(percept->entity));
            put_value(saver, DEEM_VEC3, vec3_value(percept->position));
            put_double(saver, percept->lost_at);
        }
    }
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        uint32_t clock = type->abilities.items[i].clock;
        if (clock == NO_INDEX || memory->ended_at[clock] == -INFINITY) continue;
        put(saver, i);
        put_double(saver, memory->ended_at[clock]);
    }
    put(saver, NO_INDEX);
    put(saver, memory->bars.count);
    EACH (const Bar, bar, memory->bars) {
        put(saver, bar->ability);
        put(saver, bar->reason | (uint32_t)bar->is_pinned << 8);
        put_long(saver, bar->arguments);
        put_double(saver, bar->until);
        put(saver, bar->entity);
    }
    put_list(saver, memory->pool.items, memory->pool.count);
}

static void put_agent(Saver *saver, Slot slot) {
    const View *view = saver->view;
    const State *state = &saver->world->state;
    const Agent *agent = agent_of(saver->world, slot);
    put(saver, view->types[slot]);
    if (!agent) return;
    const AgentType *type = type_of(view, slot);
    put(saver, agent->is_filling * SAVED_FILLING | agent->is_passive * SAVED_PASSIVE |
                   (agent->pursuit ? SAVED_PURSUIT : 0) | (agent->memory.ties ? SAVED_TIES : 0));
    const uint32_t plain[] = {float_value(agent->detail).u,
                              agent->ordinal,
                              agent->began_in,
                              agent->filling_since,
                              agent->spared | (uint32_t)agent->spared_by_goal << 16,
                              view->starting_score[slot].u,
                              float_value(agent->awaited_score).u};
    for (size_t i = 0; i < COUNT_OF(plain); i++) put(saver, plain[i]);
    put_double(saver, state->think_at[slot]);
    put_double(saver, state->act_at[slot]);
    put_memory(saver, type, &agent->memory);
    put_option(saver, type, view->running[slot].u, agent->memory.arguments);
    put_option(saver, type, agent->memory.awaited, agent->memory.awaited_arguments);
    put_option(saver, type, agent->memory.action, agent->action_arguments);
    if (agent->memory.action != NO_INDEX)
        put_steps(saver, agent, option_at(type, agent->memory.action));
    if (agent->memory.ties) deem_put_ties(saver, agent->memory.ties);
    if (!agent->pursuit) return;
    put_plan(saver, type, &agent->pursuit->plan);
    put(saver, agent->pursuit->step);
    put_plan(saver, type, &agent->pursuit->proposal);
    put_captures(saver, agent->memory.captures);
    put_captures(saver, agent->pursuit->awaited_captures);
}

static void put_tags(Saver *saver, const TagSet *set) {
    put(saver, set->texts.count);
    EACH (const uint32_t, text, set->texts) put_string(saver, *text);
}

static void put_entity(Saver *saver, Slot slot) {
    const View *view = saver->view;
    put_long(saver, view->ids[slot]);
    put_string(saver, view->names[slot]);
    put_string(saver, view->type_names[slot]);
    put(saver, saver->world->state.alertness[slot]);
    put(saver, saver->world->state.thought_in[slot]);
    put_tags(saver, &view->tag_sets.items[view->tag_set_of[slot]]);
}

static void put_cells(Saver *saver, deem_type type, const Cell *column, Slots slots) {
    if (type == DEEM_ENTITY || type == DEEM_STRING) {
        EACH (const Slot, slot, slots) {
            put_value(saver, type,
                      word_value(type == DEEM_ENTITY ? living(saver->view, column[*slot].u)
                                                     : column[*slot].u));
        }
    } else {
        EACH (const Slot, slot, slots) put(saver, column[*slot].u);
    }
}

/* Column by column. The shared variables are left out unless `has_shared`. */
static void put_variables(Saver *saver, Slots slots, bool has_shared) {
    const View *view = saver->view;
    Slot nobody = 0;
    EACH (const Variable, variable, view->model->variables) {
        if (variable->is_shared && !has_shared) continue;
        Slots owners = variable->is_shared ? (Slots){&nobody, 1} : slots;
        size_t stride = variable->is_shared ? 1 : view->stride;
        const Cell *first = variable_cells(view, variable);
        for (uint32_t i = 0; i < word_count_of(variable->type); i++)
            put_cells(saver, variable->type, first + i * stride, owners);
        if (variable->carry_column == NO_INDEX) continue;
        put_cells(saver, DEEM_FLOAT, first + (variable->carry_column - variable->column) * stride,
                  owners);
    }
}

static void put_searches(Saver *saver) {
    const World *world = saver->world;
    const State *state = &world->state;
    put(saver, state->next_seat);
    put(saver, SEARCH_SEATS);
    for (const Seat *seat = world->seats; seat < world->seats + SEARCH_SEATS; seat++) {
        put(saver, seat->agent);
        if (!seat->agent) continue;
        put(saver, seat->began_in);
        put_long(saver, seat->work);
        if (!saver->arena) continue;
        Indexes facts = seat->has_begun ? deem_planner_facts(seat->planner) : (Indexes){0};
        put(saver, seat->has_begun ? PLANNER_REVISION : 0);
        put_list(saver, facts.items, facts.count);
    }
    for (uint32_t i = state->queue_head; i < state->queue.count; i++) {
        Slot slot = deem_holder_of(world, state->queue.items[i]);
        if (slot) put(saver, slot);
    }
    put(saver, 0);
}

static void put_world(Saver *saver) {
    const State *state = &saver->world->state;
    const View *view = saver->view;
    const deem_stats *stats = &state->stats;
    put_double(saver, view->time);
    const uint64_t counts[] = {state->seed,        state->random.state, state->birth_count,
                               state->agent_count, state->ticket_count, stats->ticks};
    for (size_t i = 0; i < COUNT_OF(counts); i++) put_long(saver, counts[i]);
    /* These say what the world has cost, and not what it is. */
    const uint64_t costs[] = {stats->looks,    stats->decisions, stats->deferred,
                              stats->searches, stats->nodes,     stats->actions};
    for (size_t i = 0; saver->arena && i < COUNT_OF(costs); i++) put_long(saver, costs[i]);

    put_list(saver, view->generations, view->slot_count);
    put_list(saver, state->vacant.items, state->vacant.count);
    const Slots *lists[] = {&state->fallen, &state->buried, &view->entities};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        put(saver, lists[i]->count);
        EACH (const Slot, slot, *lists[i]) {
            put(saver, *slot);
            put_long(saver, view->births[*slot]);
            put_entity(saver, *slot);
        }
    }
    put(saver, view->has_dead);
    put_variables(saver, view->entities, true);
    EACH (const Slot, slot, view->entities) put_agent(saver, *slot);
    put(saver, state->playbacks.count);
    EACH (const Playback, playback, state->playbacks) {
        const Scenario *scenario = &view->model->scenarios.items[playback->scenario];
        put_text(saver, scenario->label.text);
        put_double(saver, playback->began);
        put_double(saver, playback->played_to);
    }
    put_searches(saver);
    deem_put_commons(saver);
}

static void put_lone_agent(Saver *saver, Slot slot) {
    put_double(saver, saver->view->time);
    put(saver, slot);
    put_entity(saver, slot);
    put_variables(saver, (Slots){&slot, 1}, false);
    put_agent(saver, slot);
}

/* The entities that an agent refers to go by their names and ids, which another world can know. */
static void put_cast_and_agent(Saver *saver, Slot agent) {
    const View *view = saver->view;
    uint32_t start = saver->words.count;
    saver->cast = ARENA_NEW(saver->arena, uint64_t, words_for(view->slot_count));
    put_lone_agent(saver, agent);
    saver->words.count = start;
    for (Slot slot = 1; slot < view->slot_count; slot++) {
        if (!bit_get(saver->cast, slot) || !view->is_alive[slot]) continue;
        put(saver, slot);
        put_string(saver, view->names[slot]);
        put_long(saver, view->ids[slot]);
    }
    put(saver, 0);
    put_lone_agent(saver, agent);
}

Words deem_snapshot_legend(const World *world, Arena *arena) {
    const View *view = &world->state.view;
    Saver saver = {world, view, arena, .prints = deem_fingerprints_make(view->model, arena)};
    put_legend(&saver);
    return saver.words;
}

Words deem_snapshot_body(const World *world, Slot only, Arena *arena) {
    const View *view = &world->state.view;
    Saver saver = {world, view, arena, .prints = deem_fingerprints_make(view->model, arena)};
    ARENA_RESERVE(arena, saver.words,
                  1024 + (only ? 0
                               : (size_t)view->entities.count *
                                     (view->model->column_count + WORDS_OF_AGENT)));
    put_legend(&saver);
    only ? put_cast_and_agent(&saver, only) : put_world(&saver);
    return saver.words;
}

uint64_t deem_world_hash(const deem_world *world) {
    if (!world) return 0;
    uint32_t buffer[256];
    Saver saver = {world, &world->state.view, NULL, {buffer, 0, COUNT_OF(buffer)}};
    put_world(&saver);
    drain(&saver);
    return saver.hash;
}
