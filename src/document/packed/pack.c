#include "document/packed/pack.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "document/packed/format.h"

typedef struct TreePacker {
    Arena *arena;
    const PackOrder *order;
    Writer texts, files;
    Texts known;
    Map text_index;
    uint32_t offset, line; /* of the node before */
} TreePacker;

static void put_number(Writer *writer, uint32_t number) {
    char bytes[5];
    size_t length = 0;
    for (; number >= 0x80; number >>= 7) bytes[length++] = (char)(number | 0x80);
    bytes[length++] = (char)number;
    deem_write_bytes(writer, bytes, length);
}

static void put_difference(Writer *writer, uint32_t *last, uint32_t number) {
    const uint32_t difference = number - *last;
    put_number(writer, difference << 1 ^ (0u - (difference >> 31)));
    *last = number;
}

static void put_bytes(Writer *writer, const char *bytes, size_t length) {
    put_number(writer, (uint32_t)length);
    deem_write_bytes(writer, bytes, length);
    deem_write_bytes(writer, "", 1);
}

static uint32_t index_of_text(TreePacker *packer, const char *text) {
    const size_t length = strlen(text);
    uint64_t key = name_of(text, length) | 1;
    for (uint32_t index; (index = map_get(&packer->text_index, key)) != NO_INDEX; key += 2) {
        if (!strcmp(packer->known.items[index], text)) return index;
    }
    deem_map_put(packer->arena, &packer->text_index, key, packer->known.count);
    ARENA_PUSH(packer->arena, packer->known, text);
    put_bytes(&packer->texts, text, length);
    return packer->known.count - 1;
}

static void put_head(TreePacker *packer, const Tree *tree) {
    Writer *writer = &packer->files;
    const bool keeps_places = !packer->order->strips;
    put_number(writer, tree->kind | (uint32_t)tree->style << PACKED_STYLE_SHIFT |
                           (keeps_places && tree->aliased ? PACKED_ALIASED : 0));
    if (!keeps_places) return;
    put_difference(writer, &packer->offset, tree->span.start);
    put_number(writer, tree->span.end - tree->span.start);
    put_difference(writer, &packer->line, tree->place.line);
    put_number(writer, tree->place.column);
    put_number(writer, tree->place.length);
}

static PackEdit edit_of(const TreePacker *packer, const TreeEntry *entry, uint32_t depth) {
    const PackOrder *order = packer->order;
    return order->edit ? order->edit(order->user, entry, depth) : (PackEdit){0};
}

static void put_tree(TreePacker *packer, const Tree *tree, uint32_t depth) {
    put_head(packer, tree);
    if (tree->kind == TREE_SCALAR) {
        put_number(&packer->files, index_of_text(packer, tree->text));
        return;
    }
    if (tree->kind == TREE_LIST) {
        put_number(&packer->files, tree->list.count);
        EACH (const Tree, item, tree->list) put_tree(packer, item, depth + 1);
        return;
    }
    uint32_t count = 0;
    EACH (const TreeEntry, entry, tree->mapping)
        count += !edit_of(packer, entry, depth).is_left_out;
    put_number(&packer->files, count);
    EACH (const TreeEntry, entry, tree->mapping) {
        const PackEdit edit = edit_of(packer, entry, depth);
        if (edit.is_left_out) continue;
        const Tree said = {TREE_SCALAR, STYLE_QUOTED, .place = entry->value.place,
                           .text = edit.text};
        put_tree(packer, &entry->key, depth + 1);
        put_tree(packer, edit.text ? &said : &entry->value, depth + 1);
    }
}

static void put_file(TreePacker *packer, const SourceFile *file, const char *name) {
    Writer *writer = &packer->files;
    put_number(writer, file->is_sheet ? PACKED_DATA : file->is_json ? PACKED_JSON : PACKED_YAML);
    put_bytes(writer, name, strlen(name));
    if (file->is_sheet) {
        put_bytes(writer, file->saved, file->saved_length);
        return;
    }
    put_bytes(writer, file->text, packer->order->strips ? 0 : file->length);
    packer->offset = packer->line = 0;
    put_tree(packer, file->root, 1);
}

static void set_field(char *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (char)(number >> 8 * i);
}

FileBytes deem_pack_files(Arena *arena, const PackOrder *order) {
    TreePacker packer = {arena, order, deem_growing_writer(arena), deem_growing_writer(arena)};
    uint32_t stripped_bytes = order->stripped_bytes;
    EACH (const SourceFile, file, order->files) {
        put_file(&packer, file, order->names[file->index]);
        if (order->strips && !file->is_sheet) stripped_bytes += file->length;
    }
    const char header[PACKED_AT_BODY] = PACKED_MAGIC;
    Writer whole = deem_growing_writer(arena);
    deem_write_bytes(&whole, header, sizeof header);
    put_number(&whole, order->strips ? PACKED_IS_STRIPPED : 0);
    put_number(&whole, stripped_bytes);
    put_number(&whole, order->files.count);
    put_number(&whole, packer.known.count);
    deem_write_bytes(&whole, packer.texts.buffer, packer.texts.length);
    deem_write_bytes(&whole, packer.files.buffer, packer.files.length);
    set_field(whole.buffer + PACKED_AT_VERSION, PACKED_VERSION, sizeof(uint32_t));
    set_field(whole.buffer + PACKED_AT_LENGTH, whole.length, sizeof(uint32_t));
    set_field(whole.buffer + PACKED_AT_CHECKSUM,
              packed_checksum((const unsigned char *)whole.buffer, whole.length), sizeof(uint64_t));
    return (FileBytes){whole.buffer, whole.length};
}
