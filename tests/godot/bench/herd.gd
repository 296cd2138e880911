extends RefCounted
# herd.yaml as a careful GDScript programmer would write it: one typed loop for all agents, packed
# arrays, a grid to find neighbours, and thinking that is spread over the frames.

enum { ROAM, GREET, GRAZE, NONE }

const NAMES: Array[StringName] = [&"roam", &"greet", &"graze"]
const SIGHT := 6.0
const MOST_SEEN := 8
const SPEED := 2.0
const INERTIA := 1.1
const THINK_FRAMES := 12

var actions := PackedInt32Array()

var _bodies: Array[Node3D] = [] # of all agents, or of none
var _places := PackedVector3Array()
var _goals := PackedVector3Array()
var _targets := PackedInt32Array()
var _fed_at := PackedFloat32Array()
var _greets_at := PackedFloat32Array()
var _cells: Array[Vector2i] = []
var _grid: Dictionary[Vector2i, Array] = {}
var _time := 0.0
var _frame := 0


func add_agent(place: Vector3, hunger: float, body: Node3D) -> void:
	_cells.append(_cell_of(place))
	(_grid.get_or_add(_cells[-1], []) as Array).append(_places.size())
	if body:
		_bodies.append(body)
	_places.append(place)
	_goals.append(place)
	_targets.append(-1)
	_fed_at.append(-hunger / 2)
	_greets_at.append(0)
	actions.append(NONE)


func tick(delta: float) -> void:
	var stride := SPEED * delta
	var has_bodies := not _bodies.is_empty()
	_frame += 1
	for agent in range(_frame % THINK_FRAMES, _places.size(), THINK_FRAMES):
		_think(agent)
	for agent in _places.size():
		if actions[agent] == NONE:
			_think(agent)
		var target := _targets[agent]
		var here := _places[agent]
		var offset := (_places[target] if target >= 0 else _goals[agent]) - here
		var distance := offset.length()
		if distance <= (1.0 if target >= 0 else stride):
			_finish(agent)
			continue
		here += offset * (stride / distance)
		_places[agent] = here
		if not has_bodies:
			continue
		if target >= 0:
			_bodies[agent].transform = Transform3D(Basis.looking_at(offset), here)
		else:
			_bodies[agent].position = here
	_time += delta


func _cell_of(place: Vector3) -> Vector2i:
	return Vector2i(floori(place.x / SIGHT), floori(place.z / SIGHT))


func _hunger(agent: int) -> float:
	return minf((_time - _fed_at[agent]) * 2, 100)


func _finish(agent: int) -> void:
	if actions[agent] == GREET:
		_greets_at[agent] = _time + 5
	elif actions[agent] == GRAZE:
		_fed_at[agent] = _time
	actions[agent] = NONE
	_targets[agent] = -1


# Gives the distance and the index of each neighbour.
func _look(agent: int) -> PackedVector2Array:
	var here := _places[agent]
	var cell := _cell_of(here)
	if cell != _cells[agent]:
		_grid[_cells[agent]].erase(agent)
		(_grid.get_or_add(cell, []) as Array).append(agent)
		_cells[agent] = cell
	var seen := PackedVector2Array()
	for x in range(cell.x - 1, cell.x + 2):
		for y in range(cell.y - 1, cell.y + 2):
			if Vector2i(x, y) in _grid:
				for other: int in _grid[Vector2i(x, y)]:
					var distance := here.distance_to(_places[other])
					if distance <= SIGHT and other != agent:
						seen.append(Vector2(distance, other))
	if seen.size() > MOST_SEEN:
		seen.sort()
		seen.resize(MOST_SEEN)
	return seen


func _think(agent: int) -> void:
	var running := actions[agent]
	var hunger := _hunger(agent)
	var pick := ROAM
	var target := -1
	var best := (1 - hunger / 120) * (INERTIA if running == ROAM else 1.0)
	var seen := _look(agent)
	if _time >= _greets_at[agent]:
		for neighbour in seen:
			var other := int(neighbour.y)
			var product := (1 - neighbour.x / SIGHT) * (1 - _hunger(other) / 100)
			var score := product + (1 - product) * 0.5 * product
			if other == _targets[agent]:
				score *= INERTIA
			if score > best:
				best = score
				pick = GREET
				target = other
	if (hunger - 60) / 40 * (INERTIA if running == GRAZE else 1.0) > best:
		pick = GRAZE
		target = -1
	if pick != running and pick != GREET:
		var offset := Vector3((15 if pick == ROAM else 3) * sqrt(randf_range(0.001, 1)), 0, 0)
		offset = offset.rotated(Vector3.UP, randf() * TAU)
		_goals[agent] = _places[agent] + offset
		if _bodies:
			_bodies[agent].basis = Basis.looking_at(offset)
	actions[agent] = pick
	_targets[agent] = target
