@tool
@abstract
@icon("icons/agent.svg")
class_name DeemAgent
extends DeemEntity
## An entity that thinks. Add a [DeemAgent2D] or a [DeemAgent3D] to the node that it should move.
##
## The [code]methods[/code] and [code]handlers[/code] that the definitions declare are functions of
## the same names, in the body's script or in one that extends this node. A method returns its value
## at once, and changes nothing. A handler runs after the tick, and may await. It succeeds if it
## returns nothing, [code]true[/code] or [constant OK], and fails if it returns [code]false[/code]
## or another [enum Error]. Both may take a [DeemCall] as their last parameter. In a 2D game, a
## parameter of the type [Vector2] takes a [code]vec3[/code].
## [br][br]
## Signals are emitted after the tick, so their receivers may do anything.

## Emitted when an action begins, with the values of its parameters.
signal action_started(action: StringName, args: Array)
## Emitted when an action ends, unless the agent's node has left the tree.
signal action_ended(action: StringName, reason: Reason)
## Emitted when the agent adopts a plan, with the names of its actions.
signal plan_found(goal: StringName, steps: Array)
## Emitted when a goal has no plan.
signal plan_failed(goal: StringName)
## Emitted when the agent no longer pursues a goal.
signal goal_ended(goal: StringName, reason: Reason)
## Emitted by an [code]emit[/code] step.
signal emitted(event: StringName, args: Array)
## Emitted when the agent asks another for an action or a goal.
signal request_made(request: StringName, helper: Node)
## Emitted when the agent takes up what another asked of it.
signal request_accepted(request: StringName, asker: Node)
## Emitted when what the agent asked for is over.
signal request_ended(request: StringName, helper: Node, reason: Reason)
## Emitted when the agent has taken another type.
signal type_changed(type: StringName)

## Why an action, a goal or a call ended.
enum Reason {
	SUCCEEDED = 1, ## It did all that it had to.
	FAILED, ## A step or a condition failed.
	INTERRUPTED, ## Another option, or the game, took over.
	TARGET_LOST, ## An entity among its arguments is gone.
	RELOADED, ## Its definition changed, or a saved state was restored.
	DESPAWNED, ## The agent left the world.
}

const _Mover := preload("internal/mover.gd")

## One of the definitions' [code]agents[/code]. A change in a running game takes effect once the
## agent's actions have ended, which [signal type_changed] tells of.
@export var agent_type: StringName:
	get:
		return _session.core.describe(_handle).type if _session else agent_type
	set(value):
		agent_type = value
		if _session:
			_session.core.set_agent_type(_handle, value)
		elif Engine.is_editor_hint():
			notify_property_list_changed()
			update_configuration_warnings()
## One of the definitions' [code]profiles[/code], which goes before the world's.
@export var profile: StringName:
	set(value):
		profile = value
		if _session:
			_session.core.set_profile(_handle, value)
## While this is on, the agent senses, but neither thinks nor acts. So it does while its
## [member Node.process_mode] stops it and not its world.
@export var paused := false:
	set(value):
		paused = value
		_deem_pause()
## How often it senses and thinks, as a share of what its type says. Lower it for far agents.
@export_range(0, 1, 0.01) var detail := 1.0:
	set(value):
		detail = value
		if _session:
			_session.core.set_detail(_handle, value)

@export_group("Movement")
## Whether [code]move_to[/code] and [code]wander[/code] move the body. A character body slides, a
## rigid body is given a velocity, and any other is put in place. If this is off, the body's own
## script should move it by the agent's [code]velocity[/code].
@export var moves_body := true:
	set(value):
		moves_body = value
		_deem_refresh()
## Whether the body turns with the variable [code]forward[/code], and the other way round.
@export var turns_body := true:
	set(value):
		turns_body = value
		_deem_refresh()
## A move fails if the body gets nowhere for this long. At 0 it goes on trying.
@export_range(0, 30, 0.1, "or_greater", "suffix:s") var give_up_after := 3.0

var _mover: _Mover
var _functions: Dictionary[StringName, RefCounted] = {}


## Has the agent carry out one of its actions or goals, ahead of its own options. If that could not
## start now, this gives [constant ERR_UNAVAILABLE], and [method DeemWorld.get_last_error] says why.
func command(option: StringName, args: Array = []) -> Error:
	return _session.core.command(_handle, option, args) as Error if _session else ERR_UNCONFIGURED


## Ends all that the agent does, locked or not, and withdraws its commands.
func interrupt() -> void:
	if _session:
		_session.core.interrupt(_handle)


## Has the agent think in the next tick.
func wake() -> void:
	if _session:
		_session.core.wake(_handle)


## Tells one of the agent's sensors of a body, as for a sound or a hit.
func sense(sensor: StringName, other: Node) -> Error:
	if not _session:
		return ERR_UNCONFIGURED
	return _session.core.sense(_handle, sensor, _session.calls.handle_of(other)) as Error


## Gives the innermost action on the channel [code]main[/code], or an empty name.
func get_action() -> StringName:
	return _session.core.get_activity(_handle).action if _session else &""


## Gives the goal that this action serves, or an empty name.
func get_goal() -> StringName:
	return _session.core.get_activity(_handle).goal if _session else &""


## Gives the body of this action's first entity argument, or [code]null[/code].
func get_target() -> Node:
	return _session.core.get_activity(_handle).target if _session else null


## Scores every option as things stand. Each has [code]name[/code], [code]args[/code],
## [code]score[/code], [code]is_picked[/code], its [code]depth[/code] in groups, a
## [code]detail[/code] if it is dropped, and [code]considerations[/code], which have
## [code]name[/code], [code]input[/code] and [code]score[/code].
func get_scores() -> Array[Dictionary]:
	var session := _session
	return _deem_typed(session.core.get_scores(_handle) if session else [])


## Gives the running goals and actions, outermost first. Each has [code]name[/code],
## [code]args[/code], [code]is_goal[/code] and [code]depth[/code]. A goal has its [code]plan[/code],
## whose items have [code]name[/code] and [code]args[/code], and the [code]step[/code] that runs.
func get_stack() -> Array[Dictionary]:
	return _deem_typed(_session.core.get_stack(_handle) if _session else [])


## Gives what the sensors hold. Each has [code]sensor[/code], [code]body[/code], the
## [code]position[/code] where it was last sensed, and its [code]age[/code], which is 0 until it is
## lost.
func get_senses() -> Array[Dictionary]:
	return _deem_typed(_session.core.get_senses(_handle) if _session else [])


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_deem_pause()


func _validate_property(property: Dictionary) -> void:
	if property.name == "agent_type":
		_Catalog.suggest(property, _deem_catalog(), _Catalog.AGENT)
	elif property.name == "profile":
		_Catalog.suggest(property, _deem_catalog(), _Catalog.PROFILE)


static func _deem_typed(list: Array) -> Array[Dictionary]:
	var typed: Array[Dictionary] = []
	typed.assign(list)
	return typed


func _deem_warnings() -> PackedStringArray:
	var warnings := super()
	var catalog := _deem_catalog()
	if not agent_type:
		warnings.append("Choose an agent type, or the agent will do nothing.")
	if catalog and catalog.has_errors():
		warnings.append(catalog.problem())
	elif catalog:
		warnings.append_array(catalog.check(_Catalog.AGENT, agent_type))
		warnings.append_array(catalog.check(_Catalog.PROFILE, profile))
	return warnings


func _deem_type() -> StringName:
	return agent_type


func _deem_spawned() -> void:
	super()
	if profile:
		_session.core.set_profile(_handle, profile)
	if detail != 1.0:
		_session.core.set_detail(_handle, detail)
	_deem_pause()


func _deem_pause() -> void:
	if not _session or not is_inside_tree():
		return
	var home := _session.world
	var is_held := paused or not can_process() and home.is_inside_tree() and home.can_process()
	var now := _session.core.get_activity(_handle)
	if now.is_agent and now.is_paused != is_held:
		_session.core.set_paused(_handle, is_held)


func _deem_refresh() -> void:
	if _session and is_inside_tree():
		_session.attach(self, false)


func _deem_flags(navigates: bool, casts_rays: bool) -> int:
	var flags: int = _Session.TURNS if turns_body else 0
	if navigates:
		flags |= _Session.NAVIGATES
	if casts_rays:
		flags |= _Session.CASTS_RAYS
	if navigates or not moves_body or _mover.is_physical():
		flags |= _Session.IS_STEERED
	return flags


# The native library calls the rest.
func _deem_step(
		to: Vector3, within: float, speed: float, delta: float, is_new: bool, target: Node
) -> Variant:
	if is_new:
		_mover.begin()
	return _mover.step(to, within, speed, delta, target)


func _deem_halt() -> void:
	if _mover:
		_mover.halt()


func _deem_sees(from: Vector3, to: Vector3, target: Node) -> bool:
	return _mover.sees(from, to, target)


func _deem_path_length(from: Vector3, to: Vector3, target: Node) -> float:
	return _mover.path_length(from, to, target)


func _deem_ground(point: Vector3, must_be_near: bool) -> Variant:
	return _mover.ground(point, must_be_near)
