#include "questions/why.h"

#include "base/attempt.h"
#include "cli/json.h"
#include "cli/setup.h"
#include "cli/table.h"
#include "host/text/decision_text.h"

enum { WAYS_SHOWN = 12 };

static const char *place_text(Session *session, Place place) {
    if (!place.line) return "";
    return deem_arena_format(&session->arena, "%s:%u", session->model->files.items[place.file],
                             (unsigned)place.line);
}

static void print_reasons(Session *session, WhyLines reasons) {
    if (reasons.count) deem_say_raw(&session->out, "\n");
    EACH (const WhyLine, line, reasons) {
        deem_say(&session->out, INK_PLAIN, "%*s%s", 2 + 2 * (int)line->depth, "", line->text);
        deem_say(&session->out, INK_DIM, "%s%s\n", line->place.line ? "  " : "",
                 place_text(session, line->place));
    }
}

static void write_reasons(Json *json, Session *session, WhyLines reasons) {
    deem_json_array(json, "why");
    EACH (const WhyLine, line, reasons) {
        deem_json_text(json, NULL,
                       line->place.line ? deem_arena_format(&session->arena, "%s (%s)", line->text,
                                                            place_text(session, line->place))
                                        : line->text);
    }
    deem_json_end(json);
}

static void print_json(Session *session, const Probe *probe, const WhyNot *why) {
    Json json = deem_json_line(&session->out);
    deem_json_object(&json, NULL);
    deem_json_bool(&json, "picked", why->is_picked);
    deem_json_text(&json, "beaten_by", why->beaten_by);
    deem_json_text(&json, "dropped", why->dropped);
    write_reasons(&json, session, why->reasons);
    deem_json_array(&json, "ways");
    EACH (const WayToWin, way, why->ways) {
        deem_json_array(&json, NULL);
        EACH (const Change, change, way->changes) {
            const Input *input = change->input;
            deem_json_object(&json, NULL);
            deem_json_text(&json, input->method == NO_INDEX ? "variable" : "method", input->name);
            deem_json_typed(&json, "from", probe->inspector,
                            deem_input_export(probe, input, input->original));
            deem_json_typed(&json, "to", probe->inspector,
                            deem_input_export(probe, input, change->to));
            deem_json_end(&json);
        }
        deem_json_end(&json);
    }
    deem_json_end(&json);
    deem_json_end(&json);
}

static void print_ways(Session *session, const Probe *probe, const WhyNot *why) {
    if (!why->ways.count) {
        deem_say(&session->out, INK_WARNING, "\n%s\n",
                 why->is_hopeless
                     ? "no variable or method can change that"
                     : "no change to variables or methods was found that makes it the pick");
        return;
    }
    const uint32_t together = why->ways.items->changes.count;
    if (together > 1)
        deem_say(&session->out, INK_PLAIN, "\nno one change does it, but %u together do:\n",
                 (unsigned)together);
    if (together == 1)
        deem_say(&session->out, INK_PLAIN, "\nit %s with %s:\n",
                 why->is_fallback ? "runs" : "is picked",
                 why->ways.count > 1 ? "any one of" : "this change");
    Table table = {&session->out, "llrll"};
    for (uint32_t i = 0; i < MIN(why->ways.count, WAYS_SHOWN); i++) {
        EACH (const Change, change, why->ways.items[i].changes) {
            const Input *input = change->input;
            deem_value from = deem_input_export(probe, input, input->original),
                       to = deem_input_export(probe, input, change->to);
            const char *joint = change > why->ways.items[i].changes.items ? "  and"
                                : i && together > 1                       ? "  or"
                                                                          : "";
            TABLE_ADD(&table, {joint, INK_DIM},
                      {deem_arena_format(&session->arena, "%s%s", input->name,
                                         input->method == NO_INDEX ? "" : "()"),
                       INK_NAME},
                      {deem_value_brief(probe->inspector, &from)}, {"→", INK_DIM},
                      {deem_value_text(probe->inspector, &to), INK_GOOD});
        }
    }
    deem_table_print(&table);
    if (why->ways.count > WAYS_SHOWN)
        deem_say(&session->out, INK_DIM, "  and %u more\n",
                 (unsigned)(why->ways.count - WAYS_SHOWN));
}

static bool read_mention(Session *session, const char *text, Mention *mention) {
    if (deem_mention_parse(&session->arena, text, mention)) return true;
    deem_complain(session, "`%s`: write `name` or `name(argument, ...)`", text);
    return false;
}

static bool check_name(Session *session, const char *owner, const char *kind, const char *written,
                       Texts names) {
    EACH (const char *, name, names) {
        if (!strcmp(*name, written)) return true;
    }
    deem_complain_of_name(session, owner, kind, written, names);
    return false;
}

static Texts option_names(Session *session, bool only_goals) {
    Texts names = {0};
    EACH (const Ability, ability, deem_inspector_agent_type(&session->inspector)->abilities) {
        if (!ability->path &&
            !(only_goals ? !needs_search(ability->option) : ability->option->is_action_goal))
            ARENA_PUSH(&session->arena, names, ability->option->label.text);
    }
    return names;
}

static ExitCode why_not_option(Session *session, Probe *probe, const Mention *option) {
    const char *agent = deem_setup_agent_text(session);
    if (strcmp(option->name, "none") != 0 &&
        !check_name(session, agent, "option", option->name, option_names(session, false)))
        return EXIT_USAGE;
    WhyNot why;
    if (!deem_why_not(probe, option, &why)) return deem_setup_failure(session, EXIT_USAGE);
    if (session->arguments.format == FORMAT_JSON) {
        print_json(session, probe, &why);
        return EXIT_OK;
    }
    session->out.stream->wraps = true;
    deem_say(&session->out, INK_PLAIN, "%s %s ", agent,
             why.is_picked && !why.is_fallback ? "does pick" : "picks");
    deem_say(&session->out, INK_GOOD, "%s", why.picks);
    deem_say(&session->out, INK_PLAIN, "%s%s\n", why.is_picked ? "" : ", not ",
             why.is_picked ? "" : option->text);
    print_reasons(session, why.reasons);
    if (!why.is_picked) print_ways(session, probe, &why);
    return EXIT_OK;
}

static void write_plan(Json *json, const char *cost_key, const char *steps_key,
                       const PlanText *route) {
    if (route->plan.outcome == DEEM_PLAN_FOUND) {
        deem_json_float(json, cost_key, (float)route->plan.cost);
    } else {
        deem_json_text(json, cost_key, NULL);
    }
    deem_json_steps(json, steps_key, route->steps);
}

static void print_step_answer(Session *session, const char *agent, const WhyNotStep *why) {
    Arena *arena = &session->arena;
    if (session->arguments.format == FORMAT_JSON) {
        Json json = deem_json_line(&session->out);
        deem_json_object(&json, NULL);
        write_plan(&json, "cost", "steps", &why->plan);
        write_plan(&json, "cost_with", "steps_with", &why->plan_with);
        write_reasons(&json, session, why->reasons);
        deem_json_end(&json);
        return;
    }
    session->out.stream->wraps = true;
    if (why->plan.plan.outcome == DEEM_PLAN_FOUND) {
        deem_say(&session->out, INK_PLAIN, "%s reaches %s at a cost of %s: %s\n", agent,
                 why->plan.goal.text, deem_number_brief(arena, why->plan.plan.cost),
                 deem_plan_text_line(arena, why->plan.steps, UINT32_MAX));
    } else {
        deem_say(&session->out, INK_PLAIN, "%s finds no plan for %s\n", agent, why->plan.goal.text);
    }
    print_reasons(session, why->reasons);
    if (why->is_in_plan || !why->plan_with.steps.count) return;
    deem_say_raw(&session->out, "\n");
    Table table = {&session->out, "rlr"};
    TABLE_ADD(&table, {0}, {"step", INK_DIM}, {"cost", INK_DIM});
    for (uint32_t i = 0; i < why->plan_with.steps.count; i++) {
        const PlanTextStep *step = &why->plan_with.steps.items[i];
        TABLE_ADD(&table, {deem_arena_format(arena, "%3u", (unsigned)i + 1), INK_DIM},
                  {step->call.text, INK_BOLD}, {deem_number_brief(arena, step->cost)});
    }
    deem_table_print(&table);
}

static ExitCode why_not_step(Session *session, const Mention *action) {
    Mention goal;
    const char *agent = deem_setup_agent_text(session);
    Texts actions = {0};
    EACH (const Option, option, session->model->options) {
        if (!option->is_goal) ARENA_PUSH(&session->arena, actions, option->label.text);
    }
    if (!read_mention(session, session_flag(session, FLAG_GOAL)->text, &goal) ||
        !check_name(session, agent, "goal", goal.name, option_names(session, true)) ||
        !check_name(session, "the project", "action", action->name, actions))
        return EXIT_USAGE;
    Variant variant;
    WhyNotStep why;
    if (!deem_session_variant(session, session->arguments.operands.items[0], &variant))
        return EXIT_USAGE;
    if (!deem_why_not_step(&session->inspector, variant, &goal, action, &why))
        return deem_setup_failure(session, EXIT_USAGE);
    print_step_answer(session, agent, &why);
    return EXIT_OK;
}

ExitCode deem_command_why(Session *session) {
    Mention option;
    if (!read_mention(session, session->arguments.operands.items[1], &option)) return EXIT_USAGE;
    ExitCode code = deem_setup(session);
    if (code) return code;
    Probe probe;
    if (!deem_probe_open(&probe, &session->inspector))
        return deem_setup_failure(session, EXIT_FINDINGS);
    return session_flag(session, FLAG_GOAL)->is_given ? why_not_step(session, &option)
                                                      : why_not_option(session, &probe, &option);
}
