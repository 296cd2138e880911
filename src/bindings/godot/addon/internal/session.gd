extends RefCounted
# A running world, and the nodes of its entities. The game's code may free any node in the middle of
# a tick, the world's too, so the work is done here, where a local variable keeps it alive.

# The flags of a link, as native/core.h has them.
enum { TURNS = 1, FACES_PLUS_Z = 2, IS_STEERED = 4, NAVIGATES = 8, CASTS_RAYS = 16, IS_AGENT = 32 }

const Catalog := preload("catalog.gd")
const Calls := preload("calls.gd")
const Studio := preload("studio.gd")
const WORLDS := &"_deem_worlds"
const HOMELESS := &"_deem_homeless"
const STAND_IN := &"_deem_stand_in" # the metadata of a body that the session made

var world: DeemWorld # null once it is closed
var catalog: Catalog
var core: _DeemCore
var calls: Calls
var is_running := false
var uses_godot := true # for moves
var entities: Dictionary[int, DeemEntity] = {} # those in the tree, by their handles
var is_holding := false # while it is, nodes that enter the tree wait
var waiting: Array[int] = [] # instance ids
var falling: Dictionary[int, bool] = {} # the handles of characters that may be in the air
var era := 0 # counts restores, after which the rest of a tick's signals are void

var _leaving: Dictionary[int, PackedInt64Array] = {} # by handle: the link and the node
var _promised: Dictionary[int, int] = {} # handles, by instance id
var _newcomers: Array[int] = [] # handles
var _steered: Dictionary[int, bool] = {} # the instance ids of agents with a velocity to tell of
var _has_strangers := false
var _is_ticking := false
var _has_studio := false
var _is_held_by_studio := false
var _polled_at := Time.get_ticks_usec()
var _said: Dictionary[String, bool] = {}


func _init(owner: DeemWorld) -> void:
	world = owner
	catalog = Catalog.new(world.definitions)
	core = catalog.core
	calls = Calls.new(world)


func open() -> void:
	if OS.is_debug_build():
		catalog.watch()
		(Engine.get_main_loop() as SceneTree).process_frame.connect(_poll)
		Studio.listen()
	if not _load():
		world.load_failed.emit.call_deferred(catalog.findings)
	elif OS.has_feature("editor") and not catalog.is_packed():
		for warning in Catalog.check_export(catalog.path):
			push_warning("deem: " + warning)


func close() -> void:
	is_running = false
	era += 1
	core.close()
	for entity in release_all():
		entity._deem_join.call_deferred()
	world._variables.bind(null, null, 0)
	world = null
	calls.close()


func reload() -> Error:
	if core.is_busy():
		push_error("deem: the definitions cannot be reloaded from inside a tick")
		return ERR_BUSY
	if not _load():
		world.load_failed.emit(catalog.findings)
		return ERR_PARSE_ERROR
	if _has_studio and not core.get_studio_address():
		print("deem: the studio has moved to ", start_studio())
	_take_changes()
	return OK


func tick(delta: float) -> void:
	if _is_ticking or core.is_busy():
		push_error("deem: a world cannot be ticked from inside its own tick")
		return
	if not is_running:
		return
	settle()
	if _has_studio:
		delta = _pace(delta)
	if _is_held_by_studio or not is_running:
		return
	_is_ticking = true
	# Its methods cannot score a target without a body, so thinking would interrupt the action.
	var finishers := _list_finishers()
	for handle in finishers:
		core.set_detail(handle, 0.0)
	var error := core.tick(delta)
	for handle in finishers:
		if is_running and handle in entities and core.has(handle):
			core.set_detail(handle, (entities[handle] as DeemAgent).detail)
	if error == OK and is_running:
		if falling and delta > 0:
			_let_fall()
		_hand_out()
	_is_ticking = false


func start_scenario(scenario: StringName) -> Error:
	_has_strangers = true
	return core.start_scenario(scenario) as Error


func start_studio() -> String:
	if catalog.is_packed() or not Studio.open_tools(core):
		push_warning(
				"deem: the studio needs a game that runs from its project, with definition files")
		return ""
	core.start_studio(catalog.disk_path(), world.studio_port)
	_has_studio = core.get_studio_address() != ""
	return core.get_studio_address()


func request_velocity_later(agent: DeemAgent) -> void:
	if not _steered and not _is_ticking: # as when the game interrupts a move
		_request_velocities.call_deferred()
	_steered[agent.get_instance_id()] = true


# What may be no mistake is told only the first time that its kind happens.
func warn_once(kind: String, warning: String) -> void:
	if kind not in _said:
		_said[kind] = true
		push_warning("deem: %s. This is said only once." % warning)


func forget_functions() -> void:
	calls.forget()
	for entity: DeemEntity in entities.values():
		if entity is DeemAgent:
			(entity as DeemAgent)._functions.clear()


func body_of(handle: int) -> Node:
	return entities[handle].body if handle in entities else null


# The entities in the tree, and those that have just left it.
func list_nodes() -> Array[DeemEntity]:
	var nodes: Array[DeemEntity] = []
	nodes.assign(entities.values())
	for left: PackedInt64Array in _leaving.values():
		var entity := instance_from_id(left[1]) as DeemEntity
		if entity and entity.body:
			nodes.append(entity)
	return nodes


func join(entity: DeemEntity) -> void:
	if entity._session == self:
		_leaving.erase(entity._handle)
		entities[entity._handle] = entity
		attach(entity, false)
		entity._deem_pause()
		return
	if entity._session:
		entity._session._abandon(entity)
	var promised: int = _promised.get(entity.get_instance_id(), 0)
	if _promised.erase(entity.get_instance_id()):
		link(entity, promised, true)
		return
	if is_running and not is_holding and not core.is_busy():
		_spawn(entity)
	else:
		waiting.append(entity.get_instance_id())


# The entity stays until the next tick, as its node may only be on its way to another parent.
func leave(entity: DeemEntity) -> void:
	entities.erase(entity._handle)
	_leaving[entity._handle] = PackedInt64Array([entity._link, entity.get_instance_id()])
	core.set_body(entity._handle, entity._link, null, 0, false)
	entity._deem_halt()


func attach(entity: DeemEntity, should_body_follow: bool) -> void:
	var flags := entity._deem_attach() | (IS_AGENT if entity is DeemAgent else 0)
	core.set_body(entity._handle, entity._link, entity.body, flags, should_body_follow)


func link(entity: DeemEntity, handle: int, should_body_follow: bool) -> void:
	entity._session = self
	entity._handle = handle
	entity._link = core.add_link(handle, entity)
	entity._variables.bind(catalog, entity, handle)
	entities[handle] = entity
	_newcomers.append(handle)
	if entity is DeemAgent:
		(entity as DeemAgent)._functions.clear()
	var body := entity.body
	if body is Node2D and not catalog.is_z_up or body is Node3D and catalog.is_z_up:
		_say_once(Catalog.advice_on_up(body is Node2D))
	attach(entity, should_body_follow)


# Parts every node from its entity, and gives those in the tree, with the ones that were waiting.
func release_all() -> Array[DeemEntity]:
	for handle: int in _leaving.keys():
		_forget_leaver(handle)
	var nodes: Array[DeemEntity] = []
	nodes.assign(entities.values())
	for entity in nodes:
		_unlink(entity)
	return nodes + take_waiting()


func take_waiting() -> Array[DeemEntity]:
	var nodes: Dictionary[DeemEntity, bool] = {}
	for id in waiting:
		var entity := instance_from_id(id) as DeemEntity
		if entity and entity.is_inside_tree() and not entity._session:
			nodes[entity] = true
	waiting.clear()
	return nodes.keys()


# Brings the world up to date with the tree, and the tree with the world.
func settle(spares_targets := true) -> void:
	if not (_leaving or waiting or _newcomers or _has_strangers) or core.is_busy() or is_holding:
		return
	var spared: Array[int] = []
	if spares_targets:
		for handles: Array in _list_finishers().values():
			spared.append_array(handles)
	# A world that left the tree with its scene keeps its entities, so that it can still be saved.
	for handle: int in _leaving.keys():
		if handle in spared:
			continue
		if world and (world.is_inside_tree() or not is_instance_id_valid(_leaving[handle][1])):
			_despawn_leaver(handle)
	for entity in take_waiting():
		_spawn(entity)
	if _has_strangers and world and world.is_node_ready() and world.is_inside_tree():
		adopt_strangers()
	var newcomers := _newcomers
	_newcomers = []
	for handle in newcomers:
		if handle in entities:
			entities[handle]._variables.apply_postponed()
			attach(entities[handle], false) # its body may have been given more children
	if world:
		world._variables.apply_postponed()


# Gives a node to each entity that the definitions made.
func adopt_strangers() -> void:
	_has_strangers = false
	var began := era
	for handle: int in core.list("", true):
		if era == began and core.has(handle) and handle not in entities:
			_adopt(handle)


# Adds a body to the tree, for an entity that is there already.
func embody(body: Node, parent: Node, handle: int) -> void:
	var about := core.describe(handle)
	var entity := DeemEntity.of(body)
	if not entity:
		var agent: GDScript = DeemAgent2D if body is Node2D else DeemAgent3D
		entity = agent.new() if about.type else DeemEntity.new()
		entity.name = "Agent" if about.type else "Entity"
		body.add_child(entity)
	entity.entity_name = about.name
	entity.world_override = world
	# It takes the entity as it enters the tree, so that its scripts find all in place when ready.
	_promised[entity.get_instance_id()] = handle
	parent.add_child(body)


func dismiss(entity: DeemEntity) -> void:
	if entity._session:
		_unlink(entity)
	entity.despawned.emit()
	if is_instance_valid(entity) and entity.free_on_despawn and entity.body:
		entity.body.queue_free()


func _load() -> bool:
	var is_sound := catalog.read()
	for finding in catalog.findings:
		if Catalog.is_error(finding):
			push_error("deem: " + Catalog.describe(finding))
		else:
			push_warning("deem: " + Catalog.describe(finding))
	if is_sound and not is_running:
		_start()
	return is_sound and is_running


func _start() -> void:
	uses_godot = world.navigation == DeemWorld.Navigation.GODOT
	if not core.open(calls, world.random_seed, world.planning_budget, world.thinking_budget,
			uses_godot):
		return
	is_running = true
	_has_strangers = true
	if world.profile:
		core.set_profile(0, world.profile)
	if world.scenario:
		core.start_scenario(world.scenario)
	if world.level:
		core.set_level(world.level)
	world._variables.bind(catalog, world, 0)
	world._variables.apply()


# It goes on while the tree is paused.
func _poll() -> void:
	if not world or not world.is_inside_tree():
		return
	var session := self # which must outlast the world's node, if a signal frees it
	var now := Time.get_ticks_usec()
	var elapsed := (now - _polled_at) / 1e6
	_polled_at = now
	if world.reload_on_save and core.has_changed(elapsed):
		session.reload()
	elif _has_studio and core.poll_studio():
		catalog.look()
		session._take_changes()


func _take_changes() -> void:
	_has_strangers = true
	_said.clear()
	forget_functions()
	world.reloaded.emit()


func _pace(delta: float) -> float:
	var paced := core.pace(delta)
	var was_held := _is_held_by_studio
	_is_held_by_studio = paced == 0 and delta > 0
	if _is_held_by_studio and not was_held:
		for handle: int in entities.keys():
			if handle in entities:
				entities[handle]._deem_halt()
	return paced


# The agents whose handlers have succeeded by freeing what they worked on, as in eating it, each
# with those entities. These stay for one more tick, or the action would lose its target instead.
func _list_finishers() -> Dictionary[int, Array]:
	var finishers: Dictionary[int, Array] = {}
	if _leaving:
		for job in calls.succeeded:
			var handle := job.agent._handle if is_instance_valid(job.agent) else 0
			var gone := job._handles.filter(func(one: int) -> bool: return one in _leaving)
			if gone and handle in entities and not core.get_activity(handle).is_paused:
				(finishers.get_or_add(handle, []) as Array).append_array(gone)
	return finishers


func _let_fall() -> void:
	for handle: int in falling.keys():
		var agent := entities.get(handle) as DeemAgent
		if not agent or not agent._mover or not agent._mover.fall():
			falling.erase(handle)


func _request_velocities() -> void:
	var ids := _steered.keys()
	_steered.clear()
	for id: int in ids:
		var agent := instance_from_id(id) as DeemAgent
		if agent:
			agent._mover.request_velocity()


func _hand_out() -> void:
	var began := era
	if core.has_strangers():
		adopt_strangers()
	var signals := core.list_signals() if era == began else []
	if _steered:
		_request_velocities()
	calls.cancel_stopped()
	for item: Array in signals:
		if era == began and is_instance_valid(item[0]):
			_emit(item[0], item[1], _without_freed(item.slice(2)))
	calls.run_due()
	if _steered:
		_request_velocities()


func _emit(entity: DeemEntity, name: StringName, args: Array) -> void:
	if name == &"despawned":
		if entity._session == self:
			dismiss(entity)
		return
	var body := entity.body
	if entity.has_signal(name):
		Signal(entity, name).emit.callv(args)
	if name == &"emitted" and world and is_instance_valid(body):
		world.emitted.emit(body, args[0], _without_freed(args[1]))


# An earlier receiver may have freed a body.
func _without_freed(values: Array) -> Array:
	for index in values.size():
		if typeof(values[index]) == TYPE_ARRAY:
			_without_freed(values[index])
		elif typeof(values[index]) == TYPE_OBJECT and not is_instance_valid(values[index]):
			values[index] = null
	return values


func _spawn(entity: DeemEntity) -> void:
	var type := entity._deem_type()
	if entity is DeemAgent and not type:
		push_warning("deem: %s has no agent type" % entity.get_path())
	for warning in catalog.check(Catalog.AGENT, type):
		_say_once(warning)
	var handle := _take_over(entity.entity_name, type)
	if not handle:
		handle = core.spawn(type, entity.entity_name)
	if not handle:
		return
	link(entity, handle, false)
	entity._deem_spawned()
	entity._variables.apply()


# The entity of that name, if the definitions made it and no node of the game's stands for it.
func _take_over(name: StringName, type: StringName) -> int:
	var handle := core.find(name) if name else 0
	if handle in _leaving:
		_despawn_leaver(handle)
		return 0
	if handle in entities:
		var old := entities[handle]
		if not old.body.has_meta(STAND_IN):
			return 0
		_unlink(old)
		old.body.queue_free()
	if handle and type and core.describe(handle).type != type:
		core.set_agent_type(handle, type)
	return handle


func _adopt(handle: int) -> void:
	var about := core.describe(handle)
	var body: Node = null
	for key: StringName in [about.name, about.type] + about.tags:
		if not body and world.scenes.get(key):
			body = world.scenes[key].instantiate()
	if not body:
		body = Node2D.new() as Node if catalog.is_z_up else Node3D.new()
	if about.name:
		body.name = about.name
	body.set_meta(STAND_IN, true)
	embody(body, world, handle)
	if world and is_instance_valid(body):
		world.spawned.emit(body)


func _unlink(entity: DeemEntity) -> void:
	core.remove_link(entity._handle, entity._link)
	entities.erase(entity._handle)
	_leaving.erase(entity._handle)
	entity._session = null
	entity._variables.bind(null, null, 0)
	entity._deem_halt()


# Its node has gone to another world.
func _abandon(entity: DeemEntity) -> void:
	var handle := entity._handle
	_unlink(entity)
	_leaving[handle] = PackedInt64Array([0, 0])


func _forget_leaver(handle: int) -> void:
	var entity := instance_from_id(_leaving[handle][1]) as DeemEntity
	core.remove_link(handle, _leaving[handle][0])
	_leaving.erase(handle)
	if entity:
		_unlink(entity)


func _despawn_leaver(handle: int) -> void:
	_forget_leaver(handle)
	if core.has(handle):
		core.despawn(handle)


func _say_once(warning: String) -> void:
	if warning not in _said:
		_said[warning] = true
		push_error("deem: " + warning)
