@tool
extends EditorExportPlugin
# Godot exports only files that it knows of, so this adds each project as one packed file.

const Catalog := preload("../internal/catalog.gd")
const ADDON := "res://addons/deem/"
# Godot does not follow `preload` as it looks for what the selected scenes depend on.
const NEEDED: Array[String] = [ADDON + "internal/session.gd", ADDON + "deem.gdextension"]
const FILTER := "addons/deem/*.gd, addons/deem/*.gdextension"

var _exported: Array[String] = [] # of the addon's files


# Plugins take turns by name, and none after "GDScript" sees a script.
func _get_name() -> String:
	return "Deem"


func _export_begin(
		_features: PackedStringArray, is_debug: bool, _path: String, _flags: int
) -> void:
	_exported.clear()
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
	if path.begins_with(ADDON + "editor/"):
		skip()
	elif path.begins_with(ADDON):
		_exported.append(path)


func _export_end() -> void:
	if _exported and NEEDED.any(func(path: String) -> bool: return path not in _exported):
		_complain("the export lacks parts of the addon; add `%s` to its filters to export, under "
				% FILTER + "Resources")


func _pack(path: String, is_debug: bool) -> void:
	var result := _DeemCore.new().pack(ProjectSettings.globalize_path(path), not is_debug)
	for finding: Dictionary in Catalog.findings_of(result, path).filter(Catalog.is_error):
		_complain(Catalog.describe(finding))
	if not result.error:
		add_file(Catalog.packed_path(path), result.bytes, false)


func _complain(message: String) -> void:
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "deem", message)
