extends "../support/suite.gd"

const Worker := preload("../support/worker.gd")

var body: Worker
var agent: DeemAgent
var ended: Array


func start(what: String) -> void:
	add_world()
	body = Worker.new()
	agent = add_agent(&"worker", body)
	ended = record(agent.action_ended)
	equal(agent.command(&"job", [what]), OK)


func test_a_handler_succeeds() -> void:
	start("now")
	await frames(2)
	equal([body.notes, ended], [["now", "end"], [[&"job", DeemAgent.Reason.SUCCEEDED]]])
	equal(agent.get_var(&"done"), 1)


func test_a_handler_fails() -> void:
	start("fail")
	await frames(2)
	equal(ended, [[&"job", DeemAgent.Reason.FAILED]])


func test_what_a_handler_returns() -> void:
	add_world()
	agent = add_agent(&"worker")
	ended = record(agent.action_ended)
	var results := [null, true, OK, false, FAILED, ERR_BUSY, 100, "done", "again"]
	for awaits: bool in [false, true]:
		for result: Variant in results:
			world.define(&"work", func(_body: Node, _what: String, job: DeemCall) -> Variant:
				if awaits:
					await job.wait(0)
				return result)
			agent.command(&"job", [""])
			await frames(4)
			check([&"job", 1 if results.find(result) < 3 else 2] in ended, str(result))
			ended.clear()
	logged("the handler `work` of the world must return nothing, a bool or an Error, not", 6)


func test_only_an_error_is_read_as_one() -> void:
	add_world()
	var agents: Array[DeemAgent] = [add_agent(&"worker", Saver.new()),
			add_agent(&"worker", Counter.new())]
	for one in agents:
		one.command(&"job", [""])
	await frames(2)
	equal([agents[0].get_var(&"done"), agents[1].get_var(&"done")], [1, 0])
	logged("must return nothing, a bool or an Error, not int")


func test_a_method_must_return_its_value() -> void:
	add_world().define(&"appeal", func(_body: Node) -> void: pass)
	add_thing(&"enemy", Vector3.ONE)
	agent = add_agent(&"admirer")
	await frames(30)
	logged("the method `appeal` must return a float at once, but it returned nothing")


func test_a_handler_awaits_a_signal() -> void:
	start("signal")
	await frames(30)
	equal(ended, [])
	body.released.emit()
	await frames(8)
	equal(ended, [[&"job", DeemAgent.Reason.SUCCEEDED]])


func test_waits_stand_still_in_a_pause() -> void:
	start("wait")
	await frames(50)
	agent.paused = true
	await frames(50)
	agent.paused = false
	get_tree().paused = true
	await frames(50)
	get_tree().paused = false
	await frames(9)
	equal(body.notes, ["wait"])
	await frames(4)
	equal([body.notes, ended], [["wait", "end"], [[&"job", DeemAgent.Reason.SUCCEEDED]]])


func test_a_cancelled_handler_is_told() -> void:
	start("signal")
	await frames(2)
	agent.interrupt()
	await frames()
	body.released.emit()
	await frames(20)
	equal(body.notes, ["signal", [DeemAgent.Reason.INTERRUPTED, true], "too late"])


func test_a_handler_may_end_by_freeing_its_target() -> void:
	add_world("res://tests/defs/meal.yaml")
	for seconds: float in [0, 0.1]:
		var eater := Eater.new()
		eater.seconds = seconds
		agent = add_agent(&"eater", eater, {detail = 0.5})
		ended = record(agent.action_ended)
		var burps := record(agent.emitted)
		for index in 3:
			add_thing(&"food", Vector2(index, 1)).tree_exited.connect(world.get_bodies)
		await frames(40)
		equal(ended.filter(func(item: Array) -> bool: return item[0] == &"eat").map(
				func(item: Array) -> int: return item[1]), [1, 1, 1])
		equal([agent.get_var(&"meals"), burps.size(), world.get_bodies()], [3, 3, [eater]])
		eater.free()


func test_what_a_handler_freed_is_not_saved() -> void:
	add_world("res://tests/defs/meal.yaml", {auto_tick = false})
	agent = add_agent(&"eater", Eater.new())
	var food := add_thing(&"food", Vector2.ONE)
	world.tick(0.1)
	await frames(2)
	check(not is_instance_valid(food))
	equal(world.restore_state(world.save_state()), OK)
	equal(world.get_bodies(), [agent.body])


func test_a_2d_function_may_take_a_vector2() -> void:
	add_world("res://tests/defs/meal.yaml")
	var eater := Eater.new()
	add_agent(&"eater", eater)
	add_thing(&"food", Vector2(3, 4))
	await frames(3)
	equal(eater.places, [Vector2(3, 4), Vector3(3, 4, 0)])


func test_arguments_of_every_type() -> void:
	start("now")
	var whom := add_thing(&"pal", Vector3.ZERO)
	whom.name = "Zoë"
	agent.command(&"show", [whom])
	await frames(2)
	equal(body.notes, [true, 2, 0.5, Vector3(1, 2, 3), whom, "log for Zoë ✓"])


func test_a_method_scores_targets() -> void:
	add_world()
	agent = add_agent(&"admirer", Worker.new())
	var far := add_thing(&"enemy", Vector3(4, 0, 0))
	var close := add_thing(&"enemy", Vector3(2, 0, 0))
	await frames()
	equal(agent.get_target(), close)
	var scores := agent.get_scores()
	equal([scores[0].name, scores[0].args, scores[0].considerations[0].input],
			[&"admire", [far], 0.25])
	equal([scores[0].is_picked, scores[1].is_picked], [false, true])


func test_a_method_sees_what_a_plan_imagines() -> void:
	add_world()
	agent = add_agent(&"soldier", Worker.new())
	var plans := record(agent.plan_found)
	var goals := record(agent.goal_ended)
	await frames(2)
	equal(plans, [[&"be_armed", [&"load", &"load", &"arm"]]])
	equal([agent.get_goal(), agent.get_action()], [&"be_armed", &"load"])
	equal(agent.get_stack()[0].plan[2], {name = &"arm", args = []})
	await frames(25)
	equal(goals, [[&"be_armed", DeemAgent.Reason.SUCCEEDED]])


func test_the_world_gives_a_function_to_all() -> void:
	add_world()
	agent = add_agent(&"worker")
	var calls := []
	world.define(&"work", func(who: Node, what: String, job: DeemCall) -> void:
		await job.wait(0.1)
		calls.append([who, what]))
	agent.command(&"job", ["dig"])
	await frames(10)
	equal([calls, agent.get_var(&"done")], [[[agent.body, "dig"]], 1])


func test_a_script_that_extends_the_agent_has_functions() -> void:
	add_world()
	var own := OwnAgent.new()
	own.agent_type = &"worker"
	var node := Node3D.new()
	node.add_child(own)
	add_child(node)
	own.command(&"job", ["dig"])
	await frames(2)
	equal(own.notes, [3, "dig"])


class Saver:
	extends Node3D

	func work(_what: String) -> Error:
		return OK


class Counter:
	extends Node3D

	func work(_what: String) -> int:
		return 0


class Eater:
	extends Node2D

	var seconds := 0.0
	var places := []

	func taste(_food: Node) -> float:
		return 1

	func bite(flat: Vector2, whole: Vector3, job: DeemCall) -> void:
		places = [flat, whole]
		if seconds == 0 or await job.wait(seconds):
			job.target.queue_free()


class OwnAgent:
	extends DeemAgent3D

	var notes := []

	func _ready() -> void:
		notes.append(get_var(&"ammo"))

	func work(what: String) -> void:
		notes.append(what)
