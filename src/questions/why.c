/* What dropped an option or beat it, in words. */
#include "questions/why.h"

#include "host/text/decision_text.h"
#include "state/call.h"
#include "state/domain.h"

typedef struct Telling {
    Probe *probe;
    const Inspector *inspector;
    Choices choices;
    const Mention *mention;
    Target target;
    WhyNot *why;
} Telling;

static void tell(Telling *telling, uint32_t depth, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);

static void tell(Telling *telling, uint32_t depth, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = deem_arena_vformat(telling->probe->arena, format, arguments);
    va_end(arguments);
    ARENA_PUSH(telling->probe->arena, telling->why->reasons, (WhyLine){depth, text, place});
}

static const Option *option_of(const Telling *telling, const Choice *choice) {
    return deem_choice_ability(&telling->choices, choice)->option;
}

static const char *brief(const Telling *telling, double number) {
    return deem_number_brief(telling->probe->arena, number);
}

/* False if it was dropped before it had any. */
static bool read_arguments(const Telling *telling, const Choice *choice, Value *arguments) {
    const Option *option = option_of(telling, choice);
    for (uint32_t i = 0; i < choice->option.arg_count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        deem_value_import(telling->probe->view, parameter->type, parameter->enumeration,
                          &choice->option.args[i], &arguments[i]);
    }
    return choice->option.arg_count == option->parameters.count;
}

static bool is_target(const Telling *telling, const Choice *choice) {
    Value arguments[MAX_PARAMETERS] = {0};
    bool is_bound = read_arguments(telling, choice, arguments);
    return deem_target_fits(&telling->target, option_of(telling, choice),
                            is_bound ? arguments : NULL);
}

/* The best that fits, or else the group that would have had it. */
static const Choice *find_choice(const Telling *telling) {
    const Choice *best = NULL, *group = NULL;
    EACH (const Choice, choice, telling->choices.all) {
        if (choice->option.dropped &&
            deem_group_holds(telling->probe->type, choice->ability, telling->target.name))
            group = choice;
        if (!is_target(telling, choice) || (best && best->is_taken)) continue;
        if (!best || choice->is_taken || choice->option.score > best->option.score) best = choice;
    }
    return best ? best : group;
}

static void tell_score(Telling *telling, uint32_t depth, const Choice *choice) {
    const Option *option = option_of(telling, choice);
    for (uint32_t i = 0; i < choice->considerations.count; i++) {
        const deem_consideration *read = &choice->considerations.items[i];
        const Consideration *written =
            &telling->inspector->model->considerations.items[option->considerations.items[i]];
        tell(telling, depth, written->label.place, "%s scores %s for an input of %s", read->text,
             brief(telling, read->score), brief(telling, read->input));
    }
    if (choice->option.priority != 1) {
        tell(telling, depth, option->priority.place, "its priority is %s",
             brief(telling, choice->option.priority));
    }
    float inertia = choice->ability->inertia;
    if (choice->option.is_running && inertia)
        tell(telling, depth, (Place){0}, "it is running, so inertia adds %s%%",
             brief(telling, inertia * 100));
}

/* Every one that is false, where the engine stops at the first. */
static uint32_t tell_conditions(Telling *telling, const Choice *choice, Conditions conditions,
                                const char *verb) {
    Value arguments[MAX_PARAMETERS] = {0};
    const bool is_bound = read_arguments(telling, choice, arguments);
    uint32_t count = 0;
    EACH (const Formula, condition, conditions) {
        Scope scope = inspector_scope(telling->inspector, arguments);
        if ((!is_bound && model_node(scope.view->model, condition->expr)->parameters) ||
            deem_evaluate_bool(&scope, condition->expr))
            continue;
        tell(telling, 1, condition->place, "it %s %s%s", verb, condition->text,
             deem_readings(telling->inspector, condition, arguments));
        count++;
    }
    return count;
}

static const Ability *target_ability(const Telling *telling) {
    const AgentType *type = telling->probe->type;
    uint32_t index = deem_ability_find(type, telling->target.name, false);
    if (index == NO_INDEX) index = deem_ability_find(type, telling->target.name, true);
    return &type->abilities.items[index];
}

/* Each argument that was asked for, and that its parameter cannot take now. */
static void tell_unoffered(Telling *telling) {
    const Probe *probe = telling->probe;
    const Target *target = &telling->target;
    const Option *option = target_ability(telling)->option;
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        const uint32_t needed = parameter->is_dependent ? (2u << i) - 1 : 1u << i;
        if ((target->given & needed) != needed || parameter->domain == DOMAIN_GIVEN ||
            parameter->domain == DOMAIN_ASKER)
            continue;
        Scope scope = inspector_scope(telling->inspector, target->arguments);
        const Candidates values = deem_domain_collect(&scope, parameter, NULL, probe->arena);
        uint32_t at = 0;
        while (at < values.count && !same_value(candidate_at(&values, at), target->arguments[i]))
            at++;
        if (at < values.count) continue;
        tell(telling, 1, parameter->label.place, "`%s` cannot be %s: %s", parameter->label.text,
             telling->mention->arguments.items[i],
             deem_unoffered_reason(probe, parameter, target->arguments[i]));
    }
}

static void tell_drop(Telling *telling, const Choice *choice) {
    const Option *option = option_of(telling, choice);
    const deem_drop drop = choice->option.dropped;
    const char *text = deem_drop_text(telling->inspector, &telling->choices, choice);
    telling->why->dropped = deem_drop_word(drop);
    telling->why->is_hopeless =
        drop == DEEM_DROP_UNASKED || drop == DEEM_DROP_SET_ASIDE ||
        drop == DEEM_DROP_BEING_HELPED ||
        (!option->parameters.count && !choice->group && drop <= DEEM_DROP_RESTING);
    if (drop == DEEM_DROP_REQUIRES) {
        tell(telling, 0, option->label.place, "%s is dropped", choice->call.text);
        uint32_t count = tell_conditions(telling, choice, option->requires, "requires");
        if (is_group(option))
            count += tell_conditions(telling, choice, option->whiles, "runs only while");
        if (!count) tell(telling, 1, (Place){0}, "it %s", text);
        return;
    }
    Place place = drop == DEEM_DROP_COOLDOWN ? option->cooldown.place : option->label.place;
    tell(telling, 0, place, "%s is dropped: %s", choice->call.text, text);
    if (drop == DEEM_DROP_ZERO) tell_score(telling, 1, choice);
    if (drop == DEEM_DROP_NO_ARGUMENTS && is_target(telling, choice)) tell_unoffered(telling);
    if (drop != DEEM_DROP_MET) return;
    EACH (const Formula, condition, option->conditions)
        tell(telling, 1, condition->place, "%s holds", condition->text);
}

/* The pick that has set it aside. */
static const Choice *find_winner(const Telling *telling, const Choice *loser) {
    EACH (const Choice, choice, telling->choices.all) {
        if (choice->option.is_picked && choice->group == loser->group &&
            are_rivals(option_of(telling, choice), option_of(telling, loser)))
            return choice;
    }
    return NULL;
}

static const char *how_it_won(const Telling *telling, const Choice *loser, const Choice *winner) {
    Arena *arena = telling->probe->arena;
    const Choice *group = group_of(&telling->choices, loser);
    Select select = group ? group->ability->selector->select : telling->probe->type->select;
    if (winner->option.tier != loser->option.tier) {
        return deem_arena_format(arena, "is in tier %ld, above tier %ld", (long)winner->option.tier,
                                 (long)loser->option.tier);
    }
    if (select == SELECT_FIRST && winner->ability != loser->ability) return "is listed first";
    if (draws_at_random(select)) return "is drawn at random";
    if (winner->option.score == loser->option.score) return "ties with it, and comes first";
    return deem_arena_format(arena, "scores %s", brief(telling, winner->option.score));
}

static void tell_defeat(Telling *telling, const Choice *loser) {
    const Choice *winner = find_winner(telling, loser);
    tell(telling, 0, option_of(telling, loser)->label.place, "%s scores %s", loser->call.text,
         brief(telling, loser->option.score));
    tell_score(telling, 1, loser);
    if (!winner) {
        tell(telling, 0, (Place){0}, "the game has commanded what holds its channel");
        return;
    }
    if (!telling->why->dropped && !telling->why->beaten_by)
        telling->why->beaten_by = winner->call.text;
    tell(telling, 0, option_of(telling, winner)->label.place, "%s beats it, as it %s",
         winner->call.text, how_it_won(telling, loser, winner));
    tell_score(telling, 1, winner);
}

static void tell_of_absence(Telling *telling) {
    const AgentType *type = telling->probe->type;
    const Ability *ability = target_ability(telling);
    telling->why->is_hopeless = !deem_is_scored(type, (uint32_t)(ability - type->abilities.items));
    telling->why->dropped =
        telling->why->is_hopeless ? NULL : deem_drop_word(DEEM_DROP_NO_ARGUMENTS);
    const char *reason =
        !telling->why->is_hopeless
            ? "is not among the options: its parameters do not offer those arguments now"
        : ability->is_step
            ? "only serves the planner, unless it has `use: option` or `both`; ask with a goal"
            : "is only run by others, and never scored";
    tell(telling, 0, ability->option->label.place, "%s %s", telling->mention->text, reason);
    if (!telling->why->is_hopeless) tell_unoffered(telling);
}

static void tell_reasons(Telling *telling) {
    const Choice *choice = find_choice(telling);
    /* A group that has run out of options has scored all that there are. */
    if (!choice || (choice->option.dropped == DEEM_DROP_NO_OPTIONS && !is_target(telling, choice)))
        tell_of_absence(telling);
    for (; choice; choice = group_of(&telling->choices, choice)) {
        const Choice *group = group_of(&telling->choices, choice);
        if (choice->option.dropped == DEEM_DROP_NO_OPTIONS && telling->why->dropped) continue;
        if (choice->option.dropped) {
            tell_drop(telling, choice);
        } else if (!choice->option.is_picked) {
            tell_defeat(telling, choice);
        } else if (group && !group->is_taken) {
            tell(telling, 0, (Place){0}, "%s is the best in %s", choice->call.text,
                 group->call.text);
        }
        /* An option that cannot start leaves its group to the others. */
        if (telling->why->dropped && group && !group->option.dropped) break;
    }
}

/* The default action runs while `main` is free. One that is scored too can also be picked. */
static void aim_at_fallback(Telling *telling) {
    const AgentType *type = telling->probe->type;
    const Target fallback = {.is_fallback = true};
    if (type->default_ability == NO_INDEX ||
        option_at(type, type->default_ability)->label.name != telling->target.name)
        return;
    uint32_t index = deem_ability_find(type, telling->target.name, false);
    if (deem_is_scored(type, index) && !deem_probe_ask(telling->probe, &fallback).has_target)
        return;
    telling->target = fallback;
    telling->why->is_fallback = true;
}

bool deem_why_not(Probe *probe, const Mention *option, WhyNot *why) {
    *why = (WhyNot){0};
    Telling telling = {probe, probe->inspector, .mention = option, .why = why};
    if (!deem_target_read(probe, option, &telling.target) ||
        !deem_inspector_decide(probe->inspector, &telling.choices))
        return false;
    aim_at_fallback(&telling);
    why->is_picked = deem_probe_ask(probe, &telling.target).has_target;
    Texts paths = deem_pick_paths(probe->arena, &telling.choices);
    why->picks = paths.count ? deem_join(probe->arena, paths, " and ") : "nothing";
    if (why->is_fallback) {
        const Label *label = &option_at(probe->type, probe->type->default_ability)->label;
        if (why->is_picked) {
            why->picks = deem_arena_format(probe->arena, "%s, and falls back on %s", why->picks,
                                           label->text);
        } else {
            tell(&telling, 0, label->place,
                 "%s is only the default action, which runs when nothing is picked", label->text);
        }
    }
    if (why->is_picked) return true;
    if (telling.target.name) {
        tell_reasons(&telling);
    } else {
        why->beaten_by = telling.choices.pick->call.text;
    }
    if (why->dropped) why->beaten_by = NULL;
    if (!why->is_hopeless) why->ways = deem_find_ways(probe, &telling.target);
    return true;
}
