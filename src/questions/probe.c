#include "questions/probe.h"

#include "document/nearest.h"
#include "model/visit.h"
#include "state/call.h"
#include "state/format.h"
#include "state/space.h"
#include "world/core/api.h"
#include "world/sense/sense.h"

/* What takes about as long as one small decision. */
enum { ENTRIES_A_DECISION = 8, ENTITIES_A_DECISION = 24, DECISIONS_A_MAP = 8 };

/* Worse than any way of being dropped. */
#define SHORTFALL_OFF_FLOOR 1000

void deem_probe_attach(Probe *probe, Inspector *inspector, Slot agent) {
    const View *view = inspector_view(inspector);
    *probe = (Probe){inspector, inspector->arena, view, agent, type_of(view, agent)};
    probe->faults.nan_inputs = ARENA_NEW(probe->arena, Slot, view->model->considerations.count);
    probe->faults.too_many = ARENA_NEW(probe->arena, Slot, view->model->options.count);
}

static void note_sensed_node(void *context, Expr expr) {
    Probe *probe = context;
    const Model *model = probe->view->model;
    const Node *node = model_node(model, expr);
    OpSubject subject = subject_of_operation(node->op);
    if (subject == SUBJECT_VARIABLE) probe->is_variable_sensed[node->subject] = true;
    if (subject == SUBJECT_METHOD) probe->is_method_sensed[node->subject] = true;
    probe->reads_maps |= subject == SUBJECT_MAP;
    probe->paints_first |= subject == SUBJECT_MAP || subject == SUBJECT_SENSOR;
}

static void note_sensed(Probe *probe, Expr expr) {
    deem_visit_nodes(probe->view->model, expr, TRAIT_READS_WORLD, note_sensed_node, probe);
}

static void note_sensor(Probe *probe, const Sensor *sensor) {
    EACH (const Formula, condition, sensor->where) note_sensed(probe, condition->expr);
    note_sensed(probe, sensor->varied.radius);
    note_sensed(probe, sensor->varied.fov);
    note_sensed(probe, sensor->varied.remember);
    if (sensor->is_occluded) note_sensed(probe, probe->view->model->door_words);
}

static void find_what_is_sensed(Probe *probe) {
    const Model *model = probe->view->model;
    probe->is_variable_sensed = ARENA_NEW(probe->arena, bool, model->variables.count);
    probe->is_method_sensed = ARENA_NEW(probe->arena, bool, model->methods.count);
    EACH (const uint32_t, index, probe->type->sensors)
        note_sensor(probe, &model->sensors.items[*index]);
    for (uint32_t i = 0; model->has_sharing && i < model->sensors.count; i++)
        note_sensor(probe, &model->sensors.items[i]);
    deem_find_shortcuts(probe);
    for (uint32_t i = 0; probe->reads_maps && i < model->maps.count; i++) {
        EACH (const MapSource, source, model->maps.items[i].sources) {
            EACH (const Formula, condition, source->where) note_sensed(probe, condition->expr);
            note_sensed(probe, source->strength.expr);
            note_sensed(probe, source->radius.expr);
        }
    }
    for (uint32_t i = 0; i < BUILT_IN_VARIABLES; i++)
        probe->is_variable_sensed[i] |= probe->type->sensors.count || probe->reads_maps;
}

static void keep_senses_of(Probe *probe, Slot agent) {
    const View *view = probe->view;
    EACH (const uint32_t, sensor, type_of(view, agent)->sensors) {
        if (view->model->sensors.items[*sensor].is_manual) continue;
        KeptSense kept = {agent, *sensor};
        ARENA_KEEP(probe->arena, kept.held, view_sense(view, agent, *sensor)->held);
        ARENA_PUSH(probe->arena, probe->senses, kept);
    }
}

static bool has_sensor(const AgentType *type, uint32_t sensor) {
    EACH (const uint32_t, own, type->sensors) {
        if (*own == sensor) return true;
    }
    return false;
}

/* In a crowd, only the one that is asked need look, and those that may share with it. */
static bool is_looker(const Probe *probe, Slot slot) {
    const Model *model = probe->view->model;
    if (slot == probe->agent) return true;
    if (!model->has_sharing || !agent_of(probe->inspector->world, slot)) return false;
    const AgentType *own = type_of(probe->view, slot);
    EACH (const AgentType, leader, model->agents) {
        EACH (const uint32_t, sensor, leader->shares) {
            if (has_sensor(probe->type, *sensor) && (own == leader || has_sensor(own, *sensor)))
                return true;
        }
    }
    return false;
}

/* Sensors remember and maps linger, so each look must start from what the first one did. */
static void keep_senses(Probe *probe) {
    const World *world = probe->inspector->world;
    const Model *model = probe->view->model;
    EACH (const Slot, slot, probe->view->entities) {
        if (!living(probe->view, *slot)) continue;
        ARENA_PUSH(probe->arena, probe->opening_entities, *slot);
        if (is_looker(probe, *slot)) keep_senses_of(probe, *slot);
    }
    if (!probe->reads_maps) return;
    probe->map_clocks =
        arena_copy(probe->arena, world->state.map_clocks, model->maps.count, sizeof(MapClock));
    probe->maps = ARENA_RAW(probe->arena, float *, model->maps.count);
    for (uint32_t i = 0; i < model->maps.count; i++) {
        probe->maps[i] = arena_copy(probe->arena, probe->view->influences[i],
                                    cell_count(&model->maps.items[i].shape), sizeof(float));
    }
}

static void keep_opening_effects(Probe *probe) {
    const World *world = probe->inspector->world;
    EACH (const Playback, playback, world->state.playbacks) {
        ScenarioEvents events = probe->view->model->scenarios.items[playback->scenario].events;
        for (uint32_t i = playback->next_event; i < events.count; i++) {
            if (!is_due(playback->began + events.items[i].at, probe->view->time)) break;
            EACH (const Effect, effect, events.items[i].effects)
                ARENA_PUSH(probe->arena, probe->opening_effects, effect);
        }
    }
}

bool deem_probe_open(Probe *probe, Inspector *inspector) {
    if (!deem_inspector_agent_type(inspector)) return false;
    deem_probe_attach(probe, inspector, slot_of(inspector_view(inspector), inspector->agent));
    find_what_is_sensed(probe);
    keep_senses(probe);
    keep_opening_effects(probe);
    if (!deem_inspector_check(inspector, deem_world_look(inspector->world)) ||
        !deem_inspector_agent_type(inspector))
        return false;
    EACH (const Slot, slot, inspector->world->state.agents) {
        if (is_looker(probe, *slot)) ARENA_PUSH(probe->arena, probe->lookers, *slot);
    }
    return true;
}

static void restore_senses(const Probe *probe) {
    const View *view = probe->view;
    EACH (const KeptSense, kept, probe->senses) {
        if (!living(view, kept->agent)) continue;
        /* A sensor's room only grows. */
        Sense *sense = view_sense(view, kept->agent, kept->sensor);
        sense->held.count = 0;
        EACH (const Percept, percept, kept->held) {
            if (living(view, percept->entity)) sense->held.items[sense->held.count++] = *percept;
        }
    }
}

static void paint_maps(Probe *probe) {
    const View *view = probe->view;
    for (uint32_t i = 0; i < view->model->maps.count; i++) {
        probe->inspector->world->state.map_clocks[i] = probe->map_clocks[i];
        memcpy(view->influences[i], probe->maps[i],
               cell_count(&view->model->maps.items[i].shape) * sizeof(float));
    }
    deem_update_maps(probe->inspector->world, true);
    probe->must_paint = false;
    probe->asked += (uint64_t)DECISIONS_A_MAP * view->model->maps.count;
}

/* Unlike deem_update_doors, it pushes nobody aside, which could not be undone. */
static void refresh_doors(const View *view) {
    Doors room;
    const Doors *now = deem_doors_for(&(Scope){view}, &room);
    if (now != view->doors) *view->doors = *now;
}

static void look(Probe *probe) {
    World *world = probe->inspector->world;
    probe->must_look = false;
    probe->must_paint = probe->reads_maps;
    probe->asked += 1 + probe->view->entities.count / ENTITIES_A_DECISION;
    restore_senses(probe);
    refresh_doors(probe->view);
    if (probe->must_paint && probe->paints_first) paint_maps(probe);
    const Slots everyone = world->state.agents;
    world->state.agents = probe->lookers;
    deem_sense_all(world, true);
    world->state.agents = everyone;
    deem_share_senses(world);
}

static void refresh(Probe *probe, bool wants_maps) {
    World *world = probe->inspector->world;
    ApiCall api_call;
    if (!(probe->must_look || (wants_maps && probe->must_paint)) ||
        deem_enter(world, FROM_GAME_ONLY, &api_call) != DEEM_OK)
        return;
    if (probe->must_look) look(probe);
    if (wants_maps && probe->must_paint) paint_maps(probe);
    if (deem_leave(world, &api_call, DEEM_OK) != DEEM_OK) deem_arena_fail(probe->arena);
}

void deem_probe_refresh(Probe *probe) {
    refresh(probe, true);
}

void deem_probe_set_clock(Probe *probe, double time) {
    probe->inspector->world->state.view.time = time;
    outdate_all_loops(probe->view);
}

static bool is_on_floor(const View *view, Slot slot) {
    Doors room;
    LevelCall call;
    if (!view->level || !deem_begin_level_call(view, deem_doors_for(&(Scope){view}, &room), &call))
        return false;
    const bool is_so = call.table->can_stand(&call.query, point3_of(position_of(view, slot)));
    deem_end_level_call(view, &call);
    return is_so;
}

void deem_probe_ground(Probe *probe, Slot slot) {
    if (is_on_floor(probe->view, slot))
        ARENA_PUSH(probe->arena, probe->grounded, (Placed){slot, position_of(probe->view, slot)});
}

static bool has_left_floor(const Probe *probe) {
    EACH (const Placed, placed, probe->grounded) {
        const Value now = vec3_value(position_of(probe->view, placed->slot));
        if (!same_value(now, vec3_value(placed->position)) &&
            !is_on_floor(probe->view, placed->slot))
            return true;
    }
    return false;
}

bool deem_probe_parse(const Probe *probe, const char *text, deem_type type, uint32_t enumeration,
                      deem_value *value) {
    Inspector *inspector = probe->inspector;
    if (deem_value_parse(inspector, text, type, enumeration, value)) return true;
    if (type != DEEM_ENTITY) return false;
    Nearest nearest = deem_nearest_start(text, strlen(text));
    EACH (const Slot, slot, probe->view->entities) {
        if (living(probe->view, *slot))
            deem_nearest_offer(&nearest,
                               deem_entity_text(inspector, handle_of(probe->view, *slot)));
    }
    return nearest.best &&
           deem_inspector_fail(inspector, "no entity in this world is called `%s`; %s", text,
                               deem_nearest_help(probe->arena, &nearest));
}

static void score_alone(Probe *probe, Scorer *scorer, const Target *target) {
    deem_probe_refresh(probe);
    for (uint32_t i = 0; i < probe->type->abilities.count; i++) {
        if (option_at(probe->type, i)->label.name != target->name) continue;
        deem_score_ability(scorer, i);
        return;
    }
}

/* With `traced`, it need keep no accounts but those that bear on that option. */
static void score(Probe *probe, Scorer *scorer, bool is_tracing, const Target *traced) {
    const bool is_whole = !probe->shortcuts || (is_tracing && !traced);
    refresh(probe, is_whole);
    *scorer = (Scorer){probe->view,  NULL,         &probe->faults,
                       probe->arena, probe->agent, .is_tracing = is_tracing};
    ARENA_RESERVE(probe->arena, scorer->entries, probe->type->abilities.count);
    if (is_tracing) ARENA_RESERVE(probe->arena, scorer->accounts, probe->type->abilities.count);
    if (traced && traced->is_alone) {
        score_alone(probe, scorer, traced);
    } else {
        is_whole ? deem_score_all(scorer) : deem_score_by_shortcuts(probe, scorer, traced);
    }
    const uint32_t weight = scorer->entries.count / ENTRIES_A_DECISION;
    if (is_tracing && is_whole) probe->weight = weight;
    probe->asked += 1 + MAX(probe->weight, weight);
}

const Scorer *deem_probe_trace(Probe *probe) {
    Scorer *scorer = ARENA_RAW(probe->arena, Scorer, 1);
    score(probe, scorer, true, NULL);
    return scorer;
}

bool deem_target_read(const Probe *probe, const Mention *mention, Target *target) {
    Inspector *inspector = probe->inspector;
    *target = (Target){deem_name_of(mention->name)};
    uint32_t index = deem_ability_find(probe->type, target->name, false);
    if (index == NO_INDEX) index = deem_ability_find(probe->type, target->name, true);
    if (index == NO_INDEX) {
        target->name = 0;
        return !strcmp(mention->name, "none") ||
               deem_inspector_fail(inspector, "`%s` has no option `%s`", probe->type->label.text,
                                   mention->name);
    }
    const Option *option = option_at(probe->type, index);
    if (!mention->has_arguments) return true;
    if (mention->arguments.count != option->parameters.count) {
        return deem_inspector_fail(inspector, "`%s` takes %u argument%s, not %u", mention->name,
                                   (unsigned)option->parameters.count,
                                   plural(option->parameters.count),
                                   (unsigned)mention->arguments.count);
    }
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        const char *text = mention->arguments.items[i];
        deem_value value;
        bool is_read =
            deem_probe_parse(probe, text, parameter->type, parameter->enumeration, &value);
        if (!strcmp(text, "_") && (!is_read || parameter->type == DEEM_STRING)) continue;
        if (!is_read) return false;
        if (deem_value_import(probe->view, parameter->type, parameter->enumeration, &value,
                              &target->arguments[i]) != DEEM_OK)
            return deem_inspector_fail(inspector, "`%s` cannot take `%s`", mention->name, text);
        target->given |= 1u << i;
    }
    return true;
}

bool deem_target_fits(const Target *target, const Option *option, const Value *arguments) {
    if (option->label.name != target->name) return false;
    for (uint32_t i = 0; arguments && target->given >> i; i++) {
        if (target->given >> i & 1 && !same_value(arguments[i], target->arguments[i])) return false;
    }
    return true;
}

bool deem_group_holds(const AgentType *type, const Ability *group, deem_name name) {
    if (!group->selector) return false;
    EACH (const Competitor, competitor, group->selector->competitors) {
        const Ability *inner = &type->abilities.items[competitor->ability];
        if (inner->option->label.name == name || deem_group_holds(type, inner, name)) return true;
    }
    return false;
}

typedef struct PickWalk {
    const Probe *probe;
    const Target *target;
    Random random;
    Answer answer;
    PickTexts *texts; /* null unless they are wanted */
    bool is_main_taken;
} PickWalk;

CallText deem_entry_text(const Probe *probe, const Entry *entry) {
    const Option *option = option_at(probe->type, entry->ability);
    deem_value args[MAX_PARAMETERS];
    if (entry->arguments) deem_export_arguments(probe->view, option, entry->arguments, args);
    return deem_call_text(probe->inspector, option->label.text, args,
                          entry->arguments ? option->parameters.count : 0);
}

static void note_pick(PickWalk *walk, const Scorer *scorer, const Entry *pick) {
    const Probe *probe = walk->probe;
    const Option *option = option_at(probe->type, pick->ability);
    Answer *answer = &walk->answer;
    uint64_t key = option->label.name;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        key = hash_add(key, deem_lasting_key(probe->view, parameter->type, parameter->enumeration,
                                             pick->arguments[i]));
    }
    walk->is_main_taken |= (option->channels & MAIN_CHANNEL) != 0;
    if (!pick->inner) answer->picks += scramble(key);
    answer->has_target |= walk->target && deem_target_fits(walk->target, option, pick->arguments);
    float second = 0;
    EACH (const Entry, entry, scorer->entries) {
        if (entry == pick || entry->score <= second || entry->score > pick->score) continue;
        const Option *other = option_at(probe->type, entry->ability);
        if (other->tier == option->tier && are_rivals(option, other)) second = entry->score;
    }
    answer->lead = MIN(answer->lead, 1 - second / pick->score);
    answer->score = MIN(answer->score, pick->score);
}

static void add_text(PickWalk *walk, const Entry *pick, bool is_on_main) {
    PickTexts *texts = walk->texts;
    const CallText text = deem_entry_text(walk->probe, pick);
    ARENA_PUSH(walk->probe->arena, *texts, text);
    if (!is_on_main) return;
    memmove(texts->items + 1, texts->items, (texts->count - 1) * sizeof text);
    texts->items[0] = text;
}

/* It draws as deem_world_decide does: the groups that are picked, in their written order. */
static void walk_picks(PickWalk *walk, const Scorer *scorer, bool is_on_main) {
    const Selection selection = deem_select(scorer, walk->random);
    walk->random = selection.random;
    for (uint32_t done = 0, from = 0; done < selection.picks.count; done++) {
        uint32_t next = NO_INDEX;
        EACH (const uint32_t, index, selection.picks) {
            if (*index >= from) next = MIN(next, *index);
        }
        from = next + 1;
        const Entry *pick = &scorer->entries.items[next];
        const uint64_t before = walk->answer.picks;
        const bool is_first = is_on_main && next == selection.entry;
        note_pick(walk, scorer, pick);
        if (pick->inner) walk_picks(walk, pick->inner, is_first);
        bool is_empty_group = pick->inner && walk->answer.picks == before;
        if (is_empty_group)
            walk->answer.picks += option_at(walk->probe->type, pick->ability)->label.name;
        if (walk->texts && (!pick->inner || is_empty_group)) add_text(walk, pick, is_first);
    }
}

static Answer answer_of(const Probe *probe, const Scorer *scorer, const Target *target,
                        PickTexts *texts) {
    PickWalk walk = {probe, target, agent_of(probe->inspector->world, probe->agent)->memory.random,
                     .answer = {.lead = 1, .score = INFINITY}, texts};
    walk_picks(&walk, scorer, true);
    walk.answer.is_main_free = !walk.is_main_taken;
    if (target && !target->name)
        walk.answer.has_target =
            target->is_fallback ? !walk.is_main_taken : walk.answer.score == INFINITY;
    if (has_left_floor(probe)) walk.answer.has_target = false;
    return walk.answer;
}

Answer deem_probe_ask(Probe *probe, const Target *target) {
    ArenaMark mark = arena_mark(probe->arena);
    Scorer scorer;
    score(probe, &scorer, false, NULL);
    Answer answer = answer_of(probe, &scorer, target, NULL);
    arena_rewind(probe->arena, mark);
    return answer;
}

Answer deem_probe_measure(Probe *probe, const Target *target) {
    ArenaMark mark = arena_mark(probe->arena);
    Scorer scorer;
    score(probe, &scorer, true, target);
    Answer answer = answer_of(probe, &scorer, target, NULL);
    double shortfall =
        has_left_floor(probe) ? SHORTFALL_OFF_FLOOR : deem_shortfall(&scorer, target);
    /* A tie or a draw has the last word. */
    answer.shortfall = answer.has_target ? MIN(shortfall, 0) : MAX(shortfall, 1e-9);
    arena_rewind(probe->arena, mark);
    return answer;
}

PickTexts deem_probe_picks(Probe *probe) {
    PickTexts texts = {0};
    Scorer scorer;
    score(probe, &scorer, false, NULL);
    answer_of(probe, &scorer, NULL, &texts);
    return texts;
}

const char *deem_picks_text(Arena *arena, PickTexts picks) {
    Texts texts = {0};
    EACH (const CallText, pick, picks) ARENA_PUSH(arena, texts, pick->text);
    return texts.count ? deem_join(arena, texts, " and ") : "nothing";
}
