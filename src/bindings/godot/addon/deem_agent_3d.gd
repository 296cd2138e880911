@tool
@icon("icons/agent_3d.svg")
class_name DeemAgent3D
extends DeemAgent
## An agent that moves its parent, a [Node3D].
##
## The body faces -Z, as [method Node3D.look_at] has it, and turns only about the vertical.

## Emitted with the new [member velocity] after each tick of a move, and with zero at its end.
signal velocity_requested(velocity: Vector3)

const _Mover3D := preload("internal/mover_3d.gd")

@export_group("Movement")
## What finds the way for moves, and answers [code]path_length[/code]. If it is empty, that is the
## body's first child of this class. Without any, the agent goes straight. With avoidance, its
## [member NavigationAgent3D.max_speed] is raised to the speed of a move.
@export var navigation_agent: NavigationAgent3D:
	set(value):
		navigation_agent = value
		_deem_refresh()
## Whether the body faces +Z, as imported models do.
@export var use_model_front := false:
	set(value):
		use_model_front = value
		_deem_refresh()

@export_group("Sight")
## The physics layers that block the view, for [code]visible[/code] and for sensors that are
## [code]occluded[/code]. The agent's own body and its target's never do.
@export_flags_3d_physics var sight_mask := 1:
	set(value):
		sight_mask = value
		_deem_refresh()
## How far both ends of a line of sight are above the two bodies' origins.
@export_range(0, 3, 0.01, "or_greater", "suffix:m") var eye_height := 1.0

## The velocity that a move wants, or zero. It is kept only if the body is a character body or a
## rigid one, has a navigation agent, or has [member DeemAgent.moves_body] off.
var velocity := Vector3.ZERO


func _deem_warnings() -> PackedStringArray:
	var warnings := super()
	if body is Node2D:
		warnings.append("The parent is a Node2D, so use a DeemAgent2D.")
	return warnings


func _deem_attach() -> int:
	if body is not Node3D:
		return 0
	if not _mover:
		_mover = _Mover3D.new()
	var flags := _deem_flags(_mover.attach(self), sight_mask != 0)
	return flags | (_Session.FACES_PLUS_Z if use_model_front else 0)
