extends RefCounted
# Finds and runs the game's methods and handlers. The native library calls the on_ functions.

# As deem_progress has them, and as native/calls.c has the last.
enum { RUNNING, SUCCEEDED, FAILED, UNKNOWN = -1 }

const Coroutine := preload("coroutine.gd")
const CHECKS_A_SECOND := 10

var count := 0 # of the handlers' calls so far, which numbers them
var succeeded: Dictionary[DeemCall, bool] = {} # on entities, and the world has yet to hear of it

var _world: DeemWorld
var _invoker := _DeemCore.new() # not the world's, which would count as busy
var _errors: ScriptErrors
var _running: Dictionary[int, DeemCall] = {}
var _starting: Array[DeemCall] = []
var _ringing: Array[DeemCall] = []
var _stopped: Array[DeemCall] = []
var _lingering: Array[Coroutine] = [] # of calls that are over
var _method_call := DeemCall.new()
var _scripts: Dictionary[Script, Dictionary] = {}
var _said: Dictionary[String, bool] = {}


func _init(world: DeemWorld) -> void:
	_world = world
	_method_call._reason = DeemAgent.Reason.SUCCEEDED # as a method cannot wait
	if OS.is_debug_build():
		_errors = ScriptErrors.new()
		OS.add_logger(_errors)


func close() -> void:
	_world = null
	if _errors:
		OS.remove_logger(_errors)
	for number: int in _running.keys():
		on_stop(number, DeemAgent.Reason.DESPAWNED)
	_starting.clear()
	_ringing.clear()
	_finish_closing.call_deferred(self)


# By now the rest of a scene that was freed with the world is gone, and hears no more of it.
func _finish_closing(_kept_alive: RefCounted) -> void:
	cancel_stopped()
	for coroutine in _lingering:
		coroutine.let_go()


func forget() -> void:
	_scripts.clear()
	_said.clear()


func handle_of(object: Object) -> int:
	var entity := DeemEntity.of(object as Node)
	return entity._handle if entity and entity._session and entity._session.calls == self else 0


# Gives the result in an array, which is empty after an error.
func on_method(name: StringName, entity: DeemEntity, target: Node, args: Array) -> Array:
	var agent := entity as DeemAgent
	var function := _find(agent, name, args.size()) if agent else null
	if not function:
		return []
	_method_call.agent = agent
	_method_call.target = target
	var results := _invoke(function, args, _method_call)
	return [] if results and is_same(results[0], null) and _had_error(function) else results


func on_start(name: StringName, entity: DeemEntity, target: Node, args: Array) -> int:
	var job := DeemCall.new()
	job.agent = entity as DeemAgent
	job.target = target
	job._name = name
	job._args = args
	job._had_target = target != null
	count += 1
	_running[count] = job
	_starting.append(job)
	return count


func on_update(number: int, delta: float) -> int:
	var job: DeemCall = _running.get(number)
	if not job:
		return UNKNOWN
	if job._outcome or not job._coroutine:
		return job._outcome
	if job._alarms:
		job._idle = 0
		var is_due := false
		for alarm in job._alarms:
			alarm.left -= delta
			is_due = is_due or alarm.left < 1e-6
		if is_due:
			_ringing.append(job)
		return RUNNING
	var checks := int(job._idle * CHECKS_A_SECOND)
	job._idle += delta
	if int(job._idle * CHECKS_A_SECOND) > checks and not job._coroutine.can_go_on():
		return _give_up(job, "awaits a signal of an object that was freed")
	if _world.handler_timeout > 0 and job._idle > _world.handler_timeout:
		return _give_up(job, "has taken longer than the world's handler_timeout")
	return RUNNING


func on_stop(number: int, reason: int) -> void:
	var job: DeemCall = _running.get(number)
	if job:
		_running.erase(number)
		succeeded.erase(job)
		job._reason = reason
		job.is_cancelled = job._outcome == RUNNING
		_stopped.append(job)


func cancel_stopped() -> void:
	if _lingering:
		var oldest: Coroutine = _lingering.pop_front()
		if oldest.prune():
			_lingering.append(oldest)
	if not _stopped:
		return
	var jobs := _stopped
	_stopped = []
	for job in jobs:
		if job.is_cancelled:
			job.cancelled.emit(job._reason)
		while job._alarms:
			(job._alarms.pop_front() as DeemCall._Alarm).rang.emit(false)
		if job._coroutine and job._coroutine.prune():
			_lingering.append(job._coroutine)
		# A receiver that holds the call would keep it alive for good.
		for connection: Dictionary in job.cancelled.get_connections():
			job.cancelled.disconnect(connection.callable)


func run_due() -> void:
	if not _starting and not _ringing:
		return
	var starting := _starting
	var ringing := _ringing
	_starting = []
	_ringing = []
	for job in starting:
		if not job._reason:
			_start(job)
	for job in ringing:
		for alarm: DeemCall._Alarm in job._alarms.duplicate():
			if alarm.left < 1e-6 and not job._reason and _is_whole(job):
				job._alarms.erase(alarm)
				alarm.rang.emit(true)


# Whether its nodes are still there. If not, the next tick ends it.
func _is_whole(job: DeemCall) -> bool:
	if not is_instance_valid(job.agent) or not job.agent.is_inside_tree():
		return false
	return not job._had_target or is_instance_valid(job.target) and job.target.is_inside_tree()


func _is_freed(value: Variant) -> bool:
	return typeof(value) == TYPE_OBJECT and not is_instance_valid(value)


func _start(job: DeemCall) -> void:
	var is_whole := _is_whole(job) and not job._args.any(_is_freed)
	var function := _find(job.agent, job._name, job._args.size()) if is_whole else null
	if not function:
		job._outcome = FAILED
		return
	for value: Variant in job._args + [job.target]:
		if value is Node:
			job._handles.append(handle_of(value))
	_had_error(function)
	var results := _invoke(function, job._args, job)
	var result: Variant = results[0] if results else false
	if Coroutine.is_state(result):
		job._coroutine = Coroutine.new()
		job._coroutine.begin(result)
		Signal(result, &"completed").connect(_finish.bind(job, function))
		if job._reason and job not in _stopped: # it restored a state, and so was stopped at once
			_lingering.append(job._coroutine)
	else:
		_finish(result, job, function)


func _finish(result: Variant, job: DeemCall, function: Function) -> void:
	job._outcome = FAILED if _had_error(function) else _outcome_of(result, function)
	if job._outcome == SUCCEEDED and job._handles and not job._reason:
		succeeded[job] = true


func _outcome_of(result: Variant, function: Function) -> int:
	match typeof(result):
		TYPE_NIL:
			return SUCCEEDED
		TYPE_BOOL:
			return SUCCEEDED if result else FAILED
		TYPE_INT when function.may_give_error and result >= OK and result <= ERR_PRINTER_ON_FIRE:
			return SUCCEEDED if result == OK else FAILED
	_say_once("the handler `%s` of %s must return nothing, a bool or an Error, not %s"
			% [function.name, function.place, _type_name(result)])
	return FAILED


# A function that meets an error returns as if all were well, so only the log tells.
func _had_error(function: Function) -> bool:
	return _errors != null and _errors.take(function.own_name)


func _give_up(job: DeemCall, why: String) -> int:
	if is_instance_valid(job.agent) and job.agent.is_inside_tree():
		push_warning("deem: the handler `%s` of %s %s"
				% [job._name, job.agent.body.get_path(), why])
	return FAILED


# Gives the result in an array, which is empty if the function could not be called.
func _invoke(function: Function, args: Array, job: DeemCall) -> Array:
	for index in function.flat_parameters:
		if index < args.size() and args[index] is Vector3 and job.agent.body is Node2D:
			args[index] = Vector2(args[index].x, args[index].y)
	if function.takes_body:
		args.push_front(job.agent.body)
	if function.takes_call:
		args.append(job)
	var results := _invoker.invoke(function.callable, args)
	if not results:
		var types := args.map(_type_name)
		_say_once("`%s` of %s cannot be called with (%s)"
				% [function.name, function.place, ", ".join(types)])
	args.clear() # as the call would hold itself
	return results


func _type_name(value: Variant) -> String:
	if _is_freed(value):
		return "null"
	if value is DeemCall:
		return "DeemCall"
	return (value as Object).get_class() if value is Object else type_string(typeof(value))


func _find(agent: DeemAgent, name: StringName, argument_count: int) -> Function:
	var function: Function = agent._functions.get(name)
	if function:
		return function
	function = _find_in(agent.body, name)
	if not function and name not in _functions_of(DeemAgent):
		function = _find_in(agent, name)
	if not function and _world and name in _world._defined:
		function = Function.new(name, _world._defined[name], "the world")
		function.takes_body = true
		function.takes_call = function.callable.get_argument_count() > argument_count + 1
	if function:
		agent._functions[name] = function
	else:
		var script: Script = agent.body.get_script()
		var place := script.resource_path if script else "a body without a script"
		_say_once("the agent type `%s` calls `%s`, but %s has no such function"
				% [agent.agent_type, name, place])
	return function


func _find_in(node: Node, name: StringName) -> Function:
	var script: Script = node.get_script()
	if script and name not in _functions_of(script) and node.has_method(name):
		_scripts.erase(script) # which the editor may have changed in the running game
	if not script or name not in _functions_of(script):
		return null
	var function := Function.new(name, Callable(node, name), script.resource_path)
	var parameters: Array = _functions_of(script)[name].args
	var returned: Dictionary = _functions_of(script)[name]["return"]
	function.may_give_error = returned.type != TYPE_INT or returned.class_name == &"Error"
	function.takes_call = parameters and parameters[-1].class_name == &"DeemCall"
	for index in parameters.size():
		if parameters[index].type == TYPE_VECTOR2:
			function.flat_parameters.append(index)
	return function


# The signature of each of a script's functions.
func _functions_of(script: Script) -> Dictionary:
	if script not in _scripts:
		var functions := {}
		for method in script.get_script_method_list():
			functions.get_or_add(method.name, method)
		_scripts[script] = functions
	return _scripts[script]


func _say_once(error: String) -> void:
	if error not in _said:
		_said[error] = true
		push_error("deem: " + error)


class Function:
	var name: StringName
	var callable: Callable
	var own_name: StringName # as a script error has it
	var place: String
	var takes_body := false
	var takes_call := false
	var may_give_error := true # unless it is declared to give an int or another enum
	var flat_parameters := PackedInt32Array() # those of the type Vector2

	func _init(its_name: StringName, its_callable: Callable, its_place: String) -> void:
		name = its_name
		callable = its_callable
		own_name = callable.get_method()
		place = its_place


class ScriptErrors:
	extends Logger

	var _function := ""
	var _frame := -1

	# Whether the last script error was in this function, just now.
	func take(function: StringName) -> bool:
		var was_there := _function == function and _frame == Engine.get_physics_frames()
		_frame = -1
		return was_there

	func _log_error(
			function: String, _file: String, _line: int, _code: String, _rationale: String,
			_editor_notify: bool, type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		if type == ERROR_TYPE_SCRIPT and Thread.is_main_thread():
			_function = function.rsplit(".", true, 1)[-1] # without its class
			_frame = Engine.get_physics_frames()
