/* The record of a decision. A crowd is scored on vectors, which keep no accounts, so the agent is
 * scored once more, alone, before anything that it read can change. */
#include "base/order.h"
#include "host/text/decision_text.h"
#include "host/text/variable_text.h"
#include "host/trace/packer.h"
#include "state/call.h"
#include "state/format.h"
#include "world/act/steps.h"
#include "world/sense/percepts.h"

enum { MOST_OPTIONS = 1000, CURVE_SAMPLES = 65 };

typedef struct Scored {
    Packer *packer;
    Inspector inspector;
    const View *view;
    Slot agent;
    const AgentType *type;
    Scorer scorer;
    Selection selection;
    Entry pick;
    uint32_t picked; /* its index among the entries, or NO_INDEX */
} Scored;

static void pack_call(const Scored *scored, uint32_t ability, const Value *arguments) {
    const Option *option = option_at(scored->type, ability);
    deem_value args[MAX_PARAMETERS];
    if (arguments) deem_export_arguments(scored->view, option, arguments, args);
    deem_pack_call(scored->packer, option->label.text, args,
                   arguments ? option->parameters.count : 0);
}

static void pack_call_or_null(const Scored *scored, MemberCode key, uint32_t ability,
                              const Value *arguments) {
    pack_code(scored->packer, key, ability == NO_INDEX ? CODE_NULL : CODE_OBJECT);
    if (ability == NO_INDEX) return;
    pack_call(scored, ability, arguments);
    pack_end(scored->packer);
}

static void pack_curve(Packer *packer, const Curve *curve) {
    pack_code(packer, AS_curve, CODE_OBJECT);
    if (curve->shape == SHAPE_KEYS) {
        pack_code(packer, AS_keys, CODE_LIST);
        EACH (const CurveKey, key, curve->keys) {
            const float numbers[] = {key->time,      key->value,     key->in_slope,
                                     key->out_slope, key->in_weight, key->out_weight};
            bool has_weight = !isnan(key->in_weight) || !isnan(key->out_weight);
            deem_pack_floats(packer, IN_LIST, numbers, has_weight ? 6 : 4);
        }
        pack_end(packer);
    } else {
        deem_pack_text(packer, AS_shape,
                       deem_key_word(&deem_curve_keys.keys[CURVE_SHAPE], curve->shape));
        pack_float(packer, AS_slope, curve->slope);
        pack_float(packer, AS_exponent, curve->exponent);
        pack_float(packer, AS_x_shift, curve->x_shift);
        pack_float(packer, AS_y_shift, curve->y_shift);
    }
    float samples[CURVE_SAMPLES];
    for (int i = 0; i < CURVE_SAMPLES; i++) {
        samples[i] = deem_curve_value(curve, (float)i / (CURVE_SAMPLES - 1));
    }
    deem_pack_floats(packer, AS_samples, samples, CURVE_SAMPLES);
    pack_end(packer);
}

static void pack_reading(Packer *packer, const Consideration *consideration, Reading reading) {
    pack_code(packer, IN_LIST, CODE_OBJECT);
    pack_float(packer, AS_input, reading.input);
    pack_float(packer, AS_normalized, reading.normalized);
    pack_float(packer, AS_score, reading.score);
    /* A profile can move the bookends. */
    uint64_t bookends = (uint64_t)float_value(reading.low).u << 32 | float_value(reading.high).u;
    if (deem_pack_shared(packer, hash_add((uintptr_t)consideration, bookends))) {
        deem_pack_text(packer, AS_name, consideration->label.text);
        deem_pack_text(packer, AS_expression, consideration->input.text);
        if (consideration->has_bookends) {
            deem_pack_floats(packer, AS_bookends, (const float[]){reading.low, reading.high}, 2);
        } else {
            pack_code(packer, AS_bookends, CODE_NULL);
        }
        pack_curve(packer, consideration->curve);
        deem_pack_shared_end(packer);
    }
    pack_end(packer);
}

static uint64_t identity_of(const Option *option, const deem_value *args, uint32_t count) {
    uint64_t identity = scramble((uintptr_t)option);
    for (const deem_value *arg = args; arg < args + count; arg++) {
        uint64_t word = arg->text ? deem_name_of(arg->text) : arg->entity ^ (uint32_t)arg->integer;
        identity = hash_add(identity, word ^ float_value(arg->number).u);
        for (int i = 0; arg->type == DEEM_VEC3 && i < 3; i++) {
            identity = hash_add(identity, float_value(arg->vector[i]).u);
        }
    }
    return identity;
}

static void pack_readouts(Packer *packer, Readouts readouts) {
    if (!readouts.count) return;
    pack_code(packer, AS_readings, CODE_LIST);
    EACH (const Readout, readout, readouts) {
        pack_code(packer, IN_LIST, CODE_OBJECT);
        deem_pack_text(packer, AS_name, readout->subject);
        deem_pack_variable(packer, "value", &readout->value);
        pack_end(packer);
    }
    pack_end(packer);
}

/* An entry of the agent's or of a group's. */
typedef struct Listed {
    const Scorer *scorer;
    uint32_t index;
    uint8_t depth;
    bool is_picked, is_taken; /* by its group, and by all around that */
    bool is_first;            /* of its name, in its group */
} Listed;

typedef ARRAY(Listed) Listing;

static void pack_option(const Scored *scored, const Listed *listed) {
    const Entry *entry = &listed->scorer->entries.items[listed->index];
    const Account *account = &listed->scorer->accounts.items[listed->index];
    Packer *packer = scored->packer;
    const Option *option = option_at(scored->type, entry->ability);
    deem_value args[MAX_PARAMETERS];
    Choice choice = {
        .option = {.is_goal = option->is_goal,
                   .name = option->label.name,
                   .args = args,
                   .arg_count = entry->arguments ? option->parameters.count : 0,
                   .consideration_count = account->readings ? option->considerations.count : 0,
                   .priority = account->priority,
                   .dropped = account->dropped,
                   .detail = account->detail ? account->detail : ""},
        .ability = &scored->type->abilities.items[entry->ability]};
    if (entry->arguments) deem_export_arguments(scored->view, option, entry->arguments, args);

    pack_code(packer, IN_LIST, CODE_OBJECT);
    if (deem_pack_shared(packer, identity_of(option, args, choice.option.arg_count))) {
        deem_pack_text(packer, AS_kind, option->is_goal ? "goal" : "action");
        deem_pack_call(packer, option->label.text, args, choice.option.arg_count);
        deem_pack_whole(packer, AS_tier, option->tier);
        deem_pack_channels(packer, option->channels);
        deem_pack_shared_end(packer);
    }
    if (listed->depth) deem_pack_whole(packer, AS_depth, listed->depth);
    if (listed->is_picked) pack_bool(packer, AS_picked, true);
    pack_float(packer, AS_score, entry->score);
    pack_float(packer, AS_priority, is_unweighed(account) ? 0 : account->priority);
    if (is_unweighed(account)) pack_bool(packer, AS_unweighed, true);
    const Choices choices = {scored->type};
    const char *profile = deem_priority_profile(&scored->inspector, &choices, &choice);
    if (profile) deem_pack_text(packer, AS_profile, profile);
    pack_bool(packer, AS_running, entry->is_running);
    deem_pack_text(packer, AS_dropped, deem_drop_word(account->dropped));
    deem_pack_text(packer, AS_why,
                   account->dropped ? deem_drop_text(&scored->inspector, &choices, &choice) : NULL);
    pack_readouts(packer, deem_choice_readouts(&scored->inspector, &choices, &choice));
    pack_code(packer, AS_considerations, CODE_LIST);
    for (uint32_t i = 0; account->readings && i < option->considerations.count; i++) {
        uint32_t index = option->considerations.items[i];
        pack_reading(packer, &scored->view->model->considerations.items[index],
                     account->readings[i]);
    }
    pack_end(packer);
    pack_end(packer);
}

/* In preorder, with the picks that deem_world_decide gives. */
static void list_options(const Scored *scored, const Scorer *scorer, Listed group, Random *random,
                         Listing *listing) {
    const bool is_own = scorer == &scored->scorer;
    const Selection selection = is_own ? scored->selection : deem_select(scorer, *random);
    *random = selection.random;
    for (uint32_t i = 0; i < scorer->entries.count; i++) {
        const Entry *entry = &scorer->entries.items[i];
        Listed listed = {scorer, i, (uint8_t)(is_own ? 0 : group.depth + 1),
                         .is_first = !i || entry[-1].ability != entry->ability};
        EACH (const uint32_t, pick, selection.picks) listed.is_picked |= *pick == i;
        /* The real pick goes before that of a scoring which differs. */
        if (is_own && (i == selection.entry || i == scored->picked))
            listed.is_picked = i == scored->picked;
        listed.is_taken = listed.is_picked && (is_own || group.is_taken);
        ARENA_PUSH(scored->packer->arena, *listing, listed);
        Random unused = *random;
        if (entry->inner)
            list_options(scored, entry->inner, listed, listed.is_picked ? random : &unused,
                         listing);
    }
}

/* Of too many, the picks and the running ones stay, then one of each name, and then the best. None
 * goes before its group. */
static Ranked *choose_listed(Arena *arena, Listing listing, uint32_t count) {
    Ranked *ranks = ARENA_RAW(arena, Ranked, listing.count);
    uint64_t around[MAX_GROUP_DEPTH + 2] = {0};
    for (uint32_t i = 0; i < listing.count; i++) {
        const Listed *listed = &listing.items[i];
        const Entry *entry = &listed->scorer->entries.items[listed->index];
        uint64_t rank = listed->is_first ? 1 : 2;
        rank = rank << 32 | (uint32_t)~float_value(entry->score).u;
        if (listed->is_taken || entry->is_running) rank = 0;
        uint32_t depth = MIN(listed->depth, MAX_GROUP_DEPTH);
        around[depth + 1] = MAX(rank, around[depth] + 1);
        ranks[i] = (Ranked){around[depth + 1], i};
    }
    deem_select_lowest(ranks, listing.count, count);
    for (uint32_t i = 0; i < count; i++) ranks[i].rank = 0;
    deem_sort_ranked(ranks, count);
    return ranks;
}

static void pack_options(const Scored *scored) {
    Packer *packer = scored->packer;
    Listing listing = {0};
    ARENA_RESERVE(packer->arena, listing, scored->scorer.entries.count);
    Random random;
    list_options(scored, &scored->scorer, (Listed){0}, &random, &listing);
    uint32_t count = MIN(listing.count, MOST_OPTIONS);
    const Ranked *kept =
        count < listing.count ? choose_listed(packer->arena, listing, count) : NULL;
    uint32_t pick = NO_INDEX;
    pack_code(packer, AS_options, CODE_LIST);
    for (uint32_t i = 0; i < count; i++) {
        const Listed *listed = &listing.items[kept ? kept[i].item : i];
        if (!listed->depth && listed->index == scored->picked) pick = i;
        pack_option(scored, listed);
    }
    pack_end(packer);
    if (pick == NO_INDEX) {
        pack_code(packer, AS_pick, CODE_NULL);
    } else {
        deem_pack_whole(packer, AS_pick, pick);
    }
    deem_pack_whole(packer, AS_omitted, listing.count - count);
}

static bool has_goal(const AgentType *type, const Track *track) {
    return track->running != NO_INDEX && track->goal_state &&
           option_at(type, track->running)->is_goal;
}

/* The goal nearest around an action, or one just inside it that is between two steps. */
static const Track *goal_near(const AgentType *type, const Track *track) {
    EACH_SIBLING (const Track, child, track->nesting->children) {
        if (has_goal(type, child) && child->action == NO_INDEX) return child;
    }
    while (track && !has_goal(type, track)) track = track->nesting->parent;
    return track;
}

static void pack_plan(const Scored *scored, const Track *track) {
    Packer *packer = scored->packer;
    pack_code(packer, AS_plan, track ? CODE_OBJECT : CODE_NULL);
    if (!track) return;
    const Plan *plan = &track->goal_state->plan;
    pack_call_or_null(scored, AS_goal, track->running, track->arguments);
    pack_float(packer, AS_cost, plan->length ? plan->cost : 0);
    deem_pack_whole(packer, AS_step, track->goal_state->step);
    pack_code(packer, AS_steps, CODE_LIST);
    EACH_PLAN_STEP (step, scored->type, *plan, 0) {
        pack_code(packer, IN_LIST, CODE_OBJECT);
        pack_call(scored, step->u, step + 1);
        pack_float(packer, AS_cost, plan_step_cost(step));
        pack_end(packer);
    }
    pack_end(packer);
    pack_end(packer);
}

static void pack_keys(const Scored *scored, const Variable *variable) {
    deem_pack_key(scored->packer, variable->label.text);
    pack_code(scored->packer, IN_LIST, CODE_OBJECT);
    KeyValues values = deem_key_values(&scored->inspector, variable, scored->agent);
    EACH (const KeyValue, held, values) {
        deem_pack_variable(scored->packer, deem_value_text(&scored->inspector, &held->key),
                           &held->value);
    }
    pack_end(scored->packer);
}

static void pack_variables(const Scored *scored, MemberCode key, bool are_shared) {
    const View *view = scored->view;
    pack_code(scored->packer, key, CODE_OBJECT);
    EACH (const Variable, variable, view->model->variables) {
        if (variable->is_shared != are_shared) continue;
        if (variable->key_type) {
            pack_keys(scored, variable);
            continue;
        }
        Value held = decode_stored(variable, view_stored(view, variable, scored->agent));
        deem_value value = deem_value_export(view, variable->type, variable->enumeration, held);
        deem_pack_variable(scored->packer, variable->label.text, &value);
    }
    pack_end(scored->packer);
}

static void pack_sense(const Scored *scored, const Sensor *sensor, const Sense *sense) {
    Packer *packer = scored->packer;
    const View *view = scored->view;
    pack_code(packer, IN_LIST, CODE_OBJECT);
    deem_pack_text(packer, AS_name, sensor->label.text);
    pack_float(packer, AS_radius, sensor->radius);
    pack_float(packer, AS_fov, sensor->fov);
    pack_code(packer, AS_held, CODE_LIST);
    EACH (const Percept, percept, sense->held) {
        if (!living(view, percept->entity)) continue;
        pack_code(packer, IN_LIST, CODE_OBJECT);
        deem_pack_label(packer, AS_entity, handle_of(view, percept->entity));
        deem_pack_handle(packer, AS_id, handle_of(view, percept->entity));
        deem_pack_vec3(packer, AS_position, percept->position);
        pack_float(packer, AS_age, (float)MAX(view->time - percept->lost_at, 0));
        pack_end(packer);
    }
    pack_end(packer);
    pack_end(packer);
}

static void pack_circumstances(const Scored *scored) {
    Packer *packer = scored->packer;
    const Agent *agent = agent_of(packer->world, scored->agent);
    const Track *innermost = deem_innermost_track(scored->type, agent);
    pack_call_or_null(scored, AS_action, innermost->action, innermost->action_arguments);
    pack_plan(scored, goal_near(scored->type, innermost));
    deem_pack_stack(packer, scored->agent);
    pack_variables(scored, AS_variables, false);
    pack_variables(scored, AS_shared, true);
    pack_code(packer, AS_senses, CODE_LIST);
    for (uint32_t i = 0; i < scored->type->sensors.count; i++) {
        Sensor room;
        pack_sense(scored,
                   sensor_for(scored->view, scored->agent, scored->type->sensors.items[i], &room),
                   &agent->memory.senses[i]);
    }
    pack_end(packer);
}

/* Returns whether this scoring agrees with the real one, as it does while methods are pure. */
static bool score(Scored *scored, const Entry *pick) {
    const Model *model = scored->view->model;
    Arena *arena = scored->packer->arena;
    /* What only this scoring meets is not for the world's log. */
    ScoringFaults faults = {ARENA_NEW(arena, Slot, model->considerations.count),
                            ARENA_NEW(arena, Slot, model->options.count)};
    Scorer *scorer = &scored->scorer;
    *scorer = (Scorer){.view = scored->view,
                       .faults = &faults,
                       .arena = arena,
                       .agent = scored->agent,
                       .is_tracing = true};
    deem_score_all(scorer);
    scorer->faults = NULL;
    scored->selection = deem_select(scorer, memory_of(scored->view, scored->agent)->random);
    uint32_t selected = scored->selection.entry;
    Entry ours = selected == NO_INDEX ? (Entry){NO_INDEX} : scorer->entries.items[selected];
    scored->pick = pick ? *pick : ours;
    scored->picked = selected;
    if (deem_is_same_choice(scored->type, &ours, scored->pick.ability, scored->pick.arguments)) {
        return isnan(scored->pick.score) || scored->pick.score == ours.score;
    }
    for (scored->picked = scorer->entries.count; scored->picked--;) {
        if (deem_is_same_choice(scored->type, &scorer->entries.items[scored->picked],
                                scored->pick.ability, scored->pick.arguments)) {
            break;
        }
    }
    return false;
}

void deem_pack_decision(Packer *packer, Slot agent, const Pick *pick) {
    World *world = packer->world;
    const View *view = &world->state.view;
    const AgentType *type = type_of(view, agent);
    deem_entity handle = handle_of(view, agent);
    Inspector inspector = {packer->arena, world->state.model, world, .agent = handle};
    Scored scored = {packer, inspector, view, agent, type};
    bool agrees = score(&scored, pick ? &pick->entry : NULL);
    bool turns = deem_is_new_pick(view, pick ? pick : &(Pick){agent, scored.pick});

    deem_pack_head(packer, RECORD_DECISION, view->time, handle, turns);
    deem_pack_label(packer, AS_agent, handle);
    deem_pack_handle(packer, AS_id, handle);
    deem_pack_text(packer, AS_type, type->label.text);
    deem_pack_vec3(packer, AS_position, position_of(view, agent));
    deem_pack_text(packer, AS_select,
                   deem_key_word(&deem_agent_keys.keys[AGENT_SELECT], type->select));
    deem_pack_text(packer, AS_combine,
                   deem_key_word(&deem_agent_keys.keys[AGENT_COMBINE], type->combine));
    pack_call_or_null(&scored, AS_choice, scored.pick.ability, scored.pick.arguments);
    pack_bool(packer, AS_turn, turns);
    pack_bool(packer, AS_differs, !agrees);
    deem_pack_text(packer, AS_waits,
                   deem_wait_text(packer, pick ? pick : &(Pick){agent, scored.pick}));
    pack_options(&scored);
    pack_circumstances(&scored);
    deem_pack_social(packer, agent);
}
