extends RefCounted
# crowd.yaml as a careful GDScript programmer would write it: one typed loop for all agents, packed
# arrays, Godot's own baked curves, and no more work on an option that can no longer win.

enum { NEED0, NEED1, NEED2, NEED3, HEALTH, THREAT, DISTANCE }
enum { RISING, FALLING, EASING }

const INERTIA := 1.1
const NEED_RATES := Vector4(0.5, -0.5, 0.25, -0.25)
const MARK_RATES := Vector2(-0.1, 0.1)
const FIRST_WITH_TARGET := 4

var picks := PackedInt32Array()
var targets := PackedInt32Array()

# Four considerations for each action.
var _inputs := PackedInt32Array([
	NEED0, NEED1, NEED2, NEED3, NEED1, NEED2, NEED3, NEED0,
	NEED2, NEED3, NEED0, NEED1, NEED3, NEED0, NEED1, NEED2,
	HEALTH, THREAT, DISTANCE, NEED3, THREAT, DISTANCE, HEALTH, NEED0,
	DISTANCE, HEALTH, THREAT, NEED1, HEALTH, THREAT, DISTANCE, NEED2,
])
var _curves: Array[Curve] = []
var _values := PackedFloat32Array([0, 0, 0, 0, 0, 0, 0])
var _bodies: Array[Node3D] = []
var _needs := PackedVector4Array()
var _marks: Array[Node3D] = []
var _stats := PackedVector2Array()
var _places := PackedVector3Array()


func _init() -> void:
	var keys := [
		[Vector3(0, 0.1, 0.9), Vector3(1, 1, 0.9)],
		[Vector3(0, 1, 0), Vector3(0.5, 0.6, -1.2), Vector3(1, 0.1, 0)],
		[Vector3(0, 0.1, 0), Vector3(0.3, 0.3, 1), Vector3(0.7, 0.9, 0.6), Vector3(1, 1, 0)],
	]
	var shapes: Array[int] = [
		RISING, EASING, FALLING, RISING, FALLING, RISING, EASING, FALLING,
		EASING, FALLING, RISING, EASING, RISING, EASING, FALLING, RISING,
		FALLING, RISING, EASING, FALLING, EASING, FALLING, RISING, EASING,
		RISING, EASING, FALLING, RISING, FALLING, RISING, EASING, FALLING,
	]
	for index in shapes.size():
		# The bookends are the curve's domain, so that a consideration is one call.
		var curve := Curve.new()
		var low := float(index >> 2)
		curve.max_domain = 100
		curve.min_domain = low
		for key: Vector3 in keys[shapes[index]]:
			curve.add_point(Vector2(lerpf(low, 100, key.x), key.y), key.z / (100 - low),
					key.z / (100 - low))
		curve.bake()
		_curves.append(curve)


func add_mark(body: Node3D, stats: Vector2) -> void:
	_marks.append(body)
	_stats.append(stats)
	_places.append(body.position)


func add_agent(body: Node3D, needs: Vector4) -> void:
	_bodies.append(body)
	_needs.append(needs)
	picks.append(-1)
	targets.append(-1)


func tick(delta: float) -> void:
	for mark in _marks.size():
		_places[mark] = _marks[mark].position
	for agent in _bodies.size():
		_decide(agent)
		_needs[agent] = (_needs[agent] + NEED_RATES * delta).clampf(0, 100)
	for mark in _marks.size():
		_stats[mark] = (_stats[mark] + MARK_RATES * delta).clampf(0, 100)


func _decide(agent: int) -> void:
	var here := _bodies[agent].position
	var needs := _needs[agent]
	for need in 4:
		_values[need] = needs[need]
	var best := 0.0
	if picks[agent] >= 0:
		best = _to_beat(picks[agent], targets[agent], here)
	for mark in range(-1, _marks.size()):
		if mark >= 0:
			_look_at(mark, here)
		var first := FIRST_WITH_TARGET if mark >= 0 else 0
		for action in range(first, first + 4):
			var product := 1.0
			for index in range(action * 4, action * 4 + 4):
				product *= _curves[index].sample_baked(_values[_inputs[index]])
				if product <= best:
					break
			if product > best:
				best = product
				picks[agent] = action
				targets[agent] = mark


func _look_at(mark: int, here: Vector3) -> void:
	_values[HEALTH] = _stats[mark].x
	_values[THREAT] = _stats[mark].y
	_values[DISTANCE] = here.distance_to(_places[mark])


# The product that another option needs, once compensation and inertia are counted.
func _to_beat(action: int, mark: int, here: Vector3) -> float:
	if mark >= 0:
		_look_at(mark, here)
	var product := 1.0
	for index in range(action * 4, action * 4 + 4):
		product *= _curves[index].sample_baked(_values[_inputs[index]])
	var score := minf((product + (1 - product) * 0.75 * product) * INERTIA, 1)
	return (1.75 - sqrt(3.0625 - 3 * score)) / 1.5
