#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* strtod and printf follow the locale only in their decimal point, so neither is ever given or
 * trusted with one: a number is held as digits and a power of ten. */
enum { KEPT_DIGITS = 48, EXPONENT_CAP = 100000 };

typedef struct Decimal {
    char digits[KEPT_DIGITS + 1];
    int count;
    int exponent; /* the value is digits * 10^exponent */
} Decimal;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static double value_of(const Decimal *decimal) {
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (decimal->count <= 15 && abs(decimal->exponent) <= 15) {
        /* Both factors are exact, so one rounding gives the nearest double. */
        double whole = 0;
        for (int i = 0; i < decimal->count; i++) whole = whole * 10 + (decimal->digits[i] - '0');
        double power = powers[abs(decimal->exponent)];
        return decimal->exponent < 0 ? whole / power : whole * power;
    }
    char text[KEPT_DIGITS + 16];
    (void)snprintf(text, sizeof text, "0%.*se%d", decimal->count, decimal->digits,
                   decimal->exponent);
    return strtod(text, NULL);
}

static void add_digit(Decimal *decimal, char digit, bool is_fraction) {
    bool is_kept = decimal->count < KEPT_DIGITS;
    if (is_kept && (decimal->count || digit != '0')) decimal->digits[decimal->count++] = digit;
    if (abs(decimal->exponent) < EXPONENT_CAP) decimal->exponent += !is_kept - is_fraction;
}

static size_t parse_exponent(const char *text, size_t length, size_t start, int *exponent) {
    size_t at = start + 1;
    if (at >= length || (text[start] != 'e' && text[start] != 'E')) return start;
    bool is_negative = text[at] == '-';
    at += is_negative || text[at] == '+';
    if (at >= length || !is_digit(text[at])) return start;
    int power = 0;
    for (; at < length && is_digit(text[at]); at++) {
        if (power < EXPONENT_CAP) power = power * 10 + (text[at] - '0');
    }
    *exponent += is_negative ? -power : power;
    return at;
}

size_t deem_number_parse(const char *text, size_t length, double *value) {
    Decimal decimal = {0};
    bool is_negative = length && text[0] == '-';
    size_t at = is_negative || (length && text[0] == '+');
    size_t digits = 0;
    for (; at < length && is_digit(text[at]); at++, digits++) add_digit(&decimal, text[at], false);
    if (at < length && text[at] == '.') {
        for (at++; at < length && is_digit(text[at]); at++, digits++) {
            add_digit(&decimal, text[at], true);
        }
    }
    if (!digits) return 0;
    at = parse_exponent(text, length, at, &decimal.exponent);
    *value = is_negative ? -value_of(&decimal) : value_of(&decimal);
    return at;
}

static Decimal round_to_digits(double magnitude, int count) {
    char text[64];
    (void)snprintf(text, sizeof text, "%.*e", count - 1, magnitude);
    Decimal decimal = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (is_digit(*at)) decimal.digits[decimal.count++] = *at;
    }
    decimal.exponent = (int)strtol(at + 1, NULL, 10) - (count - 1);
    return decimal;
}

static NumberText spell(const Decimal *decimal, bool is_negative) {
    static const char zeros[] = "000000000000000";
    NumberText out;
    const char *sign = is_negative ? "-" : "";
    const char *digits = decimal->digits;
    int point = decimal->count + decimal->exponent;
    if (point > 15 || point < -5) {
        (void)snprintf(out.text, sizeof out.text, "%s%c%s%.17se%d", sign, digits[0],
                       digits[1] ? "." : "", digits + 1, point - 1);
    } else if (point <= 0) {
        (void)snprintf(out.text, sizeof out.text, "%s0.%.*s%.17s", sign, -point, zeros, digits);
    } else if (decimal->exponent >= 0) {
        (void)snprintf(out.text, sizeof out.text, "%s%.17s%.*s", sign, digits, decimal->exponent,
                       zeros);
    } else {
        (void)snprintf(out.text, sizeof out.text, "%s%.*s.%.17s", sign, point, digits,
                       digits + point);
    }
    return out;
}

static NumberText shortest(double value, bool is_float) {
    if (isnan(value)) return (NumberText){"nan"};
    if (isinf(value)) return value < 0 ? (NumberText){"-inf"} : (NumberText){"inf"};
    if (value == 0) return (NumberText){"0"};
    double magnitude = fabs(value);
    for (int count = 1;; count++) {
        Decimal decimal = round_to_digits(magnitude, count);
        double back = value_of(&decimal);
        if (count == 17 || (is_float ? (float)back == (float)magnitude : back == magnitude)) {
            return spell(&decimal, value < 0);
        }
    }
}

NumberText deem_float_text(float value) {
    return shortest(value, true);
}

NumberText deem_double_text(double value) {
    return shortest(value, false);
}

NumberText deem_fixed_text(double value, int decimals) {
    unsigned long long scale = 1;
    for (int i = 0; i < MIN(decimals, 9); i++) scale *= 10;
    double scaled = round(fabs(value) * (double)scale);
    if (!(scaled < 1e18)) return shortest(value, false);
    unsigned long long units = (unsigned long long)scaled;
    NumberText out;
    int length =
        snprintf(out.text, sizeof out.text, "%s%llu", value < 0 && units ? "-" : "", units / scale);
    if (decimals > 0) {
        (void)snprintf(out.text + length, sizeof out.text - (size_t)length, ".%0*llu",
                       MIN(decimals, 9), units % scale);
    }
    return out;
}
