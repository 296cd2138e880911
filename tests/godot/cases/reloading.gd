extends "../support/suite.gd"

const Worker := preload("../support/worker.gd")
const FILE := "user://live/live.yaml"
const TEXT := """
variables: {done: int}
handlers: {%s}
actions:
  act:
    do:
      - %s
agents:
  worker: {actions: [act]}
"""


# Gives the status and the body of an answer from the world's own studio.
func ask(address: String, path: String, body := "") -> Array:
	var request := HTTPRequest.new()
	add_child(request)
	var answers := record(request.request_completed)
	var method := HTTPClient.METHOD_POST if body else HTTPClient.METHOD_GET
	request.request(address.replace("/?", path + "?"), ["Content-Type: application/json"], method,
			body)
	await until(func() -> bool: return not answers.is_empty())
	return [answers[0][1], (answers[0][3] as PackedByteArray).get_string_from_utf8()]


func test_a_saved_file_is_taken_in() -> void:
	write(FILE, TEXT % ["", "wait: 1000"])
	add_world(FILE.get_base_dir())
	var body := Worker.new()
	var agent := add_agent(&"worker", body)
	agent.set_var(&"done", 4)
	var reloads := record(world.reloaded)
	var errors := record(world.load_failed)
	await frames()
	write(FILE, TEXT % ["", "wiat: 1"])
	await until(func() -> bool: return not errors.is_empty())
	logged("live.yaml:7:9: ")
	equal([errors[0][0][0].line, agent.get_action(), reloads], [7, &"act", []])
	write(FILE, TEXT % ["work: {params: [string]}", "call: work(\"signal\")"])
	await until(func() -> bool: return not body.notes.is_empty())
	equal([body.notes, agent.get_var(&"done"), reloads], [["signal"], 4, [[]]])


func test_a_world_that_began_broken_starts_once_it_is_mended() -> void:
	write(FILE, "agents: [")
	add_world(FILE)
	var errors := record(world.load_failed)
	var agent := add_agent(&"worker")
	await frames()
	logged("live.yaml:")
	equal([world.is_running(), errors.size()], [false, 1])
	write(FILE, TEXT % ["", "wait: 1000"])
	await until(func() -> bool: return agent.get_action() == &"act")


func test_a_signature_may_change() -> void:
	write(FILE, TEXT % ["note: {params: [string]}", "call: note(\"a\")"])
	add_world(FILE, {reload_on_save = false})
	var notes := []
	world.define(&"note", func(_body: Node, value: Variant) -> void: notes.append(value))
	add_agent(&"worker")
	var address := world.start_studio()
	await frames()
	write(FILE, TEXT % ["note: {params: [int]}", "call: note(2)"])
	equal(world.reload(), OK)
	await frames(30)
	equal([notes[0], notes[-1]], ["a", 2])
	check(world.start_studio() != address)
	equal((await ask(world.start_studio(), "/api/project"))[0], 200)


func test_a_function_may_be_written_while_the_game_runs() -> void:
	write(FILE, TEXT % ["note: {}", "call: note()"])
	add_world(FILE)
	var script := GDScript.new()
	script.source_code = "extends Node3D\n"
	script.reload()
	var agent := add_agent(&"worker", script.new())
	await frames(2)
	logged("has no such function")
	script.source_code += "func note() -> void:\n\tname = &\"Noted\"\n"
	script.reload(true)
	await frames(90)
	equal(agent.body.name, &"Noted")


func test_a_packed_file_loads_unless_it_is_cut() -> void:
	var bytes: PackedByteArray = _DeemCore.new().pack(ProjectSettings.globalize_path(CAMP),
			true).bytes
	FileAccess.open("user://camp.deem", FileAccess.WRITE).store_buffer(bytes)
	check(add_world("user://camp.deem").is_running())
	FileAccess.open("user://camp.deem", FileAccess.WRITE).store_buffer(bytes.slice(0, 100))
	equal(world.reload(), ERR_PARSE_ERROR)
	logged("cut")


func test_the_studio_shows_and_pauses_the_game() -> void:
	add_world()
	var agent := add_agent(&"worker", Node3D.new(),
			{entity_name = &"sam", moves_body = false, give_up_after = 0})
	agent.command(&"go", [Vector3(9, 0, 0), 0.5])
	var address := world.start_studio()
	var page := await ask(address, "/")
	check(page[0] in [200, 303], str(page[0]))
	var frame := await ask(address, "/api/frame")
	check(frame[0] == 200 and "sam" in frame[1], str(frame))
	equal((await ask(address, "/api/world", '{"command": "pause"}'))[0], 200)
	await frames()
	var time := world.get_time()
	await frames(3)
	equal([world.get_time(), (agent as DeemAgent3D).velocity], [time, Vector3.ZERO])
	await ask(address, "/api/world", '{"command": "play"}')
	await frames(3)
	check(world.get_time() > time)
	var file: String = preload("res://addons/deem/internal/studio.gd").write_page(address)
	equal(FileAccess.get_unix_permissions(file),
			FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER)
	check(address in FileAccess.get_file_as_string(file))
