#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/random.h"
#include "support/test.h"

TEST(numbers_print_in_their_shortest_form) {
    ck_assert_msg(!strcmp(deem_float_text(0.1f).text, "0.1"), "0.1");
    ck_assert_msg(!strcmp(deem_float_text(-1200).text, "-1200"), "-1200");
    ck_assert_msg(!strcmp(deem_float_text(1.5e-9f).text, "1.5e-9"), "1.5e-9");
    ck_assert_msg(!strcmp(deem_double_text(0.00025).text, "0.00025"), "0.00025");
    ck_assert_msg(!strcmp(deem_float_text(-INFINITY).text, "-inf"), "-inf");
    ck_assert_msg(!strcmp(deem_fixed_text(-0.0004, 3).text, "0.000"), "0.000");
    ck_assert_msg(!strcmp(deem_fixed_text(12.0456, 2).text, "12.05"), "12.05");
}

TEST(parsing_stops_where_the_number_does) {
    double value = 0;
    ck_assert_uint_eq(deem_number_parse("-1.5e3x", 7, &value), 6);
    ck_assert_double_eq(value, -1500);
    ck_assert_uint_eq(deem_number_parse("2e", 2, &value), 1);
    ck_assert_uint_eq(deem_number_parse("-.", 2, &value), 0);
    ck_assert_uint_eq(deem_number_parse("1e999", 5, &value), 5);
    ck_assert_double_infinite(value);
}

TEST(every_double_reads_back_as_itself) {
    Random random = random_stream(1, 0);
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = random_next(&random);
        double value;
        double back = 0;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value)) continue;
        NumberText text = deem_double_text(value);
        deem_number_parse(text.text, strlen(text.text), &back);
        ck_assert_msg(back == value, "%s", text.text);
    }
}

TEST(long_numbers_read_as_the_c_library_reads_them) {
    Random random = random_stream(1, 1);
    for (int i = 0; i < 5000; i++) {
        char text[100];
        uint32_t digits = 2 + random_below(&random, i % 2 ? 20 : 80);
        for (uint32_t j = 0; j < digits; j++) text[j] = (char)('0' + random_below(&random, 10));
        text[random_below(&random, digits)] = '.';
        int exponent = (int)random_below(&random, i % 3 ? 40 : 800) - (i % 3 ? 20 : 400);
        (void)snprintf(text + digits, sizeof text - digits, "e%d", exponent);
        double value = 0;
        ck_assert_uint_eq(deem_number_parse(text, strlen(text), &value), strlen(text));
        ck_assert_msg(value == strtod(text, NULL), "%s", text);
    }
}

TEST(a_huge_exponent_saturates) {
    double value = 1;
    deem_number_parse("1e-99999999999999999999", 23, &value);
    ck_assert_double_eq(value, 0);
    deem_number_parse("1e99999999999999999999", 22, &value);
    ck_assert_double_infinite(value);
}
