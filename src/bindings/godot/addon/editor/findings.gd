@tool
extends EditorDock
# The panel that lists what the linter finds.

signal studio_wanted

const Catalog := preload("../internal/catalog.gd")
const Studio := preload("../internal/studio.gd")
const ICONS: Array[StringName] = [&"", &"NodeInfo", &"StatusWarning", &"StatusError"]

var _found: Dictionary[String, Array] = {}
var _summary := Label.new()
var _tree := Tree.new()


func _init() -> void:
	name = "deem"
	layout_key = "deem"
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_HORIZONTAL | DOCK_LAYOUT_FLOATING
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	var studio := Button.new()
	studio.text = "Open Studio"
	studio.tooltip_text = "Watch and tune the agents of the running game in a browser."
	studio.pressed.connect(studio_wanted.emit)
	_summary.size_flags_horizontal = SIZE_EXPAND_FILL
	_summary.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var bar := HBoxContainer.new()
	bar.add_child(_summary)
	bar.add_child(studio)
	_tree.columns = 3
	_tree.hide_root = true
	_tree.select_mode = Tree.SELECT_ROW
	_tree.size_flags_vertical = SIZE_EXPAND_FILL
	_tree.custom_minimum_size.y = 120 * EditorInterface.get_editor_scale()
	_tree.set_column_expand_ratio(0, 2)
	_tree.set_column_expand_ratio(1, 6)
	for column in _tree.columns:
		_tree.set_column_clip_content(column, true)
	_tree.item_activated.connect(func() -> void: go_to(_tree.get_selected().get_metadata(0)))
	var box := VBoxContainer.new()
	box.add_child(bar)
	box.add_child(_tree)
	add_child(box)
	_show()


func lint(catalog: Catalog) -> void:
	var findings := catalog.findings
	if not catalog.is_packed() and Catalog.exists(catalog.path) and Studio.open_tools(catalog.core):
		findings = Catalog.findings_of(catalog.core.lint(catalog.disk_path()), catalog.path)
	_found[catalog.path] = findings
	_show()
	if findings.any(Catalog.is_error):
		make_visible()


func forget(path: String) -> void:
	_found.erase(path)
	_show()


# The script editor has no function to open a text file, but it takes this signal of its search.
func go_to(finding: Dictionary) -> void:
	EditorInterface.select_file(finding.file)
	var searches := EditorInterface.get_base_control().find_children("*", "FindInFilesContainer",
			true, false)
	if finding.line and searches and searches[0].has_signal(&"result_selected"):
		EditorInterface.set_main_screen_editor("Script")
		var column: int = finding.column - 1
		searches[0].emit_signal(&"result_selected", finding.file, finding.line, column, column)


func _show() -> void:
	_tree.clear()
	var root := _tree.create_item()
	var worst := 0
	for findings: Array in _found.values():
		for finding: Dictionary in findings:
			_add(root.create_child(), finding)
			worst = maxi(worst, finding.severity)
	var count := root.get_child_count()
	var words: String = {0: "No findings", 1: "1 finding"}.get(count, "%d findings" % count)
	_summary.text = "%s in %s" % [words, ", ".join(_found.keys())]
	if not _found:
		_summary.text = "There are no definitions yet. Write them in %s." % Catalog.USUAL_PATH
	title = "deem (%d)" % count if count else "deem"
	icon_name = ICONS[worst]
	force_show_icon = worst > 0


func _add(item: TreeItem, finding: Dictionary) -> void:
	item.set_metadata(0, finding)
	item.set_icon(0,
			EditorInterface.get_editor_theme().get_icon(ICONS[finding.severity], &"EditorIcons"))
	item.set_text(0, "%s:%d" % [str(finding.file).trim_prefix("res://"), finding.line])
	item.set_text(1, finding.message + ("; " + finding.help if finding.help else ""))
	item.set_tooltip_text(1, Catalog.describe(finding))
	item.set_text(2, finding.rule)
