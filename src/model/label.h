/* What definitions of every kind are made of. */
#ifndef DEEM_MODEL_LABEL_H
#define DEEM_MODEL_LABEL_H

#include "base/place.h"
#include "model/code.h"

typedef SLICE(uint32_t) Indexes;

/* How every named thing begins. */
typedef struct Label {
    const char *text;
    deem_name name;
    const char *doc;
    Place place; /* of the name */
} Label;

typedef SLICE(Label) Labels;

/* An expression with its source, for traces and explanations. */
typedef struct Formula {
    Expr expr;
    const char *text;
    Place place;
} Formula;

/* Bools that must all hold; one for each written line. */
typedef SLICE(Formula) Conditions;

#endif
