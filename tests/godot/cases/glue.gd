extends "../support/suite.gd"


func test_an_int_beyond_32_bits_is_refused() -> void:
	add_world()
	var agent := add_agent(&"worker")
	for edge: int in [(1 << 31) - 1, -(1 << 31)]:
		equal(agent.set_var(&"done", edge), OK)
		equal(agent.set_var(&"done", edge + signi(edge)), ERR_INVALID_PARAMETER)
		equal(agent.get_var(&"done"), edge)
	logged("the variable `done` must be an int that fits in 32 bits", 2)
	equal(agent.set_var(&"ammo", -(1 << 40)), OK)
	equal(agent.get_var(&"ammo"), 0)


func test_a_vector2_is_only_for_a_2d_game() -> void:
	add_world()
	var agent := add_agent(&"worker")
	equal(agent.set_var(&"home", Vector2(1, 2)), ERR_INVALID_PARAMETER)
	equal(agent.command(&"go", [Vector2(1, 2), 0.5]), ERR_INVALID_PARAMETER)
	world.sample_map(&"threat", Vector2(1, 2))
	logged("must be a Vector3 (or with `up: z` a Vector2)", 3)
	world.definitions = FLAT
	var thing := DeemEntity.of(add_thing(&"pal", Vector2.ZERO))
	agent.body.free()
	equal(thing.set_var(&"position", Vector2(1, 2)), OK)
	equal(thing.get_var(&"position"), Vector3(1, 2, 0))


func test_the_last_error_is_never_an_older_one() -> void:
	add_world()
	var agent := add_agent(&"worker")
	agent.set_var(&"ammo", 0)
	equal(agent.command(&"shout"), ERR_UNAVAILABLE)
	check("ammo > 0" in world.get_last_error(), world.get_last_error())
	agent.command(&"fly")
	equal(world.get_last_error(), "there is no action or goal `fly`")
	logged("`fly`")


func test_a_script_awaits_two_signals_of_one_tick() -> void:
	add_world()
	var agent := add_agent(&"worker")
	await frames(2)
	var heard := []
	var follow := func() -> void:
		heard.append((await agent.action_ended)[0])
		heard.append((await agent.action_started)[0])
	follow.call()
	agent.command(&"go", [Vector3(50, 0, 0), 0.5])
	await frames(10)
	equal(heard, [&"idle", &"go"])


func test_a_negative_budget_is_refused() -> void:
	for budget: StringName in [&"planning_budget", &"thinking_budget"]:
		check(not add_world(CAMP, {budget: -1}).is_running())
	logged("out of range", 2)


func test_a_move_of_the_body_is_known_at_once() -> void:
	add_world()
	var agent := add_agent(&"worker")
	var body := agent.body as Node3D
	body.position = Vector3(5, 0, 0)
	equal(agent.get_var(&"position"), Vector3(5, 0, 0))
	# Of the body and the variable, the one that was written last leads.
	body.position = Vector3(6, 0, 0)
	agent.set_var(&"position", Vector3(7, 0, 0))
	await frames()
	equal(body.position, Vector3(7, 0, 0))
