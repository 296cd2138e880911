@tool
extends EditorExportPlugin
# Godot exports only files that it knows of, so this adds each project as one packed file.

const Catalog := preload("../internal/catalog.gd")


func _get_name() -> String:
	return "deem"


func _export_begin(
		_features: PackedStringArray, is_debug: bool, _path: String, _flags: int
) -> void:
	for path in Catalog.listed_paths():
		if not Catalog.exists(path):
			if path != Catalog.USUAL_PATH:
				_complain("%s is in the project setting %s, but is not there"
						% [path, Catalog.SETTING])
		elif path == Catalog.packed_path(path):
			add_file(path, FileAccess.get_file_as_bytes(path), false)
		else:
			_pack(path, is_debug)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with("res://addons/deem/editor/"):
		skip()


func _pack(path: String, is_debug: bool) -> void:
	var result := _DeemCore.new().pack(ProjectSettings.globalize_path(path), not is_debug)
	for finding: Dictionary in Catalog.findings_of(result, path).filter(Catalog.is_error):
		_complain(Catalog.describe(finding))
	if not result.error:
		add_file(Catalog.packed_path(path), result.bytes, false)


func _complain(message: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "deem", message)
