extends Node
# Runs what the command line asks for: `test [NAME...]`, `exported` or `bench`.

const Suite := preload("support/suite.gd")
const IN_PROJECT: Array[String] = [
	"variables",
	"functions",
	"signals",
	"moving",
	"saving",
	"glue",
	"bad_input",
	"reloading",
	"examples",
]
# An exported game has no definition files to change, and does not check its scripts.
const EXPORTED: Array[String] = [
	"variables", "functions", "signals", "moving", "saving", "glue", "examples", "exported"
]


func _ready() -> void:
	var args := OS.get_cmdline_user_args()
	if not args:
		return
	await get_tree().process_frame
	get_tree().unload_current_scene()
	var failures := 0
	if args[0] == "bench":
		failures = await Suite.run(self, "bench", ["res://tests/bench/bench.gd"], [])
	else:
		var names := EXPORTED if args[0] == "exported" else IN_PROJECT
		var paths := names.map(func(one: String) -> String: return "res://tests/cases/%s.gd" % one)
		failures = await Suite.run(self, args[0], paths, args.slice(1))
	await _get_busy()
	get_tree().quit(1 if failures else 0)


# A game may quit in the middle of its actions. The job looks for a crash or a leak after that.
func _get_busy() -> void:
	get_tree().change_scene_to_file("res://tests/support/level.tscn")
	await get_tree().scene_changed
	for pair: Array in [["A", "wait"], ["B", "signal"]]:
		var body := get_tree().current_scene.get_node(str(pair[0]))
		(DeemEntity.of(body) as DeemAgent).command(&"job", [pair[1]])
	for frame in 3:
		await get_tree().physics_frame
