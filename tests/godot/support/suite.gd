@tool
extends Node
# Each function of a suite that begins with test_ runs in a fresh node. It fails if Godot logs an
# error or a warning that it did not expect, or if it leaves a node behind.

const Suite := preload("suite.gd")
const CAMP := "res://tests/defs/camp"
const FLAT := "res://tests/defs/flat.yaml"

var world: DeemWorld
var complaints: Complaints
var failures: Array[String] = []
var checks := 0


static func run(parent: Node, title: String, paths: Array, names: PackedStringArray) -> int:
	var logger := Complaints.new()
	OS.add_logger(logger)
	var counts := {passed = 0, failed = 0}
	for path: String in paths:
		var script: GDScript = load(path)
		if not script or not script.can_instantiate():
			counts.failed += 1
			continue
		for method in script.get_script_method_list():
			var test := "%s/%s" % [path.get_file().get_basename(), method.name]
			if "/test_" in test and (not names or Array(names).any(test.contains)):
				var problems := await _run_one(parent, script, method.name, logger)
				counts["failed" if problems else "passed"] += 1
				for problem in problems:
					print("FAILED %s: %s" % [test, problem])
	OS.remove_logger(logger)
	print(">> %s: %d passed, %d failed" % [title, counts.passed, counts.failed])
	return counts.failed if counts.passed else 1


static func _run_one(
		parent: Node, script: GDScript, test: String, logger: Complaints
) -> Array[String]:
	var orphans := Node.get_orphan_node_ids().size()
	var suite: Suite = script.new()
	var problems := suite.failures
	suite.complaints = logger
	parent.add_child(suite)
	await suite.call(test)
	if not suite.checks:
		problems.append("it checked nothing")
	suite.queue_free()
	await parent.get_tree().process_frame
	await parent.get_tree().process_frame
	if Node.get_orphan_node_ids().size() > orphans and not Engine.is_editor_hint():
		problems.append("it left nodes behind")
	for text: String in logger.texts:
		problems.append("unexpected: " + text)
	logger.texts.clear()
	return problems


func check(holds: bool, what := "the check") -> void:
	checks += 1
	if not holds:
		var stack := get_stack().filter(
				func(one: Dictionary) -> bool: return "suite" not in one.source)
		failures.append("%s, at line %s" % [what, stack[0].line if stack else "?"])


func equal(found: Variant, wanted: Variant) -> void:
	check(typeof(found) == typeof(wanted) and found == wanted,
			"%s is not %s" % [var_to_str(found) if found is not Object else found, wanted])


func near(found: Variant, wanted: Variant, margin := 0.001) -> void:
	var gap: Variant = found - wanted
	var size: float = absf(gap) if gap is float else 0.0
	if gap is not float:
		size = (gap as Vector2).length() if gap is Vector2 else (gap as Vector3).length()
	check(size <= margin, "%s is not near %s" % [found, wanted])


# Expects that Godot has logged this, that many times or, for 0, at least once.
func logged(text: String, times := 1) -> void:
	var others := complaints.texts.filter(func(one: String) -> bool: return text not in one)
	var count := complaints.texts.size() - others.size()
	check(count == times if times else count > 0, "`%s` was logged %d times" % [text, count])
	complaints.texts = others


func frames(count := 1) -> void:
	for frame in count:
		await get_tree().physics_frame
		await get_tree().process_frame


# By the clock, for what waits on files, threads or sockets.
func until(condition: Callable, seconds := 60.0) -> void:
	var deadline := Time.get_ticks_msec() + seconds * 1000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(2)
		await get_tree().process_frame
	check(condition.call(), "it waited in vain")


func add_world(definitions := CAMP, properties := {}, parent: Node = self) -> DeemWorld:
	world = DeemWorld.new()
	world.name = "World"
	world.definitions = definitions
	for key: StringName in properties:
		world.set(key, properties[key])
	parent.add_child(world)
	return world


func add_agent(type: StringName, body: Node = Node3D.new(), properties := {}) -> DeemAgent:
	var agent: DeemAgent = DeemAgent2D.new() as DeemAgent if body is Node2D else DeemAgent3D.new()
	agent.agent_type = type
	for key: StringName in properties:
		agent.set(key, properties[key])
	body.add_child(agent)
	if not body.get_parent():
		add_child(body)
	return agent


func add_thing(tag: StringName, at: Variant, body: Node = null) -> Node:
	if not body:
		body = Node2D.new() as Node if at is Vector2 else Node3D.new()
	body.set(&"position", at)
	var entity := DeemEntity.new()
	entity.tags = [tag]
	body.add_child(entity)
	add_child(body)
	return body


# Gives an array that gets the arguments of each emission.
func record(source: Signal) -> Array:
	var heard := []
	source.connect(func(...args: Array) -> void: heard.append(args))
	return heard


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


class Complaints:
	extends Logger

	var texts := []

	func _log_error(
			_function: String, _file: String, _line: int, code: String, rationale: String,
			_editor_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		texts.append(rationale if rationale else code)
