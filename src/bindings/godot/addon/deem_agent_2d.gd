@tool
@icon("icons/agent_2d.svg")
class_name DeemAgent2D
extends DeemAgent
## An agent that moves its parent, a [Node2D].
##
## The definitions need [code]up: z[/code], and their distances are pixels. The body faces +X.

## Emitted with the new [member velocity] after each tick of a move, and with zero at its end.
signal velocity_requested(velocity: Vector2)

const _Mover2D := preload("internal/mover_2d.gd")

@export_group("Movement")
## What finds the way for moves, and answers [code]path_length[/code]. If it is empty, that is the
## body's first child of this class. Without any, the agent goes straight. With avoidance, its
## [member NavigationAgent2D.max_speed] is raised to the speed of a move.
@export var navigation_agent: NavigationAgent2D:
	set(value):
		navigation_agent = value
		_deem_refresh()

@export_group("Sight")
## The physics layers that block the view, for [code]visible[/code] and for sensors that are
## [code]occluded[/code]. The agent's own body and its target's never do.
@export_flags_2d_physics var sight_mask := 1:
	set(value):
		sight_mask = value
		_deem_refresh()

## The velocity that a move wants, or zero. It is kept only if the body is a character body or a
## rigid one, has a navigation agent, or has [member DeemAgent.moves_body] off.
var velocity := Vector2.ZERO


func _deem_warnings() -> PackedStringArray:
	var warnings := super()
	if body is Node3D:
		warnings.append("The parent is a Node3D, so use a DeemAgent3D.")
	return warnings


func _deem_attach() -> int:
	if body is not Node2D:
		return 0
	if not _mover:
		_mover = _Mover2D.new()
	return _deem_flags(_mover.attach(self), sight_mask != 0)
