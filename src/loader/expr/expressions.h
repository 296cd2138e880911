/* Compiles the trees that hold expressions. A tree that is null or wrong gives NO_EXPR. */
#ifndef DEEM_LOADER_EXPR_EXPRESSIONS_H
#define DEEM_LOADER_EXPR_EXPRESSIONS_H

#include "loader/core/fields.h"

/* A name that a loop gives, or a parameter of a named expression. */
typedef struct Local {
    const struct Local *outer;
    Label label;
    Expr value;
} Local;

/* What an expression may name and do where it stands. */
typedef struct Context {
    const Option *option; /* whose parameters it may name, or null */
    const Tree *borrower; /* where that option names the consideration that is being compiled */
    uint32_t casts[2];    /* the owners of the spawned names that it may use */
    uint32_t cast_count;
    bool sees_all_casts; /* as a saved world may have come from any scenario */
    bool has_self;
    bool may_draw;
    bool may_weigh_cost; /* it is part of the score of something that is planned for */
    bool is_fixed;       /* its value must be known at load */
    bool is_incomplete;  /* an error hid names that it might have had */
    bool is_in_domain;   /* of a parameter, which sees only those before it */
    bool is_unattached;  /* a consideration that no option uses, and so any might */
    bool is_score;
    const Local *locals;
    uint32_t loop_depth;
    uint32_t
        expansions; /* named expressions that it is inside; those hide the option's parameters */
    Expr self;      /* in place of the agent, as in `target.load` */
} Context;

/* What a place takes. It tells what a bare name means, before the type is checked. */
typedef struct Want {
    deem_type type; /* 0 for any */
    uint32_t enumeration;
    bool is_any_number; /* a bool, an int or a float, as it is */
    bool is_place;      /* an entity or a vec3 */
    bool is_condition;  /* a bool for which `yes` or `on` would be a name */
    bool is_broken;     /* an error hid it, so any bare name might have fitted */
} Want;

static inline Want want_of(deem_type type, uint32_t enumeration) {
    return (Want){type, enumeration, .is_broken = !type};
}

/* What can be stored in a variable. */
static inline Want want_for(const Variable *variable) {
    Want want = want_of(variable->type, variable->enumeration);
    want.is_any_number = variable->type == DEEM_INT || variable->type == DEEM_FLOAT;
    return want;
}

/* A word of `key` or a table's name, which gives DEEM_ENUM and the table's enumeration. 0 if it is
 * left out or wrong. */
deem_type deem_type_read(Loader *loader, const Key *key, const Tree *tree, uint32_t *enumeration);

Expr deem_compile(Loader *loader, const Context *context, const Tree *tree, Want want);

/* The same for a value, as a state writes one: text needs no inner quotes, and null is `none`. */
Expr deem_compile_value(Loader *loader, const Context *context, const Tree *tree, Want want);

/* A value that is a constant or a named entity. */
Expr deem_compile_fixed(Loader *loader, const Context *context, const Tree *tree, Want want);

/* The same for part of a scalar. */
Expr deem_compile_part(Loader *loader, const Context *context, Name part, Want want);

/* A value that is a constant. */
Expr deem_compile_constant(Loader *loader, const Tree *tree, Want want);

/* A key's expression, or else its default, if it has one. */
Expr deem_compile_field(Loader *loader, const Context *context, const Fields *fields,
                        uint32_t index);
Formula deem_compile_formula(Loader *loader, const Context *context, const Fields *fields,
                             uint32_t index);

Conditions deem_compile_conditions(Loader *loader, const Context *context, const Tree *tree);
Effects deem_compile_effects(Loader *loader, const Context *context, const Tree *tree);

/* An entity variable to write to. Its `variable` is NO_INDEX after an error. */
Effect deem_compile_destination(Loader *loader, const Context *context, const Tree *tree);

/* A method's result as a float. Without arguments, these two need no parentheses. */
Expr deem_compile_method(Loader *loader, const Context *context, const Tree *tree);
void deem_compile_signal(Loader *loader, const Context *context, const Tree *tree, Step *step);
void deem_compile_handler(Loader *loader, const Context *context, const Tree *tree, Step *step);

/* A goal or an action on request, with its arguments. */
void deem_compile_order(Loader *loader, const Context *context, const Tree *tree, SquadRole *role);

/* The action or goal of a `run` step, with the arguments that it is given. */
void deem_compile_run(Loader *loader, const Context *context, const Tree *tree, Step *step);

/* The `for` of a `repeat`. Returns its member as a parameter, without a type after an error. */
Parameter deem_compile_for(Loader *loader, const Context *context, const Tree *tree, Step *step);

/* `position` is where `entity` is. If that is a parameter in the fog, this gives where the agent
 * believes it to be. */
Expr deem_through_fog(Loader *loader, const Context *context, Expr entity, Expr position);

/* What a loop could go through. */
Expr deem_compile_set(Loader *loader, const Context *context, const Tree *tree);

/* Makes `local` the member of one more loop in `context`. Its type is that of `like`. */
void deem_bind_member(Loader *loader, Context *context, Local *local, Label label, Want like);

/* The condition that a parameter is among the OP_KEYS `set`. */
Expr deem_key_is_set(Loader *loader, Expr set, Expr key);

/* Compiles those that nothing has used, for their mistakes. */
void deem_check_unused_expressions(Loader *loader);

static inline Want want_for_key(const Variable *variable) {
    return want_of(variable->key_type, variable->key_enumeration);
}

/* An expression with each of `from` replaced by the same of `to`, and folded again. */
Expr deem_substitute(Loader *loader, Expr expr, const Expr from[2], const Expr to[2]);

/* Reports a value that a key may not have, without a profile or in one, unless the expression reads
 * more than constants. */
bool deem_check_bounds_in_profiles(Loader *loader, const Key *key, Expr varied, Place place);

/* Where an entity is, or the vec3 itself. */
Expr deem_to_point(Loader *loader, Expr place);

/* Reports a constant that a variable's bounds or pattern do not allow. */
bool deem_check_fits(Loader *loader, const Variable *variable, Expr value, const Tree *tree);

/* The position of a parameter in the context's option, or NO_INDEX. */
uint32_t deem_parameter_find(const Context *context, Name name);

/* Null if the spawns of that scenario or test do not give this name. */
const Spawned *deem_spawned_by(const Loader *loader, uint32_t owner, Name name);

/* Null if no spawn that the context sees gives this name. */
const Spawned *deem_spawned_find(const Loader *loader, const Context *context, Name name);

void deem_suggest_spawned(Suggestion *suggestion, const Context *context);

#endif
