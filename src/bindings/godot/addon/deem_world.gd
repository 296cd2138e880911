@tool
@icon("icons/world.svg")
class_name DeemWorld
extends Node
## Loads the definitions, and runs the agents near it in the tree.
##
## In each physics frame, its agents sense, decide, plan and act. It stops while the tree is paused.
## Put it into a level for a world that ends with that scene, or make it an autoload.
## [br][br]
## In a game that the editor runs, it takes in the definitions whenever they are saved. An exported
## game has them packed, if they are listed in the project setting [code]deem/definitions[/code].

## Emitted when changed definitions have been taken in.
signal reloaded
## Emitted when the definitions have errors. The world goes on with those that it had. Each finding
## has [code]severity[/code], [code]rule[/code], [code]file[/code], [code]line[/code],
## [code]column[/code], [code]message[/code] and [code]help[/code].
signal load_failed(findings: Array[Dictionary])
## Emitted when an entity that the definitions made has been given a body. See [member scenes].
signal spawned(body: Node)
## Emitted by any agent's [code]emit[/code] step.
signal emitted(body: Node, event: StringName, args: Array)

## What answers questions of sight and ways, and carries out moves.
enum Navigation {
	GODOT, ## Each agent's navigation agent, physics body and ray casts.
	DEEM, ## The world's [member level], or an open plain. Bodies are only put in place.
}

const _Session := preload("internal/session.gd")
const _Catalog := preload("internal/catalog.gd")
const _Variables := preload("internal/variables.gd")
const _Saves := preload("internal/saves.gd")
const _Studio := preload("internal/studio.gd")

## A folder of definitions, one such file, or a packed [code].deem[/code] file. A change in a
## running game starts a new world.
@export_dir var definitions := _Catalog.USUAL_PATH:
	set(value):
		definitions = value
		if _session:
			_deem_close()
			_deem_open()
		elif Engine.is_editor_hint() and is_inside_tree():
			_Catalog.refresh_nodes(get_tree())
## One of the definitions' [code]profiles[/code], such as a difficulty.
@export var profile: StringName:
	set(value):
		profile = value
		update_configuration_warnings()
		if is_running():
			_session.core.set_profile(0, value)
## One of the definitions' [code]scenarios[/code], which starts with the world.
@export var scenario: StringName:
	set(value):
		scenario = value
		update_configuration_warnings()
## The bodies for entities that the definitions make, by an entity's name, its agent type or one of
## its tags. They become children of this node. An entity without a scene gets an empty node.
@export var scenes: Dictionary[StringName, PackedScene] = {}

@export_group("Navigation")
## See [enum Navigation]. It is read when the world starts.
@export var navigation := Navigation.GODOT:
	set(value):
		navigation = value
		update_configuration_warnings()
## One of the definitions' [code]levels[/code], for [constant DEEM] navigation.
@export var level: StringName:
	set(value):
		level = value
		update_configuration_warnings()
		if is_running():
			_session.core.set_level(value)

@export_group("Running")
## Whether the world ticks in each physics frame. If not, call [method tick].
@export var auto_tick := true
## The seed of every random choice. It is read when the world starts, as the budgets are.
@export var random_seed := 0
## The most search nodes in a tick, for all agents together.
@export_range(1, 1000000) var planning_budget := 20000
## The most options and considerations that are scored in a tick, or 0 for no limit.
@export_range(0, 1000000) var thinking_budget := 0
## A handler that has awaited for this long fails, or never at 0. [method DeemCall.wait] does not
## count, and starts this time anew.
@export_range(0, 600, 0.1, "or_greater", "suffix:s") var handler_timeout := 60.0

@export_group("Debugging")
## Whether a debug build takes in the definitions whenever they are saved.
@export var reload_on_save := true
## The port for [method start_studio], or 0 for any that is free.
@export_range(0, 65535) var studio_port := 0

var _session: _Session
var _variables := _Variables.new()
var _defined: Dictionary[StringName, Callable] = {}


## Tells whether the definitions have loaded. Until they have, entities wait.
func is_running() -> bool:
	return _session != null and _session.is_running


## Advances the world by [param delta] seconds, and then emits its signals and runs its handlers.
func tick(delta: float) -> void:
	var session := _session # which must outlast this node, if a handler frees it
	if session:
		session.tick(delta)


## Gives the seconds that the world has run.
func get_time() -> float:
	return _session.core.get_time() if _session else 0.0


## Loads the definitions again. Entities keep their variables, and actions that did not change go
## on.
func reload() -> Error:
	var session := _session
	return session.reload() if session else ERR_UNCONFIGURED


## Gives a method or a handler to every agent that has no function of that name. [param function]
## takes the agent's body, then the declared arguments, and then a [DeemCall] if it has room for
## one.
func define(function_name: StringName, function: Callable) -> void:
	_defined[function_name] = function
	if _session:
		_session.forget_functions()


## Reads a shared variable, as [method DeemEntity.get_var] does.
func get_var(variable: StringName, key: Variant = null) -> Variant:
	return _variables.read(variable, key)


## Writes a shared variable, as [method DeemEntity.set_var] does.
func set_var(variable: StringName, value: Variant, key: Variant = null) -> Error:
	return _variables.write(variable, value, key)


## Gives the body of the entity with that name, or [code]null[/code].
func find_body(entity_name: StringName) -> Node:
	if not is_running():
		return null
	_session.settle()
	return _session.body_of(_session.core.find(entity_name))


## Gives the bodies of the entities with a tag, or of all, oldest first.
func get_bodies(tag := &"") -> Array[Node]:
	var bodies: Array[Node] = []
	if is_running():
		_session.settle()
		for handle: int in _session.core.list(tag, false):
			if _session.body_of(handle):
				bodies.append(_session.body_of(handle))
	return bodies


## Gives one of the definitions' [code]tables[/code], as a [Dictionary] of columns for each row.
func get_table(table: StringName) -> Dictionary:
	return _session.core.get_table(table) if is_running() else {}


## Reads an influence map at a [Vector2] or a [Vector3].
func sample_map(map: StringName, place: Variant) -> float:
	return _session.core.sample_map(map, place) if is_running() else 0.0


## Applies a scenario's state and spawns, and schedules its events from now.
func start_scenario(scenario_name: StringName) -> Error:
	return _session.start_scenario(scenario_name) if is_running() else ERR_UNCONFIGURED


## Gives the reason why the world last refused something, such as a command.
func get_last_error() -> String:
	return _session.core.get_error() if is_running() else ""


## Gives all that the agents know and do, and where each body is, to store in a saved game. It is
## empty if the world cannot be saved now.
func save_state() -> PackedByteArray:
	return _Saves.save(_session) if is_running() else PackedByteArray()


## Goes back to what [method save_state] gave, also under definitions that have changed since.
## Bodies are found by their entity's name or their path, and put where they were. One that is
## missing is made from its own scene, or else as [member scenes] says. One that was not saved is
## despawned. Handlers that were running are called anew. Damaged bytes give
## [constant ERR_FILE_CORRUPT], and change nothing.
func restore_state(state: PackedByteArray) -> Error:
	return _Saves.restore(_session, state) if is_running() else ERR_UNCONFIGURED


## Starts the studio, a page for a browser that shows why the agents do what they do, and tunes them
## as they run. Gives its address, which holds a secret. It is empty in an exported game, which
## has no studio.
func start_studio() -> String:
	return _session.start_studio() if is_running() else ""


## Starts the studio, and opens it in the browser.
func open_studio() -> void:
	var address := start_studio()
	if address:
		_Studio.open(address)


# A script that extends this need not call it, as it would _physics_process.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PHYSICS_PROCESS:
			if auto_tick:
				tick(get_physics_process_delta_time())
		NOTIFICATION_ENTER_TREE:
			add_to_group(_Session.WORLDS)
		NOTIFICATION_POST_ENTER_TREE when Engine.is_editor_hint():
			add_to_group(_Catalog.SHOWN)
		NOTIFICATION_POST_ENTER_TREE:
			set_physics_process(true)
			_deem_open()
			get_tree().call_group(_Session.HOMELESS, &"_deem_join")
		NOTIFICATION_PREDELETE:
			_deem_close()


func _get_property_list() -> Array[Dictionary]:
	return _variables.list(_deem_catalog(), true)


func _get(property: StringName) -> Variant:
	if not _Variables.owns(property):
		return null
	return _variables.get_property(property, _deem_catalog(), &"")


func _set(property: StringName, value: Variant) -> bool:
	if not _Variables.owns(property):
		return false
	_variables.set_property(self, property, value, _deem_catalog(), &"")
	return true


func _property_can_revert(property: StringName) -> bool:
	return _Variables.owns(property)


func _property_get_revert(property: StringName) -> Variant:
	return _Variables.revert_of(self, property, _deem_catalog(), &"")


func _validate_property(property: Dictionary) -> void:
	match property.name:
		"profile":
			_Catalog.suggest(property, _deem_catalog(), _Catalog.PROFILE)
		"scenario":
			_Catalog.suggest(property, _deem_catalog(), _Catalog.SCENARIO)
		"level":
			_Catalog.suggest(property, _deem_catalog(), _Catalog.LEVEL)


func _get_configuration_warnings() -> PackedStringArray:
	var catalog := _deem_catalog()
	var warnings := _variables.warnings(catalog)
	if catalog and catalog.has_errors():
		warnings.append(catalog.problem())
	elif catalog:
		warnings.append_array(catalog.check(_Catalog.PROFILE, profile))
		warnings.append_array(catalog.check(_Catalog.SCENARIO, scenario))
		warnings.append_array(catalog.check(_Catalog.LEVEL, level))
		warnings.append_array(_Catalog.check_export(definitions))
	if level and navigation == Navigation.GODOT:
		warnings.append("The level has no effect unless Navigation is Deem.")
	return warnings


func _deem_catalog() -> _Catalog:
	if _session:
		return _session.catalog
	var is_shown := Engine.is_editor_hint() and is_inside_tree()
	return _Catalog.for_editor(definitions) if is_shown else null


func _deem_open() -> _Session:
	if not _session:
		_session = _Session.new(self)
		_session.open()
	return _session


func _deem_close() -> void:
	var session := _session
	_session = null
	if session:
		session.close()
