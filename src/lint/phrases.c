/* Ranges, in words. */
#include "lint/linter.h"

enum { MOST_VALUES_NAMED = 4 };

static NumberText number_text(double number) {
    return number == floor(number) && fabs(number) < 1e15 ? deem_double_text(number + 0.0)
                                                          : deem_float_text((float)number);
}

const char *deem_numbers_phrase(Linter *linter, Range range) {
    NumberText low = number_text(range.low);
    NumberText high = number_text(range.high);
    if (range.low == range.high) return PHRASE(linter, "always %s", low.text);
    if (range.high >= INT32_MAX) return PHRASE(linter, "at least %s", low.text);
    if (range.low <= INT32_MIN) return PHRASE(linter, "at most %s", high.text);
    return PHRASE(linter, "from %s to %s", low.text, high.text);
}

/* Names the values that are in the range, or else those that are not. */
static const char *enum_values(Linter *linter, Labels values, Range range, bool are_in) {
    const char *names = NULL;
    uint32_t count = 0;
    budget_spend(&linter->budget, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        if (range_is_empty(range_meet(range, whole_range(i))) == are_in) continue;
        if (++count > MOST_VALUES_NAMED) return NULL;
        names = PHRASE(linter, "%s `%s`", names ? PHRASE(linter, "%s or", names) : "",
                       values.items[i].text);
    }
    return names ? PHRASE(linter, "is %s%s", are_in ? "always" : "never", names) : NULL;
}

const char *deem_values_phrase(Linter *linter, const Variable *variable, Range range) {
    switch (variable->type) {
    case DEEM_BOOL:
        return range.low == range.high ? range.low ? "is always true" : "is always false" : NULL;
    case DEEM_INT:
    case DEEM_FLOAT:
        if (range.low <= INT32_MIN && range.high >= INT32_MAX) return NULL;
        return PHRASE(linter, "is %s", deem_numbers_phrase(linter, range));
    case DEEM_ENUM: {
        Labels values = linter->model->enumerations.items[variable->enumeration].values;
        if (same_range(range, deem_declared_range(linter->model, variable))) return NULL;
        const char *phrase = enum_values(linter, values, range, range.low == range.high);
        return phrase ? phrase : enum_values(linter, values, range, true);
    }
    case DEEM_ENTITY: return range_is(range, 0) ? "is always `none`" : NULL;
    default: return NULL;
    }
}

NumberText deem_rounded_text(double number) {
    return deem_float_text((float)(round(number * 1000) / 1000 + 0.0));
}
