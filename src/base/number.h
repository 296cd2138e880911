/* Numbers to and from text, the same under every locale. */
#ifndef DEEM_BASE_NUMBER_H
#define DEEM_BASE_NUMBER_H

#include "base/common.h"

/* Reads a decimal number such as `-1.5e3`, `.5` or `2.` from the start of `text`. Returns how many
 * bytes it took, or 0 if there is none. One too large reads as infinite. */
size_t deem_number_parse(const char *text, size_t length, double *value);

/* Returned by value, so that `deem_float_text(x).text` can stand among printf's arguments. */
typedef struct NumberText {
    char text[40];
} NumberText;

/* The shortest text that reads back as the same number; else "inf", "-inf" or "nan". */
NumberText deem_float_text(float value);
NumberText deem_double_text(double value);

/* With exactly `decimals` places, at most 9. */
NumberText deem_fixed_text(double value, int decimals);

#endif
