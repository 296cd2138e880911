#include "fuzz/target.h"

#include <stdlib.h>

extern const FuzzTarget document_target, expression_target, packed_target, project_target,
    server_target, sheet_target, snapshot_target, studio_target, trace_target;

const FuzzTarget *const fuzz_targets[] = {
    &document_target, &expression_target, &packed_target,   &project_target,
    &server_target,   &sheet_target,      &snapshot_target, &trace_target,
#ifdef DEEM_HAS_STUDIO
    &studio_target,
#endif
};
const uint32_t fuzz_target_count = COUNT_OF(fuzz_targets);

static void *allocate_or_abort(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    void *resized = realloc(block, new_size);
    if (!resized) abort();
    return resized;
}

Arena fuzz_arena(void) {
    static jmp_buf never_taken;
    return (Arena){{allocate_or_abort}, &never_taken};
}

void fuzz_run(const FuzzTarget *target, const void *bytes, size_t length) {
    Arena arena = fuzz_arena();
    target->run(&arena, (FileBytes){deem_arena_text(&arena, bytes, length), length});
    deem_arena_free(&arena);
}

FileBytes take_piece(FileBytes *text, char separator) {
    FileBytes piece = *text;
    char *end = piece.data ? memchr(piece.data, separator, piece.length) : NULL;
    *text = (FileBytes){0};
    if (!end) return piece;
    *end = '\0';
    size_t length = (size_t)(end - piece.data);
    *text = (FileBytes){end + 1, piece.length - length - 1};
    return (FileBytes){piece.data, length};
}
