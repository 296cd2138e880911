/* Joins the targets to libFuzzer.
 *
 *     fuzz                          lists the targets
 *     fuzz --target=NAME --prepare  writes `seeds/` and `dictionary` into the working directory
 *     fuzz --target=NAME ...        passes the rest on to libFuzzer
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "fuzz/seeds.h"
#include "fuzz/words.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t length, size_t capacity);

static const FuzzTarget *target;

/* Check's assertions end in these two. Here they must abort, so that libFuzzer keeps the input. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void _mark_point(const char *file, int line) {
    (void)file, (void)line;
}

void _ck_assert_failed(const char *file, int line, const char *expr, const char *msg, ...) {
    va_list arguments;
    va_start(arguments, msg);
    (void)fprintf(stderr, "%s:%d: ", file, line);
    (void)(msg ? vfprintf(stderr, msg, arguments) : fputs(expr, stderr));
    (void)fputc('\n', stderr);
    va_end(arguments);
    abort();
}
// NOLINTEND(bugprone-reserved-identifier)

static void write_dictionary(Arena *arena) {
    Writer text = deem_growing_writer(arena);
    Dictionary words = dictionary();
    EACH (const char *, word, words) {
        deem_write(&text, "\"");
        for (const char *c = *word; *c; c++) deem_write_format(&text, "\\x%02x", (unsigned char)*c);
        deem_write(&text, "\"\n");
    }
    REQUIRE(deem_file_write("dictionary", text.buffer, text.length) == FILE_OK);
}

static void prepare(void) {
    Arena arena = fuzz_arena();
    Seeds seeds = {&arena};
    target->gather_seeds(&seeds);
    PathList corpus = corpus_of(&arena, target);
    EACH (const char *, path, corpus) ARENA_PUSH(&arena, seeds.inputs, bytes_of(&arena, *path));
    REQUIRE(deem_folder_create("seeds") == FILE_OK);
    for (uint32_t i = 0; i < seeds.inputs.count; i++) {
        const char *path = deem_arena_format(&arena, "seeds/%u", i);
        FileBytes seed = seeds.inputs.items[i];
        REQUIRE(deem_file_write(path, seed.data, seed.length) == FILE_OK);
    }
    write_dictionary(&arena);
    deem_arena_free(&arena);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    static const char flag[] = "--target=";
    const char *first = *count > 1 ? (*arguments)[1] : "";
    const char *name = strncmp(first, flag, strlen(flag)) ? "" : first + strlen(flag);
    for (uint32_t i = 0; i < fuzz_target_count; i++) {
        if (!*first) puts(fuzz_targets[i]->name);
        if (!strcmp(fuzz_targets[i]->name, name)) target = fuzz_targets[i];
    }
    if (!*first) exit(EXIT_SUCCESS);
    if (!target) {
        (void)fprintf(stderr, "fuzz: `%s` names no target\n", first);
        exit(EXIT_FAILURE);
    }
    if (*count < 3 || strcmp((*arguments)[2], "--prepare") != 0) return 0;
    prepare();
    exit(EXIT_SUCCESS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
    fuzz_run(target, data, length);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t capacity, unsigned seed) {
    Mutant mutant = {(char *)data, length, capacity, random_stream(seed, 0)};
    if (!target->mutate || length > capacity || !random_below(&mutant.random, 4)) {
        return LLVMFuzzerMutate(data, length, capacity);
    }
    target->mutate(&mutant);
    return mutant.length;
}
