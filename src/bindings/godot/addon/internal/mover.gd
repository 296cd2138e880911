@abstract
extends RefCounted
# Carries out an agent's moves with Godot's navigation and physics. Here a 2D point has a z of 0.

const ALL_LAYERS := 0xffffffff

var agent: DeemAgent
var slack := 0.0 # a distance too small to matter
var lift := Vector3.ZERO # keeps a ray from the feet off the floor

var _is_moving := false
var _aimed_at := Vector3.INF
var _anchor := Vector3.INF
var _waited := 0.0


func begin() -> void:
	_aimed_at = Vector3.INF
	_anchor = Vector3.INF


# Gives the direction that it goes in, or true if it has arrived, or false if it cannot.
func step(to: Vector3, within: float, speed: float, delta: float, target: Node) -> Variant:
	var here := _position()
	var distance := _flat(to - here).length()
	var is_near := distance <= maxf(within, slack)
	var stride := minf(speed * delta, distance - within + slack / 2)
	var way := _flat(to - here)
	var may_avoid := false
	if _is_moving and target and _touches(target):
		return _end(true)
	if _is_stuck(here, speed, delta):
		if _navigates() and not _has_path():
			return _fail("found no navigation mesh")
		return _fail("got nowhere for as long as give_up_after allows")
	if _navigates():
		if _aimed_at.distance_to(to) > _tolerance() / 2:
			_aimed_at = to
			_aim(to)
		var corner := _next_corner()
		if not _has_path(): # the map may not be built yet
			_aimed_at = Vector3.INF
			if distance <= slack:
				return _end(true)
			return _go(Vector3.ZERO, 0, delta, false)
		var end := _path_end()
		var gap := _gap(end, _aimed_at)
		if gap > maxf(within, _tolerance()):
			if _is_beside(here, to, target):
				return _end(true)
			if not _is_beside(end, to, target):
				return _fail("found no way on the navigation mesh that ends near enough")
		if not _is_finished():
			is_near = is_near and _path_left(here) <= within + _tolerance()
			way = _flat(corner - here) if is_physical() or not agent.moves_body else corner - here
			stride = stride if distance > within else speed * delta
			may_avoid = true
		elif gap > slack: # the place is beside the mesh, so its edge must do
			way = _flat(end - here)
			is_near = is_near or way.length() <= slack
	if is_near:
		return _end(true)
	return _go(way.normalized(), clampf(stride, 0, way.length()), delta, may_avoid)


func halt() -> void:
	if _is_moving:
		_is_moving = false
		_stop()


# Lets a body that has no move fall for a frame, and gives whether it is still in the air.
func fall() -> bool:
	return false


# Inside a tick, a receiver could not change the world.
func _announce() -> void:
	if not agent.has_connections(&"velocity_requested"):
		return
	if agent._session and agent._session.core.is_busy():
		agent._session.request_velocity_later(agent)
	else:
		request_velocity()


func _reaches(end: Vector3, place: Vector3, target: Node) -> bool:
	return _gap(end, place) <= _tolerance() or _is_beside(end, place, target)


# A solid target has a hole in the mesh around it, so its side must do.
func _is_beside(point: Vector3, place: Vector3, target: Node) -> bool:
	if not target:
		return false
	var hit := _cast(point + lift, place + lift, ALL_LAYERS, _makes_way.bind(target))
	return (not hit.is_empty() and _is_part_of(hit.collider, target)
			and _gap(point, hit.position) <= _tolerance() + _radius())


func _makes_way(collider: Object, target: Node) -> bool:
	return (_is_part_of(collider, agent.body)
			or _is_movable(collider) and not _is_part_of(collider, target))


func _is_stuck(here: Vector3, speed: float, delta: float) -> bool:
	_waited += delta
	if here.distance_to(_anchor) >= speed * agent.give_up_after / 10:
		_anchor = here
		_waited = 0
	return _waited > agent.give_up_after


func _end(has_arrived: bool) -> bool:
	halt()
	return has_arrived


func _fail(why: String) -> bool:
	if agent._session:
		agent._session.warn_once(why, "%s %s, so its move failed" % [agent.body.name, why])
	return _end(false)


func _go(direction: Vector3, stride: float, delta: float, may_avoid: bool) -> Vector3:
	if delta > 0 and _frame_time() > 0:
		_is_moving = true
		_drive(direction * stride / _frame_time(), may_avoid)
	return direction


# The time by which move_and_slide goes, which a tick's need not be.
func _frame_time() -> float:
	if Engine.is_in_physics_frame():
		return agent.get_physics_process_delta_time()
	if agent.get_process_delta_time() == 0:
		return 1.0 / Engine.physics_ticks_per_second * Engine.time_scale
	return agent.get_process_delta_time()


func _is_part_of(collider: Object, node: Node) -> bool:
	return node != null and collider is Node and (node == collider or node.is_ancestor_of(collider))


# Gives whether the agent has a navigation agent.
@abstract func attach(owner: DeemAgent) -> bool


@abstract func is_physical() -> bool


@abstract func request_velocity() -> void


@abstract func sees(from: Vector3, to: Vector3, target: Node) -> bool


@abstract func path_length(from: Vector3, to: Vector3, target: Node) -> float


# The nearest point of the mesh, or null.
@abstract func ground(point: Vector3, must_be_near: bool) -> Variant


@abstract func _position() -> Vector3


# The part of an offset that the body can move along.
@abstract func _flat(offset: Vector3) -> Vector3


# How far a place is from a point of the mesh, less the height at which bodies stand.
@abstract func _gap(on_mesh: Vector3, place: Vector3) -> float


# The first hit of a ray, but for the colliders that it passes.
@abstract func _cast(from: Vector3, to: Vector3, mask: int, passes: Callable) -> Dictionary


@abstract func _is_movable(collider: Object) -> bool


@abstract func _touches(target: Node) -> bool


@abstract func _drive(velocity: Vector3, may_avoid: bool) -> void


@abstract func _stop() -> void


@abstract func _navigates() -> bool


@abstract func _tolerance() -> float


@abstract func _radius() -> float


@abstract func _aim(to: Vector3) -> void


@abstract func _next_corner() -> Vector3


@abstract func _has_path() -> bool


@abstract func _is_finished() -> bool


@abstract func _path_end() -> Vector3


@abstract func _path_left(here: Vector3) -> float
