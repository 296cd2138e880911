extends "../support/suite.gd"
# Runs 1,000 agents with deem and with the same AI in GDScript, in turns. Each has a node, and the
# time is all of a frame's work for them. The best of several rounds counts.

const Crowd := preload("crowd.gd")
const Herd := preload("herd.gd")
const AGENTS := 1000
const STEP := 1.0 / 60

var random := RandomNumberGenerator.new()


func _init() -> void:
	random.seed = 1


func place(radius: float) -> Vector3:
	return Vector3(radius * sqrt(random.randf()), 0, 0).rotated(Vector3.UP, random.randf() * TAU)


func node_at(at: Vector3) -> Node3D:
	var node := Node3D.new()
	node.position = at
	add_child(node)
	return node


# Milliseconds of this thread's own time, which Linux brings up to date when it sleeps.
func clock() -> float:
	OS.delay_usec(1)
	var counters := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line()
	return counters.get_slice(" ", 0).to_int() / 1e6


func race(title: String, baseline: Callable, ticks: int) -> void:
	var best := [INF, INF]
	for turn in 8:
		for side in 2:
			var tick: Callable = [world.tick, baseline][side]
			var began := clock()
			for frame in ticks:
				tick.call(STEP)
			best[side] = minf(best[side], (clock() - began) / ticks)
	print(">> %-44s deem %.3f ms, GDScript %.3f ms a frame: %.1f times as fast"
			% [title, best[0], best[1], best[1] / best[0]])


func test_scoring() -> void:
	add_world("res://tests/bench/crowd.yaml", {auto_tick = false})
	var crowd := Crowd.new()
	var marks: Array[Node] = []
	for index in 8:
		marks.append(add_thing(&"mark", place(50)))
		var stats := Vector2(random.randf_range(0, 100), random.randf_range(0, 100))
		DeemEntity.of(marks[-1]).set_var(&"health", stats.x)
		DeemEntity.of(marks[-1]).set_var(&"threat", stats.y)
		crowd.add_mark(marks[-1], stats)
	var agents: Array[DeemAgent] = []
	for index in AGENTS:
		agents.append(add_agent(&"extra", node_at(place(50))))
		var needs := Vector4.ZERO
		for need in 4:
			needs[need] = random.randf_range(0, 100)
			agents[-1].set_var("need%d" % need, needs[need])
		crowd.add_agent(agents[-1].body, needs)
	race("crowd: 36 options each, in every frame", crowd.tick, 10)
	var alike := 0
	for index in AGENTS:
		var target := marks[crowd.targets[index]] if crowd.targets[index] >= 0 else null
		var action := "act%d" % crowd.picks[index]
		if agents[index].get_action() == action and agents[index].get_target() == target:
			alike += 1
	# A baked curve is a little off, which may tip a near tie.
	check(alike > 0.99 * AGENTS, "only %d agents pick alike" % alike)


func test_moving() -> void:
	race_herd("herd: all walk, and think 5 times a second", true)


# The AI's own share: both sides still sense, think and walk, but no node has a place to update.
func test_moving_without_nodes() -> void:
	race_herd("herd: the same, but no node is moved", false)


func race_herd(title: String, has_bodies: bool) -> void:
	add_world("res://tests/bench/herd.yaml", {auto_tick = false})
	var herd := Herd.new()
	var agents: Array[DeemAgent] = []
	for index in AGENTS:
		var at := place(95)
		var hunger := random.randf_range(0, 100)
		agents.append(add_agent(&"grazer", node_at(at) if has_bodies else Node.new()))
		agents[-1].set_var(&"position", at)
		agents[-1].set_var(&"hunger", hunger)
		herd.add_agent(at, hunger, node_at(at) if has_bodies else null)
	race(title, herd.tick, 36)
	for action in Herd.NAMES.size():
		var count := agents.filter(
				func(one: DeemAgent) -> bool: return one.get_action() == Herd.NAMES[action]).size()
		near(float(herd.actions.count(action)), float(count), 0.05 * AGENTS)
