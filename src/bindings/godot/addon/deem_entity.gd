@tool
@icon("icons/entity.svg")
class_name DeemEntity
extends Node
## Lets agents sense its parent, such as the player or a door.
##
## The parent is the entity's [member body]. The two stay in one place, whichever of them moves.
## Wherever the definitions have an entity, a script gets and gives its body.
## [br][br]
## The entity joins the nearest [DeemWorld] before its body is ready. It is despawned at the next
## tick after it leaves the tree, so [method Node.reparent] keeps all that it knows. In another
## world it begins anew.

## Emitted when the definitions despawn the entity, or when a restored state does not have it.
signal despawned

const _Session := preload("internal/session.gd")
const _Catalog := preload("internal/catalog.gd")
const _Variables := preload("internal/variables.gd")

## A name by which the definitions know it, which no other entity may have. If they make an entity
## of that name themselves, this node stands for it.
@export var entity_name: StringName
## Tags for sensors and parameters to find it by, besides those of an agent's type. In a running
## world it has all of the entity's tags, and is read-only: assign another, or use [method set_tag].
@export var tags: Array[StringName] = []:
	get:
		return _deem_tags()
	set(value):
		if _session:
			for tag in _deem_tags() + value:
				set_tag(tag, tag in value)
		else:
			_first_tags = value.duplicate()
## Whether the body is freed after [signal despawned].
@export var free_on_despawn := true
## The world to join as it enters the tree, in place of the nearest. See also [method get_world].
@export var world_override: DeemWorld

## The node that this entity stands for, which is its parent.
var body: Node:
	get:
		return get_parent()

var _session: _Session
var _handle := 0
var _link := 0
var _first_tags: Array[StringName] = []
var _variables := _Variables.new()


## Gives the entity of a body, or [code]null[/code] if it has none.
static func of(node: Node) -> DeemEntity:
	if node == null or node is DeemEntity:
		return node
	for index in node.get_child_count():
		if node.get_child(index) is DeemEntity:
			return node.get_child(index)
	return null


## Gives the world that the entity is in now, or [code]null[/code].
func get_world() -> DeemWorld:
	return _session.world if _session else null


## Reads a variable. A [code]vec3[/code] is a [Vector3], an enum value or a row is a [StringName],
## and an entity is its body. For a keyed variable it reads one [param key], or else gives a
## [Dictionary] of the keys that differ from the default. While an agent plans, a method gets the
## imagined values of the variables in its [code]reads[/code].
func get_var(variable: StringName, key: Variant = null) -> Variant:
	return _variables.read(variable, key)


## Writes a variable, or one [param key] of it. A [Dictionary] replaces all keys. Before the entity
## is in a world, this sets the value that it begins with.
func set_var(variable: StringName, value: Variant, key: Variant = null) -> Error:
	return _variables.write(variable, value, key)


## Tells whether the entity has a tag now, of its own or from its agent type.
func has_tag(tag: StringName) -> bool:
	return tag in tags


## Gives the entity a tag, or takes it away.
func set_tag(tag: StringName, is_present := true) -> void:
	if not tag: # as the inspector has it in a new row
		return
	if _session:
		_session.core.set_tag(_handle, tag, is_present)
	elif not is_present:
		_first_tags.erase(tag)
	elif tag not in _first_tags:
		_first_tags.append(tag)


# A script that extends this need not call it, as it would _enter_tree.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_POST_ENTER_TREE:
			add_to_group(_Catalog.SHOWN)
			update_configuration_warnings()
	elif what == NOTIFICATION_POST_ENTER_TREE:
		_deem_join()
		if is_in_group(_Session.HOMELESS):
			_deem_miss_world.call_deferred()
	elif what == NOTIFICATION_EXIT_TREE and _session:
		_session.leave(self)


func _get_property_list() -> Array[Dictionary]:
	return _variables.list(_deem_catalog(), false)


func _get(property: StringName) -> Variant:
	if not _Variables.owns(property):
		return null
	return _variables.get_property(property, _deem_catalog(), _deem_type())


func _set(property: StringName, value: Variant) -> bool:
	if not _Variables.owns(property):
		return false
	_variables.set_property(self, property, value, _deem_catalog(), _deem_type())
	return true


func _property_can_revert(property: StringName) -> bool:
	return _Variables.owns(property)


func _property_get_revert(property: StringName) -> Variant:
	return _Variables.revert_of(self, property, _deem_catalog(), _deem_type())


func _get_configuration_warnings() -> PackedStringArray:
	return _deem_warnings()


func _deem_warnings() -> PackedStringArray:
	var catalog := _deem_catalog()
	var warnings := _variables.warnings(catalog)
	if not (body is Node2D or body is Node3D):
		warnings.append("The parent is not a Node2D or a Node3D, so the entity has no place.")
	elif catalog and catalog.is_loaded and catalog.is_z_up != (body is Node2D):
		warnings.append(_Catalog.advice_on_up(body is Node2D))
	if body and of(body) != self:
		warnings.append("The parent already has an entity, %s." % of(body).name)
	return warnings


func _deem_tags() -> Array[StringName]:
	if not _session:
		return _first_tags
	var now: Array[StringName] = []
	now.assign(_session.core.describe(_handle).tags)
	now.make_read_only()
	return now


func _deem_catalog() -> _Catalog:
	if _session:
		return _session.catalog
	if not Engine.is_editor_hint() or not is_inside_tree():
		return null
	var home := _deem_find_world()
	return home._deem_catalog() if home else _Catalog.for_type(_deem_type())


func _deem_find_world() -> DeemWorld:
	if is_instance_valid(world_override):
		return world_override
	var worlds := get_tree().get_nodes_in_group(_Session.WORLDS)
	var ancestor := get_parent()
	while ancestor:
		for found in worlds:
			if ancestor == found or ancestor.is_ancestor_of(found):
				return found
		ancestor = ancestor.get_parent()
	return null


func _deem_join() -> void:
	if not is_inside_tree():
		return
	var home := _deem_find_world()
	if home and home.is_inside_tree():
		remove_from_group(_Session.HOMELESS)
		home._deem_open().join(self)
	else:
		add_to_group(_Session.HOMELESS)


func _deem_miss_world() -> void:
	if is_inside_tree() and is_in_group(_Session.HOMELESS):
		push_warning("deem: %s waits for a DeemWorld, as the tree has none" % get_path())


# DeemAgent overrides the rest.
func _deem_type() -> StringName:
	return &""


func _deem_spawned() -> void:
	for tag in _first_tags:
		set_tag(tag)


func _deem_attach() -> int:
	return _Session.TURNS


func _deem_pause() -> void:
	pass


func _deem_halt() -> void:
	pass
