/* libyaml and cJSON take no allocator, so this program replaces glibc's, and fails each of its
 * requests in turn. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <deem/model.h>

#include "base/common.h"
#include "support/test.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static size_t requests, refused_request;
static ptrdiff_t blocks;

void *realloc(void *block, size_t size) {
    if (++requests == refused_request) {
        errno = ENOMEM;
        return NULL;
    }
    blocks += !block;
    return __libc_realloc(block, size);
}

void *malloc(size_t size) {
    /* Or the compiler would turn the call back into malloc. */
    void *volatile none = NULL;
    return realloc(none, size);
}

void free(void *block) {
    blocks -= block != NULL;
    __libc_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

static const struct {
    const char *path, *text;
    deem_status status;
} projects[] = {
    {"a.yaml",
     "variables:\n  a: &same {type: int, doc: \"quoted\"}\n  b: *same\n"
     "actions:\n  act:\n    doc: !!str |\n      a block\n    requires: [a > b]\n",
     DEEM_OK},
    {"a.json", "{\"variables\": {\"a\": {\"type\": \"enum\", \"values\": [\"x\", \"\\u0079\"]}}}",
     DEEM_OK},
    {"a.yaml", "variables:\n  a: [int\n  b: 'bool\n", DEEM_ERROR_DEFINITIONS},
};

TEST_LOOP(a_load_outlives_any_failure_of_malloc, COUNT_OF(projects)) {
    deem_source source = {projects[_i].path, projects[_i].text, strlen(projects[_i].text)};
    deem_load_desc desc = {sizeof desc, .sources = &source, .source_count = 1};
    for (size_t turn = 1, has_refused = true; has_refused; turn++) {
        ptrdiff_t before = blocks;
        deem_model *model;
        refused_request = requests + turn;
        deem_status status = deem_model_load(NULL, &desc, &model, NULL);
        has_refused = requests >= refused_request;
        refused_request = 0;
        deem_model_release(model);
        if (blocks != before) ck_abort_msg("request %zu leaks", turn);
        if (status != (has_refused ? DEEM_ERROR_MEMORY : projects[_i].status)) {
            ck_abort_msg("request %zu gives: %s", turn, deem_status_text(status));
        }
        REQUIRE(has_refused || turn > 10);
    }
}
