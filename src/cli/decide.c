#include "cli/json.h"
#include "cli/ranking.h"
#include "cli/setup.h"

static void write_readouts(Json *json, const Inspector *inspector, Readouts readouts) {
    if (!readouts.count) return;
    deem_json_array(json, "readings");
    EACH (const Readout, readout, readouts) {
        deem_json_object(json, NULL);
        deem_json_text(json, "name", readout->subject);
        deem_json_typed(json, "value", inspector, readout->value);
        if (readout->blame) deem_json_text(json, "blocked", readout->blame);
        deem_json_end(json);
    }
    deem_json_end(json);
}

static void write_choices(Json *json, const Inspector *inspector, const Choices *choices,
                          const Choice *group);

static void write_channels(Json *json, const Inspector *inspector, const Choices *choices,
                           const Choice *choice) {
    Channels channels = deem_choice_ability(choices, choice)->option->channels;
    deem_json_texts(json, "channels",
                    deem_channel_names(inspector->arena, inspector->model, channels));
}

static void write_choice(Json *json, const Inspector *inspector, const Choices *choices,
                         const Choice *choice) {
    const deem_option *option = &choice->option;
    deem_json_object(json, NULL);
    deem_json_text(json, "kind", deem_choice_is_goal(choices, choice) ? "goal" : "action");
    deem_json_text(json, "name", choice->call.name);
    deem_json_texts(json, "args", choice->call.args);
    deem_json_int(json, "tier", option->tier);
    deem_json_float(json, "score", option->score);
    deem_json_float(json, "priority", option->priority);
    deem_json_text(json, "dropped", deem_drop_word(option->dropped));
    deem_json_text(json, "detail",
                   option->dropped ? deem_drop_text(inspector, choices, choice) : NULL);
    write_readouts(json, inspector, deem_choice_readouts(inspector, choices, choice));
    deem_json_array(json, "considerations");
    EACH (const deem_consideration, consideration, choice->considerations) {
        deem_json_object(json, NULL);
        deem_json_text(json, "name", consideration->text);
        deem_json_float(json, "input", consideration->input);
        deem_json_float(json, "normalized", consideration->normalized);
        deem_json_float(json, "score", consideration->score);
        deem_json_end(json);
    }
    deem_json_end(json);
    deem_json_bool(json, "picked", option->is_picked);
    write_channels(json, inspector, choices, choice);
    if (deem_choice_ability(choices, choice)->selector)
        write_choices(json, inspector, choices, choice);
    deem_json_end(json);
}

/* The options of a group, or with null the agent's own. */
static void write_choices(Json *json, const Inspector *inspector, const Choices *choices,
                          const Choice *group) {
    deem_json_array(json, "options");
    for (uint32_t i = group ? group->index + 1 : 0; i < choices->all.count; i++) {
        const Choice *choice = &choices->all.items[i];
        if (group && choice->option.depth <= group->option.depth) break;
        if (group_of(choices, choice) == group) write_choice(json, inspector, choices, choice);
    }
    deem_json_end(json);
}

static void write_picks(Json *json, const Inspector *inspector, const Choices *choices) {
    deem_json_array(json, "picks");
    EACH (const Choice, choice, choices->all) {
        if (!choice->is_taken) continue;
        deem_json_object(json, NULL);
        deem_json_text(json, "name", choice->call.name);
        deem_json_texts(json, "args", choice->call.args);
        deem_json_int(json, "depth", choice->option.depth);
        write_channels(json, inspector, choices, choice);
        deem_json_end(json);
    }
    deem_json_end(json);
}

static void print_json(Session *session, const Choices *choices) {
    Json json = deem_json_line(&session->out);
    deem_json_object(&json, NULL);
    if (choices->pick) {
        deem_json_object(&json, "pick");
        deem_json_text(&json, "name", choices->pick->call.name);
        deem_json_texts(&json, "args", choices->pick->call.args);
        deem_json_end(&json);
    } else {
        deem_json_text(&json, "pick", NULL);
    }
    write_picks(&json, &session->inspector, choices);
    write_choices(&json, &session->inspector, choices, NULL);
    deem_json_end(&json);
}

static void print_verdict(Session *session, const Choices *choices) {
    const AgentType *type = choices->type;
    deem_say(&session->out, INK_PLAIN, "%s picks ", deem_setup_agent_text(session));
    if (choices->pick) {
        deem_say(&session->out, INK_GOOD, "%s",
                 deem_join(&session->arena, deem_pick_paths(&session->arena, choices), " and "));
        if (draws_at_random(type->select)) {
            deem_say(&session->out, INK_PLAIN, ", drawn by %s",
                     deem_key_word(&deem_agent_keys.keys[AGENT_SELECT], type->select));
        }
    } else {
        deem_say(&session->out, INK_WARNING, "nothing");
    }
    bool is_main_free =
        !choices->pick ||
        !(deem_choice_ability(choices, choices->pick)->option->channels & MAIN_CHANNEL);
    if (is_main_free && type->default_ability != NO_INDEX) {
        deem_say(&session->out, INK_PLAIN, ", and falls back on %s",
                 type->abilities.items[type->default_ability].option->label.text);
    }
    deem_say_raw(&session->out, "\n");
}

static void print_cost_caveat(Session *session, const Choices *choices) {
    if (!choices->pick || !deem_choice_ability(choices, choices->pick)->weighs_cost) return;
    deem_say(&session->out, INK_DIM,
             "\n%s counts as free until it is planned, and is then scored again with its cost\n",
             choices->pick->call.text);
}

ExitCode deem_command_decide(Session *session) {
    ExitCode code = deem_setup_moment(session);
    if (code) return code;
    Choices choices;
    if (!deem_inspector_decide(&session->inspector, &choices)) {
        return deem_setup_failure(session, EXIT_FINDINGS);
    }
    if (session->arguments.format == FORMAT_JSON) {
        print_json(session, &choices);
    } else {
        session->out.stream->wraps = true;
        print_verdict(session, &choices);
        deem_print_ranking(session, &choices);
        print_cost_caveat(session, &choices);
    }
    return EXIT_OK;
}
