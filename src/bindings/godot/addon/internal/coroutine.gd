extends RefCounted
# The suspended functions of one call. When a node is freed, Godot frees the variables of its
# suspended functions only if something else holds their states, so this does.

var _first: WeakRef # which later states keep alive, and which tells when the function ends
var _held: Array[Object] = []


static func is_state(value: Variant) -> bool:
	if typeof(value) != TYPE_OBJECT or not is_instance_valid(value):
		return false
	return (value as Object).is_class("GDScriptFunctionState")


func begin(state: Object) -> void:
	_first = weakref(state)
	while is_state(state):
		_held.append(state)
		var awaited := state.get_incoming_connections()
		state = (awaited[0].signal as Signal).get_object() if awaited else null


func hold_waiters(source: Signal) -> void:
	for connection: Dictionary in source.get_connections():
		var state := (connection.callable as Callable).get_object()
		if is_state(state) and state not in _held:
			_held.append(state)
			hold_waiters(Signal(state, &"completed"))


# Only what a function awaits keeps it alive, so without that it can never go on.
func can_go_on() -> bool:
	prune()
	return _first != null and _first.get_ref() != null


# Lets go of the states that nothing awaits, and gives whether any are left.
func prune() -> bool:
	var ids := _held.map(func(state: Object) -> int: return state.get_instance_id())
	_held.clear()
	for id: int in ids:
		var state := instance_from_id(id)
		if state and state.call(&"is_valid", true):
			_held.append(state)
	return not _held.is_empty()


func let_go() -> void:
	_held.clear()
