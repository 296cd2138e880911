extends "../support/suite.gd"

const Worker := preload("../support/worker.gd")
const LEVEL := preload("../support/level.tscn")


func add_level() -> Node:
	var level := LEVEL.instantiate()
	add_child(level)
	world = level.get_node("World")
	return level


func agent_of(level: Node, path: NodePath) -> DeemAgent:
	return DeemEntity.of(level.get_node(path))


func test_a_fresh_scene_goes_on_as_the_saved_one_did() -> void:
	var level := add_level()
	agent_of(level, "A").set_var(&"friend", level.get_node("B"))
	agent_of(level, "A").command(&"stroll")
	await frames(10)
	var state := world.save_state()
	var then := (level.get_node("A") as Node3D).transform
	await frames(20)
	var later := (level.get_node("A") as Node3D).position
	level.free()
	level = add_level()
	equal(world.restore_state(state), OK)
	equal((level.get_node("A") as Node3D).transform, then)
	equal(agent_of(level, "A").get_var(&"friend"), level.get_node("B"))
	await frames(20)
	check(later != then.origin)
	equal((level.get_node("A") as Node3D).position, later)
	equal(world.get_bodies().size(), 3)


func test_bodies_are_made_and_freed_to_match() -> void:
	var level := add_level()
	agent_of(level, "B").set_var(&"ammo", 1)
	var state := world.save_state()
	level.get_node("B").free()
	var extra := add_agent(&"worker")
	await frames(2)
	equal(world.restore_state(state), OK)
	await frames(2)
	equal([level.get_node("B") is Worker, agent_of(level, "B").get_var(&"ammo")], [true, 1])
	check(not is_instance_valid(extra))
	equal(world.get_bodies().size(), 3)


func test_a_body_without_a_scene_comes_back_empty() -> void:
	add_world()
	var rock := add_thing(&"rock", Vector3.ONE, StaticBody3D.new())
	rock.name = "Rock"
	var state := world.save_state()
	rock.free()
	equal(world.restore_state(state), OK)
	equal((world.get_bodies(&"rock")[0] as Node3D).position, Vector3.ONE)
	logged("Rock is gone and was no scene of its own")


func test_a_running_handler_is_called_anew() -> void:
	var level := add_level()
	var body: Worker = level.get_node("A")
	agent_of(level, "A").command(&"job", ["wait"])
	await frames(5)
	world.restore_state(world.save_state())
	await frames(65)
	equal(body.notes, ["wait", [DeemAgent.Reason.RELOADED, true], "wait", "end"])
	equal(agent_of(level, "A").get_var(&"done"), 1)


func test_a_signal_may_save_and_a_handler_restore() -> void:
	var level := add_level()
	var body: Worker = level.get_node("A")
	var agent := agent_of(level, "A")
	var states := []
	agent.action_started.connect(
			func(_action: StringName, _args: Array) -> void: states.append(world.save_state()))
	body.errand = func() -> void:
		if body.notes.size() == 1:
			equal(world.restore_state(states[0]), OK)
	agent.command(&"job", ["errand"])
	agent_of(level, "B").command(&"job", ["now"])
	await frames(5)
	equal([body.notes.count("errand"), agent.get_var(&"done"),
			agent_of(level, "B").get_var(&"done")], [2, 1, 1])


func test_damaged_states_change_nothing() -> void:
	var level := add_level()
	var state := world.save_state()
	agent_of(level, "A").set_var(&"ammo", 1)
	var flipped := state.duplicate()
	flipped[200] ^= 1
	for bytes: PackedByteArray in [PackedByteArray(), state.slice(0, 24), state.slice(0, -1),
			flipped]:
		equal(world.restore_state(bytes), ERR_FILE_CORRUPT)
	logged("the state is damaged", 4)
	equal(agent_of(level, "A").get_var(&"ammo"), 1)


func test_a_scene_may_be_saved_as_it_leaves() -> void:
	var level := add_level()
	agent_of(level, "A").set_var(&"ammo", 1)
	agent_of(level, "A").paused = true
	agent_of(level, "B").process_mode = PROCESS_MODE_DISABLED
	await frames()
	var states := []
	level.tree_exiting.connect(func() -> void: states.append(world.save_state()))
	level.free()
	level = add_level()
	equal(world.restore_state(states[0]), OK)
	await frames(2)
	equal([agent_of(level, "A").get_var(&"ammo"), agent_of(level, "A").paused], [1, true])
	equal([agent_of(level, "A").get_action(), agent_of(level, "B").get_action()], [&"", &"idle"])
