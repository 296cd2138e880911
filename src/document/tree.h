/* What YAML and JSON both spell: mappings, lists and untyped scalars, each with its place.
 *
 * Aliases and merge keys are already resolved, so one part may be reached by several ways, with
 * the place where it was written. A tree has no cycles and is at most NESTING_LIMIT deep. */
#ifndef DEEM_DOCUMENT_TREE_H
#define DEEM_DOCUMENT_TREE_H

#include "document/source.h"

enum { NESTING_LIMIT = 64, ALIAS_NODE_LIMIT = 1000000 };

typedef enum TreeKind {
    TREE_BROKEN, /* an error was reported here: say nothing more about it */
    TREE_SCALAR,
    TREE_LIST,
    TREE_MAPPING
} TreeKind;

typedef enum TreeStyle {
    STYLE_PLAIN,  /* a YAML scalar without quotes; of length 0 where no value was written */
    STYLE_QUOTED, /* a YAML scalar in quotes of either kind, or tagged !!str */
    STYLE_BLOCK,  /* a YAML scalar after | or >; a list or mapping laid out by indentation */
    STYLE_FLOW,   /* a YAML list in [] or mapping in {}, where commas split scalars */
    STYLE_JSON,   /* a JSON array or object */
    STYLE_JSON_STRING,
    STYLE_JSON_NUMBER, /* its text is as written */
    STYLE_JSON_BOOL,   /* "true" or "false" */
    STYLE_JSON_NULL,   /* "null" */
    STYLE_CELL,        /* of a spreadsheet: a text stands for itself, and never for an expression */
    STYLE_HEADER       /* the key in a header such as `needs.log`, in any letter case */
} TreeStyle;

typedef struct TreeEntry TreeEntry;

struct Tree {
    uint8_t kind;    /* TreeKind */
    uint8_t style;   /* TreeStyle */
    bool incomplete; /* an entry was dropped with an error, so do not report missing keys */
    bool aliased;    /* brought here by an alias or a merge key: an edit changes other uses too */
    Place place;     /* with its quotes; for a missing value, the : or - before it */
    Span span;       /* all of it, with quotes or brackets, without anchor or tag */
    union {
        struct {
            const char *text; /* TREE_SCALAR: ends in NUL and holds no other; "" if broken */
            uint32_t length;
        };
        SLICE(Tree) list;         /* TREE_LIST */
        SLICE(TreeEntry) mapping; /* TREE_MAPPING: in written order, merged entries at their << */
    };
};

/* A key is always a TREE_SCALAR, and differs from the others of its mapping. */
struct TreeEntry {
    Tree key, value;
};

/* Nothing was written, as in `key:`. */
static inline bool tree_is_missing(const Tree *tree) {
    return tree->kind == TREE_SCALAR && tree->style == STYLE_PLAIN && !tree->length;
}

static inline bool tree_is_in_sheet(const Tree *tree) {
    return tree->style == STYLE_CELL || tree->style == STYLE_HEADER;
}

/* Whether it is a scalar with this text. */
static inline bool tree_is(const Tree *tree, const char *text) {
    return tree->kind == TREE_SCALAR && !strcmp(tree->text, text);
}

/* The items of a list, or the values of a mapping. */
static inline uint32_t tree_part_count(const Tree *tree) {
    if (tree->kind == TREE_LIST) return tree->list.count;
    return tree->kind == TREE_MAPPING ? tree->mapping.count : 0;
}

static inline const Tree *tree_part(const Tree *tree, uint32_t index) {
    return tree->kind == TREE_LIST ? &tree->list.items[index] : &tree->mapping.items[index].value;
}

/* Missing, or written as `~` or `null` without quotes. */
bool deem_tree_is_null(const Tree *tree);

/* By a linear search; null if there is no such key, or if `tree` is not a mapping. */
const TreeEntry *deem_tree_find(const Tree *tree, const char *key);

/* A copy of all of it, for the file of this index. It must have no alias. */
Tree deem_tree_copy(Arena *arena, const Tree *tree, uint32_t file);

/* Where `length` bytes of a scalar's text, from `start`, stand in its file. This follows quotes,
 * escapes and folded lines. It takes time in proportion to the scalar. */
Span deem_tree_inner_span(const SourceFile *file, const Tree *scalar, uint32_t start,
                          uint32_t length);
Place deem_tree_inner_place(const SourceFile *file, const Tree *scalar, uint32_t start,
                            uint32_t length);

#endif
