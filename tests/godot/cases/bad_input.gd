extends "../support/suite.gd"

const Worker := preload("../support/worker.gd")
const LEVEL := preload("../support/level.tscn")
const FAILED := DeemAgent.Reason.FAILED


# Gives how the action `job` ended.
func outcome(body: Node, what: String, count := 5) -> int:
	var agent := add_agent(&"worker", body)
	var ended := record(agent.action_ended)
	agent.command(&"job", [what])
	await frames(count)
	equal(agent.get_action(), &"idle")
	return ended[0][1] if ended else 0


func test_a_script_error_fails_the_handler() -> void:
	add_world()
	equal(await outcome(Faulty.new(), "at once"), FAILED)
	equal(await outcome(Faulty.new(), "later"), FAILED)
	equal(await outcome(Faulty.new(), "in another function"), DeemAgent.Reason.SUCCEEDED)
	logged("null value", 3)


func test_a_missing_or_unfit_handler_fails() -> void:
	add_world()
	equal(await outcome(Node3D.new(), ""), FAILED)
	equal(await outcome(Node3D.new(), ""), FAILED)
	logged("the agent type `worker` calls `work`, but a body without a script has no such function")
	equal(await outcome(Unfit.new(), ""), FAILED)
	logged("cannot be called with (String)")


func test_a_handler_that_can_never_go_on_fails() -> void:
	add_world()
	var body := Hopeful.new()
	get_tree().create_timer(0.2).timeout.connect(body.other.free)
	equal(await outcome(body, "", 25), FAILED)
	logged("awaits a signal of an object that was freed")
	world.handler_timeout = 0.25
	equal(await outcome(Worker.new(), "signal", 20), FAILED)
	logged("longer than the world's handler_timeout")
	equal(await outcome(Worker.new(), "wait", 65), DeemAgent.Reason.SUCCEEDED)


func test_a_faulty_method_scores_nothing() -> void:
	add_world()
	add_thing(&"enemy", Vector3.ONE)
	var agents := [add_agent(&"admirer", Faulty.new()), add_agent(&"admirer", Unfit.new())]
	await frames(40)
	for agent: DeemAgent in agents:
		equal(agent.get_action(), &"")
	logged("null value", 0)
	logged("the method `appeal` must return a float at once, but it returned much")


func test_a_method_may_not_change_the_world() -> void:
	add_world()
	var victim := add_thing(&"enemy", Vector3.ONE)
	add_thing(&"enemy", Vector3.ONE)
	var results := []
	world.define(&"appeal", func(body: Node, job: DeemCall) -> float:
		if not results:
			results.append_array(
					[job.agent.set_var(&"ammo", 1), world.reload(), world.save_state()])
			world.tick(1)
			results.append(add_agent(&"worker"))
			job.target.free()
			body.queue_free()
		return 1.0)
	add_agent(&"admirer")
	await frames(3)
	equal(results.slice(0, 3), [ERR_BUSY, ERR_BUSY, PackedByteArray()])
	equal([is_instance_valid(victim), (results[3] as DeemAgent).get_action()], [false, &"idle"])
	logged("inside", 4)


func test_a_freed_target_ends_the_action() -> void:
	add_world()
	var body := Worker.new()
	var agent := add_agent(&"worker", body)
	var walker := add_agent(&"worker")
	var target := add_thing(&"enemy", Vector3(0, 0, 9))
	var ended := record(walker.action_ended)
	agent.command(&"job_on", [target, "wait"])
	walker.command(&"follow", [target])
	await frames(5)
	target.free()
	await frames(70)
	equal(body.notes, ["wait", [DeemAgent.Reason.TARGET_LOST, true]])
	equal(ended, [[&"follow", DeemAgent.Reason.TARGET_LOST]])


func test_a_handler_frees_another_agent() -> void:
	add_world()
	var killer := Worker.new()
	var victim := Worker.new()
	var notes := victim.notes
	killer.errand = victim.free
	add_agent(&"worker", killer).command(&"job", ["errand"])
	add_agent(&"worker", victim).command(&"job", ["now"])
	await frames(3)
	equal([killer.notes, notes, world.get_bodies().size()], [["errand", "end"], [], 2])


func test_a_method_frees_the_world() -> void:
	add_world(CAMP, {auto_tick = true})
	var holder := Node.new()
	add_child(holder)
	world.reparent(holder)
	add_thing(&"enemy", Vector3.ONE)
	add_thing(&"enemy", Vector3.ONE)
	world.define(&"appeal", func(_body: Node) -> float:
		holder.free()
		return 1.0)
	var agent := add_agent(&"admirer")
	await frames(3)
	equal([is_instance_valid(world), agent.get_world()], [false, null])
	add_world().define(&"appeal", func(_body: Node) -> float: return 1.0)
	await frames(2)
	equal(agent.get_action(), &"admire")


func test_a_handler_changes_the_scene() -> void:
	get_tree().change_scene_to_packed(LEVEL)
	await get_tree().scene_changed
	var old := get_tree().current_scene
	var lodger := Worker.new()
	add_agent(&"worker", lodger).command(&"job", ["wait"])
	(old.get_node("A") as Worker).errand = get_tree().change_scene_to_packed.bind(LEVEL)
	(DeemEntity.of(old.get_node("B")) as DeemAgent).command(&"job", ["signal"])
	await frames(2)
	(DeemEntity.of(old.get_node("A")) as DeemAgent).command(&"job", ["errand"])
	await frames(5)
	check(not is_instance_valid(old))
	equal(lodger.notes, ["wait", [DeemAgent.Reason.DESPAWNED, true]])
	equal(DeemEntity.of(lodger).get_world(), get_tree().current_scene.get_node("World"))
	equal((DeemEntity.of(lodger) as DeemAgent).get_action(), &"idle")
	get_tree().unload_current_scene()


func churn() -> void:
	var level := LEVEL.instantiate()
	add_child(level)
	world = level.get_node("World")
	for what: String in ["wait", "signal", "now", "wait", "signal"]:
		var body := Worker.new()
		level.add_child(body)
		var agent := add_agent(&"worker", body)
		agent.set_var(&"motto", what)
		agent.command(&"job", [what])
		await frames()
		check(agent.get_scores().size() + agent.get_stack().size() + agent.get_senses().size() > 0)
	(DeemEntity.of(level.get_node("A")) as DeemAgent).command(&"show", [level.get_node("B")])
	await frames(50)
	level.get_child(3).free()
	(DeemEntity.of(level.get_child(3)) as DeemAgent).interrupt()
	await frames(2)
	world.restore_state(world.save_state())
	world.reload()
	await frames(2)
	level.free()
	await frames(2)


func test_nothing_leaks() -> void:
	var used := PackedInt64Array([0, 0, 0, 0])
	for index in 2:
		for turn in 5:
			await churn()
		used[index] = int(Performance.get_monitor(Performance.OBJECT_COUNT))
		used[index + 2] = OS.get_static_memory_usage()
	equal(used[1], used[0])
	equal(used[3], used[2])


func test_wrong_values_are_named() -> void:
	add_world()
	var agent := add_agent(&"worker")
	var errors := {
		"there is no variable `amo`": agent.set_var(&"amo", 1),
		"the variable `ammo` must be an int, not many": agent.set_var(&"ammo", "many"),
		"must be null or a node that is in this world": agent.set_var(&"friend", self),
		"the variable `ammo` has no keys": agent.set_var(&"ammo", 1, &"log"),
		"`mood` has no such value": agent.set_var(&"mood", &"glad"),
		"hunger": agent.set_var(&"hunger", NAN),
		"there is no action or goal `fly`": agent.command(&"fly"),
		"the number of arguments of `job` is 1, not 0": agent.command(&"job"),
		"the argument `what` must be a String, not 3": agent.command(&"job", [3]),
	}
	for text: String in errors:
		check(errors[text] != OK, text)
		logged(text)
	world.tick(-1)
	logged("a time step must not be negative")


func test_misconfigured_nodes_say_so() -> void:
	var early := add_agent(&"worker")
	await frames()
	logged("waits for a DeemWorld")
	equal(early.command(&"shout"), ERR_UNCONFIGURED)
	add_world("res://nowhere")
	logged("there are no definitions at \"res://nowhere\"")
	await frames()
	world.definitions = CAMP
	add_agent(&"wroker")
	logged("has no agent type `wroker`")
	for twin in 2:
		add_agent(&"worker", Node3D.new(), {entity_name = &"sam"})
	logged("sam")
	add_agent(&"worker", Node2D.new())
	logged("A 2D game needs `up: z`")
	await frames(2)
	equal(early.get_action(), &"idle")


class Faulty:
	extends Node3D

	var missing: Node

	func appeal() -> float:
		return missing.get_index()

	func work(what: String) -> void:
		if what == "in another function":
			appeal()
			return
		if what == "later":
			await get_tree().process_frame
			await get_tree().process_frame
		missing.get_index()


class Hopeful:
	extends Node3D

	var other := Node.new()

	func work(_what: String) -> void:
		await get_tree().process_frame
		await other.renamed


class Unfit:
	extends Node3D

	func appeal() -> String:
		return "much"

	func work(_where: Vector3) -> void:
		pass
