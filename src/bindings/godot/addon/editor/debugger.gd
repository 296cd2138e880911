@tool
extends EditorDebuggerPlugin
# Asks the running game for its studio, over the debugger's connection.

const Studio := preload("../internal/studio.gd")

var open: Callable = Studio.open


func ask_for_studio() -> void:
	var sessions := get_sessions().filter(
			func(one: EditorDebuggerSession) -> bool: return one.is_active())
	if not sessions:
		EditorInterface.get_editor_toaster().push_toast(
				"Run the game first, and then open the studio.")
	for session: EditorDebuggerSession in sessions:
		session.send_message("deem:studio", [])


func _has_capture(capture: String) -> bool:
	return capture == Studio.CAPTURE


func _capture(_message: String, data: Array, _session_id: int) -> bool:
	if data and str(data[0]).begins_with("http://127.0.0.1:"):
		open.call(data[0])
	return true
