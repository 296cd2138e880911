extends Node2D

const SAVE := "user://guards.save"
const HELP := "Arrows: move    S: save    L: load    T: open the studio    Hits: %d"

@onready var world: DeemWorld = $DeemWorld
@onready var region: NavigationRegion2D = $Region
@onready var help: Label = $Help


func _ready() -> void:
	region.bake_navigation_polygon(false)


func _process(_delta: float) -> void:
	help.text = HELP % world.get_var(&"hits")


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_S:
			FileAccess.open(SAVE, FileAccess.WRITE).store_buffer(world.save_state())
		KEY_L when FileAccess.file_exists(SAVE):
			world.restore_state(FileAccess.get_file_as_bytes(SAVE))
		KEY_T:
			world.open_studio()


func _on_world_emitted(_body: Node, event: StringName, _args: Array) -> void:
	if event == &"hit":
		create_tween().tween_property($Player, "modulate", Color.WHITE, 0.4).from(Color.RED)


func _on_bushes_body_entered(body: Node2D) -> void:
	body.add_to_group(&"hidden")


func _on_bushes_body_exited(body: Node2D) -> void:
	body.remove_from_group(&"hidden")
