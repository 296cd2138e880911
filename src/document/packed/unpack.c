#include "document/packed/unpack.h"

#include "base/utf8.h"
#include "document/packed/format.h"

/* No file that a project may have goes past this, in bytes, lines or columns. */
enum { MOST_PACKED_BYTES = 1 << 28, MOST_PACKED_FILES = 10000 };
enum { MOST_STRIPPED_PER_BYTE = 32 };

typedef struct PackedText {
    const char *text;
    uint32_t length;
    uint32_t mapping; /* the last that has it for a key */
} PackedText;

/* After a fault it reads only zeros, so that no caller need check. */
typedef struct TreeUnpacker {
    Arena *arena;
    const unsigned char *next, *end;
    const char *fault;
    bool is_stripped;
    PackedText *texts;
    uint32_t text_count, mapping_count;
    size_t nodes_left; /* that the rest could hold, less those that have been made room for */
    const SourceFile *file;
    uint32_t offset, line, node_count; /* of the node before */
} TreeUnpacker;

static NEVER_INLINE uint32_t give_up(TreeUnpacker *unpacker, const char *fault) {
    if (!unpacker->fault) unpacker->fault = fault;
    unpacker->next = unpacker->end;
    return 0;
}

static NEVER_INLINE uint32_t take_long_number(TreeUnpacker *unpacker) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 35 && unpacker->next < unpacker->end; shift += 7) {
        const unsigned char byte = *unpacker->next++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && number <= UINT32_MAX) return (uint32_t)number;
    }
    return give_up(unpacker, "a number does not end");
}

static ALWAYS_INLINE uint32_t take_number(TreeUnpacker *unpacker) {
    const unsigned char *next = unpacker->next;
    if (unpacker->end - next < 2 || (next[0] & next[1] & 0x80)) return take_long_number(unpacker);
    const uint32_t is_long = next[0] >> 7;
    unpacker->next += 1 + is_long;
    return (next[0] & 0x7fu) | (uint32_t)next[1] * is_long << 7;
}

static ALWAYS_INLINE uint32_t take_difference(TreeUnpacker *unpacker) {
    const uint32_t number = take_number(unpacker);
    return number >> 1 ^ (0u - (number & 1));
}

static PackedText take_bytes(TreeUnpacker *unpacker) {
    const uint32_t length = take_number(unpacker);
    const unsigned char *bytes = unpacker->next;
    if (length >= (size_t)(unpacker->end - bytes) || bytes[length])
        return (PackedText){"", give_up(unpacker, "a text does not end")};
    unpacker->next += length + 1;
    return (PackedText){(const char *)bytes, length};
}

static bool is_plain_text(const char *text, size_t length) {
    const uint64_t ones = 0x0101010101010101u;
    for (size_t at = 0; at < length;) {
        uint64_t word = 0;
        if (length - at >= sizeof word) memcpy(&word, text + at, sizeof word);
        uint32_t point = 1;
        const bool is_ascii = !((word | (word - ones)) & ones << 7);
        const uint32_t size = is_ascii ? sizeof word : utf8_read(text + at, length - at, &point);
        if (!size || !point) return false;
        at += size;
    }
    return true;
}

static PackedText take_text(TreeUnpacker *unpacker) {
    const PackedText text = take_bytes(unpacker);
    if (is_plain_text(text.text, text.length)) return text;
    return (PackedText){"", give_up(unpacker, "a text is not UTF-8")};
}

static void take_texts(TreeUnpacker *unpacker) {
    uint32_t count = take_number(unpacker);
    if (count > (size_t)(unpacker->end - unpacker->next) / 2)
        count = give_up(unpacker, "it has too many texts");
    unpacker->texts = ARENA_RAW(unpacker->arena, PackedText, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) unpacker->texts[i] = take_text(unpacker);
    unpacker->texts[count] = (PackedText){""};
    unpacker->text_count = count;
}

static ALWAYS_INLINE void take_place(TreeUnpacker *unpacker, Tree *tree) {
    const SourceFile *file = unpacker->file;
    /* The loader tells parts apart, and puts them in order, by their places. */
    tree->place = (Place){file->index, 1, ++unpacker->node_count, 0};
    tree->span = (Span){0, 0};
    if (unpacker->is_stripped) return;
    const uint32_t start = unpacker->offset += take_difference(unpacker);
    const uint32_t bytes = take_number(unpacker);
    const uint32_t line = unpacker->line += take_difference(unpacker);
    const uint32_t column = take_number(unpacker);
    const uint32_t length = take_number(unpacker);
    if (start > file->length || bytes > file->length - start ||
        ((line - 1) | (column - 1) | length) >= MOST_PACKED_BYTES) {
        give_up(unpacker, "a place lies outside its file");
        return;
    }
    tree->span = (Span){start, start + bytes};
    tree->place = (Place){file->index, line, column, length};
}

static void take_parts(TreeUnpacker *unpacker, Tree *tree, uint32_t count, uint32_t depth);

/* Returns the index of a scalar's text. */
static ALWAYS_INLINE uint32_t take_node(TreeUnpacker *unpacker, Tree *tree, uint32_t depth) {
    const uint32_t head = take_number(unpacker);
    tree->kind = head & PACKED_KIND_MASK;
    tree->style = head >> PACKED_STYLE_SHIFT & PACKED_STYLE_MASK;
    tree->incomplete = false;
    tree->aliased = head & PACKED_ALIASED;
    if (!tree->kind || tree->style > STYLE_JSON_NULL || head >= 2 * PACKED_ALIASED)
        give_up(unpacker, "a value is of no known kind");
    take_place(unpacker, tree);
    uint32_t number = take_number(unpacker);
    if (tree->kind > TREE_SCALAR) {
        take_parts(unpacker, tree, number, depth + 1);
        return unpacker->text_count;
    }
    if (number >= unpacker->text_count) number = give_up(unpacker, "a value has no text");
    tree->text = unpacker->texts[number].text;
    tree->length = unpacker->texts[number].length;
    return number;
}

/* Until all of a mapping is read, each of its keys has the index of its text for a length. */
static void check_keys(TreeUnpacker *unpacker, TreeEntry *entries, uint32_t count) {
    const uint32_t mapping = ++unpacker->mapping_count;
    for (uint32_t i = 0; i < count && !unpacker->fault; i++) {
        PackedText *text = &unpacker->texts[entries[i].key.length];
        if (text->mapping == mapping) give_up(unpacker, "a key is given twice");
        text->mapping = mapping;
        entries[i].key.length = text->length;
    }
}

static void take_parts(TreeUnpacker *unpacker, Tree *tree, uint32_t count, uint32_t depth) {
    const uint64_t nodes = (uint64_t)count * (tree->kind == TREE_MAPPING ? 2 : 1);
    if (nodes > unpacker->nodes_left || depth > NESTING_LIMIT) {
        give_up(unpacker, "it has more values than it can hold");
        return;
    }
    unpacker->nodes_left -= (size_t)nodes;
    if (tree->kind == TREE_LIST) {
        Tree *items = ARENA_RAW(unpacker->arena, Tree, count);
        for (uint32_t i = 0; i < count && !unpacker->fault; i++)
            take_node(unpacker, &items[i], depth);
        tree->list.items = items;
        tree->list.count = count;
        return;
    }
    TreeEntry *entries = ARENA_RAW(unpacker->arena, TreeEntry, count);
    for (uint32_t i = 0; i < count && !unpacker->fault; i++) {
        entries[i].key.length = take_node(unpacker, &entries[i].key, depth);
        if (entries[i].key.kind != TREE_SCALAR) give_up(unpacker, "a key is no text");
        take_node(unpacker, &entries[i].value, depth);
    }
    check_keys(unpacker, entries, count);
    tree->mapping.items = entries;
    tree->mapping.count = count;
}

static bool leads_upward(const char *name) {
    for (const char *at = name; (at = strstr(at, "..")); at++) {
        if ((at == name || strchr("/\\", at[-1])) && strchr("/\\", at[2])) return true;
    }
    return false;
}

static void take_file(TreeUnpacker *unpacker, const char *folder, Unpacked *unpacked) {
    const uint32_t kind = take_number(unpacker);
    if (kind > PACKED_DATA) give_up(unpacker, "a file is of no known kind");
    const char *name = take_bytes(unpacker).text;
    if (leads_upward(name)) give_up(unpacker, "a path leads out of it");
    const char *path =
        deem_arena_format(unpacker->arena, "%s%s%s", folder, *folder ? "/" : "", name);
    const PackedText text = kind == PACKED_DATA ? take_bytes(unpacker) : take_text(unpacker);
    if (kind == PACKED_DATA) {
        ARENA_PUSH(unpacker->arena, unpacked->sheets, (deem_source){path, text.text, text.length});
        return;
    }
    Tree *root = ARENA_NEW(unpacker->arena, Tree, 1);
    SourceFile file = {path,
                       unpacked->files.count,
                       kind == PACKED_JSON,
                       .text = text.text,
                       .length = text.length,
                       .saved = text.text,
                       .saved_length = text.length,
                       .root = root};
    deem_source_measure(unpacker->arena, &file);
    unpacker->file = &file;
    unpacker->offset = unpacker->line = unpacker->node_count = 0;
    take_node(unpacker, root, 0);
    unpacker->file = NULL;
    if (root->kind != TREE_MAPPING) give_up(unpacker, "a file is no mapping");
    ARENA_PUSH(unpacker->arena, unpacked->files, file);
}

/* Returns what is wrong with it, or null. */
static const char *take_body(Arena *arena, const char *path, FileBytes bytes, Unpacked *unpacked) {
    const unsigned char *start = (const unsigned char *)bytes.data;
    TreeUnpacker unpacker = {arena, start + PACKED_AT_BODY, start + bytes.length};
    const uint32_t flags = take_number(&unpacker);
    unpacked->is_stripped = unpacker.is_stripped = flags & PACKED_IS_STRIPPED;
    unpacked->stripped_bytes = take_number(&unpacker);
    const uint32_t file_count = take_number(&unpacker);
    if (flags > PACKED_IS_STRIPPED || unpacked->stripped_bytes >= MOST_PACKED_BYTES ||
        file_count > MOST_PACKED_FILES)
        give_up(&unpacker, "its counts are out of range");
    /* A small file must not buy a long load by what it claims. */
    unpacked->stripped_bytes =
        (uint32_t)MIN(unpacked->stripped_bytes, (uint64_t)bytes.length * MOST_STRIPPED_PER_BYTE);
    take_texts(&unpacker);
    unpacker.nodes_left = (size_t)(unpacker.end - unpacker.next) / 2;
    for (uint32_t i = 0; i < file_count && !unpacker.fault; i++)
        take_file(&unpacker, path, unpacked);
    if (unpacker.next != unpacker.end) give_up(&unpacker, "bytes follow its last file");
    if (!unpacked->files.count) give_up(&unpacker, "it has no definitions");
    return unpacker.fault
               ? deem_arena_format(arena, "the packed file is malformed: %s", unpacker.fault)
               : NULL;
}

#define PACK_AGAIN "pack the project again, and copy the file as bytes and not as text"

static const char *check_header(Arena *arena, FileBytes file, const char **help) {
    const unsigned char *bytes = (const unsigned char *)file.data;
    if (file.length < PACKED_AT_BODY) return "the packed file is cut short";
    const unsigned long version = packed_word(bytes + PACKED_AT_VERSION);
    const unsigned long length = packed_word(bytes + PACKED_AT_LENGTH);
    if (!version || memcmp(bytes, PACKED_MAGIC, PACKED_MAGIC_BYTES) != 0)
        return "the packed file is corrupt: its header has been altered";
    if (version > PACKED_VERSION) {
        *help = "load it with a later release of deem, or pack the project with this one";
        return deem_arena_format(
            arena, "the packed file is of the newer format %lu, and this release reads up to %d",
            version, PACKED_VERSION);
    }
    if (length > file.length) {
        return deem_arena_format(arena, "the packed file is cut short: it has %lu of its %lu bytes",
                                 (unsigned long)file.length, length);
    }
    if (length < file.length ||
        packed_long(bytes + PACKED_AT_CHECKSUM) != packed_checksum(bytes, file.length))
        return "the packed file is corrupt: its checksum does not match";
    return NULL;
}

bool deem_is_packed(const char *path, FileBytes bytes) {
    const char *dot = strrchr(path, '.');
    /* A download that never began, or that only made room. */
    if (!bytes.length || !memcmp(bytes.data, (char[4]){0}, MIN(bytes.length, 4)))
        return dot && !strcmp(dot, ".deem");
    if (!memcmp(bytes.data, PACKED_MAGIC, MIN(bytes.length, PACKED_MAGIC_BYTES))) return true;
    /* Definitions hold no control character, and the version has several. */
    uint32_t matches = 0;
    for (size_t i = 0; i < MIN(bytes.length, PACKED_MAGIC_BYTES); i++)
        matches += bytes.data[i] == PACKED_MAGIC[i];
    return matches >= PACKED_MAGIC_BYTES - 1 &&
           memchr(bytes.data, 0, MIN(bytes.length, PACKED_AT_BODY));
}

bool deem_unpack(Arena *arena, const char *path, FileBytes bytes, deem_diagnostics *diagnostics,
                 Unpacked *unpacked) {
    *unpacked = (Unpacked){0};
    const char *help = PACK_AGAIN;
    const char *fault = check_header(arena, bytes, &help);
    if (!fault) fault = take_body(arena, path, bytes, unpacked);
    if (!fault) return true;
    deem_report_help(diagnostics, deem_report_path(diagnostics, RULE_BAD_PACKED_FILE, path, fault),
                     "%s", help);
    return false;
}
