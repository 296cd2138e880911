extends "../support/suite.gd"


func test_every_type_comes_back() -> void:
	add_world()
	var agent := add_agent(&"worker")
	var friend := add_thing(&"pal", Vector3.ONE)
	var values := {
		armed = true, ammo = 5, hunger = 2.5, mood = &"angry", motto = "größer 🙂",
		home = Vector3(1, 2, 3), friend = friend,
	}
	for variable: StringName in values:
		equal(agent.set_var(variable, values[variable]), OK)
		equal(agent.get_var(variable), values[variable])
	agent.set_var(&"ammo", 1 << 40)
	equal(agent.get_var(&"ammo"), 10)
	agent.set_var(&"friend", null)
	equal(agent.get_var(&"friend"), null)


func test_keyed_variables() -> void:
	add_world()
	var agent := add_agent(&"worker")
	var enemy := add_thing(&"enemy", Vector3.ONE)
	agent.set_var(&"stock", 2, &"log")
	agent.set_var(&"grudge", 0.5, enemy)
	equal(agent.get_var(&"stock", &"log"), 2)
	equal(agent.get_var(&"grudge"), {enemy: 0.5})
	agent.set_var(&"stock", {bread = 3})
	equal(agent.get_var(&"stock"), {bread = 3})
	equal(world.get_table(&"items"), {log = {weight = 4.0}, bread = {weight = 0.5}})


func test_entities_never_share_a_dictionary() -> void:
	var stock := {bread = 1}
	var first := DeemAgent3D.new()
	first.set(&"variables/stock", stock)
	first.set_var(&"stock", 5, &"log")
	first.get_var(&"stock").bread = 9
	equal([stock, first.get_var(&"stock")], [{bread = 1}, {bread = 1, log = 5}])
	first.free()


func test_a_first_key_leaves_the_types_others() -> void:
	var agents := [add_agent(&"admirer"), add_agent(&"admirer")] as Array[DeemAgent]
	agents[0].set_var(&"stock", 1, &"bread")
	agents[1].set_var(&"stock", {bread = 1})
	add_world()
	equal([agents[0].get_var(&"stock"), agents[1].get_var(&"stock")],
			[{log = 2, bread = 1}, {bread = 1}])


func test_a_scene_sets_the_first_values() -> void:
	var level := preload("../support/level.tscn").instantiate()
	var agent := DeemEntity.of(level.get_node("A"))
	agent.set(&"variables/friend", ^"../../B")
	add_child(level)
	equal(agent.get_world(), level.get_node("World"))
	equal(agent.get_world().get_var(&"alarm"), true)
	equal([agent.get_var(&"ammo"), agent.get_var(&"mood"), agent.get_var(&"hunger")],
			[7, &"angry", 20.0])
	await frames()
	equal(agent.get_var(&"friend"), level.get_node("B"))
	# This is how the remote inspector reads and writes them.
	agent.set(&"variables/ammo", 2)
	equal(agent.get_var(&"ammo"), 2)
	equal(agent.get(&"variables/hunger"), 20.0)


func test_tags_and_names() -> void:
	add_world()
	var agent := add_agent(&"worker", Node3D.new(), {entity_name = &"sam"})
	agent.tags = [&"tall"]
	equal(world.get_bodies(&"tall"), [agent.body])
	agent.set_tag(&"tall", false)
	check(not agent.has_tag(&"tall"))
	equal(world.find_body(&"sam"), agent.body)
	equal(world.find_body(&"nobody"), null)


func test_the_property_has_the_tags_of_the_moment() -> void:
	var given: Array[StringName] = [&"tall"]
	var agent := add_agent(&"admirer", Node3D.new(), {tags = given})
	agent.set_tag(&"old")
	add_world()
	var state := world.save_state()
	agent.set_tag(&"tall", false)
	agent.tags += [&"wet"] as Array[StringName]
	var sorted := func() -> String:
		var texts := PackedStringArray(agent.tags)
		texts.sort()
		return " ".join(texts)
	equal([sorted.call(), agent.tags.is_read_only(), given], ["fan old wet", true, [&"tall"]])
	agent.tags = [&"dry"]
	equal([sorted.call(), world.get_bodies(&"wet")], ["dry", []])
	world.restore_state(state)
	equal(sorted.call(), "fan old tall")


func test_the_definitions_entities_get_bodies() -> void:
	add_world(CAMP, {scenario = &"party"})
	equal((world.find_body(&"well") as Node3D).position, Vector3(4, 0, 0))
	equal(world.get_bodies(&"guest").size(), 3)
	var well := Node3D.new()
	var entity := DeemEntity.new()
	entity.entity_name = &"well"
	well.add_child(entity)
	add_child(well)
	equal(world.get_bodies(&"place"), [well])
	equal(entity.get_var(&"position"), Vector3.ZERO)


func test_reparenting_keeps_the_mind() -> void:
	add_world()
	var agent := add_agent(&"worker")
	agent.set_var(&"ammo", 9)
	await frames()
	var ended := record(agent.action_ended)
	agent.body.reparent(world)
	await frames(2)
	equal([agent.get_var(&"ammo"), agent.get_action(), ended], [9, &"idle", []])


func test_each_agent_joins_the_nearest_world() -> void:
	var levels: Array[Node] = []
	for index in 2:
		levels.append(preload("../support/level.tscn").instantiate())
		add_child(levels[-1])
	var body := levels[1].get_node("A")
	equal(DeemEntity.of(body).get_world(), levels[1].get_node("World"))
	body.reparent(levels[0])
	await frames()
	equal(DeemEntity.of(body).get_world(), levels[0].get_node("World"))
	equal((levels[1].get_node("World") as DeemWorld).get_bodies().size(), 2)
	var far: DeemWorld = levels[1].get_node("World")
	equal(add_agent(&"worker", Node3D.new(), {world_override = far}).get_world(), far)
