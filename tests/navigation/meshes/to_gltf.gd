# Exports the keep with the classes behind Scene, Export As, glTF 2.0 Scene.
extends SceneTree


func _initialize() -> void:
	var scene: Node = load("res://keep.tscn").instantiate()
	root.add_child(scene)
	await process_frame
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(scene, state)
	quit(document.write_to_filesystem(state, "res://keep.glb"))
