/* Expectations of tests that pass whatever happens, and events that never do. */
#include "base/number.h"
#include "lint/linter.h"

static void report_unticked(Linter *linter, Place place, const char *key, const char *help) {
    HELP(linter,
         deem_lint_report(linter, RULE_VACUOUS_TEST, place,
                          "`%s` is never checked, as `run: 0` has no tick", key),
         "%s", help);
}

static void check_is_ticked(Linter *linter, const Expectations *expect) {
    if (expect->always.count) {
        report_unticked(linter, expect->always.items->place, "always",
                        "give `run` some seconds, or write `holds` to check the start");
    }
    if (expect->shares.count) {
        report_unticked(linter, expect->shares.items->action.place, "share",
                        "give `run` some seconds");
    }
    if (expect->never.count)
        report_unticked(linter, expect->never.items->place, "never", "give `run` some seconds");
}

static void check_events(Linter *linter, const Test *test) {
    EACH (const ScenarioEvent, event, test->events) {
        if (event->at <= test->seconds) continue;
        HELP(linter,
             deem_lint_report(linter, RULE_VACUOUS_TEST, event->place,
                              "this event never happens, as %s",
                              test->runs ? "`run` ends before it" : "the test has no `run`"),
             "give `run` at least %s seconds, or move the event", deem_double_text(event->at).text);
    }
}

static const Spawn *find_spawn(Linter *linter, Spawns spawns, uint32_t name) {
    budget_spend(&linter->budget, 1 + spawns.count / 4);
    EACH (const Spawn, spawn, spawns) {
        if (spawn->name == name) return spawn;
    }
    return NULL;
}

/* Null for a test without an agent. */
static const Spawn *spawn_of_agent(Linter *linter, const Test *test) {
    const Model *model = linter->model;
    if (test->agent_name == NO_INDEX) return NULL;
    const Spawn *spawn = find_spawn(linter, test->spawns, test->agent_name);
    if (!spawn) spawn = find_spawn(linter, model->entities, test->agent_name);
    if (spawn || test->scenario == NO_INDEX) return spawn;
    const Scenario *scenario = &model->scenarios.items[test->scenario];
    spawn = find_spawn(linter, scenario->spawns, test->agent_name);
    EACH (const ScenarioEvent, event, scenario->events) {
        if (!spawn) spawn = find_spawn(linter, event->spawns, test->agent_name);
    }
    return spawn;
}

static bool has_action(Linter *linter, const AgentType *type, const Mention *action) {
    budget_spend(&linter->budget, 1 + type->abilities.count / 4);
    return deem_ability_find(type, deem_name_of(action->name), false) != NO_INDEX;
}

static bool may_change_type(Linter *linter, const AgentType *type) {
    EACH (const Ability, ability, type->abilities) {
        budget_spend(&linter->budget, 1 + ability->option->steps.count / 4);
        if (becomes_another(ability->option)) return true;
    }
    return false;
}

/* Who lacks the action, as the subject of a message; null if it may start. */
static const char *who_lacks(Linter *linter, const Test *test, const Mention *action) {
    const Model *model = linter->model;
    const Spawn *spawn = spawn_of_agent(linter, test);
    uint32_t agent = spawn ? spawn->agent : test->agent_type;
    if (agent != NO_INDEX && !may_change_type(linter, &model->agents.items[agent])) {
        const AgentType *type = &model->agents.items[agent];
        return has_action(linter, type, action) ? NULL
                                                : PHRASE(linter, "`%s` has no", type->label.text);
    }
    if (spawn && agent == NO_INDEX) return "an entity without a brain has no";
    EACH (const AgentType, type, model->agents) {
        if (has_action(linter, type, action)) return NULL;
    }
    return "no agent has the";
}

void deem_lint_expectations(Linter *linter) {
    EACH (const Test, test, linter->model->tests) {
        if (test->runs && test->seconds == 0) check_is_ticked(linter, &test->expect);
        check_events(linter, test);
        EACH (const Mention, action, test->expect.never) {
            const char *lacker = who_lacks(linter, test, action);
            if (!lacker) continue;
            HELP(linter,
                 deem_lint_report(linter, RULE_VACUOUS_TEST, action->place,
                                  "this cannot fail, as %s action `%s`", lacker, action->name),
                 "test an agent that has it, or name another action");
        }
    }
}
