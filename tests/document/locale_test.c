/* Games call setlocale, and the C library then reads and writes numbers another way. */
#define _XOPEN_SOURCE 700

#include <locale.h>
#include <stdlib.h>

#include "base/number.h"
#include "document/locale_folder.h"
#include "document/reading.h"

/* A decimal comma, a point of two bytes, and an I whose small letter is not i. */
static const char *const locales[] = {"de_DE", "ps_AF", "tr_TR"};

TEST_LOOP(no_locale_changes_what_is_read_or_written, COUNT_OF(locales)) {
    ck_assert_int_eq(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, locales[_i]));
    ck_assert_str_ne(localeconv()->decimal_point, ".");

    assert_reads(read_json("{\"a\": [0.5, -1.25e3, INFINITY]}"), "{a: [0.5|-1.25e3|INFINITY]}");
    assert_reads(read_yaml("a: [0.5, -1.25e3]"), "{a: [0.5|-1.25e3]}");

    double value = 0;
    ck_assert_uint_eq(deem_number_parse("0.12345678901234568", 19, &value), 19);
    ck_assert(value == 0.12345678901234568);
    ck_assert_uint_eq(deem_number_parse("0,5", 3, &value), 1);
    ck_assert_msg(!strcmp(deem_float_text(1234.5f).text, "1234.5"), "a float");
    ck_assert_msg(!strcmp(deem_double_text(1.5e-30).text, "1.5e-30"), "a double");
    ck_assert_msg(!strcmp(deem_fixed_text(1234.5, 2).text, "1234.50"), "fixed places");
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "C"));
}
