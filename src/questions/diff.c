/* Finds what two projects have in common and what was edited, and shares the effort out. */
#include "base/attempt.h"
#include "base/number.h"
#include "host/text/decision_text.h"
#include "model/fingerprint.h"
#include "questions/differ.h"

/* For each agent type. Rounds from a later moment count for a third. */
enum {
    ROUNDS = 240,
    ROUNDS_UNEDITED = 6,
    ROUNDS_OF_PLANS = 60,
    ROUNDS_LATE = 12,
    LEAST_ROUNDS = 2
};

static uint64_t key_of(const DefinitionPrint *print) {
    return hash_add(hash_add(deem_name_of(print->name), print->section), print->print);
}

static void name_edit(Differ *differ, const DefinitionPrint *print) {
    /* The print of an expression is of its text, which reformatting changes. */
    if (print->section == SECTION_OF_EXPRESSIONS) return;
    const char *name =
        deem_arena_format(differ->kept, "%s.%s", deem_section_text(print->section), print->name);
    EACH (const char *, other, differ->diff->edited) {
        if (!strcmp(*other, name)) return;
    }
    ARENA_PUSH(differ->kept, differ->diff->edited, name);
}

/* The options that differ. Tells whether anything else does that a type's own print leaves out. */
static bool find_edits(Differ *differ, const Fingerprints *prints, Map *options) {
    Arena *arena = &differ->scratch;
    bool is_ground_edited = false;
    for (int side = 0; side < SIDES; side++) {
        Map others = {0};
        EACH (const DefinitionPrint, print, prints[!side].definitions)
            deem_map_put(arena, &others, key_of(print), 0);
        EACH (const DefinitionPrint, print, prints[side].definitions) {
            if (map_get(&others, key_of(print)) != NO_INDEX) continue;
            name_edit(differ, print);
            const PrintSection section = print->section;
            if (section == SECTION_OF_ACTIONS || section == SECTION_OF_GOALS) {
                deem_map_put(arena, options, deem_name_of(print->name), 0);
            } else {
                is_ground_edited |=
                    section != SECTION_OF_CONSTANTS && section != SECTION_OF_CURVES &&
                    section != SECTION_OF_CONSIDERATIONS && section != SECTION_OF_AGENTS &&
                    section != SECTION_OF_EXPRESSIONS;
            }
        }
    }
    return is_ground_edited;
}

static void list_edited(Differ *differ, Compared *compared, const Map *options) {
    for (int side = 0; side < SIDES; side++) {
        const AgentType *type = compared->types[side];
        for (uint32_t i = 0; i < type->abilities.count; i++) {
            const Label *label = &option_at(type, i)->label;
            if (map_get(options, label->name) == NO_INDEX) continue;
            if (deem_is_scored(type, i))
                ARENA_PUSH(differ->kept, compared->edited_options, label->text);
            if (type->abilities.items[i].is_step || needs_search(option_at(type, i)))
                ARENA_PUSH(differ->kept, compared->edited_steps, label->text);
        }
    }
}

static bool have_other_costs(Model *const *models, const Compared *compared) {
    EACH (const Ability, step, compared->types[OLD]->abilities) {
        const uint32_t twin =
            deem_ability_find(compared->types[NEW], step->option->label.name, false);
        if (!step->is_step || twin == NO_INDEX) continue;
        const Node *old = model_node(models[OLD], step->option->cost.expr),
                   *new = model_node(models[NEW], option_at(compared->types[NEW], twin)->cost.expr);
        if (old->op != new->op ||
            (old->op == OP_CONSTANT && !same_value(old->constant, new->constant)))
            return true;
    }
    return false;
}

static void tell_of_fallbacks(Differ *differ, const Compared *compared) {
    const char *type = compared->types[OLD]->label.text;
    const char *old = fallback_of(compared->types[OLD]), *new = fallback_of(compared->types[NEW]);
    if (!have_other_fallbacks(compared->types[OLD], compared->types[NEW])) return;
    EACH (const Difference, difference, differ->diff->differences) {
        const Conduct *conducts = difference->conducts;
        if (!strcmp(difference->type, type) && !conducts[OLD].pick && !conducts[NEW].pick &&
            !difference->moment.goal)
            return;
    }
    ARENA_PUSH(differ->kept, differ->diff->remarks,
               deem_arena_format(differ->kept,
                                 "%s falls back on %s in the old, and on %s in the new", type,
                                 old ? old : "nothing", new ? new : "nothing"));
}

static void match_types(Differ *differ) {
    Model *const *models = differ->request->models;
    const Fingerprints prints[] = {deem_fingerprints_make(models[OLD], &differ->scratch),
                                   deem_fingerprints_make(models[NEW], &differ->scratch)};
    Map options = {0};
    const bool is_ground_edited = find_edits(differ, prints, &options);
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < models[side]->agents.count; i++) {
            const AgentType *type = &models[side]->agents.items[i];
            const char *name = deem_arena_format(differ->kept, "%s", type->label.text);
            uint32_t other = model_find(models[!side], NAME_AGENT, type->label.name);
            if (other == NO_INDEX) ARENA_PUSH(differ->kept, differ->diff->only_in[side], name);
            if (other == NO_INDEX || side == NEW) continue;
            Compared compared = {{type, &models[NEW]->agents.items[other]},
                                 is_ground_edited ||
                                     prints[OLD].agents[i] != prints[NEW].agents[other]};
            compared.has_other_costs = have_other_costs(models, &compared);
            list_edited(differ, &compared, &options);
            ARENA_PUSH(differ->kept, differ->compared, compared);
            ARENA_PUSH(differ->kept, differ->diff->compared, name);
        }
    }
    arena_reset(&differ->scratch);
}

static void aim_from_stages(Differ *differ, const Compared *compared, const char *goal,
                            double rounds, bool turns_methods) {
    double weight = 0;
    EACH (const Moment, stage, compared->stages) weight += stage->at == 0 ? 1 : goal ? 0 : 1.0 / 3;
    rounds = (compared->is_edited ? rounds : ROUNDS_UNEDITED) * differ->request->effort / weight;
    EACH (const Moment, stage, compared->stages) {
        if (stage->at > 0 && (goal || !compared->is_edited)) continue;
        Moment moment = *stage;
        moment.goal = goal;
        deem_diff_aim(differ, compared, &moment,
                      (Effort){(uint32_t)MAX(stage->at == 0 ? rounds : rounds / 3, LEAST_ROUNDS),
                               turns_methods, compared->is_edited});
    }
    EACH (const Moment, stage, differ->late)
        deem_diff_aim(differ, compared, stage, (Effort){ROUNDS_LATE, turns_methods});
    differ->late.count = 0;
}

static void aim_at_type(Differ *differ, const Compared *compared, bool turns_methods) {
    aim_from_stages(differ, compared, NULL, ROUNDS, turns_methods);
    EACH (const Ability, ability, compared->types[OLD]->abilities) {
        const Option *goal = ability->option;
        if (!needs_search(goal) || ability->path ||
            deem_ability_find(compared->types[NEW], goal->label.name, goal->is_goal) == NO_INDEX)
            continue;
        aim_from_stages(differ, compared, goal->label.text, ROUNDS_OF_PLANS, turns_methods);
    }
}

static bool mentions(const char *text, const char *name) {
    return text && !strncmp(text, name, strlen(name)) &&
           (!text[strlen(name)] || text[strlen(name)] == '(');
}

/* Whether each edit has shown itself with the methods as they are. */
static bool is_accounted_for(const Differ *differ, const Compared *compared) {
    uint32_t found = 0, shown = 0;
    EACH (const Difference, difference, differ->diff->differences)
        found += !strcmp(difference->type, compared->types[OLD]->label.text);
    EACH (const char *, name, compared->edited_options) {
        bool is_shown = false;
        EACH (const Difference, difference, differ->diff->differences) {
            is_shown |= mentions(difference->conducts[OLD].pick, *name) ||
                        mentions(difference->conducts[NEW].pick, *name) ||
                        mentions(difference->moment.goal, *name);
        }
        shown += is_shown;
    }
    return found && shown == compared->edited_options.count;
}

/* Its seconds if they are fixed, and else as it is written. */
static const char *cooldown_text(Arena *arena, const Model *model, const Option *option) {
    const Node *node = model_node(model, option->cooldown.expr);
    if (option->cooldown.expr && node->op != OP_CONSTANT)
        return deem_arena_format(arena, "`%s`", option->cooldown.text);
    const float seconds = option->cooldown.expr ? node->constant.f : 0;
    return deem_arena_format(arena, "%s s", deem_float_text(seconds).text);
}

static bool is_shown_after_play(const Differ *differ, const char *type, const char *option) {
    EACH (const Difference, difference, differ->diff->differences) {
        if (difference->moment.at > 0 && !strcmp(difference->type, type) &&
            (mentions(difference->conducts[OLD].pick, option) ||
             mentions(difference->conducts[NEW].pick, option)))
            return true;
    }
    return false;
}

static bool is_first_of_name(const AgentType *type, const Ability *ability) {
    return deem_ability_find(type, ability->option->label.name, ability->option->is_goal) ==
           (uint32_t)(ability - type->abilities.items);
}

/* An example can set variables only after its play, so it cannot make an option run first. */
static void tell_of_cooldowns(Differ *differ, const Compared *compared) {
    Model *const *models = differ->request->models;
    const char *type = compared->types[OLD]->label.text;
    EACH (const Ability, ability, compared->types[OLD]->abilities) {
        const Option *option = ability->option;
        const uint32_t twin =
            deem_ability_find(compared->types[NEW], option->label.name, option->is_goal);
        if (twin == NO_INDEX || option->is_action_goal ||
            !is_first_of_name(compared->types[OLD], ability))
            continue;
        const char *old = cooldown_text(differ->kept, models[OLD], option);
        const char *new =
            cooldown_text(differ->kept, models[NEW], option_at(compared->types[NEW], twin));
        if (!strcmp(old, new) || is_shown_after_play(differ, type, option->label.text)) continue;
        ARENA_PUSH(
            differ->kept, differ->diff->remarks,
            deem_arena_format(differ->kept,
                              "%s's %s has a cooldown of %s in the old, and of %s in the new", type,
                              option->label.text, old, new));
    }
}

static void compare(void *context) {
    Differ *differ = context;
    const DiffRequest *request = differ->request;
    match_types(differ);
    if (!differ->compared.count) return;
    if (!request->only.scenario) deem_diff_play(differ, NULL);
    EACH (const Scenario, scenario, request->models[OLD]->scenarios) {
        if (model_find(request->models[NEW], NAME_SCENARIO, scenario->label.name) != NO_INDEX &&
            (!request->only.scenario || !strcmp(request->only.scenario, scenario->label.text)))
            deem_diff_play(differ, deem_arena_format(differ->kept, "%s", scenario->label.text));
    }
    differ->diff->states =
        request->only.set.count || request->only.methods.count ? 0 : differ->diff->states;
    EACH (const Compared, compared, differ->compared) {
        aim_at_type(differ, compared, false);
        if (compared->is_edited && request->models[OLD]->methods.count &&
            !is_accounted_for(differ, compared))
            aim_at_type(differ, compared, true);
        tell_of_fallbacks(differ, compared);
        if (compared->is_edited) tell_of_cooldowns(differ, compared);
    }
}

const char *deem_diff(Arena *arena, const DiffRequest *request, Diff *diff) {
    *diff = (Diff){0};
    Differ differ = {arena, arena_like(arena), request, diff};
    const char *only = request->only.agent;
    if (only) differ.agents = deem_nearest_start(only, strlen(only));
    /* Thousands of states that nobody asked for would fill the log. */
    const Log logs[] = {request->models[OLD]->log, request->models[NEW]->log};
    for (int side = 0; side < SIDES; side++) request->models[side]->log = (Log){0};
    bool had_memory = deem_attempt(arena, compare, &differ);
    for (int side = 0; side < SIDES; side++) request->models[side]->log = logs[side];
    deem_pair_close(&differ.stage);
    deem_pair_close(&differ.replay);
    deem_arena_free(&differ.scratch);
    if (!had_memory) deem_arena_fail(arena);
    if (!differ.compared.count) return "they have no agent type in common";
    if (diff->states || diff->is_cut_short) return NULL;
    if (differ.error || !only) return differ.error ? differ.error : "no agent is in both";
    EACH (const char *, type, diff->compared) deem_nearest_offer(&differ.agents, *type);
    const bool is_near = differ.agents.best && strcmp(differ.agents.best, only) != 0;
    return deem_arena_format(arena, "the agent `%s` is not in both%s%s", only, is_near ? "; " : "",
                             is_near ? deem_nearest_help(arena, &differ.agents) : "");
}
