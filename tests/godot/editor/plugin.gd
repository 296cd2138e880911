@tool
extends EditorPlugin


func _ready() -> void:
	if "editor" not in OS.get_cmdline_user_args():
		return
	var files := EditorInterface.get_resource_filesystem()
	await files.filesystem_changed
	while files.is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(0.5).timeout
	var failures: int = await preload("../support/suite.gd").run(self, "editor",
			["res://tests/editor/editor.gd"], [])
	get_tree().quit(1 if failures else 0)
