extends "../support/suite.gd"

const SUCCEEDED := DeemAgent.Reason.SUCCEEDED
const FAILED := DeemAgent.Reason.FAILED


func box(
		at: Vector3, size: Vector3, parent: Node = self, body: Node3D = StaticBody3D.new()
) -> Node3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	(shape.shape as BoxShape3D).size = size
	body.add_child(shape)
	body.position = at
	parent.add_child(body)
	return body


func character(at: Vector3, navigates: bool) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	(shape.shape as CapsuleShape3D).radius = 0.3
	shape.position.y = 1
	body.add_child(shape)
	body.position = at
	if navigates:
		var navigator := NavigationAgent3D.new()
		navigator.path_desired_distance = 0.6
		body.add_child(navigator)
	return body


# A floor of 20 by 20, with a wall across its middle.
func add_yard(region := NavigationRegion3D.new()) -> void:
	add_child(region)
	box(Vector3(0, -0.5, 0), Vector3(20, 1, 20), region)
	box(Vector3(0, 1.5, 0), Vector3(0.5, 3, 10), region)
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.set_parsed_geometry_type(NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS)
	region.bake_navigation_mesh(false)
	var map := region.get_navigation_map()
	await until(func() -> bool:
		return (NavigationServer3D.map_get_iteration_id(map) > 0
				and NavigationServer3D.map_get_closest_point_owner(map,
				Vector3.ZERO) == region.get_rid()))
	add_world()


# Gives the reason why the action ended, and the seconds that it took.
func carry_out(agent: DeemAgent, action: StringName, args: Array) -> Array:
	var ended := record(agent.action_ended)
	var began := world.get_time()
	equal(agent.command(action, args), OK)
	for frame in 1200:
		await frames()
		for item: Array in ended:
			if item[0] == action:
				return [item[1], world.get_time() - began]
	return [0, INF]


func test_a_plain_node_goes_straight_and_keeps_its_scale() -> void:
	add_world()
	var parent := Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(1, 0, 1))
	add_child(parent)
	var body := Node3D.new()
	body.scale = Vector3(2, 3, 4)
	parent.add_child(body)
	var agent := add_agent(&"worker", body)
	var result := await carry_out(agent, &"go", [Vector3(10, 0, 1), 1.0])
	equal(result[0], SUCCEEDED)
	near(result[1], 2.0, 0.02)
	near(body.global_position, Vector3(9, 0, 1))
	near(-body.global_basis.z.normalized(), Vector3.RIGHT)
	near(body.scale, Vector3(2, 3, 4))
	body.look_at_from_position(Vector3(5, 5, 5), Vector3(5, 5, 9))
	await frames()
	near(agent.get_var(&"position"), Vector3(5, 5, 5))
	near(agent.get_var(&"forward"), Vector3.BACK)


func test_which_way_a_body_faces() -> void:
	add_world()
	var model := add_agent(&"worker", Node3D.new(), {use_model_front = true})
	var fixed := add_agent(&"worker", Node3D.new(), {turns_body = false})
	fixed.command(&"go", [Vector3(2, 0, 0), 0.0])
	await carry_out(model, &"go", [Vector3(2, 0, 0), 0.0])
	near((model.body as Node3D).basis.z, Vector3.RIGHT)
	equal((fixed.body as Node3D).basis, Basis.IDENTITY)
	near(fixed.get_var(&"forward"), Vector3.RIGHT)


func test_a_character_goes_round_a_wall() -> void:
	await add_yard()
	var body := character(Vector3(-4, 0.5, 0), true)
	var agent := add_agent(&"worker", body)
	await carry_out(agent, &"measure", [Vector3(4, 0, 0)])
	near(agent.get_var(&"hunger"), 14.5, 1.0)
	var result := await carry_out(agent, &"go", [Vector3(4, 0, 0), 0.0])
	equal(result[0], SUCCEEDED)
	near(result[1], 14.5 / 4, 0.4)
	near(body.position, Vector3(4, 0, 0), 0.03)
	equal(body.velocity, Vector3.ZERO)


func test_within_is_measured_along_the_way() -> void:
	await add_yard()
	var body := character(Vector3(-1.5, 0, 0), true)
	equal((await carry_out(add_agent(&"worker", body), &"go", [Vector3(1.5, 0, 0), 4.0]))[0],
			SUCCEEDED)
	check(body.position.x > 0, "it stopped behind the wall")


func test_wandering_stays_on_the_mesh_and_a_place_off_it_fails() -> void:
	await add_yard()
	var body := character(Vector3(-4, 0, 0), true)
	var agent := add_agent(&"worker", body)
	for turn in 3:
		equal((await carry_out(agent, &"stroll", []))[0], SUCCEEDED)
		check(body.position.abs().x < 10 and body.position.abs().z < 10 and body.is_on_floor())
	var result := await carry_out(agent, &"go", [Vector3(40, 0, 0), 0.5])
	check(result[0] == FAILED and result[1] < 0.1, str(result))
	await carry_out(agent, &"go", [Vector3(50, 0, 0), 0.5])
	logged("found no way on the navigation mesh that ends near enough")


func test_a_solid_target_is_reached_at_its_side() -> void:
	var region := NavigationRegion3D.new()
	var rocks: Array[Node3D] = []
	for x: float in [-6, 6]:
		rocks.append(box(Vector3(x, 1, 0), Vector3(3, 2, 3), region))
	box(Vector3(6, 1, 0), Vector3(3.2, 2, 3.2), region) # which walls the second in
	await add_yard(region)
	for rock in rocks:
		rock.add_child(DeemEntity.new())
	var body := character(Vector3(-6, 0, 8), true)
	var agent := add_agent(&"worker", body)
	await carry_out(agent, &"measure_to", [rocks[0]])
	near(agent.get_var(&"hunger"), 9.0, 3.5) # to one of its sides
	equal((await carry_out(agent, &"follow", [rocks[0]]))[0], SUCCEEDED)
	near(body.position.z, 2.8, 0.3)
	equal((await carry_out(agent, &"follow", [rocks[1]]))[0], FAILED)
	logged("found no way")


func test_characters_avoid_each_other() -> void:
	await add_yard()
	var agents: Array[DeemAgent] = []
	for side: float in [-1, 1]:
		var body := character(Vector3(-5 + side * 0.05, 0, side * 6), true)
		(body.get_child(1) as NavigationAgent3D).avoidance_enabled = true
		agents.append(add_agent(&"worker", body))
	var bumps := []
	(agents[0] as DeemAgent3D).velocity_requested.connect(func(_velocity: Vector3) -> void:
		var gap := (agents[0].body as Node3D).position - (agents[1].body as Node3D).position
		bumps.append(gap.length()))
	agents[0].command(&"go", [Vector3(-5, 0, 6), 0.5])
	equal((await carry_out(agents[1], &"go", [Vector3(-5, 0, -6), 0.5]))[0], SUCCEEDED)
	check(bumps.min() > 0.85, "they came within %s" % bumps.min())


func test_avoidance_keeps_the_speed_of_a_move() -> void:
	var region := NavigationRegion2D.new()
	var polygon := NavigationPolygon.new()
	polygon.vertices = [Vector2.ZERO, Vector2(400, 0), Vector2(400, 400), Vector2(0, 400)]
	polygon.add_polygon([0, 1, 2, 3])
	region.navigation_polygon = polygon
	add_child(region)
	var map := region.get_navigation_map()
	await until(func() -> bool:
		return (NavigationServer2D.map_get_iteration_id(map) > 0
				and NavigationServer2D.map_get_closest_point_owner(map,
				Vector2.ZERO) == region.get_rid()))
	add_world(FLAT)
	var body := Node2D.new()
	var navigator := NavigationAgent2D.new()
	navigator.avoidance_enabled = true
	body.add_child(navigator)
	body.position = Vector2(100, 100)
	var result := await carry_out(add_agent(&"walker", body), &"go", [Vector2(300, 100)])
	equal(result[0], SUCCEEDED)
	near(result[1], 1.0, 0.1)


func test_a_character_without_a_move_falls_to_the_floor() -> void:
	await add_yard()
	var bodies: Array[CharacterBody3D] = []
	for properties: Dictionary in [{}, {}, {}, {paused = true}, {moves_body = false}]:
		bodies.append(character(Vector3(-4, 2, 2 * bodies.size() - 4), false))
		add_agent(&"worker", bodies[-1], properties)
	(DeemEntity.of(bodies[1]) as DeemAgent).command(&"go", [Vector3(-5, 0, -2), 0.0])
	await frames(3)
	bodies[2].position.y = 3 # as a game does that moves it itself
	await frames(45)
	for index in bodies.size():
		near(bodies[index].position.y, [0.0, 0.0, 3.0, 2.0, 2.0][index], 0.01)
	equal(bodies[1].velocity, Vector3.ZERO)


func test_a_blocked_move_gives_up() -> void:
	await add_yard()
	var result := await carry_out(add_agent(&"worker", character(Vector3(-1, 0, 0), false)), &"go",
			[Vector3(4, 0, 0), 0.5])
	equal(result[0], FAILED)
	near(result[1], 3.0, 0.1)
	logged("got nowhere")


func test_a_move_without_a_mesh_gives_up() -> void:
	add_world()
	var body := Node3D.new()
	var navigator := NavigationAgent3D.new()
	navigator.navigation_layers = 2
	body.add_child(navigator)
	equal((await carry_out(add_agent(&"worker", body), &"go", [Vector3(4, 0, 0), 0.5]))[0], FAILED)
	logged("found no navigation mesh")


func test_touching_the_target_is_arriving() -> void:
	await add_yard()
	var target := add_thing(&"pal", Vector3(-4, 0, 4), character(Vector3.ZERO, false))
	var result := await carry_out(add_agent(&"worker", character(Vector3(-4, 0, 0), false)),
			&"follow", [target])
	check(result[0] == SUCCEEDED and result[1] < 1, str(result))


func test_a_rigid_body_is_given_a_velocity() -> void:
	await add_yard()
	var body := box(Vector3(-4, 0.5, 0), Vector3.ONE, self, RigidBody3D.new())
	equal((await carry_out(add_agent(&"worker", body), &"go", [Vector3(-4, 0, 6), 0.5]))[0],
			SUCCEEDED)
	near(body.position, Vector3(-4, 0.5, 5.5), 0.2)


func test_the_game_may_move_the_body_itself() -> void:
	add_world()
	var body := Node3D.new()
	var agent: DeemAgent3D = add_agent(&"worker", body, {moves_body = false})
	agent.command(&"go", [Vector3(2, 0, 0), 0.5])
	await frames(5)
	near(agent.velocity, Vector3(4, 0, 0))
	equal(body.position, Vector3.ZERO)
	agent.interrupt()
	equal(agent.velocity, Vector3.ZERO)
	await frames()
	agent.velocity_requested.connect(
			func(velocity: Vector3) -> void: body.position += velocity / 60)
	equal((await carry_out(agent, &"go", [Vector3(2, 0, 0), 0.5]))[0], SUCCEEDED)
	near(body.position, Vector3(1.5, 0, 0), 0.02)


func test_a_receiver_of_the_velocity_may_change_the_world() -> void:
	add_world()
	var agent: DeemAgent3D = add_agent(&"worker", Node3D.new(), {moves_body = false})
	var heard := []
	agent.velocity_requested.connect(func(velocity: Vector3) -> void:
		heard.append([velocity.round(), agent.set_var(&"ammo", 1)]))
	agent.command(&"go", [Vector3(9, 0, 0), 0.5])
	await frames(2)
	world.auto_tick = false
	agent.interrupt()
	await frames()
	equal(heard, [[Vector3(4, 0, 0), OK], [Vector3(4, 0, 0), OK], [Vector3.ZERO, OK]])


func test_walls_block_the_view() -> void:
	await add_yard()
	var agent := add_agent(&"worker", character(Vector3(-4, 0, 0), false))
	var seer := add_agent(&"worker", Node3D.new(), {sight_mask = 0})
	(seer.body as Node3D).position = Vector3(-4, 0, -2)
	add_thing(&"enemy", Vector3(4, 0, 0), character(Vector3.ZERO, false))
	var open := add_thing(&"enemy", Vector3(-4, 0, 4), character(Vector3.ZERO, false))
	await frames(10)
	equal(agent.get_senses().map(func(held: Dictionary) -> Node: return held.body), [open])
	equal(seer.get_senses().size(), 2)


func test_deems_own_level() -> void:
	add_world(CAMP, {navigation = DeemWorld.Navigation.DEEM, level = &"yard"})
	var body := Node3D.new()
	body.position.x = -4
	var result := await carry_out(add_agent(&"worker", body), &"go", [Vector3(4, 0, 0), 0.0])
	check(result[0] == SUCCEEDED and result[1] > 3, str(result))
	near(body.position, Vector3(4, 0, 0))


func test_2d() -> void:
	var region := NavigationRegion2D.new()
	add_child(region)
	var wall := CollisionPolygon2D.new()
	wall.polygon = [Vector2(190, 0), Vector2(210, 0), Vector2(210, 300), Vector2(190, 300)]
	region.add_child(StaticBody2D.new())
	region.get_child(0).add_child(wall)
	var coop := StaticBody2D.new()
	coop.position = Vector2(300, 50)
	var outline := CollisionPolygon2D.new()
	outline.polygon = [Vector2(-30, -30), Vector2(30, -30), Vector2(30, 30), Vector2(-30, 30)]
	coop.add_child(outline)
	region.add_child(coop)
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.add_outline(
			[Vector2.ZERO, Vector2(400, 0), Vector2(400, 400), Vector2(0, 400)])
	region.bake_navigation_polygon(false)
	var map := region.get_navigation_map()
	await until(func() -> bool:
		return (NavigationServer2D.map_get_iteration_id(map) > 0
				and NavigationServer2D.map_get_closest_point_owner(map,
				Vector2.ZERO) == region.get_rid()))
	add_world(FLAT)
	var body := Node2D.new()
	body.position = Vector2(100, 100)
	body.scale = Vector2(2, -2)
	var agent := add_agent(&"walker", body)
	add_thing(&"enemy", Vector2(300, 100))
	await carry_out(agent, &"go", [Vector2(100, 152)])
	equal(agent.get_senses(), [])
	near(body.position, Vector2(100, 150))
	near(body.transform.x, Vector2(0, 2))
	near(body.transform.determinant(), -4.0)
	var navigator := NavigationAgent2D.new()
	body.add_child(navigator)
	(agent as DeemAgent2D).navigation_agent = navigator
	var result := await carry_out(agent, &"go", [Vector2(300, 150)])
	check(result[0] == SUCCEEDED and result[1] > 1.6, str(result))
	near(agent.get_var(&"way"), 400.0, 20)
	near(body.position, Vector2(300, 150), 2)
	equal(agent.get_senses().size(), 1)
	coop.add_child(DeemEntity.new())
	equal((await carry_out(agent, &"visit", [coop]))[0], SUCCEEDED)
	near(body.position.y, 98.0, 4)


func test_a_disabled_body_stands_still() -> void:
	add_world()
	var body := character(Vector3.ZERO, false)
	body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	add_agent(&"worker", body).command(&"go", [Vector3(0, 9, 0), 0.5])
	await frames(15)
	body.process_mode = PROCESS_MODE_DISABLED
	await frames(15)
	near(body.position, Vector3(0, 1, 0))
	body.process_mode = PROCESS_MODE_INHERIT
	await frames(15)
	near(body.position, Vector3(0, 2, 0))


func test_the_time_scale_may_change_inside_a_frame() -> void:
	add_world()
	var body := character(Vector3.ZERO, false)
	body.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	add_agent(&"worker", body).command(&"go", [Vector3(9, 0, 0), 0.5])
	for scale: float in [0, 2, 0.5, 1]:
		await get_tree().physics_frame
		Engine.time_scale = scale
		await frames(10)
		near(body.position, Vector3(4 * world.get_time(), 0, 0))


func test_a_rigid_body_in_2d() -> void:
	add_world(FLAT)
	var body := RigidBody2D.new()
	body.gravity_scale = 0
	equal((await carry_out(add_agent(&"walker", body), &"go", [Vector2(0, 100)]))[0], SUCCEEDED)
	near(body.position, Vector2(0, 98), 2)


func test_points_around_lie_on_the_mesh() -> void:
	await add_yard()
	add_thing(&"enemy", Vector3(5, 0, 0))
	var walker := add_agent(&"coward", character(Vector3(8, 0, 0), true))
	var ghost := add_agent(&"coward", character(Vector3(8, 0, 4), false))
	await frames(20)
	var is_outside := func(option: Dictionary) -> bool: return option.args[0].x > 10
	check(walker.get_scores().size() > 1 and not walker.get_scores().any(is_outside))
	check(ghost.get_scores().any(is_outside))
	check(world.sample_map(&"threat", Vector3(5, 0, 0)) > 0.8)
