# A saved state is MAGIC, an MD5 of the rest, and a dictionary: the library's snapshot, the count of
# calls, and for each entity where its node was.

const Session := preload("session.gd")
const MAGIC := "deemgd01"
const HEADER_SIZE := 24
const RECORD := {
	handle = TYPE_INT,
	path = TYPE_STRING,
	parent = TYPE_STRING,
	scene = TYPE_STRING,
	is_paused = TYPE_BOOL,
}


static func save(session: Session) -> PackedByteArray:
	session.settle(false)
	var snapshot := session.core.save()
	if not snapshot:
		return snapshot
	var nodes: Array[Dictionary] = []
	for entity in session.list_nodes():
		var body := entity.body
		nodes.append({
			handle = entity._handle,
			path = _path_to(session.world, body),
			parent = _path_to(session.world, body.get_parent()),
			scene = body.scene_file_path,
			is_paused = entity is DeemAgent and (entity as DeemAgent).paused,
		})
	var rest := var_to_bytes({snapshot = snapshot, calls = session.calls.count, nodes = nodes})
	return MAGIC.to_ascii_buffer() + _digest(rest) + rest


static func restore(session: Session, bytes: PackedByteArray) -> Error:
	var state := _decode(bytes)
	if not state:
		push_error("deem: the state is damaged, or was not saved by a DeemWorld")
		return ERR_FILE_CORRUPT
	var error := session.core.restore(state.snapshot) as Error
	if error:
		return error
	session.era += 1
	session.calls.count = maxi(session.calls.count, state.calls)
	session.is_holding = true
	var spare := _match_nodes(session, state.nodes, session.release_all())
	session.is_holding = false
	if session.is_running:
		session.adopt_strangers()
	for record: Dictionary in state.nodes:
		var agent := session.entities.get(record.handle) as DeemAgent
		if agent:
			agent.paused = record.is_paused
	for id in spare:
		if is_instance_id_valid(id):
			session.dismiss(instance_from_id(id) as DeemEntity)
	session.calls.cancel_stopped()
	return OK


# Links each saved entity to a node, and gives the instance ids of the nodes that are left over.
static func _match_nodes(session: Session, records: Array, nodes: Array[DeemEntity]) -> Array[int]:
	var spare: Dictionary[int, bool] = {}
	var named: Dictionary[StringName, int] = {}
	for entity in nodes:
		if not entity.body.is_queued_for_deletion():
			spare[entity.get_instance_id()] = true
			named[entity.entity_name] = entity.get_instance_id()
	named.erase(&"")
	# A body comes before those inside it, which its scene may bring along.
	records.sort_custom(
			func(a: Dictionary, b: Dictionary) -> bool: return len(a.path) < len(b.path))
	for record: Dictionary in records:
		if not session.is_running or not session.core.has(record.handle):
			continue
		var id: int = named.get(session.core.describe(record.handle).name, _id_at(session, record))
		if spare.erase(id) and is_instance_id_valid(id):
			session.link(instance_from_id(id) as DeemEntity, record.handle, true)
		else:
			_remake(session, record)
			for entity in session.take_waiting():
				spare[entity.get_instance_id()] = true
	return spare.keys()


# Empty if the two are not in one tree.
static func _path_to(world: Node, node: Node) -> String:
	var top := world
	while top.get_parent():
		top = top.get_parent()
	var is_related := node and (node == top or top.is_ancestor_of(node))
	return str(world.get_path_to(node)) if is_related else ""


static func _id_at(session: Session, record: Dictionary) -> int:
	var entity := DeemEntity.of(session.world.get_node_or_null(record.path))
	return entity.get_instance_id() if entity and entity.body.scene_file_path == record.scene else 0


static func _remake(session: Session, record: Dictionary) -> void:
	var path: String = record.scene
	if not path and record.parent != ".": # where the bodies are that the world made
		session.warn_once("no scene", "%s is gone and was no scene of its own, so it comes back as "
				% str(record.path).get_file() + "an empty node, or from the world's `scenes`")
	if not path.simplify_path().begins_with("res://") or ".." in path:
		return
	var scene := load(path) as PackedScene if ResourceLoader.exists(path, "PackedScene") else null
	if not scene:
		return
	var body := scene.instantiate()
	var name: String = str(record.path).get_file()
	if name == name.validate_node_name():
		body.name = name
	var parent := session.world.get_node_or_null(record.parent)
	var is_fit := parent and parent.is_node_ready() and not parent.is_queued_for_deletion()
	session.embody(body, parent if is_fit else session.world, record.handle)


static func _decode(bytes: PackedByteArray) -> Dictionary:
	var rest := bytes.slice(HEADER_SIZE) if bytes.size() > HEADER_SIZE else PackedByteArray()
	if not rest or bytes.slice(0, HEADER_SIZE) != MAGIC.to_ascii_buffer() + _digest(rest):
		return {}
	var state: Variant = bytes_to_var(rest)
	if not _fits(state, {snapshot = TYPE_PACKED_BYTE_ARRAY, calls = TYPE_INT, nodes = TYPE_ARRAY}):
		return {}
	return state if (state.nodes as Array).all(_fits.bind(RECORD)) else {}


static func _fits(value: Variant, shape: Dictionary) -> bool:
	var fields: Dictionary = value if value is Dictionary else {}
	return shape.keys().all(
			func(key: StringName) -> bool: return typeof(fields.get(key)) == shape[key])


static func _digest(bytes: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	context.update(bytes)
	return context.finish()
