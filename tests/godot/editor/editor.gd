@tool
extends "../support/suite.gd"

const Findings := preload("res://addons/deem/editor/findings.gd")
const Plugin := preload("res://addons/deem/editor/plugin.gd")


func plugin() -> Plugin:
	return get_parent().get_parent().get_children().filter(
			func(one: Node) -> bool: return one is Plugin)[0]


func property_of(node: Node, property: String) -> Dictionary:
	var found := node.get_property_list().filter(
			func(one: Dictionary) -> bool: return one.name == property)
	return found[0] if found else {}


func warns(node: Node, text: String) -> void:
	var warnings := "\n".join(node.call(&"_get_configuration_warnings"))
	check(text in warnings if text else warnings == "", "the warnings are `%s`" % warnings)


func scripts_in(folder: String) -> Array[String]:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths.append_array(scripts_in(folder.path_join(inner)))
	return paths


# The project's settings make errors of Godot's warnings.
func test_every_script_passes_godots_check() -> void:
	for path in scripts_in("res://"):
		var script: GDScript = load(path)
		check(script != null and script.get_instance_base_type() != &"", path)


# A headless editor shows no help, so this has Godot write it.
func test_the_class_reference_is_whole() -> void:
	var folder := ProjectSettings.globalize_path("user://reference")
	DirAccess.make_dir_absolute(folder)
	equal(OS.execute(OS.get_executable_path(),
			["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://"),
			"--doctool", folder, "--gdscript-docs", "res://addons/deem"]), 0)
	var blank := RegEx.create_from_string(r'<(member|constant) name="(?<name>[^_]\w*)"[^>]*>\s*</|'
			+ r'<(method|signal) name="(?<name>[^_]\w*)"[^>]*>'
			+ r'(\s*<(return|param) [^>]*>)*\s*<description>\s*</')
	for type: String in ["World", "Entity", "Agent", "Agent2D", "Agent3D", "Call"]:
		var page := FileAccess.get_file_as_string("%s/Deem%s.xml" % [folder, type])
		check("<member " in page, type)
		equal(blank.search_all(page).map(
				func(found: RegExMatch) -> String: return found.get_string("name")), [])


func test_the_native_class_is_private() -> void:
	equal(Array(ClassDB.get_class_list()).filter(
			func(type: String) -> bool: return "Deem" in type), ["_DeemCore"])


func test_variables_in_the_inspector() -> void:
	add_world()
	var agent := add_agent(&"worker")
	equal(property_of(agent, "agent_type").hint_string,
			"worker,admirer,soldier,borrower,lender,coward")
	equal(property_of(agent, "variables/mood").hint_string, "calm,angry")
	equal(property_of(agent, "variables/ammo").hint, PROPERTY_HINT_RANGE)
	equal([property_of(agent, "variables/alarm"), property_of(world, "variables/alarm").type],
			[{}, TYPE_BOOL])
	equal(agent.property_get_revert(&"variables/hunger"), 20.0)
	agent.set(&"variables/ammo", 5)
	agent.set(&"variables/hunger", 20.0)
	agent.set(&"variables/stock", {log = 2})
	agent.owner = agent.body
	var scene := PackedScene.new()
	scene.pack(agent.body)
	var stored := {}
	for index in scene.get_state().get_node_property_count(1):
		stored[scene.get_state().get_node_property_name(1, index)] = true
	equal(stored.keys(), [&"script", &"agent_type", &"variables/ammo", &"variables/stock"])


func test_an_instance_may_go_back_to_the_default() -> void:
	add_world()
	var holder := Node.new()
	add_child(holder)
	var body := preload("../support/worker.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	holder.add_child(body)
	body.owner = holder
	holder.set_editable_instance(body, true)
	equal(DeemEntity.of(body).property_get_revert(&"variables/ammo"), 7)
	DeemEntity.of(body).set(&"variables/ammo", 3)
	var scene := PackedScene.new()
	scene.pack(holder)
	var copy := scene.instantiate()
	equal(DeemEntity.of(copy.get_child(0)).get_var(&"ammo"), 3)
	copy.free()


func test_a_bodys_own_scene_finds_its_definitions() -> void:
	EditorInterface.close_scene()
	var agent := add_agent(&"walker", Node2D.new())
	equal(property_of(agent, "variables/way").type, TYPE_FLOAT)
	warns(agent, "")


func test_warnings_on_nodes() -> void:
	warns(add_world(), "")
	warns(add_agent(&"worker"), "")
	warns(add_agent(&""), "Choose an agent type")
	warns(add_agent(&"wroker"), "has no agent type `wroker`")
	warns(add_agent(&"worker", Node.new()), "has no place")
	warns(add_agent(&"worker", Node2D.new()), "needs `up: z`")
	warns(add_agent(&"worker", add_agent(&"worker").body), "already has an entity")
	warns(add_agent(&"worker", Node3D.new(), {"variables/gone": 1}), "has no variable `gone`")
	world.level = &"yard"
	warns(world, "The level has no effect")
	world.definitions = CAMP + "/camp.yaml"
	warns(world, "Add res://tests/defs/camp/camp.yaml to the project setting")
	world.definitions = "res://nowhere"
	warns(world, "there are no definitions")


func test_lint_findings_follow_the_files() -> void:
	var file := "res://scratch/ai.yaml"
	var text := ("variables: {hunger: float, spare: int}\nactions:\n  eat: {requires: %s > 1}\n"
			+ "agents: {a: {actions: [eat]}}\n")
	write(file, text % "hunger")
	add_world("res://scratch")
	var agent := add_agent(&"a")
	check(not property_of(agent, "variables/spare").is_empty())
	var panel := plugin()._findings
	var rules := func() -> Array:
		var found: Array = panel._found.get("res://scratch", [])
		return found.map(func(one: Dictionary) -> String: return one.rule)
	await until(func() -> bool: return "unused" in rules.call())
	write(file, text % "hungre")
	await until(func() -> bool: return "unknown-name" in rules.call())
	warns(agent, "res://scratch/ai.yaml:3:19: ")
	var row: TreeItem = panel._tree.get_root().get_children().filter(
			func(item: TreeItem) -> bool: return item.get_text(2) == "unknown-name")[0]
	check("did you mean `hunger`" in row.get_text(1), row.get_text(1))
	panel.go_to(row.get_metadata(0))
	var opened := EditorInterface.get_script_editor().get_current_editor()
	var editor: CodeEdit = opened.get_base_editor()
	await until(func() -> bool: return "hungre" in editor.get_line(editor.get_caret_line()))
	await until(func() -> bool: return "res://manual" in panel._found)
	equal(panel._found["res://ai"], [])
	equal(panel._found["res://manual"], [])


func test_the_script_editor_colours_yaml_and_keeps_tabs_out() -> void:
	var file := "res://scratch/spaces.yml"
	var text := "actions:\n  eat:\n    do:\n      - wait: 1\n"
	write(file, text)
	plugin()._findings.go_to({file = file, line = 1, column = 1})
	await frames(2)
	var opened := EditorInterface.get_script_editor().get_current_editor()
	var editor: CodeEdit = opened.get_base_editor()
	editor.convert_indent() # as saving does
	equal(editor.text, text)
	var spans := editor.syntax_highlighter.get_line_syntax_highlighting(3)
	equal(spans.keys(), [0, 8, 12, 14, 15])
	check(spans[8].color != spans[14].color)
	EditorInterface.edit_script(load("res://player.gd"))
	await frames(2)
	editor = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	check(not editor.indent_use_spaces)


func test_the_button_gets_the_running_games_studio() -> void:
	var addresses := []
	plugin()._debugger.open = addresses.append
	EditorInterface.play_main_scene()
	var has_answer := func() -> bool:
		plugin()._findings.studio_wanted.emit()
		OS.delay_msec(100)
		return not addresses.is_empty()
	await until(has_answer)
	EditorInterface.stop_playing_scene()
	check(addresses and "?token=" in addresses[0])


func test_saving_a_scene_lists_its_definitions() -> void:
	var listed: PackedStringArray = ProjectSettings.get_setting("deem/definitions")
	write("res://late/ai.yaml", "variables: {a: int}")
	add_world("res://late")
	plugin()._follow_projects()
	warns(world, "exports will lack it")
	plugin().scene_saved.emit("res://main.tscn")
	warns(world, "")
	check("res://late" in FileAccess.get_file_as_string("res://project.godot"))
	ProjectSettings.set_setting("deem/definitions", listed)
	ProjectSettings.save()


func test_saving_a_scene_in_another_tab_lists_its_definitions() -> void:
	var listed: PackedStringArray = ProjectSettings.get_setting("deem/definitions")
	write("res://behind/ai.yaml", "variables: {a: int}")
	EditorInterface.open_scene_from_path("res://tests/support/level.tscn")
	await frames(2)
	var behind: DeemWorld = EditorInterface.get_edited_scene_root().get_node("World")
	behind.definitions = "res://behind"
	EditorInterface.open_scene_from_path("res://tests/support/worker.tscn")
	await frames(2)
	check(not behind.is_inside_tree())
	plugin().scene_saved.emit("res://tests/support/level.tscn")
	check("res://behind" in FileAccess.get_file_as_string("res://project.godot"))
	ProjectSettings.set_setting("deem/definitions", listed)
	ProjectSettings.save()
	for tab in 2:
		EditorInterface.close_scene()
		await frames(2) # in which Godot shows the next
