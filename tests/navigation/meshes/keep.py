"""Models the keep in Blender, and exports it with each setting that the manual names."""

import bpy


def add_solid(name, corners, faces, location):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(corners, [], faces)
    mesh.uv_layers.new()
    mesh.materials.append(bpy.data.materials.get("Old stone") or bpy.data.materials.new("Old stone"))
    solid = bpy.data.objects.new(name, mesh)
    solid.location = location
    bpy.context.collection.objects.link(solid)
    return solid


bpy.ops.wm.read_factory_settings(use_empty=True)

bpy.ops.mesh.primitive_plane_add(size=2)
bpy.context.object.name = "Yard"
bpy.context.object.scale = (10, 8, 1)

# One concave face, which a modifier thickens.
outline = [(4, -8, 0), (8, -8, 0), (8, 8, 0), (0, 8, 0), (0, 4, 0), (4, 4, 0)]
add_solid("Deck", outline, [range(6)], (2, 0, 3)).modifiers.new("Slab", "SOLIDIFY").thickness = 0.2

wedge = [(0, 0, 0), (8, 0, 3), (8, 3, 3), (0, 3, 0), (8, 0, 0), (8, 3, 0)]
add_solid("Ramp", wedge, [(0, 1, 2, 3), (0, 4, 1), (3, 2, 5), (4, 5, 2, 1), (0, 3, 5, 4)], (-6, 5, 0))

bpy.ops.mesh.primitive_cube_add(size=2, location=(-2, -4, 1))
bpy.context.object.name = "Crate"

bpy.ops.wm.obj_export(filepath="blender.obj")
bpy.ops.wm.obj_export(filepath="blender_z_up.obj", forward_axis="Y", up_axis="Z")
