#include "host/text/readings.h"

#include "host/text/blame_text.h"
#include "host/text/value_text.h"
#include "host/text/written_parts.h"
#include "state/call.h"
#include "state/sets.h"

enum { MOST_READINGS = 6 };

/* Code that is yet to be read, with the text that spells it. */
typedef struct Passage {
    Expr expr;
    const char *text;
    uint32_t members[MAX_LOOP_DEPTH];
    bool is_named; /* the whole of it has been shown by its name */
} Passage;

/* What is written goes first, and then the insides of the named expressions that it uses. */
typedef struct Reader {
    const Inspector *inspector;
    Scope scope;
    bool is_of_score; /* plain variables are left out, and loops are not looked into */
    ARRAY(Passage) passages;
    Passage passage;
    WrittenParts parts; /* of that passage */
    Map visited;        /* its nodes */
    Readouts readouts;
} Reader;

static deem_value value_of(Reader *reader, Expr expr) {
    const Node *node = model_node(reader->inspector->model, expr);
    return deem_value_export(reader->scope.view, node->type, node->enumeration,
                             deem_evaluate(&reader->scope, expr));
}

static const char *operand_text(Reader *reader, Expr expr) {
    const Node *node = model_node(reader->inspector->model, expr);
    if (node->op == OP_LOCATE) return operand_text(reader, node->operands[0]);
    if (node->op == OP_SELF) return "self";
    deem_value value = value_of(reader, expr);
    return deem_value_brief(reader->inspector, &value);
}

static const char *owned_text(Reader *reader, Expr owner, const char *text) {
    if (!owner) return text;
    deem_entity entity = value_of(reader, owner).entity;
    return entity ? deem_variable_text(reader->inspector, entity, text)
                  : deem_arena_format(reader->inspector->arena, "none.%s", text);
}

static const char *keyed_text(Reader *reader, const char *name, Expr key) {
    if (!key) return name;
    return deem_arena_format(reader->inspector->arena, "%s(%s)", name, operand_text(reader, key));
}

/* Null for a node that is neither a key nor a column. */
static const char *cell_text(Reader *reader, const Node *node) {
    const Model *model = reader->inspector->model;
    if (node->op == OP_KEYED) {
        const char *name = model->variables.items[node->subject].label.text;
        return owned_text(reader, node->operands[0], keyed_text(reader, name, node->operands[1]));
    }
    if (node->op != OP_COLUMN) return NULL;
    const Variable *column = &model->columns.items[node->subject].declared;
    return deem_arena_format(reader->inspector->arena, "%s.%s",
                             operand_text(reader, node->operands[0]),
                             keyed_text(reader, column->label.text, node->operands[1]));
}

static const char *span_text(Reader *reader, const char *function, const Node *node) {
    const char *from = operand_text(reader, node->operands[0]);
    return deem_arena_format(reader->inspector->arena, "%s(%s, %s)", function, from,
                             operand_text(reader, node->operands[1]));
}

static const char *blame_of(Reader *reader, const Node *node) {
    Scope *scope = &reader->scope;
    if (!scope->view->level) return NULL;
    if (asks_of_space(node->op))
        return deem_blame_text(reader->inspector, deem_blame_span(scope, node));
    if (is_loop(node->op)) {
        const Model *model = reader->inspector->model;
        const Blame blame = deem_blame_within(scope, (Expr)(node - model->nodes.items));
        if (blame.text) return deem_blame_text(reader->inspector, blame);
        node = model_node(model, node->operands[0]);
    }
    if (node->op != OP_COUNT && node->op != OP_AGE && node->op != OP_SENSED) return NULL;
    const Slot agent = node->operands[2] ? deem_evaluate(scope, node->operands[2]).u : scope->self;
    const Slot target = node->op == OP_AGE ? deem_evaluate(scope, node->operands[0]).u : 0;
    if (node->op == OP_AGE && !target) return NULL;
    return deem_hidden_text(reader->inspector, agent, node->subject, target, (Indexes){0});
}

/* Null for a node that is not worth showing. */
static const char *subject_text(Reader *reader, const Node *node) {
    const Inspector *inspector = reader->inspector;
    const Model *model = inspector->model;
    switch (node->op) {
    case OP_SHARED: return model->variables.items[node->subject].label.text;
    case OP_VARIABLE:
        return owned_text(reader, node->operands[0],
                          model->variables.items[node->subject].label.text);
    case OP_COUNT:
        return owned_text(reader, node->operands[2],
                          deem_arena_format(inspector->arena, "count(%s)",
                                            model->sensors.items[node->subject].label.text));
    case OP_METHOD:
        return owned_text(reader, node->operands[2],
                          deem_arena_format(inspector->arena, "%s(%s)",
                                            model->methods.items[node->subject].label.text,
                                            node->operands[0] ? "..." : ""));
    case OP_INFLUENCE:
        return deem_arena_format(inspector->arena, "influence(%s, %s)",
                                 model->maps.items[node->subject].label.text,
                                 operand_text(reader, node->operands[0]));
    case OP_LEARNED:
        return deem_arena_format(inspector->arena, "learned(%s)",
                                 model->options.items[node->subject].label.text);
    case OP_DISTANCE: return span_text(reader, "distance", node);
    case OP_VISIBLE: return span_text(reader, "visible", node);
    case OP_PATH_LENGTH: return span_text(reader, "path_length", node);
    case OP_AGE:
        if (!blame_of(reader, node)) return NULL;
        return owned_text(reader, node->operands[2],
                          deem_arena_format(inspector->arena, "age(%s, %s)",
                                            model->sensors.items[node->subject].label.text,
                                            operand_text(reader, node->operands[0])));
    default: return cell_text(reader, node);
    }
}

static bool is_full(const Reader *reader) {
    return reader->readouts.count >= MOST_READINGS;
}

static void add_readout(Reader *reader, const char *subject, Expr expr) {
    if (!subject || is_full(reader)) return;
    Readout readout = {subject, value_of(reader, expr)};
    /* `threat(target)` and `threat(victim)` may come to the same. */
    EACH (const Readout, earlier, reader->readouts) {
        if (!strcmp(earlier->subject, subject) &&
            !strcmp(deem_value_brief(reader->inspector, &earlier->value),
                    deem_value_brief(reader->inspector, &readout.value)))
            return;
    }
    readout.blame = blame_of(reader, model_node(reader->inspector->model, expr));
    ARENA_PUSH(reader->inspector->arena, reader->readouts, readout);
}

static void add_passage(Reader *reader, Expr expr, const char *text, bool is_named) {
    Passage passage = {expr, text, .is_named = is_named};
    memcpy(passage.members, reader->scope.members, sizeof passage.members);
    ARENA_PUSH(reader->inspector->arena, reader->passages, passage);
}

static const WrittenPart *part_at(const Reader *reader, Expr expr, bool is_named) {
    EACH (const WrittenPart *const, part, reader->parts) {
        if ((*part)->expr == expr && ((*part)->expression != NO_INDEX) == is_named) return *part;
    }
    return NULL;
}

/* Has the member read that makes an `all` false or an `any` true. False if there is none. */
static bool add_witness(Reader *reader, const Node *loop) {
    if (reader->is_of_score || (loop->op != OP_ALL && loop->op != OP_ANY)) return false;
    Scope *scope = &reader->scope;
    uint32_t outer = scope->members[loop->subject], member;
    SetIterator cursor;
    deem_set_open(&cursor, scope, loop->operands[0]);
    while ((member = deem_set_next(&cursor))) {
        scope->members[loop->subject] = member;
        if (loop->operands[2] && !deem_evaluate_bool(scope, loop->operands[2])) continue;
        if (deem_evaluate_bool(scope, loop->operands[1]) == (loop->op == OP_ANY)) break;
    }
    if (member) add_passage(reader, loop->operands[1], reader->passage.text, false);
    scope->members[loop->subject] = outer;
    return member != 0;
}

/* What is inside has a value only for one member. */
static void read_loop(Reader *reader, Expr expr) {
    const WrittenPart *part = part_at(reader, expr, false);
    bool is_shown = reader->passage.is_named && expr == reader->passage.expr;
    if (!add_witness(reader, model_node(reader->inspector->model, expr)) && part && !is_shown)
        add_readout(reader, part->text, expr);
}

/* Whether it is that code, with any entity in place of `self`. */
static bool is_use_of(const Model *model, Expr expr, Expr code) {
    const Node *node = model_node(model, expr), *own = model_node(model, code);
    if (expr == code || own->op == OP_SELF) return true;
    if (!operand_count(own) || node->op != own->op || node->subject != own->subject) return false;
    for (uint32_t i = 0; i < operand_count(own); i++) {
        if (!is_use_of(model, node->operands[i], own->operands[i])) return false;
    }
    return true;
}

/* A constant that a profile changes is compiled to a choice by profile, which nobody wrote. */
static bool read_constants(Reader *reader, Expr expr) {
    const Model *model = reader->inspector->model;
    bool is_found = false;
    if (reader->is_of_score || !reader->passage.text) return false;
    EACH (const Constant, constant, model->constants) {
        if (!constant->varied || !is_use_of(model, expr, constant->varied) ||
            !deem_stands_in(reader->passage.text, constant->label.text))
            continue;
        add_readout(reader, constant->label.text, expr);
        is_found = true;
    }
    return is_found;
}

static void read_node(Reader *reader, Expr expr) {
    const Model *model = reader->inspector->model;
    if (is_full(reader) || map_get(&reader->visited, expr) != NO_INDEX) return;
    deem_map_put(reader->inspector->arena, &reader->visited, expr, 0);
    const Node *node = model_node(model, expr);
    const WrittenPart *named = part_at(reader, expr, true);
    if (named) {
        add_readout(reader, named->text, expr);
        add_passage(reader, expr, model->expressions.items[named->expression].text, true);
    } else if (is_loop(node->op)) {
        read_loop(reader, expr);
    } else if (!read_constants(reader, expr)) {
        /* Nobody wrote the doors, which are the third operand. */
        const bool is_span = asks_of_space(node->op);
        for (uint32_t i = 0; i < (is_span ? 2 : operand_count(node)); i++)
            read_node(reader, node->operands[i]);
        const bool is_brief = reader->is_of_score && !is_span;
        if (!is_full(reader))
            add_readout(reader, (is_brief ? cell_text : subject_text)(reader, node), expr);
    }
}

static void read_passages(Reader *reader) {
    const Inspector *inspector = reader->inspector;
    for (uint32_t i = 0; i < reader->passages.count && !is_full(reader); i++) {
        Passage passage = reader->passage = reader->passages.items[i];
        memcpy(reader->scope.members, passage.members, sizeof passage.members);
        reader->parts =
            deem_written_parts_in(inspector->arena, inspector->model, passage.expr, passage.text);
        reader->visited = (Map){0};
        read_node(reader, passage.expr);
    }
}

Texts deem_readout_texts(const Inspector *inspector, Readouts readouts) {
    Texts texts = {0};
    EACH (const Readout, readout, readouts) {
        const char *text =
            deem_arena_format(inspector->arena, "%s is %s%s%s", readout->subject,
                              deem_value_brief(inspector, &readout->value),
                              readout->blame ? ", as " : "", readout->blame ? readout->blame : "");
        ARENA_PUSH(inspector->arena, texts, text);
    }
    return texts;
}

const char *deem_readouts_aside(const Inspector *inspector, Readouts readouts) {
    if (!readouts.count) return "";
    Texts texts = deem_readout_texts(inspector, readouts);
    return deem_arena_format(inspector->arena, " (%s)", deem_join(inspector->arena, texts, ", "));
}

const char *deem_readings(const Inspector *inspector, const Formula *condition,
                          const Value *arguments) {
    Reader reader = {inspector, inspector_scope(inspector, arguments)};
    add_passage(&reader, condition->expr, condition->text, false);
    read_passages(&reader);
    return deem_readouts_aside(inspector, reader.readouts);
}

Readouts deem_score_readouts(const Inspector *inspector, const Option *option, uint32_t considered,
                             const Value *arguments) {
    Reader reader = {inspector, inspector_scope(inspector, arguments), .is_of_score = true};
    for (uint32_t i = 0; i < MIN(considered, option->considerations.count); i++) {
        const Formula *input =
            &inspector->model->considerations.items[option->considerations.items[i]].input;
        add_passage(&reader, input->expr, input->text, false);
    }
    add_passage(&reader, option->priority.expr, option->priority.text, false);
    read_passages(&reader);
    return reader.readouts;
}
