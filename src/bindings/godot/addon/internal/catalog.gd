@tool
extends RefCounted
# A project of definitions: where it is, what is in it, and what is wrong with it.

# As deem_definition_kind and deem_severity have them.
enum { AGENT = 1, SCENARIO = 9, PROFILE = 10, LEVEL = 11 }
enum { NOTE = 1, WARNING, ERROR }

const Catalog := preload("catalog.gd")
const NOUNS: Dictionary[int, String] = {
	AGENT: "agent type", SCENARIO: "scenario", PROFILE: "profile", LEVEL: "level"
}
const SETTING := "deem/definitions"
const USUAL_PATH := "res://ai"
const PLUGIN := "res://addons/deem/plugin.cfg"
const SHOWN := &"_deem_shown" # the group of the nodes in the editor

static var in_editor: Dictionary[String, Catalog] = {}

var core := _DeemCore.new()
var path: String
var is_loaded := false # once, if not the last time
var is_z_up := false
var findings: Array[Dictionary] = []
var variables: Dictionary = {}

var _defaults: Dictionary[StringName, Dictionary] = {}


# A copy, as Godot hands out the setting's own array.
static func listed_paths() -> PackedStringArray:
	return PackedStringArray(ProjectSettings.get_setting(SETTING, [USUAL_PATH])).duplicate()


static func is_listed(project: String) -> bool:
	return Array(listed_paths()).any(
			func(listed: String) -> bool: return packed_path(listed) == packed_path(project))


static func exists(project: String) -> bool:
	return FileAccess.file_exists(project) or project and DirAccess.dir_exists_absolute(project)


# Where an exported game has the project. Nothing is ever there on disk.
static func packed_path(project: String) -> String:
	if project.get_extension() == "deem":
		return project
	return "res://.godot/exported/deem/%s.deem" % project.simplify_path().md5_text()


static func check_export(project: String) -> PackedStringArray:
	if not project.begins_with("res://"):
		return []
	var enabled: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled", [])
	if PLUGIN not in enabled:
		return ["Enable the deem plugin in the project settings, or exports will lack %s."
				% project]
	if not is_listed(project):
		return ["Add %s to the project setting %s, or exports will lack it." % [project, SETTING]]
	return []


static func for_editor(project: String) -> Catalog:
	if project not in in_editor:
		var catalog := Catalog.new(project)
		if exists(project):
			catalog.watch()
			catalog.read()
			in_editor[project] = catalog
		else:
			catalog.read()
			return catalog
	return in_editor[project]


# For a body's own scene, which has no world.
static func for_type(type: StringName) -> Catalog:
	var paths := listed_paths()
	for project in paths:
		if type in for_editor(project).core.list_names(AGENT):
			return for_editor(project)
	return for_editor(paths[0]) if paths else null


static func refresh_nodes(tree: SceneTree) -> void:
	for node in tree.get_nodes_in_group(SHOWN):
		node.notify_property_list_changed()
		node.update_configuration_warnings()


static func suggest(property: Dictionary, catalog: Catalog, kind: int) -> void:
	property.hint = PROPERTY_HINT_ENUM_SUGGESTION
	property.hint_string = ",".join(catalog.core.list_names(kind)) if catalog else ""


static func advice_on_up(is_2d: bool) -> String:
	if is_2d:
		return "A 2D game needs `up: z` in its definitions."
	return "A 3D game needs definitions without `up: z`."


static func describe(finding: Dictionary) -> String:
	var text: String = finding.message
	if finding.line:
		text = "%s:%d:%d: %s" % [finding.file, finding.line, finding.column, text]
	return text + ("; " + finding.help if finding.help else "")


# The findings of a load, a lint or a packing, with paths as Godot has them.
static func findings_of(result: Dictionary, project: String) -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	list.assign(result.findings)
	for finding in list:
		if str(finding.file).is_absolute_path():
			finding.file = ProjectSettings.localize_path(finding.file)
	if result.error and not list.any(is_error):
		list.append(_failure(project, "cannot load %s: %s" % [project, result.error]))
	return list


static func is_error(finding: Dictionary) -> bool:
	return finding.severity == ERROR


static func _failure(file: String, message: String) -> Dictionary:
	return {
		severity = ERROR, rule = "", file = file, line = 0, column = 0, message = message, help = ""
	}


func _init(project: String) -> void:
	path = project


func is_packed() -> bool:
	return FileAccess.file_exists(packed_path(path))


func disk_path() -> String:
	return ProjectSettings.globalize_path(path)


func watch() -> void:
	if _is_on_disk():
		core.watch(disk_path())


# Loads the project into the core. After a failure, all but the findings is as it was.
func read() -> bool:
	var result: Dictionary
	if is_packed():
		result = core.load(path, FileAccess.get_file_as_bytes(packed_path(path)))
	elif _is_on_disk() and exists(path):
		result = core.load(disk_path(), null)
	else:
		var advice := "" if _is_on_disk() else "; list them in the project setting " + SETTING
		findings = [_failure(path, "there are no definitions at \"%s\"%s" % [path, advice])]
		return false
	findings = findings_of(result, path)
	if result.error:
		return false
	is_loaded = true
	look()
	return true


func look() -> void:
	variables = core.list_variables()
	is_z_up = variables[&"forward"].default == Vector3.RIGHT
	_defaults.clear()


func has_errors() -> bool:
	return findings.any(is_error)


func problem() -> String:
	return "The definitions do not load: " + describe(findings.filter(is_error)[0])


func check(kind: int, name: StringName) -> PackedStringArray:
	if not name or name in core.list_names(kind):
		return []
	return ["%s has no %s `%s`." % [path, NOUNS[kind], name]]


# An agent type's `state` goes before a variable's own default, and only a world can apply it.
func default_of(variable: StringName, type: StringName) -> Variant:
	if type not in _defaults:
		_defaults[type] = _try_out(type) if Engine.is_editor_hint() else {}
	var declared: Dictionary = variables[variable]
	return _defaults[type].get(variable, {} if declared.key_type else declared.default)


func _try_out(type: StringName) -> Dictionary:
	var values := {}
	if type and type in core.list_names(AGENT):
		core.open(null, 0, 0, 0, false)
		var handle := core.spawn(type, "")
		for variable: StringName in variables:
			values[variable] = core.get_var(handle, variable, null)
		core.despawn(handle)
	return values


func _is_on_disk() -> bool:
	return path != "" and (OS.has_feature("editor") or not path.begins_with("res://"))
