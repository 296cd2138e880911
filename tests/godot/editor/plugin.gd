@tool
extends EditorPlugin


func _ready() -> void:
	if "editor" not in OS.get_cmdline_user_args():
		return
	var files := EditorInterface.get_resource_filesystem()
	await files.filesystem_changed
	# The last thing that a new project's editor does is to open the main scene.
	while files.is_scanning() or not EditorInterface.get_edited_scene_root():
		await get_tree().process_frame
	await get_tree().create_timer(0.5).timeout
	var failures: int = await preload("../support/suite.gd").run(self, "editor",
			["res://tests/editor/editor.gd"], [])
	get_tree().quit(1 if failures else 0)
