/* Puts a tree together from its parts in written order. Private to this layer. */
#ifndef DEEM_DOCUMENT_PARSE_BUILDER_H
#define DEEM_DOCUMENT_PARSE_BUILDER_H

#include "document/parse/reader.h"

/* A list or mapping that is still open. */
typedef struct Frame {
    Tree tree;
    uint32_t first; /* of its parts among the pending ones */
} Frame;

typedef struct Builder {
    Reader *reader;
    Position last;
    ARRAY(Tree) pending; /* keys and values take turns; at depth 0 these are the documents */
    Frame frames[NESTING_LIMIT];
    uint32_t depth, scalars;
    uint32_t split_text_end; /* of the last quoted text that commas cut into several scalars */
} Builder;

/* Copies the text. */
Tree deem_builder_scalar(Builder *builder, TreeStyle style, Span span, const char *text,
                         size_t length);

static inline Tree broken_at(const Tree *tree) {
    return (Tree){.kind = TREE_BROKEN, .place = tree->place, .span = tree->span, .text = ""};
}

void deem_builder_make_room(Builder *builder);

static inline void builder_add(Builder *builder, Tree tree) {
    if (builder->pending.count == builder->pending.room) deem_builder_make_room(builder);
    builder->pending.items[builder->pending.count++] = tree;
}

/* The caller keeps to NESTING_LIMIT. */
void deem_builder_open(Builder *builder, TreeKind kind, TreeStyle style, uint32_t start);

/* Returns the list or mapping, which the caller adds. Merges `<<` and drops repeated keys. */
Tree deem_builder_close(Builder *builder, uint32_t end);

/* What the next part will be in; null for a root. */
static inline const Tree *builder_parent(const Builder *builder) {
    return builder->depth ? &builder->frames[builder->depth - 1].tree : NULL;
}

/* The key whose value the next part will be; else null. */
static inline const Tree *builder_key(const Builder *builder) {
    if (!builder->depth) return NULL;
    const Frame *frame = &builder->frames[builder->depth - 1];
    bool has_key = frame->tree.kind == TREE_MAPPING && (builder->pending.count - frame->first) % 2;
    return has_key ? &builder->pending.items[builder->pending.count - 1] : NULL;
}

/* Makes one tree of the file's documents, whose sections merge as those of files do. */
Tree deem_builder_root(Builder *builder);

#endif
