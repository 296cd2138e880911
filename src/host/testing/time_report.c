#include "host/testing/time_report.h"

#include "base/hash.h"
#include "world/core/world.h"

/* An action or a goal that is under way. */
typedef struct Pursuit {
    uint32_t option; /* among its type's counts */
    uint32_t seat;
    double since;
    bool is_goal, is_busy;
} Pursuit;

/* A choice that was interrupted. */
typedef struct Dropped {
    uint64_t key; /* of its name and arguments; 0 for none */
    deem_name name;
    double time;
    char text[80];
} Dropped;

/* Where options take each other's place: some channels of the agent, or of an action. */
typedef struct Seat {
    deem_name parent;
    Channels channels;
    Dropped last, before_last;
    uint32_t interrupted; /* 1 more than the option whose stopper is not known yet, or 0 */
} Seat;

typedef struct Life {
    deem_entity entity; /* DEEM_NONE while nobody in this slot is counted */
    uint32_t type;
    double since;
    double idle_since;       /* infinite while it is busy */
    ARRAY(Pursuit) pursuits; /* the oldest first */
    ARRAY(Seat) seats;
    ARRAY(uint32_t) types; /* that it has had */
} Life;

static const char *keep(TimeReport *time_report, const char *text) {
    return deem_arena_text(time_report->arena, text, strlen(text));
}

static uint32_t type_index(TimeReport *time_report, const char *name) {
    uint32_t index = map_get(&time_report->type_indexes, deem_name_of(name));
    if (index != NO_INDEX) return index;
    deem_map_put(time_report->arena, &time_report->type_indexes, deem_name_of(name),
                 time_report->types.count);
    ARENA_PUSH(time_report->arena, time_report->types, (TypeCount){keep(time_report, name)});
    return time_report->types.count - 1;
}

static uint32_t option_index(TimeReport *time_report, TypeCount *type, const char *name,
                             bool is_goal) {
    uint64_t key = hash_add(deem_name_of(name), is_goal);
    uint32_t index = map_get(&type->option_indexes, key);
    if (index != NO_INDEX) return index;
    deem_map_put(time_report->arena, &type->option_indexes, key, type->options.count);
    ARENA_PUSH(time_report->arena, type->options, (OptionCount){keep(time_report, name), is_goal});
    return type->options.count - 1;
}

static TypeCount *type_of_life(const TimeReport *time_report, const Life *life) {
    return &time_report->types.items[life->type];
}

static Occasion occasion_of(TimeReport *time_report, const Inspector *inspector, const Life *life,
                            double time) {
    return (Occasion){keep(time_report, deem_entity_text(inspector, life->entity)), time,
                      inspector->seed};
}

static void set_idle(TimeReport *time_report, const Inspector *inspector, Life *life, bool is_idle,
                     double now) {
    if (is_idle) {
        life->idle_since = MIN(life->idle_since, now);
        return;
    }
    TypeCount *type = type_of_life(time_report, life);
    double spell = MAX(now - life->idle_since, 0);
    type->idle_seconds += spell;
    if (spell > type->longest_idle + TIME_TOLERANCE) {
        type->longest_idle = spell;
        type->longest_idler = occasion_of(time_report, inspector, life, life->idle_since);
    }
    life->idle_since = INFINITY;
}

static uint32_t seat_of(TimeReport *time_report, const Inspector *inspector, Life *life,
                        deem_name parent, deem_name option) {
    deem_name type = deem_name_of(type_of_life(time_report, life)->name);
    Channels channels = deem_channels_held(inspector->model, type, option);
    if (channels & MAIN_CHANNEL) channels = MAIN_CHANNEL;
    EACH (const Seat, seat, life->seats) {
        if (seat->parent == parent && seat->channels == channels)
            return (uint32_t)(seat - life->seats.items);
    }
    ARENA_PUSH(time_report->arena, life->seats, (Seat){parent, channels});
    return life->seats.count - 1;
}

static bool has_goal_in(const Life *life, uint32_t seat) {
    EACH (const Pursuit, pursuit, life->pursuits) {
        if (pursuit->is_goal && pursuit->seat == seat) return true;
    }
    return false;
}

/* The newest, or null. */
static const Pursuit *pursuit_of(const Life *life, uint32_t option) {
    for (uint32_t i = life->pursuits.count; i--;) {
        if (life->pursuits.items[i].option == option) return &life->pursuits.items[i];
    }
    return NULL;
}

static void review_idleness(TimeReport *time_report, const Inspector *inspector, Life *life,
                            double now) {
    bool is_busy = false;
    EACH (const Pursuit, pursuit, life->pursuits) is_busy |= pursuit->is_busy;
    set_idle(time_report, inspector, life, !is_busy, now);
}

/* An action that runs inside or beside itself has its time counted once, when the oldest ends. */
static void end_pursuit(TypeCount *type, Life *life, uint32_t option, double now) {
    const Pursuit *found = pursuit_of(life, option);
    if (!found) return;
    const double since = found->since;
    life->pursuits.count--;
    for (size_t i = (size_t)(found - life->pursuits.items); i < life->pursuits.count; i++)
        life->pursuits.items[i] = life->pursuits.items[i + 1];
    if (!pursuit_of(life, option)) type->options.items[option].seconds += now - since;
}

static void begin_pursuit(TimeReport *time_report, const Inspector *inspector, Life *life,
                          const deem_event *event) {
    TypeCount *type = type_of_life(time_report, life);
    bool is_goal = event->kind == DEEM_EVENT_PLAN;
    bool is_fallback =
        !event->parent &&
        deem_is_fallback(inspector->model, deem_name_of(type_of_life(time_report, life)->name),
                         event->name);
    /* What the default action runs is no less idle. */
    Pursuit pursuit = {option_index(time_report, type, event->text, is_goal),
                       seat_of(time_report, inspector, life, event->parent, event->name),
                       event->time, is_goal, !is_goal && !is_fallback && !event->parent};
    type->options.items[pursuit.option].started++;
    ARENA_PUSH(time_report->arena, life->pursuits, pursuit);
    if (!is_goal) review_idleness(time_report, inspector, life, event->time);
}

static void take_type(TimeReport *time_report, Life *life, const char *type, double now) {
    life->type = type_index(time_report, type);
    life->since = life->idle_since = now;
    life->seats.count = 0;
    EACH (const uint32_t, earlier, life->types) {
        if (*earlier == life->type) return;
    }
    ARENA_PUSH(time_report->arena, life->types, life->type);
    type_of_life(time_report, life)->agents++;
}

static void leave_type(TimeReport *time_report, const Inspector *inspector, Life *life,
                       double now) {
    TypeCount *type = type_of_life(time_report, life);
    while (life->pursuits.count) end_pursuit(type, life, life->pursuits.items[0].option, now);
    set_idle(time_report, inspector, life, false, now);
    type->seconds += now - life->since;
}

/* Null for a plain entity. */
static Life *life_of(TimeReport *time_report, deem_entity entity, const char *type, double now) {
    Slot slot = (Slot)entity;
    if (!*type) return NULL;
    while (time_report->lives.count <= slot)
        ARENA_PUSH(time_report->arena, time_report->lives, (Life){0});
    Life *life = &time_report->lives.items[slot];
    if (life->entity == entity) return life;
    life->entity = entity;
    life->pursuits.count = life->types.count = 0;
    take_type(time_report, life, type, now);
    return life;
}

static void end_life(TimeReport *time_report, const Inspector *inspector, Life *life, double now) {
    leave_type(time_report, inspector, life, now);
    life->entity = DEEM_NONE;
}

static Dropped choice_of(const Inspector *inspector, const deem_event *event) {
    const char *text = deem_call_text(inspector, event->text, event->args, event->arg_count).text;
    Dropped choice = {deem_name_of(text), event->name, event->time};
    Writer writer = deem_writer(choice.text, sizeof choice.text);
    deem_write(&writer, text);
    return choice;
}

static void look_for_flip(TimeReport *time_report, const Inspector *inspector, Life *life,
                          const Seat *seat, const deem_event *event) {
    const Dropped *from = &seat->last;
    const Dropped *to = &seat->before_last;
    if (!to->key || event->time - to->time > FLIP_SECONDS) return;
    if (to->key == from->key || to->key != choice_of(inspector, event).key) return;
    TypeCount *type = type_of_life(time_report, life);
    uint64_t key = hash_add(MIN(from->name, to->name), MAX(from->name, to->name));
    if (map_get(&type->flip_indexes, key) == NO_INDEX) {
        deem_map_put(time_report->arena, &type->flip_indexes, key, type->flips.count);
        FlipCount flip = {keep(time_report, from->text), keep(time_report, to->text), 0,
                          occasion_of(time_report, inspector, life, event->time)};
        ARENA_PUSH(time_report->arena, type->flips, flip);
    }
    type->flips.items[map_get(&type->flip_indexes, key)].count++;
}

static OptionCount *count_of(TimeReport *time_report, const Life *life, const char *name,
                             bool is_goal) {
    TypeCount *type = type_of_life(time_report, life);
    uint32_t index = option_index(time_report, type, name, is_goal);
    return &type->options.items[index];
}

static void tally(TimeReport *time_report, Stoppers *stoppers, const char *text) {
    EACH (Stopper, known, *stoppers) {
        if (strcmp(known->text, text) != 0) continue;
        known->count++;
        return;
    }
    ARENA_PUSH(time_report->arena, *stoppers, (Stopper){keep(time_report, text), 1});
}

static void note_stopper(TimeReport *time_report, Life *life, Seat *seat, OptionCount *count,
                         const deem_event *event) {
    if (*event->detail) {
        tally(time_report, &count->stoppers, event->detail);
    } else if (event->reason == DEEM_REASON_INTERRUPTED) {
        /* A goal ends after its step, and is the one that was dropped. */
        seat->interrupted = (uint32_t)(count - type_of_life(time_report, life)->options.items) + 1;
    } else if (event->reason == DEEM_REASON_DESPAWNED) {
        tally(time_report, &count->stoppers, "its agent is despawned");
    }
}

static void name_interrupter(TimeReport *time_report, const Inspector *inspector, const Life *life,
                             Seat *seat, const char *name, const char *how) {
    if (!seat->interrupted) return;
    tally(time_report,
          &type_of_life(time_report, life)->options.items[seat->interrupted - 1].stoppers,
          deem_arena_format(inspector->arena, "`%s` %s", name, how));
    seat->interrupted = 0;
}

static void note_beginning(TimeReport *time_report, const Inspector *inspector, Life *life,
                           const deem_event *event) {
    uint32_t index = seat_of(time_report, inspector, life, event->parent, event->name);
    Seat *seat = &life->seats.items[index];
    name_interrupter(time_report, inspector, life, seat, event->text, "interrupts it");
    /* Under a goal, neither a step nor a new plan is a new choice. */
    if (!has_goal_in(life, index)) look_for_flip(time_report, inspector, life, seat, event);
    TypeCount *type = type_of_life(time_report, life);
    if (event->kind == DEEM_EVENT_START ||
        !pursuit_of(life, option_index(time_report, type, event->text, true)))
        begin_pursuit(time_report, inspector, life, event);
}

/* What was cut off with the action around it did not lose to a rival. */
static void clear_inner_seats(TimeReport *time_report, const Inspector *inspector, Life *life,
                              const deem_event *event) {
    EACH (Seat, seat, life->seats) {
        if (seat->parent != event->name) continue;
        name_interrupter(time_report, inspector, life, seat, event->text, "ends around it");
        seat->last.key = seat->before_last.key = 0;
    }
}

static void note_end(TimeReport *time_report, const Inspector *inspector, Life *life,
                     const deem_event *event) {
    bool is_goal = event->kind == DEEM_EVENT_GOAL_END;
    OptionCount *count = count_of(time_report, life, event->text, is_goal);
    if (event->reason == DEEM_REASON_SUCCEEDED) {
        count->succeeded++;
    } else if (event->reason == DEEM_REASON_FAILED) {
        count->failed++;
        if (!count->failure) count->failure = keep(time_report, event->detail);
    } else {
        count->stopped++;
    }
    clear_inner_seats(time_report, inspector, life, event);
    uint32_t index = seat_of(time_report, inspector, life, event->parent, event->name);
    Seat *seat = &life->seats.items[index];
    if (event->reason != DEEM_REASON_SUCCEEDED) note_stopper(time_report, life, seat, count, event);
    TypeCount *type = type_of_life(time_report, life);
    end_pursuit(type, life, (uint32_t)(count - type->options.items), event->time);
    if (!is_goal) review_idleness(time_report, inspector, life, event->time);
    if (has_goal_in(life, index)) return;
    seat->before_last = seat->last;
    /* A stop with a cause, such as an order that is withdrawn, is no change of mind. */
    bool is_dropped = event->reason == DEEM_REASON_INTERRUPTED && !*event->detail;
    seat->last = is_dropped ? choice_of(inspector, event) : (Dropped){0};
    if (!seat->last.key) seat->before_last.key = 0;
}

/* False for an action on request, which is planned for too. */
static bool names_goal(const Inspector *inspector, const deem_event *event) {
    return model_find(inspector->model, NAME_GOAL, event->name) != NO_INDEX;
}

static RequestCount *requests_for(TimeReport *time_report, const Life *life,
                                  const deem_event *event) {
    TypeCount *type = type_of_life(time_report, life);
    if (map_get(&type->request_indexes, event->name) == NO_INDEX) {
        deem_map_put(time_report->arena, &type->request_indexes, event->name, type->requests.count);
        ARENA_PUSH(time_report->arena, type->requests,
                   (RequestCount){keep(time_report, event->text)});
    }
    return &type->requests.items[map_get(&type->request_indexes, event->name)];
}

void deem_time_report_add_event(TimeReport *time_report, const Inspector *inspector,
                                const deem_event *event) {
    Slot slot = (Slot)event->target;
    if (event->kind != DEEM_EVENT_ASK || slot >= time_report->lives.count) return;
    const Life *helper = &time_report->lives.items[slot];
    if (helper->entity == event->target)
        count_of(time_report, helper, event->text, names_goal(inspector, event))->was_asked = true;
}

static void note_no_plan(TimeReport *time_report, const Inspector *inspector, const Life *life,
                         const deem_event *event) {
    OptionCount *count = count_of(time_report, life, event->text, names_goal(inspector, event));
    count->no_plan++;
    if (!count->no_plan_reason) count->no_plan_reason = keep(time_report, event->detail);
}

void deem_time_report_enrol(TimeReport *time_report, const Inspector *inspector,
                            deem_entity entity) {
    double now = deem_world_time(inspector->world);
    const View *view = inspector_view(inspector);
    Life *life = life_of(time_report, entity,
                         string_text(view->strings, view->type_names[(Slot)entity]), now);
    deem_world_keep_clamps(inspector->world);
    const Agent *agent = agent_of(inspector->world, (Slot)entity);
    if (!life || !agent) return;
    const AgentType *type = type_of(view, (Slot)entity);
    EACH_TRACK (const Track, track, agent) {
        const Track *outer = track->nesting->parent;
        if (outer && outer->action == NO_INDEX) continue;
        const uint32_t abilities[] = {track->running, track->action};
        for (size_t i = 0; i < COUNT_OF(abilities); i++) {
            const Option *option = abilities[i] == NO_INDEX ? NULL : option_at(type, abilities[i]);
            if (!option || (!i && !option->is_goal)) continue;
            deem_event event = {.kind = i ? DEEM_EVENT_START : DEEM_EVENT_PLAN,
                                .time = now,
                                .name = option->label.name,
                                .text = option->label.text,
                                .parent = outer ? option_at(type, outer->action)->label.name : 0};
            begin_pursuit(time_report, inspector, life, &event);
        }
    }
}

void deem_time_report_note(TimeReport *time_report, const Inspector *inspector, const char *type,
                           const deem_event *event) {
    Life *life = life_of(time_report, event->entity, type, event->time);
    if (!life) return;
    switch (event->kind) {
    case DEEM_EVENT_START:
    case DEEM_EVENT_PLAN: note_beginning(time_report, inspector, life, event); break;
    case DEEM_EVENT_STOP:
    case DEEM_EVENT_GOAL_END: note_end(time_report, inspector, life, event); break;
    case DEEM_EVENT_NO_PLAN: note_no_plan(time_report, inspector, life, event); break;
    case DEEM_EVENT_ASK: requests_for(time_report, life, event)->asked++; break;
    case DEEM_EVENT_ASK_END:
        requests_for(time_report, life, event)->closed[deem_closing_of(event)]++;
        break;
    case DEEM_EVENT_BECOME:
        leave_type(time_report, inspector, life, event->time);
        take_type(time_report, life, event->text, event->time);
        break;
    case DEEM_EVENT_DESPAWN: end_life(time_report, inspector, life, event->time); break;
    default: break;
    }
}

static bool has_effect(const Option *action, const Effect *effect) {
    bool is_so = false;
    EACH (const Effect, own, action->effects) is_so |= own == effect;
    EACH (const Effect, own, action->finally) is_so |= own == effect;
    EACH (const Step, step, action->steps) {
        EACH (const Effect, own, step->effects) is_so |= own == effect;
        EACH (const Spawn, spawn, step->spawns) {
            EACH (const Effect, own, spawn->state) is_so |= own == effect;
        }
    }
    return is_so;
}

static const char *action_with(const Model *model, const char *type, const Effect *effect) {
    uint32_t index = model_find(model, NAME_AGENT, deem_name_of(type));
    if (index == NO_INDEX) return "";
    EACH (const Ability, ability, model->agents.items[index].abilities) {
        if (has_effect(ability->option, effect)) return ability->option->label.text;
    }
    return "";
}

static void note_clamp(TimeReport *time_report, const Inspector *inspector, const Clamp *clamp) {
    Slot slot = (Slot)clamp->agent;
    if (slot >= time_report->lives.count || time_report->lives.items[slot].entity != clamp->agent)
        return;
    const Life *life = &time_report->lives.items[slot];
    TypeCount *type = type_of_life(time_report, life);
    const Effect *effect = clamp->effect;
    uint64_t key =
        hash_add(hash_add(deem_name_of(effect->text), effect->place.file), effect->place.line);
    if (map_get(&type->clamp_indexes, key) == NO_INDEX) {
        deem_map_put(time_report->arena, &type->clamp_indexes, key, type->clamps.count);
        ClampCount count = {
            keep(time_report, action_with(inspector->model, type->name, effect)),
            keep(time_report, effect->text),
            keep(time_report, inspector->model->variables.items[effect->variable].label.text), 0,
            occasion_of(time_report, inspector, life, deem_world_time(inspector->world))};
        ARENA_PUSH(time_report->arena, type->clamps, count);
    }
    type->clamps.items[map_get(&type->clamp_indexes, key)].count++;
}

static void note_full_sensors(TimeReport *time_report, const Inspector *inspector, const Life *life,
                              Slot agent) {
    const View *view = inspector_view(inspector);
    TypeCount *type = type_of_life(time_report, life);
    EACH (const uint32_t, index, type_of(view, agent)->sensors) {
        const Sensor *sensor = &view->model->sensors.items[*index];
        if (!is_count_at_limit(view, agent, *index) ||
            map_get(&type->sensor_indexes, sensor->label.name) != NO_INDEX)
            continue;
        deem_map_put(time_report->arena, &type->sensor_indexes, sensor->label.name, 0);
        FullSensor full = {keep(time_report, sensor->label.text), sensor->max,
                           occasion_of(time_report, inspector, life, view->time)};
        ARENA_PUSH(time_report->arena, type->full_sensors, full);
    }
}

void deem_time_report_note_limits(TimeReport *time_report, const Inspector *inspector) {
    const Clamp *clamp;
    for (uint32_t i = 0; (clamp = deem_world_clamp(inspector->world, i)) != NULL; i++)
        note_clamp(time_report, inspector, clamp);
    const View *view = inspector_view(inspector);
    bool is_any_counted = false;
    EACH (const Sensor, sensor, view->model->sensors) is_any_counted |= sensor->is_counted;
    for (Slot slot = 0; is_any_counted && slot < time_report->lives.count; slot++) {
        const Life *life = &time_report->lives.items[slot];
        if (life->entity && slot_of(view, life->entity) && memory_of(view, slot))
            note_full_sensors(time_report, inspector, life, slot);
    }
}

/* So that what was never picked has a count too. */
static void add_abilities(TimeReport *time_report, const AgentType *agent) {
    uint32_t index = map_get(&time_report->type_indexes, agent->label.name);
    if (index == NO_INDEX) return;
    TypeCount *type = &time_report->types.items[index];
    type->is_squad = agent->members != NULL;
    EACH (const Ability, ability, agent->abilities) {
        const Option *option = ability->option;
        uint32_t at = option_index(time_report, type, option->label.text, option->is_goal);
        type->options.items[at].is_fallback =
            !ability->competes && !ability->is_step &&
            ability == agent->abilities.items + MIN(agent->default_ability, agent->abilities.count);
        type->options.items[at].is_action_goal = option->is_action_goal;
        type->options.items[at].is_on_request = option->is_on_request;
    }
}

void deem_time_report_close(TimeReport *time_report, const Inspector *inspector) {
    EACH (Life, life, time_report->lives) {
        if (life->entity) end_life(time_report, inspector, life, deem_world_time(inspector->world));
    }
    EACH (const AgentType, agent, inspector->model->agents) add_abilities(time_report, agent);
}
