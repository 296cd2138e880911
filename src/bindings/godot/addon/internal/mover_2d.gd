extends "mover.gd"

var _agent: DeemAgent2D
var _body: Node2D
var _navigator: NavigationAgent2D
var _ray: PhysicsRayQueryParameters2D
var _is_avoiding := false


func attach(owner: DeemAgent) -> bool:
	agent = owner
	slack = 1.0
	_agent = owner
	_body = owner.body
	if _navigates() and _navigator.velocity_computed.is_connected(_on_avoided):
		_navigator.velocity_computed.disconnect(_on_avoided)
	_navigator = _agent.navigation_agent if is_instance_valid(_agent.navigation_agent) else null
	for child in _body.get_children():
		if not _navigator and child is NavigationAgent2D:
			_navigator = child
	if _navigator:
		_navigator.velocity_computed.connect(_on_avoided)
	return _navigator != null


func is_physical() -> bool:
	return _is_movable(_body)


func sees(from: Vector3, to: Vector3, target: Node) -> bool:
	var hit := _cast(from, to, _agent.sight_mask, _is_part_of.bind(_body))
	return not hit or _is_part_of(hit.collider, target)


func path_length(from: Vector3, to: Vector3, target: Node) -> float:
	if not _navigates():
		return from.distance_to(to)
	if not _has_map():
		return INF
	var path := NavigationServer2D.map_get_path(
			_navigator.get_navigation_map(), _in_2d(from), _in_2d(to), true,
			_navigator.navigation_layers)
	return _length_of(path, 0) if path and _reaches(_in_3d(path[-1]), to, target) else INF


func ground(point: Vector3, must_be_near: bool) -> Variant:
	if not _navigates():
		return point
	var map := _navigator.get_navigation_map()
	var flat := _in_2d(point)
	if not _has_map() or not NavigationServer2D.map_get_closest_point_owner(map, flat).is_valid():
		return null
	var nearest := _in_3d(NavigationServer2D.map_get_closest_point(map, flat))
	if must_be_near and _gap(nearest, point) > slack:
		return null
	return nearest


func _has_map() -> bool:
	var map := _navigator.get_navigation_map()
	return map.is_valid() and NavigationServer2D.map_get_iteration_id(map) > 0


func _length_of(path: PackedVector2Array, first: int) -> float:
	var length := 0.0
	for index in range(first + 1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length


func _position() -> Vector3:
	return _in_3d(_body.global_position)


func _in_2d(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


func _in_3d(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)


func _flat(offset: Vector3) -> Vector3:
	return Vector3(offset.x, offset.y, 0)


func _gap(on_mesh: Vector3, place: Vector3) -> float:
	return _flat(place - on_mesh).length()


func _cast(from: Vector3, to: Vector3, mask: int, passes: Callable) -> Dictionary:
	if not _ray:
		_ray = PhysicsRayQueryParameters2D.new()
	var ignored: Array[RID] = []
	_ray.from = _in_2d(from)
	_ray.to = _in_2d(to)
	_ray.collision_mask = mask
	if _body is CollisionObject2D:
		ignored.append((_body as CollisionObject2D).get_rid())
	while true:
		_ray.exclude = ignored
		var hit := _body.get_world_2d().direct_space_state.intersect_ray(_ray)
		if not hit:
			break
		if not passes.call(hit.collider):
			return {collider = hit.collider, position = _in_3d(hit.position)}
		ignored.append(hit.rid)
	return {}


func _is_movable(collider: Object) -> bool:
	return collider is CharacterBody2D or collider is RigidBody2D


func _touches(target: Node) -> bool:
	var character := _body as CharacterBody2D
	for index in character.get_slide_collision_count() if character else 0:
		if _is_part_of(character.get_slide_collision(index).get_collider(), target):
			return true
	return false


func _drive(velocity: Vector3, may_avoid: bool) -> void:
	_is_avoiding = may_avoid and _navigator.avoidance_enabled
	if _is_avoiding:
		_navigator.max_speed = maxf(_navigator.max_speed, velocity.length())
		_navigator.velocity = _in_2d(velocity)
	else:
		_apply(_in_2d(velocity))


func _on_avoided(velocity: Vector2) -> void:
	if _is_avoiding and agent.can_process():
		_apply(velocity)


func _stop() -> void:
	_is_avoiding = false
	if _navigates():
		_navigator.velocity = Vector2.ZERO
	if is_instance_valid(_body):
		_apply(Vector2.ZERO)


func _apply(velocity: Vector2) -> void:
	_agent.velocity = velocity
	if agent.moves_body:
		_push(velocity)
	_announce()


func request_velocity() -> void:
	_agent.velocity_requested.emit(_agent.velocity)


func _push(velocity: Vector2) -> void:
	if _body is CharacterBody2D:
		var character := _body as CharacterBody2D
		character.velocity = velocity
		if _is_moving:
			character.move_and_slide()
	elif _body is RigidBody2D:
		(_body as RigidBody2D).linear_velocity = velocity
	elif _is_moving:
		_body.global_position += velocity * _frame_time()


func _navigates() -> bool:
	return is_instance_valid(_navigator)


func _tolerance() -> float:
	return _navigator.target_desired_distance


func _radius() -> float:
	return _navigator.radius


func _aim(to: Vector3) -> void:
	_navigator.target_position = _in_2d(to)


func _next_corner() -> Vector3:
	return _in_3d(_navigator.get_next_path_position())


func _has_path() -> bool:
	return not _navigator.get_current_navigation_path().is_empty()


func _is_finished() -> bool:
	return _navigator.is_navigation_finished()


func _path_end() -> Vector3:
	return _in_3d(_navigator.get_final_position())


func _path_left(here: Vector3) -> float:
	var path := _navigator.get_current_navigation_path()
	var next := _navigator.get_current_navigation_path_index()
	return path[next].distance_to(_in_2d(here)) + _length_of(path, next)
