# Streams the ground, digs a pit, and drops a ball into it. A click digs, and the arrow keys fly.
# With --check it tests all that against the library's own answers, and quits.
extends Spatial

const Ground := preload("res://ground.gd")
const PIT := 4.0
const BALL := 0.5

var ground: Ground = Ground.new(1)
var camera := Camera.new()
var failed := false


func _ready() -> void:
	var surface := Vector3(0, ground.height_at(0, 0), 0)
	var sun := DirectionalLight.new()
	sun.rotation_degrees = Vector3(-50, 30, 0)
	camera.far = 1000
	for child in [ground, camera, sun]:
		add_child(child)
	camera.look_at_from_position(surface + Vector3(0, 11, 13), surface, Vector3.UP)
	yield(_settle(), "completed")
	_expect("the collider is on the ground", abs(_floor_below(surface) - surface.y) < 0.2)

	ground.dig(surface, PIT)
	yield(_settle(), "completed")
	_expect("digging lowers it", abs(_floor_below(surface) - surface.y + PIT) < 0.2)

	var ball := _drop(surface + Vector3(0.2, 3, 0))
	for _frame in 400:
		yield(get_tree(), "physics_frame")
	_expect("the ball lies in the pit", abs(ball.translation.y - surface.y + PIT - BALL) < 0.3)
	if "--check" in OS.get_cmdline_args():
		yield(_check_far_away(), "completed")
		get_tree().quit(int(failed))


func _process(delta: float) -> void:
	var east := Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")
	var south := Input.get_action_strength("ui_down") - Input.get_action_strength("ui_up")
	camera.translation += Vector3(east, 0, south) * 20 * delta
	var _is_whole := ground.follow(camera.translation)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		var reach := camera.translation + 200 * camera.project_ray_normal(event.position)
		var hit := get_world().direct_space_state.intersect_ray(camera.translation, reach)
		if hit:
			ground.dig(hit.position, 2)


func _check_far_away() -> void:
	var before := ground.chunk_count()
	var far := Vector3(700, ground.height_at(700, 0), 0)
	camera.translation = far + 10 * Vector3.UP
	yield(_settle(), "completed")
	_expect("the ground follows the camera", abs(_floor_below(far) - far.y) < 0.2)
	_expect("what is left behind is dropped", ground.chunk_count() < 1.5 * before)


func _settle() -> void:
	while not ground.follow(camera.translation):
		yield(get_tree(), "idle_frame")
	for _frame in 2:
		yield(get_tree(), "physics_frame")


func _floor_below(place: Vector3) -> float:
	var space := get_world().direct_space_state
	var hit := space.intersect_ray(place + 30 * Vector3.UP, place + 30 * Vector3.DOWN)
	return hit.position.y if hit else INF


func _drop(place: Vector3) -> RigidBody:
	var solid := CollisionShape.new()
	solid.shape = SphereShape.new()
	solid.shape.radius = BALL
	var look := MeshInstance.new()
	look.mesh = SphereMesh.new()
	look.scale = Vector3.ONE * BALL
	var ball := RigidBody.new()
	ball.translation = place
	ball.angular_damp = 3
	ball.add_child(solid)
	ball.add_child(look)
	add_child(ball)
	return ball


func _expect(what: String, holds: bool) -> void:
	print("yes: " if holds else "NO: ", what)
	failed = failed or not holds
