#include <math.h>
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
