/* From a spreadsheet that was saved as text to the tree of a table's rows. */
#ifndef DEEM_DOCUMENT_SHEET_SHEET_H
#define DEEM_DOCUMENT_SHEET_SHEET_H

#include "document/diagnostics/diagnostics.h"
#include "document/tree.h"

enum { SHEET_ROW_LIMIT = 100000, SHEET_CELL_LIMIT = 5000000 };

/* A column that the table declares. */
typedef struct SheetColumn {
    const Tree *name;
    deem_type type; /* DEEM_ENUM also for a row */
    bool is_keyed;
    bool may_leave_out_z; /* of a vec3 */
} SheetColumn;

typedef SLICE(SheetColumn) SheetColumns;

/* Rows count from 1 and columns from 0, so C7 is {7, 2}. */
typedef struct CellAddress {
    uint32_t row, column;
} CellAddress;

typedef struct CellStart {
    uint32_t offset;
    CellAddress address;
} CellStart;

/* Each has a column's name as it is declared, and what follows the dot of `needs.log`, if any. */
typedef ARRAY(TreeEntry) SheetHeaders;

typedef struct Sheet {
    const SourceFile *file;
    const Tree *rows;       /* null after an error that hides them */
    ARRAY(CellStart) cells; /* those that the tree points at, in order */
    bool is_past_limit;
    SheetHeaders headers;
} Sheet;

/* The rows map each name to a mapping from its filled columns to their values, as in YAML. Names
 * may repeat. Numbers and bools are spelt plainly, and a value with an error is TREE_BROKEN. */
Sheet deem_sheet_read(Arena *arena, const SourceFile *file, SheetColumns columns,
                      deem_diagnostics *diagnostics);

/* Puts the cell's name before what others have found wrong with a part of the sheet's tree. */
void deem_sheet_name_cells(const Sheet *sheet, deem_diagnostics *diagnostics);

typedef struct CellSpot {
    CellAddress address;
    Span span; /* without quotes */
} CellSpot;

/* The cell that an offset is in or just after. */
CellSpot deem_sheet_cell_at(const SourceFile *file, char separator, uint32_t offset);

#endif
