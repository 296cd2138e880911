#!/bin/bash
# Writes this folder's OBJ files anew, with the real programs. GODOT names Godot 4.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
cp "$here"/{keep.tscn,to_gltf.gd} "$here/../../../examples/levels/export_obj.gd" .
touch project.godot

blender --background --python-exit-code 1 --python "$here/keep.py"
"${GODOT:-godot}" --headless --script export_obj.gd -- res://keep.tscn godot.obj
"${GODOT:-godot}" --headless --script to_gltf.gd
blender --background --python-exit-code 1 --python-expr '
import bpy, numpy
numpy.bool = bool  # The importer of Blender 3.4 needs what NumPy 1.24 lacks.
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath="keep.glb")
bpy.ops.wm.obj_export(filepath="godot_through_blender.obj")'
cp ./*.obj "$here"
