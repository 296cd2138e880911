class_name DeemCall
extends RefCounted
## One call of a method or a handler.
##
## A function gets this if its last parameter has the type [DeemCall], after those that the
## definitions declare.
## [codeblock]
## func attack(damage: int, job: DeemCall) -> bool:
##     $AnimationPlayer.play("swing")
##     await job.wait(0.4)
##     return job.target.take_hit(damage)
## [/codeblock]
## A method may use it only until it returns.

## Emitted when the action ends before the handler has. A function that awaits anything but
## [method wait] still goes on, and should look at [member is_cancelled].
signal cancelled(reason: DeemAgent.Reason)

## The agent that calls.
var agent: DeemAgent
## The body of the action's [code]target[/code], or [code]null[/code].
var target: Node
## Whether the action ended before the handler did.
var is_cancelled := false

var _name: StringName
var _function_name: StringName
var _args: Array
var _had_target := false
var _outcome := 0
var _reason := 0
var _state: WeakRef # of a function that awaits
var _idle := 0.0
var _alarms: Array[_Alarm] = []


## Gives a signal to await, which comes after [param seconds] of the agent's own time. That stands
## still while the agent or its world is paused. If the call is cancelled, the function never
## goes on.
func wait(seconds: float) -> Signal:
	var alarm := _Alarm.new()
	alarm.left = seconds
	if _reason:
		alarm.hold.call_deferred(alarm)
	else:
		_alarms.append(alarm)
	return alarm.rang


class _Alarm:
	signal rang

	var left := 0.0

	# As an argument it lasts until it has been awaited, and then takes the function with it.
	func hold(_alarm: RefCounted) -> void:
		pass
