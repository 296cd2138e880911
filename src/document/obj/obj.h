/* From a Wavefront OBJ file to triangles. Only its vertices and faces count. */
#ifndef DEEM_DOCUMENT_OBJ_OBJ_H
#define DEEM_DOCUMENT_OBJ_OBJ_H

#include "document/diagnostics/diagnostics.h"

typedef struct ObjMesh {
    SLICE(float) vertices;   /* three for each */
    SLICE(uint32_t) indices; /* three for each triangle, from 0 */
} ObjMesh;

/* The file must have been decoded. The mesh is empty if there are errors, and having no face is
 * one. Triangles run the same way round as their faces, and may be degenerate. */
ObjMesh deem_obj_read(Arena *arena, const SourceFile *file, deem_diagnostics *diagnostics);

#endif
