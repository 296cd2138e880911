#include "host/text/written_parts.h"

#include "document/characters.h"

static void collect_nodes(Arena *arena, const Model *model, Expr expr, Map *nodes) {
    if (!expr || map_get(nodes, expr) != NO_INDEX) return;
    deem_map_put(arena, nodes, expr, 0);
    const Node *node = model_node(model, expr);
    for (uint32_t i = 0; i < operand_count(node); i++)
        collect_nodes(arena, model, node->operands[i], nodes);
}

static bool is_of_name(char c) {
    return is_ascii_letter(c) || is_ascii_digit(c) || c == '_' || (unsigned char)c >= 0x80;
}

bool deem_stands_in(const char *text, const char *part) {
    for (const char *at = text; (at = strstr(at, part)); at++) {
        bool begins = at == text || (!is_of_name(at[-1]) && at[-1] != '.');
        if (begins && !is_of_name(at[strlen(part)])) return true;
    }
    return false;
}

static bool is_plain(const Node *node) {
    return !operand_count(node) || node->op == OP_VARIABLE;
}

WrittenParts deem_written_parts_in(Arena *arena, const Model *model, Expr expr, const char *text) {
    WrittenParts parts = {0};
    Map nodes = {0};
    if (model->written_parts.count) collect_nodes(arena, model, expr, &nodes);
    EACH (const WrittenPart, part, model->written_parts) {
        const Node *node = model_node(model, part->expr);
        /* A constant may have been folded into what is around it. */
        bool is_there =
            map_get(&nodes, part->expr) != NO_INDEX || (text && node->op == OP_CONSTANT);
        if (is_there && (text ? deem_stands_in(text, part->text) : !is_plain(node)))
            ARENA_PUSH(arena, parts, part);
    }
    return parts;
}
