#define _XOPEN_SOURCE 700

#include <locale.h>
#include <stdlib.h>

#include "document/locale_folder.h"
#include "model/model.h"
#include "support/project.h"
#include "support/test.h"

static const char *const locales[] = {"de_DE", "ps_AF", "tr_TR"};

TEST_LOOP(no_locale_changes_a_model, COUNT_OF(locales)) {
    ck_assert_int_eq(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, locales[_i]));
    Model *model = load_text("constants: {cent: 0.02 / 2}\n"
                             "variables: {v: {type: float, step: cent, min: 1.5, max: .INF}}");
    const Variable *variable = &model->variables.items[BUILT_IN_VARIABLES];
    ck_assert(variable->step == 0.01 && variable->min == 1.5 && isinf(variable->max));
    deem_model_release(model);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "C"));
}
