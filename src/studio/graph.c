/* An agent type's graph: each definition that reads or writes a variable, and in which part. */
#include "host/text/written_parts.h"
#include "model/visit.h"
#include "studio/links.h"
#include "studio/wire.h"

/* Gathers the uses of one node after another. */
typedef struct Drawing {
    Studio *studio;
    Arena *arena;
    const Model *model;
    const AgentType *type;
    bool is_in_keyed_rate; /* whose `key` is the member of the outermost loop */
    const Option *option;  /* whose parameters the expressions name, or null */
    const char *self;      /* how to call `self`: empty for the agent */
    const char *relation, *part;
    Texts nodes, uses; /* as JSON */
    Map seen;          /* of the uses */
    bool *is_used;     /* for each variable */
    ARRAY(uint32_t) variables;
    Texts consults; /* as `uses`, but of tables and named expressions */
    Texts tables;
    const WrittenPart **expressions; /* for each, a use of it, or null */
} Drawing;

/* Empty for the agent itself, and for a shared variable. */
static const char *owner_text(const Drawing *drawing, Expr owner) {
    const Model *model = drawing->model;
    const Node *node = model_node(model, owner);
    if (!owner) return "";
    switch (node->op) {
    case OP_SELF: return drawing->self;
    case OP_PARAMETER:
        /* A sensor has its `target`, and a role its `member` after the action's parameters. */
        if (!drawing->option) return "target";
        if (node->subject >= drawing->option->parameters.count) return "member";
        return drawing->option->parameters.items[node->subject].label.text;
    case OP_NAMED_ENTITY: return model->entity_names.items[node->subject].text;
    case OP_MEMBER: return drawing->is_in_keyed_rate && !node->subject ? "key" : "each in a loop";
    case OP_SHARED:
    case OP_KEYED:
    case OP_VARIABLE: return model->variables.items[node->subject].label.text;
    default: return "another entity";
    }
}

static void add_once(Drawing *drawing, Texts *uses, const char *name, const char *owner) {
    Arena *arena = drawing->arena;
    const char *use = OBJECT(arena, {"variable", deem_quoted(arena, name)},
                             {"relation", deem_quoted(arena, drawing->relation)},
                             {"part", deem_quoted(arena, drawing->part)},
                             {"owner", deem_wire_text(arena, *owner ? owner : NULL)});
    if (map_get(&drawing->seen, deem_name_of(use)) != NO_INDEX) return;
    deem_map_put(arena, &drawing->seen, deem_name_of(use), 0);
    ARENA_PUSH(arena, *uses, use);
}

static void add_use(Drawing *drawing, uint32_t variable, const char *owner) {
    add_once(drawing, &drawing->uses, drawing->model->variables.items[variable].label.text, owner);
    if (!drawing->is_used[variable]) ARENA_PUSH(drawing->arena, drawing->variables, variable);
    drawing->is_used[variable] = true;
}

static void add_read(void *context, Expr owner, uint32_t variable) {
    add_use(context, variable, owner_text(context, owner));
}

/* Null for a node that reads none. */
static const char *table_read_by(const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    OpSubject subject = subject_of_operation(node->op);
    if (subject == SUBJECT_TABLE) return model->tables.items[node->subject].label.text;
    if (subject != SUBJECT_COLUMN) return NULL;
    return model->tables.items[model->columns.items[node->subject].table].label.text;
}

static void add_table(Drawing *drawing, const char *name) {
    if (!name) return;
    add_once(drawing, &drawing->consults, name, "");
    deem_links_add(drawing->arena, &drawing->tables, name);
}

static void add_table_of_node(void *context, Expr expr) {
    add_table(context, table_read_by(((Drawing *)context)->model, expr));
}

static void add_named(Drawing *drawing, Expr expr, const char *text, Map *visited) {
    WrittenParts parts = deem_written_parts_in(drawing->arena, drawing->model, expr, text);
    EACH (const WrittenPart *const, found, parts) {
        const WrittenPart *part = *found;
        if (part->expression == NO_INDEX || map_get(visited, (uintptr_t)part) != NO_INDEX) continue;
        deem_map_put(drawing->arena, visited, (uintptr_t)part, 0);
        const NamedExpression *named = &drawing->model->expressions.items[part->expression];
        add_once(drawing, &drawing->consults, named->label.text, "");
        drawing->expressions[part->expression] = part;
        add_named(drawing, part->expr, named->text, visited);
    }
}

/* `text` is null where the model does not keep it. */
static void read_written(Drawing *drawing, Expr expr, const char *text) {
    if (!expr) return;
    deem_visit_reads(drawing->model, expr, add_read, drawing);
    deem_visit_nodes(drawing->model, expr, 0, add_table_of_node, drawing);
    add_named(drawing, expr, text, &(Map){0});
}

static void read_expr(void *context, Expr expr) {
    read_written(context, expr, NULL);
}

static void read_formula(Drawing *drawing, const Formula *formula) {
    read_written(drawing, formula->expr, formula->text);
}

static Drawing *as(Drawing *drawing, const char *relation, const char *part) {
    drawing->relation = relation;
    drawing->part = part;
    return drawing;
}

static void read_conditions(Drawing *drawing, const char *part, Conditions conditions) {
    EACH (const Formula, line, conditions) read_formula(as(drawing, "needs", part), line);
}

static void add_effects(Drawing *drawing, const char *relation, const char *part, Effects effects) {
    EACH (const Effect, effect, effects) {
        add_use(as(drawing, relation, part), effect->variable, owner_text(drawing, effect->owner));
        const Expr read[] = {effect->owner, effect->key, effect->value, effect->set,
                             effect->filter};
        for (size_t i = 0; i < COUNT_OF(read); i++)
            read_written(as(drawing, "reads", part), read[i], effect->text);
    }
}

static void add_spawn(Drawing *drawing, const Spawn *spawn) {
    as(drawing, "writes", "spawn");
    EACH (const Effect, effect, spawn->state) add_use(drawing, effect->variable, "the new entity");
    if (spawn->into.variable != NO_INDEX)
        add_use(drawing, spawn->into.variable, owner_text(drawing, spawn->into.owner));
}

/* What is not named here is still read by the step, whatever keys steps have. */
static void add_step(Drawing *drawing, Step step) {
    read_conditions(drawing, "check", step.conditions);
    add_effects(drawing, "writes", "set", step.effects);
    EACH (const Spawn, spawn, step.spawns) add_spawn(drawing, spawn);
    if (step.kind == STEP_MOVE_TO || step.kind == STEP_WANDER) {
        add_use(as(drawing, "writes", "do"), VARIABLE_POSITION, "");
        if (!step.speed) read_expr(as(drawing, "reads", "speed"), drawing->type->varied.speed);
    }
    if (step.kind == STEP_FACE) add_use(as(drawing, "writes", "do"), VARIABLE_FORWARD, "");
    step.conditions.count = step.effects.count = 0;
    deem_visit_option(drawing->model, &(Option){.steps = {&step, 1}}, PART_RUNNING, read_expr,
                      as(drawing, "reads", step.roles.count ? "roles" : "do"));
}

/* Null unless the option asks another agent. */
static const char *wire_request(const Drawing *drawing, const Option *option) {
    if (!option || !option->request) return NULL;
    Arena *arena = drawing->arena;
    Texts effects = {0};
    EACH (const Effect, effect, option->expects) ARENA_PUSH(arena, effects, effect->text);
    const char *action = drawing->model->options.items[option->request->action].label.text;
    return OBJECT(arena, {"action", deem_quoted(arena, action)},
                  {"effects", deem_wire_texts(arena, effects)});
}

/* The options of a group, and what steps run. Null for what is no action or goal. */
static const char *wire_runs(const Drawing *drawing, const Option *option) {
    if (!option) return NULL;
    Arena *arena = drawing->arena;
    const Option *all = drawing->model->options.items;
    Texts names = {0};
    EACH (const Step, step, option->steps) {
        if (step->kind == STEP_RUN) deem_links_add(arena, &names, all[step->callee].label.text);
    }
    EACH (const GroupEntry, entry, option->options)
        deem_links_add(arena, &names, all[entry->definition].label.text);
    return deem_wire_texts(arena, names);
}

/* The types that an action's steps make of the agent. */
static const char *wire_becomes(const Drawing *drawing, const Option *option) {
    if (!option) return NULL;
    Texts names = {0};
    EACH (const Step, step, option->steps) {
        if (step->kind != STEP_BECOME) continue;
        deem_links_add(drawing->arena, &names,
                       drawing->model->agents.items[step->callee].label.text);
    }
    return deem_wire_texts(drawing->arena, names);
}

static const char *wire_options(const Drawing *drawing, const Option *option) {
    if (!option) return NULL;
    Texts names = {0};
    EACH (const GroupEntry, entry, option->options) {
        deem_links_add(drawing->arena, &names,
                       drawing->model->options.items[entry->definition].label.text);
    }
    return deem_wire_texts(drawing->arena, names);
}

static void end_node(Drawing *drawing, const char *kind, const Label *label, Place place) {
    Arena *arena = drawing->arena;
    ARENA_PUSH(arena, drawing->nodes,
               OBJECT(arena, {"kind", deem_quoted(arena, kind)},
                      {"name", deem_quoted(arena, label->text)},
                      {"place", deem_wire_place(drawing->studio, drawing->model, place)},
                      {"request", wire_request(drawing, drawing->option)},
                      {"runs", wire_runs(drawing, drawing->option)},
                      {"options", wire_options(drawing, drawing->option)},
                      {"becomes", wire_becomes(drawing, drawing->option)},
                      {"uses", deem_array(arena, drawing->uses)},
                      {"consults", deem_array(arena, drawing->consults)}));
    drawing->uses = drawing->consults = (Texts){0};
    drawing->seen = (Map){0};
}

static void read_option(Drawing *drawing, const Option *option) {
    const Model *model = drawing->model;
    drawing->option = option;
    read_conditions(drawing, "requires", option->requires);
    read_conditions(drawing, "while", option->whiles);
    read_conditions(drawing, "conditions", option->conditions);
    as(drawing, "weighs", "considerations");
    EACH (const uint32_t, index, option->considerations)
        read_formula(drawing, &model->considerations.items[*index].input);
    read_formula(as(drawing, "weighs", "priority"), &option->priority);
    read_formula(as(drawing, "reads", "cost"), &option->cost);
    read_formula(as(drawing, "reads", "cooldown"), &option->cooldown);
    deem_visit_option(model, &(Option){.parameters = option->parameters}, PART_SCORING, read_expr,
                      as(drawing, "reads", "params"));
    EACH (const Parameter, parameter, option->parameters)
        add_table(drawing, deem_table_name(model, parameter->type, parameter->enumeration));
    deem_visit_option(model, &(Option){.request = option->request}, PART_RUNNING, read_expr,
                      as(drawing, "reads", "request"));
    add_effects(drawing, "writes", "effects", option->effects);
    add_effects(drawing, option->request ? "delegates" : "writes", "expects", option->expects);
    add_effects(drawing, "writes", "finally", option->finally);
    EACH (const Step, step, option->steps) add_step(drawing, *step);
}

/* One node stands for an option and for the copies that groups have of it. */
static void add_option(Drawing *drawing, const Ability *first) {
    const Option *option = first->option;
    EACH (const Ability, ability, drawing->type->abilities) {
        if (ability->path && ability != first && ability->option->definition == option->definition)
            read_option(drawing, ability->option);
    }
    read_option(drawing, option);
    end_node(drawing, option->is_goal ? "goal" : "action", &option->label, option->label.place);
    drawing->option = NULL;
}

static void add_map(Drawing *drawing, const InfluenceMap *map) {
    drawing->self = "a source";
    EACH (const MapSource, source, map->sources) {
        read_conditions(drawing, "where", source->where);
        read_formula(as(drawing, "reads", "strength"), &source->strength);
        read_formula(as(drawing, "reads", "radius"), &source->radius);
    }
    drawing->self = "";
    if (drawing->seen.count) end_node(drawing, "map", &map->label, map->label.place);
}

static void add_rate(Drawing *drawing, uint32_t index) {
    const Variable *variable = &drawing->model->variables.items[index];
    drawing->is_in_keyed_rate = variable->key_type != 0;
    add_use(as(drawing, "writes", "rate"), index, "");
    read_formula(as(drawing, "reads", "rate"), &variable->rate);
    end_node(drawing, "rate", &variable->label, variable->rate.place);
    drawing->is_in_keyed_rate = false;
}

typedef struct Lookout {
    const bool *is_used;
    bool has_seen;
} Lookout;

static void look_for_used(void *context, Expr owner, uint32_t variable) {
    (void)owner;
    Lookout *lookout = context;
    lookout->has_seen |= lookout->is_used[variable];
}

/* Those that change or read a variable of the graph. Each may bring in further variables. */
static void add_rates(Drawing *drawing) {
    const Model *model = drawing->model;
    bool *is_added = ARENA_NEW(drawing->arena, bool, model->variables.count);
    for (uint32_t before = UINT32_MAX; before != drawing->nodes.count;) {
        before = drawing->nodes.count;
        EACH (const uint32_t, index, model->rated_variables) {
            Lookout lookout = {drawing->is_used, drawing->is_used[*index]};
            deem_visit_reads(model, model->variables.items[*index].rate.expr, look_for_used,
                             &lookout);
            if (!lookout.has_seen || is_added[*index]) continue;
            is_added[*index] = true;
            add_rate(drawing, *index);
        }
    }
}

static void add_sensor(Drawing *drawing, const Sensor *sensor) {
    read_conditions(drawing, "where", sensor->where);
    read_expr(as(drawing, "reads", "radius"), sensor->varied.radius);
    read_expr(as(drawing, "reads", "fov"), sensor->varied.fov);
    if (drawing->seen.count) end_node(drawing, "sensor", &sensor->label, sensor->label.place);
}

static const char *wire_expressions(const Drawing *drawing) {
    Arena *arena = drawing->arena;
    const Model *model = drawing->model;
    Texts expressions = {0};
    for (uint32_t i = 0; i < model->expressions.count; i++) {
        if (!drawing->expressions[i]) continue;
        const NamedExpression *named = &model->expressions.items[i];
        Drawing inside = *drawing;
        inside.seen = (Map){0};
        inside.uses = inside.consults = (Texts){0};
        read_written(as(&inside, "reads", "is"), drawing->expressions[i]->expr, named->text);
        ARENA_PUSH(
            arena, expressions,
            OBJECT(arena, {"name", deem_quoted(arena, named->label.text)},
                   {"doc", deem_quoted(arena, named->label.doc)},
                   {"parameters", deem_wire_texts(arena, NAMES_IN(arena, named->parameters))},
                   {"text", deem_quoted(arena, named->text)},
                   {"place", deem_wire_place(drawing->studio, model, named->label.place)},
                   {"uses", deem_array(arena, inside.uses)},
                   {"consults", deem_array(arena, inside.consults)}));
    }
    return deem_array(arena, expressions);
}

bool deem_serve_graph(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    const char *name = "";
    if (!deem_request_has(request, "name") || !deem_request_text(request, "name", &name))
        return false;
    const Model *model = deem_studio_model(studio);
    uint32_t index = model ? model_find(model, NAME_AGENT, deem_name_of(name)) : NO_INDEX;
    if (index == NO_INDEX)
        return deem_reject(request, HTTP_NOT_FOUND, "the project has no agent type `%s`", name);
    const AgentType *type = &model->agents.items[index];
    Drawing drawing = {studio,
                       arena,
                       model,
                       type,
                       .self = "",
                       .expressions =
                           ARENA_NEW(arena, const WrittenPart *, model->expressions.count),
                       .is_used = ARENA_NEW(arena, bool, model->variables.count)};
    EACH (const Ability, ability, type->abilities) {
        /* An action goal is the action on request once more. */
        const Option *option = ability->option;
        uint32_t first = deem_ability_find(type, option->label.name, option->is_goal);
        if (!option->is_action_goal && ability == &type->abilities.items[first])
            add_option(&drawing, ability);
    }
    EACH (const uint32_t, at, type->sensors) add_sensor(&drawing, &model->sensors.items[*at]);
    EACH (const InfluenceMap, map, model->maps) add_map(&drawing, map);
    add_rates(&drawing);
    Texts variables = {0};
    EACH (const uint32_t, variable, drawing.variables)
        ARENA_PUSH(arena, variables, model->variables.items[*variable].label.text);
    return deem_reply_json(request, OBJECT(arena, {"nodes", deem_array(arena, drawing.nodes)},
                                           {"variables", deem_wire_texts(arena, variables)},
                                           {"tables", deem_wire_texts(arena, drawing.tables)},
                                           {"expressions", wire_expressions(&drawing)}));
}
