# Writes the visible meshes and CSG shapes of a Godot 4 scene as one OBJ file, for a level's `mesh`.
#
#   godot --headless --script export_obj.gd -- res://keep.tscn ai/keep.obj
extends SceneTree


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	var packed := load(paths[0]) as PackedScene if paths.size() == 2 else null
	if not packed:
		_fail("after `--`, give a scene and the OBJ file to write")
		return
	root.add_child(packed.instantiate())
	# CSG shapes have their meshes only after a frame.
	await process_frame
	var file := FileAccess.open(paths[1], FileAccess.WRITE)
	if not file:
		_fail("cannot write %s: %s" % [paths[1], error_string(FileAccess.get_open_error())])
		return
	for node: GeometryInstance3D in root.find_children("*", "GeometryInstance3D", true, false):
		var mesh := _mesh_of(node)
		if mesh and node.is_visible_in_tree():
			_write(file, node, mesh.get_faces())
	file.close()
	quit()


func _fail(message: String) -> void:
	printerr(message)
	quit(1)


func _mesh_of(node: GeometryInstance3D) -> Mesh:
	if node is CSGShape3D and node.is_root_shape():
		return node.bake_static_mesh()
	return node.mesh if node is MeshInstance3D else null


func _write(file: FileAccess, node: Node3D, corners: PackedVector3Array) -> void:
	file.store_line("o " + node.name)
	for index in corners.size():
		var at := node.global_transform * corners[index]
		file.store_line("v %f %f %f" % [at.x, at.y, at.z])
		if index % 3 == 2:
			file.store_line("f -1 -2 -3")
