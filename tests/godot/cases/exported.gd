extends "../support/suite.gd"


func test_the_game_has_neither_the_files_nor_the_studio() -> void:
	check(OS.has_feature("template") and not FileAccess.file_exists(CAMP + "/camp.yaml"))
	check(not ResourceLoader.exists("res://addons/deem/editor/plugin.gd"))
	equal(add_world().start_studio(), "")
	logged("the studio needs a game that runs from its project")


func test_definitions_that_were_not_listed() -> void:
	check(not add_world("res://tests/bench").is_running())
	logged("list them in the project setting deem/definitions")


func test_a_mod_loads_from_files() -> void:
	write("user://mod/mod.yaml", "variables: {gold: {type: int, default: 5, shared: true}}")
	equal(add_world("user://mod").get_var(&"gold"), 5)
