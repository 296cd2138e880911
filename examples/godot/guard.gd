extends CharacterBody2D

@onready var agent: DeemAgent2D = $DeemAgent2D
@onready var label: Label = $Label
@onready var sword: Line2D = $Sword


func _process(_delta: float) -> void:
	label.text = "%s %d" % [agent.get_action(), agent.get_var(&"energy")]
	label.position = position + Vector2(-40, -42)


# A method of the definitions.
func is_hidden(body: Node2D) -> bool:
	return body.is_in_group(&"hidden")


# A handler. It lasts until it returns, and fails if it returns false.
func swing(job: DeemCall) -> bool:
	sword.show()
	create_tween().tween_property(sword, "rotation", 1.0, 0.3).from(-1.0)
	var has_struck: bool = await job.wait(0.6) # false if the action is interrupted
	sword.hide()
	return has_struck and position.distance_to((job.target as Node2D).position) < 60
