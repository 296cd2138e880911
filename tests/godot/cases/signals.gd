extends "../support/suite.gd"

const Worker := preload("../support/worker.gd")


func test_actions_and_events() -> void:
	add_world()
	var agent := add_agent(&"worker")
	var started := record(agent.action_started)
	var emitted := record(agent.emitted)
	var all := record(world.emitted)
	agent.command(&"shout")
	await frames(2)
	equal(started, [[&"shout", []], [&"idle", []]])
	equal(emitted, [[&"shouted", [3, agent.body]]])
	equal(all, [[agent.body, &"shouted", [3, agent.body]]])


func test_a_refused_command_says_why() -> void:
	add_world()
	var agent := add_agent(&"worker")
	agent.set_var(&"ammo", 0)
	equal(agent.command(&"shout"), ERR_UNAVAILABLE)
	check("ammo > 0" in world.get_last_error(), world.get_last_error())


func test_a_spawn_makes_a_scene() -> void:
	add_world()
	world.scenes[&"worker"] = preload("../support/worker.tscn")
	var parent := Worker.new()
	var agent := add_agent(&"worker", parent)
	await frames()
	var spawned := record(world.spawned)
	agent.command(&"breed")
	await frames(3)
	var child: Node3D = agent.get_var(&"friend")
	equal(spawned, [[child]])
	equal([child is Worker, child.position, parent.notes[4]], [true, Vector3(1, 0, 2), child])
	equal(DeemEntity.of(child).get_var(&"hunger"), 20.0)


func test_a_despawn_frees_the_body() -> void:
	add_world()
	var gone := add_agent(&"worker")
	var kept := add_agent(&"worker", Node3D.new(), {free_on_despawn = false})
	var heard := record(kept.despawned)
	gone.command(&"vanish")
	kept.command(&"vanish")
	await frames(3)
	equal([is_instance_valid(gone), heard, kept.get_world()], [false, [[]], null])


func test_types_and_profiles_change() -> void:
	add_world(CAMP, {profile = &"hard"})
	var agent := add_agent(&"worker")
	var changed := record(agent.type_changed)
	agent.agent_type = &"admirer"
	agent.profile = &"hard"
	await frames(2)
	equal([changed, agent.agent_type], [[[&"admirer"]], &"admirer"])
	equal([agent.get_var(&"profile"), world.get_var(&"world_profile")], [&"hard", &"hard"])


func test_the_game_reports_a_sound() -> void:
	add_world(CAMP, {auto_tick = false})
	var agent := add_agent(&"worker")
	var noise := add_thing(&"noise", Vector3(0, 0, 50))
	equal(agent.sense(&"hearing", noise), OK)
	await frames(2)
	world.tick(0.25)
	equal(world.get_time(), 0.25)
	var heard := agent.get_senses()[0]
	equal([heard.sensor, heard.body, heard.position], [&"hearing", noise, Vector3(0, 0, 50)])


func test_requests() -> void:
	add_world()
	var asker := add_agent(&"borrower")
	var unmet := record(asker.plan_failed)
	await frames(2)
	equal(unmet, [[&"be_armed"]])
	var helper := add_agent(&"lender")
	var heard := [asker.request_made, helper.request_accepted, asker.request_ended].map(record)
	await until(func() -> bool: return asker.get_var(&"armed"))
	await frames(2)
	equal(heard[0], [[&"lend", helper.body]])
	equal(heard[1], [[&"lend", asker.body]])
	equal(heard[2], [[&"lend", helper.body, DeemAgent.Reason.SUCCEEDED]])
