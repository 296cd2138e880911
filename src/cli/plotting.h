/* The values that `deem run --plot` follows. */
#ifndef DEEM_CLI_PLOTTING_H
#define DEEM_CLI_PLOTTING_H

#include "cli/chart.h"
#include "cli/session.h"

/* Zeroed, with `arena` set to one that is never rewound, is ready for use. */
typedef struct Plotting {
    Arena *arena;
    ARRAY(Expr) expressions;
    Stops times;
    Stops *values; /* for each expression */
} Plotting;

/* Gives the session a model that has the expressions too. False after complaining. */
bool deem_plotting_compile(Session *session, Plotting *plotting);

/* Adds their values as the world now is. False after complaining. */
bool deem_plotting_sample(Session *session, Plotting *plotting);

void deem_plotting_print(Session *session, const Plotting *plotting);

#endif
