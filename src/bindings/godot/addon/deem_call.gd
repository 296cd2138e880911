class_name DeemCall
extends RefCounted
## One call of a method or a handler.
##
## A function gets this if its last parameter has the type [DeemCall], after those that the
## definitions declare.
## [codeblock]
## func attack(damage: int, job: DeemCall) -> bool:
##     $AnimationPlayer.play("swing")
##     if not await job.wait(0.4):
##         return false
##     return job.target.take_hit(damage)
## [/codeblock]
## A method may use it only until it returns.

## Emitted when the action ends before the handler has. The function still goes on after what it
## awaits, and should then look at [member is_cancelled].
signal cancelled(reason: DeemAgent.Reason)

const _Coroutine := preload("internal/coroutine.gd")

## The agent that calls.
var agent: DeemAgent
## The body of the action's [code]target[/code], or [code]null[/code].
var target: Node
## Whether the action ended before the handler did.
var is_cancelled := false

var _name: StringName
var _args: Array
var _had_target := false
var _handles: Array[int] = [] # of the target and of the arguments that are entities
var _outcome := 0
var _reason := 0
var _coroutine: _Coroutine # if the function awaits
var _idle := 0.0
var _alarms: Array[_Alarm] = []


## Gives a signal to await, which comes with [code]true[/code] after [param seconds] of the agent's
## own time. That stands still while the agent or its world is paused. If the call is cancelled, the
## signal comes at once with [code]false[/code], and the function should return.
func wait(seconds: float) -> Signal:
	var alarm := _Alarm.new()
	alarm.left = seconds
	if _reason:
		(Engine.get_main_loop() as SceneTree).physics_frame.connect(
				alarm.give_up.bind(alarm), CONNECT_ONE_SHOT)
	else:
		_alarms.append(alarm)
		_hold_waiters.call_deferred()
	return alarm.rang


func _hold_waiters() -> void:
	if _coroutine and _alarms:
		_coroutine.prune()
		for alarm in _alarms:
			_coroutine.hold_waiters(alarm.rang)


class _Alarm:
	signal rang(has_waited: bool)

	var left := 0.0

	# The argument keeps it alive until then.
	func give_up(_alarm: RefCounted) -> void:
		rang.emit(false)
