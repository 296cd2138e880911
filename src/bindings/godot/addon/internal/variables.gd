@tool
extends RefCounted
# The variables of an entity or a world: as set in a scene, as they run, and in the inspector.

# As deem_type has them.
enum { BOOL = 1, INT, FLOAT, ENUM, ENTITY, STRING, VEC3 }

const Catalog := preload("catalog.gd")
const PREFIX := "variables/"
const BUILT_IN: Array[StringName] = [
	&"position", &"forward", &"parent", &"profile", &"world_profile"
]
const TYPES: Dictionary[int, Variant.Type] = {
	BOOL: TYPE_BOOL,
	INT: TYPE_INT,
	FLOAT: TYPE_FLOAT,
	ENUM: TYPE_STRING_NAME,
	ENTITY: TYPE_NODE_PATH,
	STRING: TYPE_STRING,
	VEC3: TYPE_VECTOR3,
}

var _initial: Dictionary[StringName, Variant] = {}
var _partial: Array[StringName] = [] # only single keys were set, so an agent type's others stay
var _postponed: Array[StringName] = [] # they name entities, which may not have joined yet
var _catalog: Catalog # null unless it is in a running world
var _node: Node
var _handle := 0


static func owns(property: StringName) -> bool:
	return property.begins_with(PREFIX)


static func default_of(property: StringName, catalog: Catalog, type: StringName) -> Variant:
	var variable := _name_in(property)
	if not owns(property) or not catalog or variable not in catalog.variables:
		return null
	var value: Variant = catalog.default_of(variable, type)
	return NodePath() if value == null else _copy_of(value)


# What the inspector goes back to: the value of a scene that the node comes from, or the default.
static func revert_of(
		node: Node, property: StringName, catalog: Catalog, type: StringName
) -> Variant:
	var inherited: Variant = _inherited(node, property)
	return default_of(property, catalog, type) if inherited == null else inherited


static func _inherited(node: Node, property: StringName) -> Variant:
	var value: Variant = null
	var root := node if node.scene_file_path else node.owner
	while root and Engine.is_editor_hint() and node.is_inside_tree():
		var path := root.scene_file_path
		var scene: PackedScene = load(path) if ResourceLoader.exists(path) else null
		var state := scene.get_state() if scene else null
		if state and root == node.get_tree().edited_scene_root:
			state = state.get_base_scene_state()
		var stored: Variant = _stored_in(state, root.get_path_to(node), property)
		value = value if stored == null else stored
		root = root.owner
	return value


static func _stored_in(state: SceneState, path: NodePath, property: StringName) -> Variant:
	if not state:
		return null
	for node in state.get_node_count():
		if str(state.get_node_path(node)).trim_prefix("./") == str(path):
			for index in state.get_node_property_count(node):
				if state.get_node_property_name(node, index) == property:
					return state.get_node_property_value(node, index)
	return _stored_in(state.get_base_scene_state(), path, property)


# A dictionary may also belong to the game, or to the other instances of a scene.
static func _copy_of(value: Variant) -> Variant:
	return (value as Dictionary).duplicate() if typeof(value) == TYPE_DICTIONARY else value


static func _name_in(property: StringName) -> StringName:
	return property.trim_prefix(PREFIX)


static func _property_for(variable: StringName, declared: Dictionary) -> Dictionary:
	var property := {name = PREFIX + variable, type = TYPES[declared.type]}
	if declared.key_type:
		property.type = TYPE_DICTIONARY
		property.hint = PROPERTY_HINT_DICTIONARY_TYPE
		property.hint_string = "%d:;%d:" % [TYPES[declared.key_type], TYPES[declared.type]]
	elif declared.type == ENUM:
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(declared.values)
	elif declared.type in [INT, FLOAT] and declared.max - declared.min < 1e9:
		var step: float = declared.step if declared.step else 1.0 if declared.type == INT else 0.001
		property.hint = PROPERTY_HINT_RANGE
		property.hint_string = "%s,%s,%s" % [declared.min, declared.max, step]
	return property


func bind(catalog: Catalog, node: Node, handle: int) -> void:
	_catalog = catalog
	_node = node
	_handle = handle
	_postponed.clear()


func apply() -> void:
	for variable in _initial:
		var declared: Dictionary = _catalog.variables.get(variable, {})
		if ENTITY in [declared.get("type"), declared.get("key_type")]:
			_postponed.append(variable)
		else:
			_write_initial(variable)


func apply_postponed() -> void:
	while _postponed:
		_write_initial(_postponed[0])


func read(variable: StringName, key: Variant) -> Variant:
	if _catalog:
		if variable in _postponed:
			_write_initial(variable)
		return _catalog.core.get_var(_handle, variable, key)
	var value: Variant = _initial.get(variable)
	if key == null or value is not Dictionary:
		return _copy_of(value)
	return (value as Dictionary).get(key)


func write(variable: StringName, value: Variant, key: Variant) -> Error:
	if not _catalog:
		_keep(variable, value, key)
		return OK
	if variable in _postponed and key != null:
		_write_initial(variable)
	_postponed.erase(variable)
	if key == null and typeof(value) == TYPE_DICTIONARY:
		return _write_keys(variable, value)
	return _catalog.core.set_var(_handle, variable, _resolved(key), _resolved(value)) as Error


func list(catalog: Catalog, are_shared: bool) -> Array[Dictionary]:
	# The first ends the group that the script's last property is in.
	var properties: Array[Dictionary] = [{name = "", type = TYPE_NIL, usage = PROPERTY_USAGE_GROUP}]
	var declared := catalog.variables if catalog else {}
	var left := _initial.duplicate()
	for variable: StringName in declared:
		if variable not in BUILT_IN and declared[variable].is_shared == are_shared:
			var property := _property_for(variable, declared[variable])
			var is_set := left.erase(variable)
			property.usage = PROPERTY_USAGE_DEFAULT if is_set else PROPERTY_USAGE_EDITOR
			properties.append(property)
	# A scene keeps its values while the definitions are broken or lack them.
	for variable: StringName in left:
		properties.append({name = PREFIX + variable, type = typeof(left[variable])})
	return properties


func get_property(property: StringName, catalog: Catalog, type: StringName) -> Variant:
	var variable := _name_in(property)
	if _catalog and variable in _catalog.variables:
		var value: Variant = read(variable, null)
		if value is Node:
			return _node.get_path_to(value)
		return NodePath() if value == null else value
	return read(variable, null) if variable in _initial else default_of(property, catalog, type)


# Only what differs from the default is stored, so the rest follows the definitions.
func set_property(
		node: Node, property: StringName, value: Variant, catalog: Catalog, type: StringName
) -> void:
	var default: Variant = null if _catalog else default_of(property, catalog, type)
	if value is String and default is StringName:
		value = StringName(value)
	var is_default: bool = typeof(value) == typeof(default) and value == default
	if not _catalog and (value == null or is_default and _inherited(node, property) == null):
		_initial.erase(_name_in(property))
	else:
		write(_name_in(property), value, null)


func warnings(catalog: Catalog) -> PackedStringArray:
	var found := PackedStringArray()
	for variable in _initial:
		if catalog and catalog.is_loaded and variable not in catalog.variables:
			found.append("%s has no variable `%s`. Revert it here." % [catalog.path, variable])
	return found


func _keep(variable: StringName, value: Variant, key: Variant) -> void:
	if key == null:
		_initial[variable] = _copy_of(value)
		_partial.erase(variable)
		return
	if typeof(_initial.get(variable)) != TYPE_DICTIONARY:
		_initial[variable] = {}
		_partial.append(variable)
	_initial[variable][key] = value


func _write_initial(variable: StringName) -> void:
	_postponed.erase(variable)
	if variable in _partial:
		for key: Variant in _initial[variable]:
			write(variable, _initial[variable][key], key)
	else:
		write(variable, _initial[variable], null)


func _resolved(value: Variant) -> Variant:
	if typeof(value) != TYPE_NODE_PATH:
		return value
	return _node.get_node(value) if value else null


func _write_keys(variable: StringName, values: Dictionary) -> Error:
	var declared: Dictionary = _catalog.variables.get(variable, {})
	if not declared.get("key_type"):
		return _catalog.core.set_var(_handle, variable, null, values) as Error
	for key: Variant in read(variable, null):
		write(variable, declared.default, key)
	var result := OK
	for key: Variant in values:
		var error := write(variable, values[key], key) if key != null else OK
		result = error if error else result
	return result
