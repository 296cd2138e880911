/* What the steps from a sheet's cells to its tree share. Private to this folder. */
#ifndef DEEM_DOCUMENT_SHEET_READER_H
#define DEEM_DOCUMENT_SHEET_READER_H

#include "document/sheet/cells.h"

/* A header that names a declared column. */
typedef struct Header {
    uint32_t column;   /* of the sheet */
    uint32_t declared; /* an index into the reader's `columns` */
    Tree name;         /* as it is declared, at the header's place */
    Tree key;          /* what follows the dot of `needs.log`; else TREE_BROKEN */
} Header;

typedef struct SheetReader {
    Arena *arena;
    deem_diagnostics *diagnostics;
    const SourceFile *file;
    SheetColumns columns;
    Sheet sheet;
    Position last;

    CellCursor body; /* at the row after the header */
    ARRAY(Header) headers;
    uint32_t width; /* of the header's row, empty cells included */
    bool has_decimal_commas, may_leave_out_z;
} SheetReader;

/* A cell's text, or a part of it. */
typedef struct Piece {
    const Cell *cell;
    Letters text;
} Piece;

Piece deem_piece_of(SheetReader *reader, const Cell *cell);

/* The bytes from `start` up to `end`, without the spaces around them. */
static inline Piece piece_within(Piece piece, size_t start, size_t end) {
    return (Piece){piece.cell, deem_trimmed((Letters){piece.text.text + start, end - start})};
}

/* The start of its text, for a message. */
const char *deem_piece_shown(SheetReader *reader, Piece piece);

/* An empty tree at the piece's place. */
Tree deem_piece_tree(SheetReader *reader, Piece piece, TreeKind kind);

/* A scalar with a copy of its text. */
Tree deem_piece_scalar(SheetReader *reader, Piece piece);

/* Notes that the tree points at this cell. */
void deem_cell_note(SheetReader *reader, const Cell *cell);

/* Reports an error that starts with the cell's name, and returns a broken tree in its place. */
Tree deem_piece_report(SheetReader *reader, Piece piece, Rule rule, const char *help,
                       const char *format, ...) PRINTF_LIKE(5, 6);

/* For a cell with a fault. */
Tree deem_report_quote(SheetReader *reader, const Cell *cell);

/* Sets `body`, `headers` and `width`. False after an error. */
bool deem_header_read(SheetReader *reader);

/* These take a cell that is not empty. */
Tree deem_cell_value(SheetReader *reader, const Cell *cell, deem_type type);

typedef ARRAY(TreeEntry) KeyedValues;

/* Adds the values of a cell such as `log: 1, plank: 2`. False after an error that hid some. */
bool deem_cell_keyed_values(SheetReader *reader, const Cell *cell, deem_type type,
                            KeyedValues *values);

#endif
