@tool
# The library of tools, and the way from the editor's button to a game's studio.

const CAPTURE := &"deem"
const PAGE := "user://deem_studio.html"


static func open_tools(core: _DeemCore) -> bool:
	var file := "deem_tools.dll" if OS.has_feature("windows") else "libdeem_tools.so"
	var path := ProjectSettings.globalize_path("res://addons/deem/bin".path_join(file))
	return OS.has_feature("editor") and core.open_tools(path)


static func listen() -> void:
	if EngineDebugger.is_active() and not EngineDebugger.has_capture(CAPTURE):
		var listener := Listener.new()
		listener.name = "DeemStudio" # as the remote tree shows it
		(Engine.get_main_loop() as SceneTree).root.add_child.call_deferred(
				listener, false, Node.INTERNAL_MODE_BACK)
		EngineDebugger.register_message_capture(CAPTURE, listener.answer)


static func open(address: String) -> void:
	var page := write_page(address)
	if page:
		OS.shell_open(page)


# Other users can read a browser's command line, so it gets the secret from a private file.
static func write_page(address: String) -> String:
	var file := FileAccess.open(PAGE, FileAccess.WRITE)
	if not file:
		push_error("deem: cannot write %s; open %s" % [PAGE, address])
		return ""
	if not OS.has_feature("windows"):
		FileAccess.set_unix_permissions(PAGE,
				FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER)
	file.store_string('<meta http-equiv="refresh" content="0;url=%s">' % address.xml_escape(true))
	file.close()
	return ProjectSettings.globalize_path(PAGE)


# It is a node so that it stops listening before the scripts are unloaded.
class Listener:
	extends Node

	func _exit_tree() -> void:
		EngineDebugger.unregister_message_capture(CAPTURE)

	func answer(_message: String, _data: Array) -> bool:
		for world: DeemWorld in get_tree().get_nodes_in_group(DeemWorld._Session.WORLDS):
			EngineDebugger.send_message("deem:studio", [world.start_studio()])
		return true
