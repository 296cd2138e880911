/* Why a plan leaves an action out. To find the cheapest plan that has it, the action is given one
 * more effect, and the goal one more condition that only this effect meets. */
#include "document/json/json_pieces.h"
#include "document/rewrite/emit.h"
#include "model/visit.h"
#include "questions/why.h"
#include "state/call.h"

#define MARK "deem_step_taken"

typedef struct Inquiry {
    Inspector *inspector;
    Arena *arena;
    const AgentType *type;
    const Mention *goal, *action;
    const Option *goal_option;
    uint32_t ability;
    Target target;
    WhyNotStep *why;
    bool *is_needed; /* for each variable */
    bool has_grown;
} Inquiry;

static void tell(Inquiry *inquiry, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

static void tell(Inquiry *inquiry, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = deem_arena_vformat(inquiry->arena, format, arguments);
    va_end(arguments);
    ARENA_PUSH(inquiry->arena, inquiry->why->reasons, (WhyLine){0, text, place});
}

static bool plan(Inspector *inspector, const Mention *goal, PlanText *route) {
    deem_search_desc desc = {0};
    if (!deem_plan_text_request(inspector, goal, &desc) ||
        !deem_inspector_check(inspector, deem_search_start(inspector->search, &desc)) ||
        !deem_inspector_check(inspector, deem_search_advance(inspector->search, 0, NULL)) ||
        !deem_plan_text_read(inspector, goal, route))
        return false;
    EACH (deem_why, why, route->why)
        why->text = deem_arena_format(inspector->arena, "%s", why->text);
    return true;
}

static bool is_barred(Inquiry *inquiry) {
    const Ability *ability = &inquiry->type->abilities.items[inquiry->ability];
    const Option *option = ability->option;
    const View *view = inspector_view(inquiry->inspector);
    const bool is_whole = inquiry->target.given == (1u << option->parameters.count) - 1;
    const deem_drop cooling =
        view_cooldown(view, slot_of(view, inquiry->inspector->agent), inquiry->ability,
                      is_whole ? inquiry->target.arguments : NULL, IGNORES_RESTING);
    const char *reason =
        inquiry->goal_option->has_lookahead
            ? "a lookahead takes only what its steps lead to, and the first way through"
        : option->is_on_request ? "it is done only on request"
        : must_be_given(option) ? "it has a parameter without a domain"
        : ability->competes && !ability->is_step
            ? "it only competes by score, unless it has `use: step` or `both`"
        : !ability->is_step             ? "the agent does not list it among its actions"
        : cooling == DEEM_DROP_COOLDOWN ? "it is cooling down"
        : cooling                       ? "it waits to be tried again"
                                        : NULL;
    if (reason)
        tell(inquiry, option->label.place, "the planner may not use %s: %s", option->label.text,
             reason);
    return reason;
}

static void need(Inquiry *inquiry, uint32_t variable) {
    inquiry->has_grown |= !inquiry->is_needed[variable];
    inquiry->is_needed[variable] = true;
}

static void need_node(void *context, Expr expr) {
    Inquiry *inquiry = context;
    const Model *model = inquiry->inspector->model;
    const Node *node = model_node(model, expr);
    const OpInfo info = deem_operations[node->op];
    if (info.subject == SUBJECT_VARIABLE) need(inquiry, node->subject);
    if (info.subject == SUBJECT_NUMBER && info.traits & TRAIT_READS_WORLD && operand_count(node))
        need(inquiry, VARIABLE_POSITION);
    if (info.subject != SUBJECT_METHOD) return;
    EACH (const uint32_t, variable, model->methods.items[node->subject].reads)
        need(inquiry, *variable);
}

static void need_expr(void *context, Expr expr) {
    const Inquiry *inquiry = context;
    deem_visit_nodes(inquiry->inspector->model, expr, TRAIT_READS_WORLD, need_node, context);
}

/* Returns whether any of them is needed. What those read is needed in turn. */
static bool follow_effects(Inquiry *inquiry, Effects effects) {
    bool helps = false;
    EACH (const Effect, effect, effects) {
        if (!inquiry->is_needed[effect->variable]) continue;
        helps = true;
        const Expr parts[] = {effect->owner, effect->value, effect->key, effect->set,
                              effect->filter};
        for (size_t i = 0; i < COUNT_OF(parts); i++) need_expr(inquiry, parts[i]);
    }
    return helps;
}

static bool follow_action(Inquiry *inquiry, const Option *action) {
    bool helps = follow_effects(inquiry, action->effects);
    if (!follow_effects(inquiry, action->expects) && !helps) return false;
    Option bare = *action;
    bare.effects = bare.expects = (Effects){0};
    deem_visit_option(inquiry->inspector->model, &bare, PART_PLANNING, need_expr, inquiry);
    return true;
}

static void list_written(const Inquiry *inquiry, Effects effects, Texts *names) {
    EACH (const Effect, effect, effects) {
        const char *name = inquiry->inspector->model->variables.items[effect->variable].label.text;
        bool is_new = true;
        EACH (const char *, other, *names) is_new &= *other != name;
        if (is_new) ARENA_PUSH(inquiry->arena, *names, name);
    }
}

static bool is_useless(Inquiry *inquiry) {
    const Model *model = inquiry->inspector->model;
    inquiry->is_needed = ARENA_NEW(inquiry->arena, bool, model->variables.count);
    EACH (const Formula, condition, inquiry->goal_option->conditions)
        need_expr(inquiry, condition->expr);
    while (inquiry->has_grown) {
        inquiry->has_grown = false;
        if (inquiry->is_needed[VARIABLE_POSITION]) need(inquiry, VARIABLE_PARENT);
        EACH (const Ability, ability, inquiry->type->abilities) {
            if (ability->is_step) follow_action(inquiry, ability->option);
        }
    }
    const Option *action = option_at(inquiry->type, inquiry->ability);
    if (follow_action(inquiry, action)) return false;
    Texts names = {0};
    list_written(inquiry, action->effects, &names);
    list_written(inquiry, action->expects, &names);
    if (names.count) {
        tell(inquiry, action->label.place,
             "%s cannot help: it changes only %s, which neither %s nor any step towards it reads",
             action->label.text, deem_join(inquiry->arena, names, ", "), inquiry->goal->name);
    } else {
        tell(inquiry, action->label.place, "%s cannot help: it has no `effects` or `expects`",
             action->label.text);
    }
    return true;
}

/* An entity has no name in an action, so it goes through a variable. */
static const char *marking_effect(const Inquiry *inquiry, Writer *variables) {
    Arena *arena = inquiry->arena;
    const Option *action = option_at(inquiry->type, inquiry->ability);
    Texts tests = {0};
    for (uint32_t i = 0; i < action->parameters.count; i++) {
        if (!(inquiry->target.given >> i & 1)) continue;
        const Parameter *parameter = &action->parameters.items[i];
        const Value value = inquiry->target.arguments[i];
        deem_value given = deem_value_export(inspector_view(inquiry->inspector), parameter->type,
                                             parameter->enumeration, value);
        const char *text = deem_value_text(inquiry->inspector, &given);
        if (parameter->type == DEEM_STRING) text = deem_quoted(arena, text);
        if (parameter->type == DEEM_VEC3)
            text = deem_arena_format(arena, "vec3(%.*s)", (int)strlen(text) - 2, text + 1);
        if (parameter->type == DEEM_ENTITY) {
            text = deem_arena_format(arena, MARK "_%u", (unsigned)i);
            deem_write_format(variables, ", \"%s\": {\"type\": \"entity\", \"shared\": true}",
                              text);
        }
        ARENA_PUSH(arena, tests, deem_arena_format(arena, "%s == %s", parameter->label.text, text));
    }
    return deem_arena_format(arena, MARK " = true%s%s", tests.count ? " if " : "",
                             deem_join(arena, tests, " and "));
}

/* Adds to the list with an item at `place` if an agent overrides it, and else to that key of the
 * option's definition. */
static const char *append(const Inquiry *inquiry, Variant *variant, const Option *option,
                          const char *key, Place place, const char *line) {
    Arena *arena = inquiry->arena;
    Address list = deem_address_at(arena, variant->project, place);
    if (list.file && !list.path.items[list.path.count - 1].key) list.path.count--;
    if (!list.file || strcmp(list.path.items->key, "agents") != 0) {
        const char *section = option->is_goal && !option->is_action_goal ? "goals" : "actions";
        list = deem_address_within(
            arena, deem_address_of_definition(arena, variant->project, section, option->label.text),
            (PathStep){key});
    }
    if (!list.file) return "it is not written in a file";
    deem_source *source = &variant->sources.items[list.file->index];
    if (source->text == list.file->text && !list.file->is_json && strchr(source->text, '&')) {
        /* With its aliases written out, the edit reaches no other option. */
        Writer text = deem_growing_writer(arena);
        deem_emit_yaml(&text, list.file->root);
        *source = (deem_source){source->path, text.buffer, text.length};
    }
    return deem_variant_edit(arena, variant, &list, REWRITE_APPEND, deem_quoted(arena, line));
}

static const char *mark_files(const Inquiry *inquiry, Variant *variant) {
    const Option *action = option_at(inquiry->type, inquiry->ability);
    const Option *goal = inquiry->goal_option;
    Writer variables = deem_growing_writer(inquiry->arena);
    deem_write(&variables, "{\"variables\": {\"" MARK "\": \"bool\"");
    const char *effect = marking_effect(inquiry, &variables);
    deem_write(&variables, "}}");
    deem_variant_add(inquiry->arena, variant, "why", variables.buffer);
    const char *refusal =
        append(inquiry, variant, action, "expects",
               action->expects.count ? action->expects.items->place : (Place){0}, effect);
    if (refusal) return refusal;
    return append(inquiry, variant, goal, goal->is_action_goal ? "requires" : "conditions",
                  goal->conditions.count ? goal->conditions.items->place : (Place){0}, MARK);
}

/* A reload forgets what methods were told to return. */
static bool take_model(const Inquiry *inquiry, Model *model) {
    Inspector *inspector = inquiry->inspector;
    const View *view = inspector_view(inspector);
    const Model *old = inspector->model;
    deem_value *returns = ARENA_NEW(inquiry->arena, deem_value, old->methods.count);
    for (uint32_t i = 0; i < old->methods.count; i++) {
        const Method *method = &old->methods.items[i];
        if (!view->overrides[i].is_set) continue;
        returns[i] =
            deem_value_export(view, method->returns, method->enumeration, view->overrides[i].value);
        if (returns[i].text)
            returns[i].text = deem_arena_format(inquiry->arena, "%s", returns[i].text);
    }
    deem_entity entities[MAX_PARAMETERS] = {0};
    const Option *action = option_at(inquiry->type, inquiry->ability);
    for (uint32_t i = 0; i < action->parameters.count; i++) {
        if (action->parameters.items[i].type == DEEM_ENTITY)
            entities[i] = handle_of(view, inquiry->target.arguments[i].u);
    }
    if (!deem_inspector_check(inspector, deem_world_reload(inspector->world, model))) return false;
    inspector->model = model;
    for (uint32_t i = 0; i < old->methods.count; i++) {
        if (returns[i].type)
            deem_world_override(inspector->world, old->methods.items[i].label.name, &returns[i]);
    }
    for (unsigned i = 0; i < MAX_PARAMETERS; i++) {
        if (!entities[i]) continue;
        deem_world_set(inspector->world, DEEM_NONE,
                       deem_name_of(deem_arena_format(inquiry->arena, MARK "_%u", i)),
                       &(deem_value){.type = DEEM_ENTITY, .entity = entities[i]});
    }
    return true;
}

static bool plan_with_action(Inquiry *inquiry, Variant *variant) {
    Inspector *inspector = inquiry->inspector;
    const char *refusal = mark_files(inquiry, variant);
    Load load = {0};
    if (!refusal && deem_variant_load(variant, &load) != DEEM_OK)
        refusal = deem_load_error(inquiry->arena, &load);
    if (refusal) deem_inspector_fail(inspector, "no plan can be made to have it: %s", refusal);
    bool is_taken = !refusal && take_model(inquiry, load.model);
    deem_load_close(&load);
    /* The same arguments as the first plan took. */
    const CallText chosen = inquiry->why->plan.goal;
    Mention goal = {
        chosen.text, chosen.name, chosen.args.count > 0, {chosen.args.items, chosen.args.count}};
    return is_taken && plan(inspector, &goal, &inquiry->why->plan_with);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

/* The planner tells of the marked files. The same line in the real one is the nearest that reads
 * alike. */
static Place place_of(const Variant *variant, const deem_why *why) {
    EACH (const SourceFile, file, variant->project->files) {
        if (strcmp(file->path, why->file) != 0) continue;
        const char *marked = variant->sources.items[file->index].text;
        for (uint32_t line = 1; line < why->line; line++) marked = next_line(marked);
        marked += strspn(marked, " ");
        Place nearest = {file->index};
        uint32_t line = 1;
        for (const char *text = file->text; *text; text = next_line(text), line++) {
            if (strncmp(text + strspn(text, " "), marked, strcspn(marked, "\r\n")) != 0) continue;
            if (!nearest.line || (line <= why->line || line - why->line < why->line - nearest.line))
                nearest.line = line;
            if (line >= why->line) break;
        }
        return nearest;
    }
    return (Place){0};
}

/* Whether the plan with the action has every step of the one without, in their order. */
static bool spares_no_step(const WhyNotStep *why) {
    uint32_t met = 0;
    EACH (const PlanTextStep, step, why->plan_with.steps) {
        met += met < why->plan.steps.count &&
               !strcmp(step->call.text, why->plan.steps.items[met].call.text);
    }
    return why->plan.plan.outcome == DEEM_PLAN_FOUND && met == why->plan.steps.count;
}

static void tell_outcome(Inquiry *inquiry, const Variant *variant, Place place) {
    const WhyNotStep *why = inquiry->why;
    const deem_plan *with = &why->plan_with.plan;
    const char *action = inquiry->action->text;
    if (with->outcome == DEEM_PLAN_FOUND) {
        double more = with->cost - why->plan.plan.cost;
        const char *cost = deem_number_brief(inquiry->arena, with->cost);
        const char *which = with->is_cheapest ? "cheapest" : "best found";
        if (more > 1e-6 * with->cost) {
            tell(inquiry, place, "the %s plan with %s costs %s, which is %s more", which, action,
                 cost, deem_number_brief(inquiry->arena, more));
        } else {
            tell(inquiry, place,
                 "the %s plan with %s costs %s, which is no more: the search came upon the other "
                 "first",
                 which, action, cost);
        }
        if (spares_no_step(why))
            tell(inquiry, (Place){0}, "that plan only adds to the other, and spares no step of it");
        return;
    }
    tell(inquiry, place,
         with->outcome == DEEM_PLAN_LIMIT ? "the search for a plan with %s met a limit"
                                          : "no plan can have %s",
         action);
    EACH (const deem_why, line, why->plan_with.why) {
        if (strstr(line->text, MARK)) continue;
        uint32_t depth = MIN(line->depth, why->reasons.items[why->reasons.count - 1].depth) + 1;
        ARENA_PUSH(inquiry->arena, inquiry->why->reasons,
                   (WhyLine){depth, line->text, place_of(variant, line)});
    }
}

static bool read_action(Inquiry *inquiry) {
    Probe probe;
    deem_probe_attach(&probe, inquiry->inspector,
                      slot_of(inspector_view(inquiry->inspector), inquiry->inspector->agent));
    if (!deem_target_read(&probe, inquiry->action, &inquiry->target)) return false;
    Mention loose = *inquiry->action;
    loose.wildcards = ~inquiry->target.given;
    EACH (const PlanTextStep, step, inquiry->why->plan.steps)
        inquiry->why->is_in_plan |= deem_mention_fits(&loose, &step->call);
    return true;
}

bool deem_why_not_step(Inspector *inspector, Variant variant, const Mention *goal,
                       const Mention *action, WhyNotStep *why) {
    *why = (WhyNotStep){0};
    Inquiry inquiry = {inspector, inspector->arena, deem_inspector_agent_type(inspector),
                       goal,      action,           .why = why};
    if (!inquiry.type || !plan(inspector, goal, &why->plan)) return false;
    uint32_t index = deem_ability_find(inquiry.type, deem_name_of(goal->name), true);
    if (index == NO_INDEX) index = deem_ability_find(inquiry.type, deem_name_of(goal->name), false);
    inquiry.goal_option = option_at(inquiry.type, index);
    inquiry.ability = deem_ability_find(inquiry.type, deem_name_of(action->name), false);
    if (inquiry.ability == NO_INDEX) {
        tell(&inquiry, inquiry.type->label.place,
             "the planner may not use %s: %s does not list it among its actions", action->name,
             inquiry.type->label.text);
        return true;
    }
    if (!read_action(&inquiry)) return false;
    const Place place = option_at(inquiry.type, inquiry.ability)->label.place;
    if (why->is_in_plan) {
        why->plan_with = why->plan;
        tell(&inquiry, place, "the plan has %s already", action->text);
        return true;
    }
    if (is_barred(&inquiry) || is_useless(&inquiry)) return true;
    if (why->plan.plan.outcome == DEEM_PLAN_IMPOSSIBLE) {
        tell(&inquiry, inquiry.goal_option->label.place, "%s has no plan, with %s or without",
             goal->name, action->text);
        why->plan_with = why->plan;
        EACH (const deem_why, line, why->plan.why)
            ARENA_PUSH(inquiry.arena, why->reasons,
                       (WhyLine){line->depth + 1, line->text, place_of(&variant, line)});
        return true;
    }
    if (!plan_with_action(&inquiry, &variant)) return false;
    tell_outcome(&inquiry, &variant, place);
    return true;
}
