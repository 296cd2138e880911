extends Node3D
# A body with the methods and handlers of the camp.

signal released

var notes := []
var errand: Callable


func appeal(job: DeemCall) -> float:
	return 1.0 / (job.target as Node3D).position.x


func is_loaded(job: DeemCall) -> bool:
	return job.agent.get_var(&"ammo") >= 5


func greeting(whom: Node, item: String) -> String:
	return "%s for %s ✓" % [item, whom.name]


func show_all(a: bool, b: int, c: float, d: Vector3, e: Node, f: String) -> void:
	notes = [a, b, c, d, e, f]


func work(what: String, job: DeemCall) -> bool:
	notes.append(what)
	job.cancelled.connect(
			func(reason: DeemAgent.Reason) -> void: notes.append([reason, job.is_cancelled]))
	match what:
		"fail":
			return false
		"errand":
			errand.call()
		"wait":
			if not await job.wait(0.5) or not await nap(job):
				return false
		"signal":
			await released
			if not await job.wait(0.1):
				notes.append("too late")
				return false
	notes.append("end")
	return true


func nap(job: DeemCall) -> bool:
	return await job.wait(0.25) and await job.wait(0.25)
