extends "mover.gd"

var _agent: DeemAgent3D
var _body: Node3D
var _navigator: NavigationAgent3D
var _ray: PhysicsRayQueryParameters3D
var _is_avoiding := false
var _fell_to := Vector3.INF


func attach(owner: DeemAgent) -> bool:
	agent = owner
	slack = 0.02
	lift = Vector3.UP * 0.1
	_agent = owner
	_body = owner.body
	if _navigates() and _navigator.velocity_computed.is_connected(_on_avoided):
		_navigator.velocity_computed.disconnect(_on_avoided)
	_navigator = _agent.navigation_agent if is_instance_valid(_agent.navigation_agent) else null
	for child in _body.get_children():
		if not _navigator and child is NavigationAgent3D:
			_navigator = child
	if _navigator:
		_navigator.velocity_computed.connect(_on_avoided)
	_begin_to_fall()
	return _navigator != null


func is_physical() -> bool:
	return _is_movable(_body)


func fall() -> bool:
	var character := _body as CharacterBody3D
	if not character or _is_moving or not agent.moves_body or _flies() or character.is_on_floor():
		return false
	if _fell_to.is_finite() and _fell_to != character.position: # the game moves it itself
		return false
	if agent.can_process() and not agent.paused:
		character.velocity += character.get_gravity() * _frame_time()
		character.move_and_slide()
		_fell_to = character.position
	return true


func sees(from: Vector3, to: Vector3, target: Node) -> bool:
	var eyes := Vector3.UP * _agent.eye_height
	var hit := _cast(from + eyes, to + eyes, _agent.sight_mask, _is_part_of.bind(_body))
	return not hit or _is_part_of(hit.collider, target)


func path_length(from: Vector3, to: Vector3, target: Node) -> float:
	if not _navigates():
		return from.distance_to(to)
	if not _has_map():
		return INF
	var path := NavigationServer3D.map_get_path(
			_navigator.get_navigation_map(), from, to, true, _navigator.navigation_layers)
	return _length_of(path, 0) if path and _reaches(path[-1], to, target) else INF


func ground(point: Vector3, must_be_near: bool) -> Variant:
	if not _navigates():
		return point
	var map := _navigator.get_navigation_map()
	if not _has_map() or not NavigationServer3D.map_get_closest_point_owner(map, point).is_valid():
		return null
	var nearest := NavigationServer3D.map_get_closest_point(map, point)
	if must_be_near and _gap(nearest, point) > slack:
		return null
	return nearest + Vector3.DOWN * _navigator.path_height_offset


func _begin_to_fall() -> void:
	if _body is CharacterBody3D and agent._session and agent._session.uses_godot:
		_fell_to = Vector3.INF
		agent._session.falling[agent._handle] = true


func _has_map() -> bool:
	var map := _navigator.get_navigation_map()
	return map.is_valid() and NavigationServer3D.map_get_iteration_id(map) > 0


func _length_of(path: PackedVector3Array, first: int) -> float:
	var length := 0.0
	for index in range(first + 1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length


func _position() -> Vector3:
	return _body.global_position


func _flies() -> bool:
	if _body is CharacterBody3D:
		return (_body as CharacterBody3D).motion_mode == CharacterBody3D.MOTION_MODE_FLOATING
	return _body is RigidBody3D and (_body as RigidBody3D).gravity_scale == 0


func _flat(offset: Vector3) -> Vector3:
	return offset if _flies() and not _navigates() else Vector3(offset.x, 0, offset.z)


func _gap(on_mesh: Vector3, place: Vector3) -> float:
	var offset := place - on_mesh
	offset.y = maxf(absf(offset.y) - _navigator.height, 0)
	return offset.length()


func _cast(from: Vector3, to: Vector3, mask: int, passes: Callable) -> Dictionary:
	if not _ray:
		_ray = PhysicsRayQueryParameters3D.new()
	var ignored: Array[RID] = []
	_ray.from = from
	_ray.to = to
	_ray.collision_mask = mask
	if _body is CollisionObject3D:
		ignored.append((_body as CollisionObject3D).get_rid())
	while true:
		_ray.exclude = ignored
		var hit := _body.get_world_3d().direct_space_state.intersect_ray(_ray)
		if not hit:
			break
		if not passes.call(hit.collider):
			return hit
		ignored.append(hit.rid)
	return {}


func _is_movable(collider: Object) -> bool:
	return collider is CharacterBody3D or collider is RigidBody3D


func _touches(target: Node) -> bool:
	var character := _body as CharacterBody3D
	for index in character.get_slide_collision_count() if character else 0:
		if _is_part_of(character.get_slide_collision(index).get_collider(), target):
			return true
	return false


func _drive(velocity: Vector3, may_avoid: bool) -> void:
	_is_avoiding = may_avoid and _navigator.avoidance_enabled
	if _is_avoiding:
		_navigator.max_speed = maxf(_navigator.max_speed, velocity.length())
		_navigator.velocity = velocity
	else:
		_apply(velocity)


func _on_avoided(velocity: Vector3) -> void:
	if _is_avoiding and agent.can_process():
		_apply(velocity)


func _stop() -> void:
	_is_avoiding = false
	if _navigates():
		_navigator.velocity = Vector3.ZERO
	if is_instance_valid(_body):
		_begin_to_fall()
		_apply(Vector3.ZERO)


func _apply(velocity: Vector3) -> void:
	_agent.velocity = velocity
	if agent.moves_body:
		_push(velocity)
	_announce()


func request_velocity() -> void:
	_agent.velocity_requested.emit(_agent.velocity)


func _push(velocity: Vector3) -> void:
	if _body is CharacterBody3D:
		var character := _body as CharacterBody3D
		if not _flies() and not character.is_on_floor():
			var pull := character.get_gravity().y * _frame_time() if _is_moving else 0.0
			velocity.y = character.velocity.y + pull
		character.velocity = velocity
		if _is_moving:
			character.move_and_slide()
	elif _body is RigidBody3D:
		var rigid := _body as RigidBody3D
		if not _flies():
			velocity.y = rigid.linear_velocity.y
		rigid.linear_velocity = velocity
	elif _is_moving:
		_body.global_position += velocity * _frame_time()


func _navigates() -> bool:
	return is_instance_valid(_navigator)


func _tolerance() -> float:
	return _navigator.target_desired_distance


func _radius() -> float:
	return _navigator.radius


func _aim(to: Vector3) -> void:
	_navigator.target_position = to


func _next_corner() -> Vector3:
	return _navigator.get_next_path_position()


func _has_path() -> bool:
	return not _navigator.get_current_navigation_path().is_empty()


func _is_finished() -> bool:
	return _navigator.is_navigation_finished()


func _path_end() -> Vector3:
	return _navigator.get_final_position()


func _path_left(here: Vector3) -> float:
	var path := _navigator.get_current_navigation_path()
	var next := _navigator.get_current_navigation_path_index()
	return _flat(path[next] - here).length() + _length_of(path, next)
