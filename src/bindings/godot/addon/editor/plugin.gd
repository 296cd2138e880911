@tool
extends EditorPlugin

const Catalog := preload("../internal/catalog.gd")
const Exporter := preload("exporter.gd")
const Debugger := preload("debugger.gd")
const Findings := preload("findings.gd")
const Highlighter := preload("highlighter.gd")

var _exporter := Exporter.new()
var _debugger := Debugger.new()
var _highlighter := Highlighter.new()
var _findings: Findings
var _open_files: ItemList # the script editor's, and all that tells the path of a text file
var _linted: Array[String] = []
var _unchecked := 0.0 # seconds
var _polled_at := Time.get_ticks_usec()


func _enter_tree() -> void:
	var usual := PackedStringArray([Catalog.USUAL_PATH])
	if not ProjectSettings.has_setting(Catalog.SETTING):
		ProjectSettings.set_setting(Catalog.SETTING, usual)
	ProjectSettings.set_initial_value(Catalog.SETTING, usual)
	ProjectSettings.set_as_basic(Catalog.SETTING, true)
	add_export_plugin(_exporter)
	add_debugger_plugin(_debugger)
	EditorInterface.get_script_editor().register_syntax_highlighter(_highlighter)
	_findings = Findings.new()
	_findings.studio_wanted.connect(_debugger.ask_for_studio)
	add_dock(_findings)
	_open_files = EditorInterface.get_script_editor().find_children("*", "ItemList", true, false)[0]
	scene_saved.connect(_list_definitions)
	ProjectSettings.settings_changed.connect(_renew_warnings)


func _exit_tree() -> void:
	scene_saved.disconnect(_list_definitions)
	ProjectSettings.settings_changed.disconnect(_renew_warnings)
	remove_export_plugin(_exporter)
	remove_debugger_plugin(_debugger)
	EditorInterface.get_script_editor().unregister_syntax_highlighter(_highlighter)
	remove_dock(_findings)
	_findings.free()
	_linted.clear()
	Catalog.in_editor.clear()


func _process(_delta: float) -> void:
	var now := Time.get_ticks_usec()
	var elapsed := (now - _polled_at) / 1e6
	_polled_at = now
	_unchecked += elapsed
	if _unchecked > 0.5:
		_unchecked = 0
		_follow_projects()
	_indent_yaml_with_spaces()
	for catalog: Catalog in Catalog.in_editor.values():
		if catalog.core.has_changed(elapsed):
			catalog.read()
			_linted.erase(catalog.path)
		if catalog.path not in _linted:
			_linted.append(catalog.path)
			_findings.lint(catalog)
			Catalog.refresh_nodes(get_tree())


# Those that are listed or in the open scene, some of which may have been made just now.
func _follow_projects() -> void:
	var used := Catalog.listed_paths()
	for world: DeemWorld in get_tree().get_nodes_in_group(DeemWorld._Session.WORLDS):
		used.append(world.definitions)
	for path in used:
		Catalog.for_editor(path)
	for path: String in Catalog.in_editor.keys():
		if path not in used:
			Catalog.in_editor.erase(path)
			_linted.erase(path)
			_findings.forget(path)


# As it saves a file, Godot turns its indentation into tabs, which YAML does not allow. No signal
# tells of a text file that is opened, and any change of the editor's settings undoes this.
func _indent_yaml_with_spaces() -> void:
	var tabs := []
	for row in _open_files.item_count:
		if _open_files.get_item_tooltip(row).get_extension() in ["yaml", "yml"]:
			tabs.append(_open_files.get_item_metadata(row))
	for opened in EditorInterface.get_script_editor().get_open_script_editors():
		var text := opened.get_base_editor() as CodeEdit
		if opened.get_index() in tabs and not text.indent_use_spaces:
			text.indent_use_spaces = true
			text.indent_size = 2


func _renew_warnings() -> void:
	for node in get_tree().get_nodes_in_group(Catalog.SHOWN):
		node.update_configuration_warnings()


func _list_definitions(scene: String) -> void:
	var worlds := get_tree().get_nodes_in_group(DeemWorld._Session.WORLDS)
	for root in EditorInterface.get_open_scene_roots():
		if root and root.scene_file_path == scene: # in another tab, it is out of the tree
			worlds.append_array(root.find_children("*", "DeemWorld"))
			if root is DeemWorld:
				worlds.append(root)
	for world: DeemWorld in worlds:
		var path := world.definitions
		if path.begins_with("res://") and Catalog.exists(path) and not Catalog.is_listed(path):
			ProjectSettings.set_setting(Catalog.SETTING,
					Catalog.listed_paths() + PackedStringArray([path]))
			ProjectSettings.save()
