extends "../support/suite.gd"


func test_a_guard_of_the_demo_catches_the_player() -> void:
	var main := (load("res://main.tscn") as PackedScene).instantiate()
	add_child(main)
	world = main.get_node("DeemWorld")
	var guard := DeemEntity.of(main.get_node("Ada")) as DeemAgent
	near(DeemEntity.of(main.get_node("Bo")).get_var(&"energy"), 50.0)
	# The map is built on a thread, which must not decide where the guards have got to.
	var map := (main as Node2D).get_world_2d().navigation_map
	var region: NavigationRegion2D = main.get_node("Region")
	world.auto_tick = false
	await until(func() -> bool:
		return (NavigationServer2D.map_get_iteration_id(map) > 0 and region.get_rid()
				== NavigationServer2D.map_get_closest_point_owner(map, Vector2.ZERO)))
	world.auto_tick = true
	await until(func() -> bool: return guard.get_var(&"last_post") != null)
	await frames(40)
	var body := guard.body as Node2D
	(main.get_node("Player") as Node2D).position = body.position + body.transform.x * 100
	await frames(120)
	check(world.get_var(&"hits") > 0)


# The files are those of docs/godot.md.
func test_the_manuals_agent_moves() -> void:
	add_world("res://manual")
	var body := MeshInstance3D.new()
	body.set_script(load("res://manual/sheep.gd"))
	var agent := add_agent(&"sheep", body)
	var started := record(agent.action_started)
	var ended := record(agent.action_ended)
	await frames(900)
	check(body.position.length() > 0.5)
	equal(started[0], [&"roam", []])
	check([&"graze", DeemAgent.Reason.SUCCEEDED] in ended, str(ended))
